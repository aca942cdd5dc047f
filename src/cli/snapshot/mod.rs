//! `spv2sl snapshot`: compares what a folder's modules give today with what is stored beside them.

mod capture;
mod compare;
mod damage;
mod store;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use spv2sl::Target;

use super::claims::Claims;
use super::flags::{self, TranslationFlags};
use super::input::Reader;
use super::output::Output;
use super::problem::{Level, Problem};
use super::report::{Reporter, counted};
use super::{input, parallel, render};
use compare::{Change, Comparison};
use store::{Manifest, Store};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder to search for `.spv` files; snapshots are kept in its `__snapshots__`
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Accept every difference, and remove orphaned snapshots
    #[arg(long)]
    update: bool,
    /// A target whose source is kept; repeatable [default: as at the last update, at first es100, es300 and sksl]
    #[arg(short, long = "target", value_name = "TARGET", ignore_case = true)]
    #[arg(value_parser = flags::target(), value_delimiter = ',')]
    targets: Vec<Target>,
    /// The size of the pictures [default: as at the last update, at first 128x128]
    #[arg(long, value_name = "WxH", value_parser = render::size)]
    size: Option<(u32, u32)>,
    #[command(flatten)]
    translation: TranslationFlags,
}

/// What became of one module.
struct Checked<'a> {
    module: &'a Path,
    /// What the names of its snapshots start with.
    stem: PathBuf,
    /// The module, its files of inputs, and their textures.
    read: Vec<PathBuf>,
    warnings: Vec<Problem>,
    comparisons: Result<Vec<Comparison>, Problem>,
}

pub fn run(args: &Args, reporter: &mut Reporter) -> Result<(), Problem> {
    if args.folder.is_file() {
        let problem = Problem::error("no-input", "this is a file, not a folder").in_file(&args.folder);
        return Err(problem.help("give the folder that holds the modules"));
    }
    let (modules, unlisted) = input::find_modules(&args.folder);
    unlisted.iter().for_each(|problem| reporter.report(problem));
    if !unlisted.is_empty() {
        // With modules unseen, their snapshots would pass for orphans.
        return Ok(());
    }
    let store = Store::open(&args.folder)?;
    let manifest = settings(args, &store.manifest);
    args.translation.check_against(&manifest.targets);
    let checked = parallel::map(&modules, reporter, |module| {
        let stem = input::stem(module.strip_prefix(&args.folder).unwrap_or(module));
        let (mut files, mut warnings) = (Reader::of_found(), Vec::new());
        let entries = capture::entries(module, &stem, &manifest, &args.translation, &mut files, &mut warnings);
        let comparisons =
            entries.and_then(|all| all.into_iter().map(|entry| compare::against(&store, entry)).collect());
        Checked { module, stem, read: files.paths, warnings, comparisons }
    });
    let mut claims = Claims::sparing(checked.iter().flat_map(|module| &module.read));
    let mut orphans = orphans(&store, &checked)?;
    orphans.retain(|name| !claims.is_read(&store.path(name)));
    for module in &checked {
        module.warnings.iter().chain(module.comparisons.as_ref().err()).for_each(|problem| reporter.report(problem));
    }
    store.clear_diffs(&claims)?;
    if args.update {
        accept(&store, &manifest, &checked, &orphans, &mut claims, reporter)?;
    } else {
        complain(&store, &checked, &orphans, reporter);
    }
    reporter.summarise(summary(&checked, orphans.len(), args.update));
    Ok(())
}

fn settings(args: &Args, stored: &Manifest) -> Manifest {
    let mut targets = flags::distinct(if args.targets.is_empty() { &stored.targets } else { &args.targets });
    targets.sort();
    Manifest { targets, size: args.size.unwrap_or(stored.size), ..Manifest::default() }
}

/// The stored files that no module accounts for. A module that failed keeps all that may be its own.
fn orphans(store: &Store, checked: &[Checked]) -> Result<Vec<PathBuf>, Problem> {
    let mut owners = HashMap::new();
    for module in checked {
        for Comparison { name, .. } in module.comparisons.iter().flatten() {
            if let Some(other) = owners.insert(name.as_path(), module.module) {
                let (first, second, name) = (other.display(), module.module.display(), name.display());
                let message = format!("`{first}` and `{second}` would both be kept as `{name}`");
                return Err(Problem::error("output-clash", message).help("rename one of them"));
            }
        }
    }
    let failed: HashSet<&PathBuf> = checked.iter().filter(|m| m.comparisons.is_err()).map(|m| &m.stem).collect();
    let may_be_of_failed = |name: &PathBuf| {
        let shorter = |name: &PathBuf| name.extension().map(|_| name.with_extension(""));
        std::iter::successors(Some(name.clone()), shorter).any(|stem| failed.contains(&stem))
    };
    let is_orphan = |name: &&PathBuf| !owners.contains_key(name.as_path()) && !may_be_of_failed(name);
    Ok(store.names.iter().filter(is_orphan).cloned().collect())
}

fn accept(
    store: &Store,
    manifest: &Manifest,
    checked: &[Checked],
    orphans: &[PathBuf],
    claims: &mut Claims,
    reporter: &mut Reporter,
) -> Result<(), Problem> {
    let mut outputs = Vec::new();
    for module in checked {
        for Comparison { name, change } in module.comparisons.iter().flatten() {
            let Some(Change { bytes, .. }) = change else { continue };
            claims.claim(&store.path(name), module.module)?;
            if capture::is_refusal(name) {
                let message =
                    format!("`{}` records a refusal: {}", name.display(), String::from_utf8_lossy(bytes).trim());
                let warning = Problem::new(Level::Warning, "snapshot-refusal", message).in_file(module.module);
                reporter.report(&warning.help("translate the module to see where, and the way out"));
            }
            outputs.push(Output::new(store.path(name), bytes.as_slice()));
        }
    }
    store.update(manifest, outputs, orphans, claims)
}

fn complain(store: &Store, checked: &[Checked], orphans: &[PathBuf], reporter: &mut Reporter) {
    for module in checked {
        for problem in compare::problems(store, module.comparisons.as_deref().unwrap_or_default()) {
            reporter.report(&problem.in_file(module.module));
        }
    }
    for name in orphans {
        let problem = Problem::error("snapshot-orphaned", "no module and target give this snapshot any more");
        reporter.report(&problem.in_file(&store.path(name)).help("run again with `--update` to remove it"));
    }
}

fn summary(checked: &[Checked], orphans: usize, updated: bool) -> String {
    let (mut same, mut changed, mut missing) = (0, 0, 0);
    for comparison in checked.iter().flat_map(|module| module.comparisons.iter().flatten()) {
        match &comparison.change {
            None => same += 1,
            Some(change) if change.is_new() => missing += 1,
            Some(_) => changed += 1,
        }
    }
    let words = if updated { ["updated", "added", "removed"] } else { ["changed", "missing", "orphaned"] };
    let mut text = format!("{}: {} the same", counted(checked.len(), "module"), counted(same, "snapshot"));
    for (count, word) in std::iter::zip([changed, missing, orphans], words).filter(|(count, _)| *count > 0) {
        text += &format!(", {count} {word}");
    }
    match checked.iter().filter(|module| module.comparisons.is_err()).count() {
        0 => text,
        failed => format!("{text}; {} failed", counted(failed, "module")),
    }
}
