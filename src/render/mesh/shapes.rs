//! The built-in meshes. As in glTF, y is up, v runs down, and triangles turn counter-clockwise seen from outside.

use std::f32::consts::{PI, TAU};

use super::{Attribute, Mesh};
use crate::render::vector::{cross, scaled, sum};

const X: [f32; 3] = [1.0, 0.0, 0.0];
const Y: [f32; 3] = [0.0, 1.0, 0.0];
const Z: [f32; 3] = [0.0, 0.0, 1.0];

impl Mesh {
    /// The square from -1 to 1 at z = 0. Unlike the other shapes its v grows with y, so that with no transform it
    /// fills the picture, faces the viewer and shows a texture upright.
    pub fn quad() -> Self {
        let mut sheets = Sheets::default();
        sheets.add([1, 1], |u, v| ([2.0 * u - 1.0, 2.0 * v - 1.0, 0.0], Z));
        sheets.into_mesh()
    }

    /// The cube from -1 to 1, with the whole texture on each face.
    pub fn cube() -> Self {
        let mut sheets = Sheets::default();
        for (axis, sign) in [X, Y, Z].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (normal, up) = (scaled(axis, sign), if axis == Y { scaled(Z, -sign) } else { Y });
            let across = |u: f32, v: f32| sum(scaled(cross(up, normal), 2.0 * u - 1.0), scaled(up, 1.0 - 2.0 * v));
            sheets.add([1, 1], |u, v| (sum(normal, across(u, v)), normal));
        }
        sheets.into_mesh()
    }

    /// The sphere of radius 1, in 32 steps around and 16 from the top down. u is 0.5 towards +z.
    pub fn sphere() -> Self {
        let mut sheets = Sheets::default();
        sheets.add([32, 16], |u, v| {
            // The seam and the poles must close exactly.
            let ((sin, cos), ring) = (libm::sincosf(TAU * (u % 1.0)), libm::sinf(PI * (v % 1.0)));
            let position = [-sin * ring, libm::cosf(PI * v), -cos * ring];
            (position, position)
        });
        sheets.into_mesh()
    }
}

/// Grids of squares.
#[derive(Default)]
struct Sheets {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    indices: Vec<u32>,
}

impl Sheets {
    /// `surface` gives the position and the normal at a texture coordinate.
    fn add(&mut self, [columns, rows]: [u32; 2], surface: impl Fn(f32, f32) -> ([f32; 3], [f32; 3])) {
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let (here, uv) = (self.uvs.len() as u32, [column as f32 / columns as f32, row as f32 / rows as f32]);
            let (position, normal) = surface(uv[0], uv[1]);
            self.positions.push(position);
            self.normals.push(normal);
            self.uvs.push(uv);
            if row < rows && column < columns {
                let below = here + columns + 1;
                self.indices.extend([here, below, here + 1, below + 1, here + 1, below]);
            }
        }
    }

    fn into_mesh(self) -> Mesh {
        let colors = self.positions.iter().flat_map(|position| position.map(|at| 0.5 + 0.5 * at)).collect();
        let attributes = [
            ("position", 3, self.positions.as_flattened().into()),
            ("normal", 3, self.normals.as_flattened().into()),
            ("uv", 2, self.uvs.as_flattened().into()),
            ("color", 3, colors),
        ];
        let attributes = attributes.map(|(name, width, numbers)| Attribute { name: name.to_owned(), width, numbers });
        Mesh { vertices: self.uvs.len(), attributes: attributes.into(), indices: Some(self.indices.into()) }
    }
}
