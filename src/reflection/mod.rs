//! A description of the emitted shader, complete enough to bind it.

mod colors;
mod data_type;
mod describe;
mod initializer;
mod leaves;
mod slots;
mod source_path;
mod texture_layout;

pub(crate) use colors::mark_colors;
pub use data_type::{DataType, NarrowType, ScalarType};
pub(crate) use describe::Interface;
pub use texture_layout::{TextureLayout, TextureShape};

use crate::{Diagnostic, SkslKind, Stage, Target};

/// The value of [`Reflection::version`].
pub const VERSION: u32 = 1;

macro_rules! records {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        $item
    )*};
}

records! {
    /// Everything that a host must know about one emitted shader.
    pub struct Reflection {
        /// The version of this schema.
        pub version: u32,
        /// The language of the source.
        pub target: Target,
        /// The shader's stage.
        pub stage: Stage,
        /// The entry point's name in the module. In the source it is always `main`.
        pub entry_point: String,
        /// SkSL: the kind of effect.
        pub sksl_kind: Option<SkslKind>,
        /// Plain uniforms other than textures, in declaration order.
        pub uniforms: Vec<Uniform>,
        /// How many numbers all of `uniforms` hold: in SkSL, the length of the uniform data.
        pub uniform_float_count: u32,
        /// ES 300 uniform blocks.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "slots::deserialize"))]
        pub blocks: Vec<Block>,
        /// Samplers, or SkSL child shaders, in declaration order.
        #[cfg_attr(feature = "serde", serde(deserialize_with = "texture_layout::deserialize"))]
        pub textures: Vec<Texture>,
        /// Attributes or varyings that the shader reads.
        pub inputs: Vec<StageVariable>,
        /// Varyings or colours that the shader writes.
        pub outputs: Vec<StageVariable>,
        /// Extensions to enable with `getExtension` before compiling.
        pub extensions: Vec<String>,
        /// Whether a `flat` varying needs the host to choose the first vertex, with `WEBGL_provoking_vertex`.
        #[cfg_attr(feature = "serde", serde(default))]
        pub first_vertex_provokes: bool,
        /// The module's specialisation constants, with the values that were used.
        pub spec_constants: Vec<SpecConstant>,
        /// Everything that is approximate.
        pub warnings: Vec<Diagnostic>,
    }

    /// A plain uniform. A struct uniform is listed as its leaves, such as `lamps[0].tint`.
    pub struct Uniform {
        /// The name to look up in the consumer.
        pub name: String,
        /// Its path in the module, such as `scene.lamps[0].tint`; `[]` stands for each element in turn.
        /// Absent if it was added, or the module has no names.
        pub source_name: Option<String>,
        /// Its type, or that of each element.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub data_type: DataType,
        /// Its length, if it is an array.
        pub array_length: Option<u32>,
        /// The descriptor set of the block that it came from.
        pub set: Option<u32>,
        /// The binding of the block that it came from.
        pub binding: Option<u32>,
        /// The location of the plain uniform or stage input that it came from.
        pub location: Option<u32>,
        /// Whether it came from push constants.
        pub push_constant: bool,
        /// Where its first number lay in the module's buffer, in bytes.
        pub offset: Option<u32>,
        /// How its vectors were spaced in that buffer, outermost first: arrays, then a matrix's lines.
        pub strides: Vec<Stride>,
        /// Whether the buffer held the matrix row by row, in SPIR-V's terms, as it does an ordinary HLSL `float4x4`.
        /// The uniform takes the numbers in that same order.
        pub row_major: bool,
        /// How that buffer stored each number, if in fewer than 32 bits. The uniform takes its value.
        pub stored_as: Option<NarrowType>,
        /// How many numbers the uniforms before it hold: in SkSL, its index in the uniform data.
        pub float_index: u32,
        /// The numbers of the module's initialiser, which the host must upload.
        pub default: Option<Vec<f64>>,
        /// What to put here, if the module has no such uniform.
        pub added: Option<Added>,
        /// Whether it is declared `layout(color)`. The JSON has this field only if it is true.
        #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
        pub color: bool,
    }

    /// One level of repetition in a buffer.
    pub struct Stride {
        /// How many items there are.
        pub count: u32,
        /// The bytes from one to the next. 0 for an array of blocks, whose items are separate buffers.
        pub bytes: u32,
    }

    /// What the host must supply for something that spv2sl added.
    #[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "snake_case"))]
    pub enum Added {
        /// The width and height, in pixels, of the top level of a texture.
        #[non_exhaustive]
        TextureSize {
            /// The texture's emitted name; `name[2]` for an element of a sampler array.
            texture: String,
        },
        /// The width and height of one layer of a strip and, in a `vec3`, the number of layers: 6 for each cube.
        #[non_exhaustive]
        LayerSize {
            /// The texture's emitted name; `name[2]` for an element of a sampler array.
            texture: String,
        },
        /// How many mip levels a texture has in Vulkan.
        #[non_exhaustive]
        TextureLevels {
            /// The texture's emitted name; `name[2]` for an element of a sampler array.
            texture: String,
        },
        /// The length of a storage buffer in bytes, without the padding of its texture.
        #[non_exhaustive]
        BufferBytes {
            /// The emitted name of the texture that holds it.
            texture: String,
        },
        /// The width and height of the area over which a stage input runs from 0 to 1.
        InputSize,
        /// The value of a stage input, the same for every pixel.
        StageInput,
        /// The height of the render target, in pixels.
        TargetHeight,
        /// The vertex's index, as a float.
        VertexIndex,
        /// The instance's index, as a float.
        InstanceIndex,
        /// The draw's first vertex, or its vertex offset if it is indexed. Left unset it is 0.
        BaseVertex,
        /// The draw's first instance. Left unset it is 0.
        BaseInstance,
        /// The draw's index among several. Left unset it is 0.
        DrawIndex,
        /// The index of the view that is drawn. Left unset it is 0.
        ViewIndex,
        /// Nothing: this varying carries the clip distances, and the fragment stage discards where one is negative.
        ClipDistance,
    }

    /// A std140 uniform block. It takes the bytes that the module's buffer held.
    pub struct Block {
        /// The name for `getUniformBlockIndex`. The elements of an array are `name[0]`, `name[1]` and so on.
        pub name: String,
        /// The variable's name in the module, or else its type's.
        pub source_name: Option<String>,
        /// Its length, if it is an array of blocks.
        pub array_length: Option<u32>,
        /// Its descriptor set in the module.
        pub set: Option<u32>,
        /// Its binding in the module.
        pub binding: Option<u32>,
        /// The point for `uniformBlockBinding`, which no other block of the linked program has.
        /// The elements of an array take consecutive ones.
        #[cfg_attr(feature = "serde", serde(default = "slots::absent"))]
        pub binding_point: u32,
        /// The least size of its buffer, in bytes.
        pub size: u32,
        /// Its members; structs are listed as their leaves.
        pub members: Vec<BlockMember>,
    }

    /// A scalar, vector or matrix in a block, or an array of them.
    pub struct BlockMember {
        /// Its path in the emitted block, such as `lamps[0].tint`.
        pub name: String,
        /// Its path in the module, from the block's variable on.
        pub source_name: Option<String>,
        /// Its type, or that of each element.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub data_type: DataType,
        /// Its length, if it is an array.
        pub array_length: Option<u32>,
        /// Where it starts, in bytes.
        pub offset: u32,
        /// The bytes from one element to the next.
        pub array_stride: Option<u32>,
        /// The bytes from one column to the next, or from one row to the next if `row_major`.
        pub matrix_stride: Option<u32>,
        /// Whether a matrix is stored row by row.
        pub row_major: bool,
    }

    /// A sampler uniform, or an SkSL child shader.
    pub struct Texture {
        /// The name to look up in the consumer.
        pub name: String,
        /// The image's path in the module.
        pub source_name: Option<String>,
        /// The declared type, such as `sampler2D`, `samplerCubeShadow` or `shader`.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub type_name: String,
        /// Its length, if it is an array.
        pub array_length: Option<u32>,
        /// The image's descriptor set in the module.
        pub set: Option<u32>,
        /// The image's binding in the module.
        pub binding: Option<u32>,
        /// The separate sampler whose state it needs.
        pub sampler: Option<Sampler>,
        /// How many textures come before it in this shader: its SkSL child index.
        pub index: u32,
        /// A texture unit that no other texture of the linked program has. The elements of an array take
        /// consecutive ones.
        #[cfg_attr(feature = "serde", serde(default = "slots::absent"))]
        pub unit: u32,
        /// What it is in the module.
        #[cfg_attr(feature = "serde", serde(default))]
        pub shape: TextureShape,
        /// How the bytes that Vulkan gets are uploaded.
        #[cfg_attr(feature = "serde", serde(default))]
        pub layout: TextureLayout,
        /// Whether the shader compares depths itself. It reads them from red, so the sampler must not compare.
        #[cfg_attr(feature = "serde", serde(default))]
        pub depth_as_red: bool,
        /// Whether its filter must be nearest, whatever the module's sampler has.
        #[cfg_attr(feature = "serde", serde(default))]
        pub needs_nearest: bool,
        /// Whether its wrap mode must be to clamp to the edge, whatever the module's sampler has.
        #[cfg_attr(feature = "serde", serde(default))]
        pub needs_clamp: bool,
        /// Whether it must be sampled without mip levels.
        #[cfg_attr(feature = "serde", serde(default))]
        pub top_level_only: bool,
    }

    /// A separate sampler in the module.
    pub struct Sampler {
        /// Its path in the module.
        pub source_name: Option<String>,
        /// Its descriptor set.
        pub set: Option<u32>,
        /// Its binding.
        pub binding: Option<u32>,
    }

    /// An attribute, a varying or a colour output.
    pub struct StageVariable {
        /// Its emitted name. An ES 100 colour is `gl_FragColor` or `gl_FragData`; in SkSL it is `main`.
        pub name: String,
        /// Its path in the module.
        pub source_name: Option<String>,
        /// Its emitted type, or that of each element.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub data_type: DataType,
        /// Its length, if it is an array.
        pub array_length: Option<u32>,
        /// Its location in the module.
        pub location: Option<u32>,
        /// Whether it is declared `flat`.
        pub flat: bool,
        /// Whether the varying travels multiplied by the position's `w`, which stands in for `noperspective`.
        #[cfg_attr(feature = "serde", serde(default))]
        pub noperspective: bool,
        /// What it holds, if the module has no such attribute or varying.
        pub added: Option<Added>,
    }

    /// A specialisation constant.
    pub struct SpecConstant {
        /// Its `SpecId`.
        pub id: u32,
        /// Its name in the module.
        pub name: Option<String>,
        /// Its type.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub data_type: DataType,
        /// The value that the source was made with; a bool is 0 or 1.
        pub value: f64,
    }
}

impl Added {
    /// The emitted name of the texture that it describes, if it describes one.
    pub fn texture(&self) -> Option<&str> {
        match self {
            Added::TextureSize { texture }
            | Added::LayerSize { texture }
            | Added::TextureLevels { texture }
            | Added::BufferBytes { texture } => Some(texture),
            _ => None,
        }
    }
}
