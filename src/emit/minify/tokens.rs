//! Cuts the printer's text into declarations of tokens, and joins tokens again.

use std::borrow::Cow;

pub type Token<'a> = Cow<'a, str>;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// `#version` or `#extension`, as one token.
    Directive,
    /// A uniform, a block, an input or an output.
    Interface,
    Precision,
    Struct,
    /// A function, or a global that the host does not see.
    Code,
}

/// One declaration outside any function.
pub struct Item<'a> {
    pub role: Role,
    pub tokens: Vec<Token<'a>>,
}

/// The longer before the shorter.
const LONG_OPERATORS: [&str; 21] = [
    "<<=", ">>=", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=",
];
const INTERFACE_WORDS: [&str; 9] =
    ["uniform", "layout", "in", "out", "attribute", "varying", "invariant", "flat", "centroid"];

fn is_word_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

pub fn is_word(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

pub fn is_number(token: &str) -> bool {
    token.strip_prefix('.').unwrap_or(token).starts_with(|letter: char| letter.is_ascii_digit())
}

/// Whether it is a word after which an expression or a statement starts.
pub fn is_leading_keyword(token: &str) -> bool {
    matches!(token, "return" | "else" | "case" | "do")
}

/// Whether the second of two neighbours is, or leads up to, a name that is being declared.
pub fn is_declaring(first: &str, second: &str) -> bool {
    is_word(second) && (first == "]" || (is_word(first) && !is_leading_keyword(first)))
}

fn token_length(text: &str) -> usize {
    let end_of_word = |from: usize| text[from..].find(|it| !is_word_letter(it)).map_or(text.len(), |it| from + it);
    if text.starts_with('#') || text.starts_with("//") {
        text.find('\n').unwrap_or(text.len())
    } else if is_number(text) {
        let mut end = end_of_word(0);
        if text[end..].starts_with('.') {
            end = end_of_word(end + 1);
        }
        let has_signed_exponent =
            !text.starts_with("0x") && ["e-", "e+"].iter().any(|it| text[end - 1..].starts_with(it));
        if has_signed_exponent { end_of_word(end + 1) } else { end }
    } else if is_word(text) {
        end_of_word(0)
    } else {
        let long = LONG_OPERATORS.iter().find(|operator| text.starts_with(**operator));
        long.map_or_else(|| text.chars().next().map_or(0, char::len_utf8), |operator| operator.len())
    }
}

pub fn items(source: &str) -> Vec<Item<'_>> {
    let (mut items, mut tokens, mut depth) = (Vec::new(), Vec::<Token>::new(), 0u32);
    let mut rest = source.trim_start();
    while !rest.is_empty() {
        let (token, after) = rest.split_at(token_length(rest));
        rest = after.trim_start();
        match token {
            _ if token.starts_with("//") => continue,
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        tokens.push(token.into());
        if depth > 0 {
            continue;
        }
        let role = match &*tokens[0] {
            "struct" => Role::Struct,
            "precision" => Role::Precision,
            first if first.starts_with('#') => Role::Directive,
            first if INTERFACE_WORDS.contains(&first) => Role::Interface,
            _ => Role::Code,
        };
        if token == ";" || role == Role::Directive || (token == "}" && role == Role::Code) {
            items.push(Item { role, tokens: std::mem::take(&mut tokens) });
        }
    }
    items
}

/// With a space only where two tokens would read as one.
pub fn join(tokens: &[&str], text: &mut String) {
    for token in tokens {
        let merges = |sign: char| text.ends_with(sign) && token.starts_with(sign);
        if (text.ends_with(is_word_letter) && token.starts_with(is_word_letter)) || merges('-') || merges('+') {
            text.push(' ');
        }
        text.push_str(token);
    }
}
