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

impl Module {
    /// The effects of each function, before forwarding.
    pub fn effects(&self) -> Arena<FunctionId, Effects> {
        let mut all = self.functions.table(Effects::empty());
        for &function in &self.call_order {
            let mut effects = self[function].body.iter().map(|&stmt| self.effects_of(stmt, &all)).collect::<Effects>();
            let by_reference =
                self[function].parameters.iter().any(|&parameter| self[parameter].storage.is_reference());
            effects.set(Effects::TAKES_REFERENCES, by_reference);
            all[function] = effects;
        }
        all
    }

    /// The effects of the functions that may be called. The entry point's are left out, which saves a sweep.
    pub fn callee_effects(&mut self) -> Arena<FunctionId, Effects> {
        let entry = self.call_order.pop();
        let effects = self.effects();
        self.call_order.extend(entry);
        effects
    }

    #[inline]
    pub fn effects_of(&self, stmt: Stmt, callees: &Arena<FunctionId, Effects>) -> Effects {
        let global = |place: Value, effects: Effects| match self.root(place) {
            Some(variable) if self[variable].storage.is_mutable_global() => effects,
            _ => Effects::empty(),
        };
        match stmt {
            Stmt::Let(value) => match self.op(value) {
                Op::Load => global(self.operand(value, 0), Effects::READS_GLOBALS),
                Op::Derivative(_) => Effects::DERIVATIVES,
                Op::Texture(lookup) if lookup.needs_derivatives() => Effects::SAMPLES,
                Op::Call(callee) => {
                    let passed =
                        self.operands(value).iter().map(|&argument| global(argument, Effects::TOUCHES_GLOBALS));
                    callees[callee] | passed.collect::<Effects>()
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

    /// The variables that a call may write through its arguments.
    pub fn written_arguments(&self, call: Value) -> impl Iterator<Item = VariableId> + '_ {
        let parameters = if let Op::Call(callee) = self.op(call) { &self[callee].parameters[..] } else { &[] };
        let passed = parameters.iter().zip(self.operands(call));
        passed
            .filter(|&(&parameter, _)| self[parameter].storage.is_reference())
            .filter_map(|(_, &place)| self.root(place))
    }
}
