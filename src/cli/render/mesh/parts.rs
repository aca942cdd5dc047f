//! Joins the parts of a file into one mesh.

use indexmap::IndexMap;
use spv2sl::Code;
use spv2sl::render::Mesh;

use super::damaged;
use crate::cli::problem::Problem;

const MAX_ATTRIBUTES: usize = 16;

pub struct Part {
    pub vertices: usize,
    /// By name, each with its count of numbers for a vertex.
    pub attributes: IndexMap<String, (usize, Vec<f32>)>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

#[derive(Default)]
pub struct Parts(pub Vec<Part>);

/// To be called before that much is read.
pub fn check_counts(vertices: usize, triangles: usize) -> Result<(), Problem> {
    check("vertices", vertices, Mesh::MAX_VERTICES).and(check("triangles", triangles, Mesh::MAX_TRIANGLES))
}

pub fn check_attributes(count: usize) -> Result<(), Problem> {
    check("attributes", count, MAX_ATTRIBUTES)
}

fn check(what: &str, count: usize, most: usize) -> Result<(), Problem> {
    if count > most {
        let message = format!("the mesh is past the limit of {most} {what}");
        return Err(Problem::error(Code::Limit.name(), message).help("draw a simpler mesh"));
    }
    Ok(())
}

impl Parts {
    pub fn into_mesh(self) -> Result<Mesh, Problem> {
        let (mut indices, mut vertices, mut widths) = (Vec::new(), 0, IndexMap::<&str, usize>::new());
        for part in &self.0 {
            if let Some(index) = part.indices.iter().find(|&&index| index as usize >= part.vertices) {
                return Err(damaged(format!("the index {index} is past the last of {} vertices", part.vertices)));
            }
            indices.extend(part.indices.iter().map(|index| index + vertices as u32));
            vertices += part.vertices;
            check_counts(vertices, indices.len() / 3)?;
            for (name, (width, _)) in &part.attributes {
                let widest = widths.entry(name).or_default();
                *widest = (*widest).max(*width);
            }
        }
        if indices.is_empty() {
            return Err(damaged("it has no triangles"));
        }
        check_attributes(widths.len())?;
        let mut mesh = Mesh::new(vertices).indices(indices)?;
        for (name, width) in widths {
            // The renderer works these out better than any filler would.
            if matches!(name, "normal" | "tangent") && self.0.iter().any(|part| !part.attributes.contains_key(name)) {
                continue;
            }
            let numbers: Vec<f32> = self.0.iter().flat_map(|part| part.padded(name, width)).collect();
            if name == "position" && !numbers.iter().all(|number| number.is_finite()) {
                return Err(damaged("a position is not a finite number"));
            }
            mesh = mesh.attribute(name, width, numbers)?;
        }
        Ok(mesh)
    }
}

impl Part {
    /// `width` numbers for each vertex. Where it has fewer, a colour is white and opaque, and the rest is zero.
    fn padded(&self, name: &str, width: usize) -> impl Iterator<Item = f32> {
        let (own, numbers) = self.attributes.get(name).map_or((0, &[][..]), |(own, numbers)| (*own, numbers));
        let filler = f32::from(name == "color");
        (0..self.vertices).flat_map(move |vertex| {
            (0..width).map(move |at| if at < own { numbers[vertex * own + at] } else { filler })
        })
    }
}
