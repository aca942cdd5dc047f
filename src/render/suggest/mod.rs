//! Makes up inputs under which a shader shows something.
//!
//! Each value is first guessed from its name and type. Small trial pictures then correct the guesses that show little.

mod camera;
mod guess;
mod search;
mod tree;

use camera::Camera;
use guess::Setting;
use tree::Tree;

use super::bind::{Port, all_pins, check_size};
use super::{Input, Mesh, Sampler, Scene, Topology};
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Module, Storage};
use crate::translate::{as_read, program_as_read};
use crate::{Options, Stage};

/// A value for every input of a shader or a program, and what to draw it on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Suggestion {
    /// The picture's width and height.
    pub size: (u32, u32),
    /// For [`Scene::set`].
    pub inputs: Vec<(String, Input)>,
    /// For [`Scene::sampler`].
    pub samplers: Vec<(String, Sampler)>,
    /// `None` unless there is a vertex stage.
    pub shape: Option<Shape>,
    /// For [`Scene::topology`].
    pub topology: Topology,
    /// For [`Scene::attribute`].
    pub attributes: Vec<(String, String)>,
    /// For [`Scene::instances`].
    pub instances: usize,
    /// For [`Scene::per_instance`].
    pub per_instance: Vec<(String, Vec<Input>)>,
    /// Whether a small trial picture was a single colour even so.
    pub is_one_color: bool,
}

/// What a [`Suggestion`] is drawn on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// [`Mesh::quad`].
    Quad,
    /// [`Mesh::cube`].
    Cube,
    /// [`Mesh::sphere`].
    Sphere,
    /// This many vertices with no attributes.
    Vertices(usize),
    /// The caller's mesh.
    Given(Mesh),
}

impl Shape {
    fn mesh(&self) -> Mesh {
        match self {
            Shape::Quad => Mesh::quad(),
            Shape::Cube => Mesh::cube(),
            Shape::Sphere => Mesh::sphere(),
            Shape::Vertices(count) => Mesh::new(*count),
            Shape::Given(mesh) => mesh.clone(),
        }
    }
}

impl Suggestion {
    /// A scene with all of it.
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::new(self.size.0, self.size.1).topology(self.topology);
        (scene.inputs, scene.samplers) = (self.inputs.clone(), self.samplers.clone());
        (scene.attributes, scene.per_instance) = (self.attributes.clone(), self.per_instance.iter().cloned().collect());
        self.shape.iter().fold(scene, |scene, shape| scene.mesh(shape.mesh()).instances(self.instances))
    }
}

/// Suggests inputs for one stage: a fragment stage, unless `options` ask for a vertex stage.
pub fn suggest(module: &[u8], options: &Options, size: (u32, u32)) -> Result<Suggestion> {
    let module = as_read(module, &super::for_drawing(options))?;
    Subject::new(&[module], size, None)?.best()
}

/// Suggests inputs for a program, as for [`draw_program`](super::draw_program). The camera frames `mesh` if given.
pub fn suggest_program(
    vertex: &[u8],
    fragment: &[u8],
    options: &Options,
    size: (u32, u32),
    mesh: Option<&Mesh>,
) -> Result<Suggestion> {
    Subject::new(&program_as_read(vertex, fragment, options)?, size, mesh)?.best()
}

/// One stage or two, and all that may be chosen for them.
struct Subject<'a> {
    modules: &'a [Module],
    size: (u32, u32),
    tree: Tree,
    /// The likeliest first. Empty for a fragment stage on its own.
    shapes: Vec<(Shape, Topology)>,
    camera: Camera,
    instances: usize,
}

/// One choice for each thing that is open. All zero is the first guess.
#[derive(Clone, Default, PartialEq)]
struct Plan {
    /// For each of the tree's knobs.
    choices: Vec<usize>,
    shape: usize,
    /// Whether matrices are the other way round than their layout suggests.
    transposed: bool,
    /// Whether the camera is left out, as for 2D.
    flat: bool,
}

impl<'a> Subject<'a> {
    fn new(modules: &'a [Module], size: (u32, u32), mesh: Option<&Mesh>) -> Result<Self> {
        super::texture::check_size("picture", size.0, size.1)?;
        modules.iter().try_for_each(check_size)?;
        let tree = Tree::new(modules, mesh.unwrap_or(&Mesh::quad()));
        let reads = |built_in: BuiltIn| {
            modules.iter().any(|module| {
                let (used, inputs) = (module.used_variables(), all_pins(module, Storage::Input));
                inputs.iter().any(|pin| used[pin.variable] && pin.port == Port::BuiltIn(built_in, 0))
            })
        };
        let is_in_space = tree.position_width > 2 && tree.knobs.iter().any(|knob| knob.may_move_vertices());
        let shapes = match mesh {
            _ if modules[0].stage == Stage::Fragment => Vec::new(),
            Some(mesh) => vec![Shape::Given(mesh.clone())],
            None if tree.attributes.is_empty() => [3, 6, 36, 96].map(Shape::Vertices).into(),
            None if is_in_space || reads(BuiltIn::PointCoord) => vec![Shape::Sphere, Shape::Cube, Shape::Quad],
            None => vec![Shape::Quad, Shape::Sphere],
        };
        let topology = if reads(BuiltIn::PointCoord) { Topology::PointList } else { Topology::TriangleList };
        let mut shapes: Vec<_> = shapes.into_iter().map(|shape| (shape, topology)).collect();
        if let (Some((Shape::Vertices(_), _)), Topology::TriangleList) = (shapes.first(), topology) {
            shapes.extend([(Shape::Vertices(4), Topology::TriangleStrip), (Shape::Vertices(96), Topology::PointList)]);
        }
        let instances = if reads(BuiltIn::InstanceIndex) {
            tree::INSTANCES.min(tree.shortest_array.unwrap_or(usize::MAX))
        } else if tree.per_instance.is_empty() {
            1
        } else {
            tree::INSTANCES
        };
        Ok(Subject { modules, size, tree, shapes, camera: Camera::framing(mesh, instances), instances })
    }

    fn first_plan(&self) -> Plan {
        let flat = matches!(self.shapes.first(), Some((Shape::Quad, _)));
        Plan { choices: vec![0; self.tree.knobs.len()], flat, ..Plan::default() }
    }

    fn suggestion(&self, plan: &Plan, size: (u32, u32)) -> Suggestion {
        let camera = Camera { aspect: f64::from(self.size.0) / f64::from(self.size.1), ..self.camera };
        let setting =
            Setting { size: [size.0, size.1].map(f64::from), camera, transposed: plan.transposed, flat: plan.flat };
        let value = |node| self.tree.value(node, &plan.choices, &setting);
        let per_instance =
            self.tree.per_instance.iter().map(|(key, nodes)| (key.clone(), nodes.iter().map(value).collect()));
        let (shape, topology) = self.shapes.get(plan.shape).cloned().unzip();
        Suggestion {
            size,
            inputs: self.tree.inputs.iter().map(|(key, node)| (key.clone(), value(node))).collect(),
            samplers: self.tree.samplers.clone(),
            shape,
            topology: topology.unwrap_or_default(),
            attributes: self.tree.attributes.clone(),
            instances: self.instances,
            per_instance: per_instance.collect(),
            is_one_color: false,
        }
    }
}
