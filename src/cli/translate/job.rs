//! Carries out one job: reads its modules, and translates and writes them for each target.

use std::path::Path;

use spv2sl::bindings::{self, Language, Settings};
use spv2sl::{Options, Shader, Stage, Target};

use super::Args;
use super::plan::{self, Content, Input, Job};
use crate::cli::entry_points::has_only_other_stage;
use crate::cli::input::{Reader, is_dash, read_module};
use crate::cli::output::{self, Output};
use crate::cli::problem::{Level, Problem};

/// `translated`, `failed` and `skipped` count targets; the others count files.
#[derive(Default)]
pub struct Outcome {
    pub problems: Vec<Problem>,
    pub translated: usize,
    pub failed: usize,
    pub skipped: usize,
    pub written: usize,
    pub unchanged: usize,
}

struct Module<'a> {
    input: &'a Input,
    bytes: Vec<u8>,
}

type Shaders<'a> = Vec<(&'a Input, Shader)>;

pub fn run(args: &Args, targets: &[Target], job: &Job) -> Outcome {
    let (first, second) = match read(args, targets, job) {
        Ok(modules) => modules,
        Err(problem) => return Outcome { problems: vec![problem], failed: targets.len(), ..Outcome::default() },
    };
    let mut outcome = Outcome::default();
    for &target in targets {
        // A folder may mix stages, though SkSL or `--stage` wants only one of them.
        let wanted = args.shader.stage.or(target.is_skia().then_some(Stage::Fragment));
        if job.from_folder && wanted.is_some_and(|stage| has_only_other_stage(&first.bytes, stage)) {
            outcome.skipped += 1;
            continue;
        }
        let options = args.translation.apply(args.shader.options(target));
        let shaders = if args.link {
            link(&first, second.as_ref().unwrap_or(&first), &options)
        } else {
            single(&first, &options)
        };
        let shaders = shaders.map_err(|problem| problem.for_target(target));
        match shaders.and_then(|shaders| write(args, &shaders, &mut outcome)) {
            Ok(()) => outcome.translated += 1,
            Err(problem) => {
                outcome.problems.push(problem);
                outcome.failed += 1;
            }
        }
    }
    outcome.problems = Problem::merge_targets(outcome.problems);
    outcome
}

/// With `--link`, the vertex stage comes first.
fn read<'a>(args: &Args, targets: &[Target], job: &'a Job) -> Result<(Module<'a>, Option<Module<'a>>), Problem> {
    let mut files = if job.from_folder { Reader::of_found() } else { Reader::of_named() };
    let mut read = |input| Ok::<_, Problem>(Module { input, bytes: read_module(&input.path, &mut files)? });
    let (mut first, mut second) = (read(&job.first)?, job.second.as_ref().map(read).transpose()?);
    if let Some(second) = &mut second
        && (has_only_other_stage(&first.bytes, Stage::Vertex) || has_only_other_stage(&second.bytes, Stage::Fragment))
    {
        std::mem::swap(&mut first, second);
    }
    if args.link {
        plan::refuse_linked_clashes(args, targets, first.input, second.as_ref().unwrap_or(&first).input)?;
    }
    Ok((first, second))
}

fn single<'a>(module: &Module<'a>, options: &Options) -> Result<Shaders<'a>, Problem> {
    match spv2sl::translate(&module.bytes, options) {
        Ok(shader) => Ok(vec![(module.input, shader)]),
        Err(error) => Err(Problem::from(error).in_file(&module.input.path)),
    }
}

fn link<'a>(vertex: &Module<'a>, fragment: &Module<'a>, options: &Options) -> Result<Shaders<'a>, Problem> {
    let program = spv2sl::link(&vertex.bytes, &fragment.bytes, options).map_err(|error| {
        let module = if error.diagnostic().stage == Some(Stage::Vertex) { vertex } else { fragment };
        Problem::from(error).in_file(&module.input.path)
    })?;
    Ok(vec![(vertex.input, program.vertex().clone()), (fragment.input, program.fragment().clone())])
}

/// Bindings are named after their file, or on stdout after the one that `--out-dir` would give them.
fn settings(args: &Args, language: Language, input: &Input, target: Target, path: &Path) -> Settings {
    let name = match path.file_stem().filter(|_| !is_dash(path)) {
        Some(stem) => stem.to_string_lossy().into_owned(),
        None => format!("{}_{target}", input.stem.display()),
    };
    args.kotlin_package.iter().fold(Settings::new(language).name(name), Settings::kotlin_package)
}

/// Writes everything that one target makes, or nothing.
fn write(args: &Args, shaders: &Shaders, outcome: &mut Outcome) -> Result<(), Problem> {
    let mut outputs = Vec::new();
    for (input, shader) in shaders {
        let (target, stage) = (shader.reflection().target, shader.reflection().stage);
        for (level, diagnostics) in [(Level::Warning, shader.warnings()), (Level::Note, shader.notes())] {
            let problem = |found| Problem::from_diagnostic(level, found).in_file(&input.path).for_target(target);
            outcome.problems.extend(diagnostics.iter().map(problem));
        }
        let named_stage = if args.link { Some(stage) } else { args.shader.stage };
        for (path, content) in plan::destinations(args, input, target, named_stage) {
            outputs.push(match content {
                Content::Source => Output::new(path, shader.source()),
                Content::Reflection => Output::json(path, shader.reflection())?,
                Content::Bindings(language) => {
                    let text = bindings::try_generate(shader, &settings(args, language, input, target, &path));
                    Output::new(path, text.map_err(|it| Problem::from(it).in_file(&input.path).for_target(target))?)
                }
            });
        }
    }
    let written = if args.out_dir.is_some() { output::write_in_tree(&outputs)? } else { output::write(&outputs)? };
    outcome.written += written;
    outcome.unchanged += outputs.len() - written;
    Ok(())
}
