//! Works out the normals and tangents that a mesh lacks.

use super::{Attribute, Mesh};
use crate::render::vector::{cross, difference, dot, scaled, sum, unit};

impl Mesh {
    /// An attribute of its own, or one that follows from those.
    pub(in crate::render) fn find(&self, name: &str) -> Option<Attribute> {
        let (width, numbers) = match (self.own(name), name.to_ascii_lowercase().as_str()) {
            (Some(own), _) => return Some(own.clone()),
            (_, "uv1") => return self.find("uv"),
            (_, "normal") => (3, self.normals()?.into_flattened()),
            (_, "tangent") => (4, self.tangents()?.into_flattened()),
            (_, "bitangent") => (3, self.bitangents()?.into_flattened()),
            _ => return None,
        };
        Some(Attribute { name: name.to_owned(), width, numbers: numbers.into() })
    }

    /// For each vertex, the sum of what `of` gives for the triangles that use it.
    fn sum_over_triangles(&self, of: impl Fn([usize; 3]) -> [f32; 3]) -> Vec<[f32; 3]> {
        let mut sums = vec![[0.0; 3]; self.vertices];
        for triangle in 0..self.corners() / 3 {
            let corners = [0, 1, 2].map(|corner| self.vertex_at(3 * triangle + corner));
            let share = of(corners);
            corners.into_iter().for_each(|vertex| sums[vertex] = sum(sums[vertex], share));
        }
        sums
    }

    fn normals(&self) -> Option<Vec<[f32; 3]>> {
        let position = self.own("position")?;
        let sums = self.sum_over_triangles(|corners| {
            let [first, second] = edges(position, corners);
            cross(first, second)
        });
        Some(sums.into_iter().map(|normal| unit(normal).unwrap_or([0.0, 0.0, 1.0])).collect())
    }

    /// As in glTF: u grows along the tangent, and v falls along the bitangent, whose side the fourth number gives.
    fn tangents(&self) -> Option<Vec<[f32; 4]>> {
        let (position, uv, normal) = (self.own("position")?, self.own("uv")?, self.find("normal")?);
        let [along_u, along_v] = [0, 1].map(|axis| {
            self.sum_over_triangles(|corners| {
                let ([first, second], [a, b]) = (edges(position, corners), edges(uv, corners));
                let is_mirrored = (a[0] * b[1] < a[1] * b[0]) != (axis == 1);
                let direction = difference(scaled(first, b[1 - axis]), scaled(second, a[1 - axis]));
                scaled(direction, if is_mirrored { -1.0 } else { 1.0 })
            })
        });
        let tangent = |vertex: usize| {
            let (normal, along_u) = (normal.vector(vertex), along_u[vertex]);
            let [x, y, z] = unit(difference(along_u, scaled(normal, dot(normal, along_u)))).unwrap_or([1.0, 0.0, 0.0]);
            [x, y, z, if dot(cross(normal, [x, y, z]), along_v[vertex]) > 0.0 { -1.0 } else { 1.0 }]
        };
        Some((0..self.vertices).map(tangent).collect())
    }

    fn bitangents(&self) -> Option<Vec<[f32; 3]>> {
        let (normal, tangent) = (self.find("normal")?, self.find("tangent")?);
        let bitangent = |vertex| scaled(cross(normal.vector(vertex), tangent.vector(vertex)), tangent.get(vertex, 3));
        Some((0..self.vertices).map(bitangent).collect())
    }
}

fn edges(attribute: &Attribute, [first, second, third]: [usize; 3]) -> [[f32; 3]; 2] {
    [second, third].map(|other| difference(attribute.vector(other), attribute.vector(first)))
}
