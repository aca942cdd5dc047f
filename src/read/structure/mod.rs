//! Turns basic blocks into nested constructs, by Ramsey's method ("Beyond Relooper", 2022).
//!
//! A *join* is a merge, a continue target, or any block with two forward edges into it. It is placed after its
//! dominator's code, which is wrapped in a `Block`, so that every edge to it is an `Exit`. Any other block is placed
//! on its only edge. The result is right for any reducible graph. An edge that control takes anyway needs no `Exit`, and
//! a join with no `Exit` no `Block`; `passes::simplify::tidy` deals with the jumps that are left.

mod switches;

use smallvec::SmallVec;

use super::Reader;
use super::blocks::{End, Target};
use super::flow_graph::NONE;
use super::ids::Definition;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::{Code, Error};

const DEEPEST_NESTING: u32 = 1023;

/// Where control goes from the end of some code, with no jump: to a join, or to one of these.
type Next = u32;
const NOWHERE: Next = NONE;
const FUNCTION_END: Next = NONE - 1;

#[derive(Clone, Copy)]
enum Task {
    Emit(Stmt),
    Place(u32, Next),
    /// Opens and closes the `Block` that ends where this join starts.
    Open(u32),
    Close(u32),
    CloseLoop(u32),
    /// The phi copies on an edge.
    Copies(u32, u32),
    /// The rest of an edge.
    Jump(u32, u32, Next),
    /// Both.
    Edge(u32, u32, Next),
}

#[derive(Clone, Copy, Default)]
struct Placement {
    is_join: bool,
    /// It starts a case, inside its switch.
    is_case: bool,
    /// For a case: the one that it falls into, and whether one falls into it.
    falls_into: Option<u32>,
    is_fallen_into: bool,
    /// While its `Block` is open: where that starts, and how many were opened before it.
    opening: Option<(u32, u32)>,
    /// The labels to jump by, while their constructs are open.
    exit: Option<Label>,
    repeat: Option<Label>,
}

struct Structurer<'r, 'a> {
    reader: &'r mut Reader<'a>,
    code: &'r [Stmt],
    placements: &'r mut [Placement],
    /// A stack: what is to be done next is pushed last.
    tasks: Vec<Task>,
    depth: u32,
    open_blocks: u32,
    opened_blocks: u32,
    /// The blocks that turned out to be needed, to be put in at the end.
    blocks: Vec<((u32, u32), Label)>,
}

impl Reader<'_> {
    /// Emits the function whose blocks hold `code`.
    pub(super) fn structure(&mut self, code: &[Stmt]) -> Result<()> {
        self.resolve_targets()?;
        self.body.graph.analyse(&self.body.blocks, &self.body.targets, true);
        // The hints can only hide a dominator or make a block seem reached, so mostly the real graph is not needed.
        let has_phantoms = self.body.graph.has_phantoms();
        if has_phantoms || self.stray_value(&self.body.graph).is_some() {
            self.check_without_hints()?;
        }
        if has_phantoms {
            self.drop_hints_to_unreached_blocks();
        }
        let body = &self.body;
        let mut placements: SmallVec<[Placement; 16]> = smallvec::smallvec![Placement::default(); body.blocks.len()];
        for (index, block) in (0..).zip(&body.blocks).filter(|&(index, _)| body.graph.reaches(index)) {
            placements[index as usize].is_join |= body.graph.node(index).forward_edges > 1;
            for join in [block.merge, block.continue_target] {
                join.filter(|&join| join != index)
                    .into_iter()
                    .for_each(|join| placements[join as usize].is_join = true);
            }
        }
        let mut tasks = Vec::with_capacity(48);
        tasks.push(Task::Place(0, FUNCTION_END));
        Structurer {
            reader: self,
            code,
            placements: &mut placements,
            tasks,
            depth: 0,
            open_blocks: 0,
            opened_blocks: 0,
            blocks: Vec::new(),
        }
        .run()
    }

    fn check_without_hints(&mut self) -> Result<()> {
        self.body.real_graph.analyse(&self.body.blocks, &self.body.targets, false);
        if let Some(value) = self.stray_value(&self.body.real_graph) {
            return Err(Error::invalid("a value is used where its definition may not have run").at(self.m[value].at));
        }
        Ok(())
    }

    fn drop_hints_to_unreached_blocks(&mut self) {
        let body = &mut self.body;
        for block in &mut body.blocks {
            let reached = |target: &u32| body.real_graph.reaches(*target);
            (block.merge, block.continue_target) = (block.merge.filter(reached), block.continue_target.filter(reached));
        }
        body.graph.analyse(&body.blocks, &body.targets, true);
    }
}

impl Structurer<'_, '_> {
    fn run(&mut self) -> Result<()> {
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Emit(stmt) => self.emit(stmt),
                Task::Place(block, next) => self.place(block, next)?,
                Task::Open(join) => self.open(join)?,
                Task::Close(join) => self.close(join),
                Task::CloseLoop(header) => {
                    let label = self.placements[header as usize].repeat.take();
                    self.emit(Stmt::EndLoop(label.unwrap_or_default()));
                }
                Task::Copies(from, to) => self.copies(from, to)?,
                Task::Jump(from, to, next) => self.jump(from, to, next)?,
                Task::Edge(from, to, next) => {
                    self.copies(from, to)?;
                    self.jump(from, to, next)?;
                }
            }
        }
        if !self.blocks.is_empty() {
            self.insert_blocks();
        }
        Ok(())
    }

    fn insert_blocks(&mut self) {
        self.blocks.sort_unstable();
        let m = &mut self.reader.m;
        let room = Vec::with_capacity(m.code.len() + self.blocks.len());
        let (code, mut copied) = (std::mem::replace(&mut m.code, room), 0);
        for &((position, _), label) in &self.blocks {
            m.code.extend_from_slice(&code[copied..position as usize]);
            m.push(Stmt::Block(label));
            copied = position as usize;
        }
        m.code.extend_from_slice(&code[copied..]);
    }

    fn emit(&mut self, stmt: Stmt) {
        self.depth = self.depth + u32::from(stmt.opens()) - u32::from(stmt.closes());
        self.reader.m.push_arm(stmt);
    }

    fn open(&mut self, join: u32) -> Result<()> {
        self.placements[join as usize].opening = Some((self.reader.m.code.len() as u32, self.opened_blocks));
        (self.open_blocks, self.opened_blocks) = (self.open_blocks + 1, self.opened_blocks + 1);
        if self.open_blocks > 4 * DEEPEST_NESTING { Err(self.too_deep()) } else { Ok(()) }
    }

    fn close(&mut self, join: u32) {
        self.open_blocks -= 1;
        let placement = &mut self.placements[join as usize];
        if let (Some(opening), Some(label)) = (placement.opening.take(), placement.exit.take()) {
            self.blocks.push((opening, label));
            self.reader.m.push(Stmt::EndBlock(label));
        }
    }

    #[cold]
    fn too_deep(&self) -> Error {
        let message = format!("control flow is nested past the limit of {DEEPEST_NESTING} levels");
        Error::new(Code::Limit, message).at(self.reader.m.at)
    }

    #[cold]
    fn unstructured(&self) -> Error {
        Error::invalid("a branch breaks the rules of structured control flow").at(self.reader.m.at)
    }

    fn place(&mut self, index: u32, next: Next) -> Result<()> {
        let block = self.reader.body.blocks[index as usize].clone();
        self.reader.m.at = block.at;
        if self.depth > DEEPEST_NESTING {
            return Err(self.too_deep());
        }
        if let End::Switch(_) = block.end {
            self.find_cases(index);
        }
        let graph = &self.reader.body.graph;
        let (mut joins, mut child) = (SmallVec::<[u32; 4]>::new(), graph.node(index).last_child);
        while let Some(placement) = self.placements.get(child as usize) {
            if placement.is_join && !placement.is_case {
                joins.push(child);
            }
            child = graph.node(child).previous_sibling;
        }
        let is_loop = block.continue_target.is_some();
        let loop_end = block.merge.map_or(NONE, |merge| graph.node(merge).rank);
        let (outside, inside) = joins.split_at(joins.partition_point(|&join| graph.node(join).rank >= loop_end));
        let next = self.open_joins(outside, next)?;
        if is_loop {
            let label = self.reader.m.new_label();
            self.placements[index as usize].repeat = Some(label);
            self.tasks.push(Task::CloseLoop(index));
            self.emit(Stmt::Loop(label));
        }
        let next = self.open_joins(inside, if is_loop { NOWHERE } else { next })?;
        self.reader.m.code.extend_from_slice(&self.code[block.code]);
        match (block.end, self.reader.body.successors(index)) {
            (End::Leave(Stmt::Return(None)), _) if next == FUNCTION_END => {}
            (End::Leave(stmt), _) => self.reader.m.push(stmt),
            (End::Conditional(condition), &[a, b]) => self.conditional(index, condition, [a.block, b.block], next),
            (End::Switch(selector), _) => self.switch(index, selector)?,
            (_, &[Target { block: to, .. }]) => self.tasks.push(Task::Edge(index, to, next)),
            _ => return Err(self.unstructured()),
        }
        Ok(())
    }

    /// Takes the latest join first, since its block is the outermost. Gives what follows the code inside them all.
    #[inline]
    fn open_joins(&mut self, joins: &[u32], mut next: Next) -> Result<Next> {
        for &join in joins {
            self.tasks.extend([Task::Place(join, next), Task::Close(join)]);
            self.open(join)?;
            next = join;
        }
        Ok(next)
    }

    fn is_back_edge(&self, from: u32, to: u32) -> bool {
        self.reader.body.graph.node(to).rank <= self.reader.body.graph.node(from).rank
    }

    fn is_jump(&self, from: u32, to: u32) -> bool {
        self.is_back_edge(from, to) || self.placements[to as usize].is_join
    }

    fn jump(&mut self, from: u32, to: u32, next: Next) -> Result<()> {
        if !self.is_jump(from, to) {
            return self.place(to, next);
        }
        let is_back_edge = self.is_back_edge(from, to);
        let placement = &mut self.placements[to as usize];
        let stmt = match placement.opening {
            _ if is_back_edge => placement.repeat.map(Stmt::Continue),
            Some(_) if to == next => return Ok(()),
            opening => opening.map(|_| Stmt::Exit(*placement.exit.get_or_insert_with(|| self.reader.m.new_label()))),
        };
        self.emit(stmt.ok_or_else(|| self.unstructured())?);
        Ok(())
    }

    /// Loads every source before storing any, because phis may read each other.
    #[inline]
    fn copies(&mut self, from: u32, to: u32) -> Result<()> {
        let reader = &mut *self.reader;
        if !reader.body.blocks[to as usize].has_phis {
            return Ok(());
        }
        let first = reader.body.copies.partition_point(|copy| copy.edge < (from, to));
        let mut stores: SmallVec<[(VariableId, Value); 8]> = SmallVec::new();
        for index in first.. {
            let Some(&copy) = reader.body.copies.get(index).filter(|copy| copy.edge == (from, to)) else { break };
            match reader.definition(copy.source) {
                Definition::Unspecified(_) => {}
                Definition::Held(variable, _) if variable == copy.variable => {}
                _ => stores.push((copy.variable, reader.typed(copy.source, reader.m[copy.variable].ty)?)),
            }
        }
        stores.into_iter().for_each(|(variable, value)| reader.m.write(variable, value));
        Ok(())
    }

    /// Whether an arm of a selection does little more than break or continue.
    fn leaves_at_once(&self, header: u32, arm: u32) -> bool {
        let body = &self.reader.body;
        let leaves = |from: u32, to: u32| self.is_jump(from, to) && Some(to) != body.blocks[header as usize].merge;
        let then_leaves = || {
            matches!(body.successors(arm), [next] if leaves(arm, next.block))
                && body.blocks[arm as usize].merge.is_none()
        };
        if self.is_jump(header, arm) { leaves(header, arm) } else { then_leaves() }
    }

    /// An arm that only leaves becomes a guard, so that the other need not be nested.
    fn conditional(&mut self, from: u32, condition: Value, [if_true, if_false]: [u32; 2], next: Next) {
        let block = &self.reader.body.blocks[from as usize];
        let is_selection = block.merge.is_some() && block.continue_target.is_none();
        let rank = |block: u32| self.reader.body.graph.node(block).rank;
        let guard = match is_selection {
            true if [Some(if_true), Some(if_false)].contains(&block.merge) => None,
            true => [if_true, if_false].into_iter().find(|&arm| self.leaves_at_once(from, arm)),
            false => [if_true, if_false].into_iter().filter(|&to| self.is_jump(from, to)).max_by_key(|&to| rank(to)),
        };
        let (first, second) = if guard == Some(if_false) { (if_false, if_true) } else { (if_true, if_false) };
        let condition = if first == if_true { condition } else { self.reader.m.not(condition) };
        self.emit(Stmt::If(condition));
        let (rest, end) = (Task::Edge(from, second, next), Task::Emit(Stmt::EndIf));
        match guard {
            Some(_) => self.tasks.extend([rest, end, Task::Edge(from, first, NOWHERE)]),
            None => self.tasks.extend([end, rest, Task::Emit(Stmt::Else), Task::Edge(from, first, next)]),
        }
    }
}
