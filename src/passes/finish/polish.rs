//! Last touches to statements.
//!
//! ```text
//! v = vec4(v.xy, t, v.w);   =>   v.z = t;
//! ```

use crate::ir::*;

pub fn polish(m: &mut Module) {
    for index in 0..m.call_order.len() {
        let function = m.call_order[index];
        let mut body = std::mem::take(&mut m[function].body);
        body.retain_mut(|stmt| match *stmt {
            Stmt::Store(place, value) if m.reads(value, place) => false,
            Stmt::Store(place, value)
                if matches!(m.op(value), Op::Construct) && !m[value].constant && m.ty(value).width() > 1 =>
            {
                *stmt = narrowed_store(m, place, value).unwrap_or(*stmt);
                true
            }
            _ => true,
        });
        body.pop_if(|last| matches!(last, Stmt::Return(None)));
        // SkSL rejects a function whose end may be reached, and counts every loop as able to finish.
        let result = m[function].result;
        if result != Type::VOID && !always_leaves(&body) {
            body.push(m.return_anything(result));
        }
        m[function].body = body;
    }
}

/// Stores only the operands of a vector that differ from what is there.
fn narrowed_store(m: &mut Module, place: Value, vector: Value) -> Option<Stmt> {
    if !m.operands(vector).iter().any(|&part| matches!(m.op(part), Op::Swizzle(_))) {
        return None;
    }
    let (mut changed, mut components, mut first) = (Values::new(), smallvec::SmallVec::<[u32; 4]>::new(), 0);
    for &part in m.operands(vector) {
        let span = first..first + m.ty(part).width();
        first = span.end;
        let is_kept = m.op(part) == Op::Swizzle(Swizzle::new(span.clone())) && m.reads(m.source(part), place);
        if !is_kept {
            changed.push(part);
            components.extend(span);
        }
    }
    if changed.is_empty() || changed.len() == m.operands(vector).len() {
        return None;
    }
    let place = m.swizzle(place, components);
    Some(Stmt::Store(place, m.construct(m.ty(place), &changed)))
}

/// Whether the code ends in a return, or in an `if` all of whose arms do.
fn always_leaves(body: &[Stmt]) -> bool {
    if body.last() != Some(&Stmt::EndIf) {
        return matches!(body.last(), Some(Stmt::Return(_)));
    }
    let mut partners = Vec::new();
    match_constructs(body, &mut partners);
    let mut ends = smallvec::SmallVec::<[usize; 8]>::from_slice(&[body.len()]);
    while let Some(end) = ends.pop() {
        match body[..end].last() {
            Some(Stmt::Return(_)) => {}
            Some(Stmt::EndIf) => match partners[partners[end - 1] as usize] as usize {
                divider if body[divider] == Stmt::Else => ends.extend([divider, end - 1]),
                _ => return false,
            },
            _ => return false,
        }
    }
    true
}
