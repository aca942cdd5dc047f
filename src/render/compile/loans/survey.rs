//! Where one function writes and uses its large values.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Loans, is_large};
use crate::ir::{Module, Op, Stmt, Value, VariableId};

/// A load of something large. Positions count statements from 1.
pub struct Load {
    pub source: VariableId,
    pub position: usize,
    pub last_use: usize,
    /// The load itself, and the large parts that are taken from it.
    pub values: Vec<Value>,
    pub stored_in: Vec<VariableId>,
}

#[derive(Default)]
pub struct Life {
    pub writes: Vec<usize>,
    pub first_use: Option<usize>,
    pub last_use: usize,
    /// The arm of the first store.
    arm: Option<usize>,
    /// How many scalars, from the first on, that arm stores in order before anything is read.
    filled: u32,
    is_read: bool,
}

#[derive(Default)]
pub struct Survey {
    pub loads: Vec<Load>,
    pub lives: FxHashMap<VariableId, Life>,
    /// Where a reference or a large global is written. Any two of those may overlap.
    pub shared_writes: Vec<usize>,
    pub writes_large_globals: bool,
    /// A pass has left values to be replaced, so places cannot be traced.
    pub has_aliases: bool,
    position: usize,
    computed: FxHashSet<Value>,
    load_of: FxHashMap<Value, usize>,
    /// The end of each arm, by its start.
    arm_ends: FxHashMap<usize, usize>,
    /// The start and the end of each loop, in order of the ends.
    loops: Vec<(usize, usize)>,
}

impl Survey {
    pub fn scan(&mut self, module: &Module, loans: &Loans, body: &[Stmt]) {
        let mut arms = vec![0];
        // Position 0 starts the outermost arm.
        for (position, &stmt) in (1..).zip(body) {
            self.position = position;
            let arm = arms.last().copied().unwrap_or(0);
            match stmt {
                Stmt::Let(value) => {
                    self.visit(module, loans, value);
                    self.computed.insert(value);
                }
                Stmt::Store(place, value) => self.store(module, loans, place, value, arm),
                Stmt::Declare(variable, Some(value)) => self.store(module, loans, module[variable].place, value, arm),
                Stmt::If(value) | Stmt::Switch(_, value) | Stmt::Return(Some(value)) => {
                    self.visit(module, loans, value)
                }
                Stmt::For(_, counter) => {
                    let bound = module[counter].test.map(|(_, bound)| bound);
                    bound.into_iter().chain([module[counter].start]).for_each(|it| self.visit(module, loans, it));
                }
                Stmt::EndLoop(_) => self.loops.push((arm, position)),
                _ => {}
            }
            if stmt.divides() || stmt.closes() {
                self.arm_ends.extend(arms.pop().map(|start| (start, position)));
            }
            if stmt.divides() || stmt.opens() {
                arms.push(position);
            }
        }
    }

    fn store(&mut self, module: &Module, loans: &Loans, place: Value, value: Value, arm: usize) {
        self.visit(module, loans, value);
        self.visit(module, loans, place);
        self.write(module, place);
        let Some(variable) = module.root(place).filter(|&variable| is_large(module, module[variable].ty)) else {
            return;
        };
        let life = self.lives.entry(variable).or_default();
        if *life.arm.get_or_insert(arm) == arm && !life.is_read && first_scalar(module, place) == Some(life.filled) {
            life.filled = life.filled.saturating_add(module.types.summary(module.ty(place)).slots);
        }
        if let Some(&load) = self.load_of.get(&value) {
            self.loads[load].stored_in.push(variable);
        }
    }

    fn write(&mut self, module: &Module, place: Value) {
        let Some(variable) = module.root(place) else { return };
        let is_large_global = module[variable].storage.is_global() && is_large(module, module[variable].ty);
        self.lives.entry(variable).or_default().writes.push(self.position);
        self.writes_large_globals |= is_large_global;
        if is_large_global || module[variable].storage.is_reference() {
            self.shared_writes.push(self.position);
        }
    }

    /// Goes through a tree, operands first.
    fn visit(&mut self, module: &Module, loans: &Loans, root: Value) {
        let mut pending = vec![(root, false)];
        while let Some((value, has_operands)) = pending.pop() {
            if module[value].constant {
                continue;
            }
            if has_operands {
                self.operate(module, loans, value);
            } else if !self.computed.contains(&value) {
                pending.push((value, true));
                pending.extend(module.operands(value).iter().map(|&operand| (operand, false)));
                continue;
            }
            if let Some(variable) = module.root(value) {
                let life = self.lives.entry(variable).or_default();
                life.first_use.get_or_insert(self.position);
                life.last_use = self.position;
            } else if let Some(&load) = self.load_of.get(&value) {
                self.loads[load].last_use = self.position;
            }
        }
    }

    fn operate(&mut self, module: &Module, loans: &Loans, value: Value) {
        if matches!(module.op(value), Op::Load | Op::Call(_)) {
            for variable in module.operands(value).iter().filter_map(|&place| module.root(place)) {
                self.lives.entry(variable).or_default().is_read = true;
            }
        }
        match module.op(value) {
            Op::Alias(_) => self.has_aliases = true,
            Op::Call(callee) => {
                if loans.writers_of_large_globals.contains(&callee) {
                    self.writes_large_globals = true;
                    self.shared_writes.push(self.position);
                }
                for (parameter, &argument) in module[callee].parameters.iter().zip(module.operands(value)) {
                    if module[*parameter].storage.is_reference() && loans.written_parameters.contains(parameter) {
                        self.write(module, argument);
                    }
                }
            }
            // A value that is computed twice counts as one load, from its first position on.
            _ if !is_large(module, module.ty(value)) || self.load_of.contains_key(&value) => {}
            Op::Load => {
                let Some(source) = module.loaded_variable(value) else { return };
                let position = self.position;
                self.load_of.insert(value, self.loads.len());
                self.loads.push(Load { source, position, last_use: position, values: vec![value], stored_in: vec![] });
            }
            op if op.is_access() => {
                let Some(&load) = self.load_of.get(&module.operand(value, 0)) else { return };
                self.load_of.insert(value, load);
                self.loads[load].values.push(value);
            }
            _ => {}
        }
    }

    /// Whether every way to a use of the variable stores all of it first.
    pub fn is_filled_first(&self, module: &Module, variable: VariableId) -> bool {
        let life = &self.lives[&variable];
        life.filled == module.types.summary(module[variable].ty).slots
            && life.arm.is_some_and(|arm| self.arm_ends.get(&arm).is_none_or(|&end| life.last_use < end))
    }

    /// What is used in a loop that starts after `from` is needed until that loop ends.
    pub fn past_loops(&self, from: usize, last_use: usize) -> usize {
        let later = &self.loops[self.loops.partition_point(|&(_, end)| end < last_use)..];
        let around = later.iter().filter(|&&(start, _)| start < last_use).take_while(|&&(start, _)| start >= from);
        around.last().map_or(last_use, |&(_, end)| end)
    }
}

/// How many scalars lie before a place in its variable, if no index is computed.
fn first_scalar(module: &Module, mut place: Value) -> Option<u32> {
    let (mut first, slots) = (0u32, |ty| module.types.summary(ty).slots);
    while module.op(place).is_access() {
        let whole = module.operand(place, 0);
        let members = module.types.members(module.ty(whole));
        let index = match module.op(place) {
            Op::Member(index) => index,
            Op::Index => match module.op(module.operand(place, 1)) {
                Op::Literal(index) if index < module.types.part_count(module.ty(whole)) => index,
                _ => return None,
            },
            _ => return None,
        };
        first = first.checked_add(match members {
            [] => index.checked_mul(slots(module.ty(place)))?,
            _ => members.iter().take(index as usize).map(|member| slots(member.ty)).fold(0, u32::saturating_add),
        })?;
        place = whole;
    }
    Some(first)
}
