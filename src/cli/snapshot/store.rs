//! The `__snapshots__` folder. `docs/snapshots.md` describes its format.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use spv2sl::Target;

use crate::cli::claims::Claims;
use crate::cli::input::{find_files, refuse_special_file};
use crate::cli::output::{self, Output};
use crate::cli::problem::Problem;

const FORMAT: u32 = 1;
const FOLDER: &str = "__snapshots__";
const MANIFEST: &str = "snapshots.json";
const DIFFS: &str = "__diffs__";
/// Files that end otherwise are the user's, and are never removed.
const ENDINGS: [&str; 7] = [".glsl", ".sksl", ".es100.json", ".es300.json", ".sksl.json", ".png", ".refused.txt"];
/// These count only in a folder that keeps their target, since older folders may hold such files of the user's.
const LATER_ENDINGS: [(Target, [&str; 2]); 2] =
    [(Target::Agsl, [".agsl", ".agsl.json"]), (Target::Sksl300, [".sksl300", ".sksl300.json"])];

/// The settings of the last update.
#[derive(PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub targets: Vec<Target>,
    pub size: (u32, u32),
}

impl Default for Manifest {
    fn default() -> Self {
        Manifest { format: FORMAT, targets: vec![Target::Es100, Target::Es300, Target::Sksl], size: (128, 128) }
    }
}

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
        let ending_in = |endings: &[&str]| -> Vec<PathBuf> {
            let is_snapshot = |name: &&Path| {
                let text = name.as_os_str().as_encoded_bytes();
                !name.starts_with(DIFFS) && endings.iter().any(|ending| text.ends_with(ending.as_bytes()))
            };
            files
                .iter()
                .filter_map(|file| file.strip_prefix(&root).ok())
                .filter(is_snapshot)
                .map(Path::to_owned)
                .collect()
        };
        let mut store =
            Store { root: root.clone(), exists: false, manifest: Manifest::default(), names: ending_in(&ENDINGS) };
        match store.read(Path::new(MANIFEST))? {
            Some(bytes) => (store.manifest, store.exists) = (store.parse_manifest(&bytes)?, true),
            None if store.names.is_empty() => {}
            None => {
                let message = format!("the folder has no `{MANIFEST}`, so its files may not be spv2sl's");
                let problem = Problem::error("snapshot-format", message).in_file(&store.root);
                return Err(problem.help("restore that file, or move the folder away and run with `--update`"));
            }
        }
        for (_, endings) in LATER_ENDINGS.iter().filter(|(target, _)| store.manifest.targets.contains(target)) {
            store.names.extend(ending_in(endings));
        }
        Ok(store)
    }

    fn parse_manifest(&self, bytes: &[u8]) -> Result<Manifest, Problem> {
        #[derive(serde::Deserialize)]
        struct Version {
            format: u32,
        }

        let refuse =
            |message, help| Problem::error("snapshot-format", message).help(help).in_file(&self.path(MANIFEST));
        let damaged = |error| refuse(format!("this file is damaged: {error}"), "restore it from version control");
        let text = checked_out(bytes);
        match serde_json::from_str(&text).map_err(damaged)? {
            Version { format: FORMAT } => serde_json::from_str(&text).map_err(damaged),
            Version { format } => {
                let message = format!("these snapshots have format {format}, and this spv2sl reads format {FORMAT}");
                Err(refuse(message, "use the version of spv2sl that wrote them"))
            }
        }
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
    pub fn write_diff(&self, name: &Path, png: &[u8]) -> Result<PathBuf, Problem> {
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
        manifest: &Manifest,
        mut changed: Vec<Output>,
        orphans: &[PathBuf],
        claims: &mut Claims,
    ) -> Result<(), Problem> {
        if !self.exists || *manifest != self.manifest {
            claims.claim(&self.path(MANIFEST), &self.root)?;
            // First, because snapshots without it are not recognised as ours.
            changed.insert(0, Output::json(self.path(MANIFEST), manifest)?);
        }
        output::write_in_tree(&changed)?;
        for name in orphans {
            fs::remove_file(self.path(name)).map_err(|error| Problem::io("remove", &self.path(name), &error))?;
            // Only a folder that is now empty goes.
            let _ = name.ancestors().skip(1).try_for_each(|folder| fs::remove_dir(self.path(folder)));
        }
        Ok(())
    }
}

/// A stored text as it was written, whatever line ends or byte-order mark Git or an editor gave it since.
pub fn checked_out(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
