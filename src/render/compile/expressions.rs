//! Walks expression trees.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::draft::{Reg, component, scalar};
use super::places::Place;
use super::{Compiler, arithmetic, lookup};
use crate::diagnostic::Result;
use crate::ir::{Kind, Op, Value};
use crate::render::sampler::State;

/// A value's scalars, in the compiler's list.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[derive(Clone, Copy)]
pub enum Operand {
    Value(Span),
    Place(Place),
}

impl Compiler<'_> {
    pub fn value(&mut self, value: Value) -> Result<Span> {
        let operand = self.operand(value)?;
        self.read(operand)
    }

    pub fn scalar(&mut self, value: Value) -> Result<Reg> {
        let value = self.value(value)?;
        Ok(self.first(value))
    }

    pub fn first(&self, value: Span) -> Reg {
        component(&self.scalars[value.range()], 0)
    }

    pub fn operand(&mut self, value: Value) -> Result<Operand> {
        self.values[value].map_or_else(|| self.evaluate(value), Ok)
    }

    /// Computes `root` afresh, with every operand that has no `Let`.
    pub fn evaluate(&mut self, root: Value) -> Result<Operand> {
        let module = self.module;
        let mut waiting: SmallVec<[(Value, usize); 8]> = SmallVec::new();
        let mut ready: SmallVec<[Operand; 8]> = SmallVec::new();
        let (mut value, mut first) = (root, 0);
        loop {
            self.draft.spend(1)?;
            if let Some(&next) = module.operands(value).get(ready.len() - first) {
                match self.values[next] {
                    Some(known) => ready.push(known),
                    None => {
                        waiting.push((value, first));
                        (value, first) = (next, ready.len());
                    }
                }
                continue;
            }
            if let Op::Alias(other) = module.op(value) {
                ready.truncate(first);
                if self.values[other].is_none() {
                    value = other;
                    continue;
                }
            }
            let result = self.operate(value, &ready[first..]).and_then(|result| self.end_loan(value, result));
            let result = result.map_err(|error| error.at(module[value].at))?;
            if module[value].constant {
                self.values[value] = Some(result);
            }
            let Some(outer) = waiting.pop() else { return Ok(result) };
            ready.truncate(first);
            ready.push(result);
            (value, first) = outer;
        }
    }

    /// A small part of a lent value is read at once, since the loan may not last as long as the part is needed.
    fn end_loan(&mut self, value: Value, result: Operand) -> Result<Operand> {
        let is_lent = |value| self.loans.values.contains(&value);
        if self.module.op(value).is_access() && is_lent(self.module.operand(value, 0)) && !is_lent(value) {
            return self.read(result).map(Operand::Value);
        }
        Ok(result)
    }

    fn operate(&mut self, value: Value, operands: &[Operand]) -> Result<Operand> {
        let module = self.module;
        let len = self.slots(module.ty(value));
        let type_of = |index: usize| module.operands(value).get(index).map(|&of| module.ty(of)).unwrap_or_default();
        let result = match (module.op(value), operands) {
            (Op::Variable(variable), _) => return self.variable(variable).map(Operand::Place),
            (Op::Alias(other), _) => return self.operand(other),
            (Op::Member(member), &[whole]) => return Ok(self.member(whole, type_of(0), member, len)),
            (Op::Swizzle(swizzle), &[whole]) => return Ok(self.swizzle(whole, swizzle)),
            (Op::Index, &[whole, index]) => {
                let index = self.read(index)?;
                if !matches!(module.types.kind(type_of(0)), Kind::RuntimeArray(_)) {
                    return self.element(whole, module.types.part_count(type_of(0)), len, self.first(index));
                }
                self.array_element(whole, len, self.first(index))?
            }
            (Op::ArrayLength, &[array]) => self.array_length(array)?,
            (Op::Literal(word), _) => self.keep(&[Reg::Constant(word)]),
            (Op::Zero | Op::Construct, _) => self.construct(operands, len)?,
            (Op::Load, &[place]) if self.loans.values.contains(&value) => return Ok(place),
            (Op::Combine, &[image, sampler]) if self.bindings.texels.has_samplers => {
                let (image, sampler) = (self.read(image)?, self.read(sampler)?);
                let (image, sampler) = (self.first(image), self.first(sampler));
                let both = scalar!(self.draft, |image: u32, sampler: u32| State::of(sampler).onto(image));
                self.keep(&[both])
            }
            (Op::Load | Op::Combine, &[place, ..]) => self.read(place)?,
            (Op::Call(function), _) => self.call(function, operands)?,
            (op, _) => {
                self.draft.spend(len as usize)?;
                let mut spans: SmallVec<[Span; 4]> = smallvec![];
                for &operand in operands {
                    spans.push(self.read(operand)?);
                }
                let values: SmallVec<[&[Reg]; 4]> = spans.iter().map(|span| &self.scalars[span.range()]).collect();
                let scalars = match (op, module.types.as_image(type_of(0))) {
                    (Op::Texture(how), Some(image)) => {
                        lookup::compile(&mut self.draft, &self.bindings.texels, module.stage, image, how, &values)
                    }
                    _ => arithmetic::compile(&mut self.draft, op, module.ty(value), type_of(0), &values)?,
                };
                drop(values);
                // One scalar stands for all the components, as where a scalar is converted to a vector.
                let start = self.scalars.len() as u32;
                self.scalars.extend((0..len as usize).map(|index| component(&scalars, index)));
                Span { start, len }
            }
        };
        Ok(Operand::Value(result))
    }

    /// The parts in a row. A lone scalar is repeated, and no part at all gives zeroes.
    pub fn construct(&mut self, parts: &[Operand], len: u32) -> Result<Span> {
        self.draft.spend(len as usize)?;
        let parts = parts.iter().map(|&part| self.read(part)).collect::<Result<SmallVec<[Span; 4]>>>()?;
        let start = self.scalars.len();
        for part in &parts {
            self.scalars.extend_from_within(part.range());
        }
        let filler = self.scalars.get(start).copied().unwrap_or(Reg::ZERO);
        self.scalars.resize(start + len as usize, filler);
        Ok(Span { start: start as u32, len })
    }
}
