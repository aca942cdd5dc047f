//! SkSL under `#version 300`, which draws only on Skia's GPU back end.
//!
//! It keeps the interface of `sksl`, so it does without non-square matrices. Its `switch` and its arrays are still too
//! restricted to use as they are.

use super::*;
use sksl::SKSL;

pub const SKSL300: Profile = Profile {
    name: "SkSL 300",
    version_line: "#version 300\n",
    libraries: &joined::<{ SKSL.libraries.len() + 2 }>(
        &[include_str!("helpers.glsl"), helpers::NATIVE_BITS],
        SKSL.libraries,
    ),
    has_function,
    limits: Limits { size: SizeRule::HideTrips, ..SKSL.limits },
    integer_operations: true,
    float_bits: true,
    boolean_mix: true,
    runtime_indices: true,
    free_loops: true,
    derivatives: true,
    exact_powers: true,
    ..SKSL
};

fn has_function(function: Math) -> bool {
    use Math::*;
    (es300::ES300.has_function)(function)
        && !matches!(function, PackSnorm2x16 | PackHalf2x16 | UnpackSnorm2x16 | UnpackHalf2x16)
}
