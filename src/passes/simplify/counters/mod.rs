//! Recovers `for` loops.
//!
//! A counter is a local that a loop steps by a constant once on every trip. It moves into the loop's header, with the
//! guard if that comes first and tests it against something that the loop does not change. The old variable is still
//! written, for any code that reads it later; if none does, forwarding drops it.
//!
//! ```text
//! i = 0; loop { if (i >= n) exit; body; i = i + 1; }   =>   for (i = 0; i < n; i++) { body }
//! ```

mod edits;
mod layout;

use std::ops::Range;

use self::edits::Edits;
use self::layout::{Layout, Touch, touches};
use crate::ir::*;
use crate::targets::Profile;

/// How many operations a bound may have for it to move out of the loop.
const LARGEST_BOUND: u32 = 12;

/// How many statements of a guard may use what the loop loaded before it.
const LONGEST_ARM: usize = 32;

struct Loop<'a> {
    body: &'a mut [Stmt],
    layout: &'a Layout,
    label: Label,
    opening: Touch,
    end: u32,
}

#[derive(Clone, Copy)]
struct Induction {
    variable: VariableId,
    step: u32,
    position: u32,
    next: Value,
}

pub fn recover_counters(m: &mut Module, profile: &Profile) {
    m.learn_effects();
    let mut layout = Layout::new(m);
    for function in m.call_order.clone() {
        if !m[function].body.iter().any(|stmt| matches!(stmt, Stmt::Loop(_))) {
            continue;
        }
        let mut body = m.take_body(function);
        layout.survey(m, &body);
        let mut edits = Edits::new(body.len());
        for &opening in &layout.loops {
            let Stmt::Loop(label) = body[opening.position as usize] else { continue };
            m.at = m.labels[label];
            let end = layout.partners[opening.position as usize];
            Loop { body: &mut body, layout: &layout, label, opening, end }.recover(m, profile, &mut edits);
        }
        edits.apply(m, &body);
        m.finish_body(function, body);
    }
}

impl Loop<'_> {
    fn span(&self) -> Range<u32> {
        self.opening.position..self.end
    }

    fn contains(&self, m: &Module, value: Value) -> bool {
        !m[value].constant
            && self.layout.lives.get(value).is_some_and(|life| life.0 > self.opening.position && life.0 < self.end)
    }

    /// The positions of the statements that stand directly in the loop.
    fn top_level(&self) -> impl Iterator<Item = u32> + '_ {
        let after = |&position: &u32| match self.body[position as usize].opens() {
            true => Some(end_of(self.body, &self.layout.partners, position as usize) as u32 + 1),
            false => Some(position + 1),
        };
        std::iter::successors(Some(self.opening.position + 1), after).take_while(|&position| position < self.end)
    }

    /// The variable that `value` reads during this trip.
    fn reading(&self, m: &Module, value: Value) -> Option<VariableId> {
        let place = (matches!(m.op(value), Op::Load) && self.contains(m, value)).then(|| m.operand(value, 0))?;
        if let Op::Variable(variable) = m.op(place) { Some(variable) } else { None }
    }

    fn induction(&self, m: &Module, position: u32) -> Option<Induction> {
        let Stmt::Store(place, next) = self.body[position as usize] else { return None };
        let (Op::Variable(variable), op @ (Op::Add | Op::Sub), &[a, b]) = (m.op(place), m.op(next), m.operands(next))
        else {
            return None;
        };
        let (old, step) = if op == Op::Add && m[a].constant { (b, m.bits(a)?) } else { (a, m.bits(b)?) };
        let is_float = m.ty(place) == Type::FLOAT;
        let step = match op {
            Op::Add => step,
            _ if is_float => (-f32::from_bits(step)).to_bits(),
            _ => step.wrapping_neg(),
        };
        let fits = self.reading(m, old) == Some(variable)
            && matches!(m[variable].storage, Storage::Local | Storage::Parameter)
            && m.ty(place).width() == 1
            && (if is_float { f32::from_bits(step).is_normal() } else { step != 0 })
            && position < self.layout.jumps[self.label].0
            && touches(&self.layout.writes, variable, self.span()).len() == 1;
        fits.then_some(Induction { variable, step, position, next })
    }

    /// The comparison in the condition of the `If` at `position`, and whether it is negated.
    fn comparison(&self, m: &Module, position: u32) -> Option<(Relation, Value, Value, bool)> {
        let Stmt::If(condition) = self.body[position as usize] else { return None };
        let negated = matches!(m.op(condition), Op::Not);
        let condition = if negated { m.operand(condition, 0) } else { condition };
        let (Op::Compare(relation), &[a, b]) = (m.op(condition), m.operands(condition)) else { return None };
        Some((relation, a, b, negated))
    }

    /// Whether the code after the loop reads what it left in the variable, which then has to be kept up as well.
    fn escapes(&self, variable: VariableId) -> bool {
        let next = |all| touches(all, variable, self.end..u32::MAX).first().map_or(u32::MAX, |touch| touch.position);
        next(&self.layout.reads) <= next(&self.layout.writes).min(u32::MAX - 1)
    }

    /// Prefers the variable that the earliest guard tests, then any integer. One that escapes is worth its second
    /// variable only where it may bound the loop or make an index legal.
    fn choose(&self, m: &Module, profile: &Profile) -> Option<Induction> {
        let candidates: Vec<Induction> =
            self.top_level().filter_map(|position| self.induction(m, position)).take(16).collect();
        let tested = |side: Value| {
            let side = if matches!(m.op(side), Op::Convert | Op::Bitcast) { m.operand(side, 0) } else { side };
            candidates.iter().find(|it| it.next == side || self.reading(m, side) == Some(it.variable))
        };
        let mut comparisons = self.top_level().filter_map(|position| self.comparison(m, position));
        let guarded = comparisons.find_map(|(_, a, b, _)| tested(a).or_else(|| tested(b)));
        let may_index = !profile.runtime_indices && m.uses(Uses::RUNTIME_INDEX);
        let is_useful = |it: &&Induction| m[it.variable].ty.is_integer() && (may_index || !self.escapes(it.variable));
        let chosen = guarded.or_else(|| candidates.iter().find(is_useful));
        chosen.filter(|it| !(profile.free_loops && self.escapes(it.variable))).copied()
    }

    fn recover(&mut self, m: &mut Module, profile: &Profile, edits: &mut Edits) {
        let Some(induction) = self.choose(m, profile) else { return };
        if !self.escapes(induction.variable) {
            m.mark_temporary(induction.variable);
        }
        let Variable { name, ty, .. } = m[induction.variable];
        let variable = m.new_variable(name, ty, Storage::Counter);
        let (before, (start, guard)) =
            m.aside(|m| (self.start(m, induction.variable), self.take_guard(m, induction, edits)));
        edits.insert(self.opening.position, &before);
        let arm = guard.as_ref().map_or(0..0, |(_, arm)| arm.clone());
        for read in touches(&self.layout.reads, induction.variable, self.span()) {
            let Stmt::Let(load) = self.body[read.position as usize] else { continue };
            if read.position > induction.position {
                m.replace(load, induction.next);
                edits.dropped[read.position as usize] = true;
            } else if !arm.contains(&read.position) {
                m.operands_mut(load)[0] = m[variable].place;
            }
        }
        let step = m.node(Op::Literal(induction.step), ty, &[]);
        let (test, original) = (guard.map(|(test, _)| test), Some(induction.variable).filter(|&it| self.escapes(it)));
        let counter = m.counters.push(Counter { variable, start, test, step, original });
        self.body[self.opening.position as usize] = Stmt::For(self.label, counter);
    }

    /// The constant that was last stored, if that store always runs before the loop; else a load.
    fn start(&self, m: &mut Module, variable: VariableId) -> Value {
        if let Some(last) = touches(&self.layout.writes, variable, 0..self.opening.position).last()
            && last.in_loop == self.opening.in_loop
            && self.layout.partners.get(last.arm as usize).is_none_or(|&end| end > self.end)
            && let Stmt::Store(_, value) = self.body[last.position as usize]
        {
            return value;
        }
        m.read(variable)
    }

    /// Moves the guard out of the body if it can be the header's test. Gives the test, and where the guard's arm was.
    fn take_guard(
        &self,
        m: &mut Module,
        induction: Induction,
        edits: &mut Edits,
    ) -> Option<((Relation, Value), Range<u32>)> {
        let is_idle = |position: u32| match self.body[position as usize] {
            Stmt::Let(value) => !matches!(m.op(value), Op::Call(_)) && self.layout.lives[value].1 < self.end,
            _ => false,
        };
        let guard = self.top_level().find(|&position| !is_idle(position))?;
        let (relation, a, b, negated) = self.comparison(m, guard)?;
        let (relation, bound) = match () {
            _ if self.reading(m, a) == Some(induction.variable) => (relation, b),
            _ if self.reading(m, b) == Some(induction.variable) => (relation.mirrored(), a),
            _ => return None,
        };
        let close = self.layout.partners[guard as usize];
        let may_be_nan = m.ty(bound) == Type::FLOAT && !m.number(bound).is_some_and(f64::is_finite);
        if self.body[close as usize - 1..=close as usize] != [Stmt::Exit(self.label), Stmt::EndIf]
            || (may_be_nan && !negated)
            || !self.is_invariant(m, bound, &mut { LARGEST_BOUND })
        {
            return None;
        }
        let arm = guard + 1..close - 1;
        self.move_arm(m, arm.clone(), edits)?;
        edits.dropped[guard as usize..=close as usize].fill(true);
        Some(((if negated { relation } else { relation.negated() }, self.hoist(m, bound)), arm))
    }

    /// Finds another home for what the guard does before it leaves: mostly phi copies.
    fn move_arm(&self, m: &mut Module, arm: Range<u32>, edits: &mut Edits) -> Option<()> {
        if arm.is_empty() {
            return Some(());
        }
        let code = &self.with_own_loads(m, arm.clone())?;
        let is_available = |value: Value| !self.contains(m, value);
        let stands_alone = |&stmt: &Stmt| match stmt {
            Stmt::Let(value) => m.operands(value).iter().all(|&operand| is_available(operand)),
            Stmt::Store(place, value) => is_available(place) && is_available(value),
            _ => false,
        };
        code.iter().all(stands_alone).then_some(())?;
        let (first_continue, exits) = self.layout.jumps[self.label];
        if exits == 1 {
            edits.insert(self.end + 1, code);
            return Some(());
        }
        // The other exits overwrite these variables, so the copies may run before every trip instead.
        let is_copy = |&stmt: &Stmt| match stmt {
            Stmt::Let(value) => matches!(m.op(value), Op::Load),
            Stmt::Store(place, _) => matches!(m.op(place), Op::Variable(it) if {
                m[it].transient && touches(&self.layout.reads, it, self.span()).is_empty()
            }),
            _ => false,
        };
        let changes = code.iter().any(|stmt| matches!(stmt, Stmt::Let(_)));
        (code.iter().all(is_copy) && (!changes || first_continue == u32::MAX)).then_some(())?;
        let mut copier = Copier::in_place();
        code.iter().for_each(|&stmt| copier.emit(m, stmt));
        if changes {
            edits.insert(self.end, code);
        }
        Some(())
    }

    /// A copy of the guard's arm that loads for itself what the loop loads before the guard, where nothing is written.
    fn with_own_loads(&self, m: &mut Module, arm: Range<u32>) -> Option<Vec<Stmt>> {
        let code = &self.body[arm.start as usize..arm.end as usize];
        let ends_inside = |stmt: &Stmt| !matches!(*stmt, Stmt::Let(value) if self.layout.lives[value].1 >= arm.end);
        code.iter().all(|stmt| stmt.is_plain() && ends_inside(stmt)).then_some(())?;
        let uses = |stmt: Stmt, load: Value| match stmt {
            Stmt::Let(value) => m.operands(value).contains(&load),
            _ => m.used_by(stmt).any(|used| used == load),
        };
        let is_needed = |stmt: &Stmt| match *stmt {
            Stmt::Let(load) => m.op(load) == Op::Load && code.iter().take(LONGEST_ARM).any(|&stmt| uses(stmt, load)),
            _ => false,
        };
        let before = &self.body[self.opening.position as usize..arm.start as usize];
        let all: Vec<Stmt> = before.iter().copied().filter(is_needed).chain(code.iter().copied()).collect();
        let mut copier = Copier::in_place();
        Some(m.aside(|m| all.iter().for_each(|&stmt| copier.emit(m, stmt))).0)
    }

    fn is_invariant(&self, m: &Module, value: Value, fuel: &mut u32) -> bool {
        if let Op::Variable(variable) = m.op(value) {
            let calls = &self.layout.impure_calls;
            let next_call = calls.get(calls.partition_point(|&call| call < self.opening.position));
            return touches(&self.layout.writes, variable, self.span()).is_empty()
                && !(m[variable].storage.is_mutable_global() && next_call.is_some_and(|&call| call < self.end));
        }
        if !self.contains(m, value) && m.root(value).is_none() {
            return true;
        }
        *fuel = fuel.saturating_sub(1);
        let can_move = match m.op(value) {
            Op::Texture(lookup) => lookup.access == Access::Size,
            op => !matches!(op, Op::Call(_) | Op::Derivative(_) | Op::Alias(_)),
        };
        *fuel > 0 && can_move && m.operands(value).iter().all(|&operand| self.is_invariant(m, operand, fuel))
    }

    /// Computes an invariant value before the loop.
    fn hoist(&self, m: &mut Module, value: Value) -> Value {
        if !self.contains(m, value) {
            return value;
        }
        let operands: Values =
            Values::from_slice(m.operands(value)).iter().map(|&operand| self.hoist(m, operand)).collect();
        m.compute(m.op(value), m.ty(value), &operands)
    }
}
