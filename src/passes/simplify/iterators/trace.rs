//! Runs a loop on those of its integers and flags that are known, to see how it counts.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::*;

/// How many statements a loop may run for each that it has.
const MOST_TRIPS: usize = 1024;

pub type State = SmallVec<[(VariableId, i64); 8]>;

/// What a load or a branch gave on the trips that ran to their end.
#[derive(Clone, Copy)]
pub struct Series {
    pub first: i64,
    /// Absent if the steps differ.
    pub step: Option<i64>,
    pub count: i64,
}

pub struct Trace {
    pub trips: i64,
    /// By position. Absent where the value was not known.
    pub series: FxHashMap<usize, Option<Series>>,
    /// The plain statements of the trip that leaves, and its jump.
    pub last_trip: Vec<Stmt>,
}

struct Runner<'a> {
    m: &'a Module,
    body: &'a [Stmt],
    partners: &'a [u32],
    state: State,
    numbers: FxHashMap<Value, Option<i64>>,
    seen: Vec<(usize, Option<i64>)>,
    ran: Vec<Stmt>,
    has_skipped: bool,
}

/// The value of an integer or a bool that is constant.
pub fn literal(m: &Module, value: Value) -> Option<i64> {
    match m.ty(value) {
        Type::INT => m.bits(value).map(|bits| i64::from(bits as i32)),
        Type::UINT | Type::BOOL => m.bits(value).map(i64::from),
        _ => None,
    }
}

pub fn fits(ty: Type, number: i64) -> bool {
    if ty == Type::INT { i32::try_from(number).is_ok() } else { u32::try_from(number).is_ok() }
}

/// Follows what a statement writes, given which values are known.
pub fn update(m: &Module, state: &mut State, stmt: Stmt, number: impl Fn(Value) -> Option<i64>) {
    match stmt {
        Stmt::Store(place, value) => {
            state.retain(|known| Some(known.0) != m.root(place));
            let whole = m.root(place).filter(|&it| m[it].place == place && m[it].is_local_temporary());
            state.extend(whole.zip(number(value)));
        }
        Stmt::Let(value) => m.written_arguments(value).for_each(|it| state.retain(|known| known.0 != it)),
        _ => {}
    }
}

/// For the loop at `start`, which has no `Continue`. Gives nothing unless known values alone end it.
pub fn trace(m: &Module, body: &[Stmt], partners: &[u32], start: usize, state: State) -> Option<Trace> {
    let (numbers, seen, ran) = Default::default();
    let mut runner = Runner { m, body, partners, state, numbers, seen, ran, has_skipped: false };
    let mut series = FxHashMap::<usize, Option<Series>>::default();
    for trips in 0..=MOST_TRIPS as i64 {
        if runner.leaves(start) {
            return (!runner.has_skipped).then_some(Trace { trips, series, last_trip: runner.ran });
        }
        for &(position, number) in &runner.seen {
            let fresh = number.map(|first| Series { first, step: Some(0), count: 0 });
            match (series.entry(position).or_insert(fresh), number) {
                (Some(Series { first, step, count }), Some(number)) => {
                    *step = step.map(|step| if *count == 1 { number - *first } else { step });
                    step.take_if(|step| *first + *step * *count != number);
                    *count += 1;
                }
                (None, None) => {}
                (series, _) if body[position].is_plain() => *series = None,
                // What is inside a branch has to be seen on every trip that takes it, or on none.
                _ => return None,
            }
        }
    }
    None
}

impl Runner<'_> {
    /// Runs one trip.
    fn leaves(&mut self, start: usize) -> bool {
        self.seen.clear();
        self.ran.clear();
        self.has_skipped = false;
        let mut position = start + 1;
        while position < self.partners[start] as usize {
            let stmt = self.body[position];
            self.ran.extend((stmt.is_plain() || stmt.jumps()).then_some(stmt));
            match stmt {
                _ if stmt.jumps() => return true,
                Stmt::Let(value) => {
                    let number = self.compute(value);
                    self.numbers.insert(value, number);
                    self.seen.extend((self.m.op(value) == Op::Load).then_some((position, number)));
                    self.forget_writes(stmt);
                }
                Stmt::Store(_, value) => {
                    let number = self.number(value);
                    update(self.m, &mut self.state, stmt, |_| number);
                }
                Stmt::If(condition) if self.number(condition).is_some() => {
                    self.seen.push((position, self.number(condition)));
                    if self.number(condition) == Some(0) {
                        position = self.partners[position] as usize;
                    }
                }
                Stmt::Else => position = self.partners[position] as usize,
                _ if stmt.opens() => {
                    let end = end_of(self.body, self.partners, position);
                    self.body[position..end].iter().for_each(|&stmt| self.forget_writes(stmt));
                    self.seen.push((position, None));
                    (position, self.has_skipped) = (end, true);
                }
                _ => {}
            }
            position += 1;
        }
        false
    }

    fn forget_writes(&mut self, stmt: Stmt) {
        update(self.m, &mut self.state, stmt, |_| None);
    }

    fn number(&self, value: Value) -> Option<i64> {
        literal(self.m, value).or_else(|| *self.numbers.get(&value)?)
    }

    fn compute(&self, value: Value) -> Option<i64> {
        let (m, ty) = (self.m, self.m.ty(value));
        if !matches!(ty, Type::INT | Type::UINT | Type::BOOL) {
            return None;
        }
        let operand = |index: usize| self.number(m.operand(value, index));
        let number = match m.op(value) {
            Op::Load => self.state.iter().find(|known| m[known.0].place == m.source(value))?.1,
            Op::Add => operand(0)? + operand(1)?,
            Op::Sub => operand(0)? - operand(1)?,
            Op::Bitcast => operand(0)?,
            Op::Not => 1 - operand(0)?,
            Op::LogicalAnd => operand(0)? & operand(1)?,
            Op::LogicalOr => operand(0)? | operand(1)?,
            Op::Select => operand(if operand(0)? == 1 { 1 } else { 2 })?,
            Op::Compare(relation) => relation.holds(operand(0)? as f64, operand(1)? as f64).into(),
            _ => return None,
        };
        fits(ty, number).then_some(number)
    }
}
