//! Replaces each load of a temporary by the value that it is known to hold, so that equal values are one value, and
//! folds the branches that this decides.
//!
//! ```text
//! t = 1; switch (t) { case 0: a; exit; case 1: b }   =>   b
//! ```

use smallvec::SmallVec;

use super::tidy::tidy;
use crate::ir::*;

/// More than this are forgotten, oldest first, so that branches cost no more than a constant.
const MOST_KNOWN: usize = 48;
/// A variable that a loop stores more often than this is taken to change.
const MOST_COMPARED: usize = 4;

/// What temporaries hold. `None` where control never gets.
type Known = Option<SmallVec<[(VariableId, Value); 8]>>;

struct Open {
    opening: Stmt,
    position: u32,
    end: u32,
    /// What held as it was entered, for the arms that are still to come.
    entered: Known,
    /// What holds on every way past its end that has been seen.
    past: Known,
    /// For a switch on a constant, which has become a block.
    is_decided: bool,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// It is only ever given zero, or another such temporary.
    stays_zero: bool,
    /// The first and last positions that read it.
    reads: Option<(u32, u32)>,
}

struct Propagator {
    known: Known,
    open: Vec<Open>,
    /// Each write to a temporary in this function, with the value if it is a whole store. Sorted.
    writes: Vec<(VariableId, u32, Option<Value>)>,
    variables: Arena<VariableId, Facts>,
    positions: Arena<Value, u32>,
    partners: Vec<u32>,
    /// A store in a loop was dropped, or a branch decided, so another run may find more.
    has_changed: bool,
}

fn is_tracked(m: &Module, variable: VariableId) -> bool {
    m[variable].is_local_temporary() && !m[variable].ty.is_declared() && !m[variable].relaxed
}

/// Whether it has a temporary that is stored again in the same stretch of code, as no phi is.
pub fn reuses_temporaries(m: &Module, body: &[Stmt]) -> bool {
    let mut stored = SmallVec::<[Value; 8]>::new();
    body.iter().filter(|stmt| !matches!(stmt, Stmt::Let(_))).any(|&stmt| match stmt {
        Stmt::Store(place, _) if matches!(m.op(place), Op::Variable(it) if is_tracked(m, it)) => {
            let is_again = stored.contains(&place);
            stored.extend((stored.len() < MOST_KNOWN).then_some(place));
            is_again
        }
        Stmt::Store(..) => false,
        _ => {
            stored.clear();
            false
        }
    })
}

/// Returns whether another run may find more. Loops must not have counters yet.
pub fn propagate(m: &mut Module) -> bool {
    let (open, writes, partners) = Default::default();
    let (variables, positions) = (m.variables.table(Facts::default()), m.exprs.table(0));
    let mut pass = Propagator { known: None, open, writes, variables, positions, partners, has_changed: false };
    for function in m.call_order.clone() {
        pass.survey(m, &m[function].body);
        if !pass.writes.is_empty() {
            let body = m.take_body(function);
            pass.run(m, &body);
            m.finish_body(function, body);
        }
    }
    if pass.has_changed {
        tidy(m);
    }
    pass.has_changed
}

fn meet(m: &Module, all: &mut Known, other: Known) {
    match (all.as_mut(), other) {
        (Some(all), Some(other)) => {
            all.retain(|&mut (it, value)| other.iter().any(|own| own.0 == it && m.same(own.1, value)))
        }
        (None, other) => *all = other,
        (_, None) => {}
    }
}

/// Drops those of the stores just emitted that nothing can read. Returns whether there were any.
fn drop_last_stores(m: &mut Module, is_dead: impl Fn(&Module, VariableId) -> bool) -> bool {
    let end = m.code.len();
    let first = m.code.iter().rposition(|stmt| !matches!(stmt, Stmt::Store(..))).map_or(0, |last| last + 1);
    let mut kept = first;
    for position in first..end {
        let stmt @ Stmt::Store(place, _) = m.code[position] else { continue };
        m.code[kept] = stmt;
        kept += usize::from(!m.root(place).is_some_and(|it| is_tracked(m, it) && is_dead(m, it)));
    }
    m.code.truncate(kept);
    kept < end
}

impl Propagator {
    fn survey(&mut self, m: &Module, body: &[Stmt]) {
        self.writes.clear();
        for (position, &stmt) in (0u32..).zip(body) {
            match stmt {
                Stmt::Store(place, value) => {
                    let whole = matches!(m.op(place), Op::Variable(_)).then_some(value);
                    self.writes.extend(m.root(place).filter(|&it| is_tracked(m, it)).map(|it| (it, position, whole)));
                }
                Stmt::Let(value) if matches!(m.op(value), Op::Load | Op::Call(_)) => {
                    self.writes.extend(m.written_arguments(value).map(|variable| (variable, position, None)));
                    for variable in m.operands(value).iter().filter_map(|&place| m.root(place)) {
                        self.variables[variable].reads.get_or_insert((position, position)).1 = position;
                    }
                }
                _ => {}
            }
        }
        self.writes.sort_unstable();
        self.find_zeroes(m);
    }

    /// Compilers hand a flag for "has returned" or "has panicked" from loop to loop, with the result beside it, and
    /// threading takes away all that set them.
    fn find_zeroes(&mut self, m: &Module) {
        self.writes.iter().for_each(|write| self.variables[write.0].stays_zero = true);
        let (mut copies, mut set) = (Vec::new(), Vec::new());
        for &(variable, _, value) in &self.writes {
            match value.and_then(|value| m.loaded_variable(value)) {
                Some(source) if self.variables[source].stays_zero => copies.push((source.0, variable.0)),
                _ if value.and_then(|value| m.repeated_bits(value)) == Some(0) => {}
                _ => set.push(variable.0),
            }
        }
        copies.sort_unstable();
        while let Some(source) = set.pop() {
            if std::mem::take(&mut self.variables[VariableId(source)].stays_zero) {
                let later = &copies[copies.partition_point(|copy| copy.0 < source)..];
                set.extend(later.iter().take_while(|copy| copy.0 == source).map(|copy| copy.1));
            }
        }
    }

    fn run(&mut self, m: &mut Module, body: &[Stmt]) {
        match_constructs(body, &mut self.partners);
        self.known = Some(SmallVec::new());
        let mut position = 0;
        while let Some(&stmt) = body.get(position as usize) {
            let built = m.code.len();
            match m.refreshed(stmt) {
                Some(Stmt::Let(value)) => self.value(m, value),
                Some(Stmt::Store(place, value)) => self.store(m, place, value),
                Some(stmt) => position = self.control(m, body, stmt, position),
                None => {}
            }
            for &stmt in m.code.iter().skip(built) {
                if let Stmt::Let(value) = stmt {
                    *self.positions.entry(value) = position;
                }
            }
            position += 1;
        }
    }

    fn held_by(&self, variable: VariableId) -> Option<Value> {
        self.known.as_ref()?.iter().find(|known| known.0 == variable).map(|known| known.1)
    }

    fn learn(&mut self, variable: VariableId, value: Option<Value>) {
        let Some(known) = &mut self.known else { return };
        known.retain(|known| known.0 != variable);
        if known.len() == MOST_KNOWN {
            known.remove(0);
        }
        known.extend(value.map(|value| (variable, value)));
    }

    fn value(&mut self, m: &mut Module, value: Value) {
        if let Some(variable) = m.loaded_variable(value).filter(|&it| is_tracked(m, it)) {
            if self.variables[variable].stays_zero {
                let zero = m.zero(m.ty(value));
                return m.replace(value, zero);
            }
            let (_, path) = m.path(m.source(value));
            if let Some(held) = self.held_by(variable).filter(|_| path.iter().all(|&link| m.is_fixed(link))) {
                let part = m.follow(held, &path);
                return m.replace(value, part);
            }
            if path.is_empty() {
                self.learn(variable, Some(value));
            }
        }
        m.written_arguments(value).for_each(|variable| self.learn(variable, None));
        m.push(Stmt::Let(value));
    }

    fn store(&mut self, m: &mut Module, place: Value, value: Value) {
        if let Some(variable) = m.root(place).filter(|&it| is_tracked(m, it)) {
            let whole = matches!(m.op(place), Op::Variable(_)).then_some(value);
            if whole.is_some() && m.loaded_variable(value) == Some(variable) && self.held_by(variable) == whole {
                self.has_changed = true;
                return;
            }
            self.learn(variable, whole);
        }
        m.store(place, value);
    }

    /// Gives the position of the last statement that it has dealt with.
    fn control(&mut self, m: &mut Module, body: &[Stmt], stmt: Stmt, position: u32) -> u32 {
        match stmt {
            _ if stmt.opens() => return self.enter(m, body, stmt, position),
            _ if stmt.closes() => self.close(m, stmt),
            _ if stmt.divides() => {
                let Some(open) = self.open.last_mut().filter(|open| !open.is_decided) else { return position };
                if stmt == Stmt::Else {
                    open.past = std::mem::replace(&mut self.known, open.entered.take());
                } else {
                    meet(m, &mut self.known, open.entered.clone());
                }
                m.push(stmt);
            }
            _ => {
                let known = if stmt.jumps() { self.known.take() } else { None };
                if let Stmt::Exit(label) = stmt {
                    self.leave(m, label, known, position);
                }
                self.has_changed |= matches!(stmt, Stmt::Return(_)) && drop_last_stores(m, |_, _| true);
                m.push(stmt);
            }
        }
        position
    }

    fn enter(&mut self, m: &mut Module, body: &[Stmt], opening: Stmt, position: u32) -> u32 {
        let end = end_of(body, &self.partners, position as usize) as u32;
        let mut open = Open { opening, position, end, entered: None, past: None, is_decided: false };
        let (mut emitted, mut last) = (opening, position);
        match opening {
            Stmt::If(condition) => {
                open.entered = self.known.clone().filter(|_| m.bits(condition) != Some(1));
                self.known.take_if(|_| m.bits(condition) == Some(0));
                self.has_changed |= m[condition].constant;
            }
            Stmt::Switch(label, selector) => match m.bits(selector) {
                Some(bits) => {
                    last = chosen_arm(body, &self.partners, position as usize, bits) as u32 - 1;
                    (emitted, open.is_decided, self.has_changed) = (Stmt::Block(label), true, true);
                }
                None => {
                    open.entered = self.known.take();
                    let has_default =
                        arms(body, &self.partners, position as usize).any(|arm| body[arm] == Stmt::Default);
                    open.past = open.entered.clone().filter(|_| !has_default);
                }
            },
            _ if opening.opens_loop() => self.forget_what_changes(m, position),
            _ => {}
        }
        m.push(emitted);
        self.open.push(open);
        last
    }

    fn forget_what_changes(&mut self, m: &Module, start: u32) {
        let (Some(known), end) = (&mut self.known, self.partners[start as usize]) else { return };
        known.retain(|&mut (variable, held)| {
            let find = |position: u32| self.writes.partition_point(|write| (write.0, write.1) < (variable, position));
            let inside = &self.writes[find(start)..find(end)];
            inside.len() <= MOST_COMPARED
                && inside.iter().all(|write| write.2.is_some_and(|it| m.same(m.resolved(it), held)))
        });
    }

    fn leave(&mut self, m: &mut Module, label: Label, mut known: Known, position: u32) {
        let Some(target) = self.open.iter().rposition(|open| open.opening.label() == Some(label)) else { return };
        // Threading leaves behind the stores for the phis that it jumps over.
        let is_skipped = |(first, last): (u32, u32)| position < first && last < self.open[target].end;
        self.has_changed |=
            drop_last_stores(m, |m, it| m[it].transient && self.variables[it].reads.is_some_and(is_skipped));
        // A value of a loop stays inside it, so that its guard can move into the header.
        if let (Some(known), Some(outermost)) =
            (&mut known, self.open[target..].iter().find(|it| it.opening.opens_loop()))
        {
            known.retain(|known| self.positions.get(known.1).is_none_or(|&position| position < outermost.position));
        }
        meet(m, &mut self.open[target].past, known);
    }

    fn close(&mut self, m: &mut Module, closing: Stmt) {
        let Some(Open { opening, entered, mut past, is_decided, .. }) = self.open.pop() else { return };
        let fallen = self.known.take().filter(|_| !opening.opens_loop());
        meet(m, &mut past, fallen);
        meet(m, &mut past, entered.filter(|_| closing == Stmt::EndIf));
        self.known = past;
        m.push(opening.label().filter(|_| is_decided).map_or(closing, Stmt::EndBlock));
    }
}
