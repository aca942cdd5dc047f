//! `spv2sl inputs`.

mod text;

use std::path::{Path, PathBuf};

use spv2sl::render::{Shape, suggest, suggest_program};
use spv2sl::{Stage, Target};

use super::claims::Claims;
use super::entry_points::has_only_other_stage;
use super::flags::ShaderFlags;
use super::input::{Reader, is_dash};
use super::output::{self, Output};
use super::problem::{Level, Problem};
use super::render::{self, StageFiles, Stages, mesh};
use super::report::Reporter;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    stages: StageFiles,
    /// Where to write the JSON; `-` is stdout
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "256x256", value_parser = render::size)]
    size: (u32, u32),
    /// What the camera frames: quad, cube, sphere, or a glTF, GLB or OBJ file
    #[arg(long, value_name = "SHAPE|FILE")]
    mesh: Option<PathBuf>,
    #[command(flatten)]
    shader: ShaderFlags,
}

pub fn run(args: &Args, reporter: &mut Reporter) -> Result<(), Problem> {
    let mut files = Reader::of_named();
    let modules = args.stages.read(&mut files)?;
    let mesh = args.mesh.as_ref().map(|name| mesh::load(name, Path::new(""), &mut files)).transpose()?;
    Claims::sparing(&files.paths).claim(&args.output, modules.path(None))?;
    if !args.force && !is_dash(&args.output) && args.output.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        let message = format!("`{}` exists, and may hold values that you chose", args.output.display());
        return Err(Problem::error("output-clash", message).help("choose another output, or replace it with `--force`"));
    }

    let (Stages { vertex, fragment }, options) = (modules.stages(), args.shader.options(Target::Es300));
    let suggestion = match vertex {
        Some(vertex) => suggest_program(vertex, fragment, &options, args.size, mesh.as_ref()),
        None if mesh.is_some() => super::usage_error("`--mesh` needs a vertex and a fragment stage"),
        None if has_only_other_stage(fragment, Stage::Fragment) => {
            suggest(fragment, &options.stage(Stage::Vertex), args.size)
        }
        None => suggest(fragment, &options, args.size),
    };
    let suggestion = suggestion.map_err(|error| modules.blame(error))?;
    if suggestion.is_one_color {
        let help = match vertex {
            Some(_) => "edit the values by hand",
            None => "give its vertex stage too, or edit the values by hand",
        };
        let message = "no values were found under which the picture is more than one colour";
        reporter.report(&Problem::new(Level::Warning, "one-color", message).help(help).in_file(modules.path(None)));
    }
    let given = args.mesh.as_deref().filter(|_| matches!(suggestion.shape, Some(Shape::Given(_))));
    let mesh_name = given.map(|name| as_seen_from(&args.output, name)).transpose()?;
    output::write(&[Output::new(&args.output, text::of(&suggestion, mesh_name))]).map(|_| ())
}

/// A path in an inputs file is relative to that file. A shape's name has no extension, and stays.
fn as_seen_from(output: &Path, mesh: &Path) -> Result<String, Problem> {
    let real =
        |path: &Path| Path::new(".").join(path).canonicalize().map_err(|error| Problem::io("find", path, &error));
    let relative = match (mesh.parent(), mesh.file_name(), output.parent()) {
        (Some(folder), Some(name), Some(base)) if mesh.extension().is_some() && !is_dash(output) => {
            let folder = real(folder)?;
            pathdiff::diff_paths(&folder, real(base)?).unwrap_or(folder).join(name)
        }
        _ => mesh.to_owned(),
    };
    Ok(relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
