//! How each operation is written: as an operator, as a built-in function, or through a helper.

use super::Profile;
use super::helpers::Helper as H;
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
    Helper(H),
    /// A constructor of the result's type.
    Cast,
    /// The operand alone: the target does not tell the two types apart.
    Unchanged,
    /// The printer has a case of its own.
    Special,
}

#[inline(always)]
pub fn form(m: &Module, profile: &Profile, value: Value) -> Form {
    use Form::*;
    use Precedence as P;
    let (op, ty, has_uint) = (m.op(value), m.ty(value), profile.integer_operations);
    let operand = || m.ty(m.operand(value, 0));
    let is_emulated_uint = || !has_uint && operand().is(Scalar::Uint);
    let bitwise = |symbol, precedence, helper| if has_uint { Infix(symbol, precedence) } else { Helper(helper) };
    let divides_by_power = || {
        m.repeated_bits(m.operand(value, 1)).is_some_and(|size| size.is_power_of_two() && (2..1 << 31).contains(&size))
    };
    match op {
        Op::Add => Infix("+", P::Sum),
        Op::Sub => Infix("-", P::Sum),
        Op::Mul | Op::Product => Infix("*", P::Product),
        Op::Div if !has_uint && ty.is(Scalar::Uint) => {
            Helper(if divides_by_power() { H::HighBits } else { H::UintDiv })
        }
        Op::Div => Infix("/", P::Product),
        Op::Rem => Helper(if ty.is_integer() { H::IntRem } else { H::Remainder }),
        Op::Mod if ty.is_integer() => Helper(if divides_by_power() { H::LowBits } else { H::IntMod }),
        Op::Mod => Function("mod"),
        Op::Modulo => bitwise("%", P::Product, if is_emulated_uint() { H::UintMod } else { H::IntRem }),
        Op::And => bitwise("&", P::BitAnd, H::BitAnd),
        Op::Or => bitwise("|", P::BitOr, H::BitOr),
        Op::Xor => bitwise("^", P::BitXor, H::BitXor),
        Op::ShiftLeft => bitwise("<<", P::Shift, H::ShiftLeft),
        Op::ShiftRight => {
            bitwise(">>", P::Shift, if is_emulated_uint() { H::ShiftRightUnsigned } else { H::ShiftRight })
        }
        Op::LogicalAnd => Infix("&&", P::And),
        Op::LogicalOr => Infix("||", P::Or),
        Op::Negate => Prefix("-"),
        Op::Complement => Prefix("~"),
        Op::Not if ty.width() == 1 => Prefix("!"),
        Op::Not => Function("not"),
        Op::Compare(relation) => comparison(relation, ty.width() > 1, is_emulated_uint()),
        Op::Convert if is_emulated_uint() && ty.is(Scalar::Float) => Helper(H::UintToFloat),
        Op::Convert if !has_uint && ty.is(Scalar::Uint) && operand().is(Scalar::Float) => Helper(H::FloatToUint),
        Op::Convert => Cast,
        Op::Bitcast => match (operand().scalar(), ty.scalar()) {
            (Some(Scalar::Float), _) if !profile.float_bits => Helper(H::BitsOfFloat),
            (_, Some(Scalar::Float)) if !profile.float_bits => Helper(H::FloatOfBits),
            (Some(Scalar::Float), Some(Scalar::Int)) => Function("floatBitsToInt"),
            (Some(Scalar::Float), _) => Function("floatBitsToUint"),
            (Some(Scalar::Int), Some(Scalar::Float)) => Function("intBitsToFloat"),
            (_, Some(Scalar::Float)) => Function("uintBitsToFloat"),
            _ if has_uint => Cast,
            _ => Unchanged,
        },
        Op::Math(function) if has_uint || !ty.is_integer() || function > Math::Clamp => {
            math(function, operand(), (profile.has_function)(function))
        }
        Op::Math(function) => Helper(integer_helper(function, is_emulated_uint())),
        Op::Derivative(Axis::X) => Function("dFdx"),
        Op::Derivative(Axis::Y) => Function("dFdy"),
        Op::Derivative(Axis::Width) => Function("fwidth"),
        Op::Literal(_) | Op::Zero | Op::Variable(_) | Op::Alias(_) | Op::Load | Op::Member(_) | Op::Swizzle(_) => {
            Special
        }
        Op::Index | Op::Construct | Op::Select | Op::ArrayLength | Op::Combine | Op::Texture(_) | Op::Call(_) => {
            Special
        }
    }
}

pub fn relation_symbol(relation: Relation) -> &'static str {
    ["==", "!=", "<", "<=", ">", ">="][relation as usize]
}

fn comparison(relation: Relation, is_vector: bool, is_emulated_uint: bool) -> Form {
    let (function, helper) = match relation {
        Relation::Equal => ("equal", None),
        Relation::NotEqual => ("notEqual", None),
        Relation::Less => ("lessThan", Some(H::UintLess)),
        Relation::LessEqual => ("lessThanEqual", Some(H::UintLessEqual)),
        Relation::Greater => ("greaterThan", Some(H::UintGreater)),
        Relation::GreaterEqual => ("greaterThanEqual", Some(H::UintGreaterEqual)),
    };
    match helper {
        Some(helper) if is_emulated_uint => Form::Helper(helper),
        _ if is_vector => Form::Function(function),
        _ => Form::Infix(
            relation_symbol(relation),
            if relation.is_equality() { Precedence::Equality } else { Precedence::Order },
        ),
    }
}

fn integer_helper(function: Math, is_unsigned: bool) -> H {
    let names = match function {
        Math::Abs => [H::IntAbs; 2],
        Math::Sign => [H::IntSign; 2],
        Math::Min => [H::IntMin, H::UintMin],
        Math::Max => [H::IntMax, H::UintMax],
        _ => [H::IntClamp, H::UintClamp],
    };
    names[usize::from(is_unsigned)]
}

fn math(function: Math, operand: Type, is_built_in: bool) -> Form {
    use Math::*;
    let size = operand.dimensions().map_or(operand.width(), |(columns, _)| columns).saturating_sub(2) as usize;
    let either = |built_in, helper| if is_built_in { Form::Function(built_in) } else { Form::Helper(helper) };
    let by_size = |built_in, helpers: [H; 3]| {
        if is_built_in { Form::Function(built_in) } else { Form::Helper(helpers[size]) }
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
        PackSnorm2x16 => return either("packSnorm2x16", H::PackSnorm2x16),
        PackUnorm2x16 => return either("packUnorm2x16", H::PackUnorm2x16),
        PackHalf2x16 => return either("packHalf2x16", H::PackHalf2x16),
        UnpackSnorm2x16 => return either("unpackSnorm2x16", H::UnpackSnorm2x16),
        UnpackUnorm2x16 => return either("unpackUnorm2x16", H::UnpackUnorm2x16),
        UnpackHalf2x16 => return either("unpackHalf2x16", H::UnpackHalf2x16),
        Sinh => return either("sinh", H::HyperbolicSin),
        Cosh => return either("cosh", H::HyperbolicCos),
        Tanh => return either("tanh", H::HyperbolicTan),
        Asinh => return either("asinh", H::HyperbolicAsin),
        Acosh => return either("acosh", H::HyperbolicAcos),
        Atanh => return either("atanh", H::HyperbolicAtan),
        Trunc => return either("trunc", H::Truncate),
        Round => return either("round", H::RoundEven),
        RoundEven => return either("roundEven", H::RoundEven),
        IsNan => return either("isnan", H::IsNan),
        IsInf => return either("isinf", H::IsInf),
        Transpose => return by_size("transpose", [H::Transpose2, H::Transpose3, H::Transpose4]),
        Determinant => return by_size("determinant", [H::Determinant2, H::Determinant3, H::Determinant4]),
        Inverse => return by_size("inverse", [H::Inverse2, H::Inverse3, H::Inverse4]),
        OuterProduct => return by_size("outerProduct", [H::OuterProduct2, H::OuterProduct3, H::OuterProduct4]),
        CubeFace => return Form::Helper(H::CubeFace),
        CubeDirection => return Form::Helper(H::CubeDirection),
        FloatOfBytes => return Form::Helper(H::FloatOfBytes),
        NanMin => return Form::Helper(H::NanMin),
        NanMax => return Form::Helper(H::NanMax),
        SnappedExp2 => return Form::Helper(H::SnappedExp2),
        Ldexp => return Form::Helper(H::TimesPowerOfTwo),
        Significand => return Form::Helper(H::SignificandOf),
        Exponent => return Form::Helper(H::ExponentOf),
        QuantizeToHalf => return Form::Helper(H::QuantizeToHalf),
        Quotient => return Form::Helper(H::IntDiv),
        BitCount => return Form::Helper(H::BitCount),
        BitReverse => return Form::Helper(H::BitReverse),
        FindLsb => return Form::Helper(H::FindLsb),
        FindMsbSigned => return Form::Helper(H::FindMsb),
        FindMsbUnsigned => return Form::Helper(H::FindMsbUnsigned),
        BitFieldInsert => return Form::Helper(H::BitFieldInsert),
        BitFieldExtractSigned => return Form::Helper(H::BitFieldExtract),
        BitFieldExtractUnsigned => return Form::Helper(H::BitFieldExtractUnsigned),
        Xor8 => return Form::Helper(H::Xor8),
        Xor16 => return Form::Helper(H::Xor16),
        Xor24 => return Form::Helper(H::Xor24),
        MulHighSigned => return Form::Helper(H::MulHigh),
        MulHighUnsigned => return Form::Helper(H::MulHighUnsigned),
        PackSnorm4x8 => return Form::Helper(H::PackSnorm4x8),
        PackUnorm4x8 => return Form::Helper(H::PackUnorm4x8),
        UnpackSnorm4x8 => return Form::Helper(H::UnpackSnorm4x8),
        UnpackUnorm4x8 => return Form::Helper(H::UnpackUnorm4x8),
    })
}
