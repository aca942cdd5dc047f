//! The limit that Skia had on a program's size up to 2023, and what each target does about it.

mod caps;
mod count;
mod header;

use std::cmp::Reverse;

pub use self::caps::share_budget;
use self::count::Count;
use crate::diagnostic::Result;
use crate::ir::{Module, Op, Stmt};
use crate::passes::constant_trips;
use crate::targets::{Profile, SizeRule};
use crate::{Code, Diagnostic, Error, Precision};

/// Skia refuses anything larger.
const LIMIT: u64 = 100_000;
/// What we aim for wherever there is a choice, since our count is not exactly Skia's.
const BUDGET: u64 = 90_000;
/// What we let through where there is none.
const TOLERATED: u64 = 97_000;
/// How many loops, and how many functions, a refusal names.
const NAMED: usize = 3;

/// What a printed program's size comes to.
#[derive(Default)]
pub struct Verdict {
    /// Zero if it was not counted.
    size: u64,
    pub note: Option<Box<Diagnostic>>,
    refusal: Option<Error>,
}

impl Verdict {
    pub fn accept(self) -> Result<()> {
        self.refusal.map_or(Ok(()), Err)
    }
}

/// Holds `source`, which is `m` as printed, against the target's rule. It may respell the tests of loops.
pub fn review(source: &mut String, m: &Module, profile: &Profile, precision: Precision, has_helpers: bool) -> Verdict {
    let rule = profile.limits.size;
    // Skia puts a cast wherever a half meets a float, and the text does not show where that is.
    let with_casts = |size: u64| if precision == Precision::High { size } else { size.saturating_add(size / 2) };
    if rule == SizeRule::Unlimited || (!has_helpers && with_casts(upper_bound(source, m)) <= BUDGET) {
        return Verdict::default();
    }
    let mut count = Count::of(source);
    if rule == SizeRule::HideTrips && with_casts(count.total()) > BUDGET {
        *source = with_hidden_trips(source, &count);
        count = Count::of(source);
    }
    let size = with_casts(count.total());
    if rule == SizeRule::Note {
        let message = || format!("Android and Skia up to 2023 will not load this: {}", excess(size));
        return Verdict {
            size,
            note: (size > LIMIT).then(|| Diagnostic::new(Code::OldSkiaSize, message()).into()),
            refusal: None,
        };
    }
    let help = match rule {
        SizeRule::HideTrips => "make fewer calls, or use `--target sksl` on Skia from 2024 on",
        _ => "give those loops fewer trips, or move calls out of them; off Android, use `--target sksl300` or `sksl`",
    };
    let message = || format!("the shader is too large for {}: {}{}", profile.name, excess(size), costliest(&count));
    Verdict {
        size,
        note: None,
        refusal: (size > TOLERATED).then(|| Error::new(Code::TargetLimit, message()).with_help(help)),
    }
}

/// No node is shorter than a letter, or counts more often than if all loops and calls were nested.
fn upper_bound(source: &str, m: &Module) -> u64 {
    let mut bound = source.len() as u64;
    if m.counters.len() > 0 {
        for stmt in m.statements() {
            if let Stmt::For(_, id) = stmt {
                bound = bound.saturating_mul(constant_trips(m, m[id]).map_or(LIMIT, |trips| trips.max(1.0) as u64));
            }
        }
    }
    if m.call_order.len() > 1 && bound <= BUDGET {
        let mut calls = m.per_function(0u64);
        for expr in m.exprs.iter() {
            if let Op::Call(callee) = expr.op {
                calls[callee] += 1;
            }
        }
        bound = m.call_order.iter().fold(bound, |bound, &function| bound.saturating_mul(calls[function].max(1)));
    }
    bound
}

fn with_hidden_trips(source: &str, count: &Count) -> String {
    let (mut text, mut copied) = (String::with_capacity(source.len()), 0);
    for counted in &count.loops {
        text.extend([&source[copied..counted.test.start], &counted.header.mirrored_test()]);
        copied = counted.test.end;
    }
    text + &source[copied..]
}

fn excess(size: u64) -> String {
    let about = if size == u64::MAX { "more than" } else { "about" };
    format!("with its loops and calls written out, its size is {about} {size}, and the limit is {LIMIT}")
}

/// The loops and the functions that add most to `main`.
fn costliest(count: &Count) -> String {
    let mut runs = vec![0u64; count.functions.len()];
    runs.last_mut().into_iter().for_each(|main| *main = 1);
    for call in count.calls.iter().rev() {
        runs[call.callee] = runs[call.callee].saturating_add(runs[call.caller].saturating_mul(call.times));
    }
    let loops = count.loops.iter().filter(|it| it.header.trips > 1).map(|it| {
        let (header, function) = (&it.header, count.functions[it.function].name);
        let what = format!("`{}` in `{function}` ({} trips)", header.counter, header.trips);
        (it.size.saturating_mul(runs[it.function]), what)
    });
    let callees = count.functions.iter().zip(&runs).rev().skip(1);
    let calls =
        callees.map(|(it, &runs)| (it.size.saturating_mul(runs), format!("`{}` ({runs} x {})", it.name, it.size)));
    [("loops", loops.collect::<Vec<_>>()), ("calls", calls.collect())]
        .into_iter()
        .filter(|(_, costs)| !costs.is_empty())
        .map(|(kind, mut costs)| {
            costs.sort_by_key(|&(size, _)| Reverse(size));
            let named: Vec<_> = costs.iter().take(NAMED).map(|(size, what)| format!("{size} for {what}")).collect();
            format!("; the costliest {kind}: {}", named.join(", "))
        })
        .collect::<Vec<_>>()
        .concat()
}
