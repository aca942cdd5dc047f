//! Local simplifications, applied whenever an expression is built.
//!
//! Producers spell `vec4(c.rgb * 0.5, 1.0)` as a shuffle, a splat, three extracts and a construct. These rules put it
//! together again. Every rule is exact, NaN included.

use std::ops::Range;

use super::*;

impl Module {
    /// Something simpler than the expression, if there is anything.
    pub(super) fn simplified(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        self.simplified_inline(op, ty, operands)
    }

    #[inline(always)]
    pub(super) fn simplified_inline(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        match (op, operands) {
            (Op::Load, &[place]) => self.stands_for_itself(place, ty).then_some(place),
            (Op::Member(index), &[whole]) => self.known_part(op, ty, whole, index, operands),
            (Op::Index, &[whole, index]) => self.simple_index(ty, whole, index),
            (Op::Swizzle(swizzle), &[vector]) => self.simple_swizzle(swizzle, ty, vector),
            (Op::Construct, _) if ty.width() > 0 => self.simple_vector(ty, operands),
            (Op::Construct, _) => self.simple_aggregate(ty, operands),
            (Op::Convert | Op::Bitcast, &[value]) => self.simple_cast(op, ty, value),
            (Op::Select, &[condition, a, b]) => self.simple_select(ty, condition, a, b),
            (Op::Call(_) | Op::Texture(_) | Op::Combine | Op::ArrayLength, _) => None,
            _ if operands.iter().all(|&operand| self[operand].constant) => self.fold(op, ty, operands),
            (Op::Compare(relation), &[a, b]) if a == b && relation.is_equality() && self.ty(a).is(Scalar::Float) => {
                let is_nan = self.compute(Op::Math(Math::IsNan), ty, &[a]);
                Some(if relation == Relation::NotEqual { is_nan } else { self.not(is_nan) })
            }
            (Op::Compare(relation), &[a, b]) if self.ty(a) == Type::BOOL && relation.is_equality() => {
                let (known, other) = if self[a].constant { (a, b) } else { (b, a) };
                Some(if (self.bits(known)? != 0) == (relation == Relation::Equal) { other } else { self.not(other) })
            }
            (Op::Not, &[condition]) => self.simple_not(condition),
            (Op::LogicalAnd | Op::LogicalOr, &[a, b]) => {
                let (known, other) = if self[a].constant { (a, b) } else { (b, a) };
                Some(if self.bits(known)? == u32::from(op == Op::LogicalAnd) { other } else { known })
            }
            (Op::Product, &[a, b]) => self.simple_product(ty, a, b),
            (Op::Negate | Op::Math(Math::Transpose), &[a]) => (self.op(a) == op).then(|| self.operand(a, 0)),
            (Op::And, &[a, mask]) if self.is_masked_within(a, mask) && self.ty(a) == ty => Some(a),
            _ if ty == Type::FLOAT || ty == Type::BOOL => None,
            _ => self.without_identity(op, ty, operands).or_else(|| self.with_scalar_operands(op, ty, operands)),
        }
    }

    /// Whether there is nothing to load: it is a texture, or was replaced by a value.
    #[inline(always)]
    pub(super) fn stands_for_itself(&self, place: Value, ty: Type) -> bool {
        self.types.holds(ty, Holds::OPAQUE) || self.root(place).is_none()
    }

    /// The place that `value` was loaded from, if nothing can have changed it since.
    pub fn loaded_from_read_only(&self, value: Value) -> Option<Value> {
        let place = matches!(self.op(value), Op::Load).then(|| self.source(value))?;
        self[self.root(place)?].storage.is_read_only().then_some(place)
    }

    fn known_part(&mut self, op: Op, ty: Type, whole: Value, index: u32, operands: &[Value]) -> Option<Value> {
        match self.op(whole) {
            Op::Construct => self.operands(whole).get(index as usize).copied(),
            Op::Zero => Some(self.zero(ty)),
            Op::Math(Math::Transpose) if self.op(self.source(whole)) == Op::Construct => {
                let rows = self.source(whole);
                Some(self.each_component(ty, |m, row| m.part(m.operand(rows, row as usize), index)))
            }
            _ => self.narrower_load(op, ty, operands),
        }
    }

    /// Whether a value costs nothing to write out again.
    fn is_free(&self, value: Value) -> bool {
        self[value].constant
            || (matches!(self.op(value), Op::Swizzle(_)) && self.loaded_from_read_only(self.source(value)).is_some())
    }

    /// Loads only the part of a uniform that is wanted.
    fn narrower_load(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let narrowed = [self.loaded_from_read_only(operands[0])?, operands[operands.len() - 1]];
        let place = self.build(op, ty, &narrowed[..operands.len()]);
        Some(self.load(place))
    }

    fn simple_index(&mut self, ty: Type, whole: Value, index: Value) -> Option<Value> {
        let last = self.types.part_count(self.ty(whole)).saturating_sub(1);
        let Some(wanted) = self.number(index) else {
            return match (self.op(whole), self.op(index)) {
                (Op::Zero, _) => Some(self.zero(ty)),
                _ if last == 0 => Some(self.part(whole, 0)),
                (Op::Swizzle(swizzle), _) if swizzle.is_prefix() => Some(self.index(self.operand(whole, 0), index)),
                (_, Op::Bitcast) if self.ty(self.operand(index, 0)).is_integer() => {
                    Some(self.index(whole, self.operand(index, 0)))
                }
                _ => self.narrower_load(Op::Index, ty, &[whole, index]),
            };
        };
        // Consumers reject a constant index that is out of range, even where it never runs.
        let clamped = (wanted as u32).min(last);
        if self.ty(whole).width() > 0 || f64::from(clamped) != wanted || self.ty(index) != Type::INT {
            return Some(self.part(whole, clamped));
        }
        self.known_part(Op::Index, ty, whole, clamped, &[whole, index])
    }

    /// The operand of a vector `Construct` that gives a component, and the component's index in it.
    pub(super) fn constructed_component(&self, vector: Value, mut index: u32) -> (Value, u32) {
        let operands = self.operands(vector);
        for &operand in operands {
            match index.checked_sub(self.ty(operand).width()) {
                Some(further) => index = further,
                None => return (operand, index),
            }
        }
        (operands[0], 0)
    }

    #[inline(always)]
    pub(super) fn simple_swizzle(&mut self, swizzle: Swizzle, ty: Type, vector: Value) -> Option<Value> {
        match self.op(vector) {
            _ if ty == self.ty(vector) && swizzle.is_prefix() => Some(vector),
            _ if self.ty(vector).width() == 1 => Some(self.spread(vector, swizzle.len())),
            Op::Swizzle(inner) => Some(self.swizzle(self.source(vector), swizzle.components().map(|c| inner.get(c)))),
            Op::Construct => self.swizzled_construct(swizzle, ty, vector),
            _ => None,
        }
    }

    #[inline(never)]
    fn swizzled_construct(&mut self, swizzle: Swizzle, ty: Type, vector: Value) -> Option<Value> {
        let mut sources = [(vector, 0); 4];
        let sources = &mut sources[..swizzle.len() as usize];
        for (source, index) in sources.iter_mut().zip(swizzle.components()) {
            *source = self.constructed_component(vector, index);
        }
        let first = sources[0].0;
        if sources.iter().all(|&(source, _)| source == first) {
            return Some(self.swizzle(first, sources.iter().map(|&(_, index)| index)));
        }
        let free = sources.iter().all(|&(source, _)| self.is_free(source));
        free.then(|| self.each_component(ty, |m, at| m.part(sources[at as usize].0, sources[at as usize].1)))
    }

    pub(super) fn simple_vector(&mut self, ty: Type, parts: &[Value]) -> Option<Value> {
        let &[first, ..] = parts else { return None };
        if parts.len() == 1 && self.ty(first) == ty {
            return Some(first);
        }
        if parts.iter().all(|&part| self[part].constant) {
            if parts.len() == ty.width() as usize {
                return Some(self.constant(ty, parts));
            }
            let mut components = Values::new();
            for &part in parts {
                match self.op(part) {
                    Op::Construct => components.extend_from_slice(self.operands(part)),
                    _ => components.push(part),
                }
            }
            components.resize(ty.width() as usize, first);
            return Some(self.constant(ty, &components));
        }
        if parts.len() > 1 && self.ty(first).width() == 1 && parts.iter().all(|&part| part == first) {
            return Some(self.compute(Op::Construct, ty, &[first]));
        }
        self.with_joined_swizzles(ty, parts)
    }

    /// `vec4(v.x, v.y, v.z, 1.0)` becomes `vec4(v, 1.0)`.
    fn with_joined_swizzles(&mut self, ty: Type, parts: &[Value]) -> Option<Value> {
        let picked = |m: &Module, part: Value| match m.op(part) {
            Op::Swizzle(swizzle) => Some((m.source(part), swizzle)),
            _ => None,
        };
        let joins = |m: &Module, a: Value, b: Value| picked(m, a).zip(picked(m, b)).is_some_and(|(a, b)| a.0 == b.0);
        if !parts.windows(2).any(|pair| joins(self, pair[0], pair[1])) {
            return None;
        }
        let (mut joined, mut rest) = (Values::new(), parts);
        while let &[first, ..] = rest {
            let run = 1 + rest[1..].iter().take_while(|&&next| joins(self, first, next)).count();
            let swizzles = rest[..run].iter().filter_map(|&part| picked(self, part));
            let swizzle = Swizzle::new(swizzles.flat_map(|(_, swizzle)| swizzle.components()));
            joined.push(if run == 1 { first } else { self.swizzle(self.operand(first, 0), swizzle.components()) });
            rest = &rest[run..];
        }
        Some(if let [only] = joined[..] { only } else { self.compute(Op::Construct, ty, &joined) })
    }

    /// The aggregate of type `ty` whose part at `index` is `part`.
    fn whole_of(&self, part: Value, index: usize, ty: Type) -> Option<Value> {
        let found = match self.op(part) {
            Op::Member(member) => member,
            Op::Index => self.bits(self.operand(part, 1))?,
            _ => return None,
        };
        Some(self.operand(part, 0)).filter(|&whole| found as usize == index && self.ty(whole) == ty)
    }

    pub(super) fn simple_aggregate(&mut self, ty: Type, parts: &[Value]) -> Option<Value> {
        if parts.iter().all(|&part| self[part].constant) {
            return Some(self.constant(ty, parts));
        }
        let whole = self.whole_of(parts[0], 0, ty);
        if whole.is_some() && parts.iter().enumerate().all(|(index, &part)| self.whole_of(part, index, ty) == whole) {
            return whole;
        }
        let source = |index: usize| self.whole_of(self.loaded_from_read_only(parts[index])?, index, ty);
        let place = source(0).filter(|&place| !self.is_whole_block(place))?;
        (1..parts.len()).all(|index| source(index) == Some(place)).then(|| self.load(place))
    }

    fn simple_cast(&mut self, op: Op, ty: Type, value: Value) -> Option<Value> {
        let from = self.ty(value);
        match (op, self.op(value)) {
            _ if from == ty => Some(value),
            (Op::Convert, _) if from.is_integer() && ty.is_integer() => Some(self.build(Op::Bitcast, ty, &[value])),
            _ if self[value].constant => self.fold(op, ty, &[value]),
            (Op::Bitcast, Op::Bitcast) => Some(self.build(op, ty, &[self.operand(value, 0)])),
            _ => None,
        }
    }

    fn simple_select(&mut self, ty: Type, condition: Value, a: Value, b: Value) -> Option<Value> {
        if let Some(known) = self.repeated_bits(condition) {
            return Some(if known != 0 { a } else { b });
        }
        if self[condition].constant {
            return Some(self.each_component(ty, |m, index| {
                let chosen = if m.component_bits(condition, index) == Some(0) { b } else { a };
                m.part(chosen, index)
            }));
        }
        if let Some(scalar) = self.splat_source(condition) {
            return Some(self.select(scalar, a, b));
        }
        if matches!(self.op(condition), Op::Not) {
            return Some(self.select(self.operand(condition, 0), b, a));
        }
        let one = if ty.is(Scalar::Float) { 1f32.to_bits() } else { 1 };
        let is_opposite = |arm: Value| matches!(self.op(arm), Op::Not) && self.operand(arm, 0) == condition;
        let known = |arm: Value, opposite: u32| if is_opposite(arm) { Some(opposite) } else { self.repeated_bits(arm) };
        let (if_true, if_false) = (known(a, 0), known(b, 1));
        if a == b {
            Some(a)
        } else if if_true == Some(one) && if_false == Some(0) && ty.width() == self.ty(condition).width() {
            Some(self.build(Op::Convert, ty, &[condition]))
        } else if ty != Type::BOOL {
            None
        } else if if_false == Some(0) || b == condition {
            Some(self.binary(Op::LogicalAnd, condition, a))
        } else if if_true == Some(1) || a == condition {
            Some(self.binary(Op::LogicalOr, condition, b))
        } else if if_true == Some(0) || if_false == Some(1) {
            let opposite = self.not(condition);
            let (op, other) = if if_true == Some(0) { (Op::LogicalAnd, b) } else { (Op::LogicalOr, a) };
            Some(self.binary(op, opposite, other))
        } else {
            None
        }
    }

    fn simple_not(&mut self, condition: Value) -> Option<Value> {
        match (self.op(condition), self.operands(condition)) {
            (Op::Not, &[inner]) => Some(inner),
            (Op::Compare(relation), &[a, b]) if relation.is_equality() || !self.ty(a).is(Scalar::Float) => {
                Some(self.compare(relation.negated(), a, b))
            }
            _ => None,
        }
    }

    /// `transpose(m) * v` is `v * m`, which is how a row-major matrix gets used without being transposed.
    fn simple_product(&mut self, ty: Type, a: Value, b: Value) -> Option<Value> {
        let transposed = |value: Value| (self.op(value) == Op::Math(Math::Transpose)).then(|| self.operand(value, 0));
        let operands = match (transposed(a), transposed(b)) {
            (Some(a), None) if !ty.is_matrix() => [b, a],
            (None, Some(b)) if !ty.is_matrix() => [b, a],
            (Some(a), Some(b)) => {
                let (columns, rows) = ty.dimensions()?;
                let product = self.build(Op::Product, Type::matrix(rows, columns), &[b, a]);
                return Some(self.build(Op::Math(Math::Transpose), ty, &[product]));
            }
            _ => return None,
        };
        Some(self.build(Op::Product, ty, &operands))
    }

    /// Whether a constant mask has cleared all that `mask` would, as before a conversion to a narrow integer.
    fn is_masked_within(&self, value: Value, mask: Value) -> bool {
        let masked = if self.op(value) == Op::Bitcast { self.source(value) } else { value };
        let (Op::And, &[_, earlier]) = (self.op(masked), self.operands(masked)) else { return false };
        self.repeated_bits(earlier).zip(self.repeated_bits(mask)).is_some_and(|(earlier, mask)| earlier & !mask == 0)
    }

    #[inline(always)]
    fn without_identity(&self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let &[a, b] = operands else { return None };
        let identity = match op {
            _ if !ty.is_integer() => return None,
            Op::Add | Op::Sub | Op::Or | Op::Xor | Op::ShiftLeft | Op::ShiftRight => 0,
            Op::Mul | Op::Div => 1,
            Op::And => u32::MAX,
            _ => return None,
        };
        let commutes = matches!(op, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor);
        let kept = match () {
            _ if self.repeated_bits(b) == Some(identity) => a,
            _ if commutes && self.repeated_bits(a) == Some(identity) => b,
            _ => return None,
        };
        (self.ty(kept) == ty).then_some(kept)
    }

    /// The scalar that a vector repeats.
    #[inline(always)]
    fn splat_source(&self, vector: Value) -> Option<Value> {
        if !matches!(self.op(vector), Op::Construct) || self.ty(vector).width() < 2 {
            return None;
        }
        let operands = self.operands(vector);
        (operands.len() == 1 || self.repeated_bits(vector).is_some()).then_some(operands[0])
    }

    /// `v * vec3(s)` becomes `v * s`, wherever GLSL has that overload.
    #[inline(always)]
    fn with_scalar_operands(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        if ty.width() < 2 {
            return None;
        }
        let positions = match op {
            Op::Add | Op::Sub | Op::Mul | Op::Div if self.splat_source(operands[1]).is_none() => 0..1,
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::And | Op::Or | Op::Xor | Op::ShiftLeft | Op::ShiftRight => 1..2,
            Op::Mod | Op::Modulo | Op::Math(Math::Min | Math::Max) => 1..2,
            Op::Math(Math::Clamp) => 1..3,
            Op::Math(Math::Mix) => 2..3,
            Op::Math(Math::Step) => 0..1,
            Op::Math(Math::SmoothStep) => 0..2,
            _ => return None,
        };
        self.splat_source(operands[positions.start])?;
        self.with_scalars_at(positions, op, ty, operands)
    }

    #[inline(never)]
    fn with_scalars_at(&mut self, positions: Range<usize>, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let mut narrowed = Values::from_slice(operands);
        for position in positions {
            narrowed[position] = self.splat_source(operands[position])?;
        }
        narrowed.iter().any(|&operand| self.ty(operand).width() > 1).then(|| self.compute(op, ty, &narrowed))
    }
}
