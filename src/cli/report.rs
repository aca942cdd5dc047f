//! Prints problems on stderr, for people or for tools.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::process::ExitCode;

use annotate_snippets::{AnnotationKind, Group, Origin, Renderer, Snippet};
use clap::builder::styling::{AnsiColor, Style};
use spv2sl::Location;

use super::problem::{Level, Problem};
use super::stderr::print;

/// More warnings of one code than this would bury everything else, so people get only their number.
const WARNINGS_SHOWN_PER_CODE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MessageFormat {
    Human,
    Json,
}

pub struct Reporter {
    format: MessageFormat,
    warnings_by_code: BTreeMap<&'static str, usize>,
    failed: bool,
    /// Whether people are told which target a problem is for. They know, if they asked for only one.
    pub names_targets: bool,
}

impl Reporter {
    pub fn new(format: MessageFormat) -> Self {
        Reporter { format, warnings_by_code: BTreeMap::new(), failed: false, names_targets: true }
    }

    /// After an error, the process ends with status 1.
    pub fn report(&mut self, problem: &Problem) {
        self.failed |= problem.level == Level::Error;
        if self.format == MessageFormat::Json {
            if let Ok(line) = serde_json::to_string(&**problem) {
                print(&(line + "\n"));
            }
            return;
        }
        if problem.level == Level::Warning {
            let seen = self.warnings_by_code.entry(problem.code).or_default();
            *seen += 1;
            if *seen > WARNINGS_SHOWN_PER_CODE {
                return;
            }
        }
        print(&for_people(problem, self.names_targets));
    }

    /// The last line of a run over many files.
    pub fn summarise(&mut self, summary: String) {
        self.count_hidden_warnings();
        match self.format {
            MessageFormat::Human => print(&(summary + "\n")),
            MessageFormat::Json => self.report(&Problem::new(Level::Note, "summary", summary)),
        }
    }

    pub fn wants_progress(&self) -> bool {
        self.format == MessageFormat::Human
    }

    pub fn finish(mut self) -> ExitCode {
        self.count_hidden_warnings();
        ExitCode::from(u8::from(self.failed))
    }

    fn count_hidden_warnings(&mut self) {
        for (code, seen) in std::mem::take(&mut self.warnings_by_code) {
            if seen > WARNINGS_SHOWN_PER_CODE {
                let note =
                    Problem::new(Level::Note, code, format!("{} more like this", seen - WARNINGS_SHOWN_PER_CODE));
                self.report(&note.help("`--message-format json` lists every warning"));
            }
        }
    }
}

/// `count` and `noun`, with an s if needed.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn for_people(problem: &Problem, names_targets: bool) -> String {
    use annotate_snippets::Level as Kind;

    let kind = match problem.level {
        Level::Error => Kind::ERROR,
        Level::Warning => Kind::WARNING,
        Level::Note => Kind::NOTE,
    };
    let mut group = Group::with_title(kind.primary_title(harmless(&problem.message)).id(problem.code));
    let mut context = Vec::new();
    let module = problem.path.as_deref().map(harmless);
    match problem.location.as_ref().and_then(|at| Some((at, at.line?))) {
        Some((at, line)) => {
            let file = at.file.as_deref().map_or_else(|| "<source>".to_owned(), harmless);
            group = match &at.source_line {
                Some(text) => group.element(snippet(text, at.column).line_start(line as usize).path(file)),
                None => group.element(Origin::path(file).line(line as usize)),
            };
            context.extend(module.map(|module| format!("in {module}")));
        }
        None => group = group.elements(module.filter(|_| problem.code != "io").map(Origin::path)),
    }
    context.extend(problem.location.iter().flat_map(place_in_module));
    if names_targets && !problem.targets.is_empty() {
        let names: Vec<_> = problem.targets.iter().map(|target| target.name()).collect();
        context.push(format!("for {}", names.join(" and ")));
    }
    let note = (!context.is_empty()).then(|| Kind::NOTE.message(context.join(", ")));
    let help = problem.help.as_deref().map(|help| Kind::HELP.message(harmless(help)));
    let mut text = Renderer::styled().render(&[group.elements(note).elements(help)]) + "\n";
    for line in problem.diff.iter().flat_map(|diff| diff.lines()) {
        let style = match line.bytes().next() {
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        let _ = writeln!(text, "{style}{}{style:#}", harmless(line));
    }
    text + "\n"
}

fn place_in_module(at: &Location) -> impl Iterator<Item = String> {
    let function = at.function.as_deref().map(|name| format!("in function `{}`", harmless(name)));
    let instruction = match &at.instruction {
        Some(name) => format!("at {name} (word {})", at.word_offset),
        None => format!("at word {}", at.word_offset),
    };
    function.into_iter().chain(at.source_line.is_none().then_some(instruction))
}

/// Underlines the code on a line, from `column` on if that is within it.
fn snippet(line: &str, column: Option<u32>) -> Snippet<'static, annotate_snippets::Annotation<'static>> {
    let line = line.trim_end();
    let indent = line.len() - line.trim_start().len();
    let at_column = column.and_then(|column| line.char_indices().nth((column as usize).checked_sub(1)?));
    let (before, after) = line.split_at(at_column.map_or(indent, |(byte, _)| byte.max(indent)));
    let (before, after) = (harmless(before), harmless(after));
    let span = before.len()..before.len() + after.len();
    Snippet::source(before + &after).annotation(AnnotationKind::Primary.span(span))
}

/// Spells out the characters with which text from a file could drive the terminal or forge a message.
pub fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (c.is_control() && c != '\t') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
