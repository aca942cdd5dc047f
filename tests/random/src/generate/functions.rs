//! Functions, calls, and the entry point that turns all state into a colour.

use rspirv::spirv::{Op, StorageClass};

use super::exact::{core, int, operation};
use super::{Features, Generator, Scope};
use crate::program::*;
use crate::types::*;

/// A call is made only if it runs about this many statements or fewer, over all the trips around it.
const AFFORDABLE: u32 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Value,
    /// A pointer to a copy that the caller never reads again.
    In,
    /// A pointer to a variable that the callee writes before it reads.
    Out,
    InOut,
    /// A pointer to a global, which the callee may also use by name.
    Global,
    /// A texture itself, or a pointer to one or to an array of them.
    Texture {
        by_value: bool,
    },
}

#[derive(Clone, Default)]
pub struct Signature {
    parameters: Vec<(Passing, Type)>,
    result: Option<Type>,
    is_main: bool,
    convergent: bool,
    /// It may write globals and drop the pixel.
    pub has_effects: bool,
    pub kills: bool,
    /// About how many statements one call runs.
    pub cost: u32,
}

impl Generator {
    pub(super) fn functions(&mut self) {
        let scale = if self.chance(4) { 4 } else { 1 };
        for _ in 0..if self.has(Features::CALLS) { self.rng.u32(1..=2 + scale / 2) } else { 0 } {
            let signature = Signature {
                parameters: (0..self.rng.u32(..4)).map(|_| self.parameter()).collect(),
                result: self.chance(75).then(|| if self.rng.bool() { INT } else { self.some_type() }),
                convergent: self.has(Features::DERIVATIVES) && self.rng.bool(),
                ..Signature::default()
            };
            let (name, has_effects) = (self.some_name(), signature.result.is_none() || self.rng.bool());
            self.budget = self.rng.u32(..=4 * scale);
            self.function(name, Signature { has_effects, ..signature });
        }
        self.budget = self.rng.u32(2..=8 * scale);
        let convergent = self.has(Features::DERIVATIVES);
        self.function("main", Signature { is_main: true, has_effects: true, convergent, ..Signature::default() });
        if self.chance(15) {
            let call = Stmt::Call { function: self.program.functions.len() - 1, arguments: Vec::new(), result: None };
            self.program.functions.push(Function {
                name: "main",
                parameters: Vec::new(),
                locals: 0..0,
                result: None,
                body: vec![call],
            });
        }
    }

    fn parameter(&mut self) -> (Passing, Type) {
        if self.has(Features::TEXTURES) && self.chance(35) {
            let by_value = self.chance(30);
            return (Passing::Texture { by_value }, self.some_texture_type(!by_value));
        }
        match self.pick_any(&self.variables_where(true, |variable| variable.home == PRIVATE)) {
            Some(global) if self.chance(15) => (Passing::Global, self.load(global).ty),
            _ => (self.pick(&[Passing::Value, Passing::In, Passing::Out, Passing::InOut]), self.some_type()),
        }
    }

    fn function(&mut self, name: &'static str, signature: Signature) {
        let first_local = self.program.variables.len();
        let writable: Vec<bool> = self.visible.iter().map(|global| global.writable).collect();
        self.visible.iter_mut().for_each(|global| global.writable &= signature.has_effects);
        self.signature = signature.clone();
        let (mut parameters, global_textures) = (Vec::new(), self.textures.len());
        let scope = Scope { convergent: signature.convergent, trips: 1, ..Scope::default() };
        let body = self.nested(scope, |this| {
            let first_parameter = this.visible.len();
            parameters =
                signature.parameters.iter().map(|(passing, ty)| this.declare_parameter(*passing, ty)).collect();
            this.function_body(if signature.is_main { 0 } else { first_parameter });
        });
        self.visible.iter_mut().zip(writable).for_each(|(global, writable)| global.writable = writable);
        self.textures.truncate(global_textures);
        let locals = first_local..self.program.variables.len();
        self.program.functions.push(Function { name, parameters, locals, result: signature.result, body });
        self.signatures.push(std::mem::take(&mut self.signature));
    }

    fn declare_parameter(&mut self, passing: Passing, ty: &Type) -> VariableId {
        let home = match passing {
            Passing::Value | Passing::Texture { by_value: true } => Home::Register,
            Passing::Texture { by_value: false } => Home::Pointer(StorageClass::UniformConstant),
            Passing::Global => Home::Pointer(StorageClass::Private),
            _ => Home::Pointer(StorageClass::Function),
        };
        let parameter = self.named_variable(ty.clone(), home);
        if ty.is_opaque() {
            self.textures.push(parameter);
            return parameter;
        }
        if passing == Passing::Out {
            let value = self.some_constant(ty);
            self.assign(parameter, value);
        }
        let writable = passing != Passing::In || self.chance(30);
        self.show(parameter, writable);
        parameter
    }

    fn function_body(&mut self, first_to_fold: usize) {
        let is_main = self.signature.is_main;
        if is_main && self.has(Features::OUTPUTS) {
            self.start_outputs();
        }
        let seed = if is_main {
            let [x, y] = [0, 1].map(|axis| self.coordinate_along(axis, Kind::Int));
            core(Op::IAdd, &INT, [x, core(Op::IMul, &INT, [y, int(37)])])
        } else {
            self.plain_int()
        };
        self.hash = self.local_with(seed);
        self.show(self.hash, true);
        if is_main {
            self.fold_inputs();
            self.use_costly_features();
        }
        if self.textures.last().is_some_and(|&last| is_main || self.program.variables[last].role.is_none()) {
            self.texture_statement();
        }
        (0..self.rng.u32(is_main.into()..=1 + u32::from(is_main))).for_each(|_| self.declaration());
        let apart = Scope { convergent: false, can_return: true, can_kill: self.signature.has_effects, ..self.scope };
        if self.scope.convergent {
            self.take_derivatives(apart);
        }
        self.scope = apart;
        match self.rng.u32(..1500) {
            0..20 => {
                let levels = self.rng.u32(10..50);
                self.deep_nest(levels, &[]);
            }
            20..30 => {
                let value = self.long_expression();
                self.fold(value);
            }
            30 if is_main => self.crowded_nest(),
            31 if is_main => self.insert_chain(400),
            _ => {}
        }
        while self.budget > 0 {
            self.statements(self.budget);
        }
        if is_main && !self.signatures.is_empty() {
            self.call_statement();
        }
        self.fold_variables(first_to_fold);
        self.finish();
    }

    /// Few programs have them, so those that do must not leave them to chance.
    fn use_costly_features(&mut self) {
        for _ in 0..2 {
            if self.has(Features::BUFFERS) {
                self.buffer_statement();
            }
            if self.features.intersects(Features::NARROW_NUMBERS | Features::DOT_PRODUCTS | Features::ENCODINGS) {
                let ty = self.pick(&[INT, UINT]);
                let value = self.unusual_number(&ty, 1);
                self.fold(value);
            }
        }
        if self.has(Features::ALL_TEXTURES) {
            self.texture_statement();
        }
    }

    /// The start of a function that the whole quad enters together.
    fn take_derivatives(&mut self, apart: Scope) {
        self.statements(self.budget.min(4));
        if let Some(callee) = self.some_callee(|callee| callee.convergent) {
            if let Some(result) = self.call(callee, 1) {
                self.fold(self.load(result));
            }
            self.fold_slope_of_hash();
        }
        let value = self.derivative(&FLOAT, 2);
        self.fold(value);
        if self.chance(if self.signature.is_main { 25 } else { 60 }) {
            self.part_ways(apart, 2);
        }
    }

    pub(super) fn early_return(&mut self) {
        if self.rng.bool() {
            self.leave_trace();
        }
        self.finish();
    }

    /// Returns, with the hash passed on in the colour, the result or the shared hash.
    fn finish(&mut self) {
        if self.signature.is_main {
            self.finish_outputs();
        } else if self.signature.has_effects {
            self.mix_into(self.shared_hash, [self.load(self.hash)]);
        }
        let result = self.signature.result.clone().map(|ty| {
            if self.chance(25) {
                return self.storable(&ty, 2);
            }
            let (path, scalar) = self.some_part(ty.clone(), 100);
            let scalar = self.int_as_scalar(self.load(self.hash), scalar.kind());
            if path.is_empty() {
                scalar
            } else {
                operation(Node::Insert(path), &ty, vec![scalar, self.storable(&ty, 1)])
            }
        });
        self.block.push(Stmt::Return(result));
    }

    fn some_callee(&mut self, wanted: impl Fn(&Signature) -> bool) -> Option<FunctionId> {
        let allowed = |callee: &Signature| {
            (self.scope.convergent || !callee.convergent)
                && (self.scope.can_kill || !callee.kills)
                && (self.signature.has_effects
                    || !callee.has_effects && callee.parameters.iter().all(|it| it.0 != Passing::Global))
                && callee.cost * self.scope.trips <= AFFORDABLE
        };
        let callees = self.signatures.iter().enumerate().filter(|(_, callee)| allowed(callee) && wanted(callee));
        self.pick_any(&callees.map(|(function, _)| function).collect::<Vec<_>>())
    }

    pub(super) fn call_statement(&mut self) {
        let Some(callee) = self.some_callee(|_| true) else { return self.assignment() };
        if let Some(result) = self.call(callee, 1).filter(|_| self.chance(85)) {
            self.fold(self.load(result));
        }
    }

    pub(super) fn call_for(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        let callee = self.some_callee(|callee| callee.result.as_ref().is_some_and(|result| result.contains(ty)))?;
        let result = self.call(callee, depth)?;
        let path = self.path_to(&self.load(result).ty, ty);
        Some(self.load_part(result, &path))
    }

    fn call(&mut self, function: FunctionId, depth: u32) -> Option<VariableId> {
        let callee = self.signatures[function].clone();
        self.signature.cost += (callee.cost + 1) * self.scope.trips;
        self.signature.kills |= callee.kills;
        let mut copies_out = Vec::new();
        let argument = |(passing, ty): &(Passing, Type)| self.argument(*passing, ty, depth, &mut copies_out);
        let arguments = callee.parameters.iter().map(argument).collect();
        let result = callee.result.map(|ty| self.add_variable("", ty, Home::Register));
        self.block.push(Stmt::Call { function, arguments, result });
        for (place, copy) in copies_out {
            match place {
                Some(place) => self.block.push(Stmt::Store(place, self.load(copy))),
                None => self.fold_variable(copy),
            }
        }
        result
    }

    fn argument(
        &mut self,
        passing: Passing,
        ty: &Type,
        depth: u32,
        copies_out: &mut Vec<(Option<Expr>, VariableId)>,
    ) -> Expr {
        let own = |variable: &Variable| {
            variable.ty == *ty && matches!(variable.home, LOCAL | Home::Pointer(StorageClass::Function))
        };
        let direct = match passing {
            Passing::Value => return self.storable(ty, depth),
            Passing::Texture { by_value } => return self.some_texture(ty, !by_value),
            Passing::Global => self.variables_where(true, |variable| variable.ty == *ty && variable.home == PRIVATE),
            Passing::Out | Passing::InOut if self.chance(35) => self.variables_where(true, own),
            _ => Vec::new(),
        };
        if let Some(variable) = self.pick_any(&direct) {
            return self.load(variable);
        }
        let copy = self.add_variable("param", ty.clone(), LOCAL);
        let holders = self.variables_where(true, |variable| variable.ty.contains(ty));
        let place = self.pick_any(&holders).filter(|_| passing != Passing::In).map(|holder| {
            let path = self.path_to(&self.load(holder).ty, ty);
            self.place(holder, &path, 0)
        });
        if passing != Passing::Out {
            let value = place.clone().unwrap_or_else(|| self.expr(ty, depth));
            self.assign(copy, value);
        }
        if passing != Passing::In {
            copies_out.push((place, copy));
        }
        self.load(copy)
    }
}
