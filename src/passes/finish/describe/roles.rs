//! What to call a value, by where it goes.

use super::nouns::Nouns;
use super::phrases::Phrase;
use crate::ir::*;

/// A use that tells what a value is for.
#[derive(Clone, Copy)]
pub enum Role {
    /// It is stored in this place.
    Final(Value),
    /// Of this lookup.
    Coordinate(Value),
    /// Of this element.
    Index(Value),
    /// For this parameter.
    Argument(VariableId),
    Word(&'static str),
}

impl Role {
    pub fn phrase(self, m: &Module, nouns: &Nouns) -> Phrase {
        match self {
            Role::Final(place) => Phrase::before("final").about(nouns.of(m, place)),
            Role::Coordinate(lookup) => Phrase::after("coord").about(nouns.of(m, lookup)),
            Role::Index(element) => Phrase::after("index").about(nouns.of(m, element)),
            Role::Argument(parameter) => Phrase::after("").about(nouns.of_variable(m, parameter)),
            Role::Word(word) => Phrase::after(word),
        }
    }
}

/// Tells of each variable that is being named and that the statement uses in a telling way, by its slot.
pub fn each_role(m: &Module, nouns: &Nouns, stmt: Stmt, tell: &mut impl FnMut(usize, Role)) {
    if let Stmt::Store(place, value) = stmt
        && m.root(place).is_some_and(|it| nouns.slot(it).is_none())
        && let first = if m.op(value) == Op::Construct && !m[value].constant { m.operand(value, 0) } else { value }
        && let Op::Variable(variable) = m.op(m.under_parts(first))
        && let Some(slot) = nouns.slot(variable)
    {
        tell(slot, Role::Final(place));
    }
    if let Stmt::Store(place, sum) = stmt
        && matches!(m.op(sum), Op::Add)
        && let Some(term) = m.amount_of_update(place, sum)
        && let Some(slot) = m.loaded_variable(term).and_then(|it| nouns.slot(it))
    {
        tell(slot, Role::Word("term"));
    }
    for tree in m.trees_of(stmt).map(|tree| m.under_parts(tree)) {
        if !matches!(m.op(tree), Op::Variable(_)) && !m[tree].constant {
            in_tree(m, nouns, tree, tell);
        }
    }
}

fn in_tree(m: &Module, nouns: &Nouns, tree: Value, tell: &mut impl FnMut(usize, Role)) {
    for (position, &operand) in m.operands(tree).iter().enumerate() {
        let core = m.under_parts(operand);
        match m.op(core) {
            Op::Variable(variable) => {
                if let Some(slot) = nouns.slot(variable)
                    && let Some(role) = role(m, tree, position)
                {
                    tell(slot, role);
                }
            }
            _ if m[core].constant => {}
            _ => in_tree(m, nouns, core, tell),
        }
    }
}

fn role(m: &Module, user: Value, position: usize) -> Option<Role> {
    let is_whole = m.op(m.operand(user, position)) == Op::Load;
    Some(match (m.op(user), position) {
        (Op::Texture(_), 1) => Role::Coordinate(user),
        _ if !is_whole => return None,
        (Op::Index, 1) => Role::Index(user),
        (Op::Call(callee), _) => {
            let parameter = m[callee].parameters[position];
            (m.bytes(m[parameter].name).len() > 1).then_some(Role::Argument(parameter))?
        }
        (Op::Math(Math::Mix), 2) => Role::Word("weight"),
        (Op::Math(Math::Sin | Math::Cos | Math::Tan), 0) => Role::Word("angle"),
        (Op::Math(Math::Pow), 1) | (Op::Math(Math::Exp | Math::Exp2), 0) => Role::Word("exponent"),
        (Op::Math(Math::Normalize | Math::Length), 0) => Role::Word("offset"),
        (Op::Math(Math::Step), 0) | (Op::Math(Math::SmoothStep), 0 | 1) => Role::Word("edge"),
        (Op::Mul, _) if m.ty(user) != m.ty(m.operand(user, position)) => Role::Word("scale"),
        _ => return None,
    })
}
