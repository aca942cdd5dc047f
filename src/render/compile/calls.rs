//! Functions and calls.

use std::rc::Rc;

use super::draft::{Reg, scalar};
use super::expressions::{Operand, Span};
use super::memory::Address;
use super::places::Place;
use super::statements::Returns;
use super::{Calls, Compiler};
use crate::diagnostic::Result;
use crate::ir::{FunctionId, Handle, Holds, Op, Stmt, Storage, VariableId};
use crate::render::machine::Action;
use crate::{Code, Error};

/// Inlining recurses, so deeper calls make the whole module fall back on shared functions.
const MAX_INLINE_DEPTH: u32 = 24;

/// What is made for a function when it is first needed.
#[derive(Clone, Default)]
pub struct Frame {
    locals: Option<Rc<[VariableId]>>,
    result: Option<Place>,
    /// Of a shared function: one row for each parameter, which holds the address if it is a reference.
    pointers: Option<Address>,
}

impl Compiler<'_> {
    pub fn call(&mut self, function: FunctionId, arguments: &[Operand]) -> Result<Span> {
        match self.calls {
            Calls::Inlined => self.inline(function, arguments),
            Calls::Shared => self.call_shared(function, arguments),
        }
    }

    fn inline(&mut self, function: FunctionId, arguments: &[Operand]) -> Result<Span> {
        if self.inline_depth == MAX_INLINE_DEPTH {
            return Err(Error::new(Code::Limit, "calls are too deep to inline"));
        }
        let module = self.module;
        for (&parameter, &argument) in module[function].parameters.iter().zip(arguments) {
            if module[parameter].storage.is_reference() || module.types.holds(module[parameter].ty, Holds::OPAQUE) {
                self.variables[parameter] = Some(self.in_memory(argument)?);
            } else {
                self.fill(parameter, argument)?;
            }
        }
        self.inline_depth += 1;
        let (body, returned) = match &module[function].body[..] {
            [body @ .., Stmt::Return(value)] => (body, *value),
            body => (body, None),
        };
        let result = if body.iter().any(|stmt| matches!(stmt, Stmt::Return(_))) {
            let result = self.body_with_returns(function)?;
            self.read(Operand::Place(result))?
        } else {
            self.clear_locals(function)?;
            self.statements(body, None)?;
            match returned {
                Some(value) => self.value(value)?,
                None => self.construct(&[], self.slots(module[function].result))?,
            }
        };
        self.inline_depth -= 1;
        Ok(result)
    }

    fn call_shared(&mut self, function: FunctionId, arguments: &[Operand]) -> Result<Span> {
        let module = self.module;
        let pointers = self.pointers(function)?;
        let mut copies = Vec::new();
        for ((index, &parameter), &argument) in (0..).zip(&module[function].parameters).zip(arguments) {
            if !module[parameter].storage.is_reference() {
                self.copy_to(parameter, argument)?;
                continue;
            }
            let mut place = self.in_memory(argument)?;
            if place.swizzle.is_some() {
                // A pointer cannot say which components it means.
                let (copy, value) = (self.allocate(place.len)?, self.read(argument)?);
                self.write(copy, value)?;
                copies.push((std::mem::replace(&mut place, copy), copy));
            }
            let (row, offset) = (Reg::of(place.start.row), place.start.offset.unwrap_or(Reg::ZERO));
            let pointer = scalar!(self.draft, |row: u32, offset: u32| row.wrapping_add(offset));
            self.memory.store(&mut self.draft, pointers.plus(index), pointer);
        }
        self.draft.control(Action::Call(function.0));
        // Nobody waits here, but it skips ahead if the callee discarded every pixel.
        let after = self.draft.slot();
        self.draft.control(Action::Resume(after));
        for (place, copy) in copies {
            let value = self.read(Operand::Place(copy))?;
            self.write(place, value)?;
        }
        let result = self.result(function)?;
        self.read(Operand::Place(result))
    }

    pub fn shared_functions(&mut self) -> Result<()> {
        let module = self.module;
        self.draft.functions.resize(module.functions.len(), 0);
        for &function in &module.call_order {
            self.draft.functions[function.index()] = self.draft.position();
            let pointers = self.pointers(function)?;
            for (index, &parameter) in (0..).zip(&module[function].parameters) {
                if module[parameter].storage.is_reference() {
                    let offset = Some(self.memory.load(&mut self.draft, pointers.plus(index)));
                    let len = self.slots(module[parameter].ty);
                    self.variables[parameter] = Some(Place { start: Address { row: 0, offset }, len, swizzle: None });
                }
            }
            self.body_with_returns(function)?;
            self.draft.control(Action::Return);
        }
        Ok(())
    }

    /// Returns the place of the result.
    fn body_with_returns(&mut self, function: FunctionId) -> Result<Place> {
        self.clear_locals(function)?;
        let returns = Returns { slot: self.draft.slot(), result: self.result(function)? };
        let outer = self.memory.enter(false);
        self.statements(&self.module[function].body, Some(returns))?;
        self.memory.leave(outer);
        self.draft.control(Action::Resume(returns.slot));
        Ok(returns.result)
    }

    fn result(&mut self, function: FunctionId) -> Result<Place> {
        let known = self.functions[function].result;
        let place = known.map_or_else(|| self.allocate(self.slots(self.module[function].result)), Ok)?;
        Ok(*self.functions[function].result.insert(place))
    }

    fn pointers(&mut self, function: FunctionId) -> Result<Address> {
        let known = self.functions[function].pointers;
        let start = known.map_or_else(|| self.memory.allocate(self.module[function].parameters.len() as u32), Ok)?;
        Ok(*self.functions[function].pointers.insert(start))
    }

    fn clear_locals(&mut self, function: FunctionId) -> Result<()> {
        let locals = self.functions[function].locals.clone().unwrap_or_else(|| self.find_locals(function).into());
        for &local in locals.iter() {
            let place = self.variable(local)?;
            self.write(place, Span::default())?;
        }
        self.functions[function].locals = Some(locals);
        Ok(())
    }

    /// Those that may be read before they are written.
    fn find_locals(&mut self, function: FunctionId) -> Vec<VariableId> {
        let module = self.module;
        let (mut locals, mut pending) = (Vec::new(), Vec::new());
        for &stmt in &module[function].body {
            match stmt {
                Stmt::Let(value)
                | Stmt::If(value)
                | Stmt::Switch(_, value)
                | Stmt::Declare(_, Some(value))
                | Stmt::Return(Some(value)) => pending.push(value),
                Stmt::Store(place, value) => pending.extend([place, value]),
                Stmt::For(_, counter) => {
                    pending.push(module[counter].start);
                    pending.extend(module[counter].test.map(|(_, bound)| bound));
                }
                _ => {}
            }
            while let Some(value) = pending.pop() {
                if module[value].constant || self.searched[value].replace(function) == Some(function) {
                    continue;
                }
                match module.op(value) {
                    Op::Variable(variable) if module[variable].storage == Storage::Local => locals.push(variable),
                    Op::Alias(other) => pending.push(other),
                    _ => pending.extend_from_slice(module.operands(value)),
                }
            }
        }
        locals.retain(|local| !self.loans.homes.contains_key(local));
        locals
    }
}
