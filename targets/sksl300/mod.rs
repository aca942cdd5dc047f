//! SkSL under `#version 300`, which draws only on Skia's GPU back end.

use super::*;

pub const SKSL300: Profile = Profile { name: "SkSL 300", version_line: "#version 300\n", ..sksl::SKSL };
