//! Gives each constant array one global, so that it is written out once and can be indexed.

use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::ir::*;

pub fn hoist_tables(m: &mut Module) -> Result<()> {
    let mut stores: FxHashMap<Value, u32> = FxHashMap::default();
    for stmt in m.statements() {
        if let Stmt::Store(_, value) = stmt
            && m.is_table(value)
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
    let concerns = |m: &Module, stmt| match stmt {
        Stmt::Let(value) => m.operands(value).iter().any(|&operand| m.is_table(operand)),
        _ => m.used_by(stmt).any(|used| m.is_table(used)),
    };
    m.rewrite(concerns, |m, _, stmt| {
        let stmt = match stmt {
            Stmt::Let(value) => {
                let mut operands = Values::from_slice(m.operands(value));
                operands
                    .iter_mut()
                    .for_each(|operand| *operand = if m.is_table(*operand) { table(m, *operand) } else { *operand });
                let new = m.build(m.op(value), m.ty(value), &operands);
                m.replace(value, new);
                return Ok(());
            }
            Stmt::Store(_, value) if matches!(m.op(value), Op::Zero) || stores.get(&value) == Some(&1) => stmt,
            _ => m.map_uses(stmt, |m, used| if m.is_table(used) { table(m, used) } else { used }),
        };
        m.push(stmt);
        Ok(())
    })
}
