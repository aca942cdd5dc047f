//! A function as read: basic blocks, before they are given structure.

use std::ops::Range;

use rspirv::spirv;
use smallvec::SmallVec;

use super::Reader;
use super::flow_graph::FlowGraph;
use super::ids::Definition;
use super::stream::Instruction;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::{self, *};

/// Targets are ids while the function is read, and block indices once `resolve_targets` has run.
#[derive(Clone)]
pub struct Block {
    pub id: u32,
    pub code: Range<usize>,
    pub first_value: Value,
    /// Where its entries start in `Body::own_ids` and `Body::far_uses`.
    pub first_id: usize,
    pub first_far_use: usize,
    pub at: u32,
    pub merge: Option<u32>,
    /// Present on a loop's header.
    pub continue_target: Option<u32>,
    pub has_phis: bool,
    pub end: End,
    /// In `Body::targets`.
    pub targets: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum End {
    Branch,
    /// To the first target if true, else to the second.
    Conditional(Value),
    /// The first target is the default.
    Switch(Value),
    Leave(Stmt),
}

#[derive(Clone, Copy)]
pub struct Target {
    pub block: u32,
    /// The case's literal, in a switch.
    pub case: u32,
}

/// An assignment to a phi's variable on the edge between two blocks.
#[derive(Clone, Copy)]
pub struct Copy {
    pub edge: (u32, u32),
    pub variable: VariableId,
    pub source: u32,
}

/// Reused from function to function.
#[derive(Default)]
pub struct Body<'a> {
    pub blocks: Vec<Block>,
    pub targets: SmallVec<[Target; 32]>,
    /// Sorted by edge.
    pub copies: SmallVec<[Copy; 16]>,
    pub own_ids: Vec<u32>,
    pub result: Type,
    in_block: bool,
    pub has_loop: bool,
    pub graph: FlowGraph,
    /// Without the edges that hints add. Only analysed where `graph` leaves a doubt.
    pub real_graph: FlowGraph,
    phis: SmallVec<[(u32, VariableId, &'a [u32]); 8]>,
    /// The values of the function's earlier blocks.
    earlier: Range<u32>,
    /// Values with the other blocks that use them.
    pub far_uses: SmallVec<[(Value, u32); 32]>,
}

impl Body<'_> {
    pub fn new(words: usize) -> Self {
        let room = words.min(1 << 12);
        Body { own_ids: Vec::with_capacity(room / 4), blocks: Vec::with_capacity(1 + room / 64), ..Body::default() }
    }

    pub fn reset(&mut self, result: Type) {
        self.blocks.clear();
        self.targets.clear();
        self.copies.clear();
        self.own_ids.clear();
        self.phis.clear();
        self.far_uses.clear();
        (self.result, self.in_block, self.has_loop, self.earlier) = (result, false, false, 0..0);
    }

    #[inline]
    pub fn note_use(&mut self, value: Value) {
        if value.0.wrapping_sub(self.earlier.start) < self.earlier.end - self.earlier.start {
            self.note_far_use(value);
        }
    }

    #[inline(never)]
    fn note_far_use(&mut self, value: Value) {
        self.far_uses.push((value, self.blocks.len() as u32 - 1));
    }

    /// Whether a value was made in the block that is being read.
    #[inline]
    pub fn is_current(&self, value: Value) -> bool {
        self.in_block && value.0 >= self.earlier.end && value != Value::default()
    }

    /// Goes on reading an earlier block, which takes in the code of those after it.
    pub fn resume(&mut self, index: usize) {
        let first_far_use = self.blocks[index + 1].first_far_use;
        self.blocks.truncate(index + 1);
        let block = &mut self.blocks[index];
        self.targets.truncate(block.targets.start);
        (block.merge, block.end, block.targets) = (None, End::Branch, 0..0);
        self.earlier = self.earlier.start.min(block.first_value.0)..block.first_value.0;
        let mut kept = first_far_use;
        for position in first_far_use..self.far_uses.len() {
            let (value, _) = self.far_uses[position];
            self.far_uses[kept] = (value, index as u32);
            kept += usize::from(self.earlier.contains(&value.0));
        }
        self.far_uses.truncate(kept);
    }

    pub fn successors(&self, block: u32) -> &[Target] {
        &self.targets[self.blocks[block as usize].targets.clone()]
    }
}

impl<'a> Reader<'a> {
    pub(super) fn start_block(&mut self, inst: Instruction) -> Result<()> {
        self.body.in_block = true;
        let (id, first_id) = (inst.word(0)?, self.body.own_ids.len());
        self.define(id, Definition::Block(self.body.blocks.len() as u32))?;
        let (code, first_value) = (self.m.code.len(), Value::from_index(self.m.exprs.len()));
        // The first block dominates all others, so its values need no check.
        self.body.earlier = self.body.blocks.get(1).map_or(first_value, |second| second.first_value).0..first_value.0;
        let (merge, continue_target, end) = (None, None, End::Branch);
        self.body.blocks.push(Block {
            id,
            code: code..code,
            first_value,
            first_id,
            first_far_use: self.body.far_uses.len(),
            at: inst.offset,
            merge,
            continue_target,
            has_phis: false,
            end,
            targets: 0..0,
        });
        Ok(())
    }

    pub(super) fn merge(&mut self, inst: Instruction) -> Result<()> {
        let continue_target = if inst.op == spirv::Op::LoopMerge { Some(inst.word(1)?) } else { None };
        self.body.has_loop |= continue_target.is_some();
        if let Some(block) = self.body.blocks.last_mut() {
            (block.merge, block.continue_target, block.at) = (Some(inst.word(0)?), continue_target, inst.offset);
        }
        Ok(())
    }

    pub(super) fn end_block(&mut self, inst: Instruction) -> Result<()> {
        let first_target = self.body.targets.len();
        let end = match inst.op {
            spirv::Op::Branch => self.branch(inst.word(0)?),
            spirv::Op::BranchConditional => self.conditional_branch(inst)?,
            spirv::Op::Switch => self.switch(inst)?,
            spirv::Op::Return if self.body.result == Type::VOID => End::Leave(Stmt::Return(None)),
            spirv::Op::Return => return Err(Error::invalid("a function with a result returns none")),
            spirv::Op::ReturnValue => End::Leave(Stmt::Return(Some(self.typed(inst.word(0)?, self.body.result)?))),
            spirv::Op::Unreachable => End::Leave(self.m.return_anything(self.body.result)),
            _ => End::Leave(self.discard(Stmt::Discard)?),
        };
        self.body.in_block = false;
        if let Some(block) = self.body.blocks.last_mut() {
            (block.end, block.code.end, block.targets) =
                (end, self.m.code.len(), first_target..self.body.targets.len());
        }
        Ok(())
    }

    pub(super) fn discard(&mut self, stmt: Stmt) -> Result<Stmt> {
        self.require_fragment_stage("discard")?;
        Ok(stmt)
    }

    pub(super) fn require_fragment_stage(&self, what: &str) -> Result<()> {
        match self.m.stage {
            crate::Stage::Fragment => Ok(()),
            _ => Err(Error::invalid(format!("only a fragment shader can use {what}"))),
        }
    }

    fn branch(&mut self, block: u32) -> End {
        self.body.targets.push(Target { block, case: 0 });
        End::Branch
    }

    fn conditional_branch(&mut self, inst: Instruction) -> Result<End> {
        let ([condition, if_true, if_false], _weights) = inst.split()?;
        let condition = self.typed(condition, Type::BOOL)?;
        Ok(match self.m.bits(condition) {
            Some(0) => self.branch(if_false),
            None if if_true != if_false => {
                self.body.targets.extend([if_true, if_false].map(|block| Target { block, case: 0 }));
                End::Conditional(condition)
            }
            _ => self.branch(if_true),
        })
    }

    fn switch(&mut self, inst: Instruction) -> Result<End> {
        let ([selector, default], cases) = inst.split()?;
        let selector = self.value(selector)?;
        let (cases, []) = cases.as_chunks::<2>() else { return Err(inst.wrong_length()) };
        if !matches!(self.m.ty(selector), Type::INT | Type::UINT) {
            return Err(inst.wrong_types());
        }
        let mut literals: Vec<u32> = cases.iter().map(|&[literal, _]| literal).collect();
        literals.sort_unstable();
        if literals.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid("a switch has the same case twice"));
        }
        if let Some(known) = self.m.bits(selector) {
            return Ok(self.branch(cases.iter().find(|case| case[0] == known).map_or(default, |case| case[1])));
        }
        self.branch(default);
        let before = self.body.targets.len();
        self.body
            .targets
            .extend(cases.iter().filter(|case| case[1] != default).map(|&[case, block]| Target { block, case }));
        Ok(if self.body.targets.len() == before { End::Branch } else { End::Switch(selector) })
    }

    pub(super) fn phi(&mut self, inst: Instruction<'a>) -> Result<()> {
        let ([type_id, id], sources) = inst.split()?;
        let first = inst.word(2)?;
        let known = self.definition(first);
        if sources.iter().step_by(2).all(|&source| source == first)
            && let Definition::Value(value) | Definition::Pointer(value) = known
            && self.ty(type_id).or_else(|_| Ok::<_, Error>(self.pointee(type_id)?.0))? == self.m.ty(value)
        {
            return self.define(id, known);
        }
        let (ty, _) = self.value_type(type_id)?;
        if self.m.types.holds(ty, Holds::OPAQUE) {
            return Err(super::memory::chosen_texture());
        }
        if let Some(select) = self.choice(inst, ty, sources)? {
            return self.define_value(inst, id, ty, select);
        }
        let (variable, block) = (self.local(id, ty, Storage::Local)?, self.body.blocks.len() - 1);
        self.body.blocks[block].has_phis = true;
        self.body.phis.push((block as u32, variable, sources));
        self.define(id, Definition::Held(variable, Value::default()))
    }

    #[inline]
    fn block(&self, id: u32) -> Result<u32> {
        match self.definition(id) {
            Definition::Block(index) => Ok(index),
            _ => Err(self.misused(id, "a block of this function")),
        }
    }

    /// The block that ends with the terminator of the one labelled `id`.
    pub(super) fn block_that_ends(&self, id: u32) -> Option<u32> {
        if let Definition::Block(index) | Definition::Resumption(index) = self.definition(id) {
            Some(index)
        } else {
            None
        }
    }

    /// A block that a merge instruction or a phi names.
    fn mentioned_block(&self, id: u32) -> Result<u32> {
        self.block_that_ends(id).ok_or_else(|| self.misused(id, "a block of this function"))
    }

    /// Turns ids into block indices, and phis into copies on edges.
    pub(super) fn resolve_targets(&mut self) -> Result<()> {
        for index in 0..self.body.targets.len() {
            self.body.targets[index].block = self.block(self.body.targets[index].block)?;
        }
        for index in 0..self.body.blocks.len() {
            let Block { merge, continue_target, .. } = self.body.blocks[index];
            self.body.blocks[index].merge = merge.map(|id| self.mentioned_block(id)).transpose()?;
            self.body.blocks[index].continue_target = continue_target.map(|id| self.mentioned_block(id)).transpose()?;
        }
        for index in 0..self.body.phis.len() {
            let (to, variable, sources) = self.body.phis[index];
            self.m[variable].transient = self.body.blocks[to as usize].continue_target.is_none();
            for pair in sources.chunks(2) {
                let &[source, from] = pair else { return Err(Error::invalid("a phi has a value without its block")) };
                let from = self.mentioned_block(from)?;
                if let Definition::Value(value) = self.definition(source) {
                    self.body.far_uses.push((value, from));
                }
                self.body.copies.push(Copy { edge: (from, to), variable, source });
            }
        }
        self.body.copies.sort_by_key(|copy| copy.edge);
        self.body.earlier = 0..0;
        Ok(())
    }

    /// SPIR-V wants each definition to dominate its uses, and every pass relies on that. Finds one that does not.
    pub(super) fn stray_value(&self, graph: &FlowGraph) -> Option<Value> {
        let Body { blocks, far_uses, .. } = &self.body;
        let strays = |&&(value, user): &&(Value, u32)| {
            let timeless = self.m[value].constant || matches!(self.m.op(value), ir::Op::Variable(_));
            let home = || blocks.partition_point(|block| block.first_value <= value).saturating_sub(1) as u32;
            !timeless && graph.reaches(user) && !graph.dominates(home(), user)
        };
        far_uses.iter().find(strays).map(|&(value, _)| value)
    }
}
