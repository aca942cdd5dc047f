//! Which pixels a convex polygon covers. Its corners are snapped to 1/256 of a pixel, and the rest is exact.

use std::ops::Range;

use smallvec::SmallVec;

const SUBPIXELS: i64 = 256;

/// A coordinate in pixels, on the grid.
pub fn snapped(at: f64) -> f64 {
    libm::rint(at * SUBPIXELS as f64) / SUBPIXELS as f64
}

pub struct Outline {
    corners: SmallVec<[[i64; 2]; 9]>,
    /// Twice the area, in square subpixels. It is positive if the corners turn counter-clockwise in the picture.
    turn: i64,
}

impl Outline {
    /// `corners` are in pixels, and are held within a picture of `size`. `None` if they enclose nothing.
    pub fn new(corners: impl Iterator<Item = [f64; 2]>, size: [f64; 2]) -> Option<Self> {
        let snap = |at: f64, most: f64| (snapped(at.clamp(0.0, most)) * SUBPIXELS as f64) as i64;
        let corners =
            corners.map(|[x, y]| (x.is_finite() && y.is_finite()).then(|| [snap(x, size[0]), snap(y, size[1])]));
        let mut outline = Outline { corners: corners.collect::<Option<_>>()?, turn: 0 };
        outline.turn = outline.edges().map(|(from, to)| to[0] * from[1] - from[0] * to[1]).sum();
        (outline.turn != 0).then_some(outline)
    }

    fn edges(&self) -> impl Iterator<Item = ([i64; 2], [i64; 2])> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    pub fn is_counter_clockwise(&self) -> bool {
        self.turn > 0
    }

    /// In pixels.
    pub fn area(&self) -> f64 {
        self.turn.abs() as f64 / (2 * SUBPIXELS * SUBPIXELS) as f64
    }

    pub fn touches_edge(&self, size: [u32; 2]) -> bool {
        self.corners
            .iter()
            .any(|corner| (0..2).any(|axis| [0, i64::from(size[axis]) * SUBPIXELS].contains(&corner[axis])))
    }

    pub fn rows(&self) -> Range<usize> {
        let [top, bottom] =
            self.corners.iter().fold([i64::MAX, 0], |[top, bottom], &[_, y]| [top.min(y), bottom.max(y)]);
        first_centre_from(top, 1)..first_centre_from(bottom, 1)
    }

    /// The columns that it covers in a row. A centre that lies exactly on an edge counts at the top and on the left.
    pub fn span(&self, row: usize) -> Range<usize> {
        let (y, mut start, mut end) = (row as i64 * SUBPIXELS + SUBPIXELS / 2, usize::MAX, 0);
        for (from, to) in self.edges() {
            let (upper, lower) = if from[1] < to[1] { (from, to) } else { (to, from) };
            if (upper[1]..lower[1]).contains(&y) {
                let height = lower[1] - upper[1];
                let column = first_centre_from(upper[0] * height + (y - upper[1]) * (lower[0] - upper[0]), height);
                (start, end) = (start.min(column), end.max(column));
            }
        }
        start..end
    }
}

/// The first pixel whose centre is at or past `numerator / denominator` subpixels, which is not negative.
fn first_centre_from(numerator: i64, denominator: i64) -> usize {
    ((numerator + denominator * SUBPIXELS / 2 - 1) / (denominator * SUBPIXELS)) as usize
}
