//! Reads the files that an inputs file or a mesh refers to.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::input::Reader;

/// Either kind of slash separates folders, so that a file written on Windows works everywhere.
pub fn relative_to(folder: &Path, path: &str) -> PathBuf {
    folder.join(if cfg!(windows) { path.to_owned() } else { path.replace('\\', "/") })
}

pub fn read_at_most(files: &mut Reader, path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes, most) = (files.open(path)?, Vec::new(), mebibytes << 20);
    // A pipe has no size.
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than the limit of {mebibytes} MiB")));
    }
    Ok(bytes)
}
