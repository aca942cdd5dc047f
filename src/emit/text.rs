//! A buffer of ASCII that is quick to append short pieces to.

use std::ops::{Deref, DerefMut, Range};

use crate::diagnostic::Result;
use crate::{Code, Error};

/// Up to this many bytes are copied in one move, which is quicker than a call that copies fewer.
pub const CHUNK: usize = 32;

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

    #[inline]
    pub fn put_number(&mut self, number: u32) {
        match number {
            ..10 => self.push(b'0' + number as u8),
            _ => self.put(itoa::Buffer::new().format(number)),
        }
    }

    /// The shortest form that reads back as the same finite number.
    #[inline]
    pub fn put_float(&mut self, number: f32) {
        // Up to six digits always survive a float, so if these read back as it, they are its shortest form.
        let thousandths = (number.abs() * 1000.0 + 0.5) as u32;
        if thousandths >= 1_000_000 || thousandths as f32 / 1000.0 != number.abs() {
            return self.put(ryu::Buffer::new().format_finite(number));
        }
        self.put_prefix([b'-'], number.is_sign_negative().into());
        self.put_number(thousandths / 1000);
        let digit = |unit: u32| b'0' + (thousandths / unit % 10) as u8;
        let decimals = 1 + usize::from(!thousandths.is_multiple_of(100)) + usize::from(!thousandths.is_multiple_of(10));
        self.put_prefix([b'.', digit(100), digit(10), digit(1)], 1 + decimals);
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
                text.put_float(number);
                assert_eq!(text.into_string().unwrap(), ryu::Buffer::new().format_finite(number));
            }
        }
    }
}
