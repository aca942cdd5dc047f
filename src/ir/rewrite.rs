//! The loop that most passes share: take each statement, and emit what should stand in its place.

use std::mem;

use super::*;
use crate::diagnostic::Result;
use crate::{Code, Error};

/// How many statements a pass may add to a body before it has to move.
const SLACK: usize = 8;
const BUDGET_FLOOR: usize = 1_000_000;
const BUDGET_PER_WORD: usize = 8;

/// How many expressions, labels and pending statements a module of this size may grow to.
pub(super) fn budget(words: usize) -> usize {
    BUDGET_FLOOR + BUDGET_PER_WORD * words
}

impl Module {
    /// Lowerings that copy code call this with about how much they are going to make.
    #[inline]
    pub fn afford(&self, more: usize) -> Result<()> {
        if self.exprs.len() + self.labels.len() + self.code.len() + more <= self.budget {
            return Ok(());
        }
        Err(self.over_budget())
    }

    /// Before a composite is built part by part.
    pub fn afford_parts(&self, count: u32) -> Result<()> {
        if count > u16::MAX.into() { Err(self.over_budget()) } else { self.afford(count as usize) }
    }

    #[cold]
    fn over_budget(&self) -> Error {
        let message = format!("lowering the shader would pass the limit of {} operations", self.budget);
        Error::new(Code::Limit, message).at(self.at)
    }

    /// Makes later uses of `old` use `new`. Emit no `Let` for `old`.
    pub fn replace(&mut self, old: Value, new: Value) {
        if old != new {
            self[old].op = Op::Alias(new);
            if self[old].relaxed && new > old && !self[new].constant {
                self[new].relaxed = true;
            }
        }
    }

    #[inline]
    pub fn resolved(&self, mut value: Value) -> Value {
        while let Op::Alias(target) = self.op(value) {
            value = target;
        }
        value
    }

    /// Updates the operands of a value that were replaced, and says whether there were any.
    #[inline(always)]
    fn resolve_operands(&mut self, value: Value) -> bool {
        let is_alias = |operand: &Value| matches!(self.op(*operand), Op::Alias(_));
        let is_stale = self.operands(value).iter().any(is_alias);
        if is_stale {
            self.replace_operands(value);
        }
        is_stale
    }

    #[inline(never)]
    fn replace_operands(&mut self, value: Value) {
        for index in 0..self.operands(value).len() {
            self.operands_mut(value)[index] = self.resolved(self.operand(value, index));
        }
    }

    /// The statement with `change` applied to each value that it uses. A `Let` uses none: its value does.
    #[inline]
    pub fn map_uses(&mut self, stmt: Stmt, mut change: impl FnMut(&mut Module, Value) -> Value) -> Stmt {
        match stmt {
            Stmt::Store(place, value) => Stmt::Store(change(self, place), change(self, value)),
            Stmt::Declare(variable, Some(value)) => Stmt::Declare(variable, Some(change(self, value))),
            Stmt::If(value) => Stmt::If(change(self, value)),
            Stmt::Switch(label, value) => Stmt::Switch(label, change(self, value)),
            Stmt::Return(Some(value)) => Stmt::Return(Some(change(self, value))),
            Stmt::For(_, id) => {
                let Counter { start, test, .. } = self[id];
                self[id].start = change(self, start);
                self[id].test = test.map(|(relation, bound)| (relation, change(self, bound)));
                stmt
            }
            _ => stmt,
        }
    }

    /// The statement with its replaced operands updated. `None` if that let it be simplified away.
    #[inline(always)]
    pub fn refreshed(&mut self, stmt: Stmt) -> Option<Stmt> {
        let Stmt::Let(value) = stmt else { return Some(self.map_uses(stmt, |m, used| m.resolved(used))) };
        self.at = self[value].at;
        (!(self.resolve_operands(value) && self.simplify(value))).then_some(stmt)
    }

    /// Returns whether the value was replaced.
    fn simplify(&mut self, value: Value) -> bool {
        let operands = Values::from_slice(self.operands(value));
        let simpler = self.simplified(self.op(value), self.ty(value), &operands);
        simpler.into_iter().for_each(|simpler| self.replace(value, simpler));
        simpler.is_some()
    }

    /// Takes a function's body, to emit a new one and then call `finish_body`.
    pub fn take_body(&mut self, function: FunctionId) -> Vec<Stmt> {
        let body = mem::take(&mut self[function].body);
        self.code.reserve(body.len() + SLACK);
        body
    }

    /// Makes the emitted code the function's body, and keeps the old body's memory for the next.
    pub fn finish_body(&mut self, function: FunctionId, mut old: Vec<Stmt>) {
        old.clear();
        if self.code.capacity() > 4 * self.code.len() + 256 {
            // Or each of many small functions would end up holding a buffer made for the largest.
            old.extend_from_slice(&self.code);
            self.code.clear();
            self[function].body = old;
        } else {
            self[function].body = mem::replace(&mut self.code, old);
        }
    }

    /// Takes the globals, to put back those that stay.
    pub fn take_globals(&mut self) -> smallvec::SmallVec<[VariableId; 32]> {
        let globals = smallvec::SmallVec::from_slice(&self.globals);
        self.globals.clear();
        globals
    }

    /// Calls `emit` for each statement of each function, callees first. It emits what is to stand in its place.
    pub fn rewrite(&mut self, mut emit: impl FnMut(&mut Module, FunctionId, Stmt) -> Result<()>) -> Result<()> {
        let mut built = Vec::new();
        for function in self.call_order.clone() {
            let body = self.take_body(function);
            let mut rest = body.iter().copied();
            while let Some(stmt) = built.pop().or_else(|| rest.next()) {
                let emitted = self.code.len();
                match self.refreshed(stmt) {
                    Some(stmt) => emit(self, function, stmt).map_err(|error| error.at(self.at))?,
                    // What the simplification built may need the pass too.
                    None => built.extend(self.code.drain(emitted..).rev()),
                }
            }
            self.afford(0)?;
            self.finish_body(function, body);
        }
        Ok(())
    }

    /// Calls `lower` for each computed value. It may build a replacement.
    pub fn rewrite_values(&mut self, mut lower: impl FnMut(&mut Module, Value) -> Result<Option<Value>>) -> Result<()> {
        self.rewrite(|m, _, stmt| {
            match stmt {
                Stmt::Let(value) => match lower(m, value)? {
                    Some(new) => m.replace(value, new),
                    None => m.push(stmt),
                },
                _ => m.push(stmt),
            }
            Ok(())
        })
    }

    /// The code that `emit` makes, kept apart from what is being emitted.
    pub fn aside<T>(&mut self, emit: impl FnOnce(&mut Module) -> T) -> (Vec<Stmt>, T) {
        let outer = mem::take(&mut self.code);
        let result = emit(self);
        (mem::replace(&mut self.code, outer), result)
    }
}
