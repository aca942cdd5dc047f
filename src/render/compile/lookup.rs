//! Texture operations, as arithmetic around reads of the texel table.

use smallvec::smallvec;

use super::arithmetic::SELECT;
use super::buffers::table_word;
use super::draft::{Draft, Reg, Regs, component, each, scalar};
use super::float::{floor, min, nearest_within};
use super::taps::{Taps, is_nearest};
use super::{cube, levels};
use crate::Stage;
use crate::ir::{Access, Dimension, Image, Level, Lookup, Scalar};
use crate::render::machine::Action;
use crate::render::sampler::State;
use crate::render::table::{Field, Texels, WHOLE_WORDS, header};
use crate::render::{AddressMode, Filter, Mipmaps};

pub fn compile(
    draft: &mut Draft,
    texels: &Texels,
    stage: Stage,
    image: Image,
    how: Lookup,
    operands: &[&[Reg]],
) -> Regs {
    let operand = |index: usize| operands.get(index).copied().unwrap_or_default();
    let (handle, reference) = (component(operand(0), 0), how.compare.then(|| component(operand(2), 0)));
    let state = if texels.has_samplers { scalar!(draft, |handle: u32| State::of(handle).0) } else { Reg::ZERO };
    let header = scalar!(draft, |handle: u32| header(handle));
    let mut field = |field: Field| table_word(draft, texels, header, field as u32);
    let size = [Field::Width, Field::Height, Field::Layers].map(&mut field);
    let (unit, first_texel) = (field(Field::Unit), field(Field::FirstTexel));
    let levels = if texels.has_samplers { field(Field::Levels) } else { Reg::of(1u32) };
    let mut reader = Reader { draft, texels, image, reference, header, state, levels, size, unit, first_texel };
    let offset = if how.offset { operand(operands.len() - 1) } else { &[] };
    let level = |index: usize| if how.level == Level::Explicit { component(operand(index), 0) } else { Reg::ZERO };
    let stored = match how.access {
        Access::Size => return reader.size_query(level(1)),
        Access::Levels => return smallvec![levels],
        Access::Fetch => return reader.fetch(operand(1), level(2), offset),
        Access::Gather(channel) => reader.gather(operand(1), offset, channel as usize),
        Access::Sample if reader.may_have_levels() && (stage == Stage::Fragment || !how.needs_derivatives()) => {
            let given = [2, 3].map(|index| operand(index + usize::from(how.compare)));
            let detail = levels::detail(reader.draft, (image.dimension, size), how.level, operand(1), given);
            reader.sample_levels(operand(1), offset, detail)
        }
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
    header: Reg,
    /// The sampler.
    state: Reg,
    levels: Reg,
    /// The width, the height and the layers of the level that is read. A cube has six layers.
    size: [Reg; 3],
    unit: Reg,
    first_texel: Reg,
}

impl Reader<'_> {
    /// False only if the sampler is known, and fails the test.
    fn may(&self, test: impl Fn(State) -> bool) -> bool {
        self.state.constant().is_none_or(|state| test(State(state)))
    }

    fn may_have_levels(&self) -> bool {
        self.levels != Reg::of(1u32) && self.may(|state| state.mipmaps() != Mipmaps::None)
    }

    fn at_level(&mut self, level: Reg) -> Reader<'_> {
        let (size, header) = (self.size_at(level), self.header);
        let position = scalar!(self.draft, |header: u32, level: u32| header.wrapping_add(level.min(31)));
        let first_texel = table_word(self.draft, self.texels, position, Field::FirstTexel as u32);
        Reader { draft: self.draft, size, first_texel, ..*self }
    }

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

    /// Outside the texture there is zero, as in WebGL.
    fn fetch(&mut self, coordinate: &[Reg], level: Reg, offset: &[Reg]) -> Regs {
        let levels = self.levels;
        if levels == Reg::of(1u32) {
            return self.fetch_sparsely(coordinate, level, offset);
        }
        let stored = scalar!(self.draft, |level: u32, levels: u32| level.min(levels.saturating_sub(1)));
        let beyond = scalar!(self.draft, |level: u32, stored: u32| level.wrapping_sub(stored));
        self.at_level(stored).fetch_sparsely(coordinate, beyond, offset)
    }

    /// A level that is not stored is every 2nd, 4th or 8th texel of this one.
    fn fetch_sparsely(&mut self, coordinate: &[Reg], level: Reg, offset: &[Reg]) -> Regs {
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

    fn sample_levels(&mut self, coordinate: &[Reg], offset: &[Reg], detail: Reg) -> Regs {
        let [first, second, weight] = levels::choose(self.draft, detail, self.levels, self.state);
        let near = self.at_level(first).sample(coordinate, offset, Access::Sample);
        if weight == Reg::ZERO || !self.may(|state| state.mipmaps() == Mipmaps::Linear) {
            return near;
        }
        let far = self.at_level(second).sample(coordinate, offset, Access::Sample);
        self.blend(&near, &far, weight)
    }

    fn sample(&mut self, coordinate: &[Reg], offset: &[Reg], access: Access) -> Regs {
        let point = self.in_texels(coordinate, offset, access);
        let is_nearest =
            if self.image.texel == Scalar::Float { is_nearest(self.draft, self.state) } else { Reg::of(true) };
        let taps = [0, 1, 2].map(|axis| self.taps(point[axis], axis, is_nearest));
        self.read(taps)
    }

    /// One channel of each of the four texels that a sample would blend.
    fn gather(&mut self, coordinate: &[Reg], offset: &[Reg], channel: usize) -> Regs {
        let point = self.in_texels(coordinate, offset, Access::Sample);
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            if !self.may(State::is_given) {
                return Taps::around(self.draft, point[axis], self.size[axis]);
            }
            let taps = Taps::unbounded(self.draft, point[axis], Reg::of(false));
            self.bounded(taps, axis).apart()
        });
        let layer = self.layer(point[2]);
        let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
        corners.iter().map(|&(x, y)| component(&self.read([x, y, layer]), channel)).collect()
    }

    /// A cube with a sampler has no seams.
    fn may_cross_edges(&self) -> bool {
        self.image.dimension.is_cube() && self.may(State::is_given)
    }

    /// `at` is in texels, from the texture's edge.
    fn taps(&mut self, at: Reg, axis: usize, is_nearest: Reg) -> Taps {
        let size = self.size[axis];
        let is_special = |state: State| state.filter() != Filter::Linear || state.wrap(axis) != AddressMode::Clamp;
        if axis == self.spatial_axes() {
            self.layer(at)
        } else if self.may(is_special) || self.may_cross_edges() {
            let taps = Taps::unbounded(self.draft, at, is_nearest);
            self.bounded(taps, axis)
        } else if self.image.texel == Scalar::Float {
            Taps::clamped(self.draft, at, size)
        } else {
            Taps::only(scalar!(self.draft, |at: f32, size: i32| nearest_within(floor(at), size as f32 - 1.0)))
        }
    }

    fn bounded(&mut self, taps: Taps, axis: usize) -> Taps {
        match (self.image.dimension.is_cube(), taps.second) {
            (true, Some(_)) => taps,
            (true, None) => taps.wrapped(self.draft, self.size[axis], Reg::ZERO, axis),
            (false, _) => taps.wrapped(self.draft, self.size[axis], self.state, axis),
        }
    }

    fn read(&mut self, taps @ [x, y, layer]: [Taps; 3]) -> Regs {
        if !self.may_cross_edges() {
            return self.filter(&taps, Reg::ZERO);
        }
        self.along(y, |reader, y| {
            reader.along(x, |reader, x| {
                let index = cube::texel_index(reader.draft, [x, y, layer.first], reader.size[0]);
                reader.texel(index)
            })
        })
    }

    /// Blends what `read` gives at the taps of one axis.
    fn along(&mut self, taps: Taps, read: impl Fn(&mut Self, Reg) -> Regs) -> Regs {
        let near = read(self, taps.first);
        let Some((second, weight)) = taps.second else { return near };
        let far = read(self, second);
        self.blend(&near, &far, weight)
    }

    fn blend(&mut self, near: &[Reg], far: &[Reg], weight: Reg) -> Regs {
        let weight = [weight];
        each!(self.draft, |near: f32, far: f32, weight: f32| near + (far - near) * weight)
    }

    /// Blends along the last of `axes`. `outer` counts the layers, rows or texels that the later axes skip.
    fn filter(&mut self, axes: &[Taps], outer: Reg) -> Regs {
        let Some((taps, inner)) = axes.split_last() else { return self.texel(outer) };
        let size = self.size[inner.len()];
        let start = scalar!(self.draft, |outer: u32, size: u32| outer.wrapping_mul(size));
        self.along(*taps, |reader, at| {
            let index = if start == Reg::ZERO {
                at
            } else {
                scalar!(reader.draft, |start: u32, at: u32| start.wrapping_add(at))
            };
            reader.filter(inner, index)
        })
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
