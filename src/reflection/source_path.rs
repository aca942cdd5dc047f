//! Finds the part of a source variable that an emitted variable holds: its name, and how it lay in its buffer.

use super::Stride;
use crate::ir::*;

pub struct SourcePath {
    pub variable: VariableId,
    pub name: Option<String>,
    /// The arrays that were gathered on the way.
    pub strides: Vec<Stride>,
    /// What is found at the end, with its decorations.
    pub ty: Type,
    pub decorations: Decorations,
}

impl SourcePath {
    pub fn of(m: &Module, variable: VariableId) -> SourcePath {
        SourcePath::with_subscript(m, variable, "[]")
    }

    /// `subscript` follows the name of each array on the way.
    pub fn with_subscript(m: &Module, variable: VariableId, subscript: &str) -> SourcePath {
        let (variable, steps) = match m.origin(variable) {
            Origin::Part(part) => (part.source, &part.path[..]),
            _ => (variable, &[][..]),
        };
        let name = m.given_name(m[variable].name);
        let (ty, decorations) = (m[variable].ty, m.decorations(variable));
        let mut path = SourcePath { variable, name, strides: Vec::new(), ty, decorations };
        for &step in steps {
            match step {
                Step::Member(index) => {
                    path.gather(m, subscript);
                    path.enter_member(m, index as usize);
                }
                Step::Element(index) => path.enter_element(m, index),
            }
        }
        path
    }

    fn append(&mut self, text: &str) {
        self.name.iter_mut().for_each(|name| name.push_str(text));
    }

    /// Goes through any arrays, noting their strides.
    pub fn gather(&mut self, m: &Module, mark: &str) {
        while let Some((element, count)) = m.types.as_array(self.ty) {
            let layout = &m[self.decorations.layout];
            self.strides.push(Stride { count, bytes: layout.array_stride });
            (self.ty, self.decorations.layout) = (element, layout.element);
            self.append(mark);
        }
    }

    pub fn enter_element(&mut self, m: &Module, index: u32) {
        (self.ty, self.decorations.layout) =
            (m.types.part(self.ty, 0).unwrap_or(self.ty), m[self.decorations.layout].element);
        self.append(&format!("[{index}]"));
    }

    pub fn enter_member(&mut self, m: &Module, index: usize) {
        let Some(member) = m.types.members(self.ty).get(index) else { return };
        (self.ty, self.decorations) =
            (member.ty, m[self.decorations.layout].members.get(index).copied().unwrap_or_default());
        self.name = member_path(self.name.as_deref(), &m.text(member.name));
    }
}

/// `outer.member`, or as much of it as has a name.
pub fn member_path(outer: Option<&str>, member: &str) -> Option<String> {
    match outer {
        _ if member.is_empty() => None,
        Some(outer) => Some([outer, ".", member].concat()),
        None => Some(member.to_owned()),
    }
}
