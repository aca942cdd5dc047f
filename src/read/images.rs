//! Texture instructions.

use rspirv::spirv::{self, ImageOperands};

use super::Reader;
use super::stream::Instruction;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::Scalar::{Float, Int};
use crate::ir::*;

impl Reader<'_> {
    pub(super) fn image_operation(&mut self, inst: Instruction, ty: Type, operands: &[u32]) -> Result<Value> {
        use spirv::Op as S;
        match (inst.op, operands) {
            (S::SampledImage, &[image, sampler]) => {
                let ((image, kind), sampler) = (self.texture(image)?, self.value(sampler)?);
                if self.m.types.kind(self.m.ty(sampler)) != Kind::Sampler {
                    return Err(inst.wrong_types());
                }
                let combined = self.m.types.image(Image { combined: true, ..kind });
                Ok(self.m.compute(Op::Combine, combined, &[self.without_sampler(image), sampler]))
            }
            (S::ImageSampleImplicitLod | S::ImageSampleExplicitLod, &[texture, at, ref rest @ ..]) => {
                self.sample(inst, ty, texture, at, None, rest)
            }
            (S::ImageSampleProjImplicitLod | S::ImageSampleProjExplicitLod, &[texture, at, ref rest @ ..]) => {
                self.sample(inst, ty, texture, at, None, rest)
            }
            (
                S::ImageSampleDrefImplicitLod
                | S::ImageSampleDrefExplicitLod
                | S::ImageSampleProjDrefImplicitLod
                | S::ImageSampleProjDrefExplicitLod,
                &[texture, at, reference, ref rest @ ..],
            ) => self.sample(inst, ty, texture, at, Some(reference), rest),
            (S::ImageFetch | S::ImageRead, &[texture, at, ref rest @ ..]) => self.fetch(inst, ty, texture, at, rest),
            (S::ImageQuerySizeLod, &[texture, level]) => self.size(ty, texture, Some(level)),
            (S::ImageQuerySize, &[texture]) => self.size(ty, texture, None),
            (S::ImageGather | S::ImageDrefGather, &[texture, at, third, ref rest @ ..]) => {
                self.gather(inst, ty, [texture, at, third], rest)
            }
            (S::ImageQueryLevels, &[texture]) => {
                let (texture, _) = self.texture(texture)?;
                let levels =
                    self.m.compute(Op::Texture(Lookup::plain(Access::Levels, Level::Only)), Type::INT, &[texture]);
                Ok(self.reinterpreted(levels, ty))
            }
            (S::ImageQueryLod | S::ImageQuerySamples, _) => {
                Err(inst.unsupported().with_help("pass the figure in as a uniform"))
            }
            _ => Err(inst.unsupported()),
        }
    }

    /// `OpImage`. A combined texture stands for its own image, so the result's type is not the declared one.
    pub(super) fn image_of(&mut self, inst: Instruction) -> Result<()> {
        let [_, id, combined] = inst.exactly()?;
        let (texture, _) = self.texture(combined)?;
        self.define(id, super::ids::Definition::Value(texture))
    }

    fn without_sampler(&self, texture: Value) -> Value {
        if matches!(self.m.op(texture), Op::Combine) { self.m.operand(texture, 0) } else { texture }
    }

    fn texture(&mut self, id: u32) -> Result<(Value, Image)> {
        let texture = self.value(id)?;
        Ok((texture, self.m.types.as_image(self.m.ty(texture)).ok_or_else(|| self.wrong_type(id))?))
    }

    /// A vector of at least `width` components: a coordinate may have more than it needs.
    fn coordinate(&mut self, id: u32, scalar: Scalar, width: u32) -> Result<Value> {
        let given = self.value(id)?;
        let ty = self.m.ty(given);
        if ty.width() < width || !(if scalar == Int { ty.is_integer() } else { ty.is(scalar) }) {
            return Err(self.wrong_type(id));
        }
        Ok(self.m.bitcast(given, scalar))
    }

    fn sample(
        &mut self,
        inst: Instruction,
        ty: Type,
        texture: u32,
        at: u32,
        reference: Option<u32>,
        rest: &[u32],
    ) -> Result<Value> {
        use spirv::Op as S;
        let (texture, image) = self.texture(texture)?;
        let projects = (S::ImageSampleProjImplicitLod..=S::ImageSampleProjDrefExplicitLod).contains(&inst.op);
        let width = image.dimension.coordinates();
        let given = self.coordinate(at, Float, width + u32::from(projects))?;
        let mut coordinate = self.m.swizzle(given, 0..width);
        let mut reference = reference.map(|id| self.typed(id, Type::FLOAT)).transpose()?;
        if projects {
            let divisor = self.m.part(given, width);
            coordinate = self.m.binary(Op::Div, coordinate, divisor);
            reference = reference.map(|depth| self.m.binary(Op::Div, depth, divisor));
        }
        if image.dimension == Dimension::Attachment || (reference.is_some() && !can_compare(image)) {
            return Err(inst.wrong_types());
        }
        let mut lookup =
            Lookup { access: Access::Sample, level: Level::Implicit, compare: reference.is_some(), offset: false };
        let mut operands = Values::from_slice(&[texture, coordinate]);
        operands.extend_from_slice(reference.as_slice());
        let (rest, least) = match rest {
            [mask, .., least] if mask & ImageOperands::MIN_LOD.bits() != 0 => {
                (&rest[..rest.len() - 1], Some(self.typed(*least, Type::FLOAT)?))
            }
            _ => (rest, None),
        };
        self.image_operands(inst, image, rest, &mut lookup, &mut operands)?;
        if lookup.needs_derivatives() {
            self.require_fragment_stage("an implicit mip level")?;
        }
        if let Some(least) = least.filter(|&least| self.m.bits(least) != Some(0)) {
            (lookup, operands) = with_least_level(&mut self.m, image, lookup, &operands, least)?;
        }
        Ok(self.texel(lookup, image, ty, &operands))
    }

    /// `third` is the channel, or the reference of a comparison.
    fn gather(&mut self, inst: Instruction, ty: Type, [texture, at, third]: [u32; 3], rest: &[u32]) -> Result<Value> {
        let ((texture, image), compare) = (self.texture(texture)?, inst.op == spirv::Op::ImageDrefGather);
        let given = self.coordinate(at, Float, image.dimension.coordinates())?;
        let mut operands = Values::from_slice(&[texture, self.m.swizzle(given, 0..image.dimension.coordinates())]);
        let third = if compare { self.typed(third, Type::FLOAT)? } else { self.integer(third, Type::INT)? };
        operands.extend(compare.then_some(third));
        let channels = [Channel::Red, Channel::Green, Channel::Blue, Channel::Alpha];
        let channel =
            if compare { Some(&Channel::Red) } else { self.m.bits(third).and_then(|it| channels.get(it as usize)) };
        let has_squares = matches!(image.dimension, Dimension::Flat | Dimension::Layered) || image.dimension.is_cube();
        let Some(&channel) = channel.filter(|_| has_squares && (!compare || can_compare(image))) else {
            return Err(inst.wrong_types());
        };
        let (mut lookup, found) =
            (Lookup { compare, ..Lookup::plain(Access::Gather(channel), Level::Only) }, Type::vector(image.texel, 4));
        let texels = match *rest {
            [mask, offsets] if mask == ImageOperands::CONST_OFFSETS.bits() && !image.dimension.is_cube() => {
                let offsets = self.value(offsets)?;
                let is_pair =
                    |(element, count): (Type, u32)| element.is_integer() && (element.width(), count) == (2, 4);
                self.m
                    .types
                    .as_array(self.m.ty(offsets))
                    .filter(|&it| is_pair(it))
                    .ok_or_else(|| inst.wrong_types())?;
                // Each offset names the first texel of a square, which a gather gives last.
                self.m.each_component(found, |m, index| {
                    let offset = m.part(offsets, index);
                    let operands: Values = operands.iter().copied().chain([m.bitcast(offset, Int)]).collect();
                    let square = m.compute(Op::Texture(Lookup { offset: true, ..lookup }), found, &operands);
                    m.part(square, 3)
                })
            }
            _ => {
                self.image_operands(inst, image, rest, &mut lookup, &mut operands)?;
                if !matches!(lookup.level, Level::Implicit | Level::Only) {
                    return Err(Error::unsupported("a gather from another mip level than the top one"));
                }
                self.m.compute(Op::Texture(Lookup { level: Level::Only, ..lookup }), found, &operands)
            }
        };
        Ok(self.reinterpreted(texels, ty))
    }

    fn fetch(&mut self, inst: Instruction, ty: Type, texture: u32, at: u32, rest: &[u32]) -> Result<Value> {
        let (texture, image) = self.texture(texture)?;
        let given = self.coordinate(at, Int, image.dimension.coordinates())?;
        let mut operands = Values::from_slice(&[texture, self.m.swizzle(given, 0..image.dimension.coordinates())]);
        let mut lookup = Lookup::plain(Access::Fetch, Level::Implicit);
        self.image_operands(inst, image, rest, &mut lookup, &mut operands)?;
        match lookup.level {
            _ if image.dimension.is_cube() => return Err(inst.wrong_types()),
            Level::Implicit => operands.insert(2, self.m.int(0)),
            Level::Explicit => {}
            _ => return Err(inst.wrong_types()),
        }
        Ok(self.texel(Lookup { level: Level::Explicit, ..lookup }, image, ty, &operands))
    }

    fn texel(&mut self, lookup: Lookup, image: Image, ty: Type, operands: &[Value]) -> Value {
        let found = if lookup.compare { Type::FLOAT } else { Type::vector(image.texel, 4) };
        let texel = self.m.compute(Op::Texture(lookup), found, operands);
        self.reinterpreted(texel, ty)
    }

    fn size(&mut self, ty: Type, texture: u32, level: Option<u32>) -> Result<Value> {
        let (texture, image) = self.texture(texture)?;
        let level = match level {
            Some(id) => self.integer(id, Type::INT)?,
            None => self.m.int(0),
        };
        let lookup = Lookup::plain(Access::Size, Level::Explicit);
        let size = self.m.compute(Op::Texture(lookup), Type::vector(Int, image.dimension.extents()), &[texture, level]);
        Ok(self.reinterpreted(size, ty))
    }

    fn image_operands(
        &mut self,
        inst: Instruction,
        image: Image,
        words: &[u32],
        lookup: &mut Lookup,
        operands: &mut Values,
    ) -> Result<()> {
        let Some((&mask, ids)) = words.split_first() else { return Ok(()) };
        let hints = ImageOperands::SIGN_EXTEND | ImageOperands::ZERO_EXTEND | ImageOperands::NONTEMPORAL;
        let mask = ImageOperands::from_bits_retain(mask)
            .difference(hints | ImageOperands::NON_PRIVATE_TEXEL | ImageOperands::MIN_LOD);
        let offsets = ImageOperands::CONST_OFFSET | ImageOperands::OFFSET;
        let axes = image.dimension.axes();
        let (level, count, ty) = match mask.difference(offsets) {
            ImageOperands::NONE => (Level::Implicit, 0, Type::FLOAT),
            ImageOperands::BIAS => (Level::Bias, 1, Type::FLOAT),
            ImageOperands::LOD => (Level::Explicit, 1, Type::FLOAT),
            ImageOperands::GRAD => (Level::Gradient, 2, Type::vector(Float, axes)),
            _ => {
                return Err(Error::unsupported("a texture lookup with a sample index or several offsets"));
            }
        };
        (lookup.level, lookup.offset) = (level, mask.intersects(offsets));
        if ids.len() != count + usize::from(lookup.offset) || (lookup.offset && image.dimension.is_cube()) {
            return Err(inst.wrong_length());
        }
        for &id in &ids[..count] {
            operands.push(if lookup.access == Access::Fetch {
                self.integer(id, Type::INT)?
            } else {
                self.typed(id, ty)?
            });
        }
        if let Some(&id) = ids.get(count) {
            let offset = self.coordinate(id, Int, axes)?;
            operands.push(self.m.swizzle(offset, 0..axes));
        }
        Ok(())
    }
}

fn can_compare(image: Image) -> bool {
    image.texel == Float && image.dimension != Dimension::Volume
}

/// A sample that takes no finer level than `least`: its level is worked out as Vulkan defines it, and then limited.
fn with_least_level(
    m: &mut Module,
    image: Image,
    lookup: Lookup,
    operands: &[Value],
    least: Value,
) -> Result<(Lookup, Values)> {
    let (given, axes) = (lookup.split(operands), image.dimension.axes());
    let Some(at) = given.coordinate.filter(|_| !image.dimension.is_cube() && lookup.level != Level::Explicit) else {
        return Err(
            Error::unsupported("a least mip level for this kind of lookup").with_help("sample at an explicit level")
        );
    };
    let (query, top, at) =
        (Op::Texture(Lookup::plain(Access::Size, Level::Explicit)), m.int(0), m.swizzle(at, 0..axes));
    let size = m.compute(query, Type::vector(Int, image.dimension.extents()), &[given.texture, top]);
    let size = m.swizzle(size, 0..axes);
    let size = m.convert(size, Float);
    let [x, y] = [(Axis::X, given.gradient_y.and(given.level)), (Axis::Y, given.gradient_y)].map(|(axis, gradient)| {
        let gradient = gradient.unwrap_or_else(|| m.unary(Op::Derivative(axis), at));
        let texels = m.binary(Op::Mul, gradient, size);
        m.build(Op::Math(Math::Length), Type::FLOAT, &[texels])
    });
    let longest = m.binary(Op::Math(Math::Max), x, y);
    let longest = m.with_float(Op::Math(Math::Max), longest, 1e-6);
    let mut level = m.unary(Op::Math(Math::Log2), longest);
    if let (Level::Bias, Some(bias)) = (lookup.level, given.level) {
        level = m.binary(Op::Add, level, bias);
    }
    let level = Some(m.binary(Op::Math(Math::Max), level, least));
    Ok((Lookup { level: Level::Explicit, ..lookup }, LookupOperands { level, gradient_y: None, ..given }.list()))
}
