//! Tells, for each scalar of a stage input or output, what it is connected to. That holds after every pass.

use super::{fields, parts};
use crate::ir::{BuiltIn, Kind, Module, Origin, Qualifiers, Scalar, Storage, VariableId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Port {
    /// A location and a component.
    Location(u32, u32),
    /// A built-in's component or element.
    BuiltIn(BuiltIn, u32),
    /// An element of the varying that the clip distances are lowered to.
    CarriedDistance(u32),
}

#[derive(Clone, Copy)]
pub struct Pin {
    pub variable: VariableId,
    /// Its index among the variable's scalars.
    pub scalar: u32,
    pub port: Port,
    pub kind: Scalar,
    pub qualifiers: Qualifiers,
}

pub fn pins(module: &Module, variable: VariableId) -> Vec<Pin> {
    let mut pins = Vec::new();
    for field in fields(module, variable) {
        let qualifiers = field.decorations.qualifiers | module.decorations(variable).qualifiers;
        let (mut pending, mut location) = (vec![(field.first, field.ty)], field.location);
        while let Some((first, ty)) = pending.pop() {
            let Kind::Vector(kind, width) = module.types.kind(ty) else {
                let start = pending.len();
                pending.extend(parts(&module.types, ty).map(|(offset, part)| (first + offset as u32, part)));
                pending[start..].reverse();
                continue;
            };
            pins.extend((first..first + width).map(|scalar| {
                let port = match field.decorations.built_in {
                    _ if *module.origin(variable) == Origin::ClipDistance => Port::CarriedDistance(scalar),
                    None | Some(BuiltIn::FragColor) => {
                        Port::Location(location, field.decorations.component.saturating_add(scalar - first))
                    }
                    Some(built_in) => Port::BuiltIn(built_in, scalar - field.first),
                };
                Pin { variable, scalar, port, kind, qualifiers }
            }));
            location = location.saturating_add(1);
        }
    }
    pins
}

/// Those of all the inputs, or of all the outputs.
pub fn all_pins(module: &Module, storage: Storage) -> Vec<Pin> {
    let variables = module.globals.iter().filter(|&&global| module[global].storage == storage);
    variables.flat_map(|&variable| pins(module, variable)).collect()
}

/// The location and the component of each scalar of a fragment stage's colours.
pub fn color_channels(module: &Module) -> Vec<(u32, u32, Pin)> {
    let channel = |pin: Pin| match pin.port {
        Port::Location(at, component) if !pin.qualifiers.contains(Qualifiers::SECOND_SOURCE) => {
            Some((at, component, pin))
        }
        _ => None,
    };
    all_pins(module, Storage::Output).into_iter().filter_map(channel).collect()
}
