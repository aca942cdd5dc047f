//! Checks a whole folder: what became of each module and program, and whose each stored file is.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::capture::Capture;
use super::compare::{self, Snapshot, Verdict};
use super::draw::Mismatch;
use super::manifest::Manifest;
use super::store::Store;
use super::subject::Subject;
use crate::cli::claims::Claims;
use crate::cli::problem::Problem;

pub struct Outcome<'a> {
    /// What the names of its snapshots start with, and what `--accept` calls it.
    pub name: PathBuf,
    /// None for snapshots whose module or program is gone.
    pub subject: Option<&'a Subject>,
    /// Its modules, files of inputs, textures and meshes.
    pub read: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
    /// With a failure, there are no snapshots.
    pub failure: Option<Problem>,
    pub snapshots: Vec<Snapshot>,
    pub mismatches: Vec<Mismatch>,
}

impl<'a> Outcome<'a> {
    pub fn of(subject: &'a Subject, settings: &Manifest, store: &Store) -> Self {
        let mut capture = Capture::new(settings);
        let made = capture.add(subject);
        let Capture { files, entries, warnings, mismatches, .. } = capture;
        let compared = made.and_then(|()| entries.into_iter().map(|entry| compare::against(store, entry)).collect());
        let (snapshots, failure) = match compared {
            Ok(snapshots) => (snapshots, None),
            Err(problem) => (Vec::new(), Some(problem)),
        };
        let (name, subject) = (subject.name.clone(), Some(subject));
        Outcome {
            name,
            subject,
            read: files.paths,
            warnings: Problem::merge_targets(warnings),
            failure,
            snapshots,
            mismatches,
        }
    }

    fn of_gone(name: PathBuf) -> Self {
        let (read, warnings, snapshots, mismatches) = Default::default();
        Outcome { name, subject: None, read, warnings, failure: None, snapshots, mismatches }
    }

    /// The file that messages about it name.
    pub fn origin(&self) -> &Path {
        self.subject.map_or(&self.name, Subject::origin)
    }

    pub fn changes(&self) -> impl Iterator<Item = &Snapshot> {
        self.snapshots.iter().filter(|snapshot| snapshot.differs())
    }

    pub fn passes(&self) -> bool {
        self.failure.is_none() && self.mismatches.is_empty() && self.changes().next().is_none()
    }
}

pub fn refuse_shared_names(outcomes: &[Outcome]) -> Result<(), Problem> {
    let mut owners = HashMap::new();
    for (subject, snapshots) in outcomes.iter().filter_map(|it| Some((it.subject?, &it.snapshots))) {
        for Snapshot { name, .. } in snapshots {
            if let Some(other) = owners.insert(name, subject) {
                let message = format!("{other} and {subject} would both be kept as `{}`", name.display());
                return Err(Problem::error("output-clash", message).help("rename one of them"));
            }
        }
    }
    Ok(())
}

/// Adds the stored files that nothing gives any more, each to the outcome that it is named after.
/// What failed keeps all that may be its own.
pub fn add_orphans(outcomes: &mut Vec<Outcome>, store: &Store, claims: &Claims) {
    let given: HashSet<&PathBuf> = outcomes.iter().flat_map(|it| &it.snapshots).map(|it| &it.name).collect();
    let failed = outcomes.iter().filter(|it| it.failure.is_some()).filter_map(|it| it.subject);
    let failed: HashSet<&PathBuf> = failed.flat_map(Subject::stems).collect();
    let is_unclaimed = |name: &&PathBuf| !given.contains(name) && !stems(name).any(|stem| failed.contains(&stem));
    let mut orphans: Vec<&PathBuf> = store.names.iter().filter(is_unclaimed).collect();
    if !orphans.is_empty() {
        // Where letter case does not count, `Sky.png` is the very file that `sky.png` was just compared with.
        let compared = Claims::sparing(given.iter().map(|name| store.path(name)));
        orphans.retain(|name| !claims.is_read(&store.path(name)) && !compared.is_read(&store.path(name)));
    }
    let mut places: HashMap<PathBuf, usize> = outcomes.iter().map(|it| it.name.clone()).zip(0..).collect();
    for name in orphans {
        let place = stems(name).find_map(|stem| places.get(&stem).copied()).unwrap_or_else(|| {
            let stem = without_ending(name);
            places.insert(stem.clone(), outcomes.len());
            outcomes.push(Outcome::of_gone(stem));
            outcomes.len() - 1
        });
        outcomes[place].snapshots.push(Snapshot::new(name.clone(), Verdict::Orphaned));
    }
}

/// `a.b.png`, `a.b` and `a`.
fn stems(name: &Path) -> impl Iterator<Item = PathBuf> {
    std::iter::successors(Some(name.to_owned()), |name| name.extension().map(|_| name.with_extension("")))
}

/// `a.frag` for `a.frag.es100.refused.txt`.
fn without_ending(name: &Path) -> PathBuf {
    let is_ours = |part: &str| {
        ["glsl", "json", "png", "refused", "txt"].contains(&part) || part.parse::<spv2sl::Target>().is_ok()
    };
    let bare = stems(name).find(|stem| !stem.extension().and_then(|part| part.to_str()).is_some_and(is_ours));
    bare.unwrap_or_else(|| name.to_owned())
}
