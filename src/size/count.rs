//! Counts a program's size as Skia did up to 2023: its nodes, with every loop multiplied out and every call expanded.
//!
//! It reads the printed text, so helper functions count as well. That text is our own: a callee comes before its
//! callers, every body has braces, and a binary operator has a space on either side.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::header::Header;

#[derive(Default)]
pub struct Count<'a> {
    /// In the order of the text, so `main` is last.
    pub functions: Vec<Function<'a>>,
    pub loops: Vec<Loop<'a>>,
    pub calls: Vec<Call>,
}

pub struct Function<'a> {
    pub name: &'a str,
    pub size: u64,
}

/// A loop whose trips Skia can count.
pub struct Loop<'a> {
    pub function: usize,
    pub header: Header<'a>,
    /// Where its test is in the text.
    pub test: Range<usize>,
    /// What it adds to its function.
    pub size: u64,
}

pub struct Call {
    pub caller: usize,
    pub callee: usize,
    /// The product of the trips of the loops around it.
    pub times: u64,
}

/// An open brace.
struct Scope {
    /// The weight outside it.
    weight: u64,
    /// The loop that it is the body of, and the function's size before that.
    of_loop: Option<(usize, u64)>,
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    count: Count<'a>,
    by_name: FxHashMap<&'a str, usize>,
    /// Of the function so far.
    size: u64,
    /// How often a node here counts.
    weight: u64,
    scopes: smallvec::SmallVec<[Scope; 16]>,
    /// The loop whose header is being read.
    opening: Option<Scope>,
}

impl<'a> Count<'a> {
    pub fn of(text: &'a str) -> Self {
        let (count, by_name, scopes) = Default::default();
        let mut scanner = Scanner { text, at: 0, count, by_name, size: 0, weight: 1, scopes, opening: None };
        while scanner.at < text.len() {
            scanner.next_function();
        }
        scanner.count
    }

    pub fn total(&self) -> u64 {
        self.functions.last().map_or(0, |main| main.size)
    }
}

fn is_word(letter: u8) -> bool {
    letter.is_ascii_alphanumeric() || letter == b'_'
}

fn is_operator(letter: u8) -> bool {
    matches!(letter, b'+' | b'-' | b'*' | b'/' | b'%' | b'<' | b'>' | b'=' | b'!' | b'&' | b'|' | b'^' | b'~' | b'?')
}

impl<'a> Scanner<'a> {
    fn peek(&self, ahead: usize) -> u8 {
        self.text.as_bytes().get(self.at + ahead).copied().unwrap_or(0)
    }

    fn take(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        self.at += self.text.as_bytes()[start..].iter().take_while(|&&letter| belongs(letter)).count();
        &self.text[start..self.at]
    }

    fn add(&mut self, nodes: u64) {
        self.size = self.size.saturating_add(nodes.saturating_mul(self.weight));
    }

    /// Passes one comment, directive, declaration or function. A heading may be wrapped over several lines.
    fn next_function(&mut self) {
        let is_line = matches!(self.peek(0), b'\n' | b'/' | b'#');
        let start = self.take(|letter| if is_line { letter != b'\n' } else { !matches!(letter, b';' | b'{') });
        let (Some((heading, _)), b'{') = (start.split_once('('), self.peek(0)) else {
            self.at += 1;
            return;
        };
        self.at += 1;
        (self.size, self.weight) = (0, 1);
        self.open();
        while !self.scopes.is_empty() && self.at < self.text.len() {
            self.token();
        }
        let name = heading.rsplit(' ').next().unwrap_or_default();
        self.by_name.insert(name, self.count.functions.len());
        self.count.functions.push(Function { name, size: self.size });
    }

    fn token(&mut self) {
        match self.peek(0) {
            b' ' | b'\n' | b'(' | b')' | b',' => drop(self.take(|it| matches!(it, b' ' | b'\n' | b'(' | b')' | b','))),
            b'0'..=b'9' => {
                let is_cut_short = self.take(|letter| is_word(letter) || letter == b'.').ends_with('e');
                // The digits after an exponent's sign count for the whole number.
                self.add(u64::from(!(is_cut_short && self.peek(0) == b'-')));
            }
            letter if is_word(letter) => self.word(),
            b'/' if self.peek(1) == b'/' => drop(self.take(|letter| letter != b'\n')),
            b'-' if self.peek(1).is_ascii_digit() => self.at += 1,
            letter if is_operator(letter) => {
                self.take(is_operator);
                self.add(1);
            }
            letter => {
                self.at += 1;
                match letter {
                    b'[' => self.add(1),
                    b'{' => self.open(),
                    b'}' => self.close(),
                    _ => {}
                }
            }
        }
    }

    fn word(&mut self) {
        let word = self.take(is_word);
        match (self.peek(0), word) {
            (b'(', _) => self.call(word),
            (b' ', "for") => self.open_loop(),
            (b' ', "else") => {}
            (b' ', _) if word != "return" && is_word(self.peek(1)) => {
                // Of a declaration, only the value counts.
                self.take(|letter| !matches!(letter, b'=' | b';'));
                self.at = (self.at + 1).min(self.text.len());
            }
            _ => self.add(1),
        }
    }

    fn call(&mut self, name: &str) {
        let Some(&callee) = self.by_name.get(name) else {
            return self.add(1);
        };
        self.add(self.count.functions[callee].size);
        self.count.calls.push(Call { caller: self.count.functions.len(), callee, times: self.weight });
    }

    fn open_loop(&mut self) {
        let Some(header) = Header::parse(&self.text[self.at..]) else { return };
        let (before, test) = (self.size, self.at + header.test.start..self.at + header.test.end);
        // The counter's first value.
        self.add(1);
        self.opening = Some(Scope { weight: self.weight, of_loop: Some((self.count.loops.len(), before)) });
        (self.at, self.weight) = (test.start, self.weight.saturating_mul(header.trips));
        self.count.loops.push(Loop { function: self.count.functions.len(), header, test, size: 0 });
    }

    fn open(&mut self) {
        let scope = self.opening.take().unwrap_or(Scope { weight: self.weight, of_loop: None });
        self.scopes.push(scope);
        self.add(1);
    }

    fn close(&mut self) {
        let Some(Scope { weight, of_loop }) = self.scopes.pop() else { return };
        self.weight = weight;
        if let Some((index, before)) = of_loop {
            self.count.loops[index].size = self.size - before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn size(body: &str) -> u64 {
        let twice = "float twice(float x) {\n    return x + x;\n}\n";
        Count::of(&format!("uniform float u;\n\n{twice}\nhalf4 main(float2 p) {{\n{body}\n}}\n")).total() - 1
    }

    #[test]
    fn each_node_counts_once() {
        assert_eq!(size("float a[2];"), 0);
        assert_eq!(size("float x = -1e-5;"), 1);
        assert_eq!(size("a[1] += p.x > 0.5 ? -u : sin(u);"), 13);
        assert_eq!(size("if (b) {\n    return x;\n} else {\n    break;\n}"), 7);
    }

    #[test]
    fn calls_are_expanded_and_loops_multiplied_out() {
        assert_eq!(size("twice(u);"), 6);
        assert_eq!(size("for (int i = 0; i < 11110; i++) {\n    x += u;\n}"), 1 + 11_110 * 9);
        assert_eq!(size("for (float f = 1.0; f >= 0.0; f -= 0.25) {\n    twice(u);\n}\nx;"), 1 + 5 * 13 + 1);
    }

    #[test]
    fn wrapped_lines_count_the_same() {
        let flat = "int sum(int a, int b) {\n    for (int i = 0; i < 9; i += 2) {\n        a += b;\n    }\n    return a;\n}\n\
            \nhalf4 main(float2 p) {\n    return half4(sum(1, 2));\n}\n";
        let breaks = [("(int a", "(\n        int a"), (", int", ",\n        int"), ("; i", ";\n            i")];
        let wrapped = breaks.iter().fold(flat.to_owned(), |text, (old, new)| text.replace(old, new));
        assert_eq!([flat, &wrapped].map(|text| Count::of(text).total()), [59; 2]);
    }

    #[test]
    fn a_loop_that_skia_cannot_count_counts_once() {
        assert_eq!(size("for (int i = 0; 500 > i; i++) {\n    x += u;\n}"), 10);
        assert_eq!(size("for (int i = 0; i < n; i++) {\n    x += u;\n}"), 10);
    }
}
