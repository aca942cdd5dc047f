//! The std140 layout rules, and whether they can give a block the offsets that its module wants.

use smallvec::SmallVec;

use super::uniforms::DEEPEST_STRUCT;
use crate::ir::*;

const VECTOR: u32 = 16;
/// What WebGL 2 implementations allow at most. A larger block is refused when linked.
const LARGEST_BLOCK: u32 = 1 << 16;

/// The alignment and size of a type, in bytes.
pub fn measure(types: &Types, ty: Type, row_major: bool) -> (u32, u32) {
    match types.kind(ty) {
        Kind::Vector(_, width) => (4 * width.next_power_of_two(), 4 * width),
        Kind::Matrix(columns, rows) => (VECTOR, VECTOR * if row_major { rows } else { columns }),
        Kind::Array(element, length) => (VECTOR, array_stride(types, element, row_major) * length),
        _ => {
            let end = member_offsets(types, ty, row_major).last().map_or(0, |(offset, size)| offset + size);
            (VECTOR, end.next_multiple_of(VECTOR))
        }
    }
}

pub fn array_stride(types: &Types, element: Type, row_major: bool) -> u32 {
    measure(types, element, row_major).1.next_multiple_of(VECTOR)
}

/// The offset and size of each member of a struct.
pub fn member_offsets(types: &Types, ty: Type, row_major: bool) -> impl Iterator<Item = (u32, u32)> {
    types.members(ty).iter().scan(0u32, move |end, member| {
        let (alignment, size) = measure(types, member.ty, row_major);
        let offset = end.next_multiple_of(alignment);
        *end = offset + size;
        Some((offset, size))
    })
}

/// The decorations of each member of the struct under a layout's arrays.
pub fn member_decorations(m: &Module, mut layout: LayoutId) -> &[Decorations] {
    while m[layout].members.is_empty() && m[layout].element != layout {
        layout = m[layout].element;
    }
    &m[layout].members
}

/// Whether a member is, or holds, a row-major matrix.
pub fn is_row_major(m: &Module, ty: Type, decorations: &Decorations) -> bool {
    if ty.width() > 0 {
        return false;
    }
    let base = m.types.base(ty);
    if base.is_matrix() || !m.types.holds(base, Holds::MATRIX) {
        return base.is_matrix() && decorations.qualifiers.contains(Qualifiers::ROW_MAJOR);
    }
    let inner = member_decorations(m, decorations.layout);
    m.types.members(base).iter().zip(inner).any(|(member, decorations)| is_row_major(m, member.ty, decorations))
}

/// One of a block's own members. Padding may stand before it, which it may not inside a struct.
pub struct Field {
    /// Where the member before it ends.
    pub free_from: u32,
    /// Where std140 would put it with no padding.
    pub natural_offset: u32,
    pub offset: u32,
    pub end: u32,
    pub alignment: u32,
    pub row_major: bool,
    /// Its index among the struct's members.
    pub member: usize,
}

/// The members of a block by rising offset.
pub fn fields(m: &Module, block: VariableId) -> SmallVec<[Field; 8]> {
    let ty = m.types.base(m[block].ty);
    let decorations = member_decorations(m, m.decorations(block).layout);
    let field = |(member, (&Member { ty, .. }, decorations)): (usize, (&Member, &Decorations))| {
        let row_major = is_row_major(m, ty, decorations);
        let ((alignment, size), offset) = (measure(&m.types, ty, row_major), decorations.offset.unwrap_or(u32::MAX));
        Field {
            free_from: 0,
            natural_offset: 0,
            offset,
            end: offset.saturating_add(size),
            alignment,
            row_major,
            member,
        }
    };
    let mut fields: SmallVec<[Field; 8]> = m.types.members(ty).iter().zip(decorations).enumerate().map(field).collect();
    fields.sort_by_key(|field| field.offset);
    let mut free_from = 0u32;
    for field in &mut fields {
        (field.free_from, field.natural_offset) = (free_from, free_from.next_multiple_of(field.alignment));
        free_from = field.end.min(LARGEST_BLOCK);
    }
    fields
}

pub fn can_reproduce(m: &Module, block: VariableId) -> bool {
    let ty = m.types.base(m[block].ty);
    let summary = m.types.summary(ty);
    if summary.holds.intersects(Holds::BOOL | Holds::EMPTY_STRUCT)
        || m[m.decorations(block).layout].holds_narrow
        // WebGL counts the block as a level of structs.
        || summary.struct_depth > DEEPEST_STRUCT
        || summary.depth > DEEPEST_STRUCT + 1
        || summary.slots > LARGEST_BLOCK / 4
        || m.types.summary(m[block].ty).depth > summary.depth + 1
    {
        return false;
    }
    let decorations = member_decorations(m, m.decorations(block).layout);
    fields(m, block).iter().all(|field| {
        field.offset >= field.free_from
            && field.offset % field.alignment == 0
            && field.end <= LARGEST_BLOCK
            // The struct that will wrap an inner array has no decorations to tell this by.
            && !(field.row_major && summary.holds.contains(Holds::NESTED_ARRAY))
            && is_natural(m, m.types.members(ty)[field.member].ty, &decorations[field.member], field.row_major)
    })
}

/// Whether everything inside a member lies where std140 puts it.
fn is_natural(m: &Module, ty: Type, decorations: &Decorations, row_major: bool) -> bool {
    let layout = &m[decorations.layout];
    match m.types.kind(ty) {
        Kind::Matrix(..) => {
            decorations.matrix_stride == VECTOR && decorations.qualifiers.contains(Qualifiers::ROW_MAJOR) == row_major
        }
        Kind::Array(element, length) => {
            (length == 1 || layout.array_stride == array_stride(&m.types, element, row_major))
                && is_natural(m, element, &Decorations { layout: layout.element, ..*decorations }, row_major)
        }
        _ => {
            let members = m.types.members(ty).iter().zip(&layout.members);
            members.zip(member_offsets(&m.types, ty, row_major)).all(|((member, inner), (offset, _))| {
                inner.offset == Some(offset) && is_natural(m, member.ty, inner, row_major)
            })
        }
    }
}
