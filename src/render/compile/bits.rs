//! Built-in functions that put fields into a word or take them out.

use half::f16;

use super::draft::{Draft, Reg, Regs, each, scalar};
use super::float::{canonical, clamp, max, nearest_within, round_even};
use crate::ir::Math;
use crate::render::machine::{Kernel, kernel};

/// The second operand of these four is the field that stands for 1.
const TO_SIGNED: Kernel = kernel!(|x: f32, one: f32| round_even(clamp(x, -1.0, 1.0) * one) as i32);
const TO_UNSIGNED: Kernel = kernel!(|x: f32, one: f32| nearest_within(x * one, one));
const FROM_UNSIGNED: Kernel = kernel!(|field: i32, one: f32| field as f32 / one);
const FROM_SIGNED: Kernel = kernel!(|field: i32, one: f32| {
    let wrapped = if field as f32 > one { 2.0 * (one + 1.0) } else { 0.0 };
    max((field as f32 - wrapped) / one, -1.0)
});
const TO_HALF: Kernel = kernel!(|x: f32| u32::from(f16::from_f32(canonical(x)).to_bits()));
const FROM_HALF: Kernel = kernel!(|field: u32| f16::from_bits(field as u16).to_f32());

pub fn compile(draft: &mut Draft, function: Math, operands: &[&[Reg]]) -> Option<Regs> {
    Some(match (function, operands) {
        (Math::BitFieldInsert, [base, field, offset, count]) => {
            let mask = each!(draft, |offset: u32, count: u32| (!u32::MAX.unbounded_shl(count)).wrapping_shl(offset));
            let field = each!(draft, |field: u32, offset: u32| field.wrapping_shl(offset));
            each!(draft, |base: u32, field: u32, mask: u32| base & !mask | field & mask)
        }
        (Math::PackSnorm4x8, [value]) => pack(draft, value, 8, TO_SIGNED, 127.0),
        (Math::PackUnorm4x8 | Math::FloatOfBytes, [value]) => pack(draft, value, 8, TO_UNSIGNED, 255.0),
        (Math::PackSnorm2x16, [value]) => pack(draft, value, 16, TO_SIGNED, 32_767.0),
        (Math::PackUnorm2x16, [value]) => pack(draft, value, 16, TO_UNSIGNED, 65_535.0),
        (Math::PackHalf2x16, [value]) => pack(draft, value, 16, TO_HALF, 1.0),
        (Math::UnpackSnorm4x8, [word]) => unpack(draft, word, 8, FROM_SIGNED, 127.0),
        (Math::UnpackUnorm4x8, [word]) => unpack(draft, word, 8, FROM_UNSIGNED, 255.0),
        (Math::UnpackSnorm2x16, [word]) => unpack(draft, word, 16, FROM_SIGNED, 32_767.0),
        (Math::UnpackUnorm2x16, [word]) => unpack(draft, word, 16, FROM_UNSIGNED, 65_535.0),
        (Math::UnpackHalf2x16, [word]) => unpack(draft, word, 16, FROM_HALF, 1.0),
        _ => return None,
    })
}

fn pack(draft: &mut Draft, value: &[Reg], bits: u32, encode: Kernel, one: f32) -> Regs {
    let (fields, bits) = (draft.each(encode, &[value, &[Reg::of(one)]]), Reg::of(bits));
    let word = fields.into_iter().rev().fold(Reg::ZERO, |word, field| {
        scalar!(draft, |word: u32, field: u32, bits: u32| word.wrapping_shl(bits)
            | field & !u32::MAX.wrapping_shl(bits))
    });
    Regs::from_slice(&[word])
}

fn unpack(draft: &mut Draft, word: &[Reg], bits: u32, decode: Kernel, one: f32) -> Regs {
    let shift: Regs = (0..32 / bits).map(|field| Reg::of(field * bits)).collect();
    let mask = [Reg::of((1u32 << bits) - 1)];
    let fields = each!(draft, |word: u32, shift: u32, mask: u32| word.wrapping_shr(shift) & mask);
    draft.each(decode, &[&fields, &[Reg::of(one)]])
}
