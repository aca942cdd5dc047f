//! Statements as blocks, with a phi wherever edges bring different values of a register.

use rspirv::dr::{InsertPoint, Instruction, Operand};
use rspirv::spirv::{LoopControl, Op, SelectionControl, Word};
use rustc_hash::FxHashMap;

use super::{Assembler, Malformed, Result};
use crate::program::*;

/// The value that each register holds, if it has one on every path.
type Registers = Vec<Option<Word>>;

#[derive(Default)]
pub struct Graph {
    pub registers: Registers,
    /// The open block. There is none after a jump.
    block: Option<Word>,
    /// The edges into each block that is not yet open.
    edges: FxHashMap<Word, Vec<(Word, Registers)>>,
    constructs: Vec<Construct>,
    /// The merge block and continue target, while the open block is a loop's header.
    loop_merge: Option<(Word, Word)>,
}

#[derive(Clone, Copy)]
enum Construct {
    If { merge: Word },
    Switch { merge: Word },
    Loop { merge: Word, latch: Word },
}

impl Graph {
    pub fn new(variables: usize) -> Graph {
        Graph { registers: vec![None; variables], ..Graph::default() }
    }

    fn target(&self, jump: Jump) -> Result<Word> {
        for (depth, &construct) in self.constructs.iter().rev().enumerate() {
            match (jump, construct) {
                (Jump::EndIf, Construct::If { merge }) if depth == 0 => return Ok(merge),
                (Jump::EndSwitch, Construct::Switch { merge }) => return Ok(merge),
                (Jump::Break, Construct::Loop { merge, .. }) => return Ok(merge),
                (Jump::Continue, Construct::Loop { latch, .. }) => return Ok(latch),
                (_, Construct::Loop { .. }) => break,
                _ => {}
            }
        }
        Err(Malformed)
    }
}

impl Assembler<'_> {
    pub(super) fn body(&mut self, function: &Function) -> Result<()> {
        self.graph.block = Some(self.builder.begin_block(None)?);
        self.statements(&function.body)?;
        match (self.graph.block, &function.result) {
            (None, _) => Ok(()),
            (Some(_), None) => Ok(self.builder.ret()?),
            (Some(_), Some(_)) => Err(Malformed),
        }
    }

    fn statements(&mut self, block: &[Stmt]) -> Result<()> {
        block.iter().try_for_each(|stmt| if self.graph.block.is_some() { self.statement(stmt) } else { Ok(()) })
    }

    fn statement(&mut self, stmt: &Stmt) -> Result<()> {
        match stmt {
            Stmt::Store(place, value) => self.store(place, None, value)?,
            Stmt::Update(place, op, value) => self.store(place, Some(*op), value)?,
            Stmt::Forget(id) => {
                let variable = &self.program.variables[*id];
                if variable.home == Home::Register {
                    self.graph.registers[*id] = Some(self.undefined(&variable.ty));
                }
            }
            Stmt::Call { function, arguments, result } => self.call(*function, arguments, *result)?,
            Stmt::If { condition, accept, reject, tail } => self.selection(condition, [accept, reject], tail)?,
            Stmt::Switch(selector, cases) => self.switch(selector, cases)?,
            Stmt::Loop { body, latch, until } => self.repetition(stmt, body, latch, until.as_ref())?,
            Stmt::Jump(jump) => self.branch(self.graph.target(*jump)?)?,
            Stmt::JumpIf(Test(condition, wanted), jump) => {
                let (condition, next) = (self.value(condition)?, self.builder.id());
                self.fork(condition, *wanted, self.graph.target(*jump)?, next)?;
                self.open(next)?;
            }
            Stmt::Return(_) | Stmt::Kill => {
                self.leave_header()?;
                match stmt {
                    Stmt::Return(Some(value)) => self.value(value).map(|value| self.builder.ret_value(value))??,
                    Stmt::Return(None) => self.builder.ret()?,
                    _ => self.builder.kill()?,
                }
                self.graph.block = None;
            }
            Stmt::Demote => {
                self.allow_demote();
                let demote = Instruction::new(Op::DemoteToHelperInvocation, None, None, Vec::new());
                self.builder.insert_into_block(InsertPoint::End, demote)?;
            }
        }
        Ok(())
    }

    /// Notes the edges out of the open block, whose terminator comes next.
    fn close(&mut self, targets: &[Word]) -> Result<()> {
        let block = self.graph.block.take().expect("an open block");
        for target in targets {
            let edges = self.graph.edges.entry(*target).or_default();
            if edges.last().is_none_or(|edge| edge.0 != block) {
                edges.push((block, self.graph.registers.clone()));
            }
        }
        if let Some((merge, latch)) = self.graph.loop_merge.take() {
            self.builder.loop_merge(merge, latch, LoopControl::NONE, [])?;
        }
        Ok(())
    }

    fn branch(&mut self, target: Word) -> Result<()> {
        if self.graph.block.is_some() {
            self.close(&[target])?;
            self.builder.branch(target)?;
        }
        Ok(())
    }

    /// Goes to `met` if the condition has the wanted value.
    fn fork(&mut self, condition: Word, wanted: bool, met: Word, other: Word) -> Result<()> {
        self.close(&[met, other])?;
        let (on_true, on_false) = if wanted { (met, other) } else { (other, met) };
        Ok(self.builder.branch_conditional(condition, on_true, on_false, [])?)
    }

    /// Starts a block, if anything reaches it.
    fn open(&mut self, label: Word) -> Result<()> {
        let Some(edges) = self.graph.edges.remove(&label) else { return Ok(()) };
        self.graph.block = Some(self.builder.begin_block(Some(label))?);
        for (id, variable) in self.program.variables.iter().enumerate() {
            let first = edges[0].1[id];
            self.graph.registers[id] = if edges.iter().all(|edge| edge.1[id] == first) {
                first
            } else if let Some(sources) =
                edges.iter().map(|edge| Some((edge.1[id]?, edge.0))).collect::<Option<Vec<_>>>()
            {
                let ty = self.type_id(&variable.ty);
                Some(self.builder.phi(ty, None, sources)?)
            } else {
                None
            };
        }
        Ok(())
    }

    /// A merge block must exist even if nothing reaches it.
    fn open_merge(&mut self, label: Word) -> Result<()> {
        if self.graph.edges.contains_key(&label) {
            return self.open(label);
        }
        self.builder.begin_block(Some(label))?;
        Ok(self.builder.unreachable()?)
    }

    /// A loop's header can end only in a branch, and has no room for a second merge instruction.
    fn leave_header(&mut self) -> Result<()> {
        if self.graph.loop_merge.is_some() {
            let next = self.builder.id();
            self.branch(next)?;
            self.open(next)?;
        }
        Ok(())
    }

    fn selection(&mut self, condition: &Expr, arms: [&[Stmt]; 2], tail: &[Stmt]) -> Result<()> {
        let condition = self.value(condition)?;
        self.leave_header()?;
        let merge = self.builder.id();
        let join = if tail.is_empty() { merge } else { self.builder.id() };
        let labels =
            arms.map(|arm| if arm.is_empty() && self.program.style.direct_edges { join } else { self.builder.id() });
        self.builder.selection_merge(merge, SelectionControl::NONE)?;
        self.fork(condition, true, labels[0], labels[1])?;
        self.graph.constructs.push(Construct::If { merge });
        for (label, arm) in labels.into_iter().zip(arms).filter(|(label, _)| *label != join) {
            self.open(label)?;
            self.statements(arm)?;
            self.branch(join)?;
        }
        if join != merge {
            self.open(join)?;
            self.statements(tail)?;
            self.branch(merge)?;
        }
        self.graph.constructs.pop();
        self.open_merge(merge)
    }

    fn switch(&mut self, selector: &Expr, cases: &[Case]) -> Result<()> {
        let selector = self.value(selector)?;
        self.leave_header()?;
        let merge = self.builder.id();
        let (mut labels, mut literals, mut default, mut fallen_into) = (Vec::new(), Vec::new(), merge, false);
        for case in cases {
            let empty = !fallen_into && matches!(case.body[..], [Stmt::Jump(Jump::EndSwitch)]);
            let label = if empty && self.program.style.direct_edges { merge } else { self.builder.id() };
            labels.push(label);
            literals.extend(case.literals.iter().map(|&literal| (Operand::from(literal), label)));
            default = if case.default { label } else { default };
            fallen_into = !matches!(case.body.last(), Some(Stmt::Jump(_)));
        }
        self.builder.selection_merge(merge, SelectionControl::NONE)?;
        self.close(&[&labels[..], &[default]].concat())?;
        self.builder.switch(selector, default, literals)?;
        self.graph.constructs.push(Construct::Switch { merge });
        for (label, case) in labels.into_iter().zip(cases).filter(|(label, _)| *label != merge) {
            self.branch(label)?;
            self.open(label)?;
            self.statements(&case.body)?;
        }
        self.branch(merge)?;
        self.graph.constructs.pop();
        self.open_merge(merge)
    }

    fn repetition(&mut self, whole: &Stmt, body: &[Stmt], latch: &[Stmt], until: Option<&Test>) -> Result<()> {
        self.leave_header()?;
        let [header, merge, latch_label] = [(); 3].map(|()| self.builder.id());
        let entry = self.graph.block.expect("an open block");
        self.branch(header)?;
        self.open(header)?;
        let header_index = self.current_function().blocks.len() - 1;
        let carried = self.header_phis(whole, entry)?;
        self.graph.loop_merge = Some((merge, latch_label));
        if !self.program.style.full_headers {
            self.leave_header()?;
        }
        self.graph.constructs.push(Construct::Loop { merge, latch: latch_label });
        self.statements(body)?;
        self.graph.constructs.pop();

        let latch_in_body = self.program.style.empty_latches && !self.graph.edges.contains_key(&latch_label);
        if latch_in_body {
            self.statements(latch)?;
        }
        if latch_in_body && self.graph.loop_merge.is_some() {
            self.graph.loop_merge = Some((merge, header));
        } else {
            self.branch(latch_label)?;
            self.open(latch_label)?;
            self.statements(if latch_in_body { &[] } else { latch })?;
        }
        match (self.graph.block, until) {
            (Some(_), Some(Test(condition, wanted))) => {
                let condition = self.value(condition)?;
                self.fork(condition, *wanted, merge, header)?;
            }
            (Some(_), None) => self.branch(header)?,
            // Nothing reaches the continue target, but it must still lead back.
            (None, _) => {
                self.graph.block = Some(self.builder.begin_block(Some(latch_label))?);
                carried.iter().try_for_each(|&variable| self.statement(&Stmt::Forget(variable)))?;
                self.branch(header)?;
            }
        }
        let (from, registers) = self.graph.edges.remove(&header).expect("a back edge").remove(0);
        for (phi, variable) in self.current_function().blocks[header_index].instructions.iter_mut().zip(carried) {
            phi.operands.extend([registers[variable].ok_or(Malformed)?, from].map(Operand::IdRef));
        }
        self.open_merge(merge)
    }

    /// Starts a phi for each live register that the loop writes, and lists those registers.
    fn header_phis(&mut self, whole: &Stmt, entry: Word) -> Result<Vec<VariableId>> {
        let mut carried = Vec::new();
        whole.walk(&mut |stmt| match stmt {
            Stmt::Store(place, _) | Stmt::Update(place, ..) => carried.push(place.root()),
            _ => {}
        });
        carried.retain(|&variable| self.graph.registers[variable].is_some());
        carried.sort_unstable();
        carried.dedup();
        for &variable in &carried {
            let ty = self.type_id(&self.program.variables[variable].ty);
            let first = self.graph.registers[variable].map(|value| (value, entry));
            self.graph.registers[variable] = Some(self.builder.phi(ty, None, first)?);
        }
        Ok(carried)
    }
}
