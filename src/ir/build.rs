//! Making expressions and statements. Statements go to the end of `Module::code`.

use smallvec::SmallVec;

use super::*;

pub type Values = SmallVec<[Value; 8]>;

impl Module {
    /// An expression exactly as given, with no `Let`.
    #[inline(always)]
    pub fn node(&mut self, op: Op, ty: Type, given: &[Value]) -> Value {
        self.uses |= self.uses_of(op, ty, given);
        let operands = match *given {
            [] => [Value(0); INLINE_OPERANDS],
            [a] => [a; INLINE_OPERANDS],
            [a, b] => [a, b, b],
            [a, b, c] => [a, b, c],
            _ => [self.spill(given); INLINE_OPERANDS],
        };
        let (operand_count, constant) = (given.len() as u16, matches!(op, Op::Literal(_) | Op::Zero));
        self.exprs.push(Expr { op, ty, at: self.at, operands, operand_count, constant, relaxed: false })
    }

    fn spill(&mut self, operands: &[Value]) -> Value {
        self.spilled_operands.extend_from_slice(operands);
        Value::from_index(self.spilled_operands.len() - operands.len())
    }

    /// An expression exactly as given, computed here.
    pub fn compute(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.compute_inline(op, ty, operands)
    }

    #[inline(always)]
    fn compute_inline(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        let value = self.node(op, ty, operands);
        if !self.forwarded {
            self.code.push(Stmt::Let(value));
        }
        value
    }

    /// The simplest expression that means the same, computed here.
    #[inline]
    pub fn build(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        self.simplified(op, ty, operands).unwrap_or_else(|| self.compute(op, ty, operands))
    }

    /// Like `build`, for the reader's commonest operations, where knowing `op` saves most of the work.
    #[inline(always)]
    pub fn build_inline(&mut self, op: Op, ty: Type, operands: &[Value]) -> Value {
        match self.simplified_inline(op, ty, operands) {
            Some(simpler) => simpler,
            None => self.compute_inline(op, ty, operands),
        }
    }

    #[inline]
    pub fn push(&mut self, stmt: Stmt) {
        if !stmt.is_plain() {
            self.uses |= Uses::of_statement(stmt);
        }
        self.code.push(stmt);
    }

    pub fn push_all(&mut self, code: impl IntoIterator<Item = Stmt>) {
        code.into_iter().for_each(|stmt| self.push(stmt));
    }

    /// Like `push`, but leaves out an arm of an `if` that is empty.
    #[inline(always)]
    pub fn push_arm(&mut self, stmt: Stmt) {
        match (stmt, self.code.last()) {
            (Stmt::Else, Some(&Stmt::If(condition))) => {
                self.code.pop();
                self.at = self[condition].at;
                let opposite = self.not(condition);
                self.push(Stmt::If(opposite));
            }
            (Stmt::EndIf, Some(Stmt::If(_))) => drop(self.code.pop()),
            (Stmt::EndIf, Some(Stmt::Else)) => {
                self.code.pop();
                self.push(stmt);
            }
            _ => self.push(stmt),
        }
    }

    pub fn new_label(&mut self) -> Label {
        self.labels.push(self.at)
    }

    pub fn new_variable(&mut self, name: Name, ty: Type, storage: Storage) -> VariableId {
        let id = VariableId::from_index(self.variables.len());
        let place = self.node(Op::Variable(id), ty, &[]);
        let temporary = name.is_empty() && storage == Storage::Local;
        self.uses |= if temporary { Uses::of_temporary(ty) } else { Uses::empty() };
        self.uses |= if storage == Storage::Buffer { Uses::BUFFER } else { Uses::empty() };
        self.variables.push(Variable {
            name,
            ty,
            storage,
            place,
            initializer: None,
            temporary,
            transient: false,
            relaxed: false,
            may_be_used: true,
            interface: InterfaceId::default(),
        })
    }

    /// Says that a compiler made the variable, so that nobody will miss it.
    pub fn mark_temporary(&mut self, variable: VariableId) {
        self[variable].temporary = true;
        self.uses |= Uses::of_temporary(self[variable].ty);
    }

    pub fn named_variable(&mut self, name: &str, ty: Type, storage: Storage) -> VariableId {
        let name = self.name(name);
        self.new_variable(name, ty, storage)
    }

    /// A new global, declared after the others.
    pub fn new_global(&mut self, name: Name, ty: Type, storage: Storage) -> VariableId {
        let variable = self.new_variable(name, ty, storage);
        self.globals.push(variable);
        self.forget_effects();
        variable
    }

    /// The place of a new unnamed local.
    pub fn temporary(&mut self, ty: Type) -> Value {
        let variable = self.new_variable(Name::default(), ty, Storage::Local);
        self[variable].place
    }

    /// The place of a new local that is always written before it is read.
    pub fn transient(&mut self, ty: Type) -> Value {
        let variable = self.new_variable(Name::default(), ty, Storage::Local);
        self[variable].transient = true;
        self[variable].place
    }

    pub fn literal(&mut self, scalar: Scalar, bits: u32) -> Value {
        self.node(Op::Literal(bits), Type::vector(scalar, 1), &[])
    }

    pub fn float(&mut self, value: f32) -> Value {
        self.literal(Scalar::Float, value.to_bits())
    }

    pub fn int(&mut self, value: i32) -> Value {
        self.literal(Scalar::Int, value as u32)
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.literal(Scalar::Bool, value.into())
    }

    /// A constant scalar or vector with `bits` in every component.
    pub fn repeated(&mut self, ty: Type, bits: u32) -> Value {
        let component = self.node(Op::Literal(bits), ty.with_width(1), &[]);
        self.spread(component, ty.width())
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        match self.types.kind(ty) {
            Kind::Vector(..) => self.repeated(ty, 0),
            Kind::Matrix(columns, rows) => {
                let column = self.repeated(Type::vector(Scalar::Float, rows), 0);
                self.constant(ty, &[column; 4][..columns as usize])
            }
            _ => self.node(Op::Zero, ty, &[]),
        }
    }

    /// A composite of constants, with one for each part.
    pub(super) fn constant(&mut self, ty: Type, parts: &[Value]) -> Value {
        let value = self.node(Op::Construct, ty, parts);
        self[value].constant = true;
        if self.is_table_type(ty) {
            self.uses |= Uses::TABLE;
        }
        value
    }

    /// A scalar repeated to `width` components. A vector stays as it is.
    pub fn spread(&mut self, value: Value, width: u32) -> Value {
        let ty = self.ty(value);
        if ty.width() != 1 || width <= 1 { value } else { self.construct(ty.with_width(width), &[value]) }
    }

    /// Floats made up to `width` components from `(0, 0, 0, 1)`, as attributes and colours are.
    pub fn padded(&mut self, value: Value, width: u32) -> Value {
        if self.ty(value).width() == width {
            return value;
        }
        let mut parts = Values::from_slice(&[value]);
        parts.extend((self.ty(value).width()..width).map(|index| self.float(f32::from(index == 3))));
        self.construct(self.ty(value).with_width(width), &parts)
    }

    pub fn construct(&mut self, ty: Type, parts: &[Value]) -> Value {
        let simpler = if ty.width() > 0 { self.simple_vector(ty, parts) } else { self.simple_aggregate(ty, parts) };
        simpler.unwrap_or_else(|| self.compute_inline(Op::Construct, ty, parts))
    }

    #[inline]
    pub fn load(&mut self, place: Value) -> Value {
        let ty = self.ty(place);
        if self.stands_for_itself(place, ty) { place } else { self.compute_inline(Op::Load, ty, &[place]) }
    }

    pub fn read(&mut self, variable: VariableId) -> Value {
        self.load(self[variable].place)
    }

    #[inline]
    pub fn store(&mut self, place: Value, value: Value) {
        if !matches!(self.op(place), Op::Variable(_)) && self.op(value).rearranges() {
            self.uses |= Uses::PARTIAL_COPY;
        }
        self.push(Stmt::Store(place, value));
    }

    pub fn write(&mut self, variable: VariableId, value: Value) {
        self.store(self[variable].place, value);
    }

    pub fn swizzle(&mut self, vector: Value, components: impl IntoIterator<Item = u32>) -> Value {
        self.swizzled(vector, Swizzle::new(components))
    }

    fn swizzled(&mut self, vector: Value, swizzle: Swizzle) -> Value {
        let ty = self.ty(vector).with_width(swizzle.len());
        self.simple_swizzle(swizzle, ty, vector)
            .unwrap_or_else(|| self.compute_inline(Op::Swizzle(swizzle), ty, &[vector]))
    }

    /// A component, column, element or member, of a value or a place. A scalar is its own only part.
    pub fn part(&mut self, whole: Value, index: u32) -> Value {
        if index < self.ty(whole).width() {
            return self.swizzle(whole, [index]);
        }
        let Some(ty) = self.types.part(self.ty(whole), index) else { return whole };
        match self.types.kind(self.ty(whole)) {
            Kind::Struct(_) if self.root(whole).is_some() => self.compute_inline(Op::Member(index), ty, &[whole]),
            Kind::Struct(_) => self.build(Op::Member(index), ty, &[whole]),
            _ => {
                let index = self.int(index as i32);
                self.build(Op::Index, ty, &[whole, index])
            }
        }
    }

    pub fn index(&mut self, whole: Value, index: Value) -> Value {
        let ty = self.types.part(self.ty(whole), 0).unwrap_or(self.ty(whole));
        self.build(Op::Index, ty, &[whole, index])
    }

    /// A component-wise operation, with the type of its wider operand.
    pub fn binary(&mut self, op: Op, a: Value, b: Value) -> Value {
        let width = self.ty(b).width();
        let ty = if self.ty(a).width() == 1 && width > 1 { self.ty(a).with_width(width) } else { self.ty(a) };
        self.build(op, ty, &[a, b])
    }

    /// `a OP bits`, where `bits` is a literal of `a`'s component kind.
    pub fn with_literal(&mut self, op: Op, a: Value, bits: u32) -> Value {
        let b = self.node(Op::Literal(bits), self.ty(a).with_width(1), &[]);
        match op {
            Op::Compare(relation) => self.compare(relation, a, b),
            _ => self.binary(op, a, b),
        }
    }

    pub fn compare(&mut self, relation: Relation, a: Value, b: Value) -> Value {
        let width = self.ty(a).width();
        let b = if width > 1 { self.spread(b, width) } else { b };
        self.build_inline(Op::Compare(relation), Type::vector(Scalar::Bool, width.max(1)), &[a, b])
    }

    pub fn unary(&mut self, op: Op, operand: Value) -> Value {
        self.build(op, self.ty(operand), &[operand])
    }

    pub fn not(&mut self, condition: Value) -> Value {
        self.unary(Op::Not, condition)
    }

    /// An operation on bools, one component at a time: no target has `&&` or `||` for vectors, and `equal` of two
    /// constant ones comes out wrong through Chromium on SwiftShader.
    pub fn logical(&mut self, op: Op, a: Value, b: Value) -> Value {
        self.each_component(self.ty(a), |m, index| {
            let (a, b) = (m.part(a, index), m.part(b, index));
            m.binary(op, a, b)
        })
    }

    /// A scalar or vector of type `ty` from a scalar for each component.
    pub fn each_component(&mut self, ty: Type, mut make: impl FnMut(&mut Module, u32) -> Value) -> Value {
        if ty.width() == 1 {
            return make(self, 0);
        }
        let mut components = [Value::default(); 4];
        (0..ty.width()).for_each(|index| components[index as usize] = make(self, index));
        self.construct(ty, &components[..ty.width() as usize])
    }

    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.build(Op::Select, self.ty(if_true), &[condition, if_true, if_false])
    }

    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        self.build(Op::Convert, self.ty(value).with_scalar(to), &[value])
    }

    pub fn bitcast(&mut self, value: Value, to: Scalar) -> Value {
        self.build(Op::Bitcast, self.ty(value).with_scalar(to), &[value])
    }

    /// An integer cut down to its lowest `bits`, and extended again as its type is.
    pub fn wrapped(&mut self, value: Value, bits: u32) -> Value {
        let half = if self.ty(value).is(Scalar::Int) { 1 << (bits - 1) } else { 0 };
        let raised = self.with_literal(Op::Add, value, half);
        let masked = self.with_literal(Op::And, raised, (1 << bits) - 1);
        self.with_literal(Op::Sub, masked, half)
    }

    /// `a OP number`, of floats.
    pub fn with_float(&mut self, op: Op, a: Value, number: f32) -> Value {
        self.with_literal(op, a, number.to_bits())
    }

    /// Stores a value in a new local, so that it has a name in the source, and loads it again.
    pub fn named(&mut self, name: &str, value: Value) -> Value {
        let variable = self.named_variable(name, self.ty(value), Storage::Local);
        self.write(variable, value);
        self.read(variable)
    }

    /// A new function that returns what `result` builds from its arguments. Order the calls afterwards.
    pub fn new_function<const N: usize>(
        &mut self,
        name: Name,
        parameters: [(&str, Type); N],
        result: impl FnOnce(&mut Module, [Value; N]) -> Value,
    ) -> FunctionId {
        let parameters = parameters.map(|(name, ty)| self.named_variable(name, ty, Storage::Parameter));
        let (body, result) = self.aside(|m| {
            let arguments = parameters.map(|parameter| m.read(parameter));
            let value = result(m, arguments);
            m.push(Stmt::Return(Some(value)));
            m.ty(value)
        });
        self.functions.push(Function {
            name,
            parameters: parameters.to_vec(),
            result,
            body,
            at: self.at,
            effects: None,
        })
    }

    pub fn call(&mut self, function: FunctionId, arguments: &[Value]) -> Value {
        self.compute(Op::Call(function), self[function].result, arguments)
    }

    /// Opens `for (int NAME = 0; NAME < trips; NAME++)`. The caller closes it.
    pub fn open_counted_loop(&mut self, label: Label, name: &str, trips: u32) -> VariableId {
        let variable = self.named_variable(name, Type::INT, Storage::Counter);
        let (start, bound, step) = (self.int(0), self.int(trips as i32), self.int(1));
        let counter =
            self.counters.push(Counter { variable, start, test: Some((Relation::Less, bound)), step, original: None });
        self.push(Stmt::For(label, counter));
        variable
    }

    /// `if (condition) { stmt }`.
    pub fn guard(&mut self, condition: Value, stmt: Stmt) {
        self.push_all([Stmt::If(condition), stmt, Stmt::EndIf]);
    }

    /// Returns from a function whose result no longer matters.
    pub fn return_anything(&mut self, result: Type) -> Stmt {
        Stmt::Return((result != Type::VOID).then(|| self.zero(result)))
    }
}
