//! `spv2sl render`.

mod image;
mod inputs;
mod json;
pub mod mesh;
mod settings;
mod stages;

use std::num::NonZero;
use std::path::{Path, PathBuf};

pub use image::{Image, decode, encode};
pub use inputs::{PATTERN, REPEAT};
pub use settings::{DRAW, SAMPLERS};
use spv2sl::render::{Picture, Scene};
use spv2sl::{Options, Stage, Target, Wrap};
pub use stages::{StageFiles, Stages};

use super::claims::Claims;
use super::flags::{self, ShaderFlags};
use super::input::{Reader, is_dash};
use super::output::{self, Output};
use super::problem::{Level, Problem};
use super::report::Reporter;

const USUAL_SIZE: (u32, u32) = (256, 256);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    stages: StageFiles,
    /// Where to write the PNG; `-` is stdout
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels [default: that in the inputs, or 256x256]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// What a program is drawn on: quad, cube, sphere, or a glTF, GLB or OBJ file
    #[arg(long, value_name = "SHAPE|FILE")]
    mesh: Option<PathBuf>,
    /// How many instances of the mesh are drawn
    #[arg(long, value_name = "N")]
    instances: Option<NonZero<usize>>,
    /// The location of the colour output to draw [default: the lowest]
    #[arg(long, value_name = "LOCATION")]
    color_output: Option<u32>,
    /// Write every colour output, with its location before the extension: out.0.png, out.1.png
    #[arg(long, conflicts_with = "color_output")]
    all_outputs: bool,
    /// A JSON object with the values of uniforms, textures and stage inputs, by name
    #[arg(long, value_name = "FILE")]
    inputs: Option<PathBuf>,
    /// Set one input to numbers, booleans or PNG files, with commas between them; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = flags::assignment)]
    set: Vec<(String, String)>,
    /// Fail if an input is left out, or the lowered program is approximate
    #[arg(long)]
    deny_warnings: bool,
    /// How many operations one tile of 8x8 pixels may take
    #[arg(long, value_name = "N", default_value_t = Scene::DEFAULT_MAX_STEPS)]
    max_steps: u64,
    /// How many threads draw [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    #[command(flatten)]
    shader: ShaderFlags,
    #[command(flatten)]
    lowering: Lowering,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Drawing a translation")]
struct Lowering {
    /// Draw the program as it is lowered for this target
    #[arg(short, long, ignore_case = true, value_parser = flags::target())]
    target: Option<Target>,
    /// The cap on a loop whose length cannot be proved
    #[arg(long, requires = "target", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_iterations: Option<u32>,
    /// Measure FragCoord.y from the other edge
    #[arg(long, requires = "target")]
    flip_y: bool,
    /// Multiply the colour's RGB by its alpha
    #[arg(long, requires = "target")]
    premultiply: bool,
    /// Map a vertex's depth from Vulkan's 0..w to OpenGL's -w..w
    #[arg(long, requires = "target")]
    clip_depth: bool,
    /// What lies past the edges of the strip with this name or binding; repeatable [default: clamp]
    #[arg(long, requires = "target", value_name = "NAME=clamp|repeat|tile", value_parser = flags::assigned::<Wrap>)]
    wrap: Vec<(String, Wrap)>,
}

impl Lowering {
    fn options(&self, shader: &ShaderFlags) -> Options {
        let options = shader.options(self.target.unwrap_or(Target::Es300));
        let options = options.flip_y(self.flip_y).premultiply(self.premultiply).clip_depth(self.clip_depth);
        let options = self.max_iterations.into_iter().fold(options, Options::max_iterations);
        self.wrap.iter().fold(options, |options, (name, wrap)| options.wrap(name, *wrap))
    }
}

impl Args {
    /// The flags override the inputs file.
    fn scene(&self, files: &mut Reader) -> Result<Scene, Problem> {
        let mut scene = scene(USUAL_SIZE, self.inputs.as_deref(), files)?.max_steps(self.max_steps);
        scene = self.size.into_iter().fold(scene, |scene, (width, height)| scene.size(width, height));
        scene = self.threads.map(NonZero::get).into_iter().fold(scene, Scene::threads);
        scene = self.instances.map(NonZero::get).into_iter().fold(scene, Scene::instances);
        scene = self.color_output.into_iter().fold(scene, Scene::color_output);
        if let Some(name) = &self.mesh {
            scene = scene.mesh(mesh::load(name, Path::new(""), files)?);
        }
        for (name, text) in &self.set {
            scene = scene.set(name, inputs::parse_setting(name, text, files)?);
        }
        Ok(scene)
    }

    fn output_at(&self, location: u32) -> PathBuf {
        let mut extension = std::ffi::OsString::from(format!("{location}."));
        extension.push(self.output.extension().unwrap_or("png".as_ref()));
        self.output.with_extension(extension)
    }
}

pub fn run(args: &Args, reporter: &mut Reporter) -> Result<(), Problem> {
    if args.all_outputs && is_dash(&args.output) {
        super::usage_error("`--all-outputs` writes several files, so `--output` cannot be stdout");
    }
    let mut files = Reader::of_named();
    let modules = args.stages.read(&mut files)?;
    let scene = args.scene(&mut files)?;
    let (stages, options) = (modules.stages(), args.lowering.options(&args.shader));
    let lowered = args.lowering.target.is_some();
    let mut claims = Claims::sparing(&files.paths);
    let pictures = if args.all_outputs {
        let outputs = stages.draw_outputs(&options, lowered, &scene).map_err(|error| modules.blame(error))?;
        let named: Vec<_> = outputs.into_iter().map(|(at, picture)| (args.output_at(at), picture)).collect();
        named.iter().try_for_each(|(path, _)| claims.claim(path, modules.path(None)))?;
        named
    } else {
        claims.claim(&args.output, modules.path(None))?;
        vec![(args.output.clone(), stages.draw(&options, lowered, &scene).map_err(|error| modules.blame(error))?)]
    };

    let level = if args.deny_warnings { Level::Error } else { Level::Warning };
    let of_each = pictures.iter().flat_map(|(_, picture)| warnings(picture, level));
    let problems = of_each.map(|(stage, warning)| warning.in_file(modules.path(stage))).collect();
    let problems = if args.all_outputs { Problem::merge_targets(problems) } else { problems };
    problems.iter().for_each(|problem| reporter.report(problem));
    if !args.deny_warnings || problems.is_empty() {
        let encoded = pictures.iter().map(|(path, picture)| Ok(Output::new(path, encode(&Image::from(picture))?)));
        output::write(&encoded.collect::<Result<Vec<_>, Problem>>()?)?;
    }
    Ok(())
}

/// Parses `WIDTHxHEIGHT`. A size past the limit is left for the draw to refuse.
pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |side: &str| side.trim().parse().ok().map(NonZero::get);
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(width).zip(side(height)).ok_or("expected a width and a height in pixels, such as `640x360`")
}

/// A scene from an inputs file, which may have a size of its own.
pub fn scene((width, height): (u32, u32), inputs: Option<&Path>, files: &mut Reader) -> Result<Scene, Problem> {
    let scene = Scene::new(width, height).threads(std::thread::available_parallelism().map_or(1, NonZero::get));
    inputs.into_iter().try_fold(scene, |scene, path| inputs::with_file(scene, path, files))
}

/// Each with the stage that it is about.
pub fn warnings(picture: &Picture, level: Level) -> Vec<(Option<Stage>, Problem)> {
    let mut problems: Vec<_> =
        picture.warnings().iter().map(|it| (it.stage, Problem::from_diagnostic(level, it))).collect();
    let names: Vec<_> = picture.missing_inputs().iter().map(|name| format!("`{}`", name.escape_debug())).collect();
    if !names.is_empty() {
        let verb = if names.len() == 1 { "it is" } else { "they are" };
        let message = format!("no value was given for {}, so {verb} zero", names.join(", "));
        let help = "give values in the JSON file of inputs, or with `--set NAME=VALUE`";
        problems.push((None, Problem::new(level, "missing-input", message).help(help)));
    }
    problems
}
