//! The targets. Each is a [`Profile`]: what it can do, which passes choose by, and the emitter that spells it.

mod agsl;
mod es100;
mod es300;
pub mod helpers;
mod limits;
mod profile;
mod reserved;
mod sksl;
mod sksl300;
pub mod spelling;

pub use limits::*;
pub use profile::Profile;
pub use reserved::Reservation;

use crate::Stage;
use crate::ir::{BuiltIn, Dimension, Image, Lookup, Math, Scalar, Storage};
use crate::reflection::DataType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extension {
    /// For `#extension`.
    pub directive: &'static str,
    /// For `getExtension`.
    pub host_name: &'static str,
}

/// A name in the target language, and the extension that brings it.
pub type Spelling = (&'static str, Option<Extension>);

/// How a language spells things. The defaults are GLSL's.
pub trait Emitter: Sync + std::panic::RefUnwindSafe {
    /// The keyword that declares an input or an output.
    fn storage_keyword(&self, stage: Stage, storage: Storage) -> &'static str;

    fn built_in(&self, built_in: BuiltIn) -> Option<Spelling>;

    fn texture_function(&self, stage: Stage, lookup: Lookup, image: Image) -> Spelling;

    fn precision_lines(&self) -> &'static str {
        "precision highp float;\nprecision highp int;\n"
    }

    fn medium_precision_lines(&self) -> &'static str {
        "precision mediump float;\nprecision highp int;\n"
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
        let shapes = [Dimension::Flat, Dimension::Layered, Dimension::Volume, Dimension::Cube];
        // Any other shape has been lowered to one of these.
        let shape = shapes.iter().position(|&shape| shape == image.dimension).unwrap_or(0);
        NAMES[if image.shadow { 3 } else { image.texel as usize }][shape]
    }

    fn reservation(&self, name: &[u8]) -> Reservation {
        reserved::in_glsl(name)
    }
}

/// `first`, whose definitions then count, and `rest`. `N` is how many they are together.
const fn joined<const N: usize>(first: &[helpers::Library], rest: &[helpers::Library]) -> [helpers::Library; N] {
    let mut all = [""; N];
    all.split_at_mut(first.len()).0.copy_from_slice(first);
    all.split_at_mut(first.len()).1.copy_from_slice(rest);
    all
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

fn glsl_built_in(built_in: BuiltIn) -> Option<Spelling> {
    let name = match built_in {
        BuiltIn::Position => "gl_Position",
        BuiltIn::PointSize => "gl_PointSize",
        BuiltIn::VertexIndex => "gl_VertexID",
        BuiltIn::InstanceIndex => "gl_InstanceID",
        BuiltIn::FragCoord => "gl_FragCoord",
        BuiltIn::PointCoord => "gl_PointCoord",
        BuiltIn::FrontFacing => "gl_FrontFacing",
        BuiltIn::FragDepth => "gl_FragDepth",
        BuiltIn::FragColor => "gl_FragColor",
        BuiltIn::ClipDistance | BuiltIn::Draw(_) | BuiltIn::Ignored | BuiltIn::Other(_) => return None,
    };
    Some((name, None))
}
