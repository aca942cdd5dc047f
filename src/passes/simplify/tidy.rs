//! Removes the jumps, blocks and branches that change nothing.
//!
//! ```text
//! block { if (c) { a; exit } else { exit } }   =>   if (c) { a }
//! ```

use std::mem;

use crate::ir::*;

#[derive(Clone, Copy, Default)]
struct Construct {
    /// Whether any jump names it.
    exited: bool,
    continued: bool,
    /// Where control goes when it ends.
    after: Option<Destination>,
}

/// A jump in a form that is quick to compare.
#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Exit(Label),
    Continue(Label),
    Return,
}

/// Two jumps go to the same point if their `canonical` forms are equal.
#[derive(Clone, Copy)]
struct Destination {
    canonical: Jump,
    spelling: Jump,
}

const LONGEST_MOVE: usize = 512;

type Constructs = Arena<Label, Construct>;

pub fn tidy(m: &mut Module) {
    tidy_where(m, |stmt| !stmt.is_plain());
}

/// The reader leaves nothing to do in a function that only has `if`s.
pub fn tidy_jumps(m: &mut Module) {
    tidy_where(m, |stmt| stmt.label().is_some());
}

fn tidy_where(m: &mut Module, is_untidy: impl Fn(Stmt) -> bool) {
    let mut constructs = m.labels.table(Construct::default());
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        if !m[function].body.iter().rev().skip(1).any(|&stmt| is_untidy(stmt)) {
            continue;
        }
        let mut body = m.take_body(function);
        drop_unreachable(m, &mut body, &mut constructs);
        thread_jumps(&mut body, &mut constructs);
        if emit_what_is_left(m, &body, &constructs) {
            open_blocks_late(&mut m.code);
        }
        m.finish_body(function, body);
    }
}

struct Open {
    position: usize,
    entered: bool,
    /// For an `if` with a constant condition, which arm is taken.
    known: Option<bool>,
    /// Whether the end is reached other than by falling out of the last arm or by a jump.
    bypassed: bool,
}

fn drop_unreachable(m: &Module, body: &mut Vec<Stmt>, constructs: &mut Constructs) {
    let mut open: smallvec::SmallVec<[Open; 16]> = smallvec::SmallVec::new();
    let (mut kept, mut live) = (0, true);
    for position in 0..body.len() {
        let mut stmt = body[position];
        if stmt.is_plain() {
            body[kept] = stmt;
            kept += usize::from(live);
            continue;
        }
        let mut keep = live;
        match stmt {
            _ if stmt.opens() => {
                let known = if let Stmt::If(condition) = stmt { m.bits(condition).map(|bits| bits != 0) } else { None };
                let bypassed =
                    live && known != Some(true) && matches!(stmt, Stmt::If(_) | Stmt::Switch(..) | Stmt::For(..));
                open.push(Open { position: kept, entered: live, known, bypassed });
                keep &= known.is_none();
                live &= known != Some(false);
            }
            _ if stmt.divides() => {
                let Some(top) = open.last_mut() else { continue };
                match stmt {
                    Stmt::Else => mem::swap(&mut live, &mut top.bypassed),
                    _ => (live, top.bypassed) = (top.entered, top.bypassed && stmt != Stmt::Default),
                }
                keep = top.entered && top.known.is_none();
            }
            _ if stmt.closes() => {
                let Some(top) = open.pop() else { continue };
                keep = top.entered && top.known.is_none();
                match stmt {
                    Stmt::EndLoop(label) if keep && !live && !constructs[label].continued && !top.bypassed => {
                        (body[top.position], stmt) = (Stmt::Block(label), Stmt::EndBlock(label));
                    }
                    Stmt::EndLoop(_) => live = false,
                    _ => {}
                }
                if let Stmt::EndLoop(label) | Stmt::EndBlock(label) | Stmt::EndSwitch(label) = stmt {
                    live |= mem::take(&mut constructs[label].exited);
                }
                live |= top.bypassed;
            }
            Stmt::Exit(label) => constructs[label].exited |= mem::take(&mut live),
            Stmt::Continue(label) => constructs[label].continued |= mem::take(&mut live),
            _ => live &= !stmt.jumps(),
        }
        body[kept] = stmt;
        kept += usize::from(keep);
    }
    body.truncate(kept);
}

/// Goes backwards, knowing where control would go with no jump. A jump to there is dropped, and any other takes the
/// plainest form that reaches its destination.
fn thread_jumps(body: &mut Vec<Stmt>, constructs: &mut Constructs) {
    let direct = |jump| Some(Destination { canonical: jump, spelling: jump });
    let mut next = direct(Jump::Return);
    let mut after_ifs: smallvec::SmallVec<[Option<Destination>; 16]> = smallvec::SmallVec::new();
    let mut breakable: smallvec::SmallVec<[Label; 8]> = smallvec::SmallVec::new();
    let mut kept = body.len();
    for position in (0..body.len()).rev() {
        let mut stmt = body[position];
        if stmt.is_plain() {
            (kept, next) = (kept - 1, None);
            body[kept] = stmt;
            continue;
        }
        match stmt {
            Stmt::EndIf => after_ifs.push(next),
            Stmt::Else => next = after_ifs.last().copied().flatten(),
            Stmt::EndBlock(label) => {
                next = next.or(direct(Jump::Exit(label)));
                constructs[label].after = next;
            }
            Stmt::EndLoop(label) | Stmt::EndSwitch(label) => {
                let canonical = next.map_or(Jump::Exit(label), |next| next.canonical);
                let spelling = if canonical == Jump::Return { canonical } else { Jump::Exit(label) };
                constructs[label].after = Some(Destination { canonical, spelling });
                breakable.push(label);
                next =
                    if stmt == Stmt::EndLoop(label) { direct(Jump::Continue(label)) } else { constructs[label].after };
            }
            Stmt::Block(label) => next = next.filter(|next| next.canonical != Jump::Exit(label)),
            Stmt::Exit(_) | Stmt::Continue(_) | Stmt::Return(None) => {
                let to = match stmt {
                    Stmt::Exit(label) => constructs[label].after,
                    Stmt::Continue(label) => direct(Jump::Continue(label)),
                    _ => direct(Jump::Return),
                };
                let Some(mut to) = to else { continue };
                if next.is_some_and(|next| next.canonical == to.canonical) {
                    continue;
                }
                let ends_there =
                    |label: &&Label| constructs[**label].after.is_some_and(|after| after.canonical == to.canonical);
                if let Some(&label) = breakable.last().filter(ends_there).filter(|_| stmt != Stmt::Return(None)) {
                    to.spelling = Jump::Exit(label);
                }
                next = Some(to);
                stmt = match to.spelling {
                    Jump::Exit(label) => {
                        constructs[label].exited = true;
                        Stmt::Exit(label)
                    }
                    Jump::Continue(label) => Stmt::Continue(label),
                    Jump::Return => Stmt::Return(None),
                };
            }
            Stmt::If(_) => next = after_ifs.pop().and(None),
            Stmt::Loop(_) | Stmt::For(..) | Stmt::Switch(..) => next = breakable.pop().and(None),
            _ => next = None,
        }
        kept -= 1;
        body[kept] = stmt;
    }
    body.drain(..kept);
}

/// Leaves out empty arms and unused blocks. Returns whether any block is left.
fn emit_what_is_left(m: &mut Module, body: &[Stmt], constructs: &Constructs) -> bool {
    let mut has_block = false;
    for &stmt in body {
        match stmt {
            Stmt::Block(label) | Stmt::EndBlock(label) if !constructs[label].exited => continue,
            Stmt::Block(_) => has_block = true,
            _ => {}
        }
        m.push_arm(stmt);
    }
    has_block
}

/// Moves each block's opening down to the first statement that can leave it, so that a loop's guard is not inside the
/// block that its `continue` leaves.
fn open_blocks_late(body: &mut [Stmt]) {
    for opening in (0..body.len()).rev() {
        let Stmt::Block(label) = body[opening] else { continue };
        let (mut depth, mut start) = (0, opening + 1);
        for (position, &stmt) in body.iter().enumerate().skip(opening + 1).take(LONGEST_MOVE) {
            if depth == 0 {
                start = position;
            }
            if stmt == Stmt::Exit(label) || (depth == 0 && stmt.closes()) {
                break;
            }
            depth = depth + usize::from(stmt.opens()) - usize::from(stmt.closes());
        }
        body[opening..start].rotate_left(1);
    }
}
