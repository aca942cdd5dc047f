//! Reads the values of inputs from a JSON file and from `--set`.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use spv2sl::Code;
use spv2sl::render::{Input, Texture};

use super::image::decode_texture;
use crate::cli::input::Reader;
use crate::cli::problem::Problem;

const MAX_JSON_MIB: u64 = 16;
const MAX_PNG_MIB: u64 = 1024;

#[derive(Deserialize)]
#[serde(untagged)]
enum Json {
    Number(f64),
    Bool(bool),
    Path(String),
    List(Vec<Json>),
    Object(Entries),
    Null,
}

/// An object's entries as they were written. A map would silently drop one of two with the same key.
struct Entries(Vec<(String, Json)>);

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

pub fn read(path: &Path, files: &mut Reader) -> Result<Vec<(String, Input)>, Problem> {
    let bytes = read_at_most(files, path, MAX_JSON_MIB).map_err(|error| Problem::io("read", path, &error))?;
    let mut parse = || {
        let text =
            str::from_utf8(&bytes).map_err(|_| bad("the inputs are not UTF-8 text", "save the file as UTF-8"))?;
        let entries = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            let help = r#"write plain JSON, with no comments or trailing commas: {"time": 1.5, "tint": [1, 0, 0]}"#;
            bad(format!("cannot read the inputs as JSON: {error}"), help)
        })?;
        Converter { folder: path.parent().unwrap_or(path), files, pictures: HashMap::new() }.entries("", entries)
    };
    parse().map_err(|problem| problem.in_file(path))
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
        _ if item.to_ascii_lowercase().ends_with(".png") || Path::new(item).is_file() => converter.picture(name, item),
        _ => Err(malformed(item)),
    });
    items.collect::<Result<_, _>>().map(Input::Flat)
}

struct Converter<'a> {
    /// What the paths of pictures are relative to.
    folder: &'a Path,
    files: &'a mut Reader,
    pictures: HashMap<PathBuf, Texture>,
}

impl Converter<'_> {
    fn entries(&mut self, prefix: &str, entries: Entries) -> Result<Vec<(String, Input)>, Problem> {
        let mut seen = HashSet::new();
        let convert = |(name, json): (String, Json)| {
            let key = format!("{prefix}{name}");
            if !seen.insert(name.clone()) {
                return Err(bad(format!("`{key}` is given twice"), "remove one of the two"));
            }
            Ok((name, self.value(&key, json)?))
        };
        entries.0.into_iter().map(convert).collect()
    }

    fn value(&mut self, key: &str, json: Json) -> Result<Input, Problem> {
        match json {
            Json::Number(number) => Ok(Input::Number(number)),
            Json::Bool(truth) => Ok(Input::Bool(truth)),
            Json::Path(text)
                if text.is_empty() || text.trim().parse::<f64>().is_ok() || text.parse::<bool>().is_ok() =>
            {
                let help = "a string is the path of a PNG; write numbers and booleans without quotes";
                Err(bad(format!("`{key}` is the string {text:?}"), help))
            }
            Json::Path(path) => self.picture(key, &path),
            Json::List(items) => {
                let items = items.into_iter().enumerate();
                items
                    .map(|(at, item)| self.value(&format!("{key}[{at}]"), item))
                    .collect::<Result<_, _>>()
                    .map(Input::List)
            }
            Json::Object(entries) => self.entries(&format!("{key}."), entries).map(Input::Members),
            Json::Null => Err(bad(format!("`{key}` is null"), "give it a value, or leave it out to get zero")),
        }
    }

    fn picture(&mut self, key: &str, relative: &str) -> Result<Input, Problem> {
        // So that a file written on Windows works everywhere.
        let path = self.folder.join(if cfg!(windows) { relative.to_owned() } else { relative.replace('\\', "/") });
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

fn read_at_most(files: &mut Reader, path: &Path, mebibytes: u64) -> io::Result<Vec<u8>> {
    let (mut bytes, most) = (Vec::new(), mebibytes << 20);
    if files.open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than the limit of {mebibytes} MiB")));
    }
    Ok(bytes)
}

fn bad(message: impl Into<String>, help: &str) -> Problem {
    Problem::error(Code::BadOption.name(), message).help(help)
}
