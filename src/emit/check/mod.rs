//! The last check against the target's rules. It stays on in release builds, so that a bug in a pass is a refusal and
//! not source that the consumer rejects. It also refuses what the target cannot have and no pass looks at.

mod operations;

pub use self::operations::OperationRules;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::{DEEPEST_STRUCT, LEVEL, is_legal_header, match_else_ifs, nesting_costs, overlong_statement};
use crate::targets::{DepthBudget, Profile};
use crate::{Code, Error};

/// WebGL's limit, which Skia's GPU back end may run into too.
const MOST_PARAMETERS: u32 = 255;
/// The passes leave this much of the depth budget unused.
const DEPTH_MARGIN: u32 = 4;

struct Checker<'a> {
    m: &'a Module,
    profile: &'a Profile,
    /// How deep constructs are nested here, and the deepest that the current function goes.
    depth: u32,
    deepest: u32,
    /// How much of the storage budget is spent.
    scalars: u32,
    /// The open loops, switches and blocks.
    open: smallvec::SmallVec<[Stmt; 8]>,
}

/// Checks the variables, functions and statements. [`OperationRules`] has the rest.
pub fn check(m: &Module, profile: &Profile) -> Result<()> {
    let mut checker = Checker { m, profile, depth: 0, deepest: 0, scalars: 0, open: Default::default() };
    for &variable in &m.globals {
        checker.variable(variable)?;
    }
    let mut partners = Vec::new();
    for &function in &m.call_order {
        checker.function(function, &mut partners).map_err(|error| error.at(m[function].at))?;
    }
    Ok(())
}

#[cold]
fn broken(rule: &str) -> Error {
    Error::new(Code::Internal, format!("the translation broke a rule of the target: {rule}"))
}

#[inline]
fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(broken(rule)) }
}

#[cold]
fn too_much(profile: &Profile, what: &str, limit: u32) -> Error {
    Error::new(Code::TargetLimit, format!("{what} past {}'s limit of {limit}", profile.name))
}

fn check_type(m: &Module, profile: &Profile, ty: Type) -> Result<()> {
    if ty.width() > 0 {
        return Ok(());
    }
    let summary = m.types.summary(ty);
    if summary.struct_depth > DEEPEST_STRUCT {
        return Err(too_much(profile, "structs are nested", DEEPEST_STRUCT.into()));
    }
    require(
        !summary.holds.intersects(Holds::NESTED_ARRAY | Holds::EMPTY_STRUCT),
        "an array of arrays or an empty struct",
    )?;
    require(profile.non_square_matrices || !summary.holds.contains(Holds::NON_SQUARE), "a non-square matrix")
}

#[inline]
fn check_assignable(m: &Module, profile: &Profile, ty: Type) -> Result<()> {
    require(profile.array_values || !m.types.holds(ty, Holds::ARRAY), "an array as a value")
}

impl Checker<'_> {
    #[inline(always)]
    fn variable(&mut self, variable: VariableId) -> Result<()> {
        let (Variable { ty, storage, place, .. }, budget) = (&self.m[variable], &self.profile.limits.storage);
        let scalars = if ty.width() > 0 { ty.width() } else { self.large_variable(variable)? };
        if budget.counts_uniforms || !storage.is_uniform() {
            self.scalars = self.scalars.saturating_add(scalars);
        }
        if self.scalars > budget.scalars {
            let error = too_much(self.profile, "the number of scalars in all variables is", budget.scalars);
            return Err(error.at(self.m[*place].at));
        }
        Ok(())
    }

    /// Gives the number of its scalars.
    fn large_variable(&self, variable: VariableId) -> Result<u32> {
        let (m, profile) = (self.m, self.profile);
        let Variable { ty, storage, place, .. } = m[variable];
        let (summary, largest) = (m.types.summary(ty), profile.limits.largest_variable);
        let outcome = match storage {
            _ if summary.slots > largest && !storage.is_uniform() => {
                Err(too_much(profile, "the number of scalars in a variable is", largest))
            }
            Storage::Block if summary.struct_depth > DEEPEST_STRUCT => Err(broken("a block that nests too deep")),
            Storage::Block => m.types.members(m.types.base(ty)).iter().try_for_each(|it| check_type(m, profile, it.ty)),
            _ => check_type(m, profile, ty),
        };
        outcome.map(|()| summary.slots).map_err(|error| error.at(m[place].at))
    }

    fn function(&mut self, function: FunctionId, partners: &mut Vec<u32>) -> Result<()> {
        let (m, profile) = (self.m, self.profile);
        let Function { parameters, result, body, .. } = &m[function];
        if parameters.len() > MOST_PARAMETERS as usize {
            return Err(too_much(profile, "the number of a function's parameters is", MOST_PARAMETERS));
        }
        if profile.limits.storage.is_per_function {
            self.scalars = 0;
        }
        parameters.iter().try_for_each(|&parameter| self.variable(parameter))?;
        check_assignable(m, profile, *result)?;
        check_type(m, profile, *result)?;
        self.deepest = 0;
        body.iter().try_for_each(|&stmt| self.statement(stmt))?;
        let budget @ DepthBudget { statements, total, .. } = &profile.limits.depth;
        // WebGL's budget is far beyond any expression that forwarding makes.
        let may_be_long = !profile.sound_optimiser;
        if may_be_long || self.deepest * (LEVEL + 2) > statements + DEPTH_MARGIN {
            match_else_ifs(body, partners);
            if nesting_costs(body, partners, budget).any(|cost| cost > statements + DEPTH_MARGIN)
                || may_be_long && overlong_statement(m, body, partners, budget, total + DEPTH_MARGIN).is_some()
            {
                return Err(too_much(profile, "a statement is nested", total + DEPTH_MARGIN));
            }
        }
        Ok(())
    }

    #[inline]
    fn statement(&mut self, stmt: Stmt) -> Result<()> {
        let (m, profile) = (self.m, self.profile);
        match stmt {
            Stmt::Store(place, value) => {
                let storage = m.root(place).map(|variable| m[variable].storage);
                if storage.is_some_and(Storage::is_read_only) {
                    return Err(Error::invalid("a uniform or an input is written"));
                }
                require(
                    storage.is_some_and(|it| it != Storage::Counter) && m.ty(place) == m.ty(value),
                    "a store that does not fit",
                )?;
                check_assignable(m, profile, m.ty(value))
            }
            Stmt::Declare(variable, value) => {
                self.variable(variable)?;
                value.map_or(Ok(()), |value| check_assignable(m, profile, m.ty(value)))
            }
            Stmt::Let(_) | Stmt::Return(_) => Ok(()),
            _ => self.control(stmt),
        }
    }

    fn control(&mut self, stmt: Stmt) -> Result<()> {
        let (m, profile) = (self.m, self.profile);
        match stmt {
            Stmt::Loop(_) => require(profile.free_loops, "a loop with no counter")?,
            Stmt::For(_, id) => {
                self.variable(m[id].variable)?;
                require(profile.free_loops || is_legal_header(m, profile, m[id]), "a loop that is not constant")?
            }
            Stmt::Switch(..) => require(profile.switch, "a switch")?,
            Stmt::Discard | Stmt::Demote => require(profile.discard && stmt == Stmt::Discard, "a discard")?,
            Stmt::Exit(label) => require(self.open.last().and_then(|open| open.label()) == Some(label), "a far break")?,
            Stmt::Continue(label) => {
                let innermost = self.open.iter().rfind(|open| !matches!(open, Stmt::Switch(..)));
                require(innermost.and_then(|open| open.label()) == Some(label), "a far continue")?;
            }
            Stmt::EndLoop(_) | Stmt::EndBlock(_) | Stmt::EndSwitch(_) => drop(self.open.pop()),
            _ => {}
        }
        self.depth = self.depth + u32::from(stmt.opens()) - u32::from(stmt.closes());
        self.deepest = self.deepest.max(self.depth);
        if stmt.label().is_some() {
            self.open.push(stmt);
        }
        Ok(())
    }
}
