//! The geometry that a program draws.

mod derived;
mod shapes;

use std::fmt;
use std::sync::Arc;

use crate::diagnostic::Result;
use crate::{Code, Error};

/// Vertices with named attributes, and the order in which they make primitives. Clones share their numbers.
///
/// The names `position`, `normal`, `tangent`, `bitangent`, `uv`, `uv1`, `color`, `joints` and `weights` are matched to
/// a shader's inputs by their meaning. Normals and tangents that are missing are worked out from the triangles.
#[derive(Clone)]
#[must_use]
pub struct Mesh {
    pub(super) vertices: usize,
    pub(super) attributes: Vec<Attribute>,
    pub(super) indices: Option<Arc<[u32]>>,
}

#[derive(Clone)]
pub(super) struct Attribute {
    pub name: String,
    pub width: usize,
    pub numbers: Arc<[f32]>,
}

impl Attribute {
    /// Components that it lacks are filled in as Vulkan does.
    pub fn get(&self, vertex: usize, component: usize) -> f32 {
        if component < self.width { self.numbers[vertex * self.width + component] } else { f32::from(component == 3) }
    }

    pub fn vector(&self, vertex: usize) -> [f32; 3] {
        [0, 1, 2].map(|component| self.get(vertex, component))
    }
}

impl Mesh {
    /// The most vertices in one draw, with those of every instance.
    pub const MAX_VERTICES: usize = 1 << 22;
    /// The most triangles in one draw, with those of every instance.
    pub const MAX_TRIANGLES: usize = 1 << 22;

    /// This many vertices in order, with no attributes yet.
    pub fn new(vertices: usize) -> Self {
        Mesh { vertices, attributes: Vec::new(), indices: None }
    }

    /// Adds or replaces an attribute, with `width` numbers for each vertex. A matrix goes column by column.
    pub fn attribute(mut self, name: impl Into<String>, width: usize, numbers: impl Into<Arc<[f32]>>) -> Result<Self> {
        let (name, numbers, vertices) = (name.into(), numbers.into(), self.vertices);
        if width == 0 || vertices.checked_mul(width) != Some(numbers.len()) {
            let (name, count) = (name.escape_debug(), numbers.len());
            let message = format!("the attribute `{name}` has {count} numbers, for {vertices} vertices of {width}");
            return Err(Error::new(Code::BadOption, message).with_help("give it the same count for every vertex"));
        }
        self.attributes.retain(|other| other.name != name);
        self.attributes.push(Attribute { name, width, numbers });
        Ok(self)
    }

    /// Sets the order in which the vertices make primitives.
    pub fn indices(mut self, indices: impl Into<Arc<[u32]>>) -> Result<Self> {
        let indices = indices.into();
        if let Some(index) = indices.iter().find(|&&index| index as usize >= self.vertices) {
            let message = format!("the index {index} is past the last of the mesh's {} vertices", self.vertices);
            return Err(Error::new(Code::BadOption, message).with_help("count the vertices from 0"));
        }
        self.indices = Some(indices);
        Ok(self)
    }

    /// How many vertices the primitives take, counting each time that one is used.
    pub(super) fn corners(&self) -> usize {
        self.indices.as_ref().map_or(self.vertices, |indices| indices.len())
    }

    pub(super) fn vertex_at(&self, corner: usize) -> usize {
        self.indices.as_ref().map_or(corner, |indices| indices[corner] as usize)
    }

    pub(super) fn own(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name))
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesh").field("vertices", &self.vertices).finish_non_exhaustive()
    }
}
