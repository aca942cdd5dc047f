//! Built-in functions that work on each component.

use std::f32::consts::{LN_2, LOG2_E, PI};

use half::f16;

use super::draft::{Draft, Reg, Regs};
use super::float::{atan2, clamp, cos, exp2, floor, log2, max, min, pow, round_even, sin, trunc};
use super::{bits, geometry};
use crate::ir::{Math, Scalar, Type};
use crate::render::machine::{Kernel, kernel};

/// `from` is the type of the first operand. `None` if the operands do not fit the function.
pub fn compile(draft: &mut Draft, function: Math, from: Type, operands: &[&[Reg]]) -> Option<Regs> {
    let kernel = if from.is(Scalar::Float) { of_floats(function) } else { of_integers(function, from) };
    match kernel {
        Some(kernel) => Some(draft.each(kernel, operands)),
        None => geometry::compile(draft, function, from, operands).or_else(|| bits::compile(draft, function, operands)),
    }
}

fn of_floats(function: Math) -> Option<Kernel> {
    Some(match function {
        Math::Radians => kernel!(|x: f32| x * (PI / 180.0)),
        Math::Degrees => kernel!(|x: f32| x * (180.0 / PI)),
        Math::Sin => kernel!(|x: f32| sin(x)),
        Math::Cos => kernel!(|x: f32| cos(x)),
        Math::Tan => kernel!(|x: f32| sin(x) / cos(x)),
        Math::Asin => kernel!(|x: f32| atan2(x, ((1.0 - x) * (1.0 + x)).sqrt())),
        Math::Acos => kernel!(|x: f32| atan2(((1.0 - x) * (1.0 + x)).sqrt(), x)),
        Math::Atan => kernel!(|x: f32| atan2(x, 1.0)),
        Math::Atan2 => kernel!(|y: f32, x: f32| atan2(y, x)),
        Math::Sinh => kernel!(|x: f32| libm::sinhf(x)),
        Math::Cosh => kernel!(|x: f32| libm::coshf(x)),
        Math::Tanh => kernel!(|x: f32| libm::tanhf(x)),
        Math::Asinh => kernel!(|x: f32| libm::asinhf(x)),
        Math::Acosh => kernel!(|x: f32| if x >= 1.0 { libm::acoshf(x) } else { f32::NAN }),
        Math::Atanh => kernel!(|x: f32| libm::atanhf(x)),
        Math::Pow => kernel!(|x: f32, y: f32| pow(x, y)),
        Math::Exp => kernel!(|x: f32| exp2(x * LOG2_E)),
        Math::Log => kernel!(|x: f32| log2(x) * LN_2),
        Math::Exp2 | Math::SnappedExp2 => kernel!(|x: f32| exp2(x)),
        Math::Log2 => kernel!(|x: f32| log2(x)),
        Math::Sqrt => kernel!(|x: f32| x.sqrt()),
        Math::InverseSqrt => kernel!(|x: f32| 1.0 / x.sqrt()),
        Math::Abs => kernel!(|x: f32| x.abs()),
        Math::Sign => kernel!(|x: f32| f32::from(x > 0.0) - f32::from(x < 0.0)),
        Math::Min => kernel!(|x: f32, y: f32| min(x, y)),
        Math::Max => kernel!(|x: f32, y: f32| max(x, y)),
        Math::Clamp => kernel!(|x: f32, low: f32, high: f32| clamp(x, low, high)),
        Math::NanMin => kernel!(|x: f32, y: f32| if x.is_nan() { y } else { min(x, y) }),
        Math::NanMax => kernel!(|x: f32, y: f32| if x.is_nan() { y } else { max(x, y) }),
        Math::Floor => kernel!(|x: f32| floor(x)),
        Math::Ceil => kernel!(|x: f32| -floor(-x)),
        Math::Trunc => kernel!(|x: f32| trunc(x)),
        Math::Round | Math::RoundEven => kernel!(|x: f32| round_even(x)),
        Math::Fract => kernel!(|x: f32| x - floor(x)),
        Math::Mix => kernel!(|x: f32, y: f32, weight: f32| x * (1.0 - weight) + y * weight),
        Math::Step => kernel!(|edge: f32, x: f32| if x < edge { 0.0f32 } else { 1.0 }),
        Math::SmoothStep => kernel!(|low: f32, high: f32, x: f32| {
            let t = min(max(0.0, (x - low) / (high - low)), 1.0);
            t * t * (3.0 - 2.0 * t)
        }),
        Math::IsNan => kernel!(|x: f32| x.is_nan()),
        Math::IsInf => kernel!(|x: f32| x.is_infinite()),
        Math::Ldexp => kernel!(|x: f32, exponent: i32| libm::ldexpf(x, exponent)),
        Math::Significand => kernel!(|x: f32| libm::frexpf(x).0),
        Math::Exponent => kernel!(|x: f32| libm::frexpf(x).1),
        Math::QuantizeToHalf => kernel!(|x: f32| {
            if x.abs() < f16::MIN_POSITIVE.to_f32() { 0.0f32.copysign(x) } else { f16::from_f32(x).to_f32() }
        }),
        _ => return None,
    })
}

fn of_integers(function: Math, ty: Type) -> Option<Kernel> {
    Some(match (function, ty.is(Scalar::Int)) {
        (Math::Abs, true) => kernel!(|x: i32| x.wrapping_abs()),
        (Math::Sign, true) => kernel!(|x: i32| x.signum()),
        (Math::Min, true) => kernel!(|x: i32, y: i32| x.min(y)),
        (Math::Max, true) => kernel!(|x: i32, y: i32| x.max(y)),
        (Math::Clamp, true) => kernel!(|x: i32, low: i32, high: i32| x.max(low).min(high)),
        (Math::Abs, false) => kernel!(|x: u32| x),
        (Math::Sign, false) => kernel!(|x: u32| x != 0),
        (Math::Min, false) => kernel!(|x: u32, y: u32| x.min(y)),
        (Math::Max, false) => kernel!(|x: u32, y: u32| x.max(y)),
        (Math::Clamp, false) => kernel!(|x: u32, low: u32, high: u32| x.max(low).min(high)),
        (Math::BitCount, _) => kernel!(|x: u32| x.count_ones()),
        (Math::BitReverse, _) => kernel!(|x: u32| x.reverse_bits()),
        (Math::FindLsb, _) => kernel!(|x: u32| if x == 0 { u32::MAX } else { x.trailing_zeros() }),
        (Math::FindMsbSigned, _) => kernel!(|x: i32| 31u32.wrapping_sub((x ^ x >> 31).leading_zeros())),
        (Math::FindMsbUnsigned, _) => kernel!(|x: u32| 31u32.wrapping_sub(x.leading_zeros())),
        (Math::BitFieldExtractSigned, _) => kernel!(|x: i32, offset: u32, count: u32| {
            let unused = 32u32.saturating_sub(count);
            x.wrapping_shr(offset).unbounded_shl(unused).unbounded_shr(unused)
        }),
        (Math::BitFieldExtractUnsigned, _) => {
            kernel!(|x: u32, offset: u32, count: u32| x.wrapping_shr(offset) & !u32::MAX.unbounded_shl(count))
        }
        (Math::Xor8, _) => kernel!(|x: u32, y: u32| x ^ y & 0xFF),
        (Math::Xor16, _) => kernel!(|x: u32, y: u32| x ^ y & 0xFFFF),
        (Math::Xor24, _) => kernel!(|x: u32, y: u32| x ^ y & 0xFF_FFFF),
        (Math::Quotient, _) => return super::arithmetic::operator(crate::ir::Op::Div, ty),
        (Math::MulHighSigned, _) => kernel!(|x: i32, y: i32| ((i64::from(x) * i64::from(y)) >> 32) as i32),
        (Math::MulHighUnsigned, _) => kernel!(|x: u32, y: u32| ((u64::from(x) * u64::from(y)) >> 32) as u32),
        _ => return None,
    })
}
