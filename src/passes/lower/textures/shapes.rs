//! Replaces each texture that the target lacks by one that it has, which takes the same bytes.
//!
//! A line is one texel high, a cube is six layers, and layers are a strip where the target has none. A depth comparison
//! becomes one tap of red, and a subpass input is read at the pixel.

use rustc_hash::FxHashMap;

use super::figures::{Figures, element_of};
use super::strips::{Samplers, Strip, nearest_layer, wrap_of};
use super::{displaced, tap};
use crate::diagnostic::Result;
use crate::ir::Scalar::{Float, Int};
use crate::ir::*;
use crate::passes::interface::{describe, pixel_position, twin_variable};
use crate::targets::Profile;
use crate::{Code, Options, Wrap};

struct Replacement {
    variable: VariableId,
    is_strip: bool,
    wrap: Wrap,
    /// Its warnings have been given.
    is_told: bool,
}

struct Lowering<'a> {
    profile: &'a Profile,
    replacements: FxHashMap<VariableId, Replacement>,
    figures: Figures,
    samplers: Samplers,
    /// Holds the pixel's position, if a subpass input needs it.
    pixel: Option<VariableId>,
}

/// A lookup on its way to the new texture.
struct Read<'a> {
    lookup: Lookup,
    operands: LookupOperands,
    image: Image,
    strip: Option<Strip<'a>>,
}

pub fn lacking_image(m: &Module, profile: &Profile, variable: VariableId) -> Option<Image> {
    m.types.as_image(m.types.base(m[variable].ty)).filter(|&image| !profile.has_texture(image))
}

pub fn lower_shapes(m: &mut Module, profile: &Profile, options: &Options) -> Result<()> {
    let (replacements, samplers) = Default::default();
    let mut lowering = Lowering { profile, replacements, figures: Figures::new(m), samplers, pixel: None };
    for index in 0..m.globals.len() {
        let variable = m.globals[index];
        if let Some(image) = lacking_image(m, profile, variable) {
            m.globals[index] = lowering.replace(m, options, variable, image);
        }
    }
    let is_attachment =
        |&it: &VariableId| lacking_image(m, profile, it).is_some_and(|it| it.dimension == Dimension::Attachment);
    if lowering.replacements.keys().any(is_attachment) {
        lowering.pixel = Some(pixel_position(m, profile)?);
    }
    let is_lacking = |m: &Module, place: Value| m.root(place).is_some_and(|it| lacking_image(m, profile, it).is_some());
    m.rewrite(
        |m, stmt| matches!(stmt, Stmt::Let(value) if m.operands(value).first().is_some_and(|&it| is_lacking(m, it))),
        |m, _, stmt| {
            // An element's place is built again for each lookup.
            if let Stmt::Let(value) = stmt
                && let Some(lowered) = lowering.lower(m, value)
            {
                m.replace(value, lowered);
            }
            Ok(())
        },
    )?;
    lowering.figures.declare(m);
    m.forget_effects();
    m.order_calls(m.entry())
}

impl<'a> Lowering<'a> {
    fn replace(&mut self, m: &mut Module, options: &Options, old: VariableId, image: Image) -> VariableId {
        let nearest = match image.dimension {
            own if self.profile.has_shape(own) => own,
            Dimension::Line | Dimension::Attachment => Dimension::Flat,
            _ => Dimension::Layered,
        };
        let (is_strip, shadow) = (!self.profile.has_shape(nearest), image.shadow && self.profile.modern_textures);
        let ty = m.types.image(Image { dimension: if is_strip { Dimension::Flat } else { nearest }, shadow, ..image });
        let ty = m.types.as_array(m[old].ty).map_or(ty, |(_, length)| m.types.array(ty, length));
        let variable = twin_variable(m, old, ty);
        m.decorations_mut(variable).qualifiers.set(Qualifiers::COMPARED, image.shadow && !shadow);
        if is_strip && !self.profile.samplers {
            // Every child has a size, and a strip's has its own type.
            let size = if image.dimension == Dimension::Cube { Type::VEC2 } else { Type::VEC3 };
            self.figures.uniform(m, Origin::TextureSize(variable, None), size);
        }
        let wrap = match wrap_of(m, options, old) {
            _ if image.dimension.is_cube() => Wrap::Clamp,
            Wrap::Repeat if image.shadow => Wrap::Tile,
            wrap => wrap,
        };
        self.replacements.insert(old, Replacement { variable, is_strip, wrap, is_told: false });
        variable
    }

    fn lower(&mut self, m: &mut Module, value: Value) -> Option<Value> {
        let Op::Texture(lookup) = m.op(value) else { return None };
        let mut operands = lookup.split(m.operands(value));
        let (image, (old, element)) = (m.types.as_image(m.ty(operands.texture))?, element_of(m, operands.texture));
        let replacement = self.replacements.get_mut(&old)?;
        if !replacement.is_told {
            replacement.is_told = warn(m, self.profile, old, lookup, operands.level, replacement.is_strip);
        }
        let whole = m[replacement.variable].place;
        operands.texture = element.map_or(whole, |element| m.part(whole, element));
        let strip = Strip {
            profile: self.profile,
            texture: operands.texture,
            dimension: image.dimension,
            wrap: replacement.wrap,
        };
        let mut read = Read { lookup, operands, image, strip: replacement.is_strip.then_some(strip) };
        match lookup.access {
            Access::Levels => return Some(m.compute(Op::Texture(lookup), Type::INT, &[operands.texture])),
            Access::Size => return Some(self.size_in_module(m, &read, operands.level?)),
            _ => {}
        }
        match image.dimension {
            Dimension::Attachment => return self.at_pixel(m, &read),
            Dimension::Line | Dimension::LayeredLine => read.widen_line(m),
            dimension if dimension.is_cube() && !self.profile.has_shape(dimension) => self.choose_face(m, &mut read)?,
            _ => {}
        }
        let reference = read.operands.reference.take_if(|_| !self.profile.modern_textures);
        let texel = self.texel(m, &read)?;
        let Some(reference) = reference else { return Some(texel) };
        let depth = m.part(texel, 0);
        Some(m.build(Op::Math(Math::Step), Type::FLOAT, &[reference, depth]))
    }

    fn texel(&mut self, m: &mut Module, Read { lookup, operands, image, strip }: &Read) -> Option<Value> {
        let (at, compare) = (operands.coordinate?, operands.reference.is_some());
        Some(match strip {
            Some(strip) if lookup.access == Access::Fetch => {
                let at = operands.offset.map_or(at, |offset| displaced(m, at, offset));
                strip.fetch(m, &mut self.figures, at)
            }
            Some(strip) => strip.sample(m, &mut self.figures, &mut self.samplers, at, operands.offset),
            None => {
                let ty = Type::vector(image.texel, if compare { 1 } else { 4 });
                m.compute(Op::Texture(Lookup { compare, ..*lookup }), ty, &operands.list())
            }
        })
    }

    /// The width, the height and, if it has them, the layers of the new texture.
    fn stored_size(&mut self, m: &mut Module, read: &Read, level: Value) -> Value {
        if let Some(strip) = read.strip {
            return strip.level_size(m, &mut self.figures, level);
        }
        let extents = m.types.as_image(m.ty(read.operands.texture)).map_or(2, |image| image.dimension.extents());
        let query = Op::Texture(Lookup::plain(Access::Size, Level::Explicit));
        m.compute(query, Type::vector(Int, extents), &[read.operands.texture, level])
    }

    fn size_in_module(&mut self, m: &mut Module, read: &Read, level: Value) -> Value {
        let size = self.stored_size(m, read, level);
        match read.image.dimension {
            Dimension::LayeredLine => m.swizzle(size, [0, 2]),
            Dimension::LayeredCube => {
                let (face, layers) = (m.swizzle(size, 0..2), m.part(size, 2));
                let cubes = m.with_literal(Op::Div, layers, 6);
                m.construct(m.ty(size), &[face, cubes])
            }
            other => m.swizzle(size, 0..other.extents()),
        }
    }

    fn at_pixel(&mut self, m: &mut Module, Read { lookup, operands, image, .. }: &Read) -> Option<Value> {
        let (pixel, offset, texture) = (m.read(self.pixel?), operands.coordinate?, operands.texture);
        let pixel = m.swizzle(pixel, 0..2);
        if self.profile.modern_textures {
            let texel = m.convert(pixel, Int);
            let operands = LookupOperands { coordinate: Some(m.binary(Op::Add, texel, offset)), ..*operands };
            return Some(m.compute(Op::Texture(*lookup), Type::vector(image.texel, 4), &operands.list()));
        }
        let offset = Some(offset).filter(|&offset| m.repeated_bits(offset) != Some(0)).map(|it| m.convert(it, Float));
        let at = offset.map_or(pixel, |offset| m.binary(Op::Add, pixel, offset));
        Some(tap(m, self.profile, texture, at, |m| self.figures.read(m, texture, Origin::TextureSize, Type::VEC2)))
    }

    /// Turns a direction into a point on a layer.
    fn choose_face(&mut self, m: &mut Module, read: &mut Read<'a>) -> Option<()> {
        let given = read.operands.coordinate?;
        let direction = m.swizzle(given, 0..3);
        let mut at = m.unary(Op::Math(Math::CubeFace), direction);
        if read.image.dimension == Dimension::LayeredCube {
            let top = m.int(0);
            let size = self.size_in_module(m, read, top);
            let (cubes, cube) = (m.part(size, 2), m.part(given, 3));
            let cubes = m.convert(cubes, Float);
            let cube = nearest_layer(m, cube, cubes);
            let (first, zero) = (m.with_float(Op::Mul, cube, 6.0), m.zero(Type::VEC2));
            let first = m.construct(Type::VEC3, &[zero, first]);
            at = m.binary(Op::Add, at, first);
        }
        read.operands.coordinate = Some(at);
        if read.strip.is_none() && read.lookup.level != Level::Explicit {
            read.choose_gradients(m, direction);
        }
        Some(())
    }
}

impl Read<'_> {
    /// Gives the coordinate, the gradients and the offset a y.
    fn widen_line(&mut self, m: &mut Module) {
        let with_y = |m: &mut Module, value: Value, y: f32| {
            let y = if m.ty(value).is(Float) { m.float(y) } else { m.int(0) };
            let mut parts = Values::from_slice(&[m.part(value, 0), y]);
            parts.extend((m.ty(value).width() > 1).then(|| m.part(value, 1)));
            m.construct(m.ty(value).with_width(parts.len() as u32), &parts)
        };
        let LookupOperands { coordinate, level, gradient_y, offset, .. } = &mut self.operands;
        *coordinate = coordinate.map(|at| with_y(m, at, 0.5));
        let along_x = level.as_mut().filter(|_| self.lookup.level == Level::Gradient);
        for step in [along_x, gradient_y.as_mut(), offset.as_mut()].into_iter().flatten() {
            *step = with_y(m, *step, 0.0);
        }
    }

    /// The point on a face jumps at the edges, so the mip level comes from the point on the cube, which does not.
    fn choose_gradients(&mut self, m: &mut Module, direction: Value) {
        let on_cube = |m: &mut Module, direction: Value| {
            let size = m.unary(Op::Math(Math::Abs), direction);
            let [x, y, z] = [0, 1, 2].map(|index| m.part(size, index));
            let larger = m.binary(Op::Math(Math::Max), x, y);
            let major = m.binary(Op::Math(Math::Max), larger, z);
            m.binary(Op::Div, direction, major)
        };
        let (here, LookupOperands { level, gradient_y, .. }) = (on_cube(m, direction), self.operands);
        let mut scale = m.float(0.5);
        if let (Level::Bias, Some(bias)) = (self.lookup.level, level) {
            let exponent = m.with_float(Op::Sub, bias, 1.0);
            scale = m.unary(Op::Math(Math::Exp2), exponent);
        }
        let [x, y] = [(Axis::X, gradient_y.and(level)), (Axis::Y, gradient_y)].map(|(axis, given)| {
            let step = match given {
                Some(gradient) => {
                    let next = m.binary(Op::Add, direction, gradient);
                    let there = on_cube(m, next);
                    m.binary(Op::Sub, there, here)
                }
                None => m.unary(Op::Derivative(axis), here),
            };
            let length = m.build(Op::Math(Math::Length), Type::FLOAT, &[step]);
            let (length, zero) = (m.binary(Op::Mul, length, scale), m.float(0.0));
            m.construct(Type::VEC2, &if axis == Axis::X { [length, zero] } else { [zero, length] })
        });
        (self.lookup.level, self.operands.level, self.operands.gradient_y) = (Level::Gradient, Some(x), Some(y));
    }
}

/// Returns whether the lookup was one to warn of.
fn warn(
    m: &mut Module,
    profile: &Profile,
    texture: VariableId,
    lookup: Lookup,
    level: Option<Value>,
    is_strip: bool,
) -> bool {
    let is_at_top = lookup.level == Level::Explicit && level.is_some_and(|level| m.number(level) == Some(0.0));
    let loses_levels = is_strip && !lookup.access.is_query() && !is_at_top;
    let dimension = lacking_image(m, profile, texture).map_or(Dimension::Flat, |image| image.dimension);
    let has_seams = dimension.is_cube() && !profile.has_shape(dimension) && lookup.access == Access::Sample;
    let name = describe(m, texture);
    if loses_levels {
        let message = format!("in {}, the layers of {name} are one strip, which has no mip levels", profile.name);
        m.warnings.push(
            crate::Diagnostic::new(Code::DroppedLod, message)
                .at(m.at)
                .with_help("upload only the top level, with a filter that uses no others"),
        );
    }
    if has_seams {
        m.warn(
            Code::CubeSeams,
            m.at,
            format!("in {}, the faces of {name} are layers, so filtering stops at their edges", profile.name),
        );
    }
    loses_levels || (has_seams && !is_strip)
}
