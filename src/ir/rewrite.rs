//! The loop that most passes share: take each statement, and emit what should stand in its place.

use std::mem;

use super::*;
use crate::diagnostic::Result;
use crate::{Code, Error};

/// How many statements a pass may add to a body before it has to move. A shorter body gets only its own length, so
/// that many small functions stay close together.
const SLACK: usize = 16;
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
        debug_assert_eq!(self.ty(old), self.ty(new), "a value is replaced by one of another type");
        if old != new {
            (self[old].op, self.has_aliases) = (Op::Alias(new), true);
            if self[old].relaxed && new > old && !self[new].constant {
                self[new].relaxed = true;
            }
        }
    }

    /// Gives a value another operation of the same type, which its uses need not hear of.
    pub fn redefine(&mut self, value: Value, op: Op, operands: &[Value]) -> Value {
        let new = self.node(op, self.ty(value), operands);
        self[value] = Expr { relaxed: self[value].relaxed, ..self[new] };
        value
    }

    /// Makes a value a load of a new temporary. Gives its place, and the value that has to be stored there.
    pub fn divert(&mut self, value: Value, name: Name) -> (Value, Value) {
        let Expr { ty, at, relaxed, .. } = self[value];
        self.at = at;
        let (computed, variable) = (self.exprs.push(self[value]), self.new_variable(name, ty, Storage::Local));
        (self[variable].transient, self[variable].relaxed) = (true, relaxed && ty.is(Scalar::Float));
        self.mark_temporary(variable);
        let place = self[variable].place;
        self.redefine(value, Op::Load, &[place]);
        (place, computed)
    }

    #[inline]
    pub fn resolved(&self, mut value: Value) -> Value {
        while let Op::Alias(target) = self.op(value) {
            value = target;
        }
        value
    }

    /// Whether a statement uses a value that was replaced.
    #[inline(always)]
    fn is_stale(&self, stmt: Stmt) -> bool {
        let is_alias = |value: Value| matches!(self.op(value), Op::Alias(_));
        match stmt {
            Stmt::Let(value) => self.operands(value).iter().any(|&operand| is_alias(operand)),
            Stmt::Store(place, value) => is_alias(place) || is_alias(value),
            _ => self.used_by(stmt).any(is_alias),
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
        self.point_at(stmt);
        if self.is_stale(stmt) { self.refresh(stmt) } else { Some(stmt) }
    }

    /// Gives what is built next the statement's place in the module.
    #[inline(always)]
    fn point_at(&mut self, stmt: Stmt) {
        match stmt {
            Stmt::Let(value) => self.at = self[value].at,
            Stmt::Store(place, value) => self.at = self[place].at.max(self[value].at),
            _ => {}
        }
    }

    #[inline(never)]
    fn refresh(&mut self, stmt: Stmt) -> Option<Stmt> {
        let Stmt::Let(value) = stmt else { return Some(self.map_uses(stmt, |m, used| m.resolved(used))) };
        let mut operands = Values::from_slice(self.operands(value));
        operands.iter_mut().for_each(|operand| *operand = self.resolved(*operand));
        self.operands_mut(value).copy_from_slice(&operands);
        let Some(simpler) = self.simplified(self.op(value), self.ty(value), &operands) else {
            self.uses |= self.uses_of(self.op(value), self.ty(value), &operands);
            return Some(stmt);
        };
        self.replace(value, simpler);
        None
    }

    /// Takes a function's body, to emit a new one and then call `finish_body`.
    pub fn take_body(&mut self, function: FunctionId) -> Vec<Stmt> {
        mem::take(&mut self[function].body)
    }

    /// Makes the emitted code the function's body, in the memory of the old one if it fits.
    pub fn finish_body(&mut self, function: FunctionId, mut body: Vec<Stmt>) {
        if body.capacity() < self.code.len() {
            body = Vec::with_capacity(self.code.len() + SLACK.min(self.code.len()));
        }
        body.clear();
        body.append(&mut self.code);
        self[function].body = body;
    }

    /// Takes the globals, to put back those that stay.
    #[inline]
    pub fn take_globals(&mut self) -> Globals {
        mem::take(&mut self.globals)
    }

    /// Makes some code run first of all.
    pub fn prepend_to_entry(&mut self, code: &[Stmt]) {
        if !code.is_empty() {
            let entry = self.entry();
            self[entry].body = [code, &self[entry].body].concat();
        }
    }

    /// Calls `emit` for each statement that `concerns` the pass, callees first. It emits what is to stand in its place.
    pub fn rewrite(
        &mut self,
        concerns: impl Fn(&Module, Stmt) -> bool,
        mut emit: impl FnMut(&mut Module, FunctionId, Stmt) -> Result<()>,
    ) -> Result<()> {
        let next_due = |m: &Module, code: &[Stmt]| {
            let is_due = |&stmt: &Stmt| concerns(m, stmt) || (m.has_aliases && m.is_stale(stmt));
            code.iter().position(is_due).unwrap_or(code.len())
        };
        for index in 0..self.call_order.len() {
            let function = self.call_order[index];
            self.has_aliases = false;
            let mut unchanged = next_due(self, &self[function].body);
            if unchanged == self[function].body.len() {
                continue;
            }
            let body = self.take_body(function);
            let mut rest = &body[..];
            while let (before, &[stmt, ref after @ ..]) = rest.split_at(unchanged) {
                self.code.extend_from_slice(before);
                if self.has_aliases && self.is_stale(stmt) {
                    self.rewrite_stale(stmt, &concerns, &mut |m, stmt| emit(m, function, stmt))?;
                } else {
                    self.point_at(stmt);
                    emit(self, function, stmt).map_err(|error| error.at(self.at))?;
                }
                (rest, unchanged) = (after, next_due(self, after));
            }
            self.code.extend_from_slice(rest);
            self.afford(0)?;
            self.finish_body(function, body);
        }
        Ok(())
    }

    fn rewrite_stale(
        &mut self,
        stmt: Stmt,
        concerns: &dyn Fn(&Module, Stmt) -> bool,
        emit: &mut dyn FnMut(&mut Module, Stmt) -> Result<()>,
    ) -> Result<()> {
        let (mut next, mut built) = (Some(stmt), Vec::new());
        while let Some(stmt) = next {
            let emitted = self.code.len();
            match self.refreshed(stmt) {
                Some(stmt) if concerns(self, stmt) => emit(self, stmt).map_err(|error| error.at(self.at))?,
                Some(stmt) => self.push(stmt),
                // What the simplification built may need the pass too.
                None => built.extend(self.code.drain(emitted..).rev()),
            }
            next = built.pop();
        }
        Ok(())
    }

    /// Calls `lower` for each computed value that `concerns` the pass. It builds the replacement, or changes the value
    /// and gives it back.
    pub fn rewrite_values(
        &mut self,
        concerns: impl Fn(&Module, Value) -> bool,
        mut lower: impl FnMut(&mut Module, Value) -> Result<Value>,
    ) -> Result<()> {
        self.rewrite(
            |m, stmt| matches!(stmt, Stmt::Let(value) if concerns(m, value)),
            |m, _, stmt| {
                let Stmt::Let(value) = stmt else { return Ok(()) };
                match lower(m, value)? {
                    same if same == value => m.push(stmt),
                    new => m.replace(value, new),
                }
                Ok(())
            },
        )
    }

    /// Updates every use of a value that was replaced outside a rewrite.
    pub fn resolve_aliases(&mut self) -> Result<()> {
        self.rewrite(
            |_, _| true,
            |m, _, stmt| {
                let stmt = m.refreshed(stmt);
                m.code.extend(stmt);
                Ok(())
            },
        )
    }

    /// The code that `emit` makes, kept apart from what is being emitted.
    pub fn aside<T>(&mut self, emit: impl FnOnce(&mut Module) -> T) -> (Vec<Stmt>, T) {
        let outer = mem::take(&mut self.code);
        let result = emit(self);
        (mem::replace(&mut self.code, outer), result)
    }
}
