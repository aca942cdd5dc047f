//! Moves each value into its use where that is safe and reads well, and *bakes* the others into variables.
//!
//! One backward sweep does it: by the time a `Let` is reached, all its uses have been seen. A load may move as far as
//! the next write to its variable. Whatever needs the neighbouring pixels stays where control flow is the same.

use bitflags::bitflags;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::precision::values_to_widen;
use super::reentry::{Callees, Reach};
use crate::ir::*;
use crate::targets::Profile;

/// Deeper expressions are hard to read.
const DEEPEST_EXPRESSION: u8 = 14;
const NOWHERE: u32 = u32::MAX;

bitflags! {
    #[derive(Clone, Copy)]
    struct Limits: u8 {
        /// Some use is inside a loop that the `Let` is outside of.
        const IN_LOOP = 1;
        /// Some use is only evaluated on a condition.
        const LAZY = 1 << 1;
        const MUST_BAKE = 1 << 2;
    }
}

#[derive(Clone, Copy)]
struct Usage {
    /// The position of its `Let`, if that is in a loop. Otherwise 0, which is before every loop.
    defined: u32,
    /// The last position at which it may be evaluated, if it is inlined.
    last: u32,
    count: u8,
    depth: u8,
    limits: Limits,
    /// The calls that have been given some of their arguments by then.
    half_called: Callees,
}

const UNUSED: Usage =
    Usage { defined: 0, last: 0, count: 0, depth: 0, limits: Limits::empty(), half_called: Callees::NONE };

#[derive(Clone, Copy)]
struct Writes {
    /// Those that may come after the current statement.
    loads: u32,
    /// The next two positions that write the variable.
    next: [u32; 2],
}

struct Forwarder<'a> {
    profile: &'a Profile,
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

#[inline(never)]
pub fn forward(m: &mut Module, profile: &'static Profile, follows_precision: bool) {
    let widened = if follows_precision { values_to_widen(m) } else { Vec::new() };
    m.learn_effects();
    let mut pass = Forwarder {
        profile,
        reach: (!profile.reentrant_calls).then(|| Reach::new(m, profile)),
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
    widened.into_iter().for_each(|value| pass.usages[value].limits |= Limits::MUST_BAKE);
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
    /// Counts the loads that the backward sweep would meet too late: those in loops, and those of private globals.
    /// Gives the position past the last statement.
    fn survey(&mut self, m: &Module) -> u32 {
        let (mut position, mut open) = (1, SmallVec::<[u32; 4]>::new());
        let has_privates = m.globals.iter().any(|&global| m[global].storage == Storage::Private);
        if !has_privates && !m.uses(Uses::LOOP) {
            return m.call_order.iter().map(|&function| m[function].body.len() as u32).sum::<u32>() + 1;
        }
        for &function in &m.call_order {
            for &stmt in &m[function].body {
                match stmt {
                    Stmt::Let(value) if !open.is_empty() => {
                        self.usages[value].defined = position;
                        self.count_loads(m, value, |_| true);
                    }
                    Stmt::Let(value) if has_privates => self.count_loads(m, value, Storage::is_global),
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
    fn count_loads(&mut self, m: &Module, value: Value, counts: impl Fn(Storage) -> bool) {
        if matches!(m.op(value), Op::Load | Op::Call(_)) {
            for variable in m.operands(value).iter().filter_map(|&operand| m.root(operand)) {
                self.variables[variable].loads += u32::from(counts(m[variable].storage));
            }
        }
    }

    #[inline]
    fn statement(&mut self, m: &mut Module, stmt: Stmt, position: u32) {
        let here = Usage { last: position, count: 1, ..UNUSED };
        match stmt {
            Stmt::Let(value) => return self.value(m, value, position),
            Stmt::Store(place, value) => {
                let Some(variable) = m.root(place) else { return };
                let is_private = matches!(m[variable].storage, Storage::Local | Storage::Private | Storage::Parameter);
                if is_private && self.variables[variable].loads == 0 && !self.names_value(m, place, value) {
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

    /// A value that has other uses needs a variable anyway, and should keep the one that its author gave it.
    fn names_value(&self, m: &Module, place: Value, value: Value) -> bool {
        let is_computed = !(m[value].constant || m.op(value).is_access() || matches!(m.op(value), Op::Load));
        let is_named = matches!(m.op(place), Op::Variable(it) if m[it].storage == Storage::Local && !m[it].temporary);
        is_computed && is_named && self.usages[value].count > 0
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
        usage.count = usage.count.saturating_add(user.count);
        usage.depth = usage.depth.max(user.depth);
        usage.last = usage.last.max(user.last);
        usage.limits |= user.limits;
        usage.half_called |= user.half_called;
        if self.innermost.0 > usage.defined {
            self.note_use_in_loop(value);
        }
    }

    #[inline(never)]
    fn note_use_in_loop(&mut self, value: Value) {
        let usage = &mut self.usages[value];
        let (_, end) = self.loops[self.loops.partition_point(|outer| outer.0 <= usage.defined)];
        (usage.last, usage.limits) = (usage.last.max(end), usage.limits | Limits::IN_LOOP);
    }

    #[inline]
    fn value(&mut self, m: &mut Module, value: Value, position: u32) {
        match m.op(value) {
            Op::Call(callee) => self.call(m, value, position, m.effects(callee)),
            Op::Load => self.load(m, value, position),
            _ if self.usages[value].count == 0 => {}
            Op::Member(_) | Op::Swizzle(_) | Op::Index => self.access(m, value, position),
            op => self.operation(m, value, op, position),
        }
    }

    /// Whether a value may be computed at its uses, as far as its kind does not matter.
    #[inline]
    fn can_move(&self, usage: Usage) -> bool {
        !usage.limits.contains(Limits::MUST_BAKE) && usage.last <= self.innermost.1
    }

    /// The same, for a value that is too costly to repeat.
    #[inline]
    fn can_move_once(&self, usage: Usage) -> bool {
        self.can_move(usage)
            && usage.count == 1
            && !usage.limits.contains(Limits::IN_LOOP)
            && usage.depth < DEEPEST_EXPRESSION
    }

    fn sees_same_pixels(&self, usage: Usage) -> bool {
        !usage.limits.contains(Limits::LAZY) && self.next_control >= usage.last
    }

    /// When and how often the operands of a value are evaluated.
    #[inline]
    fn as_user(usage: Usage, is_inlined: bool, depth: u8, position: u32) -> Usage {
        if is_inlined {
            Usage { depth: usage.depth + depth, limits: usage.limits - Limits::MUST_BAKE, ..usage }
        } else {
            Usage { last: position, count: 1, ..UNUSED }
        }
    }

    #[inline]
    fn load(&mut self, m: &mut Module, value: Value, position: u32) {
        let (usage, place) = (self.usages[value], m.source(value));
        let Some(variable) = m.root(place) else { return };
        let (storage, writes) = (m[variable].storage, &mut self.variables[variable]);
        let is_counted = usage.defined != 0 || storage == Storage::Private;
        writes.loads = writes.loads + u32::from(usage.count > 0) - u32::from(is_counted);
        if usage.count == 0 {
            return;
        }
        let is_unchanged =
            writes.next[0] >= usage.last && (self.next_impure_call >= usage.last || !storage.is_mutable_global());
        let is_inlined = is_unchanged && self.can_move(usage);
        if place != m[variable].place {
            self.note_use(place, Self::as_user(usage, is_inlined, 0, position));
        }
        if !is_inlined {
            self.bake(m, value, usage, false);
        }
    }

    #[inline]
    fn access(&mut self, m: &mut Module, value: Value, position: u32) {
        let (usage, is_place) = (self.usages[value], m.root(value).is_some());
        let is_deeper = !is_place && matches!(m.op(value), Op::Index);
        let is_inlined = is_place || (self.can_move(usage) && !(is_deeper && usage.depth >= DEEPEST_EXPRESSION));
        let user = Self::as_user(usage, is_inlined, is_deeper.into(), position);
        m.operands(value).iter().for_each(|&operand| self.note_use(operand, user));
        if !is_inlined {
            self.bake(m, value, usage, false);
        }
    }

    #[inline]
    fn operation(&mut self, m: &mut Module, value: Value, op: Op, position: u32) {
        let usage = self.usages[value];
        let is_unprinted = matches!(op, Op::Bitcast) && !self.profile.integer_operations;
        let needs_neighbours = match op {
            Op::Derivative(_) => true,
            Op::Texture(lookup) => lookup.needs_derivatives(),
            _ => false,
        };
        let can_move = if is_unprinted { self.can_move(usage) } else { self.can_move_once(usage) };
        let can_move = can_move && (!needs_neighbours || self.sees_same_pixels(usage));
        let is_inlined = self.note_operands(m, value, can_move, u8::from(!is_unprinted), position);
        if matches!(op, Op::Not | Op::Compare(_)) && !self.profile.sound_optimiser {
            self.protect_comparison(m, value);
        }
        if !is_inlined {
            self.bake(m, value, usage, false);
        }
    }

    /// Returns whether the value is inlined.
    #[inline(always)]
    fn note_operands(&mut self, m: &Module, value: Value, can_move: bool, depth: u8, position: u32) -> bool {
        let usage = self.usages[value];
        let (callee, reached) = self.reach.as_ref().map_or_else(Default::default, |reach| reach.of(m, value));
        let is_inlined = can_move && !reached.meets(usage.half_called);
        let mut user = Self::as_user(usage, is_inlined, depth, position);
        let is_lazy = matches!(m.op(value), Op::Select | Op::LogicalAnd | Op::LogicalOr);
        let later = if is_lazy { Limits::LAZY } else { Limits::empty() };
        for &operand in m.operands(value) {
            self.note_use(operand, user);
            user.limits |= later;
            user.half_called |= callee;
        }
        is_inlined
    }

    #[inline(never)]
    fn call(&mut self, m: &mut Module, value: Value, position: u32, effects: Effects) {
        let (usage, is_impure) = (self.usages[value], effects.intersects(Effects::IMPURE));
        if usage.count == 0 && !is_impure {
            return;
        }
        self.count_loads(m, value, |_| true);
        let can_move = !is_impure
            && self.can_move_once(usage)
            && (self.sees_same_pixels(usage) || !effects.intersects(Effects::NEEDS_NEIGHBOURS))
            && (self.next_global_write >= usage.last || !effects.contains(Effects::READS_GLOBALS));
        if self.note_operands(m, value, can_move, 1, position) {
            return;
        }
        m.written_arguments(value).for_each(|variable| self.note_write(m, variable, position));
        if effects.contains(Effects::WRITES_GLOBALS) {
            (self.next_impure_call, self.next_global_write) = (position, position);
        }
        if effects.intersects(Effects::DISCARDS | Effects::DEMOTES) {
            self.next_control = position;
        }
        self.bake(m, value, usage, is_impure);
    }

    /// Skia turns `!(a < b)` into `a >= b`, and `x != x` into false, though neither holds for NaN.
    fn protect_comparison(&mut self, m: &Module, value: Value) {
        let compares_floats =
            |value: Value| matches!(m.op(value), Op::Compare(_)) && m.ty(m.operand(value, 0)).is(Scalar::Float);
        match *m.operands(value) {
            [inner] if matches!(m.op(value), Op::Not) && m.ty(value) == Type::BOOL && compares_floats(inner) => {
                self.usages[inner].limits |= Limits::MUST_BAKE
            }
            [a, b] if compares_floats(value) && m.same_tree(a, b) => self.usages[b].limits |= Limits::MUST_BAKE,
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
                if goes_straight_in
                    && !usage.limits.contains(Limits::MUST_BAKE)
                    && self.keeps(m, place, usage.last) =>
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
