//! Draws the primitives that reach into one band of rows.
//!
//! The machine's tile is filled with 2x2 quads from wherever they are, so that small triangles leave few lanes idle.

use std::ops::Range;

use super::interface::Source;
use super::primitives::{Primitive, Primitives};
use super::weights::{Weights, blend};
use crate::render::machine::{LANES, Machine, Mask, OutOfSteps, SIDE, whole_quads};

/// One thread's state.
pub struct Band<'a> {
    primitives: &'a Primitives<'a>,
    machine: Machine<'a>,
    width: usize,
    top: usize,
    depths: Vec<f32>,
    /// How many quads wait in the tile.
    quads: usize,
    /// The lanes that are not just helpers.
    covered: Mask,
    /// For each lane, its pixel's index in the band and its depth.
    fragments: [(usize, f32); LANES],
}

/// The lanes of one of a tile's quads, row by row.
fn lanes(quad: usize) -> [usize; 4] {
    let first = quad / (SIDE / 2) * 2 * SIDE + quad % (SIDE / 2) * 2;
    [first, first + 1, first + SIDE, first + SIDE + 1]
}

fn grey(depth: f32) -> [u8; 4] {
    let level = (depth * 255.0 + 0.5) as u8;
    [level, level, level, 255]
}

impl<'a> Band<'a> {
    pub fn new(primitives: &'a Primitives<'a>) -> Self {
        let bindings = &primitives.draw.bindings[1];
        let (machine, width) =
            (Machine::new(&primitives.interface.fragment.program, &bindings.texels), bindings.canvas.width as usize);
        Band {
            primitives,
            machine,
            width,
            top: 0,
            depths: Vec::new(),
            quads: 0,
            covered: 0,
            fragments: [(0, 0.0); LANES],
        }
    }

    pub fn paint(&mut self, top: usize, bin: &[u32], pixels: &mut [[u8; 4]]) -> Result<(), OutOfSteps> {
        let primitives = self.primitives;
        self.top = top;
        self.depths.clear();
        self.depths.resize(pixels.len(), primitives.draw.pipeline.depth_test.farthest());
        for primitive in bin.iter().filter_map(|&index| primitives.get(index as usize)) {
            let rows = primitive.outline.rows();
            for y in (rows.start.max(top) & !1..rows.end.min(top + pixels.len() / self.width)).step_by(2) {
                let spans = [y, y + 1].map(|row| primitive.outline.span(row));
                let [left, right] =
                    if spans[0].start <= spans[1].start { [&spans[0], &spans[1]] } else { [&spans[1], &spans[0]] };
                let in_quads =
                    |span: &Range<usize>| if span.is_empty() { 0..0 } else { span.start / 2..span.end.div_ceil(2) };
                let (left, right) = (in_quads(left), in_quads(right));
                for column in left.clone().chain(right.start.max(left.end)..right.end) {
                    self.add_quad(&primitive, [2 * column, y], &spans);
                    if self.quads == LANES / 4 {
                        self.shade(pixels)?;
                    }
                }
            }
        }
        if self.quads > 0 { self.shade(pixels) } else { Ok(()) }
    }

    fn add_quad(&mut self, primitive: &Primitive, [left, top]: [usize; 2], spans: &[Range<usize>; 2]) {
        let (draw, interface) = (self.primitives.draw, self.primitives.interface);
        let [a, b, c, d] = lanes(self.quads);
        // With y flipped, the stage counts rows from the other edge.
        let lanes = if draw.conventions.flip_y { [c, d, a, b] } else { [a, b, c, d] };
        let pixels = [[left, top], [left + 1, top], [left, top + 1], [left + 1, top + 1]];
        let centres = pixels.map(|pixel| pixel.map(|at| at as f64 + 0.5));
        let weights = centres.map(|centre| primitive.planes.at(centre));
        let before = self.covered;
        for (([x, y], weights), lane) in pixels.into_iter().zip(&weights).zip(lanes) {
            let is_clipped = |at: usize| blend(primitive.corners.map(|vertex| vertex[at]), weights.perspective) < 0.0;
            if spans[y - top].contains(&x) && !interface.clip_distances.clone().any(is_clipped) {
                let pixel = (y - self.top) * self.width + x;
                self.fragments[lane] = (pixel, weights.depth);
                self.covered |= Mask::from(!interface.tests_early || self.test_depth(pixel, weights.depth)) << lane;
            }
        }
        if self.covered != before {
            self.quads += 1;
            self.interpolate(primitive, lanes, centres, &weights);
        }
    }

    fn interpolate(
        &mut self,
        primitive: &Primitive,
        lanes: [usize; 4],
        centres: [[f64; 2]; 4],
        weights: &[Weights; 4],
    ) {
        let (draw, inputs) = (self.primitives.draw, &mut self.machine.inputs);
        let height = f64::from(draw.bindings[1].canvas.height);
        let coordinates = centres.map(|[x, y]| [x as f32, if draw.conventions.flip_y { height - y } else { y } as f32]);
        let values = |at: usize| primitive.corners.map(|vertex| vertex[at]);
        let position = [(0, Source::FragCoord(0)), (1, Source::FragCoord(1))];
        for &(row, source) in position.iter().chain(&self.primitives.interface.sources) {
            let words = match source {
                Source::Perspective(at) => weights.map(|it| blend(values(at), it.perspective).to_bits()),
                Source::Linear(at) => weights.map(|it| blend(values(at), it.linear).to_bits()),
                Source::Flat(at) => [primitive.corners[0][at]; 4],
                Source::FragCoord(axis @ 0..2) => coordinates.map(|it| it[axis as usize].to_bits()),
                Source::FragCoord(2) => weights.map(|it| it.depth.to_bits()),
                Source::FragCoord(_) => weights.map(|it| it.inverse_w.to_bits()),
                Source::PointCoord(axis) => {
                    let [start, size] = primitive.sprite.map(|pair| pair[axis as usize]);
                    centres.map(|centre| (((centre[axis as usize] - start) / size) as f32).to_bits())
                }
                Source::FrontFacing => [primitive.is_front.into(); 4],
            };
            lanes.into_iter().zip(words).for_each(|(lane, word)| inputs[row][lane] = word);
        }
    }

    /// Keeps the depth if it passes.
    fn test_depth(&mut self, pixel: usize, depth: f32) -> bool {
        let passes = self.primitives.draw.pipeline.depth_test.passes(depth, self.depths[pixel]);
        if passes {
            self.depths[pixel] = depth;
        }
        passes
    }

    /// Runs the waiting quads, and writes their pixels in the order in which they came.
    fn shade(&mut self, pixels: &mut [[u8; 4]]) -> Result<(), OutOfSteps> {
        let (interface, canvas) = (self.primitives.interface, self.primitives.draw.bindings[1].canvas);
        let (quads, covered) = (std::mem::take(&mut self.quads), std::mem::take(&mut self.covered));
        let running = if interface.fragment.program.has_derivatives { whole_quads(covered) } else { covered };
        let colors = self.machine.run(None, running, canvas.max_steps)?;
        let kept = covered & self.machine.survivors;
        for lane in (0..quads).flat_map(lanes).filter(|lane| kept >> lane & 1 != 0) {
            let (pixel, mut depth) = self.fragments[lane];
            if interface.writes_depth {
                depth = f32::from_bits(self.machine.outputs[0][lane]).clamp(0.0, 1.0);
            }
            if interface.tests_early || self.test_depth(pixel, depth) {
                pixels[pixel] = if interface.shows_depth { grey(depth) } else { colors[lane].to_le_bytes() };
            }
        }
        Ok(())
    }
}
