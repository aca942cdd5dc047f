//! Walks a struct, or an array of them, down to the parts that a host can set.

use super::source_path::member_path;
use crate::emit::{Names, StructNames};
use crate::ir::{Decorations, Holds, Module, Type};
use crate::passes::std140;

/// A part of a uniform or of a block's member.
pub struct Leaf {
    pub name: String,
    pub source_name: Option<String>,
    pub ty: Type,
    pub offset: u32,
    pub decorations: Decorations,
}

/// Which rules give the offsets.
#[derive(Clone, Copy)]
pub enum Offsets {
    /// The module's decorations.
    Source,
    Std140 {
        row_major: bool,
    },
}

/// Visits each part of `whole` that holds no struct, in order.
pub fn for_each_leaf(m: &Module, names: &Names, whole: Leaf, offsets: Offsets, visit: &mut impl FnMut(Leaf)) {
    if !m.types.holds(whole.ty, Holds::STRUCT) {
        return visit(whole);
    }
    let layout = &m[whole.decorations.layout];
    if let Some((ty, length)) = m.types.as_array(whole.ty) {
        let stride = match offsets {
            Offsets::Source => layout.array_stride,
            Offsets::Std140 { row_major } => std140::array_stride(&m.types, ty, row_major),
        };
        let decorations = Decorations { layout: layout.element, ..whole.decorations };
        for index in 0..length {
            let indexed = |name: &str| format!("{name}[{index}]");
            let (name, source_name) = (indexed(&whole.name), whole.source_name.as_deref().map(indexed));
            let offset = whole.offset.wrapping_add(index.wrapping_mul(stride));
            for_each_leaf(m, names, Leaf { name, source_name, ty, offset, decorations }, offsets, visit);
        }
        return;
    }
    let Some(StructNames { members: emitted, .. }) = names.of_struct(whole.ty) else { return };
    let members = m.types.members(whole.ty);
    let row_major = matches!(offsets, Offsets::Std140 { row_major: true });
    for (index, (natural, _)) in std140::member_offsets(&m.types, whole.ty, row_major).enumerate() {
        let (member, decorations) = (members[index], layout.members.get(index).copied().unwrap_or_default());
        let name = [&whole.name, ".", names.text(emitted[index])].concat();
        let is_wrapper = members.len() == 1 && member.name.is_empty();
        let outer = whole.source_name.as_deref();
        let source_name = if is_wrapper { outer.map(str::to_owned) } else { member_path(outer, &m.text(member.name)) };
        let within = decorations.offset.filter(|_| matches!(offsets, Offsets::Source)).unwrap_or(natural);
        let offset = whole.offset.wrapping_add(within);
        for_each_leaf(m, names, Leaf { name, source_name, ty: member.ty, offset, decorations }, offsets, visit);
    }
}
