//! When and how often each value is evaluated, as the backward sweep of forwarding finds out.

use std::ops::Index;

use bitflags::bitflags;
use smallvec::SmallVec;

use super::reentry::Callees;
use crate::ir::*;

pub const NOWHERE: u32 = u32::MAX;
/// Deeper expressions are hard to read. This is also why later passes and the printer may recurse through a tree.
const DEEPEST_EXPRESSION: u8 = 14;
/// How often an element at a run-time index is written out. Indices nest, and then the copies multiply.
const MOST_REPEATS: u8 = 16;

bitflags! {
    #[derive(Clone, Copy)]
    pub struct Limits: u8 {
        /// Some use is inside a loop that the `Let` is outside of.
        const IN_LOOP = 1;
        /// Some use is only evaluated on a condition.
        const LAZY = 1 << 1;
        /// Some use needs it to be a whole variable.
        const NAMED = 1 << 2;
    }
}

#[derive(Clone, Copy)]
pub struct Usage {
    /// The position of its `Let`, if that is in a loop. Otherwise 0, which is before every loop.
    pub defined: u32,
    /// The last position at which it may be evaluated, if it is inlined.
    pub last: u32,
    pub count: u8,
    depth: u8,
    pub limits: Limits,
    /// The calls that have been given some of their arguments by then.
    pub half_called: Callees,
}

impl Usage {
    const NONE: Usage =
        Usage { defined: 0, last: 0, count: 0, depth: 0, limits: Limits::empty(), half_called: Callees::NONE };

    /// A use by the statement at `position`.
    pub fn at(position: u32) -> Usage {
        Usage { last: position, count: 1, ..Usage::NONE }
    }

    /// The use that a value with this usage makes of its operands. Its `Let` is at `position`.
    #[inline]
    pub fn of_operands(self, is_inlined: bool, is_deeper: bool, position: u32) -> Usage {
        if is_inlined {
            Usage { depth: self.depth.saturating_add(is_deeper.into()), ..self }
        } else {
            Usage::at(position)
        }
    }

    /// Whether a value that is too costly to repeat would still be computed once.
    pub fn is_single(self) -> bool {
        self.count == 1 && !self.limits.contains(Limits::IN_LOOP) && self.depth < DEEPEST_EXPRESSION
    }

    pub fn has_room_for_index(self) -> bool {
        self.count <= MOST_REPEATS && self.depth < DEEPEST_EXPRESSION
    }
}

pub struct Usages {
    of: Arena<Value, Usage>,
    /// The start and end of each loop around the current statement, outermost first.
    loops: SmallVec<[(u32, u32); 4]>,
    /// The last of them, or else all positions.
    innermost: (u32, u32),
}

impl Index<Value> for Usages {
    type Output = Usage;

    fn index(&self, value: Value) -> &Usage {
        &self.of[value]
    }
}

impl Usages {
    pub fn new(m: &Module) -> Usages {
        Usages { of: m.exprs.table(Usage::NONE), loops: SmallVec::new(), innermost: (0, NOWHERE) }
    }

    pub fn define_in_loop(&mut self, value: Value, position: u32) {
        self.of[value].defined = position;
    }

    pub fn enter_loop(&mut self, start: u32, end: u32) {
        self.innermost = (start, end);
        self.loops.push(self.innermost);
    }

    pub fn leave_loop(&mut self) {
        self.loops.pop();
        self.innermost = self.loops.last().copied().unwrap_or((0, NOWHERE));
    }

    /// Whether no use comes after the loop that the current statement is in.
    pub fn stays_in_loop(&self, usage: Usage) -> bool {
        usage.last <= self.innermost.1
    }

    pub fn limit(&mut self, value: Value, limits: Limits) {
        self.of[value].limits |= limits;
    }

    /// `user` tells when and how often the use is evaluated.
    #[inline]
    pub fn add(&mut self, value: Value, user: Usage) {
        let usage = &mut self.of[value];
        usage.count = usage.count.saturating_add(user.count);
        usage.depth = usage.depth.max(user.depth);
        usage.last = usage.last.max(user.last);
        usage.limits |= user.limits;
        usage.half_called |= user.half_called;
        if self.innermost.0 > usage.defined {
            self.add_in_loop(value);
        }
    }

    #[inline(never)]
    fn add_in_loop(&mut self, value: Value) {
        let usage = &mut self.of[value];
        let (_, end) = self.loops[self.loops.partition_point(|outer| outer.0 <= usage.defined)];
        (usage.last, usage.limits) = (usage.last.max(end), usage.limits | Limits::IN_LOOP);
    }
}
