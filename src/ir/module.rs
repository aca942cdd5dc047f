//! One entry point and everything that it reaches.

use std::borrow::Cow;
use std::io::Write;
use std::ops::{Index, IndexMut};

use smallvec::SmallVec;

use super::arena::handles;
use super::*;
use crate::reflection::SpecConstant;
use crate::{Code, Diagnostic, Stage};

handles! {
    FunctionId;
}

/// A side table, which for most modules needs no allocation.
#[derive(Clone)]
pub struct PerFunction<T>(SmallVec<[T; 16]>);

impl<T> Index<FunctionId> for PerFunction<T> {
    type Output = T;

    fn index(&self, function: FunctionId) -> &T {
        &self.0[function.index()]
    }
}

impl<T> IndexMut<FunctionId> for PerFunction<T> {
    fn index_mut(&mut self, function: FunctionId) -> &mut T {
        &mut self.0[function.index()]
    }
}

pub type Globals = SmallVec<[VariableId; 24]>;

/// How much of a name goes into the names that are made from it.
const LONGEST_STEM: u32 = 200;

/// A range in the module's text. The default is the empty name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    start: u32,
    len: u32,
}

impl Name {
    pub fn is_empty(self) -> bool {
        self.len == 0
    }
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<VariableId>,
    pub result: Type,
    pub body: Vec<Stmt>,
    /// The word offset of its `OpFunction`.
    pub at: u32,
    /// At least what a call does, once `learn_effects` has run.
    pub effects: Option<Effects>,
}

#[derive(Clone, Debug)]
pub struct Module {
    pub stage: Stage,
    /// Whether the other stage is translated with it.
    pub is_linked: bool,
    /// The word offset of the execution mode `EarlyFragmentTests`.
    pub early_tests: Option<u32>,
    pub entry_name: Name,
    pub types: Types,
    pub layouts: Arena<LayoutId, Layout>,
    pub exprs: Arena<Value, Expr>,
    pub(super) spilled_operands: Vec<Value>,
    pub variables: Arena<VariableId, Variable>,
    pub(super) decorations: Arena<InterfaceId, Decorations>,
    pub(super) origins: Arena<InterfaceId, Origin>,
    /// The globals to declare, in order. One that a pass replaced stays in the arena only.
    pub globals: Globals,
    pub functions: Arena<FunctionId, Function>,
    /// The functions in use, callees first, so the entry point is last.
    pub call_order: SmallVec<[FunctionId; 8]>,
    /// The word offset that each label's construct came from.
    pub labels: Arena<Label, u32>,
    pub counters: Arena<CounterId, Counter>,
    /// The names that the source gave to values.
    pub value_names: Vec<(Value, Name)>,
    /// The output that an SkSL `main` returns.
    pub effect_colour: Option<VariableId>,
    pub spec_constants: Vec<SpecConstant>,
    pub warnings: Vec<Diagnostic>,
    pub notes: Vec<Diagnostic>,
    /// What may be in the code. A pass that looks for something else need not run.
    pub(super) uses: Uses,
    /// Whether expressions are trees by now, so that the builder makes no `Let`.
    pub forwarded: bool,
    /// Where the builder appends statements.
    pub code: Vec<Stmt>,
    /// The word offset that the builder gives to new expressions.
    pub at: u32,
    /// Whether the running rewrite has replaced a value of its current function.
    pub(super) has_aliases: bool,
    /// How many expressions the lowerings may bring the module to.
    pub(super) budget: usize,
    /// Each name that stands in for one of the module's, with that one. Sorted.
    pub(super) respellings: Vec<(Name, Name)>,
    /// Names as the module spells them, which need not be UTF-8.
    text: Vec<u8>,
}

impl Module {
    /// `words` is the size of the input, which tells how much room to make.
    pub fn new(stage: Stage, words: usize) -> Module {
        let room = words.min(1 << 16);
        let mut layouts = Arena::with_capacity(8);
        let (mut decorations, mut origins) = (Arena::with_room(room / 96), Arena::with_room(room / 96));
        layouts.push(Layout::default());
        decorations.push(Decorations::default());
        origins.push(Origin::default());
        Module {
            stage,
            is_linked: false,
            early_tests: None,
            entry_name: Name::default(),
            types: Types::default(),
            layouts,
            exprs: Arena::with_capacity(16 + room / 4),
            spilled_operands: Vec::with_capacity(32 + room / 16),
            variables: Arena::with_room(room / 20),
            decorations,
            origins,
            globals: Globals::new(),
            functions: Arena::with_capacity(4 + room / 256),
            call_order: SmallVec::new(),
            labels: Arena::default(),
            counters: Arena::default(),
            value_names: Vec::new(),
            effect_colour: None,
            spec_constants: Vec::new(),
            warnings: Vec::new(),
            notes: Vec::new(),
            uses: Uses::empty(),
            forwarded: false,
            code: with_room(room.min(1 << 12) / 6),
            at: 0,
            has_aliases: false,
            budget: super::rewrite::budget(words),
            respellings: Vec::new(),
            text: Vec::with_capacity(256 + room / 4),
        }
    }

    #[inline]
    pub fn per_function<T: Copy>(&self, item: T) -> PerFunction<T> {
        PerFunction(match self.functions.len() {
            count @ ..=16 => SmallVec::from_buf_and_len([item; 16], count),
            count => SmallVec::from_vec(vec![item; count]),
        })
    }

    /// The entry point. It has no parameters and no result, except as an SkSL `main`.
    pub fn entry(&self) -> FunctionId {
        self.call_order.last().copied().unwrap_or_default()
    }

    /// The globals with their keys, by rising key and otherwise in order.
    #[inline]
    pub fn globals_by<K: Ord + Copy>(&self, key: impl Fn(VariableId) -> Option<K>) -> SmallVec<[(K, VariableId); 16]> {
        let mut keyed = SmallVec::new();
        for &variable in &self.globals {
            if let Some(key) = key(variable) {
                keyed.push((key, variable));
            }
        }
        keyed.sort_by_key(|&(key, _)| key);
        keyed
    }

    #[inline]
    pub fn bytes(&self, name: Name) -> &[u8] {
        &self.text[name.start as usize..][..name.len as usize]
    }

    pub fn text(&self, name: Name) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(name))
    }

    /// `None` for the empty name.
    pub fn given_name(&self, name: Name) -> Option<String> {
        (!name.is_empty()).then(|| self.text(name).into_owned())
    }

    #[inline]
    pub fn name(&mut self, text: impl AsRef<[u8]>) -> Name {
        let start = self.text.len();
        self.text.extend_from_slice(text.as_ref());
        self.name_since(start)
    }

    /// The name that `write` appends to the text.
    #[inline]
    pub fn written_name<E>(&mut self, write: impl FnOnce(&mut Vec<u8>) -> Result<(), E>) -> Result<Name, E> {
        let start = self.text.len();
        write(&mut self.text).map(|()| self.name_since(start))
    }

    fn name_since(&self, start: usize) -> Name {
        Name { start: start as u32, len: (self.text.len() - start) as u32 }
    }

    pub fn name_before(&self, name: Name, end: u8) -> Name {
        Name { len: self.bytes(name).iter().take_while(|&&byte| byte != end).count() as u32, ..name }
    }

    /// `stem` followed by `suffix`.
    pub fn suffixed(&mut self, stem: Name, suffix: impl std::fmt::Display) -> Name {
        let start = self.text.len();
        self.text.extend_from_within(stem.start as usize..(stem.start + stem.len.min(LONGEST_STEM)) as usize);
        // Writing to a vector cannot fail.
        let _ = write!(self.text, "{suffix}");
        self.name_since(start)
    }

    /// `outer_member`, for a member that becomes a variable. With no `outer` it is the member's own name.
    pub fn member_name(&mut self, outer: Name, member: Name, index: usize) -> Name {
        if outer.is_empty() {
            return member;
        }
        let joined = self.suffixed(outer, '_');
        let tail = if member.is_empty() { self.name(format!("m{index}")) } else { self.suffixed(member, "") };
        Name { start: joined.start, len: joined.len + tail.len }
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op {
        self.exprs[value].op
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self.exprs[value].ty
    }

    #[inline]
    pub fn operands(&self, value: Value) -> &[Value] {
        let Expr { operands, operand_count, .. } = &self.exprs[value];
        let count = usize::from(*operand_count);
        operands.get(..count).unwrap_or_else(|| &self.spilled_operands[operands[0].index()..][..count])
    }

    #[inline]
    pub fn operands_mut(&mut self, value: Value) -> &mut [Value] {
        let Expr { operands, operand_count, .. } = &mut self.exprs[value];
        let (count, start) = (usize::from(*operand_count), operands[0].index());
        operands.get_mut(..count).unwrap_or_else(|| &mut self.spilled_operands[start..][..count])
    }

    #[inline]
    pub fn operand(&self, value: Value, index: usize) -> Value {
        self.operands(value)[index]
    }

    /// The first operand of a load, an access or a unary operation, which is quicker to get than any operand of anything.
    #[inline(always)]
    pub fn source(&self, value: Value) -> Value {
        debug_assert!(self.operands(value).len() <= self.exprs[value].operands.len(), "the operands are spilled");
        self.exprs[value].operands[0]
    }

    /// The variable under a place; `None` for any other value.
    #[inline(always)]
    pub fn root(&self, value: Value) -> Option<VariableId> {
        let mut expr = &self.exprs[value];
        while expr.op.is_access() {
            expr = &self.exprs[expr.operands[0]];
        }
        if let Op::Variable(variable) = expr.op { Some(variable) } else { None }
    }

    /// The variable that a value is loaded from, whole or in part.
    #[inline(always)]
    pub fn loaded_variable(&self, value: Value) -> Option<VariableId> {
        let expr = &self.exprs[value];
        if matches!(expr.op, Op::Load) { self.root(expr.operands[0]) } else { None }
    }

    /// The variable of the module that a variable holds a part of, or else itself.
    pub fn source_variable(&self, variable: VariableId) -> VariableId {
        if let Origin::Part(part) = self.origin(variable) { part.source } else { variable }
    }

    /// Reports something approximate at a word offset.
    pub fn warn(&mut self, code: Code, at: u32, message: impl Into<String>) {
        self.warnings.push(Diagnostic::new(code, message).at(at));
    }

    /// Gives advice about a word offset.
    pub fn note(&mut self, code: Code, at: u32, message: impl Into<String>) {
        self.notes.push(Diagnostic::new(code, message).at(at));
    }
}

macro_rules! index_by {
    ($($handle:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$handle> for Module {
            type Output = $item;

            #[inline]
            fn index(&self, handle: $handle) -> &$item {
                &self.$field[handle]
            }
        }

        impl IndexMut<$handle> for Module {
            #[inline]
            fn index_mut(&mut self, handle: $handle) -> &mut $item {
                &mut self.$field[handle]
            }
        }
    )*};
}

index_by!(
    Value => exprs: Expr,
    VariableId => variables: Variable,
    FunctionId => functions: Function,
    CounterId => counters: Counter,
    LayoutId => layouts: Layout
);
