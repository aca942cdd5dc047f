//! Keeps powers exact where GPUs have them exact, on a consumer that only approximates `exp2` and `pow`.
//!
//! ```text
//! pow(x, 3.0)   =>   x * x * x          pow(4.0, n)   =>   snapped_exp2(n * 2.0)
//! ```

use crate::diagnostic::Result;
use crate::ir::*;

/// Up to here, a power takes at most four products.
const HIGHEST_PRODUCT: f32 = 8.0;

pub fn lower_powers(m: &mut Module) -> Result<()> {
    // The consumer folds a power of constants exactly.
    let concerns = |m: &Module, value| {
        matches!(m.op(value), Op::Math(Math::Exp2 | Math::Pow)) && m.operands(value).iter().any(|&it| !m[it].constant)
    };
    m.rewrite_values(concerns, |m, value| Ok(lower(m, value).unwrap_or(value)))
}

fn lower(m: &mut Module, power: Value) -> Option<Value> {
    let constant = |value: Value| m.repeated_bits(value).map(f32::from_bits);
    let &[base, exponent] = m.operands(power) else {
        return Some(m.unary(Op::Math(Math::SnappedExp2), m.operand(power, 0)));
    };
    if let Some(count) = constant(exponent) {
        let is_small = count.fract() == 0.0 && (1.0..=HIGHEST_PRODUCT).contains(&count);
        return is_small.then(|| product(m, base, count as u32));
    }
    let (significand, above) = libm::frexpf(constant(base).filter(|base| base.is_normal())?);
    if significand != 0.5 || above == 1 {
        return None;
    }
    let scaled = match above - 1 {
        1 => exponent,
        -1 => m.unary(Op::Negate, exponent),
        logarithm => m.with_float(Op::Mul, exponent, logarithm as f32),
    };
    Some(m.unary(Op::Math(Math::SnappedExp2), scaled))
}

fn product(m: &mut Module, base: Value, count: u32) -> Value {
    if count == 1 {
        return base;
    }
    let root = product(m, base, count / 2);
    let square = m.binary(Op::Mul, root, root);
    if count % 2 == 1 { m.binary(Op::Mul, square, base) } else { square }
}
