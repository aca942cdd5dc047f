//! What a draw gives back.

use std::fmt;

use crate::Diagnostic;

/// A drawn picture.
#[derive(Clone)]
pub struct Picture {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) rgba: Vec<u8>,
    pub(super) color_outputs: Vec<u32>,
    pub(super) missing_inputs: Vec<String>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Picture {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Four bytes for each pixel, row by row. The first row has `FragCoord.y = 0.5`.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Whether every pixel is the same, so that the picture shows next to nothing of the shader.
    pub fn is_one_color(&self) -> bool {
        is_one_color(&self.rgba)
    }

    /// The locations of all the shader's colour outputs, in order. [`Scene::color_output`](super::Scene::color_output)
    /// chooses among them.
    pub fn color_outputs(&self) -> &[u32] {
        &self.color_outputs
    }

    /// The inputs that the scene left out, and that were therefore zero.
    pub fn missing_inputs(&self) -> &[String] {
        &self.missing_inputs
    }

    /// What is approximate about the program that was drawn.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

pub(super) fn is_one_color(rgba: &[u8]) -> bool {
    rgba.chunks(4).all(|pixel| pixel == &rgba[..4])
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture").field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}
