//! Breaks long lines where a person would: at the loosest operator or the commas of the outermost brackets.

use std::ops::Range;

use smallvec::SmallVec;

use super::text::Text;

const WIDTH: usize = 120;
const STEP: usize = 4;
/// A line that starts further in has no room to be broken well.
const DEEPEST_INDENT: usize = 80;

impl Text {
    /// The text from `start` on is whole lines.
    pub fn wrap_long_lines(&mut self, start: usize) {
        let Some(start) = first_long_line(self, start) else { return };
        let (rest, mut done, mut spans) = (self.split_off(start), 0, Vec::new());
        while let Some(start) = first_long_line(&rest, done) {
            let end = memchr::memchr(b'\n', &rest[start..]).map_or(rest.len(), |length| start + length);
            let line = rest[start..end].trim_ascii_start();
            let indent = end - start - line.len();
            self.extend_from_slice(&rest[done..start + indent]);
            // A header's further lines stand deeper than its body.
            let further = indent + if line.ends_with(b"{") { 2 * STEP } else { STEP };
            measure_brackets(line, &mut spans);
            Layout { line_start: self.len() - indent, out: self, line, spans: &spans }.put(0..line.len(), further, 0);
            self.push(b'\n');
            done = (end + 1).min(rest.len());
        }
        self.extend_from_slice(&rest[done..]);
    }
}

/// Leaping from the last line end in reach to the next looks at few bytes.
fn first_long_line(text: &[u8], mut start: usize) -> Option<usize> {
    while let Some(end) = memchr::memrchr(b'\n', text.get(start..start + WIDTH + 1)?) {
        start += end + 1;
    }
    Some(start)
}

/// For each opening bracket, how far on it closes.
fn measure_brackets(line: &[u8], spans: &mut Vec<u32>) {
    spans.clear();
    spans.resize(line.len(), 0);
    let mut open = SmallVec::<[usize; 16]>::new();
    for (at, &byte) in line.iter().enumerate() {
        match byte {
            b'(' | b'[' => open.push(at),
            b')' | b']' => open.pop().into_iter().for_each(|opened| spans[opened] = (at - opened) as u32),
            _ => {}
        }
    }
}

struct Layout<'a> {
    out: &'a mut Vec<u8>,
    line_start: usize,
    line: &'a [u8],
    spans: &'a [u32],
}

/// How loosely the text after a space binds, if a line may start with it. Lower is looser.
fn looseness(before: u8, after: &[u8]) -> Option<u8> {
    Some(match (before, after) {
        (b',' | b';', _) => 0,
        (_, [b'?' | b':', b' ', ..]) => 1,
        (_, [b'|', b'|', b' ', ..]) => 2,
        (_, [b'&', b'&', b' ', ..]) => 3,
        (_, [b'|' | b'^' | b'&', b' ', ..]) => 4,
        (_, [b'<' | b'>', b' ', ..] | [b'<' | b'>' | b'=' | b'!', b'=', b' ', ..]) => 5,
        (_, [b'+' | b'-', b' ', ..]) => 6,
        (_, [b'*' | b'/' | b'%', b' ', ..]) => 7,
        _ => return None,
    })
}

impl Layout<'_> {
    /// Outside all brackets: the spaces at which the text parts most loosely, and the inside of the longest brackets.
    fn survey(&self, text: Range<usize>) -> (SmallVec<[usize; 16]>, Range<usize>) {
        let (mut breaks, mut loosest, mut longest) = (SmallVec::new(), u8::MAX, 0..0);
        let (line, mut at) = (&self.line[..text.end], text.start);
        while let Some(skipped) = line.get(at..).and_then(|rest| memchr::memchr3(b' ', b'(', b'[', rest)) {
            at += skipped;
            let span = self.spans[at] as usize;
            if span > longest.len() + 1 {
                longest = at + 1..at + span;
            }
            match (line[at] == b' ' && at > text.start).then(|| looseness(line[at - 1], &line[at + 1..])).flatten() {
                Some(level) if level < loosest => (breaks, loosest) = (SmallVec::from_slice(&[at]), level),
                Some(level) if level == loosest => breaks.push(at),
                _ => {}
            }
            at += span + 1;
        }
        (breaks, longest)
    }

    fn copy(&mut self, text: Range<usize>) {
        self.out.extend_from_slice(&self.line[text]);
    }

    fn fits(&self, length: usize) -> bool {
        self.out.len() - self.line_start + length <= WIDTH
    }

    fn new_line(&mut self, indent: usize) {
        self.out.push(b'\n');
        self.line_start = self.out.len();
        self.out.resize(self.line_start + indent, b' ');
    }

    /// `indent` is for any further lines, and `tail` is how much must follow on the last.
    fn put(&mut self, text: Range<usize>, indent: usize, tail: usize) {
        if self.fits(text.len() + tail) || indent > DEEPEST_INDENT {
            return self.copy(text);
        }
        let (breaks, inside) = self.survey(text.clone());
        if !breaks.is_empty() {
            return self.fill(text, &breaks, indent, tail);
        }
        if inside.is_empty() {
            return self.copy(text);
        }
        self.copy(text.start..inside.start);
        let (tail, (breaks, _)) = (tail + text.end - inside.end, self.survey(inside.clone()));
        if breaks.first().is_some_and(|&at| self.line[at - 1] == b',') {
            self.new_line(indent);
            self.fill(inside.clone(), &breaks, indent, tail);
        } else {
            self.put(inside.clone(), indent, tail);
        }
        self.copy(inside.end..text.end);
    }

    /// Puts as many pieces on each line as fit. A piece that is broken itself has its lines to itself.
    fn fill(&mut self, text: Range<usize>, breaks: &[usize], indent: usize, tail: usize) {
        let (mut start, mut was_broken) = (text.start, false);
        for end in breaks.iter().copied().chain([text.end]) {
            let (piece, tail) = (start..end, if end == text.end { tail } else { 0 });
            if start > text.start && !was_broken && self.fits(1 + piece.len() + tail) {
                self.out.push(b' ');
            } else if start > text.start {
                self.new_line(indent);
            }
            let line = self.line_start;
            self.put(piece, indent + STEP, tail);
            (start, was_broken) = (end + 1, self.line_start != line);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(line: &str) -> String {
        let mut text = Text::default();
        text.put(line);
        text.wrap_long_lines(0);
        text.into_string().unwrap()
    }

    #[test]
    fn a_sum_breaks_before_its_loosest_operator() {
        let term = format!("{} * f(b, c)", "a".repeat(40));
        let expected = format!("    x = {term} + {term}\n        - {term};\n");
        assert_eq!(wrapped(&format!("    x = {term} + {term} - {term};\n")), expected);
    }

    #[test]
    fn arguments_start_on_a_line_of_their_own() {
        let name = "a".repeat(50);
        assert_eq!(
            wrapped(&format!("x = f({name}, {name}, {name});\n")),
            format!("x = f(\n    {name}, {name},\n    {name});\n")
        );
    }

    #[test]
    fn what_cannot_be_broken_stays() {
        let line = format!("{};\n", "a".repeat(200));
        assert_eq!(wrapped(&line), line);
    }
}
