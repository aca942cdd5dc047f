//! Makes a global that only the entry point uses into one of its locals.

use crate::ir::*;

/// Returns whether there was any.
pub fn localize_globals(m: &mut Module) -> bool {
    let entry = m.entry();
    m.call_order.pop();
    let shared = m.used_variables();
    m.call_order.push(entry);
    let (mut initializers, mut is_any) = (Vec::new(), false);
    for &variable in &m.take_globals() {
        if m[variable].storage != Storage::Private || shared[variable] {
            m.globals.push(variable);
            continue;
        }
        (m[variable].storage, is_any) = (Storage::Local, true);
        initializers.extend(m[variable].initializer.take().map(|value| Stmt::Store(m[variable].place, value)));
    }
    m.prepend_to_entry(&initializers);
    is_any
}
