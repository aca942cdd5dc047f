//! The type of a value that the host supplies.

use std::fmt;

/// What each number of a value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScalarType {
    /// A 32-bit float.
    Float,
    /// A signed 32-bit integer.
    Int,
    /// An unsigned 32-bit integer.
    Uint,
    /// A boolean.
    Bool,
}

impl ScalarType {
    pub(crate) const ALL: [ScalarType; 4] = [ScalarType::Float, ScalarType::Int, ScalarType::Uint, ScalarType::Bool];
}

/// A number that a buffer stores in fewer than 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum NarrowType {
    /// A 16-bit float.
    F16,
    /// A signed 16-bit integer.
    I16,
    /// An unsigned 16-bit integer.
    U16,
    /// A signed 8-bit integer.
    I8,
    /// An unsigned 8-bit integer.
    U8,
}

impl NarrowType {
    /// Its name in the JSON, such as `f16`.
    pub fn name(self) -> &'static str {
        ["f16", "i16", "u16", "i8", "u8"][self as usize]
    }

    /// How many bytes one takes.
    pub fn bytes(self) -> u32 {
        if matches!(self, Self::I8 | Self::U8) { 1 } else { 2 }
    }

    pub(super) fn of(scalar: ScalarType, bits: u32) -> Option<Self> {
        match (scalar, bits) {
            (ScalarType::Float, 16) => Some(Self::F16),
            (ScalarType::Int, 16) => Some(Self::I16),
            (ScalarType::Uint, 16) => Some(Self::U16),
            (ScalarType::Int, 8) => Some(Self::I8),
            (ScalarType::Uint, 8) => Some(Self::U8),
            _ => None,
        }
    }
}

/// A scalar, vector or matrix. It is displayed and serialised as its GLSL name, whatever the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DataType {
    /// What each number is.
    pub scalar: ScalarType,
    /// The components of a vector or of a matrix's column; 1 for a scalar.
    pub rows: u32,
    /// The columns of a matrix; 1 for anything else.
    pub columns: u32,
}

impl DataType {
    /// How many numbers one value holds.
    pub fn numbers(self) -> u32 {
        self.rows * self.columns
    }

    /// The GLSL name, such as `vec3` or `mat4x3`.
    pub fn name(self) -> &'static str {
        const VECTORS: [[&str; 4]; 4] = [
            ["float", "vec2", "vec3", "vec4"],
            ["int", "ivec2", "ivec3", "ivec4"],
            ["uint", "uvec2", "uvec3", "uvec4"],
            ["bool", "bvec2", "bvec3", "bvec4"],
        ];
        const MATRICES: [[&str; 3]; 3] =
            [["mat2", "mat2x3", "mat2x4"], ["mat3x2", "mat3", "mat3x4"], ["mat4x2", "mat4x3", "mat4"]];
        match self.columns {
            1 => VECTORS[self.scalar as usize][self.rows as usize - 1],
            columns => MATRICES[columns as usize - 2][self.rows as usize - 2],
        }
    }

    pub(crate) fn from_name(name: &str) -> Option<DataType> {
        let vectors = ScalarType::ALL.into_iter().flat_map(|scalar| (1..=4).map(move |rows| (scalar, rows, 1)));
        let matrices = (2..=4).flat_map(|columns| (2..=4).map(move |rows| (ScalarType::Float, rows, columns)));
        let mut all = vectors.chain(matrices).map(|(scalar, rows, columns)| DataType { scalar, rows, columns });
        all.find(|ty| ty.name() == name)
    }
}

impl fmt::Display for DataType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for DataType {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for DataType {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        DataType::from_name(&name).ok_or_else(|| serde::de::Error::custom(format!("unknown type `{name}`")))
    }
}
