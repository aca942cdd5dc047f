//! Turns a shader's names and text into identifiers and literals that stay what they are in any host language.

use std::collections::{HashMap, HashSet};
use std::fmt::{self, Write};

/// How a language spells the names in one scope.
pub struct Naming {
    /// Gets ASCII letters, digits and single underscores.
    pub case: fn(&str) -> String,
    /// Separated by white space.
    pub reserved: &'static str,
}

/// Hands out the identifiers of one scope.
pub struct Scope<'a> {
    naming: &'a Naming,
    taken: HashSet<String>,
    last_suffix: HashMap<String, u32>,
}

impl<'a> Scope<'a> {
    pub fn new(naming: &'a Naming) -> Self {
        Scope { naming, taken: HashSet::new(), last_suffix: HashMap::new() }
    }

    /// `lamps[0].tint` starts as `lamps_0_tint`. A reserved word gains `_`, and a repeat gains a number.
    pub fn identifier(&mut self, name: &str) -> String {
        let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        let mut stem = (self.naming.case)(&words.join("_"));
        if !stem.starts_with(|c: char| c.is_ascii_alphabetic()) {
            stem = (self.naming.case)(&format!("v{stem}"));
        }
        let is_reserved = self.naming.reserved.split_ascii_whitespace().any(|word| word == stem);
        let mut identifier = if is_reserved { format!("{stem}_") } else { stem.clone() };
        while !self.taken.insert(identifier.clone()) {
            let suffix = self.last_suffix.entry(stem.clone()).or_insert(1);
            *suffix += 1;
            identifier = format!("{stem}{suffix}");
        }
        identifier
    }
}

/// The inside of a string literal, in escapes that TypeScript, Rust and Dart share.
pub struct Escaped<'a> {
    text: &'a str,
    keep_lines: bool,
}

/// For a literal that may span lines.
pub fn lines(text: &str) -> Escaped<'_> {
    Escaped { text, keep_lines: true }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", Escaped { text, keep_lines: false })
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.chars().try_for_each(|c| match c {
            '\n' if self.keep_lines => f.write_char(c),
            '\\' | '"' | '`' | '$' | '\0'..='\x1f' | '\x7f' => write!(f, "\\x{:02x}", u32::from(c)),
            ' '..='~' => f.write_char(c),
            _ => write!(f, "{}", c.escape_unicode()),
        })
    }
}

/// A number as a literal. `specials` spells infinity and NaN.
pub fn number(value: f64, integer: bool, [infinity, nan]: [&str; 2]) -> String {
    match value as f32 {
        _ if integer => (value as i64).to_string(),
        float if float.is_nan() => nan.to_owned(),
        f32::INFINITY => infinity.to_owned(),
        f32::NEG_INFINITY => format!("-{infinity}"),
        float => format!("{float:?}"),
    }
}

/// `text` in pieces of at most `length` bytes, which end with a line where they can.
pub fn pieces(mut text: &str, length: usize) -> Vec<&str> {
    let mut pieces = Vec::new();
    while text.len() > length {
        let most = (0..=length).rfind(|&at| text.is_char_boundary(at)).unwrap_or(length);
        let (piece, rest) = text.split_at(text[..most].rfind('\n').map_or(most, |at| at + 1));
        pieces.push(piece);
        text = rest;
    }
    pieces.push(text);
    pieces
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identifiers_are_legal_and_distinct() {
        let mut scope = Scope::new(&super::super::rust::NAMING);
        let names = ["iTime", "i_time", "i_time2", "type", "type_", "lamps[0].tint", "_41", "", "größe"];
        let expected = ["i_time", "i_time2", "i_time22", "type_", "type2", "lamps_0_tint", "v41", "v", "gr_e"];
        assert_eq!(names.map(|name| scope.identifier(name)), expected);
    }

    #[test]
    fn text_cannot_end_or_interpolate_into_a_literal() {
        assert_eq!(quoted("a\"`${b}\\\n\u{2028}"), r#""a\x22\x60\x24{b}\x5c\x0a\u{2028}""#);
        assert_eq!(lines("a\r\nb").to_string(), "a\\x0d\nb");
    }

    #[test]
    fn pieces_end_at_lines_or_between_characters() {
        assert_eq!(pieces("a\nbcdéfg", 4), ["a\n", "bcd", "éfg"]);
    }

    #[test]
    fn every_number_has_a_literal() {
        let floats = [0.1_f32.into(), 1.0, f64::NEG_INFINITY, f64::NAN].map(|x| number(x, false, ["inf", "nan"]));
        assert_eq!(floats, ["0.1", "1.0", "-inf", "nan"]);
        assert_eq!(number(4_294_967_295.0, true, ["", ""]), "4294967295");
    }
}
