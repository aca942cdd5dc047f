//! Refuses what the target cannot express and no pass lowers. What is declared and never used is dropped instead.

use rspirv::spirv;

use super::interface::built_ins::MOST_CLIP_DISTANCES;
use super::interface::{about, describe};
use super::lower::textures::shapes::lacking_image;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error, Stage};

/// Comes before all passes, since nothing else about such a module is worth telling.
pub fn refuse_stage(m: &Module, profile: &Profile) -> Result<()> {
    if profile.pipeline || m.stage == Stage::Fragment {
        return Ok(());
    }
    Err(lacks(profile, "vertex stage").with_help("translate the fragment shader alone, or choose es100 or es300"))
}

pub fn refuse_what_is_left(m: &mut Module, profile: &Profile) -> Result<()> {
    let (mut used, mut kept) = (None, 0);
    for index in 0..m.globals.len() {
        let variable = m.globals[index];
        let refusal = match m[variable].storage {
            Storage::Input | Storage::Output => {
                no_target_has(m, variable).or_else(|| stage_variable_lacking(m, profile, variable))
            }
            Storage::Uniform => texture_lacking(m, profile, variable),
            _ => None,
        };
        match (refusal, m.built_in(variable)) {
            (Some(error), _) if used.get_or_insert_with(|| m.used_variables())[variable] => {
                return Err(about(m, variable, error));
            }
            (Some(_), _) => continue,
            (None, Some(_)) if !m[variable].may_be_used => continue,
            (None, None)
                if counts_only_if_used(m, profile, variable)
                    && !used.get_or_insert_with(|| m.used_variables())[variable] =>
            {
                continue;
            }
            (None, Some(BuiltIn::Ignored)) => {
                (m[variable].storage, m[variable].interface) = (Storage::Private, InterfaceId::default());
                m.forget_effects();
            }
            _ => {}
        }
        m.globals[kept] = variable;
        kept += 1;
    }
    m.globals.truncate(kept);
    if m.uses(Uses::BUFFER) { refuse_buffer_writes(m) } else { Ok(()) }
}

fn lacks(profile: &Profile, what: impl std::fmt::Display) -> Error {
    Error::new(Code::TargetLacks, format!("{} has no {what}", profile.name))
}

fn texture_lacking(m: &Module, profile: &Profile, variable: VariableId) -> Option<Error> {
    lacking_image(m, profile, variable).filter(|image| image.texel != Scalar::Float && !profile.modern_textures)?;
    Some(lacks(profile, format_args!("integer textures, such as {}", describe(m, variable))))
}

/// What has to be lowered takes no place in the interface unless it is used.
fn counts_only_if_used(m: &Module, profile: &Profile, variable: VariableId) -> bool {
    m.decorations(variable).qualifiers.contains(Qualifiers::NO_PERSPECTIVE)
        || lacking_image(m, profile, variable).is_some()
}

pub fn refuse_buffer_writes(m: &Module) -> Result<()> {
    for stmt in m.statements() {
        if let Stmt::Store(place, value) = stmt
            && let Some(buffer) = m.root(place).filter(|&it| m[it].storage == Storage::Buffer)
        {
            let error = Error::unsupported(format_args!("a write to the storage buffer {}", describe(m, buffer)));
            let help = "WebGL and Skia write nothing but a stage's outputs: draw the data into a texture";
            return Err(error.with_help(help).at(m[place].at.max(m[value].at)));
        }
    }
    Ok(())
}

fn stage_variable_lacking(m: &Module, profile: &Profile, variable: VariableId) -> Option<Error> {
    let is_colour = m.stage == Stage::Fragment && m[variable].storage == Storage::Output;
    let is_integer = m.built_in(variable).is_none() && !profile.modern_interface && !m[variable].ty.is(Scalar::Float);
    (is_colour && is_integer)
        .then(|| lacks(profile, format_args!("integer outputs, such as {}", describe(m, variable))))
}

fn no_target_has(m: &Module, variable: VariableId) -> Option<Error> {
    let Variable { ty, storage, .. } = m[variable];
    let Decorations { built_in, qualifiers, component, .. } = m.decorations(variable);
    let is_varying = (m.stage == Stage::Vertex) == (storage == Storage::Output);
    let fits = |stage: Stage, direction: Storage, is_typed: bool| {
        let fits = m.stage == stage && storage == direction && is_typed;
        (!fits).then(|| Error::invalid("a built-in has the wrong type, stage or direction"))
    };
    match built_in {
        Some(BuiltIn::Position) => fits(Stage::Vertex, Storage::Output, ty == Type::VEC4),
        Some(BuiltIn::PointSize) => fits(Stage::Vertex, Storage::Output, ty == Type::FLOAT),
        Some(BuiltIn::VertexIndex | BuiltIn::InstanceIndex) => {
            fits(Stage::Vertex, Storage::Input, matches!(ty, Type::INT | Type::UINT))
        }
        Some(BuiltIn::FragCoord) => fits(Stage::Fragment, Storage::Input, ty == Type::VEC4),
        Some(BuiltIn::PointCoord) => fits(Stage::Fragment, Storage::Input, ty == Type::VEC2),
        Some(BuiltIn::FrontFacing) => fits(Stage::Fragment, Storage::Input, ty == Type::BOOL),
        Some(BuiltIn::FragDepth) => fits(Stage::Fragment, Storage::Output, ty == Type::FLOAT),
        Some(BuiltIn::Draw(_)) => fits(m.stage, Storage::Input, matches!(ty, Type::INT | Type::UINT)),
        Some(BuiltIn::ClipDistance) if storage == Storage::Input => Some(
            Error::unsupported("reading a clip distance in a fragment shader")
                .with_help("pass it in a varying as well"),
        ),
        Some(BuiltIn::ClipDistance) => fits(
            Stage::Vertex,
            Storage::Output,
            matches!(m.types.as_array(ty), Some((Type::FLOAT, ..=MOST_CLIP_DISTANCES))),
        ),
        Some(BuiltIn::Other(number)) => {
            let name = spirv::BuiltIn::from_u32(number).map_or(number.to_string(), |known| format!("{known:?}"));
            Some(Error::unsupported(format_args!("the built-in {name}")))
        }
        Some(BuiltIn::Ignored | BuiltIn::FragColor) => None,
        None if m.types.holds(ty, Holds::BOOL) => Some(Error::invalid("an input or output is a bool")),
        None if component.saturating_add(m.types.base(ty).width()) > 4 => {
            Some(Error::invalid("a component is out of range"))
        }
        None if qualifiers.contains(Qualifiers::SECOND_SOURCE) => Some(Error::unsupported("dual-source blending")),
        None if is_varying && qualifiers.contains(Qualifiers::SAMPLE) => {
            Some(Error::unsupported("per-sample interpolation"))
        }
        None => None,
    }
}
