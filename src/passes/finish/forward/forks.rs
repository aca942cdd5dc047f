//! Finds the loops that SwiftShader would take too long to compile.
//!
//! It follows every way through a loop's body that is as short as another, so its time doubles with each *fork*: an `if`
//! with two like arms, or a `?:` with an arm that is more than a name or a constant.

use smallvec::SmallVec;

use crate::ir::*;

/// This many in a row take a fifth of a second, and 24 take five seconds.
const MOST_FORKS: u32 = 18;

/// How many forks follow each other in a stretch of code.
#[derive(Clone, Copy, Default)]
struct Forks {
    /// On the shortest way through it, which is the only one that is followed further.
    through: u32,
    /// On the worst way into it.
    most: u32,
}

impl Forks {
    fn append(&mut self, next: Forks) {
        self.most = self.most.max(self.through.saturating_add(next.most));
        self.through = self.through.saturating_add(next.through);
    }

    fn either(self, other: Forks) -> Forks {
        let through = self.through.min(other.through).saturating_add(u32::from(self.through == other.through));
        Forks { through, most: self.most.max(other.most).max(through) }
    }
}

pub fn has_slow_loop(m: &Module) -> bool {
    let is_plain =
        |&arm: &Value| m[arm].constant || (matches!(m.op(arm), Op::Load) && m.operands(m.source(arm)).is_empty());
    let mut of_functions = m.per_function(Forks::default());
    // The code before each open construct, and the arm before the current one.
    let mut open = SmallVec::<[(Forks, Option<Forks>); 8]>::new();
    for &function in &m.call_order {
        let mut here = Forks::default();
        for &stmt in &m[function].body {
            match stmt {
                Stmt::Let(value) => match m.op(value) {
                    Op::Select if !m.operands(value)[1..].iter().all(is_plain) => {
                        here.append(Forks { through: 1, most: 1 })
                    }
                    Op::Call(callee) => here.append(of_functions[callee]),
                    _ => {}
                },
                Stmt::EndLoop(_) if here.most > MOST_FORKS => return true,
                _ if stmt.opens() => open.push((std::mem::take(&mut here), None)),
                _ if stmt.divides() || stmt.closes() => {
                    let Some((before, earlier)) = open.pop() else { continue };
                    let arms = earlier.map_or(here, |earlier| earlier.either(here));
                    if stmt.divides() {
                        open.push((before, Some(arms)));
                        here = Forks::default();
                    } else {
                        here = before;
                        here.append(if earlier.is_none() && stmt == Stmt::EndIf {
                            Forks { through: 0, ..arms }
                        } else {
                            arms
                        });
                    }
                }
                _ => {}
            }
        }
        of_functions[function] = here;
    }
    false
}
