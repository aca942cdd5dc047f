//! One draw, as the programs in `consumers/` take it. They know nothing of SPIR-V or of spv2sl.

use serde::Serialize;
use spv2sl::SkslKind;
use spv2sl::reflection::DataType;

#[derive(Default, Serialize)]
pub struct Job {
    pub size: [u32; 2],
    pub vertex: String,
    pub fragment: String,
    pub extensions: Vec<String>,
    pub uniforms: Vec<Uniform>,
    pub blocks: Vec<Block>,
    pub textures: Vec<Texture>,
    pub attributes: Vec<Attribute>,
    pub outputs: Vec<Output>,
    /// Three vertices are drawn this many times, as a triangle or as points.
    pub instances: u32,
    pub points: bool,
    pub first_vertex: u32,
    pub sksl_kind: SkslKind,
    pub uniform_float_count: u32,
    /// What a colour filter or a blender is given, and what a blender draws over.
    pub paint_color: [f64; 4],
    pub backdrop: [f64; 4],
}

#[derive(Serialize)]
pub struct Uniform {
    pub name: String,
    #[serde(rename = "type")]
    pub data_type: DataType,
    pub float_index: u32,
    pub numbers: Vec<f64>,
}

#[derive(Serialize)]
pub struct Block {
    pub name: String,
    pub binding_point: u32,
    pub words: Vec<u32>,
}

#[derive(Serialize)]
pub struct Texture {
    pub name: String,
    #[serde(rename = "type")]
    pub type_name: String,
    pub index: u32,
    pub unit: u32,
    pub linear: bool,
    pub repeat: bool,
    pub mipmaps: bool,
    /// Whether each four of a level's bytes are one channel, as in RGBA32UI.
    pub words: bool,
    pub levels: Vec<Level>,
    #[serde(skip)]
    pub original: Original,
}

/// The measures that it has in Vulkan.
#[derive(Clone, Copy, Default)]
pub struct Original {
    pub size: [u32; 3],
    pub levels: u32,
    /// Of a buffer.
    pub bytes: u32,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct Level {
    /// Width, height, and the number of layers or faces.
    pub size: [u32; 3],
    /// RGBA bytes, or depths.
    pub texels: Vec<f32>,
}

#[derive(Serialize)]
pub struct Attribute {
    pub name: String,
    #[serde(rename = "type")]
    pub data_type: DataType,
    pub rows: u32,
    pub columns: u32,
    pub per_instance: bool,
    pub numbers: Vec<f64>,
}

#[derive(Serialize)]
pub struct Output {
    pub location: u32,
    pub unsigned: bool,
}
