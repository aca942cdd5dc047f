//! Makes legal, unique identifiers out of any text.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::targets::{Emitter, Reservation};

/// WebGL 1 allows 256 characters, and a suffix may follow.
const LONGEST: usize = 200;
const RESERVED_PREFIXES: [&str; 5] = ["gl_", "GL_", "sk_", "webgl_", "_webgl_"];

/// A range in the text of a `Namespace`. The default is no name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Identifier {
    start: u32,
    end: u32,
}

impl Identifier {
    pub const NONE: Identifier = Identifier { start: 0, end: 0 };
}

#[derive(Clone, Copy, Default)]
struct Claim {
    is_taken: bool,
    /// The last suffix that was tried on this stem, and in which round.
    suffix: u32,
    round: u32,
}

#[derive(Clone)]
pub struct Namespace {
    target: &'static dyn Emitter,
    text: String,
    /// By a hash of the name and its owner. Two names with one hash only cost one of them a suffix.
    claims: FxHashMap<u64, Claim>,
    round: u32,
}

/// Whose names these are: 0 for variables, functions and types, and another number for each struct's members.
pub type Owner = u32;

/// Whether it starts with a letter, and has only letters, digits and single underscores. No branch depends on a byte.
fn is_plain(name: &str) -> bool {
    const UNDERSCORE: u8 = 1;
    const OTHER: u8 = 2;
    const CLASSES: [u8; 256] = {
        let (mut classes, mut byte) = ([OTHER; 256], 0);
        while byte < 128 {
            classes[byte] = if (byte as u8).is_ascii_alphanumeric() { 0 } else { OTHER };
            byte += 1;
        }
        classes[b'_' as usize] = UNDERSCORE;
        classes
    };
    let (faults, _) = name.bytes().fold((0, 0), |(faults, previous), byte| {
        let class = CLASSES[usize::from(byte)];
        (faults | class & (previous | OTHER), class)
    });
    faults == 0 && name.len() <= LONGEST && name.as_bytes().first().is_some_and(u8::is_ascii_alphabetic)
}

impl Namespace {
    pub fn new(target: &'static dyn Emitter, names: usize) -> Self {
        let claims = FxHashMap::with_capacity_and_hasher(names, FxBuildHasher);
        Namespace { target, text: String::with_capacity(16 * names), claims, round: 0 }
    }

    pub fn text(&self, name: Identifier) -> &str {
        &self.text[name.start as usize..name.end as usize]
    }

    /// Lets suffixes count from 1 again.
    pub fn next_round(&mut self) {
        self.round += 1;
    }

    fn key(&self, start: usize, owner: Owner) -> u64 {
        FxBuildHasher.hash_one((&self.text.as_bytes()[start..], owner))
    }

    fn finish(&self, start: usize) -> Identifier {
        Identifier { start: start as u32, end: self.text.len() as u32 }
    }

    /// Appends what is legal of `wanted`. That may be nothing.
    fn append_legal(&mut self, wanted: &str) {
        let start = self.text.len();
        if is_plain(wanted) {
            self.text.push_str(wanted);
        } else {
            self.append_words(wanted);
        }
        let name = &self.text.as_bytes()[start..];
        if let [_, _, b'_', ..] | [b'w' | b'_', ..] = name
            && let Some(prefix) = RESERVED_PREFIXES.iter().find(|prefix| name.starts_with(prefix.as_bytes()))
        {
            self.text.remove(start + prefix.len() - 1);
        }
    }

    /// Joins the runs of letters and digits with single underscores.
    fn append_words(&mut self, wanted: &str) {
        let (start, mut rest) = (self.text.len(), wanted);
        let mut is_joined = wanted.starts_with(|letter: char| letter == '_' || letter.is_ascii_digit());
        while self.text.len() < start + LONGEST {
            let (word, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphanumeric).count());
            if !word.is_empty() {
                if is_joined || word.as_bytes()[0].is_ascii_digit() {
                    self.text.push('_');
                }
                self.text.push_str(word);
                is_joined = true;
            }
            let mut letters = after.chars();
            match letters.next() {
                Some('_') if after.len() == 1 && !word.is_empty() => self.text.push('_'),
                None => break,
                _ => {}
            }
            rest = letters.as_str();
        }
        self.text.truncate(start + LONGEST);
    }

    fn is_reserved(&self, start: usize, owner: Owner) -> bool {
        let name = &self.text[start..];
        match self.target.reservation(name) {
            Reservation::Free => false,
            Reservation::Function => owner == 0 || name == "length",
            Reservation::Keyword => true,
        }
    }

    fn try_claim(&mut self, start: usize, owner: Owner) -> bool {
        !std::mem::replace(&mut self.claims.entry(self.key(start, owner)).or_default().is_taken, true)
    }

    /// `wanted`, made legal, with a suffix if it is taken. `None` if nothing of it is legal.
    pub fn claim(&mut self, wanted: &str, owner: Owner) -> Option<Identifier> {
        if wanted.is_empty() {
            return None;
        }
        let start = self.text.len();
        self.append_legal(wanted);
        if self.text.len() == start {
            return None;
        }
        if self.is_reserved(start, owner) || !self.try_claim(start, owner) {
            self.text.truncate(start + self.text[start..].trim_end_matches('_').len());
            let is_prefix =
                RESERVED_PREFIXES.iter().any(|prefix| prefix.strip_suffix('_') == Some(&self.text[start..]));
            self.text.push_str(if is_prefix { "" } else { "_" });
            self.claim_with_suffix(start, owner);
        }
        Some(self.finish(start))
    }

    /// `stem`, which is legal, with the next free number after it.
    pub fn claim_numbered(&mut self, stem: &str) -> Identifier {
        let start = self.text.len();
        self.text.push_str(stem);
        self.claim_with_suffix(start, 0);
        self.finish(start)
    }

    fn claim_with_suffix(&mut self, start: usize, owner: Owner) {
        let (stem, stem_end) = (self.key(start, owner).rotate_left(1), self.text.len());
        let mut suffix =
            self.claims.get(&stem).filter(|claim| claim.round == self.round).map_or(0, |claim| claim.suffix);
        loop {
            suffix += 1;
            self.text.truncate(stem_end);
            self.text.push_str(itoa::Buffer::new().format(suffix));
            if self.try_claim(start, owner) {
                break;
            }
        }
        self.claims.insert(stem, Claim { is_taken: false, suffix, round: self.round });
    }

    /// Exactly `name`, which is known to be legal.
    pub fn impose(&mut self, name: &str, owner: Owner) -> Identifier {
        let start = self.text.len();
        self.text.push_str(name);
        self.try_claim(start, owner);
        self.finish(start)
    }

    /// What `wanted` is once it is legal, as a number, and whether that is taken.
    pub fn probe(&mut self, wanted: &str) -> (u64, bool) {
        let start = self.text.len();
        self.append_legal(wanted);
        let key = self.key(start, 0);
        self.text.truncate(start);
        (key, self.claims.get(&key).is_some_and(|claim| claim.is_taken))
    }

    /// Frees a local's name at the end of its scope.
    pub fn release(&mut self, name: Identifier) {
        let key = FxBuildHasher.hash_one((self.text(name).as_bytes(), Owner::default()));
        self.claims.entry(key).or_default().is_taken = false;
    }

    /// A name that nothing has had, so that no local can hide it.
    pub fn claim_unused(&mut self, wanted: &str) -> Identifier {
        let start = self.text.len();
        self.text.push_str(wanted);
        while self.claims.contains_key(&self.key(start, 0)) {
            self.text.push_str("_x");
        }
        self.try_claim(start, 0);
        self.finish(start)
    }
}
