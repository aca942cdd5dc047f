//! Lowers `discard` where the target has none, and demotion everywhere.
//!
//! Without `discard`, `main` returns transparent black, and any other function raises a flag and returns. Demotion
//! raises the flag and runs on, if anything might still need the pixel for its derivatives.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

pub fn lower_discard(m: &mut Module, profile: &Profile) -> Result<()> {
    m.relearn_effects();
    let (entry, effects) = (m.entry(), m.functions.map(|function| function.effects.unwrap_or_default()));
    let needs_neighbours = profile.derivatives && effects[entry].intersects(Effects::NEEDS_NEIGHBOURS);
    let is_deferred = effects[entry].contains(Effects::DEMOTES) && needs_neighbours;
    let leaving = if is_deferred { Effects::DISCARDS } else { Effects::DISCARDS | Effects::DEMOTES };
    let callees_leave = m.call_order.iter().any(|&function| function != entry && effects[function].intersects(leaving));
    let flag = (is_deferred || (callees_leave && !profile.discard)).then(|| {
        let (name, lowered) = (m.name("discarded"), m.bool(false));
        let flag = m.new_global(name, Type::BOOL, Storage::Private);
        m[flag].initializer = Some(lowered);
        flag
    });
    if is_deferred && m[entry].result == Type::VOID {
        m[entry].body.push(Stmt::Return(None));
    }
    let raise = |m: &mut Module| {
        let raised = m.bool(true);
        flag.into_iter().for_each(|flag| m.write(flag, raised));
    };
    let leave = |m: &mut Module, function: FunctionId| match profile.discard {
        true => Stmt::Discard,
        false => m.return_anything(m[function].result),
    };
    let leave_if_raised = |m: &mut Module, function: FunctionId| {
        if let Some(flag) = flag {
            let (is_raised, stmt) = (m.read(flag), leave(m, function));
            m.guard(is_raised, stmt);
        }
    };
    m.forget_effects();
    let concerns = |m: &Module, stmt| match stmt {
        Stmt::Let(call) => {
            !profile.discard && matches!(m.op(call), Op::Call(callee) if effects[callee].intersects(leaving))
        }
        _ => matches!(stmt, Stmt::Discard | Stmt::Demote | Stmt::Return(_)),
    };
    m.rewrite(concerns, |m, function, stmt| {
        match stmt {
            Stmt::Demote if is_deferred => raise(m),
            Stmt::Discard | Stmt::Demote => {
                if !profile.discard && function != entry {
                    raise(m);
                }
                let stmt = leave(m, function);
                m.push(stmt);
            }
            Stmt::Return(_) if is_deferred && function == entry => {
                leave_if_raised(m, function);
                m.push(stmt);
            }
            Stmt::Let(_) => {
                m.push(stmt);
                leave_if_raised(m, function);
            }
            _ => m.push(stmt),
        }
        Ok(())
    })
}
