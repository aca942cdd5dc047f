//! The one table of words in which a running shader finds all its textures and run-time arrays.

use super::Texture;
use crate::diagnostic::Result;
use crate::{Code, Error};

/// The words of a texture's header. A texture's handle is the position of the first.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Width,
    Height,
    Layers,
    /// The stored number that stands for an integer 1, or `WHOLE_WORDS`.
    Unit,
    FirstTexel,
}

const HEADER: u32 = Field::FirstTexel as u32 + 1;

/// The unit of a texture with a word for each channel. Any other has two channels in a word.
pub(super) const WHOLE_WORDS: u32 = 0;

const MAX_TEXELS: usize = 1 << 27;

pub(super) struct Texels(Vec<u32>);

impl Texels {
    /// One transparent texel, which stands for a texture that was left out.
    pub const BLANK: u32 = 0;
    /// The same, with six faces.
    pub const BLANK_CUBE: u32 = 2 * HEADER + 2;

    pub fn new() -> Self {
        let mut texels = Texels(Vec::new());
        for layers in [1, 6] {
            texels.add_headers([1, 1, layers], 1);
            texels.0.extend(std::iter::repeat_n(0, 2 * layers as usize));
        }
        texels
    }

    /// Adds one or more layers of one size, and returns their handle.
    pub fn add(&mut self, layers: &[&Texture]) -> Result<u32> {
        let Some(first) = layers.first() else { return Ok(Self::BLANK) };
        self.check_room(first.words.len().saturating_mul(layers.len()))?;
        let handle = self.add_headers([first.width, first.height, layers.len() as u32], first.unit.into());
        for layer in layers {
            self.0.extend_from_slice(&layer.words);
        }
        Ok(handle)
    }

    /// Adds an RGBA32UI texture of whole rows.
    pub fn add_words(&mut self, width: u32, words: &[u32]) -> Result<u32> {
        self.check_room(words.len())?;
        let handle = self.add_headers([width, words.len() as u32 / 4 / width, 1], WHOLE_WORDS);
        self.0.extend_from_slice(words);
        Ok(handle)
    }

    /// Adds a run-time array. Its handle is the position of its length, which its scalars follow.
    pub fn add_array(&mut self, length: u32, scalars: &[u32]) -> Result<u32> {
        self.check_room(scalars.len())?;
        let handle = self.0.len() as u32;
        self.0.push(length);
        self.0.extend_from_slice(scalars);
        Ok(handle)
    }

    /// The handle of the same texels as one 2D texture, with the layers below each other.
    pub fn strip(texture: u32) -> u32 {
        texture + HEADER
    }

    /// One for the layers, and one for their strip.
    fn add_headers(&mut self, [width, height, layers]: [u32; 3], unit: u32) -> u32 {
        let handle = self.0.len() as u32;
        let first = handle + 2 * HEADER;
        self.0.extend([width, height, layers, unit, first, width, height * layers, 1, unit, first]);
        handle
    }

    fn check_room(&self, words: usize) -> Result<()> {
        if words.saturating_add(self.0.len()) / 2 > MAX_TEXELS {
            return Err(Error::new(Code::Limit, format!("the textures are past the limit of {MAX_TEXELS} texels"))
                .with_help("use fewer or smaller textures"));
        }
        Ok(())
    }

    pub fn field(&self, texture: u32, field: Field) -> u32 {
        self.word(texture + field as u32)
    }

    #[inline(always)]
    pub fn word(&self, position: u32) -> u32 {
        self.0.get(position as usize).copied().unwrap_or(0)
    }
}
