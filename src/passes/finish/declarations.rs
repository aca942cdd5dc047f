//! Declares each local as late and as far in as it can be, and drops the globals and functions that nothing uses.
//!
//! A local that may be read before it is written starts at zero, and outside every loop, since it may be carrying a
//! value from one trip to the next.

use smallvec::SmallVec;

use super::depth::{is_else_if, match_else_ifs};
use crate::ir::*;

const NONE: u32 = u32::MAX;

/// An arm of a construct, or a function's body.
#[derive(Clone, Copy)]
struct Scope {
    parent: u32,
    /// Where its construct opens.
    construct: u32,
    /// For an `else`, the other arm.
    sibling: u32,
    is_open: bool,
    in_loop: bool,
    /// It holds one `if` and no more, which a declaration would stop from being an `else if`.
    is_chain: bool,
}

#[derive(Clone, Copy)]
struct Local {
    /// The innermost scope that holds every mention so far, and the statement there that holds the first.
    scope: u32,
    anchor: u32,
    /// A scope in which it has surely been written by now.
    written_in: u32,
    may_be_unset: bool,
    /// This alone is kept for other variables too.
    is_mentioned: bool,
}

struct Placer {
    locals: Arena<VariableId, Local>,
    is_called: PerFunction<bool>,
    scopes: SmallVec<[Scope; 16]>,
    found: SmallVec<[VariableId; 32]>,
    current: u32,
    position: u32,
}

#[inline(never)]
pub fn place_declarations(m: &mut Module) {
    let mut placer = Placer {
        locals: m.variables.table(Local {
            scope: NONE,
            anchor: 0,
            written_in: NONE,
            may_be_unset: false,
            is_mentioned: false,
        }),
        is_called: m.per_function(false),
        scopes: SmallVec::new(),
        found: SmallVec::new(),
        current: 0,
        position: 0,
    };
    placer.is_called[m.entry()] = true;
    let mut partners = Vec::new();
    for index in (0..m.call_order.len()).rev() {
        let function = m.call_order[index];
        if placer.is_called[function] {
            placer.survey(m, &m[function].body, &mut partners);
            if !placer.found.is_empty() {
                let body = m.take_body(function);
                placer.emit(m, &body);
                m.finish_body(function, body);
            }
        }
    }
    m.call_order.retain(|function| placer.is_called[*function]);
    write_unused_colours(m, &placer.locals);
    let variables = &mut m.variables;
    m.globals.retain(|&mut variable| {
        variables[variable].may_be_used = placer.locals[variable].is_mentioned;
        variables[variable].may_be_used || variables[variable].has_interface()
    });
}

/// WebGL refuses to draw with a colour that is never written.
fn write_unused_colours(m: &mut Module, mentions: &Arena<VariableId, Local>) {
    for index in 0..m.globals.len() {
        let variable = m.globals[index];
        let is_colour = m.stage == crate::Stage::Fragment
            && m[variable].storage == Storage::Output
            && matches!(m.built_in(variable), None | Some(BuiltIn::FragColor));
        if is_colour && !mentions[variable].is_mentioned {
            let store = Stmt::Store(m[variable].place, m.zero(m[variable].ty));
            m.prepend_to_entry(&[store]);
        }
    }
}

impl Placer {
    fn survey(&mut self, m: &Module, body: &[Stmt], partners: &mut Vec<u32>) {
        match_else_ifs(body, partners);
        self.scopes.clear();
        self.scopes.push(Scope {
            parent: NONE,
            construct: 0,
            sibling: NONE,
            is_open: true,
            in_loop: false,
            is_chain: false,
        });
        self.current = 0;
        for (position, &stmt) in (0u32..).zip(body) {
            self.position = position;
            match stmt {
                Stmt::Store(place, value) => {
                    self.read(m, value);
                    self.write(m, place);
                    continue;
                }
                _ => m.trees_of(stmt).for_each(|tree| self.read(m, tree)),
            }
            let (closed, outer) = (self.current, self.scopes[self.current as usize]);
            if stmt.closes() || stmt.divides() {
                (self.scopes[closed as usize].is_open, self.current) = (false, outer.parent);
            }
            let scope = match stmt {
                Stmt::Else => {
                    Scope { sibling: closed, is_chain: is_else_if(body, partners, position as usize + 1), ..outer }
                }
                _ if stmt.divides() => outer,
                _ if stmt.opens() => {
                    let in_loop = outer.in_loop || stmt.opens_loop();
                    Scope {
                        parent: closed,
                        construct: position,
                        sibling: NONE,
                        is_open: true,
                        in_loop,
                        is_chain: false,
                    }
                }
                _ => continue,
            };
            self.current = self.scopes.len() as u32;
            self.scopes.push(scope);
        }
    }

    fn is_open(&self, scope: u32) -> bool {
        self.scopes.get(scope as usize).is_some_and(|scope| scope.is_open)
    }

    #[inline(never)]
    fn climb(&mut self, variable: VariableId, wanted: impl Fn(&Scope) -> bool) {
        let local = &mut self.locals[variable];
        while let Some(scope) = self.scopes.get(local.scope as usize).filter(|scope| !wanted(scope)) {
            (local.scope, local.anchor) = (scope.parent, scope.construct);
        }
    }

    /// Returns whether the variable is a local.
    #[inline(always)]
    fn mention(&mut self, m: &Module, variable: VariableId) -> bool {
        let is_first = !std::mem::replace(&mut self.locals[variable].is_mentioned, true);
        if m[variable].storage != Storage::Local {
            return false;
        }
        if is_first {
            (self.locals[variable].scope, self.locals[variable].anchor) = (self.current, self.position);
            self.found.push(variable);
        } else if self.locals[variable].scope != self.current {
            self.climb(variable, |scope| scope.is_open);
        }
        true
    }

    #[inline(always)]
    fn read(&mut self, m: &Module, tree: Value) {
        let tree = m.under_parts(tree);
        match m.op(tree) {
            Op::Variable(variable) => {
                if self.mention(m, variable)
                    && !m[variable].transient
                    && !self.is_open(self.locals[variable].written_in)
                {
                    self.locals[variable].may_be_unset = true;
                }
            }
            _ if m[tree].constant => {}
            _ => self.read_operands(m, tree),
        }
    }

    #[inline(never)]
    fn read_operands(&mut self, m: &Module, tree: Value) {
        match m.op(tree) {
            Op::Call(callee) => {
                self.is_called[callee] = true;
                let passed =
                    m[callee].parameters.iter().map(|&it| m[it].storage == Storage::Result).zip(m.operands(tree));
                passed.clone().filter(|it| !it.0).for_each(|(_, &argument)| self.read(m, argument));
                passed.filter(|it| it.0).for_each(|(_, &argument)| self.write(m, argument));
            }
            _ => m.operands(tree).iter().for_each(|&operand| self.read(m, operand)),
        }
    }

    fn write(&mut self, m: &Module, place: Value) {
        let Op::Variable(variable) = m.op(place) else { return self.read(m, place) };
        if self.mention(m, variable) && !self.is_open(self.locals[variable].written_in) {
            let (scope, earlier) = (self.scopes[self.current as usize], self.locals[variable].written_in);
            self.locals[variable].written_in =
                if earlier != NONE && earlier == scope.sibling { scope.parent } else { self.current };
        }
    }

    fn emit(&mut self, m: &mut Module, body: &[Stmt]) {
        let found = &mut std::mem::take(&mut self.found)[..];
        for &variable in &*found {
            let may_be_unset = self.locals[variable].may_be_unset;
            self.climb(variable, |scope| !(scope.is_chain || (may_be_unset && scope.in_loop)));
        }
        found.sort_by_key(|&variable| self.locals[variable].anchor);
        let mut next = 0;
        for (position, &stmt) in (0u32..).zip(body) {
            let mut stmt = stmt;
            while let Some(&variable) = found.get(next).filter(|&&variable| self.locals[variable].anchor == position) {
                next += 1;
                let (ty, may_be_unset) = (m[variable].ty, self.locals[variable].may_be_unset);
                match stmt {
                    Stmt::Store(place, value) if m.op(place) == Op::Variable(variable) && !may_be_unset => {
                        stmt = Stmt::Declare(variable, Some(value))
                    }
                    _ => {
                        let zero = (may_be_unset && ty.scalar().is_some()).then(|| m.zero(ty));
                        m.push(Stmt::Declare(variable, zero));
                    }
                }
            }
            m.push(stmt);
        }
    }
}
