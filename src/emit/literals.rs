//! Prints numbers, each in the shortest form that every consumer reads back exactly.

use super::Printer;
use super::text::ShortDecimal;
use crate::ir::*;
use crate::targets::helpers::Helper;

/// Chromium reads anything closer to the largest float as infinity.
const LARGEST_FLOAT: f32 = 3.402_823e38;

/// Firefox reads anything smaller as zero.
const SMALLEST_LITERAL: f32 = 1e-36;

impl Printer<'_> {
    /// Whether a literal is printed with a minus sign.
    pub(super) fn is_negative(&self, value: Value) -> bool {
        let ty = self.m.ty(value);
        self.m.bits(value).is_some_and(|bits| bits >> 31 == 1 && !(ty == Type::UINT && self.profile.integer_operations))
    }

    pub(super) fn literal(&mut self, ty: Type, bits: u32) {
        match Some(f32::from_bits(bits)).filter(|_| ty == Type::FLOAT).and_then(ShortDecimal::of) {
            Some(short) => self.out.put_short_decimal(short),
            None => self.other_literal(ty, bits),
        }
    }

    #[inline(never)]
    fn other_literal(&mut self, ty: Type, bits: u32) {
        match ty {
            Type::FLOAT => self.float(f32::from_bits(bits)),
            Type::BOOL => self.put(if bits == 0 { "false" } else { "true" }),
            Type::UINT if self.profile.integer_operations => {
                if bits > 0xFFFF && !bits.is_multiple_of(1000) {
                    self.put(&format!("0x{bits:X}"));
                } else {
                    self.out.put_number(bits);
                }
                self.put("u");
            }
            _ if bits == 1 << 31 => self.put("(-2147483647 - 1)"),
            _ => {
                self.put_if((bits as i32) < 0, "-");
                self.out.put_number((bits as i32).unsigned_abs());
            }
        }
    }

    fn float(&mut self, number: f32) {
        if !number.is_finite() {
            let helper = self.helper(if number.is_nan() { Helper::NotANumber } else { Helper::Infinity }, 1);
            self.put_if(number < 0.0, "-");
            self.put_name(helper);
            return self.put("()");
        }
        // GPUs flush denormals, and CanvasKit rejects them.
        let number =
            if number.is_subnormal() { 0f32.copysign(number) } else { number.clamp(-LARGEST_FLOAT, LARGEST_FLOAT) };
        if number != 0.0 && number.abs() < SMALLEST_LITERAL {
            self.out.push(b'(');
            self.out.put_float(number * 4_294_967_296.0);
            self.put(" / 4294967296.0)");
        } else {
            self.out.put_float(number);
        }
    }
}
