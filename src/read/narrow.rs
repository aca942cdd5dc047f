//! Reads 16-bit and 8-bit numbers as 32-bit ones.
//!
//! A half is a float. An integer is extended as its type is signed, and cut down again after whatever may overflow.

use rspirv::spirv::Op as S;
use rustc_hash::FxHashMap;

use super::Reader;
use super::ids::Definition;
use super::stream::{Instruction, Stream};
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::Scalar::{Bool, Float, Int, Uint};
use crate::ir::*;

#[derive(Default)]
pub struct Narrow {
    /// Whether the module declares such a type. If not, none of this is looked at.
    pub is_any: bool,
    /// By the id of a value or a local.
    widths: FxHashMap<u32, u32>,
}

impl Narrow {
    pub fn bits(&self, id: u32) -> u32 {
        self.widths.get(&id).copied().unwrap_or(32)
    }

    /// The 32 bits for the literal of a constant.
    pub fn widened(&self, id: u32, ty: Type, literal: u32) -> u32 {
        if ty == Type::FLOAT && self.bits(id) == 16 {
            half::f16::from_bits(literal as u16).to_f32().to_bits()
        } else {
            literal
        }
    }
}

impl Reader<'_> {
    pub(super) fn number_type(&mut self, ty: Type, bits: u32) -> Definition {
        if bits == 32 {
            return Definition::Type(ty, LayoutId::default());
        }
        self.narrow.is_any = true;
        Definition::Type(ty, self.m.layouts.push(Layout { narrow_bits: bits, holds_narrow: true, ..Layout::default() }))
    }

    pub(super) fn note_narrow_result(&mut self, inst: Instruction) {
        if let [type_id, id, ..] = *inst.operands
            && let Definition::Type(_, layout) | Definition::PointerType(_, layout) = self.definition(type_id)
            && self.m[layout].narrow_bits != 0
        {
            self.narrow.widths.insert(id, self.m[layout].narrow_bits);
        }
    }

    #[cold]
    pub(super) fn survey_narrow_results(&mut self, mut function: Stream) -> Result<()> {
        while let Some(inst) = function.next_instruction()?.filter(|inst| inst.op != S::FunctionEnd) {
            self.note_narrow_result(inst);
        }
        Ok(())
    }

    /// An integer cut down to the width that `id` has.
    pub(super) fn wrapped_like(&mut self, id: u32, value: Value) -> Value {
        match self.narrow.bits(id) {
            bits @ ..32 if self.m.ty(value).is_integer() => self.m.wrapped(value, bits),
            _ => value,
        }
    }

    pub(super) fn with_other_signedness(&mut self, id: u32, value: Value, ty: Type) -> Value {
        let value = self.m.build(Op::Bitcast, ty, &[value]);
        if self.narrow.is_any { self.wrapped_like(id, value) } else { value }
    }

    /// Like `operation`, in a module where the operands or the result `id` may be narrow.
    #[inline(never)]
    pub(super) fn narrow_operation(&mut self, inst: Instruction, id: u32, ty: Type, operands: &[u32]) -> Result<Value> {
        let (bits, given) = (self.narrow.bits(id), operands.first().map_or(32, |&first| self.narrow.bits(first)));
        let value = match (inst.op, operands) {
            (S::UConvert | S::SConvert, &[a]) => {
                let extended = self.shaped(a, if inst.op == S::SConvert { Int } else { Uint }, ty)?;
                let still_fits = given < bits && self.m.ty(extended) == ty;
                let value = self.reinterpreted(extended, ty);
                return Ok(if still_fits { value } else { self.wrapped_like(id, value) });
            }
            (S::Bitcast, &[a]) if bits.min(given) < 32 => return self.regrouped(inst, a, given, ty, bits),
            (S::SDot | S::UDot | S::SUDot | S::SDotAccSat | S::UDotAccSat | S::SUDotAccSat, _) => {
                self.integer_dot(inst, ty, bits, operands)?
            }
            (op, _)
                if given < 32
                    && ((S::IAddCarry..=S::SMulExtended).contains(&op)
                        || (S::BitFieldInsert..=S::BitCount).contains(&op)) =>
            {
                return Err(Error::unsupported(format_args!("Op{op:?} on {given}-bit integers"))
                    .with_help("convert them to 32 bits first"));
            }
            _ => self.operation(inst, ty, operands)?,
        };
        if bits < 32 && self.follows_precision && self.m[value].at == inst.offset {
            self.m[value].relaxed = true;
        }
        let stays_in_range = match inst.op {
            S::UDiv | S::UMod | S::ShiftRightLogical => ty.is(Uint),
            S::SRem | S::SMod | S::ShiftRightArithmetic => ty.is(Int),
            op => {
                (S::VectorExtractDynamic..=S::CopyObject).contains(&op)
                    || (S::BitwiseOr..=S::BitwiseAnd).contains(&op)
                    || op == S::Select
            }
        };
        Ok(if stays_in_range { value } else { self.wrapped_like(id, value) })
    }

    /// The same bits in components of another width.
    fn regrouped(&mut self, inst: Instruction, id: u32, from_bits: u32, ty: Type, bits: u32) -> Result<Value> {
        let given = self.value(id)?;
        let from = self.m.ty(given);
        if ty.width() == 0 || from.width() * from_bits != ty.width() * bits || from.is(Bool) || ty.is(Bool) {
            return Err(inst.wrong_types());
        }
        let (pieces, size) = if from.is_integer() {
            (self.shaped(id, Uint, from)?, from_bits)
        } else {
            (words_of(&mut self.m, given, from_bits), 32)
        };
        let m = &mut self.m;
        let run = |m: &mut Module, index: u32, bits: u32| {
            let (first, mut joined) = (index * bits, m.zero(Type::UINT));
            for piece in first / size..(first + bits).div_ceil(size).min(m.ty(pieces).width()) {
                let part = m.part(pieces, piece);
                let placed = match (piece * size).checked_sub(first) {
                    Some(up) => m.with_literal(Op::Mul, part, 1 << up),
                    None => m.with_literal(Op::ShiftRight, part, first - piece * size),
                };
                joined = m.binary(Op::Add, joined, placed);
            }
            joined
        };
        if ty.is(Float) && bits == 16 {
            let pair = |m: &mut Module, index: u32| {
                let word = run(m, index, 32);
                let halves = m.build(Op::Math(Math::UnpackHalf2x16), Type::VEC2, &[word]);
                m.swizzle(halves, 0..(ty.width() - 2 * index).min(2))
            };
            let pairs: Values = (0..ty.width().div_ceil(2)).map(|index| pair(m, index)).collect();
            return Ok(m.construct(ty, &pairs));
        }
        let words = m.each_component(ty.with_scalar(Uint), |m, index| run(m, index, bits));
        let value = m.build(Op::Bitcast, ty, &[words]);
        Ok(if bits < 32 { m.wrapped(value, bits) } else { value })
    }
}

/// The bits of floats or halves, as words.
fn words_of(m: &mut Module, floats: Value, bits: u32) -> Value {
    if bits == 32 {
        return m.bitcast(floats, Uint);
    }
    let width = m.ty(floats).width();
    m.each_component(Type::vector(Uint, width.div_ceil(2)), |m, index| {
        let pair = m.swizzle(floats, 2 * index..width.min(2 * index + 2));
        let pair = m.padded(pair, 2);
        m.build(Op::Math(Math::PackHalf2x16), Type::UINT, &[pair])
    })
}
