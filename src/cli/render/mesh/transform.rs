//! Moves a part of a glTF scene to where its node puts it.

use super::parts::Part;

/// Column by column.
pub type Matrix = [[f32; 4]; 4];

pub const IDENTITY: Matrix = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];

pub fn product(outer: &Matrix, inner: &Matrix) -> Matrix {
    inner.map(|column| times(outer, column))
}

fn times(matrix: &Matrix, vector: [f32; 4]) -> [f32; 4] {
    std::array::from_fn(|row| matrix.iter().zip(vector).map(|(column, factor)| column[row] * factor).sum())
}

pub fn apply(matrix: &Matrix, part: &mut Part) {
    if *matrix == IDENTITY {
        return;
    }
    // The inverse's transpose, times the determinant.
    let cofactors: Matrix = std::array::from_fn(|column| {
        let [a, b] = [1, 2].map(|next| matrix[(column + next) % 3]);
        [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0], 0.0]
    });
    let side = matrix[0].iter().zip(cofactors[0]).map(|(a, b)| a * b).sum::<f32>().signum();
    let for_normals = cofactors.map(|column| column.map(|number| number * side));
    for (name, matrix, w) in [("position", matrix, 1.0), ("normal", &for_normals, 0.0), ("tangent", matrix, 0.0)] {
        let Some((width @ 3.., numbers)) = part.attributes.get_mut(name) else { continue };
        for vertex in numbers.chunks_mut(*width) {
            let [x, y, z, _] = times(matrix, [vertex[0], vertex[1], vertex[2], w]);
            let length = if w == 0.0 { (x * x + y * y + z * z).sqrt().max(f32::MIN_POSITIVE) } else { 1.0 };
            vertex[..3].copy_from_slice(&[x, y, z].map(|component| component / length));
            vertex.iter_mut().skip(3).for_each(|handedness| *handedness *= side);
        }
    }
    if side < 0.0 {
        part.indices.chunks_mut(3).for_each(|triangle| triangle.swap(1, 2));
    }
}
