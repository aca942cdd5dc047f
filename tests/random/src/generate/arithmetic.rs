//! The operations on scalars, vectors and matrices, with operands for which they are defined.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::exact::{constant, core, float, glsl, int, operation, scaled};
use super::{Features, Generator};
use crate::program::{Expr, Node};
use crate::types::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
}

impl Relation {
    pub const ALL: [Relation; 6] =
        [Self::Less, Self::LessEqual, Self::Greater, Self::GreaterEqual, Self::Equal, Self::NotEqual];

    pub fn negated(self) -> Relation {
        [Self::GreaterEqual, Self::Greater, Self::LessEqual, Self::Less, Self::NotEqual, Self::Equal][self as usize]
    }

    pub fn mirrored(self) -> Relation {
        [Self::Greater, Self::GreaterEqual, Self::Less, Self::LessEqual, Self::Equal, Self::NotEqual][self as usize]
    }

    pub fn holds(self, a: f64, b: f64) -> bool {
        [a < b, a <= b, a > b, a >= b, a == b, a != b][self as usize]
    }

    pub fn op(self, kind: Kind, unordered: bool) -> Op {
        let [int, uint, ordered, or_unordered] = match self {
            Self::Less => [Op::SLessThan, Op::ULessThan, Op::FOrdLessThan, Op::FUnordLessThan],
            Self::LessEqual => [Op::SLessThanEqual, Op::ULessThanEqual, Op::FOrdLessThanEqual, Op::FUnordLessThanEqual],
            Self::Greater => [Op::SGreaterThan, Op::UGreaterThan, Op::FOrdGreaterThan, Op::FUnordGreaterThan],
            Self::GreaterEqual => {
                [Op::SGreaterThanEqual, Op::UGreaterThanEqual, Op::FOrdGreaterThanEqual, Op::FUnordGreaterThanEqual]
            }
            Self::Equal => [Op::IEqual, Op::IEqual, Op::FOrdEqual, Op::FUnordEqual],
            Self::NotEqual => [Op::INotEqual, Op::INotEqual, Op::FOrdNotEqual, Op::FUnordNotEqual],
        };
        match kind {
            Kind::Float if unordered => or_unordered,
            Kind::Float => ordered,
            Kind::Uint => uint,
            _ => int,
        }
    }
}

impl Generator {
    pub(super) fn arithmetic(&mut self, ty: &Type, depth: u32) -> Expr {
        match *ty {
            Type::Matrix { columns, rows } => self.matrix(columns, rows, depth),
            Type::Vector(Kind::Bool, _) => self.logic(ty, depth),
            Type::Vector(Kind::Float, _) => self.real(ty, depth),
            Type::Vector(Kind::Half, _) => self.half(ty, depth),
            Type::Vector(kind, _) if kind.is_narrow() => self.narrow_integer(ty, depth),
            _ if self.has(Features::BIT_OPERATIONS) && self.chance(45) => self.bits(ty, depth),
            _ => self.integer(ty, depth),
        }
    }

    fn logic(&mut self, ty: &Type, depth: u32) -> Expr {
        match self.rng.u32(..12) {
            0 => core(Op::LogicalNot, ty, [self.expr(ty, depth)]),
            1 | 2 => {
                let op = self.pick(&[Op::LogicalAnd, Op::LogicalOr, Op::LogicalEqual, Op::LogicalNotEqual]);
                core(op, ty, self.exprs::<2>(ty, depth))
            }
            3 | 4 if ty.is_scalar() => self.short_circuit(depth),
            5 if ty.is_scalar() && self.has(Features::VECTORS) => {
                let vector = Type::Vector(Kind::Bool, self.rng.u32(2..=4));
                core(self.pick(&[Op::Any, Op::All]), ty, [self.expr(&vector, depth)])
            }
            _ => {
                let operands = ty.with_kind(self.some_kind(false));
                if operands.kind().is_narrow() {
                    return self.narrow_comparison(&operands, depth);
                }
                let kind = if operands.kind() == Kind::Float { Kind::Float } else { self.signedness(&operands) };
                core(self.pick(&Relation::ALL).op(kind, self.chance(25)), ty, self.exprs::<2>(&operands, depth))
            }
        }
    }

    /// Usually the type's own, but an opcode need not agree with its operands.
    fn signedness(&mut self, ty: &Type) -> Kind {
        if self.has(Features::UINTS) && self.chance(15) { self.pick(&[Kind::Int, Kind::Uint]) } else { ty.kind() }
    }

    fn mixed(&mut self, ty: &Type, depth: u32) -> Expr {
        let ty = ty.with_kind(self.signedness(ty));
        self.expr(&ty, depth)
    }

    fn constant_from(&mut self, ty: &Type, choices: &[i32]) -> Expr {
        let first = self.pick(choices) as u32;
        let differ = self.chance(30);
        constant(ty, (0..ty.size()).map(|_| if differ { self.pick(choices) as u32 } else { first }).collect())
    }

    /// Something from 0 to `mask`.
    pub(super) fn masked(&mut self, ty: &Type, mask: u32, depth: u32) -> Expr {
        core(Op::BitwiseAnd, ty, [self.expr(ty, depth), Expr::splat(ty, mask)])
    }

    fn integer(&mut self, ty: &Type, depth: u32) -> Expr {
        let signed = self.signedness(ty) == Kind::Int;
        match self.rng.u32(..16) {
            0 => core(Op::SNegate, ty, [self.mixed(ty, depth)]),
            1..=3 => {
                let signed = signed || ty.kind() == Kind::Int;
                let op = self.pick(if signed { &[Op::SDiv, Op::SRem, Op::SMod][..] } else { &[Op::UDiv, Op::UMod] });
                let divisor = match self.rng.u32(..6) {
                    0 => core(Op::IAdd, ty, [self.masked(ty, 7, depth), Expr::splat(ty, 1)]),
                    1 => core(Op::ISub, ty, [self.masked(ty, 7, depth), Expr::splat(ty, 9)]),
                    2 => core(Op::BitwiseOr, ty, [self.masked(ty, !1, depth), Expr::splat(ty, 2)]),
                    _ => self.constant_from(ty, &[1, 2, 3, 4, 5, 7, 10, 256, 1000, 65536, -2, -3, i32::MAX, i32::MIN]),
                };
                core(op, ty, [self.expr(ty, depth), divisor])
            }
            4 => glsl(self.pick(&[Glsl::SAbs, Glsl::SSign]), ty, [self.expr(ty, depth)]),
            5 => {
                let op = self.pick(if signed { &[Glsl::SMin, Glsl::SMax] } else { &[Glsl::UMin, Glsl::UMax] });
                glsl(op, ty, self.exprs::<2>(ty, depth))
            }
            6 => {
                let (op, low, high) = if signed { (Glsl::SClamp, -7, 9) } else { (Glsl::UClamp, 2, -9) };
                let limits = [self.constant_from(ty, &[low, 0, 3]), self.constant_from(ty, &[3, 100, high])];
                glsl(op, ty, [&[self.expr(ty, depth)][..], &limits].concat())
            }
            7 | 8 if self.has(Features::FLOATS) => {
                let value = self.expr(&ty.with_kind(Kind::Float), depth);
                match ty.kind() {
                    Kind::Int => core(Op::ConvertFToS, ty, [scaled(value, self.rng.i32(1..4))]),
                    _ => core(Op::ConvertFToU, ty, [glsl(Glsl::FAbs, &value.ty.clone(), [value])]),
                }
            }
            9 if self.has(Features::UINTS) => {
                let other = ty.with_kind(if ty.kind() == Kind::Int { Kind::Uint } else { Kind::Int });
                core(Op::Bitcast, ty, [self.expr(&other, depth)])
            }
            _ => core(self.pick(&[Op::IAdd, Op::ISub, Op::IMul]), ty, [self.mixed(ty, depth), self.mixed(ty, depth)]),
        }
    }

    fn bits(&mut self, ty: &Type, depth: u32) -> Expr {
        match self.rng.u32(..16) {
            0 => core(Op::Not, ty, [self.mixed(ty, depth)]),
            1..=4 => {
                let op = self.pick(&[Op::ShiftLeftLogical, Op::ShiftRightLogical, Op::ShiftRightArithmetic]);
                let count = ty.with_kind(self.signedness(ty));
                let count = match self.chance(30) {
                    true => self.masked(&count, 31, depth),
                    false => self.constant_from(&count, &[0, 1, 2, 3, 8, 13, 16, 24, 30, 31]),
                };
                core(op, ty, [self.mixed(ty, depth), count])
            }
            5 => core(self.pick(&[Op::BitCount, Op::BitReverse]), ty, [self.expr(ty, depth)]),
            6 => glsl(self.pick(&[Glsl::FindILsb, Glsl::FindSMsb, Glsl::FindUMsb]), ty, [self.expr(ty, depth)]),
            7 => {
                let op = self.pick(&[Op::BitFieldInsert, Op::BitFieldSExtract, Op::BitFieldUExtract]);
                let mut operands: Vec<_> =
                    (0..1 + u32::from(op == Op::BitFieldInsert)).map(|_| self.expr(ty, depth)).collect();
                let start = self.pick(&[0, 0, 1, 8, 16, 31]);
                operands.extend(match self.rng.bool() {
                    true => [self.masked(&INT, 15, 0), self.masked(&INT, 15, 0)],
                    false => [int(start), int(self.pick(&[0, 1, 5, 16, 32]).min(32 - start))],
                });
                core(op, ty, operands)
            }
            8 => {
                let unsigned = [Op::IAddCarry, Op::ISubBorrow, Op::UMulExtended];
                let op = if ty.kind() == Kind::Int { Op::SMulExtended } else { self.pick(&unsigned) };
                let pair = core(op, &Type::Struct([ty.clone(), ty.clone()].into()), self.exprs::<2>(ty, depth));
                operation(Node::Extract(vec![self.chance(75).into()]), ty, vec![pair])
            }
            _ => {
                let op = self.pick(&[Op::BitwiseAnd, Op::BitwiseOr, Op::BitwiseXor]);
                let other = if self.chance(40) { self.some_constant(ty) } else { self.mixed(ty, depth) };
                let mut operands = [self.mixed(ty, depth), other];
                self.rng.shuffle(&mut operands);
                core(op, ty, operands)
            }
        }
    }

    fn real(&mut self, ty: &Type, depth: u32) -> Expr {
        if self.scope.convergent && self.chance(35) {
            return self.derivative(ty, depth);
        }
        let (length, other_length) = (ty.size() as u32, self.rng.u32(2..=4));
        let other = Type::Vector(Kind::Float, other_length);
        let matrices = self.has(Features::MATRICES);
        let (node, operands): (Node, Vec<Expr>) = match (self.rng.u32(..20), length) {
            (0, _) => (Node::Core(Op::FNegate), vec![self.expr(ty, depth)]),
            (1 | 2, _) => {
                let ops = [Glsl::FAbs, Glsl::FSign, Glsl::Floor, Glsl::Ceil, Glsl::Trunc, Glsl::RoundEven, Glsl::Fract];
                (Node::Glsl(self.pick(&ops)), vec![self.expr(ty, depth)])
            }
            (3, _) => {
                let op = self.pick(&[Glsl::FMin, Glsl::FMax, Glsl::NMin, Glsl::NMax, Glsl::Step]);
                (Node::Glsl(op), self.exprs::<2>(ty, depth).into())
            }
            (4, _) => (Node::Glsl(self.pick(&[Glsl::Fma, Glsl::FMix])), self.exprs::<3>(ty, depth).into()),
            (5, _) => {
                let (op, divisor) = (self.pick(&[Op::FDiv, Op::FMod, Op::FRem]), self.pick(&[1.0, 2.0, 4.0, -2.0]));
                (Node::Core(op), vec![self.storable(ty, depth), float(ty, divisor)])
            }
            (6, _) if self.has(Features::UINTS) => {
                (Node::Core(Op::ConvertUToF), vec![self.masked(&ty.with_kind(Kind::Uint), 7, depth)])
            }
            (6 | 7, _) => {
                let ints = ty.with_kind(Kind::Int);
                (
                    Node::Core(Op::ConvertSToF),
                    vec![core(Op::SRem, &ints, [self.expr(&ints, depth), Expr::splat(&ints, 9)])],
                )
            }
            (8, 1) if matrices => {
                (Node::Glsl(Glsl::Determinant), vec![self.expr(&Type::Matrix { columns: 2, rows: 2 }, depth)])
            }
            (8..=10, 1) if self.has(Features::VECTORS) => (Node::Core(Op::Dot), self.exprs::<2>(&other, depth).into()),
            (8 | 9, 2..) if matrices => {
                let matrix = self.expr(&Type::Matrix { columns: other_length, rows: length }, depth);
                (Node::Core(Op::MatrixTimesVector), vec![matrix, self.expr(&other, depth)])
            }
            (10 | 11, 2..) if matrices => {
                let matrix = self.expr(&Type::Matrix { columns: length, rows: other_length }, depth);
                (Node::Core(Op::VectorTimesMatrix), vec![self.expr(&other, depth), matrix])
            }
            (12, 2..) => (Node::Core(Op::VectorTimesScalar), vec![self.expr(ty, depth), self.expr(&FLOAT, depth)]),
            (13, 3) => (Node::Glsl(Glsl::Cross), self.exprs::<2>(ty, depth).into()),
            _ => (Node::Core(self.pick(&[Op::FAdd, Op::FSub, Op::FMul])), self.exprs::<2>(ty, depth).into()),
        };
        self.exactly(node, ty, operands)
    }

    pub(super) fn derivative(&mut self, ty: &Type, depth: u32) -> Expr {
        let operand = self.storable(ty, depth);
        self.derivative_of(operand)
    }

    pub(super) fn derivative_of(&mut self, mut operand: Expr) -> Expr {
        let ty = &operand.ty.clone();
        let flat_axis = self.flat_axis.unwrap_or_default();
        if ty.is_scalar() && self.rng.bool() {
            operand = core(Op::FAdd, ty, [operand, self.position(flat_axis)]);
        }
        let varying = [Op::DPdy, Op::DPdx][flat_axis as usize];
        core(self.pick(&[varying, varying, Op::DPdx, Op::DPdy, Op::Fwidth]), ty, [operand])
    }

    fn matrix(&mut self, columns: u32, rows: u32, depth: u32) -> Expr {
        let (ty, inner) = (Type::Matrix { columns, rows }, self.rng.u32(2..=4));
        let (op, types) = match self.rng.u32(..4) {
            0 => (Op::Transpose, vec![Type::Matrix { columns: rows, rows: columns }]),
            1 => (Op::MatrixTimesScalar, vec![ty.clone(), FLOAT]),
            2 => (Op::OuterProduct, vec![ty.part(0), Type::Vector(Kind::Float, columns)]),
            _ => (
                Op::MatrixTimesMatrix,
                vec![Type::Matrix { columns: inner, rows }, Type::Matrix { columns, rows: inner }],
            ),
        };
        let operands: Vec<Expr> = types.iter().map(|ty| self.expr(ty, depth)).collect();
        self.exactly(Node::Core(op), &ty, operands)
    }
}
