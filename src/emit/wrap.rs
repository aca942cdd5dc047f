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
    pub fn wrap_long_lines(&mut self, mut start: usize) {
        // Leaping from the last line end in reach to the next looks at few bytes.
        loop {
            let Some(reach) = self.get(start..start + WIDTH + 1) else { return };
            let Some(end) = reach.iter().rposition(|&byte| byte == b'\n') else { break };
            start += end + 1;
        }
        for line in self.split_off(start).split_inclusive(|&byte| byte == b'\n') {
            let indent =
                if line.len() > WIDTH + 1 { line.iter().take_while(|&&byte| byte == b' ').count() } else { WIDTH };
            if indent > DEEPEST_INDENT {
                self.extend_from_slice(line);
                continue;
            }
            // A header's further lines stand deeper than its body.
            let further = indent + if line.ends_with(b"{\n") { 2 * STEP } else { STEP };
            let mut layout = Layout { line_start: self.len(), out: self };
            layout.out.extend_from_slice(&line[..indent]);
            layout.put(line[indent..].trim_ascii_end(), further, 0);
            self.push(b'\n');
        }
    }
}

struct Layout<'a> {
    out: &'a mut Vec<u8>,
    line_start: usize,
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

/// Outside all brackets: the spaces at which the text parts most loosely, and the inside of the longest brackets.
fn survey(text: &[u8]) -> (SmallVec<[usize; 16]>, Range<usize>) {
    let (mut breaks, mut loosest, mut longest) = (SmallVec::new(), u8::MAX, 0..0);
    let (mut depth, mut opened) = (0, 0);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'(' | b'[' => (opened, depth) = (if depth == 0 { at + 1 } else { opened }, depth + 1),
            b')' | b']' => {
                depth -= 1;
                if depth == 0 && at - opened > longest.len() {
                    longest = opened..at;
                }
            }
            b' ' if depth == 0 && at > 0 => match looseness(text[at - 1], &text[at + 1..]) {
                Some(level) if level < loosest => (breaks, loosest) = (SmallVec::from_slice(&[at]), level),
                Some(level) if level == loosest => breaks.push(at),
                _ => {}
            },
            _ => {}
        }
    }
    (breaks, longest)
}

impl Layout<'_> {
    fn fits(&self, length: usize) -> bool {
        self.out.len() - self.line_start + length <= WIDTH
    }

    fn new_line(&mut self, indent: usize) {
        self.out.push(b'\n');
        self.line_start = self.out.len();
        self.out.resize(self.line_start + indent, b' ');
    }

    /// `indent` is for any further lines, and `tail` is how much must follow on the last.
    fn put(&mut self, text: &[u8], indent: usize, tail: usize) {
        if self.fits(text.len() + tail) || indent > DEEPEST_INDENT {
            return self.out.extend_from_slice(text);
        }
        let (breaks, inside) = survey(text);
        if !breaks.is_empty() {
            return self.fill(text, &breaks, indent, indent + STEP, tail);
        }
        if inside.is_empty() {
            return self.out.extend_from_slice(text);
        }
        self.out.extend_from_slice(&text[..inside.start]);
        let (content, tail) = (&text[inside.clone()], tail + text.len() - inside.end);
        let (breaks, _) = survey(content);
        if breaks.first().is_some_and(|&at| content[at - 1] == b',') {
            self.new_line(indent);
            self.fill(content, &breaks, indent, indent + STEP, tail);
        } else {
            self.put(content, indent, tail);
        }
        self.out.extend_from_slice(&text[inside.end..]);
    }

    /// Puts as many pieces on each line as fit. A piece that is broken itself has its lines to itself.
    fn fill(&mut self, text: &[u8], breaks: &[usize], indent: usize, inner_indent: usize, tail: usize) {
        let (mut start, mut was_broken) = (0, false);
        for end in breaks.iter().copied().chain([text.len()]) {
            let (piece, tail) = (&text[start..end], if end == text.len() { tail } else { 0 });
            if start > 0 && !was_broken && self.fits(1 + piece.len() + tail) {
                self.out.push(b' ');
            } else if start > 0 {
                self.new_line(indent);
            }
            let line = self.line_start;
            self.put(piece, inner_indent, tail);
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
