//! Chooses the key by which an inputs file should refer to an input.

use super::names::{Found, Names, draw_name, member_names, slot_name, variable_name};
use super::stage::scene_inputs;
use super::{fields, parts};
use crate::Stage;
use crate::ir::{BuiltIn, Kind, Module, Storage, Type, VariableId};

pub struct Keys<'a> {
    stages: Vec<(&'a Module, Vec<VariableId>, Names)>,
}

impl<'a> Keys<'a> {
    pub fn new(modules: &'a [Module]) -> Self {
        let stage = |module| {
            let inputs = scene_inputs(module, modules.len() > 1);
            let names = Names::new(module, &inputs);
            (module, inputs, names)
        };
        Keys { stages: modules.iter().map(stage).collect() }
    }

    /// What a scene can set in a stage, but for vertex attributes and for what it shares with the stage before.
    pub fn parts_to_set(&self, stage: usize) -> Vec<Found> {
        let (module, inputs, _) = &self.stages[stage];
        let mut found = Vec::new();
        for &variable in module.globals.iter().filter(|global| inputs.binary_search(global).is_ok()) {
            let whole = Found { variable, element: None, first: 0, ty: module[variable].ty };
            if module[variable].storage != Storage::Input {
                found.extend(Some(whole).filter(|_| stage == 0 || !self.is_shared(whole)));
                continue;
            }
            let is_settable = |built_in: Option<BuiltIn>| match built_in {
                None => module.stage == Stage::Fragment,
                Some(built_in) => matches!(built_in, BuiltIn::Draw(_)),
            };
            let settable = fields(module, variable).into_iter().filter(|field| is_settable(field.decorations.built_in));
            let settable = settable.map(|field| Found { first: field.first as usize, ty: field.ty, ..whole });
            found.extend(settable.filter(|&part| stage == 0 || !self.is_shared(part)));
        }
        found
    }

    /// The best name that leads to this part. It has the stage's prefix if it means something else in the other.
    pub fn of(&self, stage: usize, part: Found) -> Option<String> {
        let (module, name) = (self.stages[stage].0, self.own_name(stage, part)?);
        let clashes = self.stages.iter().enumerate().any(|(index, (other, _, names))| {
            let is_alike = |found: Found| is_same((module, part.ty), (other, found.ty), 0);
            index != stage
                && !matches!(names.root(other, &name), Ok(None))
                && !names.find(other, &name).is_ok_and(is_alike)
        });
        Some(if clashes { format!("{}:{name}", module.stage) } else { name })
    }

    fn own_name(&self, stage: usize, part: Found) -> Option<String> {
        let (module, _, names) = &self.stages[stage];
        let (variable, whole) = (part.variable, module[part.variable].ty);
        let draw = fields(module, variable).into_iter().find_map(|field| match field.decorations.built_in {
            Some(BuiltIn::Draw(draw)) if field.first as usize == part.first => Some(draw_name(draw).to_owned()),
            _ => None,
        });
        let member =
            member_names(module, whole).zip(parts(&module.types, whole)).find(|(_, it)| *it == (part.first, part.ty));
        let suffix = member.map(|(name, _)| format!(".{name}")).unwrap_or_default();
        let stems = [variable_name(module, variable), slot_name(module, variable)];
        let leads_here = |name: &String| {
            names.find(module, name).is_ok_and(|it| (it.variable, it.first, it.ty) == (variable, part.first, part.ty))
        };
        // An inputs file has settings such as `$draw`. DXC's `$Globals` is none.
        let is_free = |name: &String| !matches!(name.as_bytes(), [b'$', b'a'..=b'z', ..]);
        draw.into_iter().chain(stems.map(|stem| stem + &suffix)).filter(is_free).find(leads_here)
    }

    /// Whether the key for a part of the vertex stage reaches this part of the fragment stage too.
    fn is_shared(&self, part: Found) -> bool {
        let [(vertex, _, names), (fragment, ..)] = &self.stages[..] else { return false };
        let slot =
            Some(slot_name(fragment, part.variable)).filter(|_| fragment[part.variable].storage == Storage::Block);
        let own = self.own_name(1, part);
        own.iter().chain(&slot).any(|name| {
            names.find(vertex, name).is_ok_and(|found| {
                let is_same_key = own.is_some() && self.own_name(0, found) == own;
                let is_same_memory = slot.as_ref() == Some(&slot_name(vertex, found.variable))
                    && has_same_offsets((vertex, found.variable), (fragment, part.variable));
                (is_same_key || is_same_memory) && is_same((vertex, found.ty), (fragment, part.ty), 0)
            })
        })
    }
}

fn has_same_offsets(one: (&Module, VariableId), other: (&Module, VariableId)) -> bool {
    let [one, other] = [one, other].map(|(module, variable)| {
        let whole = super::Placed::new(module[variable].ty, module.decorations(variable).layout);
        whole.leaves(module).into_iter().map(move |leaf| (leaf.offset, leaf.bits(module)))
    });
    one.eq(other)
}

/// Whether two types of different modules take the same values.
fn is_same((a, of_a): (&Module, Type), (b, of_b): (&Module, Type), depth: u32) -> bool {
    let inside = |of_a: Type, of_b: Type| depth < 64 && is_same((a, of_a), (b, of_b), depth + 1);
    match (a.types.kind(of_a), b.types.kind(of_b)) {
        (Kind::Array(of_a, length), Kind::Array(of_b, other)) => length == other && inside(of_a, of_b),
        (Kind::RuntimeArray(of_a), Kind::RuntimeArray(of_b)) => inside(of_a, of_b),
        (Kind::Struct(_), Kind::Struct(_)) => {
            let mut pairs = a.types.members(of_a).iter().zip(b.types.members(of_b));
            member_names(a, of_a).eq(member_names(b, of_b)) && pairs.all(|(x, y)| inside(x.ty, y.ty))
        }
        (one, other) => one == other,
    }
}
