//! Works out which statements must also run for which neighbouring pixels.
//!
//! Demand starts at the operands of derivatives and flows backwards, along the edges of a graph. Each node can gain a
//! lane three times at most, so the work is linear.

use crate::ir::*;

/// A pixel of the 2x2 quad, relative to this one: bit 0 is set if it is in the other column, bit 1 if in the other row.
pub type Lane = usize;
pub const NEIGHBOURS: [Lane; 3] = [1, 2, 3];

/// A set of lanes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lanes(u8);

impl Lanes {
    pub fn has(self, lane: Lane) -> bool {
        self.0 >> lane & 1 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn neighbours(self) -> impl Iterator<Item = Lane> {
        NEIGHBOURS.into_iter().filter(move |&lane| self.has(lane))
    }

    /// The lanes in which an operand is needed, for its derivative in these lanes and in this pixel.
    fn differenced(self, axis: Axis) -> Lanes {
        let own = self.0 | 1;
        let across = (own & 0b0101) << 1 | (own & 0b1010) >> 1;
        let down = (own & 0b0011) << 2 | own >> 2;
        Lanes(match axis {
            Axis::X => own | across,
            Axis::Y => own | down,
            Axis::Width => own | across | down,
        })
    }
}

/// How a function serves the neighbours.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It takes a derivative, so one call works for all lanes.
    Joint,
    /// It has no state, so each lane calls it as it is.
    Shared,
    /// Each lane calls a copy of its own.
    Copied,
}

impl Role {
    fn of(effects: Effects) -> Role {
        match () {
            _ if effects.contains(Effects::DERIVATIVES) => Role::Joint,
            _ if effects.intersects(Effects::TOUCHES_GLOBALS | Effects::DISCARDS | Effects::DEMOTES) => Role::Copied,
            _ => Role::Shared,
        }
    }
}

/// The first nodes are the module's values. A variable's node is its place.
type Node = u32;

#[derive(Clone, Copy)]
struct Task {
    node: Node,
    /// It is, or opens, divides or closes a construct that holds, a derivative or a call of a joint function.
    is_joint: bool,
}

#[derive(Clone, Default)]
struct FunctionNodes {
    /// Some call has to run it.
    runs: Node,
    result: Node,
    /// It writes a global that is needed.
    writes: Node,
    /// One for each statement.
    tasks: Vec<Task>,
}

pub struct Demand {
    roles: Arena<FunctionId, Role>,
    lanes: Vec<Lanes>,
    edges: Vec<(Node, Node, Option<Axis>)>,
    functions: Arena<FunctionId, FunctionNodes>,
    constructs: Arena<Label, Task>,
}

#[derive(Clone, Copy)]
struct Open {
    task: Task,
    /// The outermost loop so far that each lane runs by itself.
    own_loop: Option<Node>,
}

impl Demand {
    /// The effects of all functions must be known exactly.
    pub fn new(m: &Module) -> Demand {
        let mut demand = Demand {
            roles: m.functions.map(|function| Role::of(function.effects.unwrap_or_default())),
            lanes: vec![Lanes::default(); m.exprs.len()],
            edges: Vec::new(),
            functions: m.functions.table(FunctionNodes::default()),
            constructs: m.labels.table(Task { node: 0, is_joint: false }),
        };
        for &function in &m.call_order {
            if demand.role(function) != Role::Shared {
                demand.survey(m, function);
            }
        }
        demand.propagate();
        demand
    }

    pub fn role(&self, function: FunctionId) -> Role {
        self.roles[function]
    }

    pub fn of_value(&self, value: Value) -> Lanes {
        self.lanes[value.index()]
    }

    pub fn of_statement(&self, function: FunctionId, position: usize) -> Lanes {
        self.lanes[self.functions[function].tasks[position].node as usize]
    }

    pub fn of_calls(&self, function: FunctionId) -> Lanes {
        self.lanes[self.functions[function].runs as usize]
    }

    pub fn of_result(&self, function: FunctionId) -> Lanes {
        self.lanes[self.functions[function].result as usize]
    }

    pub fn is_joint(&self, function: FunctionId, position: usize) -> bool {
        self.functions[function].tasks[position].is_joint
    }

    pub fn is_joint_construct(&self, label: Label) -> bool {
        self.constructs[label].is_joint
    }

    fn node(&mut self) -> Node {
        self.lanes.push(Lanes::default());
        self.lanes.len() as Node - 1
    }

    fn flow(&mut self, from: Node, to: Node) {
        self.edges.push((from, to, None));
    }

    /// For each statement, whether it takes a derivative or opens a construct in which one is taken.
    fn joint_statements(m: &Module, body: &[Stmt]) -> Vec<bool> {
        let (mut joint, mut open) = (vec![false; body.len()], Vec::new());
        for (position, &stmt) in body.iter().enumerate() {
            joint[position] = if stmt.closes() {
                open.pop().is_some_and(|start: usize| joint[start])
            } else {
                m.effects_of(stmt).contains(Effects::DERIVATIVES)
            };
            if let Some(&start) = open.last() {
                joint[start] |= joint[position];
            }
            open.extend(stmt.opens().then_some(position));
        }
        joint
    }

    fn survey(&mut self, m: &Module, function: FunctionId) {
        let (runs, result, writes, top) = (self.node(), self.node(), self.node(), self.node());
        self.functions[function] = FunctionNodes { runs, result, writes, tasks: Vec::new() };
        let references = m[function].parameters.iter().filter(|&&it| m[it].storage.is_reference());
        if function != m.entry() {
            references.map(|&it| m[it].place.0).chain([result, writes]).for_each(|cause| self.flow(cause, runs));
        }
        let mut around = Open { task: Task { node: top, is_joint: true }, own_loop: None };
        let (body, mut outer) = (&m[function].body, Vec::new());
        for (&stmt, is_joint) in body.iter().zip(Self::joint_statements(m, body)) {
            let mut task = around.task;
            if stmt.closes() {
                around = outer.pop().unwrap_or(around);
            } else if !stmt.divides() {
                task = Task { node: self.node(), is_joint };
                self.flow(task.node, around.task.node);
                self.connect(m, function, stmt, task, around.own_loop);
            }
            if stmt.opens() {
                outer.push(around);
                let own_loop = around.own_loop.or((stmt.opens_loop() && !is_joint).then_some(task.node));
                around = Open { task, own_loop };
                stmt.label().into_iter().for_each(|label| self.constructs[label] = task);
            }
            self.functions[function].tasks.push(task);
        }
    }

    /// Adds the edges from what makes a statement needed, and to what it needs.
    fn connect(&mut self, m: &Module, function: FunctionId, stmt: Stmt, task: Task, own_loop: Option<Node>) {
        let FunctionNodes { runs, result, writes, .. } = self.functions[function];
        match stmt {
            Stmt::Let(value) => {
                self.flow(value.0, task.node);
                match m.op(value) {
                    Op::Derivative(axis) => self.edges.push((value.0, m.operand(value, 0).0, Some(axis))),
                    Op::Call(callee) => self.connect_call(m, value, callee, task, writes),
                    _ => m.operands(value).iter().for_each(|operand| self.flow(value.0, operand.0)),
                }
            }
            Stmt::Store(place, value) => {
                m.root(place).into_iter().for_each(|root| self.connect_write(m, root, task, writes));
                [place, value].into_iter().for_each(|used| self.flow(task.node, used.0));
            }
            Stmt::Exit(label) | Stmt::Continue(label) => self.flow(self.constructs[label].node, task.node),
            // A neighbour runs on past the end of its pixel, as on a GPU, unless a loop needs that to end.
            Stmt::Discard => own_loop.into_iter().for_each(|cause| self.flow(cause, task.node)),
            Stmt::Return(value) => {
                own_loop.into_iter().chain([runs]).for_each(|cause| self.flow(cause, task.node));
                value.into_iter().for_each(|value| self.flow(result, value.0));
            }
            _ if task.is_joint => {}
            _ => m.used_by(stmt).for_each(|used| self.flow(task.node, used.0)),
        }
    }

    fn connect_write(&mut self, m: &Module, variable: VariableId, task: Task, writes: Node) {
        self.flow(m[variable].place.0, task.node);
        if m[variable].storage.is_global() {
            self.flow(m[variable].place.0, writes);
        }
    }

    fn connect_call(&mut self, m: &Module, call: Value, callee: FunctionId, task: Task, writes: Node) {
        m.written_arguments(call).for_each(|root| self.connect_write(m, root, task, writes));
        for (&parameter, &argument) in m[callee].parameters.iter().zip(m.operands(call)) {
            let inner = m[parameter].place.0;
            self.flow(if task.is_joint { inner } else { task.node }, argument.0);
            if let Some(root) = m.root(argument).filter(|_| self.role(callee) != Role::Shared) {
                self.flow(m[root].place.0, inner);
            }
        }
        if self.role(callee) != Role::Shared {
            let inner = &self.functions[callee];
            let edges =
                [(call.0, inner.result), (inner.writes, task.node), (inner.writes, writes), (task.node, inner.runs)];
            edges.into_iter().for_each(|(from, to)| self.flow(from, to));
        }
    }

    fn propagate(&mut self) {
        self.edges.sort_unstable_by_key(|edge| edge.0);
        let mut pending: Vec<Node> = self.edges.iter().filter(|edge| edge.2.is_some()).map(|edge| edge.0).collect();
        while let Some(from) = pending.pop() {
            let (lanes, first) = (self.lanes[from as usize], self.edges.partition_point(|edge| edge.0 < from));
            for &(_, to, axis) in self.edges[first..].iter().take_while(|edge| edge.0 == from) {
                let wanted = axis.map_or(lanes, |axis| lanes.differenced(axis)).0 & !1;
                if wanted & !self.lanes[to as usize].0 != 0 {
                    self.lanes[to as usize].0 |= wanted;
                    pending.push(to);
                }
            }
        }
    }
}
