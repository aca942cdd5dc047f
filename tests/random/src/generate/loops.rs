//! Loops: a way to count that ends, in one of the shapes that producers give it.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::arithmetic::Relation;
use super::exact::{core, float, glsl, int};
use super::{Features, Generator, Scope, Visible};
use crate::program::*;
use crate::types::*;

/// Loops inside others get fewer trips, to keep their product near this.
const TRIPS_WANTED: u32 = 30;

/// `for (i = start; i RELATION bound; i = i STEP)`.
struct Count {
    start: Expr,
    relation: Relation,
    bound: Expr,
    step: (Op, Expr),
    trips: u32,
    /// The least and greatest value that passes the test, if the counter is an integer.
    range: Option<(i64, i64)>,
    /// Every pixel makes the same number of trips.
    uniform: bool,
    /// It still ends, with nothing wrapping round, if the counter overshoots by a few steps.
    forgiving: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// The test, the body, and the step in the continue block.
    For,
    /// The step ends the body.
    While,
    /// The step comes between the test and the body.
    StepFirst,
    /// The body is an arm of the test.
    Guarded,
    /// Half of the body comes before the test.
    TestInMiddle,
    DoWhile,
    /// The test at the bottom reads the counter from before the step.
    LateTest,
    /// An iterator: the test makes a tag and an item, and a switch on the tag decides the back edge.
    Tagged,
}

impl Generator {
    pub(super) fn loop_scope(&self, trips: u32, convergent: bool) -> Scope {
        // Trips never make the count 1, which marks code outside all loops.
        let trips = (self.scope.trips * trips.max(1)).max(2);
        let (can_break, can_continue) = (!convergent, !convergent);
        Scope { can_break, can_continue, can_end_switch: false, can_end_if: false, convergent, trips, ..self.scope }
    }

    fn fixed_count(&mut self, most: u32) -> Count {
        let kind = Some(self.some_kind(false)).filter(|kind| !kind.is_narrow()).unwrap_or(Kind::Int);
        let ty = Type::Vector(kind, 1);
        let trips = if self.chance(4) { 0 } else { i64::from(self.rng.u32(1..=most)) };
        let (stride, up) = (self.pick(&[1, 1, 1, 2, 3]), self.chance(75));
        let edge = match kind {
            Kind::Int => self.pick(&[i64::from(i32::MIN), i64::from(i32::MAX) - trips * stride]),
            Kind::Uint => self.pick(&[i64::from(i32::MAX) - 1, i64::from(u32::MAX) - trips * stride]),
            _ => -4,
        };
        let at_edge = trips > 0 && self.chance(6);
        let low = if at_edge { edge } else { self.pick(&[0, 0, 0, 1, if kind == Kind::Uint { 2 } else { -2 }]) };
        let (start, end, sign) = if up { (low, low + trips * stride, 1) } else { (low + trips * stride, low, -1) };
        let slack = if trips == 0 { 0 } else { self.rng.i64(0..stride) };
        let (relation, bound) = match self.rng.u32(..6) {
            0 => (Relation::NotEqual, end),
            1 | 2 if trips > 0 => (Relation::LessEqual, end - sign * (slack + 1)),
            _ => (Relation::Less, end - sign * slack),
        };
        let number = |value: i64| match kind {
            Kind::Float => float(&ty, value as f32 / 4.0),
            _ => Expr::splat(&ty, value as u32),
        };
        let (add, subtract) = if kind == Kind::Float { (Op::FAdd, Op::FSub) } else { (Op::IAdd, Op::ISub) };
        let last = end - sign * stride;
        Count {
            start: number(start),
            relation: if up { relation } else { relation.mirrored() },
            bound: number(bound),
            step: if up || self.rng.bool() { (add, number(sign * stride)) } else { (subtract, number(stride)) },
            trips: trips as u32,
            range: (kind != Kind::Float && trips > 0).then_some((start.min(last), start.max(last))),
            uniform: true,
            forgiving: relation != Relation::NotEqual && !at_edge && (up || kind != Kind::Uint),
        }
    }

    fn computed_count(&mut self, most: u32) -> Count {
        let (limit, value) = (self.rng.u32(1..=most) as i32, self.expr(&INT, 1));
        let outer: Vec<_> =
            self.visible.iter().filter(|it| it.range.is_some_and(|(low, high)| low >= 0 && high < 5)).collect();
        let outer = outer.last().map(|outer| self.load(outer.variable)).filter(|counter| counter.ty == INT);
        let (uniforms, count) = (self.has(Features::UNIFORMS), self.load_part(UNIFORMS, &[0]));
        let (mut bound, highest, uniform) = match (self.rng.u32(..8), outer) {
            (0 | 1, _) if uniforms => (count, 4, true),
            (2, _) if uniforms => (glsl(Glsl::SMin, &INT, [count, int(limit)]), limit, true),
            (0..=3, Some(outer)) => (outer, 4, false),
            (4, _) => (glsl(Glsl::SClamp, &INT, [value, int(0), int(limit)]), limit, false),
            (5, _) => (core(Op::BitwiseAnd, &INT, [value, int(3)]), 3, false),
            (6, _) => (glsl(Glsl::SMin, &INT, [core(Op::SRem, &INT, [value, int(7)]), int(limit)]), limit, false),
            _ => (self.below(value, limit + 1), limit, false),
        };
        // Otherwise it is computed on each trip, and the body may change it.
        if self.rng.bool() {
            bound = self.hold(bound);
        }
        let inclusive = self.chance(25);
        let mut count = Count {
            start: int(0),
            relation: if inclusive { Relation::LessEqual } else { Relation::Less },
            bound,
            step: (Op::IAdd, int(self.pick(&[1, 1, 1, 2]))),
            trips: highest as u32 + u32::from(inclusive),
            range: Some((0, i64::from(highest) - i64::from(!inclusive))),
            uniform,
            forgiving: true,
        };
        match self.rng.u32(..8) {
            0 => (count.start, count.uniform) = (self.plain_int_below(3), false),
            1 => {
                std::mem::swap(&mut count.start, &mut count.bound);
                (count.relation, count.step.0) = (count.relation.mirrored(), Op::ISub);
                count.range = Some(((!inclusive).into(), highest.into()));
            }
            2 if self.has(Features::FLOATS) => {
                (count.start, count.step, count.range) = (float(&FLOAT, 0.0), (Op::FAdd, float(&FLOAT, 1.0)), None);
                (count.bound, count.forgiving) = (core(Op::ConvertSToF, &FLOAT, [count.bound]), false);
            }
            _ => {}
        }
        count
    }

    fn geometric_count(&mut self) -> Count {
        let doubling = Count {
            start: int(1),
            relation: Relation::Less,
            bound: int(self.rng.i32(2..=8)),
            step: self.pick(&[(Op::IMul, int(2)), (Op::ShiftLeftLogical, int(1))]),
            trips: 3,
            range: Some((1, 4)),
            uniform: true,
            forgiving: true,
        };
        if self.rng.bool() {
            return doubling;
        }
        let start = self.plain_int_below(8);
        let step = self.pick(&[(Op::SDiv, int(2)), (Op::ShiftRightArithmetic, int(1))]);
        Count {
            start,
            relation: Relation::NotEqual,
            bound: int(0),
            step,
            range: Some((1, 7)),
            uniform: false,
            ..doubling
        }
    }

    /// The test that ends the loop, written in one of several equivalent ways.
    fn end_test(&mut self, count: &Count, counter: VariableId) -> Test {
        let (mut relation, mut operands) = (count.relation, [self.load(counter), count.bound.clone()]);
        if self.chance(20) {
            operands.reverse();
            relation = relation.mirrored();
        }
        let negated = self.chance(25);
        let op = if negated { relation.negated() } else { relation }.op(count.start.ty.kind(), false);
        let test = Test(core(op, &BOOL, operands), negated);
        if self.chance(10) { Test(core(Op::LogicalNot, &BOOL, [test.0]), !negated) } else { test }
    }

    fn branch_on(&mut self, Test(condition, wanted): Test, met: Vec<Stmt>, other: Vec<Stmt>) {
        if wanted { self.push_if(condition, met, other) } else { self.push_if(condition, other, met) }
    }

    pub(super) fn break_on(&mut self, mut test: Test) {
        if !self.scope.convergent && self.chance(10) {
            let (op, other) = (if test.1 { Op::LogicalOr } else { Op::LogicalAnd }, self.condition());
            test.0 = core(op, &BOOL, [test.0, other]);
        }
        if self.chance(65) {
            self.block.push(Stmt::JumpIf(test, Jump::Break));
        } else {
            self.branch_on(test, vec![Stmt::Jump(Jump::Break)], Vec::new());
        }
    }

    /// A new variable, or one that the function already has, which no statement may write until the loop ends.
    fn start_counter(&mut self, count: &Count) -> (VariableId, usize) {
        let own =
            |variable: &Variable| variable.ty == count.start.ty && matches!(variable.home, Home::Register | LOCAL);
        let mut old = self.variables_where(true, own);
        old.retain(|&variable| variable != self.hash);
        if let Some(counter) = self.pick_any(&old).filter(|_| self.chance(25))
            && let Some(slot) = self.visible.iter().position(|visible| visible.variable == counter)
        {
            self.assign(counter, count.start.clone());
            self.visible[slot].writable = false;
            return (counter, slot);
        }
        let counter = self.local_with(count.start.clone());
        self.show(counter, false);
        (counter, self.visible.len() - 1)
    }

    /// The part of a loop that runs only when its test has passed.
    pub(super) fn loop_body(&mut self, can_continue: bool, counter: VariableId, range: Option<(i64, i64)>) {
        let scope = Scope { can_continue: can_continue && self.scope.can_continue, ..self.scope };
        let body = self.nested(scope, |this| {
            this.visible.push(Visible { variable: counter, writable: false, range });
            if this.rng.bool() {
                this.fold_variable(counter);
            }
            this.statements(3);
        });
        self.block.extend(body);
    }

    /// A variable that holds nothing on the first trip, and after that what the trip before left in it.
    fn carry_between_trips(&mut self, carried: VariableId, later_trip: VariableId) {
        let read = self.nested(self.arm_scope(), |this| this.fold_variable(carried));
        self.push_if(self.load(later_trip), read, Vec::new());
        let value = self.expr(&self.load(carried).ty, 1);
        self.assign(carried, value);
        self.assign(later_trip, Expr::splat(&BOOL, 1));
    }

    /// `for (int i = 0; i < trips; i++)`, around what `write` makes of the counter.
    pub(super) fn counted_loop(&mut self, trips: u32, scope: Scope, write: impl FnOnce(&mut Self, VariableId)) {
        let counter = self.local_with(int(0));
        let more = core(Op::SLessThan, &BOOL, [self.load(counter), int(trips as i32)]);
        let mut body = vec![Stmt::JumpIf(Test(more, false), Jump::Break)];
        body.extend(self.nested(scope, |this| write(this, counter)));
        let latch = vec![Stmt::Update(self.load(counter), Op::IAdd, int(1))];
        self.block.push(Stmt::Loop { body, latch, until: None });
    }

    pub(super) fn repetition(&mut self) {
        if self.scope.trips > TRIPS_WANTED {
            return self.assignment();
        }
        if self.has(Features::WRAPPING_COUNTERS) && self.scope.trips <= 4 && self.chance(25) {
            return self.wrapping_loop();
        }
        let most = (TRIPS_WANTED / self.scope.trips).clamp(2, 5);
        let count = match self.rng.u32(..20) {
            0 => self.geometric_count(),
            19 => return self.inclusive_range(most),
            1..8 => self.computed_count(most),
            _ => self.fixed_count(most),
        };
        let others =
            [Shape::While, Shape::StepFirst, Shape::Guarded, Shape::TestInMiddle, Shape::LateTest, Shape::Tagged];
        let shape = match self.rng.u32(..10) {
            0..4 => Shape::For,
            4 if count.forgiving || count.range.is_some() => Shape::DoWhile,
            _ => self.pick(&others),
        };
        let convergent = self.scope.convergent && count.uniform && self.chance(70);
        let scope = self.loop_scope(count.trips, convergent);
        let carry = self.chance(10).then(|| {
            let ty = self.some_type();
            let carried = self.local(&ty);
            self.block.push(Stmt::Forget(carried));
            (carried, self.local_with(Expr::splat(&BOOL, 0)))
        });
        let visible = self.visible.len();
        let (counter, slot) = self.start_counter(&count);
        let step = Stmt::Update(self.load(counter), count.step.0, count.step.1.clone());
        let test = self.end_test(&count, counter);

        let (mut last_steps, mut until) = (Vec::new(), None);
        let body = self.collect(scope, |this| {
            // These run before any exit, so their values can be used in the continue block and after the loop.
            if this.chance(20) {
                this.declaration();
            }
            if let Some((carried, later_trip)) = carry {
                this.carry_between_trips(carried, later_trip);
            }
            (last_steps, until) = this.arrange(shape, &count, counter, test, step);
        });
        let latch_scope = Scope { can_break: false, can_continue: false, can_return: false, flag: None, ..scope };
        let mut latch = if self.chance(25) { self.nested(latch_scope, |this| this.statements(1)) } else { Vec::new() };
        let position = if shape == Shape::For && self.rng.bool() { 0 } else { latch.len() };
        latch.splice(position..position, last_steps);
        self.block.push(Stmt::Loop { body, latch, until });

        self.visible[slot].writable = true;
        if self.chance(70) && slot >= visible {
            self.visible.remove(slot);
        }
    }

    /// Writes the loop's body, and gives what ends the continue block.
    fn arrange(
        &mut self,
        shape: Shape,
        count: &Count,
        counter: VariableId,
        test: Test,
        step: Stmt,
    ) -> (Vec<Stmt>, Option<Test>) {
        match shape {
            Shape::For | Shape::TestInMiddle => {
                if shape == Shape::TestInMiddle {
                    self.loop_body(false, counter, None);
                }
                self.break_on(test);
                self.loop_body(true, counter, count.range);
                if count.forgiving && !self.scope.convergent && self.chance(8) {
                    let skip = self.condition();
                    self.push_if(skip, vec![step.clone()], Vec::new());
                }
            }
            Shape::While => {
                self.break_on(test);
                self.loop_body(false, counter, count.range);
                self.block.push(step);
                return (Vec::new(), None);
            }
            Shape::StepFirst => {
                self.break_on(test);
                self.block.push(step);
                self.loop_body(true, counter, None);
                return (Vec::new(), None);
            }
            Shape::Guarded => {
                let body = self.nested(self.scope, |this| this.loop_body(true, counter, count.range));
                self.branch_on(test, vec![Stmt::Jump(Jump::Break)], body);
            }
            Shape::DoWhile => {
                self.loop_body(true, counter, None);
                return (vec![step], Some(test));
            }
            Shape::LateTest => {
                self.loop_body(true, counter, None);
                let outcome = self.add_variable("", BOOL, Home::Register);
                return (vec![Stmt::Store(self.load(outcome), test.0), step], Some(Test(self.load(outcome), test.1)));
            }
            Shape::Tagged => return (Vec::new(), Some(self.iterate(count, counter, test, step))),
        }
        (vec![step], None)
    }

    fn iterate(&mut self, count: &Count, counter: VariableId, test: Test, step: Stmt) -> Test {
        let option = self.local(&Type::Struct([UINT, count.start.ty.clone()].into()));
        let (item, more) = (self.local(&count.start.ty), self.local(&BOOL));
        let [tag, payload] = [0, 1].map(|member| self.load_part(option, &[member]));
        let tagged = |value| Stmt::Store(tag.clone(), Expr::splat(&UINT, value));
        self.block.push(Stmt::Forget(option));
        self.branch_on(test, vec![tagged(0)], vec![tagged(1), Stmt::Store(payload.clone(), self.load(counter)), step]);
        let cases = [0, 1].map(|literal| {
            let body = self.nested(self.scope, |this| {
                if literal == 1 {
                    this.assign(item, payload.clone());
                    this.loop_body(false, item, count.range);
                }
                this.assign(more, Expr::splat(&BOOL, literal));
                this.block.push(Stmt::Jump(Jump::EndSwitch));
            });
            Case { literals: vec![literal], default: literal == 0, body }
        });
        self.block.push(Stmt::Switch(tag, cases.into()));
        Test(self.load(more), false)
    }
}
