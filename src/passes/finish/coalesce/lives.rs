//! Where in a function the contents of a variable may still be read.

use smallvec::SmallVec;

use crate::ir::*;

/// How many stretches may be looked at for each statement. Variables that are left over stay as they are.
const FUEL_PER_STATEMENT: usize = 16;
const LEAST_FUEL: usize = 4096;
/// This keeps the work of a merge in step with the smaller of the two lives.
const MOST_DISPLACED: usize = 1024;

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

/// Both lists are sorted.
#[derive(Default)]
pub struct Life {
    /// The first and last of each run of statements before which the contents matter. No two touch.
    runs: SmallVec<[(u32, u32); 4]>,
    writes: SmallVec<[u32; 4]>,
}

impl Life {
    pub fn size(&self) -> usize {
        self.runs.len() + self.writes.len()
    }

    /// How many of its runs and writes would have to move to make room for `other`'s.
    fn displaced_by(&self, other: &Life) -> [usize; 2] {
        let runs =
            other.runs.first().map_or(0, |run| self.runs.len() - self.runs.partition_point(|own| own.1 + 1 < run.0));
        let writes =
            other.writes.first().map_or(0, |write| self.writes.len() - self.writes.partition_point(|own| own < write));
        [runs, writes]
    }

    pub fn is_cheap_to_absorb(&self, other: &Life) -> bool {
        self.displaced_by(other).iter().sum::<usize>() <= MOST_DISPLACED + other.size()
    }

    pub fn absorb(&mut self, other: &Life) {
        let [runs, writes] = self.displaced_by(other);
        let (first_run, first_write) = (self.runs.len() - runs, self.writes.len() - writes);
        self.runs.extend_from_slice(&other.runs);
        self.writes.extend_from_slice(&other.writes);
        self.put_in_order(first_run, first_write);
    }

    /// From these indices on.
    fn put_in_order(&mut self, first_run: usize, first_write: usize) {
        self.writes[first_write..].sort_unstable();
        self.runs[first_run..].sort_unstable();
        let mut last = first_run;
        for index in first_run + 1..self.runs.len() {
            let run = self.runs[index];
            if run.0 <= self.runs[last].1 + 1 {
                self.runs[last].1 = self.runs[last].1.max(run.1);
            } else {
                last += 1;
                self.runs[last] = run;
            }
        }
        self.runs.truncate(last + 1);
    }

    /// Whether either is written while the other matters, other than by a copy. The work grows with `other` only.
    pub fn clashes(&self, other: &Life, mut is_copy: impl FnMut(u32) -> bool) -> bool {
        // Two references of one call matter inside it, even if neither does afterwards.
        if other.writes.iter().any(|write| self.writes.binary_search(write).is_ok()) {
            return true;
        }
        let outlives = |write: &&u32| {
            self.runs[..self.runs.partition_point(|run| run.0 <= **write + 1)].last().is_some_and(|run| run.1 > **write)
        };
        let during = other.runs.iter().flat_map(|&(first, last)| {
            let later = &self.writes[self.writes.partition_point(|&write| write + 1 < first)..];
            later.iter().take_while(move |&&write| write < last)
        });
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
        let (mut partners, mut edges, mut starts) = (Vec::new(), with_room(0), Vec::with_capacity(body.len() + 1));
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
                Touch::Changes(position) => life.writes.push(position),
                Touch::Overwrites(position) => overwrites.push(position),
            }
        }
        life.writes.extend_from_slice(&overwrites);
        self.searches += 1;
        while let Some(position) = pending.pop() {
            self.fuel = self.fuel.checked_sub(1)?;
            let start = self.starts[position as usize];
            let earlier = &overwrites[..overwrites.partition_point(|&write| write < position)];
            let write = earlier.last().filter(|&&write| write >= start);
            life.runs.push((write.map_or(start, |write| write + 1), position));
            if write.is_none()
                && std::mem::replace(&mut self.searched_by[start as usize], self.searches) != self.searches
            {
                let edges = &self.edges[self.edges.partition_point(|edge| edge.0 < start)..];
                pending.extend(edges.iter().take_while(|edge| edge.0 == start).map(|edge| edge.1));
            }
        }
        life.put_in_order(0, 0);
        Some(life)
    }
}
