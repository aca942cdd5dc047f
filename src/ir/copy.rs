//! Copying code, with fresh values, labels and locals.

use rustc_hash::FxHashMap;

use super::*;

#[derive(Default)]
pub struct Copier {
    /// What each value or variable's place becomes. Fill in what is not to be copied as it is.
    pub values: FxHashMap<Value, Value>,
    labels: FxHashMap<Label, Label>,
    shares_locals: bool,
}

impl Copier {
    /// For a copy within the same function, which uses the same locals.
    pub fn in_place() -> Copier {
        Copier { shares_locals: true, ..Copier::default() }
    }

    /// A variable like another, named with a suffix. Uses of the original will use it.
    pub fn twin(&mut self, m: &mut Module, original: VariableId, suffix: &str) -> VariableId {
        let Variable { name, ty, storage, place, initializer, temporary, transient, relaxed, .. } = m[original];
        let name = if suffix.is_empty() || name.is_empty() { name } else { m.suffixed(name, suffix) };
        let twin = m.new_variable(name, ty, storage);
        m[twin] = Variable { initializer, temporary, transient, relaxed, ..m[twin] };
        self.values.insert(place, m[twin].place);
        twin
    }

    pub fn value(&mut self, m: &mut Module, value: Value) -> Value {
        match (self.values.get(&value), m.op(value)) {
            (Some(&copy), _) => copy,
            (None, Op::Alias(replacement)) => self.value(m, replacement),
            (None, Op::Variable(variable)) if !m[variable].storage.is_global() && !self.shares_locals => {
                let twin = self.twin(m, variable, "");
                m[twin].place
            }
            (None, _) => value,
        }
    }

    pub fn label(&mut self, m: &mut Module, label: Label) -> Label {
        *self.labels.entry(label).or_insert_with(|| m.labels.push(m.labels[label]))
    }

    /// Emits a copy of a statement.
    pub fn emit(&mut self, m: &mut Module, stmt: Stmt) {
        let stmt = match stmt {
            Stmt::Let(value) => return self.emit_value(m, value, m.op(value)),
            Stmt::For(label, id) => {
                let mut counter = m[id];
                let place = self.value(m, m[counter.variable].place);
                counter.variable = m.root(place).unwrap_or(counter.variable);
                counter.original = None;
                Stmt::For(self.label(m, label), m.counters.push(counter))
            }
            Stmt::Switch(label, selector) => Stmt::Switch(self.label(m, label), selector),
            Stmt::EndSwitch(label) => Stmt::EndSwitch(self.label(m, label)),
            Stmt::Loop(label) => Stmt::Loop(self.label(m, label)),
            Stmt::EndLoop(label) => Stmt::EndLoop(self.label(m, label)),
            Stmt::Block(label) => Stmt::Block(self.label(m, label)),
            Stmt::EndBlock(label) => Stmt::EndBlock(self.label(m, label)),
            Stmt::Exit(label) => Stmt::Exit(self.label(m, label)),
            Stmt::Continue(label) => Stmt::Continue(self.label(m, label)),
            other => other,
        };
        let stmt = m.map_uses(stmt, |m, used| self.value(m, used));
        m.push(stmt);
    }

    /// Emits a copy of a value, as the operation `op`.
    pub fn emit_value(&mut self, m: &mut Module, value: Value, op: Op) {
        m.at = m[value].at;
        let operands: Values =
            (0..m.operands(value).len()).map(|index| self.value(m, m.operand(value, index))).collect();
        let copy = m.build(op, m.ty(value), &operands);
        if copy > value && !m[copy].constant {
            m[copy].relaxed = m[value].relaxed;
        }
        self.values.insert(value, copy);
    }
}
