//! Random SPIR-V programs, with the pictures that they must draw. It shares no code with spv2sl.
//!
//! A seed gives a tree (`generate`), which is both run (`evaluate`) and written as SPIR-V (`assemble`). One that shows
//! a fault is cut down (`shrink`). `docs/fuzzing.md` tells what is checked with them.

mod assemble;
mod evaluate;
mod generate;
mod layout;
mod names;
mod optimise;
mod program;
mod settings;
mod shrink;
#[cfg(test)]
mod tests;
mod texture;
mod types;

pub use assemble::{Module, assemble};
pub use evaluate::{Outputs, Picture, SIDE, draw, draw_linked};
pub use generate::{generate, generate_partner};
pub use program::{Program, Role, Stage, Variable};
pub use settings::{seeds, setting};
pub use shrink::shrink;
pub use texture::{Shape, Texture};
pub use types::Type;
