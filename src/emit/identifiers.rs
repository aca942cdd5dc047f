//! Makes legal, unique identifiers out of any text.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use smallvec::{SmallVec, smallvec};

use super::text::Text;
use crate::targets::{Emitter, Reservation};

/// WebGL 1 allows 256 characters, and a suffix may follow.
const LONGEST: usize = 200;
const RESERVED_PREFIXES: [&[u8]; 5] = [b"gl_", b"GL_", b"sk_", b"webgl_", b"_webgl_"];

/// A range in the text of a `Namespace`. The default is no name.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Identifier {
    start: u32,
    end: u32,
}

impl Identifier {
    pub const NONE: Identifier = Identifier { start: 0, end: 0 };

    fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Which scope has a name: the `serial`th to be opened, with `depth` others around it. It is free once that is closed.
#[derive(Clone, Copy, Default)]
struct Claim {
    depth: u32,
    serial: u32,
}

impl Claim {
    fn holds(self, open_scopes: &[u32]) -> bool {
        open_scopes.get(self.depth as usize) == Some(&self.serial)
    }
}

/// The last suffix that was tried on a stem, and in which function's scope.
#[derive(Clone, Copy, Default)]
struct Suffix {
    last: u32,
    function: u32,
}

#[derive(Clone)]
pub struct Namespace {
    target: &'static dyn Emitter,
    text: Text,
    /// By a hash of the name and its owner. Two names with one hash only cost one of them a suffix.
    claims: FxHashMap<u64, Claim>,
    suffixes: FxHashMap<u64, Suffix>,
    /// The serial numbers of the open scopes, from the global one inwards.
    scopes: SmallVec<[u32; 8]>,
    scopes_opened: u32,
}

/// Whose names these are: 0 for variables, functions and types, and another number for each struct's members.
pub type Owner = u32;

/// Whether it starts with a letter, and has only letters, digits and single underscores. No branch depends on a byte.
fn is_plain(name: &[u8]) -> bool {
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
    let (faults, _) = name.iter().fold((0, 0), |(faults, previous), &byte| {
        let class = CLASSES[usize::from(byte)];
        (faults | class & (previous | OTHER), class)
    });
    faults == 0 && name.len() <= LONGEST && name.first().is_some_and(u8::is_ascii_alphabetic)
}

impl Namespace {
    pub fn new(target: &'static dyn Emitter, names: usize) -> Self {
        Namespace {
            target,
            text: Text::with_capacity(16 * names),
            claims: FxHashMap::with_capacity_and_hasher(names, FxBuildHasher),
            suffixes: FxHashMap::default(),
            scopes: smallvec![1],
            scopes_opened: 1,
        }
    }

    pub fn bytes(&self, name: Identifier) -> &[u8] {
        &self.text[name.range()]
    }

    pub fn text(&self, name: Identifier) -> &str {
        str::from_utf8(self.bytes(name)).unwrap_or_default()
    }

    #[inline]
    pub fn copy_to(&self, out: &mut Text, name: Identifier) {
        out.put_part(&self.text, name.range());
    }

    /// Lets `copy_to` take the quick way for the latest names too.
    pub fn pad(&mut self) {
        self.text.extend_from_slice(&[0; super::text::CHUNK]);
    }

    pub fn open_scope(&mut self) {
        self.scopes_opened += 1;
        self.scopes.push(self.scopes_opened);
    }

    pub fn close_scope(&mut self) {
        self.scopes.pop();
    }

    #[inline]
    fn key(&self, start: usize, owner: Owner) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(&self.text[start..]);
        hasher.write_u32(owner);
        hasher.finish()
    }

    fn finish(&self, start: usize) -> Identifier {
        Identifier { start: start as u32, end: self.text.len() as u32 }
    }

    /// Appends what is legal of `wanted`. That may be nothing.
    #[inline]
    fn append_legal(&mut self, wanted: &[u8]) {
        let start = self.text.len();
        if is_plain(wanted) {
            self.text.extend_from_slice(wanted);
        } else {
            self.append_words(wanted);
        }
        let name = &self.text[start..];
        if let [_, _, b'_', ..] | [b'w' | b'_', ..] = name
            && let Some(prefix) = RESERVED_PREFIXES.iter().find(|prefix| name.starts_with(prefix))
        {
            self.text.remove(start + prefix.len() - 1);
        }
    }

    /// Joins the runs of letters and digits with single underscores.
    fn append_words(&mut self, wanted: &[u8]) {
        let start = self.text.len();
        let mut is_joined = matches!(wanted, [b'_', ..]);
        for word in wanted.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).take(LONGEST) {
            if std::mem::replace(&mut is_joined, true) || word[0].is_ascii_digit() {
                self.text.push(b'_');
            }
            self.text.extend_from_slice(word);
        }
        if matches!(wanted, [.., last, b'_'] if last.is_ascii_alphanumeric()) {
            self.text.push(b'_');
        }
        self.text.truncate(start + LONGEST);
    }

    fn is_reserved(&self, start: usize, owner: Owner) -> bool {
        let name = &self.text[start..];
        match self.target.reservation(name) {
            Reservation::Free => false,
            Reservation::Function => owner == 0 || name == b"length",
            Reservation::Keyword => true,
        }
    }

    fn try_claim(&mut self, start: usize, owner: Owner) -> bool {
        let (scopes, claim) = (&self.scopes[..], self.claims.entry(self.key(start, owner)).or_default());
        let is_free = !claim.holds(scopes);
        if is_free {
            *claim = Claim { depth: scopes.len() as u32 - 1, serial: scopes[scopes.len() - 1] };
        }
        is_free
    }

    /// `wanted`, made legal, with a suffix if it is taken. `None` if nothing of it is legal.
    pub fn claim(&mut self, wanted: &[u8], owner: Owner) -> Option<Identifier> {
        if wanted.is_empty() {
            return None;
        }
        let start = self.text.len();
        self.append_legal(wanted);
        if self.text.len() == start {
            return None;
        }
        if self.is_reserved(start, owner) || !self.try_claim(start, owner) {
            self.text.pop_if(|last| *last == b'_');
            if !RESERVED_PREFIXES.iter().any(|prefix| prefix.strip_suffix(b"_") == Some(&self.text[start..])) {
                self.text.push(b'_');
            }
            self.claim_with_suffix(start, owner);
        }
        Some(self.finish(start))
    }

    /// `stem`, which is legal, with the next free number after it.
    #[inline]
    pub fn claim_numbered(&mut self, stem: &str) -> Identifier {
        let start = self.text.len();
        self.text.put(stem);
        self.claim_with_suffix(start, 0);
        self.finish(start)
    }

    /// Suffixes count from 1 again in each function.
    fn claim_with_suffix(&mut self, start: usize, owner: Owner) {
        let (stem, stem_end) = (self.key(start, owner), self.text.len());
        let function = self.scopes.get(1).copied().unwrap_or_default();
        let mut last =
            self.suffixes.get(&stem).filter(|suffix| suffix.function == function).map_or(0, |suffix| suffix.last);
        loop {
            last += 1;
            self.text.truncate(stem_end);
            self.text.put_number(last);
            if self.try_claim(start, owner) {
                break;
            }
        }
        self.suffixes.insert(stem, Suffix { last, function });
    }

    /// Exactly `name`, which is known to be legal.
    #[inline]
    pub fn impose(&mut self, name: &str, owner: Owner) -> Identifier {
        let start = self.text.len();
        self.text.put(name);
        self.try_claim(start, owner);
        self.finish(start)
    }

    /// What `wanted` is once it is legal, as a number.
    pub fn fingerprint(&mut self, wanted: &[u8]) -> u64 {
        let start = self.text.len();
        self.append_legal(wanted);
        let key = self.key(start, 0);
        self.text.truncate(start);
        key
    }

    pub fn is_taken(&self, fingerprint: u64) -> bool {
        self.claims.get(&fingerprint).is_some_and(|claim| claim.holds(&self.scopes))
    }

    /// A name that nothing has had, so that no local can hide it.
    pub fn claim_unused(&mut self, wanted: &str) -> Identifier {
        let start = self.text.len();
        self.text.put(wanted);
        while self.claims.contains_key(&self.key(start, 0)) {
            self.text.put("_x");
        }
        self.try_claim(start, 0);
        self.finish(start)
    }
}
