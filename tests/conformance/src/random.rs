//! The generated programs in `shaders/random/`, against the CPU renderer's picture of the module as read.

use std::fs;

use anyhow::Result;
use libtest_mimic::Trial;
use spv2sl::render::{self, Input, Scene};
use spv2sl::{Options, Target};

use crate::consumer::Consumer;
use crate::{bind, test_shader};

const SIZE: u32 = 8;

/// The programs are defined for this value in a uniform of any type.
const EVERY_UNIFORM: f64 = 1.0;

pub fn trials() -> Result<Vec<Trial>> {
    let mut trials = Vec::new();
    for entry in fs::read_dir(test_shader::folder().join("random"))? {
        let entry = entry?;
        let (name, module) = (format!("random/{}", entry.file_name().display()), fs::read(entry.path())?);
        trials.extend(crate::on_each(&name, Consumer::ALL, move |consumer| run(&module, consumer)));
    }
    Ok(trials)
}

fn run(module: &[u8], consumer: Consumer) -> Result<()> {
    let options = Options::new(consumer.target());
    let shader = spv2sl::translate(module, &options)?;
    let picture = consumer.draw(&bind::job(None, &shader, [SIZE; 2], &EVERY_UNIFORM.into())?)?;
    let reference = render::draw(module, &options, &scene(module)?)?;
    picture.positions().zip(reference.rgba().as_chunks().0).try_for_each(|(at, &wanted)| picture.expect(0, at, wanted))
}

fn scene(module: &[u8]) -> Result<Scene> {
    let scene = Scene::new(SIZE, SIZE);
    // SkSL keeps even the uniforms that are never read.
    Ok(match spv2sl::translate(module, &Options::new(Target::Sksl))?.reflection().uniform_float_count {
        0 => scene,
        count => scene.set("inputs", Input::Flat(vec![EVERY_UNIFORM.into(); count as usize])),
    })
}
