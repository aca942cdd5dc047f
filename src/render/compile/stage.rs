//! What goes on around the entry point: the globals get their values, and the colour becomes bytes.

use super::Compiler;
use super::draft::{Reg, Regs, scalar};
use super::expressions::{Operand, Span};
use super::float::nearest_within;
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Qualifiers, Scalar, Storage, Type};
use crate::render::bind::{Feed, fields};
use crate::render::machine::Action;

impl Compiler<'_> {
    /// Gives what the entry point returns.
    pub fn run_stage(&mut self) -> Result<Span> {
        let module = self.module;
        let position = [0, 1].map(|axis| self.draft.push(Action::Position(axis), &[]));
        for &global in &module.globals {
            let (variable, place) = (&module[global], self.variable(global)?);
            let value = if variable.storage == Storage::Input || variable.storage.is_uniform() {
                let feeds = self.bindings.feeds(module, global)?;
                let scalars: Regs = feeds.into_iter().map(|feed| self.feed(feed, position)).collect();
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
            [red, green, blue, alpha] => [red, green, blue, alpha].map(|channel| self.byte(channel, Type::FLOAT)),
            _ => self.first_output()?,
        };
        let rgb = scalar!(self.draft, |red: u32, green: u32, blue: u32| red | green << 8 | blue << 16);
        Ok(scalar!(self.draft, |rgb: u32, alpha: u32| rgb | alpha << 24))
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

    /// The bytes of the colour with the lowest location. Several outputs may share it, by component.
    fn first_output(&mut self) -> Result<[Reg; 4]> {
        let module = self.module;
        let mut outputs = Vec::new();
        for &global in module.globals.iter().filter(|&&global| module[global].storage == Storage::Output) {
            let colors = fields(module, global).into_iter().filter(|field| {
                matches!(field.decorations.built_in, None | Some(BuiltIn::FragColor))
                    && !field.decorations.qualifiers.contains(Qualifiers::SECOND_SOURCE)
            });
            outputs.extend(colors.map(|field| (global, field)));
        }
        let Some(lowest) = outputs.iter().map(|(_, field)| field.location).min() else { return Ok([Reg::ZERO; 4]) };
        let mut bytes = [0, 0, 0, 255].map(Reg::Constant);
        for (global, field) in outputs.into_iter().filter(|(_, field)| field.location == lowest) {
            let (start, ty) = (self.variable(global)?.start.plus(field.first), module.types.base(field.ty));
            for (byte, index) in bytes.iter_mut().skip(field.decorations.component as usize).zip(0..ty.width()) {
                let channel = self.memory.load(&mut self.draft, start.plus(index));
                *byte = self.byte(channel, ty);
            }
        }
        Ok(bytes)
    }

    fn byte(&mut self, channel: Reg, ty: Type) -> Reg {
        match ty.scalar() {
            Some(Scalar::Float) => scalar!(self.draft, |channel: f32| nearest_within(channel * 255.0, 255.0)),
            Some(Scalar::Int) => scalar!(self.draft, |channel: i32| channel.clamp(0, 255)),
            _ => scalar!(self.draft, |channel: u32| channel.min(255)),
        }
    }
}
