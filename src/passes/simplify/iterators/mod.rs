//! Gives a plain counter to a loop that steps a state of integers and flags, such as Rust's `for x in -2..=2`.
//!
//! ```text
//! x = -2; done = false; loop { if (done || x > 2) exit; body(x); if (x < 2) x++; else done = true; }
//!   =>   i = -2; loop { if (i >= 3) exit; body(i); i++; }
//! ```
//!
//! The old state is still stepped. If nothing else reads it, forwarding drops it.

mod trace;

use self::trace::{Series, State, Trace, fits, literal, trace, update};
use super::tidy::tidy;
use crate::ir::*;

/// The statements before a loop that may set its state.
const REACH: usize = 64;
/// Loops inside more than this are left alone, so that time stays linear.
const DEEPEST: usize = 4;

/// A loop's new counter, and the series of the loads that it stands for.
struct Counting {
    trace: Trace,
    series: Series,
    ty: Type,
}

/// Returns whether any loop changed. Loops must not have counters yet.
pub fn count_iterators(m: &mut Module) -> bool {
    let (mut partners, mut last_uses, mut is_any) = (Vec::new(), m.exprs.table(0), false);
    for function in m.call_order.clone() {
        if !m[function].body.iter().any(|stmt| stmt.opens_loop()) {
            continue;
        }
        let body = m.take_body(function);
        match_constructs(&body, &mut partners);
        m.note_last_uses(&body, &mut last_uses);
        let mut open: Vec<Option<(Counting, VariableId)>> = Vec::new();
        for (position, &stmt) in body.iter().enumerate() {
            let Some(stmt) = m.refreshed(stmt) else { continue };
            match (stmt, open.last()) {
                (Stmt::Loop(_), _) => {
                    let end = partners[position];
                    // The last trip is going to be a copy, whose values the code after the loop would not see.
                    let outlives = |stmt: &Stmt| matches!(*stmt, Stmt::Let(value) if last_uses[value] > end);
                    let is_fit = open.len() < DEEPEST && !body[position..end as usize].iter().any(outlives);
                    let counting = is_fit.then(|| counting(m, &body, &partners, position)).flatten();
                    is_any |= counting.is_some();
                    let counter = counting.as_ref().map(|counting| open_loop(m, stmt, counting));
                    m.push_all(counter.is_none().then_some(stmt));
                    open.push(counting.zip(counter));
                }
                (Stmt::EndLoop(_), _) => {
                    if let Some((counting, counter)) = open.pop().flatten() {
                        let old = m.read(counter);
                        let next = m.with_literal(Op::Add, old, counting.series.step.unwrap_or(0) as u32);
                        m.write(counter, next);
                    }
                    m.push(stmt);
                }
                (_, Some(Some((counting, counter)))) => rewrite(m, stmt, position, counting, *counter),
                _ => m.push(stmt),
            }
        }
        m.finish_body(function, body);
    }
    if is_any {
        tidy(m);
    }
    is_any
}

/// The constants that temporaries are given just before `position`.
fn state_before(m: &Module, body: &[Stmt], position: usize) -> State {
    let stretch = body[..position].iter().rev().take(REACH).take_while(|stmt| stmt.is_plain()).count();
    let mut state = State::new();
    for &stmt in &body[position - stretch..position] {
        update(m, &mut state, stmt, |value| literal(m, value));
    }
    state
}

fn counting(m: &Module, body: &[Stmt], partners: &[u32], start: usize) -> Option<Counting> {
    let (state, label) = (state_before(m, body, start), body[start].label()?);
    let inside = &body[start + 1..partners[start] as usize];
    let reads_flag = |stmt: &Stmt| match *stmt {
        Stmt::Let(load) => m.ty(load) == Type::BOOL && state.iter().any(|it| m.loaded_variable(load) == Some(it.0)),
        _ => false,
    };
    // Without a flag it is a plain counter already.
    if !inside.iter().take_while(|stmt| stmt.is_plain()).any(reads_flag) || inside.contains(&Stmt::Continue(label)) {
        return None;
    }
    let trace = trace(m, body, partners, start, state)?;
    let (series, ty) = (start..partners[start] as usize).find_map(|position| {
        let (Stmt::Let(load), series) = (body[position], (*trace.series.get(&position)?)?) else { return None };
        let end = series.first + series.step.filter(|&step| step != 0)? * trace.trips;
        (series.count == trace.trips && m.ty(load) != Type::BOOL && fits(m.ty(load), end))
            .then_some((series, m.ty(load)))
    })?;
    Some(Counting { trace, series, ty })
}

/// Opens the loop with a guard that does the whole of the last trip.
fn open_loop(m: &mut Module, opening: Stmt, Counting { trace, series, ty }: &Counting) -> VariableId {
    let (counter, step) = (m.named_variable("", *ty, Storage::Local), series.step.unwrap_or(0));
    m.mark_temporary(counter);
    let [first, end] = [0, trace.trips].map(|trips| m.repeated(*ty, (series.first + step * trips) as u32));
    m.write(counter, first);
    m.push(opening);
    let count = m.read(counter);
    let is_over = m.compare(if step > 0 { Relation::GreaterEqual } else { Relation::LessEqual }, count, end);
    m.push(Stmt::If(is_over));
    let mut copier = Copier::in_place();
    for &stmt in &trace.last_trip {
        if stmt.is_plain() || matches!(stmt, Stmt::Return(_)) { copier.emit(m, stmt) } else { m.push(stmt) }
    }
    m.push(Stmt::EndIf);
    counter
}

fn rewrite(m: &mut Module, stmt: Stmt, position: usize, counting: &Counting, counter: VariableId) {
    let Counting { trace, series: own, ty } = counting;
    match (stmt, trace.series.get(&position).copied().flatten()) {
        (Stmt::If(_), Some(Series { first, step: Some(0), .. })) => {
            let outcome = m.bool(first == 1);
            m.push(Stmt::If(outcome));
        }
        (Stmt::Let(load), Some(Series { first, step: Some(0), .. })) => {
            let constant = m.repeated(m.ty(load), first as u32);
            m.replace(load, constant);
        }
        (Stmt::Let(load), Some(it))
            if (it.first, it.step, it.count, m.ty(load)) == (own.first, own.step, own.count, *ty) =>
        {
            let count = m.read(counter);
            m.replace(load, count);
        }
        _ => m.push(stmt),
    }
}
