//! `--names clean`: takes back what compilers add to an interface.

mod spelling;
mod wrappers;

pub use self::spelling::{clean_names, name_varyings_as_fragment_does};
pub use self::wrappers::remove_wrappers;
