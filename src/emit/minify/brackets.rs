//! Removes the brackets that are there only for a reader. The tree of operations stays the same.

use super::tokens::{Token, is_leading_keyword, is_number, is_word};

/// From the loosest to the tightest.
const BINARY_OPERATORS: [&[&str]; 11] = [
    &["||"],
    &["^^"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// Of a comma, a choice, an assignment, and the ends of an expression.
const LOOSEST: usize = 0;
/// Of a call, an index, a member and a unary operator.
const TIGHTEST: usize = BINARY_OPERATORS.len() + 1;

fn ends_operand(token: &str) -> bool {
    matches!(token, ")" | "]") || is_number(token) || (is_word(token) && !is_leading_keyword(token))
}

/// How tightly the token at `position` holds what is next to it.
fn binding(tokens: &[Token], position: usize) -> usize {
    let Some(token) = tokens.get(position).map(Token::as_ref) else { return LOOSEST };
    match BINARY_OPERATORS.iter().position(|level| level.contains(&token)) {
        Some(level) if position > 0 && ends_operand(&tokens[position - 1]) => level + 1,
        Some(_) => TIGHTEST,
        None if matches!(token, "," | "?" | ":" | ";" | "return") || token.ends_with('=') => LOOSEST,
        None => TIGHTEST,
    }
}

pub fn remove_needless(tokens: &mut Vec<Token>) {
    let mut is_kept = vec![true; tokens.len()];
    // Where each open bracket is, and the loosest operator directly inside it.
    let mut open = Vec::new();
    for position in 0..tokens.len() {
        match &*tokens[position] {
            "(" | "[" => open.push((position, TIGHTEST)),
            closing @ (")" | "]") => {
                let Some((start @ 1.., inside)) = open.pop() else { continue };
                let beside = |at: usize, ends: [&str; 2]| match tokens.get(at) {
                    Some(token) if ends.contains(&&**token) => LOOSEST,
                    _ => binding(tokens, at),
                };
                let (before, after) = (beside(start - 1, ["(", "["]), beside(position + 1, [")", "]"]));
                if closing == ")" && inside < TIGHTEST && before < inside && after <= inside {
                    (is_kept[start], is_kept[position]) = (false, false);
                }
            }
            _ => open.last_mut().into_iter().for_each(|(_, inside)| *inside = binding(tokens, position).min(*inside)),
        }
    }
    let mut is_kept = is_kept.into_iter();
    tokens.retain(|_| is_kept.next().unwrap_or(true));
}
