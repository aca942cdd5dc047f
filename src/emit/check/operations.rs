//! The target's rules about operations. The printer asks about each as it comes to it, which saves a walk of the trees.

use smallvec::SmallVec;

use super::{broken, check_assignable, check_type, require, too_much};
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::is_legal_index;
use crate::targets::Profile;

/// WebGL's limit, which Skia's GPU back end may run into too.
const DEEPEST_CALL: u32 = 250;

pub struct OperationRules<'a> {
    m: &'a Module,
    profile: &'a Profile,
    function: FunctionId,
    /// For each function, the longest chain of calls from it.
    call_depths: PerFunction<u32>,
    /// The open loops that have counters.
    counted: SmallVec<[(Label, VariableId); 4]>,
}

impl<'a> OperationRules<'a> {
    pub fn new(m: &'a Module, profile: &'a Profile) -> Self {
        let function = FunctionId::default();
        OperationRules { m, profile, function, call_depths: m.per_function(0), counted: SmallVec::new() }
    }

    /// Callees must come first.
    pub fn enter_function(&mut self, function: FunctionId) {
        self.function = function;
    }

    pub fn enter_loop(&mut self, label: Label, counter: VariableId) {
        self.counted.push((label, counter));
    }

    pub fn leave_loop(&mut self, label: Label) {
        self.counted.truncate(self.counted.len() - usize::from(self.counted.last().is_some_and(|it| it.0 == label)));
    }

    fn counts(&self, variable: VariableId) -> bool {
        self.counted.iter().any(|open| open.1 == variable)
    }

    /// Checks one operation, and not its operands.
    #[inline(always)]
    pub fn check(&mut self, value: Value) -> Result<()> {
        let (m, profile, ty) = (self.m, self.profile, self.m.ty(value));
        match m.op(value) {
            Op::Variable(it) => {
                require(m[it].storage != Storage::Counter || self.counts(it), "a counter outside its loop")
            }
            Op::Load => self.load(m.source(value)),
            Op::Index => self.index(m.source(value), m.operand(value, 1)),
            Op::Construct | Op::Zero if ty.width() == 0 => {
                check_assignable(m, profile, ty).and_then(|()| check_type(m, profile, ty))
            }
            Op::Select => require(
                ty.scalar().is_some() && (profile.boolean_mix || m.ty(m.source(value)) == Type::BOOL),
                "a wide select",
            ),
            Op::Call(callee) => self.call(callee),
            Op::Derivative(_) => require(profile.derivatives, "a derivative"),
            Op::Complement => require(profile.integer_operations, "a bit operator"),
            Op::Texture(lookup) => self.lookup(lookup, m.operand(value, 0)),
            Op::Alias(_) | Op::Combine | Op::ArrayLength => Err(broken("an operation was left unresolved")),
            _ => Ok(()),
        }
    }

    fn load(&self, place: Value) -> Result<()> {
        require(self.m.root(place).is_some() && !self.m.is_whole_block(place), "a load of a block or a value")
    }

    fn index(&self, whole: Value, index: Value) -> Result<()> {
        require(is_legal_index(self.m, self.profile, whole, index, |it| self.counts(it)), "a run-time index")
    }

    fn call(&mut self, callee: FunctionId) -> Result<()> {
        let depth = self.call_depths[self.function].max(self.call_depths[callee] + 1);
        self.call_depths[self.function] = depth;
        if depth > DEEPEST_CALL {
            return Err(too_much(self.profile, "calls are nested", DEEPEST_CALL).at(self.m[self.function].at));
        }
        Ok(())
    }

    fn lookup(&self, lookup: Lookup, texture: Value) -> Result<()> {
        let profile = self.profile;
        let image = self.m.types.as_image(self.m.ty(texture)).filter(|image| image.combined);
        let image = image.ok_or_else(|| Error::invalid("an image is used without a sampler"))?;
        require(profile.has_texture(image), "a kind of texture")?;
        let is_basic = lookup.access == if profile.samplers { Access::Sample } else { Access::Eval } && !lookup.offset;
        require(
            (profile.modern_textures || is_basic)
                && !matches!(lookup.access, Access::Gather(_) | Access::Levels)
                && (lookup.compare == image.shadow || lookup.access == Access::Size),
            "a kind of lookup",
        )
    }
}
