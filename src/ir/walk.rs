//! Looking through code without changing it.

use std::{mem, slice};

use super::*;
use crate::Error;
use crate::diagnostic::Result;

/// Up to two values.
pub struct Used([Option<Value>; 2]);

impl Iterator for Used {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        let second = self.0[1].take();
        mem::replace(&mut self.0[0], second)
    }
}

/// Unlike a `flat_map`, this leaves a loop's body in the loop.
struct Statements<'a> {
    m: &'a Module,
    functions: slice::Iter<'a, FunctionId>,
    body: slice::Iter<'a, Stmt>,
}

impl Iterator for Statements<'_> {
    type Item = Stmt;

    #[inline(always)]
    fn next(&mut self) -> Option<Stmt> {
        loop {
            match self.body.next() {
                Some(&stmt) => return Some(stmt),
                None => self.body = self.m[*self.functions.next()?].body.iter(),
            }
        }
    }
}

impl Module {
    /// The values that a statement uses. A `Let` uses none: its value does.
    #[inline]
    pub fn used_by(&self, stmt: Stmt) -> Used {
        match stmt {
            Stmt::Store(place, value) => Used([Some(place), Some(value)]),
            Stmt::If(value) | Stmt::Switch(_, value) => Used([Some(value), None]),
            Stmt::Return(value) | Stmt::Declare(_, value) => Used([value, None]),
            Stmt::For(_, id) => Used([Some(self[id].start), self[id].test.map(|(_, bound)| bound)]),
            _ => Used([None, None]),
        }
    }

    /// The expression trees in a statement, after forwarding.
    #[inline]
    pub fn trees_of(&self, stmt: Stmt) -> Used {
        if let Stmt::Let(call) = stmt { Used([Some(call), None]) } else { self.used_by(stmt) }
    }

    /// What a tree is under its loads, members and swizzles, after forwarding.
    #[inline(always)]
    pub fn under_parts(&self, mut tree: Value) -> Value {
        while matches!(self.op(tree), Op::Load | Op::Member(_) | Op::Swizzle(_)) {
            tree = self.source(tree);
        }
        tree
    }

    /// Visits each variable in a tree, after forwarding.
    #[inline(always)]
    pub fn each_variable(&self, tree: Value, visit: &mut impl FnMut(VariableId)) {
        let tree = self.under_parts(tree);
        match self.op(tree) {
            Op::Variable(variable) => visit(variable),
            _ if self[tree].constant => {}
            _ => self.each_variable_below(tree, visit),
        }
    }

    #[inline(never)]
    fn each_variable_below(&self, tree: Value, visit: &mut impl FnMut(VariableId)) {
        self.operands(tree).iter().for_each(|&operand| self.each_variable(operand, visit));
    }

    /// Whether a value is surely made from nothing but constants, uniforms and the variables that are `allowed`.
    pub fn is_uniform(&self, value: Value, allowed: impl Fn(VariableId) -> bool) -> bool {
        const FUEL: usize = 64;
        let mut pending = Values::from_slice(&[value]);
        for _ in 0..FUEL {
            let Some(value) = pending.pop() else { return true };
            match self.op(value) {
                Op::Variable(variable) if !self[variable].storage.is_uniform() && !allowed(variable) => return false,
                Op::Call(_) => return false,
                _ if self[value].constant => {}
                _ => pending.extend_from_slice(self.operands(value)),
            }
        }
        false
    }

    /// Every statement in use, callees first.
    pub fn statements(&self) -> impl Iterator<Item = Stmt> + '_ {
        Statements { m: self, functions: self.call_order.iter(), body: [].iter() }
    }

    /// Every computed value, before forwarding.
    pub fn computed(&self) -> impl Iterator<Item = Value> + '_ {
        self.statements().filter_map(|stmt| if let Stmt::Let(value) = stmt { Some(value) } else { None })
    }

    /// For each value that a body uses, the last position that does, before forwarding.
    pub fn note_last_uses(&self, body: &[Stmt], last_uses: &mut Arena<Value, u32>) {
        for (position, &stmt) in (0u32..).zip(body) {
            let operands = if let Stmt::Let(value) = stmt { self.operands(value) } else { &[] };
            operands.iter().copied().chain(self.used_by(stmt)).for_each(|used| last_uses[used] = position);
        }
    }

    /// Which variables the code mentions, before forwarding.
    pub fn used_variables(&self) -> Arena<VariableId, bool> {
        let mut used = self.variables.table(false);
        let mut note = |value: Value| {
            if let Op::Variable(variable) = self.op(value) {
                used[variable] = true;
            }
        };
        for stmt in self.statements() {
            match stmt {
                Stmt::Store(place, _) => note(place),
                Stmt::Let(value) => match self.op(value) {
                    Op::Call(_) | Op::Combine => self.operands(value).iter().copied().for_each(&mut note),
                    Op::Load | Op::Member(_) | Op::Index | Op::Swizzle(_) | Op::Texture(_) => {
                        note(self.operand(value, 0))
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        used
    }

    /// Lists the functions that `entry` reaches, callees first.
    pub fn order_calls(&mut self, entry: FunctionId) -> Result<()> {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            New,
            Open,
            Done,
        }
        self.call_order.clear();
        if !self.uses(Uses::CALL) {
            self.call_order.push(entry);
            return Ok(());
        }
        let mut visits = self.per_function(Visit::New);
        let mut open: smallvec::SmallVec<[(FunctionId, usize); 8]> = smallvec::smallvec![(entry, 0)];
        visits[entry] = Visit::Open;
        while let Some((function, from)) = open.pop() {
            let mut calls = self[function].body.iter().enumerate().skip(from).filter_map(|(position, stmt)| {
                let &Stmt::Let(value) = stmt else { return None };
                if let Op::Call(callee) = self.op(value) { Some((position, value, callee)) } else { None }
            });
            let Some((position, call, callee)) = calls.find(|&(_, _, callee)| visits[callee] != Visit::Done) else {
                visits[function] = Visit::Done;
                self.call_order.push(function);
                continue;
            };
            if mem::replace(&mut visits[callee], Visit::Open) == Visit::Open {
                return Err(Error::invalid("a function calls itself, and shaders may not recurse").at(self[call].at));
            }
            open.extend([(function, position + 1), (callee, 0)]);
        }
        Ok(())
    }
}
