//! Textures, and the ways to read them.
//!
//! A further kind is a `Shape`: the generator, the evaluator and the assembler ask it for all that differs.

use rspirv::spirv::Dim;

use crate::types::{Kind, Type, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Flat,
}

impl Shape {
    pub const ALL: &[Shape] = &[Shape::Flat];

    pub fn dim(self) -> Dim {
        match self {
            Shape::Flat => Dim::Dim2D,
        }
    }

    /// The number of components in a size, a coordinate or an offset.
    pub fn axes(self) -> u32 {
        match self {
            Shape::Flat => 2,
        }
    }

    pub fn coordinate(self, kind: Kind) -> Type {
        Type::Vector(kind, self.axes())
    }
}

/// It has one level, and is clamped to its edges.
#[derive(Clone, Debug)]
pub struct Texture {
    /// A power of two along each axis, so that a texel's centre is an exact float.
    pub size: Words,
    /// The first axis runs fastest.
    pub texels: Vec<[u8; 4]>,
}

/// Its operands are the texture and, except for `Size`, the coordinate. A texel comes as floats from 0 to 255.
#[derive(Clone, Debug)]
pub struct Lookup {
    pub access: Access,
    pub offset: Option<Words>,
}

/// Samples are taken at the centres of texels, where every filter gives the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Size,
    Fetch,
    SampleTopLevel,
    /// The coordinate moves by at most a texel a pixel, so the implicit level is the top one.
    SampleImplicit,
}
