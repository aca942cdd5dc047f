//! Random programs, against the pictures that their generator works out. A vertex stage is linked and drawn as points.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use libtest_mimic::Trial;
use serde_json::Value;
use spv2sl::reflection;
use spv2sl::{Code, Naming, Options, Shader, Target};
use spv2sl_random::{
    Module, Program, Role, SIDE, Shape, Stage, Type, assemble, draw, draw_linked, generate, generate_partner, setting,
    shrink,
};

use crate::consumer::Consumer;
use crate::job::{Job, Level};
use crate::upload::Contents;
use crate::{bind, tools};

const SIZE: [u32; 2] = [SIDE as u32; 2];
/// A job has three vertices, and so fills three columns.
const VERTICES: u32 = 3;
const MINIFIED_ONE_IN: u64 = 3;
const CLEAN_ONE_IN: u64 = 4;
/// `agsl` may refuse only what does not load even with this cap.
const FEW_TRIPS: u32 = 32;
/// A loop of a random program may need more trips than a cap below this.
const LOW_CAP: u32 = 100;

pub fn trials() -> Result<Vec<Trial>> {
    let trials = |seed| {
        let consumers = if generate(seed).stage == Stage::Vertex { Consumer::WEBGL } else { Consumer::ALL };
        let name = format!("random/seed-{seed}");
        let validity = Trial::test(format!("{name}@validator"), move || Ok(validate(seed)?));
        crate::on_each(&name, consumers, move |consumer| run(seed, consumer)).into_iter().chain([validity])
    };
    Ok(spv2sl_random::seeds(60).flat_map(trials).collect())
}

fn run(seed: u64, consumer: Consumer) -> Result<()> {
    let program = generate(seed).with_mip_chains();
    let Err(failure) = check(seed, &program, consumer) else { return Ok(()) };
    if setting("RANDOM_SHRINK", 0) == 0 {
        return Err(failure);
    }
    let kind = |error: &anyhow::Error| error.to_string().split(' ').next().map(str::to_owned);
    let small = shrink(program, |candidate| {
        let has_meaning = assemble(candidate).is_ok() && draw(candidate).is_ok();
        has_meaning && check(seed, candidate, consumer).is_err_and(|error| kind(&error) == kind(&failure))
    });
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/random");
    let path = folder.join(format!("seed-{seed}-{}.spv", consumer.name()));
    fs::create_dir_all(folder)?;
    fs::write(&path, module_of(&small)?.bytes())?;
    check(seed, &small, consumer).with_context(|| format!("shrunk to {}", path.display()))?;
    Err(failure.context("it fails only now and then"))
}

fn check(seed: u64, program: &Program, consumer: Consumer) -> Result<()> {
    let mut options = Options::new(consumer.target());
    options = options.minify(seed % MINIFIED_ONE_IN == 1);
    options = options.names(if seed % CLEAN_ONE_IN == 2 { Naming::Clean } else { Naming::Source });
    let (module, shown_color) = (module_of(program)?, program.shown_color().filter(|_| consumer.target().is_skia()));
    if let Some(location) = shown_color {
        options = options.color_output(location);
    }
    let (job, expected) = if program.stage == Stage::Vertex {
        let partner = generate_partner(seed, program).with_mip_chains();
        let partner_module = module_of(&partner)?;
        let linked = spv2sl::link(&module.bytes(), &partner_module.bytes(), &options)?;
        let inputs = inputs(&[&module, &partner_module]);
        let mut job =
            bind::job_with(Some(linked.vertex()), linked.fragment(), SIZE, &inputs, &|stage, texture, at| {
                contents(if stage == spv2sl::Stage::Vertex { program } else { &partner }, texture, at)
            })?;
        give_uniforms(&mut job, program, linked.vertex())?;
        give_uniforms(&mut job, &partner, linked.fragment())?;
        (Job { instances: SIZE[1], points: true, ..job }, draw_linked(program, &partner))
    } else {
        let job_of = |shader: &Shader| {
            let contents = |_, texture: &_, at| contents(program, texture, at);
            let mut job = bind::job_with(None, shader, SIZE, &inputs(&[&module]), &contents)?;
            give_uniforms(&mut job, program, shader).map(|()| job)
        };
        let as_sksl = |cap| {
            let options = Options::new(Target::Sksl).max_iterations(cap);
            spv2sl::translate(&module.bytes(), &shown_color.into_iter().fold(options, Options::color_output))
        };
        let shader = match spv2sl::translate(&module.bytes(), &options) {
            Err(error) if error.code() == Code::TargetLimit && consumer.target() == Target::Agsl => {
                ensure!(!crate::size::loads(Consumer::Android14, &as_sksl(FEW_TRIPS)?)?, "needlessly, {error}");
                return Ok(());
            }
            other => other?,
        };
        // So low a cap may change the picture, but only as it does for today's Skia.
        if let Some(cap) = cap_of(&shader).filter(|&cap| consumer.target() == Target::Agsl && cap < LOW_CAP) {
            let (picture, wanted) =
                (consumer.draw(&job_of(&shader)?)?, Consumer::CanvasKitCpu.draw(&job_of(&as_sksl(cap)?)?)?);
            let location = shown_color.unwrap_or(0);
            return picture.positions().try_for_each(|at| picture.expect(location, at, wanted.pixel(location, at)?));
        }
        (job_of(&shader)?, draw(program))
    };
    let expected = expected.map_err(|fault| anyhow!("the program has {}", fault.0))?;
    let picture = consumer.draw(&job)?;
    for (at, outputs) in picture.positions().zip(expected).filter(|([x, _], _)| !job.points || *x < VERTICES) {
        if outputs.is_empty() {
            picture.expect(shown_color.unwrap_or(0), at, [0; 4])?;
        }
        for (role, color) in
            outputs.into_iter().filter(|(role, _)| shown_color.is_none_or(|it| *role == Role::Location(it)))
        {
            let Role::Location(location) = role else { return Err(anyhow!("{role:?} is not a colour")) };
            picture.expect(location, at, std::array::from_fn(|channel| (color[channel] * 255.0).round() as u8))?;
        }
    }
    Ok(())
}

fn cap_of(shader: &Shader) -> Option<u32> {
    let warning = shader.warnings().iter().find(|warning| warning.code == Code::CappedLoop)?;
    warning.message.strip_suffix(" trips")?.rsplit(' ').next()?.parse().ok()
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
        tools::run(&["spirv-opt", "--target-env=vulkan1.2", "--scalar-block-layout"], &[&module_of(program)?.bytes()])?;
    }
    Ok(())
}

/// The stage inputs of the first module, and the draw's parameters.
fn inputs(modules: &[&Module]) -> Value {
    let located = modules[0].inputs.iter().filter(|input| matches!(input.role, Some(Role::Location(_))));
    let located = located.map(|input| (input.name, shaped(&input.ty, &mut input.numbers().into_iter())));
    let all = modules.iter().flat_map(|module| &module.inputs);
    located.chain(all.filter_map(|it| Some((it.parameter_name()?, (it.numbers()[0] as u32).into())))).collect()
}

fn shaped(ty: &Type, numbers: &mut impl Iterator<Item = f64>) -> Value {
    if ty.is_scalar() { numbers.next().into() } else { ty.parts().map(|part| shaped(&part, numbers)).collect() }
}

/// Replaces the stand-ins that `bind` has put in the job. Names may be shared or missing, so offsets say what goes where.
fn give_uniforms(job: &mut Job, program: &Program, shader: &Shader) -> Result<()> {
    let (reflection, bytes, numbers) = (shader.reflection(), program.uniform_bytes(), program.uniform_numbers());
    for block in job.blocks.iter_mut().filter(|block| reflection.blocks.iter().any(|own| own.name == block.name)) {
        block.words.iter_mut().zip(bytes.as_chunks().0).for_each(|(word, &bytes)| *word = u32::from_le_bytes(bytes));
    }
    let is_own = |name: &str| reflection.uniforms.iter().any(|own| own.name == name && own.added.is_none());
    for number in job.uniforms.iter_mut().filter(|it| is_own(&it.name)).flat_map(|it| &mut it.numbers) {
        // Each stand-in is its own byte offset.
        *number = *numbers.get(&(*number as u32)).with_context(|| format!("no number is at {number}"))?;
    }
    Ok(())
}

/// What the program has at the binding of `texture`, for one of its elements.
fn contents(program: &Program, texture: &reflection::Texture, element: u32) -> Result<Contents> {
    let variable = texture.binding.and_then(|binding| program.find(Role::Binding(binding)));
    let variable = &program.variables[variable.with_context(|| format!("`{}` has a foreign binding", texture.name))?];
    if variable.is_storage {
        return Ok(Contents::Buffer(variable.bytes()));
    }
    let subscript = texture.source_name.as_deref().and_then(|name| name.strip_suffix(']')?.rsplit_once('['));
    let first = subscript.and_then(|(_, index)| index.parse().ok()).unwrap_or(0);
    let own = program.textures_of(variable).nth(first + element as usize);
    let own = own.with_context(|| format!("`{}` has too many elements", texture.name))?;
    Ok(Contents::Image(
        (0..own.levels).map(|index| level(own, index, crate::textures::holds_depths(texture))).collect(),
    ))
}

/// The lower levels are grey, which shows if one is read.
fn level(texture: &spv2sl_random::Texture, index: u32, is_depth: bool) -> Level {
    let [width, height, slices] = texture.size.map(|side| (side >> index).max(1));
    let size = [width, height, if texture.shape == Shape::Volume { slices } else { texture.size[2] }];
    let bytes = if index == 0 { texture.texels.clone() } else { vec![[128; 4]; size.iter().product::<u32>() as usize] };
    let texels = match is_depth {
        true => bytes.into_iter().map(|[red, ..]| f32::from(red) / 255.0).collect(),
        false => bytes.into_iter().flatten().map(f32::from).collect(),
    };
    Level { size, texels }
}
