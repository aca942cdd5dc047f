//! One bit for each thing that some pass looks for.

use bitflags::bitflags;

use super::*;

bitflags! {
    /// Only the builder sets them, as it builds, and nothing clears them. So a bit may outlive its cause.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Uses: u64 {
        const CALL = 1;
        const RUNTIME_INDEX = 1 << 1;
        const TEXTURE = 1 << 2;
        const DERIVATIVE = 1 << 3;
        /// An integer operation that some target lacks.
        const INTEGER_OPERATION = 1 << 4;
        const NON_SQUARE = 1 << 5;
        /// A division, or a conversion from float: Skia rejects some that it can fold.
        const PARTIAL_OPERATION = 1 << 6;
        /// A select that is not a plain `?:` everywhere.
        const WIDE_SELECT = 1 << 7;
        const NOT_FINITE = 1 << 8;
        /// A float so small that products of it may be denormal.
        const TINY = 1 << 9;
        const BRANCH = 1 << 10;
        const SWITCH = 1 << 11;
        const LOOP = 1 << 12;
        const DISCARD = 1 << 13;
        const DEMOTE = 1 << 14;
        /// A store to a part of a variable, of something that was not computed.
        const PARTIAL_COPY = 1 << 15;
        /// A constant for which `is_table` holds.
        const TABLE = 1 << 16;
        const TEMPORARY = 1 << 17;
        const NAN = 1 << 18;
        /// An integer remainder whose sign is defined.
        const SIGNED_REMAINDER = 1 << 19;
        /// A lookup other than a sample, at an implicit or explicit level or with a bias.
        const SPECIAL_LOOKUP = 1 << 20;
        const COMBINE = 1 << 21;
        /// A value that is, or holds, an array.
        const ARRAY_VALUE = 1 << 22;
        const WHOLE_BLOCK = 1 << 23;
        /// An argument that is a place, and that the callee might reach in another way too.
        const FAR_ARGUMENT = 1 << 24;
        const BLOCK = 1 << 25;
        const FLOAT_COMPARISON = 1 << 26;
        /// An operation whose result has medium precision, whatever its operands have.
        const MEDIUM_RESULT = 1 << 27;
        const GATHER = 1 << 28;
        const BUFFER = 1 << 29;
        /// One that no target has, and that can be lowered.
        const LACKING_BUILT_IN = 1 << 30;
        /// A temporary that is a struct or an array.
        const AGGREGATE_TEMPORARY = 1 << 31;
        /// A vector whose first components are computed alike, one at a time.
        const SCALARIZED = 1 << 32;
        /// A product of constant matrices or vectors.
        const CONSTANT_PRODUCT = 1 << 33;
        /// A value that is, or holds, a struct, and is not loaded or returned.
        const CONSTRUCTED_STRUCT = 1 << 34;
    }
}

const TINY: f32 = 1e-9;
/// The scalars in the largest constant struct that is not a table.
const LARGEST_REPEATED: u32 = 16;

/// Whether an integer needs more than the 16 bits and sign that GLSL ES 1.00 promises.
pub fn is_wide(bits: u32) -> bool {
    (bits as i32).unsigned_abs() > 1 << 16
}

fn when(holds: bool, uses: Uses) -> Uses {
    if holds { uses } else { Uses::empty() }
}

impl Uses {
    pub(super) fn of_temporary(ty: Type) -> Uses {
        if ty.is_declared() { Uses::TEMPORARY | Uses::AGGREGATE_TEMPORARY } else { Uses::TEMPORARY }
    }

    pub(super) fn of_statement(stmt: Stmt) -> Uses {
        match stmt {
            Stmt::If(_) => Uses::BRANCH,
            Stmt::Switch(..) => Uses::BRANCH | Uses::SWITCH,
            Stmt::Loop(_) | Stmt::For(..) => Uses::BRANCH | Uses::LOOP,
            Stmt::Block(_) => Uses::BRANCH | Uses::BLOCK,
            Stmt::Discard => Uses::DISCARD,
            Stmt::Demote => Uses::DEMOTE,
            _ => Uses::empty(),
        }
    }
}

impl Module {
    #[inline(always)]
    pub(super) fn uses_of(&self, op: Op, ty: Type, operands: &[Value]) -> Uses {
        let by_operation = match op {
            Op::Literal(bits) if ty == Type::FLOAT => {
                let size = f32::from_bits(bits).abs();
                when(!size.is_finite(), Uses::NOT_FINITE)
                    | when(size.is_nan(), Uses::NAN)
                    | when(size > 0.0 && size < TINY, Uses::TINY)
            }
            Op::Literal(bits) => when(ty.is_integer() && is_wide(bits), Uses::INTEGER_OPERATION),
            Op::Math(Math::Exp | Math::Exp2 | Math::Pow) => Uses::PARTIAL_OPERATION,
            Op::Math(Math::UnpackHalf2x16) => Uses::INTEGER_OPERATION | Uses::MEDIUM_RESULT,
            Op::Math(function) if function.works_on_bits() => Uses::INTEGER_OPERATION,
            Op::Load | Op::Construct | Op::Zero if ty.is_declared() => self.uses_of_aggregate(op, ty, operands),
            Op::Construct => self.uses_of_parts(operands),
            Op::Call(_) => {
                Uses::CALL | self.uses_of_array(ty) | when(self.has_far_argument(operands), Uses::FAR_ARGUMENT)
            }
            Op::Index => when(!self[operands[1]].constant, Uses::RUNTIME_INDEX),
            Op::Texture(Lookup { access, level, compare, offset }) => {
                let is_special = access != Access::Sample || level == Level::Gradient || compare || offset;
                Uses::TEXTURE
                    | when(matches!(access, Access::Gather(_)), Uses::GATHER)
                    | when(is_special, Uses::SPECIAL_LOOKUP)
                    | when(access == Access::Eval, Uses::MEDIUM_RESULT)
            }
            Op::Bitcast => {
                when(ty.is(Scalar::Float) || self.ty(operands[0]).is(Scalar::Float), Uses::INTEGER_OPERATION)
            }
            Op::Product => when(operands.iter().all(|&operand| self[operand].constant), Uses::CONSTANT_PRODUCT),
            Op::Combine => Uses::COMBINE | Uses::TEXTURE,
            Op::Derivative(_) => Uses::DERIVATIVE,
            Op::Select => when(ty.width() == 0 || self.ty(operands[0]) != Type::BOOL, Uses::WIDE_SELECT),
            Op::Rem | Op::Mod if ty.is_integer() => {
                Uses::PARTIAL_OPERATION | Uses::INTEGER_OPERATION | Uses::SIGNED_REMAINDER
            }
            Op::Div | Op::Rem | Op::Modulo => Uses::PARTIAL_OPERATION | when(ty.is_integer(), Uses::INTEGER_OPERATION),
            Op::Convert => self.uses_of_sign(ty, operands[0]) | when(ty.is_integer(), Uses::PARTIAL_OPERATION),
            Op::Compare(_) => {
                self.uses_of_sign(ty, operands[0])
                    | when(self.ty(operands[0]).is(Scalar::Float), Uses::FLOAT_COMPARISON)
            }
            Op::Math(Math::Min | Math::Max | Math::Clamp) => self.uses_of_sign(ty, operands[0]),
            Op::And | Op::Or | Op::Xor | Op::Complement | Op::ShiftLeft | Op::ShiftRight => Uses::INTEGER_OPERATION,
            Op::Mul => when(ty.is_integer(), Uses::INTEGER_OPERATION),
            _ => Uses::empty(),
        };
        by_operation | when(ty.is_non_square(), Uses::NON_SQUARE)
    }

    #[inline(never)]
    fn uses_of_aggregate(&self, op: Op, ty: Type, operands: &[Value]) -> Uses {
        let constructed = when(self.types.holds(ty, Holds::STRUCT), Uses::CONSTRUCTED_STRUCT);
        self.uses_of_array(ty)
            | match op {
                Op::Load => when(self.is_whole_block(operands[0]), Uses::WHOLE_BLOCK),
                Op::Zero => constructed | when(self.is_table_type(ty), Uses::TABLE),
                _ => constructed | self.uses_of_parts(operands),
            }
    }

    fn uses_of_array(&self, ty: Type) -> Uses {
        when(self.types.holds(ty, Holds::ARRAY), Uses::ARRAY_VALUE)
    }

    #[inline(always)]
    fn uses_of_sign(&self, ty: Type, operand: Value) -> Uses {
        when(ty.is(Scalar::Uint) || self.ty(operand).is(Scalar::Uint), Uses::INTEGER_OPERATION)
    }

    #[inline]
    fn uses_of_parts(&self, parts: &[Value]) -> Uses {
        let &[a, b, ..] = parts else { return Uses::empty() };
        let is_arithmetic = matches!(
            self.op(a),
            Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Negate | Op::Convert | Op::Bitcast | Op::Math(_)
        );
        when(is_arithmetic && a != b && self.op(a) == self.op(b) && self.ty(a).width() == 1, Uses::SCALARIZED)
    }

    /// Locals that are passed in the order of their handles are all different ones, which is how compilers pass them.
    fn has_far_argument(&self, arguments: &[Value]) -> bool {
        let mut latest = None;
        arguments.iter().any(|&argument| match self.root(argument) {
            Some(root) => self[root].storage != Storage::Local || latest.replace(root) >= Some(root),
            None => matches!(self.op(argument), Op::Combine),
        })
    }

    #[inline]
    pub(super) fn is_table_type(&self, ty: Type) -> bool {
        ty.is_declared() && (self.types.holds(ty, Holds::ARRAY) || self.types.summary(ty).slots > LARGEST_REPEATED)
    }

    /// Whether it is a constant that is not to be written out at each use.
    #[inline]
    pub fn is_table(&self, value: Value) -> bool {
        self[value].constant && self.is_table_type(self.ty(value))
    }

    pub fn uses(&self, any_of: Uses) -> bool {
        self.uses.intersects(any_of)
    }
}
