//! Vector arithmetic as a scalarising compiler leaves it: one component at a time.

use rspirv::spirv::Op;

use super::exact::int;
use super::lookups::components;
use super::{Features, Generator};
use crate::program::{Expr, Node};
use crate::types::{Kind, Type};

impl Generator {
    /// A vector whose components are computed alike, or a scalar that sums products of components.
    pub(super) fn scalarized(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        let Type::Vector(kind @ (Kind::Float | Kind::Int | Kind::Uint), length) = *ty else { return None };
        let ops @ [add, _, multiply] =
            if kind == Kind::Float { [Op::FAdd, Op::FSub, Op::FMul] } else { [Op::IAdd, Op::ISub, Op::IMul] };
        let count = if length > 1 { length } else { self.rng.u32(2..=4) };
        let mut lanes = self.components_of_one(kind, count, depth);
        for _ in 0..self.rng.u32(u32::from(length > 1)..=2) {
            let op = self.pick(&ops);
            lanes = self.step_lanes(op, lanes, depth);
        }
        if length > 1 {
            return Some(self.exactly(Node::Core(Op::CompositeConstruct), ty, lanes));
        }
        let products = self.step_lanes(multiply, lanes, depth);
        products.into_iter().reduce(|sum, product| self.exactly(Node::Core(add), ty, [sum, product]))
    }

    fn step_lanes(&mut self, op: Op, lanes: Vec<Expr>, depth: u32) -> Vec<Expr> {
        let (ty, count) = (lanes[0].ty.clone(), lanes.len());
        let others = match self.rng.u32(..6) {
            0 => {
                let shared = self.expr(&ty, depth);
                vec![self.hold(shared); count]
            }
            1 => (0..count).map(|_| self.some_constant(&ty)).collect(),
            2 => (0..count).map(|_| self.expr(&ty, 0)).collect(),
            _ => self.components_of_one(ty.kind(), count as u32, depth),
        };
        let step = |(lane, other)| {
            let result = self.exactly(Node::Core(op), &ty, [lane, other]);
            if !self.chance(15) {
                return result;
            }
            // A use of one lane before the others are computed.
            let early = self.hold(result);
            self.fold(early.clone());
            early
        };
        lanes.into_iter().zip(others).map(step).collect()
    }

    /// In any order, each extracted from a value or loaded by itself.
    fn components_of_one(&mut self, kind: Kind, count: u32, depth: u32) -> Vec<Expr> {
        let ty = Type::Vector(kind, self.rng.u32(2..=4));
        let stored = if self.has(Features::BUFFERS) { self.buffered(&ty, 0) } else { None };
        let mut whole = stored.unwrap_or_else(|| self.expr(&ty, depth));
        let picks: Vec<u32> = (0..count).map(|_| self.rng.u32(..ty.part_count())).collect();
        if !matches!(whole.node, Node::Load(_)) || self.rng.bool() {
            let held = self.hold(whole);
            return picks.into_iter().map(|pick| components(held.clone(), vec![pick])).collect();
        }
        for index in whole.operands.iter_mut().filter(|index| index.literal().is_none()) {
            *index = self.hold(index.clone());
        }
        let load = |pick: u32| {
            let operands = [&whole.operands[..], &[int(pick as i32)]].concat();
            Expr { ty: ty.part(0), operands, ..whole.clone() }
        };
        picks.into_iter().map(load).collect()
    }
}
