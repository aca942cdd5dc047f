//! The program while it is written: results have no rows yet, and constants fold.

use smallvec::SmallVec;

use crate::diagnostic::Result;
use crate::render::machine::{Action, Kernel, Slot, Word};
use crate::{Code, Error};

/// One scalar of every pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reg {
    Constant(u32),
    /// The result of the step at this position.
    Result(u32),
}

pub type Regs = SmallVec<[Reg; 4]>;

impl Reg {
    pub const ZERO: Reg = Reg::Constant(0);

    pub fn of(scalar: impl Word) -> Reg {
        Reg::Constant(scalar.to_word())
    }

    pub fn constant(self) -> Option<u32> {
        match self {
            Reg::Constant(word) => Some(word),
            Reg::Result(_) => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    pub action: Action,
    pub sources: [Reg; 3],
}

pub struct Draft {
    pub steps: Vec<Step>,
    /// For each slot, the position from which pixels may wait in it.
    pub slots: Vec<u32>,
    /// The position of each function that is called, not inlined.
    pub functions: Vec<u32>,
    pub has_derivatives: bool,
    spent: usize,
    budget: usize,
}

impl Draft {
    pub fn new(budget: usize, room: usize) -> Self {
        let steps = Vec::with_capacity(room.min(budget));
        Draft { steps, slots: Vec::new(), functions: Vec::new(), has_derivatives: false, spent: 0, budget }
    }

    /// Accounts for work that is about to be done. Every step counts too.
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(work);
        if self.spent.saturating_add(self.steps.len()) > self.budget {
            let message = format!("the shader is past the renderer's limit of {} scalar operations", self.budget);
            return Err(Error::new(Code::Limit, message));
        }
        Ok(())
    }

    pub fn position(&self) -> u32 {
        self.steps.len() as u32
    }

    pub fn push(&mut self, action: Action, operands: &[Reg]) -> Reg {
        let sources = std::array::from_fn(|index| operands.get(index).copied().unwrap_or(Reg::ZERO));
        self.steps.push(Step { action, sources });
        Reg::Result(self.position() - 1)
    }

    pub fn control(&mut self, action: Action) {
        self.push(action, &[]);
    }

    pub fn slot(&mut self) -> Slot {
        self.slots.push(self.position());
        self.slots.len() as Slot - 1
    }

    pub fn apply(&mut self, kernel: Kernel, operands: &[Reg]) -> Reg {
        let mut words = [0; 3];
        for (word, operand) in words.iter_mut().zip(operands) {
            match operand.constant() {
                Some(constant) => *word = constant,
                None => return self.push(Action::Compute(kernel.row), operands),
            }
        }
        Reg::Constant((kernel.fold)(words))
    }

    /// Applies a kernel to each component. A scalar operand is spread.
    pub fn each(&mut self, kernel: Kernel, operands: &[&[Reg]]) -> Regs {
        let count = operands.iter().map(|operand| operand.len()).max().unwrap_or(0);
        let mut results = Regs::new();
        for index in 0..count {
            let sources = [0, 1, 2].map(|at| operands.get(at).map_or(Reg::ZERO, |operand| component(operand, index)));
            results.push(self.apply(kernel, &sources));
        }
        results
    }
}

/// A component of a value, or the scalar that is spread in its place.
pub fn component(value: &[Reg], index: usize) -> Reg {
    value.get(index).or(value.first()).copied().unwrap_or(Reg::ZERO)
}

/// Applies a closure to the `Reg`s that its parameters are named after.
macro_rules! scalar {
    ($draft:expr, |$($name:ident: $ty:ty),+| $body:expr) => {
        $draft.apply($crate::render::machine::kernel!(|$($name: $ty),+| $body), &[$($name),+])
    };
}
pub(super) use scalar;

/// Applies a closure to each component of the values that its parameters are named after.
macro_rules! each {
    ($draft:expr, |$($name:ident: $ty:ty),+| $body:expr) => {
        $draft.each($crate::render::machine::kernel!(|$($name: $ty),+| $body), &[$(&$name[..]),+])
    };
}
pub(super) use each;
