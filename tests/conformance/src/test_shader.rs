//! A fragment shader in `shaders/`, with what the header in its source says. docs/testing.md lists the keys.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use spv2sl::{Options, Shader, Target, Wrap};

use crate::bind;
use crate::consumer::Consumer;
use crate::job::Job;
use crate::picture::Picture;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders")
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Header {
    pub inputs: serde_json::Value,
    pub refused: Vec<Target>,
    pub inexact: Vec<Target>,
    /// For `agsl`.
    pub too_large: bool,
    wrap: BTreeMap<String, WrapMode>,
    instances: Option<u32>,
    points: bool,
    red: Vec<u8>,
    pixels: Vec<Pixel>,
    reference: Option<Reference>,
    // These three are for shaders/build.
    #[serde(rename = "optimize")]
    _optimize: bool,
    #[serde(rename = "opengl")]
    _opengl: bool,
    #[serde(rename = "debug")]
    _debug: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pixel {
    at: [u32; 2],
    is: [u8; 4],
    #[serde(default)]
    output: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reference {
    Source,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum WrapMode {
    Repeat,
    Tile,
}

pub struct TestShader {
    source: String,
    pub header: Header,
    pub fragment: Vec<u8>,
    /// The vertex shader of the same name, if there is one.
    pub vertex: Option<Vec<u8>>,
}

impl TestShader {
    /// `name` is the module's path in `shaders/` without `.spv`, such as `loops/counted.frag.opt`.
    pub fn load(name: &str) -> Result<Self> {
        let stem = name.trim_end_matches(".opt");
        let read_source = |suffix| fs::read_to_string(folder().join(format!("{stem}{suffix}"))).ok();
        let source = ["", ".hlsl", ".spvasm"].into_iter().find_map(read_source);
        let source = source.with_context(|| format!("{name}.spv has no source"))?;
        let lines = source.lines().filter_map(|line| line.strip_prefix("//!").or_else(|| line.strip_prefix(";!")));
        let header = toml::from_str(&lines.collect::<Vec<_>>().join("\n")).with_context(|| format!("in {stem}"))?;
        let fragment = fs::read(folder().join(format!("{name}.spv")))?;
        let vertex = folder().join(stem).with_extension("vert.spv");
        let vertex = vertex.exists().then(|| fs::read(vertex)).transpose()?;
        Ok(TestShader { source, header, fragment, vertex })
    }

    pub fn translate(&self, options: &Options) -> Result<(Option<Shader>, Shader), spv2sl::Error> {
        let options = &self.header.wrap.iter().fold(options.clone(), |options, (name, mode)| match mode {
            WrapMode::Repeat => options.wrap(name, Wrap::Repeat),
            WrapMode::Tile => options.wrap(name, Wrap::Tile),
        });
        let Some(vertex) = &self.vertex else { return Ok((None, spv2sl::translate(&self.fragment, options)?)) };
        let program = spv2sl::link(vertex, &self.fragment, options)?;
        Ok((Some(program.vertex().clone()), program.fragment().clone()))
    }

    pub fn job(&self, vertex: Option<&Shader>, fragment: &Shader) -> Result<Job> {
        let job = bind::job(vertex, fragment, self.size()?, &self.header.inputs)?;
        Ok(Job { instances: self.header.instances.unwrap_or(1), points: self.header.points, ..job })
    }

    pub fn draw(&self, consumer: Consumer, options: &Options) -> Result<Picture> {
        let (vertex, fragment) = self.translate(options)?;
        consumer.draw(&self.job(vertex.as_ref(), &fragment)?)
    }

    fn size(&self) -> Result<[u32; 2]> {
        match self.header.inputs.get("resolution") {
            Some(resolution) => Ok(serde_json::from_value(resolution.clone())?),
            None => Ok([self.header.red.len().max(4) as u32, 4]),
        }
    }

    /// Holds the picture against everything that the source expects.
    pub fn verify(&self, picture: &Picture) -> Result<()> {
        let Header { red, pixels, reference, .. } = &self.header;
        let checks = self.source.matches("EXPECT(").count();
        ensure!(checks + red.len() + pixels.len() > 0 || reference.is_some(), "the shader expects nothing");
        if checks > 0 {
            picture.positions().try_for_each(|at| self.verify_checks(picture.pixel(0, at)?, at, checks))?;
        }
        let drawn = (0..red.len() as u32).map(|x| Ok(picture.pixel(0, [x, 0])?[0])).collect::<Result<Vec<_>>>()?;
        ensure!(drawn == *red, "the red of the first row is {drawn:?}, not {red:?}");
        pixels.iter().try_for_each(|pixel| picture.expect(pixel.output, pixel.at, pixel.is))?;
        match reference {
            Some(Reference::Source) => picture.expect_like(&self.draw_source()?),
            None => Ok(()),
        }
    }

    /// The locations of the outputs in which the header expects pixels.
    pub fn outputs(&self) -> BTreeSet<u32> {
        self.header.pixels.iter().map(|pixel| pixel.output).collect()
    }

    fn verify_checks(&self, pixel: [u8; 4], at: [u32; 2], checks: usize) -> Result<()> {
        let [failed, held, line, alpha] = pixel.map(usize::from);
        ensure!(alpha == 255, "nothing was drawn at {at:?}");
        let text = self.source.lines().nth(line.wrapping_sub(1)).unwrap_or_default().trim();
        ensure!(failed == 0, "{held} of {checks} checks hold at {at:?}; the last to fail is line {line}: {text}");
        ensure!(held == checks, "{held} checks ran at {at:?}, not {checks}");
        Ok(())
    }

    /// WebGL 2 compiles an example's own source, so spv2sl has no part in the picture.
    fn draw_source(&self) -> Result<Picture> {
        let number = |name| crate::values::numbers(&self.header.inputs, name, false).context(name);
        let frame = [number("resolution")?, number("time")?, vec![0.0]].concat();
        let words = frame.into_iter().map(|number| (number as f32).to_bits()).collect();
        let job = Job {
            size: self.size()?,
            vertex: bind::covering_vertex_shader(Target::Es300, &[], &self.header.inputs)?,
            fragment: self.source.replace("#version 310 es", "#version 300 es").replace("layout(binding = 0)", ""),
            blocks: vec![crate::job::Block { name: "Frame".into(), binding_point: 0, words }],
            attributes: vec![bind::corner_attribute("corner")?],
            outputs: vec![crate::job::Output { location: 0, unsigned: false }],
            instances: 1,
            ..Job::default()
        };
        Consumer::WebGl2.draw(&job).context("cannot draw the source itself")
    }
}
