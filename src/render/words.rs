//! Reads a name as the words that it is made of, to guess what it stands for.

use heck::ToSnakeCase;

/// Common words that hold a stem by accident: `direction` is no `rect`.
const MISLEADING: [&str; 5] = ["direct", "correct", "linear", "clamp", "orange"];

/// In lower case and without digits: `inTexCoord0` is `in`, `tex` and `coord`.
pub struct Words {
    words: Vec<String>,
    joined: String,
}

impl Words {
    pub fn of(name: &str) -> Self {
        let spaced = name.to_snake_case();
        let words = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
        let words: Vec<String> = words.map(str::to_owned).collect();
        Words { joined: words.concat(), words }
    }

    pub fn is(&self, word: &str) -> bool {
        self.joined == word
    }

    /// Whether the name has one of the stems, which are separated by spaces. A stem of four letters or more may be
    /// anywhere in it; a shorter one must be a whole word, or that with an `s`.
    pub fn has(&self, stems: &str) -> bool {
        let is_word = |stem: &str| self.words.iter().any(|word| word == stem || word.strip_suffix('s') == Some(stem));
        stems.split(' ').any(|stem| if stem.len() < 4 { is_word(stem) } else { self.holds(stem) })
    }

    fn holds(&self, stem: &str) -> bool {
        let count = |part: &str| self.joined.matches(part).count();
        count(stem) > MISLEADING.into_iter().filter(|word| word.ends_with(stem)).map(count).sum()
    }
}
