//! Each option that changes what is drawn or how it is bound.

use anyhow::{Context, Result, ensure};
use libtest_mimic::Trial;
use spv2sl::{Code, InputSource, Options, Precision, SkslKind, Target, Uniforms, Varyings};

use crate::consumer::Consumer;
use crate::job::Job;
use crate::test_shader::TestShader;
use crate::tools;

/// It is given the default options for the consumer's target.
type Test = fn(Consumer, Options) -> Result<()>;

pub fn trials() -> Vec<Trial> {
    let tests: &[(&str, &[Consumer], Test)] = &[
        ("precision", Consumer::ALL, precision),
        ("plain-uniforms", &[Consumer::WebGl2, Consumer::MesaWebGl2, Consumer::FirefoxWebGl2], plain_uniforms),
        ("stripped-modules", Consumer::ALL, stripped_modules),
        ("varyings-by-location", Consumer::WEBGL, varyings_by_location),
        ("both-stages-in-one-module", Consumer::WEBGL, both_stages_in_one_module),
        ("flip-y-fragment", Consumer::ALL, flip_y_fragment),
        ("flip-y-vertex", Consumer::WEBGL, flip_y_vertex),
        ("clip-depth", Consumer::WEBGL, clip_depth),
        ("premultiply", Consumer::ALL, premultiply),
        ("nan-to-zero", Consumer::SKIA, nan_to_zero),
        ("input-sources", Consumer::SKIA, input_sources),
        ("point-coord", Consumer::SKIA, point_coord),
        ("color-filter", &[Consumer::SkiaPython], color_filter),
        ("blender", &[Consumer::CanvasKitCpu, Consumer::CanvasKitGpu, Consumer::MesaCanvasKitGpu], blender),
        ("spec-constants", Consumer::ALL, spec_constants),
        ("max-iterations", Consumer::ALL, max_iterations),
    ];
    let trials = |&(name, consumers, test): &(&str, &[Consumer], Test)| {
        let name = format!("conventions/{name}");
        crate::on_each(&name, consumers, move |consumer| test(consumer, Options::new(consumer.target())))
    };
    tests.iter().flat_map(trials).collect()
}

/// Mesa computes `mediump` in 16 bits, which is enough for this picture.
fn precision(consumer: Consumer, options: Options) -> Result<()> {
    let shader = TestShader::load("conventions/relaxed-precision.frag")?;
    for precision in [Precision::High, Precision::Medium, Precision::Source] {
        let options = options.clone().precision(precision);
        let (_, fragment) = shader.translate(&options)?;
        let is_relaxed = ["mediump", "half ", "half3"].iter().any(|word| fragment.source().contains(word));
        ensure!(is_relaxed == (precision != Precision::High), "{precision:?} is not declared");
        shader.verify(&shader.draw(consumer, &options)?).with_context(|| format!("{precision:?}"))?;

        let bits = TestShader::load("integers/known-bits.frag")?;
        bits.verify(&bits.draw(consumer, &options)?).with_context(|| format!("integers at {precision:?}"))?;

        if !consumer.target().is_skia() {
            // The two stages give a shared uniform different precisions, which WebGL would not link.
            let program = TestShader::load("programs/shared-uniforms.frag")?;
            program.draw(consumer, &options).with_context(|| format!("linking at {precision:?}"))?;
        }
    }
    Ok(())
}

const BOUND_BY_OFFSET: [&str; 4] =
    ["uniforms/matrix-layouts.frag", "uniforms/offsets.frag", "uniforms/structs.frag", "indexing/uniforms.frag"];

fn plain_uniforms(consumer: Consumer, options: Options) -> Result<()> {
    let options = options.uniforms(Uniforms::Plain);
    let others = ["uniforms/scalar-types.frag", "indexing/block-arrays.frag", "programs/shared-uniforms.frag"];
    for name in BOUND_BY_OFFSET.into_iter().chain(others) {
        let shader = TestShader::load(name)?;
        ensure!(shader.translate(&options)?.1.reflection().blocks.is_empty(), "{name} still has a block");
        shader.verify(&shader.draw(consumer, &options).context(name)?).context(name)?;
    }
    Ok(())
}

fn strip(module: &[u8]) -> Result<Vec<u8>> {
    tools::run(&["spirv-opt", "--strip-debug"], &[module])
}

/// With no names, bindings and offsets are all that the host has.
fn stripped_modules(consumer: Consumer, options: Options) -> Result<()> {
    for name in BOUND_BY_OFFSET.into_iter().chain(["textures/sampling.frag"]) {
        let mut shader = TestShader::load(name)?;
        shader.fragment = strip(&shader.fragment)?;
        shader.verify(&shader.draw(consumer, &options).context(name)?).context(name)?;
    }
    Ok(())
}

fn varyings_by_location(consumer: Consumer, options: Options) -> Result<()> {
    let options = options.varyings(Varyings::Location);
    let shader = TestShader::load("programs/varyings.frag")?;
    let named = shader.vertex.clone().context("no vertex shader")?;
    let fragment = spv2sl::translate(&shader.fragment, &options)?;
    for module in [strip(&named)?, named] {
        let vertex = spv2sl::translate(&module, &options)?;
        shader.verify(&consumer.draw(&shader.job(Some(&vertex), &fragment)?)?)?;
    }
    Ok(())
}

fn both_stages_in_one_module(consumer: Consumer, options: Options) -> Result<()> {
    let mut shader = TestShader::load("programs/shared-uniforms.frag")?;
    let vertex = shader.vertex.take().context("no vertex shader")?;
    shader.fragment = tools::run(&["spirv-link"], &[&vertex, &shader.fragment])?;
    shader.vertex = Some(shader.fragment.clone());
    shader.verify(&shader.draw(consumer, &options)?)
}

fn flip_y_fragment(consumer: Consumer, options: Options) -> Result<()> {
    let picture = TestShader::load("conventions/gradient.frag")?.draw(consumer, &options.flip_y(true))?;
    picture.expect(0, [1, 0], [96, 223, 200, 128])?;
    picture.expect(0, [1, 3], [96, 32, 200, 128])
}

fn flip_y_vertex(consumer: Consumer, options: Options) -> Result<()> {
    let picture = TestShader::load("conventions/clip-space.frag")?.draw(consumer, &options.flip_y(true))?;
    picture.expect(0, [0, 0], [223, 159, 0, 255])?;
    picture.expect(0, [3, 3], [32, 159, 0, 255])
}

/// With the option, `FragCoord.z` is the 0.25 that Vulkan gives; without it, 0.625.
fn clip_depth(consumer: Consumer, options: Options) -> Result<()> {
    let picture = TestShader::load("conventions/clip-space.frag")?.draw(consumer, &options.clip_depth(true))?;
    picture.expect(0, [0, 0], [32, 64, 0, 255])?;
    picture.expect(0, [3, 0], [32, 64, 0, 255])
}

fn premultiply(consumer: Consumer, options: Options) -> Result<()> {
    let picture = TestShader::load("conventions/gradient.frag")?.draw(consumer, &options.premultiply(true))?;
    picture.expect(0, [1, 0], [48, 16, 100, 128])?;
    picture.expect(0, [3, 0], [112, 16, 100, 128]).context("after an early return")
}

fn nan_to_zero(consumer: Consumer, options: Options) -> Result<()> {
    let picture = TestShader::load("conventions/undefined-colour.frag")?.draw(consumer, &options.nan_to_zero(true))?;
    picture.expect(0, [0, 0], [0, 143, 0, 255])?;
    picture.expect(0, [3, 0], [128, 36, 0, 255])
}

fn input_sources(consumer: Consumer, options: Options) -> Result<()> {
    let mut shader = TestShader::load("conventions/two-inputs.frag")?;
    shader.header.inputs["first"] = serde_json::json!([0.2, 0.4]);
    let by_name = options.clone().input("first", InputSource::Uniform).input("second", InputSource::Coord);
    shader.draw(consumer, &by_name)?.expect(0, [2, 0], [51, 102, 159, 255])?;
    let by_location = options.input(0, InputSource::Coord).input(1, InputSource::Uv);
    shader.draw(consumer, &by_location)?.expect(0, [0, 1], [128, 255, 8, 255])
}

/// Skia has no points, so the whole picture is one.
fn point_coord(consumer: Consumer, options: Options) -> Result<()> {
    let mut shader = TestShader::load("programs/points.frag")?;
    shader.vertex = None;
    shader.verify(&shader.draw(consumer, &options)?)
}

/// The colours differ from those in the shader's header, which would be bound if they became uniforms.
fn draw_two_colors(consumer: Consumer, options: Options, wanted: [u8; 4]) -> Result<()> {
    let shader = TestShader::load("conventions/two-colors.frag")?;
    let job = shader.job(None, &shader.translate(&options)?.1)?;
    let job = Job { paint_color: [0.4, 0.8, 0.0, 1.0], backdrop: [0.8, 0.0, 0.4, 1.0], ..job };
    consumer.draw(&job)?.expect(0, [1, 1], wanted)
}

fn color_filter(consumer: Consumer, options: Options) -> Result<()> {
    draw_two_colors(consumer, options.sksl_kind(SkslKind::ColorFilter), [0, 128, 128, 255])
}

fn blender(consumer: Consumer, options: Options) -> Result<()> {
    draw_two_colors(consumer, options.sksl_kind(SkslKind::Blender), [102, 102, 102, 255])
}

fn spec_constants(consumer: Consumer, options: Options) -> Result<()> {
    let options = options.spec("COUNT", 8).spec(1, 2.5).spec("BLUE", true);
    let picture = TestShader::load("conventions/spec-constants.frag")?.draw(consumer, &options)?;
    picture.expect(0, [0, 0], [20, 17, 255, 255])
}

/// The loop wants three trips, and each adds 4 to the red of this pixel. ES 300 needs no cap.
fn max_iterations(consumer: Consumer, options: Options) -> Result<()> {
    let shader = TestShader::load("interface/debug-info.frag")?;
    let is_capped = !matches!(consumer.target(), Target::Es300 | Target::Sksl300);
    let (_, fragment) = shader.translate(&options)?;
    ensure!(fragment.warnings().iter().any(|warning| warning.code == Code::CappedLoop) == is_capped);
    shader.draw(consumer, &options.clone().max_iterations(3))?.expect(0, [3, 0], [12, 0, 0, 255])?;
    shader.draw(consumer, &options.max_iterations(2))?.expect(0, [3, 0], [if is_capped { 8 } else { 12 }, 0, 0, 255])
}
