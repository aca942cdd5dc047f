//! What each id stands for.

use super::Reader;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Definition {
    Undefined,
    Type(Type, LayoutId),
    /// A pointer to this type.
    PointerType(Type, LayoutId),
    Value(Value),
    /// An `OpUndef`, with the zero that stands for it.
    Unspecified(Value),
    /// A phi or a parameter, and its latest load. Each block loads the variable afresh.
    Held(VariableId, Value),
    /// A place.
    Pointer(Value),
    /// A local variable for a texture, with the texture that was stored in it.
    Handle(Option<Value>),
    /// An index into the function sites.
    Function(u32),
    /// An index into the current function's blocks.
    Block(u32),
    /// A block that was read as the rest of this one, so no branch can go to it; see `choices`.
    Resumption(u32),
    Instructions(InstructionSet),
    /// Something that no target has, by its index among the deferred refusals. Only using it is an error.
    Refused(u32),
    /// Defined, but no operand can use it: debug information, or a result in another function.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)]
pub enum InstructionSet {
    Glsl,
    /// Debug information and the like.
    Ignored,
}

#[derive(Clone, Copy)]
pub struct Slot {
    pub definition: Definition,
    /// The latest of its names and decorations; see `annotations`.
    pub last_note: u32,
}

const UNDEFINED: Slot = Slot { definition: Definition::Undefined, last_note: 0 };

/// A dense table. It grows with the ids that are really defined, not with the bound that the header claims.
pub struct Ids {
    slots: Vec<Slot>,
    bound: u32,
}

impl Ids {
    pub fn new(bound: u32, words: usize) -> Ids {
        let mut slots = vec![UNDEFINED; words.min(bound as usize).max(1)];
        // There is no id 0, so nothing may define it.
        slots[0].definition = Definition::Other;
        Ids { slots, bound }
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> &Slot {
        self.slots.get(id as usize).unwrap_or(&UNDEFINED)
    }

    #[inline]
    pub fn slot(&mut self, id: u32) -> Result<&mut Slot> {
        if id == 0 || id as usize >= self.slots.len() {
            self.grow(id)?;
        }
        Ok(&mut self.slots[id as usize])
    }

    /// Keeps ids from being used any more, as a function's in the next.
    pub fn retire(&mut self, defined: &[u32]) {
        defined.iter().for_each(|&id| self.slots[id as usize].definition = Definition::Other);
    }

    #[cold]
    fn grow(&mut self, id: u32) -> Result<()> {
        if id == 0 || id >= self.bound {
            return Err(Error::invalid(format!("id {id} is outside the module's bound, {}", self.bound)));
        }
        self.slots.resize(id as usize + 1, UNDEFINED);
        Ok(())
    }

    #[inline(always)]
    pub fn define(&mut self, id: u32, definition: Definition) -> Result<()> {
        match self.slots.get_mut(id as usize) {
            Some(Slot { definition: free @ Definition::Undefined, .. }) => *free = definition,
            _ => self.new_slot(id)?.definition = definition,
        }
        Ok(())
    }

    #[cold]
    fn new_slot(&mut self, id: u32) -> Result<&mut Slot> {
        let slot = self.slot(id)?;
        if slot.definition == Definition::Undefined {
            Ok(slot)
        } else {
            Err(Error::invalid(format!("id {id} is defined twice")))
        }
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn definition(&self, id: u32) -> Definition {
        self.ids.get(id).definition
    }

    /// Why `id` is not the `expected` kind of thing.
    #[cold]
    pub(super) fn misused(&self, id: u32, expected: &str) -> Error {
        match self.definition(id) {
            Definition::Refused(index) => self.refusals[index as usize].clone(),
            Definition::Undefined => Error::invalid(format!("id {id} is used before it is defined")),
            Definition::Pointer(_) | Definition::PointerType(..) if expected != "a pointer type" => {
                Error::unsupported("a pointer that is stored, returned or chosen at run time")
            }
            _ => Error::invalid(format!("id {id} is not {expected}")),
        }
    }

    #[inline]
    pub(super) fn laid_out_type(&self, id: u32) -> Result<(Type, LayoutId)> {
        match self.definition(id) {
            Definition::Type(ty, layout) => Ok((ty, layout)),
            _ => Err(self.misused(id, "a type")),
        }
    }

    #[inline]
    pub(super) fn ty(&self, id: u32) -> Result<Type> {
        Ok(self.laid_out_type(id)?.0)
    }

    /// A type that values can have.
    #[inline]
    pub(super) fn value_type(&self, id: u32) -> Result<(Type, LayoutId)> {
        Some(self.laid_out_type(id)?)
            .filter(|&(ty, _)| ty != Type::VOID && !self.m.types.holds(ty, Holds::RUNTIME_ARRAY))
            .ok_or_else(|| self.misused(id, "a value's type"))
    }

    #[inline]
    pub(super) fn require_length(&self, ty: Type) -> Result<()> {
        if self.m.types.holds(ty, Holds::RUNTIME_ARRAY) {
            return Err(Error::unsupported("an array without a length, other than in a storage buffer"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn pointee(&self, id: u32) -> Result<(Type, LayoutId)> {
        match self.definition(id) {
            Definition::PointerType(ty, layout) => Ok((ty, layout)),
            _ => Err(self.misused(id, "a pointer type")),
        }
    }

    #[inline(always)]
    pub(super) fn value(&mut self, id: u32) -> Result<Value> {
        match self.definition(id) {
            Definition::Value(value) | Definition::Unspecified(value) => {
                self.body.note_use(value);
                Ok(value)
            }
            _ => self.held_value(id),
        }
    }

    fn held_value(&mut self, id: u32) -> Result<Value> {
        match self.definition(id) {
            Definition::Held(_, load) if self.body.is_current(load) => Ok(load),
            Definition::Held(variable, _) => {
                let load = self.m.read(variable);
                self.ids.slot(id)?.definition = Definition::Held(variable, load);
                Ok(load)
            }
            _ => Err(self.misused(id, "a value")),
        }
    }

    #[inline(always)]
    pub(super) fn pointer(&mut self, id: u32) -> Result<Value> {
        match self.definition(id) {
            Definition::Pointer(place) => {
                match self.m.op(place) {
                    Op::Variable(variable) => self.m[variable].may_be_used = true,
                    _ => self.body.note_use(place),
                }
                Ok(place)
            }
            _ => Err(self.misused(id, "a pointer")),
        }
    }

    /// A value that must have the type `ty`.
    #[inline(always)]
    pub(super) fn typed(&mut self, id: u32, ty: Type) -> Result<Value> {
        let value = self.value(id)?;
        if self.m.ty(value) == ty { Ok(value) } else { Err(self.wrong_type(id)) }
    }

    /// An integer scalar or vector as `ty`: in SPIR-V the opcode, not the operand, tells the signedness.
    #[inline]
    pub(super) fn integer(&mut self, id: u32, ty: Type) -> Result<Value> {
        let value = self.value(id)?;
        match self.m.ty(value) {
            found if !found.is_integer() || !ty.is_integer() || found.width() != ty.width() => Err(self.wrong_type(id)),
            found if found == ty => Ok(value),
            _ => Ok(self.with_other_signedness(id, value, ty)),
        }
    }

    #[cold]
    pub(super) fn wrong_type(&self, id: u32) -> Error {
        Error::invalid(format!("id {id} has the wrong type for this operand"))
    }

    /// Defines an id that belongs to the function being read, or to the module outside one.
    #[inline(always)]
    pub(super) fn define(&mut self, id: u32, definition: Definition) -> Result<()> {
        self.body.own_ids.push(id);
        self.ids.define(id, definition)
    }
}
