//! The types of uniform blocks and storage buffers, and their layouts.

use rspirv::spirv::{Decoration, StorageClass, Word};

use super::Assembler;
use crate::layout::Layout;
use crate::program::{Home, Variable};
use crate::types::Type;

impl Assembler<'_> {
    pub(super) fn block_type(&mut self, block: &Variable, layout: Layout) -> Word {
        let member = |(index, ty): (u32, Type)| match block.open_member() == Some(index) {
            true => self.runtime_array_type(layout, &ty),
            false => self.type_in(Some(layout), &ty),
        };
        let members: Vec<Word> = (0..).zip(block.ty.parts()).map(member).collect();
        let id = self.builder.id();
        self.builder.type_struct_id(Some(id), members);
        self.types.insert((block.ty.clone(), Some(layout)), id);
        self.name_struct(&block.ty, id);
        self.decorate_layout(layout, &block.ty, id);
        let is_old_storage = block.is_storage && block.home == Home::Memory(StorageClass::Uniform);
        self.builder.decorate(id, if is_old_storage { Decoration::BufferBlock } else { Decoration::Block }, []);
        if block.is_storage && self.program.style.marks_read_only {
            for index in 0..block.ty.part_count() {
                self.builder.member_decorate(id, index, Decoration::NonWritable, []);
            }
        }
        id
    }

    fn runtime_array_type(&mut self, layout: Layout, array: &Type) -> Word {
        let (element, id) = (self.type_in(Some(layout), &array.part(0)), self.builder.id());
        self.builder.type_runtime_array_id(Some(id), element);
        self.decorate_layout(layout, array, id);
        id
    }

    pub(super) fn decorate_layout(&mut self, layout: Layout, ty: &Type, id: Word) {
        if let Type::Array(..) = ty {
            return self.builder.decorate(id, Decoration::ArrayStride, [layout.stride(ty).into()]);
        }
        for ((index, mut member), offset) in (0..).zip(ty.parts()).zip(layout.offsets(ty)) {
            self.builder.member_decorate(id, index, Decoration::Offset, [offset.into()]);
            while let Type::Array(..) = member {
                member = member.part(0);
            }
            if let Type::Matrix { .. } = member {
                let order = if layout.row_major { Decoration::RowMajor } else { Decoration::ColMajor };
                self.builder.member_decorate(id, index, order, []);
                self.builder.member_decorate(id, index, Decoration::MatrixStride, [layout.stride(&member).into()]);
            }
        }
    }
}
