//! Reduces labelled jumps to `break` and `continue`, which reach only the innermost loop or switch.
//!
//! A jump that has further to go raises a flag and breaks, and each construct on the way passes it on.

use smallvec::SmallVec;

use crate::diagnostic::Result;
use crate::ir::*;

/// A jump on its way out, and its flag's place.
type Passing = (Stmt, Value);

struct Open {
    label: Label,
    is_switch: bool,
    /// Where it starts in the new code.
    start: usize,
    passing: SmallVec<[Passing; 2]>,
}

#[derive(Default)]
struct Lowering {
    open: Vec<Open>,
    /// Flags to lower, each before the construct at a position.
    resets: Vec<(usize, Value)>,
}

pub fn lower_exits(m: &mut Module) -> Result<()> {
    let mut lowering = Lowering::default();
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        if !m[function].body.iter().any(|stmt| matches!(stmt, Stmt::Exit(_) | Stmt::Continue(_))) {
            continue;
        }
        let body = m.take_body(function);
        for &stmt in &body {
            lowering.statement(m, stmt)?;
        }
        lowering.insert_resets(m);
        m.finish_body(function, body);
    }
    Ok(())
}

impl Lowering {
    fn statement(&mut self, m: &mut Module, stmt: Stmt) -> Result<()> {
        if let Some(label) = stmt.label() {
            let is_switch = matches!(stmt, Stmt::Switch(..));
            self.open.push(Open { label, is_switch, start: m.code.len(), passing: SmallVec::new() });
        }
        match stmt {
            Stmt::Exit(_) | Stmt::Continue(_) if !self.is_direct(stmt) => {
                let (flag, raised) = (self.flag(m, stmt), m.bool(true));
                m.store(flag, raised);
                let stmt = self.towards((stmt, flag));
                m.push(stmt);
            }
            Stmt::EndLoop(_) | Stmt::EndSwitch(_) | Stmt::EndBlock(_) => {
                m.push(stmt);
                let Some(closed) = self.open.pop() else { return Ok(()) };
                m.afford(closed.passing.len())?;
                for (jump, flag) in closed.passing {
                    let stmt = if self.is_direct(jump) {
                        self.resets.push((closed.start, flag));
                        jump
                    } else {
                        self.towards((jump, flag))
                    };
                    let is_raised = m.load(flag);
                    m.guard(is_raised, stmt);
                }
            }
            _ => m.push(stmt),
        }
        Ok(())
    }

    fn is_direct(&self, jump: Stmt) -> bool {
        let mut outwards = self.open.iter().rev();
        match jump {
            Stmt::Continue(label) => outwards.find(|open| !open.is_switch).is_none_or(|open| open.label == label),
            _ => outwards.next().is_none_or(|open| jump == Stmt::Exit(open.label)),
        }
    }

    /// The flag of the same jump from an earlier point inside the same outermost construct, or else a new one.
    fn flag(&self, m: &mut Module, jump: Stmt) -> Value {
        let mut passing = self.open.iter().rev().flat_map(|open| &open.passing);
        passing.find(|passing| passing.0 == jump).map(|passing| passing.1).unwrap_or_else(|| {
            let flag = m.named_variable(
                if matches!(jump, Stmt::Exit(_)) { "done" } else { "skip" },
                Type::BOOL,
                Storage::Local,
            );
            m[flag].transient = true;
            m[flag].place
        })
    }

    /// The `break` that takes a jump one construct further.
    fn towards(&mut self, passing: Passing) -> Stmt {
        let Some(innermost) = self.open.last_mut() else { return passing.0 };
        if !innermost.passing.contains(&passing) {
            innermost.passing.push(passing);
        }
        Stmt::Exit(innermost.label)
    }

    fn insert_resets(&mut self, m: &mut Module) {
        if self.resets.is_empty() {
            return;
        }
        self.resets.sort_unstable();
        let (code, lowered) = (std::mem::take(&mut m.code), m.bool(false));
        let mut resets = self.resets.drain(..).peekable();
        for (position, stmt) in code.into_iter().enumerate() {
            while let Some((_, flag)) = resets.next_if(|reset| reset.0 == position) {
                m.store(flag, lowered);
            }
            m.push(stmt);
        }
    }
}
