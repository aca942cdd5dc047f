//! Hides from Skia's optimiser the constants that it chokes on.
//!
//! The GPU back end inlines calls and propagates constants after the effect was accepted. If that leaves a division by
//! zero, a float too large for an int, or a denormal, it draws nothing. Adding a global that happens to be zero
//! changes no value, and stops the folding. It also keeps the cast in `int(c ? 0.5 : 2.5)`, which is dropped otherwise.

use std::cell::OnceCell;

use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

/// Below these, `exp` and `exp2` are denormal.
const LEAST_EXP: f32 = -87.0;
const LEAST_EXP2: f32 = -126.0;

/// How many expressions one question may look at.
const FUEL: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Literals {
    Folded,
    Chosen,
}

pub fn hide_constants(m: &mut Module, profile: &Profile) -> Result<()> {
    let sources = OnceCell::new();
    let hazard = |m: &Module, value| {
        hazardous_operand(m, &sources, value)
            .or_else(|| profile.integer_operations.then(|| hazardous_bits(m, &sources, value))?)
    };
    let concerns = |m: &Module, stmt| match stmt {
        Stmt::Let(value) => hazard(m, value).is_some(),
        Stmt::For(_, id) => profile.integer_operations && is_miscounted(m, &sources, m[id]),
        _ => false,
    };
    if !m.statements().any(|stmt| concerns(m, stmt)) {
        return Ok(());
    }
    // Not later, since a body that is being rewritten is out of the module.
    sources.get_or_init(|| Sources::new(m));
    let zero = declare_zero(m);
    m.rewrite(concerns, |m, _, stmt| {
        if let Stmt::For(_, id) = stmt {
            m[id].start = hidden(m, m[id].start, zero);
        } else if let Stmt::Let(value) = stmt
            && let Some(position) = hazard(m, value)
        {
            m.operands_mut(value)[position] = hidden(m, m.operand(value, position), zero);
        }
        m.push(stmt);
        Ok(())
    })
}

fn hidden(m: &mut Module, operand: Value, zero: VariableId) -> Value {
    let zero = m.read(zero);
    let zero = m.convert(zero, if m.ty(operand).is_integer() { Scalar::Int } else { Scalar::Float });
    let zero = m.build(Op::Bitcast, m.ty(operand).with_width(1), &[zero]);
    plus(m, operand, zero)
}

/// Of a matrix, one column is enough.
fn plus(m: &mut Module, operand: Value, zero: Value) -> Value {
    let ty = m.ty(operand);
    if !ty.is_matrix() {
        return m.binary(Op::Add, operand, zero);
    }
    let mut columns: Values = (0..m.types.part_count(ty)).map(|index| m.part(operand, index)).collect();
    columns[0] = m.binary(Op::Add, columns[0], zero);
    m.construct(ty, &columns)
}

/// The largest size of a number in a constant of floats.
fn magnitude(m: &Module, constant: Value) -> f32 {
    let own = m.bits(constant).map_or(0.0, |bits| f32::from_bits(bits).abs());
    m.operands(constant).iter().fold(own, |most, &part| most.max(magnitude(m, part)))
}

fn declare_zero(m: &mut Module) -> VariableId {
    let name = m.name("zero");
    let zero = m.new_global(name, Type::FLOAT, Storage::Private);
    m[zero].initializer = Some(m.float(0.0));
    zero
}

/// The sources are surveyed when a question first needs them.
#[inline(never)]
fn may_fold_to(m: &Module, sources: &OnceCell<Sources>, value: Value, test: &dyn Fn(u32) -> bool) -> bool {
    if let Some(bits) = m.repeated_bits(value) {
        return test(bits);
    }
    let is_from_host = m.loaded_variable(value).is_some_and(|variable| m[variable].storage.is_uniform());
    let foreseen = |component| sources.get_or_init(|| Sources::new(m)).foreseeable(m, value, component);
    !is_from_host && (0..m.ty(value).width()).any(|component| foreseen(component).may_be(test))
}

#[inline(always)]
fn hazardous_operand(m: &Module, sources: &OnceCell<Sources>, value: Value) -> Option<usize> {
    let (op, ty) = (m.op(value), m.ty(value));
    let may_be = |value: Value, test: &dyn Fn(u32) -> bool| may_fold_to(m, sources, value, test);
    let operand_may_be = |position: usize, test: &dyn Fn(f32) -> bool| {
        may_be(m.operand(value, position), &|bits| test(f32::from_bits(bits))).then_some(position)
    };
    let underflows = || (m.uses(Uses::TINY) && may_be(value, &|bits| f32::from_bits(bits).is_subnormal())).then_some(0);
    match op {
        Op::Div | Op::Rem | Op::Mod | Op::Modulo if ty.is_integer() => {
            may_be(m.operand(value, 1), &|bits| bits == 0).then_some(1)
        }
        Op::Div | Op::Rem => operand_may_be(1, &|divisor| divisor.abs() < f32::MIN_POSITIVE).or_else(underflows),
        Op::Mul if ty.is(Scalar::Float) => underflows(),
        Op::Convert if ty.is(Scalar::Int) && m.ty(m.operand(value, 0)).is(Scalar::Float) => {
            let is_untyped =
                || ty.width() == 1 && literals_in(m, m.operand(value, 0), &mut { FUEL }) == Some(Literals::Chosen);
            operand_may_be(0, &|number| number.abs() >= 2_147_483_648.0).or_else(|| is_untyped().then_some(0))
        }
        // Skia of 2023 folds a sum of up to four products to infinity, and cannot print that.
        Op::Product if m.operands(value).iter().all(|&operand| m[operand].constant) => {
            (4.0 * magnitude(m, m.operand(value, 0)) * magnitude(m, m.operand(value, 1))).is_infinite().then_some(1)
        }
        Op::Math(Math::Exp) => operand_may_be(0, &|power| power < LEAST_EXP),
        Op::Math(Math::Exp2) => operand_may_be(0, &|power| power < LEAST_EXP2),
        Op::Math(Math::Pow) => operand_may_be(1, &|power| power.abs() > 4.0 || m.uses(Uses::TINY))
            .filter(|_| operand_may_be(0, &|base| base != 0.0).is_some()),
        _ => None,
    }
}

/// Skia drops a loop whose start and bound are both the largest int or more, as if they were equal.
fn is_miscounted(m: &Module, sources: &OnceCell<Sources>, counter: Counter) -> bool {
    let may_be_large = |value: Value| may_fold_to(m, sources, value, &|bits| bits >= i32::MAX as u32);
    m.ty(counter.start) == Type::UINT
        && counter.test.is_some_and(|(_, bound)| may_be_large(bound))
        && may_be_large(counter.start)
}

/// Skia folds integers as numbers and not as bits, and rejects a result that is outside its type. It also
/// rejects an index that folds to one out of range.
fn hazardous_bits(m: &Module, sources: &OnceCell<Sources>, value: Value) -> Option<usize> {
    let (ty, from) = (m.ty(value), m.ty(*m.operands(value).first()?));
    let operand_may_be = |position: usize, test: &dyn Fn(u32) -> bool| {
        may_fold_to(m, sources, m.operand(value, position), test).then_some(position)
    };
    match m.op(value) {
        Op::Bitcast if ty.is(Scalar::Float) => {
            operand_may_be(0, &|bits| bits != 0 && !f32::from_bits(bits).is_normal())
        }
        Op::Bitcast if from.is_integer() => operand_may_be(0, &|bits| bits >> 31 == 1),
        Op::Index if !m[m.operand(value, 1)].constant => operand_may_be(1, &|index| index >= m.types.part_count(from)),
        // The GPU back end prints literals without their types, so a choice among them loses its own.
        Op::Select if ty == Type::UINT => literals_in(m, value, &mut { FUEL }).map(|_| 1),
        Op::Math(Math::Abs | Math::Sign | Math::Min | Math::Max | Math::Clamp)
            if ty == Type::INT || ty == Type::UINT =>
        {
            m.operands(value).iter().all(|&operand| literals_in(m, operand, &mut { FUEL }).is_some()).then_some(0)
        }
        Op::Negate | Op::Complement if ty.is(Scalar::Uint) => operand_may_be(0, &|_| true),
        Op::Sub if ty.is(Scalar::Uint) => operand_may_be(1, &|_| true)
            .and_then(|_| operand_may_be(0, &|left| operand_may_be(1, &|right| right > left).is_some())),
        Op::ShiftLeft | Op::ShiftRight => operand_may_be(1, &|count| count >= 32),
        Op::Convert if ty.is(Scalar::Uint) && from.is(Scalar::Float) => {
            let is_untyped =
                || ty.width() == 1 && literals_in(m, m.operand(value, 0), &mut { FUEL }) == Some(Literals::Chosen);
            operand_may_be(0, &|bits| !(0.0..4_294_967_296.0).contains(&f32::from_bits(bits)))
                .or_else(|| is_untyped().then_some(0))
        }
        _ => None,
    }
}

/// Whether a value may be made of nothing but literals once calls are inlined, and whether it chooses among them.
fn literals_in(m: &Module, value: Value, fuel: &mut u32) -> Option<Literals> {
    let Some(left) = fuel.checked_sub(1) else { return Some(Literals::Chosen) };
    *fuel = left;
    let value = m.resolved(value);
    let mut of_all = |values: &[Value], least: Literals| {
        values.iter().try_fold(least, |most, &operand| Some(most.max(literals_in(m, operand, fuel)?)))
    };
    match (m.op(value), m.operands(value)) {
        _ if m[value].constant => Some(Literals::Folded),
        (Op::Load, _) => (m[m.loaded_variable(value)?].storage == Storage::Parameter).then_some(Literals::Folded),
        (Op::Select, [_, arms @ ..]) => of_all(arms, Literals::Chosen),
        (Op::Index, &[whole, _]) => of_all(&[whole], Literals::Chosen),
        (Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Negate | Op::Swizzle(_) | Op::Member(_), operands) => {
            of_all(operands, Literals::Folded)
        }
        (Op::Math(_) | Op::Convert | Op::Bitcast | Op::Construct, operands) => {
            of_all(operands, Literals::Folded).filter(|&it| it == Literals::Folded)
        }
        (Op::Call(callee), _) => match m[callee].body.last() {
            Some(&Stmt::Return(Some(result))) => of_all(&[result], Literals::Folded),
            _ => None,
        },
        _ => None,
    }
}
