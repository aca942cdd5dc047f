//! Finds the bit operations of which only the lowest bits are ever read, as in `(x ^ y) & 255`.

use rustc_hash::FxHashMap;

use crate::ir::*;

/// For each such operation, a mask of those bits.
pub fn wanted_bits(m: &Module) -> FxHashMap<Value, u32> {
    let cuts: Vec<(Value, u32)> = m.computed().filter_map(|value| cut(m, value)).collect();
    let mut wanted = FxHashMap::default();
    if cuts.is_empty() {
        return wanted;
    }
    let mut uses = m.exprs.table(0u8);
    let mut count = |used: Value| uses[used] = uses[used].saturating_add(1);
    for stmt in m.statements() {
        match stmt {
            Stmt::Let(value) => m.operands(value).iter().copied().for_each(&mut count),
            _ => m.used_by(stmt).for_each(&mut count),
        }
    }
    let mut pending = cuts;
    while let Some((value, mask)) = pending.pop() {
        if uses[value] == 1 && joins_variables(m, value) {
            wanted.insert(value, mask);
            pending.extend(m.operands(value).iter().map(|&operand| (operand, mask)));
        }
    }
    wanted
}

fn joins_variables(m: &Module, value: Value) -> bool {
    matches!(m.op(value), Op::And | Op::Or | Op::Xor) && m.operands(value).iter().all(|&operand| !m[operand].constant)
}

/// The operation whose upper bits `value` throws away, and a mask of the rest.
fn cut(m: &Module, value: Value) -> Option<(Value, u32)> {
    let (op @ (Op::And | Op::Mod | Op::Modulo), &[whole, by]) = (m.op(value), m.operands(value)) else { return None };
    let by = m.repeated_bits(by).filter(|_| joins_variables(m, whole))?;
    match op {
        Op::And => Some((whole, bits_up_to(by))),
        _ => (by.is_power_of_two() && by < 1 << 31).then(|| (whole, by - 1)),
    }
}
