//! `Options` as a map, whose keys are the command line's flags in camelCase.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZero;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::keywords::{Keyword, alternatives};
use super::{Options, Target};

/// Each row is a key, its field, the form in which it is read, and how the two are converted.
macro_rules! keys {
    ($($key:literal: $field:ident as $form:ty = $read:expr, $write:expr;)*) => {
        const KEYS: &[&str] = &["target", $($key),*];

        /// A `null` leaves the default.
        fn read_value<'de, A: MapAccess<'de>>(options: &mut Options, key: &str, map: &mut A) -> Result<(), A::Error> {
            match key {
                $($key => if let Some(value) = map.next_value::<Option<$form>>()? {
                    options.$field = ($read as fn($form) -> _)(value);
                },)*
                _ => options.target = map.next_value::<Word<Target>>()?.0,
            }
            Ok(())
        }

        impl Serialize for Options {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                // No `..`: a new field must get a key.
                let Options { target, $($field),* } = self.clone();
                let defaults = Options::new(target);
                let length = 1 $(+ usize::from($field != defaults.$field))*;
                let mut map = serializer.serialize_map(Some(length))?;
                map.serialize_entry("target", &Word(target))?;
                $(if $field != defaults.$field {
                    map.serialize_entry($key, &apply($field, $write))?;
                })*
                map.end()
            }
        }
    };
}

keys! {
    "entry": entry as String = Some, same;
    "stage": stage as Word<super::Stage> = |it| Some(it.0), |it| it.map(Word);
    "spec": specs as Pairs<Literal> = |it| it.convert(|it| it.0), Pairs;
    "precision": precision as Word<super::Precision> = |it| it.0, Word;
    "uniforms": uniforms as Word<super::Uniforms> = |it| it.0, Word;
    "varyings": varyings as Word<super::Varyings> = |it| it.0, Word;
    "names": names as Word<super::Naming> = |it| it.0, Word;
    "rename": renames as Pairs<String> = |it| it.0, Pairs;
    "omitVersion": omit_version as bool = same, same;
    "minify": minify as bool = same, same;
    "maxIterations": max_iterations as NonZero<u32> = |it| Some(it.get()), same;
    "denyWarnings": deny_warnings as bool = same, same;
    "flipY": flip_y as bool = same, same;
    "clipDepth": clip_depth as bool = same, same;
    "premultiply": premultiply as bool = same, same;
    "wrap": wraps as Pairs<Word<super::Wrap>> = |it| it.convert(|it| it.0), |it| Pairs(Pairs(it).convert(Word));
    "nanToZero": nan_to_zero as bool = same, same;
    "colorOutput": color_output as u32 = Some, same;
    "colorUniform": color_uniforms as Names = |it| it.0, same;
    "input": inputs as Pairs<Word<super::InputSource>> = |it| it.convert(|it| it.0), |it| Pairs(Pairs(it).convert(Word));
    "skslKind": sksl_kind as Word<super::SkslKind> = |it| it.0, Word;
}

fn same<T>(value: T) -> T {
    value
}

fn apply<T, U>(value: T, convert: impl FnOnce(T) -> U) -> U {
    convert(value)
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reading::<Options>(PhantomData))
    }
}

/// The visitor that makes a `T`.
struct Reading<T>(PhantomData<T>);

impl<'de> Visitor<'de> for Reading<Options> {
    type Value = Options;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of options, with a `target`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Options, A::Error> {
        let (mut options, mut seen) = (Options::new(Target::Es300), Vec::new());
        while let Some(key) = map.next_key::<String>()? {
            let Some(&key) = KEYS.iter().find(|known| **known == key) else {
                return Err(de::Error::custom(unknown_key(&key)));
            };
            if seen.contains(&key) {
                return Err(de::Error::custom(format!("the option `{key}` is given twice")));
            }
            seen.push(key);
            read_value(&mut options, key, &mut map)
                .map_err(|error| de::Error::custom(format!("the option `{key}` is wrong: {error}")))?;
        }
        if !seen.contains(&"target") {
            return Err(de::Error::custom(format!("the option `target` is missing: choose {}", Target::choices())));
        }
        Ok(options)
    }
}

fn unknown_key(key: &str) -> String {
    let letters = |text: &str| text.replace(['-', '_'], "").trim_end_matches('s').to_ascii_lowercase();
    let hint = match KEYS.iter().find(|known| letters(known) == letters(key)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected {}", alternatives(&mut KEYS.iter().copied())),
    };
    format!("unknown option `{}`: {hint}", key.escape_debug())
}

struct Word<T>(T);

impl<T: Keyword> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.keyword())
    }
}

impl<'de, T: Keyword> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map(Word).map_err(|_| de::Error::invalid_value(Unexpected::Str(&text), &T::choices().as_str()))
    }
}

/// An object's entries, in the order written.
struct Pairs<T>(Vec<(String, T)>);

impl<T> Pairs<T> {
    fn convert<U>(self, convert: impl Fn(T) -> U) -> Vec<(String, U)> {
        self.0.into_iter().map(|(name, value)| (name, convert(value))).collect()
    }
}

impl<T: Serialize> Serialize for Pairs<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pairs<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Reading::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reading<Pairs<T>> {
    type Value = Pairs<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a value for each name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Pairs<T>, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Pairs)
    }
}

/// A specialisation constant's value, as the text that the command line would have.
struct Literal(String);

impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reading::<Self>(PhantomData))
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Literal, E> {
            Ok(Literal(value.to_string()))
        }
    )*};
}

impl Visitor<'_> for Reading<Literal> {
    type Value = Literal;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a boolean")
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    fn visit_f64<E>(self, value: f64) -> Result<Literal, E> {
        // `to_string` would put a second printer of floats in the npm package's download.
        Ok(Literal(ryu::Buffer::new().format(value).trim_end_matches(".0").to_owned()))
    }
}

/// One name, or a list of them.
struct Names(Vec<String>);

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reading::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Reading<Names> {
    type Value = Names;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or a list of names")
    }

    fn visit_str<E>(self, name: &str) -> Result<Names, E> {
        Ok(Names(vec![name.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Names, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<_, _>>().map(Names)
    }
}
