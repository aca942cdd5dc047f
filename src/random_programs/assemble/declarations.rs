//! Types, constants and variables, each declared at its first use.

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{BuiltIn, Capability, Decoration, Op, StorageClass, Word};

use super::Assembler;
use crate::random_programs::program::{COLOR, FRAG_COORD, Home, UNIFORMS, VariableId};
use crate::random_programs::types::{Kind, Type, UINT};

/// The std140 alignment of whatever is more than a vector, and the distance between a matrix's lines.
const LINE_BYTES: u32 = 16;

impl Assembler<'_> {
    pub(super) fn type_id(&mut self, ty: &Type) -> Word {
        self.declare_type(ty, false)
    }

    pub(super) fn type_in(&mut self, class: StorageClass, ty: &Type) -> Word {
        self.declare_type(ty, is_buffer(class) && ty.is_aggregate())
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, ty: &Type) -> Word {
        let pointee = self.type_in(class, ty);
        self.builder.type_pointer(None, class, pointee)
    }

    fn declare_type(&mut self, ty: &Type, laid_out: bool) -> Word {
        if let Some(&id) = self.types.get(&(ty.clone(), laid_out)) {
            return id;
        }
        let parts: Vec<Word> =
            ty.parts().map(|part| self.declare_type(&part, laid_out && part.is_aggregate())).collect();
        let id = Some(self.builder.id());
        let id = match *ty {
            Type::Vector(Kind::Bool, 1) => self.builder.type_bool_id(id),
            Type::Vector(Kind::Float, 1) => self.builder.type_float_id(id, 32, None),
            Type::Vector(kind, 1) => self.builder.type_int_id(id, 32, (kind == Kind::Int).into()),
            Type::Vector(_, count) => self.builder.type_vector_id(id, parts[0], count),
            Type::Matrix { columns, .. } => self.builder.type_matrix_id(id, parts[0], columns),
            Type::Array(_, count) => {
                let length = self.constant(&UINT, &[count]);
                self.builder.type_array_id(id, parts[0], length)
            }
            Type::Struct(_) => self.builder.type_struct_id(id, parts),
        };
        if let Type::Struct(members) = ty
            && (laid_out || self.program.style.names)
        {
            self.builder.name(id, "Record");
            (0..members.len() as u32).for_each(|index| self.builder.member_name(id, index, format!("m{index}")));
        }
        if laid_out {
            self.decorate_layout(ty, id);
        }
        self.types.insert((ty.clone(), laid_out), id);
        id
    }

    fn decorate_layout(&mut self, ty: &Type, id: Word) {
        let offsets = self.std140_offsets(ty);
        if let Type::Array(..) = ty {
            return self.builder.decorate(id, Decoration::ArrayStride, [offsets[1].into()]);
        }
        for (index, mut member) in (0..).zip(ty.parts()) {
            self.builder.member_decorate(id, index, Decoration::Offset, [offsets[index as usize].into()]);
            while let Type::Array(..) = member {
                member = member.part(0);
            }
            if let Type::Matrix { .. } = member {
                let order = if self.program.style.row_major { Decoration::RowMajor } else { Decoration::ColMajor };
                self.builder.member_decorate(id, index, order, []);
                self.builder.member_decorate(id, index, Decoration::MatrixStride, [LINE_BYTES.into()]);
            }
        }
    }

    /// Where each part of an array or a struct starts, and then where the whole ends.
    fn std140_offsets(&self, ty: &Type) -> Vec<u32> {
        let (mut offsets, mut end) = (Vec::new(), 0u32);
        for part in ty.parts() {
            let bytes = match part {
                Type::Vector(_, count) => 4 * count,
                Type::Matrix { columns, rows } => {
                    LINE_BYTES * if self.program.style.row_major { rows } else { columns }
                }
                _ => self.std140_offsets(&part)[part.part_count() as usize],
            };
            let alignment =
                if let Type::Array(..) = ty { LINE_BYTES } else { bytes.next_power_of_two().min(LINE_BYTES) };
            offsets.push(end.next_multiple_of(alignment));
            end = end.next_multiple_of(alignment) + bytes;
        }
        offsets.push(end.next_multiple_of(LINE_BYTES));
        offsets
    }

    pub(super) fn constant(&mut self, ty: &Type, words: &[u32]) -> Word {
        if let Some(&id) = self.constants.get(&(ty.clone(), words.into())) {
            return id;
        }
        let type_id = self.type_id(ty);
        let id = match (ty, words[0]) {
            (Type::Vector(Kind::Bool, 1), 0) => self.builder.constant_false(type_id),
            (Type::Vector(Kind::Bool, 1), _) => self.builder.constant_true(type_id),
            (Type::Vector(_, 1), bits) => self.builder.constant_bit32(type_id, bits),
            _ if self.program.style.null_constants && words.iter().all(|&word| word == 0) => {
                self.builder.constant_null(type_id)
            }
            _ => {
                let part = |(index, part): (u32, Type)| self.constant(&part, &words[ty.offset(index)..][..part.size()]);
                let parts: Vec<Word> = (0..).zip(ty.parts()).map(part).collect();
                self.builder.constant_composite(type_id, parts)
            }
        };
        self.constants.insert((ty.clone(), words.into()), id);
        id
    }

    pub(super) fn undefined(&mut self, ty: &Type) -> Word {
        let (ty, id) = (self.type_id(ty), self.builder.id());
        self.builder.module_mut().types_global_values.push(Instruction::new(Op::Undef, Some(ty), Some(id), Vec::new()));
        id
    }

    pub(super) fn pointer(&mut self, variable_id: VariableId) -> Word {
        let variable = &self.program.variables[variable_id];
        let class = match (self.pointers[variable_id], variable.home) {
            (Some(id), _) => return id,
            (None, Home::Memory(class)) => class,
            (None, _) => panic!("{variable:?} has no address"),
        };
        let (ty, id) = (self.pointer_type(class, &variable.ty), self.builder.id());
        let initializer = variable.initializer.as_ref().filter(|_| !is_buffer(class));
        let initializer = initializer.map(|words| Operand::IdRef(self.constant(&variable.ty, words)));
        let operands = [class.into()].into_iter().chain(initializer).collect();
        let declaration = Instruction::new(Op::Variable, Some(ty), Some(id), operands);
        if class == StorageClass::Function {
            self.current_function().blocks[0].instructions.insert(0, declaration);
        } else {
            self.builder.module_mut().types_global_values.push(declaration);
            if matches!(class, StorageClass::Input | StorageClass::Output) || self.program.style.minor_version >= 4 {
                self.interface.push(id);
            }
        }
        match variable_id {
            FRAG_COORD => self.builder.decorate(id, Decoration::BuiltIn, [BuiltIn::FragCoord.into()]),
            COLOR => self.builder.decorate(id, Decoration::Location, [0u32.into()]),
            UNIFORMS => self.decorate_block(id, class, &variable.ty),
            _ => {}
        }
        // A host needs the block's name even in a stripped module.
        if variable_id == UNIFORMS {
            self.builder.name(id, variable.name);
        } else {
            self.name(id, variable.name);
        }
        *self.pointers[variable_id].insert(id)
    }

    fn decorate_block(&mut self, variable: Word, class: StorageClass, ty: &Type) {
        let block = self.type_in(class, ty);
        self.builder.decorate(block, Decoration::Block, []);
        if class == StorageClass::Uniform {
            self.builder.decorate(variable, Decoration::DescriptorSet, [0u32.into()]);
            self.builder.decorate(variable, Decoration::Binding, [0u32.into()]);
        }
    }

    pub(super) fn allow_demote(&mut self) {
        if self.builder.module_ref().extensions.is_empty() {
            self.builder.extension("SPV_EXT_demote_to_helper_invocation");
            self.builder.capability(Capability::DemoteToHelperInvocation);
        }
    }
}

pub fn is_buffer(class: StorageClass) -> bool {
    matches!(class, StorageClass::Uniform | StorageClass::PushConstant)
}
