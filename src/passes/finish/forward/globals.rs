//! Which globals each function may write.
//!
//! Skia's inliner evaluates an argument where the callee uses it. So in `f(g)`, an `f` that writes `g` sees the new value.

use crate::ir::*;

/// A set of globals that may take one for another.
#[derive(Clone, Copy, Default)]
pub struct GlobalSet(u64);

impl GlobalSet {
    fn bit(variable: VariableId) -> u64 {
        1 << (variable.0 % u64::BITS)
    }

    pub fn may_hold(self, variable: VariableId) -> bool {
        self.0 & Self::bit(variable) != 0
    }
}

pub fn written_globals(m: &Module) -> PerFunction<GlobalSet> {
    let mut written = m.per_function(GlobalSet::default());
    let bit = |variable: VariableId| if m[variable].storage.is_global() { GlobalSet::bit(variable) } else { 0 };
    for &function in m.call_order.iter().filter(|&&function| function != m.entry()) {
        for &stmt in &m[function].body {
            written[function].0 |= match stmt {
                Stmt::Store(place, _) => m.root(place).map_or(0, bit),
                Stmt::Let(call) => match m.op(call) {
                    Op::Call(callee) => m.written_arguments(call).fold(written[callee].0, |all, it| all | bit(it)),
                    _ => 0,
                },
                _ => 0,
            };
        }
    }
    written
}
