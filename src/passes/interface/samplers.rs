//! Gives each lookup one declarable texture: images meet their samplers, depth comparisons get shadow samplers, and
//! arrays are indexed by constants only, or split where the target has none.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{about, interface_variable, part_of};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error};

const MOST_TEXTURES_IN_ARRAY: u32 = 1024;

/// One way in which an image is used.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Usage {
    sampler: Option<(VariableId, Option<u32>)>,
    shadow: bool,
}

/// For each image, and each of its usages, the variables that stand for it: one, or one for each element.
type Textures = IndexMap<VariableId, Usages, FxBuildHasher>;
type Usages = SmallVec<[(Usage, SmallVec<[VariableId; 2]>); 1]>;

pub fn combine_samplers(m: &mut Module, profile: &Profile) -> Result<()> {
    let mut opaque = SmallVec::<[VariableId; 8]>::new();
    m.globals.iter().filter(|&&it| m.types.holds(m[it].ty, Holds::OPAQUE)).for_each(|&it| opaque.push(it));
    if opaque.is_empty() {
        return Ok(());
    }
    if m.uses(Uses::RUNTIME_INDEX) && opaque.iter().any(|&variable| m.types.as_array(m[variable].ty).is_some()) {
        m.rewrite_values(
            |m, value| matches!(m.op(value), Op::Texture(_)),
            |m, value| Ok(branch_on_index(m, value, m.operand(value, 0))?.unwrap_or(value)),
        )?;
    }
    // Without these, each texture is used in the one way that its type says.
    let is_plain = |&texture: &VariableId| m.types.as_image(m[texture].ty).is_some_and(|image| image.combined);
    let is_as_declared = !m.uses(Uses::COMBINE | Uses::SPECIAL_LOOKUP) && opaque.iter().all(is_plain);
    let (types, variables) = (&m.types, &m.variables);
    m.globals.retain(|&mut variable| !types.holds(variables[variable].ty, Holds::OPAQUE));
    if is_as_declared {
        m.globals.extend_from_slice(&opaque);
        return Ok(());
    }
    let mut textures: Textures = opaque.iter().map(|&variable| (variable, Usages::new())).collect();
    let lookups = m.computed().filter_map(|value| lookup(m, value));
    for (_, image, _, usage) in lookups.filter(|(lookup, ..)| !lookup.access.is_query()) {
        if let Some(usages) = textures.get_mut(&image).filter(|usages| usages.iter().all(|known| known.0 != usage)) {
            usages.push((usage, SmallVec::new()));
            if usages.len() > MOST_TEXTURES_IN_ARRAY as usize {
                return Err(too_many_textures());
            }
        }
    }
    for (&image, usages) in &mut textures {
        declare(m, profile, image, usages)?;
    }
    if m.globals.ends_with(&opaque) {
        return Ok(());
    }
    let mut is_declared = m.variables.table(false);
    m.globals.iter().for_each(|&variable| is_declared[variable] = true);
    let is_replaced = |m: &Module, value: Value| {
        m.op(value) == Op::Combine || m.root(value).is_some_and(|it| textures.contains_key(&it) && !is_declared[it])
    };
    m.rewrite(
        |m, stmt| matches!(stmt, Stmt::Let(value) if matches!(m.op(value), Op::Texture(_)) || is_replaced(m, value)),
        |m, _, stmt| {
            if let Stmt::Let(value) = stmt
                && !is_replaced(m, value)
            {
                redirect(m, profile, &textures, value);
                m.push(stmt);
            }
            Ok(())
        },
    )
}

fn too_many_textures() -> Error {
    Error::new(
        Code::TargetLimit,
        format!("an array of textures or samplers is past the limit of {MOST_TEXTURES_IN_ARRAY}"),
    )
}

fn halves(m: &Module, texture: Value) -> &[Value] {
    if matches!(m.op(texture), Op::Combine) { m.operands(texture) } else { &[] }
}

/// Repeats a lookup for each element that a run-time index may choose.
fn branch_on_index(m: &mut Module, lookup: Value, texture: Value) -> Result<Option<Value>> {
    let is_open = |&place: &Value| matches!(m.op(place), Op::Index) && !m[m.operand(place, 1)].constant;
    let Some(open) = halves(m, texture).iter().copied().chain([texture]).find(is_open) else { return Ok(None) };
    let (array, index) = (m.operand(open, 0), m.operand(open, 1));
    let count = m.types.part_count(m.ty(array));
    if count > MOST_TEXTURES_IN_ARRAY {
        return Err(too_many_textures());
    }
    m.afford(count as usize)?;
    let at_element = |m: &mut Module, element: u32| {
        let mut fixed = m.part(array, element);
        if open != texture {
            let halves: Values =
                halves(m, texture).iter().map(|&half| if half == open { fixed } else { half }).collect();
            fixed = m.compute(Op::Combine, m.ty(texture), &halves);
        }
        if let Some(result) = branch_on_index(m, lookup, fixed)? {
            return Ok(result);
        }
        let mut operands = Values::from_slice(m.operands(lookup));
        operands[0] = fixed;
        Ok::<_, Error>(m.compute(m.op(lookup), m.ty(lookup), &operands))
    };
    let (result, zero) = (m.transient(m.ty(lookup)), m.zero(m.ty(lookup)));
    m.store(result, zero);
    for element in 0..count {
        let is_chosen = m.with_literal(Op::Compare(Relation::Equal), index, element);
        m.push(Stmt::If(is_chosen));
        let texel = at_element(m, element)?;
        m.store(result, texel);
        m.push(Stmt::EndIf);
    }
    Ok(Some(m.load(result)))
}

/// A variable, and which element of it a place is.
fn element(m: &Module, place: Value) -> Option<(VariableId, Option<u32>)> {
    Some((m.root(place)?, (matches!(m.op(place), Op::Index)).then(|| m.bits(m.operand(place, 1))).flatten()))
}

#[inline]
fn lookup(m: &Module, value: Value) -> Option<(Lookup, VariableId, Option<u32>, Usage)> {
    let Op::Texture(lookup) = m.op(value) else { return None };
    let (image, sampler) = match *halves(m, m.operand(value, 0)) {
        [image, sampler] if lookup.access.uses_sampler() => (image, element(m, sampler)),
        [image, _] => (image, None),
        _ => (m.operand(value, 0), None),
    };
    let (image, index) = element(m, image)?;
    Some((lookup, image, index, Usage { sampler, shadow: lookup.compare }))
}

fn declare(m: &mut Module, profile: &Profile, image: VariableId, usages: &mut Usages) -> Result<()> {
    let Some(kind) = m.types.as_image(m.types.base(m[image].ty)) else { return Ok(()) };
    // A size can be asked with any sampler, and a texel fetched with any that does not compare.
    let has_plain_sampler = usages.iter().any(|(usage, _)| usage.sampler.is_some() && !usage.shadow);
    if !kind.combined && has_plain_sampler {
        usages.retain(|&mut (usage, _)| usage != Usage::default());
    }
    if usages.is_empty() {
        usages.push(Default::default());
    }
    usages.sort_by_key(|&(usage, _)| {
        (usage.shadow, usage.sampler.map(|(sampler, index)| (m.decorations(sampler).binding, index)))
    });
    let (length, several) = (m.types.as_array(m[image].ty).map(|(_, length)| length), usages.len() > 1);
    for (usage, variables) in usages {
        let wanted = Image { shadow: usage.shadow, combined: true, ..kind };
        if length > Some(MOST_TEXTURES_IN_ARRAY) {
            let is_used = m[image].may_be_used && m.used_variables()[image];
            return if is_used { Err(about(m, image, too_many_textures())) } else { Ok(()) };
        }
        let splits = length.filter(|_| !profile.samplers);
        if wanted == kind && splits.is_none() && usage.sampler.is_none() {
            variables.push(image);
        } else {
            m.afford(splits.unwrap_or(1) as usize)?;
            let ty = m.types.image(wanted);
            let ty = length.filter(|_| profile.samplers).map_or(ty, |length| m.types.array(ty, length));
            let name = if several { usage_name(m, image, *usage) } else { m[image].name };
            let elements = (0..splits.unwrap_or(1)).map(|index| splits.and(Some(index)));
            variables.extend(elements.map(|index| combined(m, image, name, ty, *usage, index)));
        }
        m.globals.extend_from_slice(variables);
    }
    Ok(())
}

fn usage_name(m: &mut Module, image: VariableId, usage: Usage) -> Name {
    let name = m[image].name;
    match usage.sampler {
        _ if name.is_empty() => name,
        Some((sampler, index)) => {
            let name = m.member_name(name, m[sampler].name, m.decorations(sampler).binding.unwrap_or(0) as usize);
            index.map_or(name, |index| m.suffixed(name, format_args!("_{index}")))
        }
        None if usage.shadow => m.suffixed(name, "_shadow"),
        None => name,
    }
}

fn combined(m: &mut Module, image: VariableId, name: Name, ty: Type, usage: Usage, index: Option<u32>) -> VariableId {
    let name = index.filter(|_| !name.is_empty()).map_or(name, |index| m.suffixed(name, format_args!("_{index}")));
    let part = Part { sampler: usage.sampler, ..part_of(m, image, index.map(Step::Element).as_slice()) };
    let origin = Origin::Part(part);
    interface_variable(m, name, ty, Storage::Uniform, m.decorations(image), origin)
}

fn redirect(m: &mut Module, profile: &Profile, textures: &Textures, value: Value) {
    let Some((_, image, index, usage)) = lookup(m, value) else { return };
    let Some(usages) = textures.get(&image) else { return };
    let Some((_, variables)) = usages.iter().find(|known| known.0 == usage).or(usages.first()) else { return };
    let Some(&variable) = variables.get(index.filter(|_| !profile.samplers).unwrap_or(0) as usize) else { return };
    let whole = m[variable].place;
    m.operands_mut(value)[0] = index.filter(|_| profile.samplers).map_or(whole, |index| m.part(whole, index));
}
