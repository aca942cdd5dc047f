//! Orders the uniforms, and splits those that the target cannot declare into plain ones that it can.

use smallvec::SmallVec;

use super::pieces::{Leaf, Pieces, Splits, redirect};
use super::{describe, interface_variable, std140};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Options, Uniforms};

/// How deep WebGL lets structs nest.
pub const DEEPEST_STRUCT: u16 = 4;

struct Splitter<'a> {
    m: &'a mut Module,
    profile: &'a Profile,
    source: VariableId,
    path: SmallVec<[Step; 2]>,
}

/// What is known of a part from the parts around it.
#[derive(Clone, Copy)]
struct Context {
    name: Name,
    /// The product of the lengths of the arrays around it, and how many there are.
    elements: u32,
    arrays: u32,
    decorations: Decorations,
}

pub fn lower_uniforms(m: &mut Module, profile: &Profile, options: &Options) -> Result<()> {
    let globals = m.globals_by(|variable| Some(declaration_order(m, variable)));
    m.globals.clear();
    let keeps_blocks = profile.uniform_blocks && options.uniforms == Uniforms::Auto;
    let mut splits = Splits::default();
    for &(_, variable) in &globals {
        let Variable { ty, storage, name, place, initializer, .. } = m[variable];
        if storage.is_uniform() && initializer.is_some() {
            let message = format!("the uniform {} has an initialiser, which no target allows", describe(m, variable));
            m.warn(Code::DroppedInitializer, m[place].at, message);
        }
        let stays = match storage {
            Storage::Block => keeps_blocks && std140::can_reproduce(m, variable),
            Storage::Uniform => is_declarable(m, profile, ty),
            _ => storage != Storage::PushConstant,
        };
        if stays {
            m.globals.push(variable);
            continue;
        }
        m.at = m[place].at;
        let first_leaf = m.globals.len();
        let decorations = Decorations { offset: (storage != Storage::Uniform).then_some(0), ..m.decorations(variable) };
        let name = if storage == Storage::Uniform { name } else { Name::default() };
        let mut splitter = Splitter { m, profile, source: variable, path: SmallVec::new() };
        *splits.entry(variable) = Some(splitter.split(ty, Context { name, elements: 1, arrays: 0, decorations })?);
        let mut globals = m.take_globals();
        globals[first_leaf..].sort_by_key(|&leaf| m.decorations(leaf).offset);
        m.globals = globals;
    }
    if splits.len() > 0 {
        redirect(m, &splits)?;
    }
    if !(keeps_blocks && m.uses(Uses::WHOLE_BLOCK)) {
        return Ok(());
    }
    m.rewrite_values(
        |m, value| matches!(m.op(value), Op::Load) && m.is_whole_block(m.operand(value, 0)),
        |m, value| load_members(m, m.operand(value, 0)),
    )
}

/// A block is not a value, so a struct is made of its members.
fn load_members(m: &mut Module, place: Value) -> Result<Value> {
    if !m.is_whole_block(place) {
        return Ok(m.load(place));
    }
    let count = m.types.part_count(m.ty(place));
    m.afford_parts(count)?;
    let parts = (0..count).map(|index| {
        let part = m.part(place, index);
        load_members(m, part)
    });
    let parts = parts.collect::<Result<Values>>()?;
    Ok(m.construct(m.ty(place), &parts))
}

/// The order of a module's variables depends on its code, so it cannot be the order of an interface.
fn declaration_order(m: &Module, variable: VariableId) -> impl Ord + Copy + use<> {
    let Decorations { location, component, set, binding, .. } = m.decorations(variable);
    let group = match m[variable].storage {
        storage if storage.is_uniform() => 0,
        Storage::Input => 1,
        Storage::Output => 2,
        _ => 3,
    };
    let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
    (
        pair(group, location.unwrap_or(u32::MAX)),
        pair(component, binding.is_none().into()),
        pair(set.unwrap_or(0), binding.unwrap_or(0)),
    )
}

fn is_declarable(m: &Module, profile: &Profile, ty: Type) -> bool {
    let mut lacking = Holds::NESTED_ARRAY | Holds::EMPTY_STRUCT;
    lacking.set(Holds::NON_SQUARE, !profile.non_square_matrices);
    lacking.set(Holds::STRUCT | Holds::BOOL, !profile.struct_uniforms);
    let summary = m.types.summary(ty);
    !summary.holds.intersects(lacking)
        && !summary.holds.contains(Holds::STRUCT | Holds::OPAQUE)
        && summary.struct_depth <= DEEPEST_STRUCT
}

impl Splitter<'_> {
    fn split(&mut self, ty: Type, context: Context) -> Result<Pieces> {
        let layout = context.decorations.layout;
        if let Some((element, length)) = self.m.types.as_array(ty) {
            let decorations = Decorations { layout: self.m[layout].element, ..context.decorations };
            let (elements, arrays) = (context.elements * length, context.arrays + 1);
            return self.split(element, Context { elements, arrays, decorations, ..context });
        }
        let stays_whole = !self.path.is_empty()
            && context.arrays <= 1
            && is_declarable(self.m, self.profile, ty)
            && !std140::is_row_major(self.m, ty, &context.decorations);
        if self.m.types.as_struct(ty).is_none() || stays_whole {
            return Ok(Pieces::Leaf(self.leaf(ty, context)));
        }
        self.m.afford(self.m.types.members(ty).len() * (1 + self.path.len()))?;
        let mut members = Vec::with_capacity(self.m.types.members(ty).len());
        for index in 0..self.m.types.members(ty).len() {
            let member = self.m.types.members(ty)[index];
            let own = self.m[layout].members.get(index).copied().unwrap_or_default();
            let offset = context.decorations.offset.zip(own.offset).map(|(outer, inner)| outer.saturating_add(inner));
            let Decorations { set, binding, location, .. } = context.decorations;
            let name = self.m.member_name(context.name, member.name, index);
            self.path.push(Step::Member(index as u32));
            let decorations = Decorations { set, binding, location, offset, ..own };
            members.push(self.split(member.ty, Context { name, decorations, ..context })?);
            self.path.pop();
        }
        Ok(Pieces::Struct(members))
    }

    fn leaf(&mut self, ty: Type, context: Context) -> Leaf {
        let row_major = ty.is_matrix() && context.decorations.qualifiers.contains(Qualifiers::ROW_MAJOR);
        let as_vectors = ty.is_matrix() && !is_declarable(self.m, self.profile, ty);
        let (element, each) =
            match ty.dimensions().map(|(columns, rows)| if row_major { (rows, columns) } else { (columns, rows) }) {
                Some((lines, length)) if as_vectors => (Type::vector(Scalar::Float, length), lines),
                Some((lines, length)) => (Type::matrix(lines, length), 1),
                None if ty.is(Scalar::Bool) && !self.profile.struct_uniforms => (ty.with_scalar(Scalar::Int), 1),
                None => (ty, 1),
            };
        let is_array = context.arrays > 0 || as_vectors;
        let stored = if is_array { self.m.types.array(element, context.elements * each) } else { element };
        let part = Part { source: self.source, path: self.path.clone(), row_major, sampler: None };
        let origin = Origin::Part(part);
        let variable = interface_variable(self.m, context.name, stored, Storage::Uniform, context.decorations, origin);
        self.m.globals.push(variable);
        Leaf { variable, ty, row_major, as_vectors }
    }
}
