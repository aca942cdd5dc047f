//! `&`, `|` and `^` of two numbers, at the cost of only the bits that they may share.
//!
//! ```text
//! r << 8 | g & 255   =>   r * 256 + g mod 256          h ^ h >> 16   =>   xor16(h, h >> 16)
//! ```

use super::Lowering;
use crate::ir::Scalar::Int;
use crate::ir::*;

/// Past this, cutting an operand down costs about what the narrower helper saves.
const WIDEST_CUT: u32 = 0xFFFF;

impl Lowering {
    /// The result as an int, right in the `wanted` bits. `None` if it takes the helper for whole words.
    pub(super) fn bitwise(&mut self, m: &mut Module, op: Op, a: Value, b: Value, wanted: u32) -> Option<Value> {
        if let Some(masked) = self.masks.bitwise(m, &self.sources, op, a, b) {
            return Some(masked);
        }
        if let Some(both) = chosen_bit(m, a, b).or_else(|| chosen_bit(m, b, a)) {
            self.wraps = true;
            return Some(from_shared_bits(m, op, a, b, both));
        }
        let width = m.ty(a).width().max(m.ty(b).width());
        let [in_a, in_b] = [a, b].map(|operand| self.sources.possible_bits(m, operand));
        let (wide, narrow, in_narrow) = if in_a < in_b { (b, a, in_a) } else { (a, b, in_b) };
        let shared = in_a & in_b & wanted;
        // The lowest bit of a sum is an exclusive or.
        let both = if shared == 0 || (op == Op::Xor && wanted == 1) {
            m.zero(Type::vector(Int, width))
        } else if shared == 1 {
            let [a, b] = [a, b].map(|operand| self.masks.low_bits(m, &self.sources, operand, 1));
            m.binary(Op::Mul, a, b)
        } else {
            let needed = bits_up_to(shared);
            let (narrow, helper) = match xor_for(needed) {
                helper if needed <= WIDEST_CUT && helper != xor_for(in_narrow) => {
                    (self.masks.low_bits(m, &self.sources, narrow, needed.count_ones()), helper?)
                }
                None if op == Op::Xor => {
                    return self.signed_xor(m, a, b, width).or_else(|| self.signed_xor(m, b, a, width));
                }
                _ if op == Op::Xor => return Some(self.xor(m, xor_for(in_narrow)?, wide, narrow, width)),
                _ => (narrow, xor_for(in_narrow)?),
            };
            let either = self.xor(m, helper, wide, narrow, width);
            if op == Op::Xor && in_narrow & wanted & !needed == 0 {
                return Some(either);
            }
            let sum = sum(m, wide, narrow);
            let twice = m.binary(Op::Sub, sum, either);
            m.with_literal(Op::Div, twice, 2)
        };
        Some(from_shared_bits(m, op, a, b, both))
    }

    /// For a `narrow` that is small but may be negative, as after `n >> 13`: `a ^ b` is `~a ^ ~b`.
    fn signed_xor(&mut self, m: &mut Module, wide: Value, narrow: Value, width: u32) -> Option<Value> {
        let range = m.ty(narrow).is(Int).then(|| self.sources.range(m, narrow))?;
        let helper = xor_for(range.high.max(-1.0 - range.low) as u32)?;
        let is_negative = m.with_literal(Op::Compare(Relation::Less), narrow, 0);
        let minus = m.convert(is_negative, Int);
        let (one, twice) = (m.int(1), m.with_literal(Op::Mul, minus, 2));
        let sign = m.binary(Op::Sub, one, twice);
        let [wide, narrow] = [wide, narrow].map(|operand| {
            let mirrored = m.binary(Op::Mul, operand, sign);
            m.binary(Op::Sub, mirrored, minus)
        });
        Some(self.xor(m, helper, wide, narrow, width))
    }

    fn xor(&mut self, m: &mut Module, helper: Math, wide: Value, narrow: Value, width: u32) -> Value {
        self.wraps = true;
        let operands = [wide, narrow].map(|operand| {
            let signed = m.bitcast(operand, Int);
            m.spread(signed, width)
        });
        m.build(Op::Math(helper), Type::vector(Int, width), &operands)
    }
}

/// `x & 1 << n`, by moving that bit of `x` into the sign.
fn chosen_bit(m: &mut Module, x: Value, bit: Value) -> Option<Value> {
    let (Op::ShiftLeft, &[one, count]) = (m.op(bit), m.operands(bit)) else { return None };
    if m.bits(one) != Some(1) || m.ty(x).width() > 1 {
        return None;
    }
    let (x, count, bit, top) = (m.bitcast(x, Int), m.bitcast(count, Int), m.bitcast(bit, Int), m.int(31));
    let rest = m.binary(Op::Sub, top, count);
    let raised = m.binary(Op::ShiftLeft, x, rest);
    let is_set = m.with_literal(Op::Compare(Relation::Less), raised, 0);
    let factor = m.convert(is_set, Int);
    Some(m.binary(Op::Mul, factor, bit))
}

fn xor_for(bits: u32) -> Option<Math> {
    [Math::Xor8, Math::Xor16, Math::Xor24].get(bits.checked_ilog2().unwrap_or(0) as usize / 8).copied()
}

fn sum(m: &mut Module, a: Value, b: Value) -> Value {
    let (a, b) = (m.bitcast(a, Int), m.bitcast(b, Int));
    m.binary(Op::Add, a, b)
}

/// `a OP b` as an int, where `both` is `a & b`.
pub fn from_shared_bits(m: &mut Module, op: Op, a: Value, b: Value, both: Value) -> Value {
    if op == Op::And {
        return both;
    }
    let (sum, overlap) = (sum(m, a, b), m.with_literal(Op::Mul, both, 1 + u32::from(op == Op::Xor)));
    m.binary(Op::Sub, sum, overlap)
}
