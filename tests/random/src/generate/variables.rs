//! Types, constants, variables and the places in them.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::exact::{STORED, constant, core, glsl, int};
use super::{Features, Generator, Visible};
use crate::program::*;
use crate::types::*;

const EDGES: &[i32] = &[i32::MIN, i32::MAX, i32::MIN + 1, -1, 0xFFFF, 0x1_0000, 0x100_0001, 0x4000_0000, -256, 0xFF00];
/// The most scalars in a type.
const LARGEST: usize = 24;

impl Generator {
    pub(super) fn choose_palette(&mut self) {
        self.palette = (0..self.rng.u32(1..4)).map(|_| self.new_type(2, true)).collect();
        if self.has(Features::STRUCTS) && self.chance(15) {
            let deep =
                (0..self.rng.u32(4..10)).fold(self.pick(&self.palette.clone()), |inner, _| match self.rng.u32(..5) {
                    0 => Type::Struct([INT, Type::Array(inner.into(), 1)].into()),
                    1 => Type::Struct([inner, INT].into()),
                    _ => Type::Struct([inner].into()),
                });
            self.palette.push(deep);
        }
    }

    pub(super) fn declare_globals(&mut self) {
        self.shared_hash = self.add_variable("trail", INT, PRIVATE);
        self.program.variables[self.shared_hash].initializer = Some(self.words(&INT));
        for _ in 0..self.rng.u32(..3) {
            let ty = self.some_type();
            let global = self.named_variable(ty.clone(), PRIVATE);
            self.program.variables[global].initializer = Some(self.words(&ty));
            let writable = self.chance(75);
            self.show(global, writable);
        }
    }

    pub(super) fn some_kind(&mut self, bools: bool) -> Kind {
        match self.rng.u32(..8) {
            1..7 if self.has(Features::NARROW_NUMBERS) && self.chance(60) => self.pick(Kind::NARROW),
            0 if bools => Kind::Bool,
            1 | 2 if self.has(Features::UINTS) => Kind::Uint,
            3..=5 if self.has(Features::FLOATS) => Kind::Float,
            _ => Kind::Int,
        }
    }

    pub(super) fn new_type(&mut self, depth: u32, bools: bool) -> Type {
        let ty = match self.rng.u32(..8) {
            0..=2 if depth > 0 && self.has(Features::ARRAYS) => {
                let length = self.pick(&[1, 2, 2, 3, 3, 4, 4, 5, 8, 17]);
                Type::Array(self.new_type(depth - 1, bools).into(), length)
            }
            3 | 4 if depth > 0 && self.has(Features::STRUCTS) => {
                Type::Struct((0..self.rng.u32(1..4)).map(|_| self.new_type(depth - 1, bools)).collect())
            }
            5 if self.has(Features::MATRICES) => {
                Type::Matrix { columns: self.rng.u32(2..=4), rows: self.rng.u32(2..=4) }
            }
            _ if self.has(Features::VECTORS) => Type::Vector(self.some_kind(bools), self.rng.u32(1..=4)),
            _ => Type::Vector(self.some_kind(bools), 1),
        };
        if ty.size() <= LARGEST { ty } else { self.new_type(depth, bools) }
    }

    /// A scalar, a type from the palette, or a part of one.
    pub(super) fn some_type(&mut self) -> Type {
        if self.chance(35) {
            return Type::Vector(self.some_kind(true), 1);
        }
        let ty = self.pick(&self.palette.clone());
        self.some_part(ty, 25).1
    }

    /// A path into a type that goes on at each level with this chance, and the type at its end.
    pub(super) fn some_part(&mut self, mut ty: Type, percent: u32) -> (Vec<u32>, Type) {
        let mut path = Vec::new();
        while !ty.is_scalar() && self.chance(percent) {
            let index = self.rng.u32(..ty.part_count());
            path.push(index);
            ty = ty.part(index);
        }
        (path, ty)
    }

    /// A path from a type to a part that has the wanted type.
    pub(super) fn path_to(&mut self, ty: &Type, wanted: &Type) -> Vec<u32> {
        let (mut path, mut ty) = (Vec::new(), ty.clone());
        while ty != *wanted {
            let ways: Vec<u32> = (0..ty.part_count()).filter(|&index| ty.part(index).contains(wanted)).collect();
            let index = self.pick(&ways);
            path.push(index);
            ty = ty.part(index);
        }
        path
    }

    pub(super) fn words(&mut self, ty: &Type) -> Words {
        if self.chance(8) {
            return Words::from_elem(0, ty.size());
        }
        let scalar = |kind: Kind| match (kind, self.rng.u32(..10)) {
            (Kind::Bool, _) => self.rng.u32(..2),
            (Kind::Float | Kind::Half, 0..=2) => self.pick(&[0.0f32, 1.0, -1.0, 0.5, 2.0]).to_bits(),
            (Kind::Float | Kind::Half, _) => (self.rng.i32(-16..=16) as f32 / 4.0).to_bits(),
            (_, 0..3) if kind.is_narrow() => kind.decode(self.pick(EDGES) as u32 >> (32 - kind.width())),
            (_, 3..7) if kind.is_narrow() => kind.decode(self.rng.u32(..)),
            (_, 0) => self.pick(EDGES) as u32,
            (_, 1) => self.rng.u32(..),
            (_, 2) => (1u32 << self.rng.u32(..32)) - self.rng.u32(..2),
            (Kind::Int, 3) => self.rng.i32(-9..0) as u32,
            _ => self.rng.u32(..10),
        };
        ty.kinds().into_iter().map(scalar).collect()
    }

    pub(super) fn some_constant(&mut self, ty: &Type) -> Expr {
        constant(ty, self.words(ty))
    }

    pub(super) fn add_variable(&mut self, name: &'static str, ty: Type, home: Home) -> VariableId {
        self.program.variables.push(Variable {
            name,
            ty,
            home,
            role: None,
            initializer: None,
            layout: None,
            is_storage: false,
        });
        self.program.variables.len() - 1
    }

    pub(super) fn some_name(&mut self) -> &'static str {
        self.pick(self.program.style.vocabulary)
    }

    pub(super) fn named_variable(&mut self, ty: Type, home: Home) -> VariableId {
        let name = self.some_name();
        self.add_variable(name, ty, home)
    }

    /// A new variable of the function, which holds nothing yet.
    pub(super) fn local(&mut self, ty: &Type) -> VariableId {
        let share = if matches!(ty, Type::Vector(..)) { self.register_share } else { self.register_share / 3 };
        let home = if self.chance(share) { Home::Register } else { LOCAL };
        self.named_variable(ty.clone(), home)
    }

    pub(super) fn local_with(&mut self, value: Expr) -> VariableId {
        let variable = self.local(&value.ty);
        match &value.node {
            // An initialiser runs once for each call, so only outside loops is it the same as a store.
            Node::Constant(words) if self.home(variable) == LOCAL && self.scope.trips == 1 && self.chance(30) => {
                self.program.variables[variable].initializer = Some(words.clone());
            }
            _ => self.assign(variable, value),
        }
        variable
    }

    pub(super) fn assign(&mut self, variable: VariableId, value: Expr) {
        let value = self.fit(value);
        self.block.push(Stmt::Store(self.load(variable), value));
    }

    pub(super) fn show(&mut self, variable: VariableId, writable: bool) {
        self.visible.push(Visible { variable, writable, range: None });
    }

    pub(super) fn home(&self, variable: VariableId) -> Home {
        self.program.variables[variable].home
    }

    pub(super) fn load(&self, variable: VariableId) -> Expr {
        self.load_part(variable, &[])
    }

    pub(super) fn load_part(&self, variable: VariableId, path: &[u32]) -> Expr {
        let ty = path.iter().fold(self.program.variables[variable].ty.clone(), |ty, &index| ty.part(index));
        let extent = if ty.kind() == Kind::Float || ty.is_aggregate() { STORED } else { Extent::default() };
        Expr { ty, node: Node::Load(variable), operands: path.iter().map(|&index| int(index as i32)).collect(), extent }
    }

    /// The visible variables that pass a test.
    pub(super) fn variables_where(&self, writing: bool, test: impl Fn(&Variable) -> bool) -> Vec<VariableId> {
        let usable = self.visible.iter().filter(|visible| visible.writable || !writing);
        usable.map(|visible| visible.variable).filter(|&variable| test(&self.program.variables[variable])).collect()
    }

    /// A part of a variable, with some of the path's indices computed instead.
    pub(super) fn place(&mut self, variable: VariableId, path: &[u32], depth: u32) -> Expr {
        let mut place = self.load_part(variable, path);
        let mut ty = self.program.variables[variable].ty.clone();
        for (operand, &index) in place.operands.iter_mut().zip(path) {
            let share = if matches!(ty, Type::Vector(..)) { 15 } else { 55 };
            if self.home(variable) != Home::Register && !matches!(ty, Type::Struct(_)) && self.chance(share) {
                *operand = self.index(ty.part_count(), depth);
            }
            ty = ty.part(index);
        }
        place
    }

    /// An integer from 0 to below `length`.
    pub(super) fn index(&mut self, length: u32, depth: u32) -> Expr {
        if self.chance(70)
            && let Some(index) = self.index_from_counter(length)
        {
            return index;
        }
        let value = if depth == 0 { self.plain_int() } else { self.expr(&INT, depth - 1) };
        let last = int(length as i32 - 1);
        match self.rng.u32(..5) {
            0 if self.has(Features::UINTS) => {
                core(Op::UMod, &UINT, [core(Op::Bitcast, &UINT, [value]), Expr::splat(&UINT, length)])
            }
            1 => glsl(Glsl::SClamp, &INT, [value, int(0), last]),
            2 if self.has(Features::BIT_OPERATIONS) => core(Op::BitwiseAnd, &INT, [value, last]),
            3 if self.has(Features::NARROW_NUMBERS) => {
                let kind = self.pick(&[Kind::Int8, Kind::Uint8, Kind::Int16, Kind::Uint16]);
                self.int_as_scalar(self.below(value, length as i32), kind)
            }
            _ => self.below(value, length as i32),
        }
    }

    /// A linear function of a loop counter that stays in range.
    fn index_from_counter(&mut self, length: u32) -> Option<Expr> {
        let counters: Vec<_> = self.visible.iter().filter_map(|it| Some((it.variable, it.range?))).collect();
        let (counter, (low, high)) = self.pick_any(&counters)?;
        let scale = self.pick(&[1, 1, 1, 1, -1, 2]);
        let (least, most) = ((low * scale).min(high * scale), (low * scale).max(high * scale));
        let room = i64::from(length) - (most - least);
        if room <= 0 {
            return None;
        }
        let in_range = least >= 0 && most < length.into();
        let shift = if in_range && self.chance(70) { 0 } else { self.rng.i64(..).rem_euclid(room) - least };
        let counter = self.load(counter);
        let (ty, shift) = (counter.ty.clone(), Expr::splat(&counter.ty, shift as u32));
        Some(match scale {
            -1 => core(Op::ISub, &ty, [shift, counter]),
            2 => core(Op::IAdd, &ty, [core(Op::IMul, &ty, [counter, Expr::splat(&ty, 2)]), shift]),
            _ if shift.literal() == Some(0) => counter,
            _ => core(Op::IAdd, &ty, [counter, shift]),
        })
    }

    /// An int variable, or else a coordinate.
    pub(super) fn plain_int(&mut self) -> Expr {
        match self.pick_any(&self.variables_where(false, |variable| variable.ty == INT)) {
            Some(variable) => self.load(variable),
            None => self.coordinate(Kind::Int),
        }
    }

    pub(super) fn plain_int_below(&mut self, limit: i32) -> Expr {
        let value = self.plain_int();
        self.below(value, limit)
    }
}
