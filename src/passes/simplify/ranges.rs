//! Folds the comparisons that the ranges of counters decide: Rust's checks of bounds and of overflow.

use super::tidy::tidy;
use crate::diagnostic::Result;
use crate::ir::*;

pub fn fold_by_ranges(m: &mut Module) -> Result<()> {
    let (sources, mut is_any) = (Sources::new(m), false);
    m.rewrite_values(
        |m, value| matches!(m.op(value), Op::Compare(_)) && outcome(m, &sources, value).is_some(),
        |m, value| {
            is_any = true;
            Ok(outcome(m, &sources, value).map_or(value, |holds| m.bool(holds)))
        },
    )?;
    if is_any {
        tidy(m);
    }
    Ok(())
}

fn outcome(m: &Module, sources: &Sources, comparison: Value) -> Option<bool> {
    let (Op::Compare(relation), &[a, b]) = (m.op(comparison), m.operands(comparison)) else { return None };
    if !matches!(m.ty(a), Type::INT | Type::UINT) {
        return None;
    }
    let (left, right) = (sources.range(m, a), sources.range(m, b));
    let (low, high) = match (m.op(a), m.operands(a)) {
        (Op::Add, &[same, step]) if same == b && m[step].constant => {
            let step = m.number(step)?;
            Range { low: right.low + step, high: right.high + step }
                .is_within(Range::of_type(m.ty(a)))
                .then_some((step, step))?
        }
        _ => (left.low - right.high, left.high - right.low),
    };
    let [first, middle, last] = [low, 0f64.max(low).min(high), high].map(|difference| relation.holds(difference, 0.0));
    (first == middle && middle == last).then_some(first)
}
