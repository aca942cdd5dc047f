//! Lays storage buffers out as a host would, in the textures that they are lowered to.

use half::f16;

use super::layout::Placed;
use super::values::Values;
use crate::diagnostic::Result;
use crate::ir::{Kind, Module, Scalar};
use crate::render::Texture;
use crate::render::table::Texels;

/// Of all buffers together.
pub const MAX_BYTES: usize = 1 << 26;

/// In texels. Rows wrap even in a small buffer, and not where a mask would say.
const LEAST_WIDTH: usize = 5;

#[derive(Clone, Copy)]
pub struct Uploaded {
    pub bytes: u32,
    /// The handle of the texture with a word in each texel.
    pub rgba8: u32,
    /// The handle of the texture with four words in each texel.
    pub rgba32ui: u32,
}

/// `None` if the buffer takes more than the `room` that is left.
pub fn upload(module: &Module, values: &Values, texels: &mut Texels, room: &mut usize) -> Result<Option<Uploaded>> {
    let mut buffer = Buffer { module, bytes: Vec::new(), room: *room };
    let mut scalars = values.places.iter().zip(values.words()).enumerate();
    let fits = scalars.try_for_each(|(index, (&place, word))| match module.types.kind(place.ty) {
        Kind::RuntimeArray(_) => buffer.write_array(place, values.arrays.get(&index)),
        _ => buffer.write(place, 0, word),
    });
    *room -= buffer.bytes.len();
    fits.map(|()| add_textures(&buffer.bytes, texels)).transpose()
}

struct Buffer<'a> {
    module: &'a Module,
    bytes: Vec<u8>,
    room: usize,
}

impl Buffer<'_> {
    fn reach(&mut self, end: usize) -> Option<()> {
        (end <= self.room).then(|| self.bytes.resize(end.max(self.bytes.len()), 0))
    }

    /// Writes a scalar `shift` bytes past its place.
    fn write(&mut self, place: Placed, shift: u32, word: u32) -> Option<()> {
        let size = place.bits(self.module) as usize / 8;
        let is_half = size == 2 && place.ty.is(Scalar::Float);
        let stored = if is_half { f16::from_f32(f32::from_bits(word)).to_bits().into() } else { word };
        let start = place.offset.saturating_add(shift) as usize;
        self.reach(start.checked_add(size)?)?;
        self.bytes[start..][..size].copy_from_slice(&stored.to_le_bytes()[..size]);
        Some(())
    }

    fn write_array(&mut self, place: Placed, elements: Option<&Values>) -> Option<()> {
        let module = self.module;
        let start_of = |index: usize| place.part(module, index as u32).map(|element| element.offset);
        // The last element has its padding too, or it would not count towards the length.
        self.reach(start_of(elements.map_or(0, Values::length))? as usize)?;
        let Some(elements) = elements else { return Some(()) };
        let slots = elements.places.len();
        elements.words().enumerate().try_for_each(|(index, word)| {
            self.write(elements.places[index % slots], start_of(index / slots)? - place.offset, word)
        })
    }
}

fn add_textures(bytes: &[u8], texels: &mut Texels) -> Result<Uploaded> {
    let width = ((bytes.len() / 4).isqrt() | 1).max(LEAST_WIDTH);
    let in_rows = |texel: usize| {
        let mut padded = bytes.to_vec();
        padded.resize(bytes.len().max(1).next_multiple_of(width * texel), 0);
        padded
    };
    let rgba = in_rows(4);
    let rgba8 = texels.add(&[&Texture::from_rgba8(width as u32, (rgba.len() / 4 / width) as u32, &rgba)?])?;
    let words: Vec<u32> = in_rows(16).as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    Ok(Uploaded { bytes: bytes.len() as u32, rgba8, rgba32ui: texels.add_words(width as u32, &words)? })
}
