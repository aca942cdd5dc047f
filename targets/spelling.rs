//! How each operation is written: as an operator, as a built-in function, or through a helper.

use super::Emitter;
use crate::ir::*;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Any,
    Choice,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

#[derive(Clone, Copy)]
pub enum Form {
    Infix(&'static str, Precedence),
    Prefix(&'static str),
    Function(&'static str),
    /// A component-wise helper, or with `false` one that takes its operands as they are.
    Helper(&'static str, bool),
    /// A constructor of the result's type.
    Cast,
    /// The operand alone: the target does not tell the two types apart.
    Unchanged,
    /// The printer has a case of its own.
    Special,
}

#[inline(always)]
pub fn form(m: &Module, target: &dyn Emitter, has_uint: bool, value: Value) -> Form {
    use Form::*;
    use Precedence as P;
    let (op, ty) = (m.op(value), m.ty(value));
    let operand = || m.ty(m.operand(value, 0));
    let is_emulated_uint = || !has_uint && operand().is(Scalar::Uint);
    let bitwise = |symbol, precedence, helper| if has_uint { Infix(symbol, precedence) } else { Helper(helper, true) };
    let divides_by_power = || {
        m.repeated_bits(m.operand(value, 1)).is_some_and(|size| size.is_power_of_two() && (2..1 << 31).contains(&size))
    };
    match op {
        Op::Add => Infix("+", P::Sum),
        Op::Sub => Infix("-", P::Sum),
        Op::Mul | Op::Product => Infix("*", P::Product),
        Op::Div if !has_uint && ty.is(Scalar::Uint) => {
            Helper(if divides_by_power() { "high_bits" } else { "uint_div" }, true)
        }
        Op::Div => Infix("/", P::Product),
        Op::Rem => Helper(if ty.is_integer() { "int_rem" } else { "remainder" }, true),
        Op::Mod if ty.is_integer() => Helper(if divides_by_power() { "low_bits" } else { "int_mod" }, true),
        Op::Mod => Function("mod"),
        Op::Modulo => bitwise("%", P::Product, if is_emulated_uint() { "uint_mod" } else { "int_rem" }),
        Op::And => bitwise("&", P::BitAnd, "bit_and"),
        Op::Or => bitwise("|", P::BitOr, "bit_or"),
        Op::Xor => bitwise("^", P::BitXor, "bit_xor"),
        Op::ShiftLeft => bitwise("<<", P::Shift, "shift_left"),
        Op::ShiftRight => {
            bitwise(">>", P::Shift, if is_emulated_uint() { "shift_right_unsigned" } else { "shift_right" })
        }
        Op::LogicalAnd => Infix("&&", P::And),
        Op::LogicalOr => Infix("||", P::Or),
        Op::Negate => Prefix("-"),
        Op::Complement => Prefix("~"),
        Op::Not if ty.width() == 1 => Prefix("!"),
        Op::Not => Function("not"),
        Op::Compare(relation) => comparison(relation, ty.width() > 1, is_emulated_uint()),
        Op::Convert if is_emulated_uint() && ty.is(Scalar::Float) => Helper("uint_to_float", true),
        Op::Convert if !has_uint && ty.is(Scalar::Uint) && operand().is(Scalar::Float) => Helper("float_to_uint", true),
        Op::Convert => Cast,
        Op::Bitcast => match (operand().scalar(), ty.scalar()) {
            (Some(Scalar::Float), Some(Scalar::Int)) => Function("floatBitsToInt"),
            (Some(Scalar::Float), _) => Function("floatBitsToUint"),
            (Some(Scalar::Int), Some(Scalar::Float)) => Function("intBitsToFloat"),
            (_, Some(Scalar::Float)) => Function("uintBitsToFloat"),
            _ if has_uint => Cast,
            _ => Unchanged,
        },
        Op::Math(function) if has_uint || !ty.is_integer() || function > Math::Clamp => {
            math(function, operand(), target.has_function(function))
        }
        Op::Math(function) => Helper(integer_helper(function, is_emulated_uint()), true),
        Op::Derivative(Axis::X) => Function("dFdx"),
        Op::Derivative(Axis::Y) => Function("dFdy"),
        Op::Derivative(Axis::Width) => Function("fwidth"),
        _ => Special,
    }
}

pub fn relation_symbol(relation: Relation) -> &'static str {
    ["==", "!=", "<", "<=", ">", ">="][relation as usize]
}

fn comparison(relation: Relation, is_vector: bool, is_emulated_uint: bool) -> Form {
    let (function, helper) = match relation {
        Relation::Equal => ("equal", ""),
        Relation::NotEqual => ("notEqual", ""),
        Relation::Less => ("lessThan", "uint_less"),
        Relation::LessEqual => ("lessThanEqual", "uint_less_equal"),
        Relation::Greater => ("greaterThan", "uint_greater"),
        Relation::GreaterEqual => ("greaterThanEqual", "uint_greater_equal"),
    };
    match () {
        _ if is_emulated_uint && !relation.is_equality() => Form::Helper(helper, true),
        _ if is_vector => Form::Function(function),
        _ => Form::Infix(
            relation_symbol(relation),
            if relation.is_equality() { Precedence::Equality } else { Precedence::Order },
        ),
    }
}

fn integer_helper(function: Math, is_unsigned: bool) -> &'static str {
    let names = match function {
        Math::Abs => ["int_abs"; 2],
        Math::Sign => ["int_sign"; 2],
        Math::Min => ["int_min", "uint_min"],
        Math::Max => ["int_max", "uint_max"],
        _ => ["int_clamp", "uint_clamp"],
    };
    names[usize::from(is_unsigned)]
}

fn math(function: Math, operand: Type, is_built_in: bool) -> Form {
    use Math::*;
    let size = operand.dimensions().map_or(operand.width(), |(columns, _)| columns).saturating_sub(2) as usize;
    let either = |built_in, helper| if is_built_in { Form::Function(built_in) } else { Form::Helper(helper, true) };
    let by_size = |built_in, helpers: [&'static str; 3]| {
        if is_built_in { Form::Function(built_in) } else { Form::Helper(helpers[size], false) }
    };
    Form::Function(match function {
        Radians => "radians",
        Degrees => "degrees",
        Sin => "sin",
        Cos => "cos",
        Tan => "tan",
        Asin => "asin",
        Acos => "acos",
        Atan | Atan2 => "atan",
        Pow => "pow",
        Exp => "exp",
        Log => "log",
        Exp2 => "exp2",
        Log2 => "log2",
        Sqrt => "sqrt",
        InverseSqrt => "inversesqrt",
        Abs => "abs",
        Sign => "sign",
        Min => "min",
        Max => "max",
        Clamp => "clamp",
        Floor => "floor",
        Ceil => "ceil",
        Fract => "fract",
        Mix => "mix",
        Step => "step",
        SmoothStep => "smoothstep",
        Length => "length",
        Distance => "distance",
        Dot => "dot",
        Cross => "cross",
        Normalize => "normalize",
        FaceForward => "faceforward",
        Reflect => "reflect",
        Refract => "refract",
        Any => "any",
        All => "all",
        PackSnorm2x16 => "packSnorm2x16",
        PackUnorm2x16 => "packUnorm2x16",
        PackHalf2x16 => "packHalf2x16",
        UnpackSnorm2x16 => "unpackSnorm2x16",
        UnpackUnorm2x16 => "unpackUnorm2x16",
        UnpackHalf2x16 => "unpackHalf2x16",
        Sinh => return either("sinh", "hyperbolic_sin"),
        Cosh => return either("cosh", "hyperbolic_cos"),
        Tanh => return either("tanh", "hyperbolic_tan"),
        Asinh => return either("asinh", "hyperbolic_asin"),
        Acosh => return either("acosh", "hyperbolic_acos"),
        Atanh => return either("atanh", "hyperbolic_atan"),
        Trunc => return either("trunc", "truncate"),
        Round => return either("round", "round_even"),
        RoundEven => return either("roundEven", "round_even"),
        IsNan => return either("isnan", "is_nan"),
        IsInf => return either("isinf", "is_inf"),
        Transpose => return by_size("transpose", ["transpose2", "transpose3", "transpose4"]),
        Determinant => return by_size("determinant", ["determinant2", "determinant3", "determinant4"]),
        Inverse => return by_size("inverse", ["inverse2", "inverse3", "inverse4"]),
        OuterProduct => return by_size("outerProduct", ["outer_product2", "outer_product3", "outer_product4"]),
        NanMin => return Form::Helper("nan_min", true),
        NanMax => return Form::Helper("nan_max", true),
        Ldexp => return Form::Helper("times_power_of_two", true),
        Significand => return Form::Helper("significand_of", true),
        Exponent => return Form::Helper("exponent_of", true),
        QuantizeToHalf => return Form::Helper("quantize_to_half", true),
        BitCount => return Form::Helper("bit_count", true),
        BitReverse => return Form::Helper("bit_reverse", true),
        FindLsb => return Form::Helper("find_lsb", true),
        FindMsbSigned => return Form::Helper("find_msb", true),
        FindMsbUnsigned => return Form::Helper("find_msb_unsigned", true),
        BitFieldInsert => return Form::Helper("bit_field_insert", true),
        BitFieldExtractSigned => return Form::Helper("bit_field_extract", true),
        BitFieldExtractUnsigned => return Form::Helper("bit_field_extract_unsigned", true),
        MulHighSigned => return Form::Helper("mul_high", true),
        MulHighUnsigned => return Form::Helper("mul_high_unsigned", true),
        PackSnorm4x8 => return Form::Helper("pack_snorm4x8", false),
        PackUnorm4x8 => return Form::Helper("pack_unorm4x8", false),
        UnpackSnorm4x8 => return Form::Helper("unpack_snorm4x8", false),
        UnpackUnorm4x8 => return Form::Helper("unpack_unorm4x8", false),
    })
}
