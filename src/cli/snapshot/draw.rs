//! Draws one scene: the pictures to keep and, on request, each target's lowered program to hold against them.

use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use spv2sl::Target;
use spv2sl::render::Picture;

use super::capture::{Capture, Content, Entry, Module, blame};
use super::compare::PictureChange;
use super::options::OptionSet;
use super::subject::{InputsFile, Program, Scene};
use super::{pixels, programs, shell};
use crate::cli::output::with_suffix;
use crate::cli::problem::{Level, Problem};
use crate::cli::render::{self, Image, Stages};

/// How far a channel of a lowered picture may be off, since a lowering may round in another order.
const TOLERANCE: u8 = 2;

pub struct Drawing<'a> {
    pub vertex: Option<&'a Module<'a>>,
    pub fragment: &'a Module<'a>,
    pub options: OptionSet,
    /// Those that gave source.
    pub targets: Vec<Target>,
    /// None for a module on its own.
    pub program: Option<&'a Program>,
}

/// A lowered program that does not draw the module's picture.
pub struct Mismatch {
    pub picture: PathBuf,
    pub target: Target,
    /// From the module's picture to the lowered program's.
    pub change: PictureChange,
    pub advice: String,
}

pub fn add_pictures(capture: &mut Capture, drawing: &Drawing, scene: &Scene) -> Result<(), Problem> {
    let loaded = render::scene(capture.settings.size, scene.inputs.given(), &mut capture.files);
    let loaded = loaded.map_err(|problem| problem.in_file(drawing.fragment.path))?;
    let loaded = scene.values.iter().cloned().fold(loaded, |loaded, (name, value)| loaded.set(name, value));
    let mut outputs = match draw(drawing, scene, &loaded, None) {
        Ok(outputs) => outputs,
        Err(problem) => return capture.add_refusal(&with_suffix(&scene.stem, "png"), problem),
    };
    if drawing.program.is_none() {
        // Format 1 kept no more, and its folders must still pass.
        outputs.truncate(1);
    }
    let found = warnings(scene, &outputs, how_to_get_inputs(drawing, scene, capture.settings.size));
    capture.warnings.extend(found.map(|warning| warning.in_file(drawing.fragment.path)));
    let named = |(index, (location, picture)): (usize, &(u32, Picture))| {
        let ending = if index == 0 { "png".to_owned() } else { format!("output{location}.png") };
        (with_suffix(&scene.stem, &ending), Image::from(picture))
    };
    let pictures: Vec<(PathBuf, Image)> = outputs.iter().enumerate().map(named).collect();
    for &target in drawing.targets.iter().filter(|_| capture.settings.check_lowered) {
        let lowered = draw(drawing, scene, &loaded, Some(target)).map_err(|problem| problem.for_target(target))?;
        for ((name, own), (_, lowered)) in std::iter::zip(&pictures, &lowered) {
            capture.mismatches.extend(mismatch(drawing, name, own, lowered, target)?);
        }
    }
    let entries = pictures.into_iter().map(|(name, picture)| Entry { name, content: Content::Picture(picture) });
    capture.entries.extend(entries);
    Ok(())
}

/// Every colour output, with its location: as written, or as lowered for `target`.
fn draw(
    drawing: &Drawing,
    scene: &Scene,
    loaded: &spv2sl::render::Scene,
    target: Option<Target>,
) -> Result<Vec<(u32, Picture)>, Problem> {
    let stages = Stages { vertex: drawing.vertex.map(|module| &module.bytes[..]), fragment: &drawing.fragment.bytes };
    let options = drawing.options.for_drawing().for_target(target.unwrap_or(Target::Es300))?;
    stages.draw_outputs(&options, target.is_some(), loaded).map_err(|error| {
        let help = format!("in the scene `{}`: {}", scene.stem.display(), error.diagnostic().help);
        let problem = blame(error, drawing.vertex, drawing.fragment);
        if drawing.program.is_some_and(|program| program.scenes.len() > 1) { problem.help(help) } else { problem }
    })
}

/// One of several outputs often has one colour, and rightly, so that is a warning only if all do.
fn warnings(scene: &Scene, outputs: &[(u32, Picture)], help: String) -> impl Iterator<Item = Problem> {
    let of_each = outputs.iter().flat_map(|(_, picture)| render::warnings(picture, Level::Warning));
    let mut warnings: Vec<_> = of_each.map(|(_, warning)| warning).collect();
    let is_flat = |(_, picture): &(u32, Picture)| picture.is_one_color() && picture.rgba().len() > 4;
    if let Some(&color) = outputs.first().and_then(|(_, picture)| picture.rgba().first_chunk())
        && outputs.iter().all(is_flat)
        && !scene.may_be_one_color
    {
        let (name, color) = (scene.stem.display(), u32::from_be_bytes(color));
        let message = format!("`{name}.png` is a single colour, #{color:08x}, so it can show few changes");
        warnings.push(Problem::new(Level::Warning, "snapshot-one-color", message));
    }
    let wants_inputs = |warning: &Problem| matches!(warning.code, "missing-input" | "snapshot-one-color");
    warnings.into_iter().map(move |warning| if wants_inputs(&warning) { warning.help(&help) } else { warning })
}

/// The command never names a file that exists, so that following it overwrites nothing.
fn how_to_get_inputs(drawing: &Drawing, scene: &Scene, (width, height): (u32, u32)) -> String {
    let mut modules: Vec<&Path> = drawing.vertex.into_iter().chain([drawing.fragment]).map(|it| it.path).collect();
    modules.dedup();
    let modules = modules.into_iter().map(shell::path).collect::<Vec<_>>().join(" ");
    let command = format!("spv2sl inputs {modules} --size {width}x{height}");
    match &scene.inputs {
        InputsFile::Absent(path) => format!("`{command} -o {}` writes inputs that show something", shell::path(path)),
        InputsFile::Given(path) => format!("`{command}` prints values to put in {}", path.display()),
    }
}

fn mismatch(
    drawing: &Drawing,
    name: &Path,
    own: &Image,
    lowered: &Picture,
    target: Target,
) -> Result<Option<Mismatch>, Problem> {
    let (image, tolerance) = (Image::from(lowered), drawing.program.and_then(|program| program.tolerance));
    let Some(description) = pixels::difference(own, &image, tolerance.unwrap_or(TOLERANCE)) else { return Ok(None) };
    let codes: IndexSet<String> = lowered.warnings().iter().map(|it| format!("`{}`", it.code.name())).collect();
    let mut advice = format!("to allow it, give the program a `tolerance` in `{}`", programs::FILE);
    if !codes.is_empty() {
        advice = format!("translating it warns of {}; {advice}", Vec::from_iter(codes).join(", "));
    }
    let change = PictureChange { description, old: render::encode(own)?, new: render::encode(&image)? };
    Ok(Some(Mismatch { picture: name.to_owned(), target, change, advice }))
}
