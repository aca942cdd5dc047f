//! Bounds on the numbers that a value can be.

use super::fold::number;
use super::sources::Source;
use super::*;

/// How many expressions one question may look at.
const FUEL: u32 = 48;

/// Inclusive bounds on every component. NaN is not accounted for: converting it to an integer is undefined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub fn of_type(ty: Type) -> Range {
        match ty.scalar() {
            Some(Scalar::Int) => Range { low: i32::MIN.into(), high: i32::MAX.into() },
            Some(Scalar::Uint) => Range { low: 0.0, high: u32::MAX.into() },
            Some(Scalar::Bool) => Range { low: 0.0, high: 1.0 },
            _ => Range { low: f64::NEG_INFINITY, high: f64::INFINITY },
        }
    }

    fn point(value: f64) -> Range {
        Range { low: value, high: value }
    }

    fn join(self, other: Range) -> Range {
        Range { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn map(self, other: Range, monotonic: fn(f64, f64) -> f64) -> Range {
        Range { low: monotonic(self.low, other.low), high: monotonic(self.high, other.high) }
    }

    fn corners(self, other: Range, operation: fn(f64, f64) -> f64) -> Option<Range> {
        let results = [self.low, self.high].map(|a| [other.low, other.high].map(|b| operation(a, b)));
        let results = results.as_flattened();
        results
            .iter()
            .all(|result| !result.is_nan())
            .then(|| results.iter().map(|&r| Range::point(r)).reduce(Range::join))?
    }

    pub fn is_within(self, other: Range) -> bool {
        self.low >= other.low && self.high <= other.high
    }

    /// Whether it is the same number as an int and as a uint.
    pub fn is_natural(self) -> bool {
        self.low >= 0.0 && self.high <= i32::MAX.into()
    }
}

impl Sources {
    pub fn range(&self, m: &Module, value: Value) -> Range {
        self.fuel.set(FUEL);
        self.bounds(m, value)
    }

    pub(super) fn bounds(&self, m: &Module, value: Value) -> Range {
        let value = m.resolved(value);
        if let Some(facts) = self.facts.get(&value) {
            return facts.range;
        }
        let widest = Range::of_type(m.ty(value));
        let Some(fuel) = self.fuel.get().checked_sub(1) else { return widest };
        self.fuel.set(fuel);
        // An integer result outside its type has wrapped round.
        self.derive(m, value).filter(|range| range.is_within(widest)).unwrap_or(widest)
    }

    fn joined(&self, m: &Module, values: &[Value]) -> Option<Range> {
        values.iter().map(|&value| self.bounds(m, value)).reduce(Range::join)
    }

    fn derive(&self, m: &Module, value: Value) -> Option<Range> {
        let (ty, operands) = (m.ty(value), m.operands(value));
        let operand = |index: usize| self.bounds(m, operands[index]);
        let range = match m.op(value) {
            Op::Literal(bits) => Range::point(number(ty.scalar()?, bits)),
            Op::Variable(variable) => self.of_variable(m, variable)?,
            Op::Load | Op::Swizzle(_) | Op::Index => operand(0),
            Op::Construct if m.types.as_struct(ty).is_none() => self.joined(m, operands)?,
            Op::Select => self.joined(m, &operands[1..])?,
            Op::Bitcast if ty.is_integer() && m.ty(operands[0]).is_integer() => operand(0),
            Op::Convert if ty.is_integer() => operand(0).map(Range::point(0.0), |x, _| x.trunc()),
            Op::Convert if ty.is(Scalar::Float) => operand(0),
            Op::Negate => operand(0).corners(Range::point(-1.0), |a, b| a * b)?,
            Op::Add => operand(0).corners(operand(1), |a, b| a + b)?,
            Op::Sub => operand(0).corners(operand(1), |a, b| a - b)?,
            Op::Mul => operand(0).corners(operand(1), |a, b| a * b)?,
            Op::Math(Math::Min | Math::NanMin) => operand(1).map(operand(0), f64::min),
            Op::Math(Math::Max | Math::NanMax) => operand(1).map(operand(0), f64::max),
            Op::Math(Math::Clamp) => {
                let (low, high) = (operand(1), operand(2));
                operand(0).map(low, f64::max).map(high, f64::min)
            }
            Op::Math(Math::Floor | Math::Ceil | Math::Trunc | Math::Round | Math::RoundEven) => {
                let inner = operand(0);
                Range { low: inner.low.floor(), high: inner.high.ceil() }
            }
            Op::Math(Math::Abs) => {
                let inner = operand(0);
                Range { low: 0.0, high: inner.high.max(-inner.low) }
            }
            Op::Math(Math::Fract | Math::Step | Math::SmoothStep) => Range { low: 0.0, high: 1.0 },
            Op::Math(Math::Sign) => Range { low: -1.0, high: 1.0 },
            Op::Math(Math::BitCount | Math::FindLsb | Math::FindMsbSigned | Math::FindMsbUnsigned) => {
                Range { low: -1.0, high: 32.0 }
            }
            Op::Texture(lookup) if lookup.access.is_query() => Range { low: 0.0, high: 65536.0 },
            op if ty.is_integer() && operands.len() == 2 => {
                let right = operand(1);
                of_integers(op, operand(0), right)?
            }
            _ => return None,
        };
        // Rounding is monotonic, so a float result lies between its rounded bounds.
        Some(if ty.is(Scalar::Float) { range.map(range, |x, _| (x as f32).into()) } else { range })
    }

    fn of_variable(&self, m: &Module, variable: VariableId) -> Option<Range> {
        match self.of.get(variable)? {
            _ if matches!(m.built_in(variable), Some(BuiltIn::VertexIndex | BuiltIn::InstanceIndex)) => {
                Some(Range { low: 0.0, high: i32::MAX.into() })
            }
            Source::Values(values) if !m.types.holds(m[variable].ty, Holds::STRUCT) => self.joined(m, values),
            Source::Counter(id) => self.of_counter(m, m[*id]),
            _ => None,
        }
    }

    fn of_counter(&self, m: &Module, counter: Counter) -> Option<Range> {
        let ty = m[counter.variable].ty;
        let (relation, bound) = counter.test?;
        let (start, bound, step) = (self.bounds(m, counter.start), self.bounds(m, bound), m.step_of(counter));
        let strict = if ty.is_integer() && matches!(relation, Relation::Less | Relation::Greater) { 1.0 } else { 0.0 };
        let range = match relation {
            Relation::Less | Relation::LessEqual if step > 0.0 => Range { low: start.low, high: bound.high - strict },
            Relation::Greater | Relation::GreaterEqual if step < 0.0 => {
                Range { low: bound.low + strict, high: start.high }
            }
            _ => return None,
        };
        let stepped = Range { low: range.low + step.min(0.0), high: range.high + step.max(0.0) };
        (range.low <= range.high && stepped.is_within(Range::of_type(ty))).then_some(range)
    }
}

fn of_integers(op: Op, a: Range, b: Range) -> Option<Range> {
    let power = || (b.low >= 0.0 && b.high <= 31.0).then(|| b.map(b, |count, _| f64::from(1u32 << count as u32)));
    match op {
        Op::Div if b.low > 0.0 => a.corners(b, |a, b| (a / b).trunc()),
        Op::Modulo | Op::Mod if b.low > 0.0 => Some(Range { low: 0.0, high: b.high - 1.0 }),
        Op::Rem if b.low > 0.0 => Some(Range { low: if a.low < 0.0 { 1.0 - b.high } else { 0.0 }, high: b.high - 1.0 }),
        Op::And => {
            let high = [a, b].iter().filter(|mask| mask.low >= 0.0).map(|mask| mask.high).reduce(f64::min)?;
            Some(Range { low: 0.0, high })
        }
        Op::Or | Op::Xor if a.low >= 0.0 && b.low >= 0.0 => {
            Some(Range { low: 0.0, high: ((a.high.max(b.high) as u64 + 1).next_power_of_two() - 1) as f64 })
        }
        Op::ShiftLeft => a.corners(power()?, |a, b| a * b),
        Op::ShiftRight => a.corners(power()?, |a, b| (a / b).floor()),
        _ => None,
    }
}

impl Module {
    /// A counter's step as a signed number.
    pub fn step_of(&self, counter: Counter) -> f64 {
        let signed = if self.ty(counter.step) == Type::FLOAT { Scalar::Float } else { Scalar::Int };
        number(signed, self.bits(counter.step).unwrap_or(0))
    }
}
