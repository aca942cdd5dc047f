//! Runs the jobs of a batch on all cores.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;

use super::report::Reporter;

/// A batch that ends sooner than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// As much as the main thread has, so that a module which translates alone also does in a batch.
const STACK_BYTES: usize = 8 << 20;

/// The results are in the order of `jobs`. A single job starts no thread.
pub fn map<'a, J: Sync, R: Send>(jobs: &'a [J], reporter: &Reporter, work: impl Fn(&'a J) -> R + Sync) -> Vec<R> {
    let pool = (jobs.len() > 1).then(|| rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());
    let Some(Ok(pool)) = pool else { return jobs.iter().map(work).collect() };
    let bar = ProgressBar::with_draw_target(Some(jobs.len() as u64), ProgressDrawTarget::hidden());
    let reveal = std::sync::Once::new();
    let step = |job| {
        let result = work(job);
        if reporter.wants_progress() && bar.elapsed() > PATIENCE {
            // This target draws nothing unless stderr is a terminal.
            reveal.call_once(|| bar.set_draw_target(ProgressDrawTarget::stderr()));
        }
        bar.inc(1);
        result
    };
    let results = pool.install(|| jobs.par_iter().map(step).collect());
    bar.finish_and_clear();
    results
}
