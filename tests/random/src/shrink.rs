//! Cuts a failing program down, one small edit at a time.
//!
//! An edit keeps the types right and nothing more. The caller's test rejects a program that has lost its meaning.

use super::program::{Expr, Program, Stmt, Test};

pub fn shrink(mut program: Program, mut still_fails: impl FnMut(&Program) -> bool) -> Program {
    loop {
        let mut progressed = false;
        for target in [Target::Statements, Target::Expressions] {
            let mut position = 0;
            loop {
                let mut candidate = program.clone();
                let mut editor = Editor { target, skip: position };
                if !candidate.functions.iter_mut().rev().any(|function| editor.block(&mut function.body)) {
                    break;
                }
                if still_fails(&candidate) {
                    (program, progressed) = (candidate, true);
                } else {
                    position += 1;
                }
            }
        }
        if !progressed {
            return program;
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    Statements,
    Expressions,
}

/// Counts through the possible edits and makes one. Each method tells whether it has been made.
struct Editor {
    target: Target,
    skip: usize,
}

impl Editor {
    fn is_due(&mut self, target: Target) -> bool {
        let due = self.target == target && self.skip == 0;
        self.skip = self.skip.saturating_sub((self.target == target).into());
        due
    }

    fn remove_one<T>(&mut self, items: &mut Vec<T>) -> bool {
        // From the end, so that uses go before what they use.
        let index = (0..items.len()).rev().find(|_| self.is_due(Target::Statements));
        index.map(|index| items.remove(index)).is_some()
    }

    fn block(&mut self, block: &mut Vec<Stmt>) -> bool {
        if self.remove_one(block) {
            return true;
        }
        for index in 0..block.len() {
            if let Some(inner) = block[index].blocks().into_iter().find(|_| self.is_due(Target::Statements)).cloned() {
                block.splice(index..=index, inner);
                return true;
            }
        }
        block.iter_mut().rev().any(|stmt| self.statement(stmt))
    }

    fn statement(&mut self, stmt: &mut Stmt) -> bool {
        match stmt {
            Stmt::Store(place, value) | Stmt::Update(place, _, value) => {
                self.expr(value) || self.all(&mut place.operands)
            }
            Stmt::Call { arguments, .. } => self.all(arguments),
            Stmt::If { condition, accept, reject, tail } => {
                self.expr(condition) || [accept, reject, tail].into_iter().any(|block| self.block(block))
            }
            Stmt::Switch(selector, cases) => {
                self.remove_one(cases) || self.expr(selector) || cases.iter_mut().any(|case| self.block(&mut case.body))
            }
            Stmt::Loop { body, latch, until } => {
                self.block(body) || self.block(latch) || until.as_mut().is_some_and(|until| self.expr(&mut until.0))
            }
            Stmt::JumpIf(Test(value, _), _) | Stmt::Return(Some(value)) => self.expr(value),
            Stmt::Forget(_) | Stmt::Jump(_) | Stmt::Return(None) | Stmt::Kill | Stmt::Demote => false,
        }
    }

    fn all(&mut self, exprs: &mut [Expr]) -> bool {
        exprs.iter_mut().any(|expr| self.expr(expr))
    }

    fn expr(&mut self, expr: &mut Expr) -> bool {
        if expr.literal().is_some() || self.target != Target::Expressions {
            return false;
        }
        if expr.ty.is_opaque() {
            return self.all(&mut expr.operands);
        }
        let kinds = expr.ty.kinds();
        let one = if kinds.iter().all(|kind| kind.is_float()) {
            Some(1f32.to_bits())
        } else {
            kinds.iter().all(|kind| !kind.is_float()).then_some(1)
        };
        let constants: Vec<Expr> = [0].into_iter().chain(one).map(|bits| Expr::splat(&expr.ty, bits)).collect();
        let below = expr.operands.iter().flat_map(|operand| [operand].into_iter().chain(&operand.operands));
        let simpler = constants.iter().chain(below.filter(|inner| inner.ty == expr.ty && inner.literal().is_none()));
        let chosen = simpler.into_iter().find(|_| self.is_due(Target::Expressions)).cloned();
        match chosen {
            Some(replacement) => {
                *expr = replacement;
                true
            }
            None => self.all(&mut expr.operands),
        }
    }
}
