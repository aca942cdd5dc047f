//! Stands in for the modules of the native tool that touch the system.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use spv2sl_wasm::{ask_host, text};

use super::problem::Problem;

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// An answer starts with an empty string, or else is an error's code, its message and its path.
fn attempt(action: &str, question: &[&[u8]]) -> Result<Vec<Vec<u8>>, Problem> {
    let mut answer = ask_host(question);
    let kind = match text(&answer.remove(0)) {
        "" => return Ok(answer),
        "ENOENT" => ErrorKind::NotFound,
        "ENOTDIR" => ErrorKind::NotADirectory,
        "EISDIR" => ErrorKind::IsADirectory,
        "ENOSPC" | "EDQUOT" => ErrorKind::StorageFull,
        "ENOTSUP" => ErrorKind::Unsupported,
        "EPIPE" => ErrorKind::BrokenPipe,
        _ => ErrorKind::Other,
    };
    Err(Problem::io(action, Path::new(text(&answer[1])), &io::Error::new(kind, text(&answer[0]))))
}

/// For a question that cannot fail, and has one answer or none.
fn look_up(question: &str, path: &Path) -> Option<Vec<u8>> {
    attempt("examine", &[question.as_bytes(), bytes(path)]).ok()?.pop()
}

pub fn exit(status: i32) -> ! {
    ask_host(&[b"exit", status.to_string().as_bytes()]);
    unreachable!("the process has ended")
}

pub mod input {
    pub use super::super::file_names::{is_dash, is_spv, stem};
    use super::*;

    pub struct Reader(&'static str);

    impl Reader {
        pub fn of_named() -> Self {
            Reader("read")
        }

        pub fn of_found() -> Self {
            Reader("readRegular")
        }
    }

    pub fn is_folder(path: &Path) -> bool {
        look_up("folder", path).is_some()
    }

    pub fn read_module(path: &Path, Reader(question): &mut Reader) -> Result<Vec<u8>, Problem> {
        Ok(attempt("read", &[question.as_bytes(), bytes(path)])?.remove(0))
    }

    pub fn find_modules(folder: &Path) -> (Vec<PathBuf>, Vec<Problem>) {
        let (mut modules, mut problems, mut folders) = (Vec::new(), Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = folders.pop() {
            let names = attempt("list", &[b"list", bytes(&folder)]).map_err(|problem| problems.push(problem));
            for name in names.iter().flatten().map(|name| text(name)).filter(|name| !name.starts_with('.')) {
                match name.strip_suffix('/') {
                    Some(inner) => folders.push(folder.join(inner)),
                    None => modules.extend(Some(folder.join(name)).filter(|path| is_spv(path))),
                }
            }
        }
        if modules.is_empty() && problems.is_empty() {
            problems.push(Problem::no_modules(folder));
        }
        modules.sort();
        (modules, problems)
    }
}

pub mod output {
    pub use super::super::document::Output;
    pub use super::super::file_names::with_suffix;
    use super::*;

    pub fn write(outputs: &[Output]) -> Result<usize, Problem> {
        let files = outputs.iter().flat_map(|output| [bytes(&output.path), &output.bytes]);
        let question: Vec<_> = std::iter::once(&b"write"[..]).chain(files).collect();
        Ok(attempt("write", &question)?.len())
    }

    pub fn write_in_tree(outputs: &[Output]) -> Result<usize, Problem> {
        for output in outputs {
            attempt("write", &[b"makeRoom", bytes(&output.path)])?;
        }
        write(outputs)
    }

    pub fn print(bytes: &[u8]) -> Result<(), Problem> {
        write(&[Output::new("-", bytes)]).map(drop)
    }
}

pub mod parallel {
    use super::super::report::Reporter;

    pub fn map<'a, J, R>(jobs: &'a [J], _: &Reporter, work: impl Fn(&'a J) -> R) -> Vec<R> {
        jobs.iter().map(work).collect()
    }
}

pub mod paths {
    use super::*;

    #[derive(PartialEq, Eq, Hash)]
    pub struct Identity(Vec<u8>);

    impl Identity {
        pub fn of(path: &Path) -> Identity {
            Identity(look_up("identity", path).unwrap_or_else(|| bytes(path).to_owned()))
        }

        pub fn of_regular(path: &Path) -> Option<Identity> {
            look_up("regularIdentity", path).map(Identity)
        }
    }
}

pub mod stderr {
    pub fn print(text: &str) {
        spv2sl_wasm::ask_host(&[b"message", text.as_bytes()]);
    }
}
