//! A camera that looks at a mesh from above and to the right, in Vulkan's conventions.

use crate::render::Mesh;
use crate::render::vector::{cross, difference, dot, scaled, sum};

/// Column by column.
pub type Matrix = [[f64; 4]; 4];

pub const IDENTITY: Matrix = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];

/// From the centre towards the eye, and towards the light.
const TO_EYE: [f64; 3] = [0.48, 0.36, 0.8];
pub const TO_LIGHT: [f64; 3] = [0.0, 0.6, 0.8];

/// The distance of the picture plane, in half heights of the picture.
const FOCAL_LENGTH: f64 = 2.4;

#[derive(Clone, Copy)]
pub struct Camera {
    pub centre: [f64; 3],
    /// Of the mesh.
    pub radius: f64,
    pub distance: f64,
    pub aspect: f64,
    pub backward: [f64; 3],
}

/// Which steps from a model to the picture a matrix takes. The model stays where it is.
#[derive(Clone, Copy, Default)]
pub struct Role {
    pub view: bool,
    pub projection: bool,
}

impl Camera {
    pub fn framing(mesh: Option<&Mesh>, instances: usize) -> Self {
        let (centre, radius) = mesh.and_then(bounds).unwrap_or(([0.0; 3], 1.0));
        let distance = radius * if instances > 1 { 7.0 } else { 3.5 };
        Camera { centre, radius, distance, aspect: 1.0, backward: TO_EYE }
    }

    pub fn eye(&self) -> [f64; 3] {
        let narrowness = (1.0 / self.aspect).max(1.0);
        sum(self.centre, scaled(self.backward, self.distance * narrowness))
    }

    pub fn near_and_far(&self) -> [f64; 2] {
        [0.1, 100.0].map(|plane| plane * self.radius)
    }

    /// Right, up and backward.
    pub fn axes(&self) -> [[f64; 3]; 3] {
        let right = cross([0.0, 1.0, 0.0], self.backward);
        let right = scaled(right, 1.0 / dot(right, right).sqrt());
        [right, cross(self.backward, right), self.backward]
    }

    pub fn matrix(&self, role: Role, inverse: bool) -> Matrix {
        let view = if role.view { self.view(inverse) } else { IDENTITY };
        let projection = if role.projection { self.projection(inverse) } else { IDENTITY };
        if inverse { product(&view, &projection) } else { product(&projection, &view) }
    }

    fn view(&self, inverse: bool) -> Matrix {
        let ([right, up, backward], eye) = (self.axes(), self.eye());
        if inverse {
            return [(right, 0.0), (up, 0.0), (backward, 0.0), (eye, 1.0)].map(|([x, y, z], w)| [x, y, z, w]);
        }
        let [x, y, z] = [right, up, backward].map(|axis @ [x, y, z]| [x, y, z, -dot(axis, eye)]);
        transposed(&[x, y, z, IDENTITY[3]])
    }

    /// y points down in the picture, and depth runs from 0 to 1.
    fn projection(&self, inverse: bool) -> Matrix {
        let ([near, far], x, y) = (self.near_and_far(), FOCAL_LENGTH / self.aspect, -FOCAL_LENGTH);
        let (slope, offset) = (far / (near - far), near * far / (near - far));
        if inverse {
            [
                [1.0 / x, 0.0, 0.0, 0.0],
                [0.0, 1.0 / y, 0.0, 0.0],
                [0.0, 0.0, 0.0, 1.0 / offset],
                [0.0, 0.0, -1.0, slope / offset],
            ]
        } else {
            [[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, slope, -1.0], [0.0, 0.0, offset, 0.0]]
        }
    }
}

/// The centre and the radius of a sphere around the positions.
fn bounds(mesh: &Mesh) -> Option<([f64; 3], f64)> {
    let position = mesh.own("position")?;
    let points = || (0..mesh.vertices).map(|vertex| position.vector(vertex).map(f64::from));
    let centre = [0, 1, 2].map(|axis| {
        let along = || points().map(|point| point[axis]);
        (along().fold(f64::INFINITY, f64::min) + along().fold(f64::NEG_INFINITY, f64::max)) / 2.0
    });
    let radius = points().map(|point| difference(point, centre)).map(|way| dot(way, way)).fold(0.0, f64::max).sqrt();
    radius.is_normal().then_some((centre, radius))
}

fn product(outer: &Matrix, inner: &Matrix) -> Matrix {
    inner.map(|column| std::array::from_fn(|row| (0..4).map(|at| outer[at][row] * column[at]).sum()))
}

pub fn transposed(matrix: &Matrix) -> Matrix {
    std::array::from_fn(|column| matrix.map(|row| row[column]))
}
