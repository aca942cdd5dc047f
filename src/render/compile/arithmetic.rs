//! Operators and conversions.

use super::draft::{Draft, Reg, Regs, each};
use super::float::{canonical, floor, trunc};
use super::{geometry, math};
use crate::diagnostic::Result;
use crate::ir::{Axis, Op, Relation, Scalar, Type};
use crate::render::machine::{DERIVATIVE_X, DERIVATIVE_Y, Kernel, kernel};
use crate::{Code, Error};

pub const SELECT: Kernel = kernel!(|condition: bool, yes: u32, no: u32| if condition { yes } else { no });

/// `from` is the type of the first operand.
pub fn compile(draft: &mut Draft, op: Op, ty: Type, from: Type, operands: &[&[Reg]]) -> Result<Regs> {
    let scalars = match (op, operands) {
        (Op::Math(function), _) => math::compile(draft, function, from, operands),
        (Op::Product, [left, right]) => Some(geometry::product(draft, from, left, right)),
        (Op::Derivative(axis), [value]) => Some(derivative(draft, axis, value)),
        (Op::Convert, [value]) => match from.scalar().zip(ty.scalar()).and_then(|(from, to)| conversion(from, to)) {
            Some(kernel) => Some(draft.each(kernel, operands)),
            None => Some(Regs::from_slice(value)),
        },
        (Op::Bitcast, [value]) if from.is(Scalar::Float) => Some(each!(draft, |value: f32| canonical(value))),
        (Op::Bitcast, [value]) => Some(Regs::from_slice(value)),
        _ => operator(op, from).map(|kernel| draft.each(kernel, operands)),
    };
    scalars.ok_or_else(|| Error::new(Code::Internal, format!("the renderer met a malformed {op:?}")))
}

pub fn derivative(draft: &mut Draft, axis: Axis, value: &[Reg]) -> Regs {
    draft.has_derivatives = true;
    match axis {
        Axis::X => draft.each(DERIVATIVE_X, &[value]),
        Axis::Y => draft.each(DERIVATIVE_Y, &[value]),
        Axis::Width => {
            let [x, y] = [DERIVATIVE_X, DERIVATIVE_Y].map(|kernel| draft.each(kernel, &[value]));
            each!(draft, |x: f32, y: f32| x.abs() + y.abs())
        }
    }
}

/// `None` if the word stays as it is.
pub fn conversion(from: Scalar, to: Scalar) -> Option<Kernel> {
    Some(match (from, to) {
        (Scalar::Float, Scalar::Int) => kernel!(|x: f32| x as i32),
        (Scalar::Float, Scalar::Uint) => kernel!(|x: f32| x as u32),
        (Scalar::Float, Scalar::Bool) => kernel!(|x: f32| x != 0.0),
        (Scalar::Int | Scalar::Bool, Scalar::Float) => kernel!(|x: i32| x as f32),
        (Scalar::Uint, Scalar::Float) => kernel!(|x: u32| x as f32),
        (Scalar::Int | Scalar::Uint, Scalar::Bool) => kernel!(|x: u32| x != 0),
        _ => return None,
    })
}

pub fn add(ty: Type) -> Kernel {
    if ty.is(Scalar::Float) { kernel!(|x: f32, y: f32| x + y) } else { kernel!(|x: u32, y: u32| x.wrapping_add(y)) }
}

pub fn compare(relation: Relation, ty: Type) -> Kernel {
    macro_rules! of {
        ($scalar:ty) => {
            match relation {
                Relation::Equal => kernel!(|x: $scalar, y: $scalar| x == y),
                Relation::NotEqual => kernel!(|x: $scalar, y: $scalar| x != y),
                Relation::Less => kernel!(|x: $scalar, y: $scalar| x < y),
                Relation::LessEqual => kernel!(|x: $scalar, y: $scalar| x <= y),
                Relation::Greater => kernel!(|x: $scalar, y: $scalar| x > y),
                Relation::GreaterEqual => kernel!(|x: $scalar, y: $scalar| x >= y),
            }
        };
    }
    match ty.scalar() {
        Some(Scalar::Float) => of!(f32),
        Some(Scalar::Int) => of!(i32),
        _ => of!(u32),
    }
}

pub fn operator(op: Op, ty: Type) -> Option<Kernel> {
    Some(match (op, ty.scalar()?) {
        (Op::Select, _) => SELECT,
        (Op::Compare(relation), _) => compare(relation, ty),
        (Op::Add, _) => add(ty),

        (Op::Negate, Scalar::Float) => kernel!(|x: f32| -x),
        (Op::Sub, Scalar::Float) => kernel!(|x: f32, y: f32| x - y),
        (Op::Mul, Scalar::Float) => kernel!(|x: f32, y: f32| x * y),
        (Op::Div, Scalar::Float) => kernel!(|x: f32, y: f32| x / y),
        (Op::Rem, Scalar::Float) => kernel!(|x: f32, y: f32| x - y * trunc(x / y)),
        (Op::Mod | Op::Modulo, Scalar::Float) => kernel!(|x: f32, y: f32| x - y * floor(x / y)),

        (Op::Div, Scalar::Int) => kernel!(|x: i32, y: i32| quotient(x, y)),
        (Op::Rem | Op::Modulo, Scalar::Int) => kernel!(|x: i32, y: i32| remainder(x, y)),
        (Op::Mod, Scalar::Int) => kernel!(|x: i32, y: i32| {
            let rest = remainder(x, y);
            if rest != 0 && (rest < 0) != (y < 0) { rest + y } else { rest }
        }),
        (Op::ShiftRight, Scalar::Int) => kernel!(|x: i32, count: u32| x.wrapping_shr(count)),

        (Op::Negate, _) => kernel!(|x: u32| x.wrapping_neg()),
        (Op::Sub, _) => kernel!(|x: u32, y: u32| x.wrapping_sub(y)),
        (Op::Mul, _) => kernel!(|x: u32, y: u32| x.wrapping_mul(y)),
        (Op::Div, _) => kernel!(|x: u32, y: u32| x.checked_div(y).unwrap_or(0)),
        (Op::Rem | Op::Mod | Op::Modulo, _) => kernel!(|x: u32, y: u32| x.checked_rem(y).unwrap_or(x)),
        (Op::ShiftLeft, _) => kernel!(|x: u32, count: u32| x.wrapping_shl(count)),
        (Op::ShiftRight, _) => kernel!(|x: u32, count: u32| x.wrapping_shr(count)),
        (Op::Complement, _) => kernel!(|x: u32| !x),
        (Op::Not, _) => kernel!(|x: u32| x ^ 1),
        (Op::And | Op::LogicalAnd, _) => kernel!(|x: u32, y: u32| x & y),
        (Op::Or | Op::LogicalOr, _) => kernel!(|x: u32, y: u32| x | y),
        (Op::Xor, _) => kernel!(|x: u32, y: u32| x ^ y),
        _ => return None,
    })
}

#[inline(always)]
fn quotient(x: i32, y: i32) -> i32 {
    if y == 0 { 0 } else { x.wrapping_div(y) }
}

#[inline(always)]
fn remainder(x: i32, y: i32) -> i32 {
    x.wrapping_sub(quotient(x, y).wrapping_mul(y))
}
