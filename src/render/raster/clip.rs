//! Cuts a triangle to the view volume.

use smallvec::SmallVec;

/// x, y, z and w.
pub type Position = [f64; 4];
pub type Polygon = SmallVec<[Position; 9]>;

/// How far a position is inside each of the volume's six planes.
fn distances([x, y, z, w]: Position) -> [f64; 6] {
    [z, w - z, w + x, w - x, w + y, w - y]
}

pub fn is_inside(position: Position) -> bool {
    distances(position).iter().all(|&distance| distance >= 0.0)
}

pub fn clip(triangle: [Position; 3]) -> Polygon {
    let mut polygon = Polygon::from_slice(&triangle);
    if triangle.into_iter().all(is_inside) {
        return polygon;
    }
    for plane in 0..6 {
        let whole = std::mem::take(&mut polygon);
        for (&here, &next) in whole.iter().zip(whole.iter().cycle().skip(1)) {
            let [is_in, next_is_in] = [here, next].map(|position| distances(position)[plane] >= 0.0);
            polygon.extend(is_in.then_some(here));
            if is_in != next_is_in {
                // Always from the inner end, so that two triangles cut their shared edge at the same point.
                let (inner, outer) = if is_in { (here, next) } else { (next, here) };
                let (from, to) = (distances(inner)[plane], distances(outer)[plane]);
                polygon
                    .push(std::array::from_fn(|axis| inner[axis] + (outer[axis] - inner[axis]) * (from / (from - to))));
            }
        }
    }
    polygon
}
