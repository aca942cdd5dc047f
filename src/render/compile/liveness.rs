//! Finds out, in one backward sweep, which steps are needed and how long their results must last.

use super::draft::{Reg, Step};
use super::memory::Memory;
use crate::render::machine::Action;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Dropped,
    /// It runs, and gives no result.
    Effect,
    /// Its result is needed up to this position.
    Until(u32),
    /// Its result is read after its loop, so a pixel that has left the loop must keep its own.
    Kept,
    /// It loads this row, which does not change while the result is needed, so its readers go there themselves.
    InPlace(u32),
}

/// For each row of memory, whether anything may read it.
pub fn rows_read(steps: &[Step], memory: &Memory) -> Vec<bool> {
    let mut read = vec![!memory.transparent; memory.cells.len()];
    let mut gathered = vec![false; memory.variable_count()];
    for step in steps {
        match step.action {
            Action::Load(row) => read[row as usize] = true,
            Action::Gather(row) => gathered[memory.cells[row as usize].variable as usize] = true,
            _ => {}
        }
    }
    for (read, cell) in read.iter_mut().zip(&memory.cells) {
        *read |= gathered[cell.variable as usize];
    }
    read
}

pub fn fates(steps: &[Step], memory: &Memory, read: &[bool]) -> Vec<Fate> {
    const NEVER: u32 = u32::MAX;
    let variable = |row: u32| memory.cells[row as usize].variable as usize;
    let mut fates = vec![Fate::Dropped; steps.len()];
    let mut last_use = vec![0; steps.len()];
    let (mut next_store, mut next_load) = (vec![NEVER; read.len()], vec![NEVER; read.len()]);
    let mut next_scatter = vec![NEVER; memory.variable_count()];
    let mut next_gather = next_scatter.clone();
    let mut next_control = NEVER;
    // The first and last positions of the loops around the step, outermost first.
    let mut loops: Vec<(u32, u32)> = Vec::new();

    for (index, step) in steps.iter().enumerate().rev() {
        let position = index as u32;
        while loops.last().is_some_and(|&(start, _)| start > position) {
            loops.pop();
        }
        let needed_until = last_use[index];
        let fate = match step.action {
            Action::Store(row) if memory.transparent => {
                let next_look = next_control.min(next_load[row as usize]).min(next_gather[variable(row)]);
                if read[row as usize] && next_store[row as usize] >= next_look { Fate::Effect } else { Fate::Dropped }
            }
            action if !action.gives_result() => Fate::Effect,
            _ if needed_until == 0 => Fate::Dropped,
            _ if loops.last().is_some_and(|&(_, end)| needed_until > end) => Fate::Kept,
            Action::Load(row)
                if memory.transparent && next_store[row as usize].min(next_scatter[variable(row)]) >= needed_until =>
            {
                Fate::InPlace(row)
            }
            _ => Fate::Until(needed_until),
        };
        fates[index] = fate;
        if fate == Fate::Dropped {
            continue;
        }
        match step.action {
            Action::Load(row) => next_load[row as usize] = position,
            Action::Store(row) => next_store[row as usize] = position,
            Action::Gather(row) => next_gather[variable(row)] = position,
            Action::Scatter(row) => next_scatter[variable(row)] = position,
            Action::Repeat(start) => loops.push((start, position)),
            _ => {}
        }
        if step.action.is_control() {
            next_control = position;
        }
        for source in step.sources {
            if let Reg::Result(origin) = source {
                // A result from before a loop is needed on every trip.
                let entered_since = loops.get(loops.partition_point(|&(start, _)| start <= origin));
                let until = entered_since.map_or(position, |&(_, end)| end);
                last_use[origin as usize] = until.max(last_use[origin as usize]);
            }
        }
    }
    fates
}
