//! Breaks long lines where a person would: at the loosest operator or the commas of the outermost brackets.

use std::cmp::Reverse;
use std::ops::Range;

use super::text::Text;
use crate::targets::spelling::Precedence;

const WIDTH: usize = 120;
const STEP: usize = 4;
/// A line that starts further in has no room to be broken well.
const DEEPEST_INDENT: usize = 80;

/// How loosely the two sides of a space bind. Lower is looser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Gap(u8);

impl Gap {
    /// Between the parts of a `for`.
    pub const CLAUSE: Gap = Gap(0);
    /// After a comma.
    pub const LIST: Gap = Gap(1);
    /// Between the links of a chain of `?:`, so that it reads as a table.
    pub const OTHERWISE: Gap = Gap(2);
    /// No space at all: an opening bracket.
    const BRACKET: Gap = Gap(u8::MAX);

    /// Before an operator.
    pub fn before(operator: Precedence) -> Gap {
        Gap(Gap::OTHERWISE.0 + 1 + operator as u8)
    }
}

#[derive(Clone, Copy)]
struct Mark {
    gap: Gap,
    at: u32,
    /// Of a bracket: where it closes, and how many marks are inside it.
    end: u32,
    inside: u32,
}

/// What the printer has noted about the statement that it is on, with the positions in the text.
pub struct Marks(Vec<Mark>);

/// A bracket that is not closed yet.
#[must_use]
pub struct Opened(usize);

impl Marks {
    pub fn new() -> Marks {
        Marks(crate::ir::with_room(0))
    }

    #[inline]
    pub fn space(&mut self, at: usize, gap: Gap) {
        self.0.push(Mark { gap, at: at as u32, end: 0, inside: 0 });
    }

    #[inline]
    pub fn open(&mut self, at: usize) -> Opened {
        self.space(at, Gap::BRACKET);
        Opened(self.0.len() - 1)
    }

    #[inline]
    pub fn close(&mut self, at: usize, Opened(index): Opened) {
        let inside = (self.0.len() - index - 1) as u32;
        (self.0[index].end, self.0[index].inside) = (at as u32, inside);
    }

    /// Breaks the last line of the text if it is long, and forgets the marks. No line before `start` is long.
    #[inline]
    pub fn finish_line(&mut self, text: &mut Text, start: usize) {
        if text.len() - start > WIDTH + 1 {
            self.wrap(text);
        }
        self.0.clear();
    }

    fn wrap(&self, out: &mut Text) {
        let line_start = memchr::memrchr(b'\n', &out[..out.len() - 1]).map_or(0, |end| end + 1);
        let line = out.split_off(line_start);
        let indent = line.len() - line.trim_ascii_start().len();
        // A header's further lines stand deeper than its body.
        let further = indent + if line.ends_with(b"{\n") { 2 * STEP } else { STEP };
        let end = line_start + line.len();
        let mut layout = Layout { out, text: &line, offset: line_start, start: line_start, indent: 0 };
        layout.put(Piece { text: line_start..end - 1, marks: &self.0 }, further, 0);
        layout.copy_up_to(end);
    }
}

/// A part of the line, and the marks in it.
struct Piece<'a> {
    text: Range<usize>,
    marks: &'a [Mark],
}

impl<'a> Piece<'a> {
    /// The marks that are outside all brackets, with their indices.
    fn outermost(&self) -> impl Iterator<Item = (usize, Mark)> + use<'a> {
        let (marks, mut index) = (self.marks, 0);
        std::iter::from_fn(move || {
            let (mark, next) = marks.get(index).map(|&mark| (mark, index + 1 + mark.inside as usize))?;
            Some((std::mem::replace(&mut index, next), mark))
        })
    }

    fn loosest_gap(&self) -> Option<Gap> {
        Some(self.outermost().fold(Gap::BRACKET, |loosest, (_, mark)| loosest.min(mark.gap)))
            .filter(|&it| it != Gap::BRACKET)
    }

    /// For a piece with no gap.
    fn inside_longest_brackets(&self) -> Option<Piece<'a>> {
        let (index, Mark { at, end, inside, .. }) = self.outermost().min_by_key(|(_, it)| Reverse(it.end - it.at))?;
        Some(Piece { text: at as usize + 1..end as usize, marks: &self.marks[index + 1..][..inside as usize] })
    }
}

struct Layout<'a> {
    out: &'a mut Vec<u8>,
    /// The line as it was printed, and where it started.
    text: &'a [u8],
    offset: usize,
    /// Where in that text the line that is being filled starts, and how far in it stands.
    start: usize,
    indent: usize,
}

impl Layout<'_> {
    fn copy_up_to(&mut self, end: usize) {
        self.out.extend_from_slice(&self.text[self.start - self.offset..end - self.offset]);
    }

    fn fits(&self, end: usize) -> bool {
        self.indent + end - self.start <= WIDTH
    }

    /// Puts a line break in the place of `space`.
    fn new_line(&mut self, space: Range<usize>, indent: usize) {
        self.copy_up_to(space.start);
        self.out.push(b'\n');
        self.out.resize(self.out.len() + indent, b' ');
        (self.start, self.indent) = (space.end, indent);
    }

    /// `indent` is for any further lines, and `tail` is how much must follow on the last.
    fn put(&mut self, piece: Piece, indent: usize, tail: usize) {
        if self.fits(piece.text.end + tail) || indent > DEEPEST_INDENT {
            return;
        }
        if let Some(gap) = piece.loosest_gap() {
            return self.fill(piece, gap, indent, tail);
        }
        let Some(inside) = piece.inside_longest_brackets() else { return };
        let tail = tail + piece.text.end - inside.text.end;
        if inside.loosest_gap() == Some(Gap::LIST) {
            self.new_line(inside.text.start..inside.text.start, indent);
            self.fill(inside, Gap::LIST, indent, tail);
        } else {
            self.put(inside, indent, tail);
        }
    }

    /// Puts as many pieces on each line as fit. A piece that is broken itself has its lines to itself.
    fn fill(&mut self, whole: Piece, gap: Gap, indent: usize, tail: usize) {
        let mut spaces = whole.outermost().filter(|(_, mark)| mark.gap == gap);
        let (mut start, mut first_mark, mut was_broken) = (whole.text.start, 0, false);
        while start <= whole.text.end {
            let (mark, end, tail) = match spaces.next() {
                Some((index, space)) => (index, space.at as usize, 0),
                None => (whole.marks.len(), whole.text.end, tail),
            };
            if was_broken || !self.fits(end + tail) {
                if start > whole.text.start {
                    self.new_line(start - 1..start, indent);
                }
                let line = self.start;
                self.put(Piece { text: start..end, marks: &whole.marks[first_mark..mark] }, indent + STEP, tail);
                was_broken = self.start != line;
            }
            (start, first_mark) = (end + 1, mark + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Marks the commas, `+`, `-`, `*` and brackets, as the printer would.
    fn wrapped(line: &str) -> String {
        let (mut text, mut marks, mut open) = (Text::default(), Marks::new(), Vec::new());
        text.put(line);
        for (at, byte) in line.bytes().enumerate() {
            match byte {
                b'(' => open.push(marks.open(at)),
                b')' => marks.close(at, open.pop().unwrap()),
                b',' => marks.space(at + 1, Gap::LIST),
                b'+' | b'-' => marks.space(at - 1, Gap::before(Precedence::Sum)),
                b'*' => marks.space(at - 1, Gap::before(Precedence::Product)),
                _ => {}
            }
        }
        marks.finish_line(&mut text, 0);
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
