//! Built-in functions.

/// Each has the operands and meaning of its namesake in GLSL 4.60 unless noted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Math {
    Radians,
    Degrees,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    /// `atan(y, x)`.
    Atan2,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Pow,
    Exp,
    Log,
    Exp2,
    Log2,
    Sqrt,
    InverseSqrt,
    /// These five take floats, ints or uints.
    Abs,
    Sign,
    Min,
    Max,
    Clamp,
    /// The operand that is not NaN, if one is.
    NanMin,
    NanMax,
    Floor,
    Ceil,
    Trunc,
    /// Halves may go either way.
    Round,
    RoundEven,
    Fract,
    /// With a float weight.
    Mix,
    Step,
    SmoothStep,
    IsNan,
    IsInf,
    /// `exp2`, exact at whole numbers.
    SnappedExp2,
    Ldexp,
    /// The float that `frexp` returns.
    Significand,
    /// The int that `frexp` stores.
    Exponent,
    /// The nearest value that a 16-bit float holds, with denormals flushed.
    QuantizeToHalf,
    Length,
    Distance,
    Dot,
    Cross,
    Normalize,
    FaceForward,
    Reflect,
    Refract,
    Transpose,
    Determinant,
    Inverse,
    OuterProduct,
    /// From a direction to `(s, t, face)` on a cube, with s and t from 0 to 1. A tie goes to z, then to y.
    CubeFace,
    /// The way back, with the major axis at 1 or -1.
    CubeDirection,
    /// The float whose little-endian bytes an RGBA8 texel holds.
    FloatOfBytes,
    Any,
    All,
    /// Of ints, for a consumer whose own division is not exact.
    Quotient,
    /// From here to `MulHighUnsigned`, every operand and result is an int or an int vector.
    BitCount,
    BitReverse,
    FindLsb,
    FindMsbSigned,
    FindMsbUnsigned,
    BitFieldInsert,
    BitFieldExtractSigned,
    BitFieldExtractUnsigned,
    /// `a ^ b`, where `b` has no more than so many bits.
    Xor8,
    Xor16,
    Xor24,
    /// The upper half of the 64-bit product.
    MulHighSigned,
    MulHighUnsigned,
    PackSnorm4x8,
    PackUnorm4x8,
    PackSnorm2x16,
    PackUnorm2x16,
    PackHalf2x16,
    UnpackSnorm4x8,
    UnpackUnorm4x8,
    UnpackSnorm2x16,
    UnpackUnorm2x16,
    UnpackHalf2x16,
}

impl Math {
    pub fn works_on_bits(self) -> bool {
        self >= Math::BitCount
    }
}
