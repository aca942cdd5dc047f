//! Writes the modules that `RANDOM_SEED` and `RANDOM_COUNT` choose to a folder.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use spv2sl_random::{Program, Stage, assemble, generate, generate_partner, seeds};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder")?);
    fs::create_dir_all(&folder)?;
    let save = |name: String, program: &Program| -> Result<(), Box<dyn Error>> {
        let module = assemble(program).map_err(|_| format!("{name} is malformed"))?;
        Ok(fs::write(folder.join(name), module.bytes())?)
    };
    for seed in seeds(200) {
        let program = generate(seed);
        save(format!("seed-{seed}.spv"), &program)?;
        if program.stage == Stage::Vertex {
            save(format!("seed-{seed}-partner.spv"), &generate_partner(seed, &program))?;
        }
    }
    Ok(())
}
