//! Splits a module into instructions, in either byte order.

use rspirv::spirv::{MAGIC_NUMBER, Op};

const HEADER_BYTES: usize = 20;

type Decode = fn([u8; 4]) -> u32;

/// Stops at the first instruction whose length is wrong.
pub struct Instructions<'a> {
    /// The bytes that have not been split off.
    pub rest: &'a [u8],
    decode: Decode,
}

pub struct Instruction<'a> {
    /// `None` if SPIR-V has no such opcode.
    pub op: Option<Op>,
    operands: &'a [u8],
    decode: Decode,
}

impl<'a> Instructions<'a> {
    /// There are none in what is not SPIR-V.
    pub fn of(module: &'a [u8]) -> Self {
        let fits = |decode: &Decode| module.first_chunk().is_some_and(|&magic| decode(magic) == MAGIC_NUMBER);
        match [u32::from_le_bytes, u32::from_be_bytes].into_iter().find(fits) {
            Some(decode) => Instructions { rest: module.get(HEADER_BYTES..).unwrap_or_default(), decode },
            None => Instructions { rest: &[], decode: u32::from_le_bytes },
        }
    }
}

impl<'a> Iterator for Instructions<'a> {
    type Item = Instruction<'a>;

    fn next(&mut self) -> Option<Instruction<'a>> {
        let first = (self.decode)(*self.rest.first_chunk()?);
        let (own, rest) = self.rest.split_at_checked(4 * (first as usize >> 16))?;
        let operands = own.get(4..)?;
        self.rest = rest;
        Some(Instruction { op: Op::from_u32(first & 0xffff), operands, decode: self.decode })
    }
}

impl Instruction<'_> {
    pub fn operands(&self) -> impl Iterator<Item = u32> {
        self.operands.as_chunks().0.iter().copied().map(self.decode)
    }
}
