//! Redirects the loads and stores of a variable to the variables that it was split into.
//!
//! ```text
//! scene.lamps[i].tint   =>   lamps_tint[i]
//! ```

use smallvec::SmallVec;

use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

/// The pieces of a value, shaped like its type, except that arrays leave no trace.
pub enum Pieces {
    Struct(Vec<Pieces>),
    Leaf(Leaf),
}

pub struct Leaf {
    /// An array of `ty` with all the arrays around it laid end to end, if there are any.
    pub variable: VariableId,
    /// The type that the code sees.
    pub ty: Type,
    /// Matrices are stored transposed.
    pub row_major: bool,
    /// Matrices are stored as consecutive vectors.
    pub as_vectors: bool,
}

pub type Splits = Arena<VariableId, Option<Pieces>>;

/// A position on the way down from the variable.
#[derive(Clone, Copy)]
struct Cursor<'p> {
    pieces: &'p Pieces,
    ty: Type,
    /// The index so far into the leaf's array.
    index: Option<Value>,
}

pub fn redirect(m: &mut Module, splits: &Splits) -> Result<()> {
    m.rewrite(
        |m, stmt| mentions_split(m, splits, stmt),
        |m, _, stmt| match stmt {
            Stmt::Store(place, value) => {
                Cursor::start(m, splits, place).map_or(Ok(()), |it| it.write(m, &m.path(place).1, value))
            }
            Stmt::Let(value) if matches!(m.op(value), Op::Load) => redirect_load(m, splits, value),
            Stmt::Let(value) if !m.op(value).is_access() => redirect_arguments(m, splits, value),
            // Each use builds the place again.
            _ => Ok(()),
        },
    )
}

#[inline(always)]
fn mentions_split(m: &Module, splits: &Splits, stmt: Stmt) -> bool {
    let is_split = |place: Value| Cursor::start(m, splits, place).is_some();
    match stmt {
        Stmt::Let(value) => match m.op(value) {
            Op::Load | Op::Member(_) | Op::Index | Op::Swizzle(_) => is_split(m.source(value)),
            Op::Call(_) | Op::Texture(_) | Op::Combine => m.operands(value).iter().copied().any(is_split),
            _ => false,
        },
        Stmt::Store(place, _) => is_split(place),
        _ => false,
    }
}

fn redirect_load(m: &mut Module, splits: &Splits, load: Value) -> Result<()> {
    let Some(cursor) = Cursor::start(m, splits, m.operand(load, 0)) else { return Ok(()) };
    let (_, path) = m.path(m.operand(load, 0));
    let (cursor, rest) = cursor.descend(m, &path);
    if let Some(place) = cursor.place(m) {
        m.operands_mut(load)[0] = m.follow(place, rest);
        m.push(Stmt::Let(load));
    } else {
        let loaded = cursor.read(m, rest)?;
        m.replace(load, loaded);
    }
    Ok(())
}

/// An argument that no piece holds exactly goes through a copy.
fn redirect_arguments(m: &mut Module, splits: &Splits, value: Value) -> Result<()> {
    let mut copies: SmallVec<[(Cursor, Path, Value); 1]> = SmallVec::new();
    for position in 0..m.operands(value).len() {
        let argument = m.operand(value, position);
        let Some(cursor) = Cursor::start(m, splits, argument) else { continue };
        let (_, path) = m.path(argument);
        let (cursor, rest) = cursor.descend(m, &path);
        m.operands_mut(value)[position] = match cursor.place(m) {
            Some(place) => m.follow(place, rest),
            None => {
                let (copy, contents) = (m.temporary(m.ty(argument)), cursor.read(m, rest)?);
                m.store(copy, contents);
                copies.push((cursor, rest.into(), copy));
                copy
            }
        };
    }
    m.push(Stmt::Let(value));
    for (cursor, rest, copy) in copies {
        let contents = m.load(copy);
        cursor.write(m, &rest, contents)?;
    }
    Ok(())
}

fn flattened(m: &mut Module, outer: Option<Value>, length: u32, inner: Value) -> Value {
    let Some(outer) = outer else { return inner };
    let (outer, inner) = (m.bitcast(outer, Scalar::Int), m.bitcast(inner, Scalar::Int));
    let start = m.with_literal(Op::Mul, outer, length);
    m.binary(Op::Add, start, inner)
}

impl<'p> Cursor<'p> {
    /// `None` if the place is not in a variable that was split.
    #[inline]
    fn start(m: &Module, splits: &'p Splits, place: Value) -> Option<Self> {
        let variable = m.root(place)?;
        Some(Cursor { pieces: splits.get(variable)?.as_ref()?, ty: m[variable].ty, index: None })
    }

    fn leaf(&self) -> Option<&'p Leaf> {
        match self.pieces {
            Pieces::Leaf(leaf) if leaf.ty == self.ty => Some(leaf),
            _ => None,
        }
    }

    /// Follows a path as far as a leaf, and gives what is left of it.
    fn descend<'l>(mut self, m: &mut Module, mut path: &'l [Link]) -> (Self, &'l [Link]) {
        while let (None, [link, rest @ ..]) = (self.leaf(), path) {
            match (*link, self.pieces, m.types.as_array(self.ty)) {
                (Link::Index(index), _, Some((element, length))) => {
                    (self.ty, self.index) = (element, Some(flattened(m, self.index, length, index)));
                }
                (Link::Member(index), Pieces::Struct(members), _) => {
                    (self.pieces, self.ty) = (&members[index as usize], m.types.members(self.ty)[index as usize].ty);
                }
                _ => break,
            }
            path = rest;
        }
        if let Pieces::Leaf(leaf) = self.pieces {
            m[leaf.variable].may_be_used = true;
        }
        (self, path)
    }

    fn link_to(&self, m: &mut Module, part: u32) -> Link {
        if m.types.as_struct(self.ty).is_some() { Link::Member(part) } else { Link::Index(m.int(part as i32)) }
    }

    fn stored(&self, m: &mut Module, leaf: &Leaf) -> Value {
        let whole = m[leaf.variable].place;
        self.index.map_or(whole, |index| m.index(whole, index))
    }

    /// The place that holds exactly this value, if there is one.
    fn place(&self, m: &mut Module) -> Option<Value> {
        let Pieces::Leaf(leaf) = self.pieces else { return None };
        if leaf.row_major || leaf.as_vectors {
            return None;
        }
        if self.index.is_none() && m[leaf.variable].ty == self.ty {
            return Some(m[leaf.variable].place);
        }
        let stored = self.stored(m, self.leaf()?);
        (m.ty(stored) == self.ty).then_some(stored)
    }

    fn read(self, m: &mut Module, path: &[Link]) -> Result<Value> {
        let (cursor, rest) = self.descend(m, path);
        if let Some(place) = cursor.place(m) {
            let place = m.follow(place, rest);
            return Ok(m.load(place));
        }
        if let Some(leaf) = cursor.leaf() {
            return Ok(cursor.read_leaf(m, leaf, rest));
        }
        let count = m.types.part_count(cursor.ty);
        m.afford_parts(count)?;
        let mut parts = Values::new();
        for part in 0..count {
            let link = cursor.link_to(m, part);
            parts.push(cursor.read(m, &[link])?);
        }
        Ok(m.construct(cursor.ty, &parts))
    }

    fn read_leaf(&self, m: &mut Module, leaf: &Leaf, rest: &[Link]) -> Value {
        let Some((columns, rows)) = leaf.ty.dimensions() else {
            let stored = self.stored(m, leaf);
            let place = m.follow(stored, rest);
            let loaded = m.load(place);
            return m.convert(loaded, leaf.ty.scalar().unwrap_or(Scalar::Int));
        };
        let (lines, length) = if leaf.row_major { (rows, columns) } else { (columns, rows) };
        let line = |m: &mut Module, line: Value| {
            let index = flattened(m, self.index, lines, line);
            let place = m.index(m[leaf.variable].place, index);
            m.load(place)
        };
        let stored = match rest {
            [Link::Index(column), rest @ ..] if !leaf.row_major => {
                let column = line(m, *column);
                return m.follow(column, rest);
            }
            _ if leaf.as_vectors => {
                let vectors: Values = (0..lines).map(|index| m.int(index as i32)).collect();
                let vectors: Values = vectors.into_iter().map(|index| line(m, index)).collect();
                m.construct(Type::matrix(lines, length), &vectors)
            }
            _ => {
                let place = self.stored(m, leaf);
                m.load(place)
            }
        };
        let matrix = if leaf.row_major { m.build(Op::Math(Math::Transpose), leaf.ty, &[stored]) } else { stored };
        m.follow(matrix, rest)
    }

    fn write(self, m: &mut Module, path: &[Link], value: Value) -> Result<()> {
        let (cursor, rest) = self.descend(m, path);
        if let Some(place) = cursor.place(m) {
            let place = m.follow(place, rest);
            m.store(place, value);
            return Ok(());
        }
        if cursor.leaf().is_some() {
            return Err(Error::invalid("a uniform is written"));
        }
        m.afford(m.types.part_count(cursor.ty) as usize)?;
        for part in 0..m.types.part_count(cursor.ty) {
            let (link, value) = (cursor.link_to(m, part), m.part(value, part));
            cursor.write(m, &[link], value)?;
        }
        Ok(())
    }
}
