//! Runs glslang and SPIRV-Tools.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs `command INPUT... -o OUTPUT`, with each input in a file, and returns the output.
pub fn run(command: &[&str], inputs: &[&[u8]]) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir()?;
    let mut tool = Command::new(command[0]);
    tool.args(&command[1..]).current_dir(&folder);
    for (number, input) in inputs.iter().enumerate() {
        fs::write(folder.path().join(number.to_string()), input)?;
        tool.arg(number.to_string());
    }
    let done = tool.args(["-o", "output"]).output().with_context(|| format!("cannot run {}", command[0]))?;
    ensure!(done.status.success(), "{}: {}", command[0], String::from_utf8_lossy(&[done.stdout, done.stderr].concat()));
    Ok(fs::read(folder.path().join("output"))?)
}
