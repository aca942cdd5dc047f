//! `snapshots.toml`, in which the user names pairs of stages and scenes. It is only ever read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use spv2sl::Target;
use spv2sl::render::Input;

use super::options::OptionSet;
use super::store::DIFFS;
use crate::cli::input::Reader;
use crate::cli::problem::Problem;

pub const FILE: &str = "snapshots.toml";
const MAX_MIB: u64 = 16;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    programs: BTreeMap<ProgramName, Program>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a `fragment`")]
pub struct Program {
    pub vertex: Option<Inside>,
    pub fragment: Inside,
    pub inputs: Option<Inside>,
    #[serde(default)]
    pub set: Values,
    #[serde(default)]
    pub scenes: BTreeMap<SceneName, Scene>,
    pub targets: Option<Vec<TargetName>>,
    #[serde(default)]
    pub options: OptionSet,
    pub tolerance: Option<u8>,
    #[serde(default)]
    pub one_color: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `inputs` or `set`")]
pub struct Scene {
    pub inputs: Option<Inside>,
    #[serde(default)]
    pub set: Values,
    #[serde(default)]
    pub one_color: bool,
}

/// A folder without the file has no programs.
pub fn read(path: &Path) -> Result<BTreeMap<ProgramName, Program>, Problem> {
    // A link to nothing counts, so that it fails and does not make orphans of every program.
    if path.symlink_metadata().is_err() {
        return Ok(BTreeMap::new());
    }
    let bytes = Reader::of_found().read_at_most(path, MAX_MIB).map_err(|error| Problem::io("read", path, &error))?;
    let not_text = |_| mistake(path, "the file is not UTF-8 text").help("save it as UTF-8");
    let text = str::from_utf8(&bytes).map_err(not_text)?;
    toml::from_str(text).map(|file: File| file.programs).map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        mistake(path, format!("line {}: {}", before.matches('\n').count() + 1, error.message()))
    })
}

pub fn mistake(path: &Path, message: impl Into<String>) -> Problem {
    Problem::error("snapshot-programs", message).in_file(path).help("correct the file; no snapshot was touched")
}

/// A path that stays within the folder. Either slash separates its parts, so one file serves every system.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Inside(pub PathBuf);

impl TryFrom<String> for Inside {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parts = || text.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."));
        if text.starts_with(['/', '\\']) || parts().any(|part| part == ".." || part.contains(':')) {
            return Err(format!("`{text}` leads out of the folder: write a relative path with no `..`"));
        }
        if parts().next().is_none() {
            return Err("the path is empty".to_owned());
        }
        Ok(Inside(parts().collect()))
    }
}

/// What the names of a program's snapshots start with.
#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct ProgramName(pub String);

impl TryFrom<String> for ProgramName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name.split('/').all(|part| part != DIFFS && part.split('.').all(is_word)) {
            return Ok(ProgramName(name));
        }
        Err(format!("`{name}` cannot name files: use letters, digits, `-` and `_`, with `.` or `/` between them"))
    }
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "String")]
pub struct SceneName(pub String);

impl TryFrom<String> for SceneName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if is_word(&name) {
            return Ok(SceneName(name));
        }
        Err(format!("`{name}` cannot name a picture: use letters, digits, `-` and `_`"))
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'))
}

/// A target as the command line spells it.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct TargetName(pub Target);

impl TryFrom<String> for TargetName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
            .map(TargetName)
            .map_err(|error| format!("{}: {}", error.diagnostic().message, error.diagnostic().help))
    }
}

#[derive(Default, Deserialize)]
#[serde(try_from = "toml::Table")]
pub struct Values(pub Vec<(String, Input)>);

impl TryFrom<toml::Table> for Values {
    type Error = &'static str;

    fn try_from(table: toml::Table) -> Result<Self, Self::Error> {
        table.into_iter().map(|(name, value)| Ok((name, input(value)?))).collect::<Result<_, _>>().map(Values)
    }
}

fn input(value: toml::Value) -> Result<Input, &'static str> {
    match value {
        toml::Value::Integer(number) => Ok(Input::Number(number as f64)),
        toml::Value::Float(number) => Ok(Input::Number(number)),
        toml::Value::Boolean(truth) => Ok(Input::Bool(truth)),
        toml::Value::Array(items) => items.into_iter().map(input).collect::<Result<_, _>>().map(Input::List),
        toml::Value::Table(table) => Values::try_from(table).map(|members| Input::Members(members.0)),
        _ => Err("expected numbers, booleans, lists or tables; a texture belongs in the file of inputs"),
    }
}
