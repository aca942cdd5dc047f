//! The structured form that the reader builds, the passes rewrite, and the printer and the renderer consume.

mod arena;
mod build;
mod copy;
mod effects;
mod expr;
mod fold;
mod foresee;
mod known_bits;
mod lookup;
mod math;
mod module;
mod path;
mod peephole;
mod range;
mod respelling;
mod rewrite;
mod sources;
mod stmt;
#[cfg(test)]
mod text;
mod types;
mod uses;
mod variable;
mod verify;
mod walk;

pub use self::known_bits::bits_up_to;
pub use arena::{Arena, Handle, with_room};
pub use build::Values;
pub use copy::Copier;
pub use effects::{Effects, LONGEST_CHOICE};
pub use expr::*;
pub use lookup::*;
pub use math::Math;
pub use module::*;
pub use path::{Link, Path};
pub use range::Range;
pub use sources::Sources;
pub use stmt::*;
pub use types::*;
pub use uses::{Uses, is_wide};
pub use variable::*;
