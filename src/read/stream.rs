//! The streaming parser: instructions as slices of the input, with no copying.

use std::borrow::Cow;

use rspirv::spirv;

use crate::Error;
use crate::diagnostic::Result;

#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub op: spirv::Op,
    pub operands: &'a [u32],
    /// In words, from the start of the module.
    pub offset: u32,
}

impl<'a> Instruction<'a> {
    #[inline]
    pub fn word(&self, index: usize) -> Result<u32> {
        self.operands.get(index).copied().ok_or_else(|| self.wrong_length())
    }

    /// The first `N` operands, and the rest.
    #[inline]
    pub fn split<const N: usize>(&self) -> Result<([u32; N], &'a [u32])> {
        let (first, rest) = self.operands.split_first_chunk().ok_or_else(|| self.wrong_length())?;
        Ok((*first, rest))
    }

    /// All the operands, of which there must be `N`.
    #[inline]
    pub fn exactly<const N: usize>(&self) -> Result<[u32; N]> {
        self.operands.try_into().map_err(|_| self.wrong_length())
    }

    #[inline(always)]
    pub fn wrong_length(self) -> Error {
        misshapen(self.op, "", " has the wrong number of operands")
    }

    #[inline(always)]
    pub fn wrong_types(self) -> Error {
        misshapen(self.op, "the operand and result types of ", " do not fit")
    }

    /// For an instruction that has no translation.
    #[cold]
    pub fn unsupported(self) -> Error {
        if has_translation(self.op) {
            return misshapen(self.op, "", " has the wrong number or kind of operands");
        }
        let error = Error::unsupported(format_args!("the instruction Op{:?}", self.op));
        if (spirv::Op::AtomicLoad..=spirv::Op::AtomicXor).contains(&self.op) {
            return error
                .with_help("WebGL and Skia write nothing but a stage's outputs: count by blending, or on the CPU");
        }
        error
    }
}

/// Whether an instruction that computes a value would have been read, given the right operands.
fn has_translation(op: spirv::Op) -> bool {
    use spirv::Op::*;
    let ranges =
        [VectorExtractDynamic..=ImageFetch, ConvertFToU..=QuantizeToF16, Bitcast..=IsInf, LogicalEqual..=FwidthCoarse];
    op == ExtInst || ranges.iter().any(|range| range.contains(&op))
}

/// Takes the opcode alone, so that the instruction can stay in registers.
#[cold]
fn misshapen(op: spirv::Op, before: &str, after: &str) -> Error {
    Error::invalid(format!("{before}Op{op:?}{after}"))
}

/// How many of a word's bytes come before one that is zero.
#[inline]
fn bytes_before_zero(word: u32) -> Option<usize> {
    // The lowest bit of this that is set lies in the first byte that is zero.
    let zero_bytes = word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080;
    (zero_bytes != 0).then(|| zero_bytes.trailing_zeros() as usize / 8)
}

#[cold]
pub fn endless_function() -> Error {
    Error::invalid("the module is truncated: a function has no OpFunctionEnd")
}

#[cold]
fn endless_string() -> Error {
    Error::invalid("a string has no end")
}

/// Appends the bytes of the string at the start of `words`.
#[inline]
pub fn append_string(text: &mut Vec<u8>, words: &[u32]) -> Result<()> {
    for &word in words {
        text.extend_from_slice(&word.to_le_bytes());
        if let Some(used) = bytes_before_zero(word) {
            text.truncate(text.len() - 4 + used);
            return Ok(());
        }
    }
    Err(endless_string())
}

/// The bytes of the string at the start of `words`, and the words after it.
pub fn string(words: &[u32]) -> Result<(Cow<'_, [u8]>, &[u32])> {
    let ending = |(index, &word): (usize, &u32)| Some((index, 4 * index + bytes_before_zero(word)?));
    let (last, length) = words.iter().enumerate().find_map(ending).ok_or_else(endless_string)?;
    let bytes = match cfg!(target_endian = "little") {
        true => Cow::Borrowed(&bytemuck::cast_slice(words)[..length]),
        false => words.iter().flat_map(|word| word.to_le_bytes()).take(length).collect(),
    };
    Ok((bytes, &words[last + 1..]))
}

/// The instructions that make up nearly all of a module, by number. `Op::from_u32` has to search.
const COMMON: [Option<spirv::Op>; 256] = {
    use spirv::Op::*;
    #[rustfmt::skip]
    let common = [
        Source, Name, MemberName, Line, ExtInstImport, ExtInst, MemoryModel, EntryPoint, ExecutionMode, Capability,
        TypeVoid, TypeBool, TypeInt, TypeFloat, TypeVector, TypeMatrix, TypeImage, TypeSampledImage, TypeArray,
        TypeStruct, TypePointer, TypeFunction, Constant, ConstantComposite, Function, FunctionParameter, FunctionEnd,
        FunctionCall, Variable, Load, Store, AccessChain, Decorate, MemberDecorate, VectorShuffle, CompositeConstruct,
        CompositeExtract, CompositeInsert, ImageSampleImplicitLod, ConvertFToS, ConvertSToF, Bitcast, FNegate, IAdd,
        FAdd, ISub, FSub, IMul, FMul, FDiv, VectorTimesScalar, MatrixTimesVector, Dot, Any, All, LogicalOr, LogicalAnd,
        LogicalNot, Select, IEqual, SLessThan, FOrdEqual, FOrdLessThan, FOrdGreaterThan, Phi, LoopMerge,
        SelectionMerge, Label, Branch, BranchConditional, Return, ReturnValue,
    ];
    let (mut table, mut index) = ([None; 256], 0);
    while index < common.len() {
        table[common[index] as usize] = Some(common[index]);
        index += 1;
    }
    table
};

#[inline(always)]
pub fn opcode(number: u32) -> Option<spirv::Op> {
    COMMON.get(number as usize).copied().flatten().or_else(|| spirv::Op::from_u32(number))
}

#[derive(Clone)]
pub struct Stream<'a> {
    rest: &'a [u32],
    /// The length of the whole module.
    end: usize,
}

impl<'a> Stream<'a> {
    pub fn new(words: &'a [u32], position: usize) -> Self {
        Stream { rest: &words[position..], end: words.len() }
    }

    pub fn position(&self) -> usize {
        self.end - self.rest.len()
    }

    /// The operands of the instruction that starts with `first`, and what follows them.
    #[inline(always)]
    fn split(first: u32, after: &[u32]) -> Option<(&[u32], &[u32])> {
        after.split_at_checked(((first >> 16) as usize).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn next_instruction(&mut self) -> Result<Option<Instruction<'a>>> {
        let &[first, ref after @ ..] = self.rest else { return Ok(None) };
        let (Some(op), Some((operands, rest))) = (opcode(first & 0xFFFF), Self::split(first, after)) else {
            return Err(self.clone().malformed(first));
        };
        let offset = self.position() as u32;
        self.rest = rest;
        Ok(Some(Instruction { op, operands, offset }))
    }

    /// Moves past the next `OpFunctionEnd`, looking at nothing but lengths.
    #[inline]
    pub fn skip_function(&mut self) -> Result<()> {
        const END: u32 = 1 << 16 | spirv::Op::FunctionEnd as u32;
        // The last function, which is often the only one, needs no walk.
        if let [body @ .., END] = self.rest
            && !body.contains(&END)
        {
            self.rest = &[];
            return Ok(());
        }
        while let &[first, ref after @ ..] = self.rest {
            (_, self.rest) = Self::split(first, after).ok_or_else(|| self.clone().malformed(first))?;
            if first & 0xFFFF == spirv::Op::FunctionEnd as u32 {
                return Ok(());
            }
        }
        Err(endless_function())
    }

    #[cold]
    fn malformed(self, first: u32) -> Error {
        let error = match (first >> 16) as usize {
            0 => Error::invalid("an instruction has a word count of zero"),
            length if length > self.rest.len() => {
                Error::invalid("the module is truncated: an instruction runs past the end")
            }
            _ => Error::invalid(format!("{} is not a known opcode", first & 0xFFFF)),
        };
        error.at(self.position() as u32)
    }
}
