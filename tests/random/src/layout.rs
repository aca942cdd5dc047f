//! Where the parts of a value lie: in a std140 buffer, and in a stage's locations.

use std::collections::BTreeMap;

use crate::program::{Program, UNIFORMS};
use crate::types::{Kind, Type};

/// The std140 alignment of whatever is more than a vector, and the distance between a matrix's lines.
pub const LINE_BYTES: u32 = 16;

/// Where each part of an array or a struct starts, and then where the whole ends.
pub fn std140_offsets(ty: &Type, row_major: bool) -> Vec<u32> {
    let (mut offsets, mut end) = (Vec::new(), 0u32);
    for part in ty.parts() {
        let bytes = match part {
            Type::Vector(_, count) => 4 * count,
            Type::Matrix { columns, rows } => LINE_BYTES * if row_major { rows } else { columns },
            _ => std140_offsets(&part, row_major)[part.part_count() as usize],
        };
        let alignment = if let Type::Array(..) = ty { LINE_BYTES } else { bytes.next_power_of_two().min(LINE_BYTES) };
        offsets.push(end.next_multiple_of(alignment));
        end = end.next_multiple_of(alignment) + bytes;
    }
    offsets.push(end.next_multiple_of(LINE_BYTES));
    offsets
}

fn scalar_offsets(ty: &Type, start: u32, row_major: bool) -> Vec<u32> {
    match *ty {
        Type::Vector(_, count) => (0..count).map(|component| start + 4 * component).collect(),
        Type::Matrix { columns, rows } => {
            let [across, down] = if row_major { [4, LINE_BYTES] } else { [LINE_BYTES, 4] };
            (0..columns * rows).map(|cell| start + cell / rows * across + cell % rows * down).collect()
        }
        _ => {
            let parts = ty.parts().zip(std140_offsets(ty, row_major));
            parts.flat_map(|(part, offset)| scalar_offsets(&part, start + offset, row_major)).collect()
        }
    }
}

/// The scalars and vectors of a stage input or output. Each takes the next location.
pub fn vectors(ty: &Type) -> Vec<(Kind, usize)> {
    match *ty {
        Type::Vector(kind, count) => vec![(kind, count as usize)],
        _ => ty.parts().flat_map(|part| vectors(&part)).collect(),
    }
}

impl Program {
    /// The bits and the value of each number in the uniform block, by its byte offset.
    pub fn uniform_buffer(&self) -> BTreeMap<u32, (u32, f64)> {
        let block = &self.variables[UNIFORMS];
        let contents = block.initializer.iter().flatten().copied().zip(block.numbers());
        scalar_offsets(&block.ty, 0, self.style.row_major).into_iter().zip(contents).collect()
    }
}
