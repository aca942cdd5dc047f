//! What the consumer's optimiser may fold a value to.

use smallvec::SmallVec;

use super::fold::evaluate;
use super::sources::Source;
use super::*;

/// How many expressions one question may look at.
const FUEL: u32 = 192;
const MOST_RESULTS: usize = 32;

impl Sources {
    /// What a compiler that inlines calls and propagates constants could make of one component of a value.
    pub fn foreseeable(&self, m: &Module, value: Value, component: u32) -> Foreseen {
        self.fuel.set(FUEL);
        self.foresee(m, value, component)
    }

    fn foresee(&self, m: &Module, value: Value, component: u32) -> Foreseen {
        let value = m.resolved(value);
        let (ty, operands) = (m.ty(value), m.operands(value));
        let component = if ty.width() == 1 { 0 } else { component };
        let Some(fuel) = self.fuel.get().checked_sub(1) else { return Foreseen::Unknown };
        self.fuel.set(fuel);
        match m.op(value) {
            Op::Literal(bits) => Foreseen::OneOf(SmallVec::from_slice(&[bits])),
            Op::Variable(variable) => match self.of.get(variable) {
                // A parameter is a constant where the call is inlined. Anything else must be written just once.
                Some(Source::Values(values)) if m[variable].storage == Storage::Parameter || values.len() == 1 => {
                    values.iter().fold(Foreseen::Never, |all, &one| all.or(self.foresee(m, one, component)))
                }
                Some(Source::Unknown) if m[variable].storage == Storage::Parameter => Foreseen::Unknown,
                _ => Foreseen::Never,
            },
            Op::Load => self.foresee(m, operands[0], component),
            Op::Swizzle(swizzle) => self.foresee(m, operands[0], swizzle.get(component)),
            Op::Construct if ty.width() > 0 => {
                let (operand, index) = m.constructed_component(value, component);
                self.foresee(m, operand, index)
            }
            Op::Texture(_) | Op::Derivative(_) => Foreseen::Never,
            op => self.foresee_operation(m, op, value, component),
        }
    }

    fn foresee_operation(&self, m: &Module, op: Op, value: Value, component: u32) -> Foreseen {
        let operands = m.operands(value);
        let mut inputs: SmallVec<[Foreseen; 3]> = SmallVec::new();
        for &operand in operands {
            match self.foresee(m, operand, component) {
                Foreseen::Never if !matches!(op, Op::Mul | Op::Select) => return Foreseen::Never,
                input => inputs.push(input),
            }
        }
        let is_zero = |input: &Foreseen| matches!(input, Foreseen::OneOf(all) if all.iter().any(|bits| bits << 1 == 0));
        match op {
            Op::Mul if inputs.iter().any(is_zero) => return Foreseen::Unknown,
            Op::Select if inputs[0] != Foreseen::Never => return inputs[1].clone().or(inputs[2].clone()),
            _ if inputs.contains(&Foreseen::Never) => return Foreseen::Never,
            _ => {}
        }
        let choices = |index: usize| match inputs.get(index) {
            Some(Foreseen::OneOf(all)) => Some(&all[..]),
            Some(_) => None,
            None => Some(&[0][..]),
        };
        let results = || {
            let (from, to) = (m.ty(*operands.first()?).scalar()?, m.ty(value).scalar()?);
            let mut results = SmallVec::new();
            for &a in choices(0)? {
                for &b in choices(1)? {
                    for &c in choices(2)? {
                        results.push(evaluate(op, from, to, [a, b, c])?);
                    }
                }
            }
            (results.len() <= MOST_RESULTS).then_some(results)
        };
        results().map_or(Foreseen::Unknown, Foreseen::OneOf)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Foreseen {
    /// It depends on something that is known only at run time.
    Never,
    OneOf(SmallVec<[u32; 4]>),
    /// It may fold, to anything.
    Unknown,
}

impl Foreseen {
    fn or(self, other: Foreseen) -> Foreseen {
        match (self, other) {
            (Foreseen::Never, other) | (other, Foreseen::Never) => other,
            (Foreseen::OneOf(mut some), Foreseen::OneOf(more)) => {
                some.extend(more);
                some.sort_unstable();
                some.dedup();
                Foreseen::OneOf(some)
            }
            _ => Foreseen::Unknown,
        }
    }

    pub fn may_be(&self, test: impl Fn(u32) -> bool) -> bool {
        match self {
            Foreseen::Never => false,
            Foreseen::OneOf(all) => all.iter().any(|&bits| test(bits)),
            Foreseen::Unknown => true,
        }
    }
}
