//! Decides what is read and where each result goes, before anything is written.

use std::path::{Path, PathBuf};

use spv2sl::bindings::Language;
use spv2sl::{Stage, Target};

use super::Args;
use crate::cli::claims::Claims;
use crate::cli::flags::distinct;
use crate::cli::input::{self, is_dash};
use crate::cli::output::with_suffix;
use crate::cli::problem::Problem;
use crate::cli::report::Reporter;

pub struct Input {
    pub path: PathBuf,
    /// Its place under `--out-dir`, without an extension.
    pub stem: PathBuf,
}

/// One module, or with `--link` the modules of one program.
pub struct Job {
    pub first: Input,
    pub second: Option<Input>,
    pub from_folder: bool,
}

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Source,
    Reflection,
    Bindings(Language),
}

pub fn jobs(args: &Args, targets: &[Target], reporter: &mut Reporter) -> Result<Vec<Job>, Problem> {
    if let (true, [first, rest @ ..]) = (args.link, &args.inputs[..]) {
        return Ok(vec![Job { first: named(first), second: rest.first().map(|path| named(path)), from_folder: false }]);
    }
    let mut jobs = Vec::new();
    for path in &args.inputs {
        if is_dash(path) || !input::is_folder(path) {
            jobs.push(Job { first: named(path), second: None, from_folder: false });
            continue;
        }
        if args.out_dir.is_none() {
            let problem = Problem::error("no-input", "this is a folder, not a module").in_file(path);
            return Err(problem.help("add `--out-dir DIR` to translate every `.spv` file in it"));
        }
        let (modules, problems) = input::find_modules(path);
        problems.iter().for_each(|problem| reporter.report(problem));
        jobs.extend(modules.into_iter().map(|module| {
            let stem = input::stem(module.strip_prefix(path).unwrap_or(&module));
            Job { first: Input { path: module, stem }, second: None, from_folder: true }
        }));
    }
    without_clashes(args, targets, jobs)
}

fn named(path: &Path) -> Input {
    let name = if is_dash(path) { Path::new("stdin") } else { path.file_name().map_or(path, Path::new) };
    Input { path: path.to_owned(), stem: input::stem(name) }
}

/// The files that one shader makes. `stage` goes into their names, if it is given.
pub fn destinations(args: &Args, input: &Input, target: Target, stage: Option<Stage>) -> Vec<(PathBuf, Content)> {
    let source = match &args.out_dir {
        Some(folder) => source_path(&folder.join(with_stage(&input.stem, stage)), target),
        None => args.output.clone().unwrap_or_else(|| "-".into()),
    };
    let beside = |extension: &str, spell: fn(&Path) -> PathBuf| match source.extension() {
        _ if is_dash(&source) => source.clone(),
        Some(own) if own == extension => source.clone(),
        Some(glsl) if glsl == "glsl" => with_suffix(&spell(&source.with_extension("")), extension),
        _ => with_suffix(&spell(&source), extension),
    };
    let mut files = Vec::new();
    if let Some(path) = &args.reflect {
        files.push((path.clone().unwrap_or_else(|| beside("json", Path::to_owned)), Content::Reflection));
    }
    for language in distinct(&args.bindings) {
        files.push((beside(language.extension(), without_dots), Content::Bindings(language)));
    }
    // What is asked for on stdout, or under the name given to `-o`, takes the place of the source.
    let named_twice = matches!(&args.reflect, Some(Some(path)) if *path == source && !is_dash(path));
    if named_twice || files.iter().all(|(path, _)| *path != source) {
        files.push((source, Content::Source));
    }
    files
}

/// `import "./a.sksl"` would find the source and not `a.sksl.ts`, and Rust's `mod` cannot name a file with dots.
fn without_dots(path: &Path) -> PathBuf {
    path.with_file_name(path.file_name().unwrap_or_default().to_string_lossy().replace('.', "_"))
}

pub fn source_path(stem: &Path, target: Target) -> PathBuf {
    let path = with_suffix(stem, target.name());
    if target.is_skia() { path } else { with_suffix(&path, "glsl") }
}

/// Adds `.vert` or `.frag` to a stem that does not end so.
pub fn with_stage(stem: &Path, stage: Option<Stage>) -> PathBuf {
    let Some(stage) = stage else { return stem.to_owned() };
    let suffix = if stage == Stage::Vertex { "vert" } else { "frag" };
    let ends_so = stem.extension().or(stem.file_name()).is_some_and(|last| last == suffix);
    if ends_so { stem.to_owned() } else { with_suffix(stem, suffix) }
}

/// Drops a module that was named twice, and refuses outputs that would overwrite each other or any input.
fn without_clashes(args: &Args, targets: &[Target], jobs: Vec<Job>) -> Result<Vec<Job>, Problem> {
    let mut claims = Claims::sparing(jobs.iter().map(|job| &job.first.path));
    let mut kept = Vec::new();
    for job in jobs {
        let outputs = outputs(args, targets, &job.first, args.shader.stage);
        if !outputs.iter().all(|output| claims.is_held_by(output, &job.first.path)) {
            outputs.iter().try_for_each(|output| claims.claim(output, &job.first.path))?;
            kept.push(job);
        }
    }
    Ok(kept)
}

/// The names of a pair's outputs are known only once its modules have been read, and told apart.
pub fn refuse_linked_clashes(args: &Args, targets: &[Target], vertex: &Input, fragment: &Input) -> Result<(), Problem> {
    let mut claims = Claims::sparing([&vertex.path, &fragment.path]);
    for (input, stage) in [(vertex, Stage::Vertex), (fragment, Stage::Fragment)] {
        outputs(args, targets, input, Some(stage)).iter().try_for_each(|output| claims.claim(output, &input.path))?;
    }
    Ok(())
}

fn outputs(args: &Args, targets: &[Target], input: &Input, stage: Option<Stage>) -> Vec<PathBuf> {
    targets.iter().flat_map(|&target| destinations(args, input, target, stage)).map(|(path, _)| path).collect()
}
