//! Gives every scalar of a module's inputs its value.

mod assign;
mod buffers;
mod fields;
mod layout;
mod missing;
mod names;
mod origins;
mod values;

use std::collections::BTreeMap;

use assign::Filling;
use buffers::Uploaded;
pub(super) use fields::fields;
use layout::Placed;
use values::Values;

use super::Scene;
use super::compile::check_rows;
use super::machine::Canvas;
use super::table::Texels;
use super::texture::check_size;
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Kind, Module, Op, Scalar, Storage, Type, Types, Value, VariableId};

/// What one scalar or texture of an input holds.
#[derive(Clone, Copy)]
pub(super) enum Feed {
    Number(Scalar, u32),
    /// The handle of a texture or a run-time array in the table.
    Handle(u32),
    /// The pixel's centre, along x (0) or y (1).
    Position(u8),
    /// The same, from 0 to 1 across the picture.
    Fraction(u8),
    /// The pixel's column or row plus `base`, which stands for an index where tests run a vertex stage.
    Index {
        kind: Scalar,
        axis: u8,
        base: u32,
    },
}

impl Feed {
    fn float(value: f32) -> Feed {
        Feed::Number(Scalar::Float, value.to_bits())
    }
}

/// A scene, checked against a module as read. It serves for that module after any pass too.
pub(crate) struct Bindings {
    pub(super) canvas: Canvas,
    pub(super) texels: Texels,
    pub(super) missing: Vec<String>,
    /// The location of the stage input that would run from 0 to 1, if the scene gives it a value instead.
    pub(super) given_uv: Option<u32>,
    sources: BTreeMap<VariableId, Vec<Feed>>,
    /// The textures of each storage buffer, unless it is too large for them.
    buffers: BTreeMap<VariableId, Uploaded>,
}

impl Bindings {
    pub(crate) fn new(module: &Module, scene: &Scene) -> Result<Self> {
        check_size("picture", scene.canvas.width, scene.canvas.height)?;
        let is_input = |&id: &VariableId| module[id].storage == Storage::Input || module[id].storage.is_uniform();
        let inputs: Vec<VariableId> = module.variables.handles().filter(is_input).collect();
        let slots = inputs.iter().map(|&input| module.types.summary(module[input].ty).slots);
        check_rows(slots.fold(0, u32::saturating_add) as usize)?;

        let has_narrow_numbers = module.layouts.iter().any(|layout| layout.narrow_bits != 0);
        let unfilled = |&input: &VariableId| {
            let whole = Placed::new(module[input].ty, module.decorations(input).layout);
            let is_placed = has_narrow_numbers || module[input].storage == Storage::Buffer;
            let places = if is_placed { whole.leaves(module) } else { Vec::new() };
            (input, Values { scalars: defaults(module, input), places, ..Values::default() })
        };
        let mut values: BTreeMap<_, _> = inputs.iter().map(unfilled).collect();
        let mut texels = Texels::new();
        let names = if scene.inputs.is_empty() { names::Names::default() } else { names::Names::new(module, &inputs) };
        for (key, value) in &scene.inputs {
            let found = names.find(module, key)?;
            let mut values = values.entry(found.variable).or_default();
            if let Some((array, element)) = found.element {
                values = values.array(module, array, element.saturating_add(1))?;
            }
            Filling { module, texels: &mut texels, values, path: key.clone() }.assign(found.first, found.ty, value)?;
        }

        let mut given_uv = None;
        if let Some((input, field)) = lowest_vec2(module)
            && let Some([u, v, ..]) = values.get_mut(&input).and_then(|it| it.scalars.get_mut(field.first as usize..))
        {
            if u.is_some() || v.is_some() {
                given_uv = Some(field.location);
            } else {
                [*u, *v] = [0, 1].map(|axis| Some(Feed::Fraction(axis)));
            }
        }

        let mut missing = Vec::new();
        for &input in &module.globals {
            if let Some(values) = values.get(&input) {
                missing::list(module, input, values, &mut missing);
            }
        }

        let (mut sources, mut buffers, mut room) = (BTreeMap::new(), BTreeMap::new(), buffers::MAX_BYTES);
        for (input, values) in values {
            let ty = module[input].ty;
            sources.insert(input, values.complete(module, ty, &mut texels)?);
            if module[input].storage == Storage::Buffer
                && let Some(uploaded) = buffers::upload(module, &values, &mut texels, &mut room)?
            {
                buffers.insert(input, uploaded);
            }
        }
        Ok(Bindings { canvas: scene.canvas, texels, missing, given_uv, sources, buffers })
    }
}

/// What an input holds before the scene is applied. `None` where the scene should give a value.
fn defaults(module: &Module, input: VariableId) -> Vec<Option<Feed>> {
    let variable = &module[input];
    let leaves = leaves(&module.types, variable.ty);
    let needs_value =
        |leaf: Type| matches!(module.types.kind(leaf), Kind::Vector(..) | Kind::Image(_) | Kind::RuntimeArray(_));
    let mut scalars: Vec<_> = leaves.iter().map(|&leaf| (!needs_value(leaf)).then_some(Feed::Handle(0))).collect();
    if let Some(initializer) = variable.initializer {
        let mut words = Vec::new();
        list_constant(module, initializer, &mut words);
        for ((scalar, leaf), word) in scalars.iter_mut().zip(&leaves).zip(words) {
            *scalar = leaf.scalar().map(|kind| Feed::Number(kind, word));
        }
    }
    if variable.storage == Storage::Input {
        for field in fields(module, input) {
            if let Some(built_in) = field.decorations.built_in {
                let feeds = built_in_feeds(built_in).into_iter().chain(std::iter::repeat(Feed::float(0.0)));
                let own = scalars.iter_mut().skip(field.first as usize);
                let count = module.types.summary(field.ty).slots as usize;
                own.zip(feeds).take(count).for_each(|(scalar, feed)| *scalar = Some(feed));
            }
        }
    }
    scalars
}

fn built_in_feeds(built_in: BuiltIn) -> Vec<Feed> {
    match built_in {
        BuiltIn::FragCoord => vec![Feed::Position(0), Feed::Position(1), Feed::float(0.0), Feed::float(1.0)],
        BuiltIn::PointCoord => vec![Feed::Fraction(0), Feed::Fraction(1)],
        BuiltIn::VertexIndex => vec![Feed::Index { kind: Scalar::Int, axis: 0, base: 0 }],
        BuiltIn::InstanceIndex => vec![Feed::Index { kind: Scalar::Int, axis: 1, base: 0 }],
        BuiltIn::FrontFacing => vec![Feed::Number(Scalar::Bool, 1)],
        BuiltIn::Draw(_) => vec![Feed::Number(Scalar::Int, 0)],
        _ => Vec::new(),
    }
}

/// The stage input that runs from 0 to 1.
fn lowest_vec2(module: &Module) -> Option<(VariableId, fields::Field)> {
    let inputs = module.globals.iter().filter(|&&global| module[global].storage == Storage::Input);
    let all = inputs.flat_map(|&input| fields(module, input).into_iter().map(move |field| (input, field)));
    all.filter(|(_, field)| field.ty == Type::VEC2 && field.decorations.built_in.is_none())
        .min_by_key(|(_, field)| (field.location, field.decorations.component))
}

fn list_constant(module: &Module, value: Value, words: &mut Vec<u32>) {
    let end = words.len() + module.types.summary(module.ty(value)).slots as usize;
    match module.op(value) {
        Op::Literal(word) => words.push(word),
        Op::Construct => module.operands(value).iter().for_each(|&part| list_constant(module, part, words)),
        _ => words.push(0),
    }
    words.resize(end, words.last().copied().unwrap_or(0));
}

/// The type of each scalar, texture, sampler and empty struct in `ty`, in order. A run-time array is there as often
/// as one element has scalars.
fn leaves(types: &Types, ty: Type) -> Vec<Type> {
    let (mut leaves, mut pending) = (Vec::new(), vec![ty]);
    while let Some(ty) = pending.pop() {
        match (types.kind(ty), types.members(ty)) {
            (Kind::Vector(..) | Kind::Matrix(..), _) => {
                leaves.extend(std::iter::repeat_n(ty.with_width(1), types.summary(ty).slots as usize));
            }
            (Kind::Array(element, length), _) => pending.extend(std::iter::repeat_n(element, length as usize)),
            (Kind::RuntimeArray(_), _) => leaves.extend(std::iter::repeat_n(ty, types.summary(ty).slots as usize)),
            (_, []) => leaves.push(ty),
            (_, members) => pending.extend(members.iter().rev().map(|member| member.ty)),
        }
    }
    leaves
}

/// The components, columns, elements or members of `ty`, each with the index of its first scalar. A run-time
/// array has its own scalars, so it has none.
fn parts(types: &Types, ty: Type) -> impl Iterator<Item = (usize, Type)> {
    let end = if matches!(types.kind(ty), Kind::RuntimeArray(_)) { 0 } else { u32::MAX };
    (0..end).map_while(move |index| types.part(ty, index)).scan(0, |next, part| {
        let first = *next;
        *next += types.summary(part).slots as usize;
        Some((first, part))
    })
}
