//! Makes a global that only the entry point uses into one of its locals.

use crate::ir::*;

/// Returns whether there was any.
pub fn localize_globals(m: &mut Module) -> bool {
    let entry = m.entry();
    m.call_order.pop();
    let shared = m.used_variables();
    m.call_order.push(entry);
    let is_own = |m: &Module, variable: VariableId| m[variable].storage == Storage::Private && !shared[variable];
    let (own, others): (Vec<_>, Vec<_>) = m.globals.iter().partition(|&&variable| is_own(m, variable));
    m.globals = others;
    let (initializers, ()) = m.aside(|m| {
        for &variable in &own {
            m[variable].storage = Storage::Local;
            if let Some(value) = m[variable].initializer.take() {
                m.write(variable, value);
            }
        }
    });
    m[entry].body.splice(..0, initializers);
    m.uses |= Uses::TEMPORARY;
    !own.is_empty()
}
