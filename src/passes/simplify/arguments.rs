//! Undoes the copies through which SPIR-V passes arguments.
//!
//! ```text
//! param = x; f(param);              =>   f(x);   // by value
//! param = x; f(param); x = param;   =>   f(x);   // inout
//! ```

use super::accesses::{Accesses, TOP};
use crate::ir::*;

/// How far from a call its copies are looked for.
const REACH: usize = 96;

pub fn simplify_arguments(m: &mut Module) {
    let functions = m.call_order.clone();
    let result_is_read = parameters_whose_result_is_read(m, &functions);
    let effects = m.callee_effects();
    let mut accesses = Accesses::new(m);
    for function in functions {
        let body = m.take_body(function);
        accesses.count(m, &body);
        choose_passing(m, function, &body, &accesses, &result_is_read);
        let mut dropped = vec![false; body.len()];
        let mut loops = 0;
        for position in 0..body.len() {
            loops += i32::from(body[position].opens_loop()) - i32::from(matches!(body[position], Stmt::EndLoop(_)));
            if let Stmt::Let(call) = body[position]
                && let Op::Call(callee) = m.op(call)
            {
                let site = Site {
                    call,
                    callee,
                    position,
                    in_loop: loops > 0,
                    touches_globals: effects[callee].intersects(Effects::TOUCHES_GLOBALS),
                };
                load_by_value(m, &site);
                pass_originals(m, &site, &body, &mut dropped, &accesses);
            }
            if !dropped[position] {
                m.push(body[position]);
            }
        }
        m.finish_body(function, body);
    }
}

/// A reference parameter could take a copy instead, if every caller fills a variable just for it and never looks at
/// that again.
fn parameters_whose_result_is_read(m: &Module, functions: &[FunctionId]) -> Arena<VariableId, bool> {
    let mut is_read = m.variables.table(false);
    let mut accesses = Accesses::new(m);
    for &function in functions {
        let body = &m[function].body;
        accesses.count(m, body);
        for (position, &stmt) in body.iter().enumerate() {
            let Stmt::Let(call) = stmt else { continue };
            let Op::Call(callee) = m.op(call) else { continue };
            for (&parameter, &argument) in m[callee].parameters.iter().zip(m.operands(call)) {
                is_read[parameter] |= !matches!(m.op(argument), Op::Variable(copy) if {
                    let access = &accesses.of[copy];
                    let filled = body.get(access.first_store as usize..position).filter(|between| between.len() <= REACH);
                    m[copy].storage == Storage::Local
                        && (access.loads, access.passes) == (0, 1)
                        && filled.is_some_and(|between| between.iter().all(|stmt| matches!(stmt, Stmt::Let(_) | Stmt::Store(..))))
                });
            }
        }
    }
    is_read
}

fn choose_passing(
    m: &mut Module,
    function: FunctionId,
    body: &[Stmt],
    accesses: &Accesses,
    is_read: &Arena<VariableId, bool>,
) {
    let first_return =
        body.iter().position(|stmt| matches!(stmt, Stmt::Return(_) | Stmt::Exit(_))).unwrap_or(body.len());
    for index in 0..m[function].parameters.len() {
        let parameter = m[function].parameters[index];
        let access = &accesses.of[parameter];
        let is_only_result = access.stores == 1
            && access.store_arm == TOP
            && access.first_store < access.first_use.min(first_return as u32);
        m[parameter].storage = match m[parameter].storage {
            Storage::Reference if !access.is_written() || !is_read[parameter] => Storage::Parameter,
            Storage::Reference if is_only_result => Storage::Result,
            other => other,
        };
    }
}

struct Site {
    call: Value,
    callee: FunctionId,
    position: usize,
    in_loop: bool,
    touches_globals: bool,
}

fn load_by_value(m: &mut Module, site: &Site) {
    m.at = m[site.call].at;
    for index in 0..m[site.callee].parameters.len() {
        if m[m[site.callee].parameters[index]].storage == Storage::Parameter {
            m.operands_mut(site.call)[index] = m.load(m.operand(site.call, index));
        }
    }
}

/// Takes the copies back after the call in turn, and passes their destinations instead.
fn pass_originals(m: &mut Module, site: &Site, body: &[Stmt], dropped: &mut [bool], accesses: &Accesses) {
    let mut loaded = None;
    for position in (site.position + 1..body.len()).take(REACH) {
        match body[position] {
            Stmt::Let(value) if m.op(value).is_access() && m.root(value).is_some() => {}
            Stmt::Let(value) if m.op(value) == Op::Load && loaded.is_none() => loaded = Some(value),
            Stmt::Store(original, value) if loaded.take() == Some(value) => {
                let Some(passed) = pass_original(m, site, m.operand(value, 0), original, accesses) else { return };
                // The loaded value may have other uses.
                m.operands_mut(value)[0] = passed;
                dropped[position] = true;
            }
            _ => return,
        }
    }
}

fn pass_original(m: &mut Module, site: &Site, copy: Value, original: Value, accesses: &Accesses) -> Option<Value> {
    let (Op::Variable(variable), Some(root)) = (m.op(copy), m.root(original)) else { return None };
    let index = m.operands(site.call).iter().position(|&argument| argument == copy)?;
    let (base, path) = m.path(original);
    let access = &accesses.of[variable];
    let parameter = m[site.callee].parameters[index];
    let is_private = m[variable].temporary
        && m[variable].storage == Storage::Local
        && (access.loads, access.passes, access.partial_stores) == (1, 1, 0);
    let may_alias = (m[root].storage.is_global() && site.touches_globals)
        || m.operands(site.call).iter().any(|&argument| m.root(argument) == Some(root));
    let is_plain = path.iter().all(|&link| m.is_fixed(link) && !matches!(link, Link::Swizzle(_)));
    let starts_alike = match access.stores {
        _ if m[parameter].storage == Storage::Result => true,
        0 => !site.in_loop,
        _ => was_copied_from(m, copy, original, root),
    };
    if !is_private || may_alias || !is_plain || !starts_alike || m[root].relaxed != m[parameter].relaxed {
        return None;
    }
    let passed = m.follow(base, &path);
    m.operands_mut(site.call)[index] = passed;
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
                return m.op(value) == Op::Load && m.same(m.operand(value, 0), original);
            }
            Stmt::Let(value) if !matches!(m.op(value), Op::Call(_)) => {}
            _ => return false,
        }
    }
    false
}
