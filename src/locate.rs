//! Turns word offsets into functions and source lines.

use crate::Diagnostic;

/// Completes the location of each diagnostic from its `word_offset`. `words` may be malformed.
pub fn locate(_words: &[u32], _diagnostics: &mut [Diagnostic]) {}
