//! The targets. Each is data: what it can do, which passes choose by, and how it spells things.

mod es100;
mod es300;
mod reserved;
mod sksl;
pub mod spelling;

pub use reserved::Reservation;

use crate::ir::{BuiltIn, Dimension, Image, Lookup, Math, Scalar, Storage};
use crate::reflection::DataType;
use crate::{Stage, Target};

pub fn emitter(target: Target) -> &'static dyn Emitter {
    match target {
        Target::Es100 => &es100::Es100,
        Target::Es300 => &es300::Es300,
        Target::Sksl => &sksl::Sksl,
    }
}

/// What a target has. A pass lowers, or refuses, whatever is false.
pub struct Capabilities {
    /// For messages.
    pub name: &'static str,

    /// Vertex shaders, attributes, varyings and outputs. Without them `main` maps a position to a colour.
    pub pipeline: bool,
    /// Outputs of any type, locations, `flat` and `centroid`, integer varyings, and vertex and instance indices.
    pub modern_interface: bool,
    pub uniform_blocks: bool,
    /// Uniforms that are structs or bools.
    pub struct_uniforms: bool,

    /// `uint`, `%`, shifts and bit operations.
    pub integer_operations: bool,
    /// Reading a float's bits.
    pub float_bits: bool,
    pub non_square_matrices: bool,
    /// Constructing, assigning and returning arrays.
    pub array_values: bool,
    /// `mix` with a vector of bools.
    pub boolean_mix: bool,
    /// Indices other than expressions of constants and loop counters.
    pub runtime_indices: bool,
    /// How many elements a shader may read through trees of `?:` rather than loops. Skia's CPU back end runs a tree
    /// several times faster, but hundreds of `?:` take Chromium's SwiftShader minutes to compile.
    pub choices_in_trees: u64,

    /// Loops other than a `for` with a constant start, bound and step.
    pub free_loops: bool,
    /// How many trips one such `for` may have.
    pub most_trips: u32,
    pub switch: bool,
    pub discard: bool,
    pub derivatives: bool,

    /// Samplers as parameters and in arrays, cube maps, coordinates from 0 to 1, and mip levels.
    pub samplers: bool,
    /// Sizes, texel fetch, offsets, gradients in a vertex shader; 3D, array, shadow and integer textures.
    pub modern_textures: bool,

    /// The consumer leaves constants and float comparisons alone, or folds them without fault.
    pub sound_optimiser: bool,
    /// A function may be called while the later arguments of a call to it are evaluated.
    pub reentrant_calls: bool,
    /// The textures that one shader may use.
    pub most_textures: u32,
    pub depth: DepthBudget,
    /// The scalars that one variable may hold.
    pub largest_variable: u32,
    pub storage: StorageBudget,
}

/// The scalars that variables may hold together.
pub struct StorageBudget {
    pub scalars: u32,
    pub counts_uniforms: bool,
    /// The globals and each function have a budget of their own, and not one for all.
    pub is_per_function: bool,
}

/// How deep the consumer's parser goes. A level of braces costs 3, a call or a bracket 2, an operator 1.
pub struct DepthBudget {
    pub statements: u32,
    /// For statements and expressions together.
    pub total: u32,
    /// What each `else if` of a chain adds.
    pub else_if: u32,
}

const WEBGL_DEPTH: DepthBudget = DepthBudget { statements: 3 * 80, total: 3 * 80 + 200, else_if: 3 };
/// What the most generous browsers give a stage. WebGL 1 promises 8, and WebGL 2 promises 16.
const WEBGL_MOST_TEXTURES: u32 = 32;
const WEBGL_LARGEST_VARIABLE: u32 = 16_383;
/// Chromium stops at 16 MiB.
const WEBGL_STORAGE: StorageBudget =
    StorageBudget { scalars: 4_000_000, counts_uniforms: false, is_per_function: false };

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extension {
    /// For `#extension`.
    pub directive: &'static str,
    /// For `getExtension`.
    pub host_name: &'static str,
}

/// A name in the target language, and the extension that brings it.
pub type Spelling = (&'static str, Option<Extension>);

/// The defaults are GLSL's.
pub trait Emitter: Sync + std::panic::RefUnwindSafe {
    fn capabilities(&self) -> &'static Capabilities;

    fn version_line(&self) -> &'static str;

    /// Source files of helper functions; see `emit::helpers`. The first definition of a name counts.
    fn helper_libraries(&self) -> &'static [&'static str];

    /// Whether it has the function itself, for floats. If not, a helper stands in.
    fn has_function(&self, function: Math) -> bool;

    /// The keyword that declares an input or an output.
    fn storage_keyword(&self, stage: Stage, storage: Storage) -> &'static str;

    fn built_in(&self, built_in: BuiltIn) -> Spelling;

    fn texture_function(&self, stage: Stage, lookup: Lookup, image: Image) -> Spelling;

    fn precision_lines(&self, medium: bool) -> &'static str {
        if medium {
            "precision mediump float;\nprecision highp int;\n"
        } else {
            "precision highp float;\nprecision highp int;\n"
        }
    }

    /// The array that holds the colours when there are several, if they have no names of their own.
    fn colour_array(&self) -> Option<Spelling> {
        None
    }

    fn derivative_extension(&self) -> Option<Extension> {
        None
    }

    /// `medium` asks for medium precision, where that is a matter of the type's name.
    fn type_name(&self, ty: DataType, _medium: bool) -> &'static str {
        ty.name()
    }

    /// What goes before a type to give it medium precision.
    fn medium_qualifier(&self) -> &'static str {
        "mediump "
    }

    /// What goes before a helper whose constant arguments must not be folded into it.
    fn no_inline_qualifier(&self) -> &'static str {
        ""
    }

    fn texture_type_name(&self, image: Image) -> &'static str {
        const NAMES: [[&str; 4]; 4] = [
            ["sampler2D", "sampler2DArray", "sampler3D", "samplerCube"],
            ["isampler2D", "isampler2DArray", "isampler3D", "isamplerCube"],
            ["usampler2D", "usampler2DArray", "usampler3D", "usamplerCube"],
            ["sampler2DShadow", "sampler2DArrayShadow", "sampler3D", "samplerCubeShadow"],
        ];
        NAMES[if image.shadow { 3 } else { image.texel as usize }][image.dimension as usize]
    }

    fn reservation(&self, name: &[u8]) -> Reservation {
        reserved::in_glsl(name)
    }
}

impl Capabilities {
    pub fn has_texture(&self, image: Image) -> bool {
        let has_shape = image.dimension == Dimension::Flat || (image.dimension == Dimension::Cube && self.samplers);
        self.modern_textures || (has_shape && image.texel == Scalar::Float && !image.shadow)
    }
}

/// The functions of GLSL ES 1.00, which every target has.
fn is_basic(function: Math) -> bool {
    use Math::*;
    matches!(function, Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan | Atan2 | Pow | Exp | Log | Exp2 | Log2)
        || matches!(function, Sqrt | InverseSqrt | Abs | Sign | Min | Max | Clamp | Floor | Ceil | Fract | Mix | Step)
        || matches!(
            function,
            SmoothStep | Length | Distance | Dot | Cross | Normalize | FaceForward | Reflect | Refract
        )
        || matches!(function, Any | All)
}

fn glsl_built_in(built_in: BuiltIn) -> &'static str {
    match built_in {
        BuiltIn::Position => "gl_Position",
        BuiltIn::PointSize => "gl_PointSize",
        BuiltIn::VertexIndex => "gl_VertexID",
        BuiltIn::InstanceIndex => "gl_InstanceID",
        BuiltIn::FragCoord => "gl_FragCoord",
        BuiltIn::PointCoord => "gl_PointCoord",
        BuiltIn::FrontFacing => "gl_FrontFacing",
        BuiltIn::FragDepth => "gl_FragDepth",
        BuiltIn::FragColor => "gl_FragColor",
        BuiltIn::Ignored | BuiltIn::Other(_) => "",
    }
}

const FLOAT_HELPERS: &str = include_str!("helpers/float.glsl");
const INTEGER_HELPERS: &str = include_str!("helpers/integer.glsl");
const MATRIX_HELPERS: &str = include_str!("helpers/matrix.glsl");
