//! Draws each case twice from the same SPIR-V and the same numbers: with `spv2sl render`, and with lavapipe.

mod case;
mod cases;
mod mesh_files;
mod meshes;
mod pictures;
mod vulkan;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use libtest_mimic::{Arguments, Trial};

use case::{Case, SIZE};
use vulkan::Gpu;

fn main() -> Result<ExitCode> {
    let gpu = Arc::new(Mutex::new(Gpu::new()?));
    let trials = cases::all().into_iter().map(|case| {
        let gpu = Arc::clone(&gpu);
        Trial::test(case.name.clone(), move || check(&case, &gpu).map_err(|error| format!("{error:#}").into()))
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}

fn check(case: &Case, gpu: &Mutex<Gpu>) -> Result<()> {
    let folder = empty_folder(&case.name)?;
    let modules = [compile(case, "vert", &folder)?, compile(case, "frag", &folder)?];
    case.write_inputs(&folder)?;
    let render = "render vert.spv frag.spv --inputs inputs.json --all-outputs --deny-warnings -o ours.png";
    run(Command::new("spv2sl").args(render.split(' ')).current_dir(&folder))?;

    let outputs = gpu.lock().ok().context("an earlier case panicked")?.draw(&modules, case)?;
    for (location, theirs) in outputs.iter().enumerate() {
        pictures::write(&folder.join(format!("lavapipe.{location}.png")), SIZE, theirs)?;
        let ours = folder.join(format!("ours.{location}.png"));
        pictures::compare(&pictures::read(&ours)?, theirs, case.slack).with_context(|| ours.display().to_string())?;
    }
    Ok(())
}

fn empty_folder(name: &str) -> Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/lavapipe").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    Ok(folder.canonicalize()?)
}

fn compile(case: &Case, stage: &str, folder: &Path) -> Result<Vec<u32>> {
    let source = format!("{}/shaders/{}.{stage}", env!("CARGO_MANIFEST_DIR"), case.program);
    run(Command::new("glslangValidator").args(["-V", &source]).current_dir(folder))?;
    Ok(ash::util::read_spv(&mut fs::File::open(folder.join(format!("{stage}.spv")))?)?)
}

fn run(command: &mut Command) -> Result<()> {
    let output = command.output().with_context(|| format!("{command:?}"))?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    Ok(())
}
