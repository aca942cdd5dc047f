//! SkSL for runtime effects, in the default mode: the only one that draws on every back end.

use super::*;

pub const SKSL: Profile = Profile {
    name: "SkSL",
    emitter: &Sksl,
    version_line: "",
    libraries: &[
        include_str!("helpers.glsl"),
        helpers::INTEGERS,
        helpers::FLOATS,
        helpers::MATRICES,
        helpers::BITS,
        helpers::CUBES,
    ],
    // Its own `inverse` is left out, because the CPU back end only approximates the division in it.
    has_function: is_basic,
    limits: Limits {
        most_trips: 99_999,
        choices_in_trees: 64,
        // The CPU back end has no such limits, and a child need not be an image.
        capacity: Capacity { uniforms: [Room::new(224, u32::MAX); 2], textures: [Room::ANY; 2], ..WEBGL_2_CAPACITY },
        // The parser stops at 45. The rest is for what the GPU back end adds before it parses again.
        depth: DepthBudget { statements: 27, total: 41, else_if: 1 },
        // Skia stops at 100,000, with what its GPU back end adds. This also keeps every array within `most_trips`.
        storage: StorageBudget { scalars: 99_000, counts_uniforms: true, is_per_function: true },
        size: SizeRule::Note,
        // Skia's GPU back end may run on WebGL.
        ..WEBGL_LIMITS
    },
    pipeline: false,
    struct_uniforms: false,
    medium_built_ins: &[],
    // On the CPU back end, a case runs for pixels that have already left the loop around it.
    switch: false,
    discard: false,
    derivatives: false,
    samplers: false,
    sound_optimiser: false,
    exact_powers: false,
    reentrant_calls: false,
    keeps_global_names: false,
    ..es100::ES100
};

struct Sksl;

impl Emitter for Sksl {
    fn precision_lines(&self) -> &'static str {
        ""
    }

    fn medium_precision_lines(&self) -> &'static str {
        ""
    }

    fn storage_keyword(&self, _: Stage, _: Storage) -> &'static str {
        ""
    }

    fn built_in(&self, _: BuiltIn) -> Option<Spelling> {
        None
    }

    fn texture_function(&self, _: Stage, _: Lookup, _: Image) -> Spelling {
        ("eval", None)
    }

    fn type_name(&self, ty: DataType, medium: bool) -> &'static str {
        const FLOATS: [[&str; 7]; 2] = [
            ["float", "float2", "float3", "float4", "float2x2", "float3x3", "float4x4"],
            ["half", "half2", "half3", "half4", "half2x2", "half3x3", "half4x4"],
        ];
        let row = ty.rows as usize - 1;
        match ty.scalar {
            Scalar::Float => FLOATS[usize::from(medium)][if ty.columns > 1 { row + 3 } else { row }],
            Scalar::Int => ["int", "int2", "int3", "int4"][row],
            Scalar::Uint => ["uint", "uint2", "uint3", "uint4"][row],
            Scalar::Bool => ["bool", "bool2", "bool3", "bool4"][row],
        }
    }

    fn medium_qualifier(&self) -> &'static str {
        ""
    }

    fn no_inline_qualifier(&self) -> &'static str {
        "noinline "
    }

    fn texture_type_name(&self, _: Image) -> &'static str {
        "shader"
    }

    /// GLSL's names count too, because the GPU back end passes ours on to it.
    fn reservation(&self, name: &[u8]) -> Reservation {
        match name {
            b"workgroup"
            | b"pixel_local"
            | b"atomic"
            | b"atomicUint"
            | b"shader"
            | b"colorFilter"
            | b"blender"
            | b"sampler"
            | b"ushort"
            | b"readonlyTexture2D"
            | b"writeonlyTexture2D"
            | b"readWriteTexture2D"
            | b"texture2D_sample"
            | b"eval"
            | b"_input"
            | b"_coords"
            | b"_src"
            | b"_dst" => Reservation::Keyword,
            b"saturate" | b"unpremul" | b"toLinearSrgb" | b"fromLinearSrgb" => Reservation::Function,
            // The GPU back end puts `_` and more after a global's name.
            b"gl" | b"GL" | b"sk" | b"webgl" | b"_webgl" => Reservation::Function,
            _ if is_image_type(name) || matches!(name, [b'i' | b'u', rest @ ..] if is_image_type(rest)) => {
                Reservation::Keyword
            }
            _ => match reserved::sized_stem(name) {
                Some(b"float" | b"half" | b"int" | b"uint" | b"bool" | b"short" | b"ushort" | b"double") => {
                    Reservation::Keyword
                }
                _ => reserved::in_glsl(name),
            },
        }
    }
}

fn is_image_type(name: &[u8]) -> bool {
    match name.strip_prefix(b"texture") {
        Some([b'1'..=b'3', b'D', rest @ ..] | [b'C', b'u', b'b', b'e', rest @ ..]) => {
            matches!(rest, b"" | b"Array" | b"MS" | b"MSArray" | b"Rect")
        }
        Some(rest) => rest == b"Buffer",
        None => matches!(name, b"subpassInput" | b"subpassInputMS"),
    }
}
