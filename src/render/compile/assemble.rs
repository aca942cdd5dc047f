//! Turns a draft into a program. Results share rows, so that a tile's data stays in the fastest cache.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::draft::{Draft, Reg};
use super::liveness::{Fate, fates, rows_read};
use super::memory::{Memory, check_rows};
use crate::diagnostic::Result;
use crate::render::machine::{Action, Instruction, Program};

pub fn assemble(draft: &Draft, memory: &Memory) -> Result<Program> {
    let read = rows_read(&draft.steps, memory);
    let mut program = Program {
        instructions: Vec::with_capacity(draft.steps.len()),
        memory_rows: read.len(),
        slots: draft.slots.len(),
        has_derivatives: draft.has_derivatives,
        ..Program::default()
    };
    for ((row, cell), _) in (0..).zip(&memory.cells).zip(&read).filter(|(_, read)| **read) {
        match cell.fixed {
            Some(word) => program.constants.push((row, word)),
            None => program.resets.push((row, 0)),
        }
    }

    let mut rows = Rows { count: read.len() as u32, ..Rows::default() };
    let zero = rows.constant(0);
    let mut homes = vec![0; draft.steps.len()];
    let mut positions = Vec::with_capacity(draft.steps.len());
    for ((index, step), fate) in draft.steps.iter().enumerate().zip(fates(&draft.steps, memory, &read)) {
        positions.push(program.instructions.len() as u32);
        let target = match fate {
            Fate::Dropped => continue,
            Fate::InPlace(row) => {
                homes[index] = row;
                continue;
            }
            Fate::Effect => 0,
            Fate::Until(last) => rows.lease(index as u32, last),
            Fate::Kept => rows.lease(index as u32, index as u32),
        };
        let sources = step.sources.map(|source| match source {
            Reg::ZERO => zero,
            Reg::Constant(word) => rows.constant(word),
            Reg::Result(origin) => homes[origin as usize],
        });
        match step.action {
            Action::Input(row) => program.inputs = program.inputs.max(row as usize + 1),
            Action::Export(row) => program.outputs = program.outputs.max(row as usize + 1),
            _ => {}
        }
        let action = match step.action {
            Action::Repeat(start) => Action::Repeat(positions[start as usize]),
            other => other,
        };
        program.instructions.push(Instruction { action, sources, target });
        homes[index] = target;
        if fate == Fate::Kept {
            homes[index] = rows.fresh();
            program.resets.push((homes[index], 0));
            program.instructions.push(Instruction {
                action: Action::Store(homes[index]),
                sources: [target; 3],
                target,
            });
        } else if matches!(action, Action::Return) {
            // A caller's results outlast its calls, so functions share no rows.
            rows.free.clear();
            rows.leased.clear();
        }
    }

    program.rows = rows.count as usize;
    check_rows(program.rows)?;
    program.constants.extend(rows.constants.into_iter().map(|(word, row)| (row, word)));
    program.functions = draft.functions.iter().map(|&start| positions[start as usize]).collect();
    link_skips(&mut program.instructions, |slot| positions[draft.slots[slot as usize] as usize]);
    Ok(program)
}

/// Points each control instruction at the next one for which pixels may be waiting.
fn link_skips(instructions: &mut [Instruction], waiting_from: impl Fn(u32) -> u32) {
    let mut ahead: Vec<(u32, u32)> = Vec::new();
    for (position, instruction) in (0..instructions.len() as u32).zip(instructions).rev() {
        if !instruction.action.is_control() {
            continue;
        }
        while ahead.last().is_some_and(|&(_, from)| from > position) {
            ahead.pop();
        }
        instruction.target = ahead.last().map_or(position + 1, |&(next, _)| next);
        match instruction.action {
            Action::Resume(slot) => ahead.push((position, waiting_from(slot))),
            Action::Return => ahead.push((position, 0)),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Rows {
    count: u32,
    constants: FxHashMap<u32, u32>,
    free: Vec<u32>,
    /// Rows in use, by the last position that reads them.
    leased: BinaryHeap<(Reverse<u32>, u32)>,
}

impl Rows {
    fn fresh(&mut self) -> u32 {
        self.count += 1;
        self.count - 1
    }

    fn constant(&mut self, word: u32) -> u32 {
        *self.constants.entry(word).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }

    fn lease(&mut self, now: u32, until: u32) -> u32 {
        while let Some(&(Reverse(last), row)) = self.leased.peek()
            && last < now
        {
            self.leased.pop();
            self.free.push(row);
        }
        let row = self.free.pop().unwrap_or_else(|| self.fresh());
        self.leased.push((Reverse(until), row));
        row
    }
}
