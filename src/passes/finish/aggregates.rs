//! Lowers arrays as values, for targets that can only index them, and initialisers that are not constant there.
//!
//! ```text
//! a = b;              =>   for (int n = 0; n < 8; n++) a[n] = b[n];
//! float[2] f() ...    =>   void f(out float result[2]) ...
//! ```

use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::lower::indices::takes_only_constants;
use crate::targets::Profile;

/// A longer array is copied by a loop.
const MOST_UNROLLED: u32 = 4;

struct Lowering<'a> {
    profile: &'a Profile,
    /// For each function that returned an array, the parameter that takes it now.
    results: Arena<FunctionId, Option<VariableId>>,
}

pub fn lower_aggregates(m: &mut Module, profile: &Profile) -> Result<()> {
    let mut lowering = Lowering { profile, results: m.functions.table(None) };
    let mut initializers = Vec::new();
    for index in 0..m.globals.len() {
        let variable = m.globals[index];
        if let Some(value) = m[variable].initializer.filter(|_| !m[variable].storage.is_uniform())
            && (lowering.needs_parts(m, value) || (m.uses(Uses::NOT_FINITE) && !is_finite(m, value)))
        {
            (m[variable].initializer, m[variable].storage) = (None, Storage::Private);
            initializers.push((variable, value));
        }
    }
    let has_arrays = m.uses(Uses::ARRAY_VALUE);
    let has_zero =
        || m.statements().any(|stmt| matches!(stmt, Stmt::Store(_, value) if matches!(m.op(value), Op::Zero)));
    if initializers.is_empty() && (!has_arrays || (profile.array_values && !has_zero())) {
        return Ok(());
    }
    let read = variables_read(m, !initializers.is_empty());
    let stores = initializers
        .iter()
        .filter(|(variable, _)| read[*variable])
        .map(|&(variable, value)| Stmt::Store(m[variable].place, value));
    m.prepend_to_entry(&stores.collect::<Vec<_>>());
    for function in m.call_order.clone() {
        if lowering.is_unassignable(m, m[function].result) {
            let result = m.named_variable("result", m[function].result, Storage::Reference);
            m[function].parameters.push(result);
            (m[function].result, lowering.results[function]) = (Type::VOID, Some(result));
        }
        let body = m.take_body(function);
        for &stmt in &body {
            lowering.statement(m, function, stmt)?;
        }
        m.finish_body(function, body);
    }
    Ok(())
}

fn variables_read(m: &Module, needed: bool) -> Arena<VariableId, bool> {
    let mut read = m.variables.table(false);
    for stmt in m.statements().filter(|_| needed) {
        m.trees_of(stmt).for_each(|tree| m.each_variable(tree, &mut |variable| read[variable] = true));
    }
    read
}

fn is_finite(m: &Module, constant: Value) -> bool {
    m.number(constant).is_none_or(f64::is_finite) && m.operands(constant).iter().all(|&part| is_finite(m, part))
}

/// Whether evaluating `value` may look at `variable`.
fn may_read(m: &Module, value: Value, variable: VariableId) -> bool {
    match m.op(value) {
        _ if m[value].constant => false,
        Op::Variable(found) => found == variable,
        Op::Call(_) if m[variable].storage.is_global() => true,
        _ => m.operands(value).iter().any(|&operand| may_read(m, operand, variable)),
    }
}

/// The same part, by indices that no longer depend on `variable`.
fn with_settled_indices(m: &mut Module, part: Value, variable: VariableId) -> Value {
    if !m.op(part).is_access() && m.op(part) != Op::Load {
        return part;
    }
    let mut operands = Values::from_slice(m.operands(part));
    operands[0] = with_settled_indices(m, operands[0], variable);
    if let Some(index) = operands.get_mut(1).filter(|index| may_read(m, **index, variable)) {
        let settled = m.transient(m.ty(*index));
        m.store(settled, *index);
        *index = m.load(settled);
    }
    if operands[..] == *m.operands(part) { part } else { m.node(m.op(part), m.ty(part), &operands) }
}

impl Lowering<'_> {
    fn is_unassignable(&self, m: &Module, ty: Type) -> bool {
        !self.profile.array_values && m.types.holds(ty, Holds::ARRAY)
    }

    fn needs_parts(&self, m: &Module, value: Value) -> bool {
        let is_long_zero = matches!(m.op(value), Op::Zero)
            && m.types.holds(m.ty(value), Holds::ARRAY)
            && m.types.summary(m.ty(value)).slots > 16;
        is_long_zero || self.is_unassignable(m, m.ty(value))
    }

    fn statement(&self, m: &mut Module, function: FunctionId, stmt: Stmt) -> Result<()> {
        match (stmt, self.results[function]) {
            (Stmt::Store(place, value), _) => {
                let place = self.nameable(m, place)?;
                self.store(m, place, value)?;
            }
            (Stmt::Return(Some(value)), Some(result)) => {
                self.store(m, m[result].place, value)?;
                m.push(Stmt::Return(None));
            }
            (Stmt::Let(call), _) if self.is_unassignable(m, m.ty(call)) => drop(self.nameable(m, call)?),
            (Stmt::Let(call), _) => {
                let call = self.nameable(m, call)?;
                m.push(Stmt::Let(call));
            }
            _ => {
                let mut outcome = Ok(());
                let stmt = m.map_uses(stmt, |m, used| {
                    self.nameable(m, used).map_err(|error| outcome = Err(error)).unwrap_or(used)
                });
                m.push(stmt);
                outcome?;
            }
        }
        Ok(())
    }

    fn is_new_array(&self, m: &Module, value: Value) -> bool {
        self.is_unassignable(m, m.ty(value)) && matches!(m.op(value), Op::Construct | Op::Zero | Op::Call(_))
    }

    fn makes_array(&self, m: &Module, tree: Value) -> bool {
        let core = m.under_parts(tree);
        !matches!(m.op(core), Op::Variable(_) | Op::Literal(_))
            && (self.is_new_array(m, core) || m.operands(core).iter().any(|&operand| self.makes_array(m, operand)))
    }

    /// The tree with every array that is not in a variable put into one first.
    fn nameable(&self, m: &mut Module, value: Value) -> Result<Value> {
        if self.is_new_array(m, value) {
            let place = m.transient(m.ty(value));
            self.assign(m, place, value)?;
            return Ok(m.load(place));
        }
        if self.profile.array_values || m[value].constant || !self.makes_array(m, value) {
            Ok(value)
        } else {
            self.with_nameable_operands(m, value)
        }
    }

    fn with_nameable_operands(&self, m: &mut Module, value: Value) -> Result<Value> {
        let mut operands = Values::from_slice(m.operands(value));
        for operand in &mut operands {
            *operand = self.nameable(m, *operand)?;
        }
        Ok(if operands[..] == *m.operands(value) { value } else { m.node(m.op(value), m.ty(value), &operands) })
    }

    fn store(&self, m: &mut Module, place: Value, value: Value) -> Result<()> {
        m.at = m[value].at;
        let Some(variable) = m.root(place).filter(|_| self.needs_parts(m, value)) else {
            return self.assign(m, place, value);
        };
        // A part that is stored early must change neither what a later part reads, nor where it goes.
        let value = if may_read(m, value, variable) { self.nameable(m, value)? } else { value };
        let [place, value] = [place, value].map(|tree| with_settled_indices(m, tree, variable));
        self.assign(m, place, value)
    }

    fn assign(&self, m: &mut Module, place: Value, value: Value) -> Result<()> {
        let ty = m.ty(value);
        if !self.needs_parts(m, value) {
            let value = self.nameable(m, value)?;
            m.store(place, value);
            return Ok(());
        }
        let value = if matches!(m.op(value), Op::Construct) { value } else { self.with_nameable_operands(m, value)? };
        if let Op::Call(_) = m.op(value) {
            let arguments: Values = m.operands(value).iter().copied().chain([place]).collect();
            let call = m.node(m.op(value), Type::VOID, &arguments);
            m.push(Stmt::Let(call));
            return Ok(());
        }
        let count = m.types.part_count(ty);
        let is_fixed = matches!(m.op(place), Op::Variable(variable) if takes_only_constants(m, variable));
        if m.types.as_array(ty).is_some() && count > MOST_UNROLLED && m.op(value) != Op::Construct && !is_fixed {
            let label = m.new_label();
            let counter = m.open_counted_loop(label, "n", count);
            let index = m.read(counter);
            let (place, value) = (m.index(place, index), m.index(value, index));
            self.assign(m, place, value)?;
            m.push(Stmt::EndLoop(label));
            return Ok(());
        }
        m.afford(count as usize)?;
        (0..count).try_for_each(|index| {
            let (place, value) = (m.part(place, index), m.part(value, index));
            self.assign(m, place, value)
        })
    }
}
