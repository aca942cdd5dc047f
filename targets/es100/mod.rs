//! GLSL ES 1.00, as WebGL 1 restricts it.

use super::*;
use crate::ir::Level;

pub const ES100: Profile = Profile {
    name: "WebGL 1",
    emitter: &Es100,
    version_line: "#version 100\n",
    libraries: &[helpers::INTEGERS, helpers::FLOATS, helpers::MATRICES, helpers::BITS, helpers::CUBES],
    has_function: is_basic,
    limits: WEBGL_LIMITS,
    pipeline: true,
    modern_interface: false,
    uniform_blocks: false,
    struct_uniforms: true,
    medium_built_ins: &[BuiltIn::FragCoord, BuiltIn::PointCoord, BuiltIn::PointSize, BuiltIn::FragColor],
    integer_operations: false,
    free_signs: false,
    exact_division: true,
    float_bits: false,
    non_square_matrices: false,
    array_values: false,
    boolean_mix: false,
    runtime_indices: false,
    free_loops: false,
    switch: false,
    discard: true,
    derivatives: true,
    samplers: true,
    modern_textures: false,
    sound_optimiser: true,
    exact_powers: true,
    reentrant_calls: true,
    keeps_global_names: true,
};

struct Es100;

const fn extension(directive: &'static str, host_name: &'static str) -> Option<Extension> {
    Some(Extension { directive, host_name })
}

const DERIVATIVES: Option<Extension> = extension("GL_OES_standard_derivatives", "OES_standard_derivatives");
const TEXTURE_LOD: Option<Extension> = extension("GL_EXT_shader_texture_lod", "EXT_shader_texture_lod");
const FRAG_DEPTH: Option<Extension> = extension("GL_EXT_frag_depth", "EXT_frag_depth");
const DRAW_BUFFERS: Option<Extension> = extension("GL_EXT_draw_buffers", "WEBGL_draw_buffers");

/// A device that needs medium precision may have no other. Both stages ask, since their uniforms must match.
const MEDIUM_PRECISION: &str = "\
precision mediump float;
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp int;
#else
precision mediump int;
#define highp mediump
#endif
";

impl Emitter for Es100 {
    fn medium_precision_lines(&self) -> &'static str {
        MEDIUM_PRECISION
    }

    fn storage_keyword(&self, stage: Stage, storage: Storage) -> &'static str {
        if stage == Stage::Vertex && storage == Storage::Input { "attribute" } else { "varying" }
    }

    fn built_in(&self, built_in: BuiltIn) -> Option<Spelling> {
        match built_in {
            BuiltIn::FragDepth => Some(("gl_FragDepthEXT", FRAG_DEPTH)),
            _ => glsl_built_in(built_in),
        }
    }

    fn colour_array(&self) -> Option<Spelling> {
        Some(("gl_FragData", DRAW_BUFFERS))
    }

    fn derivative_extension(&self) -> Option<Extension> {
        DERIVATIVES
    }

    fn texture_function(&self, stage: Stage, lookup: Lookup, image: Image) -> Spelling {
        let (names, extension) = match lookup.level {
            Level::Implicit | Level::Bias | Level::Only => (["texture2D", "textureCube"], None),
            Level::Explicit if stage == Stage::Vertex => (["texture2DLod", "textureCubeLod"], None),
            Level::Explicit => (["texture2DLodEXT", "textureCubeLodEXT"], TEXTURE_LOD),
            Level::Gradient => (["texture2DGradEXT", "textureCubeGradEXT"], TEXTURE_LOD),
        };
        (names[usize::from(image.dimension == Dimension::Cube)], extension)
    }
}
