//! `spv2sl render`.

mod image;
mod inputs;

use std::num::NonZero;
use std::path::{Path, PathBuf};

pub use image::{Image, decode, encode};
use spv2sl::render::{self, Picture, Scene};
use spv2sl::{Code, Options, Target};

use super::claims::Claims;
use super::flags::{self, ShaderFlags};
use super::input::{Reader, read_module};
use super::output::{self, Output};
use super::problem::{Level, Problem};
use super::report::Reporter;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A SPIR-V module with a fragment shader; `-` reads stdin
    module: PathBuf,
    /// Where to write the PNG; `-` is stdout
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "256x256", value_parser = size)]
    size: (u32, u32),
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
}

pub fn run(args: &Args, reporter: &mut Reporter) -> Result<(), Problem> {
    let mut files = Reader::of_named();
    let module = read_module(&args.module, &mut files)?;
    let mut scene = scene(args.size, args.inputs.as_deref(), &mut files)?.max_steps(args.max_steps);
    if let Some(threads) = args.threads {
        scene = scene.threads(threads.get());
    }
    for (name, text) in &args.set {
        scene = scene.set(name, inputs::parse_setting(name, text, &mut files)?);
    }
    Claims::sparing(&files.paths).claim(&args.output, &args.module)?;

    let Lowering { target, max_iterations, flip_y, premultiply } = args.lowering;
    let mut options = args.shader.options(target.unwrap_or(Target::Es300)).flip_y(flip_y).premultiply(premultiply);
    if let Some(cap) = max_iterations {
        options = options.max_iterations(cap);
    }
    let draw = if target.is_some() { render::draw_lowered } else { render::draw };
    let picture = draw(&module, &options, &scene).map_err(|error| Problem::from(error).in_file(&args.module))?;

    let problems = warnings(&picture, if args.deny_warnings { Level::Error } else { Level::Warning });
    let denied = args.deny_warnings && !problems.is_empty();
    for problem in problems {
        reporter.report(&problem.in_file(&args.module));
    }
    if !denied {
        output::write(&[Output::new(&args.output, encode(&Image::from(&picture))?)])?;
    }
    Ok(())
}

/// Draws a module as it is written, with the values in a JSON file. The problems beside the image are warnings.
pub fn draw(
    module: &[u8],
    options: &Options,
    size: (u32, u32),
    inputs: Option<&Path>,
    files: &mut Reader,
) -> Result<(Image, Vec<Problem>), Problem> {
    let picture = render::draw(module, options, &scene(size, inputs, files)?)?;
    Ok((Image::from(&picture), warnings(&picture, Level::Warning)))
}

/// Parses `WIDTHxHEIGHT`. A size past the limit is left for the draw to refuse.
pub fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |side: &str| side.trim().parse().ok().map(NonZero::get);
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(width).zip(side(height)).ok_or("expected a width and a height in pixels, such as `640x360`")
}

fn scene((width, height): (u32, u32), inputs: Option<&Path>, files: &mut Reader) -> Result<Scene, Problem> {
    let scene = Scene::new(width, height).threads(std::thread::available_parallelism().map_or(1, NonZero::get));
    let values = inputs.map(|path| inputs::read(path, files)).transpose()?.unwrap_or_default();
    Ok(values.into_iter().fold(scene, |scene, (name, value)| scene.set(name, value)))
}

fn warnings(picture: &Picture, level: Level) -> Vec<Problem> {
    let mut problems: Vec<_> = picture.warnings().iter().map(|found| Problem::from_diagnostic(level, found)).collect();
    let names: Vec<_> = picture.missing_inputs().iter().map(|name| format!("`{}`", name.escape_debug())).collect();
    if !names.is_empty() {
        let verb = if names.len() == 1 { "it is" } else { "they are" };
        let message = format!("no value was given for {}, so {verb} zero", names.join(", "));
        let help = "give values in the JSON file of inputs, or with `--set NAME=VALUE`";
        problems.push(Problem::new(level, "missing-input", message).help(help));
    }
    problems
}

fn too_large(what: &str) -> Problem {
    Problem::error(Code::Limit.name(), format!("{what} is past the limit of {} pixels a side", Scene::MAX_SIDE))
        .help("scale the picture down")
}
