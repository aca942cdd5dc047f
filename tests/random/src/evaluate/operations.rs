//! What each instruction computes, after the SPIR-V and GLSL.std.450 specifications.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::encodings::{bitcast, dot_product, narrowed, pack, unpack, widened};
use super::{Result, Undefined, offset};
use crate::program::{Expr, Node, is_dot_product};
use crate::types::{Kind, Words};

pub fn apply(expr: &Expr, operands: &[Words]) -> Result<Words> {
    let size = expr.ty.size();
    let at = |operand: usize, index: usize| real(operands[operand][index]);
    let replace = |whole: &Words, start: usize, part: &Words| {
        let mut whole = whole.clone();
        whole[start..][..part.len()].copy_from_slice(part);
        whole
    };
    // A scalar operand applies to every component.
    let components = |index: usize| -> [u32; 4] {
        std::array::from_fn(|operand| operands.get(operand).map_or(0, |words| words[index.min(words.len() - 1)]))
    };
    let each = |operation: &dyn Fn([u32; 4]) -> Result<u32>| {
        let (node, kind) = (&expr.node, expr.ty.kind());
        let component = |index| {
            let mut words = components(index);
            words.iter_mut().zip(&expr.operands).for_each(|(word, from)| *word = widened(node, from.ty.kind(), *word));
            let result = operation(words)?;
            if kind.is_narrow() { narrowed(node, kind, words, result) } else { Ok(result) }
        };
        (0..size).map(component).collect()
    };
    match &expr.node {
        Node::Extract(path) => Ok(operands[0][offset(&expr.operands[0].ty, path)?..][..size].into()),
        Node::Insert(path) => Ok(replace(&operands[1], offset(&expr.ty, path)?, &operands[0])),
        Node::Shuffle(picks) => {
            let both: Words = operands.iter().flatten().copied().collect();
            Ok(picks.iter().map(|&pick| both[pick as usize]).collect())
        }
        Node::Core(Op::CompositeConstruct) => Ok(operands.iter().flatten().copied().collect()),
        Node::Core(Op::VectorExtractDynamic) => {
            Ok(operands[0][offset(&expr.operands[0].ty, &operands[1])?..][..1].into())
        }
        Node::Core(Op::VectorInsertDynamic) => Ok(replace(&operands[0], offset(&expr.ty, &operands[2])?, &operands[1])),
        Node::Core(Op::Any) => Ok(Words::from_elem(operands[0].contains(&1).into(), 1)),
        Node::Core(Op::All) => Ok(Words::from_elem((!operands[0].contains(&0)).into(), 1)),
        Node::Core(Op::Dot | Op::VectorTimesMatrix) => product(operands, 1),
        Node::Core(Op::MatrixTimesVector | Op::MatrixTimesMatrix | Op::OuterProduct) => {
            let left = &expr.operands[0].ty;
            product(operands, if left.part(0).is_scalar() { left.size() } else { left.part(0).size() })
        }
        Node::Core(Op::Transpose) => {
            let rows = expr.ty.part(0).size();
            Ok((0..size).map(|index| operands[0][index % rows * (size / rows) + index / rows]).collect())
        }
        Node::Core(op @ (Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended)) => {
            let wide = operands[0].iter().zip(&operands[1]).map(|(&a, &b)| extended(*op, a, b));
            Ok(wide.clone().map(|both| both as u32).chain(wide.map(|both| (both >> 32) as u32)).collect())
        }
        Node::Glsl(Glsl::Cross) => [(1, 2), (2, 0), (0, 1)]
            .into_iter()
            .map(|(next, last)| exact(at(0, next) * at(1, last) - at(0, last) * at(1, next)))
            .collect(),
        Node::Glsl(Glsl::Determinant) => Ok(Words::from_elem(exact(at(0, 0) * at(0, 3) - at(0, 1) * at(0, 2))?, 1)),
        Node::Core(Op::CopyObject) => Ok(operands[0].clone()),
        Node::Core(Op::Select) => {
            Ok((0..size).map(components).map(|[a, b, c, _]| if a != 0 { b } else { c }).collect())
        }
        Node::Core(Op::Bitcast) => bitcast(expr.operands[0].ty.kind(), expr.ty.kind(), &operands[0]),
        Node::Glsl(Glsl::PackHalf2x16) => bitcast(Kind::Half, Kind::Uint, &operands[0]),
        Node::Glsl(Glsl::UnpackHalf2x16) => bitcast(Kind::Uint, Kind::Half, &operands[0]),
        Node::Pack(packing) => pack(*packing, &operands[0]),
        Node::Unpack(packing) => unpack(*packing, &operands[0]),
        Node::Core(op) if is_dot_product(*op) => dot_product(*op, expr, operands),
        Node::Core(op) => each(&|words| core(*op, words)),
        Node::Glsl(op) => each(&|words| glsl(*op, words)),
        Node::Constant(_) | Node::Load(_) | Node::Lookup(_) | Node::Length(_) => panic!("{expr:?} is not an operation"),
    }
}

pub fn real(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

pub fn exact(value: f64) -> Result<u32> {
    let exact = value.is_finite() && f64::from(value as f32) == value;
    exact.then(|| (value as f32).to_bits()).ok_or(Undefined("a float that is not exact"))
}

/// The product of two column-major matrices, the first of which has this many rows.
fn product(operands: &[Words], rows: usize) -> Result<Words> {
    let (left, right) = (&operands[0], &operands[1]);
    let cell = |column: &[u32], row: usize| {
        exact(column.iter().enumerate().map(|(inner, &bits)| real(left[inner * rows + row]) * real(bits)).sum())
    };
    right.chunks(left.len() / rows).flat_map(|column| (0..rows).map(move |row| cell(column, row))).collect()
}

/// The second member of the result in the upper half, and the first in the lower.
fn extended(op: Op, a: u32, b: u32) -> u64 {
    match op {
        Op::IAddCarry => u64::from(a) + u64::from(b),
        Op::ISubBorrow => u64::from(a < b) << 32 | u64::from(a.wrapping_sub(b)),
        Op::UMulExtended => u64::from(a) * u64::from(b),
        _ => (i64::from(a as i32) * i64::from(b as i32)) as u64,
    }
}

fn core(op: Op, [a, b, c, d]: [u32; 4]) -> Result<u32> {
    let (i, j, x, y) = (a as i32, b as i32, real(a), real(b));
    let division = Undefined("a division by zero, or one that overflows");
    let shift = Undefined("a shift by 32 or more");
    let field = |start: u32, count: u32| match start.checked_add(count) {
        Some(..=32) => Ok((((1u64 << count) - 1) << start) as u32),
        _ => Err(Undefined("a bit field past bit 31")),
    };
    Ok(match op {
        Op::SConvert | Op::UConvert | Op::FConvert => a,
        Op::IAdd => a.wrapping_add(b),
        Op::ISub => a.wrapping_sub(b),
        Op::IMul => a.wrapping_mul(b),
        Op::SNegate => a.wrapping_neg(),
        Op::UDiv => a.checked_div(b).ok_or(division)?,
        Op::UMod => a.checked_rem(b).ok_or(division)?,
        Op::SDiv => i.checked_div(j).ok_or(division)? as u32,
        Op::SRem => i.checked_rem(j).ok_or(division)? as u32,
        Op::SMod => match i.checked_rem(j).ok_or(division)? {
            rest if rest != 0 && (rest < 0) != (j < 0) => (rest + j) as u32,
            rest => rest as u32,
        },
        Op::Not => !a,
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor => a ^ b,
        Op::ShiftLeftLogical => a.checked_shl(b).ok_or(shift)?,
        Op::ShiftRightLogical => a.checked_shr(b).ok_or(shift)?,
        Op::ShiftRightArithmetic => i.checked_shr(b).ok_or(shift)? as u32,
        Op::BitCount => a.count_ones(),
        Op::BitReverse => a.reverse_bits(),
        Op::BitFieldInsert => field(c, d).map(|mask| a & !mask | b.unbounded_shl(c) & mask)?,
        Op::BitFieldUExtract => (a & field(b, c)?).unbounded_shr(b),
        Op::BitFieldSExtract => ((a & field(b, c)?).unbounded_shl(32 - b - c) as i32).unbounded_shr(32 - c) as u32,
        Op::LogicalNot => a ^ 1,
        Op::IEqual | Op::LogicalEqual => (a == b).into(),
        Op::INotEqual | Op::LogicalNotEqual => (a != b).into(),
        Op::ULessThan => (a < b).into(),
        Op::ULessThanEqual => (a <= b).into(),
        Op::UGreaterThan => (a > b).into(),
        Op::UGreaterThanEqual => (a >= b).into(),
        Op::SLessThan => (i < j).into(),
        Op::SLessThanEqual => (i <= j).into(),
        Op::SGreaterThan => (i > j).into(),
        Op::SGreaterThanEqual => (i >= j).into(),
        Op::FOrdEqual | Op::FUnordEqual => (x == y).into(),
        Op::FOrdNotEqual | Op::FUnordNotEqual => (x != y).into(),
        Op::FOrdLessThan | Op::FUnordLessThan => (x < y).into(),
        Op::FOrdLessThanEqual | Op::FUnordLessThanEqual => (x <= y).into(),
        Op::FOrdGreaterThan | Op::FUnordGreaterThan => (x > y).into(),
        Op::FOrdGreaterThanEqual | Op::FUnordGreaterThanEqual => (x >= y).into(),
        Op::ConvertFToS => i32::try_from(x as i64).map_err(|_| Undefined("a float too large for an int"))? as u32,
        Op::ConvertFToU => u32::try_from(x.floor() as i64).map_err(|_| Undefined("a float that is no uint"))?,
        Op::ConvertSToF => exact(i.into())?,
        Op::ConvertUToF => exact(a.into())?,
        Op::FNegate => exact(-x)?,
        Op::FAdd => exact(x + y)?,
        Op::FSub => exact(x - y)?,
        Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar => exact(x * y)?,
        Op::FDiv => exact(x / y)?,
        Op::FRem => exact(x % y)?,
        Op::FMod => exact(x - y * (x / y).floor())?,
        _ => panic!("the generator does not use {op:?}"),
    })
}

fn glsl(op: Glsl, [a, b, c, _]: [u32; 4]) -> Result<u32> {
    let (i, j, k, x, y, z) = (a as i32, b as i32, c as i32, real(a), real(b), real(c));
    let highest_bit = |bits: u32| bits.checked_ilog2().unwrap_or(u32::MAX);
    Ok(match op {
        Glsl::SAbs => i.unsigned_abs(),
        Glsl::SSign => i.signum() as u32,
        Glsl::SMin => i.min(j) as u32,
        Glsl::SMax => i.max(j) as u32,
        Glsl::UMin => a.min(b),
        Glsl::UMax => a.max(b),
        Glsl::SClamp if j <= k => i.clamp(j, k) as u32,
        Glsl::UClamp if b <= c => a.clamp(b, c),
        Glsl::FClamp if y <= z => exact(x.clamp(y, z))?,
        Glsl::SClamp | Glsl::UClamp | Glsl::FClamp => return Err(Undefined("a clamp whose limits cross")),
        Glsl::FindILsb => highest_bit(a & a.wrapping_neg()),
        Glsl::FindUMsb => highest_bit(a),
        Glsl::FindSMsb => highest_bit(if i < 0 { !a } else { a }),
        Glsl::FAbs => exact(x.abs())?,
        Glsl::FSign => exact(if x == 0.0 { 0.0 } else { x.signum() })?,
        Glsl::Floor => exact(x.floor())?,
        Glsl::Ceil => exact(x.ceil())?,
        Glsl::Trunc => exact(x.trunc())?,
        Glsl::RoundEven => exact(x.round_ties_even())?,
        Glsl::Fract => exact(x - x.floor())?,
        Glsl::FMin | Glsl::NMin => exact(x.min(y))?,
        Glsl::FMax | Glsl::NMax => exact(x.max(y))?,
        Glsl::Step => exact((y >= x).into())?,
        Glsl::Fma => exact(x * y + z)?,
        Glsl::FMix => exact(x * (1.0 - z) + y * z)?,
        _ => panic!("the generator does not use {op:?}"),
    })
}
