//! Gives every scalar of a module's inputs its value.

mod assign;
mod fields;
mod names;
mod origins;

use std::collections::BTreeMap;

use assign::Filling;
pub(super) use fields::fields;

use super::Scene;
use super::compile::check_rows;
use super::machine::Canvas;
use super::texture::{Texels, check_size};
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Kind, Module, Op, Scalar, Storage, Type, Types, Value, VariableId};

/// What one scalar or texture of an input holds.
#[derive(Clone, Copy)]
pub(super) enum Feed {
    Number(Scalar, u32),
    /// Its handle in the texel table.
    Texture(u32),
    /// The pixel's centre, along x (0) or y (1).
    Position(u8),
    /// The same, from 0 to 1 across the picture.
    Fraction(u8),
    /// The pixel's column or row, which stands for an index where tests run a vertex stage.
    Index(Scalar, u8),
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
}

impl Bindings {
    pub(crate) fn new(module: &Module, scene: &Scene) -> Result<Self> {
        check_size("picture", scene.canvas.width, scene.canvas.height)?;
        let is_input = |&id: &VariableId| module[id].storage == Storage::Input || module[id].storage.is_uniform();
        let inputs: Vec<VariableId> = module.variables.handles().filter(is_input).collect();
        let slots = inputs.iter().map(|&input| module.types.summary(module[input].ty).slots);
        check_rows(slots.fold(0, u32::saturating_add) as usize)?;

        let mut values: BTreeMap<_, _> = inputs.iter().map(|&input| (input, defaults(module, input))).collect();
        let mut texels = Texels::new();
        let names = if scene.inputs.is_empty() { names::Names::default() } else { names::Names::new(module, &inputs) };
        for (key, value) in &scene.inputs {
            let found = names.find(module, key)?;
            let scalars = values.entry(found.variable).or_default();
            Filling { module, texels: &mut texels, scalars, path: key.clone() }.assign(found.first, found.ty, value)?;
        }

        let mut given_uv = None;
        if let Some((input, field)) = lowest_vec2(module)
            && let Some([u, v, ..]) = values.get_mut(&input).and_then(|values| values.get_mut(field.first as usize..))
        {
            if u.is_some() || v.is_some() {
                given_uv = Some(field.location);
            } else {
                [*u, *v] = [0, 1].map(|axis| Some(Feed::Fraction(axis)));
            }
        }

        let mut missing = Vec::new();
        for &input in &module.globals {
            if let Some(scalars) = values.get(&input) {
                names::list_missing(module, input, scalars, &mut missing);
            }
        }
        let sources = values.into_iter().map(|(input, scalars)| {
            let leaves = leaves(&module.types, module[input].ty);
            let zero = |leaf: Type| leaf.scalar().map_or(Feed::Texture(0), |scalar| Feed::Number(scalar, 0));
            (input, scalars.into_iter().zip(leaves).map(|(feed, leaf)| feed.unwrap_or(zero(leaf))).collect())
        });
        Ok(Bindings { canvas: scene.canvas, texels, missing, given_uv, sources: sources.collect() })
    }
}

/// What an input holds before the scene is applied. `None` where the scene should give a value.
fn defaults(module: &Module, input: VariableId) -> Vec<Option<Feed>> {
    let variable = &module[input];
    let leaves = leaves(&module.types, variable.ty);
    let needs_value = |leaf: Type| leaf.scalar().is_some() || module.types.as_image(leaf).is_some();
    let mut scalars: Vec<_> = leaves.iter().map(|&leaf| (!needs_value(leaf)).then_some(Feed::Texture(0))).collect();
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
        BuiltIn::VertexIndex => vec![Feed::Index(Scalar::Int, 0)],
        BuiltIn::InstanceIndex => vec![Feed::Index(Scalar::Int, 1)],
        BuiltIn::FrontFacing => vec![Feed::Number(Scalar::Bool, 1)],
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

/// The type of each scalar, texture, sampler and empty struct in `ty`, in order.
fn leaves(types: &Types, ty: Type) -> Vec<Type> {
    let (mut leaves, mut pending) = (Vec::new(), vec![ty]);
    while let Some(ty) = pending.pop() {
        match (types.kind(ty), types.members(ty)) {
            (Kind::Vector(..) | Kind::Matrix(..), _) => {
                leaves.extend(std::iter::repeat_n(ty.with_width(1), types.summary(ty).slots as usize));
            }
            (Kind::Array(element, length), _) => pending.extend(std::iter::repeat_n(element, length as usize)),
            (_, []) => leaves.push(ty),
            (_, members) => pending.extend(members.iter().rev().map(|member| member.ty)),
        }
    }
    leaves
}

/// The components, columns, elements or members of `ty`, each with the index of its first scalar.
fn parts(types: &Types, ty: Type) -> impl Iterator<Item = (usize, Type)> {
    (0..).map_while(move |index| types.part(ty, index)).scan(0, |next, part| {
        let first = *next;
        *next += types.summary(part).slots as usize;
        Some((first, part))
    })
}
