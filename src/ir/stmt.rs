//! Statements.
//!
//! A function's body is one flat list in which constructs open and close, as in WebAssembly. So a pass is a loop
//! with a stack of its own, and no nesting in the input can overflow the real stack.

use super::arena::handles;
use super::{Relation, Value, VariableId};

handles! {
    /// Names one switch, loop or block in the module.
    Label;
    CounterId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A tag as wide as the fields, here and in `Op`, lets copies go word by word, which saves a few per cent.
#[repr(u32)]
pub enum Stmt {
    /// Computes the value here. A call to a function with effects is also a `Let`.
    Let(Value),
    /// A place, and the value to put there.
    Store(Value, Value),
    /// Starts a local's scope, with its first value if it has one. Only the last pass makes these.
    Declare(VariableId, Option<Value>),
    If(Value),
    Else,
    EndIf,
    /// Goes on at the `Case` with the selector's bits, else at `Default`, else past the end. Cases fall through.
    Switch(Label, Value),
    Case(u32),
    Default,
    EndSwitch(Label),
    /// Repeats until it is left.
    Loop(Label),
    For(Label, CounterId),
    /// Closes a `Loop` or a `For`.
    EndLoop(Label),
    /// Runs once; there only to be left early.
    Block(Label),
    EndBlock(Label),
    /// Goes on past the end of an enclosing construct, however far out.
    Exit(Label),
    /// Goes on with the next trip of an enclosing loop, however far out.
    Continue(Label),
    /// The end of a function returns too, with any value.
    Return(Option<Value>),
    /// Ends the invocation, and drops the pixel.
    Discard,
    /// Drops the pixel but runs on, so that its neighbours keep their derivatives.
    Demote,
}

/// The header `for (variable = start; variable RELATION bound; variable += step)`.
///
/// Only the header writes the variable, and only the body reads it. The bound does not change during the loop.
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub variable: VariableId,
    pub start: Value,
    /// Absent if only the body ends the loop.
    pub test: Option<(Relation, Value)>,
    /// A literal. For a uint it may wrap round, to count down.
    pub step: Value,
    /// The variable that it was recovered from, if the body still steps that too.
    pub original: Option<VariableId>,
}

impl Stmt {
    /// Whether it has nothing to do with control flow.
    pub fn is_plain(self) -> bool {
        matches!(self, Stmt::Let(_) | Stmt::Store(..) | Stmt::Declare(..))
    }

    pub fn opens(self) -> bool {
        matches!(self, Stmt::If(_) | Stmt::Switch(..) | Stmt::Loop(_) | Stmt::For(..) | Stmt::Block(_))
    }

    pub fn closes(self) -> bool {
        matches!(self, Stmt::EndIf | Stmt::EndSwitch(_) | Stmt::EndLoop(_) | Stmt::EndBlock(_))
    }

    /// Whether it starts another arm of the open construct.
    pub fn divides(self) -> bool {
        matches!(self, Stmt::Else | Stmt::Case(_) | Stmt::Default)
    }

    /// Whether the statement after it is never the next to run.
    pub fn jumps(self) -> bool {
        matches!(self, Stmt::Exit(_) | Stmt::Continue(_) | Stmt::Return(_) | Stmt::Discard)
    }

    pub fn opens_loop(self) -> bool {
        matches!(self, Stmt::Loop(_) | Stmt::For(..))
    }

    /// The label of the construct that it opens.
    pub fn label(self) -> Option<Label> {
        match self {
            Stmt::Switch(label, _) | Stmt::Loop(label) | Stmt::For(label, _) | Stmt::Block(label) => Some(label),
            _ => None,
        }
    }
}

/// For each statement that opens a construct or an arm, the position of the next arm or of the construct's end.
/// For each end, the position of the opening.
pub fn match_constructs(body: &[Stmt], partners: &mut Vec<u32>) {
    partners.clear();
    partners.resize(body.len(), 0);
    let mut open: smallvec::SmallVec<[(u32, u32); 16]> = smallvec::SmallVec::new();
    for (position, stmt) in (0u32..).zip(body) {
        if stmt.is_plain() {
            continue;
        }
        if stmt.opens() {
            open.push((position, position));
        } else if stmt.divides() {
            if let Some((_, arm)) = open.last_mut() {
                partners[std::mem::replace(arm, position) as usize] = position;
            }
        } else if stmt.closes()
            && let Some((start, arm)) = open.pop()
        {
            partners[arm as usize] = position;
            partners[position as usize] = start;
        }
    }
}

/// The position of the end of the construct that opens, or whose arm starts, at `position`.
pub fn end_of(body: &[Stmt], partners: &[u32], mut position: usize) -> usize {
    while !body[position].closes() {
        position = partners[position] as usize;
    }
    position
}

/// The positions of the cases of the switch at `position`.
pub fn arms<'a>(body: &'a [Stmt], partners: &'a [u32], position: usize) -> impl Iterator<Item = usize> + 'a {
    let all = std::iter::successors(Some(partners[position] as usize), |&arm| Some(partners[arm] as usize));
    all.take_while(|&arm| body[arm].divides())
}

/// Where the switch at `position` goes on for these bits: at a case, or at its end.
pub fn chosen_arm(body: &[Stmt], partners: &[u32], position: usize, bits: u32) -> usize {
    let find = |wanted: Stmt| arms(body, partners, position).find(|&arm| body[arm] == wanted);
    find(Stmt::Case(bits)).or_else(|| find(Stmt::Default)).unwrap_or_else(|| end_of(body, partners, position))
}
