//! Draws a fragment shader on the CPU. The picture is the same, bit for bit, on every machine.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use spv2sl::render::{Scene, draw};
//! use spv2sl::{Options, Target};
//!
//! let module = std::fs::read("effect.frag.spv")?;
//! let scene = Scene::new(64, 64).set("time", 1.5).set("tint", [1.0, 0.5, 0.0]);
//! let picture = draw(&module, &Options::new(Target::Es300), &scene)?;
//! assert_eq!(picture.rgba().len(), 64 * 64 * 4);
//! # Ok(())
//! # }
//! ```

// `bind` turns a scene into numbers, `compile` turns them and the IR into a flat program, and `machine` runs it.
mod bind;
mod compile;
mod machine;
mod picture;
mod scene;
mod table;
#[cfg(test)]
mod tests;
mod texture;

pub(crate) use bind::Bindings;
#[cfg(test)]
pub(crate) use compile::digest::Destination;
pub use picture::Picture;
pub use scene::{Input, Scene};
pub use texture::Texture;

use crate::diagnostic::Result;
use crate::ir::Module;
use crate::translate::{as_lowered, as_read};
use crate::{Code, Error, InputSource, Options, SkslKind, Stage};

/// Draws the module as it is written. Of `options`, only the entry point and the specialisation constants count.
pub fn draw(module: &[u8], options: &Options, scene: &Scene) -> Result<Picture> {
    let source = as_read(module, &for_drawing(options))?;
    Bindings::new(&source, scene)?.draw(&source)
}

/// Draws the program that [`translate`](crate::translate) would print, with its capped loops and its fix-ups.
pub fn draw_lowered(module: &[u8], options: &Options, scene: &Scene) -> Result<Picture> {
    let options = for_drawing(options);
    let bindings = Bindings::new(&as_read(module, &options)?, scene)?;
    bindings.draw(&as_lowered(module, &bindings.suit(options), &mut |_, _| {})?)
}

fn for_drawing(options: &Options) -> Options {
    options.clone().stage(options.stage.unwrap_or(Stage::Fragment)).sksl_kind(SkslKind::Shader)
}

impl Bindings {
    /// Options under which the lowered module takes its inputs as these bindings give them.
    pub(crate) fn suit(&self, options: Options) -> Options {
        match self.given_uv.filter(|_| options.target.is_skia()) {
            Some(location) => options.input(location, InputSource::Uniform),
            None => options,
        }
    }

    /// Draws the module that these bindings were made for, as read or after any pass.
    pub(crate) fn draw(&self, module: &Module) -> Result<Picture> {
        if module.stage != Stage::Fragment {
            return Err(Error::new(Code::EntryPoint, "only a fragment shader can be drawn")
                .with_help("give a module with a fragment entry point"));
        }
        let program = compile::compile(module, self)?;
        Ok(Picture {
            width: self.canvas.width,
            height: self.canvas.height,
            rgba: machine::paint(&program, &self.texels, self.canvas)?,
            missing_inputs: self.missing.clone(),
            warnings: module.warnings.clone(),
        })
    }
}
