//! Proves how many trips a `for` loop can make.

use crate::ir::*;

pub struct CountedLoop<'a> {
    pub m: &'a Module,
    pub sources: &'a Sources,
    pub counter: Counter,
    pub label: Label,
    /// What lies between the `For` and its end.
    pub body: &'a [Stmt],
    pub outer_labels: &'a Arena<Label, bool>,
}

/// How far into a body proofs are looked for.
const REACH: usize = 2048;
/// Up to here, adding a step to a float counter is taken to move it by about the step.
const MOST_FLOAT_TRIPS: f64 = 65_536.0;

/// The exact number of trips, if the header is constant and ends the loop without wrapping round.
pub fn constant_trips(m: &Module, counter: Counter) -> Option<f64> {
    let (relation, bound) = counter.test?;
    let (start, bound) = (m.number(counter.start)?, m.number(bound)?);
    trips_while(m, counter, Range { low: start, high: start }, relation, Range { low: bound, high: bound })
}

/// The most steps for which `counter RELATION bound` can go on holding.
fn trips_while(m: &Module, counter: Counter, start: Range, relation: Relation, bound: Range) -> Option<f64> {
    let (step, ty) = (m.step_of(counter), m[counter.variable].ty);
    let (first, last) = if step > 0.0 { (start.low, bound.high) } else { (start.high, bound.low) };
    let steps = (last - first) / step;
    let is_exact = start.low == start.high && bound.low == bound.high && ty.is_integer();
    let trips = match if step > 0.0 { relation } else { relation.mirrored() } {
        Relation::Less => steps.ceil(),
        Relation::LessEqual => steps.floor() + 1.0,
        Relation::NotEqual if is_exact && steps >= 0.0 && steps.fract() == 0.0 => steps,
        _ => return None,
    };
    if ty.is_integer() {
        let end = if is_exact { first + trips.max(0.0) * step } else { last + step };
        return Range { low: end, high: end }.is_within(Range::of_type(ty)).then_some(trips.max(0.0));
    }
    // Rounding may cost a few more trips, as long as the step is not lost beside the counter.
    (first.abs().max(last.abs()) < step.abs() * MOST_FLOAT_TRIPS).then(|| (trips * 1.01).floor().max(0.0) + 1.0)
}

impl CountedLoop<'_> {
    pub fn most_trips(&self) -> Option<f64> {
        let m = self.m;
        let start = self.sources.range(m, self.counter.start);
        let by_test = |(relation, bound)| trips_while(m, self.counter, start, relation, self.sources.range(m, bound));
        let mut best = self.counter.test.and_then(by_test);
        let (mut depth, mut may_have_left) = (0, false);
        for (position, &stmt) in self.body.iter().enumerate().take(REACH) {
            let proof = match stmt {
                Stmt::Continue(label) if label == self.label => break,
                Stmt::If(condition) if depth == 0 => self.by_guard(start, condition, position),
                Stmt::Let(value) if depth == 0 => {
                    self.by_index(start, value).map(|trips| trips + f64::from(may_have_left))
                }
                _ => None,
            };
            best = best.into_iter().chain(proof).reduce(f64::min);
            may_have_left |= stmt.jumps() || matches!(stmt, Stmt::Let(value) if matches!(m.op(value), Op::Call(_)));
            depth = depth + usize::from(stmt.opens()) - usize::from(stmt.closes());
        }
        best
    }

    /// If `value` is the counter plus a constant, that constant.
    fn offset(&self, value: Value) -> Option<f64> {
        let m = self.m;
        match (m.op(value), m.operands(value)) {
            (Op::Load, &[place]) => (place == m[self.counter.variable].place).then_some(0.0),
            (op @ (Op::Add | Op::Sub), &[a, b]) if matches!(m.op(a), Op::Load) => {
                let amount = if m.ty(b) == Type::UINT { f64::from(m.bits(b)? as i32) } else { m.number(b)? };
                Some(self.offset(a)? + if op == Op::Add { amount } else { -amount })
            }
            _ => None,
        }
    }

    /// A branch that leaves the loop once the counter passes a bound.
    fn by_guard(&self, start: Range, condition: Value, position: usize) -> Option<f64> {
        let m = self.m;
        let mut arm =
            self.body[position + 1..].iter().skip_while(|stmt| matches!(stmt, Stmt::Let(_) | Stmt::Store(..)));
        let leaves = match *arm.next()? {
            Stmt::Exit(label) | Stmt::Continue(label) if label != self.label => {
                self.outer_labels.get(label) == Some(&true)
            }
            Stmt::Continue(_) => false,
            other => other.jumps(),
        };
        let negated = matches!(m.op(condition), Op::Not);
        leaves
            .then(|| self.while_true(start, if negated { m.operand(condition, 0) } else { condition }, !negated, 3))?
    }

    /// The trips for which a condition can hold, or fail if `negated`, and the one more in which it is found not to.
    fn while_true(&self, start: Range, condition: Value, negated: bool, depth: u32) -> Option<f64> {
        let m = self.m;
        let (relation, a, b) = match (m.op(condition), m.operands(condition)) {
            (Op::Compare(relation), &[a, b]) => (if negated { relation.negated() } else { relation }, a, b),
            (op, both) if depth > 0 && op == if negated { Op::LogicalOr } else { Op::LogicalAnd } => {
                return both
                    .iter()
                    .filter_map(|&either| self.while_true(start, either, negated, depth - 1))
                    .reduce(f64::min);
            }
            _ => return None,
        };
        let side = |own: Value, other: Value, relation: Relation| {
            let is_cast = m.op(own) == Op::Convert && m.ty(own) == Type::FLOAT
                || matches!(m.op(own), Op::Bitcast) && m.ty(own).is_integer();
            if is_cast && !(start.is_natural() && m.step_of(self.counter) > 0.0) {
                return None;
            }
            let offset = self.offset(if is_cast { m.operand(own, 0) } else { own })?;
            let start = Range { low: start.low + offset, high: start.high + offset };
            let stays_in_type = start.is_within(Range::of_type(m[self.counter.variable].ty));
            stays_in_type.then(|| trips_while(m, self.counter, start, relation, self.sources.range(m, other)))?
        };
        side(a, b, relation).or_else(|| side(b, a, relation.mirrored())).map(|trips| trips + 1.0)
    }

    /// Every trip indexes something by the counter, and an index out of range would be undefined.
    fn by_index(&self, start: Range, value: Value) -> Option<f64> {
        let m = self.m;
        let (Op::Index, &[whole, index]) = (m.op(value), m.operands(value)) else { return None };
        let (offset, last) = (self.offset(index)?, f64::from(m.types.part_count(m.ty(whole)) - 1));
        let first = Range { low: start.low + offset, high: start.high + offset };
        let step = m.step_of(self.counter);
        let room = match first.is_within(Range::of_type(m.ty(index))) {
            true if step > 0.0 => last - first.low.max(0.0),
            true => first.high.min(last),
            // The sum may wrap round, to any element.
            false => last,
        };
        Some(((room / step.abs()).floor() + 1.0).max(1.0))
    }
}
