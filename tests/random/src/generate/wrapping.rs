//! Loops whose counter wraps round before they end.

use rspirv::spirv::Op;

use super::arithmetic::Relation;
use super::exact::core;
use super::{Features, Generator};
use crate::program::*;
use crate::types::*;

const MOST_TRIPS: u32 = 10;
const EDGES: &[u32] = &[0, 1 << 31, 1 << 30, 3 << 30];
const STRIDES: &[u32] = &[1, 1, 2, 3, 1 << 29, 1 << 30, 3 << 29, 0x3000_0001, i32::MAX as u32];

/// `for (i = start; test; i += stride) { if (escape) break; }`, or the same counting down.
struct Wrap {
    kind: Kind,
    start: u32,
    stride: u32,
    up: bool,
    test: (Relation, u32),
    escape: Option<(Relation, u32)>,
}

impl Wrap {
    /// Nothing if the loop is too long, or ends before its counter wraps.
    fn trips(&self) -> Option<u32> {
        let number = |bits| self.kind.number(bits);
        let holds = |(relation, bound): (Relation, u32), counter| relation.holds(number(counter), number(bound));
        let (mut counter, mut wrapped) = (self.start, false);
        for trips in 0..=MOST_TRIPS {
            if !holds(self.test, counter) || self.escape.is_some_and(|escape| holds(escape, counter)) {
                return wrapped.then_some(trips);
            }
            let next = if self.up { counter.wrapping_add(self.stride) } else { counter.wrapping_sub(self.stride) };
            wrapped |= (number(next) < number(counter)) == self.up;
            counter = next;
        }
        None
    }
}

impl Generator {
    fn near_an_edge(&mut self) -> u32 {
        self.pick(EDGES).wrapping_add_signed(self.pick(&[0, 0, -1, -1, 1, -2, 2, -4, 5]))
    }

    fn some_wrap(&mut self) -> (Wrap, u32) {
        let kind = if self.has(Features::UINTS) && self.rng.bool() { Kind::Uint } else { Kind::Int };
        let (up, escapes) = (self.chance(60), self.chance(70));
        // Most look like a loop that counts towards its bound.
        let relation = self.pick(&[Relation::Less, Relation::Less, Relation::LessEqual, Relation::NotEqual]);
        let relation = if up == (escapes || self.rng.bool()) { relation } else { relation.mirrored() };
        loop {
            let escape = escapes.then(|| (self.pick(&Relation::ALL), self.near_an_edge()));
            let (start, stride, test) = (self.near_an_edge(), self.pick(STRIDES), (relation, self.near_an_edge()));
            let wrap = Wrap { kind, start, stride, up, test, escape };
            if let Some(trips) = wrap.trips() {
                return (wrap, trips);
            }
        }
    }

    pub(super) fn wrapping_loop(&mut self) {
        let (wrap, trips) = self.some_wrap();
        let ty = Type::Vector(wrap.kind, 1);
        let counter = self.local_with(Expr::splat(&ty, wrap.start));
        let compare = |(relation, bound): (Relation, u32)| {
            core(relation.op(wrap.kind, false), &BOOL, [self.load(counter), Expr::splat(&ty, bound)])
        };
        let (test, escape) = (compare(wrap.test), wrap.escape.map(compare));
        let body = self.nested(self.loop_scope(trips, false), |this| {
            this.break_on(Test(test, false));
            if this.rng.bool() {
                this.leave_trace();
            }
            escape.into_iter().for_each(|escape| this.break_on(Test(escape, true)));
            this.loop_body(true, counter, None);
            this.leave_trace();
        });
        let (op, step) = match (wrap.up, self.rng.bool()) {
            (true, _) => (Op::IAdd, wrap.stride),
            (false, true) => (Op::IAdd, wrap.stride.wrapping_neg()),
            (false, false) => (Op::ISub, wrap.stride),
        };
        let latch = vec![Stmt::Update(self.load(counter), op, Expr::splat(&ty, step))];
        self.block.push(Stmt::Loop { body, latch, until: None });
        if self.chance(25) {
            self.fold_variable(counter);
        }
    }
}
