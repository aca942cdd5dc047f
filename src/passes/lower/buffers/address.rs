//! Where a place lies in its buffer, by the module's own decorations.

use smallvec::SmallVec;

use crate::ir::*;

/// A constant number of bytes, plus each run-time index times its stride.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub bytes: u32,
    terms: SmallVec<[(Value, u32); 2]>,
}

impl Address {
    pub fn moved(&self, bytes: u32) -> Address {
        Address { bytes: self.bytes.wrapping_add(bytes), terms: self.terms.clone() }
    }

    /// Whether no run-time index moves it within a `unit` of bytes.
    pub fn steps_by(&self, unit: u32) -> bool {
        self.terms.iter().all(|&(_, stride)| stride.is_multiple_of(unit))
    }

    /// The int number of whole `unit`s before it. The unit is a power of two.
    pub fn count(&self, m: &mut Module, unit: u32) -> Value {
        if !self.steps_by(unit) {
            let bytes = self.count(m, 1);
            return m.with_literal(Op::Div, bytes, unit);
        }
        let mut sum = m.int(0);
        for &(index, stride) in &self.terms {
            let index = m.bitcast(index, Scalar::Int);
            let term = m.with_literal(Op::Mul, index, stride / unit);
            sum = m.binary(Op::Add, sum, term);
        }
        m.with_literal(Op::Add, sum, self.bytes / unit)
    }

    /// The int number of bytes past those.
    pub fn remainder(&self, m: &mut Module, unit: u32) -> Value {
        let bytes = if self.steps_by(unit) { m.literal(Scalar::Int, self.bytes) } else { self.count(m, 1) };
        m.with_literal(Op::And, bytes, unit - 1)
    }
}

/// A part of a buffer.
#[derive(Clone)]
pub struct Cursor {
    pub ty: Type,
    pub layout: LayoutId,
    pub address: Address,
    /// It is, or is in, a matrix whose rows are what lies together.
    pub is_across_rows: bool,
    matrix_stride: u32,
}

impl Cursor {
    /// Stops at a swizzle, whose components need not lie together, and gives the links from there on.
    pub fn at(m: &Module, place: Value) -> (Cursor, Path) {
        let (base, path) = m.path(place);
        let layout = m.root(base).map(|buffer| m.decorations(buffer).layout).unwrap_or_default();
        let mut cursor =
            Cursor { ty: m.ty(base), layout, address: Address::default(), is_across_rows: false, matrix_stride: 0 };
        for (position, &link) in path.iter().enumerate() {
            cursor = match link {
                Link::Member(index) => cursor.part(m, index),
                Link::Swizzle(_) => return (cursor, Path::from_slice(&path[position..])),
                Link::Index(index) => {
                    cursor.address.terms.extend((!m[index].constant).then(|| (index, cursor.stride(m))));
                    cursor.part(m, m.bits(index).unwrap_or(0))
                }
            };
        }
        (cursor, Path::new())
    }

    /// The bytes from one element, column or component to the next.
    fn stride(&self, m: &Module) -> u32 {
        let number = if m[self.layout].narrow_bits == 0 { 4 } else { m[self.layout].narrow_bits / 8 };
        match m.types.kind(self.ty) {
            Kind::Vector(..) if self.is_across_rows => self.matrix_stride,
            Kind::Matrix(..) if !self.is_across_rows => self.matrix_stride,
            Kind::Vector(..) | Kind::Matrix(..) => number,
            _ => m[self.layout].array_stride,
        }
    }

    pub fn part(self, m: &Module, index: u32) -> Cursor {
        let ty = m.types.part(self.ty, index).unwrap_or(self.ty);
        if m.types.as_struct(self.ty).is_none() {
            let layout = if self.ty.is_declared() { m[self.layout].element } else { self.layout };
            return Cursor { ty, layout, address: self.address.moved(index.wrapping_mul(self.stride(m))), ..self };
        }
        let Decorations { offset, layout, matrix_stride, qualifiers, .. } =
            m[self.layout].members.get(index as usize).copied().unwrap_or_default();
        let is_across_rows = qualifiers.contains(Qualifiers::ROW_MAJOR) && m.types.holds(ty, Holds::MATRIX);
        Cursor { ty, layout, address: self.address.moved(offset.unwrap_or(0)), is_across_rows, matrix_stride }
    }

    /// For a row-major matrix, the column-major one that has the same bytes.
    pub fn as_stored(&self) -> Option<Cursor> {
        let (columns, rows) = self.ty.dimensions().filter(|_| self.is_across_rows)?;
        Some(Cursor { ty: Type::matrix(rows, columns), is_across_rows: false, ..self.clone() })
    }
}
