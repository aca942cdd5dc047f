//! Textures, and the ways to read them.

use rspirv::spirv::Dim;

use crate::types::{Kind, Type, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Line,
    LayeredLine,
    Flat,
    Layered,
    Volume,
    Cube,
    LayeredCube,
    /// A subpass input.
    Attachment,
}

impl Shape {
    pub const SAMPLED: &[Shape] =
        &[Self::Line, Self::LayeredLine, Self::Flat, Self::Layered, Self::Volume, Self::Cube, Self::LayeredCube];

    pub fn dim(self) -> Dim {
        match self {
            Shape::Line | Shape::LayeredLine => Dim::Dim1D,
            Shape::Flat | Shape::Layered => Dim::Dim2D,
            Shape::Volume => Dim::Dim3D,
            Shape::Cube | Shape::LayeredCube => Dim::DimCube,
            Shape::Attachment => Dim::DimSubpassData,
        }
    }

    pub fn is_layered(self) -> bool {
        matches!(self, Shape::LayeredLine | Shape::Layered | Shape::LayeredCube)
    }

    pub fn is_cube(self) -> bool {
        self.dim() == Dim::DimCube
    }

    /// The number of components in a coordinate, an offset or a gradient, leaving out the layer.
    pub fn axes(self) -> u32 {
        match self.dim() {
            Dim::Dim1D => 1,
            Dim::Dim3D | Dim::DimCube => 3,
            _ => 2,
        }
    }

    pub fn vector(self, kind: Kind) -> Type {
        Type::Vector(kind, self.axes())
    }

    pub fn size_type(self) -> Type {
        Type::Vector(Kind::Int, self.axes() - u32::from(self.is_cube()) + u32::from(self.is_layered()))
    }
}

/// The type of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub shape: Shape,
    /// Its red is a depth, which is only ever compared.
    pub compared: bool,
}

/// It is clamped to its edges.
#[derive(Clone, Debug)]
pub struct Texture {
    pub shape: Shape,
    /// Width, height, and the number of layers, slices or faces. What a coordinate from 0 to 1 runs along is a power of
    /// two, so that a texel's centre is an exact float.
    pub size: [u32; 3],
    /// Only the first is ever read.
    pub levels: u32,
    /// The first axis runs fastest.
    pub texels: Vec<[u8; 4]>,
}

impl Texture {
    /// The size as a shader is told it.
    pub fn queried_size(&self) -> Words {
        let [width, height, layers] = self.size;
        let all = match self.shape {
            Shape::LayeredLine => [width, layers, 0],
            Shape::LayeredCube => [width, height, layers / 6],
            _ => self.size,
        };
        all[..self.shape.size_type().size()].into()
    }
}

/// Its operands are the texture, then the coordinate if it takes one, then the reference if the texture is compared.
/// A texel, or the outcome of a comparison, comes as floats from 0 to 255.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub access: Access,
    /// None or one; or for a gather, one for each texel.
    pub offsets: Vec<Words>,
    /// The coordinate's last component divides the others, and the reference.
    pub projected: bool,
}

impl From<Access> for Lookup {
    fn from(access: Access) -> Lookup {
        Lookup { access, offsets: Vec::new(), projected: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Size,
    Levels,
    Fetch,
    /// The texel of a subpass input under the pixel.
    Read,
    /// At the centre of a texel, where every filter gives the same.
    Sample(Level),
    /// One channel of four texels, well away from their centres.
    Gather(u32),
}

/// The ways to arrive at the top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Zero,
    ZeroGradients,
    /// The coordinate moves by at most a texel a pixel.
    Implicit,
    /// The same, with a negative bias.
    Biased,
}
