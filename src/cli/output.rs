//! Writes files whole or not at all, and leaves those alone that would not change.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub use super::document::*;
pub use super::file_names::with_suffix;
use super::input::{is_dash, refuse_special_file};
use super::paths::{Descriptor, resolve};
use super::problem::Problem;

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
            open_stream(path)
                .and_then(|mut stream| stream.write_all(bytes))
                .map_err(|error| Problem::io("write", path, &error))?;
        }
    }
    for (temporary, destination) in renames {
        temporary.persist(&destination).map_err(|error| Problem::io("write", &destination, &error.error))?;
    }
    Ok(changed)
}

/// Like [`write`], but makes the folders that are missing, and refuses a FIFO, which nothing may ever read.
pub fn write_in_tree(outputs: &[Output]) -> Result<usize, Problem> {
    for Output { path, .. } in outputs {
        refuse_special_file(path).map_err(|error| Problem::io("write", path, &error))?;
    }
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

/// A descriptor is written as the shell set it up: opening its path again would lose its position.
fn open_stream(path: &Path) -> io::Result<Box<dyn Write>> {
    match Descriptor::at(&resolve(path)) {
        #[cfg(unix)]
        Some(Descriptor { number, is_own: true }) => {
            Ok(Box::new(filedescriptor::FileDescriptor::dup(&number).map_err(io::Error::other)?))
        }
        _ => Ok(Box::new(fs::File::options().append(true).open(path)?)),
    }
}

enum Staged {
    Unchanged,
    /// A descriptor, a pipe or a device, which must be written to and not replaced.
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
    // A link stays a link: the file behind it is replaced, or made.
    let destination = if path.is_symlink() { resolve(path) } else { path.clone() };
    let mut builder = tempfile::Builder::new();
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() || Descriptor::at(&destination).is_some() => return Ok(Staged::Stream),
        Ok(old) if old.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == *bytes) => {
            return Ok(Staged::Unchanged);
        }
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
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
