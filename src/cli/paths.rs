//! Where a path leads, however it is spelt and whether or not its file exists yet.

use std::fs;
use std::path::{Component, Path, PathBuf};

use file_id::FileId;

/// As many as Linux follows. Past that, opening the path fails anyway.
const MAX_LINKS: u32 = 40;

/// Equal for two paths that lead to one file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    Regular(FileId),
    /// A file that is yet to be made, or a pipe or device. Stdout and stderr are two, even on one terminal.
    Other(PathBuf),
}

impl Identity {
    /// It opens nothing, so a FIFO cannot block it.
    pub fn of(path: &Path) -> Identity {
        Identity::of_regular(path).unwrap_or_else(|| {
            let path = resolve(path);
            let ignores_case = cfg!(any(windows, target_os = "macos"));
            // `new/../old` leads to a file as soon as its folder is made.
            Identity::of_regular(&path).unwrap_or_else(|| {
                Identity::Other(if ignores_case { path.as_os_str().to_ascii_lowercase().into() } else { path })
            })
        })
    }

    pub fn of_regular(path: &Path) -> Option<Identity> {
        path.is_file().then(|| file_id::get_file_id(path).ok().map(Identity::Regular))?
    }
}

/// An open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
pub struct Descriptor {
    pub number: i32,
    /// Whether it is this process's, and not another's under `/proc`.
    pub is_own: bool,
}

impl Descriptor {
    pub fn at(resolved: &Path) -> Option<Descriptor> {
        let parts: Vec<&str> = resolved.to_str()?.split('/').collect();
        let (number, is_own) = match parts[..] {
            ["", "dev", "fd", number] => (number, true),
            ["", "proc", process, "fd", number] | ["", "proc", process, "task", _, "fd", number] => {
                (number, fs::read_link("/proc/self").is_ok_and(|own| own == Path::new(process)))
            }
            _ => return None,
        };
        Some(Descriptor { number: number.parse().ok()?, is_own })
    }
}

/// Like `canonicalize`, but any part may be missing, and it stops at a descriptor.
pub fn resolve(path: &Path) -> PathBuf {
    let mut resolved = std::env::current_dir().unwrap_or_default();
    follow(&mut resolved, path, true, &mut { MAX_LINKS });
    resolved
}

fn follow(resolved: &mut PathBuf, path: &Path, ends_the_whole: bool, links_left: &mut u32) {
    let mut parts = path.components().peekable();
    while let Some(part) = parts.next() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = resolved.pop(),
            _ => resolved.push(part),
        }
        let is_last = ends_the_whole && parts.peek().is_none();
        if *links_left > 0
            && !(is_last && Descriptor::at(resolved).is_some())
            && let Ok(target) = fs::read_link(&resolved)
        {
            *links_left -= 1;
            resolved.pop();
            follow(resolved, &target, is_last, links_left);
        }
    }
}
