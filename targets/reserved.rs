//! The names that the GLSL family keeps for itself.

/// How firmly a name is taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reservation {
    Free,
    /// A built-in function: a variable of that name hides it, and a member does not.
    Function,
    /// A function of later versions or of extensions, which some compilers will not let another function hide.
    Overload,
    Keyword,
}

pub fn in_glsl(name: &[u8]) -> Reservation {
    match name {
        b"attribute"
        | b"const"
        | b"uniform"
        | b"varying"
        | b"break"
        | b"continue"
        | b"do"
        | b"for"
        | b"while"
        | b"if"
        | b"else"
        | b"in"
        | b"out"
        | b"inout"
        | b"float"
        | b"int"
        | b"void"
        | b"bool"
        | b"true"
        | b"false"
        | b"lowp"
        | b"mediump"
        | b"highp"
        | b"precision"
        | b"invariant"
        | b"discard"
        | b"return"
        | b"struct"
        | b"asm"
        | b"class"
        | b"union"
        | b"enum"
        | b"typedef"
        | b"template"
        | b"this"
        | b"packed"
        | b"goto"
        | b"switch"
        | b"default"
        | b"inline"
        | b"noinline"
        | b"volatile"
        | b"public"
        | b"static"
        | b"extern"
        | b"external"
        | b"interface"
        | b"flat"
        | b"long"
        | b"short"
        | b"double"
        | b"half"
        | b"fixed"
        | b"unsigned"
        | b"superp"
        | b"input"
        | b"output"
        | b"sizeof"
        | b"cast"
        | b"namespace"
        | b"using"
        | b"main"
        | b"defined"
        | b"layout"
        | b"case"
        | b"noperspective"
        | b"readonly"
        | b"writeonly"
        | b"buffer"
        | b"uint"
        | b"atomic_uint"
        | b"centroid"
        | b"smooth"
        | b"coherent"
        | b"restrict"
        | b"resource"
        | b"patch"
        | b"sample"
        | b"subroutine"
        | b"common"
        | b"partition"
        | b"active"
        | b"filter"
        | b"shared"
        | b"precise"
        | b"devicecoherent"
        | b"queuefamilycoherent"
        | b"workgroupcoherent"
        | b"subgroupcoherent"
        | b"shadercallcoherent"
        | b"nonprivate" => Reservation::Keyword,
        b"radians" | b"degrees" | b"sin" | b"cos" | b"tan" | b"asin" | b"acos" | b"atan" | b"sinh" | b"cosh"
        | b"tanh" | b"asinh" | b"acosh" | b"atanh" | b"pow" | b"exp" | b"log" | b"exp2" | b"log2" | b"sqrt"
        | b"inversesqrt" | b"abs" | b"sign" | b"floor" | b"ceil" | b"fract" | b"mod" | b"min" | b"max" | b"clamp"
        | b"mix" | b"step" | b"smoothstep" | b"length" | b"distance" | b"dot" | b"cross" | b"normalize"
        | b"faceforward" | b"reflect" | b"refract" | b"matrixCompMult" | b"lessThan" | b"lessThanEqual"
        | b"greaterThan" | b"greaterThanEqual" | b"equal" | b"notEqual" | b"any" | b"all" | b"not" | b"trunc"
        | b"round" | b"roundEven" | b"modf" | b"isnan" | b"isinf" | b"floatBitsToInt" | b"floatBitsToUint"
        | b"intBitsToFloat" | b"uintBitsToFloat" | b"packSnorm2x16" | b"unpackSnorm2x16" | b"packUnorm2x16"
        | b"unpackUnorm2x16" | b"packHalf2x16" | b"unpackHalf2x16" | b"outerProduct" | b"transpose"
        | b"determinant" | b"inverse" | b"dFdx" | b"dFdy" | b"fwidth" | b"fma" | b"frexp" | b"ldexp" | b"bitCount"
        | b"findLSB" | b"findMSB" | b"bitfieldReverse" | b"bitfieldExtract" | b"bitfieldInsert" | b"packUnorm4x8"
        | b"unpackUnorm4x8" | b"packSnorm4x8" | b"unpackSnorm4x8" | b"texelFetch" | b"texelFetchOffset" => {
            Reservation::Function
        }
        b"absoluteDifference"
        | b"addSaturate"
        | b"subtractSaturate"
        | b"average"
        | b"averageRounded"
        | b"multiply32x16"
        | b"countLeadingZeros"
        | b"countTrailingZeros"
        | b"controlBarrier"
        | b"barrier"
        | b"uaddCarry"
        | b"usubBorrow"
        | b"umulExtended"
        | b"imulExtended" => Reservation::Overload,
        _ if is_type_name(name) => Reservation::Keyword,
        _ if name.strip_prefix(b"texture").is_some_and(|rest| is_made_of(rest, TEXTURE_WORDS)) => Reservation::Function,
        _ if is_in_family(name) => Reservation::Overload,
        _ => Reservation::Free,
    }
}

/// Whether it is named like one of a family of built-ins, as `atomicAdd` and `imageLoad` are.
fn is_in_family(name: &[u8]) -> bool {
    const STEMS: [&[u8]; 7] =
        [b"atomic", b"image", b"texture", b"shadow", b"subgroup", b"memoryBarrier", b"interpolateAt"];
    const WORDS: &[&[u8]] = &[
        b"Atomic",
        b"Counter",
        b"Increment",
        b"Decrement",
        b"Add",
        b"Subtract",
        b"Min",
        b"Max",
        b"And",
        b"Or",
        b"Xor",
        b"Exchange",
        b"CompSwap",
        b"Load",
        b"Store",
        b"Size",
        b"Samples",
        b"Query",
        b"Levels",
        b"Lod",
        b"Gather",
        b"Offsets",
        b"Offset",
        b"1D",
        b"2D",
        b"Proj",
        b"Barrier",
        b"Buffer",
        b"Image",
        b"Shared",
        b"Centroid",
        b"Sample",
        b"EXT",
        b"ARB",
    ];
    let is_member = |rest: &[u8]| is_made_of(rest, WORDS) && (!rest.is_empty() || name == b"memoryBarrier");
    matches!(name, [b'a' | b'i' | b't' | b's' | b'm', _, _, _, _, _, _, ..])
        && STEMS.iter().filter_map(|stem| name.strip_prefix(*stem)).any(is_member)
        || name.ends_with(b"EXT")
        || name.ends_with(b"ARB")
}

const TEXTURE_WORDS: &[&[u8]] = &[
    b"1D", b"2D", b"3D", b"Cube", b"Rect", b"Proj", b"Lod", b"Grad", b"Offset", b"Size", b"Gather", b"EXT", b"Array",
    b"Video", b"WEBGL",
];
const SAMPLER_WORDS: &[&[u8]] = &[
    b"1D",
    b"2D",
    b"3D",
    b"Cube",
    b"Rect",
    b"Buffer",
    b"MS",
    b"Array",
    b"Shadow",
    b"External",
    b"OES",
    b"Y2Y",
    b"EXT",
    b"Video",
    b"WEBGL",
];

fn is_made_of(mut rest: &[u8], words: &[&[u8]]) -> bool {
    while let Some(shorter) =
        words.iter().filter(|word| rest.first() == word.first()).find_map(|word| rest.strip_prefix(*word))
    {
        rest = shorter;
    }
    rest.is_empty()
}

/// The stem of a name that ends in a vector's or a matrix's size, such as `3` or `2x4`.
pub fn sized_stem(name: &[u8]) -> Option<&[u8]> {
    match name {
        [stem @ .., b'1'..=b'4', b'x', b'1'..=b'4'] | [stem @ .., b'1'..=b'4'] => Some(stem),
        _ => None,
    }
}

fn is_type_name(name: &[u8]) -> bool {
    if let Some(b"vec" | b"ivec" | b"uvec" | b"bvec" | b"hvec" | b"dvec" | b"fvec" | b"mat" | b"dmat") =
        sized_stem(name)
    {
        return true;
    }
    let is_opaque = |name: &[u8]| {
        let kind = name.strip_prefix(b"sampler").or_else(|| name.strip_prefix(b"image"));
        kind.is_some_and(|kind| !kind.is_empty() && is_made_of(kind, SAMPLER_WORDS))
    };
    is_opaque(name) || matches!(name, [b'i' | b'u', rest @ ..] if is_opaque(rest))
}
