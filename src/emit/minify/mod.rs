//! Makes the printer's text as short as it can be with the same interface and the same operations.
//!
//! It works on tokens, so the helper functions are treated like the rest, and it reads only what the printer writes.
//! Hosts find uniforms, inputs and outputs by regular expressions, so each of those keeps a line of its own.

mod brackets;
mod literals;
mod names;
mod statements;
#[cfg(test)]
mod tests;
mod tokens;

use self::tokens::{Item, Role, Token};
use crate::Stage;
use crate::targets::Profile;

/// What a vertex shader has without saying so.
const VERTEX_DEFAULTS: [[&str; 4]; 2] = [["precision", "highp", "float", ";"], ["precision", "highp", "int", ";"]];

pub fn minify(source: &str, profile: &Profile, stage: Stage) -> String {
    let mut items = tokens::items(source);
    items.retain(|item| stage != Stage::Vertex || !VERTEX_DEFAULTS.iter().any(|default| item.tokens == default));
    for Item { tokens, .. } in items.iter_mut().filter(|item| item.role == Role::Code) {
        brackets::remove_needless(tokens);
        literals::shorten(tokens, profile);
    }
    names::shorten(&mut items, profile);
    let mut text = String::with_capacity(source.len() / 2);
    let is_inline = |item: &Item| !matches!(item.role, Role::Directive | Role::Interface);
    for line in items.chunk_by(|a, b| is_inline(a) && is_inline(b)) {
        let mut tokens: Vec<&str> = line.iter().flat_map(|item| &item.tokens).map(Token::as_ref).collect();
        if is_inline(&line[0]) {
            tokens.iter_mut().for_each(|token| *token = shortest_type(token, profile));
            tokens = statements::shorten(&tokens, !profile.sound_optimiser);
        }
        tokens::join(&tokens, &mut text);
        text.push('\n');
    }
    text
}

/// SkSL knows GLSL's names for its types too.
fn shortest_type<'a>(token: &'a str, profile: &Profile) -> &'a str {
    match token {
        _ if profile.pipeline => token,
        "float2" => "vec2",
        "float3" => "vec3",
        "float4" => "vec4",
        "float2x2" => "mat2",
        "float3x3" => "mat3",
        "float4x4" => "mat4",
        _ => token,
    }
}
