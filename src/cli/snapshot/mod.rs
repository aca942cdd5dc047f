//! `spv2sl snapshot`: compares what a folder's modules give today with what is stored beside them.

// `subject` lists what to check, `capture` and `draw` make its snapshots, and `compare` holds them against the `store`.
// `accept` stores the differences; `findings` and `page` show them.
mod accept;
mod capture;
mod compare;
mod damage;
mod draw;
mod findings;
mod instructions;
mod manifest;
mod options;
mod outcome;
mod page;
mod pixels;
mod programs;
mod settings;
mod shell;
mod store;
mod subject;
mod suggestion;

use std::path::{Path, PathBuf};

use clap::ValueHint;

use super::claims::Claims;
use super::output::{self, Output};
use super::problem::Problem;
use super::report::Reporter;
use super::{input, parallel};
use outcome::Outcome;
use settings::SettingFlags;
use store::Store;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder to search for `.spv` files; its `snapshots.toml` names programs, and `__snapshots__` keeps the results
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
    /// Accept every difference, and remove orphaned snapshots
    #[arg(long)]
    update: bool,
    /// Accept only the differences of this module, program or snapshot; repeatable
    #[arg(long, value_name = "NAME", conflicts_with = "update")]
    accept: Vec<PathBuf>,
    /// Write the result of the check as one HTML page
    #[arg(long, value_name = "FILE", conflicts_with_all = ["update", "accept"], value_hint = ValueHint::FilePath)]
    report: Option<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags,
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
    let settings = args.settings.over(&store.manifest)?;
    let subjects = subject::all(&args.folder, &modules)?;

    let mut outcomes = parallel::map(&subjects, reporter, |subject| Outcome::of(subject, &settings, &store));
    let mut read: Vec<PathBuf> = outcomes.iter().flat_map(|outcome| &outcome.read).chain(&modules).cloned().collect();
    read.push(args.folder.join(programs::FILE));
    let mut claims = Claims::sparing(&read);
    outcome::refuse_shared_names(&outcomes)?;
    outcome::add_orphans(&mut outcomes, &store, &claims);
    for outcome in &outcomes {
        outcome.warnings.iter().chain(&outcome.failure).for_each(|problem| reporter.report(problem));
    }

    if args.update {
        accept::choose_all(&mut outcomes);
    }
    args.accept.iter().try_for_each(|name| accept::choose(&mut outcomes, &store, name))?;
    let is_check = !args.update && args.accept.is_empty();
    store.clear_diffs(&claims)?;
    if !is_check {
        accept::store_chosen(&outcomes, &store, &settings, &mut claims, reporter)?;
    }

    let found = parallel::map(&outcomes, reporter, |outcome| {
        // What `--accept` leaves keeps its diff images, but fails only the next check.
        let changes = findings::of_changes(outcome, &store).into_iter().filter(|_| is_check);
        changes.chain(findings::of_mismatches(outcome, &store)).collect::<Vec<_>>()
    });
    found.iter().flatten().for_each(|problem| reporter.report(problem));
    let summary = findings::summary(modules.len(), &outcomes);
    let written = args.report.as_deref().map_or(Ok(()), |path| {
        spare_all(path, read, &store)?;
        let page = page::Page { folder: &args.folder, command: &command(args), summary: &summary, store: &store };
        output::write_in_tree(&[Output::new(path, page.of(&outcomes, reporter)?)]).map(drop)
    });
    reporter.summarise(summary);
    written
}

/// The report may replace nothing that the check has read, which includes the stored snapshots.
fn spare_all(report: &Path, mut read: Vec<PathBuf>, store: &Store) -> Result<(), Problem> {
    read.extend(store.names.iter().map(|name| store.path(name)).chain([store.path(store::MANIFEST)]));
    Claims::sparing(read).claim(report, report)
}

/// What repeats this check.
fn command(args: &Args) -> String {
    let start = format!("spv2sl snapshot {}", shell::path(&args.folder));
    args.settings.words().fold(start, |command, word| format!("{command} {word}"))
}
