//! The vertices that lavapipe draws. The built-in shapes are written out anew here, as the manual describes them.

use std::f32::consts::TAU;

/// A position, a normal and a texture coordinate.
pub type Vertex = [f32; 8];

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

impl Mesh {
    /// In the order given.
    pub fn of_points(points: impl IntoIterator<Item = [f32; 3]>) -> Self {
        let vertices: Vec<Vertex> = points.into_iter().map(|[x, y, z]| [x, y, z, 0.0, 0.0, 1.0, 0.0, 0.0]).collect();
        Mesh { indices: (0..vertices.len() as u32).collect(), vertices }
    }

    /// `surface` gives a position and a normal for each u and v.
    fn grid(columns: u32, rows: u32, surface: impl Fn(f32, f32) -> [f32; 6]) -> Self {
        let at = |index: u32| {
            let (u, v) =
                ((index % (columns + 1)) as f32 / columns as f32, (index / (columns + 1)) as f32 / rows as f32);
            let [x, y, z, a, b, c] = surface(u, v);
            [x, y, z, a, b, c, u, v]
        };
        let square =
            |index: u32| [0, columns + 1, 1, columns + 2, 1, columns + 1].map(|it| it + index + index / columns);
        Mesh {
            vertices: (0..(columns + 1) * (rows + 1)).map(at).collect(),
            indices: (0..columns * rows).flat_map(square).collect(),
        }
    }

    pub fn joined(mut self, other: Mesh) -> Self {
        self.indices.extend(other.indices.iter().map(|index| index + self.vertices.len() as u32));
        self.vertices.extend(other.vertices);
        self
    }

    pub fn quad() -> Self {
        Mesh::grid(1, 1, |u, v| [2.0 * u - 1.0, 2.0 * v - 1.0, 0.0, 0.0, 0.0, 1.0])
    }

    pub fn cube() -> Self {
        let faces: [fn(f32, f32) -> [f32; 6]; 6] = [
            |right, up| [1.0, up, -right, 1.0, 0.0, 0.0],
            |right, up| [-1.0, up, right, -1.0, 0.0, 0.0],
            |right, up| [right, 1.0, -up, 0.0, 1.0, 0.0],
            |right, up| [right, -1.0, up, 0.0, -1.0, 0.0],
            |right, up| [right, up, 1.0, 0.0, 0.0, 1.0],
            |right, up| [-right, up, -1.0, 0.0, 0.0, -1.0],
        ];
        let faces = faces.map(|face| Mesh::grid(1, 1, |u, v| face(2.0 * u - 1.0, 1.0 - 2.0 * v)));
        faces.into_iter().fold(Mesh::default(), Mesh::joined)
    }

    pub fn sphere() -> Self {
        Mesh::grid(32, 16, |u, v| {
            let (longitude, latitude) = (TAU * (u - 0.5), TAU * (0.25 - v / 2.0));
            let [x, y, z] = [longitude.sin() * latitude.cos(), latitude.sin(), longitude.cos() * latitude.cos()];
            [x, y, z, x, y, z]
        })
    }

    pub fn ring() -> Self {
        Mesh::grid(24, 8, |u, v| {
            let ((sin, cos), (down, out)) = ((TAU * u).sin_cos(), (TAU * v).sin_cos());
            let reach = 0.9 + 0.35 * out;
            [sin * reach, -0.35 * down, cos * reach, sin * out, -down, cos * out]
        })
    }

    /// A hoop, as a triangle strip.
    pub fn hoop() -> Self {
        let mesh = Mesh::grid(1, 12, |u, v| [(TAU * v).sin(), u - 0.5, (TAU * v).cos(), 0.0, 0.0, 1.0]);
        Mesh { indices: (0..mesh.vertices.len() as u32).collect(), ..mesh }
    }

    /// It reaches behind the camera, and past the far plane.
    pub fn floor() -> Self {
        Mesh::grid(1, 1, |u, v| [40.0 * u - 20.0, -0.5, 40.0 * v - 20.0, 0.0, 1.0, 0.0])
    }
}
