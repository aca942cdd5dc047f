//! The rows that hold variables, and what is known to be in them.
//!
//! Unoptimised modules pass every value through a variable. A load gives the register that was last stored, if all
//! the running pixels made that store; the store itself is dropped later, if nothing reads it.

use super::draft::{Draft, Reg};
use crate::diagnostic::Result;
use crate::render::machine::Action;
use crate::{Code, Error};

/// 64 MiB for each thread.
const MAX_ROWS: usize = 1 << 18;

pub fn check_rows(rows: usize) -> Result<()> {
    if rows > MAX_ROWS {
        let message = format!("the shader's data is past the renderer's limit of {MAX_ROWS} scalars");
        return Err(Error::new(Code::Limit, message).with_help("use smaller arrays"));
    }
    Ok(())
}

/// A row, and how far past it each pixel looks.
#[derive(Clone, Copy)]
pub struct Address {
    pub row: u32,
    pub offset: Option<Reg>,
}

impl Address {
    pub fn plus(self, rows: u32) -> Address {
        Address { row: self.row.saturating_add(rows), ..self }
    }
}

#[derive(Clone, Copy)]
struct Stored {
    value: Reg,
    scope: u32,
    position: u32,
}

#[derive(Clone, Copy)]
pub struct Cell {
    /// Which allocation it belongs to. An offset never leads out of that, except through a pointer.
    pub variable: u32,
    /// Its word, if it is read-only.
    pub fixed: Option<u32>,
    stored: Option<Stored>,
}

/// A stretch of code that pixels enter only at its start.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    id: u32,
    /// The innermost loop's scope. What was stored before that may have changed on an earlier trip.
    horizon: u32,
}

pub struct Memory {
    pub cells: Vec<Cell>,
    /// For each allocation, the position after its last store at an offset.
    scattered: Vec<u32>,
    is_open: Vec<bool>,
    scope: Scope,
    /// Whether every access is in sight: there are no calls, and so no pointers.
    pub transparent: bool,
}

impl Memory {
    pub fn new(transparent: bool) -> Self {
        Memory { cells: Vec::new(), scattered: Vec::new(), is_open: vec![true], scope: Scope::default(), transparent }
    }

    pub fn variable_count(&self) -> usize {
        self.scattered.len()
    }

    pub fn allocate(&mut self, rows: u32) -> Result<Address> {
        let row = self.cells.len();
        let end = row.saturating_add(rows as usize);
        check_rows(end)?;
        self.cells.resize(end, Cell { variable: self.scattered.len() as u32, fixed: None, stored: None });
        self.scattered.push(0);
        Ok(Address { row: row as u32, offset: None })
    }

    /// Makes read-only rows of `values`, if they are all constants.
    pub fn fix(&mut self, start: Address, values: &[Reg]) -> bool {
        let constant = values.iter().all(|value| value.constant().is_some());
        if constant {
            let cells = self.cells.iter_mut().skip(start.row as usize);
            cells.zip(values).for_each(|(cell, value)| cell.fixed = value.constant());
        }
        constant
    }

    /// Returns the outer scope, for `leave`.
    pub fn enter(&mut self, repeats: bool) -> Scope {
        let id = self.is_open.len() as u32;
        self.is_open.push(true);
        let horizon = if repeats { id } else { self.scope.horizon };
        std::mem::replace(&mut self.scope, Scope { id, horizon })
    }

    /// Starts a scope beside the current one, because other pixels join here.
    pub fn next_arm(&mut self) {
        self.is_open[self.scope.id as usize] = false;
        self.enter(false);
    }

    pub fn leave(&mut self, outer: Scope) {
        self.is_open[self.scope.id as usize] = false;
        self.scope = outer;
    }

    pub fn load(&self, draft: &mut Draft, from: Address) -> Reg {
        let Some(cell) = self.cells.get(from.row as usize) else { return Reg::ZERO };
        let holds = |stored: Stored| {
            self.transparent
                && self.is_open[stored.scope as usize]
                && stored.scope >= self.scope.horizon
                && stored.position >= self.scattered[cell.variable as usize]
        };
        match (from.offset, cell.fixed, cell.stored) {
            (Some(offset), ..) => draft.push(Action::Gather(from.row), &[offset]),
            (_, Some(word), _) => Reg::Constant(word),
            (.., Some(stored)) if holds(stored) => stored.value,
            _ => draft.push(Action::Load(from.row), &[]),
        }
    }

    pub fn store(&mut self, draft: &mut Draft, to: Address, value: Reg) {
        let Some(cell) = self.cells.get_mut(to.row as usize) else { return };
        if let Some(offset) = to.offset {
            draft.push(Action::Scatter(to.row), &[offset, value]);
            self.scattered[cell.variable as usize] = draft.position();
        } else {
            cell.stored = Some(Stored { value, scope: self.scope.id, position: draft.position() });
            draft.push(Action::Store(to.row), &[value]);
        }
    }
}
