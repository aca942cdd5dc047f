//! What a texture is in the module, and how the target takes its bytes.

use super::source_path::SourcePath;
use crate::ir::{Dimension, Image, Module, Scalar, VariableId};

/// What a texture is in the module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum TextureShape {
    /// A 1D texture.
    #[cfg_attr(feature = "serde", serde(rename = "1d"))]
    Line,
    /// A 1D array.
    #[cfg_attr(feature = "serde", serde(rename = "1d_array"))]
    LineArray,
    /// A 2D texture.
    #[default]
    #[cfg_attr(feature = "serde", serde(rename = "2d"))]
    Flat,
    /// A 2D array.
    #[cfg_attr(feature = "serde", serde(rename = "2d_array"))]
    FlatArray,
    /// A 3D texture.
    #[cfg_attr(feature = "serde", serde(rename = "3d"))]
    Volume,
    /// A cube.
    Cube,
    /// A cube array.
    CubeArray,
    /// A subpass input.
    SubpassInput,
    /// A storage buffer that is only read.
    Buffer,
}

/// How the bytes that Vulkan gets are uploaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum TextureLayout {
    /// As the kind of texture that it is. A subpass input is a 2D texture.
    #[default]
    Native,
    /// As a 2D texture or a 2D array that is one texel high.
    OneRow,
    /// As a 2D array with six layers for each cube.
    CubeLayers,
    /// As one 2D texture with the layers below each other, the first on top.
    Strip,
    /// A buffer, row by row in an RGBA32UI texture of any width.
    Rgba32ui,
    /// A buffer, row by row in an RGBA8 texture of any width.
    Rgba8,
}

impl TextureShape {
    /// Its name in the JSON, such as `2d_array`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "1d",
            Self::LineArray => "1d_array",
            Self::Flat => "2d",
            Self::FlatArray => "2d_array",
            Self::Volume => "3d",
            Self::Cube => "cube",
            Self::CubeArray => "cube_array",
            Self::SubpassInput => "subpass_input",
            Self::Buffer => "buffer",
        }
    }

    fn of(dimension: Dimension) -> Self {
        match dimension {
            Dimension::Line => Self::Line,
            Dimension::LayeredLine => Self::LineArray,
            Dimension::Flat => Self::Flat,
            Dimension::Layered => Self::FlatArray,
            Dimension::Volume => Self::Volume,
            Dimension::Cube => Self::Cube,
            Dimension::LayeredCube => Self::CubeArray,
            Dimension::Attachment => Self::SubpassInput,
        }
    }
}

impl TextureLayout {
    /// Its name in the JSON, such as `one_row`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Native => "native",
            Self::OneRow => "one_row",
            Self::CubeLayers => "cube_layers",
            Self::Strip => "strip",
            Self::Rgba32ui => "rgba32ui",
            Self::Rgba8 => "rgba8",
        }
    }

    fn of(shape: TextureShape, declared: Image) -> Self {
        use TextureShape::*;
        match (shape, declared.dimension) {
            (Buffer, _) if declared.texel == Scalar::Uint => Self::Rgba32ui,
            (Buffer, _) => Self::Rgba8,
            (Line, _) | (LineArray, Dimension::Layered) => Self::OneRow,
            (CubeArray, Dimension::Layered) => Self::CubeLayers,
            (LineArray | FlatArray | Volume | Cube | CubeArray, Dimension::Flat) => Self::Strip,
            _ => Self::Native,
        }
    }
}

/// Compares an emitted texture with the module's variable that it holds, which is an image or else a buffer.
pub(super) fn of(m: &Module, texture: VariableId) -> (TextureShape, TextureLayout) {
    let image = |ty| m.types.as_image(m.types.base(ty));
    let shape = image(SourcePath::of(m, texture).ty).map_or(TextureShape::Buffer, |it| TextureShape::of(it.dimension));
    (shape, image(m[texture].ty).map_or(TextureLayout::Native, |declared| TextureLayout::of(shape, declared)))
}

/// Reads a list of textures. In JSON that is older than `shape`, every texture is what its type says.
#[cfg(feature = "serde")]
pub(super) fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<super::Texture>, D::Error> {
    let mut textures: Vec<super::Texture> = super::slots::deserialize(deserializer)?;
    let marks = [("Array", TextureShape::FlatArray), ("3D", TextureShape::Volume), ("Cube", TextureShape::Cube)];
    for texture in textures.iter_mut().filter(|texture| texture.shape == TextureShape::Flat) {
        if let Some(&(_, shape)) = marks.iter().find(|(mark, _)| texture.type_name.contains(mark)) {
            texture.shape = shape;
        }
    }
    Ok(textures)
}
