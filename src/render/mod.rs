//! Draws a fragment shader, or a program on a mesh, on the CPU. The picture is the same, bit for bit, on every machine.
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

// `bind` turns a scene into numbers, `compile` turns them and the IR into a flat program, and `machine` runs it: over
// the whole picture, or for the vertices and pixels that `raster` gives it.
mod bind;
mod compile;
mod machine;
mod mesh;
mod mipmaps;
mod pattern;
mod picture;
mod pipeline;
mod raster;
mod sampler;
mod scene;
mod suggest;
mod table;
#[cfg(test)]
mod tests;
mod texture;
mod vector;
mod words;

pub(crate) use bind::Bindings;
#[cfg(test)]
pub(crate) use compile::digest::Destination;
pub use mesh::Mesh;
pub use pattern::Pattern;
pub use picture::Picture;
pub use pipeline::{Cull, DepthTest, FrontFace, Topology};
use raster::{Conventions, Draw};
pub use sampler::{AddressMode, Filter, Mipmaps, Sampler};
pub use scene::{Input, Scene};
pub use suggest::{Shape, Suggestion, suggest, suggest_program};
pub use texture::Texture;

use crate::diagnostic::Result;
use crate::ir::Module;
use crate::translate::{as_lowered, as_read, program_as_lowered, program_as_read};
use crate::{Code, Error, InputSource, Options, SkslKind, Stage};

/// Draws the module as it is written. Of `options`, only the entry point and the specialisation constants count.
pub fn draw(module: &[u8], options: &Options, scene: &Scene) -> Result<Picture> {
    let source = as_read(module, &for_drawing(options))?;
    let bindings = Bindings::new(&source, scene)?;
    Ok(Picture { color_outputs: color_outputs(&source, scene)?, ..bindings.draw(&source)? })
}

/// Draws the program that [`translate`](crate::translate) would print, with its capped loops and its fix-ups.
pub fn draw_lowered(module: &[u8], options: &Options, scene: &Scene) -> Result<Picture> {
    let options = for_drawing(options);
    let source = as_read(module, &options)?;
    let bindings = Bindings::new(&source, scene)?;
    let color_outputs = color_outputs(&source, scene)?;
    Ok(Picture { color_outputs, ..bindings.draw(&as_lowered(module, &bindings.suit(options), &mut |_, _| {})?)? })
}

/// Draws a vertex and a fragment stage as they are written, on the scene's mesh. Pass one module twice if it holds
/// both. Of `options`, only the entry point, as for [`link`](crate::link), and the specialisation constants count.
pub fn draw_program(vertex: &[u8], fragment: &[u8], options: &Options, scene: &Scene) -> Result<Picture> {
    let source = program_as_read(vertex, fragment, options)?;
    draw_stages(&source, &source, Conventions::default(), scene)
}

/// Draws the program that [`link`](crate::link) would print.
pub fn draw_program_lowered(vertex: &[u8], fragment: &[u8], options: &Options, scene: &Scene) -> Result<Picture> {
    let (source, lowered) =
        (program_as_read(vertex, fragment, options)?, program_as_lowered(vertex, fragment, options)?);
    draw_stages(
        &source,
        &lowered,
        Conventions { flip_y: options.flip_y, depth_from_minus_w: options.clip_depth },
        scene,
    )
}

fn draw_stages(source: &[Module; 2], drawn: &[Module; 2], conventions: Conventions, scene: &Scene) -> Result<Picture> {
    let (bindings, geometry) = Bindings::for_program(source.each_ref(), scene)?;
    let color_outputs = color_outputs(&source[1], scene)?;
    let draw = Draw {
        modules: drawn.each_ref(),
        bindings: &bindings,
        geometry: &geometry,
        pipeline: scene.pipeline,
        conventions,
    };
    let missing: indexmap::IndexSet<&String> = bindings.iter().flat_map(|stage| &stage.missing).collect();
    Ok(Picture {
        width: scene.canvas.width,
        height: scene.canvas.height,
        rgba: draw.paint()?,
        color_outputs,
        missing_inputs: missing.into_iter().cloned().collect(),
        warnings: drawn.iter().flat_map(|module| module.warnings.clone()).collect(),
    })
}

/// The locations of a fragment stage's colours, if the scene's choice is among them.
fn color_outputs(module: &Module, scene: &Scene) -> Result<Vec<u32>> {
    let locations: std::collections::BTreeSet<u32> = bind::color_channels(module).iter().map(|it| it.0).collect();
    if let Some(wanted) = scene.color_output.filter(|wanted| !locations.contains(wanted)) {
        let known: Vec<String> = locations.iter().map(u32::to_string).collect();
        return Err(Error::new(Code::BadOption, format!("the shader has no colour output at location {wanted}"))
            .with_help(format!("its locations are: {}", known.join(", "))));
    }
    Ok(locations.into_iter().collect())
}

fn for_drawing(options: &Options) -> Options {
    options.clone().stage(options.stage.unwrap_or(Stage::Fragment)).sksl_kind(SkslKind::Shader)
}

impl Bindings {
    /// Options under which the lowered module takes its inputs as these bindings give them.
    pub(crate) fn suit(&self, mut options: Options) -> Options {
        options.color_output = self.color_output.filter(|_| options.target.is_skia()).or(options.color_output);
        match self.given_uv.filter(|_| options.target.is_skia()) {
            Some(location) => options.input(location, InputSource::Uniform),
            None => options,
        }
    }

    /// Draws the module that these bindings were made for, as read or after any pass.
    pub(crate) fn draw(&self, module: &Module) -> Result<Picture> {
        if module.stage != Stage::Fragment {
            return Err(Error::new(Code::EntryPoint, "only a fragment shader can be drawn on its own")
                .with_help("give a module with a fragment entry point"));
        }
        let program = compile::compile(module, self)?;
        Ok(Picture {
            width: self.canvas.width,
            height: self.canvas.height,
            rgba: machine::paint(&program, &self.texels, self.canvas)?,
            color_outputs: Vec::new(),
            missing_inputs: self.missing.clone(),
            warnings: module.warnings.clone(),
        })
    }
}
