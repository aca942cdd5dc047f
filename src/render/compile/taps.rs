//! Finds the texels that a lookup reads along one axis.

use super::draft::{Draft, Reg, scalar};
use super::float::{clamp, floor, nearest_within, round_even};
use crate::render::sampler::State;
use crate::render::{AddressMode, Filter};

/// Filtering weighs texels in steps of 1/256, as GPUs do. So a coordinate that misses a texel's centre by a rounding
/// error still gives exactly that texel.
const SUBTEXELS: f32 = 256.0;

/// The texel to read along one axis; if it is filtered, also the next one and that one's weight.
#[derive(Clone, Copy)]
pub struct Taps {
    pub first: Reg,
    pub second: Option<(Reg, Reg)>,
}

impl Taps {
    pub fn only(first: Reg) -> Taps {
        Taps { first, second: None }
    }

    /// With a linear filter and no wrap, which is the quickest. `at` is in texels, from the texture's edge.
    pub fn clamped(draft: &mut Draft, at: Reg, size: Reg) -> Taps {
        let last = scalar!(draft, |size: i32| size as f32 - 1.0);
        let at = scalar!(draft, |at: f32, last: f32| nearest_within((at - 0.5) * SUBTEXELS, last * SUBTEXELS));
        let first = scalar!(draft, |at: u32| at / SUBTEXELS as u32);
        let second = scalar!(draft, |at: u32| at.div_ceil(SUBTEXELS as u32));
        let weight = scalar!(draft, |at: u32| (at % SUBTEXELS as u32) as f32 / SUBTEXELS);
        Taps { first, second: Some((second, weight)) }
    }

    /// The texels on either side of `at`, clamped.
    pub fn around(draft: &mut Draft, at: Reg, size: Reg) -> [Taps; 2] {
        let after = scalar!(draft, |at: f32, size: i32| {
            nearest_within((at + 0.5) * SUBTEXELS, size as f32 * SUBTEXELS) / SUBTEXELS as u32
        });
        let before = scalar!(draft, |after: u32| after.saturating_sub(1));
        [before, scalar!(draft, |after: u32, size: u32| after.min(size.saturating_sub(1)))].map(Taps::only)
    }

    /// As if the texture had no edges, so the numbers of the texels are signed. `is_nearest` is a bool.
    pub fn unbounded(draft: &mut Draft, at: Reg, is_nearest: Reg) -> Taps {
        const FARTHEST: f32 = (1 << 30) as f32;
        let at = scalar!(draft, |at: f32, is_nearest: bool| {
            let subtexels = if is_nearest { floor(at) * SUBTEXELS } else { round_even((at - 0.5) * SUBTEXELS) };
            clamp(subtexels, -FARTHEST, FARTHEST) as i32
        });
        let first = scalar!(draft, |at: i32| at.div_euclid(SUBTEXELS as i32));
        if is_nearest == Reg::of(true) {
            return Taps::only(first);
        }
        let weight = scalar!(draft, |at: u32| (at % SUBTEXELS as u32) as f32 / SUBTEXELS);
        Taps { first, second: Some((scalar!(draft, |first: i32| first.wrapping_add(1)), weight)) }
    }

    pub fn wrapped(self, draft: &mut Draft, size: Reg, state: Reg, axis: usize) -> Taps {
        let axis = Reg::of(axis as u32);
        let mode = scalar!(draft, |state: u32, axis: u32| State(state).wrap(axis.min(2) as usize) as u32);
        let mut wrap = |at: Reg| {
            scalar!(draft, |at: i32, size: i32, mode: u32| {
                let size = size.clamp(1, 1 << 29);
                if mode == AddressMode::Clamp as u32 {
                    at.clamp(0, size - 1)
                } else if mode == AddressMode::Repeat as u32 {
                    at.rem_euclid(size)
                } else {
                    let twice = at.rem_euclid(2 * size);
                    twice.min(2 * size - 1 - twice)
                }
            })
        };
        Taps { first: wrap(self.first), second: self.second.map(|(second, weight)| (wrap(second), weight)) }
    }

    /// The first and the second texel, each on its own.
    pub fn apart(self) -> [Taps; 2] {
        [self.first, self.second.map_or(self.first, |(second, _)| second)].map(Taps::only)
    }
}

pub fn is_nearest(draft: &mut Draft, state: Reg) -> Reg {
    scalar!(draft, |state: u32| State(state).filter() == Filter::Nearest)
}
