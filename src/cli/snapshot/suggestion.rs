//! What the user may have meant by a name that is unknown.

use std::path::Path;

/// Less alike than this, a suggestion would only distract.
const LIKENESS: f64 = 0.7;

pub fn nearest<'a>(name: &Path, known: impl Iterator<Item = &'a Path>) -> Option<String> {
    let lowercase = |name: &Path| name.to_string_lossy().to_lowercase();
    let likeness = known.map(|other| (strsim::jaro(&lowercase(name), &lowercase(other)), other));
    let (_, best) = likeness.filter(|(likeness, _)| *likeness > LIKENESS).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(format!("did you mean `{}`?", best.display()))
}
