//! Replaces the types that the target cannot declare.
//!
//! - An array of arrays becomes an array of structs that each hold an array.
//! - An empty struct gets a member.
//! - A non-square matrix lives in the next larger square one, with zeroes around it.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;

struct Lowering {
    pads_matrices: bool,
    types: Arena<Type, Type>,
    /// For an array's new type, the struct that wraps it inside another array.
    wrappers: Arena<Type, Option<Type>>,
    values: Arena<Value, Option<Value>>,
    /// The type that each value had.
    old_types: Arena<Value, Type>,
}

pub fn lower_types(m: &mut Module, profile: &Profile) -> Result<()> {
    let pads_matrices = !profile.non_square_matrices;
    let lacking =
        Holds::NESTED_ARRAY | Holds::EMPTY_STRUCT | if pads_matrices { Holds::NON_SQUARE } else { Holds::empty() };
    let has_matrices = pads_matrices && m.uses(Uses::NON_SQUARE);
    if !has_matrices && !m.types.declared().any(|ty| m.types.holds(ty, lacking)) {
        return Ok(());
    }
    let mut lowering = Lowering {
        pads_matrices,
        types: Arena::default(),
        wrappers: Arena::default(),
        values: m.exprs.table(None),
        old_types: Arena::default(),
    };
    for value in m.exprs.handles() {
        lowering.old_types.push(m.ty(value));
    }
    for ty in (0..m.types.len() as u32).map(Type) {
        let new = if m.types.holds(ty, lacking) && !m.types.holds(ty, Holds::RUNTIME_ARRAY) {
            lowering.lower_type(m, ty)
        } else {
            ty
        };
        lowering.types.push(new);
    }
    let in_use =
        m.variables.handles().filter(|&variable| !m[variable].storage.is_global()).chain(m.globals.iter().copied());
    for variable in in_use.collect::<Vec<_>>() {
        let (ty, place) = (lowering.types[m[variable].ty], m[variable].place);
        (m[variable].ty, m[place].ty) = (ty, ty);
        m[variable].initializer = m[variable].initializer.map(|value| lowering.value(m, value));
    }
    for function in m.call_order.clone() {
        m[function].result = lowering.types[m[function].result];
        let body = m.take_body(function);
        for &stmt in &body {
            match stmt {
                Stmt::Let(value) => lowering.values[value] = Some(lowering.compute(m, value)),
                _ => {
                    let stmt = m.map_uses(stmt, |m, used| lowering.value(m, used));
                    m.push(stmt);
                }
            }
        }
        m.finish_body(function, body);
    }
    m.value_names.iter_mut().for_each(|(value, _)| *value = lowering.values[*value].unwrap_or(*value));
    Ok(())
}

impl Lowering {
    fn lower_type(&mut self, m: &mut Module, ty: Type) -> Type {
        match m.types.kind(ty) {
            Kind::Matrix(columns, rows) => Type::matrix(columns.max(rows), columns.max(rows)),
            Kind::Array(element, length) => {
                let element = self.as_element(m, self.types[element]);
                m.types.array(element, length)
            }
            _ => {
                let name = m.types.name(ty);
                let mut members: Vec<Member> =
                    m.types.members(ty).iter().map(|&it| Member { ty: self.types[it.ty], ..it }).collect();
                if members.is_empty() {
                    members.push(Member { name: m.name("unused"), ty: Type::INT });
                }
                m.types.structure(name, members)
            }
        }
    }

    fn as_element(&mut self, m: &mut Module, ty: Type) -> Type {
        if m.types.as_array(ty).is_none() {
            return ty;
        }
        *self.wrappers.entry(ty).get_or_insert_with(|| {
            let name = m.name("Row");
            m.types.structure(name, vec![Member { name: Name::default(), ty }])
        })
    }

    fn value(&mut self, m: &mut Module, old: Value) -> Value {
        match self.values[old] {
            Some(new) => new,
            None if m[old].constant && self.types[self.old_types[old]] != self.old_types[old] => {
                let new = self.compute(m, old);
                *self.values[old].insert(new)
            }
            None => old,
        }
    }

    fn compute(&mut self, m: &mut Module, old: Value) -> Value {
        let (op, old_type) = (m.op(old), m.ty(old));
        let given = Values::from_slice(m.operands(old));
        let mut operands: Values = given.iter().map(|&operand| self.value(m, operand)).collect();
        let changes = |ty: Type| self.types[ty] != ty;
        // A column of a padded matrix is a swizzle now, which another swizzle or an index may join.
        let may_join = op.is_access() && m.ty(operands[0]).width() > 0 && operands != given;
        if !changes(old_type) && !given.iter().any(|&operand| changes(self.old_types[operand])) && !may_join {
            m.operands_mut(old).copy_from_slice(&operands);
            m.push(Stmt::Let(old));
            return old;
        }
        m.at = m[old].at;
        let ty = self.types[old_type];
        match op {
            Op::Zero => m.zero(ty),
            Op::Construct if operands.is_empty() => m.zero(ty),
            Op::Construct if m.types.as_array(ty).is_some() => {
                let element = m.types.part(ty, 0).unwrap_or(ty);
                operands.iter_mut().for_each(|part| {
                    *part = if m.ty(*part) == element { *part } else { m.construct(element, &[*part]) }
                });
                m.construct(ty, &operands)
            }
            Op::Index if !m.ty(operands[0]).is_matrix() => {
                let element = m.index(operands[0], operands[1]);
                if m.ty(element) == ty { element } else { m.part(element, 0) }
            }
            _ if self.pads_matrices => self.on_padded(m, old, &given, &operands),
            _ => m.build(op, ty, &operands),
        }
    }

    fn on_padded(&self, m: &mut Module, old: Value, given: &[Value], operands: &[Value]) -> Value {
        let (op, old_type) = (m.op(old), m.ty(old));
        let ty = self.types[old_type];
        match (op, operands) {
            (Op::Construct, _) if ty.is_matrix() => from_columns(m, ty, operands),
            (Op::Index, &[matrix, index]) => {
                let column = m.index(matrix, index);
                m.swizzle(column, 0..old_type.width())
            }
            (Op::Math(Math::OuterProduct) | Op::Mul | Op::Product, &[a, b]) if ty.is_matrix() => {
                // Column by column, so that an infinite factor cannot turn the padding into NaN.
                let (count, rows) = old_type.dimensions().unwrap_or_default();
                let column = |index: u32| match op {
                    Op::Product => {
                        let inner = self.old_types[given[1]].dimensions().unwrap_or_default().1;
                        let column = m.part(b, index);
                        let column = m.swizzle(column, 0..inner);
                        times_vector(m, a, column, rows)
                    }
                    _ => {
                        let (column, factor) =
                            if op == Op::Mul { (m.part(a, index), b) } else { (a, m.part(b, index)) };
                        let column = m.swizzle(column, 0..rows);
                        m.binary(Op::Mul, column, factor)
                    }
                };
                let columns: Values = (0..count).map(column).collect();
                from_columns(m, ty, &columns)
            }
            (Op::Product, &[a, b]) => times_vector(m, a, b, old_type.width()),
            _ => m.build(op, ty, operands),
        }
    }
}

fn widened(m: &mut Module, vector: Value, width: u32) -> Value {
    let mut parts = Values::from_slice(&[vector]);
    parts.extend((m.ty(vector).width()..width).map(|_| m.float(0.0)));
    m.construct(Type::vector(Scalar::Float, width), &parts)
}

fn from_columns(m: &mut Module, ty: Type, columns: &[Value]) -> Value {
    let size = m.types.part_count(ty);
    let mut columns: Values = columns.iter().map(|&column| widened(m, column, size)).collect();
    columns.resize(size as usize, m.zero(Type::vector(Scalar::Float, size)));
    m.construct(ty, &columns)
}

/// The first `width` components of the product of a square matrix and a shorter vector, in either order.
fn times_vector(m: &mut Module, a: Value, b: Value, width: u32) -> Value {
    let size = m.types.part_count(m.ty(if m.ty(a).is_matrix() { a } else { b }));
    let operands = [a, b].map(|operand| if m.ty(operand).is_matrix() { operand } else { widened(m, operand, size) });
    let product = m.build(Op::Product, Type::vector(Scalar::Float, size), &operands);
    m.swizzle(product, 0..width)
}
