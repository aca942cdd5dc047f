//! Compares a snapshot with the stored one, and describes what differs.

use std::path::PathBuf;
use std::time::Duration;

use super::capture::{Content, Entry, is_refusal};
use super::store::{Store, checked_out};
use crate::cli::problem::{Level, Problem};
use crate::cli::render::{self, Image};

const ACCEPT: &str = "if this is intended, run again with `--update`";
/// After this, a text diff settles for being right without being the shortest.
const DIFF_TIME: Duration = Duration::from_secs(1);
const PANEL_GAP: u32 = 4;

pub struct Comparison {
    pub name: PathBuf,
    pub change: Option<Change>,
}

pub struct Change {
    /// What an update writes.
    pub bytes: Vec<u8>,
    difference: Difference,
}

enum Difference {
    New,
    Text { diff: String },
    Picture { description: String, diff_png: Option<Vec<u8>> },
}

impl Change {
    pub fn is_new(&self) -> bool {
        matches!(self.difference, Difference::New)
    }
}

pub fn against(store: &Store, Entry { name, content }: Entry) -> Result<Comparison, Problem> {
    let difference = match (store.read(&name)?, &content) {
        (None, _) => Some(Difference::New),
        (Some(old), Content::Text(new)) if lacks_only_later_fields(&checked_out(&old), new) => None,
        (Some(old), Content::Text(new)) => text_difference(&checked_out(&old), new),
        (Some(old), Content::Picture(new)) => picture_difference(&old, new)?,
    };
    let change = match (difference, content) {
        (None, _) => None,
        (Some(difference), Content::Text(text)) => Some(Change { bytes: text.into_bytes(), difference }),
        (Some(difference), Content::Picture(picture)) => Some(Change { bytes: render::encode(&picture)?, difference }),
    };
    Ok(Comparison { name, change })
}

/// Whether `old` is the reflection `new` as it was written before some of its fields existed.
fn lacks_only_later_fields(old: &str, new: &str) -> bool {
    const ADDED_TOGETHER: [&str; 2] = [
        "unit binding_point",
        "shape layout depth_as_red needs_nearest needs_clamp top_level_only stored_as noperspective",
    ];
    let has_one_of = |line: &str, keys: &str| {
        let key = line.trim_start().strip_prefix('"').and_then(|rest| rest.split_once("\": "));
        key.is_some_and(|(key, _)| keys.split(' ').any(|later| later == key))
    };
    let mut lacking = ADDED_TOGETHER.to_vec();
    lacking.retain(|keys| !old.lines().any(|line| has_one_of(line, keys)));
    let is_later = |line: &&str| lacking.iter().any(|keys| has_one_of(line, keys));
    let without_comma = |line| str::trim_end_matches(line, ',');
    new.lines().any(|line| is_later(&line))
        && new.lines().filter(|line| !is_later(line)).map(without_comma).eq(old.lines().map(without_comma))
}

fn text_difference(old: &str, new: &str) -> Option<Difference> {
    (old != new).then(|| {
        let lines = similar::TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
        Difference::Text { diff: lines.unified_diff().header("stored", "new").to_string() }
    })
}

/// Pixels are compared, not bytes, so a stored PNG may be recompressed.
fn picture_difference(stored: &[u8], new: &Image) -> Result<Option<Difference>, Problem> {
    let old = match render::decode(stored) {
        Ok(old) => old,
        Err(problem) => {
            let description = problem.message.clone();
            return Ok(Some(Difference::Picture { description, diff_png: None }));
        }
    };
    let description = if (old.width, old.height) == (new.width, new.height) {
        let distances = std::iter::zip(pixels(&old), pixels(new)).map(|(old, new)| distance(*old, *new));
        match distances.filter(|&d| d > 0).fold((0, 0), |(count, most), d| (count + 1, d.max(most))) {
            (0, _) => return Ok(None),
            (count, most) => format!("{count} of {} pixels differ, by up to {most} of 255", pixels(new).len()),
        }
    } else {
        format!("it was {}x{} and is {}x{}", old.width, old.height, new.width, new.height)
    };
    Ok(Some(Difference::Picture { description, diff_png: Some(render::encode(&side_by_side(&old, new))?) }))
}

fn pixels(image: &Image) -> &[[u8; 4]] {
    image.rgba.as_chunks().0
}

fn distance(a: [u8; 4], b: [u8; 4]) -> u8 {
    std::iter::zip(a, b).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

/// Old, new and their difference: the new picture in dim grey, and from red to yellow where it differs.
fn side_by_side(old: &Image, new: &Image) -> Image {
    let pixel = |image: &Image, x: u32, y: u32| {
        pixels(image).get(y as usize * image.width as usize + x as usize).filter(|_| x < image.width).copied()
    };
    let difference = |x, y| match (pixel(old, x, y), pixel(new, x, y)) {
        (Some(old), Some(new @ [r, g, b, _])) if old == new => {
            let grey = r / 12 + g / 6 + b / 16;
            Some([grey, grey, grey, 255])
        }
        (Some(old), Some(new)) => Some([255, distance(old, new), 0, 255]),
        (old, new) => old.or(new).map(|_| [255, 255, 0, 255]),
    };
    let panel = old.width.max(new.width) + PANEL_GAP;
    let (width, height) = (3 * panel - PANEL_GAP, old.height.max(new.height));
    let panels = (0..height).flat_map(|y| (0..width).map(move |x| (x, y))).map(|(x, y)| match x / panel {
        0 => pixel(old, x, y),
        1 => pixel(new, x % panel, y),
        _ => difference(x % panel, y),
    });
    Image { width, height, rgba: panels.flat_map(Option::unwrap_or_default).collect() }
}

/// What to report for one module. Writes its diff images.
pub fn problems(store: &Store, comparisons: &[Comparison]) -> Vec<Problem> {
    let (mut problems, mut missing, mut text_changed) = (Vec::new(), Vec::new(), false);
    for Comparison { name, change } in comparisons {
        let Some(Change { bytes, difference }) = change else { continue };
        let changed = |how: &str| Problem::error("snapshot-changed", format!("`{}` changed{how}", name.display()));
        match difference {
            Difference::New if is_refusal(name) => {
                let reason = String::from_utf8_lossy(bytes);
                problems.push(changed(&format!(": it is a new refusal, {}", reason.trim())).help(ACCEPT));
            }
            Difference::New => missing.push(format!("`{}`", name.display())),
            Difference::Text { diff } => {
                text_changed = true;
                problems.push(changed("").help(ACCEPT).diff(diff));
            }
            Difference::Picture { description, diff_png } => {
                let problem = changed(&format!(": {description}"));
                match diff_png.as_ref().map(|png| store.write_diff(name, png)) {
                    Some(Ok(path)) => {
                        problems
                            .push(problem.help(format!("see old, new and difference in {}; {ACCEPT}", path.display())));
                    }
                    other => problems.extend([problem.help(ACCEPT)].into_iter().chain(other.and_then(Result::err))),
                }
            }
        }
    }
    if !missing.is_empty() {
        let problem = Problem::error("snapshot-missing", format!("nothing is stored for {}", missing.join(", ")));
        problems.push(problem.help("run again with `--update` to store what is missing"));
    }
    let mut pictures = comparisons.iter().filter(|it| it.name.extension().is_some_and(|end| end == "png")).peekable();
    if text_changed && pictures.peek().is_some() && pictures.all(|picture| picture.change.is_none()) {
        problems.push(Problem::new(Level::Note, "snapshot-same-picture", "the text changed, but the picture did not"));
    }
    problems
}
