//! Texture types and instructions.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, GlslStd450Op as Glsl, ImageFormat, ImageOperands, Op, StorageClass, Word};

use super::{Assembler, Result};
use crate::program::Expr;
use crate::texture::{Access, Lookup, Shape};
use crate::types::{FLOAT, INT, Kind, Type, VEC4};

/// How far past the uniform block's binding the one separate sampler is bound.
const SAMPLER_BINDING: u32 = 7;

impl Assembler<'_> {
    fn image_type(&mut self, shape: Shape) -> Word {
        let texel = self.type_id(&FLOAT);
        self.builder.type_image(texel, shape.dim(), 0, 0, 0, 1, ImageFormat::Unknown, None)
    }

    pub(super) fn texture_type(&mut self, shape: Shape) -> Word {
        let image = self.image_type(shape);
        if self.program.style.separate_samplers { image } else { self.builder.type_sampled_image(image) }
    }

    pub(super) fn lookup(&mut self, lookup: &Lookup, expr: &Expr) -> Result<Word> {
        let Type::Texture(shape) = expr.operands[0].ty else { panic!("{expr:?} reads no texture") };
        let (operands, ty) = (self.values(&expr.operands)?, self.type_id(&expr.ty));
        let (op, level) = match lookup.access {
            Access::Size => {
                self.require(Capability::ImageQuery);
                let (image, level) = (self.image(shape, operands[0])?, self.constant(&INT, &[0]));
                return self.emit(Op::ImageQuerySizeLod, ty, &[image, level], &[]);
            }
            Access::Fetch => (Op::ImageFetch, Some(self.constant(&INT, &[0]))),
            Access::SampleTopLevel => (Op::ImageSampleExplicitLod, Some(self.constant(&FLOAT, &[0]))),
            Access::SampleImplicit => (Op::ImageSampleImplicitLod, None),
        };
        let texture =
            if op == Op::ImageFetch { self.image(shape, operands[0]) } else { self.sampled(shape, operands[0]) };
        let offset = lookup.offset.as_ref().map(|offset| self.constant(&shape.coordinate(Kind::Int), offset));
        let mut mask = ImageOperands::empty();
        mask.set(ImageOperands::LOD, level.is_some());
        mask.set(ImageOperands::CONST_OFFSET, offset.is_some());
        let mut all = vec![Operand::IdRef(texture?), Operand::IdRef(operands[1])];
        all.extend((!mask.is_empty()).then_some(Operand::ImageOperands(mask)));
        all.extend(level.into_iter().chain(offset).map(Operand::IdRef));
        let texel = self.emit_operands(op, ty, all)?;
        self.as_bytes(texel)
    }

    /// A 255th is no exact float, so each channel is rounded to its byte at once.
    fn as_bytes(&mut self, texel: Word) -> Result<Word> {
        let ty = self.type_id(&VEC4);
        let [scale, half] = [255f32, 0.5].map(|number| self.constant(&VEC4, &[number.to_bits(); 4]));
        let scaled = self.emit(Op::FMul, ty, &[texel, scale], &[])?;
        let above = self.emit(Op::FAdd, ty, &[scaled, half], &[])?;
        Ok(self.builder.ext_inst(ty, None, self.glsl, Glsl::Floor as u32, [Operand::IdRef(above)])?)
    }

    fn image(&mut self, shape: Shape, texture: Word) -> Result<Word> {
        if self.program.style.separate_samplers {
            return Ok(texture);
        }
        let ty = self.image_type(shape);
        self.emit(Op::Image, ty, &[texture], &[])
    }

    fn sampled(&mut self, shape: Shape, texture: Word) -> Result<Word> {
        if !self.program.style.separate_samplers {
            return Ok(texture);
        }
        let (sampler_type, image_type) = (self.builder.type_sampler(), self.image_type(shape));
        let variable = self.sampler.unwrap_or_else(|| {
            let pointer = self.builder.type_pointer(None, StorageClass::UniformConstant, sampler_type);
            let variable = self.declare_variable(pointer, StorageClass::UniformConstant, None);
            self.decorate_binding(variable, self.program.first_binding() + SAMPLER_BINDING);
            *self.sampler.insert(variable)
        });
        let sampler = self.emit(Op::Load, sampler_type, &[variable], &[])?;
        let ty = self.builder.type_sampled_image(image_type);
        self.emit(Op::SampledImage, ty, &[texture, sampler], &[])
    }
}
