//! Changes to a body that wait until the end, so that positions stay valid.

use crate::ir::*;

pub struct Edits {
    /// What goes before the statement at a position.
    insertions: Vec<(u32, Stmt)>,
    pub dropped: Vec<bool>,
}

impl Edits {
    pub fn new(statements: usize) -> Edits {
        Edits { insertions: Vec::new(), dropped: vec![false; statements] }
    }

    pub fn insert(&mut self, position: u32, code: &[Stmt]) {
        self.insertions.extend(code.iter().map(|&stmt| (position, stmt)));
    }

    pub fn apply(mut self, m: &mut Module, body: &[Stmt]) {
        self.insertions.sort_by_key(|&(position, _)| position);
        let mut insertions = self.insertions.into_iter().peekable();
        let mut emit = |stmt| {
            if let Some(stmt) = m.refreshed(stmt) {
                m.push(stmt);
            }
        };
        for (position, &stmt) in (0u32..).zip(body) {
            while let Some((_, inserted)) = insertions.next_if(|&(before, _)| before == position) {
                emit(inserted);
            }
            if !self.dropped[position as usize] {
                emit(stmt);
            }
        }
        insertions.for_each(|(_, stmt)| emit(stmt));
    }
}
