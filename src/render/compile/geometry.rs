//! Built-in functions of whole vectors and matrices. Sums run from the first term to the last.

use smallvec::smallvec;

use super::cube;
use super::draft::{Draft, Reg, Regs, component, each, scalar};
use crate::ir::{Math, Type};

/// `from` is the type of the first operand.
pub fn compile(draft: &mut Draft, function: Math, from: Type, operands: &[&[Reg]]) -> Option<Regs> {
    let rows = from.dimensions().map_or(1, |(_, rows)| rows as usize);
    Some(match (function, operands) {
        (Math::Dot, [x, y]) => smallvec![dot(draft, x, y)],
        (Math::Length, [x]) => smallvec![length(draft, x)],
        (Math::Distance, [x, y]) => {
            let between = each!(draft, |x: f32, y: f32| x - y);
            smallvec![length(draft, &between)]
        }
        (Math::Normalize, [x]) => {
            let length = [length(draft, x)];
            each!(draft, |x: f32, length: f32| x / length)
        }
        (Math::Cross, [x, y]) => {
            let turned = |vector: &[Reg], by: usize| [0, 1, 2].map(|index| component(vector, (index + by) % 3));
            let (x1, x2, y1, y2) = (turned(x, 1), turned(x, 2), turned(y, 1), turned(y, 2));
            let first = each!(draft, |x1: f32, y2: f32| x1 * y2);
            each!(draft, |first: f32, x2: f32, y1: f32| first - x2 * y1)
        }
        (Math::FaceForward, [normal, incident, reference]) => {
            let facing = [dot(draft, reference, incident)];
            each!(draft, |normal: f32, facing: f32| if facing < 0.0 { normal } else { -normal })
        }
        (Math::Reflect, [incident, normal]) => {
            let along = [dot(draft, normal, incident)];
            each!(draft, |incident: f32, along: f32, normal: f32| incident - 2.0 * along * normal)
        }
        (Math::Refract, [incident, normal, eta]) => {
            let along = [dot(draft, normal, incident)];
            let k = each!(draft, |eta: f32, along: f32| 1.0 - eta * eta * (1.0 - along * along));
            let bend = each!(draft, |eta: f32, along: f32, k: f32| eta * along + k.sqrt());
            let bend = each!(draft, |bend: f32, normal: f32| bend * normal);
            let ray = each!(draft, |eta: f32, incident: f32, bend: f32| eta * incident - bend);
            each!(draft, |k: f32, ray: f32| if k < 0.0 { 0.0 } else { ray })
        }
        (Math::CubeFace, &[&[x, y, z]]) => Regs::from_slice(&cube::face(draft, [x, y, z])),
        (Math::CubeDirection, &[&[u, v, face]]) => Regs::from_slice(&cube::direction(draft, [u, v, face])),
        (Math::Any, [x]) => smallvec![x.iter().copied().reduce(|x, y| scalar!(draft, |x: u32, y: u32| x | y))?],
        (Math::All, [x]) => smallvec![x.iter().copied().reduce(|x, y| scalar!(draft, |x: u32, y: u32| x & y))?],
        (Math::OuterProduct, [column, row]) => {
            row.chunks(1).flat_map(|factor| each!(draft, |column: f32, factor: f32| column * factor)).collect()
        }
        (Math::Transpose, [matrix]) => (0..rows).flat_map(|index| row(matrix, rows, index)).collect(),
        (Math::Determinant, [matrix]) => smallvec![determinant(draft, matrix, rows)],
        (Math::Inverse, [matrix]) => {
            let cofactors: Regs =
                (0..rows * rows).map(|at| cofactor(draft, matrix, rows, at % rows, at / rows)).collect();
            let whole = [dot(draft, matrix.get(..rows)?, &row(&cofactors, rows, 0))];
            each!(draft, |cofactors: f32, whole: f32| cofactors / whole)
        }
        _ => return None,
    })
}

/// `left_type` is a matrix, or a vector that counts as one row.
pub fn product(draft: &mut Draft, left_type: Type, left: &[Reg], right: &[Reg]) -> Regs {
    let (columns, rows) = left_type.dimensions().unwrap_or((left_type.width().max(1), 1));
    let mut result = Regs::new();
    for column in right.chunks(columns as usize) {
        result.extend((0..rows as usize).map(|index| dot(draft, &row(left, rows as usize, index), column)));
    }
    result
}

fn row(matrix: &[Reg], rows: usize, index: usize) -> Regs {
    matrix.iter().copied().skip(index).step_by(rows).collect()
}

fn dot(draft: &mut Draft, x: &[Reg], y: &[Reg]) -> Reg {
    let sum = x.iter().zip(y).fold(None, |sum, (&x, &y)| match sum {
        None => Some(scalar!(draft, |x: f32, y: f32| x * y)),
        Some(sum) => Some(scalar!(draft, |sum: f32, x: f32, y: f32| sum + x * y)),
    });
    sum.unwrap_or(Reg::ZERO)
}

fn length(draft: &mut Draft, vector: &[Reg]) -> Reg {
    match *vector {
        [x] => scalar!(draft, |x: f32| x.abs()),
        [x, y] => scalar!(draft, |x: f32, y: f32| (x * x + y * y).sqrt()),
        [x, y, z] => scalar!(draft, |x: f32, y: f32, z: f32| (x * x + y * y + z * z).sqrt()),
        _ => {
            let square = dot(draft, vector, vector);
            scalar!(draft, |square: f32| square.sqrt())
        }
    }
}

fn determinant(draft: &mut Draft, matrix: &[Reg], size: usize) -> Reg {
    if size == 1 {
        return component(matrix, 0);
    }
    let cofactors: Regs = (0..size).map(|row| cofactor(draft, matrix, size, 0, row)).collect();
    dot(draft, matrix, &cofactors)
}

fn cofactor(draft: &mut Draft, matrix: &[Reg], size: usize, column: usize, row: usize) -> Reg {
    let others = matrix.iter().enumerate().filter(|(at, _)| at / size != column && at % size != row);
    let minor = determinant(draft, &others.map(|(_, &entry)| entry).collect::<Regs>(), size.max(2) - 1);
    if (column + row).is_multiple_of(2) { minor } else { scalar!(draft, |minor: f32| -minor) }
}
