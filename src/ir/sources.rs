//! Where the contents of each variable come from.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::known_bits::Facts;
use super::*;

#[derive(Clone, Debug, Default)]
pub(super) enum Source {
    #[default]
    Unknown,
    /// Every value that is ever stored in the variable or passed for it.
    Values(SmallVec<[Value; 2]>),
    Counter(CounterId),
}

/// Where the contents of each variable come from, wherever in the program that is.
pub struct Sources {
    pub(super) of: Arena<VariableId, Source>,
    /// Bounds the work of one question, whatever the shape of the expression.
    pub(super) fuel: Cell<u32>,
    /// What was known of integers before they were lowered to arithmetic that hides it.
    pub(super) facts: FxHashMap<Value, Facts>,
}

const MOST_SOURCES: usize = 8;

impl Sources {
    pub fn new(m: &Module) -> Sources {
        let mut of = Arena::with_capacity(m.variables.len());
        for variable in m.variables.iter() {
            let known =
                matches!(variable.storage, Storage::Local | Storage::Parameter | Storage::Private | Storage::Constant);
            of.push(match variable.initializer {
                _ if !known => Source::Unknown,
                Some(value) => Source::Values(smallvec![value]),
                None => Source::Values(SmallVec::new()),
            });
        }
        let mut sources = Sources { of, fuel: Cell::new(0), facts: FxHashMap::default() };
        for stmt in m.statements() {
            match stmt {
                // This is never printed, so the consumer may find the variable constant.
                Stmt::Store(place, value) if m.op(value) == Op::Load && m.source(value) == place => {}
                Stmt::Store(place, value) => sources.note(m.root(place), Some(value)),
                Stmt::For(_, id) => sources.of[m[id].variable] = Source::Counter(id),
                Stmt::Let(call) => {
                    let Op::Call(callee) = m.op(call) else { continue };
                    for (&parameter, &argument) in m[callee].parameters.iter().zip(m.operands(call)) {
                        sources.note(Some(parameter), Some(argument));
                        sources.note(m.root(argument), None);
                    }
                }
                _ => {}
            }
        }
        sources
    }

    fn note(&mut self, variable: Option<VariableId>, value: Option<Value>) {
        let Some(variable) = variable else { return };
        match (&mut self.of[variable], value) {
            (Source::Values(values), Some(value)) if values.len() < MOST_SOURCES => values.push(value),
            (source, _) => *source = Source::Unknown,
        }
    }
}
