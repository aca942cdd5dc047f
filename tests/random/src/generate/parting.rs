//! Derivatives around places where the pixels of a quad part ways.
//!
//! SPIR-V brings a quad together again only at the merge of a construct that none of its pixels has left otherwise,
//! and after a call. So a loop takes no derivative after the first trip in which they may `break` or `continue`.

use rspirv::spirv::Op;

use super::exact::{core, int};
use super::{Features, Generator, Scope};
use crate::program::*;
use crate::types::*;

impl Generator {
    /// The quad parts inside a construct, and is together again after it.
    pub(super) fn parting_statement(&mut self) {
        let staying = Scope { trips: self.scope.trips, ..Scope::default() };
        if self.chance(75) {
            self.parting_loop(staying, 1)
        } else {
            self.parting_switch(staying, 1)
        }
        self.fold_slope_of_hash();
    }

    /// Starts with the quad together, and ends with jumps that `apart` allows and only some pixels take.
    pub(super) fn part_ways(&mut self, apart: Scope, depth: u32) {
        self.scope = together(apart);
        self.signature.cost += 3 * apart.trips;
        self.statements(1);
        self.fold_slope_of_hash();
        match self.rng.u32(..10) {
            _ if depth == 0 => {}
            0..5 => self.parting_selection(apart, depth - 1),
            5..7 => self.parting_loop(apart, depth - 1),
            7 => self.parting_switch(apart, depth - 1),
            _ => {}
        }
        self.scope = apart;
        for _ in 0..self.rng.u32(1..=2) {
            self.conditional_jump();
            self.leave_trace();
        }
    }

    /// The hash tells which way each pixel went.
    pub(super) fn fold_slope_of_hash(&mut self) {
        let operand = self.int_as_scalar(self.load(self.hash), Kind::Float);
        let slope = self.derivative_of(operand);
        self.fold(slope);
    }

    fn uniform_count(&self) -> Expr {
        self.load_part(UNIFORMS, &[0])
    }

    fn parting_selection(&mut self, apart: Scope, depth: u32) {
        let condition = core(Op::SLessThan, &BOOL, [self.uniform_count(), int(self.rng.i32(3..8))]);
        let inside = Scope { can_end_if: self.has(Features::ODD_EXITS), ..apart };
        let [accept, reject] = [true, self.chance(30)]
            .map(|present| if present { self.nested(inside, |this| this.part_ways(inside, depth)) } else { vec![] });
        self.push_if(condition, accept, reject);
    }

    fn parting_switch(&mut self, apart: Scope, depth: u32) {
        let can_break = apart.can_break && self.has(Features::ODD_EXITS);
        let inside = Scope { can_break, can_end_switch: true, can_end_if: false, ..apart };
        let skipped = Case { literals: vec![4], default: false, body: vec![Stmt::Jump(Jump::EndSwitch)] };
        let body = self.nested(inside, |this| this.part_ways(inside, depth));
        self.block
            .push(Stmt::Switch(self.uniform_count(), vec![skipped, Case { literals: vec![], default: true, body }]));
    }

    fn parting_loop(&mut self, apart: Scope, depth: u32) {
        let trips = self.rng.u32(1..=3);
        let parting_trip = self.rng.u32(..trips);
        self.scope = apart;
        let inside = self.loop_scope(trips, false);
        self.counted_loop(trips, together(inside), |this, counter| {
            if trips == 1 {
                return this.part_ways(inside, depth);
            }
            let compare = |op| core(op, &BOOL, [this.load(counter), int(parting_trip as i32)]);
            let [until, on, after] = [Op::SLessThanEqual, Op::IEqual, Op::SGreaterThan].map(compare);
            let slope = this.nested(this.scope, Self::fold_slope_of_hash);
            if parting_trip == trips - 1 {
                this.block.extend(slope)
            } else {
                this.push_if(until, slope, Vec::new())
            }
            let parting = this.nested(inside, |this| this.part_ways(inside, depth));
            this.push_if(on, parting, Vec::new());
            let later = this.nested(inside, Self::conditional_jump);
            this.push_if(after, later, Vec::new());
            this.leave_trace();
        });
    }
}

/// The same place before the quad parts, where nothing may jump.
fn together(apart: Scope) -> Scope {
    Scope { convergent: true, trips: apart.trips, ..Scope::default() }
}
