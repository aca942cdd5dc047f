//! Run-time arrays. The first scalar of one is its handle in the table, so its length costs no rows.

use super::Compiler;
use super::draft::{Draft, Reg, Regs, scalar};
use super::expressions::{Operand, Span};
use crate::diagnostic::Result;
use crate::render::machine::Action;
use crate::render::table::Texels;

pub fn table_word(draft: &mut Draft, texels: &Texels, position: Reg, offset: u32) -> Reg {
    match position.constant() {
        Some(position) => Reg::Constant(texels.word(position.wrapping_add(offset))),
        None => draft.push(Action::Texel(offset), &[position]),
    }
}

impl Compiler<'_> {
    pub fn array_length(&mut self, array: Operand) -> Result<Span> {
        let (_, length) = self.handle_and_length(array)?;
        Ok(self.keep(&[length]))
    }

    /// Nothing writes a buffer, so the element's value serves for its place. The reads that nobody needs are dropped.
    pub fn array_element(&mut self, array: Operand, len: u32, index: Reg) -> Result<Span> {
        self.draft.spend(len as usize)?;
        let ((handle, length), stride) = (self.handle_and_length(array)?, Reg::of(len));
        let offset = scalar!(self.draft, |index: i32, length: i32, stride: i32| index
            .min(length.wrapping_sub(1))
            .max(0)
            .wrapping_mul(stride));
        // An empty array points past the table, where there are zeroes.
        let start = scalar!(self.draft, |handle: u32, offset: u32, length: u32| {
            if length == 0 { 1 << 31 } else { handle.wrapping_add(offset) }
        });
        let scalars: Regs = (1..=len).map(|at| table_word(&mut self.draft, &self.bindings.texels, start, at)).collect();
        Ok(self.keep(&scalars))
    }

    fn handle_and_length(&mut self, array: Operand) -> Result<(Reg, Reg)> {
        let handle = self.read(array).map(|array| self.first(array))?;
        Ok((handle, table_word(&mut self.draft, &self.bindings.texels, handle, 0)))
    }
}
