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

    fn xor(&mut self, m: &mut Module, helper: Math, wide: Value, narrow: Value, width: u32) -> Value {
        self.wraps = true;
        let operands = [wide, narrow].map(|operand| {
            let signed = m.bitcast(operand, Int);
            m.spread(signed, width)
        });
        m.build(Op::Math(helper), Type::vector(Int, width), &operands)
    }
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
