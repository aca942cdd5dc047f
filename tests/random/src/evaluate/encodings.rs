//! The instructions that depend on how numbers are encoded: their widths, their bits, and packings.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::operations::{exact, real};
use super::{Result, Undefined};
use crate::program::{Expr, Node};
use crate::types::{Kind, Packing, Words};

/// An operand of an instruction, widened as that instruction takes it, whatever the signedness of its type.
pub fn widened(node: &Node, kind: Kind, word: u32) -> u32 {
    if kind.is_float() || !kind.is_narrow() {
        return word;
    }
    let signed = matches!(
        node,
        Node::Core(
            Op::SDiv
                | Op::SRem
                | Op::SMod
                | Op::ShiftRightArithmetic
                | Op::SLessThan
                | Op::SLessThanEqual
                | Op::SGreaterThan
                | Op::SGreaterThanEqual
                | Op::SConvert
                | Op::ConvertSToF
        ) | Node::Glsl(Glsl::SAbs | Glsl::SSign | Glsl::SMin | Glsl::SMax | Glsl::SClamp)
    );
    kind.with_sign(signed).decode(word)
}

/// What an instruction gives as a narrow number, from its widened operands and its 32-bit result.
pub fn narrowed(node: &Node, kind: Kind, [a, b, ..]: [u32; 4], result: u32) -> Result<u32> {
    let narrow = kind.decode(kind.encode(result));
    let is_defined = match node {
        _ if kind == Kind::Half => narrow == result,
        Node::Core(Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic) => b < kind.width(),
        Node::Core(Op::SDiv | Op::SRem | Op::SMod) => (a, b) != (u32::MAX << (kind.width() - 1), u32::MAX),
        Node::Core(Op::ConvertFToS) => kind.with_sign(true).decode(result) == result,
        Node::Core(Op::ConvertFToU) => narrow == result,
        _ => true,
    };
    is_defined.then_some(narrow).ok_or(Undefined("a result that a narrow number cannot hold"))
}

/// Consumers may flush a denormal, and lose the sign of a zero.
fn portable(kind: Kind, word: u32) -> Result<u32> {
    let is_portable = match kind {
        Kind::Float => f32::from_bits(word).is_normal(),
        Kind::Half => half::f16::from_f32(f32::from_bits(word)).is_normal() && kind.decode(kind.encode(word)) == word,
        _ => true,
    };
    (is_portable || word == 0).then_some(word).ok_or(Undefined("the bits of a float that is not normal"))
}

pub fn bitcast(from: Kind, to: Kind, words: &[u32]) -> Result<Words> {
    let mut all = 0u128;
    for &word in words.iter().rev() {
        all = all << from.width() | u128::from(from.encode(portable(from, word)?));
    }
    let count = words.len() as u32 * from.width() / to.width();
    (0..count).map(|index| portable(to, to.decode((all >> (index * to.width())) as u32))).collect()
}

pub fn pack(packing: Packing, floats: &[u32]) -> Result<Words> {
    let (kind, most) = (packing.field, f64::from(packing.most()));
    let field =
        |&word: &u32| match real(exact(real(word).clamp(if kind.is_signed() { -1.0 } else { 0.0 }, 1.0) * most)?) {
            scaled if scaled.fract().abs() == 0.5 => Err(Undefined("a tie, which may be rounded either way")),
            scaled => Ok(kind.bits(scaled.round())),
        };
    bitcast(kind, Kind::Uint, &floats.iter().map(field).collect::<Result<Words>>()?)
}

pub fn unpack(packing: Packing, word: &[u32]) -> Result<Words> {
    let fields = bitcast(Kind::Uint, packing.field, word)?;
    fields.iter().map(|&field| exact(packing.field.number(field).max((-packing.most()).into()))).collect()
}

pub fn dot_product(op: Op, expr: &Expr, operands: &[Words]) -> Result<Words> {
    let is_signed = [!matches!(op, Op::UDot | Op::UDotAccSat), matches!(op, Op::SDot | Op::SDotAccSat)];
    let components = |operand: usize| -> Result<Vec<i128>> {
        let (ty, words) = (&expr.operands[operand].ty, &operands[operand]);
        let kind = if ty.is_scalar() { Kind::Int8 } else { ty.kind() }.with_sign(is_signed[operand]);
        Ok(bitcast(ty.kind(), kind, words)?.iter().map(|&word| kind.number(word) as i128).collect())
    };
    let products: Vec<i128> = components(0)?.into_iter().zip(components(1)?).map(|(a, b)| a * b).collect();
    let (kind, mut total) = (expr.ty.kind(), products.iter().sum::<i128>());
    if let Some(accumulator) = operands.get(2) {
        let most = (1 << (kind.width() - u32::from(is_signed[0]))) - 1;
        if products.iter().map(|product| product.abs()).sum::<i128>() > most {
            return Err(Undefined("a dot product that overflows before it saturates"));
        }
        let taken = kind.with_sign(is_signed[0]);
        total = (total + taken.number(taken.decode(accumulator[0])) as i128).clamp(-most - 1, most);
    }
    Ok(Words::from_elem(kind.decode(total as u32), 1))
}
