//! Tells of derivatives and implicit mip levels in a loop that can be left early. On Direct3D, ANGLE makes them zero.

use crate::Code;
use crate::ir::*;
use crate::targets::Profile;

#[derive(Default)]
struct Open {
    label: Label,
    is_loop: bool,
    is_broken: bool,
    /// It returns or discards, which breaks the loops around it too.
    breaks_all: bool,
    holds: Effects,
}

pub fn report_gradient_loops(m: &mut Module, profile: &Profile) {
    m.learn_effects();
    let mut found = Vec::new();
    m.call_order.iter().for_each(|&function| search(m, profile, &m[function].body, &mut found));
    for (label, holds) in found {
        if holds.contains(Effects::DERIVATIVES) {
            let message = "this loop can be left early, so browsers on Direct3D make the derivatives in it zero";
            m.warn(Code::DerivativeInLoop, m.labels[label], message);
        } else {
            let message = "this loop can be left early, so browsers on Direct3D sample only the top mip level in it";
            m.note(Code::MipLevelInLoop, m.labels[label], message);
        }
    }
}

fn search(m: &Module, profile: &Profile, body: &[Stmt], found: &mut Vec<(Label, Effects)>) {
    let mut open = smallvec::SmallVec::<[Open; 8]>::new();
    for (position, &stmt) in body.iter().enumerate() {
        if let Some(label) = stmt.label() {
            open.push(Open { label, is_loop: stmt.opens_loop(), ..Open::default() });
        }
        let Some(inner) = open.last_mut() else { continue };
        match stmt {
            Stmt::Let(_) => inner.holds |= m.effects_of(stmt) & Effects::NEEDS_NEIGHBOURS,
            Stmt::Return(_) | Stmt::Discard => inner.breaks_all = true,
            Stmt::Exit(_) if profile.free_loops && is_loop_test(body, position) => {}
            Stmt::Exit(label) | Stmt::Continue(label) => {
                open.iter_mut().filter(|it| it.label == label).for_each(|target| target.is_broken = true);
            }
            Stmt::EndLoop(_) | Stmt::EndBlock(_) | Stmt::EndSwitch(_) => {
                let Some(Open { label, is_loop, is_broken, breaks_all, mut holds }) = open.pop() else { continue };
                if is_loop && (is_broken || breaks_all) && !holds.is_empty() {
                    found.push((label, std::mem::take(&mut holds)));
                }
                if let Some(outer) = open.last_mut() {
                    (outer.holds, outer.breaks_all) = (outer.holds | holds, outer.breaks_all || breaks_all);
                }
            }
            _ => {}
        }
    }
}

/// Whether the exit at `position` is what a `while` or a `do` tests.
fn is_loop_test(body: &[Stmt], position: usize) -> bool {
    let (before, after) = (&body[..position - 1], &body[position + 1..]);
    let is_first = || matches!(before.iter().rfind(|stmt| !matches!(stmt, Stmt::Let(_))), Some(Stmt::Loop(_)));
    matches!((body[position - 1], after), (Stmt::If(_), [Stmt::EndIf, next, ..]) if matches!(next, Stmt::EndLoop(_)) || is_first())
}
