//! Rust's `for item in first..=last`, which ends by a flag so that its counter never passes the last item.

use rspirv::spirv::Op;

use super::arithmetic::Relation;
use super::exact::core;
use super::{Features, Generator};
use crate::program::*;
use crate::types::*;

impl Generator {
    pub(super) fn inclusive_range(&mut self, most: u32) {
        let ty = if self.has(Features::UINTS) && self.rng.bool() { UINT } else { INT };
        let (kind, trips) = (ty.kind(), i64::from(self.rng.u32(1..=most)));
        let (least, greatest) =
            if kind == Kind::Uint { (0, u32::MAX.into()) } else { (i64::from(i32::MIN), i64::from(i32::MAX)) };
        let low = self.pick(&[0, 0, 1, least.max(-2), least, greatest - trips + 1]);
        let mut ends = [low, low + trips - 1];
        let range = Some((ends[0], ends[1]));
        let (before, step) = if self.chance(75) { (Relation::Less, Op::IAdd) } else { (Relation::Greater, Op::ISub) };
        if step == Op::ISub {
            ends.reverse();
        }
        let [first, last] = ends.map(|end| Expr::splat(&ty, end as u32));
        let [next, item] = [(); 2].map(|()| self.add_variable("", ty.clone(), Home::Register));
        let [done, has_item] = [(); 2].map(|()| self.add_variable("", BOOL, Home::Register));
        let set = |this: &Self, flag, value: bool| Stmt::Store(this.load(flag), Expr::splat(&BOOL, value.into()));
        let is =
            |this: &Self, relation: Relation| core(relation.op(kind, false), &BOOL, [this.load(next), last.clone()]);

        self.block.extend([Stmt::Store(self.load(next), first), set(self, done, false)]);
        let convergent = self.scope.convergent && self.chance(70);
        let body = self.collect(self.loop_scope(trips as u32, convergent), |this| {
            let advance = Stmt::If {
                condition: is(this, before),
                accept: vec![Stmt::Update(this.load(next), step, Expr::splat(&ty, 1))],
                reject: vec![set(this, done, true)],
                tail: Vec::new(),
            };
            this.push_if(
                core(Op::LogicalOr, &BOOL, [this.load(done), is(this, before.mirrored())]),
                vec![Stmt::Forget(item), set(this, has_item, false)],
                vec![Stmt::Store(this.load(item), this.load(next)), advance, set(this, has_item, true)],
            );
            this.block.push(Stmt::JumpIf(Test(this.load(has_item), false), Jump::Break));
            let can_continue = this.chance(20);
            this.loop_body(can_continue, item, range);
        });
        self.block.push(Stmt::Loop { body, latch: Vec::new(), until: None });
        for state in [next, done] {
            if self.chance(25) {
                self.fold_variable(state);
            }
        }
    }
}
