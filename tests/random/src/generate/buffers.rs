//! Storage buffers, which are only read.

use rspirv::spirv::{Op, StorageClass};

use super::Generator;
use super::exact::core;
use crate::layout::{Layout, Rules};
use crate::program::*;
use crate::types::*;

/// How far past the uniform block's binding the first is bound.
const FIRST_BINDING: u32 = 3;

impl Generator {
    pub(super) fn declare_buffers(&mut self) {
        for index in 0..self.rng.u32(1..=2) {
            let binding = self.program.first_binding() + FIRST_BINDING + index;
            let layout = Layout {
                binding,
                rules: self.pick(&[Rules::Std430, Rules::Std430, Rules::Scalar, Rules::Scalar, Rules::Std140]),
                row_major: self.rng.bool(),
                slack: self.pick(&[0, 0, 1, 2]),
                open_ended: self.chance(65),
            };
            let count = self.rng.u32(u32::from(!layout.open_ended)..=3);
            let mut members: Vec<Type> = (0..count).map(|_| self.member_type()).collect();
            if layout.open_ended {
                members.push(Type::Array(self.member_type().into(), self.rng.u32(1..=7)));
            }
            let ty = Type::Struct(members.into());
            let contents = ty.kinds().into_iter().map(|kind| match kind.is_float() {
                true => kind.bits(f64::from(self.rng.i32(-2048..=2048)) / 256.0),
                false if self.rng.bool() => kind.decode(self.rng.u32(..)),
                false => self.words(&Type::Vector(kind, 1))[0],
            });
            let initializer = Some(contents.collect());
            let class =
                if self.program.style.minor_version < 3 { StorageClass::Uniform } else { StorageClass::StorageBuffer };
            let name = self.some_name();
            let id = self.add_interface(name, ty, class, Role::Binding(binding));
            let buffer = &mut self.program.variables[id];
            (buffer.initializer, buffer.layout, buffer.is_storage) = (initializer, Some(layout), true);
            self.buffers.push(id);
        }
    }

    fn member_type(&mut self) -> Type {
        let ty = self.some_type();
        if self.rng.bool() && !ty.kinds().contains(&Kind::Bool) { ty } else { self.new_type(2, false) }
    }

    /// A part of a buffer, if one has the type.
    pub(super) fn buffered(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        let buffer = self.pick(&self.buffers.clone());
        let block = self.load(buffer).ty;
        let path = block.contains(ty).then(|| self.path_to(&block, ty))?;
        self.buffer_part(buffer, &path, depth)
    }

    /// Nothing that holds an array of unknown length can be loaded.
    fn buffer_part(&mut self, buffer: VariableId, path: &[u32], depth: u32) -> Option<Expr> {
        let tail = self.program.variables[buffer].open_member();
        if tail.is_some_and(|tail| path.is_empty() || path == [tail]) {
            return None;
        }
        let mut place = self.place(buffer, path, depth);
        if tail.is_some() && tail.as_ref() == path.first() && self.rng.bool() {
            place.operands[1] = core(Op::UMod, &UINT, [self.expr(&UINT, depth), length_of(buffer)]);
        }
        Some(place)
    }

    /// Folds a part of a buffer into the hash, or else the length of its array.
    pub(super) fn buffer_statement(&mut self) {
        let buffer = self.pick(&self.buffers.clone());
        let (mut path, mut ty) = self.some_part(self.load(buffer).ty, 60);
        while ty.size() > 24 || path.is_empty() && self.program.variables[buffer].open_member().is_some() {
            let index = self.rng.u32(..ty.part_count());
            path.push(index);
            ty = ty.part(index);
        }
        let value = self.buffer_part(buffer, &path, 1).unwrap_or_else(|| length_of(buffer));
        self.fold(value);
    }
}

fn length_of(buffer: VariableId) -> Expr {
    Expr::new(UINT, Node::Length(buffer), Vec::new())
}
