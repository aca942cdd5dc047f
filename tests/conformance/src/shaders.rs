//! Every fragment shader and linked pair in `shaders/`, in every consumer, with the default options. Some are
//! drawn again, minified and with clean names.

use anyhow::{Result, ensure};
use libtest_mimic::Trial;
use spv2sl::{Code, Naming, Options, Target};
use walkdir::WalkDir;

use crate::consumer::{Consumer, KnownGap};
use crate::test_shader::{self, TestShader};

/// Its loops take more trips than llvmpipe allows a shader, whoever wrote the source.
const LONGEST_RUNNING: &str = "loops/many-trips.frag";
/// Those that test names, numbers, nesting and the interface, with the examples.
const ALSO_MINIFIED: [&str; 6] = ["control-flow/", "examples/", "hazards/", "interface/", "programs/", "uniforms/"];

pub fn trials() -> Result<Vec<Trial>> {
    let folder = test_shader::folder();
    let mut trials = Vec::new();
    for entry in WalkDir::new(&folder).sort_by_file_name() {
        let path = entry?.path().strip_prefix(&folder)?.to_string_lossy().into_owned();
        if let Some(name) = path.strip_suffix(".spv").filter(|name| name.contains(".frag")) {
            trials.extend(trials_of(name, "shaders", Options::new)?);
            let shader = TestShader::load(name)?;
            if shader.vertex.is_none() && !shader.header.refused.contains(&Target::Sksl) {
                let test = move |consumer| crate::size::agrees_on(&shader, consumer);
                trials.extend(crate::on_each(&format!("size/{name}"), Consumer::ANDROID, test));
            }
            if ALSO_MINIFIED.iter().any(|folder| name.starts_with(folder)) && !name.ends_with(".opt") {
                trials.extend(trials_of(name, "minified", |it| Options::new(it).minify(true).names(Naming::Clean))?);
            }
        }
    }
    Ok(trials)
}

fn trials_of(name: &str, group: &str, options: fn(Target) -> Options) -> Result<Vec<Trial>> {
    let shader = TestShader::load(name)?;
    let consumers = if shader.vertex.is_some() { Consumer::WEBGL } else { Consumer::ALL };
    let is_long = name == LONGEST_RUNNING;
    let test = move |consumer: Consumer| run(&shader, consumer, options(consumer.target()), is_long);
    Ok(crate::on_each(&format!("{group}/{name}"), consumers, test))
}

/// What holds for `sksl` holds for `agsl`.
fn is_listed(targets: &[Target], target: Target) -> bool {
    targets.contains(&target) || (target == Target::Agsl && targets.contains(&Target::Sksl))
}

fn run(shader: &TestShader, consumer: Consumer, options: Options, is_long: bool) -> Result<()> {
    let target = consumer.target();
    let translated = shader.translate(&options);
    if is_listed(&shader.header.refused, target) {
        let refusal = translated.err();
        let is_right = refusal.as_ref().is_some_and(|error| error.code() == Code::TargetLacks);
        ensure!(is_right, "expected the refusal `target-lacks`, not {refusal:?}");
        return Ok(());
    }
    if target == Target::Agsl && shader.header.too_large {
        let refusal = translated.err();
        let is_right = refusal.as_ref().is_some_and(|error| error.code() == Code::TargetLimit);
        ensure!(is_right, "expected the refusal `target-limit`, not {refusal:?}");
        return Ok(());
    }
    let (vertex, fragment) = translated?;
    let mut picture = consumer.draw(&shader.job(vertex.as_ref(), &fragment)?)?;
    // Skia draws the lowest output, and each of the others when it is chosen.
    for location in shader.outputs().into_iter().skip(1).filter(|_| target.is_skia()) {
        ensure!(!fragment.warnings().is_empty(), "a translation that drops an output must warn");
        picture = picture.merged(shader.draw(consumer, &options.clone().color_output(location))?);
    }
    if is_listed(&shader.header.inexact, target) {
        ensure!(!fragment.warnings().is_empty(), "an inexact translation must warn");
        ensure!(picture.pixel(0, [0, 0])?[3] == 255, "nothing was drawn");
        return Ok(());
    }
    let verdict = shader.verify(&picture);
    if verdict.is_err() && is_long && consumer.is_on_mesa() {
        return Err(KnownGap("it loads, but llvmpipe ends a loop after 65,535 trips".into()).into());
    }
    verdict
}
