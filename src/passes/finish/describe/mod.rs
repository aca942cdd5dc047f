//! Names each local that the module left nameless, for where its value goes or how it is made.
//!
//! A name depends only on the statements around its variable, so an edit elsewhere does not change it.

mod nouns;
mod phrases;
mod roles;

use smallvec::SmallVec;

use self::nouns::{Noun, Nouns};
use self::phrases::{Phrase, of_value};
use self::roles::Role;
use crate::ir::*;

/// What the code does with a variable.
#[derive(Clone, Copy, Default)]
struct Facts {
    /// The first value that it is given which is no constant, and whether that is computed from its own.
    made_from: Option<Value>,
    updated_by: Option<Value>,
    role: Option<Role>,
    /// Whether it is given several values that have nothing to do with each other, as on the arms of a branch.
    has_alternatives: bool,
}

fn is_nameless(m: &Module, variable: VariableId) -> bool {
    let name = m.bytes(m[variable].name);
    name.is_empty()
        || (m[variable].temporary && [&b"_S"[..], b"param", b"temp.var"].iter().any(|it| name.starts_with(it)))
}

pub fn describe_temporaries(m: &mut Module) {
    let (mut facts, mut nouns, mut text) = (SmallVec::<[Facts; 16]>::new(), Nouns::default(), Vec::new());
    for index in 0..m.call_order.len() {
        let body = &m[m.call_order[index]].body;
        let nameless = |stmt: &Stmt| match *stmt {
            Stmt::Declare(variable, _) if is_nameless(m, variable) => Some(variable),
            _ => None,
        };
        let Some(first) = body.iter().position(|stmt| nameless(stmt).is_some()) else { continue };
        let known = facts.len();
        for stmt in &body[first..] {
            if let Some(variable) = nameless(stmt) {
                nouns.add(m, variable);
                facts.push(Facts::default());
            }
            gather(m, &nouns, &mut facts, *stmt);
        }
        text.reserve(64);
        for (slot, &facts) in facts.iter().enumerate().skip(known) {
            let variable = nouns.variable(slot);
            let phrase = choose(m, &nouns, variable, facts);
            text.clear();
            phrase.write(m, &mut text);
            m[variable].name = m.name(&text);
            nouns.set(slot, phrase.legacy(m, m[variable].name));
        }
    }
}

fn gather(m: &Module, nouns: &Nouns, facts: &mut [Facts], stmt: Stmt) {
    let stored = match stmt {
        Stmt::Declare(variable, Some(value)) => Some((variable, value)),
        Stmt::Store(place, value) => m.root(place).zip(Some(value)),
        _ => None,
    };
    if let Some((variable, value)) = stored.filter(|&(_, value)| !m[value].constant)
        && let Some(slot) = nouns.slot(variable)
    {
        let own = m.operands(value).iter().any(|&operand| m.loaded_variable(operand) == Some(variable));
        let facts = &mut facts[slot];
        facts.has_alternatives |= !own && facts.made_from.is_some();
        let known = if own { &mut facts.updated_by } else { &mut facts.made_from };
        // A copy of another nameless variable says less than anything else.
        let is_copy =
            |value: Value| m.op(value) == Op::Load && m.loaded_variable(value).is_some_and(|it| is_nameless(m, it));
        *known = known.filter(|&known| !is_copy(known) || is_copy(value)).or(Some(value));
    }
    roles::each_role(m, nouns, stmt, &mut |slot, role| _ = facts[slot].role.get_or_insert(role));
}

fn choose(m: &Module, nouns: &Nouns, variable: VariableId, facts: Facts) -> Phrase {
    let Facts { made_from, updated_by, role, has_alternatives } = facts;
    let made = made_from.map(|value| match m[variable].ty.is_matrix() && !m.ty(value).is_matrix() {
        true => Phrase::after("matrix").about(nouns.of(m, value)),
        false => of_value(m, nouns, value),
    });
    let updated = updated_by.and_then(|value| phrases::of_update(m, nouns, value, made.and_then(|it| it.subject())));
    let subject = made.or(updated).and_then(|phrase| phrase.subject());
    let is_only_way = |_: &Phrase| !has_alternatives || role.is_none();
    let telling = [updated, made.filter(is_only_way)].into_iter().flatten().find(|phrase| phrase.is_telling);
    telling
        .or_else(|| Some(role?.phrase(m, nouns).about(subject)))
        .or(made)
        .or_else(|| updated_by.map(|value| of_value(m, nouns, value)))
        .unwrap_or_else(|| Phrase::of_noun(kind_of(m, m[variable].ty)))
}

/// For a variable that is only ever given constants.
fn kind_of(m: &Module, ty: Type) -> Noun {
    Noun::Word(match m.types.kind(ty) {
        Kind::Struct(_) if !m.types.name(ty).is_empty() => return Noun::Given(m.types.name(ty)),
        Kind::Struct(_) => "record",
        Kind::Array(..) => "table",
        Kind::Matrix(..) => "matrix",
        Kind::Vector(Scalar::Bool, _) => "flag",
        _ => "choice",
    })
}
