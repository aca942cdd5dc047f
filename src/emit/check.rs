//! The last check against the target's rules. It stays on in release builds, so that a bug in a pass is a refusal and
//! not source that the consumer rejects. It also refuses what the target cannot have and no pass looks at.

use crate::diagnostic::Result;
use crate::ir::*;
use crate::passes::{DEEPEST_STRUCT, LEVEL, is_legal_header, is_legal_index, nesting_costs, overlong_statement};
use crate::targets::{DepthBudget, Profile};
use crate::{Code, Error};

/// WebGL's limits, which Skia's GPU back end may run into too.
const DEEPEST_CALL: u32 = 250;
const MOST_PARAMETERS: usize = 255;
/// The passes leave this much of the depth budget unused.
const DEPTH_MARGIN: u32 = 4;

struct Checker<'a> {
    m: &'a Module,
    profile: &'a Profile,
    /// For each function, the longest chain of calls from it.
    call_depths: PerFunction<u32>,
    call_depth: u32,
    /// How deep constructs are nested here, and the deepest that the current function goes.
    depth: u32,
    deepest: u32,
    /// In the current statement, and in the function's longest.
    operations: u32,
    most_operations: u32,
    /// How much of the storage budget is spent.
    scalars: u32,
    /// The open loops, switches and blocks, with their counters.
    open: smallvec::SmallVec<[(Stmt, Option<VariableId>); 8]>,
    constructed: Vec<Type>,
}

/// Gives the aggregate types that expressions construct.
pub fn check(m: &Module, profile: &Profile) -> Result<Vec<Type>> {
    let mut checker = Checker {
        m,
        profile,
        call_depths: m.per_function(0),
        call_depth: 0,
        depth: 0,
        deepest: 0,
        operations: 0,
        most_operations: 0,
        scalars: 0,
        open: Default::default(),
        constructed: Vec::new(),
    };
    for &variable in &m.globals {
        checker.variable(variable)?;
    }
    let mut partners = Vec::new();
    for &function in &m.call_order {
        checker.function(function, &mut partners).map_err(|error| error.at(m[function].at))?;
    }
    Ok(checker.constructed)
}

#[cold]
fn broken(rule: &str) -> Error {
    Error::new(Code::Internal, format!("the translation broke a rule of the target: {rule}"))
}

#[inline]
fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(broken(rule)) }
}

impl Checker<'_> {
    fn too_much(&self, what: &str, limit: impl std::fmt::Display) -> Error {
        Error::new(Code::TargetLimit, format!("{what} past {}'s limit of {limit}", self.profile.name))
    }

    fn ty(&self, ty: Type) -> Result<()> {
        if ty.width() > 0 {
            return Ok(());
        }
        let summary = self.m.types.summary(ty);
        if summary.struct_depth > DEEPEST_STRUCT {
            return Err(self.too_much("structs are nested", DEEPEST_STRUCT));
        }
        require(
            !summary.holds.intersects(Holds::NESTED_ARRAY | Holds::EMPTY_STRUCT),
            "an array of arrays or an empty struct",
        )?;
        require(self.profile.non_square_matrices || !summary.holds.contains(Holds::NON_SQUARE), "a non-square matrix")
    }

    #[inline]
    fn variable(&mut self, variable: VariableId) -> Result<()> {
        let (Variable { ty, storage, place, .. }, budget) = (&self.m[variable], &self.profile.limits.storage);
        if ty.width() == 0 {
            self.large_variable(variable)?;
        }
        if budget.counts_uniforms || !storage.is_uniform() {
            self.scalars = self.scalars.saturating_add(self.m.types.summary(*ty).slots);
        }
        if self.scalars > budget.scalars {
            return Err(self
                .too_much("the number of scalars in all variables is", budget.scalars)
                .at(self.m[*place].at));
        }
        Ok(())
    }

    fn large_variable(&self, variable: VariableId) -> Result<()> {
        let Variable { ty, storage, place, .. } = self.m[variable];
        let at = self.m[place].at;
        if self.m.types.summary(ty).slots > self.profile.limits.largest_variable && !storage.is_uniform() {
            return Err(self
                .too_much("the number of scalars in a variable is", self.profile.limits.largest_variable)
                .at(at));
        }
        match storage {
            Storage::Block => {
                require(self.m.types.summary(ty).struct_depth <= DEEPEST_STRUCT, "a block that nests too deep")?;
                self.m.types.members(self.m.types.base(ty)).iter().try_for_each(|member| self.ty(member.ty))
            }
            _ => self.ty(ty),
        }
        .map_err(|error| error.at(at))
    }

    fn function(&mut self, function: FunctionId, partners: &mut Vec<u32>) -> Result<()> {
        let Function { parameters, result, body, .. } = &self.m[function];
        if parameters.len() > MOST_PARAMETERS {
            return Err(self.too_much("the number of a function's parameters is", MOST_PARAMETERS));
        }
        if self.profile.limits.storage.is_per_function {
            self.scalars = 0;
        }
        parameters.iter().try_for_each(|&parameter| self.variable(parameter))?;
        self.assignable(*result)?;
        self.ty(*result)?;
        (self.call_depth, self.deepest, self.most_operations) = (0, 0, 0);
        body.iter().try_for_each(|&stmt| self.statement(stmt))?;
        self.call_depths[function] = self.call_depth + 1;
        if self.call_depth > DEEPEST_CALL {
            return Err(self.too_much("calls are nested", DEEPEST_CALL));
        }
        let DepthBudget { statements, total, .. } = self.profile.limits.depth;
        let nesting = self.deepest * (LEVEL + 2);
        // An operation costs 2 at most. WebGL's budget is far beyond any expression that forwarding makes.
        let may_be_long =
            !self.profile.sound_optimiser && nesting + 2 * self.most_operations + 2 > total + DEPTH_MARGIN;
        if may_be_long || nesting > statements + DEPTH_MARGIN {
            match_constructs(body, partners);
            if nesting_costs(body, partners, &self.profile.limits.depth).any(|cost| cost > statements + DEPTH_MARGIN)
                || may_be_long
                    && overlong_statement(self.m, body, partners, &self.profile.limits.depth, total + DEPTH_MARGIN)
                        .is_some()
            {
                return Err(self.too_much("a statement is nested", total + DEPTH_MARGIN));
            }
        }
        Ok(())
    }

    fn assignable(&self, ty: Type) -> Result<()> {
        require(
            self.profile.array_values || ty.width() > 0 || !self.m.types.holds(ty, Holds::ARRAY),
            "an array as a value",
        )
    }

    fn statement(&mut self, stmt: Stmt) -> Result<()> {
        let (m, profile) = (self.m, self.profile);
        m.trees_of(stmt).try_for_each(|tree| self.tree(tree).map_err(|error| error.at(m[tree].at)))?;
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
                self.assignable(m.ty(value))?;
            }
            Stmt::Declare(variable, value) => {
                self.variable(variable)?;
                value.map_or(Ok(()), |value| self.assignable(m.ty(value)))?;
            }
            Stmt::Loop(_) => require(profile.free_loops, "a loop with no counter")?,
            Stmt::For(_, id) => {
                self.variable(m[id].variable)?;
                require(profile.free_loops || is_legal_header(m, profile, m[id]), "a loop that is not constant")?
            }
            Stmt::Switch(..) => require(profile.switch, "a switch")?,
            Stmt::Discard | Stmt::Demote => require(profile.discard && stmt == Stmt::Discard, "a discard")?,
            Stmt::Exit(label) => {
                require(self.open.last().is_some_and(|open| open.0.label() == Some(label)), "a far break")?
            }
            Stmt::Continue(label) => {
                let innermost = self.open.iter().rfind(|open| !matches!(open.0, Stmt::Switch(..)));
                require(innermost.is_some_and(|open| open.0.label() == Some(label)), "a far continue")?;
            }
            Stmt::EndLoop(_) | Stmt::EndBlock(_) | Stmt::EndSwitch(_) => drop(self.open.pop()),
            _ => {}
        }
        self.most_operations = self.most_operations.max(std::mem::take(&mut self.operations));
        if stmt.is_plain() {
            return Ok(());
        }
        self.depth = self.depth + u32::from(stmt.opens()) - u32::from(stmt.closes());
        self.deepest = self.deepest.max(self.depth);
        if stmt.label().is_some() {
            self.open.push((stmt, if let Stmt::For(_, id) = stmt { Some(m[id].variable) } else { None }));
        }
        Ok(())
    }

    fn counts(&self, variable: VariableId) -> bool {
        self.open.iter().any(|open| open.1 == Some(variable))
    }

    #[inline(always)]
    fn tree(&mut self, mut value: Value) -> Result<()> {
        let m = self.m;
        value = self.under_accesses(value);
        if matches!(m.op(value), Op::Load) && !m.ty(value).is_declared() {
            value = self.under_accesses(m.source(value));
            require(m.root(value).is_some(), "a load of a value")?;
        }
        match m.op(value) {
            Op::Literal(_) => Ok(()),
            Op::Variable(variable) if m[variable].storage != Storage::Counter => Ok(()),
            _ => self.operation(value),
        }
    }

    /// No rule is about members or swizzles.
    #[inline(always)]
    fn under_accesses(&mut self, mut value: Value) -> Value {
        while matches!(self.m.op(value), Op::Member(_) | Op::Swizzle(_)) {
            (value, self.operations) = (self.m.source(value), self.operations + 1);
        }
        value
    }

    #[inline(never)]
    fn operation(&mut self, value: Value) -> Result<()> {
        let (m, profile) = (self.m, self.profile);
        let (op, ty, operands) = (m.op(value), m.ty(value), m.operands(value));
        self.operations += 1;
        match op {
            Op::Variable(variable) => require(self.counts(variable), "a counter outside its loop")?,
            Op::Load => require(
                m.root(operands[0]).is_some() && !m.is_whole_block(operands[0]),
                "a load of a block or a value",
            )?,
            Op::Index => {
                require(is_legal_index(m, profile, operands[0], operands[1], |it| self.counts(it)), "a run-time index")?
            }
            Op::Construct | Op::Zero if ty.scalar().is_none() => {
                self.assignable(ty)?;
                self.ty(ty)?;
                self.constructed.push(ty);
            }
            Op::Construct if ty.is_matrix() => self.ty(ty)?,
            Op::Construct if m[value].constant => return Ok(()),
            Op::Select => require(
                ty.scalar().is_some() && (profile.boolean_mix || m.ty(operands[0]) == Type::BOOL),
                "a wide select",
            )?,
            Op::Call(callee) => self.call_depth = self.call_depth.max(self.call_depths[callee]),
            Op::Derivative(_) => require(profile.derivatives, "a derivative")?,
            Op::Complement => require(profile.integer_operations, "a bit operator")?,
            Op::Texture(lookup) => self.lookup(lookup, value)?,
            Op::Alias(_) | Op::Combine | Op::ArrayLength => return Err(broken("an operation was left unresolved")),
            _ => {}
        }
        operands.iter().try_for_each(|&operand| self.tree(operand))
    }

    fn lookup(&self, lookup: Lookup, value: Value) -> Result<()> {
        let profile = self.profile;
        let image = self.m.types.as_image(self.m.ty(self.m.operand(value, 0))).filter(|image| image.combined);
        let image = image.ok_or_else(|| Error::invalid("an image is used without a sampler").at(self.m[value].at))?;
        require(profile.has_texture(image), "a kind of texture")?;
        let is_basic = lookup.access == if profile.samplers { Access::Sample } else { Access::Eval } && !lookup.offset;
        require(
            (profile.modern_textures || is_basic)
                && !matches!(lookup.access, Access::Gather(_) | Access::Levels)
                && (lookup.compare == image.shadow || lookup.access == Access::Size),
            "a kind of lookup",
        )
    }
}
