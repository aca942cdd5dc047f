//! Replaces a compiler's variable that is written once by the value written, and finds `?:`, `&&` and `||` again.
//!
//! ```text
//! if (c) { t = a; } else { t = b; } use(t);   =>   use(c ? a : b);
//! ```

use std::ops::Range;

use smallvec::SmallVec;

use super::accesses::{Accesses, TOP};
use crate::ir::*;

struct Open {
    /// Where its current arm starts in the old code, and where its `If` and `Else` stand in the new.
    arm: u32,
    start: usize,
    divider: Option<usize>,
    in_loop: bool,
}

/// Returns whether the condition of some branch became constant.
pub fn remove_temporaries(m: &mut Module) -> bool {
    let mut accesses = None;
    let mut open: SmallVec<[Open; 8]> = SmallVec::new();
    let mut folded = false;
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        let fills_temporary = |stmt: &Stmt| matches!(*stmt, Stmt::Store(place, _) if matches!(m.op(place), Op::Variable(it) if m[it].temporary));
        if !m[function].body.iter().any(fills_temporary) {
            continue;
        }
        let accesses = accesses.get_or_insert_with(|| {
            m.learn_effects();
            Accesses::new(m)
        });
        let body = m.take_body(function);
        accesses.count(m, &body);
        let mut has_replaced = false;
        for (position, &stmt) in (0u32..).zip(&body) {
            if !has_replaced && matches!(stmt, Stmt::Let(_)) {
                m.push(stmt);
                continue;
            }
            let Some(mut stmt) = m.refreshed(stmt) else { continue };
            if let Stmt::Let(value) = stmt {
                // A part of a temporary that was replaced is a value by now, even if nothing about it changed.
                match matches!(m.op(value), Op::Load) && m.loaded_variable(value).is_none() {
                    true => m.replace(value, m.operand(value, 0)),
                    false => m.push(stmt),
                }
                continue;
            }
            let in_loop = open.last().is_some_and(|outer| outer.in_loop);
            if stmt.opens() {
                folded |= matches!(stmt, Stmt::If(condition) if m[condition].constant);
                open.push(Open {
                    arm: position,
                    start: m.code.len(),
                    divider: None,
                    in_loop: in_loop || stmt.opens_loop(),
                });
            } else if let Some(top) = open.last_mut().filter(|_| stmt.divides()) {
                (top.arm, top.divider) = (position, Some(m.code.len()));
            } else if stmt.closes()
                && let Some(Open { start, divider: Some(divider), .. }) = open.pop()
                && stmt == Stmt::EndIf
                && let Some((variable, choice)) = as_choice(m, start, divider, in_loop)
            {
                accesses.of[variable].stores -= 1;
                stmt = Stmt::Store(m[variable].place, choice);
            }
            if let Stmt::Store(place, value) = stmt
                && let Op::Variable(variable) = m.op(place)
                && is_only_store(m, accesses, variable, position, open.last().map_or(TOP, |outer| outer.arm))
            {
                m.replace(place, value);
                has_replaced = true;
            } else {
                m.push(stmt);
            }
        }
        m.finish_body(function, body);
    }
    folded
}

fn is_only_store(m: &Module, accesses: &Accesses, variable: VariableId, position: u32, arm: u32) -> bool {
    let access = &accesses.of[variable];
    m[variable].temporary
        && m[variable].storage == Storage::Local
        && (access.stores, access.partial_stores, access.passes) == (1, 0, 0)
        && accesses.only_used_after(variable, position, arm)
}

/// If the code from `start` on is an `if` whose arms only give a temporary its value, replaces it by a select.
fn as_choice(m: &mut Module, start: usize, divider: usize, in_loop: bool) -> Option<(VariableId, Value)> {
    let (Stmt::If(condition), Stmt::Store(place, if_true), Stmt::Store(same, if_false)) =
        (m.code[start], m.code[divider - 1], *m.code.last()?)
    else {
        return None;
    };
    let Op::Variable(variable) = m.op(place) else { return None };
    if place != same || !m[variable].temporary || m.ty(place).scalar().is_none() {
        return None;
    }
    let end = m.code.len() - 1;
    let arms = [start + 1..divider - 1, divider + 1..end];
    let can_run_anyway = |arm: &Range<usize>| m.code[arm.clone()].iter().all(|&stmt| m.can_run_anyway(stmt, in_loop));
    if arms[0].len() + arms[1].len() > LONGEST_CHOICE || !arms.iter().all(can_run_anyway) {
        return None;
    }
    let mut kept = start;
    for arm in arms {
        m.code.copy_within(arm.clone(), kept);
        kept += arm.len();
    }
    m.code.truncate(kept);
    Some((variable, m.select(condition, if_true, if_false)))
}
