//! Moves each value into its use where that is safe and reads well, and *bakes* the others into variables.
//!
//! One backward sweep does it: by the time a `Let` is reached, all its uses have been seen. A load may move as far as
//! the next write to its variable. Whatever needs the neighbouring pixels stays where control flow is the same.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::precision::values_to_widen;
use super::reentry::{Callees, Reach};
use crate::ir::*;
use crate::targets::{Capabilities, Emitter};

/// Deeper expressions are hard to read.
const DEEPEST_EXPRESSION: u8 = 14;
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Usage {
    /// The position of its `Let`.
    defined: u32,
    /// The last position at which it may be evaluated, if it is inlined.
    last: u32,
    count: u8,
    depth: u8,
    /// Some use is inside a loop that the `Let` is outside of.
    in_loop: bool,
    /// Some use is only evaluated on a condition.
    lazy: bool,
    must_bake: bool,
    /// The calls that have been given some of their arguments by then.
    half_called: Callees,
}

const UNUSED: Usage = Usage {
    defined: NOWHERE,
    last: 0,
    count: 0,
    depth: 0,
    in_loop: false,
    lazy: false,
    must_bake: false,
    half_called: Callees::NONE,
};

#[derive(Clone, Copy)]
struct Writes {
    loads: u32,
    /// The next two positions that write the variable.
    next: [u32; 2],
}

struct Forwarder<'a> {
    caps: &'a Capabilities,
    /// Present if the consumer cannot nest some calls.
    reach: Option<Reach>,
    usages: Arena<Value, Usage>,
    variables: Arena<VariableId, Writes>,
    names: FxHashMap<Value, Name>,
    /// The start and end of each loop around the current statement, outermost first.
    loops: SmallVec<[(u32, u32); 4]>,
    /// The last of them, or else all positions.
    innermost: (u32, u32),
    loop_starts: SmallVec<[u32; 8]>,
    next_control: u32,
    next_impure_call: u32,
    next_global_write: u32,
}

pub fn forward(m: &mut Module, target: &'static dyn Emitter, follows_precision: bool) {
    let caps = target.capabilities();
    let widened = if follows_precision { values_to_widen(m) } else { Vec::new() };
    m.learn_effects();
    let mut pass = Forwarder {
        caps,
        reach: (!caps.reentrant_calls).then(|| Reach::new(m, target)),
        usages: m.exprs.table(UNUSED),
        variables: m.variables.table(Writes { loads: 0, next: [NOWHERE; 2] }),
        names: std::mem::take(&mut m.value_names).into_iter().collect(),
        loops: SmallVec::new(),
        innermost: (0, NOWHERE),
        loop_starts: SmallVec::new(),
        next_control: NOWHERE,
        next_impure_call: NOWHERE,
        next_global_write: NOWHERE,
    };
    widened.into_iter().for_each(|value| pass.usages[value].must_bake = true);
    // Positions run on through all functions, so that nothing needs clearing in between.
    let mut position = pass.survey(m);
    m.forwarded = true;
    for index in (0..m.call_order.len()).rev() {
        let function = m.call_order[index];
        let body = m.take_body(function);
        for &stmt in body.iter().rev() {
            position -= 1;
            pass.statement(m, stmt, position);
        }
        m.code.reverse();
        m.finish_body(function, body);
    }
}

impl Forwarder<'_> {
    fn survey(&mut self, m: &Module) -> u32 {
        let (mut position, mut open) = (0, SmallVec::<[u32; 4]>::new());
        for &function in &m.call_order {
            for &stmt in &m[function].body {
                match stmt {
                    Stmt::Let(value) => {
                        self.usages[value].defined = position;
                        if let Some(variable) = m.loaded_variable(value) {
                            self.variables[variable].loads += 1;
                        } else if let Op::Call(_) = m.op(value) {
                            let read = m.operands(value).iter().filter_map(|&operand| m.root(operand));
                            read.for_each(|variable| self.variables[variable].loads += 1);
                        }
                    }
                    Stmt::Loop(_) | Stmt::For(..) => open.push(position),
                    Stmt::EndLoop(_) => self.loop_starts.extend(open.pop()),
                    _ => {}
                }
                position += 1;
            }
        }
        position
    }

    #[inline]
    fn statement(&mut self, m: &mut Module, stmt: Stmt, position: u32) {
        let here = Usage { last: position, count: 1, ..UNUSED };
        match stmt {
            Stmt::Let(value) => return self.value(m, value, position),
            Stmt::Store(place, value) => {
                let Some(variable) = m.root(place) else { return };
                let is_private = matches!(m[variable].storage, Storage::Local | Storage::Private | Storage::Parameter);
                if is_private && self.variables[variable].loads == 0 {
                    return;
                }
                self.note_write(m, variable, position);
                self.note_use(place, here);
                self.note_use(value, here);
                return m.push(stmt);
            }
            Stmt::If(_) | Stmt::Else if matches!(m.code.last(), Some(Stmt::EndIf)) => {
                m.code.truncate(m.code.len() - usize::from(stmt != Stmt::Else));
                return;
            }
            Stmt::EndLoop(_) => {
                self.innermost = (self.loop_starts.pop().unwrap_or(0), position);
                self.loops.push(self.innermost);
            }
            Stmt::For(_, id) => {
                // The bound is evaluated on every trip, and the header writes the counter.
                m[id].test.into_iter().for_each(|(_, bound)| self.note_use(bound, here));
                self.leave_loop();
                self.note_use(m[id].start, here);
            }
            Stmt::Loop(_) => self.leave_loop(),
            _ => m.used_by(stmt).for_each(|used| self.note_use(used, here)),
        }
        self.next_control = position;
        m.push(stmt);
    }

    fn leave_loop(&mut self) {
        self.loops.pop();
        self.innermost = self.loops.last().copied().unwrap_or((0, NOWHERE));
    }

    fn note_write(&mut self, m: &Module, variable: VariableId, position: u32) {
        let next = &mut self.variables[variable].next;
        *next = [position, next[0]];
        if m[variable].storage.is_global() {
            self.next_global_write = position;
        }
    }

    /// `user` tells when and how often the use is evaluated.
    #[inline]
    fn note_use(&mut self, value: Value, user: Usage) {
        let usage = &mut self.usages[value];
        if usage.defined == NOWHERE {
            return;
        }
        usage.count = usage.count.saturating_add(user.count);
        usage.depth = usage.depth.max(user.depth);
        usage.last = usage.last.max(user.last);
        usage.in_loop |= user.in_loop;
        usage.lazy |= user.lazy;
        usage.half_called |= user.half_called;
        if self.innermost.0 > usage.defined {
            let (_, end) = self.loops[self.loops.partition_point(|outer| outer.0 <= usage.defined)];
            (usage.last, usage.in_loop) = (usage.last.max(end), true);
        }
    }

    fn value(&mut self, m: &mut Module, value: Value, position: u32) {
        let (usage, op) = (self.usages[value], m.op(value));
        let effects = if let Op::Call(callee) = op { m.effects(callee) } else { Effects::empty() };
        let is_impure = effects.intersects(Effects::IMPURE);
        if usage.count == 0 && !is_impure {
            return m.loaded_variable(value).into_iter().for_each(|variable| self.variables[variable].loads -= 1);
        }
        let is_cheap = op == Op::Load || op.is_access() || (op == Op::Bitcast && !self.caps.integer_operations);
        let (callee, reached) =
            self.reach.as_ref().filter(|_| !is_cheap).map_or_else(Default::default, |it| it.of(m, value));
        let inlined =
            !is_impure && !reached.meets(usage.half_called) && self.can_inline(m, value, usage, is_cheap, effects);
        let mut user = match inlined {
            true => Usage {
                depth: usage.depth + u8::from(!is_cheap || op == Op::Index && m.root(value).is_none()),
                ..usage
            },
            false => Usage { last: position, count: 1, ..UNUSED },
        };
        let is_lazy = matches!(op, Op::Select | Op::LogicalAnd | Op::LogicalOr);
        for &operand in m.operands(value) {
            self.note_use(operand, user);
            user.lazy |= is_lazy;
            user.half_called |= callee;
        }
        if matches!(op, Op::Not | Op::Compare(_)) && !self.caps.sound_optimiser {
            self.protect_comparison(m, value);
        }
        if is_impure {
            for variable in m.written_arguments(value) {
                self.note_write(m, variable, position);
            }
            if effects.contains(Effects::WRITES_GLOBALS) {
                (self.next_impure_call, self.next_global_write) = (position, position);
            }
            if effects.intersects(Effects::DISCARDS | Effects::DEMOTES) {
                self.next_control = position;
            }
        }
        if !inlined {
            self.bake(m, value, usage, is_impure);
        }
    }

    #[inline]
    fn can_inline(&self, m: &Module, value: Value, usage: Usage, is_cheap: bool, effects: Effects) -> bool {
        if m.op(value).is_access() && m.root(value).is_some() {
            return true;
        }
        let leaves_loop = usage.last > self.innermost.1;
        let is_repeated = usage.count > 1 || usage.in_loop;
        if usage.must_bake
            || leaves_loop
            || (!is_cheap && is_repeated)
            || (usage.depth >= DEEPEST_EXPRESSION && !is_cheap)
        {
            return false;
        }
        let sees_same_pixels = !usage.lazy && self.next_control >= usage.last;
        match m.op(value) {
            Op::Load => m.loaded_variable(value).is_none_or(|variable| {
                self.variables[variable].next[0] >= usage.last
                    && (!m[variable].storage.is_mutable_global() || self.next_impure_call >= usage.last)
            }),
            Op::Index => usage.depth < DEEPEST_EXPRESSION,
            Op::Derivative(_) => sees_same_pixels,
            Op::Texture(lookup) => sees_same_pixels || !lookup.needs_derivatives(),
            Op::Call(_) => {
                (sees_same_pixels || !effects.intersects(Effects::NEEDS_NEIGHBOURS))
                    && (self.next_global_write >= usage.last || !effects.contains(Effects::READS_GLOBALS))
            }
            _ => true,
        }
    }

    /// Skia turns `!(a < b)` into `a >= b`, and `x != x` into false, though neither holds for NaN.
    fn protect_comparison(&mut self, m: &Module, value: Value) {
        let compares_floats =
            |value: Value| matches!(m.op(value), Op::Compare(_)) && m.ty(m.operand(value, 0)).is(Scalar::Float);
        match *m.operands(value) {
            [inner] if m.op(value) == Op::Not && m.ty(value) == Type::BOOL && compares_floats(inner) => {
                self.usages[inner].must_bake = true
            }
            [a, b] if compares_floats(value) && m.same_tree(a, b) => self.usages[b].must_bake = true,
            _ => {}
        }
    }

    #[inline(never)]
    fn bake(&mut self, m: &mut Module, value: Value, usage: Usage, is_impure: bool) {
        let ty = m.ty(value);
        let goes_straight_in = match m.code.last() {
            Some(&Stmt::Store(place, stored)) => {
                stored == value && m.path(place).1.iter().all(|&link| m.is_fixed(link))
            }
            Some(&Stmt::Return(returned)) => returned == Some(value),
            _ => false,
        };
        if usage.count == 0 {
            return m.push(Stmt::Let(value));
        }
        if is_impure && usage.count == 1 && goes_straight_in {
            return;
        }
        let computed = m.exprs.push(m[value]);
        m.at = m[value].at;
        // A value that goes straight into a local can be read back from there, for as long as it stays.
        let place = match m.code.last() {
            Some(&Stmt::Store(place, _))
                if goes_straight_in && !usage.must_bake && self.keeps(m, place, usage.last) =>
            {
                m.code.pop();
                place
            }
            _ => {
                let variable = m.new_variable(self.names.get(&value).copied().unwrap_or_default(), ty, Storage::Local);
                (m[variable].transient, m[variable].relaxed) = (true, m[value].relaxed && ty.is(Scalar::Float));
                m[variable].place
            }
        };
        m.push(Stmt::Store(place, computed));
        let load = m.node(Op::Load, ty, &[place]);
        m[value] = m[load];
    }

    fn keeps(&self, m: &Module, place: Value, until: u32) -> bool {
        let Op::Variable(variable) = m.op(place) else { return false };
        let within_trip = until <= self.innermost.1;
        let is_unchanged = self.variables.get(variable).is_some_and(|writes| writes.next[1] >= until);
        m[variable].storage == Storage::Local && !m[variable].relaxed && within_trip && is_unchanged
    }
}
