//! The library's two jobs: one shader, and a linked pair.

use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use crate::diagnostic::Result;
use crate::emit::{self, Names, Renames, SharedNames, Unrenamed};
use crate::ir::Module;
use crate::locate::locate;
use crate::passes::{self, Pipeline};
use crate::reflection::{Interface, mark_colors};
use crate::size::{self, Verdict};
use crate::targets::{Profile, SizeRule};
use crate::{Code, Diagnostic, Error, Naming, Options, Reflection, Stage, read};

/// A translated shader.
#[derive(Clone)]
pub struct Shader {
    source: String,
    warnings: Vec<Diagnostic>,
    notes: Vec<Diagnostic>,
    interface: Box<Interface>,
    reflection: OnceLock<Box<Reflection>>,
}

impl Shader {
    /// The source text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What a host needs to bind the source. It is put together when it is first asked for.
    pub fn reflection(&self) -> &Reflection {
        self.reflection
            .get_or_init(|| Reflection { warnings: self.warnings.clone(), ..self.interface.describe() }.into())
    }

    /// Everything about the translation that is approximate.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Advice about a translation that is exact. [`Options::deny_warnings`] lets it pass.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    fn unless_denied(self, options: &Options) -> Result<Shader> {
        match self.warnings.first() {
            Some(first) if options.deny_warnings => Err(Error(Box::new(first.clone()))),
            _ => Ok(self),
        }
    }

    fn unrenamed(&self) -> Unrenamed<'_> {
        Unrenamed { m: &self.interface.m, names: &self.interface.names, reflection: self.reflection() }
    }
}

impl fmt::Debug for Shader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shader").field("source", &self.source).field("reflection", self.reflection()).finish()
    }
}

/// A vertex and a fragment shader that link.
#[derive(Clone, Debug)]
pub struct Program {
    vertex: Shader,
    fragment: Shader,
}

impl Program {
    /// The vertex stage.
    pub fn vertex(&self) -> &Shader {
        &self.vertex
    }

    /// The fragment stage.
    pub fn fragment(&self) -> &Shader {
        &self.fragment
    }
}

/// Translates one entry point of a SPIR-V module, in either byte order and at any alignment.
pub fn translate(module: &[u8], options: &Options) -> Result<Shader> {
    let mut renames = Renames::default();
    if !options.renames.is_empty() {
        // A colour may be asked for by its new name.
        let uncolored = Options { color_uniforms: Vec::new(), ..options.clone() };
        renames = Renames::resolve(options, &[translate_renaming(module, &uncolored, &renames)?.unrenamed()])?;
    }
    translate_renaming(module, options, &renames)
}

fn translate_renaming(module: &[u8], options: &Options, renames: &Renames) -> Result<Shader> {
    if Profile::of(options.target).limits.size == SizeRule::Fit {
        return size::share_budget(options, |options| attempt(module, options, renames))?.0.unless_denied(options);
    }
    let (shader, verdict) = attempt(module, options, renames)?;
    verdict.accept()?;
    shader.unless_denied(options)
}

fn attempt(module: &[u8], options: &Options, renames: &Renames) -> Result<(Shader, Verdict)> {
    let input = Input { words: read::words(module)?, stage: None };
    let (m, mut unobserved) = (input.read(options)?, |_: &str, _: &Module| {});
    read::check_specs(options, &[&m])?;
    passes::check_wraps(options, &[&m])?;
    let mut pipeline = Pipeline::new(m, options, &mut unobserved);
    input.locating(pipeline.prepare())?;
    input.finish(pipeline, options, renames, None)
}

/// Translates a vertex and a fragment stage so that they link. Pass one module twice if it holds both.
///
/// An entry point's name in `options` applies to whichever stage has it.
pub fn link(vertex: &[u8], fragment: &[u8], options: &Options) -> Result<Program> {
    let mut renames = Renames::default();
    if !options.renames.is_empty() {
        let program = link_renaming(vertex, fragment, options, &renames)?;
        renames = Renames::resolve(options, &[program.vertex.unrenamed(), program.fragment.unrenamed()])?;
    }
    link_renaming(vertex, fragment, options, &renames)
}

/// The vertex stage and the fragment stage, each with its words.
fn read_program<'a>(vertex: &'a [u8], fragment: &'a [u8], options: &Options) -> Result<[(Box<Module>, Input<'a>); 2]> {
    let [vertex, fragment] = [(vertex, Stage::Vertex), (fragment, Stage::Fragment)].map(|(bytes, stage)| {
        let words = read::words(bytes).map_err(|error| error.in_stage(Some(stage)))?;
        let input = Input { words, stage: Some(stage) };
        let own = options.clone().stage(stage);
        let m = match input.read(&own) {
            Err(error) if error.code() == Code::EntryPoint && own.entry.is_some() => {
                input.read(&Options { entry: None, ..own })
            }
            other => other,
        };
        Ok::<_, Error>((m?, input))
    });
    let ((first, vertex), (second, fragment)) = (vertex?, fragment?);
    read::check_specs(options, &[&first, &second])?;
    passes::check_wraps(options, &[&first, &second])?;
    if let Some(name) =
        options.entry.as_ref().filter(|name| [&first, &second].iter().all(|m| m.text(m.entry_name) != **name))
    {
        return Err(Error::new(
            Code::EntryPoint,
            format!("neither stage has an entry point named `{}`", name.escape_debug()),
        ));
    }
    Ok([(first, vertex), (second, fragment)])
}

fn link_renaming(vertex: &[u8], fragment: &[u8], options: &Options, renames: &Renames) -> Result<Program> {
    let [(first, vertex), (second, fragment)] = read_program(vertex, fragment, options)?;
    let [mut unobserved, mut also_unobserved] = [|_: &str, _: &Module| {}; 2];
    let mut first = Pipeline::new(first, options, &mut unobserved);
    let mut second = Pipeline::new(second, options, &mut also_unobserved);
    vertex.locating(first.prepare())?;
    fragment.locating(second.prepare())?;
    second.has_copies |= fragment.locating(passes::match_varyings(&mut first.m, &mut second.m))?;
    let mut names = SharedNames::default();
    if options.names == Naming::Clean {
        passes::name_varyings_as_fragment_does(&mut first.m, &second.m);
        names.leave_resource_names_to(&second.m);
    }
    let vertex = vertex.finish(first, options, renames, Some(&mut names))?.0.unless_denied(options)?;
    let mut fragment = fragment.finish(second, options, renames, Some(&mut names))?.0.unless_denied(options)?;
    fragment.reflection = Box::new(fragment.reflection().clone().linked_to(vertex.reflection())).into();
    Ok(Program { vertex, fragment })
}

/// A module's words, kept to turn offsets into places in the source.
struct Input<'a> {
    words: Cow<'a, [u32]>,
    /// Which stage of a program it is.
    stage: Option<Stage>,
}

impl Input<'_> {
    fn locating<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|mut error| {
            locate(&self.words, std::slice::from_mut(&mut error.0));
            error.in_stage(self.stage)
        })
    }

    fn read(&self, options: &Options) -> Result<Box<Module>> {
        self.locating(read::read(&self.words, options))
    }

    fn finish(
        &self,
        mut pipeline: Pipeline,
        options: &Options,
        renames: &Renames,
        shared: Option<&mut SharedNames>,
    ) -> Result<(Shader, Verdict)> {
        self.locating(pipeline.finish())?;
        let m = &mut pipeline.m;
        self.locating(emit::check(m, Profile::of(options.target)))?;
        let mut names = Names::new(m, options, renames, shared);
        // The vertex stage has first choice of names.
        if self.stage == Some(Stage::Fragment) {
            let notes = names.renames_since(&Names::new(m, options, renames, None), m);
            m.notes.extend(notes);
        }
        mark_colors(m, &names, options)?;
        let mut printed = self.locating(emit::print(m, &mut names, options))?;
        m.notes.extend(printed.verdict.note.take().map(|note| *note));
        m.restore_source_names();
        let [warnings, notes] = [&mut m.warnings, &mut m.notes].map(|found| self.located(std::mem::take(found)));
        let (target, sksl_kind, extensions) = (options.target, options.sksl_kind, printed.extensions);
        let interface = Box::new(Interface { m: pipeline.m, names, target, sksl_kind, extensions });
        Ok((
            Shader { source: printed.source, warnings, notes, interface, reflection: OnceLock::new() },
            printed.verdict,
        ))
    }

    /// In the order of the module, and once each though the code may have been copied.
    fn located(&self, mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
        if !diagnostics.is_empty() {
            diagnostics.sort_by_key(|it| (it.location.as_ref().map(|at| at.word_offset), it.code.name()));
            diagnostics.dedup();
            diagnostics.iter_mut().for_each(|it| it.stage = self.stage);
            locate(&self.words, &mut diagnostics);
        }
        diagnostics
    }
}

/// The entry point as read, before any pass. The target in `options` plays no part.
#[cfg(feature = "render")]
pub(crate) fn as_read(module: &[u8], options: &Options) -> Result<Module> {
    let m = Input { words: read::words(module)?, stage: None }.read(options)?;
    read::check_specs(options, &[&m])?;
    Ok(*m)
}

/// The entry point as it would be printed. `observe` sees it after reading and after each pass.
#[cfg(feature = "render")]
pub(crate) fn as_lowered(
    module: &[u8],
    options: &Options,
    observe: &mut dyn FnMut(&'static str, &Module),
) -> Result<Module> {
    let input = Input { words: read::words(module)?, stage: None };
    // The renderer finds its inputs by the module's own names and types.
    let mut options = options.clone().names(Naming::Source);
    if Profile::of(options.target).limits.size == SizeRule::Fit {
        options = size::share_budget(&options, |options| attempt(module, options, &Renames::default()))?.1;
    }
    let options = &options;
    let mut pipeline = Pipeline::new(input.read(options)?, options, observe);
    input.locating(pipeline.prepare().and_then(|()| pipeline.finish()))?;
    let m = *pipeline.m;
    input.locating(emit::check(&m, Profile::of(options.target)))?;
    // The printer checks the operations.
    input.locating(emit::print(&m, &mut Names::new(&m, options, &Renames::default(), None), options))?;
    Ok(m)
}

/// The two stages of a program as read.
#[cfg(feature = "render")]
pub(crate) fn program_as_read(vertex: &[u8], fragment: &[u8], options: &Options) -> Result<[Module; 2]> {
    Ok(read_program(vertex, fragment, options)?.map(|(m, _)| *m))
}

/// The two stages as they would be printed.
#[cfg(feature = "render")]
pub(crate) fn program_as_lowered(vertex: &[u8], fragment: &[u8], options: &Options) -> Result<[Module; 2]> {
    let options = options.clone().names(Naming::Source).deny_warnings(false);
    let Program { vertex, fragment } = link_renaming(vertex, fragment, &options, &Renames::default())?;
    Ok([vertex, fragment].map(|mut shader| {
        shader.interface.m.warnings = shader.warnings;
        *shader.interface.m
    }))
}
