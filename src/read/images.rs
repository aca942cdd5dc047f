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
            (S::ImageFetch, &[texture, at, ref rest @ ..]) => self.fetch(inst, ty, texture, at, rest),
            (S::ImageQuerySizeLod, &[texture, level]) => self.size(ty, texture, Some(level)),
            (S::ImageQuerySize, &[texture]) => self.size(ty, texture, None),
            (S::ImageGather | S::ImageDrefGather, _) => {
                Err(Error::unsupported("a texture gather").with_help("read the four texels with `texelFetch`"))
            }
            (S::ImageQueryLod | S::ImageQueryLevels | S::ImageQuerySamples, _) => {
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
        if reference.is_some() && (image.texel != Float || image.dimension == Dimension::Volume) {
            return Err(inst.wrong_types());
        }
        let mut lookup =
            Lookup { access: Access::Sample, level: Level::Implicit, compare: reference.is_some(), offset: false };
        let mut operands = Values::from_slice(&[texture, coordinate]);
        operands.extend_from_slice(reference.as_slice());
        self.image_operands(inst, image, rest, &mut lookup, &mut operands)?;
        if lookup.needs_derivatives() {
            self.require_fragment_stage("an implicit mip level")?;
        }
        Ok(self.texel(lookup, image, ty, &operands))
    }

    fn fetch(&mut self, inst: Instruction, ty: Type, texture: u32, at: u32, rest: &[u32]) -> Result<Value> {
        let (texture, image) = self.texture(texture)?;
        let given = self.coordinate(at, Int, image.dimension.coordinates())?;
        let mut operands = Values::from_slice(&[texture, self.m.swizzle(given, 0..image.dimension.coordinates())]);
        let mut lookup = Lookup { access: Access::Fetch, level: Level::Implicit, compare: false, offset: false };
        self.image_operands(inst, image, rest, &mut lookup, &mut operands)?;
        match lookup.level {
            _ if image.dimension == Dimension::Cube => return Err(inst.wrong_types()),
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
        let lookup = Lookup { access: Access::Size, level: Level::Explicit, compare: false, offset: false };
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
        let mask = ImageOperands::from_bits_retain(mask).difference(hints | ImageOperands::NON_PRIVATE_TEXEL);
        let offsets = ImageOperands::CONST_OFFSET | ImageOperands::OFFSET;
        let axes = image.dimension.axes();
        let (level, count, ty) = match mask.difference(offsets) {
            ImageOperands::NONE => (Level::Implicit, 0, Type::FLOAT),
            ImageOperands::BIAS => (Level::Bias, 1, Type::FLOAT),
            ImageOperands::LOD => (Level::Explicit, 1, Type::FLOAT),
            ImageOperands::GRAD => (Level::Gradient, 2, Type::vector(Float, axes)),
            _ => {
                return Err(Error::unsupported(
                    "a texture lookup with a minimum level, a sample index or several offsets",
                ));
            }
        };
        (lookup.level, lookup.offset) = (level, mask.intersects(offsets));
        if ids.len() != count + usize::from(lookup.offset) || (lookup.offset && image.dimension == Dimension::Cube) {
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
