//! What the spelling of a path says.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Whether `path` stands for stdin or stdout.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_spv(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("spv"))
}

/// `path` without `.spv`: what the names of its outputs start with.
pub fn stem(path: &Path) -> PathBuf {
    if is_spv(path) { path.with_extension("") } else { path.to_owned() }
}

/// `path`, a dot and `extension`.
pub fn with_suffix(path: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(".");
    name.push(extension);
    name.into()
}
