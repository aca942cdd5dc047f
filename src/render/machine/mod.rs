//! Runs a flat program over a picture, in tiles of 8x8 pixels.

mod kernel;
mod mask;
mod program;
mod threads;
mod tile;

pub(super) use kernel::kernel;
pub use kernel::{DERIVATIVE_X, DERIVATIVE_Y, Kernel, LANES, Row, RowFn, SIDE, Word};
pub use mask::{Mask, whole_quads};
pub use program::{Action, Instruction, Program, Slot};
pub(super) use threads::share_out;
pub(super) use tile::{Machine, OutOfSteps, POSITION_ROWS};

use super::table::Texels;
use crate::diagnostic::Result;

#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    pub width: u32,
    pub height: u32,
    pub max_steps: u64,
    pub threads: usize,
}

/// The picture's bytes. Threads take one band of tiles at a time.
pub(super) fn paint(program: &Program, texels: &Texels, canvas: Canvas) -> Result<Vec<u8>> {
    let (width, height) = (canvas.width as usize, canvas.height as usize);
    let mut pixels = vec![[0; 4]; width * height];
    share_out(
        pixels.chunks_mut(width * SIDE).enumerate(),
        canvas,
        || Machine::new(program, texels),
        |machine, (at, band)| paint_band(machine, band, at * SIDE, canvas, program.has_derivatives),
    )?;
    Ok(pixels.into_flattened())
}

fn paint_band(
    machine: &mut Machine<'_>,
    band: &mut [[u8; 4]],
    top: usize,
    canvas: Canvas,
    whole_quads: bool,
) -> std::result::Result<(), OutOfSteps> {
    let width = canvas.width as usize;
    for left in (0..width).step_by(SIDE) {
        let columns = SIDE.min(width - left);
        let visible = mask::rectangle(columns, band.len() / width);
        let running = if whole_quads { mask::whole_quads(visible) } else { visible };
        let colors = machine.run(Some([left, top]), running, canvas.max_steps)?;
        for (line, colors) in band.chunks_mut(width).zip(colors.as_chunks::<SIDE>().0) {
            line[left..][..columns].copy_from_slice(&colors.map(u32::to_le_bytes)[..columns]);
        }
    }
    Ok(())
}
