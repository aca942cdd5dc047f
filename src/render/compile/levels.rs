//! Chooses the mip levels that a lookup reads.

use super::arithmetic::derivative;
use super::cube;
use super::draft::{Draft, Reg, component, scalar};
use super::float::{floor, log2, max, min, nearest_within};
use crate::ir::{Axis, Dimension, Level};
use crate::render::Mipmaps;
use crate::render::sampler::State;

/// Vulkan's level of detail, before it is held within the levels that there are. `given` has the lookup's bias, level
/// or gradients.
pub fn detail(
    draft: &mut Draft,
    (dimension, size): (Dimension, [Reg; 3]),
    level: Level,
    coordinate: &[Reg],
    given: [&[Reg]; 2],
) -> Reg {
    let spatial = &coordinate[..coordinate.len().min(dimension.axes() as usize)];
    let gradients = match level {
        Level::Only => return Reg::ZERO,
        Level::Explicit => return component(given[0], 0),
        Level::Gradient => given.map(Into::into),
        Level::Implicit | Level::Bias => [Axis::X, Axis::Y].map(|axis| derivative(draft, axis, spatial)),
    };
    let [x, y] = gradients.map(|gradient| {
        let steps = if dimension.is_cube() { cube::gradient(draft, spatial, &gradient) } else { gradient };
        (0..).zip(steps).fold(Reg::ZERO, |sum, (axis, step)| {
            let size = size[if dimension.is_cube() { 0 } else { axis.min(2) }];
            scalar!(draft, |sum: f32, step: f32, size: i32| sum + (step * size as f32) * (step * size as f32))
        })
    });
    let bias = if level == Level::Bias { component(given[0], 0) } else { Reg::ZERO };
    scalar!(draft, |x: f32, y: f32, bias: f32| 0.5 * log2(max(x, y)) + bias)
}

/// The level to read, the one after it, and the weight of that.
pub fn choose(draft: &mut Draft, detail: Reg, levels: Reg, state: Reg) -> [Reg; 3] {
    let at = scalar!(draft, |detail: f32, levels: i32, state: u32| {
        let held = min(max(0.0, detail), levels as f32 - 1.0);
        match State(state).mipmaps() {
            Mipmaps::None => 0.0,
            Mipmaps::Nearest => -floor(0.5 - held),
            Mipmaps::Linear => held,
        }
    });
    let first = scalar!(draft, |at: f32| nearest_within(floor(at), 31.0));
    let second = scalar!(draft, |at: f32| nearest_within(-floor(-at), 31.0));
    [first, second, scalar!(draft, |at: f32| at - floor(at))]
}
