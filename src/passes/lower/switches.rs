//! Turns each switch into `if`s inside a block, which each `break` leaves.

use crate::ir::*;

/// A case that is reached through more labels than this passes its condition on instead.
const MOST_REPEATED_LABELS: usize = 4;

struct Lowered {
    selector: Value,
    /// Every label, with its position.
    cases: Vec<(usize, u32)>,
    /// The labels of the cases that fall into the current one.
    falling: Vec<u32>,
    /// The condition of an earlier case that falls through, which stands for the labels before those.
    fell: Option<Value>,
    is_in_arm: bool,
}

pub fn lower_switches(m: &mut Module) {
    let (mut partners, mut open) = (Vec::new(), Vec::<Lowered>::new());
    for function in m.call_order.clone() {
        let body = m.take_body(function);
        match_constructs(&body, &mut partners);
        for (position, &stmt) in body.iter().enumerate() {
            match (stmt, open.last_mut()) {
                (Stmt::Switch(label, selector), _) => {
                    let case = |arm: usize| if let Stmt::Case(bits) = body[arm] { Some((arm, bits)) } else { None };
                    let cases = arms(&body, &partners, position).filter_map(case).collect();
                    m.at = m.labels[label];
                    m.push(Stmt::Block(label));
                    open.push(Lowered { selector, cases, falling: Vec::new(), fell: None, is_in_arm: false });
                }
                (Stmt::Case(_) | Stmt::Default, _) if matches!(body[position - 1], Stmt::Case(_) | Stmt::Default) => {}
                (Stmt::Case(_) | Stmt::Default, Some(lowered)) => lowered.start_arm(m, &body, position),
                (Stmt::EndSwitch(label), _) => {
                    m.push_all(open.pop().filter(|lowered| lowered.is_in_arm).map(|_| Stmt::EndIf));
                    m.push(Stmt::EndBlock(label));
                }
                _ => m.push(stmt),
            }
        }
        m.finish_body(function, body);
    }
}

impl Lowered {
    fn start_arm(&mut self, m: &mut Module, body: &[Stmt], position: usize) {
        let labels = &body[position..]
            [..body[position..].iter().take_while(|stmt| matches!(stmt, Stmt::Case(_) | Stmt::Default)).count()];
        let end = position + labels.len();
        if self.is_in_arm {
            m.push(Stmt::EndIf);
        }
        if body[position - 1].jumps() {
            self.fell = None;
            self.falling.clear();
        }
        self.falling
            .extend(labels.iter().filter_map(|label| if let Stmt::Case(bits) = label { Some(*bits) } else { None }));
        let later = &self.cases[self.cases.partition_point(|case| case.0 < end)..];
        // Whatever matched an earlier case has left by now or is falling through, so only later cases rule out default.
        let condition = if labels.contains(&Stmt::Default) {
            self.test(m, later.iter().map(|case| case.1), Relation::NotEqual, Op::LogicalAnd, None)
        } else {
            self.test(m, self.falling.iter().copied(), Relation::Equal, Op::LogicalOr, self.fell)
        };
        self.is_in_arm = condition.is_some();
        m.push_all(condition.map(Stmt::If));
        if labels.contains(&Stmt::Default) || self.falling.len() > MOST_REPEATED_LABELS {
            self.fell = condition;
            self.falling.clear();
        }
    }

    fn test(
        &self,
        m: &mut Module,
        labels: impl Iterator<Item = u32>,
        relation: Relation,
        join: Op,
        first: Option<Value>,
    ) -> Option<Value> {
        labels.fold(first, |so_far, label| {
            let test = m.with_literal(Op::Compare(relation), self.selector, label);
            Some(so_far.map_or(test, |so_far| m.binary(join, so_far, test)))
        })
    }
}
