//! Keeps Skia from rewriting comparisons of floats in ways that do not hold for NaN.
//!
//! It turns `!(a < b)` into `a >= b`, and `x != x` into false. It does not look through a variable.
//!
//! ```text
//! if (!(a < b)) ...   =>   t = a < b; if (!t) ...
//! ```

use crate::ir::*;

pub fn protect_comparisons(m: &mut Module) {
    for function in m.call_order.clone() {
        if !m[function].body.iter().any(|&stmt| m.trees_of(stmt).any(|tree| holds_hazard(m, tree))) {
            continue;
        }
        let body = m.take_body(function);
        for &stmt in &body {
            let stmt = match stmt {
                Stmt::Let(call) => Stmt::Let(protected(m, call)),
                _ => m.map_uses(stmt, protected),
            };
            m.push(stmt);
        }
        m.finish_body(function, body);
    }
}

/// The position of the operand that has to go into a variable.
fn hazard(m: &Module, value: Value) -> Option<usize> {
    let compares_floats = |it: Value| matches!(m.op(it), Op::Compare(_)) && m.ty(m.source(it)).is(Scalar::Float);
    match (m.op(value), m.operands(value)) {
        (Op::Not, &[inner]) if m.ty(value) == Type::BOOL && compares_floats(inner) => Some(0),
        (Op::Compare(_), &[a, b]) if compares_floats(value) && m.same_tree(a, b) => Some(1),
        _ => None,
    }
}

fn holds_hazard(m: &Module, tree: Value) -> bool {
    let tree = m.under_parts(tree);
    !m[tree].constant && (hazard(m, tree).is_some() || m.operands(tree).iter().any(|&it| holds_hazard(m, it)))
}

fn protected(m: &mut Module, tree: Value) -> Value {
    if !holds_hazard(m, tree) {
        return tree;
    }
    let mut operands = Values::from_slice(m.operands(tree));
    operands.iter_mut().for_each(|operand| *operand = protected(m, *operand));
    m.at = m[tree].at;
    if let Some(position) = hazard(m, tree) {
        let place = m.transient(m.ty(operands[position]));
        m.store(place, operands[position]);
        operands[position] = m.load(place);
    }
    m.node(m.op(tree), m.ty(tree), &operands)
}
