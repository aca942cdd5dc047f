//! GLSL ES 3.00, as WebGL 2 restricts it.

use super::*;
use crate::ir::{Access, Level};

pub const ES300: Profile = Profile {
    name: "WebGL 2",
    emitter: &Es300,
    version_line: "#version 300 es\n",
    libraries: &[
        include_str!("helpers.glsl"),
        helpers::NATIVE_BITS,
        helpers::INTEGERS,
        helpers::FLOATS,
        helpers::CUBES,
    ],
    has_function,
    limits: Limits { capacity: WEBGL_2_CAPACITY, ..WEBGL_LIMITS },
    modern_interface: true,
    uniform_blocks: true,
    medium_built_ins: &[BuiltIn::PointCoord],
    integer_operations: true,
    free_signs: true,
    float_bits: true,
    non_square_matrices: true,
    array_values: true,
    boolean_mix: true,
    runtime_indices: true,
    free_loops: true,
    switch: true,
    modern_textures: true,
    ..es100::ES100
};

fn has_function(function: Math) -> bool {
    use Math::*;
    is_basic(function)
        || matches!(function, Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Trunc | Round | RoundEven | IsNan | IsInf)
        || matches!(function, Transpose | Determinant | Inverse | OuterProduct)
        || matches!(function, PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16)
        || matches!(function, UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16)
}

struct Es300;

impl Emitter for Es300 {
    fn storage_keyword(&self, _: Stage, storage: Storage) -> &'static str {
        if storage == Storage::Input { "in" } else { "out" }
    }

    fn built_in(&self, built_in: BuiltIn) -> Option<Spelling> {
        glsl_built_in(built_in)
    }

    fn texture_function(&self, _: Stage, lookup: Lookup, _: Image) -> Spelling {
        let names = match (lookup.access, lookup.level) {
            (Access::Size, _) => ["textureSize"; 2],
            (Access::Fetch, _) => ["texelFetch", "texelFetchOffset"],
            (_, Level::Implicit | Level::Bias | Level::Only) => ["texture", "textureOffset"],
            (_, Level::Explicit) => ["textureLod", "textureLodOffset"],
            (_, Level::Gradient) => ["textureGrad", "textureGradOffset"],
        };
        (names[usize::from(lookup.offset)], None)
    }
}
