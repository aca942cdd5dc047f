//! Undoes the copies through which SPIR-V passes arguments.
//!
//! ```text
//! param = x; f(param);              =>   f(x);   // by value
//! param = x; f(param); x = param;   =>   f(x);   // inout
//! ```

use std::ops::Range;

use smallvec::SmallVec;

use super::accesses::{Accesses, Call, TOP};
use crate::ir::*;

/// How far from a call its copies are looked for.
const REACH: usize = 96;

pub fn simplify_arguments(m: &mut Module) {
    m.learn_effects();
    let (mut accesses, mut result_is_read) = (Accesses::new(m), m.variables.table(false));
    let mut call_ranges = SmallVec::<[Range<usize>; 8]>::new();
    for &function in &m.call_order {
        let first = accesses.calls.len();
        accesses.count(m, &m[function].body);
        for call in &accesses.calls[first..] {
            for (&parameter, &argument) in m[call.callee].parameters.iter().zip(m.operands(call.value)) {
                result_is_read[parameter] |= !is_filled_only_for(m, &m[function].body, call, argument, &accesses);
            }
        }
        call_ranges.push(first..accesses.calls.len());
    }
    let calls = std::mem::take(&mut accesses.calls);
    for (function, range) in m.call_order.clone().into_iter().zip(call_ranges) {
        calls[range.clone()].iter().for_each(|call| recount(m, call, &mut accesses));
        choose_passing(m, function, &accesses, &result_is_read);
        if !range.is_empty() {
            rewrite_calls(m, function, &calls[range], &accesses);
        }
    }
}

/// A reference parameter could take a copy instead, if every caller fills a variable just for it and never looks at
/// that again.
fn is_filled_only_for(m: &Module, body: &[Stmt], call: &Call, argument: Value, accesses: &Accesses) -> bool {
    let Op::Variable(copy) = m.op(argument) else { return false };
    let access = &accesses.of[copy];
    let between = body.get(access.first_store as usize..call.position).filter(|between| between.len() <= REACH);
    m[copy].storage == Storage::Local
        && (access.loads, access.passes) == (0, 1)
        && between.is_some_and(|between| between.iter().all(|stmt| stmt.is_plain()))
}

/// An argument whose parameter now takes a copy is only loaded.
fn recount(m: &Module, call: &Call, accesses: &mut Accesses) {
    for (&parameter, &argument) in m[call.callee].parameters.iter().zip(m.operands(call.value)) {
        if let Some(variable) = m.root(argument)
            && m[parameter].storage == Storage::Parameter
            && !m.types.holds(m[parameter].ty, Holds::OPAQUE)
        {
            let access = &mut accesses.of[variable];
            (access.passes, access.loads) = (access.passes - 1, access.loads + 1);
        }
    }
}

fn rewrite_calls(m: &mut Module, function: FunctionId, calls: &[Call], accesses: &Accesses) {
    let body = m.take_body(function);
    m.code.reserve(body.len() + 2 * calls.len());
    let mut copied = 0;
    for call in calls {
        for dropped in pass_stored_values(m, call, &body, copied, accesses) {
            m.code.extend_from_slice(&body[copied..dropped]);
            copied = dropped + 1;
        }
        m.code.extend_from_slice(&body[copied..call.position]);
        load_by_value(m, call);
        copied = call.position;
        if m.effects(call.callee).contains(Effects::TAKES_REFERENCES) {
            for dropped in pass_originals(m, call, &body, accesses) {
                m.code.extend_from_slice(&body[copied..dropped]);
                copied = dropped + 1;
            }
        }
    }
    m.code.extend_from_slice(&body[copied..]);
    m.finish_body(function, body);
}

fn choose_passing(m: &mut Module, function: FunctionId, accesses: &Accesses, is_read: &Arena<VariableId, bool>) {
    let mut first_return = None;
    for index in 0..m[function].parameters.len() {
        let parameter = m[function].parameters[index];
        let (access, body) = (&accesses.of[parameter], &m[function].body);
        let mut is_only_result = || {
            let leaves = |stmt: &Stmt| matches!(stmt, Stmt::Return(_) | Stmt::Exit(_));
            let first_return = *first_return.get_or_insert_with(|| body.iter().position(leaves).unwrap_or(body.len()));
            access.stores == 1
                && access.store_arm == TOP
                && access.first_store < access.first_use.min(first_return as u32)
        };
        m[parameter].storage = match m[parameter].storage {
            Storage::Reference if !access.is_written() || !is_read[parameter] => Storage::Parameter,
            Storage::Reference if is_only_result() => Storage::Result,
            other => other,
        };
    }
    let takes_references = m.takes_references(function);
    m[function].effects.iter_mut().for_each(|effects| effects.set(Effects::TAKES_REFERENCES, takes_references));
}

/// Passes what was stored in each copy that is made only for this call, from `start` on. Gives those stores' positions.
fn pass_stored_values(
    m: &mut Module,
    call: &Call,
    body: &[Stmt],
    start: usize,
    accesses: &Accesses,
) -> SmallVec<[usize; 4]> {
    let mut dropped = SmallVec::new();
    for index in 0..m[call.callee].parameters.len() {
        let Op::Variable(copy) = m.op(m.operand(call.value, index)) else { continue };
        let (access, position) = (&accesses.of[copy], accesses.of[copy].first_store as usize);
        if m[copy].is_local_temporary()
            && (access.stores, access.partial_stores, access.loads, access.passes) == (1, 0, 1, 0)
            && let Some([Stmt::Store(_, value), between @ ..]) =
                body.get(position..call.position).filter(|_| position >= start)
            && between.len() <= REACH
            && between.iter().all(|stmt| stmt.is_plain())
        {
            m.operands_mut(call.value)[index] = *value;
            dropped.push(position);
        }
    }
    dropped.sort_unstable();
    dropped
}

fn load_by_value(m: &mut Module, call: &Call) {
    m.at = m[call.value].at;
    for index in 0..m[call.callee].parameters.len() {
        if m[m[call.callee].parameters[index]].storage == Storage::Parameter {
            m.operands_mut(call.value)[index] = m.load(m.operand(call.value, index));
        }
    }
}

/// Takes the copies back after the call in turn, and passes their destinations instead. Gives their positions.
fn pass_originals(m: &mut Module, call: &Call, body: &[Stmt], accesses: &Accesses) -> SmallVec<[usize; 4]> {
    let (mut loaded, mut dropped) = (None, SmallVec::new());
    for position in (call.position + 1..body.len()).take(REACH) {
        match body[position] {
            Stmt::Let(value) if m.op(value).is_access() && m.root(value).is_some() => {}
            Stmt::Let(value) if matches!(m.op(value), Op::Load) && loaded.is_none() => loaded = Some(value),
            Stmt::Store(original, value) if loaded.take() == Some(value) => {
                let Some(passed) = pass_original(m, call, m.operand(value, 0), original, accesses) else { break };
                // The loaded value may have other uses.
                m.operands_mut(value)[0] = passed;
                dropped.push(position);
            }
            _ => break,
        }
    }
    dropped
}

fn pass_original(m: &mut Module, call: &Call, copy: Value, original: Value, accesses: &Accesses) -> Option<Value> {
    let (Op::Variable(variable), Some(root)) = (m.op(copy), m.root(original)) else { return None };
    let index = m.operands(call.value).iter().position(|&argument| argument == copy)?;
    let (base, path) = m.path(original);
    let access = &accesses.of[variable];
    let parameter = m[call.callee].parameters[index];
    let is_private =
        m[variable].is_local_temporary() && (access.loads, access.passes, access.partial_stores) == (1, 1, 0);
    let may_alias = (m[root].storage.is_global() && m.effects(call.callee).intersects(Effects::TOUCHES_GLOBALS))
        || m.operands(call.value).iter().any(|&argument| m.root(argument) == Some(root));
    let is_plain = path.iter().all(|&link| m.is_fixed(link) && !matches!(link, Link::Swizzle(_)));
    let starts_alike = match access.stores {
        _ if m[parameter].storage == Storage::Result => true,
        0 => !call.in_loop,
        _ => was_copied_from(m, copy, original, root),
    };
    if !is_private || may_alias || !is_plain || !starts_alike || m[root].relaxed != m[parameter].relaxed {
        return None;
    }
    let passed = m.follow(base, &path);
    m.operands_mut(call.value)[index] = passed;
    Some(passed)
}

/// Whether the code just emitted gave `copy` the value that `original` still has.
fn was_copied_from(m: &Module, copy: Value, original: Value, root: VariableId) -> bool {
    let mut wanted = None;
    for &stmt in m.code.iter().rev().take(REACH) {
        match stmt {
            Stmt::Store(place, value) if place == copy && wanted.is_none() => wanted = Some(value),
            Stmt::Store(place, _) if m.root(place) != Some(root) => {}
            Stmt::Let(value) if Some(value) == wanted => {
                return matches!(m.op(value), Op::Load) && m.same(m.operand(value, 0), original);
            }
            Stmt::Let(value) if !matches!(m.op(value), Op::Call(_)) => {}
            _ => return false,
        }
    }
    false
}
