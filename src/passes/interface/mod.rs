//! Passes that give uniforms, textures, inputs and outputs a form that the target can declare.

pub mod conventions;
pub mod effect;
pub mod link;
pub mod pieces;
mod qualifiers;
pub mod samplers;
pub mod stage_io;
pub mod std140;
pub mod uniforms;
pub mod varyings;
pub mod wrapper;

use smallvec::SmallVec;

use crate::Error;
use crate::ir::*;

/// Where a new variable's data comes from, if it stands for `variable` or the part of it at `steps`.
fn part_of(m: &Module, variable: VariableId, steps: &[Step]) -> Part {
    let mut part = match m.origin(variable) {
        Origin::Part(part) => part.clone(),
        _ => Part { source: variable, path: SmallVec::new(), row_major: false, sampler: None },
    };
    part.path.extend_from_slice(steps);
    part
}

/// A new interface variable, not yet among the globals.
fn interface_variable(
    m: &mut Module,
    name: Name,
    ty: Type,
    storage: Storage,
    decorations: Decorations,
    origin: Origin,
) -> VariableId {
    let variable = m.new_variable(name, ty, storage);
    m.give_interface(variable, decorations, origin);
    variable
}

/// A new uniform that the host fills in as `origin` says.
pub fn added_uniform(m: &mut Module, ty: Type, origin: Origin) -> VariableId {
    interface_variable(m, Name::default(), ty, Storage::Uniform, Decorations::default(), origin)
}

/// How a variable is called in a message.
pub fn describe(m: &Module, variable: VariableId) -> String {
    match (&*m.text(m[variable].name), m.decorations(variable).location) {
        ("", Some(location)) => format!("at location {location}"),
        ("", None) => "without a name".to_owned(),
        (name, _) => {
            let quoted = format!("{name:?}");
            ["`", &quoted[1..quoted.len() - 1], "`"].concat()
        }
    }
}

/// Points an error at the first use of a variable, or else at its declaration.
pub fn about(m: &Module, variable: VariableId, error: Error) -> Error {
    let place = m[variable].place;
    let stored = || {
        m.statements().find_map(|stmt| match stmt {
            Stmt::Store(to, value) if to == place && !m[value].constant => Some(value),
            _ => None,
        })
    };
    let user = m.computed().find(|&value| m.operands(value).contains(&place)).or_else(stored);
    error.at(m[user.unwrap_or(place)].at)
}
