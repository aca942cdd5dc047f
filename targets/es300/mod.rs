//! GLSL ES 3.00, as WebGL 2 restricts it.

use super::*;
use crate::ir::{Access, Level};

pub struct Es300;

impl Emitter for Es300 {
    fn capabilities(&self) -> &'static Capabilities {
        &Capabilities {
            name: "WebGL 2",
            pipeline: true,
            modern_interface: true,
            uniform_blocks: true,
            struct_uniforms: true,
            integer_operations: true,
            float_bits: true,
            non_square_matrices: true,
            array_values: true,
            boolean_mix: true,
            runtime_indices: true,
            choices_in_trees: 0,
            free_loops: true,
            most_trips: u32::MAX,
            switch: true,
            discard: true,
            derivatives: true,
            samplers: true,
            modern_textures: true,
            sound_optimiser: true,
            reentrant_calls: true,
            most_textures: WEBGL_MOST_TEXTURES,
            depth: WEBGL_DEPTH,
            largest_variable: WEBGL_LARGEST_VARIABLE,
            storage: WEBGL_STORAGE,
        }
    }

    fn version_line(&self) -> &'static str {
        "#version 300 es\n"
    }

    fn helper_libraries(&self) -> &'static [&'static str] {
        &[include_str!("helpers.glsl"), INTEGER_HELPERS, FLOAT_HELPERS]
    }

    fn has_function(&self, function: Math) -> bool {
        use Math::*;
        is_basic(function)
            || matches!(
                function,
                Sinh | Cosh | Tanh | Asinh | Acosh | Atanh | Trunc | Round | RoundEven | IsNan | IsInf
            )
            || matches!(function, Transpose | Determinant | Inverse | OuterProduct)
            || matches!(function, PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16)
            || matches!(function, UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16)
    }

    fn storage_keyword(&self, _: Stage, storage: Storage) -> &'static str {
        if storage == Storage::Input { "in" } else { "out" }
    }

    fn built_in(&self, built_in: BuiltIn) -> Spelling {
        (glsl_built_in(built_in), None)
    }

    fn texture_function(&self, _: Stage, lookup: Lookup, _: Image) -> Spelling {
        let names = match (lookup.access, lookup.level) {
            (Access::Size, _) => ["textureSize"; 2],
            (Access::Fetch, _) => ["texelFetch", "texelFetchOffset"],
            (_, Level::Implicit | Level::Bias) => ["texture", "textureOffset"],
            (_, Level::Explicit) => ["textureLod", "textureLodOffset"],
            (_, Level::Gradient) => ["textureGrad", "textureGradOffset"],
        };
        (names[usize::from(lookup.offset)], None)
    }
}
