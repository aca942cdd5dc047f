//! How a texture is sampled.

/// A texture's filter, mip levels and wrap modes. The default is linear and clamped, with one level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
#[must_use]
pub struct Sampler {
    filter: Filter,
    mipmaps: Mipmaps,
    wrap: AddressMode,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    wrap_v: Option<AddressMode>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    wrap_w: Option<AddressMode>,
}

/// What lies between the centres of texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Filter {
    /// A blend.
    #[default]
    Linear,
    /// The nearest texel.
    Nearest,
}

/// Whether a texture has smaller levels, and what lies between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Mipmaps {
    /// There is only the picture itself.
    #[default]
    None,
    /// The nearest level.
    Nearest,
    /// A blend of two levels.
    Linear,
}

/// What lies past a texture's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AddressMode {
    /// The texels at the edge.
    #[default]
    Clamp,
    /// The texture again.
    Repeat,
    /// The texture again, mirrored each time.
    Mirror,
}

impl Sampler {
    /// Sets the filter within a level.
    pub fn filter(self, filter: Filter) -> Self {
        Sampler { filter, ..self }
    }

    /// Gives the texture mip levels, each made from the one before with a linear filter.
    pub fn mipmaps(self, mipmaps: Mipmaps) -> Self {
        Sampler { mipmaps, ..self }
    }

    /// Sets the wrap mode of every axis that has none of its own.
    pub fn wrap(self, wrap: AddressMode) -> Self {
        Sampler { wrap, ..self }
    }

    /// Sets the wrap mode of the second axis.
    pub fn wrap_v(self, wrap: AddressMode) -> Self {
        Sampler { wrap_v: Some(wrap), ..self }
    }

    /// Sets the wrap mode of the third axis.
    pub fn wrap_w(self, wrap: AddressMode) -> Self {
        Sampler { wrap_w: Some(wrap), ..self }
    }

    pub(super) fn state(self) -> State {
        let [u, v, w] = [None, self.wrap_v, self.wrap_w].map(|own| own.unwrap_or(self.wrap) as u32);
        State(1 | (self.filter as u32) << 1 | (self.mipmaps as u32) << 2 | u << 4 | v << 6 | w << 8)
    }
}

/// A sampler as the low bits of a texture's handle. They are zero if none was given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State(pub u32);

impl State {
    pub const BITS: u32 = 10;
    const MASK: u32 = (1 << Self::BITS) - 1;

    #[inline(always)]
    pub fn of(handle: u32) -> State {
        State(handle & Self::MASK)
    }

    /// The handle of the same texture with this sampler, if one was given.
    #[inline(always)]
    pub fn onto(self, handle: u32) -> u32 {
        if self.is_given() { handle & !Self::MASK | self.0 } else { handle }
    }

    #[inline(always)]
    pub fn is_given(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub fn filter(self) -> Filter {
        if self.0 & 2 == 0 { Filter::Linear } else { Filter::Nearest }
    }

    #[inline(always)]
    pub fn mipmaps(self) -> Mipmaps {
        [Mipmaps::None, Mipmaps::Nearest, Mipmaps::Linear][(self.0 >> 2 & 3).min(2) as usize]
    }

    #[inline(always)]
    pub fn wrap(self, axis: usize) -> AddressMode {
        [AddressMode::Clamp, AddressMode::Repeat, AddressMode::Mirror][(self.0 >> (4 + 2 * axis) & 3).min(2) as usize]
    }

    pub fn clamped(self) -> State {
        State(self.0 & 0xf)
    }
}
