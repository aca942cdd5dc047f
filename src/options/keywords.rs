//! The words for the options' values, which the command line, JSON and `FromStr` share.

use std::fmt;
use std::str::FromStr;

use super::{InputSource, Naming, Precision, SkslKind, Stage, Target, Uniforms, Varyings, Wrap};
use crate::{Code, Error};

/// An option's value that is written as one word. Parsing ignores letter case.
pub trait Keyword: Copy + PartialEq + fmt::Display + FromStr<Err = Error> + Send + Sync + 'static {
    /// Each value, with its word and the others that mean the same.
    const SPELLINGS: &'static [(Self, &'static str, &'static [&'static str])];

    /// The word for this value.
    fn keyword(self) -> &'static str;

    /// The words as a phrase: `` `clamp`, `repeat` or `tile` ``.
    fn choices() -> String {
        alternatives(&mut Self::SPELLINGS.iter().map(|&(_, word, _)| word))
    }
}

pub(super) fn alternatives(words: &mut dyn Iterator<Item = &str>) -> String {
    let words: Vec<_> = words.map(|word| format!("`{word}`")).collect();
    match &words[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => words.concat(),
    }
}

fn parse<T: Keyword>(noun: &str, text: &str) -> Result<T, Error> {
    let fits = |word: &&str| word.eq_ignore_ascii_case(text);
    match T::SPELLINGS.iter().find(|(_, word, aliases)| fits(word) || aliases.iter().any(fits)) {
        Some(&(value, ..)) => Ok(value),
        None => Err(Error::new(Code::BadOption, format!("unknown {noun} `{}`", text.escape_debug()))
            .with_help(format!("choose {}", T::choices()))),
    }
}

macro_rules! keywords {
    ($($type:ident, $noun:literal: $($variant:ident = $word:literal $(| $alias:literal)*),+;)*) => {$(
        impl Keyword for $type {
            const SPELLINGS: &'static [(Self, &'static str, &'static [&'static str])] =
                &[$((Self::$variant, $word, &[$($alias),*])),+];

            fn keyword(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.keyword())
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                parse($noun, text)
            }
        }
    )*};
}

keywords! {
    Target, "target":
        Es100 = "es100" | "webgl1", Es300 = "es300" | "webgl2", Sksl = "sksl", Agsl = "agsl", Sksl300 = "sksl300";
    Stage, "stage": Vertex = "vertex" | "vert", Fragment = "fragment" | "frag";
    Precision, "precision": High = "highp", Medium = "mediump", Source = "source";
    Uniforms, "style of uniforms": Auto = "auto", Plain = "plain";
    Varyings, "naming of varyings": Name = "name", Location = "location";
    Naming, "naming": Source = "source", Clean = "clean";
    InputSource, "source of an input": Uv = "uv", Coord = "coord", Uniform = "uniform";
    Wrap, "wrap mode": Clamp = "clamp", Repeat = "repeat", Tile = "tile";
    SkslKind, "kind of effect": Shader = "shader", ColorFilter = "color-filter" | "colour-filter", Blender = "blender";
}
