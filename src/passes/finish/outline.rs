//! Moves constructs that are nested too deep for the consumer's parser into functions of their own.
//!
//! The new function takes the variables that it shares, and returns a number that says which jump to go on with.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use smallvec::SmallVec;

use super::depth::{LEVEL, nesting_costs};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

type Substitution = FxHashMap<Value, Value>;

/// Returns whether anything moved. If so, the module is no longer forwarded: a counter that became a parameter may
/// not index any more.
pub fn outline_deep_constructs(m: &mut Module, profile: &Profile) -> Result<bool> {
    let (mut pending, mut partners, mut any) = (SmallVec::<[_; 8]>::from_slice(&m.call_order), Vec::new(), false);
    while let Some(function) = pending.pop() {
        if !may_be_too_deep(&m[function].body, profile) {
            continue;
        }
        let body = m.take_body(function);
        match_constructs(&body, &mut partners);
        let costs: Vec<u32> = nesting_costs(&body, &partners, &profile.limits.depth).collect();
        let spans = variable_spans(m, &body);
        let (mut position, mut loops) = (0, 0);
        while let Some(&stmt) = body.get(position) {
            // Two levels must be left: the braces of an `else`, and the `if` that passes a jump on.
            if stmt.opens() && costs[position] + 2 * LEVEL > profile.limits.depth.statements {
                let end = end_of(&body, &partners, position);
                if costs[position..end].iter().any(|&cost| cost > profile.limits.depth.statements) {
                    m.afford(end - position)?;
                    let is_own = |m: &Module, variable: VariableId| {
                        let is_inside = spans.get(&variable).is_some_and(|span| span.0 >= position && span.1 <= end);
                        is_inside
                            && !m[variable].storage.is_parameter()
                            && (loops == 0 || m[variable].transient || m[variable].storage == Storage::Counter)
                    };
                    pending.push(outline(m, function, &body[position..=end], is_own));
                    (position, any) = (end + 1, true);
                    continue;
                }
                m.code.extend_from_slice(&body[position..=end]);
                position = end + 1;
                continue;
            }
            loops += i32::from(stmt.opens_loop()) - i32::from(matches!(stmt, Stmt::EndLoop(_)));
            m.push(stmt);
            position += 1;
        }
        m.finish_body(function, body);
    }
    if any {
        undo_forwarding(m)?;
    }
    Ok(any)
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

fn outline(
    m: &mut Module,
    outer: FunctionId,
    code: &[Stmt],
    is_own: impl Fn(&Module, VariableId) -> bool,
) -> FunctionId {
    let mut shared = shared_variables(m, code, is_own);
    let returns_value = code.iter().any(|stmt| matches!(stmt, Stmt::Return(Some(_))));
    let returned = returns_value.then(|| m.named_variable("returned", m[outer].result, Storage::Local));
    shared.extend(returned.map(|variable| (variable, true)));
    let (mut substitution, mut parameters, mut arguments) = (Substitution::default(), Vec::new(), Values::new());
    for (variable, is_written) in shared {
        let parameter = m.new_variable(
            m[variable].name,
            m[variable].ty,
            if is_written { Storage::Reference } else { Storage::Parameter },
        );
        m[variable].relaxed = false;
        substitution.insert(m[variable].place, m[parameter].place);
        parameters.push(parameter);
        arguments.push(if is_written { m[variable].place } else { m.read(variable) });
    }
    let inner_labels: FxHashSet<Label> = code.iter().filter_map(|stmt| stmt.label()).collect();
    let mut jumps: Vec<Stmt> = Vec::new();
    let (mut body, ()) = m.aside(|m| {
        for &stmt in code {
            let jump = match (copy_statement(m, stmt, &substitution), returned) {
                (Stmt::Return(Some(value)), Some(returned)) => {
                    m.store(substitution[&m[returned].place], value);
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
    m.call_order.insert(0, inner);
    let call = m.node(Op::Call(inner), result, &arguments);
    resume(m, call, &jumps, returned);
    inner
}

/// Makes the call, and then the jump that it asks for.
fn resume(m: &mut Module, call: Value, jumps: &[Stmt], returned: Option<VariableId>) {
    if jumps.is_empty() {
        return m.push(Stmt::Let(call));
    }
    let outcome = m.transient(Type::INT);
    m.store(outcome, call);
    for (number, &jump) in (1..).zip(jumps) {
        let outcome = m.load(outcome);
        let is_asked = m.with_literal(Op::Compare(Relation::Equal), outcome, number);
        let jump =
            if jump == Stmt::Return(None) { Stmt::Return(returned.map(|variable| m.read(variable))) } else { jump };
        m.guard(is_asked, jump);
    }
}

fn copy_tree(m: &mut Module, tree: Value, substitution: &Substitution) -> Value {
    if m[tree].constant || matches!(m.op(tree), Op::Variable(_)) {
        return substitution.get(&tree).copied().unwrap_or(tree);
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
