//! SkSL for Android's `RuntimeShader`, and for any Skia up to 2023. Those releases limit the size of a program.

use super::*;

pub const AGSL: Profile = Profile { name: "AGSL", ..sksl::SKSL };
