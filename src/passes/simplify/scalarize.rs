//! Splits a compiler's struct variable into one for each member, if the code never needs it whole.
//!
//! ```text
//! t = Option(1, x); if (t.tag == 1) use(t.value);   =>   tag = 1; value = x; if (tag == 1) use(value);
//! ```

use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::interface::pieces::{Leaf, Pieces, Splits, redirect};

/// A larger struct reads better as one.
const MOST_MEMBERS: usize = 16;
const DEEPEST: u16 = 3;

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Unused,
    Members,
    Whole,
}

/// Returns whether there was any.
pub fn split_structs(m: &mut Module) -> Result<bool> {
    let (needs, mut splits) = (needs(m), Splits::default());
    for variable in m.variables.handles().filter(|&variable| needs[variable] == Need::Members) {
        let Variable { ty, name, temporary, storage, .. } = m[variable];
        if temporary && storage == Storage::Local && is_small(&m.types, ty) {
            *splits.entry(variable) = Some(split(m, variable, name, ty));
        }
    }
    if splits.len() > 0 {
        redirect(m, &splits)?;
    }
    Ok(splits.len() > 0)
}

fn is_small(types: &Types, ty: Type) -> bool {
    types.summary(ty).struct_depth <= DEEPEST && (1..=MOST_MEMBERS).contains(&types.members(ty).len())
}

fn needs(m: &Module) -> Arena<VariableId, Need> {
    let mut needs = m.variables.table(Need::Unused);
    let mut note = |variable: Option<VariableId>, is_whole: bool| {
        if let Some(variable) = variable.filter(|&it| needs[it] != Need::Whole) {
            needs[variable] = if is_whole { Need::Whole } else { Need::Members };
        }
    };
    let is_struct = |value: Value| m.types.as_struct(m.ty(value)).is_some();
    for stmt in m.statements() {
        match stmt {
            Stmt::Let(value) if matches!(m.op(value), Op::Member(_) | Op::Load) => note(m.root(m.source(value)), false),
            Stmt::Let(value) => {
                let wholes = m.operands(value).iter().filter(|&&it| is_struct(it) && m.op(value) != Op::Construct);
                wholes.for_each(|&whole| note(m.loaded_variable(whole).or(m.root(whole)), true));
            }
            Stmt::Store(place, value) if is_struct(value) => {
                let is_apart = matches!(m.op(value), Op::Construct | Op::Zero | Op::Load | Op::Member(_));
                note(m.root(place), !is_apart);
                note(m.loaded_variable(value), m.root(place).is_some_and(|it| !m[it].temporary));
            }
            Stmt::Return(Some(value)) if is_struct(value) => note(m.loaded_variable(value), true),
            _ => {}
        }
    }
    needs
}

fn split(m: &mut Module, original: VariableId, name: Name, ty: Type) -> Pieces {
    if is_small(&m.types, ty) {
        let members = m.types.members(ty).to_vec();
        return Pieces::Struct(members.iter().map(|member| split(m, original, member.name, member.ty)).collect());
    }
    let variable = m.new_variable(name, ty, Storage::Local);
    m.mark_temporary(variable);
    m[variable].transient = m[original].transient;
    Pieces::Leaf(Leaf { variable, ty, row_major: false, as_vectors: false })
}
