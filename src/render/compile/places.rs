//! Places, and the parts of places and values.

use super::Compiler;
use super::draft::{Reg, component, scalar};
use super::expressions::{Operand, Span};
use super::memory::Address;
use crate::diagnostic::Result;
use crate::ir::{Swizzle, Type, VariableId};

#[derive(Clone, Copy)]
pub struct Place {
    pub start: Address,
    pub len: u32,
    /// The rows of its components, counted from `start`, if they are not simply in order.
    pub swizzle: Option<Swizzle>,
}

impl Place {
    fn address(self, scalar: u32) -> Address {
        self.start.plus(self.swizzle.map_or(scalar, |swizzle| swizzle.get(scalar & 3)))
    }
}

impl Compiler<'_> {
    pub fn allocate(&mut self, len: u32) -> Result<Place> {
        Ok(Place { start: self.memory.allocate(len)?, len, swizzle: None })
    }

    pub fn variable(&mut self, variable: VariableId) -> Result<Place> {
        let home = self.loans.homes.get(&variable).copied().unwrap_or(variable);
        if let Some(place) = self.borrowed.get(&variable).copied().or(self.variables[home]) {
            return Ok(place);
        }
        let place = self.allocate(self.slots(self.module[variable].ty))?;
        self.variables[home] = Some(place);
        Ok(place)
    }

    /// Gives a variable its whole value: by a loan if it may borrow one, and otherwise as a copy.
    pub fn fill(&mut self, variable: VariableId, value: Operand) -> Result<()> {
        if self.loans.borrowers.contains(&variable) {
            let lent = match value {
                Operand::Place(place) => Some(place),
                Operand::Value(value) => self.table(value)?,
            };
            if let Some(place) = lent {
                self.borrowed.insert(variable, place);
                return Ok(());
            }
            self.borrowed.remove(&variable);
        }
        self.copy_to(variable, value)
    }

    pub fn copy_to(&mut self, variable: VariableId, value: Operand) -> Result<()> {
        let (place, value) = (self.variable(variable)?, self.read(value)?);
        self.write(place, value)
    }

    /// Read-only rows that hold a value, if it is constant.
    fn table(&mut self, value: Span) -> Result<Option<Place>> {
        if !self.tables.contains_key(&value) && self.scalars[value.range()].iter().all(|it| it.constant().is_some()) {
            let place = self.allocate(value.len)?;
            self.memory.fix(place.start, &self.scalars[value.range()]);
            self.tables.insert(value, place);
        }
        Ok(self.tables.get(&value).copied())
    }

    /// A value itself, or what a place holds now.
    pub fn read(&mut self, operand: Operand) -> Result<Span> {
        let place = match operand {
            Operand::Value(value) => return Ok(value),
            Operand::Place(place) => place,
        };
        self.draft.spend(place.len as usize)?;
        let start = self.scalars.len() as u32;
        self.scalars.extend((0..place.len).map(|scalar| self.memory.load(&mut self.draft, place.address(scalar))));
        Ok(Span { start, len: place.len })
    }

    pub fn write(&mut self, place: Place, value: Span) -> Result<()> {
        for scalar in 0..place.len {
            let value = component(&self.scalars[value.range()], scalar as usize);
            self.memory.store(&mut self.draft, place.address(scalar), value);
        }
        self.draft.spend(0)
    }

    /// A place itself, or a new one that holds a value and is only read.
    pub fn in_memory(&mut self, operand: Operand) -> Result<Place> {
        let value = match operand {
            Operand::Place(place) => return Ok(place),
            Operand::Value(value) => value,
        };
        if let Some(place) = self.table(value)? {
            return Ok(place);
        }
        let place = self.allocate(value.len)?;
        self.write(place, value)?;
        Ok(place)
    }

    pub fn member(&mut self, whole: Operand, of: Type, member: u32, len: u32) -> Operand {
        let types = &self.module.types;
        let first = if types.as_struct(of).is_some() {
            let offsets = self.member_offsets.entry(of).or_insert_with(|| {
                let sizes = types.members(of).iter().map(|member| types.summary(member.ty).slots);
                sizes.scan(0, |next: &mut u32, size| Some(std::mem::replace(next, next.saturating_add(size)))).collect()
            });
            offsets.get(member as usize).copied().unwrap_or(0)
        } else {
            member.saturating_mul(len)
        };
        part(whole, first, len)
    }

    /// One of `count` parts of `len` scalars each. An index out of range picks the nearest.
    pub fn element(&mut self, whole: Operand, count: u32, len: u32, index: Reg) -> Result<Operand> {
        let (last, stride) = (Reg::of(count.saturating_sub(1)), Reg::of(len));
        let mut offset =
            scalar!(self.draft, |index: i32, last: i32, stride: i32| { index.max(0).min(last).wrapping_mul(stride) });
        if let Some(first) = offset.constant() {
            return Ok(part(whole, first, len));
        }
        let Place { start, swizzle, .. } = self.in_memory(whole)?;
        if let Some(swizzle) = swizzle {
            let order = Reg::of(swizzle.components().zip([0, 2, 4, 6]).map(|(row, shift)| row << shift).sum::<u32>());
            offset = scalar!(self.draft, |order: u32, offset: u32| order >> (offset % 4 * 2) & 3);
        }
        if let Some(outer) = start.offset {
            offset = scalar!(self.draft, |outer: u32, offset: u32| outer.wrapping_add(offset));
        }
        let element = Operand::Place(Place { start: Address { offset: Some(offset), ..start }, len, swizzle: None });
        Ok(if matches!(whole, Operand::Value(_)) { Operand::Value(self.read(element)?) } else { element })
    }

    pub fn swizzle(&mut self, whole: Operand, swizzle: Swizzle) -> Operand {
        match whole {
            Operand::Place(place) => {
                let rows = swizzle.components().map(|picked| place.swizzle.map_or(picked, |inner| inner.get(picked)));
                Operand::Place(Place { len: swizzle.len(), swizzle: Some(Swizzle::new(rows)), ..place })
            }
            Operand::Value(value) => {
                let picked = [0, 1, 2, 3].map(|at| component(&self.scalars[value.range()], swizzle.get(at) as usize));
                Operand::Value(self.keep(&picked[..swizzle.len() as usize]))
            }
        }
    }
}

fn part(whole: Operand, first: u32, len: u32) -> Operand {
    match whole {
        Operand::Place(place) => Operand::Place(Place { start: place.address(first), len, swizzle: None }),
        Operand::Value(value) => {
            let first = first.min(value.len);
            Operand::Value(Span { start: value.start + first, len: len.min(value.len - first) })
        }
    }
}
