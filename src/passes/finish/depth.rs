//! How deep the consumer's parser has to go, and baking the expressions that would take it too deep.

use crate::ir::*;
use crate::targets::{DepthBudget, Profile};

/// The cost of a level of braces.
pub const LEVEL: u32 = 3;

/// Whether the statement at `position` is an `if` that fills an `else`, and so is printed as `else if`.
pub fn is_else_if(body: &[Stmt], partners: &[u32], position: usize) -> bool {
    matches!(body[position], Stmt::If(_))
        && position > 0
        && body[position - 1] == Stmt::Else
        && end_of(body, partners, position) + 1 == partners[position - 1] as usize
}

/// Finds the partners if `is_else_if` will need them.
pub fn match_else_ifs(body: &[Stmt], partners: &mut Vec<u32>) {
    if body.windows(2).any(|pair| matches!(pair, [Stmt::Else, Stmt::If(_)])) {
        match_constructs(body, partners);
    }
}

/// For each statement, the cost of the constructs around it and of the one that it opens.
pub fn nesting_costs<'a>(
    body: &'a [Stmt],
    partners: &'a [u32],
    budget: &'a DepthBudget,
) -> impl Iterator<Item = u32> + 'a {
    let mut open = smallvec::SmallVec::<[u32; 16]>::new();
    body.iter().enumerate().map(move |(position, stmt)| {
        let outer = open.last().copied().unwrap_or(0);
        if stmt.opens() {
            open.push(match stmt {
                _ if is_else_if(body, partners, position) => outer + budget.else_if,
                Stmt::Switch(..) => outer + LEVEL + 2,
                _ => outer + LEVEL,
            });
        } else if stmt.closes() {
            open.pop();
        }
        open.last().copied().unwrap_or(0)
    })
}

/// Whether the printed expression surely costs no more than `room`. It does not know which brackets can be left out.
fn fits(m: &Module, value: Value, room: u32) -> bool {
    // No operation adds more than 2, and counting them is quicker.
    2 * operations(m, value) + 2 <= room || cost_and_chain(m, value).0 <= room
}

#[inline(always)]
fn operations(m: &Module, mut value: Value) -> u32 {
    let mut count = 0;
    while let op @ (Op::Load | Op::Member(_) | Op::Swizzle(_)) = m.op(value) {
        (value, count) = (m.source(value), count + u32::from(!matches!(op, Op::Load)));
    }
    if matches!(m.op(value), Op::Variable(_) | Op::Literal(_)) {
        count
    } else {
        count + operations_with_operands(m, value)
    }
}

fn operations_with_operands(m: &Module, value: Value) -> u32 {
    m.operands(value).iter().fold(1, |sum, &operand| sum + operations(m, operand))
}

fn cost_and_chain(m: &Module, value: Value) -> (u32, u32) {
    measure(m, value, |_, operand| cost_and_chain(m, operand))
}

/// The cost, and the length of the chain of operators that the expression ends: the parser goes one deeper for each.
fn measure(m: &Module, value: Value, mut of_operand: impl FnMut(usize, Value) -> (u32, u32)) -> (u32, u32) {
    let is_sum = |op: Op| matches!(op, Op::Add | Op::Sub);
    let op = m.op(value);
    let continues_chain = |left: Op| {
        left == op || (is_sum(left) && is_sum(op)) || (op.is_access() && (left.is_access() || left == Op::Load))
    };
    let is_chained =
        op.is_access() || is_sum(op) || matches!(op, Op::Mul | Op::Product | Op::LogicalAnd | Op::LogicalOr);
    let (mut cost, mut chain) = (u32::from(matches!(op, Op::Literal(_))) + 2 * u32::from(matches!(op, Op::Zero)), 0);
    for (index, &operand) in m.operands(value).iter().enumerate() {
        let (inner, length) = of_operand(index, operand);
        let brackets = if m.operands(operand).is_empty() || matches!(m.op(operand), Op::Load) { 0 } else { 1 };
        match index {
            _ if matches!(op, Op::Load) => (cost, chain) = (inner, length),
            0 if is_chained && continues_chain(m.op(operand)) => (cost, chain) = (inner.max(length + 1), length + 1),
            0 if is_chained => (cost, chain) = (inner + brackets + 1, 1),
            _ if is_chained => cost = cost.max(chain + inner + brackets + u32::from(matches!(op, Op::Index))),
            _ => cost = cost.max(inner + 2),
        }
    }
    (cost, chain)
}

/// The first statement that costs more than `total`, with its expressions.
pub fn overlong_statement(
    m: &Module,
    body: &[Stmt],
    partners: &[u32],
    budget: &DepthBudget,
    total: u32,
) -> Option<usize> {
    let mut costs = body.iter().zip(nesting_costs(body, partners, budget));
    costs.position(|(&stmt, nesting)| !m.trees_of(stmt).all(|tree| fits(m, tree, total.saturating_sub(nesting))))
}

pub fn shorten_expressions(m: &mut Module, profile: &Profile) {
    let mut partners = Vec::new();
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        match_else_ifs(&m[function].body, &mut partners);
        if overlong_statement(m, &m[function].body, &partners, &profile.limits.depth, profile.limits.depth.total - 1)
            .is_none()
        {
            continue;
        }
        let body = m.take_body(function);
        // Where each open chain of `else if` starts. Its conditions are pure, so their parts can go before it.
        let mut chains = smallvec::SmallVec::<[usize; 8]>::new();
        for ((position, &stmt), nesting) in
            body.iter().enumerate().zip(nesting_costs(&body, &partners, &profile.limits.depth))
        {
            let (room, before) = (profile.limits.depth.total.saturating_sub(nesting + 1), m.code.len());
            let stmt = match stmt {
                _ if m.trees_of(stmt).all(|tree| fits(m, tree, room)) => stmt,
                Stmt::Let(call) => Stmt::Let(shorten(m, profile, call, room).0),
                _ => m.map_uses(stmt, |m, tree| shorten(m, profile, tree, room).0),
            };
            match stmt {
                Stmt::If(_) if is_else_if(&body, &partners, position) => {
                    let (start, baked) = (chains.last().copied().unwrap_or(before), m.code.len() - before);
                    m.code[start..].rotate_right(baked);
                    chains.push(start + baked);
                }
                Stmt::If(_) => chains.push(m.code.len()),
                Stmt::EndIf => drop(chains.pop()),
                _ => {}
            }
            m.push(stmt);
        }
        m.finish_body(function, body);
    }
}

fn shorten(m: &mut Module, profile: &Profile, value: Value, room: u32) -> (Value, (u32, u32)) {
    // An index of counters is only legal between its brackets.
    let pinned = (matches!(m.op(value), Op::Index) && !profile.runtime_indices).then_some(1);
    let mut parts = smallvec::SmallVec::<[(Value, (u32, u32)); 4]>::new();
    for position in 0..m.operands(value).len() {
        let (operand, is_pinned) = (m.operand(value, position), pinned == Some(position));
        parts.push(if is_pinned { (operand, cost_and_chain(m, operand)) } else { shorten(m, profile, operand, room) });
    }
    let mut value = value;
    loop {
        let operands: Values = parts.iter().map(|part| part.0).collect();
        if operands[..] != *m.operands(value) {
            value = m.node(m.op(value), m.ty(value), &operands);
        }
        let measured = measure(m, value, |position, _| parts[position].1);
        let can_bake = |&position: &usize| {
            let (operand, (cost, _)) = parts[position];
            let can_be_copied = m.root(operand).is_none() && !m.types.holds(m.ty(operand), Holds::ARRAY);
            pinned != Some(position) && cost > 0 && can_be_copied
        };
        let deepest = (0..parts.len()).filter(can_bake).max_by_key(|&position| parts[position].1.0);
        let Some(position) = deepest.filter(|_| measured.0 > room) else { return (value, measured) };
        let variable = m.new_variable(Name::default(), m.ty(parts[position].0), Storage::Local);
        m.push(Stmt::Declare(variable, Some(parts[position].0)));
        parts[position] = (m.read(variable), (0, 0));
    }
}
