//! Prints functions and their statements.

use smallvec::SmallVec;

use super::Printer;
use super::wrap::Gap;
use crate::ir::*;
use crate::passes::is_else_if;
use crate::targets::spelling::{Form, Precedence, relation_symbol};

/// What closes a construct that is open.
#[derive(Clone, Copy, PartialEq)]
enum Closing {
    Brace,
    /// An `else if`, which shares its brace with the `if` before.
    Nothing,
    /// `} while (condition);`, or with no condition a loop of one trip.
    While(Option<(Value, bool)>),
    /// A switch: its selector's type, and whether its current case has braces of its own.
    Switch(Type, bool),
}

struct Body<'b> {
    code: &'b [Stmt],
    partners: &'b [u32],
    open: SmallVec<[Closing; 16]>,
    /// One-trip loops that are open, which need counters with different names.
    blocks: u32,
}

impl Printer<'_> {
    pub(super) fn function(&mut self, function: FunctionId, partners: &mut Vec<u32>) {
        let Function { parameters, result, body, .. } = &self.m[function];
        self.rules.enter_function(function);
        self.out.push(b'\n');
        let start = self.out.len();
        let is_colour = function == self.m.entry() && *result == Type::VEC4;
        self.type_name(*result, is_colour || self.precision == crate::Precision::Medium);
        self.array_suffix(*result);
        self.out.push(b' ');
        self.put_name(self.names.function(function));
        self.list(parameters, |it, &parameter| {
            it.put_if(it.m[parameter].storage == Storage::Reference, "inout ");
            it.put_if(it.m[parameter].storage == Storage::Result, "out ");
            it.declarator(parameter);
        });
        self.put(" {\n");
        self.marks.finish_line(&mut self.out, start);
        self.indent = 1;
        if body.iter().any(|stmt| matches!(stmt, Stmt::Else | Stmt::Loop(_) | Stmt::Switch(..))) {
            match_constructs(body, partners);
        }
        let (mut body, mut position) = (Body { code: body, partners, open: SmallVec::new(), blocks: 0 }, 0);
        while position < body.code.len() {
            let start = self.out.len();
            position = self.statement(&mut body, position);
            self.marks.finish_line(&mut self.out, start);
        }
        self.put("}\n");
    }

    fn line(&mut self, text: &str) {
        self.start_line();
        self.put(text);
    }

    fn open(&mut self, body: &mut Body, closing: Closing) {
        self.put(" {\n");
        self.indent += 1;
        body.open.push(closing);
    }

    /// Gives the position of the next statement to print.
    fn statement(&mut self, body: &mut Body, position: usize) -> usize {
        let stmt = body.code[position];
        if stmt.closes() {
            self.close(body, position);
            return position + 1;
        }
        match stmt {
            Stmt::Else => return self.otherwise(body, position),
            Stmt::Case(_) | Stmt::Default => self.case(body, position),
            Stmt::Loop(_) => return self.free_loop(body, position),
            Stmt::If(_)
                if body.open.last().is_some_and(|closing| matches!(closing, Closing::While(Some(_))))
                    && self.is_last_test(body, position) =>
            {
                return position + 3;
            }
            Stmt::If(condition) | Stmt::Switch(_, condition) => {
                self.line(if stmt == Stmt::If(condition) { "if " } else { "switch " });
                self.test((condition, false));
                self.open(
                    body,
                    if stmt == Stmt::If(condition) {
                        Closing::Brace
                    } else {
                        Closing::Switch(self.m.ty(condition), false)
                    },
                );
            }
            Stmt::For(label, id) => {
                // Skia would read a loop's length from such a test, and has been wrong about that.
                let may_take_guard = self.m[id].test.is_none() && self.profile.sound_optimiser;
                let guard = if may_take_guard { self.loop_test(body, position + 1) } else { None };
                self.line("for ");
                self.enclosed(*b"()", |it| it.for_header(label, it.m[id], guard));
                self.open(body, Closing::Brace);
                return position + if guard.is_some() { 4 } else { 1 };
            }
            Stmt::Block(_) => self.block(body),
            _ => {
                self.start_line();
                self.simple_statement(stmt);
                self.put(";\n");
            }
        }
        position + 1
    }

    fn simple_statement(&mut self, stmt: Stmt) {
        match stmt {
            Stmt::Store(place, value) => self.assignment(place, value),
            Stmt::Declare(variable, value) => {
                self.declarator(variable);
                self.initializer(value);
            }
            Stmt::Let(call) => self.expression(call, Precedence::Any),
            Stmt::Return(Some(value)) => {
                self.put("return ");
                self.expression(value, Precedence::Any);
            }
            Stmt::Return(None) => self.put("return"),
            Stmt::Exit(_) => self.put("break"),
            Stmt::Continue(_) => self.put("continue"),
            Stmt::Discard => self.put("discard"),
            _ => self.fail("a statement has no spelling"),
        }
    }

    pub(super) fn initializer(&mut self, value: Option<Value>) {
        if let Some(value) = value {
            self.put(" = ");
            self.expression(value, Precedence::Any);
        }
    }

    fn assignment(&mut self, place: Value, value: Value) {
        let (m, value) = (self.m, self.without_casts(value));
        self.expression(place, Precedence::Any);
        if let Some(amount) = m.amount_of_update(place, value)
            && let Form::Infix(symbol, _) = self.form(value)
        {
            return self.update(symbol, m.ty(place), amount);
        }
        self.initializer(Some(value));
    }

    fn update(&mut self, symbol: &str, ty: Type, amount: Value) {
        if ty.width() == 1 && ty.is_integer() && self.m.bits(amount) == Some(1) && matches!(symbol, "+" | "-") {
            return self.put(if symbol == "+" { "++" } else { "--" });
        }
        if matches!(symbol, "+" | "-") && self.starts_with_minus(amount) {
            self.put(if symbol == "+" { " -= " } else { " += " });
            return self.without_minus(amount, Precedence::Any);
        }
        self.put(" ");
        self.put(symbol);
        self.put("= ");
        self.expression(amount, Precedence::Any);
    }

    fn for_header(&mut self, label: Label, counter: Counter, guard: Option<(Value, bool)>) {
        let (name, ty, step) =
            (self.names.variable(counter.variable), self.m[counter.variable].ty, self.m.step_of(counter));
        self.declarator(counter.variable);
        self.initializer(Some(counter.start));
        self.out.push(b';');
        if let Some((relation, bound)) = counter.test {
            self.put_separator(" ", Gap::CLAUSE);
            self.put_name(name);
            // Skia up to 2023 takes `i = 0; i <= 0` for a loop that never runs.
            let largest = if ty == Type::UINT { f64::from(u32::MAX) } else { f64::from(i32::MAX) };
            let wraps = |bound: f64| ty.is_integer() && bound + step > largest;
            let is_only_trip = |bound: f64| self.m.number(counter.start) == Some(bound) && !wraps(bound);
            let is_miscounted = !self.profile.sound_optimiser
                && relation == Relation::LessEqual
                && step > 0.0
                && self.m.number(bound).is_some_and(is_only_trip);
            self.put_operator(
                relation_symbol(if is_miscounted { Relation::Equal } else { relation }),
                Precedence::Order,
            );
            self.expression(bound, Precedence::Sum);
        }
        self.rules.enter_loop(label, counter.variable);
        if let Some(guard) = guard {
            self.put_separator(" ", Gap::CLAUSE);
            self.condition(guard);
        }
        self.put_separator("; ", Gap::CLAUSE);
        self.put_name(name);
        match (step.abs() == 1.0, step < 0.0) {
            (true, is_down) => self.put(if is_down { "--" } else { "++" }),
            (false, is_down) => {
                self.put(if is_down { " -= " } else { " += " });
                self.literal(ty, if ty == Type::FLOAT { (step.abs() as f32).to_bits() } else { step.abs() as u32 });
            }
        }
    }

    fn block(&mut self, body: &mut Body) {
        if self.profile.free_loops {
            self.line("do");
            return self.open(body, Closing::While(None));
        }
        body.blocks += 1;
        let counter = self.one_trip_counter(body.blocks);
        self.line("for (int ");
        for tail in [" = 0; ", " < 1; ", "++)"] {
            self.put_name(counter);
            self.put(tail);
        }
        self.open(body, Closing::Brace);
    }

    /// The condition under which the `if` at `position` lets its loop go on, if it does nothing but leave it.
    fn loop_test(&self, body: &Body, position: usize) -> Option<(Value, bool)> {
        let [Stmt::If(condition), Stmt::Exit(_), Stmt::EndIf] = *body.code.get(position..position + 3)? else {
            return None;
        };
        match self.m.op(condition) {
            Op::Not => Some((self.m.operand(condition, 0), false)),
            // An unsound optimiser would push the negation into a comparison, which is wrong for NaN.
            Op::Compare(_) if self.m.ty(self.m.operand(condition, 0)).is_integer() => Some((condition, true)),
            Op::Load => Some((condition, true)),
            _ => self.profile.sound_optimiser.then_some((condition, true)),
        }
    }

    fn is_last_test(&self, body: &Body, position: usize) -> bool {
        matches!(body.code.get(position + 3), Some(Stmt::EndLoop(_))) && self.loop_test(body, position).is_some()
    }

    fn test(&mut self, test: (Value, bool)) {
        self.enclosed(*b"()", |it| it.condition(test));
    }

    fn condition(&mut self, (condition, is_negated): (Value, bool)) {
        match (self.m.op(condition), self.m.operands(condition)) {
            _ if !is_negated => self.expression(condition, Precedence::Any),
            (Op::Compare(relation), &[a, b]) if relation.is_equality() || self.m.ty(a).is_integer() => {
                self.expression(a, Precedence::Sum);
                self.put_operator(relation_symbol(relation.negated()), Precedence::Order);
                self.expression(b, Precedence::Sum);
            }
            _ => {
                self.out.push(b'!');
                self.expression(condition, Precedence::Prefix);
            }
        }
    }

    fn free_loop(&mut self, body: &mut Body, position: usize) -> usize {
        let end = body.partners[position] as usize;
        if let Some(test) = self.loop_test(body, position + 1) {
            self.line("while ");
            self.test(test);
            self.open(body, Closing::Brace);
            return position + 4;
        }
        // The test of a `do` cannot see the body's variables, and a `continue` would run it.
        let inside = &body.code[position + 1..end];
        let can_follow = |&(condition, _): &(Value, bool)| {
            let mut mentioned = SmallVec::<[VariableId; 8]>::new();
            self.m.each_variable(condition, &mut |variable| mentioned.push(variable));
            inside.iter().all(|stmt| {
                !matches!(stmt, Stmt::Continue(_)) && !matches!(stmt, Stmt::Declare(it, _) if mentioned.contains(it))
            })
        };
        let test = (inside.len() > 3).then(|| self.loop_test(body, end - 3)).flatten().filter(can_follow);
        self.line(if test.is_some() { "do" } else { "while (true)" });
        self.open(body, if test.is_some() { Closing::While(test) } else { Closing::Brace });
        position + 1
    }

    fn otherwise(&mut self, body: &mut Body, position: usize) -> usize {
        self.indent -= 1;
        self.line("} else");
        self.indent += 1;
        let (Stmt::If(condition), true) = (body.code[position + 1], is_else_if(body.code, body.partners, position + 1))
        else {
            self.put(" {\n");
            return position + 1;
        };
        self.put(" if ");
        self.test((condition, false));
        self.put(" {\n");
        body.open.push(Closing::Nothing);
        position + 2
    }

    /// Ends the statements of a case, if there were any.
    fn end_case(&mut self, body: &mut Body, position: usize) {
        if matches!(body.code[position - 1], Stmt::Switch(..) | Stmt::Case(_) | Stmt::Default) {
            return;
        }
        self.indent -= 1;
        if let Some(Closing::Switch(_, true)) = body.open.last() {
            self.line("}\n");
        }
    }

    fn case(&mut self, body: &mut Body, position: usize) {
        self.end_case(body, position);
        let end = body.partners[position] as usize;
        let Some(Closing::Switch(ty, _)) = body.open.pop() else { return self.fail("a case is in no switch") };
        match body.code[position] {
            Stmt::Case(bits) => {
                self.line("case ");
                self.literal(ty, bits);
            }
            _ => self.line("default"),
        }
        let has_braces = body.code[position..end].iter().any(|stmt| matches!(stmt, Stmt::Declare(..)));
        self.put(if has_braces { ": {\n" } else { ":\n" });
        self.indent += usize::from(end > position + 1);
        body.open.push(Closing::Switch(ty, has_braces));
    }

    fn close(&mut self, body: &mut Body, position: usize) {
        match body.code[position] {
            Stmt::EndSwitch(_) => {
                let last = body.code[position - 1];
                if !last.jumps() && !matches!(last, Stmt::Switch(..)) {
                    self.line(if matches!(last, Stmt::Case(_) | Stmt::Default) { "    break;\n" } else { "break;\n" });
                }
                self.end_case(body, position);
            }
            Stmt::EndLoop(label) => self.rules.leave_loop(label),
            Stmt::EndBlock(_) if !self.profile.free_loops => body.blocks -= 1,
            _ => {}
        }
        let closing = body.open.pop();
        if closing == Some(Closing::Nothing) {
            return;
        }
        self.indent -= 1;
        self.line("}");
        match closing {
            Some(Closing::While(Some(test))) => {
                self.put(" while ");
                self.test(test);
                self.out.push(b';');
            }
            Some(Closing::While(None)) => self.put(" while (false);"),
            _ => {}
        }
        self.out.push(b'\n');
    }

    fn one_trip_counter(&mut self, depth: u32) -> super::names::Identifier {
        while self.one_trip_counters.len() < depth as usize {
            let wanted = if self.one_trip_counters.is_empty() {
                "once".to_owned()
            } else {
                format!("once{}", self.one_trip_counters.len())
            };
            self.one_trip_counters.push(self.names.space.claim_unused(&wanted));
        }
        self.one_trip_counters[depth as usize - 1]
    }
}
