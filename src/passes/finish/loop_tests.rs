//! Moves an exit into a loop's header where SwiftShader would otherwise lose a value.
//!
//! SwiftShader runs a loop on until all its neighbouring pixels have left. It keeps a pixel's value only if that
//! passes through a phi, and computes the others again, with zero for each element at a run-time index. So what is read
//! before the first exit is gone afterwards, unless the loop can also be left from its header.
//!
//! ```text
//! loop { v = a[i]; if (c) exit; }   =>   done = false; loop { if (done) exit; v = a[i]; done = c; }
//! ```

use crate::ir::*;

/// A loop whose first exit moves.
#[derive(Clone, Copy)]
struct Move {
    /// The position of that exit, which may be a `return`.
    exit: usize,
    /// Whether anything else goes on after the loop.
    has_other_exits: bool,
}

type Moves = Arena<Label, Option<Move>>;

pub fn move_exits_to_headers(m: &mut Module) {
    let (mut indexing, mut moves) = (m.per_function(false), m.labels.table(None));
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        if function != m.entry() {
            let mut trees = m[function].body.iter().flat_map(|&stmt| m.trees_of(stmt));
            indexing[function] = trees.any(|tree| may_read_element(m, &indexing, tree));
        }
        if find_moves(m, &indexing, &m[function].body, &mut moves) {
            let body = m.take_body(function);
            rewrite(m, &body, &moves);
            m.finish_body(function, body);
        }
    }
}

/// A loop that is open and has a flag.
struct Flagged {
    label: Label,
    moved: Move,
    done: VariableId,
    /// The `return` that has to follow it.
    returning: Option<Stmt>,
}

fn rewrite(m: &mut Module, body: &[Stmt], moves: &Moves) {
    let (mut open, mut position) = (Vec::<Flagged>::new(), 0);
    while let Some(&stmt) = body.get(position) {
        let exit = open.last().map(|innermost| innermost.moved.exit);
        match (stmt, open.last_mut()) {
            (Stmt::Loop(label) | Stmt::For(label, _), _) if moves[label].is_some() => {
                let done = open_with_flag(m, stmt, label);
                open.extend(moves[label].map(|moved| Flagged { label, moved, done, returning: None }));
            }
            (Stmt::If(condition), Some(innermost))
                if exit == Some(position + 1) && ends_trip(&body[position + 1..]) =>
            {
                m.write(innermost.done, condition);
                position += 2;
            }
            (_, Some(innermost)) if exit == Some(position) => {
                innermost.returning = matches!(stmt, Stmt::Return(_)).then(|| with_kept_result(m, stmt));
                let raised = m.bool(true);
                m.write(innermost.done, raised);
                m.push(Stmt::Continue(innermost.label));
            }
            (Stmt::EndLoop(label), Some(&mut Flagged { label: own, moved, done, returning })) if own == label => {
                open.pop();
                m.push(stmt);
                match returning {
                    Some(returning) if moved.has_other_exits => {
                        let is_done = m.read(done);
                        m.guard(is_done, returning);
                    }
                    _ => m.push_all(returning),
                }
            }
            _ => m.push(stmt),
        }
        position += 1;
    }
}

fn ends_trip(code: &[Stmt]) -> bool {
    matches!(code, [Stmt::Exit(_), Stmt::EndIf, Stmt::EndLoop(_), ..])
}

fn open_with_flag(m: &mut Module, opening: Stmt, label: Label) -> VariableId {
    m.at = m.labels[label];
    let (done, lowered) = (m.named_variable("done", Type::BOOL, Storage::Local), m.bool(false));
    m.write(done, lowered);
    m.push(opening);
    let is_done = m.read(done);
    m.guard(is_done, Stmt::Exit(label));
    done
}

/// Stores what a `return` gives, and makes one that gives it later.
fn with_kept_result(m: &mut Module, returning: Stmt) -> Stmt {
    m.map_uses(returning, |m, result| m.named("result", result))
}

/// Notes the loops with no test in their headers that may read an element at a run-time index before they are first
/// left. Returns whether there are any.
fn find_moves(m: &Module, indexing: &PerFunction<bool>, body: &[Stmt], moves: &mut Moves) -> bool {
    // The open constructs that can be left. A loop with no test has its start too, until it is first left.
    let (mut open, mut last_element) = (Vec::<(Label, Option<usize>)>::new(), None);
    let mut is_any = false;
    for (position, &stmt) in body.iter().enumerate() {
        // A condition gives nothing that could be used after the loop.
        let gives_value = matches!(stmt, Stmt::Store(..) | Stmt::Let(_) | Stmt::Return(_));
        if gives_value && !open.is_empty() && m.trees_of(stmt).any(|tree| may_read_element(m, indexing, tree)) {
            last_element = Some(position);
        }
        match (stmt, open.last_mut()) {
            (Stmt::Exit(label), _) if moves[label].is_some() => {
                moves[label].iter_mut().for_each(|known| known.has_other_exits = true);
            }
            (Stmt::Exit(_) | Stmt::Return(_), Some((label, start))) => {
                if start.take().is_some_and(|start| last_element > Some(start)) {
                    (moves[*label], is_any) = (Some(Move { exit: position, has_other_exits: false }), true);
                }
            }
            (Stmt::EndLoop(_) | Stmt::EndBlock(_) | Stmt::EndSwitch(_), _) => drop(open.pop()),
            _ => {
                let is_untested =
                    matches!(stmt, Stmt::Loop(_)) || matches!(stmt, Stmt::For(_, id) if m[id].test.is_none());
                open.extend(stmt.label().map(|label| (label, is_untested.then_some(position))));
            }
        }
    }
    is_any
}

fn may_read_element(m: &Module, indexing: &PerFunction<bool>, tree: Value) -> bool {
    match m.op(tree) {
        _ if m[tree].constant => false,
        Op::Call(callee) if indexing[callee] => true,
        Op::Index if !m[m.operand(tree, 1)].constant => true,
        _ => m.operands(tree).iter().any(|&operand| may_read_element(m, indexing, operand)),
    }
}
