//! Writes the commands that messages and the report suggest, so that they can be pasted into a POSIX shell.

use std::path::Path;

pub fn word(text: &str) -> String {
    // Neither a path nor an argument can hold a NUL.
    shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
}

pub fn path(path: &Path) -> String {
    let text = path.to_string_lossy();
    word(&if text.starts_with('-') { format!("./{text}") } else { text.into_owned() })
}

pub fn flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, word(value))
}

pub fn accept(name: &Path) -> String {
    flag("accept", &name.to_string_lossy())
}
