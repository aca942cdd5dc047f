//! What goes on around the entry point: the globals get their values, and the colour becomes bytes.

use super::Compiler;
use super::draft::{Reg, Regs, scalar};
use super::expressions::{Operand, Span};
use super::float::nearest_within;
use crate::diagnostic::Result;
use crate::ir::{Scalar, Storage, VariableId};
use crate::render::bind::{Feed, Pin, color_channels};
use crate::render::machine::{Action, POSITION_ROWS};

impl Compiler<'_> {
    /// Gives what the entry point returns.
    pub fn run_stage(&mut self) -> Result<Span> {
        let module = self.module;
        let position = [0, 1].map(|axis| self.draft.push(Action::Position(axis), &[]));
        let mut next_row = POSITION_ROWS as u32;
        for &global in &module.globals {
            let (variable, place) = (&module[global], self.variable(global)?);
            let value = if variable.storage == Storage::Input && self.bindings.is_in_program {
                self.connected_input(global, position, &mut next_row)?
            } else if variable.storage == Storage::Input || variable.storage.is_uniform() {
                let scalars = self.fed(global, position)?;
                self.keep(&scalars)
            } else if let Some(initializer) = variable.initializer {
                self.value(initializer)?
            } else {
                continue;
            };
            if !(variable.storage.is_read_only() && self.memory.fix(place.start, &self.scalars[value.range()])) {
                self.write(place, value)?;
            }
        }

        let position = Operand::Value(self.keep(&position));
        self.call(module.entry(), &[position])
    }

    pub fn color(&mut self, returned: Span) -> Result<Reg> {
        let [red, green, blue, alpha] = match self.scalars[returned.range()] {
            [red, green, blue, alpha] => [red, green, blue, alpha].map(|channel| self.byte(channel, Scalar::Float)),
            _ => self.chosen_output()?,
        };
        let rgb = scalar!(self.draft, |red: u32, green: u32, blue: u32| red | green << 8 | blue << 16);
        Ok(scalar!(self.draft, |rgb: u32, alpha: u32| rgb | alpha << 24))
    }

    /// The scalars that the bindings give a variable.
    pub fn fed(&mut self, variable: VariableId, position: [Reg; 2]) -> Result<Regs> {
        let feeds = self.bindings.feeds(self.module, variable)?;
        Ok(feeds.into_iter().map(|feed| self.feed(feed, position)).collect())
    }

    fn feed(&mut self, feed: Feed, position: [Reg; 2]) -> Reg {
        match feed {
            Feed::Number(_, word) | Feed::Handle(word) => Reg::Constant(word),
            Feed::Position(axis) => position[usize::from(axis)],
            Feed::Index { kind, axis, base } => {
                let (position, base) = (position[usize::from(axis)], Reg::Constant(base));
                match kind {
                    Scalar::Float => scalar!(self.draft, |position: f32, base: i32| position - 0.5 + base as f32),
                    _ => scalar!(self.draft, |position: f32, base: u32| (position as u32).wrapping_add(base)),
                }
            }
            Feed::Fraction(axis) => {
                let canvas = self.bindings.canvas;
                let size = Reg::of([canvas.width, canvas.height][usize::from(axis)] as f32);
                let position = position[usize::from(axis)];
                scalar!(self.draft, |position: f32, size: f32| position / size)
            }
        }
    }

    /// The bytes of the colour at the scene's location, or else the lowest. Several outputs may share it, by component.
    fn chosen_output(&mut self) -> Result<[Reg; 4]> {
        let channels = color_channels(self.module);
        let lowest = channels.iter().map(|&(location, ..)| location).min();
        let Some(chosen) = self.bindings.color_output.or(lowest) else { return Ok([Reg::ZERO; 4]) };
        let mut bytes = [0, 0, 0, 255].map(Reg::Constant);
        for (_, component, pin) in
            channels.into_iter().filter(|&(location, component, _)| location == chosen && component < 4)
        {
            let channel = self.output(&pin)?;
            bytes[component as usize] = self.byte(channel, pin.kind);
        }
        Ok(bytes)
    }

    pub fn output(&mut self, pin: &Pin) -> Result<Reg> {
        let start = self.variable(pin.variable)?.start;
        Ok(self.memory.load(&mut self.draft, start.plus(pin.scalar)))
    }

    fn byte(&mut self, channel: Reg, kind: Scalar) -> Reg {
        match kind {
            Scalar::Float => scalar!(self.draft, |channel: f32| nearest_within(channel * 255.0, 255.0)),
            Scalar::Int => scalar!(self.draft, |channel: i32| channel.clamp(0, 255)),
            _ => scalar!(self.draft, |channel: u32| channel.min(255)),
        }
    }
}
