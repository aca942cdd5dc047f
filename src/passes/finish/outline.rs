//! Moves constructs that are nested too deep for the consumer's parser into functions of their own.
//!
//! The new function takes the variables that it shares, and returns a number that says which jump to go on with.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::depth::{LEVEL, nesting_costs};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::{DepthBudget, Profile};

/// With more variables to share than this, they become globals, which shaders can afford as they do not recurse.
const MOST_PASSED: usize = 32;

type Substitution = FxHashMap<VariableId, VariableId>;

/// A construct that is moving out. What is nested too deep inside it has moved already by the time that it ends.
struct Moving {
    /// Where it starts in the old code and in the new, and where it ends in the old.
    start: usize,
    emitted: usize,
    end: usize,
    /// The cost of the constructs around it, which its own function will not have.
    saved: u32,
    is_in_loop: bool,
}

/// Returns whether anything moved. If so, the module is no longer forwarded: a counter that became a parameter may
/// not index any more.
pub fn outline_deep_constructs(m: &mut Module, profile: &Profile) -> Result<bool> {
    let known = m.functions.len();
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        if may_be_too_deep(&m[function].body, profile) {
            let body = m.take_body(function);
            split(m, function, &body, &profile.limits.depth)?;
            m.finish_body(function, body);
        }
    }
    if m.functions.len() > known {
        m.call_order.insert_many(0, m.functions.handles().skip(known));
        undo_forwarding(m)?;
    }
    Ok(m.functions.len() > known)
}

fn split(m: &mut Module, function: FunctionId, body: &[Stmt], budget: &DepthBudget) -> Result<()> {
    let mut partners = Vec::new();
    match_constructs(body, &mut partners);
    let costs: Vec<u32> = nesting_costs(body, &partners, budget).collect();
    let (deepest, spans) = (deepest_costs(body, &costs), variable_spans(m, body));
    let (mut moving, mut loops) = (Vec::<Moving>::new(), 0);
    for (position, &stmt) in body.iter().enumerate() {
        let room = budget.statements + moving.last().map_or(0, |outer| outer.saved);
        // Two levels must be left: the braces of an `else`, and the `if` that passes a jump on.
        if stmt.opens() && costs[position] + 2 * LEVEL > room && deepest[position] > room {
            let (end, own) =
                (end_of(body, &partners, position), LEVEL + 2 * u32::from(matches!(stmt, Stmt::Switch(..))));
            let saved = costs[position] - own;
            moving.push(Moving { start: position, emitted: m.code.len(), end, saved, is_in_loop: loops > 0 });
        }
        loops += i32::from(stmt.opens_loop()) - i32::from(matches!(stmt, Stmt::EndLoop(_)));
        m.push(stmt);
        if let Some(Moving { start, emitted, end, is_in_loop, .. }) = moving.pop_if(|it| it.end == position) {
            let is_own = |m: &Module, variable: VariableId| match spans.get(&variable) {
                _ if m[variable].storage.is_parameter() => false,
                Some(&(first, last)) => {
                    let is_fresh = !is_in_loop || m[variable].transient || m[variable].storage == Storage::Counter;
                    first >= start && last <= end && is_fresh
                }
                // It serves a call of what has moved already.
                None => true,
            };
            let code = m.code.split_off(emitted);
            m.afford(code.len())?;
            outline(m, function, &code, is_own);
        }
    }
    Ok(())
}

/// For each statement that opens a construct, the highest cost inside.
fn deepest_costs(body: &[Stmt], costs: &[u32]) -> Vec<u32> {
    let (mut deepest, mut open) = (costs.to_vec(), Vec::new());
    for (position, stmt) in body.iter().enumerate() {
        if stmt.opens() {
            open.push(position);
        } else if let Some(inner) = open.pop_if(|_| stmt.closes())
            && let Some(&outer) = open.last()
        {
            deepest[outer] = deepest[outer].max(deepest[inner]);
        }
    }
    deepest
}

fn may_be_too_deep(body: &[Stmt], profile: &Profile) -> bool {
    let mut depth = 0;
    let is_long_enough = body.len() as u32 / 2 * (LEVEL + 2) > profile.limits.depth.statements;
    is_long_enough
        && body.iter().filter(|stmt| !stmt.is_plain()).any(|stmt| {
            depth = depth + u32::from(stmt.opens()) - u32::from(stmt.closes());
            depth * (LEVEL + 2) > profile.limits.depth.statements
        })
}

/// The first and last position that mentions each variable.
fn variable_spans(m: &Module, body: &[Stmt]) -> FxHashMap<VariableId, (usize, usize)> {
    let mut spans = FxHashMap::default();
    for (position, &stmt) in body.iter().enumerate() {
        let mut note = |variable| spans.entry(variable).or_insert((position, position)).1 = position;
        m.trees_of(stmt).for_each(|tree| m.each_variable(tree, &mut note));
        if let Stmt::For(_, id) = stmt {
            note(m[id].variable);
        }
    }
    spans
}

/// The variables that a construct shares with its function, and whether it writes them.
fn shared_variables(
    m: &Module,
    code: &[Stmt],
    is_own: impl Fn(&Module, VariableId) -> bool,
) -> IndexMap<VariableId, bool, FxBuildHasher> {
    let mut shared = IndexMap::default();
    for &stmt in code {
        for tree in m.trees_of(stmt) {
            m.each_variable(tree, &mut |variable| {
                if !m[variable].storage.is_global() && !is_own(m, variable) {
                    shared.entry(variable).or_insert(false);
                }
            });
            let stored = if let Stmt::Store(place, _) = stmt { m.root(place) } else { None };
            for variable in m.written_arguments(tree).chain(stored) {
                shared.entry(variable).and_modify(|is_written| *is_written = true);
            }
        }
    }
    shared
}

/// Leaves in `shared` what is to be passed. Gives the variables that go through a global instead, each with its global.
fn share_through_globals(
    m: &mut Module,
    shared: &mut IndexMap<VariableId, bool, FxBuildHasher>,
) -> Vec<(VariableId, VariableId, bool)> {
    let mut copied = Vec::new();
    if shared.len() > MOST_PASSED {
        shared.retain(|&variable, &mut is_written| {
            let Variable { name, ty, storage, .. } = m[variable];
            if storage == Storage::Local {
                m[variable].storage = Storage::Private;
                m.globals.push(variable);
            } else if !m.types.holds(ty, Holds::OPAQUE) {
                copied.push((variable, m.new_global(name, ty, Storage::Private), is_written));
            }
            m.types.holds(ty, Holds::OPAQUE)
        });
    }
    copied
}

fn outline(m: &mut Module, outer: FunctionId, code: &[Stmt], is_own: impl Fn(&Module, VariableId) -> bool) {
    let mut shared = shared_variables(m, code, is_own);
    let copied = share_through_globals(m, &mut shared);
    let returns_value = code.iter().any(|stmt| matches!(stmt, Stmt::Return(Some(_))));
    let returned = returns_value.then(|| m.named_variable("returned", m[outer].result, Storage::Local));
    shared.extend(returned.map(|variable| (variable, true)));
    let (mut substitution, mut parameters, mut arguments) = (Substitution::default(), Vec::new(), Values::new());
    for (variable, is_written) in shared {
        let storage = if is_written { Storage::Reference } else { Storage::Parameter };
        let parameter = m.new_variable(m[variable].name, m[variable].ty, storage);
        m[variable].relaxed = false;
        substitution.insert(variable, parameter);
        parameters.push(parameter);
        arguments.push(if is_written { m[variable].place } else { m.read(variable) });
    }
    for &(variable, global, _) in &copied {
        substitution.insert(variable, global);
        let value = m.read(variable);
        m.write(global, value);
    }
    let inner_labels: FxHashSet<Label> = code.iter().filter_map(|stmt| stmt.label()).collect();
    let mut jumps: Vec<Stmt> = Vec::new();
    let (mut body, ()) = m.aside(|m| {
        for &stmt in code {
            let jump = match (copy_statement(m, stmt, &substitution), returned) {
                (Stmt::Return(Some(value)), Some(returned)) => {
                    m.write(substitution[&returned], value);
                    Stmt::Return(None)
                }
                (Stmt::Exit(label) | Stmt::Continue(label), _) if !inner_labels.contains(&label) => stmt,
                (Stmt::Return(_), _) => stmt,
                (other, _) => {
                    m.push(other);
                    continue;
                }
            };
            if !jumps.contains(&jump) {
                jumps.push(jump);
            }
            let number = m.int(jumps.iter().take_while(|&&other| other != jump).count() as i32 + 1);
            m.push(Stmt::Return(Some(number)));
        }
    });
    let result = if jumps.is_empty() { Type::VOID } else { Type::INT };
    body.extend((result == Type::INT).then(|| m.return_anything(result)));
    let name = m.name("nested");
    let inner = m.functions.push(Function { name, parameters, result, body, at: m[outer].at, effects: None });
    let call = m.node(Op::Call(inner), result, &arguments);
    let outcome = (result == Type::INT).then(|| m.transient(result));
    m.push(outcome.map_or(Stmt::Let(call), |outcome| Stmt::Store(outcome, call)));
    for &(variable, global, _) in copied.iter().filter(|&&(.., is_written)| is_written) {
        let value = m.read(global);
        m.write(variable, value);
    }
    outcome.into_iter().for_each(|outcome| resume(m, outcome, &jumps, returned));
}

/// Makes the jump that the call asked for.
fn resume(m: &mut Module, outcome: Value, jumps: &[Stmt], returned: Option<VariableId>) {
    for (number, &jump) in (1..).zip(jumps) {
        let outcome = m.load(outcome);
        let is_asked = m.with_literal(Op::Compare(Relation::Equal), outcome, number);
        let jump =
            if jump == Stmt::Return(None) { Stmt::Return(returned.map(|variable| m.read(variable))) } else { jump };
        m.guard(is_asked, jump);
    }
}

fn copy_tree(m: &mut Module, tree: Value, substitution: &Substitution) -> Value {
    match m.op(tree) {
        Op::Variable(variable) => return m[*substitution.get(&variable).unwrap_or(&variable)].place,
        _ if m[tree].constant => return tree,
        _ => {}
    }
    let operands: Values =
        Values::from_slice(m.operands(tree)).into_iter().map(|operand| copy_tree(m, operand, substitution)).collect();
    m.at = m[tree].at;
    m.compute(m.op(tree), m.ty(tree), &operands)
}

fn copy_statement(m: &mut Module, stmt: Stmt, substitution: &Substitution) -> Stmt {
    match stmt {
        Stmt::Let(call) => Stmt::Let(copy_tree(m, call, substitution)),
        _ => m.map_uses(stmt, |m, tree| copy_tree(m, tree, substitution)),
    }
}

fn undo_forwarding(m: &mut Module) -> Result<()> {
    m.forwarded = false;
    m.forget_effects();
    for function in m.call_order.clone() {
        let body = m.take_body(function);
        for &stmt in &body {
            let stmt = copy_statement(m, stmt, &Substitution::default());
            m.code.extend(Some(stmt).filter(|stmt| !matches!(stmt, Stmt::Let(_))));
        }
        m.finish_body(function, body);
    }
    m.order_calls(m.entry())
}
