//! Turns an exit from a block into an `else`, which saves the one-trip loop that the block would become.
//!
//! ```text
//! block { if (c) { a; exit } b }   =>   if (c) { a } else { b }
//! ```

use super::tidy::tidy;
use crate::ir::*;

/// With more exits than this, the nesting would be worse than the loop.
const MOST_EXITS: u32 = 8;

#[derive(Default)]
struct Arm {
    /// The block that ends when this arm does.
    ends_block: Option<Label>,
    /// The `if`s that were held open to take in the rest of the arm.
    held_open: u32,
    hold_on_close: bool,
}

pub fn nest_early_exits(m: &mut Module) {
    if !m.statements().any(|stmt| matches!(stmt, Stmt::Block(_))) {
        return;
    }
    let mut exits = m.labels.table(0);
    for stmt in m.statements() {
        if let Stmt::Exit(label) = stmt {
            exits[label] += 1;
        }
    }
    let mut partners = Vec::new();
    for function in m.call_order.clone() {
        let body = m.take_body(function);
        match_constructs(&body, &mut partners);
        nest(&mut m.code, &body, &partners, &exits);
        m.finish_body(function, body);
    }
    tidy(m);
}

fn nest(out: &mut Vec<Stmt>, body: &[Stmt], partners: &[u32], exits: &Arena<Label, u32>) {
    let mut arms = vec![Arm::default()];
    let mut has_else = Vec::new();
    for (position, &stmt) in body.iter().enumerate() {
        let mut closed = Arm::default();
        if stmt.closes() || stmt.divides() {
            closed = arms.pop().unwrap_or_default();
            out.extend((0..closed.held_open).map(|_| Stmt::EndIf));
        }
        let Some(outer) = arms.last_mut() else { return };
        let leaves = |out: &[Stmt]| outer.ends_block.is_some_and(|block| out.last() == Some(&Stmt::Exit(block)));
        match stmt {
            Stmt::If(_) => {
                let is_last =
                    body.get(end_of(body, partners, position) + 1).is_some_and(|next| next.closes() || next.divides());
                let ends_block = outer.ends_block.filter(|_| is_last);
                has_else.push(body[partners[position] as usize] == Stmt::Else);
                arms.push(Arm { ends_block, ..Arm::default() });
            }
            Stmt::Else => {
                let hold_on_close = leaves(out);
                if hold_on_close {
                    out.pop();
                }
                arms.push(Arm { ends_block: closed.ends_block, held_open: 0, hold_on_close });
            }
            Stmt::EndIf => {
                let needs_else = has_else.pop() == Some(false) && leaves(out);
                if needs_else {
                    out.pop();
                    out.push(Stmt::Else);
                }
                if needs_else || closed.hold_on_close {
                    outer.held_open += 1;
                    continue;
                }
            }
            Stmt::Block(label) => {
                arms.push(Arm { ends_block: (exits[label] <= MOST_EXITS).then_some(label), ..Arm::default() })
            }
            _ if stmt.opens() || stmt.divides() => arms.push(Arm::default()),
            _ => {}
        }
        out.push(stmt);
    }
}
