//! Which bits of an integer can be set.

use super::sources::Source;
use super::*;

/// How many expressions one question may look at.
const FUEL: u32 = 24;

#[derive(Clone, Copy)]
pub(super) struct Facts {
    pub range: Range,
    bits: u32,
}

/// Every bit up to the highest that is set.
pub fn bits_up_to(highest: u32) -> u32 {
    u32::MAX.unbounded_shr(highest.leading_zeros())
}

fn bits_within(range: Range) -> u32 {
    if range.low < 0.0 { u32::MAX } else { bits_up_to(range.high as u32) }
}

impl Sources {
    /// The bits that may be set in any component. The others are 0.
    pub fn possible_bits(&self, m: &Module, value: Value) -> u32 {
        self.fuel.set(FUEL);
        self.bits(m, value)
    }

    /// Keeps what is known of `value` for `equal`, which is about to replace it.
    pub fn hand_over(&mut self, m: &Module, value: Value, equal: Value) {
        let mut range = self.range(m, value);
        let bits = self.possible_bits(m, value) & bits_within(range);
        if f64::from(bits) <= Range::of_type(m.ty(value)).high {
            range = Range { low: range.low.max(0.0), high: range.high.min(bits.into()) };
        }
        self.facts.insert(equal, Facts { range, bits });
        // A later cast back leads straight to what is under this one.
        if m.op(equal) == Op::Bitcast && m.ty(m.source(equal)).is_integer() && range.is_natural() {
            self.facts.insert(m.source(equal), Facts { range, bits });
        }
    }

    fn bits(&self, m: &Module, value: Value) -> u32 {
        let value = m.resolved(value);
        if let Some(known) = m.bits(value).or_else(|| Some(self.facts.get(&value)?.bits)) {
            return known;
        }
        let Some(fuel) = self.fuel.get().checked_sub(1) else { return u32::MAX };
        self.fuel.set(fuel);
        self.derive_bits(m, value).unwrap_or_else(|| bits_within(self.bounds(m, value)))
    }

    fn derive_bits(&self, m: &Module, value: Value) -> Option<u32> {
        let (ty, operands) = (m.ty(value), m.operands(value));
        let of = |index: usize| self.bits(m, operands[index]);
        let of_any = |values: &[Value]| values.iter().map(|&value| self.bits(m, value)).reduce(|a, b| a | b);
        let constant = || m.repeated_bits(m.resolved(operands[1]));
        Some(match m.op(value) {
            _ if m.types.holds(ty, Holds::STRUCT) => u32::MAX,
            Op::Variable(variable) => match self.of.get(variable)? {
                Source::Values(values) => of_any(values)?,
                _ => return None,
            },
            Op::Load | Op::Swizzle(_) | Op::Index => of(0),
            Op::Bitcast if m.ty(operands[0]).is_integer() => of(0),
            Op::Construct | Op::Or | Op::Xor => of_any(operands)?,
            Op::Select => of_any(&operands[1..])?,
            Op::And => of(1) & of(0),
            Op::Mul => constant().filter(|factor| factor.is_power_of_two())?.wrapping_mul(of(0)),
            Op::ShiftLeft => (1u32 << (constant()? & 31)).wrapping_mul(of(0)),
            Op::ShiftRight => {
                // The bits of a negative int reach the top in any case.
                let Some(count) = constant().map(|count| count & 31) else { return Some(bits_up_to(of(0))) };
                if ty.is(Scalar::Int) { (of(0) as i32 >> count) as u32 } else { of(0) >> count }
            }
            _ => return None,
        })
    }
}
