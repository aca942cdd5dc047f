//! Where in a function each variable is read and written, and each loop is left.

use std::ops::Range;

use crate::ir::*;
use crate::passes::simplify::accesses::TOP;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Touch {
    pub variable: VariableId,
    pub position: u32,
    /// Where the innermost arm and loop around it start, or `TOP`.
    pub arm: u32,
    pub in_loop: u32,
}

/// Where things happen in one function.
pub struct Layout {
    pub partners: Vec<u32>,
    /// Sorted.
    pub writes: Vec<Touch>,
    pub reads: Vec<Touch>,
    /// Calls that may write any global.
    pub impure_calls: Vec<u32>,
    pub loops: Vec<Touch>,
    /// For each value, where it is computed and last used.
    pub lives: Arena<Value, (u32, u32)>,
    /// For each label, its first `Continue` and how many `Exit`s it has.
    pub jumps: Arena<Label, (u32, u32)>,
}

impl Layout {
    pub fn new(m: &Module) -> Layout {
        Layout {
            partners: Vec::new(),
            writes: with_room(0),
            reads: with_room(0),
            impure_calls: Vec::new(),
            loops: Vec::new(),
            lives: m.exprs.table((0, 0)),
            jumps: m.labels.table((u32::MAX, 0)),
        }
    }

    pub fn survey(&mut self, m: &Module, body: &[Stmt]) {
        match_constructs(body, &mut self.partners);
        self.writes.clear();
        self.reads.clear();
        self.impure_calls.clear();
        self.loops.clear();
        let mut open = smallvec::SmallVec::<[(u32, u32); 16]>::new();
        for (position, &stmt) in (0u32..).zip(body) {
            let (arm, in_loop) = open.last().copied().unwrap_or((TOP, TOP));
            let touch = |variable| Touch { variable, position, arm, in_loop };
            m.used_by(stmt).for_each(|used| self.lives[used].1 = position);
            match stmt {
                Stmt::Let(value) => {
                    self.lives[value].0 = position;
                    m.operands(value).iter().for_each(|&operand| self.lives[operand].1 = position);
                    match m.op(value) {
                        Op::Load => self.reads.extend(m.root(m.operand(value, 0)).map(touch)),
                        Op::Call(callee) => {
                            self.writes.extend(m.written_arguments(value).map(touch));
                            self.reads.extend(m.written_arguments(value).map(touch));
                            self.impure_calls
                                .extend(m.effects(callee).contains(Effects::WRITES_GLOBALS).then_some(position));
                        }
                        _ => {}
                    }
                }
                Stmt::Store(place, _) => self.writes.extend(m.root(place).map(touch)),
                Stmt::Continue(label) => self.jumps[label].0 = self.jumps[label].0.min(position),
                Stmt::Exit(label) => self.jumps[label].1 += 1,
                _ if stmt.opens_loop() => {
                    self.loops.push(touch(VariableId::default()));
                    open.push((position, position));
                }
                _ if stmt.opens() => open.push((position, in_loop)),
                _ if stmt.closes() || stmt.divides() => {
                    open.pop();
                    open.extend(stmt.divides().then_some((position, in_loop)));
                }
                _ => {}
            }
        }
        self.writes.sort_unstable();
        self.reads.sort_unstable();
    }
}

pub fn touches(all: &[Touch], variable: VariableId, positions: Range<u32>) -> &[Touch] {
    let find = |position| all.partition_point(|touch| (touch.variable, touch.position) < (variable, position));
    &all[find(positions.start)..find(positions.end)]
}
