//! Names that a module may have, and that a target may not take as they are.

/// Neighbours are repeated or collide once they are made legal, because a struct's members take a run of them.
#[rustfmt::skip]
pub const AWKWARD: &[&str] = &[
    "a", "a", "a_1", "a_", "a__1", "", "", "b", "i", "total", "t", "t1", "t_1", "t_size", "v1", "member0", "zero",
    // Not identifiers.
    "_", "__", "_1", "1st", "x__y", "x_y", "x.y", "x y", "$Globals", "type.T", "shade(vf3;", "shade(f1;", "a[0]", "*/",
    "größe", "grüße", "色", "影", "é", "🙂", "line\nbreak", "back\\", "#define",
    // Prefixes and macros.
    "gl_Position", "gl_FragColor", "gl_FragCoord", "gl_x", "gl_", "gl", "GL_ES", "GL_FRAGMENT_PRECISION_HIGH",
    "GL_OES_standard_derivatives", "webgl_x", "_webgl_x", "webgl", "sk_FragCoord", "sk_Caps", "sk_x", "sk", "__FILE__",
    "__VERSION__", "defined",
    // Keywords, and words kept for later.
    "main", "attribute", "varying", "uniform", "in", "out", "inout", "const", "if", "do", "struct", "discard", "true",
    "precision", "highp", "lowp", "invariant", "flat", "smooth", "centroid", "layout", "switch", "default", "case",
    "input", "output", "filter", "sample", "common", "active", "partition", "resource", "patch", "buffer", "shared",
    "packed", "class", "this", "template", "cast", "fixed", "superp", "asm", "inline", "noinline", "readonly",
    "workgroup", "pixel_local", "noperspective",
    // Types.
    "float", "int", "uint", "bool", "void", "vec2", "ivec3", "uvec4", "hvec2", "dvec3", "mat2", "mat3x4", "half",
    "half4", "half2x2", "float2", "float3x3", "int2", "uint3", "bool4", "short", "ushort2", "double", "long",
    "sampler", "sampler2D", "samplerCube", "sampler2DArray", "sampler2DShadow", "isampler3D", "sampler2DRect",
    "samplerExternalOES", "image2D", "uimage2DArray", "texture2DArray", "texture2D", "textureCube", "texture3D",
    "texture2DMS", "itexture2D", "utexture2DArray", "textureBuffer", "samplerShadow", "subpassInput", "atomic_uint",
    "atomicUint", "shader", "colorFilter", "blender",
    // Built-in functions, and the names that helpers might take.
    "mix", "step", "mod", "min", "abs", "floor", "fract", "dot", "any", "not", "equal", "lessThan", "length", "clamp",
    "sign", "trunc", "round", "roundEven", "transpose", "inverse", "determinant", "outerProduct", "dFdx", "fwidth",
    "texture", "textureLod", "textureSize", "texelFetch", "texture2DLod", "texture2DLodEXT", "saturate", "unpremul",
    "toLinearSrgb", "eval", "blend_src", "coord", "color", "position", "frag_coord", "vertex", "xyzw", "rgb", "x",
];

/// For what a host finds by its name, so each is one step of a path, and none is among the others.
#[rustfmt::skip]
pub const FOR_HOSTS: &[&str] = &[
    "tint", "tint_size", "weight", "gl_Normal", "webgl_in", "sk_in", "in__put", "höhe", "图", "mediump", "external",
    "half3", "vec4", "sampler3D", "texture2DProj", "texture1DArray", "smoothstep", "max",
];

/// What programs with tame names use.
pub const PLAIN: &[&str] = &["a", "b", "i", "total", "flag", "value", "item", "light", "next", "weights"];
