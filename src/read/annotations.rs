//! Names and decorations. They come before what they describe, so each id keeps a linked list of the instructions
//! about it, and they are decoded only if something asks.

use rspirv::spirv::{self, Decoration};

use super::stream::{Instruction, append_string};
use super::{RELAXED_PRECISION, Reader};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::{Code, Error};

const MOST_GROUP_NOTES: usize = 64;

#[derive(Clone, Copy)]
pub struct Note<'a> {
    is_name: bool,
    member: Option<u32>,
    /// The name, or the decoration and its operands.
    words: &'a [u32],
    /// The id's note before this one, counting from 1.
    previous: u32,
}

/// Everything said about an id or a member.
#[derive(Clone, Copy, Default)]
pub struct Annotations {
    pub name: Name,
    pub decorations: Decorations,
    pub array_stride: u32,
    pub spec_id: Option<u32>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub(super) fn annotate(&mut self, inst: Instruction<'a>, is_name: bool) -> Result<()> {
        let ([id], words) = inst.split()?;
        self.add_note(id, Note { is_name, member: None, words, previous: 0 })
    }

    #[inline(always)]
    pub(super) fn annotate_member(&mut self, inst: Instruction<'a>, is_name: bool) -> Result<()> {
        let ([id, member], words) = inst.split()?;
        self.add_note(id, Note { is_name, member: Some(member), words, previous: 0 })
    }

    #[cold]
    pub(super) fn apply_group(&mut self, inst: Instruction<'a>) -> Result<()> {
        let ([group], targets) = inst.split()?;
        let notes: Vec<Note> = self.notes_of(group).take(MOST_GROUP_NOTES + 1).filter(|note| !note.is_name).collect();
        if notes.len() > MOST_GROUP_NOTES || self.notes.len() + notes.len() * targets.len() > 4 * self.words.len() {
            let message =
                format!("decoration groups are past the limit of {MOST_GROUP_NOTES} decorations, or 4 a word");
            return Err(Error::new(Code::Limit, message).with_help("run `spirv-opt --flatten-decorations`"));
        }
        for target in targets.chunks_exact(if inst.op == spirv::Op::GroupDecorate { 1 } else { 2 }) {
            for &note in &notes {
                self.add_note(target[0], Note { member: target.get(1).copied(), ..note })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_note(&mut self, id: u32, note: Note<'a>) -> Result<()> {
        let previous = std::mem::replace(&mut self.ids.slot(id)?.last_note, self.notes.len() as u32 + 1);
        self.notes.push(Note { previous, ..note });
        Ok(())
    }

    fn note(&self, number: u32) -> Option<Note<'a>> {
        self.notes.get((number as usize).checked_sub(1)?).copied()
    }

    fn notes_of(&self, id: u32) -> impl Iterator<Item = Note<'a>> + '_ {
        std::iter::successors(self.note(self.ids.get(id).last_note), |note| self.note(note.previous))
    }

    /// All that matters of a function, a local or a value: its name, and whether medium precision is enough.
    #[inline]
    pub(super) fn name_and_relaxed(&mut self, id: u32) -> Result<(Name, bool)> {
        let (mut name, mut relaxed, mut next) = (Name::default(), false, self.ids.get(id).last_note);
        while let Some(note) = self.note(next) {
            next = note.previous;
            if note.is_name && note.member.is_none() {
                name = self.m.written_name(|text| append_string(text, note.words))?;
            } else {
                relaxed |= self.follows_precision && note.words.first() == Some(&RELAXED_PRECISION);
            }
        }
        Ok((name, relaxed))
    }

    /// No target has `precise`. One warning is enough.
    pub(super) fn warn_if_precise(&mut self, id: u32, value: Value) {
        let is_precise = |note: Note| !note.is_name && note.words == [Decoration::NoContraction as u32];
        if self.m.ty(value).is(Scalar::Float) && self.notes_of(id).any(is_precise) && self.m.warnings.is_empty() {
            let message = "no target has `precise`, so the driver may fuse or reorder this arithmetic";
            self.m.warn(Code::DroppedPrecise, self.m.at, message);
        }
    }

    #[inline(always)]
    pub(super) fn annotations(&mut self, id: u32) -> Result<Annotations> {
        let mut own = Annotations::default();
        self.decode(id, &mut own, &mut [])?;
        Ok(own)
    }

    /// Fills in what is said about an id and about its members.
    pub(super) fn decode(&mut self, id: u32, own: &mut Annotations, members: &mut [Annotations]) -> Result<()> {
        let mut next = self.ids.get(id).last_note;
        while let Some(note) = self.note(next) {
            next = note.previous;
            let Some(about) = note.member.map_or(Some(&mut *own), |member| members.get_mut(member as usize)) else {
                continue;
            };
            match note.words {
                _ if note.is_name => about.name = self.m.written_name(|text| append_string(text, note.words))?,
                [decoration, rest @ ..] => self.decorate(about, *decoration, rest.first().copied()),
                [] => return Err(Error::invalid("a decoration is missing its kind")),
            }
        }
        Ok(())
    }

    fn decorate(&self, about: &mut Annotations, decoration: u32, operand: Option<u32>) {
        let decorations = &mut about.decorations;
        let number = operand.unwrap_or(0);
        match Decoration::from_u32(decoration) {
            Some(Decoration::Location) => decorations.location = operand,
            Some(Decoration::Component) => decorations.component = number,
            Some(Decoration::DescriptorSet) => decorations.set = operand,
            Some(Decoration::Binding) => decorations.binding = operand,
            Some(Decoration::Offset) => decorations.offset = operand,
            Some(Decoration::MatrixStride) => decorations.matrix_stride = number,
            Some(Decoration::BuiltIn) => decorations.built_in = Some(self.built_in(number)),
            Some(Decoration::ArrayStride) => about.array_stride = number,
            Some(Decoration::SpecId) => about.spec_id = operand,
            Some(Decoration::Index) if number != 0 => decorations.qualifiers |= Qualifiers::SECOND_SOURCE,
            Some(Decoration::Flat) => decorations.qualifiers |= Qualifiers::FLAT,
            Some(Decoration::Centroid) => decorations.qualifiers |= Qualifiers::CENTROID,
            Some(Decoration::NoPerspective) => decorations.qualifiers |= Qualifiers::NO_PERSPECTIVE,
            Some(Decoration::Sample | Decoration::PerVertexKHR) => decorations.qualifiers |= Qualifiers::SAMPLE,
            Some(Decoration::Invariant) => decorations.qualifiers |= Qualifiers::INVARIANT,
            Some(Decoration::RowMajor) => decorations.qualifiers |= Qualifiers::ROW_MAJOR,
            Some(Decoration::BufferBlock) => decorations.qualifiers |= Qualifiers::STORAGE_BUFFER,
            Some(Decoration::RelaxedPrecision) if self.follows_precision => {
                decorations.qualifiers |= Qualifiers::RELAXED
            }
            // The others are hints, or belong to things that are refused where they are used.
            _ => {}
        }
    }

    fn built_in(&self, number: u32) -> BuiltIn {
        match spirv::BuiltIn::from_u32(number) {
            Some(spirv::BuiltIn::Position) => BuiltIn::Position,
            Some(spirv::BuiltIn::PointSize) => BuiltIn::PointSize,
            Some(spirv::BuiltIn::ClipDistance) if !self.preamble.clips => BuiltIn::Ignored,
            Some(spirv::BuiltIn::CullDistance) if !self.preamble.culls => BuiltIn::Ignored,
            Some(spirv::BuiltIn::ClipDistance) => BuiltIn::ClipDistance,
            Some(spirv::BuiltIn::BaseVertex) => BuiltIn::Draw(Draw::BaseVertex),
            Some(spirv::BuiltIn::BaseInstance) => BuiltIn::Draw(Draw::BaseInstance),
            Some(spirv::BuiltIn::DrawIndex) => BuiltIn::Draw(Draw::DrawIndex),
            Some(spirv::BuiltIn::ViewIndex) => BuiltIn::Draw(Draw::ViewIndex),
            Some(spirv::BuiltIn::VertexIndex | spirv::BuiltIn::VertexId) => BuiltIn::VertexIndex,
            Some(spirv::BuiltIn::InstanceIndex | spirv::BuiltIn::InstanceId) => BuiltIn::InstanceIndex,
            Some(spirv::BuiltIn::FragCoord) => BuiltIn::FragCoord,
            Some(spirv::BuiltIn::PointCoord) => BuiltIn::PointCoord,
            Some(spirv::BuiltIn::FrontFacing) => BuiltIn::FrontFacing,
            Some(spirv::BuiltIn::FragDepth) => BuiltIn::FragDepth,
            _ => BuiltIn::Other(number),
        }
    }
}
