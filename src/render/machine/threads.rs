//! Shares independent jobs out among threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::{Canvas, OutOfSteps};
use crate::diagnostic::Result;
use crate::{Code, Error};

/// Each thread makes one state for all of its jobs. With one thread, none is started.
pub fn share_out<Job, State>(
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    canvas: Canvas,
    new_state: impl Fn() -> State + Sync,
    run: impl Fn(&mut State, Job) -> std::result::Result<(), OutOfSteps> + Sync,
) -> Result<()> {
    let (threads, jobs, failed) = (canvas.threads.min(jobs.len()), Mutex::new(jobs), AtomicBool::new(false));
    let work = || {
        let mut state = new_state();
        while !failed.load(Ordering::Relaxed)
            && let Some(job) = jobs.lock().ok().and_then(|mut jobs| jobs.next())
        {
            if run(&mut state, job).is_err() {
                failed.store(true, Ordering::Relaxed);
            }
        }
    };
    if threads <= 1 {
        work();
    } else {
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system has no thread to spare, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
    }
    if failed.into_inner() {
        let message = format!("the shader was still running at the limit of {} steps", canvas.max_steps);
        return Err(Error::new(Code::Limit, message)
            .with_help("check the inputs that end its loops, or raise the limit with `--max-steps`"));
    }
    Ok(())
}
