//! The one table of words in which a running shader finds all its textures and run-time arrays.

use std::collections::BTreeMap;

use super::sampler::State;
use super::{Pattern, Texture, mipmaps};
use crate::diagnostic::Result;
use crate::ir::Dimension;
use crate::{Code, Error};

/// The words of a texture's header.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Width,
    Height,
    Layers,
    /// The stored number that stands for an integer 1, or `WHOLE_WORDS`.
    Unit,
    Levels,
    /// That of each further level follows.
    FirstTexel,
}

/// Headers start at multiples of this, which leaves room for a sampler in a handle.
const HEADER: u32 = 64;

/// The unit of a texture with a word for each channel. Any other has two channels in a word.
pub(super) const WHOLE_WORDS: u32 = 0;

const MAX_TEXELS: usize = 1 << 27;

pub(super) struct Texels {
    words: Vec<u32>,
    /// Whether any handle may hold a sampler.
    pub has_samplers: bool,
    patterns: BTreeMap<(Pattern, u8), u32>,
    /// For the position of each first level, the header that has its further levels.
    levels: BTreeMap<u32, usize>,
}

/// The position of the header that a handle stands for.
#[inline(always)]
pub(super) fn header(handle: u32) -> u32 {
    (handle >> State::BITS) * HEADER
}

impl Texels {
    /// One transparent texel, which stands for a texture that was left out.
    pub const BLANK: u32 = 0;
    /// The same, with six faces.
    pub const BLANK_CUBE: u32 = 3 << State::BITS;

    pub fn new() -> Self {
        let mut texels =
            Texels { words: Vec::new(), has_samplers: false, patterns: BTreeMap::new(), levels: BTreeMap::new() };
        for layers in [1, 6] {
            texels.add_headers([1, 1, layers], 1, None);
            texels.words.extend(std::iter::repeat_n(0, 2 * layers as usize));
        }
        texels
    }

    /// Adds one or more layers of one size, and returns their handle.
    pub fn add(&mut self, layers: &[&Texture]) -> Result<u32> {
        let Some(first) = layers.first() else { return Ok(Self::BLANK) };
        self.check_room(first.words.len().saturating_mul(layers.len()))?;
        let handle = self.add_headers([first.width, first.height, layers.len() as u32], first.unit.into(), None);
        for layer in layers {
            self.words.extend_from_slice(&layer.words);
        }
        Ok(handle)
    }

    /// All textures of one pattern and kind share their texels.
    pub fn add_pattern(&mut self, pattern: Pattern, dimension: Dimension, picture: [u32; 2]) -> Result<u32> {
        if let Some(&known) = self.patterns.get(&(pattern, dimension as u8)) {
            self.check_room(0)?;
            let [unit, first] = [Field::Unit, Field::FirstTexel].map(|field| self.field(known, field));
            return Ok(self.add_headers(self.size(known), unit, Some(first)));
        }
        let handle = self.add(&pattern.layers(dimension, picture)?.iter().collect::<Vec<_>>())?;
        self.patterns.insert((pattern, dimension as u8), handle);
        Ok(handle)
    }

    /// Adds an RGBA32UI texture of whole rows.
    pub fn add_words(&mut self, width: u32, words: &[u32]) -> Result<u32> {
        self.check_room(words.len())?;
        let handle = self.add_headers([width, words.len() as u32 / 4 / width, 1], WHOLE_WORDS, None);
        self.words.extend_from_slice(words);
        Ok(handle)
    }

    /// Adds a run-time array. Its handle is the position of its length, which its scalars follow.
    pub fn add_array(&mut self, length: u32, scalars: &[u32]) -> Result<u32> {
        self.check_room(scalars.len())?;
        let handle = self.words.len() as u32;
        self.words.push(length);
        self.words.extend_from_slice(scalars);
        Ok(handle)
    }

    /// Gives a texture every level down to one texel. Only a volume loses layers on the way.
    pub fn add_levels(&mut self, texture: u32, is_volume: bool) -> Result<()> {
        let (own, top) = (header(texture) as usize, self.field(texture, Field::FirstTexel));
        if let Some(&known) = self.levels.get(&top) {
            self.words.copy_within(known..known + HEADER as usize, own);
            return Ok(());
        }
        self.levels.insert(top, own);
        let (mut size, mut first, mut count) = (self.size(texture), top as usize, 1);
        while let Some((smaller, words)) = mipmaps::next_level(size, &self.words[first..], is_volume) {
            self.check_room(words.len())?;
            (size, first) = (smaller, self.words.len());
            self.words.extend(words);
            self.words[own + Field::FirstTexel as usize + count] = first as u32;
            count += 1;
        }
        self.words[own + Field::Levels as usize] = count as u32;
        Ok(())
    }

    /// The handle of the same texels as one 2D texture of one level, with the layers below each other.
    pub fn strip(texture: u32) -> u32 {
        texture + (1 << State::BITS)
    }

    /// One for the layers, and one for their strip. The texels follow them, unless they are at `shared`.
    fn add_headers(&mut self, [width, height, layers]: [u32; 3], unit: u32, shared: Option<u32>) -> u32 {
        let start = (self.words.len() as u32).next_multiple_of(HEADER);
        let first = shared.unwrap_or(start + 2 * HEADER);
        for (position, [height, layers]) in [(start, [height, layers]), (start + HEADER, [height * layers, 1])] {
            self.words.resize(position as usize, 0);
            self.words.extend([width, height, layers, unit, 1, first]);
        }
        self.words.resize((start + 2 * HEADER) as usize, 0);
        (start / HEADER) << State::BITS
    }

    fn check_room(&self, words: usize) -> Result<()> {
        if words.saturating_add(self.words.len() + 2 * HEADER as usize) / 2 > MAX_TEXELS {
            return Err(Error::new(Code::Limit, format!("the textures are past the limit of {MAX_TEXELS} texels"))
                .with_help("use fewer or smaller textures"));
        }
        Ok(())
    }

    pub fn size(&self, texture: u32) -> [u32; 3] {
        [Field::Width, Field::Height, Field::Layers].map(|field| self.field(texture, field))
    }

    pub fn field(&self, texture: u32, field: Field) -> u32 {
        self.word(header(texture) + field as u32)
    }

    #[inline(always)]
    pub fn word(&self, position: u32) -> u32 {
        self.words.get(position as usize).copied().unwrap_or(0)
    }
}
