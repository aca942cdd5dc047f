//! Reads the values of inputs from a JSON file and from `--set`.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use spv2sl::Code;
use spv2sl::render::{Input, Scene, Texture};

use super::image::decode_texture;
use super::json::{Entries, Json};
use super::settings;
use crate::cli::input::{Reader, relative_to};
use crate::cli::problem::Problem;

const MAX_JSON_MIB: u64 = 16;
const MAX_PNG_MIB: u64 = 1024;

/// What the name of a test pattern starts with, where a path could stand.
pub const PATTERN: &str = "pattern:";
/// The one key of an object whose list repeats to fill an array.
pub const REPEAT: &str = "$repeat";

pub fn with_file(scene: Scene, path: &Path, files: &mut Reader) -> Result<Scene, Problem> {
    let bytes = files.read_at_most(path, MAX_JSON_MIB).map_err(|error| Problem::io("read", path, &error))?;
    let mut converter = Converter { folder: path.parent().unwrap_or(path), files, pictures: HashMap::new() };
    let apply = |scene: Scene, (name, json): (String, Json)| match name.as_str() {
        settings::DRAW => settings::with_draw(scene, json, &mut converter),
        settings::SAMPLERS => settings::with_samplers(scene, json),
        _ => Ok(scene.set(&name, converter.value(&name, json)?)),
    };
    parse(&bytes).and_then(|entries| entries.into_iter().try_fold(scene, apply)).map_err(|it| it.in_file(path))
}

fn parse(bytes: &[u8]) -> Result<Vec<(String, Json)>, Problem> {
    let text = str::from_utf8(bytes).map_err(|_| bad("the inputs are not UTF-8 text", "save the file as UTF-8"))?;
    let cause = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(Json::Object(entries)) => return entries.distinct(""),
        Ok(_) => "expected an object with a value for each input".to_owned(),
        Err(error) => error.to_string(),
    };
    let help = r#"write plain JSON, with no comments or trailing commas: {"time": 1.5, "tint": [1, 0, 0]}"#;
    Err(bad(format!("cannot read the inputs as JSON: {cause}"), help))
}

/// The value in `--set NAME=VALUE`: items with commas between them, or a JSON list or object.
pub fn parse_setting(name: &str, text: &str, files: &mut Reader) -> Result<Input, Problem> {
    let mut converter = Converter { folder: Path::new(""), files, pictures: HashMap::new() };
    let help = "write numbers, `true`, `false` or PNG files, with commas between them";
    let malformed = |item: &str| bad(format!("cannot read `{item}` as a value for `{name}`"), help);
    if text.starts_with(['[', '{']) {
        return converter.value(&name, serde_json::from_str(text).map_err(|_| malformed(text))?);
    }
    let items = text.split(',').map(str::trim).map(|item| match (item.parse(), item.to_ascii_lowercase().parse()) {
        (Ok(number), _) => Ok(Input::Number(number)),
        (_, Ok(truth)) => Ok(Input::Bool(truth)),
        _ if item.starts_with(PATTERN) => converter.picture(&name, item),
        _ if item.to_ascii_lowercase().ends_with(".png") || Path::new(item).is_file() => converter.picture(&name, item),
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
    fn members(&mut self, key: &dyn Display, entries: Entries) -> Result<Input, Problem> {
        let entries = entries.distinct(format_args!("{key}."))?.into_iter();
        let members =
            entries.map(|(name, json)| self.value(&format_args!("{key}.{name}"), json).map(|value| (name, value)));
        let mut members = members.collect::<Result<Vec<_>, _>>()?;
        Ok(match &mut members[..] {
            [(name, Input::List(items))] if name == REPEAT => Input::Repeat(std::mem::take(items)),
            _ => Input::Members(members),
        })
    }

    pub fn value(&mut self, key: &dyn Display, json: Json) -> Result<Input, Problem> {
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
                    .map(|(at, item)| self.value(&format_args!("{key}[{at}]"), item))
                    .collect::<Result<_, _>>()
                    .map(Input::List)
            }
            Json::Object(entries) => self.members(key, entries),
            Json::Null => Err(bad(format!("`{key}` is null"), "give it a value, or leave it out to get zero")),
        }
    }

    fn picture(&mut self, key: &dyn Display, relative: &str) -> Result<Input, Problem> {
        if let Some(name) = relative.strip_prefix(PATTERN) {
            return Ok(Input::Pattern(name.parse()?));
        }
        let path = relative_to(self.folder, relative);
        if let Some(known) = self.pictures.get(&path) {
            return Ok(known.clone().into());
        }
        let what = format!("the picture `{}` for `{key}`", path.display());
        let bytes = self.files.read_at_most(&path, MAX_PNG_MIB).map_err(|error| {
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
