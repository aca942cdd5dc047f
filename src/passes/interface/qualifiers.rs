//! Keeps the qualifiers of inputs and outputs that WebGL can have, and tells what differs from Vulkan.

use super::describe;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Stage};

pub fn lower_qualifiers(m: &mut Module, profile: &Profile, varying: VariableId) {
    let is_integer = m.types.holds(m[varying].ty, Holds::INTEGER);
    let mut qualifiers = m.decorations(varying).qualifiers;
    qualifiers.set(Qualifiers::FLAT, is_integer || qualifiers.contains(Qualifiers::FLAT));
    if qualifiers.contains(Qualifiers::FLAT) {
        qualifiers.remove(Qualifiers::NO_PERSPECTIVE);
    }
    if !m.is_linked && m.stage == Stage::Fragment && qualifiers.contains(Qualifiers::NO_PERSPECTIVE) {
        let message =
            format!("{} is `noperspective`, so the vertex stage must multiply it by `w`", describe(m, varying));
        m.note(Code::NoPerspective, m.at, message);
    }
    if !m.is_linked && *m.origin(varying) == Origin::ClipDistance {
        let message = format!("{} has no clip distances, so they are a varying that clips nothing", profile.name);
        m.warn(Code::DroppedClipDistance, m.at, message);
    }
    if !profile.modern_interface && qualifiers.intersects(Qualifiers::FLAT | Qualifiers::CENTROID) {
        qualifiers.remove(Qualifiers::FLAT | Qualifiers::CENTROID);
        let kind = if is_integer { "as a float, exact up to 2^24" } else { "like any other" };
        let message =
            format!("{} has no `flat` or `centroid`, so {} is interpolated {kind}", profile.name, describe(m, varying));
        m.warn(Code::DroppedInterpolation, m.at, message);
    }
    // ES 300 takes `invariant` on the output only. ES 100 wants it in both stages, which one stage cannot know.
    let can_be_invariant = if profile.modern_interface { m.stage == Stage::Vertex } else { m.is_linked };
    if qualifiers.contains(Qualifiers::INVARIANT) && !can_be_invariant {
        qualifiers.remove(Qualifiers::INVARIANT);
        if m.stage == Stage::Vertex {
            let message =
                format!("{} wants `invariant` in both stages, so {} loses it", profile.name, describe(m, varying));
            m.warn(Code::DroppedInvariant, m.at, message);
        }
    }
    if qualifiers.contains(Qualifiers::FLAT) && m[varying].may_be_used {
        tell_of_provoking_vertex(m, varying);
    }
    m.decorations_mut(varying).qualifiers = qualifiers;
}

/// Only the vertex stage can tell whether the vertices of a primitive may differ.
fn tell_of_provoking_vertex(m: &mut Module, varying: VariableId) {
    let message = format!(
        "{} is `flat`: Vulkan takes it from a primitive's first vertex, and WebGL from its last",
        describe(m, varying)
    );
    match m.stage {
        Stage::Vertex if !is_same_for_all_vertices(m, varying) => m.warn(Code::ProvokingVertex, m.at, message),
        Stage::Fragment if !m.is_linked => m.note(Code::ProvokingVertex, m.at, message),
        _ => {}
    }
}

fn is_same_for_all_vertices(m: &Module, output: VariableId) -> bool {
    let is_shared =
        |value: Value| m.is_uniform(value, |it| it == output || m.built_in(it) == Some(BuiltIn::InstanceIndex));
    m.call_order.iter().all(|&function| {
        let (mut depth, mut may_have_left) = (0, function != m.entry());
        m[function].body.iter().all(|&stmt| {
            depth += i32::from(stmt.opens()) - i32::from(stmt.closes());
            may_have_left |= matches!(stmt, Stmt::Return(_));
            match stmt {
                Stmt::Store(place, value) if m.root(place) == Some(output) => {
                    depth == 0 && !may_have_left && is_shared(place) && is_shared(value)
                }
                Stmt::Let(call) => m.written_arguments(call).all(|written| written != output),
                _ => true,
            }
        })
    })
}

pub fn warn_of_float_attribute(m: &mut Module, profile: &Profile, variable: VariableId) {
    let Variable { ty, storage, may_be_used, .. } = m[variable];
    let is_attribute = m.stage == Stage::Vertex && storage == Storage::Input && m.built_in(variable).is_none();
    if !profile.modern_interface && ty.is_integer() && is_attribute && may_be_used {
        let name = describe(m, variable);
        let message = format!("{} has no integer attributes, so {name} is a float, exact up to 2^24", profile.name);
        m.warn(Code::FloatAttribute, m.at, message);
    }
}
