//! Keeps a command from overwriting what it reads, and from writing two outputs to one file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::input::is_dash;
use super::paths::Identity;
use super::problem::Problem;

/// Every command claims all of its outputs here before it writes the first.
pub struct Claims {
    read: HashMap<Identity, PathBuf>,
    /// With the module that each is made from.
    written: HashMap<Identity, PathBuf>,
}

impl Claims {
    pub fn sparing(inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let entry = |path: &Path| Some((identity(path, "/dev/stdin")?, path.to_owned()));
        Claims { read: inputs.into_iter().filter_map(|path| entry(path.as_ref())).collect(), written: HashMap::new() }
    }

    pub fn is_read(&self, path: &Path) -> bool {
        self.read.contains_key(&Identity::of(path))
    }

    /// Whether `module`, under any name, has claimed `output` already.
    pub fn is_held_by(&self, output: &Path, module: &Path) -> bool {
        let holder = self.written.get(&Identity::of(output));
        holder.is_some_and(|holder| Identity::of(holder) == Identity::of(module))
    }

    pub fn claim(&mut self, output: &Path, module: &Path) -> Result<(), Problem> {
        let Some(file) = identity(output, "/dev/stdout") else { return Ok(()) };
        let clash = |message: String, help: &str| Err(Problem::error("output-clash", message).help(help));
        let shown = if is_dash(output) { Path::new("<stdout>") } else { output }.display();
        if let Some(input) = self.read.get(&file) {
            let input = if is_dash(input) { Path::new("<stdin>") } else { input }.display();
            let message = format!("the input `{input}` would be overwritten by the output `{shown}`");
            return clash(message, "choose another output, or move the input");
        }
        match self.written.insert(file, module.to_owned()) {
            None => Ok(()),
            Some(other) if other == module => {
                clash(format!("two outputs would go to `{shown}`"), "give each output a file of its own")
            }
            Some(other) => {
                let message = format!("`{}` and `{}` would both write `{shown}`", other.display(), module.display());
                clash(message, "rename one, or give the folder that holds both, so that the tree is kept")
            }
        }
    }
}

/// `-` counts only if the shell has put a file behind its `stream`.
fn identity(path: &Path, stream: &str) -> Option<Identity> {
    if is_dash(path) { Identity::of_regular(Path::new(stream)) } else { Some(Identity::of(path)) }
}
