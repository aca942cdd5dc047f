//! Translates SPIR-V to GLSL ES 100 (WebGL 1), GLSL ES 300 (WebGL 2) and SkSL (Skia runtime effects).
//!
//! Whatever a target lacks is lowered or refused, so source that comes back loads and draws what the module draws.
//! The library does no I/O and has no global state.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! let bytes = std::fs::read("effect.frag.spv")?;
//! let shader = spv2sl::translate(&bytes, &spv2sl::Options::new(spv2sl::Target::Sksl))?;
//! println!("{}", shader.source());
//! for uniform in &shader.reflection().uniforms {
//!     println!("{} starts at float {}", uniform.name, uniform.float_index);
//! }
//! # Ok(())
//! # }
//! ```

pub mod bindings;
mod diagnostic;
mod emit;
mod ir;
mod locate;
mod options;
mod passes;
#[cfg(all(test, feature = "render"))]
#[path = "../tests/random/passes/mod.rs"]
mod random_programs;
mod read;
pub mod reflection;
#[cfg(feature = "render")]
pub mod render;
mod size;
#[path = "../targets/mod.rs"]
mod targets;
mod translate;

pub use diagnostic::{Code, Diagnostic, Error, Location};
pub use options::{
    InputSource, Keyword, Naming, Options, Precision, SkslKind, Stage, Target, Uniforms, Varyings, Wrap,
};
pub use read::listing::{EntryPoint, entry_points};
pub use reflection::Reflection;
pub use translate::{Program, Shader, link, translate};
