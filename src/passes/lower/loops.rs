//! Gives every loop the one form that GLSL ES 1.00 and SkSL allow: a `for` with a constant start, bound and step.
//!
//! The real test becomes a `break`. The bound is proved where it can be, and otherwise a cap.
//!
//! ```text
//! for (i = 0; i < min(n, 8); i++) ...   =>   for (i = 0; i < 8; i++) { if (i >= min(n, 8)) break; ... }
//! ```

use super::trips::{CountedLoop, constant_trips};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Options};

/// A proof of more trips than this only shows that an integer has 32 bits.
const LONGEST_PROOF: f64 = (1u32 << 24) as f64;
/// The trips of the inner of two loops that stand for one.
const LAP: u32 = 1 << 16;

/// What closes a loop that is being emitted.
struct Open {
    label: Label,
    /// The label to continue by, if that is another.
    inner: Option<Label>,
    /// A counter that became an ordinary variable, and the block before its step that `continue` now leaves.
    stepped: Option<(Counter, Option<Label>)>,
}

struct Lowering<'a> {
    profile: &'a Profile,
    cap: u64,
    sources: Sources,
    is_open: Arena<Label, bool>,
    is_continued: Arena<Label, bool>,
    continue_as: Arena<Label, Option<Stmt>>,
    has_replaced: bool,
}

pub fn is_legal_header(m: &Module, profile: &Profile, counter: Counter) -> bool {
    let is_signed = |value: Value| m.ty(value) != Type::UINT || m.bits(value) <= Some(i32::MAX as u32);
    constant_trips(m, counter).is_some_and(|trips| trips <= profile.limits.most_trips.into())
        && is_signed(counter.start)
        && counter.test.is_some_and(|(_, bound)| is_signed(bound))
}

/// Returns whether there was anything to do.
pub fn bound_loops(m: &mut Module, profile: &Profile, options: &Options) -> Result<bool> {
    let is_legal =
        |stmt: Stmt| !stmt.opens_loop() || matches!(stmt, Stmt::For(_, id) if is_legal_header(m, profile, m[id]));
    if m.statements().all(is_legal) {
        return Ok(false);
    }
    let highest = if profile.limits.most_trips >= i32::MAX as u32 {
        profile.limits.most_trips.into()
    } else {
        u64::from(LAP).pow(2)
    };
    let mut lowering = Lowering {
        profile,
        cap: options.max_iterations.map_or(highest, u64::from).min(highest),
        sources: Sources::new(m),
        is_open: m.labels.table(false),
        is_continued: m.labels.table(false),
        continue_as: m.labels.table(None),
        has_replaced: false,
    };
    for stmt in m.statements() {
        if let Stmt::Continue(label) = stmt {
            lowering.is_continued[label] = true;
        }
    }
    let mut partners = Vec::new();
    for function in m.call_order.clone() {
        let body = m.take_body(function);
        match_constructs(&body, &mut partners);
        lowering.function(m, &body, &partners);
        m.finish_body(function, body);
    }
    if lowering.has_replaced {
        m.resolve_aliases()?;
    }
    Ok(true)
}

impl Lowering<'_> {
    fn function(&mut self, m: &mut Module, body: &[Stmt], partners: &[u32]) {
        let mut open = Vec::new();
        for (position, &stmt) in body.iter().enumerate() {
            match stmt {
                Stmt::For(label, id) if is_legal_header(m, self.profile, m[id]) => {
                    m.push(stmt);
                    open.push(Open { label, inner: None, stepped: None });
                }
                Stmt::For(label, id) => {
                    open.push(self.open_for(m, label, id, &body[position + 1..partners[position] as usize]))
                }
                Stmt::Loop(label) => {
                    self.warn_of_cap(m, label, self.cap);
                    open.push(self.open_counted(m, label, self.cap));
                }
                Stmt::EndLoop(_) => open.pop().into_iter().for_each(|open| open.close(m)),
                Stmt::Continue(label) => m.push(self.continue_as[label].unwrap_or(stmt)),
                _ => m.push(stmt),
            }
            match stmt {
                Stmt::EndLoop(label) | Stmt::EndBlock(label) | Stmt::EndSwitch(label) => self.is_open[label] = false,
                _ => stmt.label().into_iter().for_each(|label| self.is_open[label] = true),
            }
        }
    }

    fn warn_of_cap(&self, m: &mut Module, label: Label, cap: u64) {
        let message = format!(
            "{} needs a constant bound for this loop, and none can be proved; it stops after {} trips",
            self.profile.name, cap
        );
        m.warn(Code::CappedLoop, m.labels[label], message);
    }

    /// Opens a loop whose counter serves only to end it, or two if one may not have so many trips.
    fn open_counted(&mut self, m: &mut Module, label: Label, trips: u64) -> Open {
        m.at = m.labels[label];
        if trips <= self.profile.limits.most_trips.into() {
            m.open_counted_loop(label, "trip", trips as u32);
            return Open { label, inner: None, stepped: None };
        }
        let (laps, inner) = (trips.div_ceil(LAP.into()), m.new_label());
        m.open_counted_loop(label, "lap", laps as u32);
        m.open_counted_loop(inner, "trip", trips.div_ceil(laps) as u32);
        self.continue_as[label] = Some(Stmt::Continue(inner));
        Open { label, inner: Some(inner), stepped: None }
    }

    fn open_for(&mut self, m: &mut Module, label: Label, id: CounterId, body: &[Stmt]) -> Open {
        let counter = m[id];
        let proof =
            CountedLoop { m, sources: &self.sources, counter, label, body, outer_labels: &self.is_open }.most_trips();
        let is_trusted = |&trips: &f64| trips <= LONGEST_PROOF || constant_trips(m, counter).is_some();
        let proof = proof.filter(is_trusted).map(|trips| trips as u64);
        let trips = proof.unwrap_or(self.cap);
        m.at = m.labels[label];
        let header = self.constant_header(m, counter, trips, proof.is_some());
        if proof.is_none() {
            let is_integer = |header: &Counter| m[header.variable].ty.is_integer();
            let cap = header.filter(is_integer).and_then(|header| constant_trips(m, header));
            self.warn_of_cap(m, label, cap.map_or(trips, |cap| cap as u64));
        }
        let mut tested = counter.variable;
        let open = match header {
            Some(header) => {
                let id = m.counters.push(header);
                m.push(Stmt::For(label, id));
                Open { label, inner: None, stepped: None }
            }
            None if counter.original.is_some() => {
                tested = counter.original.unwrap_or(counter.variable);
                m.replace(m[counter.variable].place, m[tested].place);
                self.has_replaced = true;
                self.open_counted(m, label, trips)
            }
            None => {
                (m[counter.variable].storage, m[counter.variable].transient) = (Storage::Local, true);
                m.write(counter.variable, counter.start);
                let block = self.is_continued[label].then(|| m.new_label());
                Open { stepped: Some((counter, block)), ..self.open_counted(m, label, trips) }
            }
        };
        if let Some((relation, bound)) = counter.test {
            let current = m.read(tested);
            let goes_on = m.compare(relation, current, bound);
            let stops = m.not(goes_on);
            m.guard(stops, Stmt::Exit(label));
        }
        if let Some((_, Some(block))) = open.stepped {
            self.continue_as[label] = Some(Stmt::Exit(block));
            m.push(Stmt::Block(block));
        }
        open
    }

    /// A header that keeps the counter, which lets it go on indexing.
    fn constant_header(&self, m: &mut Module, counter: Counter, trips: u64, is_proved: bool) -> Option<Counter> {
        let (ty, step, start) = (m[counter.variable].ty, m.step_of(counter), m.number(counter.start)?);
        let end = start + trips as f64 * step;
        let lowest = if ty == Type::UINT { 0.0 } else { f64::from(i32::MIN) };
        let reachable = end.max(lowest - step.min(0.0) - 1.0).min(f64::from(i32::MAX) - step.max(0.0) + 1.0);
        // A cap may come early, if that is still far off. But a counter that is meant to wrap round must be allowed to.
        let nears_bound = |(relation, _): (Relation, Value)| {
            matches!(if step > 0.0 { relation } else { relation.mirrored() }, Relation::Less | Relation::LessEqual)
        };
        let is_far = (reachable - start) / step >= LONGEST_PROOF;
        let may_clip = !is_proved && counter.test.is_some_and(nears_bound) && ty == Type::INT && is_far;
        let bound = match ty.scalar()? {
            Scalar::Float => m.float(end as f32),
            scalar if (reachable == end && end >= lowest) || may_clip => m.literal(scalar, reachable as i32 as u32),
            _ => return None,
        };
        let header =
            Counter { test: Some((if step > 0.0 { Relation::Less } else { Relation::Greater }, bound)), ..counter };
        (trips <= self.profile.limits.most_trips.into() && is_legal_header(m, self.profile, header)).then_some(header)
    }
}

impl Open {
    fn close(self, m: &mut Module) {
        if let Some((counter, block)) = self.stepped {
            m.push_all(block.map(Stmt::EndBlock));
            step_counter(m, counter);
        }
        m.push_all(self.inner.into_iter().chain([self.label]).map(Stmt::EndLoop));
    }
}

/// What a header does after each trip, for a counter that has become an ordinary variable.
pub fn step_counter(m: &mut Module, counter: Counter) {
    let current = m.read(counter.variable);
    let (op, step) =
        if m.step_of(counter) < 0.0 { (Op::Sub, m.unary(Op::Negate, counter.step)) } else { (Op::Add, counter.step) };
    let next = m.binary(op, current, step);
    m.write(counter.variable, next);
}
