//! Makes WebGL's inputs and outputs legal, and applies the convention options.
//!
//! Where the target wants another type than the code uses, the code gets a private copy that `main` converts.

use rustc_hash::FxHashSet;

use super::conventions::{fix_position, flipped, premultiply};
use super::wrapper::Wrapper;
use super::{about, added_uniform, frag_coord, qualifiers, twin_variable};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Error, Options, Precision, Stage};

/// Returns whether copies were made.
pub fn lower_stage_variables(m: &mut Module, profile: &Profile, options: &Options) -> Result<bool> {
    let mut wrapper = Wrapper::default();
    let working = outputs_used_as_variables(m, profile, options);
    let mut packed: Vec<VariableId> = Vec::new();
    let globals = m.take_globals();
    let slot =
        |m: &Module, variable: VariableId| (m[variable].storage == Storage::Output, m.decorations(variable).location);
    let mut shared = FxHashSet::default();
    for &variable in globals.iter().filter(|&&it| m.decorations(it).component > 0) {
        shared.insert(slot(m, variable));
    }
    let mut has_drawn_colour = false;
    for &variable in &globals {
        let storage = m[variable].storage;
        if !matches!(storage, Storage::Input | Storage::Output) {
            m.globals.push(variable);
            continue;
        }
        m.at = m[m[variable].place].at;
        let is_colour = m.stage == Stage::Fragment && storage == Storage::Output && m.built_in(variable).is_none();
        qualifiers::warn_of_float_attribute(m, profile, variable);
        if is_colour && !std::mem::replace(&mut has_drawn_colour, true) && options.premultiply {
            wrapper.after(m, |m| premultiply(m, m[variable].place));
        }
        let is_converted = is_colour
            && (shared.contains(&slot(m, variable)) || !profile.modern_interface && m[variable].ty != Type::VEC4);
        let variable = if working.contains(&variable) && !is_converted {
            behind_copy(m, &mut wrapper, variable)
        } else {
            variable
        };
        let lowered = match m.built_in(variable) {
            Some(built_in) => lower_built_in(m, profile, options, &mut wrapper, variable, built_in),
            None if (m.stage == Stage::Vertex) == (storage == Storage::Output) => {
                qualifiers::lower_qualifiers(m, profile, variable);
                match m.decorations(variable).qualifiers.contains(Qualifiers::NO_PERSPECTIVE) {
                    true => on_screen(m, &mut wrapper, variable, &globals)?,
                    false => without_integers(m, profile, &mut wrapper, variable),
                }
            }
            None if shared.contains(&slot(m, variable)) => {
                packed.push(variable);
                continue;
            }
            None if is_colour && !profile.modern_interface => as_frag_color(m, &mut wrapper, variable),
            None => without_integers(m, profile, &mut wrapper, variable),
        };
        m.globals.push(lowered);
    }
    packed.sort_by_key(|&variable| slot(m, variable));
    let slots: Vec<_> = packed.iter().map(|&variable| (m.decorations(variable).location, variable)).collect();
    for group in slots.chunk_by(|a, b| a.0 == b.0) {
        pack(m, profile, &mut wrapper, group.iter().map(|&(_, variable)| variable))?;
    }
    Ok(wrapper.apply(m))
}

/// The outputs that are no good for computing in: for their medium precision, or as they take no variable index.
fn outputs_used_as_variables(m: &Module, profile: &Profile, options: &Options) -> Vec<VariableId> {
    let is_colour = |output: VariableId| m.stage == Stage::Fragment && m.built_in(output).is_none();
    let is_medium = |output: VariableId| {
        let built_in = if is_colour(output) { Some(BuiltIn::FragColor) } else { m.built_in(output) };
        options.precision != Precision::Medium
            && !m[output].relaxed
            && built_in.is_some_and(|it| profile.medium_built_ins.contains(&it))
    };
    let is_rigid = |output: VariableId| m.uses(Uses::RUNTIME_INDEX) && is_colour(output);
    let is_unfit =
        |&it: &VariableId| m[it].storage == Storage::Output && m[it].may_be_used && (is_medium(it) || is_rigid(it));
    let mut found = Vec::new();
    if !m.globals.iter().any(is_unfit) {
        return found;
    }
    for value in m.computed() {
        let places = match m.op(value) {
            Op::Load | Op::Call(_) => m.operands(value),
            Op::Index if !m[m.operand(value, 1)].constant => &m.operands(value)[..1],
            _ => continue,
        };
        for output in places.iter().filter_map(|&place| m.root(place)).filter(is_unfit) {
            found.extend(Some(output).filter(|output| !found.contains(output)));
        }
    }
    found
}

/// Gives the code a copy of an output to work in, which is written out at the end.
fn behind_copy(m: &mut Module, wrapper: &mut Wrapper, output: VariableId) -> VariableId {
    let declared = twin_variable(m, output, m[output].ty);
    let copy = stand_in(m, wrapper, output);
    wrapper.after(m, |m| {
        let value = m.load(copy);
        m.write(declared, value);
    });
    declared
}

fn stand_in(m: &mut Module, wrapper: &mut Wrapper, variable: VariableId) -> Value {
    let name = match m.built_in(variable) {
        Some(BuiltIn::VertexIndex) => m.name("vertex"),
        Some(BuiltIn::InstanceIndex) => m.name("instance"),
        Some(BuiltIn::FragCoord) => m.name("frag_coord"),
        Some(BuiltIn::PointSize) => m.name("point_size"),
        _ => m[variable].name,
    };
    wrapper.stand_in(m, variable, name)
}

/// Declares a scalar or vector as another. An input may lose components, and an output gain them.
pub fn retyped(m: &mut Module, wrapper: &mut Wrapper, variable: VariableId, ty: Type) -> VariableId {
    let (own, declared) = (m[variable].ty, twin_variable(m, variable, ty));
    let copy = stand_in(m, wrapper, variable);
    if m[variable].storage == Storage::Input {
        wrapper.before(m, |m| {
            let given = m.read(declared);
            let value = narrowed(m, given, own, 0);
            m.store(copy, value);
        });
    } else {
        wrapper.after(m, |m| {
            let value = m.load(copy);
            let value = m.convert(value, ty.scalar().unwrap_or(Scalar::Float));
            let value = m.padded(value, ty.width());
            m.write(declared, value);
        });
    }
    declared
}

fn narrowed(m: &mut Module, given: Value, ty: Type, first: u32) -> Value {
    let mut value = m.swizzle(given, first..first + ty.width());
    if m.stage == Stage::Fragment && ty.is_integer() && m.ty(given).is(Scalar::Float) {
        // Interpolation may leave a whole number a little short.
        let above = m.with_literal(Op::Add, value, 0.5f32.to_bits());
        value = m.unary(Op::Math(Math::Floor), above);
    }
    m.convert(value, ty.scalar().unwrap_or(Scalar::Float))
}

fn without_integers(m: &mut Module, profile: &Profile, wrapper: &mut Wrapper, variable: VariableId) -> VariableId {
    let ty = m[variable].ty;
    if profile.modern_interface || !ty.is_integer() {
        variable
    } else {
        retyped(m, wrapper, variable, ty.with_scalar(Scalar::Float))
    }
}

fn lower_built_in(
    m: &mut Module,
    profile: &Profile,
    options: &Options,
    wrapper: &mut Wrapper,
    variable: VariableId,
    built_in: BuiltIn,
) -> VariableId {
    match built_in {
        BuiltIn::VertexIndex | BuiltIn::InstanceIndex if !profile.modern_interface => {
            retyped(m, wrapper, variable, Type::FLOAT)
        }
        BuiltIn::VertexIndex | BuiltIn::InstanceIndex if m[variable].ty == Type::UINT => {
            retyped(m, wrapper, variable, Type::INT)
        }
        BuiltIn::FragCoord if options.flip_y => {
            let (declared, height) =
                (twin_variable(m, variable, Type::VEC4), added_uniform(m, Type::FLOAT, Origin::TargetHeight));
            let copy = stand_in(m, wrapper, variable);
            m.globals.push(height);
            wrapper.before(m, |m| {
                let (given, height) = (m.read(declared), m.read(height));
                let value = flipped(m, given, height);
                m.store(copy, value);
            });
            declared
        }
        BuiltIn::Position => {
            wrapper.after(m, |m| fix_position(m, options, m[variable].place));
            variable
        }
        _ => variable,
    }
}

/// The target divides a varying by `w`, interpolates it, and multiplies it again. The two stages undo that.
fn on_screen(m: &mut Module, wrapper: &mut Wrapper, varying: VariableId, globals: &[VariableId]) -> Result<VariableId> {
    let position = match m.stage {
        Stage::Vertex => globals.iter().copied().find(|&it| m.built_in(it) == Some(BuiltIn::Position)),
        _ => Some(frag_coord(m)),
    };
    let Some(position) = position else { return Ok(varying) };
    let (declared, length) = (twin_variable(m, varying, m[varying].ty), m.types.as_array(m[varying].ty).map(|it| it.1));
    m.afford(length.unwrap_or(1) as usize)?;
    let (copy, outer) = (stand_in(m, wrapper, varying), m[declared].place);
    let scale = |m: &mut Module, from: Value, to: Value| {
        for element in 0..length.unwrap_or(1) {
            let [from, to] = [from, to].map(|whole| length.map_or(whole, |_| m.part(whole, element)));
            let w = m.part(m[position].place, 3);
            let (value, w) = (m.load(from), m.load(w));
            let scaled = m.binary(Op::Mul, value, w);
            m.store(to, scaled);
        }
    };
    match m.stage {
        Stage::Vertex => wrapper.after(m, |m| scale(m, copy, outer)),
        _ => wrapper.before(m, |m| scale(m, outer, copy)),
    }
    Ok(declared)
}

fn as_frag_color(m: &mut Module, wrapper: &mut Wrapper, variable: VariableId) -> VariableId {
    let colour = if m[variable].ty == Type::VEC4 { variable } else { retyped(m, wrapper, variable, Type::VEC4) };
    m.decorations_mut(colour).built_in = Some(BuiltIn::FragColor);
    colour
}

/// Declares one vector for the variables that share a location.
fn pack(
    m: &mut Module,
    profile: &Profile,
    wrapper: &mut Wrapper,
    group: impl Iterator<Item = VariableId> + Clone,
) -> Result<()> {
    let Some(first) = group.clone().next() else { return Ok(()) };
    if let Some(wide) = group.clone().find(|&variable| m[variable].ty.width() == 0) {
        return Err(about(m, wide, Error::unsupported("an array or a matrix that shares its location")));
    }
    let scalar = m[first].ty.scalar().filter(|_| profile.modern_interface).unwrap_or(Scalar::Float);
    let (declared, is_input) = (twin_variable(m, first, Type::vector(scalar, 4)), m[first].storage == Storage::Input);
    let decorations = m.decorations_mut(declared);
    (decorations.component, decorations.built_in) =
        (0, (!is_input && !profile.modern_interface).then_some(BuiltIn::FragColor));
    m.globals.push(declared);
    for variable in group {
        let (ty, first) = (m[variable].ty, m.decorations(variable).component);
        let copy = stand_in(m, wrapper, variable);
        if is_input {
            wrapper.before(m, |m| {
                let given = m.read(declared);
                let value = narrowed(m, given, ty, first);
                m.store(copy, value);
            });
        } else {
            wrapper.after(m, |m| {
                let (place, value) = (m.swizzle(m[declared].place, first..first + ty.width()), m.load(copy));
                let value = m.convert(value, scalar);
                m.store(place, value);
            });
        }
    }
    Ok(())
}
