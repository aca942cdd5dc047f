//! Lookups that hit exactly one texel, or for a gather four.

use rspirv::spirv::{Dim, GlslStd450Op as Glsl, Op};

use super::exact::{constant, core, float, glsl, int, operation, scaled};
use super::{Features, Generator};
use crate::program::*;
use crate::texture::{Access, Image, Level, Lookup, Shape};
use crate::types::*;

impl Generator {
    /// Four floats from 0 to 255, or one for a comparison that is no gather.
    pub(super) fn texel(&mut self, texture: Expr, depth: u32) -> Expr {
        let image @ Image { shape, compared } = texture.ty.image();
        if shape == Shape::Attachment {
            return operation(Node::Lookup(Access::Read.into()), &VEC4, vec![texture]);
        }
        let (lookup, size) = (self.some_lookup(image), self.size_of(&texture));
        let mut parts = match lookup.access {
            Access::Fetch => self.inside(&lookup, &size, depth),
            _ if shape.is_cube() => vec![self.direction(lookup.access, &size, depth)],
            _ => vec![self.fraction(shape, lookup.access, &size, depth)],
        };
        if shape.is_layered() && lookup.access != Access::Fetch {
            // Some lie before the first layer or past the last, and some are not whole.
            let layer = self.expr(&INT, depth);
            let layer = self.int_as_scalar(layer, Kind::Float);
            parts.push(core(Op::FSub, &FLOAT, [layer, float(&FLOAT, self.pick(&[1.0, 1.0, 0.75, 1.25]))]));
        }
        let mut reference = compared.then(|| {
            let quarters = self.expr(&INT, depth);
            scaled(core(Op::ConvertSToF, &FLOAT, [self.below(quarters, 5)]), -2)
        });
        if lookup.projected {
            let power = self.pick(&[-1, 1, 2]);
            parts = vec![scaled(joined(parts), power), float(&FLOAT, 2f32.powi(power))];
            reference = reference.map(|reference| scaled(reference, power));
        }
        let ty = if compared && !matches!(lookup.access, Access::Gather(_)) { FLOAT } else { VEC4 };
        operation(Node::Lookup(lookup), &ty, [texture, joined(parts)].into_iter().chain(reference).collect())
    }

    fn some_lookup(&mut self, Image { shape, compared }: Image) -> Lookup {
        let gathers = self.has(Features::ALL_TEXTURES) && matches!(shape.dim(), Dim::Dim2D | Dim::DimCube);
        let access = match self.rng.u32(..10) {
            0..3 if gathers => Access::Gather(if compared { 0 } else { self.rng.u32(..4) }),
            _ if self.scope.convergent && self.chance(60) => {
                Access::Sample(self.pick(&[Level::Implicit, Level::Implicit, Level::Biased]))
            }
            0..6 if !compared && !shape.is_cube() => Access::Fetch,
            _ => Access::Sample(self.pick(&[Level::Zero, Level::Zero, Level::ZeroGradients])),
        };
        let offsets = match access {
            _ if shape.is_cube() || self.chance(65) => 0,
            Access::Gather(_) if self.chance(35) => 4,
            _ => 1,
        };
        let offset = |_| (0..shape.axes()).map(|_| self.rng.i32(-3..=3) as u32).collect();
        let offsets = (0..offsets).map(offset).collect();
        let projects = matches!(access, Access::Sample(_)) && !shape.is_cube() && !shape.is_layered();
        Lookup { access, offsets, projected: projects && self.chance(20) }
    }

    /// A constant where the texture is known, or else a query.
    fn size_of(&mut self, texture: &Expr) -> Expr {
        let ty = texture.ty.image().shape.size_type();
        let element = texture.operands.first().map_or(Some(0), Expr::literal).filter(|_| self.chance(70));
        match element.zip(self.program.variables[texture.root()].initializer.as_ref()) {
            Some((at, handles)) => constant(&ty, self.program.textures[handles[at as usize] as usize].queried_size()),
            None => self.hold(operation(Node::Lookup(Access::Size.into()), &ty, vec![texture.clone()])),
        }
    }

    /// The coordinate of a fetch that stays inside, with its offset.
    fn inside(&mut self, lookup: &Lookup, size: &Expr, depth: u32) -> Vec<Expr> {
        let ints = &size.ty;
        let at = glsl(Glsl::SAbs, ints, [core(Op::SRem, ints, [self.expr(ints, depth), size.clone()])]);
        let shift = |at, offset: &Words| {
            let with_layer = offset.iter().copied().chain([0]).take(ints.size());
            core(Op::ISub, ints, [at, constant(ints, with_layer.collect())])
        };
        vec![lookup.offsets.iter().fold(at, shift)]
    }

    /// How far into a texel a lookup lies.
    fn phase(&mut self, access: Access) -> f32 {
        if let Access::Gather(_) = access { self.pick(&[0.75, 1.0, 1.25]) } else { 0.5 }
    }

    /// A coordinate that runs from 0 to 1. Some lie past an edge.
    fn fraction(&mut self, shape: Shape, access: Access, size: &Expr, depth: u32) -> Expr {
        let (ints, floats) = (shape.vector(Kind::Int), shape.vector(Kind::Float));
        let at = match access {
            Access::Sample(Level::Implicit | Level::Biased) => self.following_the_pixel(shape.axes()),
            _ => self.expr(&ints, depth),
        };
        let near = core(Op::SRem, &ints, [at, Expr::splat(&ints, 9)]);
        let size = components(size.clone(), (0..shape.axes()).collect());
        let [near, size] = [near, size].map(|texels| core(Op::ConvertSToF, &floats, [texels]));
        core(Op::FDiv, &floats, [core(Op::FAdd, &floats, [near, float(&floats, self.phase(access))]), size])
    }

    fn following_the_pixel(&mut self, axes: u32) -> Expr {
        let component = |axis| {
            let shift = int(self.rng.i32(-2..=4));
            if axis == 2 { shift } else { core(Op::IAdd, &INT, [self.coordinate_along(axis, Kind::Int), shift]) }
        };
        joined((0..axes).map(component).collect())
    }

    /// Towards a texel of any face. A gather stays on that face.
    fn direction(&mut self, access: Access, size: &Expr, depth: u32) -> Expr {
        let (ints, floats) = (Type::Vector(Kind::Int, 3), Type::Vector(Kind::Float, 3));
        let (at, face) = match access {
            // Consumers only estimate the level of a cube, so the direction is the same all over a quad.
            Access::Sample(Level::Implicit | Level::Biased) => {
                let [x, y] = [0, 1].map(|axis| core(Op::ConvertFToS, &INT, [scaled(self.position(axis), -1)]));
                let face = core(Op::IAdd, &INT, [x.clone(), int(self.rng.i32(0..6))]);
                (joined(vec![x, y, int(self.rng.i32(0..4))]), face)
            }
            _ => (self.expr(&ints, depth), self.expr(&INT, depth)),
        };
        let face = self.hold(self.below(face, 6));
        let side = components(size.clone(), vec![0; 3]);
        let margin = Expr::splat(&ints, matches!(access, Access::Gather(_)).into());
        let at = glsl(Glsl::SAbs, &ints, [core(Op::SRem, &ints, [at, core(Op::ISub, &ints, [side.clone(), margin])])]);
        let [at, side] = [at, side].map(|texels| core(Op::ConvertSToF, &floats, [texels]));
        let fraction =
            core(Op::FDiv, &floats, [core(Op::FAdd, &floats, [at, float(&floats, self.phase(access))]), side]);
        let minor = core(Op::FSub, &floats, [fraction, float(&floats, 0.5)]);
        let is_positive = core(Op::SLessThan, &BOOL, [face.clone(), int(3)]);
        let major = core(Op::Select, &FLOAT, [is_positive, float(&FLOAT, 0.5), float(&FLOAT, -0.5)]);
        scaled(core(Op::VectorInsertDynamic, &floats, [minor, major, self.below(face, 3)]), self.rng.i32(1..4))
    }
}

/// Scalars and vectors, one after another.
fn joined(mut parts: Vec<Expr>) -> Expr {
    let ty = Type::Vector(parts[0].ty.kind(), parts.iter().map(|part| part.ty.size() as u32).sum());
    if parts.len() == 1 { parts.remove(0) } else { core(Op::CompositeConstruct, &ty, parts) }
}

/// The value is computed more than once.
pub fn components(value: Expr, picks: Vec<u32>) -> Expr {
    let ty = Type::Vector(value.ty.kind(), picks.len() as u32);
    match picks.len() {
        count if value.ty.is_scalar() => joined(vec![value; count]),
        1 => operation(Node::Extract(picks), &ty, vec![value]),
        count if picks.iter().copied().eq(0..count as u32) && ty == value.ty => value,
        _ => operation(Node::Shuffle(picks), &ty, vec![value; 2]),
    }
}
