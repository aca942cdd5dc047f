//! Passes a module through `spirv-opt -O`, which gives it the shapes that real optimised modules have.

use std::io::Write;
use std::process::{Command, Stdio};

/// `None` if the optimiser gives up or crashes, as it does on some valid modules.
pub fn optimised(module: &[u8]) -> Option<Vec<u8>> {
    let mut command = Command::new("spirv-opt");
    command.args(["-O", "--skip-validation", "--preserve-bindings", "--preserve-interface", "-", "-o", "-"]);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("RANDOM_OPTIMISE needs spirv-opt");
    let is_sent = child.stdin.take().is_some_and(|mut input| input.write_all(module).is_ok());
    let output = child.wait_with_output().expect("spirv-opt was started");
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(!complaint.contains("Unknown flag"), "RANDOM_OPTIMISE needs a newer spirv-opt on PATH: {complaint}");
    let is_optimised = is_sent && output.status.success();
    if !is_optimised {
        eprintln!("spirv-opt failed ({}), so a module stays as it is", output.status);
    }
    is_optimised.then_some(output.stdout)
}
