//! Instructions that compute a value from values.

use rspirv::spirv;

use super::Reader;
use super::memory::chosen_texture;
use super::stream::Instruction;
use crate::diagnostic::Result;
use crate::ir::Relation::*;
use crate::ir::Scalar::{Bool, Float, Int, Uint};
use crate::ir::*;

#[inline(always)]
fn require_floats(inst: Instruction, ty: Type) -> Result<()> {
    if (Type::FLOAT..=Type::VEC4).contains(&ty) { Ok(()) } else { Err(inst.wrong_types()) }
}

impl Reader<'_> {
    /// The caller checks that the result has the type `ty`.
    #[inline(always)]
    pub(super) fn operation(&mut self, inst: Instruction, ty: Type, operands: &[u32]) -> Result<Value> {
        use spirv::Op as S;
        match (inst.op, operands) {
            (S::CompositeExtract, &[composite, ref indices @ ..]) => self.extract(composite, indices),
            (S::CompositeConstruct, _) => self.construct(inst, ty, operands),
            (S::VectorShuffle, &[a, b, ref picks @ ..]) => self.shuffle(inst, ty, [a, b], picks),
            (S::ExtInst, &[set, number, ref rest @ ..]) => self.extended(inst, ty, set, number, rest),
            (S::FAdd, &[a, b]) => self.arithmetic(inst, Op::Add, ty, [a, b]),
            (S::FSub, &[a, b]) => self.arithmetic(inst, Op::Sub, ty, [a, b]),
            (S::FMul, &[a, b]) => self.arithmetic(inst, Op::Mul, ty, [a, b]),
            _ => self.rarer_operation(inst, ty, operands),
        }
    }

    #[inline(never)]
    fn rarer_operation(&mut self, inst: Instruction, ty: Type, operands: &[u32]) -> Result<Value> {
        use spirv::Op as S;
        let (signed, unsigned) = (|| ty.with_scalar(Int), || ty.with_scalar(Uint));
        match (inst.op, operands) {
            (S::CompositeInsert, &[object, composite, ref indices @ ..]) => self.insert(object, composite, indices),
            (S::VectorExtractDynamic, &[vector, index]) => self.extract_dynamic(inst, vector, index),
            (S::VectorInsertDynamic, &[vector, component, index]) => {
                self.insert_dynamic(inst, [vector, component, index])
            }
            (S::CopyLogical, &[source]) => self.value(source).and_then(|value| self.copy_logical(inst, ty, value)),
            (S::ArrayLength, &[buffer, member]) => self.array_length(inst, ty, buffer, member),
            (S::SDot | S::UDot | S::SUDot | S::SDotAccSat | S::UDotAccSat | S::SUDotAccSat, _) => {
                self.integer_dot(inst, ty, 32, operands)
            }
            (S::IsHelperInvocationEXT, []) => self.is_demoted(),
            (S::ExpectKHR, &[value, _]) => self.value(value),
            (S::Select, &[condition, a, b]) => self.select(inst, ty, condition, a, b),

            (S::FDiv, [_, _]) => self.quotient(inst, ty, operands),
            (S::FRem, [_, _]) => self.on_floats(inst, Op::Rem, ty, operands),
            (S::FMod, [_, _]) => self.on_floats(inst, Op::Mod, ty, operands),
            (S::FNegate, [_]) => self.on_floats(inst, Op::Negate, ty, operands),
            (S::QuantizeToF16, [_]) => self.on_floats(inst, Op::Math(Math::QuantizeToHalf), ty, operands),
            (S::DPdx | S::DPdxFine | S::DPdxCoarse, [_]) => self.derivative(inst, Axis::X, ty, operands),
            (S::DPdy | S::DPdyFine | S::DPdyCoarse, [_]) => self.derivative(inst, Axis::Y, ty, operands),
            (S::Fwidth | S::FwidthFine | S::FwidthCoarse, [_]) => self.derivative(inst, Axis::Width, ty, operands),

            (S::IAdd, [_, _]) => self.on_integers(Op::Add, ty, ty, operands),
            (S::ISub, [_, _]) => self.on_integers(Op::Sub, ty, ty, operands),
            (S::IMul, [_, _]) => self.on_integers(Op::Mul, ty, ty, operands),
            (S::SDiv, [_, _]) => self.on_integers(Op::Div, signed(), ty, operands),
            (S::UDiv, [_, _]) => self.on_integers(Op::Div, unsigned(), ty, operands),
            (S::SRem, [_, _]) => self.on_integers(Op::Rem, signed(), ty, operands),
            (S::SMod, [_, _]) => self.on_integers(Op::Mod, signed(), ty, operands),
            (S::UMod, [_, _]) => self.on_integers(Op::Modulo, unsigned(), ty, operands),
            (S::SNegate, [_]) => self.on_integers(Op::Negate, signed(), ty, operands),
            (S::Not, [_]) => self.on_integers(Op::Complement, ty, ty, operands),
            (S::BitwiseAnd, [_, _]) => self.on_integers(Op::And, ty, ty, operands),
            (S::BitwiseOr, [_, _]) => self.on_integers(Op::Or, ty, ty, operands),
            (S::BitwiseXor, [_, _]) => self.on_integers(Op::Xor, ty, ty, operands),
            (S::ShiftLeftLogical, &[a, b]) => self.shift(inst, Op::ShiftLeft, ty, ty, a, b),
            (S::ShiftRightArithmetic, &[a, b]) => self.shift(inst, Op::ShiftRight, signed(), ty, a, b),
            (S::ShiftRightLogical, &[a, b]) => self.shift(inst, Op::ShiftRight, unsigned(), ty, a, b),
            (S::BitCount, [_]) => self.on_integers(Op::Math(Math::BitCount), signed(), ty, operands),
            (S::BitReverse, [_]) => self.on_integers(Op::Math(Math::BitReverse), signed(), ty, operands),
            (S::BitFieldInsert, [_, _, _, _]) => self.bit_field(Math::BitFieldInsert, ty, operands),
            (S::BitFieldSExtract, [_, _, _]) => self.bit_field(Math::BitFieldExtractSigned, ty, operands),
            (S::BitFieldUExtract, [_, _, _]) => self.bit_field(Math::BitFieldExtractUnsigned, ty, operands),
            (S::IAddCarry | S::ISubBorrow | S::UMulExtended | S::SMulExtended, &[a, b]) => {
                self.widening(inst, ty, a, b)
            }

            (S::ConvertFToS, &[a]) => self.convert(a, Float, signed(), ty),
            (S::ConvertFToU, &[a]) => self.convert(a, Float, unsigned(), ty),
            (S::ConvertSToF, &[a]) => self.convert(a, Int, ty.with_scalar(Float), ty),
            (S::ConvertUToF, &[a]) => self.convert(a, Uint, ty.with_scalar(Float), ty),
            (S::Bitcast | S::UConvert | S::SConvert | S::FConvert, &[a]) => self.bitcast(inst, ty, a),

            (S::IEqual, &[a, b]) => self.compare(Equal, None, ty, a, b),
            (S::INotEqual, &[a, b]) => self.compare(NotEqual, None, ty, a, b),
            (S::SLessThan, &[a, b]) => self.compare(Less, Some(Int), ty, a, b),
            (S::SLessThanEqual, &[a, b]) => self.compare(LessEqual, Some(Int), ty, a, b),
            (S::SGreaterThan, &[a, b]) => self.compare(Greater, Some(Int), ty, a, b),
            (S::SGreaterThanEqual, &[a, b]) => self.compare(GreaterEqual, Some(Int), ty, a, b),
            (S::ULessThan, &[a, b]) => self.compare(Less, Some(Uint), ty, a, b),
            (S::ULessThanEqual, &[a, b]) => self.compare(LessEqual, Some(Uint), ty, a, b),
            (S::UGreaterThan, &[a, b]) => self.compare(Greater, Some(Uint), ty, a, b),
            (S::UGreaterThanEqual, &[a, b]) => self.compare(GreaterEqual, Some(Uint), ty, a, b),
            (S::FOrdEqual, &[a, b]) => self.compare(Equal, Some(Float), ty, a, b),
            (S::FUnordNotEqual, &[a, b]) => self.compare(NotEqual, Some(Float), ty, a, b),
            (S::FOrdLessThan, &[a, b]) => self.compare(Less, Some(Float), ty, a, b),
            (S::FOrdLessThanEqual, &[a, b]) => self.compare(LessEqual, Some(Float), ty, a, b),
            (S::FOrdGreaterThan, &[a, b]) => self.compare(Greater, Some(Float), ty, a, b),
            (S::FOrdGreaterThanEqual, &[a, b]) => self.compare(GreaterEqual, Some(Float), ty, a, b),
            (S::FUnordLessThan, &[a, b]) => self.unordered(Less, ty, a, b),
            (S::FUnordLessThanEqual, &[a, b]) => self.unordered(LessEqual, ty, a, b),
            (S::FUnordGreaterThan, &[a, b]) => self.unordered(Greater, ty, a, b),
            (S::FUnordGreaterThanEqual, &[a, b]) => self.unordered(GreaterEqual, ty, a, b),
            (S::FOrdNotEqual, &[a, b]) => self.ordered_difference(ty, a, b),
            (S::FUnordEqual, &[a, b]) => self.ordered_difference(ty, a, b).map(|differs| self.m.not(differs)),
            (S::LogicalEqual, &[a, b]) => self.logical(Op::Compare(Equal), ty, a, b),
            (S::LogicalNotEqual, &[a, b]) => self.logical(Op::Compare(NotEqual), ty, a, b),
            (S::LogicalAnd, &[a, b]) => self.logical(Op::LogicalAnd, ty, a, b),
            (S::LogicalOr, &[a, b]) => self.logical(Op::LogicalOr, ty, a, b),
            (S::LogicalNot, &[a]) => self.shaped(a, Bool, ty).map(|a| self.m.not(a)),
            (S::IsNan, &[a]) => self.classify(Math::IsNan, ty, a),
            (S::IsInf, &[a]) => self.classify(Math::IsInf, ty, a),
            (S::Any, &[a]) => self.reduce(inst, Math::Any, a),
            (S::All, &[a]) => self.reduce(inst, Math::All, a),

            (S::VectorTimesScalar | S::MatrixTimesScalar, &[a, b]) if ty.is(Float) => {
                let operands = [self.typed(a, ty)?, self.typed(b, Type::FLOAT)?];
                Ok(self.m.build_inline(Op::Mul, ty, &operands))
            }
            (S::VectorTimesMatrix | S::MatrixTimesVector | S::MatrixTimesMatrix, &[a, b]) => self.product(inst, a, b),
            (S::Dot, [_, _]) => self.float_of(inst, Math::Dot, operands),
            (S::OuterProduct, &[a, b]) => {
                let (columns, rows) = ty.dimensions().ok_or_else(|| inst.wrong_types())?;
                let operands = [self.typed(a, ty.with_width(rows))?, self.typed(b, ty.with_width(columns))?];
                Ok(self.m.build(Op::Math(Math::OuterProduct), ty, &operands))
            }
            (S::Transpose, &[a]) => {
                let (columns, rows) = ty.dimensions().ok_or_else(|| inst.wrong_types())?;
                let matrix = self.typed(a, Type::matrix(rows, columns))?;
                Ok(self.m.build(Op::Math(Math::Transpose), ty, &[matrix]))
            }
            _ => self.image_operation(inst, ty, operands),
        }
    }

    /// A scalar or vector operand of `scalar` components that is as wide as `like`.
    #[inline(always)]
    pub(super) fn shaped(&mut self, id: u32, scalar: Scalar, like: Type) -> Result<Value> {
        match (scalar, like.width()) {
            (_, 0) => Err(self.wrong_type(id)),
            (Int | Uint, width) => self.integer(id, Type::vector(scalar, width)),
            (_, width) => self.typed(id, Type::vector(scalar, width)),
        }
    }

    #[inline(always)]
    fn arithmetic(&mut self, inst: Instruction, op: Op, ty: Type, [a, b]: [u32; 2]) -> Result<Value> {
        require_floats(inst, ty)?;
        let operands = [self.typed(a, ty)?, self.typed(b, ty)?];
        Ok(self.m.build_inline(op, ty, &operands))
    }

    /// Every operand and the result are floats of one width.
    pub(super) fn on_floats(&mut self, inst: Instruction, op: Op, ty: Type, ids: &[u32]) -> Result<Value> {
        require_floats(inst, ty)?;
        let mut operands = [Value::default(); 3];
        for (operand, &id) in operands.iter_mut().zip(ids) {
            *operand = self.typed(id, ty)?;
        }
        Ok(match op {
            Op::Math(function) => self.m.build_inline(Op::Math(function), ty, &operands[..ids.len()]),
            _ => self.m.build(op, ty, &operands[..ids.len()]),
        })
    }

    /// Works in the type `working`, and gives the bits as `ty`.
    pub(super) fn on_integers(&mut self, op: Op, working: Type, ty: Type, ids: &[u32]) -> Result<Value> {
        let mut operands = [Value::default(); 3];
        for (operand, &id) in operands.iter_mut().zip(ids) {
            *operand = self.integer(id, working)?;
        }
        let result = self.m.build(op, working, &operands[..ids.len()]);
        Ok(self.reinterpreted(result, ty))
    }

    /// An integer with the signedness of `ty`. Anything else stays, to fail the check of the result's type.
    pub(super) fn reinterpreted(&mut self, value: Value, ty: Type) -> Value {
        match ty.scalar() {
            Some(scalar @ (Int | Uint)) if self.m.ty(value).is_integer() => self.m.bitcast(value, scalar),
            _ => value,
        }
    }

    /// GPU compilers take `0.0 / x` to be zero, as Vulkan lets them. Saying so keeps a CPU from drawing NaN instead.
    fn quotient(&mut self, inst: Instruction, ty: Type, ids: &[u32]) -> Result<Value> {
        let quotient = self.on_floats(inst, Op::Div, ty, ids)?;
        let is_of_zero = self.m.op(quotient) == Op::Div && self.m.repeated_bits(self.m.operand(quotient, 0)) == Some(0);
        Ok(if is_of_zero { self.m.zero(ty) } else { quotient })
    }

    fn derivative(&mut self, inst: Instruction, axis: Axis, ty: Type, ids: &[u32]) -> Result<Value> {
        self.require_fragment_stage("derivatives")?;
        self.on_floats(inst, Op::Derivative(axis), ty, ids)
    }

    fn shift(&mut self, inst: Instruction, op: Op, working: Type, ty: Type, base: u32, count: u32) -> Result<Value> {
        let operands = [self.integer(base, working)?, self.value(count)?];
        if self.m.ty(operands[1]).with_scalar(Int) != ty.with_scalar(Int) || !self.m.ty(operands[1]).is_integer() {
            return Err(inst.wrong_types());
        }
        let result = self.m.build(op, working, &operands);
        Ok(self.reinterpreted(result, ty))
    }

    fn bit_field(&mut self, function: Math, ty: Type, ids: &[u32]) -> Result<Value> {
        let wanted = |index: usize| if index + 2 < ids.len() { ty.with_scalar(Int) } else { Type::INT };
        let operands =
            ids.iter().enumerate().map(|(index, &id)| self.integer(id, wanted(index))).collect::<Result<Values>>()?;
        let result = self.m.build(Op::Math(function), wanted(0), &operands);
        Ok(self.reinterpreted(result, ty))
    }

    /// Operations whose result is a struct of the low and the high word.
    fn widening(&mut self, inst: Instruction, ty: Type, a: u32, b: u32) -> Result<Value> {
        let half = match self.m.types.members(ty) {
            [low, high] if low.ty == high.ty && low.ty.is_integer() => low.ty,
            _ => return Err(inst.wrong_types()),
        };
        let (a, b) = (self.shaped(a, Uint, half)?, self.shaped(b, Uint, half)?);
        let m = &mut self.m;
        let (low, high) = match inst.op {
            spirv::Op::IAddCarry | spirv::Op::ISubBorrow => {
                let adds = inst.op == spirv::Op::IAddCarry;
                let low = m.binary(if adds { Op::Add } else { Op::Sub }, a, b);
                let wrapped = m.compare(Less, if adds { low } else { a }, b);
                (low, m.convert(wrapped, Uint))
            }
            op => {
                let function = if op == spirv::Op::SMulExtended { Math::MulHighSigned } else { Math::MulHighUnsigned };
                let signed = [a, b].map(|factor| m.bitcast(factor, Int));
                (m.binary(Op::Mul, a, b), m.binary(Op::Math(function), signed[0], signed[1]))
            }
        };
        let words = [low, high].map(|word| self.reinterpreted(word, half));
        Ok(self.m.construct(ty, &words))
    }

    fn convert(&mut self, id: u32, from: Scalar, to: Type, ty: Type) -> Result<Value> {
        let operand = self.shaped(id, from, ty)?;
        let result = self.m.build(Op::Convert, to, &[operand]);
        Ok(self.reinterpreted(result, ty))
    }

    fn bitcast(&mut self, inst: Instruction, ty: Type, id: u32) -> Result<Value> {
        let operand = self.value(id)?;
        let from = self.m.ty(operand);
        if ty.width() == 0 || from.width() != ty.width() || from.is(Bool) || ty.is(Bool) {
            return Err(inst.wrong_types());
        }
        Ok(self.m.build(Op::Bitcast, ty, &[operand]))
    }

    /// With no `scalar`, the operands are integers of either signedness.
    fn compare(&mut self, relation: Relation, scalar: Option<Scalar>, ty: Type, a: u32, b: u32) -> Result<Value> {
        let scalar = match scalar {
            Some(scalar) => scalar,
            None => self.value(a).map(|a| if self.m.ty(a).is(Uint) { Uint } else { Int })?,
        };
        let (a, b) = (self.shaped(a, scalar, ty)?, self.shaped(b, scalar, ty)?);
        Ok(self.m.compare(relation, a, b))
    }

    /// True if an operand is NaN, unlike the operator.
    fn unordered(&mut self, relation: Relation, ty: Type, a: u32, b: u32) -> Result<Value> {
        let opposite = self.compare(relation.negated(), Some(Float), ty, a, b)?;
        Ok(self.m.not(opposite))
    }

    /// False if an operand is NaN, unlike `!=`.
    fn ordered_difference(&mut self, ty: Type, a: u32, b: u32) -> Result<Value> {
        let (a, b) = (self.shaped(a, Float, ty)?, self.shaped(b, Float, ty)?);
        let m = &mut self.m;
        if m.repeated_bits(b) == Some(0) {
            let size = m.unary(Op::Math(Math::Abs), a);
            return Ok(m.compare(Greater, size, b));
        }
        let (below, above) = (m.compare(Less, a, b), m.compare(Greater, a, b));
        Ok(if ty.width() == 1 { m.binary(Op::LogicalOr, below, above) } else { m.compare(NotEqual, below, above) })
    }

    fn logical(&mut self, op: Op, ty: Type, a: u32, b: u32) -> Result<Value> {
        let (a, b) = (self.shaped(a, Bool, ty)?, self.shaped(b, Bool, ty)?);
        Ok(self.m.logical(op, a, b))
    }

    fn classify(&mut self, function: Math, ty: Type, id: u32) -> Result<Value> {
        let operand = self.shaped(id, Float, ty)?;
        Ok(self.m.build(Op::Math(function), ty.with_scalar(Bool), &[operand]))
    }

    fn reduce(&mut self, inst: Instruction, function: Math, id: u32) -> Result<Value> {
        let vector = self.value(id)?;
        if !self.m.ty(vector).is(Bool) || self.m.ty(vector).width() < 2 {
            return Err(inst.wrong_types());
        }
        Ok(self.m.build(Op::Math(function), Type::BOOL, &[vector]))
    }

    /// A float from one or two float operands of one width.
    pub(super) fn float_of(&mut self, inst: Instruction, function: Math, ids: &[u32]) -> Result<Value> {
        let first = self.value(ids[0])?;
        let (ty, operands) = (self.m.ty(first), [first, self.value(ids[ids.len() - 1])?]);
        if !ty.is(Float) || ty.width() == 0 || operands.iter().any(|&operand| self.m.ty(operand) != ty) {
            return Err(inst.wrong_types());
        }
        Ok(self.m.build(Op::Math(function), Type::FLOAT, &operands[..ids.len()]))
    }

    fn select(&mut self, inst: Instruction, ty: Type, condition: u32, a: u32, b: u32) -> Result<Value> {
        let (condition, a, b) = (self.value(condition)?, self.typed(a, ty)?, self.typed(b, ty)?);
        if self.m.types.holds(ty, Holds::OPAQUE) {
            return Err(chosen_texture());
        }
        match self.m.ty(condition) {
            Type::BOOL => Ok(self.m.select(condition, a, b)),
            each if each.is(Bool) && each.width() == ty.width() => Ok(self.m.select(condition, a, b)),
            _ => Err(inst.wrong_types()),
        }
    }

    fn product(&mut self, inst: Instruction, a: u32, b: u32) -> Result<Value> {
        let (a, b) = (self.value(a)?, self.value(b)?);
        let (left, right) = (self.m.ty(a), self.m.ty(b));
        let ty = match (left.dimensions(), right.dimensions()) {
            (Some((inner, rows)), Some((columns, same))) if inner == same => Type::matrix(columns, rows),
            (Some((columns, rows)), None) if right == Type::vector(Float, columns) => Type::vector(Float, rows),
            (None, Some((columns, rows))) if left == Type::vector(Float, rows) => Type::vector(Float, columns),
            _ => return Err(inst.wrong_types()),
        };
        Ok(self.m.build(Op::Product, ty, &[a, b]))
    }
}
