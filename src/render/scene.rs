//! What the caller asks to have drawn.

use indexmap::IndexMap;

use super::machine::Canvas;
use super::pipeline::Pipeline;
use super::{Cull, DepthTest, FrontFace, Mesh, Pattern, Sampler, Texture, Topology};

/// The size of a picture, the values of the shader's inputs, and what a program is drawn on.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene {
    pub(super) canvas: Canvas,
    pub(super) inputs: Vec<(String, Input)>,
    pub(super) samplers: Vec<(String, Sampler)>,
    pub(super) color_output: Option<u32>,
    pub(super) mesh: Option<Mesh>,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) instances: Option<usize>,
    pub(super) per_instance: IndexMap<String, Vec<Input>>,
    pub(super) pipeline: Pipeline,
}

impl Scene {
    /// The greatest width or height of a picture or a texture.
    pub const MAX_SIDE: u32 = 8192;
    /// The default of [`Scene::max_steps`].
    pub const DEFAULT_MAX_STEPS: u64 = 20_000_000;

    /// A picture of this many pixels, with no input set.
    pub fn new(width: u32, height: u32) -> Self {
        Scene {
            canvas: Canvas { width, height, max_steps: Self::DEFAULT_MAX_STEPS, threads: 1 },
            inputs: Vec::new(),
            samplers: Vec::new(),
            color_output: None,
            mesh: None,
            attributes: Vec::new(),
            instances: None,
            per_instance: IndexMap::new(),
            pipeline: Pipeline::default(),
        }
    }

    /// Changes the picture's size.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        (self.canvas.width, self.canvas.height) = (width, height);
        self
    }

    /// Sets a uniform, a storage buffer, a texture or a stage input, or a part of one. A later value overrides an earlier one.
    ///
    /// `name` is that of a variable or of a block's member, and may go on as a path: `lamps[1].tint`. In a program
    /// it reaches each stage that has it, unless it starts with `vertex:` or `fragment:`.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<Input>) -> Self {
        self.inputs.push((name.into(), value.into()));
        self
    }

    /// Sets how a texture is sampled, or what a separate sampler does. `name` is as for [`Scene::set`].
    pub fn sampler(mut self, name: impl Into<String>, sampler: Sampler) -> Self {
        self.samplers.push((name.into(), sampler));
        self
    }

    /// Chooses the colour output that the picture shows. The default is the one with the lowest location.
    pub fn color_output(mut self, location: u32) -> Self {
        self.color_output = Some(location);
        self
    }

    /// Sets what a program is drawn on. The default is a sphere, a quad if the position is a `vec2`, and three vertices
    /// if no input is a position.
    pub fn mesh(mut self, mesh: Mesh) -> Self {
        self.mesh = Some(mesh);
        self
    }

    /// Draws this many vertices with no attributes, in place of a mesh.
    pub fn vertices(self, count: usize) -> Self {
        self.mesh(Mesh::new(count))
    }

    /// Feeds a vertex input from one of the mesh's attributes, whatever its own name suggests.
    pub fn attribute(mut self, input: impl Into<String>, attribute: impl Into<String>) -> Self {
        self.attributes.push((input.into(), attribute.into()));
        self
    }

    /// Sets how many instances are drawn. The default is 1, or the length of the shortest [`Scene::per_instance`].
    pub fn instances(mut self, count: usize) -> Self {
        self.instances = Some(count);
        self
    }

    /// Gives a vertex input a value for each instance.
    pub fn per_instance(mut self, input: impl Into<String>, values: Vec<Input>) -> Self {
        self.per_instance.insert(input.into(), values);
        self
    }

    /// Sets how vertices make primitives.
    pub fn topology(mut self, topology: Topology) -> Self {
        self.pipeline.topology = topology;
        self
    }

    /// Sets which triangles are not drawn.
    pub fn cull(mut self, cull: Cull) -> Self {
        self.pipeline.cull = cull;
        self
    }

    /// Sets which triangles face the viewer.
    pub fn front_face(mut self, front_face: FrontFace) -> Self {
        self.pipeline.front_face = front_face;
        self
    }

    /// Sets when a fragment replaces what is there.
    pub fn depth_test(mut self, test: DepthTest) -> Self {
        self.pipeline.depth_test = test;
        self
    }

    pub(super) fn has_geometry(&self) -> bool {
        self.mesh.is_some() || self.instances.is_some() || !self.attributes.is_empty() || !self.per_instance.is_empty()
    }

    /// Sets how many scalar operations one tile of 8x8 pixels may take before the draw fails.
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.canvas.max_steps = steps;
        self
    }

    /// Sets how many threads draw, the caller's included. The default is 1. The picture does not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.canvas.threads = threads;
        self
    }
}

/// The value of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A float, or an integer if it is whole. 0 and 1 also serve as booleans.
    Number(f64),
    /// A boolean.
    Bool(bool),
    /// A vector's components, a matrix's columns, an array's elements, or the layers or faces of a texture.
    /// A run-time array is as long as its list, and a cube array has six faces for each cube.
    List(Vec<Input>),
    /// Members of a struct, a block or a storage buffer, by name.
    Members(Vec<(String, Input)>),
    /// All the scalars of a value of any shape, in order. A matrix goes column by column.
    Flat(Vec<Input>),
    /// A 1D or 2D texture, a subpass input, or one layer or face of another kind.
    Texture(Texture),
    /// A test picture for a whole texture of any kind.
    Pattern(Pattern),
    /// The first elements of an array of fixed length, which repeat until it is full.
    Repeat(Vec<Input>),
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Input {
            fn from(number: $number) -> Self {
                Input::Number(number.into())
            }
        }
    )*};
}

from_numbers!(f32, f64, i32, u32);

impl From<bool> for Input {
    fn from(value: bool) -> Self {
        Input::Bool(value)
    }
}

impl From<Pattern> for Input {
    fn from(pattern: Pattern) -> Self {
        Input::Pattern(pattern)
    }
}

impl From<Texture> for Input {
    fn from(texture: Texture) -> Self {
        Input::Texture(texture)
    }
}

impl<T: Into<Input>, const N: usize> From<[T; N]> for Input {
    fn from(items: [T; N]) -> Self {
        Input::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Input>> From<Vec<T>> for Input {
    fn from(items: Vec<T>) -> Self {
        Input::List(items.into_iter().map(Into::into).collect())
    }
}
