//! Which operands each operation takes, and which type it then has.

use smallvec::SmallVec;

use crate::ir::*;

pub fn is_well_typed(m: &Module, value: Value) -> bool {
    let (op, ty, operands) = (m.op(value), m.ty(value), m.operands(value));
    let types: SmallVec<[Type; 4]> = operands.iter().map(|&operand| m.ty(operand)).collect();
    let is_stray_place = |(position, &operand): (usize, &Value)| {
        let takes_place = matches!(op, Op::Call(_))
            || (position == 0 && (op.is_access() || matches!(op, Op::Load | Op::ArrayLength)));
        m.root(operand).is_some() && !takes_place && !m.types.holds(m.ty(operand), Holds::OPAQUE)
    };
    if operands.iter().enumerate().any(is_stray_place) {
        return false;
    }
    let spreads = |operand: Type| operand == ty || operand == ty.with_width(1);
    let is_component_wise = || types.iter().all(|&it| spreads(it)) && types.contains(&ty) && ty.scalar().is_some();
    match (op, &types[..]) {
        (Op::Literal(_), []) => ty.width() == 1,
        (Op::Zero, []) => ty.is_declared(),
        (Op::Variable(variable), []) => m[variable].ty == ty,
        (Op::Load, &[place]) => place == ty && m.root(operands[0]).is_some(),
        (Op::Member(index), &[whole]) => m.types.members(whole).get(index as usize).is_some_and(|it| it.ty == ty),
        (Op::Swizzle(swizzle), &[vector]) => {
            swizzle.components().all(|index| index < vector.width()) && ty == vector.with_width(swizzle.len())
        }
        (Op::Index, &[whole, Type::INT | Type::UINT]) => {
            m.types.as_struct(whole).is_none() && m.types.part(whole, 0) == Some(ty)
        }
        (Op::Construct, parts) if ty.width() > 0 => {
            let width: u32 = parts.iter().map(|part| part.width()).sum();
            parts.iter().all(|part| part.scalar() == ty.scalar()) && (width == ty.width() || width == 1)
        }
        (Op::Construct, parts) => {
            parts.len() == m.types.part_count(ty) as usize
                && (0..).zip(parts).all(|(index, &part)| m.types.part(ty, index) == Some(part))
        }
        (Op::Convert | Op::Bitcast, &[from]) => from.width() == ty.width() && ty.width() > 0,
        (Op::Select, &[condition, a, b]) => {
            (a, b) == (ty, ty) && (condition == Type::BOOL || condition == ty.with_scalar(Scalar::Bool))
        }
        (Op::Not, &[a]) => a == ty && ty.is(Scalar::Bool),
        (Op::Complement, &[a]) => a == ty && ty.is_integer(),
        (Op::Negate, &[a]) => a == ty && !ty.is(Scalar::Bool),
        (Op::Derivative(_), &[a]) => a == ty && ty.is(Scalar::Float),
        (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Rem | Op::Mod, [_, _]) => {
            is_component_wise() && !ty.is(Scalar::Bool)
        }
        (Op::Modulo | Op::And | Op::Or | Op::Xor, [_, _]) => is_component_wise() && ty.is_integer(),
        (Op::ShiftLeft | Op::ShiftRight, &[a, count]) => {
            spreads(a) && ty.is_integer() && count.is_integer() && [1, ty.width()].contains(&count.width())
        }
        (Op::LogicalAnd | Op::LogicalOr, [Type::BOOL, Type::BOOL]) => ty == Type::BOOL,
        (Op::Compare(_), &[a, b]) => a == b && a.width() > 0 && ty == a.with_scalar(Scalar::Bool),
        (Op::Product, &[a, b]) => product(a, b) == Some(ty),
        (Op::Math(function), [_, ..]) => math(function, &types, ty).unwrap_or_else(is_component_wise),
        (Op::ArrayLength, &[array]) => matches!(m.types.kind(array), Kind::RuntimeArray(_)) && ty == Type::UINT,
        (Op::Combine, &[image, sampler]) => m.types.as_image(image).is_some() && m.types.kind(sampler) == Kind::Sampler,
        (Op::Texture(lookup), &[texture, ..]) => {
            m.types.as_image(texture).is_some() && lookup.split(operands).list().len() == operands.len()
        }
        (Op::Call(callee), _) => {
            let fits = |(&parameter, &argument): (&VariableId, &Value)| {
                let Variable { ty, storage, .. } = m[parameter];
                m.types.holds(ty, Holds::OPAQUE)
                    || (m.ty(argument) == ty && m.root(argument).is_some() == storage.is_reference())
            };
            let Function { parameters, result, .. } = &m[callee];
            *result == ty && parameters.len() == operands.len() && parameters.iter().zip(operands).all(fits)
        }
        _ => false,
    }
}

fn product(a: Type, b: Type) -> Option<Type> {
    match (a.dimensions(), b.dimensions()) {
        (Some((inner, rows)), Some((columns, same))) => (inner == same).then(|| Type::matrix(columns, rows)),
        (Some((inner, rows)), None) => (b == a.with_width(inner)).then(|| a.with_width(rows)),
        (None, Some((columns, inner))) => (a == b.with_width(inner)).then(|| b.with_width(columns)),
        (None, None) => None,
    }
}

/// `None` for a function that is component-wise.
fn math(function: Math, types: &[Type], ty: Type) -> Option<bool> {
    use Math::*;
    let first = types[0];
    Some(match function {
        IsNan | IsInf => first.is(Scalar::Float) && ty == first.with_scalar(Scalar::Bool),
        Exponent => first.is(Scalar::Float) && ty == first.with_scalar(Scalar::Int),
        Ldexp => types == [ty, ty.with_scalar(Scalar::Int)],
        Length | Distance | Dot => ty == Type::FLOAT && types.iter().all(|&it| it == first),
        Determinant => ty == Type::FLOAT && first.is_matrix(),
        Transpose => first.dimensions().is_some_and(|(columns, rows)| ty == Type::matrix(rows, columns)),
        OuterProduct => {
            ty.dimensions().is_some_and(|(columns, rows)| types == [rows, columns].map(|it| ty.with_width(it)))
        }
        FloatOfBytes => (first, ty) == (Type::VEC4, Type::FLOAT),
        Any | All => ty == Type::BOOL && first.is(Scalar::Bool),
        PackSnorm4x8 | PackUnorm4x8 => (first, ty) == (Type::VEC4, Type::UINT),
        PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => (first, ty) == (Type::VEC2, Type::UINT),
        UnpackSnorm4x8 | UnpackUnorm4x8 => (first, ty) == (Type::UINT, Type::VEC4),
        UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => (first, ty) == (Type::UINT, Type::VEC2),
        _ => return None,
    })
}
