//! Statements other than loops and calls.

use rspirv::spirv::Op;

use super::exact::{core, int, operation};
use super::{Features, Generator, Scope};
use crate::program::*;
use crate::types::*;

impl Generator {
    /// Up to `most` statements, and then what they declared is folded into the hash.
    pub(super) fn statements(&mut self, most: u32) {
        let visible = self.visible.len();
        if self.chance(60) {
            self.leave_trace();
        }
        for _ in 0..self.rng.u32(most.div_ceil(3)..=most) {
            if self.budget > 0 {
                self.budget -= 1;
                self.statement();
            }
        }
        self.fold_variables(visible);
    }

    fn statement(&mut self) {
        self.signature.cost += self.scope.trips;
        match self.rng.u32(..100) {
            0..10 => self.declaration(),
            // Nothing else can jump while the quad must stay together.
            53..66 if self.scope.convergent && self.scope.trips <= 4 => self.parting_statement(),
            10..22 => self.selection(),
            22..42 if self.has(Features::LOOPS) => self.with_flag(Self::repetition),
            42..50 if self.has(Features::SWITCHES) => self.with_flag(Self::switch),
            50..53 => self.with_flag(Self::wrapper),
            53..66 => self.conditional_jump(),
            66..76 if self.has(Features::CALLS) => self.call_statement(),
            76..80 => self.rotation(),
            80..88 => {
                let ty = self.some_type();
                let value = if self.scope.convergent && ty.kind() == Kind::Float && matches!(ty, Type::Vector(..)) {
                    self.derivative(&ty, 2)
                } else {
                    self.expr(&ty, 3)
                };
                self.fold(value);
            }
            88..94 if self.has(Features::TEXTURES) => self.texture_statement(),
            94..97 if self.has(Features::STRUCTS) => {
                let members = if self.chance(70) { self.rng.u32(2..6) } else { self.rng.u32(8..40) };
                self.insert_chain(members);
            }
            97..100 if self.has(Features::BUFFERS) => self.buffer_statement(),
            _ => self.assignment(),
        }
    }

    /// Records that control came this way.
    pub(super) fn leave_trace(&mut self) {
        let mark = int(self.rng.i32(1..1000));
        self.mix_into(self.hash, [mark]);
    }

    pub(super) fn mix_into(&mut self, hash: VariableId, terms: impl IntoIterator<Item = Expr>) {
        let mix = |so_far, term| core(Op::IAdd, &INT, [core(Op::IMul, &INT, [so_far, int(31)]), term]);
        self.assign(hash, terms.into_iter().fold(self.load(hash), mix));
    }

    /// Makes the hash depend on every scalar of the value.
    pub(super) fn fold(&mut self, value: Expr) {
        let whole = if value.ty.is_scalar() { value } else { self.hold(value) };
        let scalars: Vec<Expr> =
            scalar_paths(&whole.ty)
                .into_iter()
                .map(|(path, ty)| {
                    if path.is_empty() {
                        whole.clone()
                    } else {
                        operation(Node::Extract(path), &ty, vec![whole.clone()])
                    }
                })
                .collect();
        self.fold_scalars(scalars);
    }

    fn fold_scalars(&mut self, scalars: Vec<Expr>) {
        let terms: Vec<Expr> = scalars.into_iter().map(|scalar| self.scalar_as_int(scalar)).collect();
        self.mix_into(self.hash, terms);
    }

    pub(super) fn fold_variable(&mut self, variable: VariableId) {
        if self.chance(30) {
            return self.fold(self.load(variable));
        }
        let paths = scalar_paths(&self.program.variables[variable].ty);
        self.fold_scalars(paths.iter().map(|(path, _)| self.load_part(variable, path)).collect());
    }

    /// Folds in the visible variables, from this one on, that anything may have written.
    pub(super) fn fold_variables(&mut self, first: usize) {
        for index in first..self.visible.len() {
            let variable = self.visible[index].variable;
            if variable != self.hash && self.visible[index].writable {
                self.fold_variable(variable);
            }
        }
    }

    pub(super) fn declaration(&mut self) {
        let ty = self.some_type();
        let variable = if !ty.is_scalar() && ty.part_count() <= 4 && self.chance(25) {
            let variable = self.local(&ty);
            self.block.push(Stmt::Forget(variable));
            for index in 0..ty.part_count() {
                let value = self.storable(&ty.part(index), 1);
                self.block.push(Stmt::Store(self.load_part(variable, &[index]), value));
            }
            variable
        } else {
            let value = self.expr(&ty, 2);
            self.local_with(value)
        };
        self.show(variable, true);
    }

    /// A part of a variable that may be written.
    fn destination(&mut self, depth: u32) -> Option<Expr> {
        let mut writable = self.variables_where(true, |_| true);
        writable.retain(|&variable| variable != self.hash);
        let variable = self.pick_any(&writable)?;
        let (path, _) = self.some_part(self.program.variables[variable].ty.clone(), 65);
        Some(self.place(variable, &path, depth))
    }

    pub(super) fn assignment(&mut self) {
        let Some(place) = self.destination(1) else { return self.declaration() };
        let value = self.storable(&place.ty, 2);
        let fixed = place.operands.iter().all(|index| index.literal().is_some());
        match place.ty {
            Type::Vector(Kind::Int | Kind::Uint, _) if self.rng.bool() => {
                let last = if self.has(Features::BIT_OPERATIONS) { Op::BitwiseXor } else { Op::IMul };
                let op = self.pick(&[Op::IAdd, Op::IAdd, Op::ISub, last]);
                self.block.push(Stmt::Update(place, op, value));
            }
            Type::Vector(Kind::Float, _) if fixed && self.rng.bool() => {
                let op = self.pick(&[Op::FAdd, Op::FSub, Op::FMul]);
                let extent = core(op, &place.ty, [place.clone(), value.clone()]).extent;
                self.block.push(Stmt::Update(place.clone(), op, value));
                let wrapped = self.fit(Expr { extent, ..place.clone() });
                self.block.push(Stmt::Store(place, wrapped));
            }
            _ => self.block.push(Stmt::Store(place, value)),
        }
    }

    /// Each of a few variables takes the next one's value: in a loop, phis that read each other.
    fn rotation(&mut self) {
        let Some(first) = self.pick_any(&self.variables_where(true, |_| true)) else { return };
        let ty = self.program.variables[first].ty.clone();
        let mut ring = self.variables_where(true, |variable| variable.ty == ty);
        self.rng.shuffle(&mut ring);
        ring.truncate(3);
        let saved = self.local_with(self.load(ring[0]));
        let sources = ring[1..].iter().copied().chain([saved]);
        ring.iter().zip(sources).for_each(|(&variable, source)| self.assign(variable, self.load(source)));
        self.show(saved, false);
    }

    fn arm(&mut self, scope: Scope, jump_percent: u32) -> Vec<Stmt> {
        self.nested(scope, |this| {
            this.statements(2);
            if this.chance(jump_percent) {
                this.jump();
            }
        })
    }

    fn selection(&mut self) {
        let mut scope = self.arm_scope();
        let condition = if self.has(Features::UNIFORMS) && self.chance(20) {
            scope.convergent = self.scope.convergent;
            scope.can_end_if &= !scope.convergent;
            core(Op::SLessThan, &BOOL, [self.load_part(UNIFORMS, &[0]), int(self.rng.i32(1..5))])
        } else if self.chance(4) {
            self.some_constant(&BOOL)
        } else {
            self.condition()
        };
        let has_tail = self.has(Features::ODD_EXITS) && self.chance(25);
        let [accept, reject, tail] = [self.chance(92), self.rng.bool(), has_tail]
            .map(|present| if present { self.arm(scope, 12) } else { Vec::new() });
        self.block.push(Stmt::If { condition, accept, reject, tail });
    }

    fn possible_jumps(&self) -> Vec<Jump> {
        let Scope { can_break, can_continue, can_end_switch, can_end_if, .. } = self.scope;
        let jumps = [(can_break, Jump::Break), (can_continue, Jump::Continue), (can_end_switch, Jump::EndSwitch)];
        jumps.into_iter().chain([(can_end_if, Jump::EndIf)]).filter_map(|(can, jump)| can.then_some(jump)).collect()
    }

    /// Leaves the block, if there is a way to.
    pub(super) fn jump(&mut self) {
        let jump = self.pick_any(&self.possible_jumps());
        if self.scope.can_return && self.has(Features::RETURNS) && (jump.is_none() || self.chance(25)) {
            self.early_return();
        } else if let Some(jump) = jump {
            if let Some(flag) = self.scope.flag.filter(|_| self.chance(70)) {
                self.assign(flag, Expr::splat(&BOOL, 1));
            }
            self.block.push(Stmt::Jump(jump));
        }
    }

    pub(super) fn conditional_jump(&mut self) {
        let can_kill = self.has(Features::DISCARD) && self.scope.can_kill && self.scope.can_return;
        let can_demote = self.has(Features::DEMOTE) && self.signature.has_effects;
        if (can_kill || can_demote) && self.rng.bool() {
            let condition = self.one_in(3 + 2 * self.scope.trips as i32);
            self.signature.kills |= can_kill;
            return self.push_if(condition, vec![if can_kill { Stmt::Kill } else { Stmt::Demote }], Vec::new());
        }
        let jumps = self.possible_jumps();
        if jumps.is_empty() && !(self.scope.can_return && self.has(Features::RETURNS)) {
            return self.assignment();
        }
        let condition = if self.rng.bool() { self.one_in(3) } else { self.condition() };
        match self.pick_any(&jumps) {
            Some(jump) if self.chance(35) => self.block.push(Stmt::JumpIf(Test(condition, self.rng.bool()), jump)),
            _ => {
                let exit = self.nested(Scope { can_end_if: false, ..self.arm_scope() }, |this| {
                    if this.chance(30) {
                        this.assignment();
                    }
                    this.jump();
                });
                if self.chance(75) {
                    self.push_if(condition, exit, Vec::new())
                } else {
                    self.push_if(condition, Vec::new(), exit)
                }
            }
        }
    }

    /// Now and then, jumps out of the construct set a flag that is tested after it, as optimisers arrange far exits.
    fn with_flag(&mut self, construct: fn(&mut Self)) {
        if !self.chance(20) {
            return construct(self);
        }
        let flag =
            self.scope.flag.filter(|_| self.rng.bool()).unwrap_or_else(|| self.local_with(Expr::splat(&BOOL, 0)));
        let outer = self.scope.flag.replace(flag);
        construct(self);
        self.scope.flag = outer;
        let landing = self.nested(self.arm_scope(), |this| {
            if this.rng.bool() {
                this.leave_trace();
            }
            this.jump();
        });
        self.push_if(self.load(flag), landing, Vec::new());
    }

    fn switch_scope(&mut self) -> Scope {
        // GLSL cannot break a loop from inside a switch.
        let can_break = self.scope.can_break && self.has(Features::ODD_EXITS);
        Scope { can_break, can_end_switch: true, can_end_if: false, convergent: false, ..self.scope }
    }

    fn switch(&mut self) {
        let (span, offset) = (self.rng.u32(3..8), self.pick(&[0, 0, 0, -2, 100, i32::MAX - 2]));
        let mut selector = self.index(span, 2);
        let (ty, kind) = (selector.ty.clone(), selector.ty.kind());
        if offset != 0 {
            selector = core(Op::IAdd, &ty, [selector, Expr::splat(&ty, kind.decode(offset as u32))]);
        }
        let mut literals: Vec<u32> =
            (0..span).map(|literal| kind.decode(literal.wrapping_add_signed(offset))).collect();
        self.rng.shuffle(&mut literals);
        let (scope, count) = (self.switch_scope(), self.rng.u32(1..span.min(5)));
        let default = self.rng.u32(..=count);
        let mut cases = Vec::new();
        for index in 0..count {
            let spare = literals.len() as u32 > count - index;
            let labels = u32::from(index != default) + u32::from(spare && self.chance(25));
            let mut body = if self.chance(10) { Vec::new() } else { self.arm(scope, 15) };
            if self.chance(60) {
                body.push(Stmt::Jump(Jump::EndSwitch));
            }
            cases.push(Case { literals: literals.drain(..labels as usize).collect(), default: index == default, body });
        }
        self.block.push(Stmt::Switch(selector, cases));
    }

    /// A switch with one case or a loop with one trip, there only to be left early.
    fn wrapper(&mut self) {
        let as_switch = self.rng.bool();
        let scope = if as_switch { self.switch_scope() } else { self.loop_scope(1, false) };
        let mut body = self.nested(Scope { can_continue: as_switch && scope.can_continue, ..scope }, |this| {
            this.statements(1);
            this.conditional_jump();
            this.statements(2);
        });
        let stmt = if as_switch {
            Stmt::Switch(Expr::splat(&UINT, 0), vec![Case { literals: Vec::new(), default: true, body }])
        } else if self.rng.bool() {
            Stmt::Loop { body, latch: Vec::new(), until: Some(Test(Expr::splat(&BOOL, 0), false)) }
        } else {
            body.push(Stmt::Jump(Jump::Break));
            Stmt::Loop { body, latch: Vec::new(), until: None }
        };
        self.block.push(stmt);
    }

    /// More locals than a function may have parameters, all written deep inside a nest.
    pub(super) fn crowded_nest(&mut self) {
        let local = |number| {
            let value = core(Op::IAdd, &INT, [self.load(self.hash), int(number)]);
            // With a phi for each of them at every level, drivers take minutes to compile the output.
            let local = if number < 10 { self.local(&INT) } else { self.named_variable(INT, LOCAL) };
            self.assign(local, value);
            local
        };
        let locals: Vec<VariableId> = (0..270).map(local).collect();
        let levels = self.rng.u32(10..100);
        self.deep_nest(levels, &locals);
        locals.iter().for_each(|&local| self.fold_variable(local));
    }

    /// Constructs inside one another, with most pixels reaching the innermost, which changes the ints `touched`.
    pub(super) fn deep_nest(&mut self, levels: u32, touched: &[VariableId]) {
        if levels == 0 {
            for &variable in touched {
                self.block.push(Stmt::Update(self.load(variable), Op::IAdd, self.load(self.hash)));
            }
            self.budget += 3;
            self.conditional_jump();
            return self.statements(3);
        }
        let inside = |this: &mut Self| {
            this.deep_nest(levels - 1, touched);
            if this.chance(40) {
                this.leave_trace();
            }
            if this.chance(8) {
                this.conditional_jump();
            }
        };
        match self.rng.u32(..10) {
            0 if self.has(Features::LOOPS) => {
                let trips = if self.scope.trips < 4 { 2 } else { 1 };
                self.counted_loop(trips, self.loop_scope(trips, false), |this, _| inside(this));
            }
            1 if self.has(Features::SWITCHES) => {
                let (selector, scope) = (self.index(61, 0), self.switch_scope());
                let skipped = Case { literals: vec![7], default: false, body: vec![Stmt::Jump(Jump::EndSwitch)] };
                let taken = Case { literals: Vec::new(), default: true, body: self.nested(scope, inside) };
                self.block.push(Stmt::Switch(selector, vec![skipped, taken]));
            }
            _ => {
                let (rare, scope) = (self.one_in(61), self.arm_scope());
                let (deep, other) = (self.nested(scope, inside), self.nested(scope, Self::leave_trace));
                match self.rng.bool() {
                    true => self.push_if(rare, other, deep),
                    false => self.push_if(core(Op::LogicalNot, &BOOL, [rare]), deep, Vec::new()),
                }
            }
        }
    }
}

/// The path to each scalar of a type, with its type.
pub fn scalar_paths(ty: &Type) -> Vec<(Vec<u32>, Type)> {
    if ty.is_scalar() {
        return vec![(Vec::new(), ty.clone())];
    }
    let under = |index: u32| {
        scalar_paths(&ty.part(index)).into_iter().map(move |(rest, ty)| ([vec![index], rest].concat(), ty))
    };
    (0..ty.part_count()).flat_map(under).collect()
}
