//! Meets the rules of a target that has `uint`, but is stricter about it than GLSL.
//!
//! A shift's count gets the sign of what is shifted. And an array of unsigned uniforms, which is declared signed and
//! cast where it is read, is read one element at a time.

use crate::diagnostic::Result;
use crate::ir::*;

pub fn match_signs(m: &mut Module) -> Result<()> {
    m.rewrite_values(
        |m, value| is_mixed_shift(m, value) || is_unsigned_array(m, value),
        |m, value| {
            let ty = m.ty(value);
            if let Some(scalar) = ty.scalar() {
                let count = m.operand(value, 1);
                m.operands_mut(value)[1] = m.bitcast(count, scalar);
                return Ok(value);
            }
            let (array, length) = (m.operand(value, 0), m.types.part_count(ty));
            m.afford_parts(length)?;
            let element = |index| {
                let place = m.part(array, index);
                m.load(place)
            };
            let elements: Values = (0..length).map(element).collect();
            // Not simplified, which would load the whole array again.
            Ok(m.compute(Op::Construct, ty, &elements))
        },
    )
}

fn is_mixed_shift(m: &Module, value: Value) -> bool {
    matches!(m.op(value), Op::ShiftLeft | Op::ShiftRight) && m.ty(m.operand(value, 1)).scalar() != m.ty(value).scalar()
}

fn is_unsigned_array(m: &Module, value: Value) -> bool {
    m.op(value) == Op::Load
        && m.types.as_array(m.ty(value)).is_some_and(|(element, _)| element.is(Scalar::Uint))
        && m.root(m.operand(value, 0)).is_some_and(|variable| m[variable].storage == Storage::Uniform)
}
