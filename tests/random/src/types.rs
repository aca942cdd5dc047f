//! The types of a random program. A value is the list of its scalars' bits, in order.

use std::rc::Rc;

use crate::texture::Shape;

pub type Words = smallvec::SmallVec<[u32; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
}

impl Kind {
    pub fn number(self, bits: u32) -> f64 {
        match self {
            Kind::Float => f32::from_bits(bits).into(),
            Kind::Int => (bits as i32).into(),
            Kind::Uint | Kind::Bool => bits.into(),
        }
    }

    pub fn bits(self, number: f64) -> u32 {
        if self == Kind::Float { (number as f32).to_bits() } else { number as i64 as u32 }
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
    Texture(Shape),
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
