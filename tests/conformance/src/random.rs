//! Random programs, against the pictures that their generator works out. A vertex stage is linked and drawn as points.

use anyhow::{Context, Result, anyhow};
use libtest_mimic::Trial;
use serde_json::Value;
use spv2sl::reflection::{self, Added};
use spv2sl::{Options, Reflection, Shader};
use spv2sl_random::{
    Module, Program, Role, SIDE, Stage, Type, assemble, draw, draw_linked, generate, generate_partner,
};

use crate::consumer::Consumer;
use crate::job::{Job, Level};
use crate::{bind, tools};

const SIZE: [u32; 2] = [SIDE as u32; 2];
/// A job has three vertices, and so fills three columns.
const VERTICES: u32 = 3;

pub fn trials() -> Result<Vec<Trial>> {
    let trials = |seed| {
        let consumers = if generate(seed).needs_pipeline() { Consumer::WEBGL } else { Consumer::ALL };
        let name = format!("random/seed-{seed}");
        let validity = Trial::test(format!("{name}@validator"), move || Ok(validate(seed)?));
        crate::on_each(&name, consumers, move |consumer| run(seed, consumer)).into_iter().chain([validity])
    };
    Ok(spv2sl_random::seeds(60).flat_map(trials).collect())
}

fn run(seed: u64, consumer: Consumer) -> Result<()> {
    let (program, options) = (generate(seed), Options::new(consumer.target()));
    let module = module_of(&program)?;
    let (job, expected) = if program.stage == Stage::Vertex {
        let partner = generate_partner(seed, &program);
        let linked = spv2sl::link(&module.bytes(), &module_of(&partner)?.bytes(), &options)?;
        let mut job = bind::job(Some(linked.vertex()), linked.fragment(), SIZE, &stage_inputs(&module))?;
        give_resources(&mut job, &program, linked.vertex())?;
        give_resources(&mut job, &partner, linked.fragment())?;
        (Job { instances: SIZE[1], points: true, ..job }, draw_linked(&program, &partner))
    } else {
        let shader = spv2sl::translate(&module.bytes(), &options)?;
        let mut job = bind::job(None, &shader, SIZE, &stage_inputs(&module))?;
        give_resources(&mut job, &program, &shader)?;
        (job, draw(&program))
    };
    let expected = expected.map_err(|fault| anyhow!("the program has {}", fault.0))?;
    let picture = consumer.draw(&job)?;
    for (at, outputs) in picture.positions().zip(expected).filter(|([x, _], _)| !job.points || *x < VERTICES) {
        if outputs.is_empty() {
            picture.expect(0, at, [0; 4])?;
        }
        for (role, color) in outputs {
            let Role::Location(location) = role else { return Err(anyhow!("{role:?} is not a colour")) };
            picture.expect(location, at, std::array::from_fn(|channel| (color[channel] * 255.0).round() as u8))?;
        }
    }
    Ok(())
}

fn module_of(program: &Program) -> Result<Module> {
    assemble(program).ok().context("the program is malformed")
}

/// A fault that an invalid module shows would be the generator's.
fn validate(seed: u64) -> Result<()> {
    let program = generate(seed);
    let partner = (program.stage == Stage::Vertex).then(|| generate_partner(seed, &program));
    for program in [program].iter().chain(&partner) {
        // With no passes it only validates, and has the output that `tools` expects.
        tools::run(&["spirv-opt", "--target-env=vulkan1.2"], &[&module_of(program)?.bytes()])?;
    }
    Ok(())
}

fn stage_inputs(module: &Module) -> Value {
    let inputs = module.inputs.iter().filter(|input| matches!(input.role, Some(Role::Location(_))));
    inputs.map(|input| (input.name, shaped(&input.ty, &mut input.numbers().into_iter()))).collect()
}

fn shaped(ty: &Type, numbers: &mut impl Iterator<Item = f64>) -> Value {
    if ty.is_scalar() { numbers.next().into() } else { ty.parts().map(|part| shaped(&part, numbers)).collect() }
}

/// Replaces the stand-ins that `bind` has put in the job. Names may be shared or missing, so bindings and offsets
/// say what goes where.
fn give_resources(job: &mut Job, program: &Program, shader: &Shader) -> Result<()> {
    let reflection = shader.reflection();
    reflection.textures.iter().try_for_each(|texture| give_texture(job, program, texture))?;
    let buffer = program.uniform_buffer();
    for block in job.blocks.iter_mut().filter(|block| reflection.blocks.iter().any(|own| own.name == block.name)) {
        for (offset, word) in (0..).step_by(4).zip(&mut block.words) {
            *word = buffer.get(&offset).map_or(0, |&(bits, _)| bits);
        }
    }
    for uniform in &mut job.uniforms {
        match added_to(reflection, &uniform.name) {
            // Each stand-in is its own byte offset.
            Some(None) => {
                for number in &mut uniform.numbers {
                    *number = buffer.get(&(*number as u32)).with_context(|| format!("no number is at {number}"))?.1;
                }
            }
            Some(Some(Added::TextureSize { texture, .. })) => {
                let named =
                    job.textures.iter().filter(|it| it.name == *texture || it.name.split('[').next() == Some(texture));
                uniform.numbers = named.flat_map(|it| &it.levels[0].size[..2]).map(|&side| side.into()).collect();
            }
            _ => {}
        }
    }
    Ok(())
}

/// Nothing if the uniform is the other stage's.
fn added_to<'a>(reflection: &'a Reflection, name: &str) -> Option<Option<&'a Added>> {
    reflection.uniforms.iter().find(|uniform| uniform.name == name).map(|uniform| uniform.added.as_ref())
}

fn give_texture(job: &mut Job, program: &Program, texture: &reflection::Texture) -> Result<()> {
    let variable = texture.binding.and_then(|binding| program.find(Role::Binding(binding)));
    let variable = variable.with_context(|| format!("`{}` has none of the program's bindings", texture.name))?;
    let subscript = texture.source_name.as_deref().and_then(|name| name.strip_suffix(']')?.rsplit_once('['));
    let first = subscript.and_then(|(_, index)| index.parse().ok()).unwrap_or(0);
    let elements = program.textures_of(&program.variables[variable]).skip(first);
    for (index, element) in (0..texture.array_length.unwrap_or(1)).zip(elements) {
        let name = bind::element_name(&texture.name, texture.array_length, index);
        job.textures.iter_mut().filter(|it| it.name == name).for_each(|it| it.levels = levels(element));
    }
    Ok(())
}

/// The lower levels are grey, which shows if one is read.
fn levels(texture: &spv2sl_random::Texture) -> Vec<Level> {
    let [width, height] = [texture.size[0], texture.size[1]];
    let level = |level: u32| {
        let size = [(width >> level).max(1), (height >> level).max(1), 1];
        let bytes = if level == 0 { texture.texels.clone() } else { vec![[128; 4]; (size[0] * size[1]) as usize] };
        Level { size, texels: bytes.into_iter().flatten().map(f32::from).collect() }
    };
    (0..=width.max(height).ilog2()).map(level).collect()
}
