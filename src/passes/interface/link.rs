//! Matches a vertex shader's outputs with a fragment shader's inputs, by location.

use rustc_hash::FxHashMap;

use super::stage_io::retyped;
use super::wrapper::Wrapper;
use super::{about, describe};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::{Code, Error};

/// Errors point into the fragment module. Returns whether copies were made in it.
pub fn match_varyings(vertex: &mut Module, fragment: &mut Module) -> Result<bool> {
    let slot = |m: &Module, variable: VariableId, storage: Storage| {
        let Decorations { location, component, built_in, .. } = m.decorations(variable);
        (m[variable].storage == storage && built_in.is_none()).then_some((location, component))
    };
    let outputs: FxHashMap<_, _> =
        vertex.globals.iter().filter_map(|&output| Some((slot(vertex, output, Storage::Output)?, output))).collect();
    (vertex.is_linked, fragment.is_linked) = (true, true);
    let used = fragment.used_variables();
    let mut wrapper = Wrapper::default();
    for input in fragment.take_globals() {
        let Some(slot) = slot(fragment, input, Storage::Input) else {
            fragment.globals.push(input);
            continue;
        };
        let output = outputs.get(&slot).copied();
        let Some((output, ty)) =
            output.and_then(|output| Some((output, common_type(vertex, output, fragment, input)?)))
        else {
            if used[input] {
                return Err(about(fragment, input, mismatch(vertex, output, fragment, input)));
            }
            continue;
        };
        // In Vulkan the fragment shader alone decides how a value is interpolated.
        let interpolation = Qualifiers::FLAT | Qualifiers::CENTROID | Qualifiers::NO_PERSPECTIVE;
        let wanted = fragment.decorations(input).qualifiers & interpolation;
        let given = &mut vertex.decorations_mut(output).qualifiers;
        *given = given.difference(interpolation) | wanted;
        fragment.decorations_mut(input).qualifiers.set(Qualifiers::INVARIANT, given.contains(Qualifiers::INVARIANT));
        let input = if ty == fragment[input].ty { input } else { retyped(fragment, &mut wrapper, input, ty) };
        fragment.globals.push(input);
    }
    let distances = vertex.globals.iter().find(|&&output| *vertex.origin(output) == Origin::ClipDistance);
    if let Some((_, count)) = distances.and_then(|&output| vertex.types.as_array(vertex[output].ty)) {
        super::built_ins::clip(fragment, count);
    }
    Ok(wrapper.apply(fragment))
}

/// The output's type as a type of the fragment module, if the input can be read from it.
fn common_type(vertex: &Module, output: VariableId, fragment: &Module, input: VariableId) -> Option<Type> {
    let (given, wanted) = (vertex[output].ty, fragment[input].ty);
    let same_kind = given.scalar() == wanted.scalar() || (given.is_integer() && wanted.is_integer());
    match (vertex.types.as_array(given), fragment.types.as_array(wanted)) {
        (None, None) => {
            (given == wanted || (same_kind && (1..=given.width()).contains(&wanted.width()))).then_some(given)
        }
        (given, array) => (given == array).then_some(wanted),
    }
}

fn mismatch(vertex: &Module, output: Option<VariableId>, fragment: &Module, input: VariableId) -> Error {
    let type_name = |m: &Module, variable: VariableId| {
        let name = m.types.base(m[variable].ty).data_type().map_or("", |ty| ty.name());
        m.types.as_array(m[variable].ty).map_or(name.to_owned(), |(_, length)| format!("{name}[{length}]"))
    };
    let location = fragment.decorations(input).location.unwrap_or(0);
    let reads =
        format!("the fragment shader reads the {} input {}", type_name(fragment, input), describe(fragment, input));
    let writes = match output {
        Some(output) => format!("the {} output {}", type_name(vertex, output), describe(vertex, output)),
        None => "no output".to_owned(),
    };
    Error::new(Code::LinkMismatch, format!("{reads}, but the vertex shader has {writes} at location {location}"))
}
