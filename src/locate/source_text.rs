//! Finds numbered lines in the source text that a module embeds.

use std::collections::{HashMap, HashSet};

use super::{literal, name};
use crate::Location;

/// A line is copied into every diagnostic on it, and minified source is one line.
const MAX_LINE_CHARS: usize = 400;

/// A part of the embedded source, in the module's order.
pub enum Piece<'a> {
    /// A file starts. This is the id of its name.
    File(Option<u32>),
    Text(&'a [u32]),
    /// The id of an `OpString` that holds text.
    String(u32),
}

enum Line {
    Unseen,
    Seen(String),
    /// `#line` gave two lines this number, and quoting the wrong one would mislead.
    Ambiguous,
}

/// By file and line number.
type Wanted = HashMap<String, HashMap<u32, Line>>;

/// Sets `source_line` wherever a location has a file and a line. Each piece is read at most once.
pub fn quote<'a>(pieces: &[Piece<'a>], string: impl Fn(u32) -> Option<&'a [u32]>, locations: &mut [&mut Location]) {
    let mut wanted = Wanted::new();
    for at in locations.iter() {
        if let (Some(file), Some(line)) = (&at.file, at.line) {
            wanted.entry(file.clone()).or_default().insert(line, Line::Unseen);
        }
    }
    if wanted.is_empty() {
        return;
    }
    let mut strings_read = HashSet::new();
    for file in pieces.chunk_by(|_, next| !matches!(next, Piece::File(_))) {
        let (mut path, mut bytes) = (String::new(), Vec::new());
        for piece in file {
            match *piece {
                Piece::File(id) => path = id.and_then(&string).map(name).unwrap_or_default(),
                Piece::Text(words) => bytes.extend(literal(words)),
                Piece::String(id) if strings_read.insert(id) => bytes.extend(literal(string(id).unwrap_or_default())),
                Piece::String(_) => {}
            }
        }
        search(&path, &String::from_utf8_lossy(&bytes), &mut wanted);
    }
    for at in locations {
        if let Some(Line::Seen(text)) = at.file.as_ref().and_then(|file| wanted.get(file)?.get(&at.line?)) {
            at.source_line = Some(text.clone());
        }
    }
}

/// Numbers the lines of one file as its compiler did.
fn search(path: &str, text: &str, wanted: &mut Wanted) {
    let mut of_file = wanted.get_mut(path);
    let mut number = 1_u32;
    // glslang puts these comments, and then `#line 1`, before what the user wrote.
    for line in text.lines().skip_while(|line| line.starts_with("// OpModuleProcessed")) {
        let line = line.trim_start_matches('\u{feff}');
        if let Some((next, file)) = line_directive(line) {
            number = next;
            if let Some(file) = file {
                of_file = wanted.get_mut(file);
            }
            continue;
        }
        if let Some(slot) = of_file.as_mut().and_then(|lines| lines.get_mut(&number)) {
            let text: String = line.chars().take(MAX_LINE_CHARS).collect();
            match slot {
                _ if text.trim().is_empty() => {}
                Line::Unseen => *slot = Line::Seen(text),
                Line::Seen(earlier) if *earlier != text => *slot = Line::Ambiguous,
                _ => {}
            }
        }
        number = number.saturating_add(1);
    }
}

/// Parses `#line 12` and `#line 12 "file"`.
fn line_directive(line: &str) -> Option<(u32, Option<&str>)> {
    let operands = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("line")?;
    Some((operands.split_whitespace().next()?.parse().ok()?, operands.split('"').nth(1)))
}
