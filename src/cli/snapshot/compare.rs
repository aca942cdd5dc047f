//! Compares one of today's snapshots with the stored one.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use similar::TextDiff;

use super::capture::{Content, Entry};
use super::pixels;
use super::store::{Store, checked_out, ends_in};
use crate::cli::problem::Problem;
use crate::cli::render::{self, Image};

/// After this, a text diff settles for being right without being the shortest.
pub const DIFF_TIME: Duration = Duration::from_secs(1);
/// The fields of the reflection that the first release did not write.
const LATER_FIELDS: [&str; 11] = [
    "binding_point",
    "depth_as_red",
    "first_vertex_provokes",
    "layout",
    "needs_clamp",
    "needs_nearest",
    "noperspective",
    "shape",
    "stored_as",
    "top_level_only",
    "unit",
];

pub struct Snapshot {
    /// Its path within the store.
    pub name: PathBuf,
    pub verdict: Verdict,
    /// Whether this run has stored the change.
    pub is_accepted: bool,
}

pub enum Verdict {
    Same,
    /// A reflection that counts as the same, but has gained fields since.
    Outdated {
        new: String,
    },
    Missing {
        new: Vec<u8>,
    },
    Text {
        old: String,
        new: String,
    },
    Picture(PictureChange),
    Orphaned,
}

/// The pictures are PNG files, which take far less memory than pixels while the rest of the folder is checked.
pub struct PictureChange {
    pub description: String,
    pub old: Vec<u8>,
    pub new: Vec<u8>,
}

impl Snapshot {
    pub fn new(name: PathBuf, verdict: Verdict) -> Self {
        Snapshot { name, verdict, is_accepted: false }
    }

    pub fn differs(&self) -> bool {
        !matches!(self.verdict, Verdict::Same | Verdict::Outdated { .. })
    }

    /// What an update writes.
    pub fn replacement(&self) -> Option<&[u8]> {
        match &self.verdict {
            Verdict::Same | Verdict::Orphaned => None,
            Verdict::Outdated { new } | Verdict::Text { new, .. } => Some(new.as_bytes()),
            Verdict::Missing { new } | Verdict::Picture(PictureChange { new, .. }) => Some(new),
        }
    }
}

impl PictureChange {
    /// Old, new and difference, unless the old picture is damaged.
    pub fn panels(&self) -> Option<[Image; 3]> {
        Some(pixels::panels(&render::decode(&self.old).ok()?, &render::decode(&self.new).ok()?))
    }
}

pub fn against(store: &Store, Entry { name, content }: Entry) -> Result<Snapshot, Problem> {
    let verdict = match (store.read(&name)?, content) {
        (None, Content::Text(new)) => Verdict::Missing { new: new.into_bytes() },
        (None, Content::Picture(new)) => Verdict::Missing { new: render::encode(&new)? },
        (Some(old), Content::Text(new)) => of_text(&name, checked_out(&old), new),
        (Some(old), Content::Picture(new)) => of_picture(old, &new)?,
    };
    Ok(Snapshot::new(name, verdict))
}

pub fn is_picture(name: &Path) -> bool {
    ends_in(name, &[".png"])
}

pub fn line_diff<'a>(old: &'a str, new: &'a str) -> TextDiff<'a, 'a, str> {
    TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new)
}

fn of_text(name: &Path, old: String, new: String) -> Verdict {
    if old == new {
        return Verdict::Same;
    }
    // A reflection is compared as data, so a formatter may go over the folder.
    let parsed = |text: &str| serde_json::from_str::<Value>(text).ok().filter(|_| ends_in(name, &[".json"]));
    match parsed(&old).zip(parsed(&new)) {
        Some((stored, today)) if stored == today => Verdict::Same,
        Some((stored, today)) if lacks_only_later_fields(&stored, &today) => Verdict::Outdated { new },
        _ => Verdict::Text { old, new },
    }
}

fn lacks_only_later_fields(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let matches = |(key, new): (&String, &Value)| match old.get(key) {
                Some(old) => lacks_only_later_fields(old, new),
                None => LATER_FIELDS.contains(&key.as_str()),
            };
            old.keys().all(|key| new.contains_key(key)) && new.iter().all(matches)
        }
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && std::iter::zip(old, new).all(|(old, new)| lacks_only_later_fields(old, new))
        }
        _ => old == new,
    }
}

/// Pixels are compared, not bytes, so a stored PNG may be recompressed.
fn of_picture(old: Vec<u8>, new: &Image) -> Result<Verdict, Problem> {
    let difference = match render::decode(&old) {
        Ok(old) => pixels::difference(&old, new, 0),
        Err(problem) => Some(problem.message.clone()),
    };
    let Some(description) = difference else { return Ok(Verdict::Same) };
    Ok(Verdict::Picture(PictureChange { description, old, new: render::encode(new)? }))
}
