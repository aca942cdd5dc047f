//! Gives each number its shortest spelling. The digits stay, so every consumer rounds it as before.

use super::tokens::{Token, is_number};
use crate::targets::Profile;

/// Consumers misread some numbers near the ends of the range, so those keep the spelling that is known to work.
const LARGEST_EXPONENT: i32 = 30;
/// An int up to this is the same float at any precision.
const LARGEST_WHOLE: u32 = 1024;

pub fn shorten(tokens: &mut [Token], profile: &Profile) {
    // For each open bracket, whether it converts its arguments to floats.
    let mut converts = Vec::new();
    for position in 1..tokens.len() {
        let (before, token) = (&*tokens[position - 1], &*tokens[position]);
        match token {
            "(" | "[" => converts.push(token == "(" && constructs_floats(before, profile)),
            ")" | "]" => drop(converts.pop()),
            _ if is_number(token) => {
                let is_negated = before == "-" && position > 1;
                let is_argument = converts.last() == Some(&true)
                    && matches!(&*tokens[position - 1 - usize::from(is_negated)], "(" | ",")
                    && tokens.get(position + 1).is_some_and(|next| matches!(&**next, ")" | ","));
                // An int has no negative zero.
                let whole = token.strip_suffix(".0").and_then(|digits| digits.parse::<u32>().ok());
                let whole = whole.filter(|&it| is_argument && it <= LARGEST_WHOLE && !(is_negated && it == 0));
                let spellings = [whole.map(|it| it.to_string()), decimal(token)].into_iter().flatten();
                let shortest = spellings.chain(float_spellings(token).into_iter().flatten()).min_by_key(String::len);
                if let Some(shortest) = shortest.filter(|it| it.len() < token.len()) {
                    tokens[position] = shortest.into();
                }
            }
            _ => {}
        }
    }
}

/// In GLSL, a struct or a function may be called `float4`.
fn constructs_floats(name: &str, profile: &Profile) -> bool {
    let stems = &["vec", "mat", "float", "half"][..if profile.pipeline { 2 } else { 4 }];
    let size = stems.iter().find_map(|stem| name.strip_prefix(stem));
    matches!(size.map(str::as_bytes), Some([b'2'..=b'4'] | [b'2'..=b'4', b'x', b'2'..=b'4']))
}

fn decimal(token: &str) -> Option<String> {
    let digits = token.strip_prefix("0x")?.trim_end_matches('u');
    Some(format!("{}{}", i32::from_str_radix(digits, 16).ok()?, &token[2 + digits.len()..]))
}

/// With a point, and with an exponent.
fn float_spellings(token: &str) -> Option<[String; 2]> {
    if token.starts_with("0x") || !token.contains(['.', 'e']) {
        return None;
    }
    let (mantissa, exponent) = token.split_once('e').unwrap_or((token, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = [whole, fraction].concat();
    let significant = all.trim_end_matches('0');
    let exponent = exponent.parse::<i32>().ok()? + significant.len().abs_diff(all.len()) as i32 - fraction.len() as i32;
    let digits = significant.trim_start_matches('0');
    let point = digits.len() as i32 + exponent;
    let plain = match () {
        _ if digits.is_empty() => "0.".to_owned(),
        _ if exponent.abs() > LARGEST_EXPONENT => return None,
        _ if exponent >= 0 => format!("{digits}{}.", "0".repeat(exponent as usize)),
        _ if point <= 0 => format!(".{}{digits}", "0".repeat(-point as usize)),
        _ => format!("{}.{}", &digits[..point as usize], &digits[point as usize..]),
    };
    Some([plain, format!("{digits:0>1}e{exponent}")])
}
