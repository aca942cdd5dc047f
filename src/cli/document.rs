//! An output that is yet to be written.

use std::path::PathBuf;

use super::problem::Problem;

/// What to put in a file, or on stdout if the path is `-`.
pub struct Output {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Output {
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Output { path: path.into(), bytes: bytes.into() }
    }

    pub fn json(path: PathBuf, value: &impl serde::Serialize) -> Result<Self, Problem> {
        Ok(Output::new(path, json_text(value)?))
    }
}

pub fn json_text(value: &impl serde::Serialize) -> Result<String, Problem> {
    let text = serde_json::to_string_pretty(value);
    Ok(text.map_err(|error| Problem::error("io", format!("cannot write JSON: {error}")))? + "\n")
}
