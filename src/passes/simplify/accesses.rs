//! Where in its function each variable is written and read.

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

/// One table serves all functions, since each local belongs to one. The entries of globals mean nothing.
pub struct Accesses {
    pub of: Arena<VariableId, Access>,
    pub partners: Vec<u32>,
}

impl Accesses {
    pub fn new(m: &Module) -> Accesses {
        Accesses { of: m.variables.table(Access::default()), partners: Vec::new() }
    }

    pub fn count(&mut self, m: &Module, body: &[Stmt]) {
        match_constructs(body, &mut self.partners);
        let mut arms: smallvec::SmallVec<[u32; 16]> = smallvec::SmallVec::new();
        for (position, &stmt) in (0u32..).zip(body) {
            match stmt {
                Stmt::Let(value) => match m.op(value) {
                    Op::Load => self.note(m.root(m.operand(value, 0)), position, |access| access.loads += 1),
                    Op::Call(callee) => {
                        for (&parameter, &argument) in m[callee].parameters.iter().zip(m.operands(value)) {
                            let by_reference = u32::from(m[parameter].storage.is_reference());
                            self.note(m.root(argument), position, |access| {
                                (access.passes, access.loads) =
                                    (access.passes + by_reference, access.loads + 1 - by_reference);
                            });
                        }
                    }
                    _ => {}
                },
                Stmt::Store(place, _) => match m.op(place) {
                    Op::Variable(variable) => {
                        let access = self.of.entry(variable);
                        access.stores += 1;
                        access.first_store = access.first_store.min(position);
                        access.store_arm = arms.last().copied().unwrap_or(TOP);
                    }
                    _ => self.note(m.root(place), position, |access| access.partial_stores += 1),
                },
                _ => {
                    if stmt.closes() || stmt.divides() {
                        arms.pop();
                    }
                    if stmt.opens() || stmt.divides() {
                        arms.push(position);
                    }
                }
            }
        }
    }

    fn note(&mut self, variable: Option<VariableId>, position: u32, count: impl FnOnce(&mut Access)) {
        if let Some(variable) = variable {
            let access = self.of.entry(variable);
            (access.first_use, access.last_use) = (access.first_use.min(position), position);
            count(access);
        }
    }

    /// Whether every use of the variable comes after `position` and inside `arm`, so that it can only be reached
    /// through there.
    pub fn only_used_after(&self, variable: VariableId, position: u32, arm: u32) -> bool {
        let access = &self.of[variable];
        access.first_use > position && self.partners.get(arm as usize).is_none_or(|&end| access.last_use < end)
    }
}
