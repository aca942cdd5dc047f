//! What a target has. A variation of a target is its profile with a few fields changed.

use super::helpers::Library;
use super::*;
use crate::Target;

/// A pass lowers, or refuses, whatever is false.
pub struct Profile {
    /// For messages.
    pub name: &'static str,
    pub emitter: &'static dyn Emitter,
    pub version_line: &'static str,
    /// The first definition of a helper counts.
    pub libraries: &'static [Library],
    /// Whether it has the function itself, for floats. If not, a helper stands in.
    pub has_function: fn(Math) -> bool,
    pub limits: Limits,

    /// Vertex shaders, attributes, varyings and outputs. Without them `main` maps a position to a colour.
    pub pipeline: bool,
    /// Outputs of any type, locations, `flat` and `centroid`, integer varyings, and vertex and instance indices.
    pub modern_interface: bool,
    pub uniform_blocks: bool,
    /// Uniforms that are structs or bools.
    pub struct_uniforms: bool,

    /// Those that have medium precision, whatever the default is.
    pub medium_built_ins: &'static [BuiltIn],

    /// `uint`, `%`, shifts and bit operations.
    pub integer_operations: bool,
    /// Unsigned uniforms and literals, and shifts by a count of the other sign.
    pub free_signs: bool,
    /// `/` is exact on integers of any size.
    pub exact_division: bool,
    /// Reading a float's bits.
    pub float_bits: bool,
    pub non_square_matrices: bool,
    /// Constructing, assigning and returning arrays.
    pub array_values: bool,
    /// `mix` with a vector of bools.
    pub boolean_mix: bool,
    /// Indices other than expressions of constants and loop counters.
    pub runtime_indices: bool,

    /// Loops other than a `for` with a constant start, bound and step.
    pub free_loops: bool,
    pub switch: bool,
    pub discard: bool,
    pub derivatives: bool,

    /// Samplers as parameters and in arrays, cube maps, coordinates from 0 to 1, and mip levels.
    pub samplers: bool,
    /// Sizes, texel fetch, offsets, gradients in a vertex shader; 3D, array, shadow and integer textures.
    pub modern_textures: bool,

    /// The consumer leaves constants and float comparisons alone, or folds them without fault.
    pub sound_optimiser: bool,
    /// `exp2` is exact at whole numbers, and `pow` with a small constant exponent is a product.
    pub exact_powers: bool,
    /// A function may be called while the later arguments of a call to it are evaluated.
    pub reentrant_calls: bool,
    /// Two globals with different names stay two when the consumer renames them.
    pub keeps_global_names: bool,
}

impl Profile {
    pub fn of(target: Target) -> &'static Profile {
        match target {
            Target::Es100 => &es100::ES100,
            Target::Es300 => &es300::ES300,
            Target::Sksl => &sksl::SKSL,
            Target::Agsl => &agsl::AGSL,
            Target::Sksl300 => &sksl300::SKSL300,
        }
    }

    /// Whether it has `uint`, but not everywhere that GLSL does.
    pub fn has_strict_signs(&self) -> bool {
        self.integer_operations && !self.free_signs
    }

    pub fn has_shape(&self, dimension: Dimension) -> bool {
        match dimension {
            Dimension::Flat => true,
            Dimension::Cube => self.samplers,
            other => self.modern_textures && other.is_in_glsl_es(),
        }
    }

    pub fn has_texture(&self, image: Image) -> bool {
        self.has_shape(image.dimension) && (self.modern_textures || (image.texel == Scalar::Float && !image.shadow))
    }
}
