//! Drops the built-ins that are not used, and refuses the inputs and outputs that no target can express.

use rspirv::spirv;

use super::about;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::{Error, Stage};

pub fn check_stage_variables(m: &mut Module) -> Result<()> {
    let (mut used, mut kept) = (None, 0);
    for index in 0..m.globals.len() {
        let variable = m.globals[index];
        if matches!(m[variable].storage, Storage::Input | Storage::Output) {
            match (refusal(m, variable), m.built_in(variable)) {
                (Some(error), _) if used.get_or_insert_with(|| m.used_variables())[variable] => {
                    return Err(about(m, variable, error));
                }
                (Some(_), _) => continue,
                (None, Some(_)) if !m[variable].may_be_used => continue,
                (None, Some(BuiltIn::Ignored)) => {
                    (m[variable].storage, m[variable].interface) = (Storage::Private, InterfaceId::default())
                }
                _ => {}
            }
        }
        m.globals[kept] = variable;
        kept += 1;
    }
    m.globals.truncate(kept);
    Ok(())
}

fn refusal(m: &Module, variable: VariableId) -> Option<Error> {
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
        None if is_varying && qualifiers.contains(Qualifiers::NO_PERSPECTIVE) => Some(
            Error::unsupported("`noperspective` interpolation")
                .with_help("multiply the value by `gl_Position.w`, and by `gl_FragCoord.w` after interpolation"),
        ),
        None => None,
    }
}
