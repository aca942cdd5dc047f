//! Shares the size budget among the loops that have no proved bound: all get the highest cap that fits.

use super::{BUDGET, Verdict};
use crate::diagnostic::Result;
use crate::{Code, Options, Shader};

/// With fewer trips than this, a loop is hardly the author's any more.
const LEAST_CAP: u32 = 4;
/// The smallest trip has a test, a step and a body.
const HIGHEST_CAP: u32 = BUDGET as u32 / 6;

#[derive(Clone, Copy)]
struct Probe {
    cap: u32,
    size: u64,
}

/// Translates with one cap after another. Returns the best shader, and the options that gave it.
pub fn share_budget(
    options: &Options,
    translate: impl Fn(&Options) -> Result<(Shader, Verdict)>,
) -> Result<(Shader, Options)> {
    let with_cap = |cap: u32| options.clone().max_iterations(cap);
    let highest = options.max_iterations.map_or(HIGHEST_CAP, |cap| cap.min(HIGHEST_CAP));
    let (shader, verdict) = translate(&with_cap(highest))?;
    let has_caps = shader.warnings().iter().any(|warning| warning.code == Code::CappedLoop);
    if verdict.size <= BUDGET || !has_caps || highest <= LEAST_CAP {
        return verdict.accept().map(|()| (shader, with_cap(highest)));
    }
    let mut over = Probe { cap: highest, size: verdict.size };
    let (mut best, verdict) = translate(&with_cap(LEAST_CAP))?;
    let mut under = Probe { cap: LEAST_CAP, size: verdict.size };
    verdict.accept()?;
    let mut earlier = over;
    while under.size <= BUDGET && over.cap - under.cap > 1 {
        let cap = estimate(under, earlier).clamp(under.cap + 1, over.cap - 1);
        let (shader, Verdict { size, .. }) = translate(&with_cap(cap))?;
        if size <= BUDGET {
            (best, earlier, under) = (shader, under, Probe { cap, size });
        } else {
            over = Probe { cap, size };
            earlier = over;
        }
        // Sizes that were not counted, or do not grow, say nothing of the slope.
        if under.size == 0 || earlier.size == under.size {
            earlier = over;
        }
    }
    Ok((best, with_cap(under.cap)))
}

/// The size is a polynomial in the cap, and so nearly a line when both are on logarithmic scales.
fn estimate(a: Probe, b: Probe) -> u32 {
    let scaled = |probe: Probe| (libm::log(probe.cap.into()), libm::log(probe.size.max(1) as f64));
    let ((x, y), (other_x, other_y)) = (scaled(a), scaled(b));
    libm::exp(x + (libm::log(BUDGET as f64) - y) * (other_x - x) / (other_y - y)) as u32
}
