//! The main command: translates one module, a linked pair, or whole folders.

mod job;
mod plan;

use std::path::PathBuf;

use clap::ValueHint;
use clap::builder::{PathBufValueParser, PossibleValue, TypedValueParser};
use spv2sl::Target;
use spv2sl::bindings::Language;

use super::flags::{self, ShaderFlags, TranslationFlags};
use super::input::{is_dash, is_folder, is_spv};
use super::problem::Problem;
use super::report::{Reporter, counted};
use super::{parallel, usage_error};

pub use plan::{source_path, with_stage};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// SPIR-V modules, folders to search for `.spv` files, or `-` for stdin
    #[arg(required = true, value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    inputs: Vec<PathBuf>,
    /// The language to write (`webgl1` and `webgl2` also work); repeatable with --out-dir
    #[arg(short, long = "target", value_name = "TARGET", required = true, ignore_case = true)]
    #[arg(value_parser = flags::target(), value_delimiter = ',')]
    targets: Vec<Target>,
    /// Write the source to this file instead of stdout
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Write NAME.es100.glsl, NAME.sksl, NAME.agsl and so on into this folder, keeping the tree
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out_dir: Option<PathBuf>,
    /// Also write the reflection as JSON, to FILE or else beside the source
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = PathBufValueParser::new().try_map(not_a_module))]
    reflect: Option<Option<PathBuf>>,
    /// Also write a module with the source and its typed uniforms, beside the source; repeatable
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, value_delimiter = ',', value_parser = flags::choice([
        (PossibleValue::new("ts").alias("typescript"), Language::TypeScript),
        (PossibleValue::new("rust").alias("rs"), Language::Rust),
        (PossibleValue::new("dart"), Language::Dart),
        (PossibleValue::new("kotlin").alias("kt"), Language::Kotlin),
        (PossibleValue::new("c"), Language::C),
    ]))]
    bindings: Vec<Language>,
    /// The package of the class that `--bindings kotlin` writes
    #[arg(long, value_name = "NAME")]
    kotlin_package: Option<String>,
    /// Translate a vertex and a fragment stage, in two modules or one, so that they link
    #[arg(long, requires = "out_dir", conflicts_with = "stage")]
    link: bool,
    #[command(flatten)]
    shader: ShaderFlags,
    #[command(flatten)]
    translation: TranslationFlags,
}

pub fn run(args: &Args, reporter: &mut Reporter) -> Result<(), Problem> {
    let targets = flags::distinct(&args.targets);
    check_usage(args, &targets);
    reporter.names_targets = targets.len() > 1;
    let jobs = plan::jobs(args, &targets, reporter)?;
    let outcomes = parallel::map(&jobs, reporter, |job| job::run(args, &targets, job));
    for problem in outcomes.iter().flat_map(|outcome| &outcome.problems) {
        reporter.report(problem);
    }
    if jobs.len() > 1 || jobs.iter().any(|job| job.from_folder) {
        reporter.summarise(summary(&outcomes));
    }
    Ok(())
}

/// A bare `--reflect` takes an input after it for its file, and would overwrite it.
fn not_a_module(path: PathBuf) -> Result<PathBuf, &'static str> {
    if is_spv(&path) { Err("this is a module; put the inputs before `--reflect`") } else { Ok(path) }
}

fn check_usage(args: &Args, targets: &[Target]) {
    args.translation.check_against(targets);
    let several = args.inputs.len() > 1 || targets.len() > 1;
    let mistakes = [
        (several && args.out_dir.is_none(), "several inputs or targets need `--out-dir`"),
        (args.inputs.iter().filter(|path| is_dash(path)).count() > 1, "stdin can be read only once"),
        (
            args.kotlin_package.is_some() && !args.bindings.contains(&Language::Kotlin),
            "`--kotlin-package` needs `--bindings kotlin`",
        ),
        (args.link && args.inputs.len() > 2, "`--link` takes two modules, or one that holds both stages"),
        (
            args.link && targets.iter().any(|target| target.is_skia()),
            "SkSL has no vertex stage: `--link` needs es100 or es300",
        ),
        (
            matches!(args.reflect, Some(Some(_))) && (several || args.link || args.inputs.iter().any(|i| is_folder(i))),
            "one file cannot hold several reflections: give `--reflect` no value to write one beside each source",
        ),
    ];
    if let Some((_, message)) = mistakes.iter().find(|(made, _)| *made) {
        usage_error(message);
    }
}

fn summary(outcomes: &[job::Outcome]) -> String {
    let total = |count: fn(&job::Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let mut counts = format!("{} translated, {} failed", total(|o| o.translated), total(|o| o.failed));
    if let skipped @ 1.. = total(|o| o.skipped) {
        counts += &format!(", {skipped} skipped for their stage");
    }
    let (modules, written) = (counted(outcomes.len(), "module"), counted(total(|o| o.written), "file"));
    format!("{modules}: {counts}; {written} written, {} unchanged", total(|o| o.unchanged))
}
