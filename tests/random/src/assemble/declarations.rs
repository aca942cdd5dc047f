//! Types, constants and variables, each declared at its first use.

use std::hash::BuildHasher;

use rspirv::dr::{Instruction, Operand};
use rspirv::spirv::{BuiltIn, Decoration, Op, StorageClass, Word};

use rustc_hash::FxBuildHasher;

use super::Assembler;
use crate::layout::Layout;
use crate::program::{Home, Role, Stage, Variable, VariableId};
use crate::texture::Shape;
use crate::types::{Kind, Type, UINT};

impl Assembler<'_> {
    pub(super) fn type_id(&mut self, ty: &Type) -> Word {
        self.type_in(None, ty)
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, layout: Option<Layout>, ty: &Type) -> Word {
        let pointee = self.type_in(layout, ty);
        self.builder.type_pointer(None, class, pointee)
    }

    pub(super) fn type_in(&mut self, layout: Option<Layout>, ty: &Type) -> Word {
        let layout = layout.filter(|_| ty.is_aggregate());
        if let Some(&id) = self.types.get(&(ty.clone(), layout)) {
            return id;
        }
        let parts: Vec<Word> = ty.parts().map(|part| self.type_in(layout, &part)).collect();
        if let Type::Vector(kind, 1) = *ty {
            self.allow_number(kind);
        }
        let id = Some(self.builder.id());
        let id = match *ty {
            Type::Vector(Kind::Bool, 1) => self.builder.type_bool_id(id),
            Type::Vector(kind, 1) if kind.is_float() => self.builder.type_float_id(id, kind.width(), None),
            Type::Vector(kind, 1) => self.builder.type_int_id(id, kind.width(), kind.is_signed().into()),
            Type::Vector(_, count) => self.builder.type_vector_id(id, parts[0], count),
            Type::Matrix { columns, .. } => self.builder.type_matrix_id(id, parts[0], columns),
            Type::Array(_, count) => {
                let length = self.constant(&UINT, &[count]);
                self.builder.type_array_id(id, parts[0], length)
            }
            Type::Struct(_) => self.builder.type_struct_id(id, parts),
            Type::Texture(image) => self.texture_type(image),
        };
        if let Type::Struct(_) = ty {
            self.name_struct(ty, id);
        }
        if let Some(layout) = layout {
            self.decorate_layout(layout, ty, id);
        }
        self.types.insert((ty.clone(), layout), id);
        id
    }

    /// The names depend on nothing but the type, so that shrinking leaves them alone.
    pub(super) fn name_struct(&mut self, ty: &Type, id: Word) {
        let style = self.program.style;
        if !style.names {
            return;
        }
        let mut rng = fastrand::Rng::with_seed(FxBuildHasher.hash_one((style.name_seed, ty)));
        let [own, first] = [(); 2].map(|()| rng.u32(..style.vocabulary.len() as u32) as usize);
        self.builder.name(id, style.vocabulary[own]);
        for (index, name) in (0..ty.part_count()).zip(style.vocabulary.iter().cycle().skip(first)) {
            self.builder.member_name(id, index, *name);
        }
    }

    pub(super) fn constant(&mut self, ty: &Type, words: &[u32]) -> Word {
        if let Some(&id) = self.constants.get(&(ty.clone(), words.into())) {
            return id;
        }
        let type_id = self.type_id(ty);
        let id = match (ty, words[0]) {
            (Type::Vector(Kind::Bool, 1), 0) => self.builder.constant_false(type_id),
            (Type::Vector(Kind::Bool, 1), _) => self.builder.constant_true(type_id),
            (Type::Vector(Kind::Half, 1), bits) => self.builder.constant_bit32(type_id, Kind::Half.encode(bits)),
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
        let pointee = match variable.layout {
            Some(layout) => self.block_type(variable, layout),
            None => self.type_id(&variable.ty),
        };
        let ty = self.builder.type_pointer(None, class, pointee);
        self.allow_storage(class, variable);
        let initializer = variable.initializer.as_ref().filter(|_| !is_fed(variable));
        let initializer = initializer.map(|words| self.constant(&variable.ty, words));
        let id = self.declare_variable(ty, class, initializer);
        if let Some(role) = variable.role {
            self.decorate_role(id, class, role, &variable.ty);
        }
        // A host needs these names even in a stripped module.
        if matches!(class, StorageClass::Input | StorageClass::UniformConstant) && variable.initializer.is_some() {
            self.builder.name(id, variable.name);
        } else {
            self.name(id, variable.name);
        }
        *self.pointers[variable_id].insert(id)
    }

    pub(super) fn declare_variable(&mut self, ty: Word, class: StorageClass, initializer: Option<Word>) -> Word {
        let id = self.builder.id();
        let operands = [class.into()].into_iter().chain(initializer.map(Operand::IdRef)).collect();
        let declaration = Instruction::new(Op::Variable, Some(ty), Some(id), operands);
        if class == StorageClass::Function {
            self.current_function().blocks[0].instructions.insert(0, declaration);
        } else {
            self.builder.module_mut().types_global_values.push(declaration);
            if matches!(class, StorageClass::Input | StorageClass::Output) || self.program.style.minor_version >= 4 {
                self.interface.push(id);
            }
        }
        id
    }

    fn decorate_role(&mut self, id: Word, class: StorageClass, role: Role, ty: &Type) {
        let built_in = match role {
            Role::Binding(_) if class == StorageClass::PushConstant => return,
            Role::Binding(binding) => {
                if matches!(ty, Type::Texture(image) if image.shape == Shape::Attachment) {
                    self.builder.decorate(id, Decoration::InputAttachmentIndex, [binding.into()]);
                }
                return self.decorate_binding(id, binding);
            }
            Role::Draw(built_in) => {
                self.allow_draw_parameter(built_in);
                if self.program.stage == Stage::Fragment {
                    self.builder.decorate(id, Decoration::Flat, []);
                }
                built_in
            }
            Role::Uv => return self.builder.decorate(id, Decoration::Location, [0u32.into()]),
            Role::Location(location) => {
                let is_varying = (self.program.stage == Stage::Vertex) == (class == StorageClass::Output);
                if is_varying && ty.kinds().iter().any(|kind| !kind.is_float()) {
                    self.builder.decorate(id, Decoration::Flat, []);
                }
                return self.builder.decorate(id, Decoration::Location, [location.into()]);
            }
            Role::FragCoord => BuiltIn::FragCoord,
            Role::VertexIndex => BuiltIn::VertexIndex,
            Role::InstanceIndex => BuiltIn::InstanceIndex,
            Role::Position => BuiltIn::Position,
            Role::PointSize => BuiltIn::PointSize,
        };
        self.builder.decorate(id, Decoration::BuiltIn, [built_in.into()]);
    }

    pub(super) fn decorate_binding(&mut self, variable: Word, binding: u32) {
        self.builder.decorate(variable, Decoration::DescriptorSet, [0u32.into()]);
        self.builder.decorate(variable, Decoration::Binding, [binding.into()]);
    }
}

/// Whether its value comes from outside.
pub fn is_fed(variable: &Variable) -> bool {
    variable.role.is_some() && variable.home != Home::Memory(StorageClass::Output)
}
