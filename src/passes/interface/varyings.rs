//! Splits inputs and outputs until each is a scalar, a vector, a matrix or a plain array with a location of its own.

use smallvec::SmallVec;

use super::pieces::{Leaf, Pieces, Splits, redirect};
use super::wrapper::Wrapper;
use super::{interface_variable, part_of};
use crate::Stage;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

struct Splitter<'a> {
    m: &'a mut Module,
    profile: &'a Profile,
    source: VariableId,
    path: SmallVec<[Step; 2]>,
    next_location: Option<u32>,
    made: SmallVec<[VariableId; 8]>,
    /// Some piece is an element or a column, which `Pieces` cannot describe.
    splits_elements: bool,
}

/// Returns whether copies were made.
pub fn split_stage_variables(m: &mut Module, profile: &Profile) -> Result<bool> {
    let (mut splits, mut wrapper) = (Splits::default(), Wrapper::default());
    let mut initializers = Vec::new();
    for &variable in &m.take_globals() {
        let Variable { ty, storage, name, place, .. } = m[variable];
        if let Some(value) = m[variable].initializer.take_if(|_| storage == Storage::Output) {
            initializers.push(Stmt::Store(place, value));
            m[variable].may_be_used = true;
        }
        if !matches!(storage, Storage::Input | Storage::Output)
            || is_declarable(m, profile, variable, ty, m.built_in(variable))
        {
            m.globals.push(variable);
            continue;
        }
        m.at = m[place].at;
        let decorations = m.decorations(variable);
        let (path, next_location) = (SmallVec::new(), decorations.location);
        let mut splitter = Splitter {
            m,
            profile,
            source: variable,
            path,
            next_location,
            made: SmallVec::new(),
            splits_elements: false,
        };
        let own_name = if splitter.m.types.as_struct(ty).is_some() { Name::default() } else { name };
        let pieces = splitter.split(ty, own_name, decorations)?;
        let Splitter { made, splits_elements, .. } = splitter;
        if splits_elements {
            copy_through_stand_in(m, &mut wrapper, variable, &made);
        } else {
            made.iter().for_each(|&piece| m[piece].may_be_used = false);
            *splits.entry(variable) = Some(pieces);
        }
        m.globals.extend_from_slice(&made);
    }
    m.prepend_to_entry(&initializers);
    if splits.len() > 0 {
        redirect(m, &splits)?;
    }
    Ok(wrapper.apply(m))
}

fn is_declarable(m: &Module, profile: &Profile, variable: VariableId, ty: Type, built_in: Option<BuiltIn>) -> bool {
    if built_in.is_some() || ty.width() > 0 {
        return true;
    }
    let is_attribute = m.stage == Stage::Vertex && m[variable].storage == Storage::Input;
    let is_colour = m.stage == Stage::Fragment && m[variable].storage == Storage::Output;
    let mut lacking = Holds::STRUCT | Holds::NESTED_ARRAY;
    lacking.set(Holds::NON_SQUARE, !profile.non_square_matrices);
    lacking.set(Holds::INTEGER, !profile.modern_interface && profile.pipeline);
    lacking.set(Holds::ARRAY, is_attribute || (is_colour && !profile.modern_interface));
    lacking.set(Holds::MATRIX, is_colour);
    !m.types.holds(ty, lacking)
}

pub fn locations(m: &Module, ty: Type) -> u32 {
    match m.types.kind(ty) {
        Kind::Array(element, length) => length.saturating_mul(locations(m, element)),
        Kind::Matrix(columns, _) => columns,
        _ => 1,
    }
}

impl Splitter<'_> {
    fn split(&mut self, ty: Type, name: Name, decorations: Decorations) -> Result<Pieces> {
        if is_declarable(self.m, self.profile, self.source, ty, decorations.built_in) {
            return Ok(Pieces::Leaf(self.leaf(ty, name, decorations)));
        }
        let count = self.m.types.part_count(ty);
        self.m.afford(count as usize * 8 * (1 + self.path.len()))?;
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let layout = &self.m[decorations.layout];
            let (step, inner, name) = match self.m.types.members(ty).get(index as usize) {
                Some(&member) => {
                    let mut own = layout.members.get(index as usize).copied().unwrap_or_default();
                    own.qualifiers |= decorations.qualifiers;
                    self.next_location = own.location.or(self.next_location);
                    (Step::Member(index), own, self.m.member_name(name, member.name, index as usize))
                }
                None => {
                    let inner = Decorations { layout: layout.element, ..decorations };
                    self.splits_elements = true;
                    (
                        Step::Element(index),
                        inner,
                        if name.is_empty() { name } else { self.m.suffixed(name, format_args!("_{index}")) },
                    )
                }
            };
            self.path.push(step);
            parts.push(self.split(self.m.types.part(ty, index).unwrap_or(ty), name, inner)?);
            self.path.pop();
        }
        Ok(Pieces::Struct(parts))
    }

    fn leaf(&mut self, ty: Type, name: Name, mut decorations: Decorations) -> Leaf {
        if decorations.built_in.is_none() {
            decorations.location = self.next_location;
            self.next_location = self.next_location.map(|location| location.saturating_add(locations(self.m, ty)));
        }
        let origin = Origin::Part(part_of(self.m, self.source, &self.path));
        let variable = interface_variable(self.m, name, ty, self.m[self.source].storage, decorations, origin);
        self.m[variable].relaxed = decorations.qualifiers.contains(Qualifiers::RELAXED);
        self.made.push(variable);
        Leaf { variable, ty, row_major: false, as_vectors: false }
    }
}

fn copy_through_stand_in(m: &mut Module, wrapper: &mut Wrapper, variable: VariableId, leaves: &[VariableId]) {
    let whole = wrapper.stand_in(m, variable, m[variable].name);
    for &leaf in leaves {
        let part = |m: &mut Module| {
            let steps = part_of(m, leaf, &[]).path;
            steps.iter().fold(whole, |outer, &(Step::Member(index) | Step::Element(index))| m.part(outer, index))
        };
        if m[variable].storage == Storage::Input {
            wrapper.before(m, |m| {
                let (place, value) = (part(m), m.read(leaf));
                m.store(place, value);
            });
        } else {
            wrapper.after(m, |m| {
                let place = part(m);
                let value = m.load(place);
                m.write(leaf, value);
            });
        }
    }
}
