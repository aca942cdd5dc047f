//! Reads a selection that only computes a value as a select, so that it never becomes blocks and a variable.
//!
//! This is how compilers spell `&&` and `||`. `passes::simplify::temporaries` finds the choices that need to know more,
//! such as what a call does.
//!
//! ```text
//! h: branch c ? a : m;   a: x = ...; branch m;   m: phi(c from h, x from a)   =>   h: x = ...; c ? x : c
//! ```

use std::ops::Range;

use rspirv::spirv;

use super::Reader;
use super::blocks::{Block, End};
use super::ids::Definition;
use super::stream::{Instruction, Stream};
use crate::diagnostic::Result;
use crate::ir::*;

/// Keeps nested choices from going over the same uses again and again.
const MOST_FAR_USES: usize = 4 * LONGEST_CHOICE;

/// The latest blocks: a header, one or two arms, and their merge.
struct Choice {
    header: usize,
    condition: Value,
    /// The ids of the values if true and if false.
    sources: [u32; 2],
}

impl Reader<'_> {
    /// The select that a phi stands for, if any. The blocks of its selection then become one.
    pub(super) fn choice(&mut self, phi: Instruction, ty: Type, sources: &[u32]) -> Result<Option<Value>> {
        let choice = self.find_choice(sources).filter(|_| ty.scalar().is_some() && self.is_last_phi(phi));
        let Some(Choice { header, condition, sources: [if_true, if_false] }) = choice else { return Ok(None) };
        let (arms_ids, merge) =
            (self.body.blocks[header + 1].first_id, self.body.blocks[self.body.blocks.len() - 1].id);
        self.body.resume(header);
        let (if_true, if_false) = (self.typed(if_true, ty)?, self.typed(if_false, ty)?);
        // What an arm defines does not dominate the code after it.
        self.ids.retire(&self.body.own_ids[arms_ids..]);
        self.body.own_ids.truncate(arms_ids);
        self.body.own_ids.push(merge);
        self.ids.slot(merge)?.definition = Definition::Resumption(header as u32);
        Ok(Some(self.m.select(condition, if_true, if_false)))
    }

    fn find_choice(&self, sources: &[u32]) -> Option<Choice> {
        let body = &self.body;
        let (&[first, first_from, second, second_from], [.., before, _, merge]) = (sources, &body.blocks[..]) else {
            return None;
        };
        let arms = if matches!(before.end, End::Conditional(_)) { 1 } else { 2 };
        let header = body.blocks.len().checked_sub(arms + 2)?;
        let Block { end: End::Conditional(condition), continue_target: None, .. } = body.blocks[header] else {
            return None;
        };
        let first_arm = &body.blocks[header + 1];
        let (code, far_uses) = (&self.m.code[first_arm.code.start..], &body.far_uses[first_arm.first_far_use..]);
        if body.blocks[header].merge != Some(merge.id)
            || merge.has_phis
            || code.len() > LONGEST_CHOICE
            || far_uses.len() > MOST_FAR_USES
            || !code.iter().all(|&stmt| self.m.can_run_anyway(stmt, body.has_loop))
        {
            return None;
        }
        // Anything that breaks the rules is left for the structurer to refuse.
        let arms_values = first_arm.first_value..merge.first_value;
        let strays = |value: Value, user: usize| arms_values.contains(&value) && !self.values_of(user).contains(&value);
        let edge = |index: usize| {
            let block = self.way_to_merge(header, body.successors(header as u32)[index].block)?;
            let comes_from = |&(_, from): &(u32, u32)| self.block_that_ends(from) == Some(block as u32);
            let (source, _) = [(first, first_from), (second, second_from)].into_iter().find(comes_from)?;
            match self.definition(source) {
                Definition::Value(value) if !strays(value, block) => Some((source, block)),
                Definition::Held(..) => Some((source, block)),
                _ => None,
            }
        };
        let ((if_true, true_block), (if_false, false_block)) = (edge(0)?, edge(1)?);
        let fits = true_block.min(false_block) == header + arms - 1 && true_block.max(false_block) == header + arms;
        (fits && !far_uses.iter().any(|&(value, user)| strays(value, user as usize))).then_some(Choice {
            header,
            condition,
            sources: [if_true, if_false],
        })
    }

    fn values_of(&self, block: usize) -> Range<Value> {
        let first = |block: usize| self.body.blocks.get(block).map_or(Value(u32::MAX), |block| block.first_value);
        first(block)..first(block + 1)
    }

    /// The block from which the header's branch to `target` gets to the merge: the header itself, or a plain arm.
    fn way_to_merge(&self, header: usize, target: u32) -> Option<usize> {
        let merge = self.body.blocks[header].merge?;
        if target == merge {
            return Some(header);
        }
        let Definition::Block(arm) = self.definition(target) else { return None };
        let Block { merge: None, has_phis: false, .. } = self.body.blocks[arm as usize] else { return None };
        matches!(self.body.successors(arm), [only] if only.block == merge).then_some(arm as usize)
    }

    fn is_last_phi(&self, phi: Instruction) -> bool {
        let mut stream = Stream::new(self.words, phi.offset as usize + 1 + phi.operands.len());
        while let Ok(Some(next)) = stream.next_instruction() {
            if !self.says_nothing(next) {
                return next.op != spirv::Op::Phi;
            }
        }
        true
    }
}
