//! Between a direction and a point on a cube's face.

use super::arithmetic::SELECT;
use super::draft::{Draft, Reg, scalar};
use super::float::{max, nearest_within};

/// The coordinates on the face that a direction points at, and the face's number: +X, -X, +Y, -Y, +Z, -Z.
pub fn face(draft: &mut Draft, [x, y, z]: [Reg; 3]) -> [Reg; 3] {
    let along_z = scalar!(draft, |x: f32, y: f32, z: f32| z.abs() >= max(x.abs(), y.abs()));
    let along_y = scalar!(draft, |x: f32, y: f32| y.abs() >= x.abs());
    let mut by_axis = |[if_x, if_y, if_z]: [Reg; 3]| {
        let not_z = draft.apply(SELECT, &[along_y, if_y, if_x]);
        draft.apply(SELECT, &[along_z, if_z, not_z])
    };
    let (major, axis) = (by_axis([x, y, z]), by_axis([0u32, 1, 2].map(Reg::of)));
    let (across, down) = (by_axis([z, x, x]), by_axis([y, z, y]));
    let u = scalar!(draft, |across: f32, major: f32, axis: u32| {
        0.5 + 0.5 * across / [-major, major.abs(), major][axis.min(2) as usize]
    });
    let v = scalar!(draft, |down: f32, major: f32, axis: u32| {
        0.5 + 0.5 * down / if axis == 1 { major } else { -major.abs() }
    });
    [u, v, scalar!(draft, |axis: u32, major: f32| 2.0 * axis as f32 + f32::from(major < 0.0))]
}

/// The inverse of [`face`], with the major axis at 1 or -1.
pub fn direction(draft: &mut Draft, [u, v, face]: [Reg; 3]) -> [Reg; 3] {
    let [s, t] = [u, v].map(|at| scalar!(draft, |at: f32| 2.0 * at - 1.0));
    let face = scalar!(draft, |face: f32| nearest_within(face, 5.0));
    [
        scalar!(draft, |s: f32, face: u32| [1.0, -1.0, s, s, s, -s][face.min(5) as usize]),
        scalar!(draft, |t: f32, face: u32| [-t, -t, 1.0, -1.0, -t, -t][face.min(5) as usize]),
        scalar!(draft, |s: f32, t: f32, face: u32| [-s, s, t, -t, 1.0, -1.0][face.min(5) as usize]),
    ]
}
