//! A buffer of ASCII that is quick to append short pieces to.

use std::ops::{Deref, DerefMut, Range};

use crate::diagnostic::Result;
use crate::{Code, Error};

/// Up to this many bytes are copied in one move, which is quicker than a call that copies fewer.
pub const CHUNK: usize = 32;

/// A float below a thousand with no more than three decimals, as most in shaders are.
#[derive(Clone, Copy)]
pub struct ShortDecimal {
    is_negative: bool,
    thousandths: u32,
}

impl ShortDecimal {
    /// Up to six digits always survive a float, so if these read back as it, they are its shortest form.
    #[inline]
    pub fn of(number: f32) -> Option<ShortDecimal> {
        let thousandths = (number.abs() * 1000.0 + 0.5) as u32;
        (thousandths < 1_000_000 && thousandths as f32 / 1000.0 == number.abs())
            .then_some(ShortDecimal { is_negative: number.is_sign_negative(), thousandths })
    }
}

#[derive(Clone, Default)]
pub struct Text(Vec<u8>);

impl Text {
    pub fn with_capacity(capacity: usize) -> Text {
        Text(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn put(&mut self, text: &str) {
        self.extend_from_slice(text.as_bytes());
    }

    /// For text that is not known at compile time and mostly has four to eight letters, which two moves copy.
    #[inline]
    pub fn put_word(&mut self, word: &str) {
        match (word.as_bytes().first_chunk::<4>(), word.as_bytes().last_chunk::<4>()) {
            (Some(&head), Some(tail)) if word.len() <= 8 => {
                self.put_prefix(head, word.len() - 4);
                self.extend_from_slice(tail);
            }
            _ => self.put(word),
        }
    }

    #[inline(always)]
    pub fn put_part(&mut self, source: &[u8], part: Range<usize>) {
        let length = part.end - part.start;
        match source.get(part.start..).and_then(<[u8]>::first_chunk::<CHUNK>) {
            Some(chunk) if length <= CHUNK => {
                let end = self.len() + length;
                self.extend_from_slice(chunk);
                self.truncate(end);
            }
            _ => self.extend_from_slice(&source[part]),
        }
    }

    #[inline(always)]
    pub fn put_prefix<const N: usize>(&mut self, bytes: [u8; N], length: usize) {
        let end = self.len() + length;
        self.extend_from_slice(&bytes);
        self.truncate(end);
    }

    #[inline(always)]
    pub fn put_number(&mut self, number: u32) {
        let digit = |unit: u32| b'0' + (number / unit % 10) as u8;
        match number {
            ..10 => self.push(digit(1)),
            10..100 => self.extend_from_slice(&[digit(10), digit(1)]),
            100..1000 => self.extend_from_slice(&[digit(100), digit(10), digit(1)]),
            _ => self.put_large_number(number),
        }
    }

    #[inline(never)]
    fn put_large_number(&mut self, number: u32) {
        self.put(itoa::Buffer::new().format(number));
    }

    #[inline(always)]
    pub fn put_short_decimal(&mut self, ShortDecimal { is_negative, thousandths }: ShortDecimal) {
        if is_negative {
            self.push(b'-');
        }
        self.put_number(thousandths / 1000);
        let fraction = thousandths % 1000;
        let digit = |unit: u32| b'0' + (fraction / unit % 10) as u8;
        match fraction % 100 {
            0 => self.extend_from_slice(&[b'.', digit(100)]),
            _ => self.put_prefix([b'.', digit(100), digit(10), digit(1)], 4 - usize::from(fraction.is_multiple_of(10))),
        }
    }

    /// The shortest form that reads back as the same finite number.
    pub fn put_float(&mut self, number: f32) {
        self.put(ryu::Buffer::new().format_finite(number));
    }

    pub fn into_string(self) -> Result<String> {
        String::from_utf8(self.0).map_err(|_| Error::new(Code::Internal, "the source is not text"))
    }
}

impl Deref for Text {
    type Target = Vec<u8>;

    #[inline]
    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Text {
    #[inline]
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_decimals_and_their_neighbours_have_their_shortest_forms() {
        for exact in (0..1_001_000).step_by(7).map(|thousandths| thousandths as f32 / 1000.0) {
            for number in [exact, -exact, exact.next_up(), exact.next_down()] {
                let mut text = Text::default();
                match ShortDecimal::of(number) {
                    Some(short) => text.put_short_decimal(short),
                    None => text.put_float(number),
                }
                assert_eq!(text.into_string().unwrap(), ryu::Buffer::new().format_finite(number));
            }
        }
    }
}
