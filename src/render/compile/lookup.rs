//! Texture operations, as arithmetic around reads of the texel table. A texture has one level.

use smallvec::smallvec;

use super::arithmetic::SELECT;
use super::buffers::table_word;
use super::cube;
use super::draft::{Draft, Reg, Regs, component, each, scalar};
use super::float::{floor, min, nearest_within};
use crate::ir::{Access, Dimension, Image, Level, Lookup, Scalar};
use crate::render::machine::Action;
use crate::render::table::{Field, Texels, WHOLE_WORDS};

/// Filtering weighs texels in steps of 1/256, as GPUs do. So a coordinate that misses a texel's centre by a rounding
/// error still gives exactly that texel.
const SUBTEXELS: f32 = 256.0;

pub fn compile(draft: &mut Draft, texels: &Texels, image: Image, how: Lookup, operands: &[&[Reg]]) -> Regs {
    let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
    let (handle, reference) = (component(operand(0), 0), how.compare.then(|| component(operand(2), 0)));
    let mut field = |field: Field| table_word(draft, texels, handle, field as u32);
    let size = [Field::Width, Field::Height, Field::Layers].map(&mut field);
    let (unit, first_texel) = (field(Field::Unit), field(Field::FirstTexel));
    let mut reader = Reader { draft, texels, image, reference, size, unit, first_texel };
    let offset = if how.offset { operand(operands.len() - 1) } else { &[] };
    let level = |index: usize| if how.level == Level::Explicit { component(operand(index), 0) } else { Reg::ZERO };
    let stored = match how.access {
        Access::Size => return reader.size_query(level(1)),
        Access::Levels => return smallvec![Reg::of(1u32)],
        Access::Fetch => return reader.fetch(operand(1), level(2), offset),
        Access::Gather(channel) => reader.gather(operand(1), offset, channel as usize),
        Access::Sample | Access::Eval => reader.sample(operand(1), offset, how.access),
    };
    reader.scaled(stored)
}

struct Reader<'a> {
    draft: &'a mut Draft,
    texels: &'a Texels,
    image: Image,
    /// The depth to compare with.
    reference: Option<Reg>,
    /// The width, the height and the layers, of which a cube has six.
    size: [Reg; 3],
    unit: Reg,
    first_texel: Reg,
}

/// The texel to read along one axis; if it is filtered, also the next one and that one's weight.
#[derive(Clone, Copy)]
struct Taps {
    first: Reg,
    second: Option<(Reg, Reg)>,
}

impl Taps {
    fn only(first: Reg) -> Taps {
        Taps { first, second: None }
    }
}

impl Reader<'_> {
    /// What the shader sees of the stored channels.
    fn scaled(&mut self, stored: Regs) -> Regs {
        if self.reference.is_some() {
            stored
        } else if self.image.texel == Scalar::Float {
            each!(self.draft, |stored: f32| stored / 65_535.0)
        } else {
            let unit = [self.unit];
            each!(self.draft, |stored: f32, unit: i32| nearest_within(stored / unit as f32, 65_535.0))
        }
    }

    /// The axes that are filtered and that shrink with the level. The layers come after them.
    fn spatial_axes(&self) -> usize {
        if self.image.dimension == Dimension::Volume { 3 } else { 2 }
    }

    fn size_at(&mut self, level: Reg) -> [Reg; 3] {
        let mut reduced = self.size;
        for (reduced, size) in reduced.iter_mut().zip(self.size).take(self.spatial_axes()) {
            *reduced = scalar!(self.draft, |size: u32, level: u32| size.unbounded_shr(level).max(1));
        }
        reduced
    }

    fn size_query(&mut self, level: Reg) -> Regs {
        let [width, height, layers] = self.size_at(level);
        match self.image.dimension {
            Dimension::LayeredLine => smallvec![width, layers],
            Dimension::LayeredCube => smallvec![width, height, scalar!(self.draft, |layers: u32| layers / 6)],
            _ => smallvec![width, height, layers],
        }
    }

    /// A coordinate as column, row and layer.
    fn along_axes(&self, coordinate: &[Reg]) -> [Reg; 3] {
        let [x, y, z] = [0, 1, 2].map(|axis| coordinate.get(axis).copied().unwrap_or(Reg::ZERO));
        if self.image.dimension == Dimension::LayeredLine { [x, Reg::ZERO, y] } else { [x, y, z] }
    }

    /// A smaller level is every 2nd, 4th or 8th texel of the only one. Outside it there is zero, as in WebGL.
    fn fetch(&mut self, coordinate: &[Reg], level: Reg, offset: &[Reg]) -> Regs {
        let (coordinate, mut offset) = (self.along_axes(coordinate), self.along_axes(offset));
        if self.image.dimension == Dimension::Attachment {
            for (offset, axis) in offset.iter_mut().zip(0..2) {
                let centre = self.draft.push(Action::Position(axis), &[]);
                *offset = scalar!(self.draft, |centre: f32| centre as u32);
            }
        }
        let (size, mut inside, mut index) = (self.size_at(level), Reg::of(true), Reg::ZERO);
        for axis in (0..3).rev() {
            let is_layer = axis == self.spatial_axes();
            let (at, offset, size, stride) = (coordinate[axis], offset[axis], size[axis], self.size[axis]);
            let level = if is_layer { Reg::ZERO } else { level };
            let at = scalar!(self.draft, |at: u32, offset: u32| at.wrapping_add(offset));
            inside = scalar!(self.draft, |inside: bool, at: u32, size: u32| inside && at < size);
            let at = scalar!(self.draft, |at: u32, level: u32| at.unbounded_shl(level));
            index = scalar!(self.draft, |index: u32, stride: u32, at: u32| index.wrapping_mul(stride).wrapping_add(at));
        }
        let stored = self.texel(index);
        let mut found = self.scaled(stored);
        // Only a lowered buffer has whole words, and it is only fetched from.
        if self.image.texel == Scalar::Uint && self.unit.constant().is_none_or(|unit| unit == WHOLE_WORDS) {
            let (first, unit) = (self.first_texel, self.unit);
            let position = scalar!(self.draft, |first: u32, index: u32| first.wrapping_add(index << 2));
            let words = [0, 1, 2, 3].map(|channel| table_word(self.draft, self.texels, position, channel));
            let is_whole = scalar!(self.draft, |unit: u32| unit == WHOLE_WORDS);
            found = self.draft.each(SELECT, &[&[is_whole], &words, &found]);
        }
        self.draft.each(SELECT, &[&[inside], &found, &[Reg::ZERO]])
    }

    /// A float coordinate in texels from the texture's edges. Outside a 3D texture, the last is the layer's number.
    fn in_texels(&mut self, coordinate: &[Reg], offset: &[Reg], access: Access) -> [Reg; 3] {
        let mut point = self.along_axes(coordinate);
        if self.image.dimension.is_cube() {
            point = cube::face(self.draft, point);
        }
        if let (Dimension::LayeredCube, Some(&cube)) = (self.image.dimension, coordinate.get(3)) {
            let (face, layers) = (point[2], self.size[2]);
            point[2] = scalar!(self.draft, |face: f32, cube: f32, layers: i32| {
                face + 6.0 * nearest_within(cube, (layers / 6 - 1) as f32) as f32
            });
        }
        for (axis, scaled) in point.iter_mut().enumerate().take(self.spatial_axes()) {
            let (mut at, size) = (*scaled, self.size[axis]);
            if access != Access::Eval {
                at = scalar!(self.draft, |at: f32, size: i32| at * size as f32);
            }
            if let Some(&offset) = offset.get(axis) {
                at = scalar!(self.draft, |at: f32, offset: i32| at + offset as f32);
            }
            *scaled = at;
        }
        point
    }

    fn layer(&mut self, at: Reg) -> Taps {
        let layers = self.size[2];
        Taps::only(scalar!(self.draft, |at: f32, layers: i32| nearest_within(at, layers as f32 - 1.0)))
    }

    fn sample(&mut self, coordinate: &[Reg], offset: &[Reg], access: Access) -> Regs {
        let point = self.in_texels(coordinate, offset, access);
        let taps = [0, 1, 2].map(|axis| {
            if axis == self.spatial_axes() {
                return self.layer(point[axis]);
            }
            let size = self.size[axis];
            let last = scalar!(self.draft, |size: i32| size as f32 - 1.0);
            self.taps(point[axis], last)
        });
        self.filter(&taps, Reg::ZERO)
    }

    /// One channel of each of the four texels that a sample would blend.
    fn gather(&mut self, coordinate: &[Reg], offset: &[Reg], channel: usize) -> Regs {
        let point = self.in_texels(coordinate, offset, Access::Sample);
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let (at, size) = (point[axis], self.size[axis]);
            let after = scalar!(self.draft, |at: f32, size: i32| {
                nearest_within((at + 0.5) * SUBTEXELS, size as f32 * SUBTEXELS) / SUBTEXELS as u32
            });
            let before = scalar!(self.draft, |after: u32| after.saturating_sub(1));
            [before, scalar!(self.draft, |after: u32, size: u32| after.min(size.saturating_sub(1)))].map(Taps::only)
        });
        let layer = self.layer(point[2]);
        let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
        corners.iter().map(|&(x, y)| component(&self.filter(&[x, y, layer], Reg::ZERO), channel)).collect()
    }

    /// `at` is in texels, from the texture's edge.
    fn taps(&mut self, at: Reg, last: Reg) -> Taps {
        if self.image.texel != Scalar::Float {
            return Taps::only(scalar!(self.draft, |at: f32, last: f32| nearest_within(floor(at), last)));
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
        let first = self.first_texel;
        let position = scalar!(self.draft, |first: u32, index: u32| first.wrapping_add(index << 1));
        let mut channels = Regs::new();
        for half in 0..2 {
            let pair = table_word(self.draft, self.texels, position, half);
            channels.push(scalar!(self.draft, |pair: u32| (pair & 0xffff) as f32));
            channels.push(scalar!(self.draft, |pair: u32| (pair >> 16) as f32));
        }
        let (Some(reference), depth) = (self.reference, channels[0]) else { return channels };
        smallvec![scalar!(self.draft, |reference: f32, depth: f32| f32::from(min(reference, 1.0) <= depth / 65_535.0))]
    }
}
