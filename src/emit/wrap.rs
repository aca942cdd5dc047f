//! Breaks long lines where a person would: at the loosest operator or the commas of the outermost brackets.

use std::ops::Range;

use super::text::Text;
use crate::targets::spelling::Precedence;

const WIDTH: usize = 120;
const STEP: usize = 4;
/// A line that starts further in has no room to be broken well.
const DEEPEST_INDENT: usize = 80;

/// How loosely the two sides of a space bind. Lower is looser.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Between the parts of a `for`.
    Clause,
    /// After a comma.
    List,
    /// Between the links of a chain of `?:`, so that it reads as a table.
    Otherwise,
    /// Before an operator.
    Before(Precedence),
}

#[derive(Clone, Copy)]
enum Mark {
    Space(Gap),
    /// An opening bracket, with where it closes and the first mark after that.
    Bracket {
        end: u32,
        next: u32,
    },
}

/// What the printer has noted about the statement that it is on, with the positions in the text.
pub struct Marks(Vec<(u32, Mark)>);

/// A bracket that is not closed yet.
#[must_use]
pub struct Opened(usize);

impl Marks {
    pub fn new() -> Marks {
        Marks(crate::ir::with_room(0))
    }

    #[inline]
    pub fn space(&mut self, at: usize, gap: Gap) {
        self.0.push((at as u32, Mark::Space(gap)));
    }

    #[inline]
    pub fn open(&mut self, at: usize) -> Opened {
        self.0.push((at as u32, Mark::Bracket { end: 0, next: 0 }));
        Opened(self.0.len() - 1)
    }

    #[inline]
    pub fn close(&mut self, at: usize, Opened(index): Opened) {
        self.0[index].1 = Mark::Bracket { end: at as u32, next: self.0.len() as u32 };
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
        let whole = Piece { text: line_start..line_start + line.len() - 1, marks: 0..self.0.len() };
        Layout { out, line_start, line: &line, offset: line_start, marks: &self.0 }.put(whole, further, 0);
        out.push(b'\n');
    }
}

/// A part of the line, and the marks in it.
#[derive(Clone)]
struct Piece {
    text: Range<usize>,
    marks: Range<usize>,
}

struct Layout<'a> {
    out: &'a mut Vec<u8>,
    line_start: usize,
    /// The line as it was printed, and where it started.
    line: &'a [u8],
    offset: usize,
    marks: &'a [(u32, Mark)],
}

impl<'a> Layout<'a> {
    /// The marks that are outside all brackets of the piece, with their indices and positions.
    fn outermost(&self, piece: &Piece) -> impl Iterator<Item = (usize, usize, Mark)> + use<'a> {
        let (marks, mut index) = (&self.marks[..piece.marks.end], piece.marks.start);
        std::iter::from_fn(move || {
            let &(at, mark) = marks.get(index)?;
            let next = if let Mark::Bracket { next, .. } = mark { next as usize } else { index + 1 };
            Some((std::mem::replace(&mut index, next), at as usize, mark))
        })
    }

    fn loosest_gap(&self, piece: &Piece) -> Option<Gap> {
        self.outermost(piece).filter_map(|(.., mark)| if let Mark::Space(gap) = mark { Some(gap) } else { None }).min()
    }

    fn inside_longest_brackets(&self, piece: &Piece) -> Option<Piece> {
        let insides = self.outermost(piece).filter_map(|(index, at, mark)| {
            let Mark::Bracket { end, next } = mark else { return None };
            Some(Piece { text: at + 1..end as usize, marks: index + 1..next as usize })
        });
        insides.min_by_key(|inside| std::cmp::Reverse(inside.text.len()))
    }

    fn copy(&mut self, text: Range<usize>) {
        self.out.extend_from_slice(&self.line[text.start - self.offset..text.end - self.offset]);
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
    fn put(&mut self, piece: Piece, indent: usize, tail: usize) {
        if self.fits(piece.text.len() + tail) || indent > DEEPEST_INDENT {
            return self.copy(piece.text);
        }
        if let Some(gap) = self.loosest_gap(&piece) {
            return self.fill(piece, gap, indent, tail);
        }
        let Some(inside) = self.inside_longest_brackets(&piece) else { return self.copy(piece.text) };
        let after = inside.text.end..piece.text.end;
        self.copy(piece.text.start..inside.text.start);
        if self.loosest_gap(&inside) == Some(Gap::List) {
            self.new_line(indent);
            self.fill(inside, Gap::List, indent, tail + after.len());
        } else {
            self.put(inside, indent, tail + after.len());
        }
        self.copy(after);
    }

    /// Puts as many pieces on each line as fit. A piece that is broken itself has its lines to itself.
    fn fill(&mut self, whole: Piece, gap: Gap, indent: usize, tail: usize) {
        let breaks = self.outermost(&whole).filter(|&(.., mark)| matches!(mark, Mark::Space(own) if own == gap));
        let (mut start, mut first_mark, mut was_broken) = (whole.text.start, whole.marks.start, false);
        for (mark, end) in breaks.map(|(index, at, _)| (index, at)).chain([(whole.marks.end, whole.text.end)]) {
            let tail = if end == whole.text.end { tail } else { 0 };
            if start > whole.text.start && !was_broken && self.fits(1 + end - start + tail) {
                self.out.push(b' ');
            } else if start > whole.text.start {
                self.new_line(indent);
            }
            let line = self.line_start;
            self.put(Piece { text: start..end, marks: first_mark..mark }, indent + STEP, tail);
            (start, first_mark, was_broken) = (end + 1, mark + 1, self.line_start != line);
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
                b',' => marks.space(at + 1, Gap::List),
                b'+' | b'-' => marks.space(at - 1, Gap::Before(Precedence::Sum)),
                b'*' => marks.space(at - 1, Gap::Before(Precedence::Product)),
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
