//! The names that the GLSL family keeps for itself.

/// How firmly a name is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reservation {
    Free,
    /// A built-in function: a variable of that name hides it, and a member does not.
    Function,
    Keyword,
}

pub fn in_glsl(name: &str) -> Reservation {
    match name {
        "attribute" | "const" | "uniform" | "varying" | "break" | "continue" | "do" | "for" | "while" | "if"
        | "else" | "in" | "out" | "inout" | "float" | "int" | "void" | "bool" | "true" | "false" | "lowp"
        | "mediump" | "highp" | "precision" | "invariant" | "discard" | "return" | "struct" | "asm" | "class"
        | "union" | "enum" | "typedef" | "template" | "this" | "packed" | "goto" | "switch" | "default" | "inline"
        | "noinline" | "volatile" | "public" | "static" | "extern" | "external" | "interface" | "flat" | "long"
        | "short" | "double" | "half" | "fixed" | "unsigned" | "superp" | "input" | "output" | "sizeof" | "cast"
        | "namespace" | "using" | "main" | "defined" | "layout" | "case" | "noperspective" | "readonly"
        | "writeonly" | "buffer" | "uint" | "atomic_uint" | "centroid" | "smooth" | "coherent" | "restrict"
        | "resource" | "patch" | "sample" | "subroutine" | "common" | "partition" | "active" | "filter" | "shared"
        | "precise" => Reservation::Keyword,
        "radians" | "degrees" | "sin" | "cos" | "tan" | "asin" | "acos" | "atan" | "sinh" | "cosh" | "tanh"
        | "asinh" | "acosh" | "atanh" | "pow" | "exp" | "log" | "exp2" | "log2" | "sqrt" | "inversesqrt" | "abs"
        | "sign" | "floor" | "ceil" | "fract" | "mod" | "min" | "max" | "clamp" | "mix" | "step" | "smoothstep"
        | "length" | "distance" | "dot" | "cross" | "normalize" | "faceforward" | "reflect" | "refract"
        | "matrixCompMult" | "lessThan" | "lessThanEqual" | "greaterThan" | "greaterThanEqual" | "equal"
        | "notEqual" | "any" | "all" | "not" | "trunc" | "round" | "roundEven" | "modf" | "isnan" | "isinf"
        | "floatBitsToInt" | "floatBitsToUint" | "intBitsToFloat" | "uintBitsToFloat" | "packSnorm2x16"
        | "unpackSnorm2x16" | "packUnorm2x16" | "unpackUnorm2x16" | "packHalf2x16" | "unpackHalf2x16"
        | "outerProduct" | "transpose" | "determinant" | "inverse" | "dFdx" | "dFdy" | "fwidth" | "fma" | "frexp"
        | "ldexp" | "bitCount" | "findLSB" | "findMSB" | "bitfieldReverse" | "bitfieldExtract" | "bitfieldInsert"
        | "packUnorm4x8" | "unpackUnorm4x8" | "packSnorm4x8" | "unpackSnorm4x8" | "texelFetch" | "texelFetchOffset" => {
            Reservation::Function
        }
        _ if is_type_name(name) => Reservation::Keyword,
        _ if name.strip_prefix("texture").is_some_and(|rest| is_made_of(rest, TEXTURE_WORDS)) => Reservation::Function,
        _ => Reservation::Free,
    }
}

const TEXTURE_WORDS: &[&str] = &[
    "1D", "2D", "3D", "Cube", "Rect", "Proj", "Lod", "Grad", "Offset", "Size", "Gather", "EXT", "Array", "Video",
    "WEBGL",
];
const SAMPLER_WORDS: &[&str] = &[
    "1D", "2D", "3D", "Cube", "Rect", "Buffer", "MS", "Array", "Shadow", "External", "OES", "Y2Y", "EXT", "Video",
    "WEBGL",
];

fn is_made_of(mut rest: &str, words: &[&str]) -> bool {
    while let Some(shorter) = words.iter().find_map(|word| rest.strip_prefix(word)) {
        rest = shorter;
    }
    rest.is_empty()
}

/// The stem of a name that ends in a vector's or a matrix's size, such as `3` or `2x4`.
pub fn sized_stem(name: &str) -> Option<&str> {
    match name.as_bytes() {
        [stem @ .., b'1'..=b'4', b'x', b'1'..=b'4'] | [stem @ .., b'1'..=b'4'] => name.get(..stem.len()),
        _ => None,
    }
}

fn is_type_name(name: &str) -> bool {
    if let Some("vec" | "ivec" | "uvec" | "bvec" | "hvec" | "dvec" | "fvec" | "mat" | "dmat") = sized_stem(name) {
        return true;
    }
    let is_opaque = |name: &str| {
        let kind = name.strip_prefix("sampler").or_else(|| name.strip_prefix("image"));
        kind.is_some_and(|kind| !kind.is_empty() && is_made_of(kind, SAMPLER_WORDS))
    };
    is_opaque(name) || name.strip_prefix(['i', 'u']).is_some_and(is_opaque)
}
