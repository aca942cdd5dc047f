//! Expressions of any type. Those that need statements, such as calls and `&&`, append them to the open block.

use rspirv::spirv::Op;

use super::exact::{core, int, operation};
use super::lookups::components;
use super::{Features, Generator, Scope};
use crate::program::*;
use crate::types::*;

type Way = fn(&mut Generator, &Type, u32) -> Expr;

impl Generator {
    pub(super) fn expr(&mut self, ty: &Type, depth: u32) -> Expr {
        let is_number = matches!(*ty, Type::Vector(kind, _) if kind != Kind::Bool);
        let value = match (depth, self.rng.u32(..100)) {
            (0, _) | (_, 0..12) => None,
            (_, 12..17) => Some(self.chosen_by_branch(ty, depth - 1)),
            (_, 17..21) => self.selected(ty, depth - 1),
            (_, 21..31) => self.call_for(ty, depth - 1),
            (_, 31..36) => self.extracted(ty, depth - 1),
            (_, 36..39) => self.looked_up(ty, depth - 1),
            (_, 39) => Some(core(Op::CopyObject, ty, [self.expr(ty, depth - 1)])),
            (_, 40..48) if self.has(Features::TEXTURES) => self.textured(ty, depth - 1),
            (_, 48..56) if self.has(Features::BUFFERS) => self.buffered(ty, depth - 1),
            (_, 82..88) if self.has(Features::VECTORS) => self.scalarized(ty, depth - 1),
            (_, 88..100) if is_number => Some(self.unusual_number(ty, depth - 1)),
            (_, roll) if ty.is_aggregate() || !ty.is_scalar() && roll < 65 => Some(self.composed(ty, depth - 1)),
            _ => Some(self.arithmetic(ty, depth - 1)),
        };
        let value = value.unwrap_or_else(|| self.leaf(ty, depth));
        if self.chance(12) { self.hold(value) } else { value }
    }

    /// A scalar or vector from one of the rarer kinds of arithmetic, if the program has one that gives it.
    pub(super) fn unusual_number(&mut self, ty: &Type, depth: u32) -> Expr {
        let kind = ty.kind();
        let ways: [(bool, Way); 3] = [
            (self.has(Features::NARROW_NUMBERS), Self::converted),
            (self.has(Features::ENCODINGS) && !kind.is_narrow(), Self::reencoded),
            (self.has(Features::DOT_PRODUCTS) && ty.is_scalar() && !kind.is_float(), Self::dot_product),
        ];
        let open: Vec<Way> = ways.into_iter().filter_map(|(is_open, way)| is_open.then_some(way)).collect();
        self.pick_any(&open).unwrap_or(Self::arithmetic)(self, ty, depth)
    }

    /// Scalars of the whole, in any order.
    pub(super) fn some_components(&mut self, whole: Expr, ty: &Type) -> Expr {
        let picks = (0..ty.size()).map(|_| self.rng.u32(..whole.ty.size() as u32)).collect();
        components(if ty.is_scalar() { whole } else { self.hold(whole) }, picks)
    }

    pub(super) fn exprs<const N: usize>(&mut self, ty: &Type, depth: u32) -> [Expr; N] {
        std::array::from_fn(|_| self.expr(ty, depth))
    }

    /// An expression that a variable can hold.
    pub(super) fn storable(&mut self, ty: &Type, depth: u32) -> Expr {
        let value = self.expr(ty, depth);
        self.fit(value)
    }

    fn leaf(&mut self, ty: &Type, depth: u32) -> Expr {
        let holders = self.variables_where(false, |variable| variable.ty.contains(ty));
        match (self.pick_any(&holders), self.rng.u32(..100)) {
            (Some(variable), 0..75) => {
                let path = self.path_to(&self.program.variables[variable].ty.clone(), ty);
                self.place(variable, &path, depth)
            }
            (_, 0..40) if ty.is_scalar() => {
                let value = self.plain_int();
                self.int_as_scalar(value, ty.kind())
            }
            (_, 0..60) if !ty.is_scalar() && ty.size() <= 6 => self.constructed(ty, 0),
            (_, 75..80) if ty.is_scalar() && *ty != BOOL && !ty.kind().is_narrow() => self.coordinate(ty.kind()),
            _ => self.some_constant(ty),
        }
    }

    /// A bool that is usually true for some pixels and false for others.
    pub(super) fn condition(&mut self) -> Expr {
        if self.chance(40) { self.one_in(2) } else { self.arithmetic(&BOOL, 1) }
    }

    pub(super) fn one_in(&mut self, count: i32) -> Expr {
        let value = if self.rng.bool() { self.load(self.hash) } else { self.plain_int() };
        let rest = self.below(value, count);
        core(Op::IEqual, &BOOL, [rest, int(self.rng.i32(0..count))])
    }

    /// The scope of an arm that only some pixels take.
    pub(super) fn arm_scope(&self) -> Scope {
        Scope { convergent: false, can_end_if: self.has(Features::ODD_EXITS), ..self.scope }
    }

    pub(super) fn push_if(&mut self, condition: Expr, accept: Vec<Stmt>, reject: Vec<Stmt>) {
        self.block.push(Stmt::If { condition, accept, reject, tail: Vec::new() });
    }

    fn arm_assigning(&mut self, result: VariableId, depth: u32) -> Vec<Stmt> {
        self.nested(self.arm_scope(), |this| {
            let value = this.expr(&this.load(result).ty, depth);
            this.assign(result, value);
        })
    }

    /// `c ? a : b`, as control flow.
    fn chosen_by_branch(&mut self, ty: &Type, depth: u32) -> Expr {
        let (condition, result) = (self.condition(), self.local(ty));
        let (accept, reject) = (self.arm_assigning(result, depth), self.arm_assigning(result, depth));
        self.push_if(condition, accept, reject);
        self.load(result)
    }

    /// `a && b` or `a || b`, in the shapes that producers give them.
    pub(super) fn short_circuit(&mut self, depth: u32) -> Expr {
        let left = self.expr(&BOOL, depth);
        let (left, result, is_and) = (self.hold(left), self.local(&BOOL), self.rng.bool());
        let right = self.arm_assigning(result, depth);
        let decided = Stmt::Store(
            self.load(result),
            if self.rng.bool() { left.clone() } else { Expr::splat(&BOOL, (!is_and).into()) },
        );
        let other = if self.rng.bool() {
            vec![decided]
        } else {
            self.block.push(decided);
            Vec::new()
        };
        match (is_and, self.rng.bool()) {
            (true, _) => self.push_if(left, right, other),
            (false, true) => self.push_if(left, other, right),
            (false, false) => self.push_if(core(Op::LogicalNot, &BOOL, [left]), right, other),
        }
        self.load(result)
    }

    fn selected(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        let any_type = self.program.style.minor_version >= 4;
        let condition = match ty {
            Type::Vector(..) if !any_type || self.rng.bool() => ty.with_kind(Kind::Bool),
            _ => any_type.then_some(BOOL)?,
        };
        Some(core(Op::Select, ty, [self.expr(&condition, depth), self.expr(ty, depth), self.expr(ty, depth)]))
    }

    fn extracted(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        if ty.is_scalar() && self.has(Features::VECTORS) && self.chance(30) {
            let length = self.rng.u32(2..=4);
            let vector = self.expr(&Type::Vector(ty.kind(), length), depth);
            return Some(core(Op::VectorExtractDynamic, ty, [vector, self.index(length, depth)]));
        }
        let mut wholes = self.palette.clone();
        wholes.push(self.new_type(1, true));
        wholes.retain(|whole| whole != ty && whole.contains(ty));
        let whole = self.pick_any(&wholes)?;
        Some(operation(Node::Extract(self.path_to(&whole, ty)), ty, vec![self.expr(&whole, depth)]))
    }

    /// An element of a constant array, which goes through a variable because only memory can be indexed.
    fn looked_up(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        if !self.has(Features::ARRAYS) || ty.size() > 6 {
            return None;
        }
        let length = self.rng.u32(2..=6);
        let values = self.some_constant(&Type::Array(ty.clone().into(), length));
        let index = self.index(length, depth);
        let table = self.add_variable("indexable", values.ty.clone(), LOCAL);
        match values.node {
            Node::Constant(words) if self.chance(30) => self.program.variables[table].initializer = Some(words),
            _ => self.assign(table, values),
        }
        Some(Expr { operands: vec![index], ..self.load_part(table, &[0]) })
    }

    /// A composite from parts of others.
    fn composed(&mut self, ty: &Type, depth: u32) -> Expr {
        match (ty, self.rng.u32(..10)) {
            (&Type::Vector(kind, length), 0..=3) => {
                let first = Type::Vector(kind, self.rng.u32(2..=4));
                let first = self.expr(&first, depth);
                let operands =
                    if self.rng.bool() { vec![self.hold(first); 2] } else { vec![first, self.expr(ty, depth)] };
                let choices = operands.iter().map(|operand| operand.ty.part_count()).sum::<u32>();
                operation(Node::Shuffle((0..length).map(|_| self.rng.u32(..choices)).collect()), ty, operands)
            }
            (&Type::Vector(_, length), 4) => {
                let operands = [self.expr(ty, depth), self.expr(&ty.part(0), depth), self.index(length, depth)];
                core(Op::VectorInsertDynamic, ty, operands)
            }
            (_, 0..=1 | 5..=6) => {
                let first = self.rng.u32(..ty.part_count());
                let (mut path, part) = self.some_part(ty.part(first), 50);
                path.insert(0, first);
                let operands = [self.expr(&part, depth), self.expr(ty, depth)];
                self.exactly(Node::Insert(path), ty, operands)
            }
            _ if ty.part_count() > 5 => self.leaf(ty, depth),
            _ => self.constructed(ty, if ty.size() > 4 { 0 } else { depth }),
        }
    }

    fn constructed(&mut self, ty: &Type, depth: u32) -> Expr {
        let parts = match (ty, self.rng.u32(..4)) {
            (&Type::Vector(_, length), 0) => {
                let scalar = self.expr(&ty.part(0), depth);
                vec![self.hold(scalar); length as usize]
            }
            (&Type::Vector(kind, length), 1) => {
                let first = self.rng.u32(1..length);
                [first, length - first].map(|length| self.expr(&Type::Vector(kind, length), depth)).into()
            }
            _ => ty.parts().map(|part| self.expr(&part, depth)).collect(),
        };
        self.exactly(Node::Core(Op::CompositeConstruct), ty, parts)
    }

    /// Hundreds of operations, each an operand of the next.
    pub(super) fn long_expression(&mut self) -> Expr {
        let nests_right = self.pick(&[0, 50, 100]);
        (0..self.rng.u32(30..320)).fold(self.plain_int(), |so_far, _| {
            let (op, term) = (self.pick(&[Op::IAdd, Op::IAdd, Op::ISub]), self.plain_int());
            match self.rng.u32(..100) {
                0..8 => core(Op::IMul, &INT, [so_far, int(3)]),
                8..12 => core(Op::Select, &INT, [self.one_in(61), term, so_far]),
                _ if self.chance(nests_right) => core(op, &INT, [term, so_far]),
                _ => core(op, &INT, [so_far, term]),
            }
        })
    }
}
