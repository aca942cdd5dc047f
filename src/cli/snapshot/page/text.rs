//! Source diffs in the report.

use std::time::Instant;

use maud::{Markup, html};
use similar::{ChangeTag, InlineChange};

use super::super::compare::{DIFF_TIME, line_diff};
use crate::cli::report::{counted, harmless};

const CONTEXT_LINES: usize = 3;
/// Of one file. Nobody reads more, and the page must stay quick to open.
const MAX_ROWS: usize = 2000;

pub struct Diff {
    pub counts: Markup,
    pub table: Markup,
}

pub fn diff(old: &str, new: &str) -> Diff {
    let (lines, deadline) = (line_diff(old, new), Instant::now() + DIFF_TIME);
    let count = |tag| lines.iter_all_changes().filter(|change| change.tag() == tag).count();
    let counts = html! {
        span.counts { ins { "+" (count(ChangeTag::Insert)) } " " del { "−" (count(ChangeTag::Delete)) } }
    };
    let hunks = lines.grouped_ops(CONTEXT_LINES);
    let mut rows = hunks.iter().flat_map(|hunk| {
        let changes = hunk.iter().flat_map(|op| lines.iter_inline_changes_deadline(op, Some(deadline)));
        changes.enumerate()
    });
    let table = html! {
        table.diff {
            @for (index, change) in rows.by_ref().take(MAX_ROWS) { (row(&change, index == 0)) }
        }
        @if let left_out @ 1.. = rows.count() { p.message { (counted(left_out, "more line")) " left out." } }
    };
    Diff { counts, table }
}

fn row(change: &InlineChange<str>, starts_hunk: bool) -> Markup {
    let number = |index: Option<usize>| html! { td { @if let Some(index) = index { (index + 1) } } };
    html! {
        tr.hunk[starts_hunk].inserted[change.tag() == ChangeTag::Insert].deleted[change.tag() == ChangeTag::Delete] {
            (number(change.old_index()))
            (number(change.new_index()))
            td { (change.tag()) }
            td {
                @for (is_changed, piece) in change.values() {
                    @let piece = harmless(piece.trim_end_matches('\n'));
                    @if *is_changed { mark { (piece) } } @else { (piece) }
                }
            }
        }
    }
}
