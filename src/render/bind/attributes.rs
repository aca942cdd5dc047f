//! Connects a vertex stage's inputs to a mesh.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::assign::Filling;
use super::names::{Found, member_names};
use super::pins::{Port, pins};
use super::stage::Unfinished;
use super::values::Values;
use super::{Feed, fields, parts};
use crate::diagnostic::Result;
use crate::ir::{Module, Scalar, Storage};
use crate::render::mesh::Attribute;
use crate::render::table::Texels;
use crate::render::words::Words;
use crate::render::{Input, Mesh, Scene};
use crate::{Code, Error};

/// Where one scalar of a vertex input comes from.
#[derive(Clone)]
pub enum Stream {
    Constant(Scalar, u32),
    /// A component of the mesh's attribute.
    PerVertex(Attribute, usize),
    PerInstance(Scalar, Arc<[u32]>),
}

/// What a program is drawn on.
pub struct Geometry {
    pub mesh: Mesh,
    pub instances: usize,
    pub streams: FxHashMap<Port, Stream>,
}

/// A vertex input, or a member of one.
pub struct VertexInput {
    pub found: Found,
    pub location: u32,
    /// Empty in a stripped module.
    pub name: String,
}

/// By location.
pub fn vertex_inputs(module: &Module) -> Vec<VertexInput> {
    let mut inputs = Vec::new();
    for &variable in module.globals.iter().filter(|&&global| module[global].storage == Storage::Input) {
        for field in fields(module, variable).into_iter().filter(|field| field.decorations.built_in.is_none()) {
            let (ty, first) = (module[variable].ty, field.first as usize);
            let member = member_names(module, ty).zip(parts(&module.types, ty)).find(|(_, part)| part.0 == first);
            let name = member.map_or_else(|| module.text(module[variable].name), |(name, _)| name).into_owned();
            let found = Found { variable, element: None, first, ty: field.ty };
            inputs.push(VertexInput { found, location: field.location, name });
        }
    }
    inputs.sort_by_key(|input| input.location);
    inputs
}

/// The attribute that each input seems to ask for: by its name, or else by its type and its place among the others.
pub fn meanings(inputs: &[VertexInput]) -> Vec<Option<&'static str>> {
    // Only the first gets it: in HLSL, `POSITION1` or `TEXCOORD2` can carry anything.
    let mut taken = FxHashSet::default();
    let mut meanings: Vec<_> = inputs.iter().map(|it| named_meaning(&it.name).filter(|&it| taken.insert(it))).collect();
    for (index, input) in inputs.iter().enumerate() {
        let (ty, words) = (input.found.ty, Words::of(&input.name));
        let is_nameless = input.name.is_empty() || words.has("attr location member");
        let choices: &[&str] = match ty.width() {
            _ if meanings[index].is_some() || !ty.is(Scalar::Float) || is_of_instance(&words) => &[],
            2.. if !meanings.contains(&Some("position")) => &["position"],
            2 if is_nameless => &["uv", "uv1"],
            3 if is_nameless => &["normal", "color", "tangent"],
            4 if is_nameless => &["color", "tangent"],
            _ => &[],
        };
        meanings[index] = meanings[index].or(choices.iter().copied().find(|&it| !meanings.contains(&Some(it))));
    }
    meanings
}

pub fn is_of_instance(words: &Words) -> bool {
    words.has("inst")
}

fn named_meaning(name: &str) -> Option<&'static str> {
    const STEMS: [(&str, &str); 8] = [
        ("bitangent", "bitan binorm"),
        ("tangent", "tangent tan"),
        ("normal", "norm nor nrm"),
        ("weights", "weight"),
        ("joints", "joint bone blendind"),
        ("color", "color colour col"),
        ("uv", "uv uvw texcoord texturecoord tex st"),
        ("position", "position pos"),
    ];
    let words = Words::of(name);
    let (meaning, _) = STEMS.into_iter().find(|(_, stems)| words.has(stems)).filter(|_| !is_of_instance(&words))?;
    Some(if meaning == "uv" && name.ends_with('1') { "uv1" } else { meaning })
}

/// The mesh for a scene that names none.
fn usual_mesh(inputs: &[VertexInput], meanings: &[Option<&str>]) -> Mesh {
    match inputs.iter().zip(meanings).find(|(_, meaning)| **meaning == Some("position")) {
        None => Mesh::new(3),
        Some((position, _)) if position.found.ty.width() == 2 => Mesh::quad(),
        Some(_) => Mesh::sphere(),
    }
}

impl Unfinished<'_> {
    /// An input takes the first that there is of: the scene's list or attribute for it, its value, the mesh's
    /// attribute of the same name, and that of the same meaning.
    pub fn geometry(&mut self, scene: &Scene, texels: &mut Texels) -> Result<Geometry> {
        let inputs = vertex_inputs(self.module);
        let meanings = meanings(&inputs);
        let mesh = scene.mesh.clone().unwrap_or_else(|| usual_mesh(&inputs, &meanings));
        let shortest = scene.per_instance.values().map(Vec::len).min();
        let instances = scene.instances.or(shortest).unwrap_or(1);
        crate::render::raster::check_counts(&mesh, instances, scene.pipeline.topology)?;
        let mut streams = FxHashMap::default();
        for (input, meaning) in inputs.iter().zip(meanings) {
            let given = self.scalars(input.found).to_vec();
            if given.iter().any(Option::is_some) {
                let constant = |feed: Option<Feed>| match feed {
                    Some(Feed::Number(kind, word)) => Stream::Constant(kind, word),
                    _ => Stream::Constant(Scalar::Float, 0),
                };
                streams.extend(self.ports(input.found).zip(given.into_iter().map(constant)));
            } else if let Some(attribute) = mesh.own(&input.name).cloned().or_else(|| mesh.find(meaning?)) {
                self.connect(input.found, &mut streams, |component| Stream::PerVertex(attribute.clone(), component));
            }
        }
        for (key, name) in &scene.attributes {
            let (found, attribute) = (self.vertex_input(key)?, mesh.find(name).ok_or_else(|| lacks(&mesh, name))?);
            self.connect(found, &mut streams, |component| Stream::PerVertex(attribute.clone(), component));
        }
        for (key, values) in &scene.per_instance {
            let found = self.vertex_input(key)?;
            let columns = self.columns(key, found, values, instances, texels)?;
            self.connect(found, &mut streams, |scalar| columns[scalar].clone());
        }
        Ok(Geometry { mesh, instances, streams })
    }

    fn vertex_input(&self, key: &str) -> Result<Found> {
        let found = self.names.find(self.module, key)?;
        if self.module[found.variable].storage != Storage::Input || self.ports(found).next().is_none() {
            return Err(Error::new(Code::BadOption, format!("`{key}` is not a vertex attribute"))
                .with_help("only an input of the vertex stage that has a location can vary by vertex or instance"));
        }
        Ok(found)
    }

    fn ports(&self, found: Found) -> impl Iterator<Item = Port> + use<> {
        let range = found.first..found.first + self.module.types.summary(found.ty).slots as usize;
        let own = pins(self.module, found.variable).into_iter().filter(move |it| range.contains(&(it.scalar as usize)));
        own.map(|pin| pin.port).filter(|port| matches!(port, Port::Location(..)))
    }

    fn connect(&mut self, found: Found, streams: &mut FxHashMap<Port, Stream>, stream: impl Fn(usize) -> Stream) {
        streams.extend(self.ports(found).enumerate().map(|(scalar, port)| (port, stream(scalar))));
        // So that it does not count as left out.
        self.scalars(found).fill(Some(Feed::float(0.0)));
    }

    /// A stream for each scalar of an input, from its value for each instance.
    fn columns(
        &self,
        key: &str,
        found: Found,
        values: &[Input],
        instances: usize,
        texels: &mut Texels,
    ) -> Result<Vec<Stream>> {
        let Some(values) = values.get(..instances) else {
            let message = format!("`{key}` has values for {} of the {instances} instances", values.len());
            return Err(Error::new(Code::BadOption, message).with_help("give it a value for each instance"));
        };
        let (module, slots) = (self.module, self.module.types.summary(found.ty).slots as usize);
        let mut columns = vec![(Scalar::Float, Vec::new()); slots];
        for (instance, value) in values.iter().enumerate() {
            let mut values = Values { scalars: vec![None; slots], ..Values::default() };
            let path = format!("{key}[{instance}]");
            Filling { module, texels, values: &mut values, path, picture: [1, 1] }.assign(0, found.ty, value)?;
            for ((kind, words), (feed, word)) in columns.iter_mut().zip(values.scalars.iter().zip(values.words())) {
                if let Some(Feed::Number(own, _)) = *feed {
                    *kind = own;
                }
                words.push(word);
            }
        }
        Ok(columns.into_iter().map(|(kind, words)| Stream::PerInstance(kind, words.into())).collect())
    }
}

fn lacks(mesh: &Mesh, name: &str) -> Error {
    let own: Vec<String> = mesh.attributes.iter().map(|it| format!("`{}`", it.name.escape_debug())).collect();
    let help = if own.is_empty() { "give a mesh".to_owned() } else { format!("it has {}", own.join(", ")) };
    Error::new(Code::BadOption, format!("the mesh has no attribute `{}`", name.escape_debug())).with_help(help)
}
