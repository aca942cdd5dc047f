//! Texture operations, as arithmetic around reads of the texel table. A texture has one level.

use smallvec::smallvec;

use super::arithmetic::SELECT;
use super::draft::{Draft, Reg, Regs, component, each, scalar};
use super::float::{floor, max, min, nearest_within};
use crate::ir::{Access, Dimension, Image, Lookup, Scalar};
use crate::render::machine::Action;
use crate::render::texture::{Field, Texels};

/// Filtering weighs texels in steps of 1/256, as GPUs do. So a coordinate that misses a texel's centre by a rounding
/// error still gives exactly that texel.
const SUBTEXELS: f32 = 256.0;

pub fn compile(draft: &mut Draft, texels: &Texels, image: Image, how: Lookup, operands: &[&[Reg]]) -> Regs {
    let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
    let reference = how.compare.then(|| component(operand(2), 0));
    let mut reader = Reader { draft, texels, image, reference, handle: component(operand(0), 0), size: [Reg::ZERO; 3] };
    reader.size = [Field::Width, Field::Height, Field::Layers].map(|field| reader.word(reader.handle, field as u32));
    let offset = if how.offset { operand(operands.len() - 1) } else { &[] };
    let stored = match how.access {
        Access::Size | Access::Levels => return reader.size_at(operand(1)),
        Access::Fetch => reader.fetch(operand(1), operand(2), offset),
        Access::Sample | Access::Eval | Access::Gather(_) => reader.sample(operand(1), offset, how.access),
    };
    if how.compare {
        stored
    } else if image.texel == Scalar::Float {
        each!(reader.draft, |stored: f32| stored / 65_535.0)
    } else {
        let unit = [reader.word(reader.handle, Field::Unit as u32)];
        each!(reader.draft, |stored: f32, unit: i32| nearest_within(stored / unit as f32, 65_535.0))
    }
}

struct Reader<'a> {
    draft: &'a mut Draft,
    texels: &'a Texels,
    image: Image,
    /// The depth to compare with.
    reference: Option<Reg>,
    handle: Reg,
    size: [Reg; 3],
}

/// The texel to read along one axis; if it is filtered, also the next one and that one's weight.
#[derive(Clone, Copy)]
struct Taps {
    first: Reg,
    second: Option<(Reg, Reg)>,
}

impl Reader<'_> {
    fn word(&mut self, position: Reg, offset: u32) -> Reg {
        match position.constant() {
            Some(position) => Reg::Constant(self.texels.word(position.wrapping_add(offset))),
            None => self.draft.push(Action::Texel(offset), &[position]),
        }
    }

    fn size_at(&mut self, level: &[Reg]) -> Regs {
        let size = self.size;
        let mut reduced = each!(self.draft, |size: u32, level: u32| size.unbounded_shr(level).max(1));
        if self.image.dimension == Dimension::Layered {
            reduced[2] = size[2];
        }
        reduced
    }

    /// A smaller level is every 2nd, 4th or 8th texel of the only one. Outside it there is zero, as in WebGL.
    fn fetch(&mut self, coordinate: &[Reg], level: &[Reg], offset: &[Reg]) -> Regs {
        let (size, mut inside) = (self.size_at(level), Reg::of(true));
        let taps = [0, 1, 2].map(|axis| {
            let [at, offset] = [coordinate, offset].map(|vector| vector.get(axis).copied().unwrap_or(Reg::ZERO));
            let is_layer = axis == 2 && self.image.dimension == Dimension::Layered;
            let (size, level) = (size[axis], if is_layer { Reg::ZERO } else { component(level, 0) });
            let at = scalar!(self.draft, |at: u32, offset: u32| at.wrapping_add(offset));
            inside = scalar!(self.draft, |inside: bool, at: u32, size: u32| inside && at < size);
            Taps { first: scalar!(self.draft, |at: u32, level: u32| at.unbounded_shl(level)), second: None }
        });
        let found = self.filter(&taps, Reg::ZERO);
        self.draft.each(SELECT, &[&[inside], &found, &[Reg::ZERO]])
    }

    fn sample(&mut self, coordinate: &[Reg], offset: &[Reg], access: Access) -> Regs {
        let mut coordinate = [0, 1, 2].map(|axis| coordinate.get(axis).copied().unwrap_or(Reg::ZERO));
        if self.image.dimension == Dimension::Cube {
            coordinate = cube_face(self.draft, coordinate);
        }
        let taps = [0, 1, 2].map(|axis| {
            let (mut at, size) = (coordinate[axis], self.size[axis]);
            let last = scalar!(self.draft, |size: i32| size as f32 - 1.0);
            if axis == 2 && self.image.dimension != Dimension::Volume {
                return Taps {
                    first: scalar!(self.draft, |at: f32, last: f32| nearest_within(at, last)),
                    second: None,
                };
            }
            if access == Access::Sample {
                at = scalar!(self.draft, |at: f32, size: i32| at * size as f32);
            }
            if let Some(&offset) = offset.get(axis) {
                at = scalar!(self.draft, |at: f32, offset: i32| at + offset as f32);
            }
            self.taps(at, last)
        });
        self.filter(&taps, Reg::ZERO)
    }

    /// `at` is in texels, from the texture's edge.
    fn taps(&mut self, at: Reg, last: Reg) -> Taps {
        if self.image.texel != Scalar::Float {
            let first = scalar!(self.draft, |at: f32, last: f32| nearest_within(floor(at), last));
            return Taps { first, second: None };
        }
        let at = scalar!(self.draft, |at: f32, last: f32| nearest_within((at - 0.5) * SUBTEXELS, last * SUBTEXELS));
        let first = scalar!(self.draft, |at: u32| at / SUBTEXELS as u32);
        let second = scalar!(self.draft, |at: u32| at.div_ceil(SUBTEXELS as u32));
        let weight = scalar!(self.draft, |at: u32| (at % SUBTEXELS as u32) as f32 / SUBTEXELS);
        Taps { first, second: Some((second, weight)) }
    }

    /// Blends along the last of `axes`. `outer` counts the layers, rows or texels that the later axes skip.
    fn filter(&mut self, axes: &[Taps], outer: Reg) -> Regs {
        let Some((taps, inner)) = axes.split_last() else { return self.texel(outer) };
        let size = self.size[inner.len()];
        let start = scalar!(self.draft, |outer: u32, size: u32| outer.wrapping_mul(size));
        let mut read = |at: Reg| {
            let index =
                if start == Reg::ZERO { at } else { scalar!(self.draft, |start: u32, at: u32| start.wrapping_add(at)) };
            self.filter(inner, index)
        };
        let near = read(taps.first);
        let Some((second, weight)) = taps.second else { return near };
        let (far, weight) = (read(second), [weight]);
        each!(self.draft, |near: f32, far: f32, weight: f32| near + (far - near) * weight)
    }

    /// The channels as floats up to 65,535, or whether the depth test passes.
    fn texel(&mut self, index: Reg) -> Regs {
        let handle = self.handle;
        let position = scalar!(self.draft, |handle: u32, index: u32| handle.wrapping_add(index << 1));
        let mut channels = Regs::new();
        for half in 0..2 {
            let pair = self.word(position, Field::FirstTexel as u32 + half);
            channels.push(scalar!(self.draft, |pair: u32| (pair & 0xffff) as f32));
            channels.push(scalar!(self.draft, |pair: u32| (pair >> 16) as f32));
        }
        let (Some(reference), depth) = (self.reference, channels[0]) else { return channels };
        smallvec![scalar!(self.draft, |reference: f32, depth: f32| f32::from(min(reference, 1.0) <= depth / 65_535.0))]
    }
}

/// The coordinates on the face that a direction points at, and the face's number: +X, -X, +Y, -Y, +Z, -Z.
fn cube_face(draft: &mut Draft, [x, y, z]: [Reg; 3]) -> [Reg; 3] {
    let along_z = scalar!(draft, |x: f32, y: f32, z: f32| z.abs() >= max(x.abs(), y.abs()));
    let along_y = scalar!(draft, |x: f32, y: f32| y.abs() >= x.abs());
    let mut by_axis = |[if_x, if_y, if_z]: [Reg; 3]| {
        let not_z = draft.apply(SELECT, &[along_y, if_y, if_x]);
        draft.apply(SELECT, &[along_z, if_z, not_z])
    };
    let (major, axis) = (by_axis([x, y, z]), by_axis([0u32, 1, 2].map(Reg::of)));
    let (across, down) = (by_axis([z, x, x]), by_axis([y, z, y]));
    let u = scalar!(draft, |across: f32, major: f32, axis: u32| {
        0.5 + 0.5 * across / [-major, major.abs(), major][axis.min(2) as usize]
    });
    let v = scalar!(draft, |down: f32, major: f32, axis: u32| {
        0.5 + 0.5 * down / if axis == 1 { major } else { -major.abs() }
    });
    [u, v, scalar!(draft, |axis: u32, major: f32| 2.0 * axis as f32 + f32::from(major < 0.0))]
}
