//! Passes that give uniforms, textures, inputs and outputs a form that the target can declare.

pub mod built_ins;
pub mod clean;
pub mod colours;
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

use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error};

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

/// A new interface variable like `variable`, but of the type `ty`. It is not yet among the globals.
pub fn twin_variable(m: &mut Module, variable: VariableId, ty: Type) -> VariableId {
    let origin = Origin::Part(part_of(m, variable, &[]));
    let twin = interface_variable(m, m[variable].name, ty, m[variable].storage, m.decorations(variable), origin);
    m[twin].relaxed = m[variable].relaxed;
    twin
}

/// A new input for the built-in, as the target gives it.
fn frag_coord(m: &mut Module) -> VariableId {
    let decorations = Decorations { built_in: Some(BuiltIn::FragCoord), ..Decorations::default() };
    let input = interface_variable(m, Name::default(), Type::VEC4, Storage::Input, decorations, Origin::Source);
    m.globals.push(input);
    input
}

/// A variable that any function can read, whose x and y are the pixel's position as the target counts it.
pub fn pixel_position(m: &mut Module, profile: &Profile) -> Result<VariableId> {
    if m.stage != crate::Stage::Fragment {
        return Err(Error::invalid("only a fragment shader may read a subpass input"));
    }
    if profile.pipeline {
        return Ok(frag_coord(m));
    }
    let position =
        m[m.entry()].parameters.first().copied().filter(|&it| m[it].ty == Type::VEC2).ok_or_else(no_position)?;
    let name = m.name("pixel");
    let pixel = m.new_global(name, Type::VEC2, Storage::Private);
    let (code, ()) = m.aside(|m| {
        let value = m.read(position);
        m.write(pixel, value);
    });
    m.prepend_to_entry(&code);
    Ok(pixel)
}

fn no_position() -> Error {
    let error = Error::new(Code::TargetLacks, "a colour filter or a blender has no position");
    error.with_help("make the effect a shader, with `--sksl-kind shader`")
}

/// Adds uniforms behind the module's own numbers, and before the textures.
fn declare_before_textures(m: &mut Module, uniforms: impl IntoIterator<Item = VariableId>) {
    let textures = m.globals.iter().position(|&it| m.types.holds(m[it].ty, Holds::OPAQUE)).unwrap_or(m.globals.len());
    m.globals.insert_many(textures, uniforms);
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
