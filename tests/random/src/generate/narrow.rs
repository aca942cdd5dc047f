//! Integers of 8 and 16 bits, and halves. A half holds what a stored float does, which just fits.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::Generator;
use super::arithmetic::Relation;
use super::exact::{core, float, glsl};
use crate::program::Expr;
use crate::types::*;

const INTEGERS: &[Kind] = &[Kind::Int8, Kind::Uint8, Kind::Int16, Kind::Uint16, Kind::Int, Kind::Uint];

impl Generator {
    pub(super) fn some_integer_kind(&mut self, wanted: impl Fn(Kind) -> bool) -> Option<Kind> {
        self.pick_any(&INTEGERS.iter().copied().filter(|&kind| wanted(kind)).collect::<Vec<_>>())
    }

    /// An operand of the type's width, and now and then of the other signedness.
    fn of_either_sign(&mut self, ty: &Type, depth: u32) -> Expr {
        let kind = ty.kind().with_sign(ty.kind().is_signed() != self.chance(30));
        self.expr(&ty.with_kind(kind), depth)
    }

    pub(super) fn narrow_comparison(&mut self, operands: &Type, depth: u32) -> Expr {
        let (ty, relation) = (operands.with_kind(Kind::Bool), self.pick(&Relation::ALL));
        if operands.kind() == Kind::Half {
            return core(relation.op(Kind::Float, self.chance(25)), &ty, self.exprs::<2>(operands, depth));
        }
        let op = relation.op(self.pick(&[Kind::Int, Kind::Uint]), false);
        core(op, &ty, [self.of_either_sign(operands, depth), self.of_either_sign(operands, depth)])
    }

    pub(super) fn narrow_integer(&mut self, ty: &Type, depth: u32) -> Expr {
        let (kind, top) = (ty.kind(), 1u32 << (ty.kind().width() - 1));
        let literal = |bits: u32| Expr::splat(ty, kind.decode(bits));
        match self.rng.u32(..20) {
            0 => core(self.pick(&[Op::SNegate, Op::Not]), ty, [self.of_either_sign(ty, depth)]),
            1..=3 => {
                let signed = kind.is_signed() || self.chance(30);
                let op = self.pick(if signed { &[Op::SDiv, Op::SRem, Op::SMod][..] } else { &[Op::UDiv, Op::UMod] });
                let divisor = match self.rng.bool() {
                    true => literal(self.pick(&[1, 2, 3, 7, 100, top - 1, top, top + 1, !1, !4])),
                    // Neither 0 nor -1.
                    false => core(Op::BitwiseOr, ty, [self.masked(ty, kind.decode(!1), depth), literal(2)]),
                };
                core(op, ty, [if signed { self.of_either_sign(ty, depth) } else { self.expr(ty, depth) }, divisor])
            }
            4..=6 => {
                let op = self.pick(&[Op::ShiftLeftLogical, Op::ShiftRightLogical, Op::ShiftRightArithmetic]);
                let counts = ty.with_kind(self.pick(INTEGERS));
                let count = match self.chance(30) {
                    true => self.masked(&counts, kind.width() - 1, depth),
                    false => Expr::splat(&counts, self.rng.u32(..kind.width())),
                };
                core(op, ty, [self.of_either_sign(ty, depth), count])
            }
            7 => glsl(self.pick(&[Glsl::SAbs, Glsl::SSign]), ty, [self.of_either_sign(ty, depth)]),
            8 => {
                let op = self.pick(&[Glsl::SMin, Glsl::SMax, Glsl::UMin, Glsl::UMax]);
                glsl(op, ty, [self.of_either_sign(ty, depth), self.of_either_sign(ty, depth)])
            }
            9 => {
                let (op, low, high) = self.pick(&[(Glsl::SClamp, !6, 100), (Glsl::UClamp, 2, !8)]);
                glsl(op, ty, [self.of_either_sign(ty, depth), literal(low), literal(high)])
            }
            10..=14 => self.converted(ty, depth),
            _ => {
                let op = self.pick(&[Op::IAdd, Op::ISub, Op::IMul, Op::BitwiseAnd, Op::BitwiseOr, Op::BitwiseXor]);
                core(op, ty, [self.of_either_sign(ty, depth), self.of_either_sign(ty, depth)])
            }
        }
    }

    pub(super) fn half(&mut self, ty: &Type, depth: u32) -> Expr {
        let within = |this: &mut Self, limit: f32| {
            glsl(Glsl::FClamp, ty, [this.expr(ty, depth), float(ty, -limit), float(ty, limit)])
        };
        match self.rng.u32(..10) {
            0 => core(Op::FNegate, ty, [self.expr(ty, depth)]),
            1 => glsl(self.pick(&[Glsl::FAbs, Glsl::FSign, Glsl::Floor, Glsl::Fract]), ty, [self.expr(ty, depth)]),
            2 => glsl(self.pick(&[Glsl::FMin, Glsl::FMax, Glsl::Step]), ty, self.exprs::<2>(ty, depth)),
            3 | 4 => core(self.pick(&[Op::FAdd, Op::FSub]), ty, [within(self, 4.0), within(self, 4.0)]),
            5 => core(Op::FMul, ty, [glsl(Glsl::Trunc, ty, [within(self, 2.0)]), within(self, 4.0)]),
            6 => {
                // The sign and seven bits of the fraction, from 1 to below 2.
                let shorts = ty.with_kind(Kind::Uint16);
                let bits = [self.masked(&shorts, 0x83F8, depth), Expr::splat(&shorts, 0x3C00)];
                core(Op::Bitcast, ty, [core(Op::BitwiseOr, &shorts, bits)])
            }
            _ => self.converted(ty, depth),
        }
    }

    /// A scalar or vector of numbers, from one of another width.
    pub(super) fn converted(&mut self, ty: &Type, depth: u32) -> Expr {
        let kind = ty.kind();
        let other = self.some_integer_kind(|other| other.width() != kind.width()).expect("another width");
        let (integers, halves) = (ty.with_kind(other), ty.with_kind(Kind::Half));
        match (kind, self.rng.u32(..10)) {
            (Kind::Half, 0..6) => core(Op::FConvert, ty, [self.storable(&ty.with_kind(Kind::Float), depth)]),
            (Kind::Float, 0..6) => core(Op::FConvert, ty, [self.expr(&halves, depth)]),
            (Kind::Half | Kind::Float, 6) => core(Op::ConvertUToF, ty, [self.masked(&integers, 7, depth)]),
            (Kind::Half | Kind::Float, _) => {
                let small = core(Op::SRem, &integers, [self.expr(&integers, depth), Expr::splat(&integers, 9)]);
                core(Op::ConvertSToF, ty, [small])
            }
            (_, 0) => {
                let floats = ty.with_kind(self.pick(&[Kind::Half, Kind::Float]));
                let value = self.storable(&floats, depth);
                match kind.is_signed() || self.rng.bool() {
                    true => core(Op::ConvertFToS, ty, [value]),
                    false => core(Op::ConvertFToU, ty, [glsl(Glsl::FAbs, &floats, [value])]),
                }
            }
            (_, 1..5) => self.regrouped(ty, depth),
            _ => {
                let op = if kind.is_signed() || self.chance(30) { Op::SConvert } else { Op::UConvert };
                core(op, ty, [self.expr(&integers, depth)])
            }
        }
    }

    /// Integers with the bits of more or fewer numbers.
    fn regrouped(&mut self, ty: &Type, depth: u32) -> Expr {
        let bits = ty.kind().width() * ty.size() as u32;
        let fills = |kind: Kind| kind != ty.kind() && bits.is_multiple_of(kind.width()) && bits <= 4 * kind.width();
        let source = if fills(Kind::Half) && self.chance(25) {
            self.with_sure_sign(&Type::Vector(Kind::Half, bits / 16), depth)
        } else {
            let kind = self.some_integer_kind(fills).expect("the other signedness, at least");
            self.expr(&Type::Vector(kind, bits / kind.width()), depth)
        };
        core(Op::Bitcast, ty, [source])
    }
}
