//! A float's bits, and the packing functions. ES 100 and SkSL work all of them out by arithmetic.

use half::f16;

use super::operation::{Operation, binary, unary};

/// A division by 255 or by 65,535 may be a multiplication.
const ROUNDING: f64 = 2e-7;

/// Both ends of the normal range, powers of two and their neighbours, and full mantissas.
#[rustfmt::skip]
const FLOATS: &[f32] = &[
    0.0, 1.0, -1.0, 0.999_999_94, 1.000_000_1, 1.999_999_9, 2.0, 0.1, -0.333_333_34, 255.0, 8_388_609.0, 16_777_215.0,
    -2_147_483_648.0, 1e-20, -1e20, f32::MIN_POSITIVE, -1.175_494_5e-38, 2.350_988_6e-38, 1.701_411_8e38, -3.402_82e38,
];

/// Out of range, at the ends, and between two steps but never half way.
const FRACTIONS: &[f32] = &[0.0, 1.0, -1.0, 2.0, -3.0, 0.2, -0.252, 0.499, 0.501, 0.999, 0.003, -1e-6];

const WORDS: &[u32] = &[0, 1, 0x7f, 0x80, 0xff, 0x7fff_8000, 0x8001_7fff, 0x1234_5678, 0x807f_81fe, u32::MAX];

pub fn operations() -> Vec<Operation> {
    let packing = [packing(), unpacking(), halves()].into_iter().flatten().map(Operation::lane_by_lane);
    casts().into_iter().chain(packing).collect()
}

fn casts() -> Vec<Operation> {
    let unsigned: Vec<u32> = FLOATS.iter().map(|a| a.to_bits()).collect();
    let signed: Vec<i32> = unsigned.iter().map(|a| a.cast_signed()).collect();
    vec![
        unary("floatBitsToUint(a)", FLOATS, f32::to_bits),
        unary("floatBitsToInt(a)", FLOATS, |a| a.to_bits().cast_signed()),
        unary("uintBitsToFloat(a)", &unsigned, f32::from_bits),
        unary("intBitsToFloat(a)", &signed, |a| f32::from_bits(a.cast_unsigned())),
    ]
}

/// Equal fields, the first lowest. `lowest` is 0 or -1.
fn packed(fractions: &[f32], lowest: f32) -> u32 {
    let bits = 32 / fractions.len();
    let mask = (1_u32 << bits) - 1;
    let scale = if lowest < 0.0 { mask / 2 } else { mask } as f32;
    let field = |fraction: &f32| ((fraction.clamp(lowest, 1.0) * scale).round() as i32).cast_unsigned() & mask;
    fractions.iter().rev().fold(0, |word, fraction| word << bits | field(fraction))
}

fn packing() -> Vec<Operation> {
    vec![
        binary("packUnorm2x16(vec2(a, b))", FRACTIONS, FRACTIONS, |a, b| packed(&[a, b], 0.0)),
        binary("packSnorm2x16(vec2(a, b))", FRACTIONS, FRACTIONS, |a, b| packed(&[a, b], -1.0)),
        binary("packUnorm4x8(vec4(a, -b, -a, b))", FRACTIONS, FRACTIONS, |a, b| packed(&[a, -b, -a, b], 0.0)),
        binary("packSnorm4x8(vec4(a, -b, -a, b))", FRACTIONS, FRACTIONS, |a, b| packed(&[a, -b, -a, b], -1.0)),
    ]
}

fn unpacking() -> Vec<Operation> {
    let (two, four) = (&[0, 1], &[0, 1, 2, 3]);
    [
        binary("unpackUnorm2x16(a)[int(b)]", WORDS, two, |a, b| f32::from((a >> (16 * b)) as u16) / 65535.0),
        binary("unpackSnorm2x16(a)[int(b)]", WORDS, two, |a, b| {
            (f32::from((a >> (16 * b)) as i16) / 32767.0).max(-1.0)
        }),
        binary("unpackUnorm4x8(a)[int(b)]", WORDS, four, |a, b| f32::from((a >> (8 * b)) as u8) / 255.0),
        binary("unpackSnorm4x8(a)[int(b)]", WORDS, four, |a, b| (f32::from((a >> (8 * b)) as i8) / 127.0).max(-1.0)),
    ]
    .map(|operation| operation.within(ROUNDING))
    .into()
}

/// WebGL 2's own functions may round either way, and flush the smallest values to zero.
fn halves() -> Vec<Operation> {
    let pack = |a, b| u32::from(f16::from_f32(a).to_bits()) | u32::from(f16::from_f32(b).to_bits()) << 16;
    let unpack = |a: u32, b: i32| f16::from_bits((a >> (16 * b)) as u16).to_f32();
    let exact = &[0.0, 1.0, -2.0, 0.333_251_95, 2047.0, 65504.0, -65504.0, 6.103_515_6e-5_f32];
    let rounded = &[1.0003, 1.0007, -0.1, 2047.9, 3e-5, -6e-8, 1e-10, 65519.0, 1e6, -1e20_f32];
    let (normal, extreme) = (&[0, 0xc000_3c00, 0x7bff_0400, 0x3555_fbff_u32], &[0x03ff_0001, 0x7c00_8200, 0xfc00_u32]);
    vec![
        binary("packHalf2x16(vec2(a, b))", exact, exact, pack),
        binary("packHalf2x16(vec2(a, b) * 1.0)", rounded, rounded, pack).only_lowered(),
        binary("unpackHalf2x16(a)[int(b)]", normal, &[0, 1], unpack),
        binary("unpackHalf2x16(a)[int(b) % 2]", extreme, &[0, 1], unpack).only_lowered(),
    ]
}
