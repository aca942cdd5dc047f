//! The report: one HTML page that needs no other file. `maud` escapes all that is not marked `PreEscaped`.

mod pictures;
mod text;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::compare::{Snapshot, Verdict, is_picture};
use super::outcome::Outcome;
use super::store::{Store, checked_out};
use super::{findings, shell};
use crate::cli::parallel;
use crate::cli::problem::{Level, Problem};
use crate::cli::report::{Reporter, counted, harmless};

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub struct Page<'a> {
    pub folder: &'a Path,
    /// The command of the check, to which `--accept` or `--update` is added.
    pub command: &'a str,
    pub summary: &'a str,
    pub store: &'a Store,
}

impl Page<'_> {
    pub fn of(&self, outcomes: &[Outcome], reporter: &Reporter) -> Result<String, Problem> {
        let failing: Vec<(usize, &Outcome)> = outcomes.iter().filter(|outcome| !outcome.passes()).enumerate().collect();
        let sections = parallel::map(&failing, reporter, |(index, outcome)| self.section(*index, outcome));
        let title = format!("Snapshots of {}", shown(self.folder));
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta http-equiv="Content-Security-Policy" content=(POLICY);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    header {
                        h1 { (title) }
                        p.summary {
                            @if failing.is_empty() { (badge("passed")) } @else { (badge("failed")) }
                            " " (self.summary)
                        }
                        @if outcomes.iter().any(|outcome| outcome.changes().next().is_some()) {
                            (self.command_line("Accept all", "--update"))
                        }
                    }
                    @if !failing.is_empty() { (contents(&failing)) }
                    main { @for section in sections { (section?) } }
                    p #status .unseen role="status" {}
                    script type="module" { (PreEscaped(include_str!("page.js"))) }
                }
            }
        };
        Ok(page.into_string())
    }

    fn section(&self, index: usize, outcome: &Outcome) -> Result<Markup, Problem> {
        let (pictures, texts): (Vec<_>, Vec<_>) = outcome.changes().partition(|snapshot| is_picture(&snapshot.name));
        let modules = outcome.subject.into_iter().flat_map(|subject| subject.modules()).map(shown);
        Ok(html! {
            section id={ "change-" (index) } tabindex="-1" aria-labelledby={ "name-" (index) } {
                h2 id={ "name-" (index) } { (shown(&outcome.name)) }
                p.modules {
                    @if outcome.subject.is_none() { "No module or program has this name any more." }
                    (modules.collect::<Vec<_>>().join(" + "))
                }
                @if outcome.changes().next().is_some() { (self.command_line("Accept", &shell::accept(&outcome.name))) }
                @for problem in outcome.failure.iter().chain(&outcome.warnings) { (message(problem)) }
                @if findings::only_text_changed(outcome) { p.message { "The text changed, but the picture did not." } }
                @for snapshot in pictures { (self.picture(outcome, snapshot)?) }
                @for mismatch in &outcome.mismatches {
                    article {
                        h3 { (badge("lowering")) " " (shown(&mismatch.picture)) " for " (mismatch.target) }
                        p { (mismatch.change.description) "; " (prose(&mismatch.advice)) }
                        (pictures::compared(&mismatch.change, ["Module", "Lowered"])?)
                    }
                }
                @for (index, snapshot) in texts.into_iter().enumerate() { (self.text(outcome, snapshot, index == 0)) }
            }
        })
    }

    fn picture(&self, outcome: &Outcome, snapshot: &Snapshot) -> Result<Markup, Problem> {
        Ok(html! {
            article {
                h3 { (heading(snapshot)) }
                @match &snapshot.verdict {
                    Verdict::Picture(change) => {
                        p { (harmless(&change.description)) }
                        (pictures::compared(change, ["Old", "New"])?)
                    }
                    Verdict::Missing { new } => (pictures::alone(new, "New")),
                    _ => (pictures::alone(&self.stored(snapshot), "Old")),
                }
                (self.accept_only(outcome, snapshot))
            }
        })
    }

    fn text(&self, outcome: &Outcome, snapshot: &Snapshot, is_first: bool) -> Markup {
        let diff = match &snapshot.verdict {
            Verdict::Text { old, new } => text::diff(old, new),
            Verdict::Missing { new } => text::diff("", &checked_out(new)),
            _ => text::diff(&checked_out(&self.stored(snapshot)), ""),
        };
        html! {
            details open[is_first && matches!(snapshot.verdict, Verdict::Text { .. })] {
                summary { (heading(snapshot)) " " (diff.counts) }
                (diff.table)
                (self.accept_only(outcome, snapshot))
            }
        }
    }

    /// An orphan is still listed if it cannot be read.
    fn stored(&self, orphan: &Snapshot) -> Vec<u8> {
        self.store.read(&orphan.name).ok().flatten().unwrap_or_default()
    }

    fn accept_only(&self, outcome: &Outcome, snapshot: &Snapshot) -> Markup {
        let is_one_of_several = outcome.changes().nth(1).is_some();
        html! { @if is_one_of_several { (self.command_line("Accept only this", &shell::accept(&snapshot.name))) } }
    }

    fn command_line(&self, label: &str, flag: &str) -> Markup {
        html! {
            p.command {
                span { (label) }
                code { (harmless(self.command)) " " span { (harmless(flag)) } }
                button type="button" aria-label={ "Copy the command with " (harmless(flag)) } { "Copy" }
            }
        }
    }
}

fn contents(failing: &[(usize, &Outcome)]) -> Markup {
    html! {
        nav aria-label="Changes" {
            ul {
                @for (index, outcome) in failing {
                    li {
                        a href={ "#change-" (index) } { span { (shown(&outcome.name)) } " " small { (gist(outcome)) } }
                    }
                }
            }
            p.keys { kbd { "j" } " next, " kbd { "k" } " previous" br; kbd { "←" } " " kbd { "→" } " move a slider" }
        }
    }
}

fn gist(outcome: &Outcome) -> String {
    if outcome.subject.is_none() {
        return "gone".to_owned();
    }
    let pictures = outcome.changes().filter(|snapshot| is_picture(&snapshot.name)).count();
    let counts = [
        (usize::from(outcome.failure.is_some()), "error"),
        (pictures, "picture"),
        (outcome.changes().count() - pictures, "text"),
        (outcome.mismatches.len(), "lowering"),
    ];
    counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(*count, noun))
        .collect::<Vec<_>>()
        .join(", ")
}

fn heading(snapshot: &Snapshot) -> Markup {
    html! { @if let Some([word, _]) = findings::words(&snapshot.verdict) { (badge(word)) } " " (shown(&snapshot.name)) }
}

fn badge(word: &str) -> Markup {
    html! { span class={ "badge " (word) } { (word) } }
}

fn message(problem: &Problem) -> Markup {
    let is_error = problem.level == Level::Error;
    html! {
        p.message.error[is_error] {
            b { (problem.code) } " " (prose(&problem.message))
            @if let Some(path) = problem.path.as_ref().filter(|_| is_error) { br; small { "in " (harmless(path)) } }
            @if let Some(help) = &problem.help { br; small { (prose(help)) } }
        }
    }
}

/// Messages put names between backticks.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in harmless(text).split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

fn shown(path: &Path) -> String {
    harmless(&path.to_string_lossy())
}
