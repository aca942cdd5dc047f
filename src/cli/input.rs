//! Finds and reads modules, and the files that go with them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use spv2sl::Code;

pub use super::file_names::{is_dash, is_spv, stem};
use super::problem::Problem;

const MAX_MODULE_BYTES: u64 = 64 << 20;

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// Opens the files that a command reads, and keeps their paths so that it can spare them.
pub struct Reader {
    takes_special_files: bool,
    pub paths: Vec<PathBuf>,
}

impl Reader {
    /// For what the user names, which may be a pipe.
    pub fn of_named() -> Self {
        Reader { takes_special_files: true, paths: Vec::new() }
    }

    /// For what is found in a folder, where nothing may ever write to a FIFO.
    pub fn of_found() -> Self {
        Reader { takes_special_files: false, paths: Vec::new() }
    }

    fn open(&mut self, path: &Path) -> io::Result<File> {
        // A file that is really named `-` must not pass for stdin.
        self.paths.push(if is_dash(path) { Path::new(".").join(path) } else { path.to_owned() });
        if !self.takes_special_files {
            refuse_special_file(path)?;
        }
        File::open(path)
    }

    pub fn read_at_most(&mut self, path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
        let (file, mut bytes, most) = (self.open(path)?, Vec::new(), mebibytes << 20);
        // A pipe has no size.
        if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
            return Err(io::Error::other(format!("it is larger than the limit of {mebibytes} MiB")));
        }
        Ok(bytes)
    }
}

/// A path that a file gives. Either kind of slash separates folders, so that one written on Windows works everywhere.
pub fn relative_to(folder: &Path, path: &str) -> PathBuf {
    folder.join(if cfg!(windows) { path.to_owned() } else { path.replace('\\', "/") })
}

pub fn refuse_special_file(path: &Path) -> io::Result<()> {
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(io::Error::new(io::ErrorKind::Unsupported, "it is a pipe, socket or device, not a regular file"));
    }
    Ok(())
}

/// Reads a file, or stdin for `-`, and stops at the limit.
pub fn read_module(path: &Path, files: &mut Reader) -> Result<Vec<u8>, Problem> {
    let failed = |error: io::Error| Problem::io("read", path, &error);
    let too_large = || {
        Problem::error(Code::Limit.name(), "the input is larger than the limit of 64 MiB")
            .help("check that this is the right file; `spirv-opt --strip-debug` makes a module smaller")
            .in_file(path)
    };
    let (reader, size): (Box<dyn Read>, u64) = if is_dash(path) {
        files.paths.push(path.to_owned());
        (Box::new(io::stdin().lock()), 0)
    } else {
        let file = files.open(path).map_err(failed)?;
        let size = file.metadata().map_err(failed)?.len();
        (Box::new(file), size)
    };
    if size > MAX_MODULE_BYTES {
        return Err(too_large());
    }
    // Pipes and devices have no size, so the limit is also enforced while reading.
    let mut bytes = Vec::with_capacity(size as usize);
    reader.take(MAX_MODULE_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > MAX_MODULE_BYTES { Err(too_large()) } else { Ok(bytes) }
}

/// Every `.spv` file under `folder`, sorted, and every part of it that could not be listed.
pub fn find_modules(folder: &Path) -> (Vec<PathBuf>, Vec<Problem>) {
    let (mut modules, mut problems) = find_files(folder);
    modules.retain(|path| is_spv(path));
    if modules.is_empty() && problems.is_empty() {
        problems.push(Problem::no_modules(folder));
    }
    (modules, problems)
}

/// Hidden entries are left out. Links to files count as files; links to folders are not followed.
pub fn find_files(folder: &Path) -> (Vec<PathBuf>, Vec<Problem>) {
    let (mut files, mut problems) = (Vec::new(), Vec::new());
    let visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in walkdir::WalkDir::new(folder).into_iter().filter_entry(visible) {
        match entry {
            Ok(entry) if entry.path().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) => {
                let path = error.path().unwrap_or(folder);
                // Only a loop of links has no I/O error, and links are not followed.
                problems.extend(error.io_error().map(|cause| Problem::io("list", path, cause)));
            }
        }
    }
    files.sort();
    (files, problems)
}
