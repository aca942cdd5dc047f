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
    let start = |m: &Module, place: Value| {
        let variable = m.root(place)?;
        Some(Cursor { pieces: splits.get(variable)?.as_ref()?, ty: m[variable].ty, index: None })
    };
    m.rewrite(|m, _, stmt| {
        match stmt {
            Stmt::Let(value) if m.op(value).is_access() && start(m, value).is_some() => {}
            Stmt::Let(value) if matches!(m.op(value), Op::Load) => match start(m, m.operand(value, 0)) {
                Some(cursor) => {
                    let loaded = cursor.read(m, &m.path(m.operand(value, 0)).1)?;
                    m.replace(value, loaded);
                }
                None => m.push(stmt),
            },
            Stmt::Let(value) if matches!(m.op(value), Op::Call(_) | Op::Texture(_) | Op::Combine) => {
                let mut copies: SmallVec<[(Cursor, Path, Value); 1]> = SmallVec::new();
                for position in 0..m.operands(value).len() {
                    let Some(cursor) = start(m, m.operand(value, position)) else { continue };
                    let (ty, path) = (m.ty(m.operand(value, position)), m.path(m.operand(value, position)).1);
                    let (cursor, rest) = cursor.descend(m, &path);
                    m.operands_mut(value)[position] = match cursor.place(m) {
                        Some(place) => m.follow(place, rest),
                        None => {
                            let (copy, contents) = (m.temporary(ty), cursor.read(m, rest)?);
                            m.store(copy, contents);
                            copies.push((cursor, rest.into(), copy));
                            copy
                        }
                    };
                }
                m.push(stmt);
                for (cursor, rest, copy) in copies {
                    let contents = m.load(copy);
                    cursor.write(m, &rest, contents)?;
                }
            }
            Stmt::Store(place, value) => match start(m, place) {
                Some(cursor) => cursor.write(m, &m.path(place).1, value)?,
                None => m.push(stmt),
            },
            _ => m.push(stmt),
        }
        Ok(())
    })
}

fn flattened(m: &mut Module, outer: Option<Value>, length: u32, inner: Value) -> Value {
    let Some(outer) = outer else { return inner };
    let (outer, inner) = (m.bitcast(outer, Scalar::Int), m.bitcast(inner, Scalar::Int));
    let start = m.with_literal(Op::Mul, outer, length);
    m.binary(Op::Add, start, inner)
}

impl<'p> Cursor<'p> {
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
