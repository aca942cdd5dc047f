//! Global variables.

use rspirv::spirv::{self, StorageClass};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Reader;
use super::ids::Definition;
use super::stream::Instruction;
use super::types::buffer_array;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

/// From this version on, an entry point lists every global that it uses, not only inputs and outputs.
const LISTS_ALL_GLOBALS: u32 = 0x0001_0400;

/// Every target shades each pixel by itself, so these inputs are known.
fn fixed_value(built_in: BuiltIn) -> Option<(&'static str, u32)> {
    let BuiltIn::Other(number) = built_in else { return None };
    match spirv::BuiltIn::from_u32(number)? {
        spirv::BuiltIn::ShadingRateKHR => Some(("shading_rate", 0)),
        spirv::BuiltIn::FragSizeEXT => Some(("fragment_size", 1)),
        spirv::BuiltIn::FragInvocationCountEXT => Some(("invocation_count", 1)),
        _ => None,
    }
}

impl Reader<'_> {
    pub(super) fn global_variable(&mut self, inst: Instruction) -> Result<Definition> {
        let ([pointer_type, id, class], initializer) = inst.split()?;
        let (ty, layout) = self.pointee(pointer_type)?;
        let is_struct = self.m.types.as_struct(self.m.types.base(ty)).is_some();
        let opaque = self.m.types.holds(ty, Holds::OPAQUE);
        let storage = match StorageClass::from_u32(class) {
            Some(StorageClass::UniformConstant) => Storage::Uniform,
            _ if opaque => return Err(Error::unsupported("a texture or sampler in a variable that is not a uniform")),
            Some(class @ (StorageClass::StorageBuffer | StorageClass::Uniform))
                if class == StorageClass::StorageBuffer
                    || self.m[layout].is_buffer
                    || self.m.types.holds(ty, Holds::RUNTIME_ARRAY) =>
            {
                self.m.types.as_struct(ty).map(|_| Storage::Buffer).ok_or_else(buffer_array)?
            }
            Some(StorageClass::Private) => Storage::Private,
            Some(StorageClass::Input) => Storage::Input,
            Some(StorageClass::Output) => Storage::Output,
            Some(StorageClass::Uniform) if is_struct => Storage::Block,
            Some(StorageClass::Uniform) => Storage::Uniform,
            Some(StorageClass::PushConstant) if is_struct => Storage::PushConstant,
            _ => return Err(Error::invalid("a global variable has the wrong storage class")),
        };
        if storage != Storage::Buffer {
            self.require_length(ty)?;
        }
        let notes = self.annotations(id)?;
        if storage.is_uniform() && notes.decorations.built_in.is_some() {
            return Err(Error::invalid("a uniform is decorated as a built-in"));
        }
        let fixed =
            notes.decorations.built_in.and_then(fixed_value).filter(|_| storage == Storage::Input && ty.is_integer());
        let storage = if fixed.is_some() { Storage::Private } else { storage };
        let name = fixed.map_or(notes.name, |(name, _)| self.m.name(name));
        let variable = self.m.new_variable(name, ty, storage);
        self.m[variable].initializer = fixed.map(|(_, bits)| self.m.repeated(ty, bits));
        self.m[variable].may_be_used = false;
        self.m[variable].relaxed = notes.decorations.qualifiers.contains(Qualifiers::RELAXED)
            || (self.follows_precision && self.m[layout].narrow_bits != 0);
        if let Some(&initializer) = initializer.first() {
            self.m[variable].initializer = Some(self.typed(initializer, ty)?);
        }
        if storage != Storage::Private {
            self.m.give_interface(variable, Decorations { layout, ..notes.decorations }, Origin::Source);
        }
        self.globals.push(variable);
        Ok(Definition::Pointer(self.m[variable].place))
    }

    /// Hosts rely on these taking no place in the interface of a shader that only declares them.
    fn counts_only_if_used(&self, variable: VariableId) -> bool {
        let Variable { ty, storage, .. } = self.m[variable];
        storage == Storage::Buffer
            || self.m.types.holds(ty, Holds::FOREIGN_TEXTURE)
            || (self.narrow.is_any && self.m[self.m.decorations(variable).layout].holds_narrow)
    }

    /// Keeps the globals that the code uses, and those that belong to the entry point's interface all the same.
    pub(super) fn choose_globals(&mut self, interface: &[u32]) {
        let variable_of =
            |&id: &u32| if let Definition::Pointer(place) = self.definition(id) { self.m.root(place) } else { None };
        let mut listed = SmallVec::<[VariableId; 16]>::new();
        interface.iter().filter_map(variable_of).for_each(|variable| listed.push(variable));
        listed.sort_unstable();
        let is_listed = |variable: VariableId| listed.binary_search(&variable).is_ok();
        let shared = self.preamble.entry_points.len() > 1;
        let uniforms_are_listed = shared && self.words[1] >= LISTS_ALL_GLOBALS;
        // Modules that were joined each bring their own variable for a resource that they share.
        let resource = |variable: VariableId| {
            let Decorations { set, binding, .. } = self.m.decorations(variable);
            (shared && (binding.is_some() || self.m[variable].storage == Storage::PushConstant))
                .then_some((set, binding))
        };
        let mut taken = FxHashSet::default();
        if shared {
            taken.extend(self.globals.iter().filter(|&&it| self.m[it].may_be_used).filter_map(|&it| resource(it)));
        }
        let mut belongs = |variable: VariableId| match self.m[variable].storage {
            Storage::Private => false,
            _ if self.counts_only_if_used(variable) => false,
            Storage::Input | Storage::Output => is_listed(variable),
            _ => is_listed(variable) || (!uniforms_are_listed && resource(variable).is_none_or(|it| taken.insert(it))),
        };
        let mut kept = Globals::from_slice(&self.globals);
        kept.retain(|&mut variable| self.m[variable].may_be_used || belongs(variable));
        self.m.globals = kept;
    }
}
