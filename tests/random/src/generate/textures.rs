//! Textures, and what a program does with them.

use rspirv::spirv::{Op, StorageClass};

use super::exact::{core, int, operation, scaled};
use super::{Features, Generator};
use crate::evaluate::SIDE;
use crate::program::*;
use crate::texture::{Access, Image, Shape, Texture};
use crate::types::*;

impl Generator {
    pub(super) fn declare_textures(&mut self) {
        for index in 0..self.rng.u32(1..=2) {
            let image = self.some_image();
            let ty = match image.shape != Shape::Attachment && self.chance(40) {
                true => Type::Array(Type::Texture(image).into(), self.rng.u32(1..=3)),
                false => Type::Texture(image),
            };
            let handles = (0..ty.size()).map(|_| self.new_texture(image)).collect();
            let (name, role) = (self.host_name(), Role::Binding(self.program.first_binding() + 1 + index));
            let variable = self.add_interface(name, ty, StorageClass::UniformConstant, role);
            self.program.variables[variable].initializer = Some(handles);
            self.textures.push(variable);
        }
    }

    fn some_image(&mut self) -> Image {
        if !self.has(Features::ALL_TEXTURES) {
            return Image { shape: Shape::Flat, compared: false };
        }
        // A subpass input changes along both axes of a quad, so coarse and fine derivatives would differ.
        if self.program.stage == Stage::Fragment && self.flat_axis.is_none() && self.chance(15) {
            return Image { shape: Shape::Attachment, compared: false };
        }
        let shape = self.pick(Shape::SAMPLED);
        Image { shape, compared: shape != Shape::Volume && self.chance(25) }
    }

    fn new_texture(&mut self, Image { shape, compared }: Image) -> u32 {
        let [width, height, slices] = [(); 3].map(|()| 1 << self.rng.u32(..4));
        let (layers, side) = (if shape.is_layered() { self.rng.u32(1..=5) } else { 1 }, self.pick(&[2, 4]));
        let size = match shape {
            Shape::Line | Shape::LayeredLine => [width, 1, layers],
            Shape::Flat | Shape::Layered => [width, height, layers],
            Shape::Volume => [width, height, slices],
            Shape::Cube | Shape::LayeredCube => [side, side, 6 * layers],
            Shape::Attachment => [SIDE as u32, SIDE as u32, 1],
        };
        let texel = |_| {
            // Depths are fifths and references are quarters, so they are far apart unless they are equal.
            let red = if compared { 51 * self.rng.u8(..=5) } else { self.rng.u8(..) };
            // Opaque, since Skia's images are premultiplied.
            [red, self.rng.u8(..), self.rng.u8(..), u8::MAX]
        };
        let texels = (0..size.iter().product::<u32>()).map(texel).collect();
        self.program.textures.push(Texture { shape, size, levels: 1, texels });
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

    /// A value from a texel or from a query, if the type allows.
    pub(super) fn textured(&mut self, ty: &Type, depth: u32) -> Option<Expr> {
        let &Type::Vector(kind @ (Kind::Int | Kind::Float), _) = ty else { return None };
        let texture_type = self.some_texture_type(false);
        let texture = self.some_texture(&texture_type, false);
        let whole = match kind {
            Kind::Float => scaled(self.texel(texture, depth), -8),
            _ if texture_type.image().shape != Shape::Attachment && self.chance(25) => self.query(texture),
            _ => {
                let texel = self.texel(texture, depth);
                core(Op::ConvertFToS, &texel.ty.with_kind(kind), [texel])
            }
        };
        Some(self.some_components(whole, ty))
    }

    fn query(&mut self, texture: Expr) -> Expr {
        let (access, ty) = match self.has(Features::ALL_TEXTURES) && self.chance(40) {
            true => (Access::Levels, INT),
            false => (Access::Size, texture.ty.image().shape.size_type()),
        };
        operation(Node::Lookup(access.into()), &ty, vec![texture])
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
}
