//! Shares a scene out among the stages that are drawn.

use std::collections::BTreeMap;

use super::Feed;
use super::names::{Found, Names, slot_name};
use super::stage::Unfinished;
use super::values::Values;
use crate::diagnostic::Result;
use crate::ir::{Kind, Module, Storage, VariableId};
use crate::render::table::Texels;
use crate::render::{Input, Scene};

/// What a key stands for in each stage that has it, with the stage's index and the key without a stage's prefix.
pub fn find<'k>(stages: &[Unfinished], key: &'k str) -> Result<(&'k str, Vec<(usize, Found)>)> {
    let prefix = key.split_once(':').and_then(|(prefix, rest)| {
        let only = stages.iter().position(|stage| stage.module.stage.to_string() == prefix)?;
        Some((only..only + 1, rest))
    });
    let (candidates, key) = prefix.unwrap_or((0..stages.len(), key));
    let (mut found, mut problem) = (Vec::new(), None);
    for index in candidates.clone() {
        let Unfinished { module, names, .. } = &stages[index];
        match names.root(module, key)?.map(|_| names.find(module, key)) {
            Some(Ok(part)) => found.push((index, part)),
            Some(Err(error)) => problem = Some(error),
            None => {}
        }
    }
    if found.is_empty() {
        let known = stages[candidates].iter().map(|stage| (&stage.names, stage.module));
        return Err(problem.unwrap_or_else(|| Names::unknown(known, key)));
    }
    Ok((key, found))
}

pub fn assign(stages: &mut [Unfinished], key: &str, value: &Input, scene: &Scene, texels: &mut Texels) -> Result<()> {
    let (own_key, found) = find(stages, key)?;
    let is_struct = |&(stage, part): &(usize, Found)| stages[stage].module.types.as_struct(part.ty).is_some();
    // Each stage may declare only the members that it needs.
    if let (Input::Members(members), true) = (value, found.len() > 1 && found.iter().all(is_struct)) {
        return members
            .iter()
            .try_for_each(|(name, item)| assign(stages, &format!("{key}.{name}"), item, scene, texels));
    }
    let is_in_both = found.len() > 1;
    for (stage, part) in found {
        let help = || format!("both stages have it: give `vertex:{key}` and `fragment:{key}` if their types differ");
        let assigned = stages[stage].assign(own_key, part, value, scene, texels);
        assigned.map_err(|error| if is_in_both { error.with_help(help()) } else { error })?;
    }
    Ok(())
}

/// Two stages that declare one binding see the same data, whatever they call it. So what was given for one fills the
/// gaps of the other.
pub fn share_bindings(stages: &mut [Unfinished]) {
    if let [vertex, fragment] = stages {
        share(vertex, fragment);
        share(fragment, vertex);
    }
}

fn share(from: &Unfinished, to: &mut Unfinished) {
    let is_bound = |module: &Module, variable: VariableId| module[variable].storage != Storage::Input;
    let slot = |module: &Module, variable: VariableId| (slot_name(module, variable), module[variable].storage as u8);
    let given = from.values.iter().filter(|&(&variable, _)| is_bound(from.module, variable));
    let given: BTreeMap<_, _> = given.map(|(&variable, values)| (slot(from.module, variable), values)).collect();
    for (&variable, values) in &mut to.values {
        let slot = slot(to.module, variable);
        if let Some(other) = given.get(&slot).filter(|_| !slot.0.is_empty()) {
            fill_gaps((from.module, other), (to.module, values), to.module[variable].storage != Storage::Uniform);
        }
    }
}

/// In memory, scalars match by their offsets. Textures and plain uniforms match in order.
fn fill_gaps((from, given): (&Module, &Values), (to, values): (&Module, &mut Values), is_memory: bool) {
    let address = |values: &Values, index: usize| if is_memory { values.places[index].offset as usize } else { index };
    let at: BTreeMap<_, _> = (0..given.places.len()).rev().map(|index| (address(given, index), index)).collect();
    for index in 0..values.places.len() {
        let (None, Some(&other)) = (values.scalars[index], at.get(&address(values, index))) else { continue };
        let (theirs, own) = (given.places[other], values.places[index]);
        match (from.types.kind(theirs.ty), to.types.kind(own.ty), given.scalars[other]) {
            (Kind::Vector(..), Kind::Vector(kind, _), Some(Feed::Number(_, word)))
                if theirs.bits(from) == own.bits(to) =>
            {
                values.scalars[index] = Some(Feed::Number(kind, word));
            }
            (Kind::Image(a), Kind::Image(b), feed) if a.dimension == b.dimension => values.scalars[index] = feed,
            (Kind::RuntimeArray(_), Kind::RuntimeArray(_), _) => {
                let shape = |module, array: super::layout::Placed| {
                    let second = array.part(module, 1).map(|element| element.leaves(module)).unwrap_or_default();
                    second.iter().map(|leaf| (leaf.ty, leaf.offset, leaf.bits(module))).collect::<Vec<_>>()
                };
                if let Some(elements) = given.arrays.get(&other).filter(|_| shape(from, theirs) == shape(to, own))
                    && let Ok(array) = values.array(to, index, elements.length())
                {
                    array.scalars.clone_from(&elements.scalars);
                }
            }
            _ => {}
        }
    }
}
