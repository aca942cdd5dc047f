//! The structured form that the reader builds, the passes rewrite, and the printer and the renderer consume.

mod arena;
mod expr;
mod module;
mod stmt;
mod types;
mod variable;

pub use arena::{Arena, Handle};
pub use expr::*;
pub use module::*;
pub use stmt::*;
pub use types::*;
pub use variable::*;
