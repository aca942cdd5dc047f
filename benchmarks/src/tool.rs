//! The translators under test. Each goes from bytes to source text with nothing kept between calls.

use anyhow::{Context, Result};
use naga::back::{glsl, pipeline_constants};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use spirv_cross2::compile::CompilableTarget;
use spirv_cross2::compile::glsl::GlslVersion;
use spirv_cross2::targets::Glsl;
use spv2sl::Target;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Tool {
    Es300,
    SpirvCross,
    Naga,
    Es100,
    Sksl,
}

impl Tool {
    pub const ALL: [Tool; 5] = [Tool::Es300, Tool::SpirvCross, Tool::Naga, Tool::Es100, Tool::Sksl];
    /// Those that write ES 300.
    pub const COMPARED: [Tool; 3] = [Tool::Es300, Tool::SpirvCross, Tool::Naga];

    pub fn name(self) -> &'static str {
        match self {
            Tool::Es300 => "spv2sl es300",
            Tool::SpirvCross => "SPIRV-Cross",
            Tool::Naga => "naga",
            Tool::Es100 => "spv2sl es100",
            Tool::Sksl => "spv2sl sksl",
        }
    }

    /// Translates the module, and returns the length of the source.
    pub fn translate(self, words: &[u32]) -> Result<usize> {
        match self {
            Tool::Es300 => with_spv2sl(words, Target::Es300),
            Tool::SpirvCross => with_spirv_cross(words),
            Tool::Naga => with_naga(words),
            Tool::Es100 => with_spv2sl(words, Target::Es100),
            Tool::Sksl => with_spv2sl(words, Target::Sksl),
        }
    }
}

fn with_spv2sl(words: &[u32], target: Target) -> Result<usize> {
    Ok(spv2sl::translate(bytemuck::cast_slice(words), &spv2sl::Options::new(target))?.source().len())
}

fn with_spirv_cross(words: &[u32]) -> Result<usize> {
    let mut compiler = spirv_cross2::Compiler::<Glsl>::new(spirv_cross2::Module::from_words(words))?;
    let dummy_sampler = compiler.create_dummy_sampler_for_combined_images()?;
    compiler.build_combined_image_samplers(dummy_sampler)?;
    let mut options = Glsl::options();
    options.version = GlslVersion::Glsl300Es;
    Ok(compiler.compile(&options)?.as_ref().len())
}

fn with_naga(words: &[u32]) -> Result<usize> {
    let module = naga::front::spv::Frontend::new(words.iter().copied(), &Default::default()).parse()?;
    // The writer needs the validator's analysis. Its optional checks are off, which is naga at its fastest.
    let info = Validator::new(ValidationFlags::empty(), Capabilities::all()).validate(&module)?;
    let (module, info) = pipeline_constants::process_overrides(&module, &info, None, &Default::default())?;
    let entry = module.entry_points.first().context("no entry point")?;
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let mut source = String::new();
    glsl::Writer::new(&mut source, &module, &info, &options, &pipeline, Default::default())?.write()?;
    Ok(source.len())
}
