//! The pictures that a shader samples.

use std::fmt;
use std::sync::Arc;

use super::Scene;
use crate::diagnostic::Result;
use crate::{Code, Error};

/// A 2D image for a shader to sample. Its first row is at `v = 0`. Clones share their texels.
#[derive(Clone)]
pub struct Texture {
    pub(super) width: u32,
    pub(super) height: u32,
    /// The stored number that stands for an integer 1.
    pub(super) unit: u16,
    /// Two words for each texel: red and green, then blue and alpha, each pair with the first in the low half.
    pub(super) words: Arc<[u32]>,
}

impl Texture {
    /// A texture from four bytes for each texel, row by row.
    pub fn from_rgba8(width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        Self::new(width, height, rgba, u16::MAX / 255)
    }

    /// A texture from four 16-bit numbers for each texel, row by row.
    pub fn from_rgba16(width: u32, height: u32, rgba: &[u16]) -> Result<Self> {
        Self::new(width, height, rgba, 1)
    }

    fn new<T: Copy + Into<u32>>(width: u32, height: u32, rgba: &[T], unit: u16) -> Result<Self> {
        check_size("texture", width, height)?;
        let needed = width as usize * height as usize * 4;
        if rgba.len() != needed {
            let message = format!("a {width}x{height} texture needs {needed} numbers, not {}", rgba.len());
            return Err(
                Error::new(Code::BadOption, message).with_help("give red, green, blue and alpha for each texel")
            );
        }
        let widen = |channel: T| channel.into() * u32::from(unit);
        let words = rgba.as_chunks().0.iter().map(|&[low, high]| widen(low) | widen(high) << 16).collect();
        Ok(Texture { width, height, unit, words })
    }

    pub(super) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Texture").field("width", &self.width).field("height", &self.height).finish_non_exhaustive()
    }
}

pub(super) fn check_size(what: &str, width: u32, height: u32) -> Result<()> {
    let most = Scene::MAX_SIDE;
    let (code, problem) = if width == 0 || height == 0 {
        (Code::BadOption, "is empty".to_owned())
    } else if width.max(height) > most {
        (Code::Limit, format!("is past the limit of {most} pixels a side"))
    } else {
        return Ok(());
    };
    Err(Error::new(code, format!("a {width}x{height} {what} {problem}"))
        .with_help(format!("choose a width and a height from 1 to {most}")))
}
