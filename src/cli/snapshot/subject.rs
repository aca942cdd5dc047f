//! Decides what a folder has snapshots of: its programs, and each module that no program uses.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use spv2sl::Target;
use spv2sl::render::Input;

use super::options::OptionSet;
use super::programs::{self, Inside};
use super::suggestion::nearest;
use crate::cli::input;
use crate::cli::output::with_suffix;
use crate::cli::problem::Problem;

pub struct Subject {
    /// What the names of its snapshots start with.
    pub name: PathBuf,
    pub kind: Kind,
}

pub enum Kind {
    Module(PathBuf),
    Program(Program),
}

pub struct Program {
    pub vertex: Option<PathBuf>,
    pub fragment: PathBuf,
    pub scenes: Vec<Scene>,
    /// Of the folder's targets, only these.
    pub targets: Option<Vec<Target>>,
    pub options: OptionSet,
    pub tolerance: Option<u8>,
    /// What its modules' snapshots were named before it took them over.
    module_stems: Vec<PathBuf>,
}

/// What one picture is drawn from.
pub struct Scene {
    /// The name of the picture, without `.png`.
    pub stem: PathBuf,
    pub inputs: InputsFile,
    pub values: Vec<(String, Input)>,
    pub may_be_one_color: bool,
}

#[derive(Clone)]
pub enum InputsFile {
    Given(PathBuf),
    /// Where one would be found.
    Absent(PathBuf),
}

impl InputsFile {
    /// A link to nothing counts, so that it fails and does not leave every input zero.
    pub fn beside(stem: &Path) -> Self {
        let path = with_suffix(stem, "json");
        if path.symlink_metadata().is_ok() { InputsFile::Given(path) } else { InputsFile::Absent(path) }
    }

    pub fn given(&self) -> Option<&Path> {
        match self {
            InputsFile::Given(path) => Some(path),
            InputsFile::Absent(_) => None,
        }
    }
}

impl Subject {
    pub fn is_program(&self) -> bool {
        matches!(self.kind, Kind::Program(_))
    }

    /// The file that messages about it name.
    pub fn origin(&self) -> &Path {
        match &self.kind {
            Kind::Module(path) | Kind::Program(Program { fragment: path, .. }) => path,
        }
    }

    pub fn modules(&self) -> impl Iterator<Item = &Path> {
        self.program().and_then(|program| program.vertex.as_deref()).into_iter().chain([self.origin()])
    }

    /// All that the names of its stored snapshots may start with.
    pub fn stems(&self) -> impl Iterator<Item = &PathBuf> {
        self.program().into_iter().flat_map(|program| &program.module_stems).chain([&self.name])
    }

    fn program(&self) -> Option<&Program> {
        match &self.kind {
            Kind::Module(_) => None,
            Kind::Program(program) => Some(program),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Kind::Module(path) => write!(f, "`{}`", path.display()),
            Kind::Program(_) => write!(f, "the program `{}`", self.name.display()),
        }
    }
}

/// In the order of their names. `modules` are all those in `folder`.
pub fn all(folder: &Path, modules: &[PathBuf]) -> Result<Vec<Subject>, Problem> {
    let file = folder.join(programs::FILE);
    let mut subjects = Vec::new();
    for (name, written) in programs::read(&file)? {
        // Were this only that program's failure, the module that was meant would overwrite its linked source.
        let is_unknown = |module: &&Inside| modules.binary_search(&folder.join(&module.0)).is_err();
        if let Some(Inside(unknown)) = written.vertex.iter().chain([&written.fragment]).find(is_unknown) {
            let message = format!("the program `{}` needs `{}`, which is no module here", name.0, unknown.display());
            let help = nearest(unknown, modules.iter().filter_map(|module| module.strip_prefix(folder).ok()));
            let help = help.unwrap_or_else(|| "compile it, or correct the path, which starts at this file".to_owned());
            return Err(programs::mistake(&file, message).help(help));
        }
        let name = PathBuf::from(name.0);
        subjects.push(Subject { kind: Kind::Program(program(folder, &name, written)), name });
    }
    let used: HashSet<PathBuf> = subjects.iter().flat_map(Subject::modules).map(Path::to_owned).collect();
    subjects.extend(modules.iter().filter(|module| !used.contains(*module)).map(|module| Subject {
        name: input::stem(module.strip_prefix(folder).unwrap_or(module)),
        kind: Kind::Module(module.clone()),
    }));
    subjects.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(subjects)
}

fn program(folder: &Path, name: &Path, written: programs::Program) -> Program {
    let given = |path: &Option<Inside>| path.as_ref().map(|path| InputsFile::Given(folder.join(&path.0)));
    let common = Scene {
        stem: name.to_owned(),
        inputs: given(&written.inputs).unwrap_or_else(|| InputsFile::beside(&folder.join(name))),
        values: written.set.0,
        may_be_one_color: written.one_color,
    };
    let scenes = written.scenes.iter().map(|(scene_name, scene)| Scene {
        stem: with_suffix(name, &scene_name.0),
        inputs: given(&scene.inputs).unwrap_or_else(|| common.inputs.clone()),
        values: [&common.values[..], &scene.set.0].concat(),
        may_be_one_color: common.may_be_one_color || scene.one_color,
    });
    Program {
        scenes: if written.scenes.is_empty() { vec![common] } else { scenes.collect() },
        module_stems: written.vertex.iter().chain([&written.fragment]).map(|module| input::stem(&module.0)).collect(),
        vertex: written.vertex.map(|module| folder.join(module.0)),
        fragment: folder.join(written.fragment.0),
        targets: written.targets.map(|names| names.iter().map(|name| name.0).collect()),
        options: written.options,
        tolerance: written.tolerance,
    }
}
