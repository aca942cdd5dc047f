//! Keeps medium precision from spreading further than the module asked.
//!
//! In GLSL an operation is only as precise as its most precise operand, while in SPIR-V each has its own precision.
//! So a medium value goes through a variable of full precision before it is computed with.
//!
//! ```text
//! fract(gl_FragCoord.x * 217.0)   =>   frag_coord = gl_FragCoord; fract(frag_coord.x * 217.0)
//! ```

mod inherent;
mod relaxed;

use crate::Precision;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::simplify::localize::localize_globals;
use crate::targets::Profile;

pub fn may_spread(m: &Module, profile: &Profile, precision: Precision) -> bool {
    let has_medium_input = || m.globals.iter().any(|&variable| inherent::is_medium_input(m, profile, variable));
    match precision {
        Precision::Medium => m.uses(Uses::PARTIAL_OPERATION),
        Precision::Source => true,
        Precision::High => m.uses(Uses::MEDIUM_RESULT) || has_medium_input(),
    }
}

pub fn widen_medium_values(m: &mut Module, profile: &Profile, precision: Precision) -> Result<()> {
    let mut is_widened = m.exprs.table(false);
    if precision == Precision::Source {
        relaxed::values_to_widen(m).into_iter().for_each(|value| is_widened[value] = true);
    }
    if precision != Precision::High {
        converted_operands(m).for_each(|value| is_widened[value] = true);
    }
    for value in if precision == Precision::Medium { Vec::new() } else { inherent::values_to_widen(m, profile) } {
        match m.loaded_variable(value) {
            Some(input) => copy_input(m, input),
            None => (is_widened[value], m[value].relaxed) = (true, false),
        }
    }
    m.rewrite(
        |_, stmt| matches!(stmt, Stmt::Let(value) if is_widened.get(value) == Some(&true)),
        |m, _, stmt| {
            let Stmt::Let(value) = stmt else { return Ok(()) };
            let name = if matches!(m.op(value), Op::Texture(_)) { m.name("texel") } else { Name::default() };
            let (place, computed) = m.divert(value, name);
            m.push_all([Stmt::Let(computed), Stmt::Store(place, computed), stmt]);
            Ok(())
        },
    )
}

/// An integer made from a medium float is medium too, and so would be what is computed from it.
fn converted_operands(m: &Module) -> impl Iterator<Item = Value> + '_ {
    let is_from_float = |&value: &Value| {
        m.op(value) == Op::Convert && m.ty(value).is_integer() && m.ty(m.source(value)).is(Scalar::Float)
    };
    let users =
        m.computed().filter(|&user| !m.op(user).is_access() && !matches!(m.op(user), Op::Call(_) | Op::Texture(_)));
    users.flat_map(|user| m.operands(user).iter().copied()).filter(is_from_float)
}

/// Makes the code use a copy of a built-in, unless it does by now.
fn copy_input(m: &mut Module, input: VariableId) {
    let Some(built_in) = m.built_in(input) else { return };
    let given = m.new_global(Name::default(), m[input].ty, Storage::Input);
    m[given].interface = std::mem::take(&mut m[input].interface);
    m[input].name = m.name(if built_in == BuiltIn::FragCoord { "frag_coord" } else { "point_coord" });
    (m[input].storage, m[input].relaxed) = (Storage::Private, false);
    let (code, ()) = m.aside(|m| {
        let value = m.read(given);
        m.write(input, value);
    });
    m.prepend_to_entry(&code);
    localize_globals(m);
}
