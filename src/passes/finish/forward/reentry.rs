//! Which calls may not stand in the arguments of which.
//!
//! Skia's CPU back end has one slot for each parameter, and fills the slots as it evaluates the arguments. So in
//! `f(a, g(b))`, a `g` that gets to `f` overwrites `a`.

use std::ops::BitOrAssign;

use crate::ir::*;
use crate::targets::Profile;
use crate::targets::spelling::{Form, form};

/// A set of functions that may take one for another. All the target's helpers count as one.
#[derive(Clone, Copy, Default)]
pub struct Callees(u32);

impl Callees {
    pub const NONE: Callees = Callees(0);
    const HELPERS: Callees = Callees(1 << 31);

    fn only(function: FunctionId) -> Callees {
        Callees(1 << (function.0 % 31))
    }

    pub fn meets(self, other: Callees) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for Callees {
    fn bitor_assign(&mut self, other: Callees) {
        self.0 |= other.0;
    }
}

pub struct Reach {
    profile: &'static Profile,
    /// What a call of each function runs, itself included.
    functions: PerFunction<Callees>,
}

impl Reach {
    pub fn new(m: &Module, profile: &'static Profile) -> Reach {
        let mut reach = Reach { profile, functions: m.per_function(Callees::NONE) };
        for &function in m.call_order.iter().filter(|&&function| function != m.entry()) {
            let mut all = Callees::only(function);
            for &stmt in &m[function].body {
                if let Stmt::Let(value) = stmt {
                    all |= reach.of(m, value).1;
                }
            }
            reach.functions[function] = all;
        }
        reach
    }

    #[inline(never)]
    fn is_helper(&self, m: &Module, value: Value) -> bool {
        matches!(form(m, self.profile, value), Form::Helper(..))
    }

    /// What an operation calls, and all that this runs.
    #[inline]
    pub fn of(&self, m: &Module, value: Value) -> (Callees, Callees) {
        match m.op(value) {
            Op::Call(callee) => (Callees::only(callee), self.functions[callee]),
            Op::Load | Op::Swizzle(_) | Op::Member(_) | Op::Construct | Op::Add | Op::Sub | Op::Mul => {
                Default::default()
            }
            _ if self.is_helper(m, value) => (Callees::HELPERS, Callees::HELPERS),
            _ => Default::default(),
        }
    }
}
