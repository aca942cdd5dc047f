//! Where the module's decorations put each scalar of a value, and how wide they make it.

use crate::ir::{Kind, LayoutId, Module, Qualifiers, Type};

/// A value in a buffer.
#[derive(Clone, Copy)]
pub struct Placed {
    pub ty: Type,
    /// In bytes, saturating.
    pub offset: u32,
    layout: LayoutId,
    matrix_stride: u32,
    /// Whether it is, holds or is a column of a row-major matrix.
    pub row_major: bool,
    is_column: bool,
}

impl Placed {
    pub fn new(ty: Type, layout: LayoutId) -> Self {
        Placed { ty, offset: 0, layout, matrix_stride: 0, row_major: false, is_column: false }
    }

    /// The width of each number in a scalar, a vector or a matrix.
    pub fn bits(self, module: &Module) -> u32 {
        match module[self.layout].narrow_bits {
            0 => 32,
            narrow => narrow,
        }
    }

    /// A component, column, element or member. An array of run-time length has every element.
    pub fn part(self, module: &Module, index: u32) -> Option<Placed> {
        let (layout, bytes) = (&module[self.layout], self.bits(module) / 8);
        let at = |stride: u32| self.offset.saturating_add(stride.saturating_mul(index));
        let ty = module.types.part(self.ty, index)?;
        Some(match module.types.kind(self.ty) {
            Kind::Vector(..) => Placed {
                ty,
                offset: at(if self.is_column && self.row_major { self.matrix_stride } else { bytes }),
                ..self
            },
            Kind::Matrix(..) => Placed {
                ty,
                offset: at(if self.row_major { bytes } else { self.matrix_stride }),
                is_column: true,
                ..self
            },
            Kind::Struct(_) => {
                let member = layout.members.get(index as usize).copied().unwrap_or_default();
                Placed {
                    offset: self.offset.saturating_add(member.offset.unwrap_or(0)),
                    matrix_stride: member.matrix_stride,
                    row_major: member.qualifiers.contains(Qualifiers::ROW_MAJOR),
                    ..Placed::new(ty, member.layout)
                }
            }
            _ => Placed { ty, offset: at(layout.array_stride), layout: layout.element, ..self },
        })
    }

    /// One for each of [`leaves`](super::leaves).
    pub fn leaves(self, module: &Module) -> Vec<Placed> {
        let (mut leaves, mut pending) = (Vec::new(), vec![self]);
        while let Some(whole) = pending.pop() {
            match (module.types.kind(whole.ty), module.types.part_count(whole.ty)) {
                (Kind::RuntimeArray(_), _) | (_, 0) => {
                    leaves.extend(std::iter::repeat_n(whole, module.types.summary(whole.ty).slots as usize));
                }
                (_, count) => pending.extend((0..count).rev().filter_map(|index| whole.part(module, index))),
            }
        }
        leaves
    }
}
