//! Replaces each index that the target forbids by a choice among constant ones.
//!
//! ```text
//! a[k]       =>   k < 1 ? a[0] : k < 2 ? a[1] : k < 3 ? a[2] : a[3]
//! a[k] = v   =>   for (int n = 0; n < 4; n++) { if (n == k) a[n] = v; }
//! ```
//!
//! An index made of constants and loop counters is legal, but only if it is written out between the brackets. So
//! those are rebuilt here as trees with no `Let`, which forwarding leaves alone.

mod access;

use rustc_hash::FxHashMap;

use self::access::{Access, MOST_SELECTED, without_lets};
use crate::Stage;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

/// How many operations a legal index may have.
const LARGEST_INDEX: u32 = 9;
/// Up to this many choices a read is a tree, while the target has room for one.
const MOST_IN_TREE: u64 = 32;
/// A read of a global goes into a function, and its tree may then be this large.
const MOST_IN_FUNCTION: u64 = 256;
/// Up to this many elements, a tree costs less than filling a table for each pixel and indexing it.
const MOST_IN_SHORT_TABLE: u32 = 8;

/// A path whose illegal indices are left open.
type Shape = Vec<Option<Step>>;

struct Lowering<'a> {
    profile: &'a Profile,
    /// The counters of the loops that are open.
    counting: Arena<VariableId, bool>,
    open_loops: Vec<Option<VariableId>>,
    /// By what they read, and whether they are trees.
    readers: FxHashMap<(VariableId, Shape, bool), FunctionId>,
    choices_left: u64,
}

pub fn lower_indices(m: &mut Module, profile: &Profile) -> Result<()> {
    let is_lowered = |&variable: &VariableId| takes_only_constants(m, variable) || is_short_table(m, profile, variable);
    if profile.runtime_indices && !m.globals.iter().any(is_lowered) {
        return Ok(());
    }
    let mut lowering = Lowering {
        profile,
        counting: Arena::default(),
        open_loops: Vec::new(),
        readers: FxHashMap::default(),
        choices_left: profile.limits.choices_in_trees,
    };
    let labels = m.labels.len();
    m.rewrite(concerns_indices, |m, _, stmt| lowering.statement(m, stmt))?;
    if lowering.readers.is_empty() && m.labels.len() == labels {
        return Ok(());
    }
    m.forget_effects();
    m.order_calls(m.entry())
}

#[inline(always)]
fn concerns_indices(m: &Module, stmt: Stmt) -> bool {
    match stmt {
        Stmt::Let(value) => match m.op(value) {
            Op::Load => m.has_runtime_index(m.source(value)),
            Op::Index => !m[m.operand(value, 1)].constant,
            op => matches!(op, Op::Call(_)),
        },
        Stmt::Store(place, _) => m.has_runtime_index(place),
        _ => stmt.opens_loop() || matches!(stmt, Stmt::EndLoop(_)),
    }
}

/// Arrays of blocks and of colours take no other index, even in ES 300.
pub fn takes_only_constants(m: &Module, variable: VariableId) -> bool {
    let is_colour = m[variable].storage == Storage::Output && m.stage == Stage::Fragment;
    (m[variable].storage == Storage::Block || is_colour) && m.types.as_array(m[variable].ty).is_some()
}

/// Whether it is better read by a tree, even where any index is legal. Only floats: Skia's GPU back end loses the
/// type of a choice among integer literals.
fn is_short_table(m: &Module, profile: &Profile, variable: VariableId) -> bool {
    let is_short = |(element, length): (Type, u32)| {
        element.width() > 0 && element.is(Scalar::Float) && length <= MOST_IN_SHORT_TABLE
    };
    !profile.array_values
        && m[variable].storage == Storage::Constant
        && m.types.as_array(m[variable].ty).is_some_and(is_short)
}

/// Whether `index` may stand directly after `whole`, given which variables are the counters of enclosing loops.
pub fn is_legal_index(
    m: &Module,
    profile: &Profile,
    whole: Value,
    index: Value,
    counts: impl Fn(VariableId) -> bool,
) -> bool {
    match m.op(whole) {
        _ if m[index].constant => true,
        Op::Variable(variable) if takes_only_constants(m, variable) => false,
        _ if profile.runtime_indices => !is_in_colour(m, whole),
        _ if takes_any_index(m, whole) => true,
        _ => is_of_counters(m, index, &counts, &mut { LARGEST_INDEX }),
    }
}

/// ES 300 takes no variable index anywhere in a fragment output, not even for a component.
fn is_in_colour(m: &Module, mut whole: Value) -> bool {
    while m.op(whole).is_access() || (m.forwarded && m.op(whole) == Op::Load) {
        whole = m.source(whole);
    }
    m.stage == Stage::Fragment && matches!(m.op(whole), Op::Variable(it) if m[it].storage == Storage::Output)
}

fn takes_any_index(m: &Module, whole: Value) -> bool {
    let is_uniform = matches!(m.op(whole), Op::Variable(variable) if m[variable].storage == Storage::Uniform);
    m.stage == Stage::Vertex && is_uniform && m.types.as_array(m.ty(whole)).is_some()
}

fn is_of_counters(m: &Module, value: Value, counts: &impl Fn(VariableId) -> bool, fuel: &mut u32) -> bool {
    let is_operator = match m.op(value) {
        Op::Literal(bits) => return m.ty(value) != Type::FLOAT || f32::from_bits(bits).is_finite(),
        Op::Load => return matches!(m.op(m.operand(value, 0)), Op::Variable(variable) if counts(variable)),
        Op::Add | Op::Sub | Op::Mul | Op::Negate => true,
        Op::Bitcast => m.ty(value).is_integer() && m.ty(m.operand(value, 0)).is_integer(),
        Op::Div | Op::Convert => !m.ty(value).is(Scalar::Uint) && !m.ty(m.operand(value, 0)).is(Scalar::Uint),
        _ => false,
    };
    *fuel = fuel.saturating_sub(1);
    is_operator
        && *fuel > 0
        && m.ty(value).width() == 1
        && m.operands(value).iter().all(|&operand| is_of_counters(m, operand, counts, fuel))
}

impl Lowering<'_> {
    fn statement(&mut self, m: &mut Module, stmt: Stmt) -> Result<()> {
        match stmt {
            Stmt::Let(value) => match m.op(value) {
                Op::Load => return self.read(m, value, m.operand(value, 0)),
                Op::Index if m.root(value).is_none() => return self.read(m, value, value),
                Op::Call(_) => return self.call(m, value),
                _ => {}
            },
            Stmt::Store(place, value) => {
                if let Some(access) = self.analyse(m, place) {
                    access.scan(m, |m, place| m.store(place, value));
                    return Ok(());
                }
            }
            Stmt::For(_, id) => {
                self.open_loops.push(Some(m[id].variable));
                *self.counting.entry(m[id].variable) = true;
            }
            Stmt::Loop(_) => self.open_loops.push(None),
            Stmt::EndLoop(_) => {
                self.open_loops.pop().flatten().into_iter().for_each(|counter| self.counting[counter] = false)
            }
            _ => {}
        }
        m.push(stmt);
        Ok(())
    }

    fn needs_choice(&self, m: &Module, whole: Value, index: Value) -> bool {
        let counts = |variable| self.counting.get(variable) == Some(&true);
        match m.op(whole) {
            Op::Variable(variable) if is_short_table(m, self.profile, variable) => {
                !m[index].constant && !is_of_counters(m, index, &counts, &mut { LARGEST_INDEX })
            }
            _ => !is_legal_index(m, self.profile, whole, index, counts),
        }
    }

    /// `None` if the chain can stay as it is.
    fn analyse(&self, m: &mut Module, chain: Value) -> Option<Access> {
        if !m.op(chain).is_access() {
            return None;
        }
        let (base, mut path) = match m.op(chain) {
            Op::Index if m.root(chain).is_none() => {
                (m.operand(chain, 0), Path::from_slice(&[Link::Index(m.operand(chain, 1))]))
            }
            _ => m.path(chain),
        };
        let (mut open, mut is_pinned, mut link) = (Vec::new(), false, chain);
        for position in (0..path.len()).rev() {
            let whole = m.operand(link, 0);
            if let Link::Index(index) = path[position] {
                if self.needs_choice(m, whole, index) {
                    open.push((position, m.types.part_count(m.ty(whole))));
                } else if !m[index].constant && !self.profile.runtime_indices && !takes_any_index(m, whole) {
                    (path[position], is_pinned) = (Link::Index(without_lets(m, index)), true);
                }
            }
            link = whole;
        }
        open.reverse();
        (is_pinned || !open.is_empty()).then_some(Access { base, path, ty: m.ty(chain), open })
    }

    fn read(&mut self, m: &mut Module, value: Value, chain: Value) -> Result<()> {
        let Some(access) = self.analyse(m, chain) else {
            m.push(Stmt::Let(value));
            return Ok(());
        };
        let result = self.load(m, &access)?;
        m.replace(value, result);
        Ok(())
    }

    fn load(&mut self, m: &mut Module, access: &Access) -> Result<Value> {
        let choices = access.choices(0);
        let can_select = access.ty.scalar().is_some() || access.open.is_empty();
        m.afford(if self.profile.runtime_indices { choices.min(1 << 32) as usize } else { 0 })?;
        let is_table = m.root(access.base).is_some_and(|variable| m[variable].storage == Storage::Constant);
        let wants_tree = can_select && (choices <= MOST_SELECTED || is_table || choices <= self.choices_left);
        if wants_tree && !is_table {
            self.choices_left = self.choices_left.saturating_sub(choices);
        }
        if can_select
            && choices > MOST_SELECTED
            && let Some(call) = self.call_reader(m, access, wants_tree && choices <= MOST_IN_FUNCTION)
        {
            return Ok(call);
        }
        Ok(access.read(m, wants_tree && choices <= MOST_IN_TREE))
    }

    /// Calls a function that does the read, if the chain starts at a global and has no other variable part.
    fn call_reader(&mut self, m: &mut Module, access: &Access, as_tree: bool) -> Option<Value> {
        let variable = m.root(access.base).filter(|&variable| m[variable].storage.is_global())?;
        let step = |(position, &link): (usize, &Link)| match link {
            _ if access.open.iter().any(|open| open.0 == position) => Some(None),
            Link::Member(index) => Some(Some(Step::Member(index))),
            Link::Swizzle(swizzle) => (swizzle.len() == 1).then(|| Some(Step::Element(swizzle.get(0)))),
            Link::Index(index) => m.bits(index).map(|index| Some(Step::Element(index))),
        };
        let shape = access.path.iter().enumerate().map(step).collect::<Option<Shape>>()?;
        let reader =
            *self.readers.entry((variable, shape, as_tree)).or_insert_with(|| access.make_reader(m, variable, as_tree));
        let indices = access.indices(m, as_tree);
        Some(m.compute(Op::Call(reader), access.ty, &indices))
    }

    /// An argument that is passed by reference goes through a copy.
    fn call(&mut self, m: &mut Module, call: Value) -> Result<()> {
        let mut copies = Vec::new();
        for position in 0..m.operands(call).len() {
            let argument = m.operand(call, position);
            let Some(access) = m.root(argument).and_then(|_| self.analyse(m, argument)) else { continue };
            m.operands_mut(call)[position] = if access.open.is_empty() {
                m.follow(access.base, &access.path)
            } else {
                let (copy, contents) = (m.transient(access.ty), self.load(m, &access)?);
                m.store(copy, contents);
                copies.push((access, copy));
                copy
            };
        }
        m.push(Stmt::Let(call));
        for (access, copy) in copies {
            let contents = m.load(copy);
            access.scan(m, |m, place| m.store(place, contents));
        }
        Ok(())
    }
}
