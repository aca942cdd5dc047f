//! One thing to tell the user: a library diagnostic, or trouble of the command line's own.

use std::io;
use std::ops::Deref;
use std::path::Path;

use spv2sl::{Diagnostic, Location, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Error,
    Warning,
    Note,
}

/// Boxed, because it is the error of most `Result`s here.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

/// Serialised, this is one line of `--message-format json`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Details {
    pub level: Level,
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    /// The file that it is about.
    pub path: Option<String>,
    pub targets: Vec<Target>,
    pub location: Option<Location>,
    pub diff: Option<String>,
}

impl Problem {
    /// `code` is stable, and listed in `docs/diagnostics.md`.
    pub fn new(level: Level, code: &'static str, message: impl Into<String>) -> Self {
        let (message, targets) = (message.into(), Vec::new());
        Problem(Box::new(Details { level, code, message, help: None, path: None, targets, location: None, diff: None }))
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Problem::new(Level::Error, code, message)
    }

    pub fn from_diagnostic(level: Level, diagnostic: &Diagnostic) -> Self {
        let mut problem = Problem::new(level, diagnostic.code.name(), &diagnostic.message).help(&diagnostic.help);
        problem.0.location.clone_from(&diagnostic.location);
        problem
    }

    /// `action` is a verb, such as "read".
    pub fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        let help = match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => "check the path, and that its folder exists",
            io::ErrorKind::IsADirectory => "give the path of a file",
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space and run again",
            io::ErrorKind::Unsupported => "remove it, or put a regular file in its place",
            io::ErrorKind::BrokenPipe => "the program at the other end of the pipe stopped reading",
            _ => "check the path and its permissions",
        };
        let mut problem = Problem::error("io", format!("cannot {action} `{}`: {error}", path.display())).help(help);
        problem.0.path = Some(path.display().to_string());
        problem
    }

    pub fn no_modules(folder: &Path) -> Self {
        let help = "compile shaders first, as in `glslangValidator -V a.frag -o a.frag.spv`";
        Problem::error("no-input", "the folder holds no `.spv` file").help(help).in_file(folder)
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn diff(mut self, unified_diff: &str) -> Self {
        self.0.diff = Some(unified_diff.to_owned());
        self
    }

    /// Names the file that this is about, unless one is named already.
    pub fn in_file(mut self, path: &Path) -> Self {
        let name = if super::input::is_dash(path) { Path::new("<stdin>") } else { path };
        self.0.path.get_or_insert_with(|| name.display().to_string());
        self
    }

    pub fn for_target(mut self, target: Target) -> Self {
        self.0.targets.push(target);
        self
    }

    /// Joins problems that differ only in their target, keeping the order.
    pub fn merge_targets(problems: Vec<Problem>) -> Vec<Problem> {
        let mut merged = indexmap::IndexMap::<_, Problem>::new();
        for problem in problems {
            let offset = problem.location.as_ref().map(|at| at.word_offset);
            let key = (problem.level as u8, problem.code, problem.message.clone(), problem.path.clone(), offset);
            let first = merged.entry(key).or_insert_with(|| problem.clone());
            first.0.targets = super::flags::distinct(&[&first.targets[..], &problem.targets].concat());
        }
        merged.into_values().collect()
    }
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl From<spv2sl::Error> for Problem {
    fn from(error: spv2sl::Error) -> Self {
        Problem::from_diagnostic(Level::Error, error.diagnostic())
    }
}
