//! Lists the numbers of a plain uniform's initialiser, for the host to upload.

use crate::ir::{Module, Op, Origin, Step, Value, VariableId};

pub fn default_numbers(m: &Module, variable: VariableId) -> Option<Vec<f64>> {
    let (source, path) = match m.origin(variable) {
        Origin::Part(part) => (part.source, &part.path[..]),
        _ => (variable, &[][..]),
    };
    let mut numbers = Vec::new();
    list_numbers(m, m[source].initializer?, path, &mut numbers);
    numbers.resize(m.types.summary(m[variable].ty).slots as usize, 0.0);
    Some(numbers)
}

fn list_numbers(m: &Module, constant: Value, path: &[Step], numbers: &mut Vec<f64>) {
    match (m.op(constant), path) {
        (Op::Zero, _) => {
            let mut ty = m.ty(constant);
            let mut count = 1;
            for &(Step::Member(index) | Step::Element(index)) in path {
                count *= m.types.summary(ty).slots / m.types.summary(m.types.base(ty)).slots;
                ty = m.types.part(m.types.base(ty), index).unwrap_or(ty);
            }
            numbers.resize(numbers.len() + (count * m.types.summary(ty).slots) as usize, 0.0);
        }
        (_, [Step::Member(index), rest @ ..]) if m.types.as_struct(m.ty(constant)).is_some() => {
            list_numbers(m, m.operand(constant, *index as usize), rest, numbers);
        }
        _ => {
            numbers.extend(m.number(constant).map(|number| number.clamp(f32::MIN.into(), f32::MAX.into())));
            m.operands(constant).iter().for_each(|&part| list_numbers(m, part, path, numbers));
        }
    }
}
