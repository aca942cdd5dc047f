//! The medium precision that the module asks for, with `RelaxedPrecision`.

use crate::ir::*;

/// Settles which variables are medium, and lists the values to copy into full precision before they are used.
pub fn values_to_widen(m: &mut Module) -> Vec<Value> {
    let passed: Vec<VariableId> = m.computed().flat_map(|value| m.written_arguments(value)).collect();
    passed.into_iter().for_each(|variable| m[variable].relaxed = false);
    for variable in m.variables.iter_mut() {
        // Uniforms must match across stages, SkSL cannot pass a half for a float, and some drivers break medium arrays.
        variable.relaxed &=
            variable.ty.is(Scalar::Float) && !variable.storage.is_uniform() && !variable.storage.is_reference();
    }
    let (mut is_medium, mut widened) = (m.exprs.table(false), Vec::new());
    m.variables.iter().for_each(|variable| is_medium[variable.place] = variable.relaxed);
    for value in m.computed() {
        let mut inputs =
            m.operands(value).iter().filter(|&&operand| !m[operand].constant && m.ty(operand).is(Scalar::Float));
        let first = inputs.clone().next().filter(|_| inputs.all(|&operand| is_medium[operand]));
        let only_moves =
            m.op(value).is_access() || matches!(m.op(value), Op::Load | Op::Call(_) | Op::Texture(_) | Op::Compare(_));
        match first {
            Some(&operand) if !only_moves && !m[value].relaxed => widened.push(operand),
            _ => is_medium[value] = first.is_some() || m[value].relaxed,
        }
    }
    widened.iter().for_each(|&value| m[value].relaxed = false);
    widened
}
