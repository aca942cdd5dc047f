//! Test pictures, for textures that nobody has a file for.

use std::fmt;
use std::str::FromStr;

use super::Texture;
use crate::diagnostic::Result;
use crate::ir::Dimension;
use crate::{Code, Error};

/// A test picture that suits a texture of any kind. A 2D one is as large as the picture that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Pattern {
    /// Light and dark squares. Red grows along u, green along v, and blue differs between layers.
    Grid,
    /// A tangent-space normal map of round bumps.
    Bumps,
    /// Squares of random colours.
    Noise,
    /// Grey rings, darkest in the middle, for heights and depths.
    Rings,
}

const NAMES: [(Pattern, &str); 4] =
    [(Pattern::Grid, "grid"), (Pattern::Bumps, "bumps"), (Pattern::Noise, "noise"), (Pattern::Rings, "rings")];

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES[*self as usize].1)
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|&(pattern, _)| pattern).ok_or_else(|| {
            Error::new(Code::BadOption, format!("there is no pattern `{}`", text.escape_debug()))
                .with_help("choose grid, bumps, noise or rings")
        })
    }
}

impl Pattern {
    pub(super) fn layers(self, dimension: Dimension, picture: [u32; 2]) -> Result<Vec<Texture>> {
        let ([width, height], count) = match dimension {
            Dimension::Flat | Dimension::Attachment => (picture, 1),
            Dimension::Line => ([64, 1], 1),
            Dimension::LayeredLine => ([64, 1], 4),
            Dimension::Layered => ([64, 64], 4),
            Dimension::Volume => ([32, 32], 32),
            Dimension::Cube => ([64, 64], 6),
            Dimension::LayeredCube => ([64, 64], 12),
        };
        let layer = |layer: u32| {
            let centre = |at: u32, size: u32| (at as f32 + 0.5) / size as f32;
            let points = (0..height).flat_map(|y| (0..width).map(move |x| (centre(x, width), centre(y, height))));
            let colors = points.map(|(u, v)| self.color(u, v, layer).map(|channel| (channel * 255.0 + 0.5) as u8));
            Texture::from_rgba8(width, height, &colors.flat_map(|[r, g, b]| [r, g, b, 255]).collect::<Vec<u8>>())
        };
        (0..count).map(layer).collect()
    }

    fn color(self, u: f32, v: f32, layer: u32) -> [f32; 3] {
        let cell = |cells: f32| [u, v].map(|at| (at * cells) as u32);
        let of_layer = ((layer * 3 + 4) % 8) as f32 / 7.0;
        match self {
            Pattern::Grid => {
                let [x, y] = cell(8.0);
                let shade = if (x + y) % 2 == 0 { 1.0 } else { 0.5 };
                [u, v, of_layer].map(|channel| (0.25 + 0.75 * channel) * shade)
            }
            Pattern::Bumps => {
                let [x, y] = [u, v].map(|at| (at * 8.0 - (at * 8.0) as u32 as f32) * 1.6 - 0.8);
                let squared = x * x + y * y;
                let normal = if squared < 0.5 { [x, y, (1.0 - squared).sqrt()] } else { [0.0, 0.0, 1.0] };
                normal.map(|component| component * 0.5 + 0.5)
            }
            Pattern::Noise => {
                let [x, y] = cell(32.0);
                let [red, green, blue, _] = scramble(x | y << 8 | layer << 16).to_le_bytes();
                [red, green, blue].map(|byte| f32::from(byte) / 255.0)
            }
            Pattern::Rings => {
                let radius = ((u - 0.5) * (u - 0.5) + (v - 0.5) * (v - 0.5)).sqrt();
                let ring = ((radius * 16.0) as u32 + layer) % 2;
                [0.1 + 0.7 * radius + 0.4 * ring as f32; 3]
            }
        }
    }
}

/// Random-looking bits that depend only on `seed`.
pub(super) fn scramble(seed: u32) -> u32 {
    (0..3).fold(seed.wrapping_add(1), |bits, _| {
        let product = bits.wrapping_mul(0x9E37_79B1);
        product ^ product >> 15
    })
}
