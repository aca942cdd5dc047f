//! A float's bits, the packing functions, and integer dot products.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::exact::{core, float, glsl, operation, scaled};
use super::{Features, Generator};
use crate::program::{Expr, Extent, Node};
use crate::types::*;

const VEC2: Type = Type::Vector(Kind::Float, 2);

impl Generator {
    /// Floats or halves, of which none is a zero whose sign depends on the consumer.
    pub(super) fn with_sure_sign(&mut self, ty: &Type, depth: u32) -> Expr {
        let (value, bools) = (self.storable(ty, depth), ty.with_kind(Kind::Bool));
        let value = self.hold(value);
        let is_zero = core(Op::FOrdEqual, &bools, [value.clone(), float(ty, 0.0)]);
        let nonzero = core(Op::Select, ty, [is_zero, float(ty, -0.75), value]);
        if self.chance(70) { nonzero } else { core(Op::Select, ty, [self.expr(&bools, 0), float(ty, 0.0), nonzero]) }
    }

    /// Bits of which those in `set` are set, and those in `clear` are not.
    fn patterned(&mut self, ty: &Type, set: u32, clear: u32, depth: u32) -> Expr {
        core(Op::BitwiseOr, ty, [self.masked(ty, !clear, depth), Expr::splat(ty, set)])
    }

    /// Bits in which an exponent that starts at each bit of `lowest` is neither the least nor the greatest.
    fn normal_bits(&mut self, ty: &Type, lowest: u32, depth: u32) -> Expr {
        let set = self.rng.u32(..5);
        let clear = (set + self.rng.u32(1..5)) % 5;
        self.patterned(ty, lowest << set, lowest << clear, depth)
    }

    /// 32-bit numbers, by way of a float's bits or a packing.
    pub(super) fn reencoded(&mut self, ty: &Type, depth: u32) -> Expr {
        let (floats, words) = (ty.with_kind(Kind::Float), ty.with_kind(Kind::Uint));
        let packing = self.pick(Packing::ALL);
        match (ty.kind(), self.rng.u32(..10)) {
            (Kind::Float, _) => {
                // The sign and seven bits of the fraction, from 2 to below 4.
                let bits = self.patterned(&words, 0x4000_0000, 0x7F80_FFFF, depth);
                Expr { extent: Extent { magnitude: 2, fraction: 6 }, ..core(Op::Bitcast, ty, [bits]) }
            }
            (_, 0..6) if *ty == UINT => self.packed(packing, depth),
            (_, 0..2) if *ty == INT => core(Op::Bitcast, ty, [self.packed(packing, depth)]),
            (Kind::Int, 0..5) => {
                let fields = operation(Node::Unpack(packing), &packing.floats(), vec![self.expr(&UINT, depth)]);
                let whole = core(Op::ConvertFToS, &fields.ty.with_kind(Kind::Int), [fields]);
                self.some_components(whole, ty)
            }
            (_, 5 | 6) if ty.size() <= 2 => {
                let halves = glsl(Glsl::UnpackHalf2x16, &VEC2, [self.normal_bits(&UINT, 0x0400_0400, depth)]);
                self.some_components(core(Op::Bitcast, &VEC2.with_kind(ty.kind()), [halves]), ty)
            }
            _ if self.rng.bool() => core(Op::Bitcast, ty, [self.with_sure_sign(&floats, depth)]),
            _ => {
                let any = core(Op::Bitcast, &floats, [self.normal_bits(ty, 0x0080_0000, depth)]);
                core(Op::Bitcast, ty, [core(Op::FNegate, &floats, [any])])
            }
        }
    }

    fn packed(&mut self, packing: Packing, depth: u32) -> Expr {
        let floats = packing.floats();
        match self.rng.u32(..10) {
            0 | 1 => glsl(Glsl::PackHalf2x16, &UINT, [self.with_sure_sign(&VEC2, depth)]),
            2 => {
                let halves = glsl(Glsl::UnpackHalf2x16, &VEC2, [self.normal_bits(&UINT, 0x0400_0400, depth)]);
                glsl(Glsl::PackHalf2x16, &UINT, [core(Op::FNegate, &VEC2, [halves])])
            }
            _ => {
                // Odd multiples of 1/128 are scaled exactly, and to no tie.
                let steps = glsl(Glsl::Floor, &floats, [scaled(self.storable(&floats, depth), 4)]);
                let odd = scaled(core(Op::FAdd, &floats, [steps, float(&floats, 0.5)]), -6);
                operation(Node::Pack(packing), &UINT, vec![odd])
            }
        }
    }

    /// It gives an integer scalar.
    pub(super) fn dot_product(&mut self, ty: &Type, depth: u32) -> Expr {
        let (result, saturates) = (ty.kind(), self.rng.bool());
        let all = [([Op::SDot, Op::SDotAccSat], 2), ([Op::SUDot, Op::SUDotAccSat], 1), ([Op::UDot, Op::UDotAccSat], 0)];
        let (ops, signed_operands) = self.pick(&all[..if result.is_signed() { 2 } else { 3 }]);
        let narrow = self.has(Features::NARROW_NUMBERS);
        let component = self.some_integer_kind(|kind| kind.width() <= result.width() && (narrow || !kind.is_narrow()));
        let (component, is_packed) = (component.expect("the result's own kind"), self.chance(40));
        let (kind, length) = if is_packed { (Kind::Int, 1) } else { (component, self.rng.u32(2..=4)) };
        let width = if is_packed { 8 } else { kind.width() };
        let operand = |index| {
            let ty = Type::Vector(kind.with_sign(index < signed_operands && kind.is_signed()), length);
            if !saturates || 2 * width + 3 <= result.width() {
                return self.expr(&ty, depth);
            }
            // Only the last addition may overflow.
            let bits = (result.width() - 3) / 2;
            let small = self.masked(&ty, ((1 << bits) - 1) * if is_packed { 0x0101_0101 } else { 1 }, depth);
            let may_be_negative = index < signed_operands && !is_packed;
            if may_be_negative { core(Op::ISub, &ty, [small, Expr::splat(&ty, 1 << (bits - 1))]) } else { small }
        };
        let mut operands: Vec<Expr> = (0..2).map(operand).collect();
        if is_packed && operands[0].ty != operands[1].ty {
            // Packed operands have one type.
            operands[0] = core(Op::Bitcast, &UINT, [operands[0].clone()]);
        }
        if saturates {
            let top = 1u32 << (result.width() - 1);
            let near_a_limit = Expr::splat(ty, result.decode(self.pick(&[top - 5, top + 5, !5])));
            operands.push(if self.rng.bool() { near_a_limit } else { self.expr(ty, depth) });
        }
        core(ops[usize::from(saturates)], ty, operands)
    }
}
