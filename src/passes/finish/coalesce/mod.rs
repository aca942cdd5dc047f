//! Makes one variable of a temporary and a local that it is copied to or from, where neither needs its own contents
//! while the other is written.
//!
//! ```text
//! t = a * b; v = t; use(t);   =>   v = a * b; use(v);
//! u = t; u.x = 1.0;           =>   t.x = 1.0;
//! ```

mod lives;

use smallvec::SmallVec;

use self::lives::{Flow, Life, Touch};
use crate::ir::*;

/// Variables that have become one. The others point to its first member.
struct Group {
    merged_into: usize,
    /// The variable that stands for them all.
    variable: VariableId,
    life: Option<Life>,
}

#[derive(Default)]
struct Coalescer {
    /// For each variable that is in a copy, its first group, counting from 1.
    slots: Arena<VariableId, u32>,
    members: SmallVec<[VariableId; 16]>,
    groups: Vec<Group>,
}

pub fn coalesce_variables(m: &mut Module) {
    let mut coalescer = Coalescer::default();
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        let copies: SmallVec<[_; 8]> = m[function].body.iter().filter_map(|&stmt| copy(m, stmt)).collect();
        if !copies.is_empty() && coalescer.merge_all(m, function, &copies) {
            let body = m.take_body(function);
            for &stmt in &body {
                if copy(m, stmt).is_none_or(|[to, from]| to != from) {
                    m.push_arm(stmt);
                }
            }
            m.finish_body(function, body);
        }
    }
}

/// The two locals, if the statement copies one into the other.
#[inline]
fn copy(m: &Module, stmt: Stmt) -> Option<[VariableId; 2]> {
    let Stmt::Store(place, value) = stmt else { return None };
    let (Op::Load, Op::Variable(to)) = (m.op(value), m.op(place)) else { return None };
    let Op::Variable(from) = m.op(m.source(value)) else { return None };
    let are_locals = m[to].storage == Storage::Local && m[from].storage == Storage::Local;
    (to == from || (are_locals && can_be_one(m, to, from))).then_some([to, from])
}

fn can_be_one(m: &Module, a: VariableId, b: VariableId) -> bool {
    (m[a].temporary || m[b].temporary) && m[a].relaxed == m[b].relaxed
}

impl Coalescer {
    fn group_of(&mut self, variable: VariableId) -> usize {
        let mut group = self.slots[variable] as usize - 1;
        while self.groups[group].merged_into != group {
            let above = self.groups[self.groups[group].merged_into].merged_into;
            (self.groups[group].merged_into, group) = (above, above);
        }
        group
    }

    /// Returns whether any were merged.
    fn merge_all(&mut self, m: &mut Module, function: FunctionId, copies: &[[VariableId; 2]]) -> bool {
        self.members.clear();
        self.slots.entry(VariableId::from_index(m.variables.len()));
        for &variable in copies.as_flattened() {
            if self.slots[variable] == 0 {
                self.members.push(variable);
                self.slots[variable] = self.members.len() as u32;
            }
        }
        self.survey(m, &m[function].body);
        let mut is_any = false;
        for &[to, from] in copies {
            let groups = [to, from].map(|variable| self.group_of(variable));
            is_any |= groups[0] == groups[1] || self.merge(m, function, groups);
        }
        for member in std::mem::take(&mut self.members) {
            let (group, place) = (self.group_of(member), m[member].place);
            m[place].op = Op::Variable(self.groups[group].variable);
            self.slots[member] = 0;
        }
        is_any
    }

    fn survey(&mut self, m: &Module, body: &[Stmt]) {
        let mut touches = with_room(0);
        lives::each_touch(m, body, |variable, touch| {
            if let Some(&slot @ 1..) = self.slots.get(variable) {
                touches.push((slot, touch));
            }
        });
        touches.sort_by_key(|&(slot, _): &(u32, Touch)| slot);
        let mut flow = Flow::new(body);
        self.groups.clear();
        self.groups.reserve(self.members.len());
        for (group, (own, &variable)) in touches.chunk_by(|a, b| a.0 == b.0).zip(&self.members).enumerate() {
            let life = flow.life(own.iter().map(|&(_, touch)| touch));
            self.groups.push(Group { merged_into: group, variable, life });
        }
    }

    fn merge(&mut self, m: &mut Module, function: FunctionId, [to, from]: [usize; 2]) -> bool {
        let variables = [to, from].map(|group| self.groups[group].variable);
        let size = |group: usize| self.groups[group].life.as_ref().map(Life::size);
        if !can_be_one(m, variables[0], variables[1]) || size(to).and(size(from)).is_none() {
            return false;
        }
        let [small, large] = if size(to) < size(from) { [to, from] } else { [from, to] };
        let [Some(lesser), Some(mut greater)] = [small, large].map(|it| self.groups[it].life.take()) else {
            return false;
        };
        let clashes = !greater.is_cheap_to_absorb(&lesser)
            || greater.clashes(&lesser, |position| {
                let copied = copy(m, m[function].body[position as usize]);
                copied.is_some_and(|[_, source]| [small, large].contains(&self.group_of(source)))
            });
        if clashes {
            (self.groups[small].life, self.groups[large].life) = (Some(lesser), Some(greater));
            return false;
        }
        greater.absorb(&lesser);
        let worth = |it: &VariableId| (m[*it].temporary, m[*it].name.is_empty());
        let kept = variables.into_iter().min_by_key(worth).unwrap_or_default();
        m[kept].transient = variables.iter().all(|&it| m[it].transient);
        self.groups[small].merged_into = large;
        (self.groups[large].variable, self.groups[large].life) = (kept, Some(greater));
        true
    }
}
