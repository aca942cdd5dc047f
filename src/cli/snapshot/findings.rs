//! Puts the outcomes of a run into messages.

use std::path::Path;

use super::capture::is_refusal;
use super::compare::{PictureChange, Snapshot, Verdict, is_picture, line_diff};
use super::outcome::Outcome;
use super::store::Store;
use super::subject::Subject;
use super::{pixels, shell};
use crate::cli::output::with_suffix;
use crate::cli::problem::{Level, Problem};
use crate::cli::render;
use crate::cli::report::counted;

/// The changes that are not accepted. Writes their diff images.
pub fn of_changes(outcome: &Outcome, store: &Store) -> Vec<Problem> {
    let accept = format!("if this is intended, run again with `{}`, or with `--update`", shell::accept(&outcome.name));
    let (mut problems, mut missing) = (Vec::new(), Vec::new());
    for Snapshot { name, verdict, .. } in outcome.snapshots.iter().filter(|snapshot| !snapshot.is_accepted) {
        let changed = |how: &str| Problem::error("snapshot-changed", format!("`{}` changed{how}", name.display()));
        match verdict {
            Verdict::Same | Verdict::Outdated { .. } => {}
            Verdict::Missing { new } if is_refusal(name) => {
                let reason = String::from_utf8_lossy(new);
                problems.push(changed(&format!(": it is a new refusal, {}", reason.trim())).help(&accept));
            }
            Verdict::Missing { .. } => missing.push(format!("`{}`", name.display())),
            Verdict::Text { old, new } => {
                let diff = line_diff(old, new).unified_diff().header("stored", "new").to_string();
                problems.push(changed("").help(&accept).diff(&diff));
            }
            Verdict::Picture(change) => {
                let see = show(change, name, "old, new", store, &mut problems);
                problems.push(changed(&format!(": {}", change.description)).help(see + &accept));
            }
            Verdict::Orphaned => {
                let problem = Problem::error("snapshot-orphaned", "no module and target give this snapshot any more");
                problems.push(problem.in_file(&store.path(name)).help("run again with `--update` to remove it"));
            }
        }
    }
    if !missing.is_empty() {
        let problem = Problem::error("snapshot-missing", format!("nothing is stored for {}", missing.join(", ")));
        problems.push(problem.help("run again with `--update` to store what is missing"));
    }
    if only_text_changed(outcome) {
        problems.push(Problem::new(Level::Note, "snapshot-same-picture", "the text changed, but the picture did not"));
    }
    problems.into_iter().map(|problem| problem.in_file(outcome.origin())).collect()
}

/// The lowered programs that draw something else than the module. Writes their diff images.
pub fn of_mismatches(outcome: &Outcome, store: &Store) -> Vec<Problem> {
    let mut problems = Vec::new();
    for mismatch in &outcome.mismatches {
        let name = with_suffix(&mismatch.picture.with_extension(""), &format!("{}.lowered.png", mismatch.target));
        let see = show(&mismatch.change, &name, "module, lowering", store, &mut problems);
        let (picture, target, description) =
            (mismatch.picture.display(), mismatch.target, &mismatch.change.description);
        let message = format!("`{picture}` looks different when lowered for {target}: {description}");
        problems.push(Problem::error("snapshot-lowered", message).for_target(target).help(see + &mismatch.advice));
    }
    problems.into_iter().map(|problem| problem.in_file(outcome.origin())).collect()
}

/// Writes a diff image, and returns the words that point to it.
fn show(change: &PictureChange, name: &Path, sides: &str, store: &Store, problems: &mut Vec<Problem>) -> String {
    let Some(panels) = change.panels() else { return String::new() };
    match render::encode(&pixels::side_by_side(&panels)).and_then(|png| store.write_diff(name, png)) {
        Ok(path) => format!("see {sides} and difference in {}; ", path.display()),
        Err(problem) => {
            problems.push(problem);
            String::new()
        }
    }
}

pub fn only_text_changed(outcome: &Outcome) -> bool {
    let mut pictures = outcome.snapshots.iter().filter(|snapshot| is_picture(&snapshot.name)).peekable();
    let text_changed = outcome.snapshots.iter().any(|snapshot| matches!(snapshot.verdict, Verdict::Text { .. }));
    text_changed && pictures.peek().is_some() && pictures.all(|picture| !picture.differs())
}

/// What a check calls a difference, and what an update does.
pub fn words(verdict: &Verdict) -> Option<[&'static str; 2]> {
    match verdict {
        Verdict::Same | Verdict::Outdated { .. } => None,
        Verdict::Text { .. } | Verdict::Picture(_) => Some(["changed", "updated"]),
        Verdict::Missing { .. } => Some(["missing", "added"]),
        Verdict::Orphaned => Some(["orphaned", "removed"]),
    }
}

pub fn summary(modules: usize, outcomes: &[Outcome]) -> String {
    let snapshots = || outcomes.iter().flat_map(|outcome| &outcome.snapshots);
    let is_program = |outcome: &&Outcome| outcome.subject.is_some_and(Subject::is_program);
    let mut text = counted(modules, "module");
    if let programs @ 1.. = outcomes.iter().filter(is_program).count() {
        text += &format!(", {}", counted(programs, "program"));
    }
    text += &format!(": {} the same", counted(snapshots().filter(|it| !it.differs()).count(), "snapshot"));
    for word in ["updated", "added", "removed", "changed", "missing", "orphaned"] {
        let is_so = |it: &&Snapshot| words(&it.verdict).is_some_and(|words| words[usize::from(it.is_accepted)] == word);
        if let count @ 1.. = snapshots().filter(is_so).count() {
            text += &format!(", {count} {word}");
        }
    }
    let (programs, modules): (Vec<_>, _) = outcomes.iter().filter(|it| it.failure.is_some()).partition(is_program);
    let mismatches = outcomes.iter().map(|outcome| outcome.mismatches.len()).sum();
    for (count, noun) in [(modules.len(), "module"), (programs.len(), "program"), (mismatches, "lowering")] {
        if count > 0 {
            text += &format!("; {} failed", counted(count, noun));
        }
    }
    text
}
