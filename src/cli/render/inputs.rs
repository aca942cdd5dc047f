//! Reads the values of inputs from a JSON file and from `--set`.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use spv2sl::Code;
use spv2sl::render::{Input, Scene, Texture};

use super::files::{read_at_most, relative_to};
use super::image::decode_texture;
use super::settings;
use crate::cli::input::Reader;
use crate::cli::problem::Problem;

const MAX_JSON_MIB: u64 = 16;
const MAX_PNG_MIB: u64 = 1024;

/// What the name of a test pattern starts with, where a path could stand.
pub const PATTERN: &str = "pattern:";
/// The one key of an object whose list repeats to fill an array.
pub const REPEAT: &str = "$repeat";

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Json {
    Number(f64),
    Bool(bool),
    Text(String),
    List(Vec<Json>),
    Object(Entries),
    Null,
}

/// An object's entries as they were written. A map would silently drop one of two with the same key.
pub struct Entries(pub Vec<(String, Json)>);

impl Entries {
    /// `prefix` is what comes before a key in messages.
    pub fn distinct(self, prefix: &str) -> Result<Vec<(String, Json)>, Problem> {
        let mut seen = HashSet::new();
        match self.0.iter().find(|(name, _)| !seen.insert(name)) {
            Some((name, _)) => Err(bad(format!("`{prefix}{name}` is given twice"), "remove one of the two")),
            None => Ok(self.0),
        }
    }
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Entries;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a value for each input")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Entries, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

pub fn with_file(scene: Scene, path: &Path, files: &mut Reader) -> Result<Scene, Problem> {
    let bytes = read_at_most(files, path, MAX_JSON_MIB).map_err(|error| Problem::io("read", path, &error))?;
    let parse = || {
        let text =
            str::from_utf8(&bytes).map_err(|_| bad("the inputs are not UTF-8 text", "save the file as UTF-8"))?;
        let entries = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let help = r#"write plain JSON, with no comments or trailing commas: {"time": 1.5, "tint": [1, 0, 0]}"#;
            bad(format!("cannot read the inputs as JSON: {error}"), help)
        })?;
        with_entries(scene, entries, path.parent().unwrap_or(path), files)
    };
    parse().map_err(|problem| problem.in_file(path))
}

/// Applies the object of an inputs file, whose paths are relative to `folder`.
pub fn with_entries(scene: Scene, entries: Entries, folder: &Path, files: &mut Reader) -> Result<Scene, Problem> {
    let mut converter = Converter { folder, files, pictures: HashMap::new() };
    entries.distinct("")?.into_iter().try_fold(scene, |scene, (name, json)| match name.as_str() {
        settings::DRAW => settings::with_draw(scene, json, &mut converter),
        settings::SAMPLERS => settings::with_samplers(scene, json),
        _ => Ok(scene.set(&name, converter.value(&name, json)?)),
    })
}

/// The value in `--set NAME=VALUE`: items with commas between them, or a JSON list or object.
pub fn parse_setting(name: &str, text: &str, files: &mut Reader) -> Result<Input, Problem> {
    let mut converter = Converter { folder: Path::new(""), files, pictures: HashMap::new() };
    let help = "write numbers, `true`, `false` or PNG files, with commas between them";
    let malformed = |item: &str| bad(format!("cannot read `{item}` as a value for `{name}`"), help);
    if text.starts_with(['[', '{']) {
        return converter.value(name, serde_json::from_str(text).map_err(|_| malformed(text))?);
    }
    let items = text.split(',').map(str::trim).map(|item| match (item.parse(), item.to_ascii_lowercase().parse()) {
        (Ok(number), _) => Ok(Input::Number(number)),
        (_, Ok(truth)) => Ok(Input::Bool(truth)),
        _ if item.starts_with(PATTERN) => converter.picture(name, item),
        _ if item.to_ascii_lowercase().ends_with(".png") || Path::new(item).is_file() => converter.picture(name, item),
        _ => Err(malformed(item)),
    });
    items.collect::<Result<_, _>>().map(Input::Flat)
}

pub struct Converter<'a> {
    /// What paths are relative to.
    pub folder: &'a Path,
    pub files: &'a mut Reader,
    pictures: HashMap<PathBuf, Texture>,
}

impl Converter<'_> {
    fn members(&mut self, key: &str, entries: Entries) -> Result<Input, Problem> {
        let entries = entries.distinct(&format!("{key}."))?.into_iter();
        let members = entries.map(|(name, json)| self.value(&format!("{key}.{name}"), json).map(|value| (name, value)));
        let mut members = members.collect::<Result<Vec<_>, _>>()?;
        Ok(match &mut members[..] {
            [(name, Input::List(items))] if name == REPEAT => Input::Repeat(std::mem::take(items)),
            _ => Input::Members(members),
        })
    }

    pub fn value(&mut self, key: &str, json: Json) -> Result<Input, Problem> {
        match json {
            Json::Number(number) => Ok(Input::Number(number)),
            Json::Bool(truth) => Ok(Input::Bool(truth)),
            Json::Text(text)
                if text.is_empty() || text.trim().parse::<f64>().is_ok() || text.parse::<bool>().is_ok() =>
            {
                let help = "a string is the path of a PNG; write numbers and booleans without quotes";
                Err(bad(format!("`{key}` is the string {text:?}"), help))
            }
            Json::Text(path) => self.picture(key, &path),
            Json::List(items) => {
                let items = items.into_iter().enumerate();
                items
                    .map(|(at, item)| self.value(&format!("{key}[{at}]"), item))
                    .collect::<Result<_, _>>()
                    .map(Input::List)
            }
            Json::Object(entries) => self.members(key, entries),
            Json::Null => Err(bad(format!("`{key}` is null"), "give it a value, or leave it out to get zero")),
        }
    }

    fn picture(&mut self, key: &str, relative: &str) -> Result<Input, Problem> {
        if let Some(name) = relative.strip_prefix(PATTERN) {
            return Ok(Input::Pattern(name.parse()?));
        }
        let path = relative_to(self.folder, relative);
        if let Some(known) = self.pictures.get(&path) {
            return Ok(known.clone().into());
        }
        let what = format!("the picture `{}` for `{key}`", path.display());
        let bytes = read_at_most(self.files, &path, MAX_PNG_MIB).map_err(|error| {
            let help =
                "check the path: in a JSON file it is relative to that file, after `--set` to the current folder";
            Problem::error("io", format!("cannot read {what}: {error}")).help(help)
        })?;
        let texture = decode_texture(&bytes, &what)?;
        self.pictures.insert(path, texture.clone());
        Ok(texture.into())
    }
}

pub fn bad(message: impl Into<String>, help: &str) -> Problem {
    Problem::error(Code::BadOption.name(), message).help(help)
}
