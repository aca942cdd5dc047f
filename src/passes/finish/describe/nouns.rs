//! The one word that says what a value is about: the uniform, member, texture or function that it comes from.

use smallvec::SmallVec;

use crate::Stage;
use crate::ir::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Noun {
    /// A name of the module, as it spells it.
    Given(Name),
    /// One component of what has that name.
    Component(Name, u8),
    Word(&'static str),
    /// A nameless part of the interface, with its location or binding.
    Numbered(&'static str, u32),
    /// A nameless member of a uniform, by its index and that of the member that it is in.
    Member(Option<u32>, u32),
}

impl Noun {
    fn component(self, index: u32) -> Noun {
        if let Noun::Given(name) = self { Noun::Component(name, index as u8) } else { self }
    }

    pub fn whole(self) -> Noun {
        if let Noun::Component(name, _) = self { Noun::Given(name) } else { self }
    }

    /// In snake case, without what compilers put before a name, or the number of an HLSL semantic.
    pub fn write(self, m: &Module, text: &mut Vec<u8>) {
        match self {
            Noun::Word(word) => text.extend_from_slice(word.as_bytes()),
            Noun::Numbered(word, number) => text.extend(word.bytes().chain(itoa::Buffer::new().format(number).bytes())),
            Noun::Member(outer, index) => {
                if let Some(outer) = outer {
                    Noun::Numbered("m", outer).write(m, text);
                    text.push(b'_');
                }
                Noun::Numbered("m", index).write(m, text);
            }
            Noun::Given(name) => write_snake_case(essence(m.bytes(name)), text),
            Noun::Component(name, index) => {
                Noun::Given(name).write(m, text);
                // A second such ending would read as a longer swizzle.
                if ![&b"_x"[..], b"_y", b"_xy"].iter().any(|ending| text.ends_with(ending)) {
                    text.extend([b'_', b"xyzw"[usize::from(index)]]);
                }
            }
        }
    }
}

/// Which member a place is, unless it is the only one.
fn index_among_several(m: &Module, place: Value) -> Option<u32> {
    let Op::Member(index) = m.op(place) else { return None };
    (m.types.members(m.ty(m.source(place))).len() > 1).then_some(index)
}

/// A name without the words that tell only what kind of thing it is.
fn essence(whole: &[u8]) -> &[u8] {
    let mut own = whole.rsplit(|&byte| matches!(byte, b'.' | b':')).next().unwrap_or(whole);
    own = [&b"gl_"[..], b"SV_", b"_"].iter().find_map(|prefix| own.strip_prefix(*prefix)).unwrap_or(own);
    if whole.starts_with(b"in.var.") || whole.starts_with(b"out.var.") {
        return own.strip_suffix(b"0").unwrap_or(own);
    }
    let after = |kind: &&[u8]| own.strip_prefix(*kind).filter(|rest| matches!(rest, [b'A'..=b'Z', _, ..]));
    let before = |kind: &&[u8]| own.strip_suffix(*kind).filter(|rest| rest.len() > 1);
    let without_prefix = [&b"sampler"[..], b"texture", b"in", b"out"].iter().find_map(after);
    without_prefix.or_else(|| [&b"Sampler"[..], b"Texture", b"Attachment"].iter().find_map(before)).unwrap_or(own)
}

/// Of a fragment output: whether the name is missing, or is one that DXC or Slang give to any.
fn names_no_purpose(name: &[u8]) -> bool {
    let is_target = essence(name).eq_ignore_ascii_case(b"target");
    name.is_empty() || is_target || (name.starts_with(b"entryPointParam_") && !name.contains(&b'.'))
}

fn write_snake_case(name: &[u8], text: &mut Vec<u8>) {
    let mut follows_lower = false;
    for &byte in name {
        if std::mem::replace(&mut follows_lower, byte.is_ascii_lowercase()) && byte.is_ascii_uppercase() {
            text.push(b'_');
        }
        text.push(byte.to_ascii_lowercase());
    }
}

/// The nouns of the variables that are being named, which stand in for their whole names.
#[derive(Default)]
pub struct Nouns {
    /// Indices into `described`, counting from 1.
    slots: Arena<VariableId, u32>,
    described: SmallVec<[(VariableId, Option<Noun>); 16]>,
}

impl Nouns {
    /// Gives the variable the next slot.
    pub fn add(&mut self, m: &Module, variable: VariableId) {
        if self.described.is_empty() {
            self.slots = m.variables.table(0);
        }
        self.described.push((variable, None));
        self.slots[variable] = self.described.len() as u32;
    }

    /// `None` for a variable that has its name from the module.
    #[inline]
    pub fn slot(&self, variable: VariableId) -> Option<usize> {
        (self.slots[variable] as usize).checked_sub(1)
    }

    pub fn variable(&self, slot: usize) -> VariableId {
        self.described[slot].0
    }

    pub fn set(&mut self, slot: usize, noun: Option<Noun>) {
        self.described[slot].1 = noun;
    }

    pub fn of(&self, m: &Module, tree: Value) -> Option<Noun> {
        let given = |name: Name| (!name.is_empty()).then_some(Noun::Given(name));
        match m.op(tree) {
            _ if m[tree].constant => None,
            Op::Variable(variable) => self.of_variable(m, variable),
            Op::Member(index) => {
                let name = m.types.members(m.ty(m.source(tree)))[index as usize].name;
                if name.is_empty() && m.root(tree).is_some_and(|it| m[it].storage.is_uniform()) {
                    return Some(Noun::Member(index_among_several(m, m.source(tree)), index));
                }
                // Slang wraps matrices and arrays in a struct with this one member.
                given(name).filter(|_| m.bytes(name) != b"data").or_else(|| self.of(m, m.source(tree)))
            }
            Op::Swizzle(swizzle) if swizzle.len() == 1 && self.is_named_vector(m, m.source(tree)) => {
                self.of(m, m.source(tree)).map(|noun| noun.component(swizzle.get(0)))
            }
            Op::Load | Op::Swizzle(_) | Op::Index | Op::Texture(_) => self.of(m, m.operand(tree, 0)),
            Op::Call(callee) => given(m[callee].name),
            _ => {
                let operands = m.operands(tree).iter();
                let alike = operands.clone().filter(|&&operand| m.ty(operand) == m.ty(tree));
                let others = operands.filter(|&&operand| m.ty(operand) != m.ty(tree));
                let noun = alike.chain(others).find_map(|&operand| self.of(m, operand))?;
                Some(if m.ty(tree).width() == 1 { noun } else { noun.whole() })
            }
        }
    }

    /// Whether its noun is its own name, and not just what it was made from.
    fn is_named_vector(&self, m: &Module, tree: Value) -> bool {
        matches!(m.op(m.under_parts(tree)), Op::Variable(variable) if self.slot(variable).is_none())
    }

    pub fn of_variable(&self, m: &Module, variable: VariableId) -> Option<Noun> {
        let (Variable { name, storage, ty, .. }, Decorations { location, binding, built_in, .. }) =
            (m[variable], m.decorations(variable));
        Some(match (self.slot(variable), storage, built_in) {
            (Some(slot), ..) => return self.described[slot].1,
            (.., Some(BuiltIn::FragCoord)) => Noun::Word("pixel"),
            (.., Some(BuiltIn::Position)) => Noun::Word("position"),
            (.., Some(BuiltIn::VertexIndex)) => Noun::Word("vertex"),
            (.., Some(BuiltIn::InstanceIndex)) => Noun::Word("instance"),
            (_, Storage::Output, _) if m.stage == Stage::Fragment && names_no_purpose(m.bytes(name)) => {
                Noun::Word("color")
            }
            _ if !name.is_empty() => Noun::Given(name),
            (_, Storage::Input, _) if m.stage == Stage::Vertex => Noun::Numbered("attribute", location?),
            (_, Storage::Input | Storage::Output, _) => Noun::Numbered("varying", location?),
            (_, Storage::Counter, _) => Noun::Word("trip"),
            _ if m.types.holds(ty, Holds::OPAQUE) => Noun::Numbered("texture", binding?),
            _ if matches!(m.origin(variable), Origin::BufferBytes(_)) => Noun::Word("length"),
            _ if matches!(m.origin(variable), Origin::TextureSize(..)) => Noun::Word("size"),
            _ if storage.is_uniform() => {
                binding.map_or(Noun::Word("pushed"), |binding| Noun::Numbered("block", binding))
            }
            _ => return None,
        })
    }
}
