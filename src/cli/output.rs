//! Writes files whole or not at all, and leaves those alone that would not change.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::input::is_dash;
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

/// Returns how many outputs changed. No file is replaced until all are safely on disk under temporary names.
pub fn write(outputs: &[Output]) -> Result<usize, Problem> {
    let (mut renames, mut streams) = (Vec::new(), Vec::new());
    for output in outputs {
        match stage(output).map_err(|error| Problem::io("write", &output.path, &error))? {
            Staged::Unchanged => {}
            Staged::Stream => streams.push(output),
            Staged::Beside { temporary, destination } => renames.push((temporary, destination)),
        }
    }
    let changed = renames.len() + streams.len();
    for Output { path, bytes } in streams {
        if is_dash(path) {
            print(bytes)?;
        } else {
            fs::write(path, bytes).map_err(|error| Problem::io("write", path, &error))?;
        }
    }
    for (temporary, destination) in renames {
        temporary.persist(&destination).map_err(|error| Problem::io("write", &destination, &error.error))?;
    }
    Ok(changed)
}

/// Like [`write`], but makes the folders that are missing.
pub fn write_in_tree(outputs: &[Output]) -> Result<usize, Problem> {
    for folder in outputs.iter().filter_map(|output| output.path.parent()) {
        fs::create_dir_all(folder).map_err(|error| Problem::io("create", folder, &error))?;
    }
    write(outputs)
}

pub fn print(bytes: &[u8]) -> Result<(), Problem> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|error| Problem::io("write", Path::new("<stdout>"), &error))
}

/// Refuses an output that would overwrite its input.
pub fn spare_input(input: &Path, output: &Path) -> Result<(), Problem> {
    if is_dash(output) || !same_file(input, output) {
        return Ok(());
    }
    let message = format!("`{}` is the input, and would be overwritten", output.display());
    Err(Problem::error("output-clash", message).help("choose another output"))
}

pub fn same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// `path`, a dot and `extension`.
pub fn with_suffix(path: &Path, extension: &str) -> PathBuf {
    let mut name = OsString::from(path);
    name.push(".");
    name.push(extension);
    name.into()
}

enum Staged {
    Unchanged,
    /// Stdout, a pipe or a device, which must be written to and not replaced.
    Stream,
    Beside {
        temporary: TempPath,
        destination: PathBuf,
    },
}

fn stage(Output { path, bytes }: &Output) -> io::Result<Staged> {
    if is_dash(path) {
        return Ok(Staged::Stream);
    }
    let mut builder = tempfile::Builder::new();
    let (destination, permissions) = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => return Ok(Staged::Stream),
        Ok(old) if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == *bytes) => {
            return Ok(Staged::Unchanged);
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // A link stays a link: the file behind it is replaced.
        Ok(old) => (fs::canonicalize(path)?, Some(old.permissions())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => (path.clone(), None),
        Err(error) => return Err(error),
    };
    let folder = destination.parent().unwrap_or(Path::new(""));
    // Opened here so that it gets the permissions of any new file, not the private ones of a temporary.
    let create = |path: &Path| fs::File::create_new(path);
    let (mut file, temporary) = builder.prefix(".spv2sl-").make_in(folder, create)?.into_parts();
    file.write_all(bytes)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    Ok(Staged::Beside { temporary, destination })
}
