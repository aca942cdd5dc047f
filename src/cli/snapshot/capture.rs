//! Makes today's snapshots of one module or program.

use std::path::{Path, PathBuf};

use spv2sl::{Code, Options, Shader, Stage, Target};

use super::damage;
use super::draw::{self, Drawing, Mismatch};
use super::manifest::Manifest;
use super::store::ends_in;
use super::subject::{InputsFile, Kind, Program, Scene, Subject};
use crate::cli::entry_points::entry_points;
use crate::cli::input::{self, Reader, read_module};
use crate::cli::output::{json_text, with_suffix};
use crate::cli::problem::{Level, Problem};
use crate::cli::render::Image;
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

pub struct Module<'a> {
    pub path: &'a Path,
    pub bytes: Vec<u8>,
}

pub struct Capture<'a> {
    pub settings: &'a Manifest,
    pub files: Reader,
    pub entries: Vec<Entry>,
    pub warnings: Vec<Problem>,
    pub mismatches: Vec<Mismatch>,
}

pub fn is_refusal(name: &Path) -> bool {
    ends_in(name, &[REFUSAL])
}

/// What concerns no stage of a pair goes with its fragment module.
pub fn blame(error: spv2sl::Error, vertex: Option<&Module>, module: &Module) -> Problem {
    let culprit = vertex.filter(|_| error.diagnostic().stage == Some(Stage::Vertex)).unwrap_or(module);
    Problem::from(error).in_file(culprit.path)
}

impl<'a> Capture<'a> {
    pub fn new(settings: &'a Manifest) -> Self {
        let (entries, warnings, mismatches) = Default::default();
        Capture { settings, files: Reader::of_found(), entries, warnings, mismatches }
    }

    pub fn add(&mut self, subject: &Subject) -> Result<(), Problem> {
        match &subject.kind {
            Kind::Module(path) => self.add_module(&subject.name, path),
            Kind::Program(program) => self.add_program(&subject.name, program),
        }
    }

    fn add_module(&mut self, name: &Path, path: &Path) -> Result<(), Problem> {
        let (module, settings) = (self.read(path)?, self.settings);
        let shaders = entry_points(&module.bytes);
        if shaders.is_empty() {
            // Only the library can tell a compute shader, which has nothing to keep, from a file that is damaged.
            return match spv2sl::translate(&module.bytes, &Options::new(Target::Es300)) {
                Err(error) if error.code() != Code::EntryPoint => Err(Problem::from(error).in_file(path)),
                _ => require_whole(&module),
            };
        }
        let fragments = shaders.iter().filter(|(stage, _)| *stage == Stage::Fragment).count();
        for (stage, entry) in &shaders {
            let of_its_stage = if *stage == Stage::Fragment { fragments } else { shaders.len() - fragments };
            let suffix = (of_its_stage > 1).then(|| file_name_part(entry));
            let named = |stem: &Path| suffix.as_ref().map_or_else(|| stem.to_owned(), |it| with_suffix(stem, it));
            let stem = with_stage(&named(name), (shaders.len() > 1).then_some(*stage));
            let options = settings.options.clone().of_shader(*stage, Some(entry));
            let mut targets = Vec::new();
            for &target in settings.targets.iter().filter(|target| !target.is_skia() || *stage == Stage::Fragment) {
                targets.extend(self.add_sources(&stem, None, &module, &options.for_target(target)?)?);
            }
            if *stage == Stage::Fragment {
                let inputs = match InputsFile::beside(&named(&input::stem(path))) {
                    InputsFile::Absent(_) => InputsFile::beside(&input::stem(path)),
                    own => own,
                };
                let scene = Scene { stem, inputs, values: Vec::new(), may_be_one_color: false };
                let drawing = Drawing { vertex: None, fragment: &module, options, targets, program: None };
                draw::add_pictures(self, &drawing, &scene)?;
            }
        }
        self.vouch_for_refusals(&module)
    }

    fn add_program(&mut self, name: &Path, program: &Program) -> Result<(), Problem> {
        let vertex = program.vertex.as_deref().map(|path| self.read(path)).transpose()?;
        let (vertex, fragment, settings) = (vertex.as_ref(), &self.read(&program.fragment)?, self.settings);
        let mut options = settings.options.clone().under(&program.options);
        if vertex.is_none() {
            options = options.of_shader(Stage::Fragment, None);
        }
        let is_wanted = |target: &&Target| program.targets.as_ref().is_none_or(|wanted| wanted.contains(target));
        let mut targets = Vec::new();
        for &target in settings.targets.iter().filter(is_wanted).filter(|it| !it.is_skia() || vertex.is_none()) {
            targets.extend(self.add_sources(name, vertex, fragment, &options.for_target(target)?)?);
        }
        if self.entries.is_empty() {
            let message =
                format!("none of the folder's targets suits the program `{}`, so it has no source", name.display());
            let warning = Problem::new(Level::Warning, "snapshot-no-source", message).in_file(fragment.path);
            self.warnings.push(warning.help("add one with `--target`; a pair needs es100 or es300"));
        }
        let drawing = Drawing { vertex, fragment, options, targets, program: Some(program) };
        program.scenes.iter().try_for_each(|scene| draw::add_pictures(self, &drawing, scene))?;
        vertex.into_iter().chain([fragment]).try_for_each(|module| self.vouch_for_refusals(module))
    }

    fn read<'p>(&mut self, path: &'p Path) -> Result<Module<'p>, Problem> {
        Ok(Module { path, bytes: read_module(path, &mut self.files)? })
    }

    /// Of `module` alone, or linked to `vertex`. Returns the target unless it refuses.
    fn add_sources(
        &mut self,
        stem: &Path,
        vertex: Option<&Module>,
        module: &Module,
        options: &Options,
    ) -> Result<Option<Target>, Problem> {
        let target = options.target();
        let translated = match vertex {
            None => spv2sl::translate(&module.bytes, options).map(|shader| self.add_shader(stem, &shader)),
            Some(vertex) => spv2sl::link(&vertex.bytes, &module.bytes, options).map(|linked| {
                self.add_shader(&with_suffix(stem, "vert"), linked.vertex())?;
                self.add_shader(&with_suffix(stem, "frag"), linked.fragment())
            }),
        };
        match translated {
            Ok(added) => added.map(|()| Some(target)),
            Err(error) => {
                let problem = blame(error, vertex, module).for_target(target);
                self.add_refusal(&with_suffix(stem, target.name()), problem).map(|()| None)
            }
        }
    }

    fn add_shader(&mut self, stem: &Path, shader: &Shader) -> Result<(), Problem> {
        // Offsets and paths change with every edit and checkout, though the shader does not.
        let mut reflection = shader.reflection().clone();
        reflection.warnings.iter_mut().for_each(|warning| warning.location = None);
        self.add_text(source_path(stem, reflection.target), shader.source().to_owned());
        self.add_text(with_suffix(stem, &format!("{}.json", reflection.target)), json_text(&reflection)?);
        Ok(())
    }

    /// That a target cannot express a shader is a result to keep. Anything else is a fault to fix, and is returned.
    pub fn add_refusal(&mut self, stem: &Path, problem: Problem) -> Result<(), Problem> {
        if ![Code::Unsupported, Code::TargetLacks, Code::TargetLimit].iter().any(|code| code.name() == problem.code) {
            return Err(problem);
        }
        self.add_text(with_suffix(stem, REFUSAL), format!("{}: {}\n", problem.code, problem.message));
        Ok(())
    }

    fn add_text(&mut self, name: PathBuf, text: String) {
        self.entries.push(Entry { name, content: Content::Text(text) });
    }

    fn vouch_for_refusals(&self, module: &Module) -> Result<(), Problem> {
        if self.entries.iter().any(|entry| is_refusal(&entry.name)) { require_whole(module) } else { Ok(()) }
    }
}

/// To store nothing, or a refusal, removes what is stored. Only a sound module may do that.
fn require_whole(module: &Module) -> Result<(), Problem> {
    let Some(fault) = damage::find(&module.bytes) else { return Ok(()) };
    let problem = Problem::error(Code::InvalidModule.name(), format!("the module is cut short or damaged: {fault}"));
    Err(problem.in_file(module.path).help("compile the shader again; its stored snapshots are kept"))
}

/// An entry point's name can hold slashes and dots, which must not lead out of the store.
fn file_name_part(entry: &str) -> String {
    entry.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect()
}
