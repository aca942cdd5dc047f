//! Makes signed division exact where the consumer divides integers as floats.

use crate::diagnostic::Result;
use crate::ir::*;

/// Within this, a float holds the dividend, and rounds no quotient up to a whole number.
const EXACT: Range = Range { low: -8_388_608.0, high: 8_388_608.0 };

pub fn correct_divisions(m: &mut Module) -> Result<()> {
    let divides = |m: &Module, value| m.op(value) == Op::Div && m.ty(value).is(Scalar::Int);
    if !m.computed().any(|value| divides(m, value)) {
        return Ok(());
    }
    let sources = Sources::new(m);
    m.rewrite_values(
        |m, value| divides(m, value) && !sources.range(m, m.operand(value, 0)).is_within(EXACT),
        |m, value| {
            let (ty, a, b) = (m.ty(value), m.operand(value, 0), m.operand(value, 1));
            let operands = [a, b].map(|it| if m.ty(it) == ty { it } else { m.spread(it, ty.width()) });
            Ok(m.build(Op::Math(Math::Quotient), ty, &operands))
        },
    )
}
