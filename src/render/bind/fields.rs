//! Takes a stage input or output apart, since locations and built-ins may sit on the members of a struct.

use super::parts;
use crate::ir::{Decorations, Kind, Module, Type, Types, VariableId};

pub struct Field {
    /// The index of its first scalar in the variable.
    pub first: u32,
    pub ty: Type,
    /// Its own location, or else the first after the previous field.
    pub location: u32,
    pub decorations: Decorations,
}

pub fn fields(module: &Module, variable: VariableId) -> Vec<Field> {
    let mut fields = Vec::new();
    let mut pending = vec![(0, module[variable].ty, module.decorations(variable))];
    let mut next_location = 0;
    while let Some((first, ty, decorations)) = pending.pop() {
        next_location = decorations.location.unwrap_or(next_location);
        if module.types.as_struct(ty).is_some() {
            let (layout, start) = (&module[decorations.layout].members, pending.len());
            pending.extend(parts(&module.types, ty).enumerate().map(|(index, (offset, member))| {
                (first + offset as u32, member, layout.get(index).copied().unwrap_or_default())
            }));
            pending[start..].reverse();
        } else {
            fields.push(Field { first, ty, location: next_location, decorations });
            next_location = next_location.saturating_add(location_count(&module.types, ty));
        }
    }
    fields
}

/// One for each scalar, vector and column.
fn location_count(types: &Types, ty: Type) -> u32 {
    let (mut count, mut pending) = (0u32, vec![(ty, 1u32)]);
    while let Some((ty, copies)) = pending.pop() {
        match types.kind(ty) {
            Kind::Array(element, length) => pending.push((element, copies.saturating_mul(length))),
            Kind::Struct(_) => pending.extend(types.members(ty).iter().map(|member| (member.ty, copies))),
            Kind::Matrix(columns, _) => count = count.saturating_add(copies.saturating_mul(columns)),
            _ => count = count.saturating_add(copies),
        }
    }
    count
}
