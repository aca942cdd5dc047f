//! Code that runs before and after the entry point's own.

use crate::ir::*;

#[derive(Default)]
pub struct Wrapper {
    before: Vec<Stmt>,
    after: Vec<Stmt>,
    has_stand_ins: bool,
}

impl Wrapper {
    pub fn before(&mut self, m: &mut Module, emit: impl FnOnce(&mut Module)) {
        append(&mut self.before, m, emit);
    }

    pub fn after(&mut self, m: &mut Module, emit: impl FnOnce(&mut Module)) {
        append(&mut self.after, m, emit);
    }

    /// Makes the code use a private global instead of `variable`, and gives its place. The caller connects the two,
    /// through a new interface variable.
    pub fn stand_in(&mut self, m: &mut Module, variable: VariableId, name: Name) -> Value {
        let Variable { ty, relaxed, storage, .. } = m[variable];
        let private = m.new_global(name, ty, Storage::Private);
        m[private].relaxed = relaxed;
        if storage == Storage::Output {
            m.mark_temporary(private);
        }
        self.substitute(m, variable, private);
        m[private].place
    }

    /// The two have one type. The old place becomes the new variable's, so no code has to change.
    pub fn substitute(&mut self, m: &mut Module, old: VariableId, new: VariableId) {
        let (used, fresh) = (m[old].place, m[new].place);
        (m[used].op, m[new].place) = (Op::Variable(new), used);
        (m[fresh].op, m[fresh].at, m[old].place) = (Op::Variable(old), m[used].at, fresh);
        m.forget_effects();
        self.has_stand_ins = true;
    }

    /// Returns whether anything changed.
    pub fn apply(self, m: &mut Module) -> bool {
        if self.before.is_empty() && self.after.is_empty() && !self.has_stand_ins {
            return false;
        }
        let entry = m.entry();
        let mut body = std::mem::take(&mut m[entry].body);
        if !self.after.is_empty() && body.contains(&Stmt::Return(None)) {
            let name = m.name("shade");
            let inner = m.functions.push(Function { name, body, at: m[entry].at, ..Function::default() });
            m.call_order.insert(m.call_order.len() - 1, inner);
            (body, _) = m.aside(|m| m.compute(Op::Call(inner), Type::VOID, &[]));
        }
        for part in [&self.before, &body, &self.after] {
            m.code.extend_from_slice(part);
        }
        m.finish_body(entry, body);
        true
    }
}

fn append(code: &mut Vec<Stmt>, m: &mut Module, emit: impl FnOnce(&mut Module)) {
    let start = m.code.len();
    emit(m);
    code.extend(m.code.drain(start..));
}
