//! Compiles a stage of a program, whose inputs and outputs are rows that the rasteriser fills and reads.

use super::draft::Reg;
use super::expressions::Span;
use super::{Compiler, compile_ending};
use crate::Stage;
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Module, Storage, VariableId};
use crate::render::Bindings;
use crate::render::bind::{Pin, Port, all_pins, pins};
use crate::render::machine::{Action, POSITION_ROWS, Program};

pub struct Connected {
    pub program: Program,
    /// The inputs that the program reads, each with its row among the machine's.
    pub inputs: Vec<(usize, Pin)>,
}

/// Each of `exports` becomes one of the machine's output rows.
pub fn compile_connected(module: &Module, bindings: &Bindings, exports: &[Pin]) -> Result<Connected> {
    let program = compile_ending(module, bindings, &|compiler, returned| compiler.export(returned, exports))?;
    let all = all_pins(module, Storage::Input);
    let inputs = program.instructions.iter().filter_map(|instruction| match instruction.action {
        Action::Input(row) => Some((row as usize, all[row as usize - POSITION_ROWS])),
        _ => None,
    });
    Ok(Connected { inputs: inputs.collect(), program })
}

/// The bindings know the rest: the parameters of the draw, and the indices, which take the place of the position.
fn comes_from_rasteriser(pin: &Pin) -> bool {
    !matches!(pin.port, Port::BuiltIn(BuiltIn::Draw(_) | BuiltIn::VertexIndex | BuiltIn::InstanceIndex, _))
}

impl Compiler<'_> {
    /// The scalars of a stage input. `next_row` counts through the pins of all inputs.
    pub fn connected_input(&mut self, input: VariableId, position: [Reg; 2], next_row: &mut u32) -> Result<Span> {
        let pins = pins(self.module, input);
        let mut scalars = match pins.iter().all(comes_from_rasteriser) {
            true => vec![Reg::ZERO; self.slots(self.module[input].ty) as usize],
            false => self.fed(input, position)?.into_vec(),
        };
        for pin in pins {
            if comes_from_rasteriser(&pin) {
                scalars[pin.scalar as usize] = self.draft.push(Action::Input(*next_row), &[]);
            }
            *next_row += 1;
        }
        Ok(self.keep(&scalars))
    }

    fn export(&mut self, returned: Span, exports: &[Pin]) -> Result<Reg> {
        for (row, pin) in (0..).zip(exports) {
            let scalar = self.output(pin)?;
            self.draft.push(Action::Export(row), &[scalar]);
        }
        if self.module.stage == Stage::Fragment { self.color(returned) } else { Ok(Reg::ZERO) }
    }
}
