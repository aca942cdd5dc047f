//! Gives a statement of its own to each part of an expression that is much too long for a line.
//!
//! An optimiser leaves whole functions as one expression, which would be wrapped into a staircase of brackets.
//!
//! ```text
//! color = vec4(mix(a, b, long) * c, 1.0);   =>   t = long; color = vec4(mix(a, b, t) * c, 1.0);
//! ```

use crate::ir::*;

/// A part that is a little longer than a line still reads better wrapped than under a made-up name.
const WIDEST_PART: usize = 144;
/// Names are not settled yet, so widths are guesses.
const UNKNOWN_NAME: usize = 16;

pub fn unfold_long_expressions(m: &mut Module) {
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        if is_as_written(m, &m[function].body) {
            continue;
        }
        let body = m.take_body(function);
        for &stmt in &body {
            match stmt {
                Stmt::Store(place, value) => _ = unfold(m, m.amount_of_update(place, value).unwrap_or(value), true),
                Stmt::Return(Some(value)) => _ = unfold(m, value, true),
                _ => {}
            }
            m.push(stmt);
        }
        m.finish_body(function, body);
    }
}

/// A function that mostly has its author's variables has the author's statements too.
fn is_as_written(m: &Module, body: &[Stmt]) -> bool {
    let vote = |stmt: &Stmt| match *stmt {
        Stmt::Store(place, _) => match m.op(place) {
            Op::Variable(it) if m[it].storage == Storage::Local => {
                if m[it].temporary {
                    -1
                } else {
                    1
                }
            }
            _ => 0,
        },
        _ => 0,
    };
    body.iter().map(vote).sum::<i32>() > 0
}

/// Bakes the long parts of a tree, innermost first. Gives the width of what is left.
fn unfold(m: &mut Module, tree: Value, may_bake: bool) -> usize {
    let name = |name: Name| Some(m.bytes(name).len()).filter(|&length| length > 0).unwrap_or(UNKNOWN_NAME);
    let mut width = match m.op(tree) {
        Op::Variable(variable) => return name(m[variable].name),
        Op::Literal(_) => return 4,
        Op::Load => return unfold(m, m.source(tree), false),
        Op::Member(index) => 1 + m.bytes(m.types.members(m.ty(m.source(tree)))[index as usize].name).len().max(2),
        Op::Swizzle(swizzle) => 1 + swizzle.len() as usize,
        Op::Call(callee) => name(m[callee].name) + 2 * m.operands(tree).len(),
        Op::Construct if m[tree].constant => return 4 + 6 * m.operands(tree).len(),
        Op::Construct | Op::Convert | Op::Bitcast | Op::Math(_) | Op::Texture(_) => 6 + 2 * m.operands(tree).len(),
        _ => 3,
    };
    for position in 0..m.operands(tree).len() {
        let (operand, may_bake) = (m.operand(tree, position), may_bake && is_computed_once(m.op(tree), position));
        let own = unfold(m, operand, may_bake);
        if own > WIDEST_PART && may_bake && !(position == 0 && continues_line(m, tree)) && can_be_baked(m, operand) {
            let (place, computed) = m.divert(operand, Name::default());
            m.push(Stmt::Store(place, computed));
            width += UNKNOWN_NAME;
        } else {
            width += own;
        }
    }
    width
}

/// Forwarding writes an element out at each use, and the later operands of a choice may not be computed at all.
fn is_computed_once(user: Op, position: usize) -> bool {
    match user {
        Op::Index => false,
        Op::Select | Op::LogicalAnd | Op::LogicalOr => position == 0,
        _ => true,
    }
}

/// Whether the first operand needs no level of its own when the line is wrapped, as in `a + b + c` or `f(x).y`.
fn continues_line(m: &Module, tree: Value) -> bool {
    match (m.op(tree), m.op(m.operand(tree, 0))) {
        (Op::Add | Op::Sub, Op::Add | Op::Sub) => true,
        (Op::Mul | Op::Div | Op::Product, Op::Mul | Op::Div | Op::Product) => true,
        (op @ (Op::LogicalAnd | Op::LogicalOr | Op::And | Op::Or | Op::Xor), first) => first == op,
        (op, _) => op.is_access(),
    }
}

fn can_be_baked(m: &Module, tree: Value) -> bool {
    let core = m.under_parts(tree);
    !m.ty(tree).is_declared() && !m[core].constant && !matches!(m.op(core), Op::Variable(_) | Op::Index)
}
