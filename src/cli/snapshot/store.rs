//! The `__snapshots__` folder. `docs/snapshots.md` describes its format.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use spv2sl::Target;

use super::manifest::Manifest;
use crate::cli::claims::Claims;
use crate::cli::input::{find_files, refuse_special_file};
use crate::cli::output::{self, Output};
use crate::cli::problem::Problem;

pub const DIFFS: &str = "__diffs__";
pub const MANIFEST: &str = "snapshots.json";
const FOLDER: &str = "__snapshots__";
/// Files that end otherwise are the user's, and are never removed.
const ENDINGS: [&str; 7] = [".glsl", ".sksl", ".es100.json", ".es300.json", ".sksl.json", ".png", ".refused.txt"];
/// These count only in a folder that keeps their target, since older folders may hold such files of the user's.
const LATER_ENDINGS: [(Target, [&str; 2]); 2] =
    [(Target::Agsl, [".agsl", ".agsl.json"]), (Target::Sksl300, [".sksl300", ".sksl300.json"])];

pub struct Store {
    root: PathBuf,
    exists: bool,
    pub manifest: Manifest,
    /// Every stored snapshot, relative to the folder.
    pub names: Vec<PathBuf>,
}

impl Store {
    pub fn open(modules: &Path) -> Result<Self, Problem> {
        let root = modules.join(FOLDER);
        let (files, unlisted) = if root.exists() { find_files(&root) } else { Default::default() };
        unlisted.into_iter().next().map_or(Ok(()), Err)?;
        let mut store = Store { root, exists: false, manifest: Manifest::default(), names: Vec::new() };
        if let Some(bytes) = store.read(Path::new(MANIFEST))? {
            let manifest = Manifest::parse(&checked_out(&bytes));
            (store.manifest, store.exists) = (manifest.map_err(|it| it.in_file(&store.path(MANIFEST)))?, true);
        }
        let Manifest { targets, dropped_targets, .. } = &store.manifest;
        let later = LATER_ENDINGS.iter().filter(|(it, _)| targets.contains(it) || dropped_targets.contains(it));
        let endings: Vec<&str> = later.flat_map(|(_, endings)| *endings).chain(ENDINGS).collect();
        let names = files.iter().filter_map(|file| file.strip_prefix(&store.root).ok());
        store.names = names.filter(|it| !it.starts_with(DIFFS) && ends_in(it, &endings)).map(Path::to_owned).collect();
        if !store.exists && !store.names.is_empty() {
            let message = format!("the folder has no `{MANIFEST}`, so its files may not be spv2sl's");
            let problem = Problem::error("snapshot-format", message).in_file(&store.root);
            return Err(problem.help("restore that file, or move the folder away and run with `--update`"));
        }
        Ok(store)
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    pub fn read(&self, name: &Path) -> Result<Option<Vec<u8>>, Problem> {
        match refuse_special_file(&self.path(name)).and_then(|()| fs::read(self.path(name))) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Problem::io("read", &self.path(name), &error)),
        }
    }

    /// Returns where the image went.
    pub fn write_diff(&self, name: &Path, png: Vec<u8>) -> Result<PathBuf, Problem> {
        let path = self.path(DIFFS).join(name);
        output::write_in_tree(&[Output::new(self.path(DIFFS).join(".gitignore"), "*\n"), Output::new(&path, png)])?;
        Ok(path)
    }

    /// Removes the images of the previous run, so that those present are always of current differences.
    pub fn clear_diffs(&self, claims: &Claims) -> Result<(), Problem> {
        let diffs = self.path(DIFFS);
        if !self.exists || !diffs.exists() {
            return Ok(());
        }
        if let Some(input) = find_files(&diffs).0.iter().find(|file| claims.is_read(file)) {
            let message = format!("the input `{}` would be removed with the last run's differences", input.display());
            return Err(Problem::error("output-clash", message).help("move it out of that folder"));
        }
        fs::remove_dir_all(&diffs).map_err(|error| Problem::io("remove", &diffs, &error))
    }

    /// Wherever this is cut short, each file is whole, old or new, and nothing is gone before its successor is there.
    pub fn update(
        &self,
        settings: &Manifest,
        mut changed: Vec<Output>,
        orphans: &[&Path],
        claims: &mut Claims,
    ) -> Result<(), Problem> {
        let removed: HashSet<&Path> = orphans.iter().copied().collect();
        let meanwhile = owning(settings, self.names.iter());
        let finished = owning(settings, self.names.iter().filter(|name| !removed.contains(name.as_path())));
        if !self.exists || meanwhile != self.manifest || finished != self.manifest {
            claims.claim(&self.path(MANIFEST), &self.root)?;
            // First, because snapshots without it are not recognised as ours.
            changed.insert(0, Output::json(self.path(MANIFEST), &meanwhile)?);
        }
        output::write_in_tree(&changed)?;
        for name in orphans {
            fs::remove_file(self.path(name)).map_err(|error| Problem::io("remove", &self.path(name), &error))?;
            // Only a folder that is now empty goes.
            let _ = name.ancestors().skip(1).try_for_each(|folder| fs::remove_dir(self.path(folder)));
        }
        if finished != meanwhile {
            output::write(&[Output::json(self.path(MANIFEST), &finished)?])?;
        }
        Ok(())
    }
}

/// `settings` as a manifest under which all of `names` still count as snapshots.
fn owning<'a>(settings: &Manifest, names: impl Iterator<Item = &'a PathBuf> + Clone) -> Manifest {
    let dropped = LATER_ENDINGS.iter().filter(|(target, _)| !settings.targets.contains(target));
    let with_files = dropped.filter(|(_, endings)| names.clone().any(|name| ends_in(name, endings)));
    Manifest { dropped_targets: with_files.map(|(target, _)| *target).collect(), ..settings.clone() }
}

pub fn ends_in(name: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| name.as_os_str().as_encoded_bytes().ends_with(ending.as_bytes()))
}

/// A text as it was written, whatever line ends or byte-order mark Git or an editor gave it since.
pub fn checked_out(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
