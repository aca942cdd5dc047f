//! Leaves a block by a flag, and not by a `break` from a loop of one trip, if something in it needs the neighbouring
//! pixels. On Direct3D, ANGLE makes derivatives zero inside any loop that has a `break`.
//!
//! ```text
//! block { if (c) exit; dFdx(x) }   =>   left = false; if (c) left = true; if (!left) { dFdx(x) }
//! ```

use smallvec::SmallVec;

use crate::ir::*;

#[derive(Default)]
struct Arm {
    /// The construct that it is an arm of, unless that is an `if`.
    label: Option<Label>,
    /// The blocks around it that a statement in it may have left, and whether that is still to be tested.
    left: SmallVec<[Label; 2]>,
    needs_test: bool,
    /// An `if` on their flags is open.
    is_tested: bool,
}

struct Lowering {
    /// The place of the flag, for each block that gets one.
    flags: Arena<Label, Option<Value>>,
    arms: Vec<Arm>,
}

pub fn leave_blocks_by_flags(m: &mut Module) {
    if !m.statements().any(|stmt| matches!(stmt, Stmt::Block(_))) {
        return;
    }
    m.learn_effects();
    let mut lowering = Lowering { flags: m.labels.table(None), arms: Vec::new() };
    for function in m.call_order.clone() {
        let blocks = blocks_that_need_neighbours(m, &m[function].body);
        if blocks.is_empty() {
            continue;
        }
        for block in blocks {
            let flag = m.named_variable("left", Type::BOOL, Storage::Local);
            lowering.flags[block] = Some(m[flag].place);
        }
        let body = m.take_body(function);
        lowering.arms = vec![Arm::default()];
        body.iter().for_each(|&stmt| lowering.statement(m, stmt));
        m.finish_body(function, body);
    }
}

fn blocks_that_need_neighbours(m: &Module, body: &[Stmt]) -> Vec<Label> {
    // The open blocks, of which the first `listed` are in the list already.
    let (mut found, mut open, mut listed) = (Vec::new(), Vec::new(), 0);
    for &stmt in body {
        match stmt {
            Stmt::Block(label) => open.push(label),
            Stmt::EndBlock(_) => {
                open.pop();
                listed = open.len().min(listed);
            }
            _ if listed < open.len() && m.effects_of(stmt).intersects(Effects::NEEDS_NEIGHBOURS) => {
                found.extend_from_slice(&open[listed..]);
                listed = open.len();
            }
            _ => {}
        }
    }
    found
}

impl Lowering {
    fn statement(&mut self, m: &mut Module, stmt: Stmt) {
        let mut label = stmt.label();
        if stmt.closes() || stmt.divides() {
            label = self.close_arm(m);
        } else {
            self.test_flags(m);
        }
        let flag = match stmt {
            Stmt::Block(label) | Stmt::EndBlock(label) | Stmt::Exit(label) => self.flags[label],
            _ => None,
        };
        match (stmt, flag) {
            (_, None) => m.push(stmt),
            (Stmt::EndBlock(_), _) => {}
            (_, Some(flag)) => {
                let is_left = m.bool(!stmt.opens());
                m.store(flag, is_left);
            }
        }
        if let (Stmt::Exit(block), Some(_)) = (stmt, flag) {
            self.leave(m, block);
        }
        if stmt.opens() || stmt.divides() {
            self.arms.push(Arm { label, ..Arm::default() });
        }
    }

    /// Real constructs on the way out are left by a jump. From there on, the flag is tested.
    fn leave(&mut self, m: &mut Module, block: Label) {
        let first = self.arms.iter().rposition(|arm| arm.label == Some(block)).unwrap_or(0);
        let is_real = |arm: &Arm| arm.label.is_some_and(|label| self.flags[label].is_none());
        let real = (first..self.arms.len()).find(|&index| is_real(&self.arms[index]));
        m.push_all(real.and_then(|index| self.arms[index].label).map(Stmt::Exit));
        let end = real.unwrap_or(self.arms.len());
        for arm in &mut self.arms[first..end] {
            arm.needs_test = true;
            if !arm.left.contains(&block) {
                arm.left.push(block);
            }
        }
    }

    fn test_flags(&mut self, m: &mut Module) {
        let Some(arm) = self.arms.last_mut().filter(|arm| arm.needs_test) else { return };
        m.push_all(arm.is_tested.then_some(Stmt::EndIf));
        let mut goes_on = m.bool(true);
        for flag in arm.left.iter().filter_map(|&block| self.flags[block]) {
            let is_left = m.load(flag);
            let stays = m.not(is_left);
            goes_on = m.binary(Op::LogicalAnd, goes_on, stays);
        }
        m.push(Stmt::If(goes_on));
        (arm.needs_test, arm.is_tested) = (false, true);
    }

    fn close_arm(&mut self, m: &mut Module) -> Option<Label> {
        let arm = self.arms.pop()?;
        m.push_all(arm.is_tested.then_some(Stmt::EndIf));
        arm.label
    }
}
