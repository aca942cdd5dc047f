//! Joins stores to neighbouring parts of one place.
//!
//! ```text
//! c.x = t.x; c.y = t.y; c.z = t.z;   =>   c.xyz = t;
//! ```

use smallvec::SmallVec;

use crate::diagnostic::Result;
use crate::ir::*;

/// A store to a component, column, element or member.
#[derive(Clone, Copy)]
struct PartStore {
    position: usize,
    whole: Value,
    index: u32,
    value: Value,
}

const MOST_PARTS: usize = 32;

pub fn join_stores(m: &mut Module) -> Result<()> {
    // Nothing but the building of places and parts stands between these, so they can all move to the last.
    let mut run: SmallVec<[PartStore; 8]> = SmallVec::new();
    let mut current = FunctionId::default();
    // Only parts that were taken from something are joined: `v.x = a; v.y = b;` is as its author wrote it.
    let is_copy = |m: &Module, stmt| matches!(stmt, Stmt::Store(place, value) if m.op(place).is_access() && m.op(value).rearranges());
    m.rewrite(is_copy, |m, function, stmt| {
        let Stmt::Store(place, value) = stmt else { return Ok(()) };
        let follows = |last: &PartStore| m.code[last.position + 1..].iter().all(|&stmt| is_harmless(m, stmt));
        if std::mem::replace(&mut current, function) != function || !run.last().is_some_and(follows) {
            run.clear();
        }
        add_store(m, &mut run, place, value);
        Ok(())
    })
}

fn is_harmless(m: &Module, stmt: Stmt) -> bool {
    let Stmt::Let(value) = stmt else { return false };
    match m.op(value) {
        Op::Load => m.root(m.operand(value, 0)).is_some_and(|variable| m[variable].storage.is_read_only()),
        op => op.is_access(),
    }
}

fn as_part(m: &Module, part: Value) -> Option<(Value, u32)> {
    let index = match m.op(part) {
        Op::Member(index) => index,
        Op::Swizzle(swizzle) if swizzle.len() == 1 => swizzle.get(0),
        Op::Index => m.bits(m.operand(part, 1))?,
        _ => return None,
    };
    Some((m.operand(part, 0), index))
}

fn add_store(m: &mut Module, run: &mut SmallVec<[PartStore; 8]>, place: Value, value: Value) {
    let position = m.code.len();
    m.store(place, value);
    let is_copy = m.op(value).rearranges();
    let Some((whole, index)) = as_part(m, place).filter(|_| is_copy && run.len() < MOST_PARTS) else {
        return run.clear();
    };
    if run.last().is_some_and(|last| m.root(last.whole) != m.root(whole)) {
        run.clear();
    }
    run.push(PartStore { position, whole, index, value });
    if m.ty(whole).width() > 0 {
        join_components(m, run);
    } else {
        join_parts(m, run);
    }
}

/// The latest stores, if there are `count` of them to parts of one place.
fn latest<'r>(m: &Module, run: &'r [PartStore], count: usize) -> Option<&'r [PartStore]> {
    let stores = run.get(run.len().checked_sub(count)?..)?;
    stores.iter().all(|store| m.same(store.whole, stores[0].whole)).then_some(stores)
}

fn replace_latest(m: &mut Module, run: &mut SmallVec<[PartStore; 8]>, count: usize) {
    for store in run.drain(run.len() - count..).rev() {
        m.code.remove(store.position);
    }
}

/// Waits until every component of the source has been stored.
fn join_components(m: &mut Module, run: &mut SmallVec<[PartStore; 8]>) {
    let source_of = |store: &PartStore| as_part(m, store.value).filter(|&(source, _)| m.ty(source).width() > 0);
    let Some((source, last)) = run.last().and_then(source_of) else { return };
    let count = m.ty(source).width();
    let Some(stores) = latest(m, run, count as usize).filter(|_| last + 1 == count) else { return };
    let in_order = (0..).zip(stores).all(|(index, store)| source_of(store) == Some((source, index)));
    if in_order && stores.iter().fold(0u32, |seen, store| seen | 1 << store.index).count_ones() == count {
        let (whole, swizzle) = (stores[0].whole, Swizzle::new(stores.iter().map(|store| store.index)));
        replace_latest(m, run, count as usize);
        let place = m.swizzle(whole, swizzle.components());
        m.store(place, source);
        run.clear();
    }
}

/// glslang copies a struct or an array out of a block one member at a time.
fn join_parts(m: &mut Module, run: &mut SmallVec<[PartStore; 8]>) {
    let Some(&PartStore { whole, index, .. }) = run.last() else { return };
    let count = m.types.part_count(m.ty(whole));
    let Some(stores) = latest(m, run, count as usize).filter(|_| index + 1 == count) else { return };
    if (0..).zip(stores).all(|(index, store)| store.index == index) {
        let parts: Values = stores.iter().map(|store| store.value).collect();
        let built = m.code.len();
        let value = m.construct(m.ty(whole), &parts);
        if matches!(m.op(value), Op::Construct) && !m[value].constant {
            return m.code.truncate(built);
        }
        replace_latest(m, run, count as usize);
        add_store(m, run, whole, value);
    }
}
