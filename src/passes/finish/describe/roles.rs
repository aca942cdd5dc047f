//! What to call a value, by where it goes.

use super::nouns::Nouns;
use super::phrases::Phrase;
use crate::ir::*;

/// Tells of each variable that is being named and that the statement uses in a telling way.
pub fn each_role(m: &Module, nouns: &Nouns, stmt: Stmt, tell: &mut impl FnMut(VariableId, Phrase)) {
    if let Stmt::Store(place, value) = stmt
        && m.root(place).is_some_and(|it| !nouns.is_described(it))
        && let Some(variable) = described(
            m,
            nouns,
            if m.op(value) == Op::Construct && !m[value].constant { m.operand(value, 0) } else { value },
        )
    {
        tell(variable, Phrase::before("final").about(nouns.of(m, place)));
    }
    m.trees_of(stmt).for_each(|tree| in_tree(m, nouns, tree, tell));
}

fn described(m: &Module, nouns: &Nouns, tree: Value) -> Option<VariableId> {
    if let Op::Variable(variable) = m.op(m.under_parts(tree)) {
        nouns.is_described(variable).then_some(variable)
    } else {
        None
    }
}

fn in_tree(m: &Module, nouns: &Nouns, tree: Value, tell: &mut impl FnMut(VariableId, Phrase)) {
    if m[tree].constant {
        return;
    }
    for (position, &operand) in m.operands(tree).iter().enumerate() {
        let core = m.under_parts(operand);
        match m.op(core) {
            Op::Variable(variable) if nouns.is_described(variable) => {
                role(m, nouns, tree, position).into_iter().for_each(|role| tell(variable, role));
            }
            Op::Variable(_) | Op::Literal(_) => {}
            _ => in_tree(m, nouns, core, tell),
        }
    }
}

fn role(m: &Module, nouns: &Nouns, user: Value, position: usize) -> Option<Phrase> {
    let is_whole = m.op(m.operand(user, position)) == Op::Load;
    let word = match (m.op(user), position) {
        (Op::Texture(_), 1) => return Some(Phrase::after("coord").about(nouns.of(m, user))),
        _ if !is_whole => return None,
        (Op::Index, 1) => return Some(Phrase::after("index").about(nouns.of(m, user))),
        (Op::Call(callee), _) => return nouns.of_variable(m, m[callee].parameters[position]).map(Phrase::of_noun),
        (Op::Math(Math::Mix), 2) => "weight",
        (Op::Math(Math::Sin | Math::Cos | Math::Tan), 0) => "angle",
        (Op::Math(Math::Pow), 1) | (Op::Math(Math::Exp | Math::Exp2), 0) => "exponent",
        (Op::Math(Math::Normalize | Math::Length), 0) => "offset",
        (Op::Math(Math::Step), 0) | (Op::Math(Math::SmoothStep), 0 | 1) => "edge",
        (Op::Mul, _) if m.ty(user) != m.ty(m.operand(user, position)) => "scale",
        _ => return None,
    };
    Some(Phrase::after(word))
}
