//! Makes today's snapshots of one module.

use std::path::{Path, PathBuf};

use spv2sl::{Code, Options, Stage, Target};

use super::damage;
use super::store::Manifest;
use crate::cli::entry_points::entry_points;
use crate::cli::flags::TranslationFlags;
use crate::cli::input::{self, Reader, read_module};
use crate::cli::output::{json_text, with_suffix};
use crate::cli::problem::Problem;
use crate::cli::render::{self, Image};
use crate::cli::translate::{source_path, with_stage};

const REFUSAL: &str = "refused.txt";

pub struct Entry {
    /// Its path within the store.
    pub name: PathBuf,
    pub content: Content,
}

pub enum Content {
    Text(String),
    Picture(Image),
}

pub fn is_refusal(name: &Path) -> bool {
    name.as_os_str().as_encoded_bytes().ends_with(REFUSAL.as_bytes())
}

pub fn entries(
    path: &Path,
    stem: &Path,
    manifest: &Manifest,
    flags: &TranslationFlags,
    files: &mut Reader,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Entry>, Problem> {
    let module = read_module(path, files)?;
    let shaders = entry_points(&module);
    if shaders.is_empty() {
        // Only the library can tell a compute shader, which has nothing to keep, from a file that is damaged.
        return match spv2sl::translate(&module, &Options::new(Target::Es300)) {
            Err(error) if error.code() != Code::EntryPoint => Err(Problem::from(error).in_file(path)),
            _ => require_whole(&module, path).map(|()| Vec::new()),
        };
    }
    let inputs = inputs_file(&input::stem(path));
    let fragments = shaders.iter().filter(|(stage, _)| *stage == Stage::Fragment).count();
    let mut entries = Vec::new();
    for (stage, entry) in &shaders {
        let of_its_stage = if *stage == Stage::Fragment { fragments } else { shaders.len() - fragments };
        let suffix = (of_its_stage > 1).then(|| file_name_part(entry));
        let named = |stem: &Path| suffix.as_ref().map_or_else(|| stem.to_owned(), |suffix| with_suffix(stem, suffix));
        let stem = with_stage(&named(stem), (shaders.len() > 1).then_some(*stage));
        let options = |target| Options::new(target).entry(entry).stage(*stage);
        for &target in manifest.targets.iter().filter(|&&target| !target.is_skia() || *stage == Stage::Fragment) {
            let texts = translated(&module, &stem, &flags.apply(options(target)));
            entries.extend(texts.map_err(|problem| problem.in_file(path).for_target(target))?);
        }
        if *stage == Stage::Fragment {
            let own_inputs = inputs_file(&named(&input::stem(path)));
            let inputs = own_inputs.as_ref().or(inputs.as_ref());
            let drawn =
                render::draw(&module, &options(Target::Es300), manifest.size, inputs.map(PathBuf::as_path), files);
            entries.push(match drawn {
                Ok((picture, more)) => {
                    warnings.extend(more.into_iter().map(|warning| warning.in_file(path)));
                    Entry { name: with_suffix(&stem, "png"), content: Content::Picture(picture) }
                }
                Err(problem) => refusal(&with_suffix(&stem, "png"), problem.in_file(path))?,
            });
        }
    }
    if entries.iter().any(|entry| is_refusal(&entry.name)) {
        require_whole(&module, path)?;
    }
    Ok(entries)
}

/// A link to nothing counts, so that it fails and does not leave every input zero.
fn inputs_file(stem: &Path) -> Option<PathBuf> {
    Some(with_suffix(stem, "json")).filter(|inputs| inputs.symlink_metadata().is_ok())
}

/// To store nothing, or a refusal, removes what is stored. Only a sound module may do that.
fn require_whole(module: &[u8], path: &Path) -> Result<(), Problem> {
    let Some(fault) = damage::find(module) else { return Ok(()) };
    let problem = Problem::error(Code::InvalidModule.name(), format!("the module is cut short or damaged: {fault}"));
    Err(problem.in_file(path).help("compile the shader again; its stored snapshots are kept"))
}

fn translated(module: &[u8], stem: &Path, options: &Options) -> Result<Vec<Entry>, Problem> {
    let with_target = with_suffix(stem, options.target().name());
    let shader = match spv2sl::translate(module, options) {
        Ok(shader) => shader,
        Err(error) => return Ok(vec![refusal(&with_target, error.into())?]),
    };
    // Offsets and paths change with every edit and checkout, though the shader does not.
    let mut reflection = shader.reflection().clone();
    reflection.warnings.iter_mut().for_each(|warning| warning.location = None);
    Ok(vec![
        Entry { name: source_path(stem, options.target()), content: Content::Text(shader.source().to_owned()) },
        Entry { name: with_suffix(&with_target, "json"), content: Content::Text(json_text(&reflection)?) },
    ])
}

/// That a target cannot express a shader is a result to keep. Anything else is a fault to fix.
fn refusal(stem: &Path, problem: Problem) -> Result<Entry, Problem> {
    if ![Code::Unsupported, Code::TargetLacks, Code::TargetLimit].iter().any(|code| code.name() == problem.code) {
        return Err(problem);
    }
    let content = Content::Text(format!("{}: {}\n", problem.code, problem.message));
    Ok(Entry { name: with_suffix(stem, REFUSAL), content })
}

/// An entry point's name can hold slashes and dots, which must not lead out of the store.
fn file_name_part(entry: &str) -> String {
    entry.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}
