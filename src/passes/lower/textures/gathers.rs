//! Turns a gather into four samples at the centres of texels.
//!
//! Any filter gives a texel back unchanged there. Unlike a fetch, a sample wraps as the sampler says, and can compare.

use crate::diagnostic::Result;
use crate::ir::*;

/// From the first texel of the square, in the order of the result.
const CENTRES: [[f32; 2]; 4] = [[0.5, 1.5], [1.5, 1.5], [1.5, 0.5], [0.5, 0.5]];

pub fn lower_gathers(m: &mut Module) -> Result<()> {
    m.rewrite_values(
        |m, value| matches!(m.op(value), Op::Texture(Lookup { access: Access::Gather(_), .. })),
        |m, value| Ok(lower(m, value).unwrap_or(value)),
    )
}

fn lower(m: &mut Module, gather: Value) -> Option<Value> {
    let Op::Texture(lookup @ Lookup { access: Access::Gather(channel), compare, .. }) = m.op(gather) else {
        return None;
    };
    let operands = lookup.split(m.operands(gather));
    let (Image { dimension, texel, .. }, given) = (m.types.as_image(m.ty(operands.texture))?, operands.coordinate?);
    let (query, top) = (Op::Texture(Lookup::plain(Access::Size, Level::Explicit)), m.int(0));
    let size = m.compute(query, Type::vector(Scalar::Int, dimension.extents()), &[operands.texture, top]);
    let size = m.swizzle(size, 0..2);
    let size = m.convert(size, Scalar::Float);
    let mut at = m.swizzle(given, 0..dimension.axes());
    if dimension.is_cube() {
        at = m.unary(Op::Math(Math::CubeFace), at);
    }
    let first = first_texel(m, at, size, operands.offset);
    Some(m.each_component(m.ty(gather), |m, index| {
        let centre = m.each_component(Type::VEC2, |m, axis| m.float(CENTRES[index as usize][axis as usize]));
        let centre = m.binary(Op::Add, first, centre);
        let mut centre = m.binary(Op::Div, centre, size);
        if dimension.is_cube() {
            centre = direction_to_texel(m, centre, at, size);
        }
        if dimension.is_layered() {
            let layer = m.part(given, dimension.axes());
            centre = m.construct(m.ty(given), &[centre, layer]);
        }
        let operands = LookupOperands { coordinate: Some(centre), level: Some(m.float(0.0)), offset: None, ..operands };
        let sample = Op::Texture(Lookup { compare, ..Lookup::plain(Access::Sample, Level::Explicit) });
        let found = m.compute(sample, Type::vector(texel, if compare { 1 } else { 4 }), &operands.list());
        m.part(found, channel as u32)
    }))
}

fn first_texel(m: &mut Module, at: Value, size: Value, offset: Option<Value>) -> Value {
    let at = m.swizzle(at, 0..2);
    let texels = m.binary(Op::Mul, at, size);
    let corner = m.with_float(Op::Sub, texels, 0.5);
    let first = m.unary(Op::Math(Math::Floor), corner);
    let offset = offset.map(|offset| m.convert(offset, Scalar::Float));
    let first = offset.map_or(first, |offset| m.binary(Op::Add, first, offset));
    m.named("corner", first)
}

/// A centre that is past the edge of its face lands off centre on the next one, and is moved to the centre there.
fn direction_to_texel(m: &mut Module, centre: Value, on_face: Value, size: Value) -> Value {
    let direction = |m: &mut Module, at: Value, on_face: Value| {
        let face = m.part(on_face, 2);
        let point = m.construct(Type::VEC3, &[at, face]);
        m.unary(Op::Math(Math::CubeDirection), point)
    };
    let rough = direction(m, centre, on_face);
    let landing = m.unary(Op::Math(Math::CubeFace), rough);
    let at = m.swizzle(landing, 0..2);
    let texels = m.binary(Op::Mul, at, size);
    let texel = m.unary(Op::Math(Math::Floor), texels);
    let centre = m.with_float(Op::Add, texel, 0.5);
    let centre = m.binary(Op::Div, centre, size);
    direction(m, centre, landing)
}
