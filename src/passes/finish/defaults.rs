//! Gives a temporary the value of a branch's idle arm beforehand, which saves a bare declaration and an `else`.
//!
//! ```text
//! float t; if (c) { t = f(x); } else { t = 1.0; }   =>   float t = 1.0; if (c) { t = f(x); }
//! ```

use std::ops::Range;

use smallvec::SmallVec;

use super::depth::is_else_if;
use crate::ir::*;

/// An arm with more stores than this is not idle.
const MOST_DEFAULTS: usize = 4;

pub fn hoist_defaults(m: &mut Module) {
    let (mut partners, mut first_stores) = (Vec::new(), Arena::default());
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        let may_be_idle = |pair: &[Stmt]| {
            (pair[0] == Stmt::Else && default(m, pair[1]).is_some())
                || (pair[1] == Stmt::Else && default(m, pair[0]).is_some())
        };
        if !m[function].body.windows(2).any(may_be_idle) {
            continue;
        }
        let body = m.take_body(function);
        match_constructs(&body, &mut partners);
        let mut moves = find_moves(m, &body, &partners, &mut first_stores);
        let mut is_moved = vec![false; body.len()];
        moves.iter().for_each(|(_, arm)| is_moved[arm.clone()].fill(true));
        moves.sort_by_key(|(head, _)| std::cmp::Reverse(*head));
        for (position, &stmt) in body.iter().enumerate().filter(|&(position, _)| !is_moved[position]) {
            while let Some((_, arm)) = moves.pop_if(|(head, _)| *head == position) {
                m.push_all(body[arm].iter().copied());
            }
            m.push_arm(stmt);
        }
        m.finish_body(function, body);
    }
}

/// The temporary, if the statement gives it something that costs nothing.
fn default(m: &Module, stmt: Stmt) -> Option<VariableId> {
    let Stmt::Store(place, value) = stmt else { return None };
    let Op::Variable(variable) = m.op(place) else { return None };
    let is_free = m[value].constant || matches!(m.op(m.under_parts(value)), Op::Variable(_));
    (m[variable].is_local_temporary() && !m[variable].ty.is_declared() && is_free).then_some(variable)
}

/// Each idle arm, and the start of its chain of `if`s. Only a variable with no earlier contents can be given a default.
fn find_moves(
    m: &Module,
    body: &[Stmt],
    partners: &[u32],
    first_stores: &mut Arena<VariableId, Option<usize>>,
) -> Vec<(usize, Range<usize>)> {
    let (mut moves, mut heads, mut loops) = (Vec::new(), SmallVec::<[usize; 16]>::new(), 0);
    let mut hoisted = rustc_hash::FxHashSet::default();
    for (position, &stmt) in body.iter().enumerate() {
        for variable in m.trees_of(stmt).flat_map(|tree| m.written_arguments(tree)) {
            first_stores.entry(variable).get_or_insert(position);
        }
        match stmt {
            Stmt::Store(place, _) => {
                m.root(place).into_iter().for_each(|it| _ = first_stores.entry(it).get_or_insert(position))
            }
            Stmt::If(_) => {
                heads.push(heads.last().copied().filter(|_| is_else_if(body, partners, position)).unwrap_or(position))
            }
            Stmt::EndIf => {
                let (start, head) = (partners[position] as usize, heads.pop().unwrap_or(0));
                let divider = partners[start] as usize;
                let is_fresh = |it: VariableId| {
                    first_stores[it] > Some(head) && (loops == 0 || m[it].transient) && !hoisted.contains(&it)
                };
                let is_idle = |arm: &Range<usize>| {
                    (1..=MOST_DEFAULTS).contains(&arm.len())
                        && body[arm.clone()].iter().all(|&stmt| default(m, stmt).is_some_and(is_fresh))
                };
                let arms = [divider + 1..position, start + 1..divider];
                if let Some(arm) = arms.into_iter().filter(|_| divider != position).find(is_idle) {
                    hoisted.extend(body[arm.clone()].iter().filter_map(|&stmt| default(m, stmt)));
                    moves.push((head, arm));
                }
            }
            _ => loops += i32::from(stmt.opens_loop()) - i32::from(matches!(stmt, Stmt::EndLoop(_))),
        }
    }
    moves
}
