//! Building composites, and taking them apart.

use super::Reader;
use super::memory::chosen_texture;
use super::stream::Instruction;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

/// An insert into an aggregate with more parts than this goes through a variable.
const MOST_REBUILT_PARTS: u32 = 16;
const UNDEFINED_COMPONENT: u32 = u32::MAX;

impl Reader<'_> {
    pub(super) fn construct(&mut self, inst: Instruction, ty: Type, ids: &[u32]) -> Result<Value> {
        let mut parts = [Value::default(); 4];
        let Some(parts) = parts.get_mut(..ids.len()).filter(|_| ty.width() > 0) else {
            return self.construct_aggregate(inst, ty, ids);
        };
        let mut width = 0;
        for (part, &id) in parts.iter_mut().zip(ids) {
            *part = self.value(id)?;
            let own = self.m.ty(*part);
            if own.width() == 0 || own.with_width(1) != ty.with_width(1) {
                return Err(inst.wrong_types());
            }
            width += own.width();
        }
        if width == ty.width() { Ok(self.m.construct(ty, parts)) } else { Err(inst.wrong_types()) }
    }

    #[inline(never)]
    fn construct_aggregate(&mut self, inst: Instruction, ty: Type, ids: &[u32]) -> Result<Value> {
        let mut parts = Values::with_capacity(ids.len());
        for &id in ids {
            parts.push(self.value(id)?);
        }
        let m = &mut self.m;
        if m.types.holds(ty, Holds::OPAQUE) {
            return Err(chosen_texture());
        }
        let fits = ty.width() == 0
            && parts.len() == m.types.part_count(ty) as usize
            && (0..).zip(&parts).all(|(index, &part)| m.types.part(ty, index) == Some(m.ty(part)));
        if !fits {
            return Err(inst.wrong_types());
        }
        Ok(transposed_uniform(m, ty, &parts).unwrap_or_else(|| m.construct(ty, &parts)))
    }

    fn type_of_part(&self, whole: Value, index: u32) -> Result<Type> {
        self.m
            .types
            .part(self.m.ty(whole), index)
            .ok_or_else(|| Error::invalid(format!("the index {index} is out of range")))
    }

    fn checked_part(&mut self, whole: Value, index: u32) -> Result<Value> {
        self.type_of_part(whole, index).map(|_| self.m.part(whole, index))
    }

    pub(super) fn extract(&mut self, composite: u32, indices: &[u32]) -> Result<Value> {
        let whole = self.value(composite)?;
        if let &[index] = indices
            && index < self.m.ty(whole).width()
            && self.m.ty(whole).width() > 1
        {
            return Ok(self.m.swizzle(whole, [index]));
        }
        let part = indices.iter().try_fold(whole, |whole, &index| self.checked_part(whole, index))?;
        // A struct that holds a texture is still a place.
        Ok(if self.m.types.holds(self.m.ty(whole), Holds::OPAQUE) { self.m.load(part) } else { part })
    }

    pub(super) fn insert(&mut self, object: u32, composite: u32, indices: &[u32]) -> Result<Value> {
        let mut levels = Values::from_slice(&[self.value(composite)?]);
        if self.m.types.holds(self.m.ty(levels[0]), Holds::OPAQUE) {
            return Err(chosen_texture());
        }
        let Some((&last, outer)) = indices.split_last() else { return self.typed(object, self.m.ty(levels[0])) };
        for (depth, &index) in outer.iter().enumerate() {
            levels.push(self.checked_part(levels[depth], index)?);
        }
        let object = self.typed(object, self.type_of_part(levels[outer.len()], last)?)?;
        let m = &mut self.m;
        Ok(levels.iter().zip(indices).rev().fold(object, |part, (&whole, &index)| {
            let (ty, count) = (m.ty(whole), m.types.part_count(m.ty(whole)));
            if count > MOST_REBUILT_PARTS || m.types.as_array(ty).is_some() && matches!(m.op(whole), Op::Load) {
                return overwritten(m, whole, part, |m, copy| m.part(copy, index));
            }
            let parts: Values = (0..count).map(|at| if at == index { part } else { m.part(whole, at) }).collect();
            m.construct(ty, &parts)
        }))
    }

    fn vector_and_index(&mut self, inst: Instruction, vector: u32, index: u32) -> Result<(Value, Value)> {
        let (vector, index) = (self.value(vector)?, self.value(index)?);
        let fits = self.m.ty(vector).width() > 1 && matches!(self.m.ty(index), Type::INT | Type::UINT);
        if fits { Ok((vector, index)) } else { Err(inst.wrong_types()) }
    }

    pub(super) fn extract_dynamic(&mut self, inst: Instruction, vector: u32, index: u32) -> Result<Value> {
        let (vector, index) = self.vector_and_index(inst, vector, index)?;
        Ok(self.m.index(vector, index))
    }

    pub(super) fn insert_dynamic(&mut self, inst: Instruction, [vector, component, index]: [u32; 3]) -> Result<Value> {
        let (vector, index) = self.vector_and_index(inst, vector, index)?;
        let component = self.typed(component, self.m.ty(vector).with_width(1))?;
        Ok(overwritten(&mut self.m, vector, component, |m, copy| m.index(copy, index)))
    }

    pub(super) fn shuffle(&mut self, inst: Instruction, ty: Type, [a, b]: [u32; 2], picks: &[u32]) -> Result<Value> {
        let (a, b) = if a == b { self.value(a).map(|both| (both, both))? } else { (self.value(a)?, self.value(b)?) };
        let m = &mut self.m;
        let (split, total) = (m.ty(a).width(), m.ty(a).width() + m.ty(b).width());
        let fits = [m.ty(a), m.ty(b), ty].iter().all(|each| each.width() > 1 && each.scalar() == ty.scalar())
            && picks.len() == ty.width() as usize
            && picks.iter().all(|&pick| pick < total || pick == UNDEFINED_COMPONENT);
        if !fits {
            return Err(inst.wrong_types());
        }
        if picks.iter().all(|&pick| pick < split) {
            return Ok(m.swizzle(a, picks.iter().copied()));
        }
        let source = |pick: u32| match pick {
            UNDEFINED_COMPONENT => (a, 0),
            _ if pick < split => (a, pick),
            _ => (b, pick - split),
        };
        let runs = picks.chunk_by(|&left, &right| source(left).0 == source(right).0);
        let parts: Values =
            runs.map(|run| m.swizzle(source(run[0]).0, run.iter().map(|&pick| source(pick).1))).collect();
        Ok(m.construct(ty, &parts))
    }

    /// The same data as another type with the same shape.
    pub(super) fn copy_logical(&mut self, inst: Instruction, ty: Type, value: Value) -> Result<Value> {
        let (from, count) = (self.m.ty(value), self.m.types.part_count(ty));
        if from == ty {
            return Ok(value);
        }
        let is_plain = |ty: Type| ty.scalar().is_some() || self.m.types.holds(ty, Holds::OPAQUE);
        if is_plain(ty) || is_plain(from) || count != self.m.types.part_count(from) || count > u16::MAX.into() {
            return Err(inst.wrong_types());
        }
        self.m.afford(count as usize)?;
        let mut parts = Values::new();
        for index in 0..count {
            let part = self.m.part(value, index);
            parts.push(self.copy_logical(inst, self.m.types.part(ty, index).unwrap_or(ty), part)?);
        }
        Ok(self.m.construct(ty, &parts))
    }
}

/// Slang keeps a column-major matrix as an array of vectors, and spells out its transpose at each use.
#[inline]
fn transposed_uniform(m: &mut Module, ty: Type, columns: &[Value]) -> Option<Value> {
    let (width, height) = ty.dimensions()?;
    let row_at = |column: u32, row: usize| {
        let column_value = Some(columns[column as usize]).filter(|&it| m.op(it) == Op::Construct)?;
        let component = *m.operands(column_value).get(row)?;
        (m.op(component) == Op::Swizzle(Swizzle::new([column]))).then(|| m.source(component))
    };
    let whole_row = |row: usize| {
        let vector = row_at(0, row).filter(|&vector| m.loaded_from_read_only(vector).is_some())?;
        (1..width).all(|column| row_at(column, row) == Some(vector)).then_some(vector)
    };
    let mut rows = (0..height as usize).map(whole_row).collect::<Option<Values>>()?;
    rows.iter_mut().for_each(|row| *row = m.swizzle(*row, 0..width));
    let stored = m.construct(Type::matrix(height, width), &rows);
    Some(m.build(Op::Math(Math::Transpose), ty, &[stored]))
}

/// A copy of `whole` with `part` stored in it.
fn overwritten(m: &mut Module, whole: Value, part: Value, place: impl FnOnce(&mut Module, Value) -> Value) -> Value {
    let copy = m.temporary(m.ty(whole));
    m.store(copy, whole);
    let place = place(m, copy);
    m.store(place, part);
    m.load(copy)
}
