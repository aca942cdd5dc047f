//! Expressions.
//!
//! A value with a `Let` is computed there, and keeps that result until the `Let` runs again. The `Let` dominates
//! every use, but need not be in scope. A value with no `Let` is computed at each use: at first only constants and
//! variables, and after forwarding nearly everything.
//!
//! A *place* is a `Variable` under any number of `Member`, `Index` and `Swizzle`. It denotes storage, which `Load`
//! reads and `Store` writes. The same three operations on anything else pick a part of a value. Textures and
//! samplers are never loaded: their places stand for them.

use super::arena::handles;
use super::{FunctionId, Lookup, Math, Type, VariableId};

handles! {
    Value;
}

pub(super) const INLINE_OPERANDS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Expr {
    pub op: Op,
    pub ty: Type,
    /// The word offset of the instruction that it came from.
    pub at: u32,
    /// The operands if they fit. Otherwise the first is where they start in `Module::spilled_operands`.
    pub(super) operands: [Value; INLINE_OPERANDS],
    pub(super) operand_count: u16,
    /// A `Literal`, a `Zero`, or a `Construct` of constants.
    pub constant: bool,
    /// Medium precision is enough.
    pub relaxed: bool,
}

/// Component-wise operations take operands of the result's component kind, unless noted, and spread a scalar
/// operand over the vector. Signedness follows the operands' type. Integers wrap, and nothing traps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Op {
    /// A scalar's bits; a bool is 0 or 1.
    Literal(u32),
    /// An array or struct that is all zeroes.
    Zero,
    Variable(VariableId),
    /// Replaced by this other value. Lives only until the running pass has updated the uses.
    Alias(Value),
    Load,
    Member(u32),
    Swizzle(Swizzle),
    /// A vector, matrix or array, and an int or uint. An index out of range picks some element.
    Index,
    /// A vector from scalars and vectors, or from one scalar repeated; anything else from one value for each part.
    Construct,
    /// To another component kind, by value. Float to integer truncates; to bool is `!= 0`.
    Convert,
    /// To another component kind, keeping the bits.
    Bitcast,
    /// A bool, the value if true, the value if false. A bool vector chooses for each component.
    Select,
    Negate,
    /// Of bools.
    Not,
    /// Of bits.
    Complement,
    Add,
    Sub,
    /// Component-wise, so also a matrix by a scalar.
    Mul,
    Div,
    /// The remainder with the dividend's sign.
    Rem,
    /// The remainder with the divisor's sign.
    Mod,
    /// The remainder of integers that are known not to be negative.
    Modulo,
    /// Matrix by matrix, matrix by vector, or vector by matrix.
    Product,
    And,
    Or,
    Xor,
    /// The count, of either integer kind, is 0 to 31.
    ShiftLeft,
    ShiftRight,
    /// Of scalar bools.
    LogicalAnd,
    LogicalOr,
    /// Of two operands of one type, for each component. Only `NotEqual` is true for NaN.
    Compare(Relation),
    Math(Math),
    Derivative(Axis),
    /// The uint length of the run-time array at a place.
    ArrayLength,
    /// An image and a separate sampler, as one texture.
    Combine,
    Texture(Lookup),
    /// One operand for each parameter: a place if the parameter is a reference or opaque, else a value.
    Call(FunctionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}

impl Relation {
    /// The opposite, if no operand is NaN.
    pub fn negated(self) -> Relation {
        match self {
            Relation::Equal => Relation::NotEqual,
            Relation::NotEqual => Relation::Equal,
            Relation::Less => Relation::GreaterEqual,
            Relation::LessEqual => Relation::Greater,
            Relation::Greater => Relation::LessEqual,
            Relation::GreaterEqual => Relation::Less,
        }
    }

    /// The same test with its operands exchanged.
    pub fn mirrored(self) -> Relation {
        match self {
            Relation::Less => Relation::Greater,
            Relation::LessEqual => Relation::GreaterEqual,
            Relation::Greater => Relation::Less,
            Relation::GreaterEqual => Relation::LessEqual,
            symmetric => symmetric,
        }
    }

    pub fn is_equality(self) -> bool {
        matches!(self, Relation::Equal | Relation::NotEqual)
    }

    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Relation::Equal => a == b,
            Relation::NotEqual => a != b,
            Relation::Less => a < b,
            Relation::LessEqual => a <= b,
            Relation::Greater => a > b,
            Relation::GreaterEqual => a >= b,
        }
    }
}

/// A fine derivative: the right or later pixel of the 2x2 quad's row or column, minus the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    X,
    Y,
    /// `abs(x) + abs(y)`.
    Width,
}

/// One to four component indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Swizzle {
    packed: u8,
    len: u8,
}

impl Swizzle {
    pub fn new(components: impl IntoIterator<Item = u32>) -> Swizzle {
        components.into_iter().take(4).fold(Swizzle { packed: 0, len: 0 }, |so_far, component| Swizzle {
            packed: so_far.packed | (component as u8 & 3) << (2 * so_far.len),
            len: so_far.len + 1,
        })
    }

    pub fn len(self) -> u32 {
        self.len.into()
    }

    pub fn get(self, index: u32) -> u32 {
        u32::from(self.packed) >> (2 * index) & 3
    }

    pub fn components(self) -> impl Iterator<Item = u32> + Clone {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// Whether it is `x`, `xy`, `xyz` or `xyzw`.
    pub fn is_prefix(self) -> bool {
        u32::from(self.packed) == 0b11_10_01_00 & ((1 << (2 * self.len)) - 1)
    }
}

impl Op {
    /// Whether it picks a part of its first operand, which may be a place.
    #[inline]
    pub fn is_access(self) -> bool {
        matches!(self, Op::Member(_) | Op::Index | Op::Swizzle(_))
    }

    /// Whether it only moves data about.
    pub fn rearranges(self) -> bool {
        self.is_access() || matches!(self, Op::Load | Op::Construct)
    }
}
