//! What calling each function does besides giving a result.

use bitflags::bitflags;

use super::*;

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Effects: u8 {
        const READS_GLOBALS = 1;
        const WRITES_GLOBALS = 1 << 1;
        const TAKES_REFERENCES = 1 << 2;
        const DISCARDS = 1 << 3;
        const DEMOTES = 1 << 4;
        const DERIVATIVES = 1 << 5;
        /// It samples a texture at an implicit level, which also needs the neighbouring pixels.
        const SAMPLES = 1 << 6;
        const LOOPS = 1 << 7;

        const TOUCHES_GLOBALS = Self::READS_GLOBALS.bits() | Self::WRITES_GLOBALS.bits();
        const NEEDS_NEIGHBOURS = Self::DERIVATIVES.bits() | Self::SAMPLES.bits();
        /// The call must run exactly where it stands.
        const IMPURE = Self::WRITES_GLOBALS.bits() | Self::TAKES_REFERENCES.bits() | Self::DISCARDS.bits()
            | Self::DEMOTES.bits();
    }
}

/// How many values the two arms of a `?:` may compute.
pub const LONGEST_CHOICE: usize = 36;

impl Module {
    /// Works out the effects of each function that may be called, unless they are known. Before forwarding.
    pub fn learn_effects(&mut self) {
        for index in 0..self.call_order.len().saturating_sub(1) {
            let function = self.call_order[index];
            if self[function].effects.is_none() {
                self[function].effects = Some(self.effects_of_body(function));
            }
        }
    }

    /// For passes that may add to them, and those that need them exact.
    pub fn forget_effects(&mut self) {
        self.functions.iter_mut().for_each(|function| function.effects = None);
    }

    /// Works out the exact effects of every function, the entry point too.
    pub fn relearn_effects(&mut self) {
        self.forget_effects();
        self.learn_effects();
        let entry = self.entry();
        self[entry].effects = Some(self.effects_of_body(entry));
    }

    #[inline]
    pub fn effects(&self, function: FunctionId) -> Effects {
        self[function].effects.unwrap_or(Effects::all())
    }

    pub(super) fn effects_of_body(&self, function: FunctionId) -> Effects {
        let mut effects = self[function].body.iter().fold(Effects::empty(), |all, &stmt| all | self.effects_of(stmt));
        effects.set(Effects::TAKES_REFERENCES, self.takes_references(function));
        effects
    }

    pub fn takes_references(&self, function: FunctionId) -> bool {
        self[function].parameters.iter().any(|&parameter| self[parameter].storage.is_reference())
    }

    #[inline(always)]
    pub fn effects_of(&self, stmt: Stmt) -> Effects {
        let global = |place: Value, effects: Effects| match self.root(place) {
            Some(variable) if self[variable].storage.is_mutable_global() => effects,
            _ => Effects::empty(),
        };
        match stmt {
            Stmt::Let(value) => match self.op(value) {
                Op::Load => global(self.source(value), Effects::READS_GLOBALS),
                Op::Derivative(_) => Effects::DERIVATIVES,
                Op::Texture(lookup) if lookup.needs_derivatives() => Effects::SAMPLES,
                Op::Call(callee) => {
                    let passed =
                        self.operands(value).iter().map(|&argument| global(argument, Effects::TOUCHES_GLOBALS));
                    self.effects(callee) | passed.collect::<Effects>()
                }
                _ => Effects::empty(),
            },
            Stmt::Store(place, _) => global(place, Effects::WRITES_GLOBALS),
            Stmt::Discard => Effects::DISCARDS,
            Stmt::Demote => Effects::DEMOTES,
            Stmt::Loop(_) | Stmt::For(..) => Effects::LOOPS,
            _ => Effects::empty(),
        }
    }

    /// Whether a statement in an arm of an `if` may just as well run before it.
    #[inline]
    pub fn can_run_anyway(&self, stmt: Stmt, in_loop: bool) -> bool {
        let Stmt::Let(value) = stmt else { return false };
        match self.op(value) {
            Op::Texture(lookup) => !lookup.needs_derivatives(),
            Op::Derivative(_) => false,
            Op::Call(callee) => self.effects(callee).difference(Effects::READS_GLOBALS).is_empty(),
            // An index that a loop always runs is taken as proof of the loop's length.
            Op::Index => !in_loop || self[self.operand(value, 1)].constant,
            _ => true,
        }
    }

    /// The variables that a call may write through its arguments.
    pub fn written_arguments(&self, call: Value) -> impl Iterator<Item = VariableId> + '_ {
        let parameters = if let Op::Call(callee) = self.op(call) { &self[callee].parameters[..] } else { &[] };
        let passed = parameters.iter().zip(self.operands(call));
        passed
            .filter(|&(&parameter, _)| self[parameter].storage.is_reference())
            .filter_map(|(_, &place)| self.root(place))
    }
}
