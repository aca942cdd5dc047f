//! How much each corner of a primitive counts at a point of the picture.
//!
//! The weights come from the whole triangle in homogeneous coordinates, so clipping has only to find its outline.

use crate::render::vector::{cross, dot, scaled};

pub struct Planes {
    /// For each corner, its weight divided by w, as factors of a pixel's x, y and 1.
    weights: [[f64; 3]; 3],
    z: [f64; 3],
    w: [f64; 3],
}

#[derive(Clone, Copy)]
pub struct Weights {
    /// Of the second and the third corner.
    pub perspective: [f64; 2],
    pub linear: [f64; 2],
    pub depth: f32,
    pub inverse_w: f32,
}

impl Planes {
    /// The x and y of each corner are in pixels, times its w.
    pub fn of_triangle(corners: [[f64; 4]; 3]) -> Option<Self> {
        let [a, b, c] = corners.map(|[x, y, _, w]| [x, y, w]);
        let scale = 1.0 / dot(a, cross(b, c));
        scale.is_finite().then(|| Planes {
            weights: [cross(b, c), cross(c, a), cross(a, b)].map(|plane| scaled(plane, scale)),
            z: corners.map(|corner| corner[2]),
            w: corners.map(|corner| corner[3]),
        })
    }

    pub fn of_point([.., z, w]: [f64; 4]) -> Self {
        Planes { weights: [[0.0, 0.0, 1.0 / w], [0.0; 3], [0.0; 3]], z: [z; 3], w: [w; 3] }
    }

    pub fn at(&self, [x, y]: [f64; 2]) -> Weights {
        let over_w = self.weights.map(|plane| dot(plane, [x, y, 1.0]));
        let inverse_w = over_w[0] + over_w[1] + over_w[2];
        Weights {
            perspective: [over_w[1] / inverse_w, over_w[2] / inverse_w],
            linear: [over_w[1] * self.w[1], over_w[2] * self.w[2]],
            depth: (dot(over_w, self.z) as f32).clamp(0.0, 1.0),
            inverse_w: inverse_w as f32,
        }
    }
}

/// Exact if the three values are the same.
pub fn blend(values: [u32; 3], [second, third]: [f64; 2]) -> f32 {
    let [a, b, c] = values.map(|word| f64::from(f32::from_bits(word)));
    (a + (b - a) * second + (c - a) * third) as f32
}
