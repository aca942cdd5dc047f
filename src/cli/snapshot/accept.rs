//! Stores changes: all of them, or those that the user names.

use std::path::{Path, PathBuf};

use spv2sl::Code;

use super::capture::is_refusal;
use super::compare::Verdict;
use super::manifest::{FORMAT, Manifest};
use super::outcome::Outcome;
use super::store::{MANIFEST, Store};
use super::suggestion::nearest;
use crate::cli::claims::Claims;
use crate::cli::output::Output;
use crate::cli::problem::{Level, Problem};
use crate::cli::report::Reporter;

pub fn choose_all(outcomes: &mut [Outcome]) {
    outcomes.iter_mut().flat_map(|it| &mut it.snapshots).for_each(|snapshot| snapshot.is_accepted = true);
}

/// `name` is that of a module, a program or one snapshot, or a path that the shell completed.
pub fn choose(outcomes: &mut [Outcome], store: &Store, name: &Path) -> Result<(), Problem> {
    let mut is_known = false;
    for outcome in outcomes.iter_mut() {
        let is_whole = outcome.name == name
            || outcome.subject.is_some_and(|subject| subject.modules().any(|module| module == name));
        is_known |= is_whole;
        for snapshot in &mut outcome.snapshots {
            if is_whole || snapshot.name == name || store.path(&snapshot.name) == name {
                (snapshot.is_accepted, is_known) = (true, true);
            }
        }
    }
    if is_known { Ok(()) } else { Err(unknown(outcomes, name)) }
}

fn unknown(outcomes: &[Outcome], name: &Path) -> Problem {
    let snapshots = outcomes.iter().flat_map(Outcome::changes).map(|snapshot| &snapshot.name);
    let known = outcomes.iter().map(|outcome| &outcome.name).chain(snapshots).map(PathBuf::as_path);
    let message = format!("no module, program or snapshot is named `{}`", name.display());
    let help = nearest(name, known).unwrap_or_else(|| "a check without `--accept` names each change".to_owned());
    Problem::error(Code::BadOption.name(), message).help(help)
}

/// Stores the settings, and the changes that were chosen.
pub fn store_chosen(
    outcomes: &[Outcome],
    store: &Store,
    settings: &Manifest,
    claims: &mut Claims,
    reporter: &mut Reporter,
) -> Result<(), Problem> {
    let (mut outputs, mut orphans) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        for snapshot in outcome.snapshots.iter().filter(|snapshot| snapshot.is_accepted) {
            let name = snapshot.name.as_path();
            orphans.extend(matches!(snapshot.verdict, Verdict::Orphaned).then_some(name));
            let Some(bytes) = snapshot.replacement() else { continue };
            claims.claim(&store.path(name), outcome.origin())?;
            if is_refusal(name) {
                let message =
                    format!("`{}` records a refusal: {}", name.display(), String::from_utf8_lossy(bytes).trim());
                let warning = Problem::new(Level::Warning, "snapshot-refusal", message).in_file(outcome.origin());
                reporter.report(&warning.help("translate the module to see where, and the way out"));
            }
            outputs.push(Output::new(store.path(name), bytes));
        }
    }
    store.update(settings, outputs, &orphans, claims)?;
    if store.manifest.format != FORMAT {
        let message = format!("the folder had format {}, and now has format {FORMAT}", store.manifest.format);
        let note = Problem::new(Level::Note, "snapshot-migrated", message).in_file(&store.path(MANIFEST));
        reporter.report(&note.help("commit it; it remembers this run's options of translation, so a check needs none"));
    }
    Ok(())
}
