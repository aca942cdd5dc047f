//! Splits the variables whose types nest deeper than WebGL allows into one variable for each leaf.
//!
//! Values of such types are put together at each load and taken apart at each use, which the builder folds away. The
//! uses that it cannot fold go through a variable: parameters, results and run-time indices.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::DEEPEST_STRUCT;
use crate::passes::interface::pieces::{Leaf, Pieces, Splits, redirect};

pub fn may_be_too_deep(m: &Module) -> bool {
    m.types.declared().any(|ty| m.types.summary(ty).depth > DEEPEST_STRUCT)
}

pub fn split_deep_types(m: &mut Module) -> Result<()> {
    let depths = printed_depths(&m.types);
    let is_deep = |ty: Type| depths.get(ty).is_some_and(|&depth| depth > DEEPEST_STRUCT);
    pass_through_variables(m, &is_deep)?;

    let used = m.used_variables();
    let is_own = |m: &Module, variable: VariableId| matches!(m[variable].storage, Storage::Local | Storage::Private);
    let deep: Vec<_> = m.variables.handles().filter(|&it| used[it] && is_own(m, it) && is_deep(m[it].ty)).collect();
    let mut splits = Splits::default();
    for variable in deep {
        *splits.entry(variable) = Some(split(m, variable, m[variable].name, m[variable].ty, None)?);
        if let Some(value) = m[variable].initializer.take() {
            m.write(variable, value);
        }
    }
    let initializers = std::mem::take(&mut m.code);
    m.prepend_to_entry(&initializers);
    redirect(m, &splits)
}

/// Levels of structs, counting those that will wrap arrays inside arrays.
fn printed_depths(types: &Types) -> Arena<Type, u16> {
    let mut depths: Arena<Type, u16> = Arena::filled(types.len(), 0);
    for ty in types.declared() {
        depths[ty] = match types.kind(ty) {
            Kind::Array(element, _) => depths[element] + u16::from(types.as_array(element).is_some()),
            Kind::Struct(_) => 1 + types.members(ty).iter().map(|member| depths[member.ty]).max().unwrap_or(0),
            _ => 0,
        };
    }
    depths
}

/// Shaders do not recurse, so a global can stand for a parameter or a result.
fn pass_through_variables(m: &mut Module, is_deep: &impl Fn(Type) -> bool) -> Result<()> {
    let mut results = m.functions.table(None);
    for function in m.call_order.clone().into_iter().filter(|&function| is_deep(m[function].result)).collect::<Vec<_>>()
    {
        let (name, ty) = (m.suffixed(m[function].name, "_result"), std::mem::take(&mut m[function].result));
        results[function] = Some(m.new_global(name, ty, Storage::Private));
    }
    m.rewrite(
        |_, _| true,
        |m, function, stmt| {
            match (stmt, results[function]) {
                (Stmt::Return(Some(value)), Some(result)) => {
                    m.write(result, value);
                    m.push(Stmt::Return(None));
                }
                (Stmt::Let(value), _) => match (m.op(value), m.operands(value)) {
                    (Op::Call(callee), _) => call(m, value, callee, results[callee], is_deep),
                    (Op::Index, &[whole, index])
                        if is_deep(m.ty(whole)) && m.root(whole).is_none() && !m[index].constant =>
                    {
                        let copy = m.transient(m.ty(whole));
                        m.store(copy, whole);
                        let element = m.index(copy, index);
                        let element = m.load(element);
                        m.replace(value, element);
                    }
                    _ => m.push(stmt),
                },
                _ => m.push(stmt),
            }
            Ok(())
        },
    )?;
    for function in m.call_order.clone() {
        let (deep, kept): (Vec<VariableId>, _) = m[function].parameters.iter().partition(|&&it| is_deep(m[it].ty));
        deep.iter().for_each(|&parameter| m[parameter].storage = Storage::Private);
        m[function].parameters = kept;
    }
    m.forget_effects();
    Ok(())
}

fn call(m: &mut Module, old: Value, callee: FunctionId, result: Option<VariableId>, is_deep: &impl Fn(Type) -> bool) {
    let given = m[callee].parameters.iter().copied().zip(m.operands(old).iter().copied());
    let (deep, kept): (Vec<_>, Vec<_>) = given.partition(|&(parameter, _)| is_deep(m[parameter].ty));
    for &(parameter, argument) in &deep {
        let value = m.load(argument);
        m.write(parameter, value);
    }
    let arguments: Values = kept.iter().map(|&(_, argument)| argument).collect();
    let new = m.compute(Op::Call(callee), m[callee].result, &arguments);
    for (parameter, argument) in deep {
        if m[parameter].storage.is_reference() {
            let value = m.read(parameter);
            m.store(argument, value);
        }
    }
    let new = result.map_or(new, |result| m.read(result));
    m.replace(old, new);
}

/// `elements` is the product of the lengths of the arrays around this part, if there are any.
fn split(m: &mut Module, original: VariableId, name: Name, ty: Type, elements: Option<u32>) -> Result<Pieces> {
    if let Some((element, length)) = m.types.as_array(ty) {
        return split(m, original, name, element, Some(elements.unwrap_or(1) * length));
    }
    let members = m.types.members(ty).to_vec();
    if members.is_empty() {
        let stored = elements.map_or(ty, |length| m.types.array(ty, length));
        let variable = m.new_variable(name, stored, m[original].storage);
        m.globals.extend(m[original].storage.is_global().then_some(variable));
        return Ok(Pieces::Leaf(Leaf { variable, ty, row_major: false, as_vectors: false }));
    }
    m.afford(members.len())?;
    let pieces = members.iter().enumerate().map(|(index, member)| {
        let name = m.member_name(name, member.name, index);
        split(m, original, name, member.ty, elements)
    });
    pieces.collect::<Result<_>>().map(Pieces::Struct)
}
