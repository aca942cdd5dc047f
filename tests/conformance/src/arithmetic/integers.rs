//! Integer operations. Operands that SPIR-V leaves undefined, such as a zero divisor, are left out.

use super::operation::RowUse::{Constant, EachLane, Scalar};
use super::operation::{Operation, binary, quaternary, ternary, unary};

const MIN: i32 = i32::MIN;
const MAX: i32 = i32::MAX;

#[rustfmt::skip]
const EDGES: &[i32] = &[
    0, 1, -1, 2, -2, 3, -7, 255, -256, 65535, 65536, 16_777_217, -16_777_217, 0x1234_5678, 0x5555_5555,
    -0x5555_5556, -0x2152_4111, 1 << 30, MAX - 1, MAX, MIN, MIN + 1,
];

/// Low masks, high masks, single bits, runs of bits, and patterns with no cheap form.
const MASKS: &[i32] = &[0, 1, 16, 255, 0xff0, MAX, MIN, -1, -16, -256 - 1, 1 << 30, 0x00ff_00ff, -0x2152_4111];
const DIVISORS: &[i32] = &[1, 2, 3, 16, 1000, 1 << 30, MAX, -2, -7, MIN];
const SHIFTS: &[i32] = &[0, 1, 2, 7, 15, 16, 24, 30, 31];

/// Offsets and counts, with the empty and the 32-bit-wide fields.
const FIELDS: &[[i32; 2]] =
    &[[0, 0], [7, 0], [32, 0], [0, 1], [0, 31], [0, 32], [1, 31], [31, 1], [4, 8], [16, 16], [13, 18]];

fn unsigned(values: &[i32]) -> Vec<u32> {
    values.iter().map(|value| value.cast_unsigned()).collect()
}

fn without(values: &[i32], left_out: &[i32]) -> Vec<i32> {
    values.iter().copied().filter(|value| !left_out.contains(value)).collect()
}

pub fn operations() -> Vec<Operation> {
    [divisions(), bitwise(), known_bits(), shifts(), fields(), bit_counts(), orderings(), wide(), conversions()]
        .into_iter()
        .flatten()
        .collect()
}

fn floor_mod(a: i32, b: i32) -> i32 {
    let (a, b) = (i64::from(a), i64::from(b));
    ((a % b + b) % b) as i32
}

fn divisions() -> Vec<Operation> {
    let any = [(without(EDGES, &[0, -1]), without(EDGES, &[0]), EachLane)];
    let constants = [(DIVISORS.to_vec(), [DIVISORS, &[-1]].concat(), Constant)];
    let each = |(signed, bits, row_use): (Vec<i32>, Vec<i32>, _)| {
        [
            binary("a / b", EDGES, &signed, |a, b| a / b),
            binary("a % b", EDGES, &signed, floor_mod),
            binary("a % b", EDGES, &signed, |a, b| a % b).with_opcode("OpSMod", "OpSRem"),
            binary("a / b", &unsigned(EDGES), &unsigned(&bits), |a, b| a / b),
            binary("a % b", &unsigned(EDGES), &unsigned(&bits), |a, b| a % b),
        ]
        .map(|operation| operation.with_rows(row_use))
    };
    let by_minus_one = binary("a / b + a % b", &without(EDGES, &[MIN]), &[-1], |a, _| -a);
    any.into_iter().chain(constants).flat_map(each).chain([by_minus_one]).collect()
}

fn bitwise() -> Vec<Operation> {
    let each = |(b, row_use): (&[i32], _)| {
        [
            binary("a & b", EDGES, b, |a, b| a & b),
            binary("a | b", EDGES, b, |a, b| a | b),
            binary("a ^ b", EDGES, b, |a, b| a ^ b),
        ]
        .map(|operation| operation.with_rows(row_use))
    };
    let others = [
        unary("~a", EDGES, |a| !a),
        binary("a & b", &unsigned(EDGES), &unsigned(MASKS), |a, b| a & b).with_rows(Constant),
        binary("~a ^ b", &unsigned(EDGES), &unsigned(EDGES), |a, b| !a ^ b),
    ];
    [(EDGES, EachLane), (MASKS, Constant)].into_iter().flat_map(each).chain(others).collect()
}

/// Operands of which some bits are known, and results of which only some are read.
fn known_bits() -> Vec<Operation> {
    let edges = unsigned(EDGES);
    vec![
        binary("a ^ (b >> 8)", &edges, &edges, |a, b| a ^ (b >> 8)),
        binary("a ^ (b >> 16)", &edges, &edges, |a, b| a ^ (b >> 16)),
        binary("a ^ (b >> 24)", &edges, &edges, |a, b| a ^ (b >> 24)),
        binary("a ^ (b >> 7)", &edges, &edges, |a, b| a ^ (b >> 7)),
        binary("a & (b >> 13)", &edges, &edges, |a, b| a & (b >> 13)),
        binary("(a >> 23) | b", &edges, &edges, |a, b| (a >> 23) | b),
        binary("a ^ (b >> 31)", &edges, &edges, |a, b| a ^ (b >> 31)),
        binary("(a << 12) | (b >> 20)", &edges, &edges, |a, b| (a << 12) | (b >> 20)),
        binary("(a << 12) ^ (b >> 19)", &edges, &edges, |a, b| (a << 12) ^ (b >> 19)),
        binary("a ^ (b >> 16)", EDGES, EDGES, |a, b| a ^ (b >> 16)),
        binary("(a >> 7) ^ b", EDGES, EDGES, |a, b| (a >> 7) ^ b),
        binary("(a ^ b) & 1", EDGES, EDGES, |a, b| (a ^ b) & 1),
        binary("(a | b) & 1", EDGES, EDGES, |a, b| (a | b) & 1),
        binary("(a ^ b) & 255", EDGES, EDGES, |a, b| (a ^ b) & 255),
        binary("(a | b) & 4080", EDGES, EDGES, |a, b| (a | b) & 4080),
        binary("(a & 255) ^ (b & -16)", EDGES, EDGES, |a, b| (a & 255) ^ (b & -16)),
        binary("(a & -16777201) ^ (b & 16777215)", EDGES, EDGES, |a, b| (a & -16_777_201) ^ (b & 16_777_215)),
        binary("((a << 4) & 248) | (b & 7)", EDGES, EDGES, |a, b| ((a << 4) & 248) | (b & 7)),
    ]
}

fn shifts() -> Vec<Operation> {
    let every: Vec<i32> = (0..32).collect();
    let each = |(b, row_use): (&[i32], _)| {
        [
            binary("a << b", EDGES, b, |a, b| a << b),
            binary("a >> b", EDGES, b, |a, b| a >> b),
            binary("a >> b", &unsigned(EDGES), &unsigned(b), |a, b| a >> b),
        ]
        .map(|operation| operation.with_rows(row_use))
    };
    let mut operations: Vec<_> = [(&every[..], EachLane), (SHIFTS, Constant)].into_iter().flat_map(each).collect();
    let top_byte = binary("a >> b & 255u", &unsigned(EDGES), SHIFTS, |a, b| a >> b & 255).with_rows(Constant);
    let rotation = binary("a << b | a >> 32 - b", &unsigned(EDGES), &SHIFTS[1..], |a, b| a.rotate_left(b as u32));
    operations.extend([top_byte, rotation.with_rows(Constant)]);
    operations
}

fn field_mask(offset: i32, count: i32) -> i32 {
    (((1_i64 << count) - 1) << offset) as i32
}

fn fields() -> Vec<Operation> {
    let base_and_insert: Vec<_> = EDGES.iter().zip(EDGES.iter().cycle().skip(14)).map(|(&a, &d)| [a, d]).collect();
    let each = |row_use| {
        [
            ternary("bitfieldExtract(a, b, c)", EDGES, FIELDS, |a, offset, count| match count {
                0 => 0,
                _ => a << (32 - offset - count) >> (32 - count),
            }),
            ternary("bitfieldExtract(a, b, c)", &unsigned(EDGES), FIELDS, |a, offset, count| {
                (u64::from(a) >> offset) as u32 & field_mask(0, count).cast_unsigned()
            }),
            quaternary("bitfieldInsert(a, d, b, c)", &base_and_insert, FIELDS, |[base, insert], [offset, count]| {
                base & !field_mask(offset, count) | (i64::from(insert) << offset) as i32 & field_mask(offset, count)
            }),
        ]
        .map(|operation| operation.with_rows(row_use))
    };
    [Scalar, Constant].into_iter().flat_map(each).collect()
}

fn highest_bit(a: u32) -> i32 {
    31 - a.leading_zeros().cast_signed()
}

fn bit_counts() -> Vec<Operation> {
    vec![
        unary("bitCount(a)", EDGES, |a| a.count_ones().cast_signed()),
        unary("bitfieldReverse(a)", EDGES, i32::reverse_bits),
        unary("bitfieldReverse(a)", &unsigned(EDGES), u32::reverse_bits),
        unary("findLSB(a)", EDGES, |a| if a == 0 { -1 } else { a.trailing_zeros().cast_signed() }),
        unary("findMSB(a)", EDGES, |a| highest_bit(a.max(!a).cast_unsigned())),
        unary("findMSB(a)", &unsigned(EDGES), highest_bit),
    ]
}

fn orderings() -> Vec<Operation> {
    let edges = &unsigned(EDGES);
    let unsigned_ranges = [[0, 0], [1, 255], [7, 1 << 31], [1 << 31, u32::MAX - 1], [0, u32::MAX]];
    vec![
        binary("a < b", edges, edges, |a, b| i32::from(a < b)).for_vectors("lessThan(a, b)"),
        binary("a <= b", edges, edges, |a, b| i32::from(a <= b)).for_vectors("lessThanEqual(a, b)"),
        binary("a > b", edges, edges, |a, b| i32::from(a > b)).for_vectors("greaterThan(a, b)"),
        binary("a >= b", edges, edges, |a, b| i32::from(a >= b)).for_vectors("greaterThanEqual(a, b)"),
        binary("a < b", edges, &unsigned(MASKS), |a, b| i32::from(a < b))
            .for_vectors("lessThan(a, uvec3(b))")
            .with_rows(Constant),
        binary("min(a, b)", EDGES, EDGES, i32::min),
        binary("max(a, b)", EDGES, EDGES, i32::max),
        binary("min(a, b)", edges, edges, u32::min),
        binary("max(a, b)", edges, edges, u32::max),
        ternary("clamp(a, b, c)", EDGES, &[[0, 0], [-7, 255], [MIN, -2], [16_777_216, MAX - 1]], i32::clamp),
        ternary("clamp(a, b, c)", edges, &unsigned_ranges, u32::clamp),
        unary("abs(a)", EDGES, i32::wrapping_abs),
        unary("sign(a)", EDGES, i32::signum),
        binary("mix(a, b, a < b)", EDGES, EDGES, i32::max).for_vectors("mix(a, b, lessThan(a, b))"),
    ]
}

fn wide() -> Vec<Operation> {
    let edges = &unsigned(EDGES);
    vec![
        binary("a * b - a + -b", EDGES, EDGES, |a, b| a.wrapping_mul(b).wrapping_sub(a).wrapping_sub(b)),
        binary("(low = uaddCarry(a, b, high), low + low + high)", edges, edges, |a, b| {
            let (sum, carry) = a.overflowing_add(b);
            sum << 1 | u32::from(carry)
        }),
        binary("(low = usubBorrow(a, b, high), low + low + high)", edges, edges, |a, b| {
            let (difference, borrow) = a.overflowing_sub(b);
            difference << 1 | u32::from(borrow)
        }),
        binary("(umulExtended(a, b, high, low), high)", edges, edges, |a, b| {
            ((u64::from(a) * u64::from(b)) >> 32) as u32
        }),
        binary("(imulExtended(a, b, high, low), high)", EDGES, EDGES, |a, b| {
            ((i64::from(a) * i64::from(b)) >> 32) as i32
        }),
    ]
}

/// The result's type makes the conversion.
fn conversions() -> Vec<Operation> {
    let floats = [0.0, 0.99, 1.5, 16_777_216.0, 2_147_483_520.0, 2_147_483_648.0, 3e9, 4_294_967_040.0_f32];
    vec![
        // One unit in the last place: Vulkan lets a conversion round either way.
        unary("a", &unsigned(EDGES), |a| a as f32).within(f32::EPSILON.into()),
        unary("a", &floats, |a| a as u32),
    ]
}
