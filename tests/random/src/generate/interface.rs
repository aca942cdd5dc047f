//! Uniforms, stage inputs and outputs, and where a pixel or vertex finds its place.

use rspirv::spirv::{BuiltIn, GlslStd450Op as Glsl, Op, StorageClass};

use super::exact::{core, float, glsl, int, scaled};
use super::statements::scalar_paths;
use super::{Features, Generator};
use crate::evaluate::SIDE;
use crate::layout::{Layout, Rules, vectors};
use crate::names;
use crate::program::*;
use crate::types::*;

/// WebGL 1 guarantees eight varyings and eight attributes. A colour, or the two indices, take the rest.
const MOST_LOCATIONS: u32 = 6;
const VEC2: Type = Type::Vector(Kind::Float, 2);

impl Generator {
    pub(super) fn add_interface(
        &mut self,
        name: &'static str,
        ty: Type,
        class: StorageClass,
        role: Role,
    ) -> VariableId {
        let variable = self.add_variable(name, ty, Home::Memory(class));
        self.program.variables[variable].role = Some(role);
        variable
    }

    pub(super) fn host_name(&mut self) -> &'static str {
        let mut free = names::FOR_HOSTS.to_vec();
        free.retain(|name| self.program.variables.iter().all(|variable| variable.name != *name));
        self.pick(&free)
    }

    fn give_values(&mut self, variable: VariableId) {
        let value = |kind| match kind {
            Kind::Float | Kind::Half => (self.rng.i32(-256..=256) as f32 / 256.0).to_bits(),
            _ => self.rng.u32(..=4),
        };
        let values = self.program.variables[variable].ty.kinds().into_iter().map(value).collect();
        self.program.variables[variable].initializer = Some(values);
    }

    pub(super) fn declare_uniforms(&mut self, binding: u32) {
        let mut members = vec![INT, self.new_type(2, false)];
        members.extend(self.palette.iter().filter(|ty| !ty.kinds().contains(&Kind::Bool)).take(2).cloned());
        let (name, block) = (self.some_name(), Type::Struct(members.into()));
        // Two stages would share their push constants.
        let is_pushed = binding == 0 && block.size() < 8 && self.rng.bool();
        let class = if is_pushed { StorageClass::PushConstant } else { StorageClass::Uniform };
        assert_eq!(self.add_interface(name, block, class, Role::Binding(binding)), UNIFORMS);
        self.give_values(UNIFORMS);
        let layout = Layout { binding, rules: Rules::Std140, row_major: self.rng.bool(), slack: 0, open_ended: false };
        self.program.variables[UNIFORMS].layout = Some(layout);
        if self.has(Features::UNIFORMS) {
            self.show(UNIFORMS, false);
        }
    }

    /// Types that pass a test, each with its first location. Location 0 is left free.
    fn located_types(&mut self, allowed: impl Fn(&Type) -> bool) -> Vec<(u32, Type)> {
        let (mut located, mut next) = (Vec::new(), 1);
        for _ in 0..self.rng.u32(1..=4) {
            let ty = if self.rng.bool() { self.some_type() } else { self.new_type(2, false) };
            let count = vectors(&ty).len() as u32;
            let can_be_passed = ty.kinds().iter().all(|&kind| kind != Kind::Bool && kind.width() > 8);
            if allowed(&ty) && can_be_passed && next + count <= 1 + MOST_LOCATIONS {
                located.push((next, ty));
                next += count;
            }
        }
        located
    }

    fn declare_input(&mut self, name: &'static str, location: u32, ty: Type) {
        let input = self.add_interface(name, ty, StorageClass::Input, Role::Location(location));
        self.give_values(input);
        self.show(input, false);
        self.inputs.push(input);
    }

    /// Those of a fragment stage that follows `vertex`, or else those that a host feeds.
    pub(super) fn declare_inputs(&mut self, vertex: Option<&Program>) {
        let is_vertex = self.program.stage == Stage::Vertex;
        let built_ins = match is_vertex {
            true => vec![("gl_VertexIndex", INT, Role::VertexIndex), ("gl_InstanceIndex", INT, Role::InstanceIndex)],
            false => vec![("gl_FragCoord", VEC4, Role::FragCoord)],
        };
        for (name, ty, role) in built_ins {
            self.add_interface(name, ty, StorageClass::Input, role);
        }
        if let Some(vertex) = vertex {
            for (varying, role) in vertex.outputs() {
                if let Role::Location(location) = role {
                    let name = self.some_name();
                    self.declare_input(name, location, vertex.variables[varying].ty.clone());
                }
            }
        } else if self.has(Features::INPUTS) {
            // An attribute holds no struct. In a lone fragment stage, the first `vec2` runs across the picture.
            let allowed = |ty: &Type| match ty {
                Type::Array(element, _) => is_vertex && !element.is_aggregate(),
                Type::Struct(_) => false,
                _ => is_vertex || !matches!(ty, Type::Vector(Kind::Float | Kind::Half, 2)),
            };
            for (location, ty) in self.located_types(allowed) {
                let name = self.host_name();
                self.declare_input(name, location, ty);
            }
            if !is_vertex && self.rng.bool() {
                let name = self.some_name();
                self.add_interface(name, VEC2, StorageClass::Input, Role::Uv);
            }
        }
    }

    /// The two stages of a draw have one view index.
    pub(super) fn declare_draw_parameters(&mut self, vertex: Option<&Program>) {
        let all = [BuiltIn::ViewIndex, BuiltIn::BaseVertex, BuiltIn::BaseInstance, BuiltIn::DrawIndex];
        let (count, percent) = if self.program.stage == Stage::Vertex { (4, 60) } else { (1, 20) };
        for &built_in in &all[..count] {
            if self.chance(percent) {
                let (name, ty, role) = (self.some_name(), self.pick(&[INT, UINT]), Role::Draw(built_in));
                let input = self.add_interface(name, ty, StorageClass::Input, role);
                let value = match vertex.filter(|vertex| vertex.find(role).is_some()) {
                    Some(vertex) => vertex.draw_parameter(built_in),
                    None => self.rng.u32(..=4),
                };
                self.program.variables[input].initializer = Some(Words::from_elem(value, 1));
                self.show(input, false);
                self.inputs.push(input);
            }
        }
    }

    pub(super) fn declare_outputs(&mut self) {
        let colors = |count| Type::Array(VEC4.into(), count);
        let located = match (self.program.stage, self.rng.u32(..10)) {
            (Stage::Vertex, _) => [vec![(0, VEC4)], self.located_types(|_| true)].concat(),
            (_, 0..3) if self.has(Features::OUTPUTS) => vec![(0, colors(self.rng.u32(1..=4)))],
            (_, 3) if self.has(Features::OUTPUTS) => vec![(0, VEC4), (1, self.pick(&[VEC4, colors(2)]))],
            _ => vec![(0, VEC4)],
        };
        let mut outputs: Vec<_> =
            located.into_iter().map(|(at, ty)| (self.some_name(), ty, Role::Location(at))).collect();
        if self.program.stage == Stage::Vertex {
            outputs.extend([("gl_Position", VEC4, Role::Position), ("gl_PointSize", FLOAT, Role::PointSize)]);
        }
        for (name, ty, role) in outputs {
            let output = self.add_interface(name, ty, StorageClass::Output, role);
            if self.has(Features::OUTPUTS) {
                self.show(output, true);
            }
        }
    }

    /// Outputs that serve as variables get values before anything reads them.
    pub(super) fn start_outputs(&mut self) {
        for (output, _) in self.program.outputs().collect::<Vec<_>>() {
            let ty = self.load(output).ty;
            if self.chance(20) {
                self.program.variables[output].initializer = Some(self.words(&ty));
            } else {
                let value = self.some_constant(&ty);
                self.assign(output, value);
            }
        }
    }

    pub(super) fn fold_inputs(&mut self) {
        for input in self.inputs.clone() {
            if self.chance(80) {
                self.fold_variable(input);
            }
        }
    }

    /// Leaves in each output what every consumer keeps exactly. The first shows the hash.
    pub(super) fn finish_outputs(&mut self) {
        let outputs: Vec<_> = self.program.outputs().collect();
        if !self.has(Features::OUTPUTS) {
            for &(output, role) in &outputs {
                if matches!(role, Role::Location(1..)) {
                    let value = self.storable(&self.load(output).ty, 1);
                    let copy = self.local_with(value);
                    self.shorten_integers(copy);
                    self.assign(output, self.load(copy));
                }
            }
        }
        let color = self.hash_as_color();
        for (output, role) in outputs {
            match role {
                Role::Position => {
                    let [x, y] = [0, 1].map(|axis| self.clip_coordinate(axis));
                    let position = core(Op::CompositeConstruct, &VEC4, [x, y, float(&FLOAT, 0.0), float(&FLOAT, 1.0)]);
                    self.block.push(Stmt::Store(self.load(output), position));
                }
                Role::PointSize => self.assign(output, float(&FLOAT, 1.0)),
                Role::Location(0) if !self.has(Features::OUTPUTS) => self.assign(output, color.clone()),
                _ if !self.has(Features::OUTPUTS) => {}
                Role::Location(1..) if self.program.stage == Stage::Vertex => self.shorten_integers(output),
                _ => self.blend_into_colors(output, &color),
            }
        }
    }

    /// Each channel is the hash modulo a prime, scrambled first so that nearby values look different.
    fn hash_as_color(&mut self) -> Expr {
        if self.has(Features::CALLS) {
            self.mix_into(self.hash, [self.load(self.shared_hash)]);
        }
        let scrambled = core(Op::IMul, &INT, [self.load(self.hash), int(0x2C1B_3C6D)]);
        let scrambled = self.hold(scrambled);
        let channel = |prime| core(Op::ConvertSToF, &FLOAT, [self.below(scrambled.clone(), prime)]);
        let bytes =
            core(Op::CompositeConstruct, &VEC4, [channel(251), channel(241), channel(239), float(&FLOAT, 256.0)]);
        let color = core(Op::VectorTimesScalar, &VEC4, [bytes, float(&FLOAT, 1.0 / 256.0)]);
        self.hold(Expr { extent: Extent { magnitude: 0, fraction: 8 }, ..color })
    }

    /// What the output held still shows, so that no store to it is dead.
    fn blend_into_colors(&mut self, output: VariableId, color: &Expr) {
        let paths = match self.load(output).ty {
            Type::Array(_, count) => (0..count).map(|element| vec![element]).collect(),
            _ => vec![Vec::new()],
        };
        for path in paths {
            let place = self.load_part(output, &path);
            let blend = glsl(Glsl::Fract, &VEC4, [core(Op::FAdd, &VEC4, [place.clone(), color.clone()])]);
            let alpha = self.load_part(output, &[&path[..], &[3]].concat());
            self.block.extend([Stmt::Store(place, blend), Stmt::Store(alpha, float(&FLOAT, 1.0))]);
        }
    }

    /// ES 100 passes an integer on as a float.
    fn shorten_integers(&mut self, variable: VariableId) {
        for (path, ty) in scalar_paths(&self.load(variable).ty) {
            let op = match ty.kind() {
                Kind::Int => Op::SRem,
                Kind::Uint => Op::UMod,
                _ => continue,
            };
            let place = self.load_part(variable, &path);
            self.block.push(Stmt::Update(place, op, Expr::splat(&ty, 65_521)));
        }
    }

    /// Puts a vertex at the centre of the pixel in its column or row.
    fn clip_coordinate(&mut self, axis: u32) -> Expr {
        let base = self.program.find(Role::Draw([BuiltIn::BaseVertex, BuiltIn::BaseInstance][axis as usize]));
        let less = |at, &base| core(Op::FSub, &FLOAT, [at, core(Op::ConvertSToF, &FLOAT, [self.load(base)])]);
        let centre = core(Op::FAdd, &FLOAT, [base.iter().fold(self.position(axis), less), float(&FLOAT, 0.5)]);
        core(Op::FSub, &FLOAT, [scaled(centre, 1 - SIDE.ilog2() as i32), float(&FLOAT, 1.0)])
    }

    /// The column or row of the pixel or vertex, as a number of this kind.
    pub(super) fn coordinate(&mut self, kind: Kind) -> Expr {
        let axis = self.rng.u32(..2);
        self.coordinate_along(axis, kind)
    }

    pub(super) fn coordinate_along(&mut self, axis: u32, kind: Kind) -> Expr {
        let mut value = match self.program.find(Role::Uv).filter(|_| self.rng.bool()) {
            // Interpolation is not exact.
            Some(uv) => {
                let column = glsl(Glsl::Floor, &FLOAT, [scaled(self.load_part(uv, &[axis]), SIDE.ilog2() as i32)]);
                Expr { extent: Extent { magnitude: SIDE.ilog2(), fraction: 0 }, ..column }
            }
            None => self.position(axis),
        };
        if self.flat_axis == Some(axis) {
            value = glsl(Glsl::Floor, &FLOAT, [scaled(value, -1)]);
        }
        match kind {
            Kind::Float => value,
            Kind::Uint => core(Op::ConvertFToU, &UINT, [value]),
            _ => core(Op::ConvertFToS, &INT, [value]),
        }
    }

    /// A component of `FragCoord`, which is exact in pictures up to 256 pixels across, or an index of the vertex.
    pub(super) fn position(&self, axis: u32) -> Expr {
        if let Some(index) = self.program.find([Role::VertexIndex, Role::InstanceIndex][axis as usize]) {
            return core(Op::ConvertSToF, &FLOAT, [self.load(index)]);
        }
        let frag_coord = self.program.find(Role::FragCoord).expect("a fragment stage");
        Expr { extent: Extent { magnitude: 8, fraction: 1 }, ..self.load_part(frag_coord, &[axis]) }
    }
}
