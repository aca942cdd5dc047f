//! Rewrites the lookups that the target lacks, mostly through a uniform that holds the texture's size.

pub mod figures;
pub mod gathers;
pub mod shapes;
pub mod strips;

use self::figures::Figures;
use crate::diagnostic::Result;
use crate::ir::Scalar::{Float, Int};
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Stage};

/// The constant offsets that every WebGL 2 takes.
const OFFSETS: std::ops::RangeInclusive<i32> = -8..=7;

struct Lowering<'a> {
    profile: &'a Profile,
    figures: Figures,
}

pub fn lower_textures(m: &mut Module, profile: &Profile) -> Result<()> {
    let has_lookups = m.uses(if profile.samplers { Uses::SPECIAL_LOOKUP } else { Uses::TEXTURE });
    if profile.samplers && !has_lookups {
        return Ok(());
    }
    let mut lowering = Lowering { profile, figures: Figures::new(m) };
    if !profile.samplers {
        // Flutter's layout gives every child its size, used or not.
        for index in 0..m.globals.len() {
            let variable = m.globals[index];
            if m.types.holds(m[variable].ty, Holds::OPAQUE) {
                lowering.figures.uniform(m, Origin::TextureSize(variable, None), Type::VEC2);
            }
        }
    }
    if has_lookups {
        m.rewrite_values(
            |m, value| matches!(m.op(value), Op::Texture(lookup) if !is_native(m, profile, value, lookup)),
            |m, value| Ok(lowering.lower(m, value)),
        )?;
    }
    lowering.figures.declare(m);
    Ok(())
}

fn image_of(m: &Module, lookup: Value) -> Option<Image> {
    m.types.as_image(m.ty(m.operand(lookup, 0)))
}

/// Whether GLSL ES 3.00 has this kind of level for the texture.
fn has_level(lookup: Lookup, image: Image) -> bool {
    match (lookup.level, image.dimension) {
        _ if !lookup.compare => true,
        (Level::Explicit, Dimension::Cube | Dimension::Layered) | (Level::Bias, Dimension::Layered) => false,
        _ => true,
    }
}

fn has_offset(m: &Module, lookup: Lookup, image: Image, offset: Value) -> bool {
    let is_small = |index| m.component_bits(offset, index).is_some_and(|bits| OFFSETS.contains(&(bits as i32)));
    let is_layered_shadow = lookup.compare && image.dimension == Dimension::Layered;
    (0..m.ty(offset).width()).all(is_small) && (!is_layered_shadow || lookup.level == Level::Gradient)
}

fn is_native(m: &Module, profile: &Profile, value: Value, lookup: Lookup) -> bool {
    let Some(image) = image_of(m, value) else { return true };
    if lookup.access == Access::Levels || lookup.access == Access::Eval {
        return lookup.access == Access::Eval;
    }
    if profile.modern_textures {
        let offset = lookup.split(m.operands(value)).offset;
        return has_level(lookup, image) && offset.is_none_or(|offset| has_offset(m, lookup, image, offset));
    }
    let lacks_gradient = lookup.level == Level::Gradient && m.stage == Stage::Vertex;
    profile.samplers && lookup.access == Access::Sample && !lookup.offset && !lacks_gradient
}

impl Lowering<'_> {
    /// The size of the top level, as floats.
    fn top_size(&mut self, m: &mut Module, texture: Value, image: Image) -> Value {
        if !self.profile.modern_textures {
            return self.figures.read(m, texture, Origin::TextureSize, Type::VEC2);
        }
        let top = m.int(0);
        self.level_size(m, texture, image, top)
    }

    /// The size of a level, as floats.
    fn level_size(&mut self, m: &mut Module, texture: Value, image: Image, level: Value) -> Value {
        if self.profile.modern_textures {
            let lookup = Lookup::plain(Access::Size, Level::Explicit);
            let size = m.compute(Op::Texture(lookup), Type::vector(Int, image.dimension.extents()), &[texture, level]);
            return m.convert(size, Float);
        }
        let top = self.top_size(m, texture, image);
        shrunk(m, top, level)
    }

    fn lower(&mut self, m: &mut Module, value: Value) -> Value {
        let (Op::Texture(mut lookup), Some(image)) = (m.op(value), image_of(m, value)) else { return value };
        let mut operands = lookup.split(m.operands(value));
        if lookup.access == Access::Levels {
            return self.figures.read(m, operands.texture, Origin::TextureLevels, Type::INT);
        }
        if lookup.access == Access::Size {
            let size = self.level_size(m, operands.texture, image, operands.level.unwrap_or(value));
            return m.convert(size, Int);
        }
        let is_layered_shadow = lookup.compare && image.dimension == Dimension::Layered;
        if !self.profile.samplers || !has_level(lookup, image) {
            self.drop_level(m, &mut lookup, &mut operands, image);
        }
        let mut at = operands.coordinate.unwrap_or(value);
        let keeps_offset = self.profile.modern_textures && !is_layered_shadow;
        let offset = operands.offset.take_if(|&mut offset| !keeps_offset || !has_offset(m, lookup, image, offset));
        if lookup.access == Access::Fetch {
            at = offset.map_or(at, |offset| displaced(m, at, offset));
            if !self.profile.modern_textures {
                return self.fetch_by_sampling(m, operands.texture, image, at, operands.level);
            }
        } else {
            if !self.profile.samplers {
                let size = self.top_size(m, operands.texture, image);
                (lookup.access, at) = (Access::Eval, m.binary(Op::Mul, at, size));
            }
            if let Some(offset) = offset {
                let offset = self.offset_in_coordinates(m, lookup, &operands, image, offset);
                at = displaced(m, at, offset);
            }
            if lookup.level == Level::Gradient && m.stage == Stage::Vertex && !self.profile.modern_textures {
                self.level_from_gradients(m, &mut lookup, &mut operands, image);
            }
        }
        (operands.coordinate, lookup.offset) = (Some(at), operands.offset.is_some());
        m.redefine(value, Op::Texture(lookup), &operands.list())
    }

    fn drop_level(&self, m: &mut Module, lookup: &mut Lookup, operands: &mut LookupOperands, image: Image) {
        if operands.level.is_some_and(|level| m.repeated_bits(level).is_none_or(|bits| bits << 1 != 0)) {
            let reason = if self.profile.samplers { "for this kind of shadow sampler" } else { "for a child shader" };
            m.warn(
                Code::DroppedLod,
                m.at,
                format!("{} cannot choose a mip level {reason}, so it is ignored", self.profile.name),
            );
        }
        let top_level = (lookup.level == Level::Explicit && self.profile.samplers)
            .then(|| m.zero(Type::vector(Float, image.dimension.axes())));
        lookup.level = if top_level.is_some() { Level::Gradient } else { Level::Implicit };
        (operands.level, operands.gradient_y) = (top_level, top_level);
    }

    /// Any filter gives a texel back unchanged at its centre. Outside the texture it is zero, as on a robust device.
    fn fetch_by_sampling(
        &mut self,
        m: &mut Module,
        texture: Value,
        image: Image,
        texel: Value,
        level: Option<Value>,
    ) -> Value {
        let corner = m.convert(texel, Float);
        let centre = m.with_literal(Op::Add, corner, 0.5f32.to_bits());
        let mut lookup = Lookup::plain(Access::Eval, Level::Implicit);
        let (operands, end) = match level {
            Some(level) => {
                (lookup.access, lookup.level) = (Access::Sample, Level::Explicit);
                let size = self.level_size(m, texture, image, level);
                let operands = [texture, m.binary(Op::Div, centre, size), m.convert(level, Float)];
                (Values::from_slice(&operands), m.repeated(Type::VEC2, 1f32.to_bits()))
            }
            None => (Values::from_slice(&[texture, centre]), self.top_size(m, texture, image)),
        };
        let (is_inside, nothing) = (is_within(m, operands[1], end), m.zero(Type::VEC4));
        let found = m.compute(Op::Texture(lookup), Type::VEC4, &operands);
        m.select(is_inside, found, nothing)
    }

    fn offset_in_coordinates(
        &mut self,
        m: &mut Module,
        lookup: Lookup,
        operands: &LookupOperands,
        image: Image,
        offset: Value,
    ) -> Value {
        let texels = m.convert(offset, Float);
        if lookup.access == Access::Eval {
            return texels;
        }
        let is_whole = |level: Value| m.number(level).is_some_and(|number| number.fract() == 0.0);
        let has_one_level = lookup.level == Level::Explicit && operands.level.is_some_and(is_whole);
        if !has_one_level && m.repeated_bits(offset) != Some(0) {
            let level = if lookup.level == Level::Explicit { "at whole mip levels" } else { "at the top mip level" };
            let message =
                format!("{} cannot take this texel offset, and its stand-in is right only {level}", self.profile.name);
            m.warn(Code::ApproximateOffset, m.at, message);
        }
        let level = match operands.level {
            Some(level) if lookup.level == Level::Explicit => {
                let level = m.convert(level, Int);
                m.with_literal(Op::Math(Math::Max), level, 0)
            }
            _ => m.int(0),
        };
        let size = self.level_size(m, operands.texture, image, level);
        let size = m.swizzle(size, 0..m.ty(offset).width());
        m.binary(Op::Div, texels, size)
    }

    fn level_from_gradients(
        &mut self,
        m: &mut Module,
        lookup: &mut Lookup,
        operands: &mut LookupOperands,
        image: Image,
    ) {
        let mut size = self.top_size(m, operands.texture, image);
        if let (Dimension::Cube, Some(direction)) = (image.dimension, operands.coordinate) {
            m.warn(Code::DroppedLod, m.at, "a vertex shader has no gradient lookup, so the mip level is estimated");
            let (edge, distance) = (m.part(size, 0), m.build(Op::Math(Math::Length), Type::FLOAT, &[direction]));
            let diameter = m.binary(Op::Add, distance, distance);
            size = m.binary(Op::Div, edge, diameter);
        }
        let [x, y] = [operands.level, operands.gradient_y.take()].map(|gradient| {
            let texels = m.binary(Op::Mul, gradient.unwrap_or(size), size);
            m.build(Op::Math(Math::Length), Type::FLOAT, &[texels])
        });
        let longest = m.binary(Op::Math(Math::Max), x, y);
        let longest = m.with_literal(Op::Math(Math::Max), longest, 0.5f32.to_bits());
        (lookup.level, operands.level) = (Level::Explicit, Some(m.unary(Op::Math(Math::Log2), longest)));
    }
}

/// Adds an offset to a coordinate, leaving any layer alone.
fn displaced(m: &mut Module, coordinate: Value, mut offset: Value) -> Value {
    let ty = m.ty(coordinate);
    if m.ty(offset) != ty {
        let zero = m.zero(ty.with_width(1));
        offset = m.construct(ty, &[offset, zero]);
    }
    m.binary(Op::Add, coordinate, offset)
}

/// The size of a mip level, as floats, from that of the top one.
fn shrunk(m: &mut Module, top: Value, level: Value) -> Value {
    if m.bits(level) == Some(0) {
        return top;
    }
    let one = m.int(1);
    let scale = m.binary(Op::ShiftLeft, one, level);
    let scale = m.convert(scale, Float);
    let size = m.binary(Op::Div, top, scale);
    let size = m.unary(Op::Math(Math::Floor), size);
    m.with_literal(Op::Math(Math::Max), size, 1f32.to_bits())
}

/// Whether each component of `at` lies between 0 and that of `end`.
fn is_within(m: &mut Module, at: Value, end: Value) -> Value {
    let start = m.zero(m.ty(at));
    let clamped = m.build(Op::Math(Math::Clamp), m.ty(at), &[at, start, end]);
    let is_unchanged = m.compare(Relation::Equal, at, clamped);
    m.build(Op::Math(Math::All), Type::BOOL, &[is_unchanged])
}

/// Samples a flat texture that has one level, at a point in texels. `size` is asked for only where it is needed.
pub fn tap(
    m: &mut Module,
    profile: &Profile,
    texture: Value,
    at: Value,
    size: impl FnOnce(&mut Module) -> Value,
) -> Value {
    if !profile.samplers {
        return m.compute(Op::Texture(Lookup::plain(Access::Eval, Level::Implicit)), Type::VEC4, &[texture, at]);
    }
    let size = size(m);
    let operands = [texture, m.binary(Op::Div, at, size)];
    m.compute(Op::Texture(Lookup::plain(Access::Sample, Level::Only)), Type::VEC4, &operands)
}
