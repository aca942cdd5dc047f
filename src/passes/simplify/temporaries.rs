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

#[derive(Default)]
pub struct Outcome {
    /// The condition of some branch became constant.
    pub has_folded: bool,
    /// Some temporary is still written.
    pub has_kept: bool,
}

#[derive(PartialEq)]
enum Prospect {
    NoTemporaries,
    /// As with most phis.
    AllStay,
    SomeMayGo,
}

pub fn remove_temporaries(m: &mut Module) -> Outcome {
    let (mut accesses, mut stores) = (None, Arena::default());
    let mut open: SmallVec<[Open; 8]> = SmallVec::new();
    let mut outcome = Outcome::default();
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        let prospect = prospect(m, &m[function].body, &mut stores);
        if prospect != Prospect::SomeMayGo {
            outcome.has_kept |= prospect == Prospect::AllStay;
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
                outcome.has_folded |= matches!(stmt, Stmt::If(condition) if m[condition].constant);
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
                outcome.has_kept |= filled_temporary(m, stmt).is_some();
                m.push(stmt);
            }
        }
        m.finish_body(function, body);
    }
    outcome
}

fn filled_temporary(m: &Module, stmt: Stmt) -> Option<VariableId> {
    let Stmt::Store(place, _) = stmt else { return None };
    if let Op::Variable(variable) = m.op(place) { Some(variable).filter(|&it| m[it].temporary) } else { None }
}

/// A temporary can only go if it is stored once, or by both arms of an `if` that store nothing else.
fn prospect(m: &Module, body: &[Stmt], stores: &mut Arena<VariableId, u32>) -> Prospect {
    let (mut stored, mut stored_again, mut recent) = (0, 0, [Stmt::EndIf; 4]);
    for &stmt in body.iter().filter(|stmt| !matches!(stmt, Stmt::Let(_))) {
        if let Some(variable) = filled_temporary(m, stmt) {
            stores.entry(VariableId::from_index(m.variables.len()));
            stores[variable] += 1;
            stored += u32::from(stores[variable] == 1);
            stored_again += u32::from(stores[variable] == 2);
        } else if let (Stmt::EndIf, [Stmt::If(_), first, Stmt::Else, second]) = (stmt, recent)
            && filled_temporary(m, first).is_some_and(|it| filled_temporary(m, second) == Some(it))
        {
            return Prospect::SomeMayGo;
        }
        recent = [recent[1], recent[2], recent[3], stmt];
    }
    match stored {
        0 => Prospect::NoTemporaries,
        _ if stored == stored_again => Prospect::AllStay,
        _ => Prospect::SomeMayGo,
    }
}

fn is_only_store(m: &Module, accesses: &Accesses, variable: VariableId, position: u32, arm: u32) -> bool {
    let access = &accesses.of[variable];
    m[variable].is_local_temporary()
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
