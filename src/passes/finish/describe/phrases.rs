//! What to call a value, by the operation that makes it.

use super::nouns::{Noun, Nouns};
use crate::ir::*;

/// A name that would be longer than this leaves out its second noun.
const LONGEST: usize = 32;
const LONGEST_LEGACY: usize = 18;

/// The name `before_noun_after_other`, with whichever parts there are.
#[derive(Clone, Copy)]
pub struct Phrase {
    before: &'static str,
    noun: Option<Noun>,
    after: &'static str,
    /// A word that stands for `after` when there is a second noun, and that noun.
    other: Option<(&'static str, Noun)>,
    /// The whole name, if there is no noun.
    alone: &'static str,
    /// It says more than how the value is used would.
    pub is_telling: bool,
    legacy: Legacy,
}

/// What a value hands on to the names of those that are made from it.
#[derive(Clone, Copy)]
enum Legacy {
    /// It is still much the same thing, as a direction or a texel is.
    Noun,
    /// It is a new kind of thing, such as a hash or a cell.
    Word,
    /// The noun alone would be mistaken for another value.
    Name,
}

impl Phrase {
    pub fn of_noun(noun: Noun) -> Phrase {
        Phrase { noun: Some(noun), ..Phrase::after("") }
    }

    pub fn before(word: &'static str) -> Phrase {
        Phrase { before: word, alone: word, ..Phrase::after("") }
    }

    pub fn after(word: &'static str) -> Phrase {
        Phrase { before: "", noun: None, after: word, other: None, alone: word, is_telling: true, legacy: Legacy::Noun }
    }

    /// With this noun, unless it has one.
    pub fn about(self, noun: Option<Noun>) -> Phrase {
        Phrase { noun: self.noun.or(noun), ..self }
    }

    fn alone(self, word: &'static str) -> Phrase {
        Phrase { alone: word, ..self }
    }

    fn vague(self) -> Phrase {
        Phrase { is_telling: false, ..self }
    }

    fn leaving(self, legacy: Legacy) -> Phrase {
        Phrase { legacy, ..self }
    }

    pub fn subject(&self) -> Option<Noun> {
        self.noun.or(self.is_telling.then_some(Noun::Word(self.alone)))
    }

    /// What values are about that are made from the one with this phrase and `name`.
    pub fn legacy(&self, m: &Module, name: Name) -> Option<Noun> {
        match self.legacy {
            Legacy::Word => Some(Noun::Word(self.alone)),
            Legacy::Name if m.bytes(name).len() <= LONGEST_LEGACY => Some(Noun::Given(name)),
            _ => self.subject().map(Noun::whole),
        }
    }

    pub fn write(&self, m: &Module, text: &mut Vec<u8>) {
        let Some(noun) = self.noun.filter(|&noun| noun != Noun::Word(self.alone)) else {
            return text.extend_from_slice(self.alone.as_bytes());
        };
        if !self.before.is_empty() {
            text.extend(self.before.bytes().chain([b'_']));
        }
        noun.write(m, text);
        if let Some((word, other)) = self.other {
            let end = text.len();
            text.extend([b'_'].into_iter().chain(word.bytes()).chain([b'_']));
            other.write(m, text);
            if text.len() <= LONGEST {
                return;
            }
            text.truncate(end);
        }
        if !self.after.is_empty() {
            text.extend([b'_'].into_iter().chain(self.after.bytes()));
        }
    }
}

/// For a variable that is computed from its own contents.
pub fn of_update(m: &Module, nouns: &Nouns, value: Value, start: Option<Noun>) -> Option<Phrase> {
    let phrase = match (m.op(value), m.operands(value)) {
        (Op::Add | Op::Sub, &[_, step]) if m[step].constant && m.ty(value).is_integer() => Phrase::after("count"),
        (Op::Add | Op::Sub, &[_, step]) if m[step].constant => Phrase::before("stepped"),
        (Op::Add | Op::Sub, _) => Phrase::after("sum"),
        (Op::Mul | Op::Div, _) if start.is_none() => Phrase::after("factor"),
        (Op::Select, &[_, changed, _]) if m.op(changed) == Op::Add => Phrase::after("sum"),
        (Op::Math(Math::Min), _) => Phrase::before("least"),
        (Op::Math(Math::Max), _) => Phrase::before("greatest"),
        _ => return None,
    };
    Some(phrase.about(start.or_else(|| nouns.of(m, value)).map(Noun::whole)))
}

pub fn of_value(m: &Module, nouns: &Nouns, value: Value) -> Phrase {
    let is_one = |operand: Value| m.repeated_bits(operand) == Some(1f32.to_bits());
    let pair = |after: &'static str, word: &'static str, a: Value, b: Value| match (nouns.of(m, a), nouns.of(m, b)) {
        (Some(noun), Some(other)) if noun.whole() == other.whole() => Phrase::after(after).about(Some(noun.whole())),
        (Some(noun), Some(other)) => Phrase { noun: Some(noun), other: Some((word, other)), ..Phrase::after(after) },
        _ => Phrase::after(after),
    };
    if let Some(vector) = transformed_vector(m, value) {
        return Phrase::before("transformed").about(nouns.of(m, vector).map(Noun::whole));
    }
    let phrase = match (m.op(value), m.operands(value)) {
        (Op::Load, &[place]) if m.op(place) == Op::Index => Phrase::after("element"),
        (Op::Load, _) if m.loaded_variable(value).is_some_and(|it| !m[it].storage.is_read_only()) => {
            Phrase::before("old").alone("previous")
        }
        (Op::Swizzle(swizzle), &[vector]) if swizzle.len() == 1 && m.op(vector) == Op::Load => {
            Phrase::after(["x", "y", "z", "w"][swizzle.get(0) as usize]).alone("component").about(nouns.of(m, vector))
        }
        (Op::Swizzle(_) | Op::Bitcast | Op::Negate | Op::Not, &[inner]) if m.op(inner) != Op::Load => {
            return of_value(m, nouns, inner);
        }
        (Op::Index, _) => Phrase::after("element"),
        (Op::Texture(lookup), _) if lookup.access.is_query() => Phrase::after("size"),
        (Op::Texture(lookup), _) if lookup.compare => Phrase::after("visibility"),
        (Op::Texture(_), _) => Phrase::after("texel"),
        (Op::Call(_), _) => Phrase::after("result"),
        (Op::Derivative(axis), _) => Phrase::after(["dx", "dy", "width"][axis as usize]),
        (Op::Math(Math::Dot), &[a, b]) if m.same_tree(a, b) => Phrase::after("length_squared"),
        (Op::Math(Math::Dot), &[a, b]) => pair("projection", "dot", a, b),
        (Op::Math(Math::Cross), &[a, b]) => pair("perpendicular", "cross", a, b),
        (Op::Math(Math::Clamp | Math::Max | Math::Abs), &[inner, ..]) if m.op(inner) == Op::Math(Math::Dot) => {
            return of_value(m, nouns, inner);
        }
        (Op::Math(Math::Sqrt), &[inner])
            if m.op(inner) == Op::Math(Math::Dot) && m.same_tree(m.source(inner), m.operand(inner, 1)) =>
        {
            of_function(Math::Length)
        }
        (Op::Math(function), _) => of_function(function),
        (Op::Compare(relation), _) => Phrase { before: "is", ..of_relation(relation) },
        (Op::LogicalAnd | Op::LogicalOr, _) => {
            Phrase { before: "is", ..Phrase::after("in_range").alone("passes") }.vague()
        }
        (Op::Select, &[test, a, b])
            if [a, b].iter().any(|&it| m[it].constant && m.operands(test).iter().any(|&end| m.same(end, it))) =>
        {
            Phrase::before("clamped")
        }
        (Op::Select, _) => Phrase::before("chosen").vague(),
        (Op::Convert, &[test])
            if m.op(test) == Op::Compare(Relation::Less) && m.repeated_bits(m.operand(test, 1)) == Some(0) =>
        {
            Phrase::after("is_negative")
        }
        (Op::Convert, &[test]) if m.ty(test).is(Scalar::Bool) => Phrase::after("flag"),
        (Op::Convert, &[inner])
            if matches!(m.op(inner), Op::Texture(_) | Op::Math(_) | Op::Mod | Op::Rem | Op::Modulo) =>
        {
            return of_value(m, nouns, inner);
        }
        (Op::Convert, _) if m.ty(value).is_integer() => Phrase::before("whole").vague(),
        (Op::Construct | Op::Product, _) if m.ty(value).is_matrix() => Phrase::after("matrix"),
        (Op::Product, _) => Phrase::before("transformed"),
        (Op::Construct, _) if m.ty(value).width() > 0 => Phrase::after("vector").vague(),
        (Op::Mul, &[a, b]) if m.same_tree(a, b) => Phrase::after("squared").leaving(Legacy::Name),
        (Op::Div, &[a, b]) if is_one(a) && m.op(b) == Op::Math(Math::Sqrt) => Phrase::after("inverse_length"),
        (Op::Mul, &[_, b]) if matches!((m.op(b), m.operands(b)), (Op::Div, &[one, root]) if is_one(one) && m.op(root) == Op::Math(Math::Sqrt)) => {
            Phrase::after("direction")
        }
        (Op::Div, &[a, _]) if is_one(a) => Phrase::before("inverse").alone("reciprocal"),
        (Op::Sub, &[a, _]) if is_one(a) => Phrase::before("one_minus").alone("complement"),
        (Op::Mul | Op::Div, &[a, b]) if m[a].constant || m[b].constant || m.ty(a) != m.ty(b) => {
            Phrase::before("scaled").vague()
        }
        (Op::Add | Op::Sub, &[a, b]) if m[a].constant || m[b].constant => Phrase::before("shifted").vague(),
        (Op::Add, &[a, b]) => pair("total", "plus", a, b).vague(),
        (Op::Sub, &[a, b]) => pair("difference", "minus", a, b).vague(),
        (Op::Mul, &[a, b]) => pair("product", "times", a, b).vague(),
        (Op::Div, &[a, b]) => pair("ratio", "over", a, b).vague(),
        (Op::Rem | Op::Mod | Op::Modulo, _) => Phrase::after("remainder"),
        (Op::Xor, _) => Phrase::after("hash").leaving(Legacy::Word),
        (Op::And | Op::Or | Op::Complement | Op::ShiftLeft | Op::ShiftRight | Op::Bitcast, _) => {
            Phrase::after("bits").vague()
        }
        (Op::Negate | Op::Not, _) => Phrase::before("negated"),
        _ => Phrase::after("").alone("copy").vague(),
    };
    phrase.about(phrase.noun.or_else(|| nouns.of(m, value)))
}

/// The `v` of `a * v.x + b * v.y + ...`, which is how a library without matrices multiplies by one.
fn transformed_vector(m: &Module, mut sum: Value) -> Option<Value> {
    while m.op(sum) == Op::Add && m.op(m.source(sum)) == Op::Add {
        sum = m.source(sum);
    }
    let (Op::Add, &[first, second], 2..) = (m.op(sum), m.operands(sum), m.ty(sum).width()) else { return None };
    let weighted_by = |term: Value, component: u32| {
        let (Op::Mul, &[_, weight]) = (m.op(term), m.operands(term)) else { return None };
        let weight = if m.op(weight) == Op::Load { m.source(weight) } else { weight };
        (m.op(weight) == Op::Swizzle(Swizzle::new([component]))).then(|| m.source(weight))
    };
    weighted_by(second, 1).and(weighted_by(first, 0))
}

fn of_relation(relation: Relation) -> Phrase {
    let (after, alone) = match relation {
        Relation::Less | Relation::LessEqual => ("below", "is_below"),
        Relation::Greater | Relation::GreaterEqual => ("above", "is_above"),
        Relation::Equal => ("equal", "is_equal"),
        Relation::NotEqual => ("different", "is_different"),
    };
    Phrase::after(after).alone(alone)
}

fn of_function(function: Math) -> Phrase {
    use Math::*;
    match function {
        Sin | Sinh => Phrase::before("sin").alone("sine"),
        Cos | Cosh => Phrase::before("cos").alone("cosine"),
        Tan | Tanh => Phrase::before("tan").alone("tangent"),
        Radians | Degrees | Asin | Acos | Atan | Atan2 | Asinh | Acosh | Atanh => Phrase::after("angle"),
        Pow => Phrase::after("power"),
        Exp | Exp2 => Phrase::before("exp").alone("exponential"),
        Log | Log2 => Phrase::before("log").alone("logarithm"),
        Sqrt => Phrase::after("root"),
        InverseSqrt => Phrase::after("inverse_root"),
        Abs => Phrase::before("abs").alone("magnitude"),
        Sign => Phrase::after("sign"),
        Min | Max | NanMin | NanMax | Clamp => Phrase::before("clamped").vague(),
        Floor | Trunc => Phrase::after("cell").leaving(Legacy::Word),
        Ceil | Round | RoundEven | QuantizeToHalf => Phrase::before("rounded"),
        Fract | Significand => Phrase::after("fraction").leaving(Legacy::Word),
        Xor8 | Xor16 | Xor24 => Phrase::after("hash").leaving(Legacy::Word),
        Mix => Phrase::before("mixed").alone("blend"),
        Step | SmoothStep => Phrase::after("mask").leaving(Legacy::Word),
        Length => Phrase::after("length").alone("magnitude"),
        Distance => Phrase::after("distance").alone("span"),
        Normalize | FaceForward | CubeDirection => Phrase::after("direction"),
        Reflect => Phrase::before("reflected"),
        Refract => Phrase::before("refracted"),
        Transpose => Phrase::before("transposed"),
        Inverse => Phrase::before("inverted"),
        Determinant => Phrase::after("volume"),
        CubeFace => Phrase::after("on_face"),
        Any | All | IsNan | IsInf => Phrase { before: "is", ..Phrase::after("in_range").alone("passes") }.vague(),
        _ if function >= UnpackSnorm4x8 => Phrase::before("unpacked"),
        _ if function >= PackSnorm4x8 => Phrase::before("packed").alone("word"),
        _ => Phrase::before("derived").vague(),
    }
}
