//! Where in a function the contents of a variable may still be read.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use crate::ir::*;

/// How many stretches may be looked at for each statement. Variables that are left over stay as they are.
const FUEL_PER_STATEMENT: usize = 16;
const LEAST_FUEL: usize = 4096;

/// What the statement at a position does with a variable.
#[derive(Clone, Copy)]
pub enum Touch {
    Reads(u32),
    /// It writes a part, or may write.
    Changes(u32),
    Overwrites(u32),
}

/// In the order of the statements. The module must be forwarded.
pub fn each_touch(m: &Module, body: &[Stmt], mut visit: impl FnMut(VariableId, Touch)) {
    for (position, &stmt) in (0u32..).zip(body) {
        let overwritten = match stmt {
            Stmt::Store(place, _) => matches!(m.op(place), Op::Variable(_)).then_some(place),
            _ => None,
        };
        // A loop's header is read again on each trip.
        let read_at = position + u32::from(stmt.opens_loop());
        for tree in m.trees_of(stmt).filter(|&tree| Some(tree) != overwritten) {
            m.each_variable(tree, &mut |variable| visit(variable, Touch::Reads(read_at)));
            m.written_arguments(tree).for_each(|variable| visit(variable, Touch::Changes(position)));
        }
        if let Stmt::Store(place, _) = stmt
            && let Some(variable) = m.root(place)
        {
            visit(variable, if overwritten.is_some() { Touch::Overwrites(position) } else { Touch::Changes(position) });
        }
    }
}

#[derive(Default)]
pub struct Life {
    /// The first and last of each run of statements before which the contents matter.
    runs: BTreeMap<u32, u32>,
    writes: BTreeSet<u32>,
}

impl Life {
    pub fn size(&self) -> usize {
        self.runs.len() + self.writes.len()
    }

    fn extend(&mut self, mut first: u32, mut last: u32) {
        while let Some((&start, &end)) = self.runs.range(..=last + 1).next_back().filter(|run| run.1 + 1 >= first) {
            self.runs.remove(&start);
            (first, last) = (first.min(start), last.max(end));
        }
        self.runs.insert(first, last);
    }

    pub fn absorb(&mut self, other: Life) {
        other.runs.into_iter().for_each(|(first, last)| self.extend(first, last));
        self.writes.extend(other.writes);
    }

    /// Whether either is written while the other matters, other than by a copy. The work grows with `other` only.
    pub fn clashes(&self, other: &Life, mut is_copy: impl FnMut(u32) -> bool) -> bool {
        let outlives = |write: &&u32| self.runs.range(..=**write + 1).next_back().is_some_and(|run| run.1 > write);
        let during = other.runs.iter().flat_map(|(&first, &last)| self.writes.range(first.saturating_sub(1)..last));
        other.writes.iter().filter(outlives).chain(during).any(|&write| !is_copy(write))
    }
}

/// How control gets from one stretch of plain statements to the next. A stretch ends with a statement of control.
pub struct Flow {
    /// For each position, where its stretch starts.
    starts: Vec<u32>,
    /// The start of a stretch, and a statement that leads there. Sorted.
    edges: Vec<(u32, u32)>,
    /// For each start, the last search that came by.
    searched_by: Vec<u32>,
    searches: u32,
    fuel: usize,
}

impl Flow {
    pub fn new(body: &[Stmt]) -> Flow {
        let (mut partners, mut edges, mut starts) = (Vec::new(), Vec::new(), Vec::with_capacity(body.len() + 1));
        match_constructs(body, &mut partners);
        let (mut start, mut open) = (0, SmallVec::<[(Label, u32, u32); 8]>::new());
        for (position, &stmt) in (0u32..).zip(body) {
            starts.push(start);
            if stmt.is_plain() {
                continue;
            }
            start = position + 1;
            let mut leads_past = |other: u32| edges.push((other + 1, position));
            let partner = partners[position as usize];
            match stmt {
                Stmt::If(_) | Stmt::For(..) => [position, partner].into_iter().for_each(leads_past),
                Stmt::Else => leads_past(partner),
                Stmt::Switch(..) => {
                    let next_arm = |&arm: &u32| body[arm as usize].divides().then(|| partners[arm as usize]);
                    std::iter::successors(Some(partner), next_arm).for_each(leads_past);
                }
                Stmt::Exit(label) | Stmt::Continue(label) | Stmt::EndLoop(label) => {
                    let &(_, opening, end) = open.iter().rfind(|it| it.0 == label).unwrap_or(&(label, 0, 0));
                    if stmt != Stmt::Exit(label) {
                        leads_past(opening);
                    }
                    if stmt == Stmt::Exit(label) || matches!(body[opening as usize], Stmt::For(..)) {
                        leads_past(end);
                    }
                }
                Stmt::Return(_) | Stmt::Discard => {}
                _ => leads_past(position),
            }
            open.extend(stmt.label().map(|it| (it, position, end_of(body, &partners, position as usize) as u32)));
            if stmt.closes() && stmt != Stmt::EndIf {
                open.pop();
            }
        }
        starts.push(start);
        edges.sort_unstable();
        let fuel = LEAST_FUEL + FUEL_PER_STATEMENT * body.len();
        Flow { searched_by: vec![0; starts.len()], starts, edges, searches: 0, fuel }
    }

    /// Follows each read back to the statements that overwrite the variable. `None` if that takes too long.
    pub fn life(&mut self, touches: impl Iterator<Item = Touch>) -> Option<Life> {
        let (mut life, mut pending, mut overwrites) =
            (Life::default(), SmallVec::<[u32; 8]>::new(), SmallVec::<[u32; 8]>::new());
        for touch in touches {
            match touch {
                Touch::Reads(position) => pending.push(position),
                Touch::Changes(position) => drop(life.writes.insert(position)),
                Touch::Overwrites(position) => overwrites.push(position),
            }
        }
        life.writes.extend(&overwrites);
        self.searches += 1;
        while let Some(position) = pending.pop() {
            self.fuel = self.fuel.checked_sub(1)?;
            let start = self.starts[position as usize];
            let earlier = &overwrites[..overwrites.partition_point(|&write| write < position)];
            let write = earlier.last().filter(|&&write| write >= start);
            life.extend(write.map_or(start, |write| write + 1), position);
            if write.is_none()
                && std::mem::replace(&mut self.searched_by[start as usize], self.searches) != self.searches
            {
                let edges = &self.edges[self.edges.partition_point(|edge| edge.0 < start)..];
                pending.extend(edges.iter().take_while(|edge| edge.0 == start).map(|edge| edge.1));
            }
        }
        Some(life)
    }
}
