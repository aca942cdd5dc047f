//! Stands in for the built-ins and the stage features that no target has.
//!
//! The parameters of the draw become uniforms, and the clip distances a varying by which the fragment stage discards.

use super::wrapper::Wrapper;
use super::{added_uniform, declare_before_textures, interface_variable, twin_variable};
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Stage};

/// Vulkan promises no more.
pub const MOST_CLIP_DISTANCES: u32 = 8;

/// Returns whether copies were made.
pub fn lower_built_ins(m: &mut Module, profile: &Profile) -> bool {
    let (mut wrapper, mut uniforms) = (Wrapper::default(), Vec::new());
    for variable in m.take_globals() {
        m.at = m[m[variable].place].at;
        match m.built_in(variable) {
            Some(BuiltIn::Draw(draw)) => uniforms.push((draw as u8, as_uniform(m, &mut wrapper, variable, draw))),
            Some(BuiltIn::ClipDistance) => {
                m[variable].name = m.name("clip_distance");
                m.give_interface(variable, Decorations::default(), Origin::ClipDistance);
                m.globals.push(variable);
            }
            _ => m.globals.push(variable),
        }
    }
    uniforms.sort_unstable();
    let base = uniforms.iter().find(|&&(draw, _)| draw == Draw::BaseInstance as u8);
    let instance = m.globals.iter().position(|&it| m.built_in(it) == Some(BuiltIn::InstanceIndex));
    if let (Some(&(_, base)), Some(index), true) = (base, instance, profile.modern_interface) {
        m.globals[index] = count_from_base(m, &mut wrapper, m.globals[index], base);
    }
    declare_before_textures(m, uniforms.into_iter().map(|(_, uniform)| uniform));
    wrapper.apply(m)
}

fn as_uniform(m: &mut Module, wrapper: &mut Wrapper, input: VariableId, draw: Draw) -> VariableId {
    let uniform = added_uniform(m, Type::INT, Origin::Draw(draw));
    m[uniform].name = m.name(match draw {
        Draw::BaseVertex => "base_vertex",
        Draw::BaseInstance => "base_instance",
        Draw::DrawIndex => "draw_index",
        Draw::ViewIndex => "view_index",
    });
    if m[input].ty == Type::INT {
        wrapper.substitute(m, input, uniform);
    } else {
        feed(m, wrapper, input, m[uniform].name, |m| m.read(uniform));
    }
    uniform
}

/// Vulkan's instance index starts at the base instance, and WebGL's at 0.
fn count_from_base(m: &mut Module, wrapper: &mut Wrapper, index: VariableId, base: VariableId) -> VariableId {
    let (given, name) = (twin_variable(m, index, Type::INT), m.name("instance"));
    feed(m, wrapper, index, name, |m| {
        let (given, base) = (m.read(given), m.read(base));
        m.binary(Op::Add, given, base)
    });
    given
}

/// Makes the code use an int in place of an input of either signedness.
fn feed(m: &mut Module, wrapper: &mut Wrapper, input: VariableId, name: Name, int: impl FnOnce(&mut Module) -> Value) {
    let copy = wrapper.stand_in(m, input, name);
    m.root(copy).into_iter().for_each(|copy| m.mark_temporary(copy));
    wrapper.before(m, |m| {
        let value = int(m);
        let value = m.build(Op::Bitcast, m.ty(copy), &[value]);
        m.store(copy, value);
    });
}

/// Makes a fragment stage drop the pixels that have a negative clip distance. They run on for their neighbours.
pub fn clip(m: &mut Module, count: u32) {
    let (name, ty) = (m.name("clip_distance"), m.types.array(Type::FLOAT, count));
    let distances = interface_variable(m, name, ty, Storage::Input, Decorations::default(), Origin::ClipDistance);
    m.globals.push(distances);
    let (code, ()) = m.aside(|m| {
        let mut is_clipped = m.bool(false);
        for index in 0..count {
            let place = m.part(m[distances].place, index);
            let distance = m.load(place);
            let is_behind = m.with_float(Op::Compare(Relation::Less), distance, 0.0);
            is_clipped = m.binary(Op::LogicalOr, is_clipped, is_behind);
        }
        m.guard(is_clipped, Stmt::Demote);
    });
    m.prepend_to_entry(&code);
}

/// Early tests show only in that a discarded pixel has passed them, and that the depth output is ignored.
pub fn drop_early_tests(m: &mut Module, profile: &Profile) {
    let Some(at) = m.early_tests.filter(|_| profile.pipeline && m.stage == Stage::Fragment) else { return };
    let depth = m.globals.iter().copied().find(|&it| m.built_in(it) == Some(BuiltIn::FragDepth) && m[it].may_be_used);
    depth.into_iter().for_each(|depth| m.decorations_mut(depth).built_in = Some(BuiltIn::Ignored));
    let effect = match depth {
        _ if m.uses(Uses::DISCARD | Uses::DEMOTE) => "a discarded pixel writes no depth or stencil",
        Some(_) => "the depth output, which they would ignore, is dropped",
        None => return,
    };
    m.warn(Code::DroppedEarlyTests, at, format!("{} has no early fragment tests, so {effect}", profile.name));
}
