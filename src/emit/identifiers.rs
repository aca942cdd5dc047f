//! Makes legal, unique identifiers out of any text.

use std::ops::Range;

use nohash_hasher::{BuildNoHashHasher, IntMap};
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

#[derive(Clone, Copy, Default)]
struct Entry {
    claim: Claim,
    suffix: Suffix,
}

#[derive(Clone)]
pub struct Namespace {
    target: &'static dyn Emitter,
    text: Text,
    /// By a hash of the name and its owner. Two names with one hash only cost one of them a suffix.
    entries: IntMap<Fingerprint, Entry>,
    /// The serial numbers of the open scopes, from the global one inwards.
    scopes: SmallVec<[u32; 8]>,
    scopes_opened: u32,
}

/// Whose names these are: 0 for variables, functions and types, and another number for each struct's members.
pub type Owner = u32;

/// A hash of a name. It takes a byte at a time, so that one loop can copy, check and hash.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

impl nohash_hasher::IsEnabled for Fingerprint {}

impl Fingerprint {
    /// The last byte is not mixed, so that `t120` to `t129` are neighbours in a table too large for the cache. It also
    /// goes into the top seven bits, by which the table tells neighbours apart.
    #[inline]
    fn with(self, number: impl Into<u64>) -> Fingerprint {
        let (mixed, number) = (self.0.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26), number.into());
        Fingerprint(mixed.wrapping_add(number | number << 57))
    }

    fn followed_by(self, text: &[u8]) -> Fingerprint {
        text.iter().fold(self, |so_far, &byte| so_far.with(byte))
    }

    fn of(owner: Owner) -> Fingerprint {
        Fingerprint(1).with(owner)
    }
}

/// A letter or digit stays, and any other byte becomes an underscore.
const LEGAL_BYTES: [u8; 256] = {
    let (mut bytes, mut byte) = ([b'_'; 256], 0u8);
    while byte < 128 {
        if byte.is_ascii_alphanumeric() {
            bytes[byte as usize] = byte;
        }
        byte += 1;
    }
    bytes
};

impl Namespace {
    pub fn new(target: &'static dyn Emitter, names: usize) -> Self {
        Namespace {
            target,
            text: Text::with_capacity(16 * names),
            entries: IntMap::with_capacity_and_hasher(names, BuildNoHashHasher::default()),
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

    fn key(&self, start: usize, owner: Owner) -> Fingerprint {
        Fingerprint::of(owner).followed_by(&self.text[start..])
    }

    fn finish(&self, start: usize) -> Identifier {
        Identifier { start: start as u32, end: self.text.len() as u32 }
    }

    /// Appends what is legal of `wanted`. That may be nothing.
    #[inline]
    fn append_legal(&mut self, wanted: &[u8], owner: Owner) -> Fingerprint {
        let start = self.text.len();
        let reserved_prefix = |name: &[u8]| RESERVED_PREFIXES.into_iter().find(|prefix| name.starts_with(prefix));
        if let Some(key) = self.append_plain(wanted, owner).filter(|_| reserved_prefix(&self.text[start..]).is_none()) {
            return key;
        }
        self.text.truncate(start);
        self.append_words(wanted);
        if let Some(prefix) = reserved_prefix(&self.text[start..]) {
            self.text.remove(start + prefix.len() - 1);
        }
        self.key(start, owner)
    }

    /// The quick way, with no branch for each byte, for a name whose words have one character between them.
    #[inline]
    fn append_plain(&mut self, wanted: &[u8], owner: Owner) -> Option<Fingerprint> {
        let is_kept = |byte: u8| LEGAL_BYTES[usize::from(byte)] == byte;
        let (first, last) = (*wanted.first()?, *wanted.last()?);
        if !is_kept(first) || first.is_ascii_digit() || !is_kept(last) || wanted == b"_" || wanted.len() > LONGEST {
            return None;
        }
        let (mut key, mut in_gap, mut has_wide_gap) = (Fingerprint::of(owner), false, false);
        self.text.extend(wanted.iter().map(|&byte| {
            let byte = LEGAL_BYTES[usize::from(byte)];
            (key, has_wide_gap, in_gap) = (key.with(byte), has_wide_gap | (in_gap & (byte == b'_')), byte == b'_');
            byte
        }));
        (!has_wide_gap).then_some(key)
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
            Reservation::Free | Reservation::Overload => false,
            Reservation::Function => owner == 0 || name == b"length",
            Reservation::Keyword => true,
        }
    }

    fn try_claim(&mut self, key: Fingerprint) -> bool {
        let (scopes, claim) = (&self.scopes[..], &mut self.entries.entry(key).or_default().claim);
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
        let key = self.append_legal(wanted, owner);
        if self.text.len() == start {
            return None;
        }
        if self.is_reserved(start, owner) || !self.try_claim(key) {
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
            self.entries.get(&stem).filter(|it| it.suffix.function == function).map_or(0, |it| it.suffix.last);
        loop {
            last += 1;
            self.text.truncate(stem_end);
            self.text.put_number(last);
            if self.try_claim(stem.followed_by(&self.text[stem_end..])) {
                break;
            }
        }
        self.entries.entry(stem).or_default().suffix = Suffix { last, function };
    }

    /// What Skia's GPU back end makes of a global's name, in parts. It puts `u` before a uniform's that has none, and
    /// `x` after a last underscore.
    pub fn as_renamed(name: &[u8], is_uniform: bool) -> [&[u8]; 3] {
        let before: &[u8] = if is_uniform && !name.starts_with(b"u") { b"u" } else { b"" };
        [before, name, if name.ends_with(b"_") { b"x" } else { b"" }]
    }

    /// Claims that, if it is free.
    pub fn claim_as_renamed(&mut self, name: Identifier, is_uniform: bool) -> bool {
        let [before, bytes, after] = Self::as_renamed(self.bytes(name), is_uniform);
        self.try_claim(Fingerprint::of(Owner::MAX).followed_by(before).followed_by(bytes).followed_by(after))
    }

    pub fn is_overload(&self, name: Identifier) -> bool {
        self.target.reservation(self.bytes(name)) == Reservation::Overload
    }

    /// Exactly `name`, which is known to be legal.
    #[inline]
    pub fn impose(&mut self, name: &str, owner: Owner) -> Identifier {
        let start = self.text.len();
        self.text.put(name);
        self.try_claim(self.key(start, owner));
        self.finish(start)
    }

    /// Of what `wanted` is once it is legal.
    pub fn fingerprint(&mut self, wanted: &[u8]) -> Fingerprint {
        let start = self.text.len();
        let key = self.append_legal(wanted, 0);
        self.text.truncate(start);
        key
    }

    pub fn is_taken(&self, fingerprint: Fingerprint) -> bool {
        self.entries.get(&fingerprint).is_some_and(|entry| entry.claim.holds(&self.scopes))
    }

    /// A name that nothing has had, so that no local can hide it.
    pub fn claim_unused(&mut self, wanted: &str) -> Identifier {
        let start = self.text.len();
        self.text.put(wanted);
        while self.entries.contains_key(&self.key(start, 0)) {
            self.text.put("_x");
        }
        self.try_claim(self.key(start, 0));
        self.finish(start)
    }
}
