//! Keeps the pixels of a quad together around derivatives, as a GPU does.
//!
//! A pixel that leaves or skips a construct with a derivative in it does not jump. It notes where it is going, and
//! runs idle until the others get there. Each neighbour's copy of that note then tells its own way.
//!
//! ```text
//! if (c) return; d = dFdx(x); ...   =>   if (c) idle_until = 2; d = dFdx(x); if (idle_until == 0) { ... }
//! ```

use super::demand::{Demand, Role};
use super::parting::parting_matters;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::lower::loops::step_counter;
use crate::passes::lower::trips::constant_trips;

/// A `for` with no more trips than this stays one, and idle pixels go round it to the end.
const MOST_IDLE_TRIPS: f64 = 256.0;
const RUNNING: u32 = 0;
const NEVER: u32 = u32::MAX;

/// The point past the end of a construct.
fn past(label: Label) -> u32 {
    2 * label.0 + 1
}

/// The point where a loop's next trip starts, or an `if`'s second arm.
fn next(label: Label) -> u32 {
    2 * label.0 + 2
}

enum Open {
    /// The label that stands for it, and whether its second arm has started.
    If(Label, bool),
    /// With the counter that became an ordinary variable.
    Loop(Option<Counter>),
    ShortFor,
}

struct Converger<'a> {
    m: &'a mut Module,
    demand: &'a Demand,
    idle_until: VariableId,
    /// The block around the statements that are being emitted for running pixels only.
    guarded: Option<Label>,
    open: Vec<Open>,
}

/// Switches must have been lowered.
pub fn converge(m: &mut Module) -> Result<()> {
    m.relearn_effects();
    let (demand, mut is_chosen) = (Demand::new(m), m.per_function(false));
    let joint = m.call_order.iter().rev().copied().filter(|&function| demand.role(function) == Role::Joint);
    let mut chosen = Vec::new();
    for function in joint {
        if is_chosen[function] || parting_matters(m, &demand, function) {
            chosen.push(function);
            // Idle pixels go along into the calls that take a derivative.
            for &stmt in &m[function].body {
                if let Stmt::Let(call) = stmt
                    && let Op::Call(callee) = m.op(call)
                {
                    is_chosen[callee] = true;
                }
            }
        }
    }
    if chosen.is_empty() {
        return Ok(());
    }
    let name = m.name("idle_until");
    let idle_until = m.new_global(name, Type::INT, Storage::Private);
    m[idle_until].initializer = Some(m.literal(Scalar::Int, RUNNING));
    let mut converger = Converger { m, demand: &demand, idle_until, guarded: None, open: Vec::new() };
    chosen.into_iter().for_each(|function| converger.function(function));
    m.afford(0)
}

impl Converger<'_> {
    fn function(&mut self, function: FunctionId) {
        for parameter in self.m[function].parameters.clone() {
            if self.m[parameter].storage == Storage::Result {
                self.m[parameter].storage = Storage::Reference;
            }
        }
        let (body, ty, end) = (self.m.take_body(function), self.m[function].result, self.m.new_label());
        let result = (ty != Type::VOID).then(|| self.m.named_variable("result", ty, Storage::Local));
        for (position, &stmt) in body.iter().enumerate() {
            if self.demand.is_joint(function, position) {
                self.joint(stmt);
                continue;
            }
            self.guard();
            match stmt {
                Stmt::Exit(label) if self.demand.is_joint_construct(label) => self.idle(past(label)),
                Stmt::Continue(label) if self.demand.is_joint_construct(label) => self.idle(next(label)),
                Stmt::Return(value) => {
                    result.zip(value).into_iter().for_each(|(result, value)| self.m.write(result, value));
                    self.idle(past(end));
                }
                Stmt::Discard => {
                    self.set(NEVER);
                    self.m.push(stmt);
                }
                _ => self.m.push(stmt),
            }
        }
        self.resume(past(end));
        let returned = result.map(|result| self.m.read(result));
        self.m.push(Stmt::Return(returned));
        self.m.finish_body(function, body);
    }

    fn joint(&mut self, stmt: Stmt) {
        match stmt {
            Stmt::Let(value) => {
                self.end_guard();
                if self.m.ty(value) == Type::VOID {
                    return self.m.push(stmt);
                }
                // An idle pixel keeps what it got when it last ran.
                let (place, computed) = self.m.divert(value, Name::default());
                self.m.push(Stmt::Let(computed));
                self.guard();
                self.m.push_all([Stmt::Store(place, computed), stmt]);
            }
            Stmt::If(condition) => {
                let label = self.m.new_label();
                self.idle_unless(condition, next(label));
                self.open.push(Open::If(label, false));
            }
            Stmt::Else | Stmt::EndIf => {
                let Some(Open::If(label, has_else)) = self.open.pop() else { return };
                if stmt == Stmt::Else {
                    self.guard();
                    self.idle(past(label));
                    self.open.push(Open::If(label, true));
                }
                self.resume(if has_else { past(label) } else { next(label) });
            }
            Stmt::For(label, id) => self.open_for(label, id),
            Stmt::Loop(_) => {
                self.end_guard();
                self.m.push(stmt);
                self.open.push(Open::Loop(None));
            }
            Stmt::EndLoop(label) => self.close_loop(label),
            Stmt::EndBlock(label) => self.resume(past(label)),
            Stmt::Block(_) => {}
            // The verifier finds it out of place.
            _ => self.m.push(stmt),
        }
    }

    fn open_for(&mut self, label: Label, id: CounterId) {
        let counter = self.m[id];
        if constant_trips(self.m, counter).is_some_and(|trips| trips <= MOST_IDLE_TRIPS) {
            self.end_guard();
            self.m.push(Stmt::For(label, id));
            return self.open.push(Open::ShortFor);
        }
        self.m[counter.variable].storage = Storage::Local;
        self.guard();
        self.m.write(counter.variable, counter.start);
        self.end_guard();
        self.m.push(Stmt::Loop(label));
        if let Some((relation, bound)) = counter.test {
            self.guard();
            let current = self.m.read(counter.variable);
            let goes_on = self.m.compare(relation, current, bound);
            self.idle_unless(goes_on, past(label));
        }
        self.open.push(Open::Loop(Some(counter)));
    }

    fn close_loop(&mut self, label: Label) {
        self.resume(next(label));
        if let Some(Open::Loop(counter)) = self.open.pop() {
            if let Some(counter) = counter {
                self.guard();
                step_counter(self.m, counter);
                self.end_guard();
            }
            let are_all_idle = self.are_all_idle();
            self.m.guard(are_all_idle, Stmt::Exit(label));
        }
        self.m.push(Stmt::EndLoop(label));
        self.resume(past(label));
    }

    /// A pixel hears of its two neighbours through a derivative, and of the fourth through a second one.
    fn are_all_idle(&mut self) -> Value {
        let is_running = self.is_at(RUNNING);
        let mut heard = self.m.convert(is_running, Scalar::Float);
        for _ in 0..2 {
            let change = self.m.unary(Op::Derivative(Axis::Width), heard);
            heard = self.m.binary(Op::Add, heard, change);
        }
        self.m.with_literal(Op::Compare(Relation::Equal), heard, 0)
    }

    fn is_at(&mut self, point: u32) -> Value {
        let current = self.m.read(self.idle_until);
        self.m.with_literal(Op::Compare(Relation::Equal), current, point)
    }

    fn set(&mut self, point: u32) {
        let point = self.m.literal(Scalar::Int, point);
        self.m.write(self.idle_until, point);
    }

    /// Makes what is emitted from here on run for running pixels only.
    fn guard(&mut self) {
        if self.guarded.is_none() {
            let (is_running, block) = (self.is_at(RUNNING), self.m.new_label());
            self.m.push_all([Stmt::If(is_running), Stmt::Block(block)]);
            self.guarded = Some(block);
        }
    }

    fn end_guard(&mut self) {
        if let Some(block) = self.guarded.take() {
            self.m.push_all([Stmt::EndBlock(block), Stmt::EndIf]);
        }
    }

    fn idle(&mut self, until: u32) {
        self.set(until);
        self.m.push_all(self.guarded.map(Stmt::Exit));
    }

    fn idle_unless(&mut self, condition: Value, until: u32) {
        self.guard();
        let fails = self.m.not(condition);
        self.m.push(Stmt::If(fails));
        self.idle(until);
        self.m.push(Stmt::EndIf);
    }

    fn resume(&mut self, point: u32) {
        self.end_guard();
        let has_arrived = self.is_at(point);
        self.m.push(Stmt::If(has_arrived));
        self.set(RUNNING);
        self.m.push(Stmt::EndIf);
    }
}
