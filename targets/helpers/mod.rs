//! The table of helper functions, and where their definitions are.
//!
//! A library is GLSL with a blank line between functions, and two extensions. A function on `genType` is written out
//! for each width that is needed; any other component-wise one gets a wrapper that applies it to each component. And
//! `noinline` marks a function whose constant arguments Skia must not fold into it. The arms of a `?:` are best kept to
//! a name or a literal: consumers then choose without a branch, and each branch may double the time that SwiftShader
//! takes to compile a loop. So may an early `return` before code with no branch.
//!
//! `highp` marks a float that holds an integer, and is written out only where the default precision is medium.
//!
//! A helper depends on those that its definition calls, which differ from one library to the next.

use super::Profile;

pub type Library = &'static str;

pub const BITS: Library = include_str!("bits.glsl");
/// For targets with bit operators and a float's bits.
pub const NATIVE_BITS: Library = include_str!("native_bits.glsl");
pub const CUBES: Library = include_str!("cube.glsl");
pub const FLOATS: Library = include_str!("float.glsl");
pub const INTEGERS: Library = include_str!("integer.glsl");
pub const MATRICES: Library = include_str!("matrix.glsl");

macro_rules! helpers {
    (component_wise { $($each:ident = $each_name:literal,)* } whole { $($whole:ident = $whole_name:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Helper {
            $($each,)*
            $($whole,)*
        }

        impl Helper {
            pub fn name(self) -> &'static str {
                match self {
                    $(Helper::$each => $each_name,)*
                    $(Helper::$whole => $whole_name,)*
                }
            }

            pub fn named(name: &str) -> Option<Helper> {
                match name {
                    $($each_name => Some(Helper::$each),)*
                    $($whole_name => Some(Helper::$whole),)*
                    _ => None,
                }
            }

            /// Whether it has a form for each width of vector, or takes its operands as they are.
            pub fn is_component_wise(self) -> bool {
                matches!(self, $(Helper::$each)|*)
            }
        }
    };
}

helpers! {
    component_wise {
        IntAbs = "int_abs",
        IntSign = "int_sign",
        IntMin = "int_min",
        IntMax = "int_max",
        IntClamp = "int_clamp",
        IntDiv = "int_div",
        FloorDiv = "floor_div",
        IntRem = "int_rem",
        IntMod = "int_mod",
        LowBits = "low_bits",
        UintLess = "uint_less",
        UintLessEqual = "uint_less_equal",
        UintGreater = "uint_greater",
        UintGreaterEqual = "uint_greater_equal",
        UintMin = "uint_min",
        UintMax = "uint_max",
        UintClamp = "uint_clamp",
        HighBits = "high_bits",
        UintDiv = "uint_div",
        UintMod = "uint_mod",
        HighHalf = "high_half",
        UintToFloat = "uint_to_float",
        FloatToUint = "float_to_uint",
        BitAnd = "bit_and",
        BitOr = "bit_or",
        BitXor = "bit_xor",
        Xor8 = "xor8",
        Xor16 = "xor16",
        Xor24 = "xor24",
        ShiftLeft = "shift_left",
        ShiftRight = "shift_right",
        ShiftRightUnsigned = "shift_right_unsigned",
        BitCount = "bit_count",
        BitReverse = "bit_reverse",
        FindLsb = "find_lsb",
        FindMsbUnsigned = "find_msb_unsigned",
        FindMsb = "find_msb",
        BitFieldExtract = "bit_field_extract",
        BitFieldExtractUnsigned = "bit_field_extract_unsigned",
        BitFieldInsert = "bit_field_insert",
        MulHighUnsigned = "mul_high_unsigned",
        MulHigh = "mul_high",
        Infinity = "infinity",
        NotANumber = "not_a_number",
        IsNan = "is_nan",
        IsInf = "is_inf",
        NanMin = "nan_min",
        NanMax = "nan_max",
        Truncate = "truncate",
        Remainder = "remainder",
        RoundEven = "round_even",
        HyperbolicSin = "hyperbolic_sin",
        HyperbolicCos = "hyperbolic_cos",
        HyperbolicTan = "hyperbolic_tan",
        HyperbolicAsin = "hyperbolic_asin",
        HyperbolicAcos = "hyperbolic_acos",
        HyperbolicAtan = "hyperbolic_atan",
        SnappedExp2 = "snapped_exp2",
        PowerOfTwo = "power_of_two",
        TimesPowerOfTwo = "times_power_of_two",
        ExponentOf = "exponent_of",
        SignificandOf = "significand_of",
        QuantizeToHalf = "quantize_to_half",
        Product = "product",
        BitsOfFloat = "bits_of_float",
        FloatOfBits = "float_of_bits",
    }
    whole {
        XorDigits = "xor_digits",
        SplitWords = "split_words",
        CubeFace = "cube_face",
        CubeDirection = "cube_direction",
        FloatOfBytes = "float_of_bytes",
        FloatOfFields = "float_of_fields",
        ExactExp2 = "exact_exp2",
        WordOfBytes = "word_of_bytes",
        BytesOfWord = "bytes_of_word",
        WordOfHalves = "word_of_halves",
        HalvesOfWord = "halves_of_word",
        BitsOfHalf = "bits_of_half",
        HalfOfBits = "half_of_bits",
        PackUnorm2x16 = "pack_unorm2x16",
        PackSnorm2x16 = "pack_snorm2x16",
        PackHalf2x16 = "pack_half2x16",
        UnpackUnorm2x16 = "unpack_unorm2x16",
        UnpackSnorm2x16 = "unpack_snorm2x16",
        UnpackHalf2x16 = "unpack_half2x16",
        Transpose2 = "transpose2",
        Transpose3 = "transpose3",
        Transpose4 = "transpose4",
        OuterProduct2 = "outer_product2",
        OuterProduct3 = "outer_product3",
        OuterProduct4 = "outer_product4",
        Determinant2 = "determinant2",
        Determinant3 = "determinant3",
        Cross4 = "cross4",
        Determinant4 = "determinant4",
        Inverse2 = "inverse2",
        Inverse3 = "inverse3",
        Inverse4 = "inverse4",
        PackUnorm4x8 = "pack_unorm4x8",
        PackSnorm4x8 = "pack_snorm4x8",
        UnpackUnorm4x8 = "unpack_unorm4x8",
        UnpackSnorm4x8 = "unpack_snorm4x8",
    }
}

/// A function in a library.
pub struct Definition {
    pub comment: &'static str,
    pub code: &'static str,
}

impl Profile {
    pub fn definition(&self, helper: Helper) -> Option<Definition> {
        self.libraries.iter().find_map(|library| find(library, helper.name()))
    }
}

fn find(library: Library, name: &str) -> Option<Definition> {
    memchr::memmem::find_iter(library.as_bytes(), name).find_map(|at| {
        let (before, after) = (&library[..at], &library[at + name.len()..]);
        let line = before.rfind('\n').map_or(0, |end| end + 1);
        let is_heading = after.starts_with('(') && before.ends_with(' ') && !library[line..].starts_with([' ', '/']);
        let paragraph = || library[..line].rfind("}\n").map_or(0, |end| end + 2);
        is_heading.then(|| {
            Some(Definition {
                comment: library[paragraph()..line].trim_start(),
                code: &library[line..at + library[at..].find("\n}")? + 2],
            })
        })?
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Target;
    use crate::targets::Reservation;

    /// The names that stand before an opening bracket, in code and not in comments.
    fn called(code: &str) -> impl Iterator<Item = &str> {
        let pieces = code.lines().filter(|line| !line.starts_with("//")).flat_map(|line| line.split_inclusive('('));
        let names = pieces.filter_map(|piece| {
            piece.strip_suffix('(')?.rsplit(|it: char| !it.is_ascii_alphanumeric() && it != '_').next()
        });
        names.filter(|name| !name.is_empty() && *name != "genType")
    }

    #[test]
    fn every_function_of_a_library_is_in_the_table_and_defined() {
        for profile in Target::ALL.iter().map(|&target| Profile::of(target)) {
            for name in profile.libraries.iter().flat_map(|library| called(library)) {
                match Helper::named(name) {
                    Some(helper) => assert!(profile.definition(helper).is_some(), "{} lacks {name}", profile.name),
                    None => assert!(profile.emitter.reservation(name.as_bytes()) != Reservation::Free, "{name}"),
                }
            }
        }
    }
}
