//! Makes triangles and points from the shaded vertices.

use super::Draw;
use super::clip::{Position, clip, is_inside};
use super::interface::Interface;
use super::outline::{Outline, snapped};
use super::weights::Planes;
use crate::render::{Cull, FrontFace, Mesh, Topology};

const MAX_POINT_SIZE: f64 = 1024.0;

/// The outputs of a primitive's three vertices. The first gives the flat values, and a point has the same three times.
pub type Corners<'a> = [&'a [u32]; 3];

pub struct Primitives<'a> {
    pub draw: &'a Draw<'a>,
    pub interface: &'a Interface,
    pub vertices: &'a [u32],
}

pub struct Primitive<'a> {
    pub corners: Corners<'a>,
    pub outline: Outline,
    pub planes: Planes,
    pub is_front: bool,
    /// The corner and the size of the rectangle across which `PointCoord` runs.
    pub sprite: [[f64; 2]; 2],
}

/// In one instance.
pub fn count(mesh: &Mesh, topology: Topology) -> usize {
    match topology {
        Topology::TriangleList => mesh.corners() / 3,
        Topology::TriangleStrip | Topology::TriangleFan => mesh.corners().saturating_sub(2),
        Topology::PointList => mesh.corners(),
    }
}

impl<'a> Primitives<'a> {
    pub fn count(&self) -> usize {
        count(&self.draw.geometry.mesh, self.draw.pipeline.topology) * self.draw.geometry.instances
    }

    pub fn corners(&self, index: usize) -> Corners<'a> {
        let (mesh, topology, stride) = (&self.draw.geometry.mesh, self.draw.pipeline.topology, self.interface.stride);
        let (instance, at) = (index / count(mesh, topology), index % count(mesh, topology));
        let corners = match topology {
            Topology::TriangleList => [3 * at, 3 * at + 1, 3 * at + 2],
            Topology::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            Topology::TriangleFan => [at + 1, at + 2, 0],
            Topology::PointList => [at; 3],
        };
        corners.map(|corner| &self.vertices[(instance * mesh.vertices + mesh.vertex_at(corner)) * stride..][..stride])
    }

    /// `None` if it is clipped away or culled.
    pub fn outline(&self, corners: Corners) -> Option<Outline> {
        let positions = corners.map(|vertex| self.position(vertex));
        if !positions.as_flattened().iter().all(|number| number.is_finite()) {
            return None;
        }
        if self.is_of_points() {
            let [[left, top], [side, _]] = is_inside(positions[0]).then(|| self.square(corners[0]))?;
            let square = [[left, top], [left, top + side], [left + side, top + side], [left + side, top]];
            return Outline::new(square.into_iter(), self.size());
        }
        let outline = Outline::new(clip(positions).into_iter().map(|at| self.in_pixels(at)), self.size())?;
        let culled = if self.is_front(&outline) { Cull::Front } else { Cull::Back };
        (self.draw.pipeline.cull != culled).then_some(outline)
    }

    pub fn get(&self, index: usize) -> Option<Primitive<'a>> {
        let corners = self.corners(index);
        let (outline, positions) = (self.outline(corners)?, corners.map(|vertex| self.position(vertex)));
        if self.is_of_points() {
            let (planes, sprite) = (Planes::of_point(positions[0]), self.square(corners[0]));
            return Some(Primitive { corners, outline, planes, is_front: true, sprite });
        }
        let ([width, height], is_whole) = (self.size(), positions.into_iter().all(is_inside));
        // Values go with the snapped corners, or they would overshoot in a sliver.
        let planes = Planes::of_triangle(positions.map(|position @ [x, y, z, w]| {
            let [x, y] = match is_whole {
                true => self.in_pixels(position).map(|at| snapped(at) * w),
                false => [(x + w) * width / 2.0, (y + w) * height / 2.0],
            };
            [x, y, z, w]
        }))?;
        Some(Primitive { corners, is_front: self.is_front(&outline), outline, planes, sprite: [[0.0; 2], self.size()] })
    }

    fn is_of_points(&self) -> bool {
        self.draw.pipeline.topology == Topology::PointList
    }

    fn is_front(&self, outline: &Outline) -> bool {
        outline.is_counter_clockwise() == (self.draw.pipeline.front_face == FrontFace::CounterClockwise)
    }

    fn size(&self) -> [f64; 2] {
        let canvas = self.draw.bindings[1].canvas;
        [canvas.width.into(), canvas.height.into()]
    }

    fn position(&self, vertex: &[u32]) -> Position {
        let ([x, y, z, w], conventions) = ([0, 1, 2, 3].map(|at| number(vertex, at)), self.draw.conventions);
        [x, if conventions.flip_y { -y } else { y }, if conventions.depth_from_minus_w { (z + w) / 2.0 } else { z }, w]
    }

    fn in_pixels(&self, [x, y, _, w]: Position) -> [f64; 2] {
        let [width, height] = self.size();
        [(x / w + 1.0) * width / 2.0, (y / w + 1.0) * height / 2.0]
    }

    fn square(&self, vertex: &[u32]) -> [[f64; 2]; 2] {
        let side = self.interface.point_size.map_or(1.0, |at| number(vertex, at).clamp(1.0, MAX_POINT_SIZE));
        [self.in_pixels(self.position(vertex)).map(|centre| centre - side / 2.0), [side; 2]]
    }
}

fn number(vertex: &[u32], at: usize) -> f64 {
    f32::from_bits(vertex[at]).into()
}
