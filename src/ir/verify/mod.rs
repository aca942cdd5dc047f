//! Checks the IR's own rules, whatever the target. Tests and debug builds run it after every pass.

#[cfg(test)]
mod tests;
mod typing;

use super::*;

/// The rule that is broken, and the word offset at which.
pub type Verdict = Result<(), (String, u32)>;

/// These tell the first passes what the reader built. Later passes change operands without keeping them up.
const OF_THE_READER: Uses =
    Uses::PARTIAL_COPY.union(Uses::FAR_ARGUMENT).union(Uses::WHOLE_BLOCK).union(Uses::SCALARIZED);

#[derive(Clone, Copy, PartialEq)]
enum Computed {
    AtEachUse,
    /// By a `Let` that has not been met yet.
    Later,
    In(FunctionId),
}

struct Verifier<'a> {
    m: &'a Module,
    function: FunctionId,
    values: Arena<Value, Computed>,
    /// The function that each local, parameter or counter belongs to.
    owners: Arena<VariableId, Option<FunctionId>>,
    /// Globals that are declared, and counters whose loop is open.
    is_in_scope: Arena<VariableId, bool>,
    is_defined: Arena<FunctionId, bool>,
    /// What opened each label, once it has been.
    openings: Arena<Label, Option<Stmt>>,
    is_open: Arena<Label, bool>,
    /// The open constructs. An `if` that is in its second arm is `Else`.
    open: Vec<Stmt>,
    /// Constants are shared, and may be large.
    is_sound_constant: Arena<Value, bool>,
    at: u32,
}

impl Module {
    pub fn verify(&self) -> Verdict {
        let mut verifier = Verifier {
            m: self,
            function: self.entry(),
            values: self.exprs.table(Computed::AtEachUse),
            owners: self.variables.table(None),
            is_in_scope: self.variables.table(false),
            is_defined: self.functions.table(false),
            openings: self.labels.table(None),
            is_open: self.labels.table(false),
            open: Vec::new(),
            is_sound_constant: self.exprs.table(false),
            at: 0,
        };
        verifier.require(self.code.is_empty(), "code was emitted and left out of every body")?;
        self.computed().for_each(|value| verifier.values[value] = Computed::Later);
        self.globals.iter().try_for_each(|&variable| verifier.global(variable))?;
        self.call_order.iter().try_for_each(|&function| verifier.body(function))
    }
}

impl Verifier<'_> {
    fn require(&self, holds: bool, fault: &str) -> Verdict {
        if holds { Ok(()) } else { Err((fault.to_owned(), self.at)) }
    }

    fn require_recorded(&self, uses: Uses) -> Verdict {
        match uses - OF_THE_READER - self.m.uses {
            missing if missing.is_empty() => Ok(()),
            missing => Err((format!("{missing:?} is not recorded"), self.at)),
        }
    }

    fn global(&mut self, variable: VariableId) -> Verdict {
        let Variable { storage, initializer, ty, .. } = self.m[variable];
        self.require(storage.is_global() && !self.is_in_scope[variable], "a global is not one, or is listed twice")?;
        let is_opaque = self.m.types.holds(ty, Holds::OPAQUE);
        self.require(!is_opaque || storage == Storage::Uniform, "a texture is not a uniform")?;
        self.is_in_scope[variable] = true;
        let Some(value) = initializer else { return Ok(()) };
        self.require(self.m[value].constant && self.m.ty(value) == ty, "an initialiser does not fit")
    }

    fn body(&mut self, function: FunctionId) -> Verdict {
        let (m, Function { parameters, body, effects, at, .. }) = (self.m, &self.m[function]);
        (self.function, self.at) = (function, *at);
        for &parameter in parameters {
            let is_new = self.owners[parameter].replace(function).is_none();
            self.require(is_new && m[parameter].storage.is_parameter(), "a parameter is not one, or is shared")?;
        }
        body.iter().try_for_each(|&stmt| self.statement(stmt))?;
        self.require(self.open.is_empty(), "a construct is not closed")?;
        if let Some(effects) = effects.filter(|_| !m.forwarded && function != m.entry()) {
            let missing = m.effects_of_body(function) - effects - Effects::TAKES_REFERENCES;
            self.require(missing.is_empty(), "a function does more than its effects say")?;
        }
        self.is_defined[function] = true;
        Ok(())
    }

    fn statement(&mut self, stmt: Stmt) -> Verdict {
        let m = self.m;
        self.require_recorded(Uses::of_statement(stmt))?;
        m.used_by(stmt).try_for_each(|used| self.used(used))?;
        let is_value = |value: Value, ty: Type| m.ty(value) == ty && m.root(value).is_none();
        match stmt {
            Stmt::Let(value) => {
                self.require(self.values[value] == Computed::Later || m.forwarded, "a value has two `Let`s")?;
                self.require(!m.forwarded || matches!(m.op(value), Op::Call(_)), "a `Let` is left after forwarding")?;
                self.expression(value)?;
                m.operands(value).iter().try_for_each(|&operand| self.used(operand))?;
                self.values[value] = Computed::In(self.function);
                Ok(())
            }
            Stmt::Store(place, value) => {
                let storage = m.root(place).map(|variable| m[variable].storage);
                // A module may write to a uniform through a parameter, which is refused later.
                let is_writable = storage.is_some_and(|it| !matches!(it, Storage::Constant | Storage::Counter));
                self.require(is_writable && is_value(value, m.ty(place)), "a store does not fit")
            }
            Stmt::Declare(variable, value) => {
                let fits = value.is_none_or(|value| is_value(value, m[variable].ty));
                self.require(fits && m[variable].storage == Storage::Local, "a declaration does not fit")
            }
            Stmt::Return(value) => {
                let result = m[self.function].result;
                self.require(value.map_or(result == Type::VOID, |it| is_value(it, result)), "a return does not fit")
            }
            Stmt::If(condition) => self.open(stmt, is_value(condition, Type::BOOL)),
            Stmt::Switch(_, selector) => {
                self.open(stmt, is_value(selector, Type::INT) || is_value(selector, Type::UINT))
            }
            Stmt::For(_, id) => {
                let Variable { ty, storage, .. } = m[m[id].variable];
                self.is_in_scope[m[id].variable] = true;
                let fits = m.used_by(stmt).chain([m[id].step]).all(|value| is_value(value, ty));
                self.open(stmt, fits && storage == Storage::Counter && m.bits(m[id].step).is_some())
            }
            Stmt::Loop(_) | Stmt::Block(_) => self.open(stmt, true),
            Stmt::Else => {
                let opening = self.open.pop();
                self.open.push(stmt);
                self.require(matches!(opening, Some(Stmt::If(_))), "an `else` has no `if`")
            }
            Stmt::Case(_) | Stmt::Default => {
                self.require(matches!(self.open.last(), Some(Stmt::Switch(..))), "a case is not directly in a switch")
            }
            Stmt::EndIf | Stmt::EndSwitch(_) | Stmt::EndLoop(_) | Stmt::EndBlock(_) => self.close(stmt),
            Stmt::Exit(label) => self.require(self.is_open[label], "a jump is outside its construct"),
            Stmt::Continue(label) => {
                let is_loop = self.openings[label].is_some_and(Stmt::opens_loop);
                self.require(self.is_open[label] && is_loop, "a jump is outside its construct")
            }
            Stmt::Discard | Stmt::Demote => Ok(()),
        }
    }

    fn open(&mut self, stmt: Stmt, is_well_typed: bool) -> Verdict {
        self.open.push(stmt);
        if let Some(label) = stmt.label() {
            self.require(self.openings[label].is_none(), "a label is used twice")?;
            (self.openings[label], self.is_open[label]) = (Some(stmt), true);
        }
        self.require(is_well_typed, "a construct's header does not fit")
    }

    fn close(&mut self, stmt: Stmt) -> Verdict {
        let opening = self.open.pop();
        let expected = match opening {
            Some(Stmt::If(_) | Stmt::Else) => Some(Stmt::EndIf),
            Some(Stmt::Switch(label, _)) => Some(Stmt::EndSwitch(label)),
            Some(Stmt::Loop(label) | Stmt::For(label, _)) => Some(Stmt::EndLoop(label)),
            Some(Stmt::Block(label)) => Some(Stmt::EndBlock(label)),
            _ => None,
        };
        if let Some(Stmt::For(_, id)) = opening {
            self.is_in_scope[self.m[id].variable] = false;
        }
        opening.and_then(Stmt::label).into_iter().for_each(|label| self.is_open[label] = false);
        self.require(expected == Some(stmt), "an end does not match its opening")
    }

    /// Checks a value where it is used, with all that is computed there.
    fn used(&mut self, value: Value) -> Verdict {
        let mut pending = Values::from_slice(&[value]);
        while let Some(value) = pending.pop() {
            match self.values[value] {
                Computed::AtEachUse if self.is_sound_constant[value] => {}
                Computed::AtEachUse => {
                    self.expression(value)?;
                    self.is_sound_constant[value] = self.m[value].constant;
                    pending.extend_from_slice(self.m.operands(value));
                }
                computed => {
                    self.require(!matches!(self.m.op(value), Op::Alias(_)), "a replaced value is still used")?;
                    self.require(computed == Computed::In(self.function), "a value is used before its `Let`")?
                }
            }
        }
        Ok(())
    }

    /// Checks one operation, but not its operands' own.
    fn expression(&mut self, value: Value) -> Verdict {
        let (m, op) = (self.m, self.m.op(value));
        self.at = m[value].at;
        match op {
            Op::Alias(_) => return self.require(false, "a replaced value is still used"),
            Op::Variable(variable) => {
                // Passes redirect a variable by changing its place. Only coalescing leaves it with several.
                self.require(m.forwarded || m[variable].place == value, "a variable has a second place")?;
                self.variable(variable)?
            }
            Op::Call(callee) => self.require(self.is_defined[callee], "a callee is not before its caller")?,
            _ => {}
        }
        if !typing::is_well_typed(m, value) {
            return Err((format!("the operands or the type of {op:?} do not fit"), self.at));
        }
        self.require_recorded(m.uses_of(op, m.ty(value), m.operands(value)))
    }

    fn variable(&mut self, variable: VariableId) -> Verdict {
        let storage = self.m[variable].storage;
        let is_visible = match storage {
            Storage::Local => *self.owners[variable].get_or_insert(self.function) == self.function,
            _ if storage.is_parameter() => self.owners[variable] == Some(self.function),
            _ => self.is_in_scope[variable],
        };
        if is_visible {
            return Ok(());
        }
        Err((format!("the {storage:?} variable `{}` is out of scope", self.m.text(self.m[variable].name)), self.at))
    }
}
