//! The types of a random program. A value is the list of its scalars' bits, in order.

use std::rc::Rc;

use half::f16;
use rspirv::spirv::GlslStd450Op as Glsl;

use crate::texture::Image;

pub type Words = smallvec::SmallVec<[u32; 4]>;

/// In a value, a narrow integer is extended to 32 bits by its own signedness, and a half has the bits of a float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
    Int8,
    Uint8,
    Int16,
    Uint16,
    Half,
}

impl Kind {
    pub const NARROW: &[Kind] = &[Kind::Int8, Kind::Uint8, Kind::Int16, Kind::Uint16, Kind::Half];

    pub fn width(self) -> u32 {
        match self {
            Kind::Int8 | Kind::Uint8 => 8,
            Kind::Int16 | Kind::Uint16 | Kind::Half => 16,
            Kind::Bool | Kind::Int | Kind::Uint | Kind::Float => 32,
        }
    }

    pub fn bytes(self) -> u32 {
        self.width() / 8
    }

    pub fn is_narrow(self) -> bool {
        self.width() < 32
    }

    pub fn is_float(self) -> bool {
        matches!(self, Kind::Float | Kind::Half)
    }

    /// Whether it is a signed integer.
    pub fn is_signed(self) -> bool {
        matches!(self, Kind::Int | Kind::Int8 | Kind::Int16)
    }

    /// The integer of the same width.
    pub fn with_sign(self, signed: bool) -> Kind {
        let [unsigned_kind, signed_kind] = match self.width() {
            8 => [Kind::Uint8, Kind::Int8],
            16 => [Kind::Uint16, Kind::Int16],
            _ => [Kind::Uint, Kind::Int],
        };
        if signed { signed_kind } else { unsigned_kind }
    }

    /// The bits that a scalar has in memory.
    pub fn encode(self, word: u32) -> u32 {
        match self {
            Kind::Half => f16::from_f32(f32::from_bits(word)).to_bits().into(),
            _ => word & u32::MAX >> (32 - self.width()),
        }
    }

    /// The scalar that the lowest of these bits stand for in memory.
    pub fn decode(self, bits: u32) -> u32 {
        let spare = 32 - self.width();
        match self {
            Kind::Half => f16::from_bits(bits as u16).to_f32().to_bits(),
            _ if self.is_signed() => ((bits << spare) as i32 >> spare) as u32,
            _ => bits << spare >> spare,
        }
    }

    pub fn number(self, bits: u32) -> f64 {
        match self {
            _ if self.is_float() => f32::from_bits(bits).into(),
            _ if self.is_signed() => (bits as i32).into(),
            _ => bits.into(),
        }
    }

    pub fn bits(self, number: f64) -> u32 {
        if self.is_float() { (number as f32).to_bits() } else { number as i64 as u32 }
    }
}

/// A way to put normalised floats into a uint.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    pub field: Kind,
    pub pack: Glsl,
    pub unpack: Glsl,
}

impl Packing {
    pub const ALL: &[Packing] = &[
        Packing { field: Kind::Uint8, pack: Glsl::PackUnorm4x8, unpack: Glsl::UnpackUnorm4x8 },
        Packing { field: Kind::Int8, pack: Glsl::PackSnorm4x8, unpack: Glsl::UnpackSnorm4x8 },
        Packing { field: Kind::Uint16, pack: Glsl::PackUnorm2x16, unpack: Glsl::UnpackUnorm2x16 },
        Packing { field: Kind::Int16, pack: Glsl::PackSnorm2x16, unpack: Glsl::UnpackSnorm2x16 },
    ];

    pub fn floats(self) -> Type {
        Type::Vector(Kind::Float, 32 / self.field.width())
    }

    /// The field that stands for 1.
    pub fn most(self) -> f32 {
        ((1 << (self.field.width() - u32::from(self.field.is_signed()))) - 1) as f32
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// A scalar if it has one component.
    Vector(Kind, u32),
    Matrix {
        columns: u32,
        rows: u32,
    },
    Array(Rc<Type>, u32),
    Struct(Rc<[Type]>),
    /// Its one word is an index into the program's textures.
    Texture(Image),
}

pub const BOOL: Type = Type::Vector(Kind::Bool, 1);
pub const INT: Type = Type::Vector(Kind::Int, 1);
pub const UINT: Type = Type::Vector(Kind::Uint, 1);
pub const FLOAT: Type = Type::Vector(Kind::Float, 1);
pub const VEC4: Type = Type::Vector(Kind::Float, 4);

impl Type {
    pub fn is_scalar(&self) -> bool {
        matches!(self, Type::Vector(_, 1))
    }

    pub fn is_aggregate(&self) -> bool {
        matches!(self, Type::Array(..) | Type::Struct(_))
    }

    /// Whether it is a texture or an array of them.
    pub fn is_opaque(&self) -> bool {
        matches!(self, Type::Texture(_)) || matches!(self, Type::Array(element, _) if element.is_opaque())
    }

    pub fn image(&self) -> Image {
        match self {
            Type::Texture(image) => *image,
            _ => self.part(0).image(),
        }
    }

    /// The number of components, columns, elements or members; none for a scalar.
    pub fn part_count(&self) -> u32 {
        match *self {
            Type::Vector(_, 1) | Type::Texture(_) => 0,
            Type::Vector(_, count) | Type::Matrix { columns: count, .. } | Type::Array(_, count) => count,
            Type::Struct(ref members) => members.len() as u32,
        }
    }

    pub fn part(&self, index: u32) -> Type {
        match self {
            Type::Vector(kind, _) => Type::Vector(*kind, 1),
            Type::Matrix { rows, .. } => Type::Vector(Kind::Float, *rows),
            Type::Array(element, _) => Type::clone(element),
            Type::Struct(members) => members[index as usize].clone(),
            Type::Texture(_) => panic!("a texture has no parts"),
        }
    }

    pub fn parts(&self) -> impl Iterator<Item = Type> {
        (0..self.part_count()).map(|index| self.part(index))
    }

    /// The number of scalars.
    pub fn size(&self) -> usize {
        match self {
            Type::Vector(_, count) => *count as usize,
            Type::Matrix { columns, rows } => (columns * rows) as usize,
            Type::Array(element, count) => element.size() * *count as usize,
            Type::Struct(members) => members.iter().map(Type::size).sum(),
            Type::Texture(_) => 1,
        }
    }

    /// The number of scalars before a part.
    pub fn offset(&self, index: u32) -> usize {
        match self {
            Type::Struct(members) => members[..index as usize].iter().map(Type::size).sum(),
            _ => index as usize * self.part(0).size(),
        }
    }

    /// The kind of the first scalar.
    pub fn kind(&self) -> Kind {
        match self {
            Type::Vector(kind, _) => *kind,
            Type::Texture(_) => Kind::Uint,
            _ => self.part(0).kind(),
        }
    }

    /// The kind of each scalar.
    pub fn kinds(&self) -> Vec<Kind> {
        match self {
            Type::Vector(..) | Type::Matrix { .. } | Type::Texture(_) => vec![self.kind(); self.size()],
            _ => self.parts().flat_map(|part| part.kinds()).collect(),
        }
    }

    /// A scalar or vector of the same length.
    pub fn with_kind(&self, kind: Kind) -> Type {
        Type::Vector(kind, self.size() as u32)
    }

    /// Whether it is `other`, or has it as a part at any depth.
    pub fn contains(&self, other: &Type) -> bool {
        self == other
            || match self {
                Type::Vector(_, 1) | Type::Texture(_) => false,
                Type::Struct(members) => members.iter().any(|member| member.contains(other)),
                _ => self.part(0).contains(other),
            }
    }
}
