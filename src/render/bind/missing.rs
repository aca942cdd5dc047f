//! Names what a scene left out.

use super::names::{member_names, variable_name};
use super::values::Values;
use super::{Feed, parts};
use crate::ir::{Kind, Module, Storage, Type, VariableId};

const MOST: usize = 256;

/// Adds the paths of the largest parts of `variable` that have no value.
pub fn list(module: &Module, variable: VariableId, values: &Values, missing: &mut Vec<String>) {
    let (storage, ty) = (module[variable].storage, module[variable].ty);
    let is_block = matches!(storage, Storage::Block | Storage::PushConstant | Storage::Buffer);
    if values.scalars.iter().any(Option::is_none) {
        list_gaps(module, variable_name(module, variable), ty, &values.scalars, is_block, missing);
    }
    for (&index, array) in &values.arrays {
        let (path, Kind::RuntimeArray(element)) = path_to(module, variable, index) else { continue };
        for (at, scalars) in array.scalars.chunks(array.places.len().max(1)).enumerate() {
            if missing.len() < MOST && scalars.iter().any(Option::is_none) {
                list_gaps(module, format!("{path}[{at}]"), element, scalars, false, missing);
            }
        }
    }
}

fn list_gaps(
    module: &Module,
    path: String,
    ty: Type,
    scalars: &[Option<Feed>],
    mut opens_block: bool,
    missing: &mut Vec<String>,
) {
    let types = &module.types;
    let scalars_of = |first: usize, ty: Type| scalars.iter().skip(first).take(types.summary(ty).slots as usize);
    let mut pending = vec![(path, 0, ty)];
    while missing.len() < MOST
        && let Some((path, first, ty)) = pending.pop()
    {
        // A block's members are what its user knows by name.
        let is_block = std::mem::take(&mut opens_block) && types.as_struct(ty).is_some();
        if !is_block && scalars_of(first, ty).all(Option::is_none) {
            missing.push(path);
            continue;
        }
        let (start, mut members) = (pending.len(), member_names(module, ty));
        for (index, (offset, part)) in parts(types, ty).enumerate() {
            let member = members.next();
            if pending.len() - start < MOST && scalars_of(first + offset, part).any(Option::is_none) {
                pending.push((part_path(&path, index, member.as_deref()), first + offset, part));
            }
        }
        pending[start..].reverse();
    }
}

/// The path and the kind of the variable's scalar at `index`.
fn path_to(module: &Module, variable: VariableId, mut index: usize) -> (String, Kind) {
    let (mut path, mut ty) = (variable_name(module, variable), module[variable].ty);
    while let Some((at, (first, part))) = parts(&module.types, ty).take_while(|part| part.0 <= index).enumerate().last()
    {
        path = part_path(&path, at, member_names(module, ty).nth(at).as_deref());
        (index, ty) = (index - first, part);
    }
    (path, module.types.kind(ty))
}

fn part_path(whole: &str, index: usize, member: Option<&str>) -> String {
    member.map_or_else(|| format!("{whole}[{index}]"), |member| format!("{whole}.{member}"))
}
