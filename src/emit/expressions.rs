//! Prints expressions, with only the brackets that precedence or the reader needs.

use super::Printer;
use super::names::Identifier;
use super::wrap::{Gap, Opened};
use crate::ir::*;
use crate::targets::helpers::Helper;
use crate::targets::spelling::{Form, Precedence, form};

impl Printer<'_> {
    #[inline(never)]
    pub(super) fn form(&self, value: Value) -> Form {
        form(self.m, self.profile, value)
    }

    #[inline(always)]
    fn open_bracket_if(&mut self, needed: bool) -> Option<Opened> {
        let opened = needed.then(|| self.marks.open(self.out.len()));
        self.put_if(needed, "(");
        opened
    }

    #[inline(always)]
    fn close_bracket(&mut self, opened: Option<Opened>) {
        if let Some(opened) = opened {
            self.marks.close(self.out.len(), opened);
            self.out.push(b')');
        }
    }

    fn bracketed(&mut self, needed: bool, print: impl FnOnce(&mut Self)) {
        let opened = self.open_bracket_if(needed);
        print(self);
        self.close_bracket(opened);
    }

    /// Prints a value where anything that binds less tightly than `least` needs brackets.
    #[inline(always)]
    pub(super) fn expression(&mut self, mut value: Value, least: Precedence) {
        let m = self.m;
        if matches!(m.op(value), Op::Load) && !m.ty(value).is_declared() {
            value = m.source(value);
        }
        match m.op(value) {
            Op::Variable(variable) => self.variable(variable),
            Op::Literal(bits) if least != Precedence::Postfix => self.literal(m.ty(value), bits),
            _ => self.operation(value, least),
        }
    }

    #[inline(never)]
    fn operation(&mut self, value: Value, least: Precedence) {
        let (m, profile) = (self.m, self.profile);
        if !self.is_allowed(value) {
            return;
        }
        match form(m, profile, value) {
            Form::Infix(symbol, Precedence::Sum) if self.starts_with_minus(m.operand(value, 1)) => {
                self.sum_with_moved_sign(symbol, m.operands(value), least)
            }
            Form::Infix(symbol, precedence) => self.infix(symbol, precedence, m.operands(value), least),
            Form::Prefix(symbol) => self.prefix(symbol, m.source(value), least),
            Form::Function(name) => self.built_in_call(name, value, least),
            Form::Helper(helper) => self.helper_call(helper, value),
            Form::Cast => {
                self.type_name(m.ty(value), false);
                self.arguments(m.operands(value));
            }
            Form::Unchanged => self.expression(m.source(value), least),
            Form::Special => match m.op(value) {
                Op::Literal(bits) => self.bracketed(self.is_negative(value), |it| it.literal(m.ty(value), bits)),
                Op::Load => self.expression(m.source(value), least),
                Op::Member(index) => self.member(m.source(value), index),
                Op::Swizzle(swizzle) => self.swizzle(m.source(value), swizzle),
                Op::Index => self.element(value),
                Op::Construct => self.construct(value),
                Op::Zero => self.zero(m.ty(value)),
                Op::Select => self.select(m.operands(value), least),
                Op::Texture(lookup) => self.lookup(lookup, value),
                Op::Call(callee) => {
                    self.put_name(self.names.function(callee));
                    self.arguments(m.operands(value));
                }
                _ => self.fail("an operation has no spelling"),
            },
        }
    }

    #[inline(always)]
    fn swizzle(&mut self, vector: Value, swizzle: Swizzle) {
        self.expression(vector, Precedence::Postfix);
        let letter = |index| b"xyzw"[swizzle.get(index) as usize];
        self.out.put_prefix([b'.', letter(0), letter(1), letter(2), letter(3)], 1 + swizzle.len() as usize);
    }

    #[inline(never)]
    fn element(&mut self, element: Value) {
        let (whole, index) = (self.m.source(element), self.m.operand(element, 1));
        if self.is_signed_array(whole) {
            return self.unsigned_uniform(self.m.ty(element), whole, Some(index));
        }
        self.expression(whole, Precedence::Postfix);
        self.enclosed(*b"[]", |it| it.expression(index, Precedence::Any));
    }

    #[inline(never)]
    fn prefix(&mut self, symbol: &str, operand: Value, least: Precedence) {
        self.bracketed(least > Precedence::Prefix, |it| {
            it.put(symbol);
            // Two minus signs must not meet.
            let inner = it.without_casts(operand);
            it.expression(
                inner,
                if matches!(it.m.op(inner), Op::Negate) { Precedence::Postfix } else { Precedence::Prefix },
            );
        })
    }

    #[inline(always)]
    fn built_in_call(&mut self, name: &str, value: Value, least: Precedence) {
        let m = self.m;
        match m.op(value) {
            Op::Math(function @ (Math::All | Math::Any)) if self.is_whole_comparison(function, m.source(value)) => {
                return self.whole_comparison(function, m.source(value), least);
            }
            Op::Derivative(_) => self.require(self.profile.emitter.derivative_extension()),
            _ => {}
        }
        self.out.put_word(name);
        self.arguments(m.operands(value));
    }

    #[inline(never)]
    fn sum_with_moved_sign(&mut self, symbol: &str, operands: &[Value], least: Precedence) {
        self.bracketed(Precedence::Sum < least, |it| {
            it.expression(operands[0], Precedence::Sum);
            it.put_operator(if symbol == "+" { "-" } else { "+" }, Precedence::Sum);
            it.without_minus(operands[1], Precedence::Product);
        })
    }

    /// Whether a term has a sign that can move to the operator before it, with the same result.
    #[inline]
    pub(super) fn starts_with_minus(&self, mut term: Value) -> bool {
        let m = self.m;
        while matches!(m.op(term), Op::Mul) || (matches!(m.op(term), Op::Div) && m.ty(term).is(Scalar::Float)) {
            term = m.source(term);
        }
        match m.op(term) {
            Op::Negate => true,
            Op::Literal(bits) => {
                bits != 1 << 31
                    && self.is_negative(term)
                    && (m.ty(term) != Type::FLOAT || f32::from_bits(bits).is_normal())
            }
            _ => false,
        }
    }

    pub(super) fn without_minus(&mut self, term: Value, least: Precedence) {
        let (m, ty) = (self.m, self.m.ty(term));
        match m.op(term) {
            Op::Literal(bits) => self.literal(ty, if ty == Type::FLOAT { bits ^ 1 << 31 } else { bits.wrapping_neg() }),
            Op::Negate => self.expression(m.source(term), least),
            op => {
                self.without_minus(m.source(term), Precedence::Product);
                self.put_operator(if op == Op::Mul { "*" } else { "/" }, Precedence::Product);
                self.expression(m.operand(term, 1), Precedence::Prefix);
            }
        }
    }

    pub(super) fn without_casts(&self, value: Value) -> Value {
        let is_unprinted = matches!(self.m.op(value), Op::Bitcast) && matches!(self.form(value), Form::Unchanged);
        if is_unprinted { self.m.operand(value, 0) } else { value }
    }

    #[inline(always)]
    fn infix(&mut self, symbol: &str, precedence: Precedence, operands: &[Value], least: Precedence) {
        use Precedence::*;
        let (left, right) = match precedence {
            Sum => (Sum, Product),
            Product => (Product, Prefix),
            // Few readers know how the rest rank among themselves.
            Equality | Order => (Sum, Sum),
            Or | And => (if self.is_infix(operands[0], precedence) { precedence } else { Equality }, Equality),
            _ => (
                if precedence != Shift && self.is_infix(operands[0], precedence) { precedence } else { Prefix },
                Prefix,
            ),
        };
        let opened = self.open_bracket_if(precedence < least);
        self.expression(operands[0], left);
        self.put_operator(symbol, precedence);
        self.expression(operands[1], right);
        self.close_bracket(opened);
    }

    fn is_infix(&self, value: Value, wanted: Precedence) -> bool {
        matches!(self.form(value), Form::Infix(_, precedence) if precedence == wanted)
    }

    /// `all(equal(a, b))` is `a == b`.
    fn is_whole_comparison(&self, function: Math, operand: Value) -> bool {
        self.m.op(operand) == Op::Compare(if function == Math::All { Relation::Equal } else { Relation::NotEqual })
    }

    #[inline(never)]
    fn whole_comparison(&mut self, function: Math, comparison: Value, least: Precedence) {
        let symbol = if function == Math::All { "==" } else { "!=" };
        self.infix(symbol, Precedence::Equality, self.m.operands(comparison), least);
    }

    #[inline(always)]
    pub(super) fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        let opened = self.open_bracket_if(true);
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.put_separator(", ", Gap::LIST);
            }
            print(self, item);
        }
        self.close_bracket(opened);
    }

    #[inline(never)]
    fn arguments(&mut self, values: &[Value]) {
        self.list(values, |it, &value| it.expression(value, Precedence::Any));
    }

    #[inline(never)]
    fn helper_call(&mut self, helper: Helper, value: Value) {
        let (width, operands) =
            (if helper.is_component_wise() { self.m.ty(value).width() } else { 1 }, self.m.operands(value));
        let helper = self.helper(helper, width);
        self.put_name(helper);
        self.list(operands, |it, &operand| match it.m.ty(operand) {
            ty if ty.width() == 1 && width > 1 => {
                it.type_name(ty.with_width(width), false);
                it.arguments(&[operand]);
            }
            _ => it.expression(operand, Precedence::Any),
        });
    }

    #[inline(never)]
    fn variable(&mut self, variable: VariableId) {
        let name = self.names.variable(variable);
        if name == Identifier::NONE || self.m[variable].storage == Storage::Counter || self.is_declared_signed(variable)
        {
            return self.unusual_variable(variable);
        }
        self.put_name(name);
    }

    #[inline(never)]
    fn unusual_variable(&mut self, variable: VariableId) {
        let (name, Variable { ty, place, .. }) = (self.names.variable(variable), self.m[variable]);
        match name {
            _ if !self.is_allowed(place) => {}
            _ if self.is_declared_signed(variable) => self.unsigned_uniform(ty, place, None),
            Identifier::NONE => self.built_in(variable),
            _ => self.put_name(name),
        }
    }

    fn is_signed_array(&self, place: Value) -> bool {
        matches!(self.m.op(place), Op::Variable(it) if self.is_declared_signed(it)) && self.m.ty(place).width() == 0
    }

    #[cold]
    fn unsigned_uniform(&mut self, ty: Type, place: Value, index: Option<Value>) {
        let Some(variable) = self.m.root(place).filter(|_| ty.width() > 0) else {
            return self.fail("an array of unsigned uniforms is read whole");
        };
        self.type_name(ty, false);
        self.bracketed(true, |it| {
            it.put_name(it.names.variable(variable));
            if let Some(index) = index {
                it.enclosed(*b"[]", |it| it.expression(index, Precedence::Any));
            }
        });
    }

    #[inline(never)]
    fn built_in(&mut self, variable: VariableId) {
        match (self.m.built_in(variable), self.profile.emitter.colour_array()) {
            (Some(BuiltIn::FragColor), Some(array)) if self.has_colour_array => {
                self.put_spelling(array);
                self.out.push(b'[');
                self.out.put_number(self.m.decorations(variable).location.unwrap_or(0));
                self.out.push(b']');
            }
            (Some(built_in), _) => match self.profile.emitter.built_in(built_in) {
                Some(spelling) => self.put_spelling(spelling),
                None => self.fail("a built-in has no spelling"),
            },
            // The members of a block with no instance name are globals.
            (None, _) if self.m[variable].storage == Storage::Block => {}
            (None, _) => self.fail("a variable has no name"),
        }
    }

    #[inline(never)]
    fn member(&mut self, whole: Value, index: u32) {
        let m = self.m;
        let base = if matches!(m.op(whole), Op::Index) { m.operand(whole, 0) } else { whole };
        let block = match m.op(base) {
            Op::Variable(variable) if m[variable].storage == Storage::Block => self.names.of_block(variable),
            _ => None,
        };
        let name = block.or_else(|| self.names.of_struct(m.ty(whole))).map(|names| names.members[index as usize]);
        let start = self.out.len();
        self.expression(whole, Precedence::Postfix);
        if self.out.len() > start {
            self.out.push(b'.');
        }
        match name {
            Some(name) => self.put_name(name),
            None => self.fail("a member has no name"),
        }
    }

    #[inline(never)]
    fn select(&mut self, operands: &[Value], least: Precedence) {
        if self.m.ty(operands[0]) != Type::BOOL {
            self.put("mix");
            return self.arguments(&[operands[2], operands[1], operands[0]]);
        }
        self.bracketed(least > Precedence::Choice, |it| {
            it.expression(operands[0], Precedence::Or);
            it.put_operator("?", Precedence::Choice);
            // Where a literal takes its type from what it meets, a choice between two has none.
            let is_untyped = it.profile.has_strict_signs()
                && operands[1..].iter().all(|&arm| it.m.ty(arm) == Type::UINT && it.m[arm].constant);
            it.put_if(is_untyped, "uint");
            it.bracketed(is_untyped, |it| it.expression(operands[1], Precedence::Or));
            let is_chain = it.m.op(operands[2]) == Op::Select;
            it.marks.space(it.out.len(), if is_chain { Gap::OTHERWISE } else { Gap::before(Precedence::Choice) });
            it.put(" : ");
            it.expression(operands[2], Precedence::Choice);
        });
    }

    #[inline(never)]
    fn construct(&mut self, value: Value) {
        let (m, ty) = (self.m, self.m.ty(value));
        let parts = m.operands(value);
        self.constructor(ty);
        if let Some(only) = ty.is_matrix().then(|| self.matrix_shorthand(value)).flatten() {
            self.arguments(&[only]);
        } else if ty.is_matrix()
            && parts.iter().all(|&column| {
                matches!(m.op(column), Op::Construct) && m.operands(column).len() == m.ty(column).width() as usize
            })
        {
            self.list(parts.iter().flat_map(|&column| m.operands(column)), |it, &part| {
                it.expression(part, Precedence::Any)
            });
        } else {
            let is_repeated = ty.width() > 1 && m.repeated_bits(value).is_some();
            self.arguments(if is_repeated { &parts[..1] } else { parts });
        }
    }

    /// The scalar of a diagonal matrix, or the matrix whose corner this is.
    fn matrix_shorthand(&self, matrix: Value) -> Option<Value> {
        let (m, columns) = (self.m, self.m.operands(matrix));
        if m[matrix].constant {
            let diagonal = m.component_bits(columns[0], 0)?;
            let fits = |index: u32, column: Value| {
                (0..m.ty(column).width())
                    .all(|row| m.component_bits(column, row) == Some(if row == index { diagonal } else { 0 }))
            };
            return (0..).zip(columns).all(|(index, &column)| fits(index, column)).then(|| m.operand(columns[0], 0));
        }
        let source = |index: u32, column: Value| {
            let whole =
                matches!(m.op(column), Op::Swizzle(swizzle) if swizzle.is_prefix()).then(|| m.operand(column, 0))?;
            let whole = if matches!(m.op(whole), Op::Load) { m.operand(whole, 0) } else { whole };
            (matches!(m.op(whole), Op::Index) && m.bits(m.operand(whole, 1)) == Some(index))
                .then(|| m.operand(whole, 0))
        };
        let first = source(0, columns[0]).filter(|&whole| m.ty(whole).is_matrix())?;
        (0..)
            .zip(columns)
            .all(|(index, &column)| source(index, column).is_some_and(|other| m.same_tree(first, other)))
            .then_some(first)
    }

    fn constructor(&mut self, ty: Type) {
        self.type_name(ty, false);
        self.array_suffix(ty);
    }

    fn zero(&mut self, ty: Type) {
        if ty.width() == 1 {
            return self.literal(ty, 0);
        }
        self.constructor(ty);
        let types = &self.m.types;
        match ty.scalar() {
            Some(scalar) => self.list([Type::vector(scalar, 1)], Self::zero),
            None => self.list((0..types.part_count(ty)).filter_map(|index| types.part(ty, index)), Self::zero),
        }
    }

    #[inline(never)]
    fn lookup(&mut self, lookup: Lookup, value: Value) {
        let m = self.m;
        let LookupOperands { texture, coordinate, reference, level, gradient_y, offset } =
            lookup.split(m.operands(value));
        let Some(image) = m.types.as_image(m.ty(texture)) else { return self.fail("a lookup has no texture") };
        if lookup.access == Access::Eval {
            self.expression(texture, Precedence::Postfix);
            self.out.push(b'.');
        }
        self.put_spelling(self.profile.emitter.texture_function(m.stage, lookup, image));
        let last = if lookup.level == Level::Bias {
            [offset, level]
        } else {
            [level.filter(|_| gradient_y.is_none()), offset]
        };
        let first =
            [Some(texture).filter(|_| lookup.access != Access::Eval), coordinate, gradient_y.and(level), gradient_y];
        let coordinate_position = usize::from(lookup.access != Access::Eval);
        self.list(first.into_iter().chain(last).flatten().enumerate(), |it, (position, argument)| match reference {
            Some(reference) if position == coordinate_position => {
                it.type_name(Type::vector(Scalar::Float, m.ty(argument).width() + 1), false);
                it.arguments(&[argument, reference]);
            }
            _ => it.expression(argument, Precedence::Any),
        });
    }
}
