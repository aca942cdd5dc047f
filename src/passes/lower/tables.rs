//! Gives each constant array one global, so that it is written out once and can be indexed.

use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::ir::*;

/// A constant with more scalars than this is not repeated at each store.
const LARGEST_REPEATED: u32 = 16;

pub fn hoist_tables(m: &mut Module) -> Result<()> {
    let is_table = |m: &Module, value: Value| {
        let summary = || m.types.summary(m.ty(value));
        m[value].constant
            && m.ty(value).scalar().is_none()
            && (summary().holds.contains(Holds::ARRAY) || summary().slots > LARGEST_REPEATED)
    };
    if !m.exprs.handles().any(|value| is_table(m, value)) {
        return Ok(());
    }
    let mut stores: FxHashMap<Value, u32> = FxHashMap::default();
    for stmt in m.statements() {
        if let Stmt::Store(_, value) = stmt
            && is_table(m, value)
        {
            *stores.entry(value).or_default() += 1;
        }
    }
    let names: FxHashMap<Value, Name> = m.value_names.iter().copied().collect();
    let mut tables: FxHashMap<Value, VariableId> = FxHashMap::default();
    let mut table = |m: &mut Module, value: Value| {
        let variable = *tables.entry(value).or_insert_with(|| {
            let name = names.get(&value).copied().unwrap_or_else(|| m.name("table"));
            let variable = m.new_global(name, m.ty(value), Storage::Constant);
            m[variable].initializer = Some(value);
            variable
        });
        m.read(variable)
    };
    m.rewrite(|m, _, stmt| {
        let stmt = match stmt {
            Stmt::Let(value) if m.operands(value).iter().any(|&operand| is_table(m, operand)) => {
                let mut operands = Values::from_slice(m.operands(value));
                operands
                    .iter_mut()
                    .for_each(|operand| *operand = if is_table(m, *operand) { table(m, *operand) } else { *operand });
                let new = m.build(m.op(value), m.ty(value), &operands);
                m.replace(value, new);
                return Ok(());
            }
            Stmt::Store(_, value) if matches!(m.op(value), Op::Zero) || stores.get(&value) == Some(&1) => stmt,
            _ => m.map_uses(stmt, |m, used| if is_table(m, used) { table(m, used) } else { used }),
        };
        m.push(stmt);
        Ok(())
    })
}
