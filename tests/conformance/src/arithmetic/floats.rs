//! Float operations that some target lacks.

use super::operation::{Operation, binary, ternary, unary};

/// Skia's CPU back end computes `exp` and `log` to about 2e-4.
const APPROXIMATE: f64 = 1e-3;

/// Ties, their neighbours, and values too large to have a fraction. From 2^31 on, skia-python's own `floor` is wrong.
#[rustfmt::skip]
const EDGES: &[f32] = &[
    0.0, 1e-20, 0.25, 0.499_999_97, -0.499_999_97, 0.5, -0.5, 0.500_000_06, 1.0, -1.0, 1.5, -1.5, 2.5, -2.5, -2.75,
    3.5, 4_194_304.5, 8_388_607.5, 8_388_609.0, -8_388_609.0, 16_777_215.0, 2e9, -1e9,
];

pub fn operations() -> Vec<Operation> {
    [rounding(), exponents(), hyperbolic(), not_finite()].into_iter().flatten().collect()
}

fn rounding() -> Vec<Operation> {
    // `round` may take a tie either way.
    let not_ties: Vec<f32> = EDGES.iter().copied().filter(|a| a.fract().abs() != 0.5).collect();
    let (dividends, divisors) = (&[0.0, 0.75, -0.75, 5.25, -5.25, 8.0, -8.0_f32], &[2.0, -2.0, 0.5, -4.0_f32]);
    vec![
        unary("trunc(a)", EDGES, f32::trunc),
        unary("roundEven(a)", EDGES, f32::round_ties_even),
        unary("round(a)", &not_ties, f32::round),
        unary("modf(a, whole)", EDGES, f32::fract),
        unary("(modf(a, whole), whole)", EDGES, f32::trunc),
        binary("mod(a, b)", dividends, divisors, |a, b| a - b * (a / b).floor()),
        binary("mod(a, b)", dividends, divisors, |a, b| a % b).with_opcode("OpFMod", "OpFRem"),
        ternary("fma(a, b, c)", dividends, &[[2.0, 0.5], [-3.0, 7.0_f32]], f32::mul_add),
        // Values that a 16-bit float holds, one just above such a value, and those out of its range.
        unary("-a", &[0.0, 1.0, -0.333_251_95, 65504.0, 1.000_01, 1e-10, 1e6, -1e6_f32], |a| match a.abs() {
            ..6e-5 => 0.0,
            65520.0.. => a * f32::INFINITY,
            _ => f32::from_bits(a.to_bits() & !0x1fff),
        })
        .with_opcode("OpFNegate", "OpQuantizeToF16"),
    ]
}

fn exponent_of(a: f32) -> i32 {
    if a == 0.0 { 0 } else { (a.abs().to_bits() >> 23).cast_signed() - 126 }
}

fn scaled(a: f32, exponent: i32) -> f32 {
    (f64::from(a) * 2_f64.powi(exponent)) as f32
}

fn exponents() -> Vec<Operation> {
    let values = &[EDGES, &[8.0, 7.999_999_5, 0.125, f32::MIN_POSITIVE, 3e38]].concat();
    vec![
        unary("frexp(a, exponent)", values, |a| scaled(a, -exponent_of(a))),
        unary("(frexp(a, exponent), exponent)", values, exponent_of),
        binary("ldexp(a, b)", &[0.0, 1.0, -1.5, 1.999_f32], &[0, 1, -1, 3, 31, 32, -33, 100, 127, -126], scaled),
    ]
}

fn hyperbolic() -> Vec<Operation> {
    let moderate = &[0.0, 1e-5, 0.1, -0.5, 1.0, -3.0, 10.0, -40.0_f32];
    let large = &[&moderate[..], &[100.0, -100.0, -1e4, 1e10]].concat();
    [
        unary("sinh(a)", moderate, f32::sinh),
        unary("cosh(a)", moderate, f32::cosh),
        unary("tanh(a)", &moderate[..7], f32::tanh),
        unary("asinh(a)", moderate, f32::asinh),
        // WebGL 2's own functions overflow here.
        unary("tanh(2.0 * a)", large, |a| (2.0 * a).tanh()).only_lowered(),
        unary("asinh(2.0 * a)", large, |a| (2.0 * a).asinh()).only_lowered(),
        unary("acosh(a)", &[1.0, 1.01, 2.0, 100.0, 1e10], f32::acosh),
        unary("atanh(a)", &[0.0, 1e-5, 0.5, -0.5, 0.99, -0.999], f32::atanh),
    ]
    .map(|operation| operation.within(APPROXIMATE))
    .into()
}

/// A uniform cannot carry infinity or NaN through JSON, so each comes from a division.
fn not_finite() -> Vec<Operation> {
    let (a, b) = (&[0.0, 1.0, -1.0, 3e38, -4.0_f32], &[0.0, 1.0, -2.0_f32]);
    vec![
        binary("isnan(a / b)", a, b, |a, b| i32::from((a / b).is_nan())),
        binary("isinf(a / b)", a, b, |a, b| i32::from((a / b).is_infinite())),
        binary("mix(a / b, a, b == 0.0)", a, b, |a, b| if b == 0.0 { a } else { a / b })
            .for_vectors("mix(a / b, a, equal(b, vec3(0.0)))"),
        binary("min(a / b, 2.0)", a, b, |a, b| (a / b).min(2.0)).with_opcode("FMin", "NMin"),
        binary("max(a / b, 2.0)", a, b, |a, b| (a / b).max(2.0)).with_opcode("FMax", "NMax"),
        binary(
            "clamp(a / b, -0.75, 2.0)",
            a,
            b,
            |a, b| if (a / b).is_nan() { -0.75 } else { (a / b).clamp(-0.75, 2.0) },
        )
        .with_opcode("FClamp", "NClamp"),
    ]
}
