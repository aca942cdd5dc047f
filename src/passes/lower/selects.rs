//! Rewrites the selects that `?:` cannot express.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

pub fn lower_selects(m: &mut Module, profile: &Profile) -> Result<()> {
    m.rewrite_values(|m, value| matches!(m.op(value), Op::Select), |m, value| Ok(lower(m, profile, value)))
}

fn lower(m: &mut Module, profile: &Profile, select: Value) -> Value {
    let (ty, [condition, a, b]) = (m.ty(select), [0, 1, 2].map(|index| m.operand(select, index)));
    if ty.scalar().is_none() {
        let result = m.transient(ty);
        // With an `else`, it would be a fork for SwiftShader.
        m.store(result, b);
        m.guard(condition, Stmt::Store(result, a));
        return m.load(result);
    }
    if m.ty(condition) == Type::BOOL || (profile.boolean_mix && ty.is(Scalar::Float)) {
        return select;
    }
    // An arithmetic `mix` would let infinity or NaN through from the side that is not chosen.
    m.each_component(ty, |m, index| {
        let [condition, a, b] = [condition, a, b].map(|vector| m.part(vector, index));
        m.select(condition, a, b)
    })
}
