//! Runs a program's tree directly, sharing no code with the translator or the renderer.
//!
//! Whatever SPIR-V leaves undefined is an error, and so is a float that had to be rounded.

mod encodings;
mod interface;
mod operations;
mod textures;

use rspirv::spirv::{BuiltIn, Op};

use super::program::*;
use super::types::{Type, Words};
pub use interface::Outputs;

/// The width and height of a picture, or of a grid of vertices.
pub const SIDE: usize = 4;
const STEP_LIMIT: u32 = 200_000;

/// Row by row, what each pixel or vertex gives. A dropped pixel gives nothing.
pub type Picture = Vec<Outputs>;

/// Why a program has no one meaning.
#[derive(Debug)]
pub struct Undefined(pub &'static str);

type Result<T> = std::result::Result<T, Undefined>;

/// The derivatives that a pixel took, in order: which expression, and its operand's value.
type Log = Vec<(*const Expr, Words)>;

/// In a grid of vertices, the instance index starts at its base, and the vertex index at 0 as in an indexed draw.
pub fn draw(program: &Program) -> Result<Picture> {
    draw_with(program, [0, program.draw_parameter(BuiltIn::BaseInstance)], None)
}

/// Each pixel takes its inputs from the vertex that lies on it. Both indices start at their bases.
pub fn draw_linked(vertex: &Program, fragment: &Program) -> Result<Picture> {
    let bases = [BuiltIn::BaseVertex, BuiltIn::BaseInstance].map(|base| vertex.draw_parameter(base));
    draw_with(fragment, [0; 2], Some(&draw_with(vertex, bases, None)?))
}

fn draw_with(program: &Program, first_indices: [u32; 2], varyings: Option<&Picture>) -> Result<Picture> {
    let mut picture = vec![Outputs::new(); SIDE * SIDE];
    let mut machine = Machine::new(program, first_indices);
    for (left, top) in (0..SIDE * SIDE / 4).map(|quad| (quad * 2 % SIDE, quad * 2 / SIDE * 2)) {
        // Pixels run one at a time, and take their neighbours' operands from the round before. Each round
        // settles at least one more derivative.
        machine.quad = Default::default();
        loop {
            let mut logs: [Log; 4] = Default::default();
            for (lane, log) in logs.iter_mut().enumerate() {
                let (x, y) = (left + lane % 2, top + lane / 2);
                picture[y * SIDE + x] = machine.invocation(x, y, varyings.map(|all| &all[y * SIDE + x]))?;
                *log = std::mem::take(&mut machine.log);
            }
            if logs.iter().any(|log| !log.iter().map(|entry| entry.0).eq(logs[0].iter().map(|entry| entry.0))) {
                return Err(Undefined("a derivative in divergent control flow"));
            }
            if logs == machine.quad {
                break;
            }
            machine.quad = logs;
        }
    }
    Ok(picture)
}

enum Flow {
    Next,
    Jump(Jump),
    Return(Words),
    Kill,
}

struct Machine<'a> {
    program: &'a Program,
    /// Of the first vertex and the first instance.
    first_indices: [u32; 2],
    /// Where each variable starts. Nothing is recursive, so each has one place; a pointer's is set by the call.
    addresses: Vec<usize>,
    memory: Vec<Option<u32>>,
    steps: u32,
    demoted: bool,
    pixel: [usize; 2],
    log: Log,
    quad: [Log; 4],
}

impl<'a> Machine<'a> {
    fn new(program: &'a Program, first_indices: [u32; 2]) -> Self {
        let (mut addresses, mut memory) = (Vec::new(), Vec::new());
        for variable in &program.variables {
            addresses.push(memory.len());
            memory.resize(memory.len() + variable.ty.size(), None);
        }
        Machine {
            program,
            first_indices,
            addresses,
            memory,
            steps: 0,
            demoted: false,
            pixel: [0; 2],
            log: vec![],
            quad: Default::default(),
        }
    }

    fn invocation(&mut self, x: usize, y: usize, varyings: Option<&Outputs>) -> Result<Outputs> {
        (self.steps, self.demoted, self.pixel) = (0, false, [x, y]);
        (0..self.program.variables.len()).for_each(|variable| self.reset(variable));
        self.feed([x, y], varyings)?;
        let main = self.program.functions.last().expect("an entry point");
        if matches!(self.block(&main.body)?, Flow::Kill) || self.demoted {
            return Ok(Outputs::new());
        }
        self.outputs()
    }

    fn reset(&mut self, id: VariableId) {
        let variable = &self.program.variables[id];
        match (&variable.initializer, variable.home) {
            (_, Home::Pointer(_)) => {}
            (Some(words), _) => self.write(self.addresses[id], words),
            (None, _) => self.memory[self.addresses[id]..][..variable.ty.size()].fill(None),
        }
    }

    fn read(&self, address: usize, size: usize) -> Result<Words> {
        self.memory[address..][..size].iter().map(|word| word.ok_or(Undefined("a read before any write"))).collect()
    }

    fn write(&mut self, address: usize, words: &[u32]) {
        self.memory[address..].iter_mut().zip(words).for_each(|(slot, word)| *slot = Some(*word));
    }

    fn address(&mut self, place: &Expr) -> Result<usize> {
        let Node::Load(root) = place.node else { return Err(Undefined("a pointer to a value")) };
        let path = place.operands.iter().map(|index| Ok(self.value(index)?[0])).collect::<Result<Words>>()?;
        Ok(self.addresses[root] + offset(&self.program.variables[root].ty, &path)?)
    }

    fn value(&mut self, expr: &Expr) -> Result<Words> {
        match expr.node {
            Node::Constant(ref words) => Ok(words.clone()),
            Node::Load(_) => {
                let address = self.address(expr)?;
                self.read(address, expr.ty.size())
            }
            Node::Length(buffer) => {
                let block = &self.program.variables[buffer].ty;
                Ok(Words::from_elem(block.part(block.part_count() - 1).part_count(), 1))
            }
            Node::Core(op @ (Op::DPdx | Op::DPdy | Op::Fwidth)) => self.derivative(op, expr),
            _ => {
                let mut operands = smallvec::SmallVec::<[Words; 3]>::new();
                for operand in &expr.operands {
                    operands.push(self.value(operand)?);
                }
                let Node::Lookup(lookup) = &expr.node else { return operations::apply(expr, &operands) };
                let texture = &self.program.textures[operands[0][0] as usize];
                textures::look_up(texture, lookup, &operands[1..], self.pixel)
            }
        }
    }

    fn derivative(&mut self, op: Op, expr: &Expr) -> Result<Words> {
        let operand = self.value(&expr.operands[0])?;
        let turn = self.log.len();
        self.log.push((expr, operand));
        let at = |lane: usize, component: usize| {
            let entry = self.quad[lane].get(turn).filter(|entry| std::ptr::eq(entry.0, expr));
            entry.map_or(0.0, |entry| f32::from_bits(entry.1[component]))
        };
        let lane = self.pixel[1] % 2 * 2 + self.pixel[0] % 2;
        let along = |bit: usize, component| at(lane | bit, component) - at(lane & !bit, component);
        let component = |component| match op {
            Op::DPdx => along(1, component),
            Op::DPdy => along(2, component),
            _ => along(1, component).abs() + along(2, component).abs(),
        };
        Ok((0..expr.ty.size()).map(|index| component(index).to_bits()).collect())
    }

    fn is_met(&mut self, Test(condition, wanted): &Test) -> Result<bool> {
        Ok((self.value(condition)?[0] != 0) == *wanted)
    }

    fn block(&mut self, block: &[Stmt]) -> Result<Flow> {
        self.steps += 1 + block.len() as u32;
        if self.steps > STEP_LIMIT {
            return Err(Undefined("too many steps"));
        }
        for stmt in block {
            match self.statement(stmt)? {
                Flow::Next => {}
                flow => return Ok(flow),
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, stmt: &Stmt) -> Result<Flow> {
        match stmt {
            Stmt::Store(place, value) => {
                let (value, address) = (self.value(value)?, self.address(place)?);
                self.write(address, &value);
            }
            Stmt::Update(place, op, value) => {
                let (value, address) = (self.value(value)?, self.address(place)?);
                let operands = [self.read(address, place.ty.size())?, value];
                let result = operations::apply(&Expr::new(place.ty.clone(), Node::Core(*op), Vec::new()), &operands)?;
                self.write(address, &result);
            }
            Stmt::Forget(variable) => self.reset(*variable),
            Stmt::Call { function, arguments, result } => return self.call(*function, arguments, *result),
            Stmt::If { condition, accept, reject, tail } => {
                let arm = if self.value(condition)?[0] != 0 { accept } else { reject };
                let flow = match self.block(arm)? {
                    Flow::Next => self.block(tail)?,
                    flow => flow,
                };
                return Ok(if matches!(flow, Flow::Jump(Jump::EndIf)) { Flow::Next } else { flow });
            }
            Stmt::Switch(selector, cases) => {
                let selector = self.value(selector)?[0];
                let chosen = cases.iter().position(|case| case.literals.contains(&selector));
                let first = chosen.or(cases.iter().position(|case| case.default)).unwrap_or(cases.len());
                for case in &cases[first..] {
                    match self.block(&case.body)? {
                        Flow::Next => {}
                        Flow::Jump(Jump::EndSwitch) => break,
                        flow => return Ok(flow),
                    }
                }
            }
            Stmt::Loop { body, latch, until } => loop {
                match self.block(body)? {
                    Flow::Next | Flow::Jump(Jump::Continue) => {}
                    Flow::Jump(Jump::Break) => break,
                    flow => return Ok(flow),
                }
                if let Flow::Kill = self.block(latch)? {
                    return Ok(Flow::Kill);
                }
                if until.as_ref().map_or(Ok(false), |test| self.is_met(test))? {
                    break;
                }
            },
            Stmt::Jump(jump) => return Ok(Flow::Jump(*jump)),
            Stmt::JumpIf(test, jump) => return Ok(if self.is_met(test)? { Flow::Jump(*jump) } else { Flow::Next }),
            Stmt::Return(Some(value)) => return Ok(Flow::Return(self.value(value)?)),
            Stmt::Return(None) => return Ok(Flow::Return(Words::new())),
            Stmt::Kill => return Ok(Flow::Kill),
            Stmt::Demote => self.demoted = true,
        }
        Ok(Flow::Next)
    }

    fn call(&mut self, function: FunctionId, arguments: &[Expr], result: Option<VariableId>) -> Result<Flow> {
        let function = &self.program.functions[function];
        function.locals.clone().for_each(|local| self.reset(local));
        for (&parameter, argument) in function.parameters.iter().zip(arguments) {
            if let Home::Pointer(_) = self.program.variables[parameter].home {
                self.addresses[parameter] = self.address(argument)?;
            } else {
                let value = self.value(argument)?;
                self.write(self.addresses[parameter], &value);
            }
        }
        match (self.block(&function.body)?, result) {
            (Flow::Kill, _) => return Ok(Flow::Kill),
            (Flow::Return(value), Some(result)) => self.write(self.addresses[result], &value),
            _ => {}
        }
        Ok(Flow::Next)
    }
}

/// The number of scalars before the part at `path`.
fn offset(ty: &Type, path: &[u32]) -> Result<usize> {
    match *path {
        [] => Ok(0),
        [index, ..] if index >= ty.part_count() => Err(Undefined("an index out of range")),
        [index, ref rest @ ..] => Ok(ty.offset(index) + offset(&ty.part(index), rest)?),
    }
}
