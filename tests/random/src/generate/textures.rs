//! Textures, and lookups that hit exactly one texel.

use rspirv::spirv::{GlslStd450Op as Glsl, Op, StorageClass};

use super::Generator;
use super::exact::{constant, core, float, glsl, int, operation, scaled};
use crate::program::*;
use crate::texture::{Access, Lookup, Shape, Texture};
use crate::types::*;

impl Generator {
    pub(super) fn declare_textures(&mut self) {
        for index in 0..self.rng.u32(1..=2) {
            let shape = self.pick(Shape::ALL);
            let ty = match self.chance(40) {
                true => Type::Array(Type::Texture(shape).into(), self.rng.u32(1..=3)),
                false => Type::Texture(shape),
            };
            let handles = (0..ty.size()).map(|_| self.new_texture(shape)).collect();
            let (name, role) = (self.host_name(), Role::Binding(self.program.first_binding() + 1 + index));
            let variable = self.add_interface(name, ty, StorageClass::UniformConstant, role);
            self.program.variables[variable].initializer = Some(handles);
            self.textures.push(variable);
        }
    }

    fn new_texture(&mut self, shape: Shape) -> u32 {
        let size: Words = (0..shape.axes()).map(|_| 1 << self.rng.u32(..4)).collect();
        // Opaque, since Skia's images are premultiplied.
        let texel = |_| [self.rng.u8(..), self.rng.u8(..), self.rng.u8(..), u8::MAX];
        let texels = (0..size.iter().product::<u32>()).map(texel).collect();
        self.program.textures.push(Texture { size, texels });
        self.program.textures.len() as u32 - 1
    }

    /// The type of a parameter that some global texture can be passed to.
    pub(super) fn some_texture_type(&mut self, whole_arrays: bool) -> Type {
        let variable = self.pick(&self.textures.clone());
        match self.load(variable).ty {
            array @ Type::Array(..) if !whole_arrays || self.rng.bool() => array.part(0),
            ty => ty,
        }
    }

    /// An element is chosen by a constant or a uniform, since Vulkan wants every pixel to take the same.
    pub(super) fn some_texture(&mut self, ty: &Type, needs_address: bool) -> Expr {
        let mut holders = self.textures.clone();
        holders.retain(|&it| self.load(it).ty.contains(ty) && !(needs_address && self.home(it) == Home::Register));
        // Parameters come last.
        let holder = if self.rng.bool() { holders[holders.len() - 1] } else { self.pick(&holders) };
        let whole = self.load(holder);
        if whole.ty == *ty {
            return whole;
        }
        let length = whole.ty.part_count() as i32;
        let index = match self.rng.bool() {
            true => int(self.rng.i32(0..length)),
            false => self.below(self.load_part(UNIFORMS, &[0]), length),
        };
        Expr { operands: vec![index], ..self.load_part(holder, &[0]) }
    }

    /// A value from a texel or from a size, if the type allows.
    pub(super) fn textured(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        let &Type::Vector(kind @ (Kind::Int | Kind::Float), length) = ty else { return None };
        let texture_type = self.some_texture_type(false);
        let texture = self.some_texture(&texture_type, false);
        let whole = match kind {
            Kind::Float => scaled(self.texel(texture, depth), -8),
            _ if self.chance(25) => size_of(texture),
            _ => core(Op::ConvertFToS, &VEC4.with_kind(kind), [self.texel(texture, depth)]),
        };
        let picks: Vec<u32> = (0..length).map(|_| self.rng.u32(..whole.ty.part_count())).collect();
        Some(match length {
            1 => operation(Node::Extract(picks), ty, vec![whole]),
            _ => operation(Node::Shuffle(picks), ty, vec![self.hold(whole); 2]),
        })
    }

    /// Folds a texel into the hash: from one texture, or in a loop from each of an array.
    pub(super) fn texture_statement(&mut self) {
        let variable = self.pick(&self.textures.clone());
        let Type::Array(_, length) = self.load(variable).ty else {
            let texel = self.texel(self.load(variable), 1);
            return self.fold(texel);
        };
        self.counted_loop(length, self.loop_scope(length, self.scope.convergent), |this, counter| {
            let element = Expr { operands: vec![this.load(counter)], ..this.load_part(variable, &[0]) };
            let texel = this.texel(element, 0);
            this.fold(texel);
        });
    }

    fn texel(&mut self, texture: Expr, depth: u32) -> Expr {
        let shape = shape_of(&texture);
        let (ints, floats) = (shape.coordinate(Kind::Int), shape.coordinate(Kind::Float));
        let size = match self.known_size(&texture).filter(|_| self.chance(70)) {
            Some(size) => constant(&ints, size),
            None => self.hold(size_of(texture.clone())),
        };
        let offset = self.chance(35).then(|| (0..shape.axes()).map(|_| self.rng.i32(-3..=3) as u32).collect::<Words>());
        let access = match self.scope.convergent && self.chance(60) {
            true => Access::SampleImplicit,
            false => self.pick(&[Access::Fetch, Access::SampleTopLevel]),
        };
        let at = match access {
            Access::SampleImplicit => self.following_the_pixel(&ints),
            _ => self.expr(&ints, depth),
        };
        let coordinate = if access == Access::Fetch {
            let inside = glsl(Glsl::SAbs, &ints, [core(Op::SRem, &ints, [at, size])]);
            offset.iter().fold(inside, |at, offset| core(Op::ISub, &ints, [at, constant(&ints, offset.clone())]))
        } else {
            // Some lie past an edge.
            let near = core(Op::SRem, &ints, [at, Expr::splat(&ints, 9)]);
            let [near, size] = [near, size].map(|texels| core(Op::ConvertSToF, &floats, [texels]));
            core(Op::FDiv, &floats, [core(Op::FAdd, &floats, [near, float(&floats, 0.5)]), size])
        };
        operation(Node::Lookup(Lookup { access, offset }), &VEC4, vec![texture, coordinate])
    }

    fn following_the_pixel(&mut self, ints: &Type) -> Expr {
        let component = |axis| {
            let shift = int(self.rng.i32(-2..=4));
            core(Op::IAdd, &INT, [self.coordinate_along(axis % 2, Kind::Int), shift])
        };
        core(Op::CompositeConstruct, ints, (0..ints.size() as u32).map(component).collect::<Vec<_>>())
    }

    fn known_size(&self, texture: &Expr) -> Option<Words> {
        let element = texture.operands.first().map_or(Some(0), Expr::literal)?;
        let handle = self.program.variables[texture.root()].initializer.as_ref()?[element as usize];
        Some(self.program.textures[handle as usize].size.clone())
    }
}

fn shape_of(texture: &Expr) -> Shape {
    let Type::Texture(shape) = texture.ty else { panic!("{texture:?} is not a texture") };
    shape
}

fn size_of(texture: Expr) -> Expr {
    let ty = shape_of(&texture).coordinate(Kind::Int);
    operation(Node::Lookup(Lookup { access: Access::Size, offset: None }), &ty, vec![texture])
}
