//! Decides what is read and where each result goes, before anything is written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use spv2sl::bindings::Language;
use spv2sl::{Stage, Target};

use super::Args;
use crate::cli::flags::distinct;
use crate::cli::input::{self, is_dash};
use crate::cli::output::{same_file, spare_input, with_suffix};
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
        if is_dash(path) || !path.is_dir() {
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
    if target == Target::Sksl { path } else { with_suffix(&path, "glsl") }
}

/// Adds `.vert` or `.frag` to a stem that does not end so.
pub fn with_stage(stem: &Path, stage: Option<Stage>) -> PathBuf {
    let Some(stage) = stage else { return stem.to_owned() };
    let suffix = if stage == Stage::Vertex { "vert" } else { "frag" };
    let ends_so = stem.extension().or(stem.file_name()).is_some_and(|last| last == suffix);
    if ends_so { stem.to_owned() } else { with_suffix(stem, suffix) }
}

/// Drops a module that was named twice, and refuses outputs that would overwrite each other or their input.
fn without_clashes(args: &Args, targets: &[Target], jobs: Vec<Job>) -> Result<Vec<Job>, Problem> {
    let mut writers = HashMap::<PathBuf, usize>::new();
    let mut kept: Vec<Job> = Vec::new();
    'jobs: for job in jobs {
        let module = &job.first.path;
        for (path, _) in targets.iter().flat_map(|&target| destinations(args, &job.first, target, args.shader.stage)) {
            let clash = |message: String, help: &str| Err(Problem::error("output-clash", message).help(help));
            let shown = path.display();
            spare_input(module, &path)?;
            match writers.insert(comparable(&path), kept.len()).map(|writer| (writer, kept.get(writer))) {
                None => {}
                Some((writer, Some(other))) if same_file(&other.first.path, module) => {
                    writers.insert(comparable(&path), writer);
                    continue 'jobs;
                }
                Some((_, Some(other))) => {
                    let (first, second) = (other.first.path.display(), module.display());
                    let help = "rename one, or give the folder that holds both, so that the tree is kept";
                    return clash(format!("`{first}` and `{second}` would both write `{shown}`"), help);
                }
                Some((_, None)) => {
                    return clash(format!("two outputs would go to `{shown}`"), "give each output a file of its own");
                }
            }
        }
        kept.push(job);
    }
    Ok(kept)
}

/// One spelling for the paths of a file that may not exist yet.
fn comparable(path: &Path) -> PathBuf {
    let path: PathBuf = path.components().filter(|part| *part != std::path::Component::CurDir).collect();
    if cfg!(any(windows, target_os = "macos")) { path.as_os_str().to_ascii_lowercase().into() } else { path }
}
