//! Lists the keys of a shader's inputs, each with the shape of its value.

use rustc_hash::FxHashMap;

use super::guess::{self, Knob, Setting};
use crate::Stage;
use crate::ir::{Dimension, Kind, Module, Scalar, Storage, Type, VariableId};
use crate::render::bind::{
    Feed, Found, Keys, Placed, defaults, is_of_instance, lowest_vec2, meanings, member_names, parts, vertex_inputs,
};
use crate::render::words::Words;
use crate::render::{AddressMode, Input, Mesh, Mipmaps, Sampler};

pub const INSTANCES: usize = 4;

/// A longer array is written as this many elements that repeat.
const LONGEST_LIST: u32 = 8;
/// About how many scalars a run-time array is given.
const BUFFER_SCALARS: u32 = 96;
/// Structs and arrays that nest deeper are left out.
const DEEPEST: u16 = 32;

pub enum Node {
    Fixed(Input),
    /// A knob, and the element of the nearest array around it.
    Open(usize, Option<u32>),
    List(Vec<Node>),
    Repeat(Vec<Node>),
    Members(Vec<(String, Node)>),
}

#[derive(Default)]
pub struct Tree {
    pub inputs: Vec<(String, Node)>,
    pub per_instance: Vec<(String, Vec<Node>)>,
    pub attributes: Vec<(String, String)>,
    pub samplers: Vec<(String, Sampler)>,
    pub knobs: Vec<Knob>,
    /// Of the vertex input that takes the position; 0 if there is none.
    pub position_width: u32,
    /// Of the arrays with several elements. An instance past its end might index it.
    pub shortest_array: Option<usize>,
    /// What has one path in both stages has one value.
    known: FxHashMap<(String, guess::Kind), usize>,
}

/// A part of a variable, on the way down.
#[derive(Clone)]
struct Part<'a> {
    module: &'a Module,
    placed: Placed,
    /// What the module itself gives the part's scalars.
    defaults: &'a [Option<Feed>],
    name: String,
    path: String,
    element: Option<u32>,
}

impl Tree {
    pub fn new(modules: &[Module], mesh: &Mesh) -> Self {
        let (mut tree, keys) = (Tree::default(), Keys::new(modules));
        for (stage, module) in modules.iter().enumerate() {
            if module.stage == Stage::Vertex {
                tree.add_attributes(module, mesh, &keys);
            }
            for found in keys.parts_to_set(stage) {
                let is_input = module[found.variable].storage == Storage::Input;
                let is_uv = || {
                    lowest_vec2(module)
                        .is_some_and(|(it, field)| (it, field.first as usize) == (found.variable, found.first))
                };
                if let Some(key) = keys.of(stage, found).filter(|_| !(is_input && is_uv())) {
                    let node = tree.variable(module, found, &key, None);
                    tree.add_sampler(module, found.variable, &key, modules.len() > 1);
                    tree.inputs.extend(node.map(|node| (key, node)));
                }
            }
        }
        tree
    }

    fn add_attributes(&mut self, module: &Module, mesh: &Mesh, keys: &Keys) {
        let inputs = vertex_inputs(module);
        for (input, meaning) in inputs.iter().zip(meanings(&inputs)) {
            let Some(key) = keys.of(0, input.found) else { continue };
            let own = mesh.own(&input.name).map(|attribute| attribute.name.as_str());
            if let Some(attribute) = own.or(meaning.filter(|meaning| mesh.find(meaning).is_some())) {
                if attribute == "position" {
                    self.position_width = input.found.ty.width();
                }
                self.attributes.push((key, attribute.to_owned()));
            } else if is_of_instance(&Words::of(&input.name)) {
                let values = (0..INSTANCES as u32).filter_map(|at| self.variable(module, input.found, &key, Some(at)));
                let values = values.collect();
                self.per_instance.push((key, values));
            } else {
                let node = self.variable(module, input.found, &key, None);
                self.inputs.extend(node.map(|node| (key, node)));
            }
        }
    }

    /// Textures on a mesh repeat and have mip levels, unless some target would have to do without.
    fn add_sampler(&mut self, module: &Module, variable: VariableId, key: &str, is_program: bool) {
        let dimension = match module.types.kind(module.types.base(module[variable].ty)) {
            Kind::Image(image) if image.combined => image.dimension,
            Kind::Sampler => Dimension::Flat,
            _ => return,
        };
        let sampler = match dimension {
            Dimension::Flat if is_program && self.position_width > 2 => {
                Sampler::default().mipmaps(Mipmaps::Linear).wrap(AddressMode::Repeat)
            }
            Dimension::Cube if is_program => Sampler::default().mipmaps(Mipmaps::Linear),
            _ => Sampler::default(),
        };
        self.samplers.push((key.to_owned(), sampler));
    }

    fn variable(&mut self, module: &Module, found: Found, key: &str, element: Option<u32>) -> Option<Node> {
        let is_whole = found.ty == module[found.variable].ty;
        let layout = if is_whole { module.decorations(found.variable).layout } else { Default::default() };
        let (defaults, path) = (defaults(module, found.variable), key.rsplit(':').next().unwrap_or(key).to_owned());
        let (placed, defaults) = (Placed::new(found.ty, layout), defaults.get(found.first..)?);
        let part = Part { module, placed, defaults, name: path.clone(), path, element };
        (module.types.summary(found.ty).depth <= DEEPEST).then(|| self.node(&part))?
    }

    /// `None` for what takes no value.
    fn node(&mut self, part: &Part) -> Option<Node> {
        let (types, ty) = (&part.module.types, part.placed.ty);
        let inner = |index: u32, first: usize| {
            let (placed, defaults) =
                (part.placed.part(part.module, index)?, part.defaults.get(first..).unwrap_or_default());
            Some(Part { placed, defaults, ..part.clone() })
        };
        let given = part
            .defaults
            .first()
            .and_then(|&feed| if let Some(Feed::Number(kind, word)) = feed { Some(literal(kind, word)) } else { None });
        if let Kind::Array(_, length @ 2..) = types.kind(ty) {
            self.shortest_array = Some(self.shortest_array.unwrap_or(usize::MAX).min(length as usize));
        }
        let mut elements = |count: u32, each: usize| {
            let element =
                |index: u32| self.node(&Part { element: Some(index), ..inner(index, index as usize * each)? });
            (0..count).map(element).collect::<Option<Vec<_>>>()
        };
        let slots = |ty: Type| types.summary(ty).slots;
        match (types.kind(ty), given) {
            (Kind::Vector(_, 1), Some(given)) => Some(Node::Fixed(given)),
            (Kind::Vector(..) | Kind::Matrix(..) | Kind::Array(..), Some(_)) => {
                elements(types.part_count(ty), slots(types.part(ty, 0)?) as usize).map(Node::List)
            }
            (Kind::Array(element, length @ ..=LONGEST_LIST), _) => {
                elements(length, slots(element) as usize).map(Node::List)
            }
            (Kind::Array(element, _), _) => elements(LONGEST_LIST / 2, slots(element) as usize).map(Node::Repeat),
            (Kind::RuntimeArray(element), _) => {
                elements((BUFFER_SCALARS / slots(element).max(1)).clamp(INSTANCES as u32, 32), 0).map(Node::List)
            }
            (Kind::Vector(scalar, width), _) => Some(self.open(part, guess::Kind::Vector(scalar, width))),
            (Kind::Matrix(columns, rows), _) => {
                Some(self.open(part, guess::Kind::Matrix { columns, rows, row_major: part.placed.row_major }))
            }
            (Kind::Image(image), _) => Some(self.open(part, guess::Kind::Texture { is_depth: image.shadow })),
            (Kind::Struct(_), _) => {
                let mut members = indexmap::IndexMap::new();
                for (index, (name, (first, _))) in (0..).zip(member_names(part.module, ty).zip(parts(types, ty))) {
                    let mut member = inner(index, first)?;
                    member.path = format!("{}.{name}", part.path);
                    // Compilers wrap arrays and matrices in a struct, whose one member's name says nothing.
                    if types.members(ty).len() > 1 || name != "data" {
                        member.name = name.to_string();
                    }
                    let node = wrapped_matrix(part.module, ty).map(|kind| self.open(&member, kind));
                    if let Some(node) = node.or_else(|| self.node(&member)) {
                        members.entry(name.into_owned()).or_insert(node);
                    }
                }
                Some(Node::Members(members.into_iter().collect()))
            }
            (Kind::Sampler | Kind::Void, _) => None,
        }
    }

    fn open(&mut self, part: &Part, kind: guess::Kind) -> Node {
        let knob = *self.known.entry((part.path.clone(), kind)).or_insert_with(|| {
            let (name, path, seed) = (Words::of(&part.name), Words::of(&part.path), self.knobs.len() as u32);
            self.knobs.push(Knob { kind, name, path, stage: part.module.stage, seed });
            self.knobs.len() - 1
        });
        Node::Open(knob, part.element)
    }

    pub fn value(&self, node: &Node, choices: &[usize], setting: &Setting) -> Input {
        let all = |nodes: &[Node]| nodes.iter().map(|node| self.value(node, choices, setting)).collect();
        match node {
            Node::Fixed(value) => value.clone(),
            &Node::Open(knob, element) => self.knobs[knob].value(choices[knob], element, setting),
            Node::List(nodes) => Input::List(all(nodes)),
            Node::Repeat(nodes) => Input::Repeat(all(nodes)),
            Node::Members(members) => Input::Members(
                members.iter().map(|(name, node)| (name.clone(), self.value(node, choices, setting))).collect(),
            ),
        }
    }
}

/// Slang stores a matrix as a struct with an array of vectors.
fn wrapped_matrix(module: &Module, ty: Type) -> Option<guess::Kind> {
    let [only] = module.types.members(ty) else { return None };
    let (column, columns @ 2..=4) = module.types.as_array(only.ty)? else { return None };
    let is_matrix =
        column.is(Scalar::Float) && column.width() > 1 && Words::of(&module.text(module.types.name(ty))).has("matrix");
    is_matrix.then_some(guess::Kind::Matrix { columns, rows: column.width(), row_major: false })
}

fn literal(kind: Scalar, word: u32) -> Input {
    match kind {
        // By way of text, so that 0.1 stays 0.1.
        Scalar::Float => Input::Number(
            f32::from_bits(word).to_string().parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(0.0),
        ),
        Scalar::Int => word.cast_signed().into(),
        Scalar::Uint => word.into(),
        Scalar::Bool => Input::Bool(word != 0),
    }
}
