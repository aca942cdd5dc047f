//! Passes a module through `spirv-opt -O`, which gives it the shapes that real optimised modules have.

use std::io::Write;
use std::process::{Command, Stdio};

/// `None` if the optimiser gives up or crashes, as it does on some valid modules.
pub fn optimised(module: &[u8]) -> Option<Vec<u8>> {
    let mut command = Command::new("spirv-opt");
    command.args(["-O", "--skip-validation", "--preserve-bindings", "--preserve-interface", "-", "-o", "-"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().expect("RANDOM_OPTIMISE needs spirv-opt");
    child.stdin.take()?.write_all(module).ok()?;
    child.wait_with_output().ok().filter(|output| output.status.success()).map(|output| output.stdout)
}
