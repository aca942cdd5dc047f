//! The command as its users run it.
#![cfg(feature = "cli")]

mod batches;
#[cfg(unix)]
mod files;
mod hosts;
mod inputs;
mod linking;
mod lowered;
mod messages;
mod naming;
mod single;
mod snapshots;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::SystemTime;

fn module(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/shaders").join(name)).unwrap()
}

/// `bytes` with the first `old` overwritten by `new`, of the same length.
fn patched(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new);
    bytes
}

/// A temporary working directory.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(modules: &[&str]) -> Self {
        let folder = Folder(tempfile::tempdir().unwrap());
        for path in modules {
            folder.write(path, module(path.rsplit('/').next().unwrap()));
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    fn modified(&self, name: &str) -> SystemTime {
        fs::metadata(self.path(name)).unwrap().modified().unwrap()
    }

    /// Dates a file to 1970, so that any rewrite shows.
    fn backdate(&self, name: &str) {
        fs::File::options().write(true).open(self.path(name)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }

    /// Every file under `name`, hidden ones too.
    fn files(&self, name: &str) -> Vec<String> {
        let root = self.path(name);
        let entries = walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| !entry.path().is_dir());
        let relative = |path: &Path| path.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        let mut names: Vec<_> = entries.map(|entry| relative(entry.path())).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spv2sl"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> Run {
        Run::ended(self.command(arguments).output().unwrap(), status)
    }
}

impl Run {
    #[track_caller]
    fn ended(output: Output, status: i32) -> Run {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let run = Run { stdout: text(output.stdout), stderr: text(output.stderr) };
        assert_eq!(output.status.code(), Some(status), "{}", run.stderr);
        assert!(status == 0 || run.stdout.is_empty(), "{}", run.stdout);
        run
    }

    #[track_caller]
    fn says(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    fn json_messages(&self) -> Vec<serde_json::Value> {
        self.stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
