//! The arithmetic of `--premultiply`, `--flip-y` and `--clip-depth`.

use crate::Options;
use crate::diagnostic::Result;
use crate::ir::*;

pub fn premultiply(m: &mut Module, colour: Value) {
    let colour = if m.types.as_array(m.ty(colour)).is_some() { m.part(colour, 0) } else { colour };
    if m.ty(colour) == Type::VEC4 {
        let (rgb, alpha) = (m.swizzle(colour, 0..3), m.part(colour, 3));
        let (straight, alpha) = (m.load(rgb), m.load(alpha));
        let product = m.binary(Op::Mul, straight, alpha);
        m.store(rgb, product);
    }
}

/// `coordinate` with its y measured from the other edge.
pub fn flipped(m: &mut Module, coordinate: Value, height: Value) -> Value {
    m.each_component(m.ty(coordinate), |m, index| {
        let component = m.part(coordinate, index);
        if index == 1 { m.binary(Op::Sub, height, component) } else { component }
    })
}

pub fn fix_position(m: &mut Module, options: &Options, position: Value) {
    if options.flip_y {
        let place = m.part(position, 1);
        let y = m.load(place);
        let negated = m.unary(Op::Negate, y);
        m.store(place, negated);
    }
    if options.clip_depth {
        let (place, w) = (m.part(position, 2), m.part(position, 3));
        let (z, w) = (m.load(place), m.load(w));
        let doubled = m.with_literal(Op::Mul, z, 2f32.to_bits());
        let remapped = m.binary(Op::Sub, doubled, w);
        m.store(place, remapped);
    }
}

/// With the y axis flipped, the next row up is the one before.
pub fn flip_derivatives(m: &mut Module) -> Result<()> {
    m.rewrite_values(
        |m, value| m.op(value) == Op::Derivative(Axis::Y),
        |m, value| {
            let derivative = m.compute(m.op(value), m.ty(value), &[m.operand(value, 0)]);
            Ok(m.unary(Op::Negate, derivative))
        },
    )
}
