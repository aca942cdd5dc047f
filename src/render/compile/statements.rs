//! Turns structured control flow into the parking and resuming of pixels.

use super::Compiler;
use super::arithmetic::{add, compare};
use super::draft::{Reg, scalar};
use super::expressions::Operand;
use super::memory::Scope;
use super::places::Place;
use crate::diagnostic::Result;
use crate::ir::{Counter, Label, Op, Stmt, Value, match_constructs};
use crate::render::machine::{Action, Slot};

/// Where the pixels wait that leave a construct, or that go on with its next trip.
#[derive(Clone, Copy, Default)]
pub struct Exits {
    end: Slot,
    next_trip: Slot,
}

/// Where a `Return` sends its pixels and its value.
#[derive(Clone, Copy)]
pub struct Returns {
    pub slot: Slot,
    pub result: Place,
}

/// A construct that has not been closed yet.
struct Open {
    outer: Scope,
    end: Slot,
    /// The slot of the next `Else`, `Case` or `Default`. Those of one construct are consecutive.
    next_arm: Slot,
    start: u32,
    counter: Option<Counter>,
}

impl Compiler<'_> {
    /// `returns` is needed if `body` holds a `Return`.
    pub fn statements(&mut self, body: &[Stmt], returns: Option<Returns>) -> Result<()> {
        let mut partners = Vec::new();
        match_constructs(body, &mut partners);
        self.draft.spend(body.len())?;
        let mut open: Vec<Open> = Vec::new();
        for (position, &stmt) in body.iter().enumerate() {
            if stmt.opens() {
                let later_arms = std::iter::successors(Some(position), |&arm| Some(partners[arm] as usize)).skip(1);
                open.push(self.open(stmt, later_arms.map(|arm| body[arm]).take_while(|arm| arm.divides()))?);
            } else if stmt.divides()
                && let Some(construct) = open.last_mut()
            {
                if stmt == Stmt::Else {
                    self.draft.control(Action::Park(construct.end));
                }
                self.draft.control(Action::Resume(construct.next_arm));
                construct.next_arm += 1;
                self.memory.next_arm();
            } else if stmt.closes()
                && let Some(construct) = open.pop()
            {
                if let Stmt::EndLoop(label) = stmt {
                    self.repeat(label, &construct)?;
                }
                self.draft.control(Action::Resume(construct.end));
                self.memory.leave(construct.outer);
            } else {
                self.simple(stmt, returns)?;
            }
        }
        Ok(())
    }

    fn simple(&mut self, stmt: Stmt, returns: Option<Returns>) -> Result<()> {
        match (stmt, returns) {
            (Stmt::Let(value), _) => self.values[value] = Some(self.evaluate(value)?),
            (Stmt::Store(place, value), _) => self.store(place, value)?,
            (Stmt::Declare(variable, Some(value)), _) => self.store(self.module[variable].place, value)?,
            (Stmt::Exit(label), _) => self.draft.control(Action::Park(self.labels[label].end)),
            (Stmt::Continue(label), _) => self.draft.control(Action::Park(self.labels[label].next_trip)),
            (Stmt::Return(value), Some(returns)) => {
                if let Some(value) = value {
                    self.assign(returns.result, value)?;
                }
                self.draft.control(Action::Park(returns.slot));
            }
            (Stmt::Discard, _) => self.draft.control(Action::Discard),
            (Stmt::Demote, _) => self.draft.control(Action::Demote),
            _ => {}
        }
        Ok(())
    }

    fn store(&mut self, place: Value, value: Value) -> Result<()> {
        if let Op::Variable(variable) = self.module.op(place)
            && self.loans.borrowers.contains(&variable)
        {
            let value = self.operand(value)?;
            return self.fill(variable, value);
        }
        let place = self.operand(place)?;
        let place = self.in_memory(place)?;
        self.assign(place, value)
    }

    fn assign(&mut self, place: Place, value: Value) -> Result<()> {
        let value = self.value(value)?;
        self.write(place, value)
    }

    fn open(&mut self, stmt: Stmt, arms: impl Iterator<Item = Stmt>) -> Result<Open> {
        let counter = if let Stmt::For(_, counter) = stmt { Some(self.module[counter]) } else { None };
        let tested = match (stmt, counter) {
            (Stmt::If(value) | Stmt::Switch(_, value), _) => self.scalar(value)?,
            (_, Some(counter)) => {
                let variable = self.variable(counter.variable)?;
                self.assign(variable, counter.start)?;
                counter.test.map_or(Ok(Reg::ZERO), |(_, bound)| self.scalar(bound))?
            }
            _ => Reg::ZERO,
        };
        let exits = Exits { end: self.draft.slot(), next_trip: self.draft.slot() };
        if let Some(label) = stmt.label() {
            self.labels[label] = exits;
        }
        let (outer, start) = (self.memory.enter(stmt.opens_loop()), self.draft.position());

        let mut otherwise = exits.end;
        for arm in arms {
            let slot = self.draft.slot();
            if let Stmt::Case(word) = arm {
                let case = Reg::Constant(word);
                let chosen = scalar!(self.draft, |tested: u32, case: u32| tested == case);
                self.draft.push(Action::ParkIf(slot, true), &[chosen]);
            } else {
                otherwise = slot;
            }
        }
        match (stmt, counter) {
            (Stmt::If(_), _) => _ = self.draft.push(Action::ParkIf(otherwise, false), &[tested]),
            (Stmt::Switch(..), _) => self.draft.control(Action::Park(otherwise)),
            (_, Some(Counter { variable, test: Some((relation, _)), .. })) => {
                let index = self.scalar(self.module[variable].place)?;
                let goes_on = self.draft.apply(compare(relation, self.module[variable].ty), &[index, tested]);
                self.draft.push(Action::ParkIf(exits.end, false), &[goes_on]);
            }
            _ => {}
        }
        Ok(Open { outer, end: exits.end, next_arm: exits.next_trip + 1, start, counter })
    }

    fn repeat(&mut self, label: Label, construct: &Open) -> Result<()> {
        self.draft.control(Action::Resume(self.labels[label].next_trip));
        self.memory.next_arm();
        if let Some(Counter { variable, step, .. }) = construct.counter {
            let place = self.variable(variable)?;
            let (index, step) = (self.read(Operand::Place(place))?, self.scalar(step)?);
            let next = self.draft.apply(add(self.module[variable].ty), &[self.first(index), step]);
            self.memory.store(&mut self.draft, place.start, next);
        }
        self.draft.control(Action::Repeat(construct.start));
        Ok(())
    }
}
