//! Between a direction and a point on a cube's face.

use super::arithmetic::SELECT;
use super::draft::{Draft, Reg, Regs, component, each, scalar};
use super::float::{max, nearest_within};

/// A function that picks, of three scalars, the one for the axis along which a direction is longest.
fn major_axis(draft: &mut Draft, [x, y, z]: [Reg; 3]) -> impl Fn(&mut Draft, [Reg; 3]) -> Reg + use<> {
    let along_z = scalar!(draft, |x: f32, y: f32, z: f32| z.abs() >= max(x.abs(), y.abs()));
    let along_y = scalar!(draft, |x: f32, y: f32| y.abs() >= x.abs());
    move |draft, [if_x, if_y, if_z]| {
        let not_z = draft.apply(SELECT, &[along_y, if_y, if_x]);
        draft.apply(SELECT, &[along_z, if_z, not_z])
    }
}

/// The coordinates on the face that a direction points at, and the face's number: +X, -X, +Y, -Y, +Z, -Z.
pub fn face(draft: &mut Draft, [x, y, z]: [Reg; 3]) -> [Reg; 3] {
    let pick = major_axis(draft, [x, y, z]);
    let mut by_axis = |scalars: [Reg; 3]| pick(draft, scalars);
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

/// How far the point on the face moves along each axis of the cube, in widths of a face, for a step of the direction.
pub fn gradient(draft: &mut Draft, direction: &[Reg], step: &[Reg]) -> Regs {
    let [x, y, z] = [0, 1, 2].map(|axis| component(direction, axis));
    let by_axis = major_axis(draft, [x, y, z]);
    let [major, outward] =
        [direction, step].map(|vector| by_axis(draft, [0, 1, 2].map(|axis| component(vector, axis))));
    let growth = [scalar!(draft, |outward: f32, major: f32| outward / major)];
    let (across, major) = (each!(draft, |step: f32, direction: f32, growth: f32| step - direction * growth), [major]);
    each!(draft, |across: f32, major: f32| 0.5 * across / major)
}

/// The index of a texel whose column and row may lie just past its face, where it is on the neighbouring one.
pub fn texel_index(draft: &mut Draft, [x, y, layer]: [Reg; 3], size: Reg) -> Reg {
    let both = scalar!(draft, |x: i32, y: i32, size: i32| {
        let [x, y] = [x, y].map(|at| at.clamp(-1, size.clamp(0, 1 << 14)) + 1);
        x << 16 | y
    });
    scalar!(draft, |both: i32, layer: u32, size: i32| {
        let size = size.clamp(1, 1 << 14);
        let [x, y, face] = across_edge([(both >> 16) - 1, (both & 0xffff) - 1], layer % 6, size);
        (layer / 6 * 6)
            .wrapping_add(face)
            .wrapping_mul(size as u32)
            .wrapping_add(y)
            .wrapping_mul(size as u32)
            .wrapping_add(x)
    })
}

/// Works in half texels from the cube's centre. Past a corner, the texel beside it along x stands in.
#[inline(always)]
fn across_edge([x, y]: [i32; 2], face: u32, size: i32) -> [u32; 3] {
    let is_outside = |at: i32| at < 0 || at >= size;
    if !is_outside(x) && !is_outside(y) {
        return [x as u32, y as u32, face];
    }
    let y = if is_outside(x) { y.clamp(0, size - 1) } else { y };
    let ([s, t], own) = ([x, y].map(|at| (2 * at + 1 - size).clamp(-size, size)), size - 1);
    let faces = [[own, -t, -s], [-own, -t, s], [s, own, t], [s, -own, -t], [s, -t, own], [-s, -t, -own]];
    let point @ [x, y, z] = faces[face as usize];
    let axis = point.iter().position(|at| at.abs() == size).unwrap_or(0);
    let face = 2 * axis + usize::from(point[axis] < 0);
    let [s, t] = [[-z, -y], [z, -y], [x, z], [x, -z], [x, -y], [-x, -y]][face];
    [((s + size - 1) / 2) as u32, ((t + size - 1) / 2) as u32, face as u32]
}
