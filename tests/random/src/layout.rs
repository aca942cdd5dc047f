//! Where the parts of a value lie: in a buffer, and in a stage's locations.

use std::collections::BTreeMap;

use crate::program::{Program, UNIFORMS, Variable};
use crate::types::{Kind, Type};

/// What lies between the numbers of a buffer. It is not zero, so that reading it shows.
const FILLER: u8 = 0xA5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    Std140,
    Std430,
    Scalar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// That of the block. It keeps the types of two blocks apart.
    pub binding: u32,
    pub rules: Rules,
    pub row_major: bool,
    /// How many times its alignment is left free after each element, and after each line of a matrix.
    pub slack: u32,
    /// The module does not tell the length of the array that ends the block.
    pub open_ended: bool,
}

impl Layout {
    /// A matrix lies like an array of its rows or columns.
    fn lines(self, columns: u32, rows: u32) -> Type {
        let [count, length] = if self.row_major { [rows, columns] } else { [columns, rows] };
        Type::Array(Type::Vector(Kind::Float, length).into(), count)
    }

    fn alignment(self, ty: &Type) -> u32 {
        let least = if self.rules == Rules::Std140 { 16 } else { 1 };
        match *ty {
            Type::Vector(kind, _) if self.rules == Rules::Scalar => kind.bytes(),
            Type::Vector(kind, count) => kind.bytes() * count.next_power_of_two(),
            Type::Matrix { columns, rows } => self.alignment(&self.lines(columns, rows)),
            Type::Array(ref element, _) => self.alignment(element).max(least),
            _ => ty.parts().map(|part| self.alignment(&part)).fold(least, u32::max),
        }
    }

    /// The distance between an array's elements, or a matrix's lines.
    pub fn stride(self, ty: &Type) -> u32 {
        if let Type::Matrix { columns, rows } = *ty {
            return self.stride(&self.lines(columns, rows));
        }
        let alignment = self.alignment(ty);
        self.size(&ty.part(0)).next_multiple_of(alignment) + self.slack * alignment
    }

    fn size(self, ty: &Type) -> u32 {
        match *ty {
            Type::Vector(kind, count) => kind.bytes() * count,
            Type::Matrix { columns, rows } => self.size(&self.lines(columns, rows)),
            Type::Array(_, count) => count * self.stride(ty),
            _ => self.offsets(ty)[ty.part_count() as usize].next_multiple_of(self.alignment(ty)),
        }
    }

    /// Where each part of an array or a struct starts, and then where the last ends.
    pub fn offsets(self, ty: &Type) -> Vec<u32> {
        if let Type::Array(_, count) = *ty {
            let stride = self.stride(ty);
            return (0..=count).map(|element| element * stride).collect();
        }
        let (mut offsets, mut end) = (Vec::new(), 0u32);
        for part in ty.parts() {
            let start = end.next_multiple_of(self.alignment(&part));
            offsets.push(start);
            end = start + self.size(&part);
        }
        offsets.push(end);
        offsets
    }

    fn scalar_offsets(self, ty: &Type, start: u32) -> Vec<u32> {
        match *ty {
            Type::Vector(kind, count) => (0..count).map(|component| start + kind.bytes() * component).collect(),
            Type::Matrix { columns, rows } => {
                let [across, down] = if self.row_major { [4, self.stride(ty)] } else { [self.stride(ty), 4] };
                (0..columns * rows).map(|cell| start + cell / rows * across + cell % rows * down).collect()
            }
            _ => {
                let parts = ty.parts().zip(self.offsets(ty));
                parts.flat_map(|(part, offset)| self.scalar_offsets(&part, start + offset)).collect()
            }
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

impl Variable {
    fn block_layout(&self) -> Layout {
        self.layout.unwrap_or_else(|| panic!("{self:?} is no block"))
    }

    /// The buffer that Vulkan would be given for a block.
    pub fn bytes(&self) -> Vec<u8> {
        let layout = self.block_layout();
        let mut bytes = vec![FILLER; layout.offsets(&self.ty)[self.ty.part_count() as usize] as usize];
        let scalars = self.ty.kinds().into_iter().zip(self.initializer.iter().flatten());
        for (offset, (kind, &word)) in layout.scalar_offsets(&self.ty, 0).into_iter().zip(scalars) {
            let size = kind.bytes() as usize;
            bytes[offset as usize..][..size].copy_from_slice(&kind.encode(word).to_le_bytes()[..size]);
        }
        bytes
    }
}

impl Program {
    /// Each number in the uniform block, by its byte offset.
    pub fn uniform_numbers(&self) -> BTreeMap<u32, f64> {
        let block = &self.variables[UNIFORMS];
        block.block_layout().scalar_offsets(&block.ty, 0).into_iter().zip(block.numbers()).collect()
    }

    pub fn uniform_bytes(&self) -> Vec<u8> {
        self.variables[UNIFORMS].bytes()
    }
}
