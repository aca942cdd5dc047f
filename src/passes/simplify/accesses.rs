//! Where in its function each variable is written and read.

use smallvec::SmallVec;

use crate::ir::*;

#[derive(Clone, Copy)]
pub struct Access {
    /// Stores to the whole variable.
    pub stores: u32,
    pub partial_stores: u32,
    pub loads: u32,
    /// Times that it, or a part of it, is passed by reference.
    pub passes: u32,
    /// The first and last positions of anything but a whole store.
    pub first_use: u32,
    pub last_use: u32,
    pub first_store: u32,
    /// Where the arm that holds the last whole store starts, or `TOP`.
    pub store_arm: u32,
}

pub const TOP: u32 = u32::MAX;

impl Default for Access {
    fn default() -> Self {
        let none = u32::MAX;
        Access {
            stores: 0,
            partial_stores: 0,
            loads: 0,
            passes: 0,
            first_use: none,
            last_use: 0,
            first_store: none,
            store_arm: TOP,
        }
    }
}

impl Access {
    pub fn is_written(&self) -> bool {
        self.stores + self.partial_stores + self.passes > 0
    }
}

#[derive(Clone, Copy)]
pub struct Call {
    pub value: Value,
    pub callee: FunctionId,
    pub position: usize,
    pub in_loop: bool,
}

/// One table serves all functions, since each local belongs to one. The entries of globals mean nothing.
pub struct Accesses {
    pub of: Arena<VariableId, Access>,
    /// Those of all the bodies so far.
    pub calls: SmallVec<[Call; 16]>,
    /// Where each arm of the latest body ends, by where it starts.
    arm_ends: Vec<u32>,
}

impl Accesses {
    pub fn new(m: &Module) -> Accesses {
        Accesses { of: m.variables.table(Access::default()), calls: SmallVec::new(), arm_ends: Vec::new() }
    }

    pub fn count(&mut self, m: &Module, body: &[Stmt]) {
        let (mut arm, mut outer_arms, mut loops) = (TOP, SmallVec::<[u32; 16]>::new(), 0);
        for (position, &stmt) in (0u32..).zip(body) {
            match stmt {
                Stmt::Let(value) => match m.op(value) {
                    Op::Call(callee) => {
                        self.call(m, Call { value, callee, position: position as usize, in_loop: loops > 0 })
                    }
                    op @ (Op::Load | Op::Member(_) | Op::Index | Op::Swizzle(_)) => {
                        if let Some(variable) = m.root(m.source(value)) {
                            self.note(variable, position).loads += u32::from(matches!(op, Op::Load));
                        }
                    }
                    _ => {}
                },
                Stmt::Store(place, _) => match (m.op(place), m.root(place)) {
                    (Op::Variable(variable), _) => {
                        let access = &mut self.of[variable];
                        access.stores += 1;
                        (access.first_store, access.store_arm) = (access.first_store.min(position), arm);
                    }
                    (_, Some(variable)) => self.note(variable, position).partial_stores += 1,
                    _ => {}
                },
                _ if stmt.opens() => {
                    loops += u32::from(stmt.opens_loop());
                    outer_arms.push(std::mem::replace(&mut arm, position));
                }
                _ if stmt.closes() || stmt.divides() => {
                    loops -= u32::from(matches!(stmt, Stmt::EndLoop(_)));
                    if self.arm_ends.len() < body.len() {
                        self.arm_ends.resize(body.len(), 0);
                    }
                    self.arm_ends[arm as usize] = position;
                    arm = if stmt.divides() { position } else { outer_arms.pop().unwrap_or(TOP) };
                }
                _ => {}
            }
        }
    }

    fn call(&mut self, m: &Module, call: Call) {
        for (&parameter, &argument) in m[call.callee].parameters.iter().zip(m.operands(call.value)) {
            let Some(variable) = m.root(argument) else { continue };
            let access = self.note(variable, call.position as u32);
            *if m[parameter].storage.is_reference() { &mut access.passes } else { &mut access.loads } += 1;
        }
        self.calls.push(call);
    }

    #[inline]
    fn note(&mut self, variable: VariableId, position: u32) -> &mut Access {
        let access = &mut self.of[variable];
        (access.first_use, access.last_use) = (access.first_use.min(position), position);
        access
    }

    /// Whether every use of the variable comes after `position` and inside `arm`, so that it can only be reached
    /// through there.
    pub fn only_used_after(&self, variable: VariableId, position: u32, arm: u32) -> bool {
        let access = &self.of[variable];
        access.first_use > position && self.arm_ends.get(arm as usize).is_none_or(|&end| access.last_use < end)
    }
}
