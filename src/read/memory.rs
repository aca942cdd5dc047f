//! Local variables, pointers, loads and stores.

use super::Reader;
use super::ids::Definition;
use super::stream::Instruction;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

pub fn chosen_texture() -> Error {
    Error::unsupported("a texture or sampler that is chosen, stored or returned at run time")
        .with_help("sample each texture in a branch of its own, or run `spirv-opt --legalize-hlsl`")
}

/// Whether glslang, DXC or Slang give this name to variables of their own.
fn is_made_up(name: &[u8]) -> bool {
    matches!(name, b"param" | b"indexable" | b"arg" | b"tempReturn" | b"flattenTemp" | b"scalarCopy")
        || name.starts_with(b"param.var.")
        || name.starts_with(b"temp.var.")
        || name.starts_with(b"_S")
}

impl Reader<'_> {
    pub(super) fn local(&mut self, id: u32, ty: Type, storage: Storage) -> Result<VariableId> {
        let (name, relaxed) = self.name_and_relaxed(id)?;
        let variable = self.m.new_variable(name, ty, storage);
        self.m[variable].relaxed = relaxed || (self.follows_precision && self.narrow.bits(id) < 32);
        if storage == Storage::Local && is_made_up(self.m.bytes(name)) {
            self.m.mark_temporary(variable);
        }
        Ok(variable)
    }

    pub(super) fn local_variable(&mut self, inst: Instruction) -> Result<()> {
        let ([pointer_type, id, _class], initializer) = inst.split()?;
        if let refused @ Definition::Refused(_) = self.definition(pointer_type) {
            return self.define(id, refused);
        }
        let (ty, _) = self.pointee(pointer_type)?;
        self.require_length(ty)?;
        if self.m.types.holds(ty, Holds::OPAQUE) {
            return self.define(id, Definition::Handle(None));
        }
        let variable = self.local(id, ty, Storage::Local)?;
        if let Some(&initializer) = initializer.first() {
            let value = self.typed(initializer, ty)?;
            self.m.write(variable, value);
        }
        self.define(id, Definition::Pointer(self.m[variable].place))
    }

    pub(super) fn stored_texture(&mut self, texture: Value) -> Value {
        self.body.note_use(texture);
        texture
    }

    #[inline(always)]
    fn readable(&mut self, id: u32) -> Result<Value> {
        match self.definition(id) {
            Definition::Handle(stored) => Ok(self.stored_texture(stored.ok_or_else(chosen_texture)?)),
            _ => self.pointer(id),
        }
    }

    pub(super) fn load(&mut self, inst: Instruction) -> Result<()> {
        let ([type_id, id, pointer], _) = inst.split()?;
        let place = self.readable(pointer)?;
        self.require_length(self.m.ty(place))?;
        let value = self.m.load(place);
        self.define_value(inst, id, self.ty(type_id)?, value)
    }

    pub(super) fn store(&mut self, inst: Instruction) -> Result<()> {
        let ([pointer, object], _) = inst.split()?;
        let value = self.value(object)?;
        self.write(inst, pointer, value)
    }

    pub(super) fn copy_memory(&mut self, inst: Instruction) -> Result<()> {
        let ([to, from], _) = inst.split()?;
        let from = self.readable(from)?;
        self.require_length(self.m.ty(from))?;
        let value = self.m.load(from);
        self.write(inst, to, value)
    }

    #[inline]
    pub(super) fn write(&mut self, inst: Instruction, pointer: u32, value: Value) -> Result<()> {
        let opaque = self.m.types.holds(self.m.ty(value), Holds::OPAQUE);
        match self.definition(pointer) {
            Definition::Handle(None) if opaque => self.ids.slot(pointer)?.definition = Definition::Handle(Some(value)),
            Definition::Handle(Some(same)) if same == value => {}
            _ if opaque => return Err(chosen_texture()),
            _ => {
                let place = self.pointer(pointer)?;
                if self.m.ty(place) != self.m.ty(value) {
                    return Err(inst.wrong_types());
                }
                // A store to a buffer is refused once it is known which parameters stand for one.
                if !self.m.root(place).is_some_and(|variable| self.is_writable(variable)) {
                    return Err(Error::invalid("a uniform or an input is written"));
                }
                self.m.store(place, value);
            }
        }
        Ok(())
    }

    fn is_writable(&self, variable: VariableId) -> bool {
        let storage = self.m[variable].storage;
        (!storage.is_read_only() && storage != Storage::Parameter) || storage == Storage::Buffer
    }

    pub(super) fn access_chain(&mut self, inst: Instruction) -> Result<()> {
        let ([pointer_type, id, base], indices) = inst.split()?;
        let mut place = self.readable(base)?;
        for &index_id in indices {
            let (whole, index) = (self.m.ty(place), self.value(index_id)?);
            let count = self.m.types.part_count(whole);
            if !matches!(self.m.ty(index), Type::INT | Type::UINT) || count == 0 {
                return Err(inst.wrong_types());
            }
            place = match self.m.bits(index) {
                Some(component) if component < count && whole.width() > 0 => self.m.swizzle(place, [component]),
                _ if self.m.types.as_struct(whole).is_none() => self.m.index(place, index),
                Some(member) if member < count => self.m.part(place, member),
                _ => return Err(Error::invalid("a struct is indexed by something other than a member's number")),
            };
        }
        if self.pointee(pointer_type)?.0 != self.m.ty(place) {
            return Err(inst.wrong_types());
        }
        self.define(id, Definition::Pointer(place))
    }

    pub(super) fn array_length(&mut self, inst: Instruction, ty: Type, buffer: u32, member: u32) -> Result<Value> {
        let buffer = self.pointer(buffer)?;
        let found = self.m.types.members(self.m.ty(buffer)).get(member as usize);
        if !found.is_some_and(|member| matches!(self.m.types.kind(member.ty), Kind::RuntimeArray(_))) {
            return Err(inst.wrong_types());
        }
        let array = self.m.part(buffer, member);
        let length = self.m.compute(Op::ArrayLength, Type::UINT, &[array]);
        Ok(self.reinterpreted(length, ty))
    }

    pub(super) fn copy_object(&mut self, inst: Instruction) -> Result<()> {
        let [type_id, id, source] = inst.exactly()?;
        if let Definition::Pointer(_) = self.definition(source) {
            let place = self.pointer(source)?;
            return self.define(id, Definition::Pointer(place));
        }
        let value = self.value(source)?;
        self.define_value(inst, id, self.ty(type_id)?, value)
    }
}
