//! Gives every scalar of a module's inputs its value.

mod assign;
mod attributes;
mod buffers;
mod fields;
mod keys;
mod layout;
mod missing;
mod names;
mod origins;
mod pins;
mod program;
mod samplers;
mod stage;
mod values;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) use attributes::{Geometry, Stream, is_of_instance, meanings, vertex_inputs};
use buffers::Uploaded;
pub(super) use fields::fields;
pub(super) use keys::Keys;
pub(super) use layout::Placed;
pub(super) use names::{Found, member_names};
pub(super) use pins::{Pin, Port, all_pins, color_channels, pins};
use stage::Unfinished;
pub(super) use stage::check_size;

use super::Scene;
use super::machine::Canvas;
use super::table::Texels;
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Kind, Module, Op, Scalar, Storage, Type, Types, Value, VariableId};
use crate::{Code, Error};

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
    /// The pixel's column or row plus `base`, which in a vertex stage is the index of the vertex or the instance.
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
    pub(super) texels: Arc<Texels>,
    pub(super) missing: Vec<String>,
    /// The location of the stage input that would run from 0 to 1, if the scene gives it a value instead.
    pub(super) given_uv: Option<u32>,
    pub(super) color_output: Option<u32>,
    /// Whether the rasteriser feeds the stage's inputs.
    pub(super) is_in_program: bool,
    sources: BTreeMap<VariableId, Vec<Feed>>,
    /// The textures of each storage buffer, unless it is too large for them.
    buffers: BTreeMap<VariableId, Uploaded>,
}

impl Bindings {
    /// For a stage on its own.
    pub(crate) fn new(module: &Module, scene: &Scene) -> Result<Self> {
        if scene.has_geometry() {
            return Err(Error::new(Code::BadOption, "a mesh, attributes and instances need a vertex stage")
                .with_help("give the vertex stage too, or leave them out"));
        }
        let ([mut stage], mut texels) = fill([module], scene)?;
        stage.spread_uv();
        Ok(stage.finish(scene, &mut texels)?(Arc::new(texels)))
    }

    /// For a vertex and a fragment stage.
    pub(super) fn for_program(modules: [&Module; 2], scene: &Scene) -> Result<([Self; 2], Geometry)> {
        let ([mut vertex, fragment], mut texels) = fill(modules, scene)?;
        let geometry = vertex.geometry(scene, &mut texels)?;
        let (vertex, fragment) = (vertex.finish(scene, &mut texels)?, fragment.finish(scene, &mut texels)?);
        let texels = Arc::new(texels);
        Ok(([vertex(texels.clone()), fragment(texels)], geometry))
    }
}

/// Gives the stages the scene's values and samplers.
fn fill<'a, const N: usize>(modules: [&'a Module; N], scene: &Scene) -> Result<([Unfinished<'a>; N], Texels)> {
    super::texture::check_size("picture", scene.canvas.width, scene.canvas.height)?;
    modules.iter().try_for_each(|module| check_size(module))?;
    let (mut stages, mut texels) = (modules.map(|module| Unfinished::new(module, scene, N > 1)), Texels::new());
    for (key, value) in &scene.inputs {
        program::assign(&mut stages, key, value, scene, &mut texels)?;
    }
    program::share_bindings(&mut stages);
    samplers::apply(&mut stages, scene, &mut texels)?;
    Ok((stages, texels))
}

/// What an input holds before the scene is applied. `None` where the scene should give a value.
pub(super) fn defaults(module: &Module, input: VariableId) -> Vec<Option<Feed>> {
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
pub(super) fn lowest_vec2(module: &Module) -> Option<(VariableId, fields::Field)> {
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
pub(super) fn parts(types: &Types, ty: Type) -> impl Iterator<Item = (usize, Type)> {
    let end = if matches!(types.kind(ty), Kind::RuntimeArray(_)) { 0 } else { u32::MAX };
    (0..end).map_while(move |index| types.part(ty, index)).scan(0, |next, part| {
        let first = *next;
        *next += types.summary(part).slots as usize;
        Some((first, part))
    })
}
