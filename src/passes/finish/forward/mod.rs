//! Moves each value into its use where that is safe and reads well, and *bakes* the others into variables.
//!
//! One backward sweep does it: by the time a `Let` is reached, all its uses have been seen. A load may move as far as
//! the next write to its variable. Whatever needs the neighbouring pixels stays where control flow is the same.

mod forks;
mod globals;
mod reentry;
mod usage;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::globals::{GlobalSet, written_globals};
use self::reentry::Reach;
use self::usage::{Limits, NOWHERE, Usage, Usages};
use crate::ir::*;
use crate::targets::Profile;

#[derive(Clone, Copy)]
struct Writes {
    /// Those that may come after the current statement.
    loads: u32,
    /// The next two positions that write the variable.
    next: u32,
    after_next: u32,
}

struct Forwarder<'a> {
    profile: &'a Profile,
    /// Present if the consumer cannot nest some calls.
    reach: Option<Reach>,
    /// Present if the consumer's inliner takes no care over globals.
    written: Option<PerFunction<GlobalSet>>,
    /// Whether the arms of each `?:` get variables, which lets the consumer choose without a branch.
    names_arms: bool,
    usages: Usages,
    variables: Arena<VariableId, Writes>,
    names: FxHashMap<Value, Name>,
    loop_starts: SmallVec<[u32; 8]>,
    next_control: u32,
    next_impure_call: u32,
    /// The globals that the arguments of that call may not read.
    unsafe_arguments: GlobalSet,
    next_global_write: u32,
}

#[inline(never)]
pub fn forward(m: &mut Module, profile: &'static Profile) {
    m.learn_effects();
    let mut pass = Forwarder {
        profile,
        reach: (!profile.reentrant_calls).then(|| Reach::new(m, profile)),
        written: (!profile.sound_optimiser).then(|| written_globals(m)),
        names_arms: m.uses(Uses::LOOP) && forks::has_slow_loop(m),
        usages: Usages::new(m),
        variables: m.variables.table(Writes { loads: 0, next: NOWHERE, after_next: NOWHERE }),
        names: std::mem::take(&mut m.value_names).into_iter().collect(),
        loop_starts: SmallVec::new(),
        next_control: NOWHERE,
        next_impure_call: NOWHERE,
        unsafe_arguments: GlobalSet::default(),
        next_global_write: NOWHERE,
    };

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

fn is_swizzled_value(m: &Module, value: Value) -> bool {
    let picked = if matches!(m.op(value), Op::Load) { m.source(value) } else { value };
    matches!(m.op(picked), Op::Swizzle(_)) && m.root(value).is_none()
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
                        self.usages.define_in_loop(value, position);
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
        let here = Usage::at(position);
        match stmt {
            Stmt::Let(value) => return self.value(m, value, position),
            Stmt::Store(place, value) => {
                let Some(variable) = m.root(place) else { return };
                let is_private = matches!(m[variable].storage, Storage::Local | Storage::Private | Storage::Parameter);
                if is_private && self.variables[variable].loads == 0 && !self.names_value(m, place, value) {
                    return;
                }
                self.note_write(m, variable, position);
                self.usages.add(place, here);
                self.usages.add(value, here);
                return m.push(stmt);
            }
            Stmt::If(_) | Stmt::Else if matches!(m.code.last(), Some(Stmt::EndIf)) => {
                m.code.truncate(m.code.len() - usize::from(stmt != Stmt::Else));
                return;
            }
            Stmt::EndLoop(_) => self.usages.enter_loop(self.loop_starts.pop().unwrap_or(0), position),
            Stmt::For(_, id) => {
                // The bound is evaluated on every trip, and the header writes the counter.
                m[id].test.into_iter().for_each(|(_, bound)| self.usages.add(bound, here));
                self.usages.leave_loop();
                self.usages.add(m[id].start, here);
            }
            Stmt::Loop(_) => self.usages.leave_loop(),
            _ => m.used_by(stmt).for_each(|used| self.usages.add(used, here)),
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

    fn note_write(&mut self, m: &Module, variable: VariableId, position: u32) {
        let writes = &mut self.variables[variable];
        (writes.next, writes.after_next) = (position, writes.next);
        if m[variable].storage.is_global() {
            self.next_global_write = position;
        }
    }

    #[inline]
    fn value(&mut self, m: &mut Module, value: Value, position: u32) {
        match m.op(value) {
            Op::Call(callee) => self.call(m, value, position, callee),
            Op::Load => self.load(m, value, position),
            _ if self.usages[value].count == 0 => {}
            Op::Member(_) | Op::Swizzle(_) | Op::Index => self.access(m, value, position),
            op => self.operation(m, value, op, position),
        }
    }

    fn can_move_once(&self, usage: Usage) -> bool {
        usage.is_single() && self.usages.stays_in_loop(usage)
    }

    fn sees_same_pixels(&self, usage: Usage) -> bool {
        !usage.limits.contains(Limits::LAZY) && self.next_control >= usage.last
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
        let is_before_call = || {
            self.next_impure_call > usage.last
                || (self.next_impure_call == usage.last && !self.unsafe_arguments.may_hold(variable))
        };
        let is_unchanged = writes.next >= usage.last && (!storage.is_mutable_global() || is_before_call());
        let mut is_inlined = is_unchanged && self.usages.stays_in_loop(usage);
        if place != m[variable].place {
            is_inlined &= usage.has_room_for_index() || !m.has_runtime_index(place);
            is_inlined &= !usage.limits.contains(Limits::NAMED);
            self.usages.add(place, usage.of_operands(is_inlined, false, position));
        }
        if !is_inlined {
            self.bake(m, value, usage, false);
        }
    }

    #[inline]
    fn access(&mut self, m: &mut Module, value: Value, position: u32) {
        let (usage, is_index) = (self.usages[value], matches!(m.op(value), Op::Index));
        let is_deeper = is_index && !m[m.operand(value, 1)].constant;
        let can_move = || {
            self.usages.stays_in_loop(usage)
                && (!is_deeper || usage.has_room_for_index())
                && !usage.limits.contains(Limits::NAMED)
        };
        let is_inlined = m.root(value).is_some() || can_move();
        // Chromium draws nothing for `c ? x : v.zy[k]`.
        if is_deeper && is_swizzled_value(m, m.source(value)) {
            self.usages.limit(m.source(value), Limits::NAMED);
        }
        let user = usage.of_operands(is_inlined, is_deeper, position);
        m.operands(value).iter().for_each(|&operand| self.usages.add(operand, user));
        if !is_inlined {
            self.bake(m, value, usage, false);
        }
    }

    #[inline]
    fn operation(&mut self, m: &mut Module, value: Value, op: Op, position: u32) {
        let usage = self.usages[value];
        let is_unprinted = matches!(op, Op::Bitcast)
            && !self.profile.integer_operations
            && m.ty(value).is_integer()
            && m.ty(m.source(value)).is_integer();
        let needs_neighbours = match op {
            Op::Derivative(_) => true,
            Op::Texture(lookup) => lookup.needs_derivatives(),
            _ => false,
        };
        let can_move = if is_unprinted { self.usages.stays_in_loop(usage) } else { self.can_move_once(usage) };
        let can_move = can_move && (!needs_neighbours || self.sees_same_pixels(usage));
        let is_inlined = self.note_operands(m, value, can_move, !is_unprinted, position);
        if !is_inlined {
            self.bake(m, value, usage, false);
        }
    }

    /// Returns whether the value is inlined.
    #[inline(always)]
    fn note_operands(&mut self, m: &Module, value: Value, can_move: bool, is_deeper: bool, position: u32) -> bool {
        let usage = self.usages[value];
        let (callee, reached) = self.reach.as_ref().map_or_else(Default::default, |reach| reach.of(m, value));
        let is_inlined = can_move && !reached.meets(usage.half_called) && !usage.limits.contains(Limits::NAMED);
        let mut user = usage.of_operands(is_inlined, is_deeper, position);
        let later = match m.op(value) {
            Op::Select if self.names_arms => Limits::LAZY | Limits::NAMED,
            Op::Select | Op::LogicalAnd | Op::LogicalOr => Limits::LAZY,
            _ => Limits::empty(),
        };
        for &operand in m.operands(value) {
            self.usages.add(operand, user);
            user.limits |= later;
            user.half_called |= callee;
        }
        is_inlined
    }

    #[inline(never)]
    fn call(&mut self, m: &mut Module, value: Value, position: u32, callee: FunctionId) {
        let effects = m.effects(callee);
        let (usage, is_impure) = (self.usages[value], effects.intersects(Effects::IMPURE));
        if usage.count == 0 && !is_impure {
            return;
        }
        self.count_loads(m, value, |_| true);
        let can_move = !is_impure
            && self.can_move_once(usage)
            && (self.sees_same_pixels(usage) || !effects.intersects(Effects::NEEDS_NEIGHBOURS))
            && (self.next_global_write >= usage.last || !effects.contains(Effects::READS_GLOBALS));
        if self.note_operands(m, value, can_move, true, position) {
            return;
        }
        m.written_arguments(value).for_each(|variable| self.note_write(m, variable, position));
        if effects.contains(Effects::WRITES_GLOBALS) {
            (self.next_impure_call, self.next_global_write) = (position, position);
            self.unsafe_arguments = self.written.as_ref().map_or_else(GlobalSet::default, |written| written[callee]);
        }
        if effects.intersects(Effects::DISCARDS | Effects::DEMOTES) {
            self.next_control = position;
        }
        self.bake(m, value, usage, is_impure);
    }

    /// The named local in which the next statement stores the value, if it stays there for all its uses.
    fn lasting_place(&self, m: &Module, value: Value, usage: Usage) -> Option<Value> {
        let &Stmt::Store(place, stored) = m.code.last()? else { return None };
        let Op::Variable(variable) = m.op(place) else { return None };
        let Variable { storage, temporary, relaxed, .. } = m[variable];
        let is_alike = storage == Storage::Local && !temporary && !relaxed && !m[value].relaxed;
        let lasts = || self.variables[variable].after_next >= usage.last && self.usages.stays_in_loop(usage);
        (stored == value && is_alike && lasts() && !matches!(m.op(value), Op::Call(_))).then_some(place)
    }

    #[inline(never)]
    fn bake(&mut self, m: &mut Module, value: Value, usage: Usage, is_impure: bool) {
        if usage.count == 0 {
            return m.push(Stmt::Let(value));
        }
        let goes_straight_in = || match m.code.last() {
            Some(&Stmt::Store(place, stored)) => stored == value && !m.has_runtime_index(place),
            Some(&Stmt::Return(returned)) => returned == Some(value),
            _ => false,
        };
        if is_impure && usage.count == 1 && goes_straight_in() {
            return;
        }
        if let Some(place) = self.lasting_place(m, value, usage) {
            m.code.pop();
            let computed = m.exprs.push(m[value]);
            m.redefine(value, Op::Load, &[place]);
            return m.push(Stmt::Store(place, computed));
        }
        let (place, computed) = m.divert(value, self.names.get(&value).copied().unwrap_or_default());
        m.push(Stmt::Store(place, computed));
    }
}
