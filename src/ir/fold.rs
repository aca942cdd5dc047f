//! Component-wise operations on constants.

use super::*;

impl Module {
    pub fn bits(&self, value: Value) -> Option<u32> {
        match self.op(value) {
            Op::Literal(bits) => Some(bits),
            _ => None,
        }
    }

    /// One component of a constant vector. A scalar stands for every component.
    #[inline]
    pub fn component_bits(&self, value: Value, index: u32) -> Option<u32> {
        match self.op(value) {
            Op::Construct if self[value].constant => self.bits(*self.operands(value).get(index as usize)?),
            _ => self.bits(value),
        }
    }

    /// The bits of a constant scalar, or of a constant vector whose components are all the same.
    #[inline]
    pub fn repeated_bits(&self, value: Value) -> Option<u32> {
        match self.op(value) {
            Op::Literal(bits) => Some(bits),
            Op::Construct if self[value].constant && self.ty(value).width() > 0 => {
                let (&first, others) = self.operands(value).split_first()?;
                self.bits(first)
                    .filter(|&bits| others.iter().all(|&other| other == first || self.bits(other) == Some(bits)))
            }
            _ => None,
        }
    }

    /// A literal as a number.
    pub fn number(&self, value: Value) -> Option<f64> {
        Some(number(self.ty(value).scalar()?, self.bits(value)?))
    }

    pub(super) fn fold(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let (from, to) = (self.ty(*operands.first()?).scalar()?, ty.scalar()?);
        if ty.width() == 0 || operands.len() > 3 {
            return None;
        }
        if let Op::Math(function @ (Math::All | Math::Any)) = op {
            return Some(self.bool(self.repeated_bits(operands[0]).map_or(function == Math::Any, |bits| bits != 0)));
        }
        let mut results = [0; 4];
        for index in 0..ty.width() {
            let mut bits = [0; 3];
            for (slot, &operand) in bits.iter_mut().zip(operands) {
                *slot = self.component_bits(operand, index)?;
            }
            results[index as usize] = evaluate(op, from, to, bits)?;
        }
        Some(self.each_component(ty, |m, index| m.literal(to, results[index as usize])))
    }
}

pub fn number(scalar: Scalar, bits: u32) -> f64 {
    match scalar {
        Scalar::Float => f32::from_bits(bits).into(),
        Scalar::Int => (bits as i32).into(),
        Scalar::Uint | Scalar::Bool => bits.into(),
    }
}

/// `None` for an operation that is not component-wise, or that consumers only approximate.
pub fn evaluate(op: Op, from: Scalar, to: Scalar, [a, b, c]: [u32; 3]) -> Option<u32> {
    match op {
        Op::Bitcast => Some(a),
        Op::Convert => Some(convert(number(from, a), to)),
        Op::Compare(relation) => Some(relation.holds(number(from, a), number(from, b)).into()),
        Op::Select => Some(if a != 0 { b } else { c }),
        Op::Not => Some(a ^ 1),
        Op::LogicalAnd => Some(a & b),
        Op::LogicalOr => Some(a | b),
        _ if from == Scalar::Float => on_floats(op, f32::from_bits(a), f32::from_bits(b)).map(f32::to_bits),
        _ => on_integers(op, number(from, a) as i64, number(from, b) as i64, number(from, c) as i64),
    }
}

fn convert(value: f64, to: Scalar) -> u32 {
    match to {
        Scalar::Float => (value as f32).to_bits(),
        Scalar::Int => value as i32 as u32,
        Scalar::Uint => value as u32,
        Scalar::Bool => (value != 0.0).into(),
    }
}

fn on_floats(op: Op, a: f32, b: f32) -> Option<f32> {
    Some(match op {
        Op::Negate => -a,
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a * b,
        Op::Div => a / b,
        Op::Math(Math::Abs) => a.abs(),
        Op::Math(Math::Floor) => a.floor(),
        Op::Math(Math::Ceil) => a.ceil(),
        Op::Math(Math::Trunc) => a.trunc(),
        _ => return None,
    })
}

fn on_integers(op: Op, a: i64, b: i64, c: i64) -> Option<u32> {
    let result = match op {
        Op::Div | Op::Rem | Op::Mod | Op::Modulo if b == 0 => 0,
        Op::Negate => -a,
        Op::Complement => !a,
        Op::Add => a + b,
        Op::Sub => a - b,
        Op::Mul => a.wrapping_mul(b),
        Op::Div => a / b,
        Op::Rem | Op::Modulo => a % b,
        Op::Mod => (a % b + b) % b,
        Op::And => a & b,
        Op::Or => a | b,
        Op::Xor => a ^ b,
        Op::ShiftLeft => a << (b & 31),
        Op::ShiftRight => a >> (b & 31),
        Op::Math(Math::Abs) => a.abs(),
        Op::Math(Math::Sign) => a.signum(),
        Op::Math(Math::Min) => a.min(b),
        Op::Math(Math::Max) => a.max(b),
        Op::Math(Math::Clamp) => a.max(b).min(c),
        _ => return None,
    };
    Some(result as u32)
}
