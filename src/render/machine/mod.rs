//! Runs a flat program over a picture, in tiles of 8x8 pixels.

mod kernel;
mod mask;
mod program;
mod tile;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

pub(super) use kernel::kernel;
pub use kernel::{DERIVATIVE_X, DERIVATIVE_Y, Kernel, LANES, Row, RowFn, SIDE, Word};
pub use program::{Action, Instruction, Program, Slot};
use tile::{Machine, OutOfSteps};

use super::table::Texels;
use crate::diagnostic::Result;
use crate::{Code, Error};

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
    let bands = Mutex::new(pixels.chunks_mut(width * SIDE).zip((0..).step_by(SIDE)));
    let failed = AtomicBool::new(false);
    let work = || {
        let mut machine = Machine::new(program, texels);
        while !failed.load(Ordering::Relaxed)
            && let Some((band, top)) = bands.lock().ok().and_then(|mut bands| bands.next())
        {
            if paint_band(&mut machine, band, top, canvas, program.has_derivatives).is_err() {
                failed.store(true, Ordering::Relaxed);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..canvas.threads.min(height.div_ceil(SIDE)) {
            // If the system has no thread to spare, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    if failed.into_inner() {
        let message = format!("the shader was still running at the limit of {} steps", canvas.max_steps);
        return Err(Error::new(Code::Limit, message)
            .with_help("check the inputs that end its loops, or raise the limit with `--max-steps`"));
    }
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
        let colors = machine.run([left, top], running, canvas.max_steps)?;
        for (line, colors) in band.chunks_mut(width).zip(colors.as_chunks::<SIDE>().0) {
            line[left..][..columns].copy_from_slice(&colors.map(u32::to_le_bytes)[..columns]);
        }
    }
    Ok(())
}
