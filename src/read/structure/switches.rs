//! Places the cases of a switch, each after the one that falls into it.

use super::{NOWHERE, Structurer, Task};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::read::blocks::Target;
use crate::read::flow_graph::NONE;

impl Structurer<'_, '_> {
    fn has_copies(&self, edge: (u32, u32)) -> bool {
        self.reader.body.copies.binary_search_by_key(&edge, |copy| copy.edge).is_ok()
    }

    /// Marks the targets that belong inside the switch, and which of them fall into which.
    pub(super) fn find_cases(&mut self, header: u32) {
        let body = &self.reader.body;
        for &Target { block: case, .. } in body.successors(header) {
            let node = body.graph.node(case);
            let placement = &mut self.placements[case as usize];
            if node.dominator != header || Some(case) == body.blocks[header as usize].merge || placement.is_case {
                continue;
            }
            placement.is_case = true;
            let mut source = node.latest_source;
            while source != header && source != NONE && body.graph.node(source).dominator != header {
                source = body.graph.node(source).dominator;
            }
            if source != header && source != NONE && self.placements[source as usize].falls_into.is_none() {
                self.placements[source as usize].falls_into = Some(case);
                self.placements[case as usize].is_fallen_into = true;
            }
        }
    }

    pub(super) fn switch(&mut self, from: u32, selector: Value) -> Result<()> {
        let label = self.reader.m.new_label();
        let mut cases = self.reader.body.successors(from).to_vec();
        let default = cases.remove(0).block;
        cases.sort_by_key(|target| target.block);
        let mut targets: Vec<u32> = cases.iter().map(|target| target.block).chain([default]).collect();
        targets.dedup();
        let placements = &self.placements;
        let is_case =
            |block: u32| placements[block as usize].is_case && self.reader.body.graph.node(block).dominator == from;
        let chain = |head: u32| {
            std::iter::successors(Some(head), |&case| placements[case as usize].falls_into.filter(|_| is_case(case)))
        };
        let mut heads: Vec<u32> =
            targets.iter().copied().filter(|&to| !is_case(to) || !placements[to as usize].is_fallen_into).collect();
        heads.sort_by_cached_key(|&head| chain(head).any(|case| case == default));

        // Nothing reads a phi of the merge or of a case before the switch, so these copies can run for every case.
        let merge = self.reader.body.blocks[from as usize].merge;
        let copies_early = |to: u32| Some(to) == merge || (is_case(to) && placements[to as usize].is_join);
        let early = targets.iter().filter(|&&to| copies_early(to) && self.has_copies((from, to)));
        let mut tasks: Vec<Task> = early.map(|&to| Task::Copies(from, to)).collect();
        tasks.push(Task::Emit(Stmt::Switch(label, selector)));
        let mut placed = 0;
        for to in heads.into_iter().flat_map(chain) {
            placed += 1;
            if to == default && Some(to) == merge {
                continue;
            }
            let first = cases.partition_point(|target| target.block < to);
            let literals = cases[first..].iter().take_while(|target| target.block == to);
            tasks.extend(literals.map(|target| Task::Emit(Stmt::Case(target.case))));
            tasks.extend((to == default).then_some(Task::Emit(Stmt::Default)));
            tasks.extend((!copies_early(to)).then_some(Task::Copies(from, to)));
            match placements[to as usize].falls_into {
                _ if !is_case(to) => tasks.push(Task::Jump(from, to, NOWHERE)),
                Some(next) => tasks.extend([Task::Open(next), Task::Place(to, next), Task::Close(next)]),
                None => tasks.push(Task::Place(to, NOWHERE)),
            }
        }
        tasks.push(Task::Emit(Stmt::EndSwitch(label)));
        if Some(default) == merge {
            tasks.push(Task::Jump(from, default, NOWHERE));
        }
        if placed != targets.len() {
            return Err(self.unstructured());
        }
        self.tasks.extend(tasks.iter().rev());
        Ok(())
    }
}
