//! Finds the functions in which the pixels of a quad may part around a derivative, and a later derivative depends on
//! what each did on its own way.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::demand::Demand;
use crate::ir::*;

struct Search<'a> {
    m: &'a Module,
    demand: &'a Demand,
    function: FunctionId,
    body: &'a [Stmt],
    partners: Vec<u32>,
    /// For each value, and for each variable's place, the first and the last statement that a neighbour needs it for.
    needs: FxHashMap<Value, (usize, usize)>,
}

struct Open {
    start: usize,
    /// How many of the open constructs, up to this one, the pixels may go through in different ways.
    uneven: usize,
    is_in_loop: bool,
    /// Pixels may part inside it and meet again at its end.
    is_parted: bool,
}

pub fn parting_matters(m: &Module, demand: &Demand, function: FunctionId) -> bool {
    let body = &m[function].body[..];
    let mut search = Search { m, demand, function, body, partners: Vec::new(), needs: FxHashMap::default() };
    match_constructs(body, &mut search.partners);
    for position in 0..body.len() {
        let inputs: Values = search.inputs(position).collect();
        inputs.into_iter().for_each(|input| search.needs.entry(input).or_insert((position, 0)).1 = position);
    }
    search.run()
}

impl Search<'_> {
    fn is_needed(&self, position: usize) -> bool {
        !self.demand.of_statement(self.function, position).is_empty()
    }

    /// The values and the variables that the neighbours take into a statement.
    fn inputs(&self, position: usize) -> impl Iterator<Item = Value> {
        let (m, stmt) = (self.m, self.body[position]);
        let runs = self.is_needed(position) || self.demand.is_joint(self.function, position);
        let operands = if let Stmt::Let(value) = stmt { m.operands(value) } else { &[] };
        let reads = matches!(stmt, Stmt::Let(value) if matches!(m.op(value), Op::Load | Op::Call(_)));
        let variables = operands.iter().filter(move |_| reads).filter_map(|&it| Some(m[m.root(it)?].place));
        let values = operands.iter().copied().chain(m.used_by(stmt)).filter(|&it| !matches!(m.op(it), Op::Variable(_)));
        values.chain(variables).filter(move |&input| runs && !self.demand.of_value(input).is_empty())
    }

    fn run(&self) -> bool {
        let m = self.m;
        let joints: Vec<usize> = (0..self.body.len()).filter(|&it| self.demand.is_joint(self.function, it)).collect();
        let is_result_needed = self.function != m.entry() && !self.demand.of_calls(self.function).is_empty();
        let (mut open, mut even_counters) = (Vec::<Open>::new(), Vec::new());
        for (position, &stmt) in self.body.iter().enumerate() {
            let (uneven, is_in_loop) = open.last().map_or((0, false), |outer| (outer.uneven, outer.is_in_loop));
            let next_joint = joints.get(joints.partition_point(|&joint| joint <= position)).copied();
            match stmt {
                _ if stmt.opens() => {
                    let is_even = m.used_by(stmt).all(|used| m.is_uniform(used, |it| even_counters.contains(&it)));
                    let is_joint = self.demand.is_joint(self.function, position);
                    if let (Stmt::For(_, id), true) = (stmt, is_even && is_joint) {
                        even_counters.push(m[id].variable);
                    }
                    open.push(Open {
                        start: position,
                        uneven: uneven + usize::from(!is_even || !matches!(stmt, Stmt::If(_))),
                        is_in_loop: is_in_loop || stmt.opens_loop(),
                        is_parted: is_joint && !is_even,
                    });
                }
                _ if stmt.closes() => {
                    let Some(closed) = open.pop() else { continue };
                    if let Stmt::For(_, id) = self.body[closed.start] {
                        even_counters.pop_if(|last| *last == m[id].variable);
                    }
                    if closed.is_parted && self.leaks(closed.start..position, closed.is_in_loop) {
                        return true;
                    }
                }
                Stmt::Exit(label) | Stmt::Continue(label) if self.demand.is_joint_construct(label) => {
                    let Some(target) = open.iter_mut().rfind(|it| self.body[it.start].label() == Some(label)) else {
                        continue;
                    };
                    let leaves_loop = stmt == Stmt::Exit(label) && self.body[target.start].opens_loop();
                    let skips_joint = next_joint != Some(self.partners[target.start] as usize);
                    target.is_parted |= uneven > target.uneven && (leaves_loop || skips_joint);
                }
                Stmt::Return(_) if uneven > 0 && next_joint.is_some() && is_result_needed => return true,
                _ => {}
            }
        }
        false
    }

    /// Whether a neighbour needs something from these statements after them, or the next time that they run.
    fn leaks(&self, region: Range<usize>, is_in_loop: bool) -> bool {
        let m = self.m;
        let is_needed_outside = |value: Value| {
            self.needs
                .get(&value)
                .is_some_and(|&(first, last)| last > region.end || (is_in_loop && first < region.start))
        };
        // For each variable, up to where it has surely been written. And those that are read with older contents.
        let (mut fresh_until, mut carried) = (FxHashMap::default(), Vec::new());
        let (mut arm_ends, mut written) = (Vec::new(), FxHashMap::default());
        for position in region.clone() {
            let stmt = self.body[position];
            if stmt.closes() || stmt.divides() {
                arm_ends.pop();
            }
            arm_ends.extend((stmt.opens() || stmt.divides()).then(|| self.partners[position] as usize));
            carried.extend(self.inputs(position).filter(|it| fresh_until.get(it).is_none_or(|&end| end < position)));
            match stmt {
                _ if !self.is_needed(position) => {}
                Stmt::Let(value) if is_needed_outside(value) && self.needs[&value].1 > region.end => return true,
                Stmt::Let(call) => {
                    if m.effects_of(stmt).contains(Effects::WRITES_GLOBALS) {
                        return true;
                    }
                    written.extend(m.written_arguments(call).map(|variable| (m[variable].place, variable)));
                }
                Stmt::Store(place, _) => {
                    written.extend(m.root(place).map(|variable| (m[variable].place, variable)));
                    let until = fresh_until.entry(place).or_insert(0);
                    *until = arm_ends.last().copied().unwrap_or(0).max(*until);
                }
                _ => {}
            }
        }
        let escapes = |(&place, &variable): (&Value, &VariableId)| {
            !matches!(m[variable].storage, Storage::Local | Storage::Parameter) || is_needed_outside(place)
        };
        written.iter().any(escapes) || (is_in_loop && carried.iter().any(|place| written.contains_key(place)))
    }
}
