//! The medium precision that the target gives to some built-ins and functions, whatever the module asks for.

use crate::ir::*;
use crate::targets::Profile;

#[derive(Clone, Copy, PartialEq)]
enum Exactness {
    /// A constant, or what may become one. It takes the precision of what it is combined with.
    Borrowed,
    /// It is, or is made of parts of, this medium value.
    Medium(Value),
    Full,
}

struct Survey<'a> {
    m: &'a Module,
    profile: &'a Profile,
    of: Arena<Value, Exactness>,
    widened: Vec<Value>,
}

pub fn is_medium_input(m: &Module, profile: &Profile, variable: VariableId) -> bool {
    m[variable].storage == Storage::Input
        && m.built_in(variable).is_some_and(|it| profile.medium_built_ins.contains(&it))
}

/// The medium values that would drag a computation down with them.
pub fn values_to_widen(m: &Module, profile: &Profile) -> Vec<Value> {
    let mut survey = Survey { m, profile, of: m.exprs.table(Exactness::Borrowed), widened: Vec::new() };
    for &function in &m.call_order {
        for &stmt in &m[function].body {
            match stmt {
                Stmt::Let(value) => survey.of[value] = survey.judge(value),
                Stmt::Return(Some(value)) if function != m.entry() => survey.widen_if_inlined(value),
                _ => {}
            }
        }
    }
    survey.widened
}

/// Whether a 16-bit float holds each number of a constant: 11 significant bits, and a small exponent.
fn is_short(m: &Module, constant: Value) -> bool {
    let fits = |bits: u32| bits.trailing_zeros() >= 13 && (bits << 1 == 0 || (113..=142).contains(&(bits >> 23 & 255)));
    m.bits(constant).is_none_or(fits) && m.operands(constant).iter().all(|&part| is_short(m, part))
}

impl Survey<'_> {
    fn exactness(&self, value: Value) -> Exactness {
        match self.of[value] {
            Exactness::Medium(source) => self.of[source],
            other => other,
        }
    }

    fn widen(&mut self, value: Value) {
        if let Exactness::Medium(source) = self.exactness(value) {
            self.of[source] = Exactness::Full;
            self.widened.push(source);
        }
    }

    /// Skia puts an argument or a result straight into the expression that uses it.
    fn widen_if_inlined(&mut self, value: Value) {
        if !self.profile.sound_optimiser {
            self.widen(value);
        }
    }

    fn judge(&mut self, value: Value) -> Exactness {
        let (m, operands) = (self.m, self.m.operands(value));
        let unless_folded = if self.profile.sound_optimiser { Exactness::Full } else { Exactness::Borrowed };
        match m.op(value) {
            Op::Load => match m.loaded_variable(value) {
                Some(variable) if is_medium_input(m, self.profile, variable) => Exactness::Medium(value),
                Some(variable) if m[variable].relaxed || m[variable].storage == Storage::Constant => {
                    Exactness::Borrowed
                }
                Some(variable) if m[variable].has_interface() => Exactness::Full,
                _ => unless_folded,
            },
            Op::Texture(Lookup { access: Access::Eval, .. }) | Op::Math(Math::UnpackHalf2x16) => {
                Exactness::Medium(value)
            }
            Op::Texture(_) => Exactness::Full,
            Op::Call(_) => {
                operands.iter().for_each(|&argument| self.widen_if_inlined(argument));
                unless_folded
            }
            op if op.is_access() => self.exactness(operands[0]),
            _ => self.judge_operation(value),
        }
    }

    fn judge_operation(&mut self, value: Value) -> Exactness {
        let m = self.m;
        let numbers = || m.operands(value).iter().copied().filter(|&operand| !m.ty(operand).is(Scalar::Bool));
        if numbers().any(|operand| self.exactness(operand) == Exactness::Full) {
            return Exactness::Full;
        }
        let is_medium = |operand: Value| matches!(self.exactness(operand), Exactness::Medium(_));
        let Some(medium) = numbers().find(|&operand| is_medium(operand)) else { return Exactness::Borrowed };
        let only_moves = matches!(m.op(value), Op::Construct | Op::Select)
            && numbers().all(|operand| is_medium(operand) || (m[operand].constant && is_short(m, operand)));
        if !only_moves && !m[value].relaxed {
            self.widen(medium);
        }
        self.exactness(medium)
    }
}
