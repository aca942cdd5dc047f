//! The names by which a scene refers to inputs.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{fields, parts};
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Draw, Kind, Module, Storage, Type, VariableId};
use crate::{Code, Error};

/// An input, or a part of one.
#[derive(Clone, Copy)]
pub struct Found {
    pub variable: VariableId,
    /// If it lies in a run-time array: the array's index among the variable's scalars, and the element.
    pub element: Option<(usize, usize)>,
    /// The index of its first scalar in the variable, or in that array.
    pub first: usize,
    pub ty: Type,
}

/// Of the things that share a name, the first kind wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Variable,
    Member,
    Alias,
    BufferMember,
    BuiltIn,
}

#[derive(Default)]
pub struct Names(BTreeMap<String, (Rank, Vec<Found>)>);

impl Names {
    pub fn new(module: &Module, inputs: &[VariableId]) -> Self {
        let mut names = Names::default();
        for &variable in inputs {
            let whole = Found { variable, element: None, first: 0, ty: module[variable].ty };
            names.add(&module.text(module[variable].name), Rank::Variable, whole);
            names.add(&slot_name(module, variable), Rank::Alias, whole);
            if module[variable].storage != Storage::Uniform {
                names.add(&type_name(module, variable), Rank::Alias, whole);
                let rank = if module[variable].storage == Storage::Buffer { Rank::BufferMember } else { Rank::Member };
                for (member, (first, ty)) in module.types.members(whole.ty).iter().zip(parts(&module.types, whole.ty)) {
                    names.add(&module.text(member.name), rank, Found { first, ty, ..whole });
                }
            }
            if module[variable].storage == Storage::Input {
                for field in fields(module, variable) {
                    if let Some(BuiltIn::Draw(draw)) = field.decorations.built_in {
                        names.add(
                            draw_name(draw),
                            Rank::BuiltIn,
                            Found { first: field.first as usize, ty: field.ty, ..whole },
                        );
                    }
                }
            }
        }
        names
    }

    fn add(&mut self, name: &str, rank: Rank, found: Found) {
        if name.is_empty() {
            return;
        }
        let best = self.0.entry(name.to_owned()).or_insert((rank, Vec::new()));
        if rank < best.0 {
            *best = (rank, Vec::new());
        }
        if rank == best.0 {
            best.1.push(found);
        }
    }

    /// The name that a key starts with: its length, and what it stands for.
    pub fn root(&self, module: &Module, key: &str) -> Result<Option<(usize, Found)>> {
        // Names from HLSL hold dots, so the longest one that fits is taken.
        let mut splits = std::iter::once(key.len()).chain(key.rmatch_indices(['.', '[']).map(|(at, _)| at));
        let Some((end, (_, candidates))) = splits.find_map(|end| Some((end, self.0.get(&key[..end])?))) else {
            return Ok(None);
        };
        let &[found] = &candidates[..] else { return Err(ambiguous(module, &key[..end], candidates)) };
        Ok(Some((end, found)))
    }

    /// The error for a key that none of the stages has.
    pub fn unknown<'a>(stages: impl Iterator<Item = (&'a Names, &'a Module)>, key: &str) -> Error {
        let known = stages.flat_map(|(names, module)| {
            names.0.iter().filter(|(name, (rank, found))| {
                *rank != Rank::Alias || found.iter().any(|found| **name == variable_name(module, found.variable))
            })
        });
        unknown(format!("the shader has no input named `{key}`"), key, known.map(|(name, _)| name.into()))
    }

    /// What a name, or a path that starts with one, stands for.
    pub fn find(&self, module: &Module, key: &str) -> Result<Found> {
        let root = self.root(module, key)?;
        let (mut end, mut found) = root.ok_or_else(|| Names::unknown([(self, module)].into_iter(), key))?;
        while end < key.len() {
            let (path, rest) = key.split_at(end);
            let length = rest.match_indices(['.', '[']).map(|(at, _)| at).find(|&at| at > 0).unwrap_or(rest.len());
            let step = &rest[..length];
            let inside = |(first, ty): (usize, Type)| Found { first: found.first + first, ty, ..found };
            found = match (step.strip_prefix('.'), module.types.kind(found.ty), index_in(step)) {
                (Some(name), ..) => inside(member(module, found.ty, path, name)?),
                (None, Kind::RuntimeArray(ty), Some(index)) => {
                    let first = index.saturating_mul(module.types.summary(ty).slots as usize);
                    Found { element: Some((found.first, index)), first, ty, ..found }
                }
                (None, ..) => inside(element(module, found.ty, path, step)?),
            };
            end += length;
        }
        Ok(found)
    }
}

/// The first scalar and the type of a member of the value at `path`.
pub fn member(module: &Module, ty: Type, path: &str, name: &str) -> Result<(usize, Type)> {
    let found = member_names(module, ty).zip(parts(&module.types, ty)).find(|(known, _)| known == name);
    let problem = || format!("`{path}` has no member named `{name}`");
    found.map(|(_, part)| part).ok_or_else(|| unknown(problem(), name, member_names(module, ty)))
}

fn index_in(subscript: &str) -> Option<usize> {
    subscript.strip_prefix('[')?.strip_suffix(']')?.trim().parse().ok()
}

fn element(module: &Module, ty: Type, path: &str, subscript: &str) -> Result<(usize, Type)> {
    index_in(subscript).and_then(|index| parts(&module.types, ty).nth(index)).ok_or_else(|| {
        let help = match module.types.part_count(ty) {
            _ if matches!(module.types.kind(ty), Kind::RuntimeArray(_)) => "use an index from 0 up".to_owned(),
            0 => "leave the index out".to_owned(),
            count => format!("use an index from 0 to {}", count - 1),
        };
        Error::new(Code::BadOption, format!("`{path}` has no element `{subscript}`")).with_help(help)
    })
}

fn unknown<'a>(problem: String, name: &str, known: impl Iterator<Item = Cow<'a, str>>) -> Error {
    let start = |text: &str| text.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
    let wanted = start(name);
    let help = match known.min_by_key(|known| strsim::osa_distance(&wanted, &start(known))) {
        Some(nearest) => format!("did you mean `{}`?", nearest.escape_debug()),
        None => "there is none to set, so remove it".to_owned(),
    };
    Error::new(Code::BadOption, problem).with_help(help)
}

fn ambiguous(module: &Module, name: &str, candidates: &[Found]) -> Error {
    let spell = |found: &Found| {
        if found.ty == module[found.variable].ty {
            format!("`{}`", slot_name(module, found.variable))
        } else {
            format!("`{}.{name}`", variable_name(module, found.variable))
        }
    };
    let choices: Vec<String> = candidates.iter().take(4).map(spell).collect();
    Error::new(Code::BadOption, format!("several inputs are named `{name}`"))
        .with_help(format!("write {}", choices.join(" or ")))
}

pub fn member_names(module: &Module, ty: Type) -> impl Iterator<Item = Cow<'_, str>> {
    module.types.members(ty).iter().enumerate().map(|(index, member)| match module.text(member.name) {
        name if name.is_empty() => format!("member{index}").into(),
        name => name,
    })
}

fn type_name(module: &Module, variable: VariableId) -> Cow<'_, str> {
    module.text(module.types.name(module.types.base(module[variable].ty)))
}

pub fn draw_name(draw: Draw) -> &'static str {
    match draw {
        Draw::BaseVertex => "base_vertex",
        Draw::BaseInstance => "base_instance",
        Draw::DrawIndex => "draw_index",
        Draw::ViewIndex => "view_index",
    }
}

/// A name that even a stripped module has.
pub fn slot_name(module: &Module, variable: VariableId) -> String {
    let decorations = module.decorations(variable);
    match (module[variable].storage, decorations.location, decorations.binding) {
        (Storage::PushConstant, ..) => "push_constants".to_owned(),
        (Storage::Input, Some(location), _) => format!("location{location}"),
        (_, _, Some(binding)) => format!("set{}_binding{binding}", decorations.set.unwrap_or(0)),
        (_, Some(location), _) => format!("uniform{location}"),
        _ => String::new(),
    }
}

pub fn variable_name(module: &Module, variable: VariableId) -> String {
    let names = [module.text(module[variable].name), type_name(module, variable)];
    names.into_iter().find(|name| !name.is_empty()).map_or_else(|| slot_name(module, variable), Cow::into_owned)
}
