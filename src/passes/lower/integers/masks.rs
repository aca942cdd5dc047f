//! Bit operations with a constant, as remainders.
//!
//! The remainder of a number that may be negative needs its sign put right, so as few as possible are taken.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bitwise::from_shared_bits;
use super::remainder;
use crate::ir::Scalar::Int;
use crate::ir::*;

/// A mask with more edges between runs of bits than this costs as much as the general helper.
const MOST_EDGES: u32 = 4;
const MOST_REMEMBERED: usize = 8;

#[derive(Default)]
pub struct Masks {
    /// For the result of each shift to the right by a constant, what was shifted and how far.
    pub shifts: FxHashMap<Value, (Value, u32)>,
    /// For each run of bits that was cut out, the number that ends with it, and the value of its lowest bit.
    runs: FxHashMap<Value, (Value, u32)>,
    function: FunctionId,
    /// Since anything was last written: the integers that were loaded, and the remainders that were taken.
    loads: SmallVec<[Value; MOST_REMEMBERED]>,
    taken: SmallVec<[Taken; MOST_REMEMBERED]>,
}

struct Taken {
    of: Value,
    bits: u32,
    result: Value,
}

impl Masks {
    /// Sees each operation on integers before it is lowered, and everything that may write or branch.
    pub fn pass(&mut self, m: &Module, function: FunctionId, stmt: Stmt) {
        if std::mem::replace(&mut self.function, function) != function {
            self.forget();
        }
        match stmt {
            Stmt::Let(value) if matches!(m.op(value), Op::Load) => {
                self.loads.extend((m.ty(value).is_integer() && self.loads.len() < MOST_REMEMBERED).then_some(value));
            }
            Stmt::Let(value) if !matches!(m.op(value), Op::Call(_)) => {}
            _ => self.forget(),
        }
    }

    fn forget(&mut self) {
        self.loads.clear();
        self.taken.clear();
    }

    /// The first load that is known to give the same.
    fn canonical(&self, m: &Module, value: Value) -> Value {
        let is_same = |load: &Value| m.same(m.operand(*load, 0), m.operand(value, 0));
        self.loads.contains(&value).then(|| self.loads.iter().copied().find(is_same)).flatten().unwrap_or(value)
    }

    /// The lowest `count` bits, as an int.
    pub fn low_bits(&mut self, m: &mut Module, sources: &Sources, x: Value, count: u32) -> Value {
        // Masking first leaves a number that is not negative, which plain division shifts.
        match self.shifts.get(&x) {
            Some(&(whole, shift)) if count > 0 && shift + count < 31 => {
                let kept = self.masked(m, sources, whole, shift + count);
                m.with_literal(Op::Div, kept, 1 << shift)
            }
            _ => self.masked(m, sources, x, count),
        }
    }

    fn masked(&mut self, m: &mut Module, sources: &Sources, whole: Value, bits: u32) -> Value {
        let (range, of) = (sources.range(m, whole), self.canonical(m, whole));
        let x = m.bitcast(whole, Int);
        let wider = self.taken.iter().filter(|taken| taken.of == of && taken.bits >= bits).min_by_key(|it| it.bits);
        let natural = match (bits, wider) {
            (0, _) => return m.zero(m.ty(x)),
            _ if bits == 32 || (range.low >= 0.0 && range.high < f64::from(1u32 << bits)) => return x,
            (31, _) => {
                let is_negative = m.with_literal(Op::Compare(Relation::Less), x, 0);
                let sign = m.convert(is_negative, Int);
                let sign = m.with_literal(Op::Mul, sign, 1 << 31);
                return m.binary(Op::Add, x, sign);
            }
            (_, Some(same)) if same.bits == bits => return same.result,
            (_, Some(wider)) => wider.result,
            _ if range.is_natural() => x,
            _ => {
                let result = m.with_literal(Op::Mod, x, 1 << bits);
                self.taken.extend((self.taken.len() < MOST_REMEMBERED).then_some(Taken { of, bits, result }));
                return result;
            }
        };
        let size = m.int(1 << bits);
        remainder(m, natural, size)
    }

    pub fn bitwise(&mut self, m: &mut Module, sources: &Sources, op: Op, a: Value, b: Value) -> Option<Value> {
        let (x, mask) = m.repeated_bits(b).map(|mask| (a, mask)).or_else(|| Some((b, m.repeated_bits(a)?)))?;
        if m.ty(x).width() < m.ty(a).width() {
            return None;
        }
        let possible = sources.possible_bits(m, x);
        let edges = edges_of(simplest(mask, possible));
        if inner_count(edges) > MOST_EDGES {
            return None;
        }
        let mut both = m.zero(m.ty(x).with_scalar(Int));
        let mut downwards = (0..=32).rev().filter(|edge| edges >> edge & 1 == 1);
        while let (Some(high), Some(low)) = (downwards.next(), downwards.next()) {
            let run = self.run(m, sources, x, low, high);
            both = m.binary(Op::Add, both, run);
        }
        let mask = m.int(mask as i32);
        Some(from_shared_bits(m, op, x, mask, both))
    }

    /// The bits from `low` up to `high`, where they are.
    fn run(&mut self, m: &mut Module, sources: &Sources, x: Value, low: u32, high: u32) -> Value {
        let below_high = self.low_bits(m, sources, x, high);
        if high == 32 {
            let below_low = self.low_bits(m, sources, x, low);
            return m.binary(Op::Sub, below_high, below_low);
        }
        let shifted = m.with_literal(Op::Div, below_high, 1 << low);
        let run = m.with_literal(Op::Mul, shifted, 1 << low);
        self.runs.extend((low > 0).then_some((run, (below_high, 1 << low))));
        run
    }

    /// `(x & 4) != 0` is `x mod 8 >= 4`, which saves cutting off the lower bits.
    pub fn test(&self, m: &mut Module, relation: Relation, masked: Value, other: Value) -> Option<Value> {
        let run = if m.op(masked) == Op::Bitcast { m.source(masked) } else { masked };
        let &(below_high, lowest) = self.runs.get(&run).filter(|_| m.repeated_bits(other) == Some(0))?;
        let order = if relation == Relation::Equal { Relation::Less } else { Relation::GreaterEqual };
        Some(m.with_literal(Op::Compare(order), below_high, lowest))
    }
}

/// A bit for each place where a run of ones starts or ends.
fn edges_of(mask: u32) -> u64 {
    u64::from(mask) ^ u64::from(mask) << 1
}

/// The two ends of the word cost nothing.
fn inner_count(edges: u64) -> u32 {
    (edges & 0xFFFF_FFFE).count_ones()
}

/// The cheapest mask that does the same to a number in which only the `possible` bits may be set.
fn simplest(mask: u32, possible: u32) -> u32 {
    if possible & !mask == 0 {
        return u32::MAX;
    }
    let (kept, below) = (mask & bits_up_to(possible), !u32::MAX.unbounded_shl(possible.trailing_zeros()));
    [mask, mask & possible, kept, kept | below].into_iter().min_by_key(|&it| inner_count(edges_of(it))).unwrap_or(mask)
}
