//! Where a flag is set only to be tested at once, jumps straight to where the test would lead.
//!
//! ```text
//! if (c) { t = true; } else { a; t = false; } if (t) exit;   =>   if (c) exit; a; if (t) exit;
//! ```
//!
//! The flag then has one value on all the ways that are left, and `propagate` removes the test.

use smallvec::SmallVec;

use super::tidy::tidy;
use crate::ir::*;

/// How many statements a way is followed for.
const REACH: usize = 64;
/// An arm that only leaves has no more statements than this.
const LONGEST_GUARD: usize = 32;

type Flags = SmallVec<[(VariableId, Value); 8]>;

struct Threader {
    partners: Vec<u32>,
    /// For each label, where its construct ends, and whether it is around the current statement.
    constructs: Arena<Label, (usize, bool)>,
    last_uses: Arena<Value, u32>,
}

/// The temporary that a condition or a selector looks at, through a few operations with constants.
fn tested_flag(m: &Module, mut value: Value) -> Option<VariableId> {
    for _ in 0..4 {
        match (m.op(value), m.operands(value)) {
            (Op::Load, &[place]) => return m.root(place).filter(|&it| m[it].temporary && m[it].place == place),
            (Op::Not | Op::Bitcast, &[inner]) => value = inner,
            (Op::Compare(relation), &[a, b]) if relation.is_equality() && m[b].constant => value = a,
            _ => break,
        }
    }
    None
}

fn tests_flag(m: &Module, stmt: Stmt) -> bool {
    matches!(stmt, Stmt::If(value) | Stmt::Switch(_, value) if tested_flag(m, value).is_some())
}

fn are_opposite(m: &Module, a: Value, b: Value) -> bool {
    match (m.op(a), m.op(b)) {
        (Op::Not, _) if m.source(a) == b => true,
        (_, Op::Not) => m.source(b) == a,
        (Op::Compare(first), Op::Compare(second)) => {
            let is_same = |index: usize| m.same(m.operand(a, index), m.operand(b, index));
            first.negated() == second && m.ty(m.source(a)).is_integer() && is_same(0) && is_same(1)
        }
        _ => false,
    }
}

/// Also where an `if` is followed by one on the opposite condition, as is left of a flag that held the condition.
pub fn has_flags(m: &Module, body: &[Stmt]) -> bool {
    let (mut open, mut closed) = (SmallVec::<[Value; 16]>::new(), None);
    body.iter().filter(|stmt| !matches!(stmt, Stmt::Let(_))).any(|&stmt| {
        match (stmt, closed.take()) {
            (Stmt::If(condition), Some(earlier)) if are_opposite(m, earlier, condition) => return true,
            (Stmt::If(condition), _) => open.push(condition),
            (Stmt::EndIf, _) => closed = open.pop(),
            _ => {}
        }
        tests_flag(m, stmt)
    })
}

/// Returns whether any jump was made. Loops must not have counters yet.
pub fn thread_flags(m: &mut Module) -> bool {
    let mut threader =
        Threader { partners: Vec::new(), constructs: m.labels.table((0, false)), last_uses: m.exprs.table(0) };
    let mut is_any = false;
    for function in m.call_order.clone() {
        if has_flags(m, &m[function].body) {
            let body = m.take_body(function);
            let has_jumped = threader.run(m, &body);
            let body = std::mem::take(&mut m.code);
            make_guards(m, &body, &mut threader.partners);
            is_any |= has_jumped || m.code.len() < body.len();
            m.finish_body(function, body);
        }
    }
    if is_any {
        tidy(m);
    }
    is_any
}

fn note_store(m: &Module, flags: &mut Flags, place: Value, value: Value) {
    flags.retain(|flag| Some(flag.0) != m.root(place));
    if let Op::Variable(variable) = m.op(place)
        && m[variable].is_local_temporary()
        && m.bits(value).is_some()
        && flags.len() < flags.inline_size()
    {
        flags.push((variable, value));
    }
}

impl Threader {
    fn run(&mut self, m: &mut Module, body: &[Stmt]) -> bool {
        match_constructs(body, &mut self.partners);
        m.note_last_uses(body, &mut self.last_uses);
        for (position, &stmt) in body.iter().enumerate() {
            stmt.label()
                .into_iter()
                .for_each(|label| self.constructs[label].0 = end_of(body, &self.partners, position));
        }
        let (mut flags, mut is_any) = (Flags::new(), false);
        for (position, &stmt) in body.iter().enumerate() {
            match stmt {
                Stmt::Store(place, value) => note_store(m, &mut flags, place, value),
                Stmt::Let(value) => m.written_arguments(value).for_each(|it| flags.retain(|flag| flag.0 != it)),
                _ => {
                    let (flags, emitted) = (std::mem::take(&mut flags), m.code.len());
                    if !flags.is_empty() && !stmt.opens() && self.follow(m, body, position, flags).is_some() {
                        is_any = true;
                    } else {
                        m.code.truncate(emitted);
                    }
                    if let Stmt::EndLoop(label) | Stmt::EndBlock(label) | Stmt::EndSwitch(label) = stmt {
                        self.constructs[label].1 = false;
                    }
                    stmt.label().into_iter().for_each(|label| self.constructs[label].1 = true);
                }
            }
            m.push(stmt);
        }
        is_any
    }

    /// Emits what happens from `position` on, if the flags decide a branch and the way then ends in a jump.
    fn follow(&self, m: &mut Module, body: &[Stmt], mut position: usize, mut flags: Flags) -> Option<()> {
        let (mut copier, mut has_decided, mut needed_until) = (Copier::in_place(), false, 0);
        for _ in 0..REACH {
            let stmt = *body.get(position)?;
            match stmt {
                Stmt::Let(value) => {
                    needed_until = needed_until.max(self.last_uses[value] as usize);
                    let flag = flags.iter().find(|flag| m.op(value) == Op::Load && m[flag.0].place == m.source(value));
                    match (flag, m.op(value)) {
                        (Some(&(_, constant)), _) => drop(copier.values.insert(value, constant)),
                        (_, Op::Call(_) | Op::Texture(_) | Op::Derivative(_)) => return None,
                        _ => copier.emit(m, stmt),
                    }
                }
                Stmt::Store(place, value) => {
                    m.root(place).filter(|&variable| m[variable].temporary)?;
                    let (place, value) = (copier.value(m, place), copier.value(m, value));
                    note_store(m, &mut flags, place, value);
                    m.store(place, value);
                }
                Stmt::If(test) | Stmt::Switch(_, test) => {
                    let test = copier.value(m, test);
                    position = match (stmt, m.bits(test)?) {
                        (Stmt::If(_), 0) => self.partners[position] as usize,
                        (Stmt::If(_), _) => position,
                        (_, bits) => chosen_arm(body, &self.partners, position, bits),
                    };
                    has_decided = true;
                }
                Stmt::Else => position = self.partners[position] as usize,
                Stmt::Exit(label) if !has_decided || !self.constructs[label].1 => position = self.constructs[label].0,
                // What was copied must not be needed where the jump leads.
                Stmt::Exit(label) | Stmt::Continue(label) => {
                    return (has_decided && needed_until <= self.constructs[label].0).then(|| m.push(stmt));
                }
                Stmt::Return(_) | Stmt::Discard => return has_decided.then(|| copier.emit(m, stmt)),
                Stmt::Loop(_) | Stmt::For(..) | Stmt::EndLoop(_) | Stmt::Demote | Stmt::Declare(..) => return None,
                Stmt::EndIf
                | Stmt::Case(_)
                | Stmt::Default
                | Stmt::EndSwitch(_)
                | Stmt::Block(_)
                | Stmt::EndBlock(_) => {}
            }
            position += 1;
        }
        None
    }
}

/// `if (c) { a } else { b; jump }` becomes `if (!c) { b; jump } a`.
fn make_guards(m: &mut Module, body: &[Stmt], partners: &mut Vec<u32>) {
    match_constructs(body, partners);
    let leaves = |arm: &[Stmt]| {
        let first = arm.iter().take(LONGEST_GUARD).position(|stmt| !stmt.is_plain());
        first.filter(|&first| arm[first].jumps()).map(|first| first + 1)
    };
    // For each open `if` that was turned round, the part of it to leave out.
    let (mut position, mut skipped) = (0, Vec::<(usize, usize)>::new());
    while let Some(&stmt) = body.get(position) {
        if let Some((_, end)) = skipped.pop_if(|&mut (start, _)| start == position) {
            position = end + 1;
            continue;
        }
        let divider = partners[position] as usize;
        if let (Stmt::If(condition), Stmt::EndIf) = (stmt, body[divider]) {
            // `if (c) { a } if (!c) jump` is an `else` in all but name.
            let second = divider + 1 + usize::from(matches!(body.get(divider + 1), Some(Stmt::Let(_))));
            if let Some(&Stmt::If(other)) = body.get(second)
                && (second == divider + 1 || body[divider + 1] == Stmt::Let(other))
                && are_opposite(m, condition, other)
                && let Some(length) = leaves(&body[second + 1..])
                && body[second + length + 1] == Stmt::EndIf
            {
                m.push_all(body[divider + 1..=second + length + 1].iter().copied());
                skipped.push((divider, second + length + 1));
                position += 1;
                continue;
            }
        }
        if let (Stmt::If(condition), Stmt::Else) = (stmt, body[divider]) {
            let end = partners[divider] as usize;
            if let Some(length) = leaves(&body[position + 1..]) {
                m.push_all(body[position..=position + length].iter().copied().chain([Stmt::EndIf]));
                skipped.push((end, end));
                position = divider + 1;
                continue;
            }
            if let Some(length) = leaves(&body[divider + 1..]) {
                m.at = m[condition].at;
                let opposite = Stmt::If(m.not(condition));
                m.push_all(
                    [opposite]
                        .into_iter()
                        .chain(body[divider + 1..=divider + length].iter().copied())
                        .chain([Stmt::EndIf]),
                );
                skipped.push((divider, end));
                position += 1;
                continue;
            }
        }
        m.push(stmt);
        position += 1;
    }
}
