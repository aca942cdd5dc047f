//! SkSL for Android's `RuntimeShader`, and for any Skia up to 2023. Those releases limit the size of a program, and
//! their CPU back end divides integers as floats.

use super::*;
use sksl::SKSL;

pub const AGSL: Profile = Profile {
    name: "AGSL",
    libraries: &joined::<{ SKSL.libraries.len() + 1 }>(&[include_str!("helpers.glsl")], SKSL.libraries),
    limits: Limits { size: SizeRule::Fit, ..SKSL.limits },
    exact_division: false,
    ..SKSL
};
