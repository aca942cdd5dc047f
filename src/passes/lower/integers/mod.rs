//! Finds cheap forms for the integer operations that the target lacks. What is left is printed as a helper call.
//!
//! Without `uint`, its bits live in an `int` that wraps, so only division, order and conversion tell the two apart.
//!
//! ```text
//! x << 4   =>   x * 16          x & 255   =>   x mod 256          u < 10u   =>   u < 10, if u is known to be small
//! ```

mod bitwise;
mod masks;
mod wanted;

use rustc_hash::FxHashMap;

use self::masks::Masks;
use crate::Code;
use crate::diagnostic::Result;
use crate::ir::Scalar::{Int, Uint};
use crate::ir::*;
use crate::targets::Profile;

struct Lowering {
    sources: Sources,
    masks: Masks,
    /// The operations of which only some bits are read.
    wanted: FxHashMap<Value, u32>,
    /// Whether a helper was called that needs ints to wrap, however small its operands are.
    wraps: bool,
}

pub fn lower_integers(m: &mut Module, profile: &Profile) -> Result<()> {
    let wanted = if profile.integer_operations { FxHashMap::default() } else { wanted::wanted_bits(m) };
    let mut lowering = Lowering { sources: Sources::new(m), masks: Masks::default(), wanted, wraps: false };
    let mut wide = None;
    let concerns = |m: &Module, stmt| match stmt {
        Stmt::Let(value) => matches!(m.op(value), Op::Call(_)) || is_on_integers(m, value),
        _ => !profile.integer_operations,
    };
    m.rewrite(concerns, |m, function, stmt| {
        lowering.masks.pass(m, function, stmt);
        match stmt {
            Stmt::Let(value) if is_on_integers(m, value) => {
                let lowered =
                    if profile.integer_operations { lowering.remainder(m, value) } else { lowering.lower(m, value) };
                if wide.is_none()
                    && !profile.integer_operations
                    && (lowering.wraps || needs_all_bits(m, &lowering.sources, value, lowered.is_some()))
                {
                    wide = Some(m.at);
                }
                match lowered {
                    Some(lowered) => m.replace(value, lowered),
                    None => m.push(stmt),
                }
            }
            _ => m.push(stmt),
        }
        Ok(())
    })?;
    if let Some(at) = wide {
        m.warn(
            Code::WideIntegers,
            at,
            format!("this may need 32-bit integers that wrap, and {} promises only 16 bits", profile.name),
        );
    }
    Ok(())
}

#[inline]
fn is_on_integers(m: &Module, value: Value) -> bool {
    m.operands(value).first().is_some_and(|&first| m.ty(value).is_integer() || m.ty(first).is_integer())
}

fn needs_all_bits(m: &Module, sources: &Sources, value: Value, is_lowered: bool) -> bool {
    let has_wide_constant = |&operand: &Value| {
        let is_wide_at = |index| m.component_bits(operand, index).is_some_and(is_wide);
        m.ty(operand).is_integer() && (0..m.ty(operand).width()).any(is_wide_at)
    };
    match m.op(value) {
        _ if m.operands(value).iter().any(has_wide_constant) => true,
        Op::ShiftLeft | Op::ShiftRight => m.repeated_bits(m.operand(value, 1)).is_none_or(|count| count >= 16),
        Op::Bitcast => !m.ty(value).is_integer() || !m.ty(m.operand(value, 0)).is_integer(),
        Op::Mul => is_wide_product(m, sources, value),
        Op::And | Op::Or | Op::Xor => !is_lowered,
        Op::Math(function) => function.works_on_bits(),
        _ => false,
    }
}

/// A number of which nothing is known is taken to fit, and so is a multiple of it. A product of two is not.
fn is_wide_product(m: &Module, sources: &Sources, product: Value) -> bool {
    const NARROW: Range = Range { low: -65_536.0, high: 65_536.0 };
    let factors = m.operands(product);
    let is_multiple = factors.iter().any(|&factor| m[factor].constant);
    !sources.range(m, product).is_within(NARROW)
        && (!is_multiple || factors.iter().all(|&factor| sources.range(m, factor).is_within(NARROW)))
}

impl Lowering {
    fn is_natural(&self, m: &Module, value: Value) -> bool {
        self.sources.range(m, value).is_natural()
    }

    /// ES 300's `%` is undefined for negative operands.
    fn remainder(&self, m: &mut Module, value: Value) -> Option<Value> {
        let (Op::Rem | Op::Mod, &[a, b]) = (m.op(value), m.operands(value)) else { return None };
        if self.is_natural(m, a) && self.is_natural(m, b) {
            return Some(m.binary(Op::Modulo, a, b));
        }
        let size = m.repeated_bits(b).filter(|&size| size.is_power_of_two() && size < 1 << 31)?;
        (m.op(value) == Op::Mod).then(|| m.with_literal(Op::And, a, size - 1))
    }

    fn lower(&mut self, m: &mut Module, value: Value) -> Option<Value> {
        let (op, ty, operands) = (m.op(value), m.ty(value), Values::from_slice(m.operands(value)));
        let wanted = self.wanted.get(&value).copied().unwrap_or(u32::MAX);
        let signed = match (op, &operands[..]) {
            (Op::Complement, &[a]) => {
                let all_ones = m.repeated(ty.with_width(1), u32::MAX);
                m.binary(Op::Sub, all_ones, a)
            }
            (Op::And | Op::Or | Op::Xor, &[a, b]) => self.bitwise(m, op, a, b, wanted)?,
            (Op::ShiftLeft | Op::ShiftRight, &[a, count]) => self.shift(m, op, a, count)?,
            (Op::Mod | Op::Modulo, &[a, b])
                if m.repeated_bits(b).is_some_and(|size| size.is_power_of_two() && size < 1 << 31) =>
            {
                self.masks.low_bits(m, &self.sources, a, m.repeated_bits(b)?.trailing_zeros())
            }
            (Op::Rem | Op::Mod | Op::Modulo, &[a, b]) if self.is_natural(m, a) && self.is_natural(m, b) => {
                remainder(m, a, b)
            }
            (Op::Convert, &[a]) if ty.is(Uint) && self.sources.range(m, a).high < 2_147_483_648.0 => m.convert(a, Int),
            (Op::Compare(relation), &[a, b]) if relation.is_equality() => return self.masks.test(m, relation, a, b),
            (Op::Convert | Op::Compare(_) | Op::Div | Op::Math(Math::Min | Math::Max | Math::Clamp), &[a, ..])
                if m.ty(a).is(Uint) && operands.iter().all(|&operand| self.is_natural(m, operand)) =>
            {
                let signed: Values = operands.iter().map(|&operand| m.bitcast(operand, Int)).collect();
                m.build(op, if ty.is(Uint) { ty.with_scalar(Int) } else { ty }, &signed)
            }
            _ => return None,
        };
        let lowered = m.build(Op::Bitcast, ty, &[signed]);
        if ty.is_integer() && wanted == u32::MAX {
            self.sources.hand_over(m, value, lowered);
        }
        if let (Op::ShiftRight, &[whole, count]) = (op, &operands[..]) {
            self.masks.shifts.extend(m.repeated_bits(count).map(|count| (lowered, (whole, count & 31))));
        }
        Some(lowered)
    }

    fn shift(&self, m: &mut Module, op: Op, x: Value, count: Value) -> Option<Value> {
        if !m[count].constant {
            return None;
        }
        let Some(count) = m.repeated_bits(count).map(|count| count & 31) else {
            return Some(m.each_component(m.ty(x), |m, index| {
                let (x, count) = (m.part(x, index), m.part(count, index));
                let shifted = self.shift(m, op, x, count).unwrap_or(x);
                m.build(Op::Bitcast, m.ty(x), &[shifted])
            }));
        };
        if op == Op::ShiftLeft {
            return Some(m.with_literal(Op::Mul, x, 1 << count));
        }
        let (signed, is_unsigned) = (m.bitcast(x, Int), m.ty(x).is(Uint));
        Some(match count {
            ..31 if self.is_natural(m, x) => m.with_literal(Op::Div, signed, 1 << count),
            ..31 if is_unsigned => m.with_literal(Op::Div, x, 1 << count),
            _ => {
                // Division rounds towards zero, and a shift rounds down.
                let is_negative = m.with_literal(Op::Compare(Relation::Less), signed, 0);
                let sign = m.convert(is_negative, Int);
                if count == 31 {
                    return Some(if is_unsigned { sign } else { m.unary(Op::Negate, sign) });
                }
                let raised = m.binary(Op::Add, signed, sign);
                let quotient = m.with_literal(Op::Div, raised, 1 << count);
                m.binary(Op::Sub, quotient, sign)
            }
        })
    }
}

/// `a - a / b * b`, which can also index an array if `a` is a loop's counter.
fn remainder(m: &mut Module, a: Value, b: Value) -> Value {
    let (a, b) = (m.bitcast(a, Int), m.bitcast(b, Int));
    let quotient = m.binary(Op::Div, a, b);
    let multiple = m.binary(Op::Mul, quotient, b);
    m.binary(Op::Sub, a, multiple)
}
