//! Texture types and instructions.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, ImageFormat, ImageOperands, Op, StorageClass, Word};

use super::{Assembler, Result};
use crate::program::Expr;
use crate::texture::{Access, Image, Level, Lookup, Shape};
use crate::types::{FLOAT, INT, Kind, Type};

/// How far past the uniform block's binding the first separate sampler is bound.
const SAMPLER_BINDING: u32 = 6;

impl Assembler<'_> {
    fn image_type(&mut self, Image { shape, compared }: Image) -> Word {
        match shape {
            Shape::Line | Shape::LayeredLine => self.require(Capability::Sampled1D),
            Shape::LayeredCube => self.require(Capability::SampledCubeArray),
            Shape::Attachment => self.require(Capability::InputAttachment),
            _ => {}
        }
        let (texel, sampled) = (self.type_id(&FLOAT), if shape == Shape::Attachment { 2 } else { 1 });
        let (depth, arrayed) = (compared.into(), shape.is_layered().into());
        self.builder.type_image(texel, shape.dim(), depth, arrayed, 0, sampled, ImageFormat::Unknown, None)
    }

    fn has_own_sampler(&self, image: Image) -> bool {
        !self.program.style.separate_samplers && image.shape != Shape::Attachment
    }

    pub(super) fn texture_type(&mut self, image: Image) -> Word {
        let ty = self.image_type(image);
        if self.has_own_sampler(image) { self.builder.type_sampled_image(ty) } else { ty }
    }

    pub(super) fn lookup(&mut self, lookup: &Lookup, expr: &Expr) -> Result<Word> {
        let image = expr.operands[0].ty.image();
        let (mut operands, ty) = (self.values(&expr.operands)?, self.type_id(&expr.ty));
        operands[0] = match lookup.access {
            Access::Sample(_) | Access::Gather(_) => self.sampled(image, operands[0])?,
            _ => self.image(image, operands[0])?,
        };
        match lookup.access {
            Access::Size => operands.push(self.constant(&INT, &[0])),
            Access::Read => operands.push(self.constant(&image.shape.vector(Kind::Int), &[0, 0])),
            Access::Gather(channel) if !image.compared => operands.push(self.constant(&INT, &[channel])),
            _ => {}
        }
        let op = opcode(lookup, image.compared);
        if let Access::Size | Access::Levels = lookup.access {
            self.require(Capability::ImageQuery);
            return self.emit(op, ty, &operands, &[]);
        }
        let (level_mask, level) = self.level_operands(lookup.access, image.shape);
        let (offset_mask, offset) = self.offset_operand(lookup, image.shape);
        let mask = level_mask | offset_mask;
        let mut all: Vec<Operand> = operands.into_iter().map(Operand::IdRef).collect();
        all.extend((!mask.is_empty()).then_some(Operand::ImageOperands(mask)));
        all.extend(level.into_iter().chain(offset).map(Operand::IdRef));
        let texel = self.emit_operands(op, ty, all)?;
        self.scaled_and_rounded(texel, &expr.ty, 255.0)
    }

    fn level_operands(&mut self, access: Access, shape: Shape) -> (ImageOperands, Vec<Word>) {
        match access {
            Access::Fetch => (ImageOperands::LOD, vec![self.constant(&INT, &[0])]),
            Access::Sample(Level::Zero) => (ImageOperands::LOD, vec![self.constant(&FLOAT, &[0])]),
            Access::Sample(Level::Biased) => (ImageOperands::BIAS, vec![self.constant(&FLOAT, &[(-1f32).to_bits()])]),
            Access::Sample(Level::ZeroGradients) => {
                let ty = shape.vector(Kind::Float);
                (ImageOperands::GRAD, vec![self.constant(&ty, &[0; 3][..ty.size()]); 2])
            }
            _ => (ImageOperands::empty(), Vec::new()),
        }
    }

    fn offset_operand(&mut self, lookup: &Lookup, shape: Shape) -> (ImageOperands, Option<Word>) {
        let ty = shape.vector(Kind::Int);
        match &lookup.offsets[..] {
            [] => (ImageOperands::empty(), None),
            [offset] => (ImageOperands::CONST_OFFSET, Some(self.constant(&ty, offset))),
            four => {
                self.require(Capability::ImageGatherExtended);
                let words: Vec<u32> = four.iter().flatten().copied().collect();
                (ImageOperands::CONST_OFFSETS, Some(self.constant(&Type::Array(ty.into(), 4), &words)))
            }
        }
    }

    fn image(&mut self, image: Image, texture: Word) -> Result<Word> {
        if !self.has_own_sampler(image) {
            return Ok(texture);
        }
        let ty = self.image_type(image);
        self.emit(Op::Image, ty, &[texture], &[])
    }

    fn sampled(&mut self, image: Image, texture: Word) -> Result<Word> {
        if self.has_own_sampler(image) {
            return Ok(texture);
        }
        let (sampler_type, image_type) = (self.builder.type_sampler(), self.image_type(image));
        let variable = self.samplers[usize::from(image.compared)].unwrap_or_else(|| {
            let pointer = self.builder.type_pointer(None, StorageClass::UniformConstant, sampler_type);
            let variable = self.declare_variable(pointer, StorageClass::UniformConstant, None);
            self.decorate_binding(variable, self.program.first_binding() + SAMPLER_BINDING + u32::from(image.compared));
            *self.samplers[usize::from(image.compared)].insert(variable)
        });
        let sampler = self.emit(Op::Load, sampler_type, &[variable], &[])?;
        let ty = self.builder.type_sampled_image(image_type);
        self.emit(Op::SampledImage, ty, &[texture, sampler], &[])
    }
}

fn opcode(lookup: &Lookup, compared: bool) -> Op {
    let level = match lookup.access {
        Access::Size => return Op::ImageQuerySizeLod,
        Access::Levels => return Op::ImageQueryLevels,
        Access::Fetch => return Op::ImageFetch,
        Access::Read => return Op::ImageRead,
        Access::Gather(_) => return if compared { Op::ImageDrefGather } else { Op::ImageGather },
        Access::Sample(level) => level,
    };
    let [implicit, explicit] = match (lookup.projected, compared) {
        (false, false) => [Op::ImageSampleImplicitLod, Op::ImageSampleExplicitLod],
        (false, true) => [Op::ImageSampleDrefImplicitLod, Op::ImageSampleDrefExplicitLod],
        (true, false) => [Op::ImageSampleProjImplicitLod, Op::ImageSampleProjExplicitLod],
        (true, true) => [Op::ImageSampleProjDrefImplicitLod, Op::ImageSampleProjDrefExplicitLod],
    };
    if let Level::Implicit | Level::Biased = level { implicit } else { explicit }
}
