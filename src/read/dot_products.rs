//! Integer dot products, as the arithmetic that defines them.

use rspirv::spirv::Op as S;

use super::Reader;
use super::stream::Instruction;
use crate::diagnostic::Result;
use crate::ir::Scalar::{Int, Uint};
use crate::ir::*;

impl Reader<'_> {
    /// `bits` is the result's width, at which an accumulator saturates.
    #[cold]
    pub(super) fn integer_dot(&mut self, inst: Instruction, ty: Type, bits: u32, operands: &[u32]) -> Result<Value> {
        let scalars = match inst.op {
            S::SDot | S::SDotAccSat => [Int, Int],
            S::UDot | S::UDotAccSat => [Uint, Uint],
            _ => [Int, Uint],
        };
        let (a, b, accumulator) = match (matches!(inst.op, S::SDot | S::UDot | S::SUDot), operands) {
            (true, &[a, b] | &[a, b, _]) => (a, b, None),
            (false, &[a, b, accumulator] | &[a, b, accumulator, _]) => (a, b, Some(accumulator)),
            _ => return Err(inst.wrong_length()),
        };
        let (a, b) = (self.factor(a, scalars[0])?, self.factor(b, scalars[1])?);
        let b = self.m.bitcast(b, scalars[0]);
        if self.m.ty(a) != self.m.ty(b) || !matches!(ty, Type::INT | Type::UINT) {
            return Err(inst.wrong_types());
        }
        let (products, mut sum) = (self.m.binary(Op::Mul, a, b), self.m.literal(scalars[0], 0));
        for index in 0..self.m.ty(products).width() {
            let product = self.m.part(products, index);
            sum = self.m.binary(Op::Add, sum, product);
        }
        if let Some(accumulator) = accumulator {
            let accumulator = self.integer(accumulator, self.m.ty(sum))?;
            sum = saturating_sum(&mut self.m, accumulator, sum, bits);
        }
        Ok(self.reinterpreted(sum, ty))
    }

    /// A vector of integers. A scalar holds four bytes.
    fn factor(&mut self, id: u32, scalar: Scalar) -> Result<Value> {
        let given = self.value(id)?;
        let value = self.shaped(id, scalar, self.m.ty(given))?;
        if self.m.ty(value).width() > 1 {
            return Ok(value);
        }
        let bytes =
            self.m.each_component(Type::vector(scalar, 4), |m, index| m.with_literal(Op::ShiftRight, value, 8 * index));
        Ok(self.m.wrapped(bytes, 8))
    }
}

/// Adds no more of `b` than there is room for, so that nothing overflows.
fn saturating_sum(m: &mut Module, a: Value, b: Value, bits: u32) -> Value {
    let ty = m.ty(a);
    let mut room = |end: u32, towards: Math| {
        let (end, used) = (m.repeated(ty, end), m.with_literal(Op::Math(towards), a, 0));
        m.binary(Op::Sub, end, used)
    };
    let fitting = if ty == Type::INT {
        let highest = (1u32 << (bits - 1)) - 1;
        let operands = [b, room(!highest, Math::Min), room(highest, Math::Max)];
        m.build(Op::Math(Math::Clamp), ty, &operands)
    } else {
        let highest = m.literal(Uint, u32::MAX >> (32 - bits));
        let room = m.binary(Op::Sub, highest, a);
        m.binary(Op::Math(Math::Min), b, room)
    };
    m.binary(Op::Add, a, fitting)
}
