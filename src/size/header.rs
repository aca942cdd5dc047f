//! Reads the header of a printed `for`, and counts its trips as Skia does.

use std::ops::Range;

use lexical_parse_float::FromLexical;

/// Skia gives up on counting a loop at this many trips.
const UNCOUNTED: f64 = 100_000.0;

pub struct Header<'a> {
    pub counter: &'a str,
    relation: &'a str,
    bound: &'a str,
    /// Where the test is, from the start of the header.
    pub test: Range<usize>,
    pub trips: u64,
}

impl<'a> Header<'a> {
    /// `text` starts after the keyword. `None` if Skia cannot count the loop.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (first, rest) = text.split_once(';')?;
        // A long header is wrapped at its spaces.
        let (test, rest) = rest.trim_ascii_start().split_once(';')?;
        let (counter, comparison) = test.split_once([' ', '\n'])?;
        let (relation, bound) = comparison.trim_ascii_start().split_once(' ')?;
        let step = match rest.split_once(") {")?.0.trim_start().strip_prefix(counter)? {
            "++" => 1.0,
            "--" => -1.0,
            other => match other.split_once("= ")? {
                (" +", amount) => number(amount)?,
                (_, amount) => -number(amount)?,
            },
        };
        let steps = (number(bound)? - number(first.split_once(" = ")?.1)?) / step;
        let trips = if matches!(relation, "<=" | ">=") { steps.floor() + 1.0 } else { steps.ceil() };
        let end = text.len() - rest.len() - 1;
        let test = end - test.len()..end;
        (trips < UNCOUNTED).then_some(Header { counter, relation, bound, test, trips: trips.max(1.0) as u64 })
    }

    /// The same test with the bound first, which Skia does not count.
    pub fn mirrored_test(&self) -> String {
        let relation = match self.relation {
            "<" => ">",
            "<=" => ">=",
            ">" => "<",
            ">=" => "<=",
            other => other,
        };
        format!("{} {relation} {}", self.bound, self.counter)
    }
}

/// Any literal that the printer writes.
fn number(text: &str) -> Option<f64> {
    if let Some(inner) = text.strip_prefix('(').and_then(|text| text.strip_suffix(')')) {
        let operands = |operator| inner.split_once(operator).and_then(|(a, b)| number(a).zip(number(b)));
        return operands(" - ").map(|(a, b)| a - b).or_else(|| operands(" / ").map(|(a, b)| a / b));
    }
    if let Some(size) = text.strip_prefix('-') {
        return number(size).map(|size| -size);
    }
    let text = text.strip_suffix('u').unwrap_or(text);
    let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
    // A variable may be called `inf`.
    let float = || f32::from_lexical(text.as_bytes()).ok().filter(|number| number.is_finite()).map(f64::from);
    u32::from_str_radix(digits, radix).ok().map(f64::from).or_else(float)
}
