//! Names each local that the module left nameless, for where its value goes or how it is made.
//!
//! A name depends only on the statements around its variable, so an edit elsewhere does not change it.

mod nouns;
mod phrases;
mod roles;

use self::nouns::{Noun, Nouns};
use self::phrases::{Phrase, of_value};
use crate::ir::*;

/// What the code does with a variable.
#[derive(Clone, Copy, Default)]
struct Facts {
    is_nameless: bool,
    /// The first value that it is given which is no constant, and whether that is computed from its own.
    made_from: Option<Value>,
    updated_by: Option<Value>,
    role: Option<Phrase>,
}

fn is_nameless(m: &Module, variable: VariableId) -> bool {
    let name = m.bytes(m[variable].name);
    name.is_empty()
        || (m[variable].temporary && [&b"_S"[..], b"param", b"temp.var"].iter().any(|it| name.starts_with(it)))
}

pub fn describe_temporaries(m: &mut Module) {
    let (mut facts, mut nouns) = (Arena::<VariableId, Facts>::default(), Nouns::default());
    let mut text = Vec::new();
    for index in 0..m.call_order.len() {
        let body = &m[m.call_order[index]].body;
        let declared =
            body.iter().filter_map(|stmt| if let &Stmt::Declare(variable, _) = stmt { Some(variable) } else { None });
        let nameless: smallvec::SmallVec<[_; 32]> = declared.filter(|&variable| is_nameless(m, variable)).collect();
        if nameless.is_empty() {
            continue;
        }
        facts.entry(VariableId::from_index(m.variables.len()));
        for &variable in &nameless {
            facts[variable].is_nameless = true;
            nouns.set(variable, None);
        }
        body.iter().for_each(|&stmt| gather(m, &nouns, &mut facts, stmt));
        for variable in nameless {
            let phrase = choose(m, &nouns, variable, facts[variable]);
            nouns.set(variable, phrase.subject());
            text.clear();
            phrase.write(m, &mut text);
            m[variable].name = m.name(&text);
        }
    }
}

fn gather(m: &Module, nouns: &Nouns, facts: &mut Arena<VariableId, Facts>, stmt: Stmt) {
    let stored = match stmt {
        Stmt::Declare(variable, Some(value)) => Some((variable, value)),
        Stmt::Store(place, value) => m.root(place).zip(Some(value)),
        _ => None,
    };
    if let Some((variable, value)) =
        stored.filter(|&(variable, value)| facts[variable].is_nameless && !m[value].constant)
    {
        let own = m.operands(value).iter().any(|&operand| m.loaded_variable(operand) == Some(variable));
        let facts = &mut facts[variable];
        let known = if own { &mut facts.updated_by } else { &mut facts.made_from };
        // A copy of another nameless variable says less than anything else.
        let is_copy =
            |value: Value| m.op(value) == Op::Load && m.loaded_variable(value).is_some_and(|it| is_nameless(m, it));
        *known = known.filter(|&known| !is_copy(known) || is_copy(value)).or(Some(value));
    }
    roles::each_role(m, nouns, stmt, &mut |variable, role| _ = facts[variable].role.get_or_insert(role));
}

fn choose(m: &Module, nouns: &Nouns, variable: VariableId, Facts { made_from, updated_by, role, .. }: Facts) -> Phrase {
    let made = made_from.map(|value| of_value(m, nouns, value));
    let updated = updated_by.and_then(|value| phrases::of_update(m, nouns, value, made.and_then(|it| it.subject())));
    let subject = made.or(updated).and_then(|phrase| phrase.subject());
    let telling = [updated, made].into_iter().flatten().find(|phrase| phrase.is_telling);
    telling
        .or(role.map(|role| role.about(subject)))
        .or(made)
        .or(updated_by.map(|value| of_value(m, nouns, value)))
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
