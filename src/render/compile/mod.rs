//! Compiles the IR, at any stage, to a flat program. Vectors and aggregates become lists of scalars, and the inputs
//! become constants.

mod arithmetic;
mod assemble;
mod bits;
mod buffers;
mod calls;
mod connected;
mod cube;
#[cfg(test)]
pub mod digest;
mod draft;
mod expressions;
mod float;
mod geometry;
mod levels;
mod liveness;
mod loans;
mod lookup;
mod math;
mod memory;
mod places;
mod stage;
mod statements;
mod taps;

pub(super) use arithmetic::conversion;
pub(super) use connected::{Connected, compile_connected};
use draft::{Draft, Reg};
use expressions::{Operand, Span};
use loans::Loans;
use memory::Memory;
pub(super) use memory::check_rows;
use places::Place;
use rustc_hash::FxHashMap;
use statements::Exits;

use super::Bindings;
use super::machine::{Action, Program};
use crate::diagnostic::Result;
use crate::ir::{Arena, FunctionId, Label, Module, Type, Value, VariableId};

/// How calls are compiled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    /// Every call is expanded in place, so references are plain rows and most loads and stores vanish.
    Inlined,
    /// Each function is compiled once, and references are pointers. The size is linear in the module's.
    Shared,
}

impl Calls {
    fn budget(self) -> usize {
        match self {
            Calls::Inlined => 1 << 20,
            Calls::Shared => 1 << 22,
        }
    }
}

/// Makes a pixel's word of the outputs, and of what the entry point returned.
type Ending<'a> = &'a dyn Fn(&mut Compiler, Span) -> Result<Reg>;

const AS_COLOR: Ending = &|compiler, returned| compiler.color(returned);

pub fn compile(module: &Module, bindings: &Bindings) -> Result<Program> {
    compile_ending(module, bindings, AS_COLOR)
}

#[cfg(test)]
pub fn compile_with(module: &Module, bindings: &Bindings, calls: Calls) -> Result<Program> {
    attempt(module, bindings, calls, AS_COLOR)
}

fn compile_ending(module: &Module, bindings: &Bindings, ending: Ending) -> Result<Program> {
    attempt(module, bindings, Calls::Inlined, ending).or_else(|_| attempt(module, bindings, Calls::Shared, ending))
}

fn attempt(module: &Module, bindings: &Bindings, calls: Calls, ending: Ending) -> Result<Program> {
    let mut compiler = Compiler {
        module,
        bindings,
        calls,
        draft: Draft::new(calls.budget(), module.exprs.len() * 2),
        memory: Memory::new(calls == Calls::Inlined),
        scalars: Vec::with_capacity(module.exprs.len() * 2),
        values: module.exprs.table(None),
        variables: module.variables.table(None),
        labels: module.labels.table(Exits::default()),
        functions: module.functions.table(calls::Frame::default()),
        searched: module.exprs.table(None),
        loans: Loans::find(module),
        borrowed: FxHashMap::default(),
        tables: FxHashMap::default(),
        member_offsets: FxHashMap::default(),
        inline_depth: 0,
    };
    let returned = compiler.run_stage()?;
    let word = ending(&mut compiler, returned)?;
    compiler.draft.push(Action::Output, &[word]);
    compiler.draft.control(Action::Return);
    if calls == Calls::Shared {
        compiler.shared_functions()?;
    }
    assemble::assemble(&compiler.draft, &compiler.memory)
}

struct Compiler<'a> {
    module: &'a Module,
    bindings: &'a Bindings,
    calls: Calls,
    draft: Draft,
    memory: Memory,
    /// The scalars of every value, which a `Span` points into.
    scalars: Vec<Reg>,
    /// The constants that have been met, and the values whose `Let` has.
    values: Arena<Value, Option<Operand>>,
    variables: Arena<VariableId, Option<Place>>,
    labels: Arena<Label, Exits>,
    functions: Arena<FunctionId, calls::Frame>,
    /// The last function in which each value was searched for locals.
    searched: Arena<Value, Option<FunctionId>>,
    loans: Loans,
    /// The rows that each borrower stands for at present.
    borrowed: FxHashMap<VariableId, Place>,
    /// The read-only rows that hold each constant that has been indexed or lent.
    tables: FxHashMap<Span, Place>,
    member_offsets: FxHashMap<Type, Vec<u32>>,
    inline_depth: u32,
}

impl Compiler<'_> {
    fn slots(&self, ty: Type) -> u32 {
        self.module.types.summary(ty).slots
    }

    fn keep(&mut self, scalars: &[Reg]) -> Span {
        let start = self.scalars.len() as u32;
        self.scalars.extend_from_slice(scalars);
        Span { start, len: scalars.len() as u32 }
    }
}
