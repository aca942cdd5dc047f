//! Removes the structs that compilers put around the members of a block. Every number keeps its offset.
//!
//! ```text
//! scene.scene.bones.data[i].data[0]   =>   scene.bones[i][0]
//! ```

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

/// How a type differs from the one that replaces it.
enum Change {
    None,
    /// A struct that gives way to its only member.
    Wrapper(Rc<Change>),
    /// An array of vectors that becomes a matrix.
    Columns,
    Elements(Rc<Change>),
    Members(Vec<Rc<Change>>),
}

#[derive(Clone)]
struct Unwrapped {
    ty: Type,
    layout: LayoutId,
    /// The stride of its matrices and whether they are row-major, if it was a wrapper that told these.
    matrices: Option<(u32, bool)>,
    change: Rc<Change>,
}

/// Types may share members, so each is worked out once.
type Known = FxHashMap<(Type, LayoutId), Option<Unwrapped>>;

pub fn remove_wrappers(m: &mut Module) -> Result<()> {
    let (mut known, pinned) = (Known::default(), used_by_reference(m));
    // For each old place, the new one and what differs below it.
    let mut places = FxHashMap::default();
    let mut is_replaced = m.variables.table(false);
    for position in 0..m.globals.len() {
        let old = m.globals[position];
        let Variable { name, ty, storage, place, may_be_used, initializer, .. } = m[old];
        if !matches!(storage, Storage::Block | Storage::PushConstant) || pinned[old] || initializer.is_some() {
            continue;
        }
        let decorations = m.decorations(old);
        let Some(Unwrapped { ty, layout, change, .. }) = block(m, &mut known, ty, decorations.layout) else { continue };
        m.at = m[place].at;
        let new = m.new_variable(name, ty, storage);
        m.give_interface(new, Decorations { layout, ..decorations }, Origin::Source);
        (m[new].may_be_used, m.globals[position], is_replaced[old]) = (may_be_used, new, true);
        places.insert(place, (m[new].place, change));
    }
    if places.is_empty() {
        return Ok(());
    }
    let reads_replaced = |m: &Module, stmt: Stmt| {
        matches!(stmt, Stmt::Let(value) if (m.op(value).is_access() || m.op(value) == Op::Load)
            && m.root(m.source(value)).is_some_and(|it| is_replaced.get(it) == Some(&true)))
    };
    m.rewrite(reads_replaced, |m, _, stmt| {
        let Stmt::Let(value) = stmt else { return Ok(()) };
        let lost = || Error::internal("a place in a block has no counterpart");
        let (place, change) = places.get(&m.source(value)).cloned().ok_or_else(lost)?;
        let (new, change) = match (m.op(value), &*change) {
            (Op::Load, _) => (load(m, place, m.ty(value), &change)?, Rc::new(Change::None)),
            (Op::Member(_), Change::Wrapper(inner)) => (place, inner.clone()),
            (Op::Member(index), Change::Members(members)) => (m.part(place, index), members[index as usize].clone()),
            (Op::Index, Change::Elements(inner)) => (m.index(place, m.operand(value, 1)), inner.clone()),
            (Op::Index, Change::Columns) => (m.index(place, m.operand(value, 1)), Rc::new(Change::None)),
            _ => return Err(lost()),
        };
        match *change {
            Change::None => m.replace(value, new),
            _ => drop(places.insert(value, (new, change))),
        }
        Ok(())
    })?;
    m.rewrite_values(
        |m, value| m.op(value) == Op::Construct && m.ty(value).is_matrix(),
        |m, value| Ok(whole_matrix(m, value).map_or(value, |place| m.load(place))),
    )
}

/// The place of the matrix whose columns a `Construct` puts together again.
fn whole_matrix(m: &Module, construct: Value) -> Option<Value> {
    let matrix_of = |(index, &column): (usize, &Value)| {
        let place = m.loaded_from_read_only(column).filter(|&place| m.op(place) == Op::Index)?;
        (m.bits(m.operand(place, 1))? as usize == index).then(|| m.source(place))
    };
    let mut matrices = m.operands(construct).iter().enumerate().map(matrix_of);
    let first = matrices.next()?.filter(|&first| m.ty(first) == m.ty(construct))?;
    matrices.all(|other| other.is_some_and(|other| m.same(first, other))).then_some(first)
}

/// The variables whose places go to a call or a store, which need the old types.
fn used_by_reference(m: &Module) -> Arena<VariableId, bool> {
    let mut found = m.variables.table(false);
    for stmt in m.statements() {
        let places = match &stmt {
            Stmt::Store(place, _) => std::slice::from_ref(place),
            &Stmt::Let(value) if matches!(m.op(value), Op::Call(_)) => m.operands(value),
            _ => continue,
        };
        places.iter().filter_map(|&place| m.root(place)).for_each(|variable| found[variable] = true);
    }
    found
}

/// A value of the old type `ty`, from the new place.
fn load(m: &mut Module, place: Value, ty: Type, change: &Change) -> Result<Value> {
    if matches!(change, Change::None) {
        return Ok(m.load(place));
    }
    let count = m.types.part_count(ty);
    m.afford_parts(count)?;
    let parts = (0..count).map(|index| {
        let (part, change) = match change {
            Change::Wrapper(inner) => (place, &**inner),
            Change::Elements(inner) => (m.part(place, index), &**inner),
            Change::Members(members) => (m.part(place, index), &*members[index as usize]),
            Change::Columns | Change::None => (m.part(place, index), &Change::None),
        };
        load(m, part, m.types.part(ty, index).unwrap_or(ty), change)
    });
    let parts = parts.collect::<Result<Values>>()?;
    Ok(m.construct(ty, &parts))
}

/// A block, or an array of them. `None` if it stays as it is.
fn block(m: &mut Module, known: &mut Known, ty: Type, layout: LayoutId) -> Option<Unwrapped> {
    if let Some((element, length)) = m.types.as_array(ty) {
        let element = block(m, known, element, m[layout].element)?;
        return Some(array(m, element, length, layout));
    }
    let Some((only, decorations)) = only_member(m, ty, layout).filter(|(only, decorations)| {
        let inner = m.types.members(only.ty).len();
        inner > 0 && inner == m[decorations.layout].members.len() && slang_wrapper(m, only.ty).is_none()
    }) else {
        return members(m, known, ty, layout);
    };
    let inner = members(m, known, only.ty, decorations.layout);
    let (inner_ty, inner_layout) = inner.as_ref().map_or((only.ty, decorations.layout), |it| (it.ty, it.layout));
    let (mut hoisted, mut layout) = (m.types.members(inner_ty).to_vec(), m[inner_layout].clone());
    for (member, own) in hoisted.iter_mut().zip(&mut layout.members) {
        own.offset = own.offset.zip(decorations.offset).map(|(inner, outer)| inner.saturating_add(outer));
        if !only.name.is_empty() && !member.name.is_empty() {
            let spelling = m.bytes(member.name).to_vec();
            let path = m.name([m.bytes(only.name), b".", &spelling].concat());
            member.name = m.respelled(path, &spelling);
        }
    }
    let as_they_are = || Rc::new(Change::Members(unchanged(&hoisted)));
    let change = Rc::new(Change::Wrapper(inner.map_or_else(as_they_are, |it| it.change)));
    let name = Some(m.types.name(ty)).filter(|name| !name.is_empty()).unwrap_or(m.types.name(only.ty));
    Some(Unwrapped { ty: m.types.structure(name, hoisted), layout: m.layouts.push(layout), matrices: None, change })
}

fn unchanged(members: &[Member]) -> Vec<Rc<Change>> {
    members.iter().map(|_| Rc::new(Change::None)).collect()
}

fn only_member(m: &Module, ty: Type, layout: LayoutId) -> Option<(Member, Decorations)> {
    match (m.types.members(ty), &m[layout].members[..]) {
        (&[member], &[decorations]) => Some((member, decorations)),
        _ => None,
    }
}

enum SlangWrapper {
    Matrix,
    Array,
}

fn slang_wrapper(m: &Module, ty: Type) -> Option<SlangWrapper> {
    let name = m.bytes(m.types.name(ty));
    let matrix = name.starts_with(b"_MatrixStorage_").then_some(SlangWrapper::Matrix);
    matrix.or(name.starts_with(b"_Array_").then_some(SlangWrapper::Array))
}

/// A type inside a block. `None` if it holds no wrapper.
fn unwrapped(m: &mut Module, known: &mut Known, ty: Type, layout: LayoutId) -> Option<Unwrapped> {
    if !m.types.holds(ty, Holds::STRUCT) {
        return None;
    }
    if let Some(found) = known.get(&(ty, layout)) {
        return found.clone();
    }
    let found = match m.types.as_array(ty) {
        Some((element, length)) => {
            unwrapped(m, known, element, m[layout].element).map(|element| array(m, element, length, layout))
        }
        None => contents(m, known, ty, layout).or_else(|| members(m, known, ty, layout)),
    };
    known.insert((ty, layout), found.clone());
    found
}

/// What one of Slang's wrappers stands for.
fn contents(m: &mut Module, known: &mut Known, ty: Type, layout: LayoutId) -> Option<Unwrapped> {
    let wrapper = slang_wrapper(m, ty)?;
    let (Member { ty, .. }, Decorations { layout, matrix_stride, qualifiers, .. }) =
        only_member(m, ty, layout).filter(|(_, own)| own.offset == Some(0))?;
    let (element, length) = m.types.as_array(ty)?;
    let inner = match wrapper {
        SlangWrapper::Matrix if element.is(Scalar::Float) && element.width() > 1 && (2..=4).contains(&length) => {
            Unwrapped {
                ty: Type::matrix(length, element.width()),
                layout: m[layout].element,
                matrices: Some((m[layout].array_stride, false)),
                change: Rc::new(Change::Columns),
            }
        }
        _ => unwrapped(m, known, ty, layout).unwrap_or_else(|| Unwrapped {
            ty,
            layout,
            matrices: None,
            change: Rc::new(Change::None),
        }),
    };
    let own = (matrix_stride > 0).then_some((matrix_stride, qualifiers.contains(Qualifiers::ROW_MAJOR)));
    Some(Unwrapped { matrices: inner.matrices.or(own), change: Rc::new(Change::Wrapper(inner.change)), ..inner })
}

fn array(m: &mut Module, element: Unwrapped, length: u32, layout: LayoutId) -> Unwrapped {
    let layout = Layout { element: element.layout, ..m[layout].clone() };
    Unwrapped {
        ty: m.types.array(element.ty, length),
        layout: m.layouts.push(layout),
        matrices: element.matrices,
        change: Rc::new(Change::Elements(element.change)),
    }
}

fn members(m: &mut Module, known: &mut Known, ty: Type, layout: LayoutId) -> Option<Unwrapped> {
    let (mut members, mut layout) = (m.types.members(ty).to_vec(), m[layout].clone());
    let mut changes = unchanged(&members);
    let mut is_changed = false;
    for ((member, decorations), change) in members.iter_mut().zip(&mut layout.members).zip(&mut changes) {
        let Some(new) = unwrapped(m, known, member.ty, decorations.layout) else { continue };
        (member.ty, decorations.layout, *change, is_changed) = (new.ty, new.layout, new.change, true);
        if let Some((stride, row_major)) = new.matrices {
            decorations.matrix_stride = stride;
            decorations.qualifiers.set(Qualifiers::ROW_MAJOR, row_major);
        }
    }
    is_changed.then(|| Unwrapped {
        ty: m.types.structure(m.types.name(ty), members),
        layout: m.layouts.push(layout),
        matrices: None,
        change: Rc::new(Change::Members(changes)),
    })
}
