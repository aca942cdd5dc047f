//! Runs a program for one tile after another.

use super::mask::{self, Mask};
use super::{Action, Instruction, LANES, Program, Row, SIDE};
use crate::render::table::Texels;

pub struct OutOfSteps;

/// The first input rows hold the position, where the lanes are not a tile of the picture.
pub const POSITION_ROWS: usize = 2;

/// One thread's state.
pub(in crate::render) struct Machine<'a> {
    program: &'a Program,
    texels: &'a Texels,
    words: Vec<u32>,
    parked: Vec<Mask>,
    returns: Vec<usize>,
    pub inputs: Vec<Row>,
    pub outputs: Vec<Row>,
    /// The lanes that the last run did not discard.
    pub survivors: Mask,
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, texels: &'a Texels) -> Self {
        let mut words = vec![0; (program.rows + 1) * LANES];
        fill(aligned_rows(&mut words), &program.constants);
        let [inputs, outputs] = [program.inputs.max(POSITION_ROWS), program.outputs].map(|rows| vec![[0; LANES]; rows]);
        let parked = vec![0; program.slots];
        Machine { program, texels, words, parked, returns: Vec::new(), inputs, outputs, survivors: 0 }
    }

    /// The colours of the `running` pixels of the tile whose first pixel is at `corner`, or of those in `inputs`.
    pub fn run(&mut self, corner: Option<[usize; 2]>, mut running: Mask, max_steps: u64) -> Result<Row, OutOfSteps> {
        let Machine { program, texels, words, parked, returns, inputs, outputs, survivors } = self;
        *survivors = 0;
        let rows = aligned_rows(words);
        fill(rows, &program.resets);
        let mut colors = [0; LANES];
        let mut writer = Writer { mask: 0, expanded: [0; LANES] };
        let (mut discarded, mut demoted): (Mask, Mask) = (0, 0);
        let (mut next, mut steps) = (0, 0);
        while let Some(&Instruction { action, sources, target }) = program.instructions.get(next) {
            next += 1;
            steps += 1;
            let ([a, b, c], target) = (sources.map(|row| row as usize), target as usize);
            if let Action::Compute(kernel) = action {
                let (out, others) = split(rows, target);
                kernel(out, others.get(a), others.get(b), others.get(c));
                continue;
            }
            // A discarded pixel follows its quad, as on a GPU, so that the others keep their derivatives.
            let written = || if discarded == 0 { running } else { running | discarded & mask::whole_quads(running) };
            match action {
                Action::Compute(_) => {}
                Action::Position(axis) => {
                    rows[target] = corner.map_or_else(|| inputs[axis as usize], |at| centres(at, axis))
                }
                Action::Input(row) => rows[target] = inputs[row as usize],
                Action::Export(row) => outputs[row as usize] = rows[a],
                Action::Texel(offset) => {
                    let (out, others) = split(rows, target);
                    for (out, position) in out.iter_mut().zip(others.get(a)) {
                        *out = texels.word(position.wrapping_add(offset));
                    }
                }
                Action::Load(row) => rows.copy_within(row as usize..=row as usize, target),
                Action::Gather(first) => rows[target] = gather(&rows[first as usize..program.memory_rows], &rows[a]),
                Action::Store(row) => writer.store(rows, row as usize, a, written()),
                Action::Scatter(first) => {
                    let (offsets, values) = (rows[a], rows[b]);
                    scatter(&mut rows[first as usize..program.memory_rows], &offsets, &values, written());
                }
                Action::Output => {
                    *survivors = running & !demoted;
                    mask::expand(*survivors, &mut colors);
                    colors.iter_mut().zip(&rows[a]).for_each(|(kept, color)| *kept &= color);
                }
                Action::Park(slot) => parked[slot as usize] |= std::mem::take(&mut running),
                Action::ParkIf(slot, wanted) => {
                    let truth = mask::of_row(&rows[a]);
                    let leaving = running & if wanted { truth } else { !truth };
                    parked[slot as usize] |= leaving;
                    running &= !leaving;
                }
                Action::Resume(slot) => running |= std::mem::take(&mut parked[slot as usize]),
                Action::Repeat(_) | Action::Call(_) | Action::Return if steps > max_steps => return Err(OutOfSteps),
                Action::Repeat(start) => next = start as usize,
                Action::Call(function) => {
                    returns.push(std::mem::replace(&mut next, program.functions[function as usize] as usize));
                }
                Action::Return => {
                    next = returns.pop().unwrap_or(usize::MAX);
                    continue;
                }
                Action::Discard => discarded |= std::mem::take(&mut running),
                Action::Demote => demoted |= running,
            }
            if running == 0 {
                next = target;
            }
        }
        Ok(colors)
    }
}

/// The rows start on a cache line, which costs at most one of them.
fn aligned_rows(words: &mut [u32]) -> &mut [Row] {
    let padding = words.as_ptr().addr().wrapping_neg() % 64 / size_of::<u32>();
    words[padding..].as_chunks_mut().0
}

fn fill(rows: &mut [Row], words: &[(u32, u32)]) {
    for &(row, word) in words {
        rows[row as usize] = [word; LANES];
    }
}

/// All rows but one.
struct Others<'a> {
    before: &'a [Row],
    after: &'a [Row],
}

impl Others<'_> {
    #[inline(always)]
    fn get(&self, row: usize) -> &Row {
        if row < self.before.len() { &self.before[row] } else { &self.after[row - self.before.len() - 1] }
    }
}

#[inline(always)]
fn split(rows: &mut [Row], row: usize) -> (&mut Row, Others<'_>) {
    let (before, rest) = rows.split_at_mut(row);
    let (one, after) = rest.split_at_mut(1);
    (&mut one[0], Others { before, after })
}

fn centres(corner: [usize; 2], axis: u32) -> Row {
    let (start, stride) = if axis == 0 { (corner[0], 1) } else { (corner[1], SIDE) };
    let line: [u32; SIDE] = std::array::from_fn(|offset| ((start + offset) as f32 + 0.5).to_bits());
    std::array::from_fn(|lane| line[lane >> stride.trailing_zeros() & (SIDE - 1)])
}

fn gather(memory: &[Row], offsets: &Row) -> Row {
    let all_same = offsets.iter().fold(0, |differing, offset| differing | offset ^ offsets[0]) == 0;
    match memory.get(offsets[0] as usize) {
        Some(row) if all_same => *row,
        _ => std::array::from_fn(|lane| memory.get(offsets[lane] as usize).map_or(0, |row| row[lane])),
    }
}

fn scatter(memory: &mut [Row], offsets: &Row, values: &Row, written: Mask) {
    for lane in (0..LANES).filter(|lane| written >> lane & 1 != 0) {
        if let Some(row) = memory.get_mut(offsets[lane] as usize) {
            row[lane] = values[lane];
        }
    }
}

/// Stores come in runs under one mask, so its expansion is kept.
struct Writer {
    mask: Mask,
    expanded: Row,
}

impl Writer {
    fn store(&mut self, rows: &mut [Row], to: usize, from: usize, written: Mask) {
        let Ok([to, from]) = rows.get_disjoint_mut([to, from]) else { return };
        if written == Mask::MAX {
            *to = *from;
            return;
        }
        if self.mask != written {
            self.mask = written;
            mask::expand(written, &mut self.expanded);
        }
        blend(to, from, &self.expanded);
    }
}

fn blend(to: &mut Row, from: &Row, chosen: &Row) {
    for lane in 0..LANES {
        to[lane] ^= (to[lane] ^ from[lane]) & chosen[lane];
    }
}
