//! Emulates derivatives by computing their operands again for the neighbouring pixels of the 2x2 quad.
//!
//! A derivative is defined only where the whole quad gets there together. So a construct or a function that holds one
//! is *joint*: it runs once, and takes this pixel's way. Each neighbour gets its own copy of what it needs of the
//! stretches in between, with its own variables. Where the quad may part and it matters, `converge` has run first.
//!
//! ```text
//! d = f(position); w = dFdx(d);   =>   d_x = f(position_x); d = f(position); w = (d_x - d) * quad.x;
//! ```

pub mod converge;
mod demand;
mod parting;

use std::ops::Range;

use self::demand::{Demand, Lane, NEIGHBOURS, Role};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error};

const SUFFIXES: [&str; 4] = ["", "_x", "_y", "_xy"];

struct Emulation {
    demand: Demand,
    /// By lane. The first changes nothing.
    copiers: [Copier; 4],
    /// By lane: the copies of a copied function, and the globals that take a joint function's results.
    copies: Arena<FunctionId, [Option<FunctionId>; 4]>,
    results: Arena<FunctionId, [Option<VariableId>; 4]>,
    /// The way to the other column and the other row: 1 or -1 each.
    quad: VariableId,
}

pub fn emulate_derivatives(m: &mut Module, profile: &Profile) -> Result<()> {
    let entry = m.entry();
    let Some(first) = m.computed().find(|&value| matches!(m.op(value), Op::Derivative(_))) else { return Ok(()) };
    m.at = m[first].at;
    let Some(&position) = m[entry].parameters.first().filter(|&&it| m[it].ty == Type::VEC2) else {
        let error = Error::new(Code::TargetLacks, "a colour filter or a blender has no neighbours for a derivative");
        return Err(error.at(m.at).with_help("make the effect a shader, with `--sksl-kind shader`"));
    };
    let message = format!(
        "{} has no derivatives, so what this one depends on is computed again for the neighbouring pixels",
        profile.name
    );
    m.warn(Code::EmulatedDerivative, m.at, message);

    m.relearn_effects();
    let demand = Demand::new(m);
    let is_shared = m.call_order.iter().any(|&function| function != entry && demand.role(function) == Role::Joint);
    let variables = m.variables.handles();
    let quad = m.named_variable("quad", Type::VEC2, if is_shared { Storage::Private } else { Storage::Local });
    m.globals.extend(is_shared.then_some(quad));
    let mut emulation = Emulation {
        demand,
        copiers: [Copier::in_place(), Copier::default(), Copier::default(), Copier::default()],
        copies: m.functions.table([None; 4]),
        results: m.functions.table([None; 4]),
        quad,
    };
    variables.for_each(|variable| emulation.twin(m, variable));
    for function in m.call_order.clone() {
        match emulation.demand.role(function) {
            Role::Shared => {}
            Role::Copied => emulation.copy_function(m, function),
            Role::Joint => {
                if function == entry {
                    emulation.locate_neighbours(m, position);
                } else {
                    emulation.widen_signature(m, function);
                }
                emulation.joint_body(m, function);
            }
        }
        m.afford(0)?;
    }
    m.forget_effects();
    m.order_calls(entry)?;
    // Last, because lanes look their copies up by the old values.
    m.resolve_aliases()
}

impl Emulation {
    fn twin(&mut self, m: &mut Module, variable: VariableId) {
        let storage = m[variable].storage;
        if storage.is_read_only() || storage == Storage::Counter {
            return;
        }
        for lane in self.demand.of_value(m[variable].place).neighbours() {
            let twin = self.copiers[lane].twin(m, variable, SUFFIXES[lane]);
            m.globals.extend(storage.is_global().then_some(twin));
        }
    }

    fn in_lane(&mut self, m: &mut Module, variable: VariableId, lane: Lane) -> VariableId {
        let place = self.copiers[lane].value(m, m[variable].place);
        m.root(place).unwrap_or(variable)
    }

    fn locate_neighbours(&mut self, m: &mut Module, position: VariableId) {
        let (here, one) = (m.read(position), m.float(1.0));
        let pixel = m.unary(Op::Math(Math::Floor), here);
        let parity = m.with_literal(Op::Mod, pixel, 2f32.to_bits());
        let doubled = m.with_literal(Op::Mul, parity, 2f32.to_bits());
        let quad = m.binary(Op::Sub, one, doubled);
        m.write(self.quad, quad);
        for lane in self.demand.of_value(m[position].place).neighbours() {
            let quad = m.read(self.quad);
            let step = m.each_component(Type::VEC2, |m, axis| match lane >> axis & 1 {
                0 => m.float(0.0),
                _ => m.part(quad, axis),
            });
            let (there, twin) = (m.binary(Op::Add, here, step), self.in_lane(m, position, lane));
            m[twin].storage = Storage::Local;
            m.write(twin, there);
        }
    }

    fn widen_signature(&mut self, m: &mut Module, function: FunctionId) {
        for parameter in m[function].parameters.clone() {
            for lane in self.demand.of_value(m[parameter].place).neighbours() {
                let twin = self.in_lane(m, parameter, lane);
                m[function].parameters.push(twin);
            }
        }
        for lane in self.demand.of_result(function).neighbours() {
            let name = m.suffixed(m[function].name, format_args!("_result{}", SUFFIXES[lane]));
            self.results[function][lane] = Some(m.new_global(name, m[function].result, Storage::Private));
        }
    }

    fn copy_function(&mut self, m: &mut Module, function: FunctionId) {
        let original = m[function].clone();
        for lane in self.demand.of_calls(function).neighbours() {
            let parameters = original.parameters.iter().map(|&parameter| self.in_lane(m, parameter, lane)).collect();
            let whole = 0..original.body.len();
            let (body, ()) = m.aside(|m| self.copy_stretch(m, function, &original.body, whole, lane, None));
            let name = m.suffixed(original.name, SUFFIXES[lane]);
            self.copies[function][lane] = Some(m.functions.push(Function { name, parameters, body, ..original }));
        }
    }

    fn joint_body(&mut self, m: &mut Module, function: FunctionId) {
        let body = m.take_body(function);
        let mut start = 0;
        for end in 0..=body.len() {
            if end < body.len() && !self.demand.is_joint(function, end) {
                continue;
            }
            // The neighbours go first, since this pixel may leave the stretch early.
            for lane in NEIGHBOURS {
                if (start..end).any(|position| self.demand.of_statement(function, position).has(lane)) {
                    let block = m.new_label();
                    m.push(Stmt::Block(block));
                    self.copy_stretch(m, function, &body, start..end, lane, Some(block));
                    m.push(Stmt::EndBlock(block));
                }
            }
            m.code.extend(&body[start..end]);
            body.get(end).into_iter().for_each(|&stmt| self.joint_statement(m, stmt));
            start = end + 1;
        }
        m.finish_body(function, body);
    }

    /// Emits what a lane needs of some statements. In a joint function, a jump out of them leaves `block`.
    fn copy_stretch(
        &mut self,
        m: &mut Module,
        function: FunctionId,
        body: &[Stmt],
        stretch: Range<usize>,
        lane: Lane,
        block: Option<Label>,
    ) {
        for position in stretch.filter(|&position| self.demand.of_statement(function, position).has(lane)) {
            let copier = &mut self.copiers[lane];
            match (body[position], block) {
                (Stmt::Let(value), _) => {
                    let copy = if let Op::Call(callee) = m.op(value) { self.copies[callee][lane] } else { None };
                    copier.emit_value(m, value, copy.map_or(m.op(value), Op::Call));
                }
                (Stmt::Return(Some(value)), Some(block)) => {
                    if let Some(result) = self.results[function][lane] {
                        let value = copier.value(m, value);
                        m.write(result, value);
                    }
                    m.push(Stmt::Exit(block));
                }
                (Stmt::Return(None) | Stmt::Discard, Some(block)) => m.push(Stmt::Exit(block)),
                (Stmt::Exit(label) | Stmt::Continue(label), Some(block)) if self.demand.is_joint_construct(label) => {
                    m.push(Stmt::Exit(block))
                }
                (stmt @ Stmt::Return(_), None) if self.demand.of_result(function).has(lane) => copier.emit(m, stmt),
                (Stmt::Return(_) | Stmt::Discard, None) => {
                    let stmt = m.return_anything(m[function].result);
                    m.push(stmt);
                }
                (stmt, _) => copier.emit(m, stmt),
            }
        }
    }

    fn joint_statement(&mut self, m: &mut Module, stmt: Stmt) {
        match stmt {
            Stmt::Let(value) => {
                m.at = m[value].at;
                let own = match m.op(value) {
                    Op::Derivative(axis) => self.derivative(m, value, axis),
                    Op::Call(callee) => self.joint_call(m, value, callee),
                    _ => return m.push(stmt),
                };
                m.replace(value, own);
            }
            Stmt::For(_, id) => {
                let counter = m[m[id].variable].place;
                self.copiers.iter_mut().for_each(|copier| copier.values.extend([(counter, counter)]));
                m.push(stmt);
            }
            _ => m.push(stmt),
        }
    }

    fn derivative(&mut self, m: &mut Module, value: Value, axis: Axis) -> Value {
        let operand = m.operand(value, 0);
        for lane in self.demand.of_value(value).neighbours() {
            let copy = self.derivative_in(m, lane, operand, axis);
            self.copiers[lane].values.insert(value, copy);
        }
        self.derivative_in(m, 0, operand, axis)
    }

    fn derivative_in(&mut self, m: &mut Module, lane: Lane, operand: Value, axis: Axis) -> Value {
        let mut difference = |m: &mut Module, component: u32| {
            let bit = 1 << component;
            let [far, near] = [lane | bit, lane & !bit].map(|lane| self.copiers[lane].value(m, operand));
            m.binary(Op::Sub, far, near)
        };
        if axis == Axis::Width {
            let [x, y] = [0, 1].map(|component| {
                let difference = difference(m, component);
                m.unary(Op::Math(Math::Abs), difference)
            });
            return m.binary(Op::Add, x, y);
        }
        let component = u32::from(axis == Axis::Y);
        let (difference, quad) = (difference(m, component), m.read(self.quad));
        let direction = m.part(quad, component);
        m.binary(Op::Mul, difference, direction)
    }

    fn joint_call(&mut self, m: &mut Module, call: Value, callee: FunctionId) -> Value {
        let mut arguments = Values::from_slice(m.operands(call));
        for index in 0..arguments.len() {
            for lane in self.demand.of_value(m[m[callee].parameters[index]].place).neighbours() {
                arguments.push(self.copiers[lane].value(m, arguments[index]));
            }
        }
        let own = m.compute(Op::Call(callee), m.ty(call), &arguments);
        for lane in self.demand.of_value(call).neighbours() {
            let result = self.results[callee][lane].map_or(own, |result| m.read(result));
            self.copiers[lane].values.insert(call, result);
        }
        own
    }
}
