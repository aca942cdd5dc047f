//! Reads a strip: one flat texture that holds layers below each other.
//!
//! The sampler sees only the whole strip, so a function for each texture clamps or repeats within a layer.

use rustc_hash::FxHashMap;

use super::figures::{Figures, element_of};
use super::{is_within, shrunk, tap};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::targets::Profile;
use crate::{Code, Error, Options, Wrap};

const FACES: f32 = 6.0;

#[derive(Clone, Copy)]
pub struct Strip<'a> {
    pub profile: &'a Profile,
    pub texture: Value,
    /// The shape that it has in the module.
    pub dimension: Dimension,
    pub wrap: Wrap,
}

/// For each texture, the function that samples a layer, and the one that samples between two.
pub type Samplers = FxHashMap<(VariableId, Option<u32>), [Option<FunctionId>; 2]>;

fn is_called(m: &Module, variable: VariableId, key: &str) -> bool {
    m.text(m.source_name(m[variable].name)) == key
        || key.parse().is_ok_and(|binding| m.decorations(variable).binding == Some(binding))
}

pub fn wrap_of(m: &Module, options: &Options, texture: VariableId) -> Wrap {
    let chosen = options.wraps.iter().rfind(|(key, _)| is_called(m, m.source_variable(texture), key));
    chosen.map_or(Wrap::default(), |&(_, wrap)| wrap)
}

/// Refuses a `--wrap` that names a texture in none of the modules.
pub fn check_wraps(options: &Options, modules: &[&Module]) -> Result<()> {
    let textures = || {
        let variables = modules.iter().flat_map(|&m| m.variables.handles().map(move |variable| (m, variable)));
        variables.filter(|&(m, it)| m[it].storage == Storage::Uniform && m.types.holds(m[it].ty, Holds::OPAQUE))
    };
    let Some((key, _)) = options.wraps.iter().find(|(key, _)| !textures().any(|(m, it)| is_called(m, it, key))) else {
        return Ok(());
    };
    let known: Vec<String> = textures().map(|(m, it)| crate::passes::interface::describe(m, it)).collect();
    let help = if known.is_empty() {
        "the module has none".to_owned()
    } else {
        format!("the module has {}", known.join(", "))
    };
    Err(Error::new(Code::BadOption, format!("there is no texture `{}`", key.escape_debug())).with_help(help))
}

impl Strip<'_> {
    /// The size of a layer, and the number of layers.
    pub fn size(&self, m: &mut Module, figures: &mut Figures) -> Value {
        if self.dimension != Dimension::Cube {
            return figures.read(m, self.texture, Origin::TextureSize, Type::VEC3);
        }
        let parts = [figures.read(m, self.texture, Origin::TextureSize, Type::VEC2), m.float(FACES)];
        m.construct(Type::VEC3, &parts)
    }

    /// The same as ints, for an int mip level.
    pub fn level_size(&self, m: &mut Module, figures: &mut Figures, level: Value) -> Value {
        let mut size = self.size(m, figures);
        if self.dimension == Dimension::Volume || m.bits(level) == Some(0) {
            size = shrunk(m, size, level);
        } else {
            let (layer, count) = (m.swizzle(size, 0..2), m.part(size, 2));
            let parts = [shrunk(m, layer, level), count];
            size = m.construct(Type::VEC3, &parts);
        }
        m.convert(size, Scalar::Int)
    }

    /// Outside the texture it is zero, as on a robust device.
    pub fn fetch(&self, m: &mut Module, figures: &mut Figures, texel: Value) -> Value {
        let (corner, size) = (m.convert(texel, Scalar::Float), self.size(m, figures));
        let centre = m.with_float(Op::Add, corner, 0.5);
        let (at, layer) = (m.swizzle(centre, 0..2), m.part(corner, 2));
        let (found, nothing) = (self.tap(m, at, layer, size), m.zero(Type::VEC4));
        let is_inside = is_within(m, centre, size);
        m.select(is_inside, found, nothing)
    }

    /// `at` ends in a layer, or in a volume's third coordinate. `offset` is in texels.
    pub fn sample(
        &self,
        m: &mut Module,
        figures: &mut Figures,
        samplers: &mut Samplers,
        mut at: Value,
        offset: Option<Value>,
    ) -> Value {
        if let Some(offset) = offset {
            let (texels, size) = (m.convert(offset, Scalar::Float), self.size(m, figures));
            let size = m.swizzle(size, 0..m.ty(offset).width());
            let step = m.binary(Op::Div, texels, size);
            at = super::displaced(m, at, step);
        }
        let (variable, element) = element_of(m, self.texture);
        let [of_layer, of_volume] = samplers.entry((variable, element)).or_default();
        let own = |m: &mut Module| Strip {
            texture: element.map_or(m[variable].place, |it| m.part(m[variable].place, it)),
            ..*self
        };
        let name = |m: &mut Module, suffix: &str| match m[variable].name {
            name if name.is_empty() => m.name(["strip", suffix].concat()),
            name => m.suffixed(name, suffix),
        };
        let of_layer = *of_layer.get_or_insert_with(|| {
            let name = name(m, "_layer");
            m.new_function(name, [("at", Type::VEC3)], |m, [at]| own(m).in_layer(m, figures, at))
        });
        if self.dimension != Dimension::Volume {
            return m.call(of_layer, &[at]);
        }
        let of_volume = *of_volume.get_or_insert_with(|| {
            let name = name(m, "_volume");
            m.new_function(name, [("at", Type::VEC3)], |m, [at]| own(m).between_layers(m, figures, of_layer, at))
        });
        m.call(of_volume, &[at])
    }

    /// `at` is in texels of the layer.
    fn tap(&self, m: &mut Module, at: Value, layer: Value, size: Value) -> Value {
        let [x, y, height] = [(at, 0), (at, 1), (size, 1)].map(|(vector, index)| m.part(vector, index));
        let top = m.binary(Op::Mul, layer, height);
        let y = m.binary(Op::Add, y, top);
        let at = m.construct(Type::VEC2, &[x, y]);
        tap(m, self.profile, self.texture, at, |m| {
            let (width, count) = (m.part(size, 0), m.part(size, 2));
            let whole = m.binary(Op::Mul, height, count);
            m.construct(Type::VEC2, &[width, whole])
        })
    }

    fn in_layer(&self, m: &mut Module, figures: &mut Figures, at: Value) -> Value {
        let size = self.size(m, figures);
        let (mut uv, mut layer, extent) = (m.swizzle(at, 0..2), m.part(at, 2), m.swizzle(size, 0..2));
        if self.dimension == Dimension::Volume && self.wrap != Wrap::Clamp {
            let count = m.part(size, 2);
            let middle = m.with_float(Op::Add, layer, 0.5);
            let within = m.binary(Op::Mod, middle, count);
            layer = m.unary(Op::Math(Math::Floor), within);
        } else if !self.dimension.is_cube() {
            let count = m.part(size, 2);
            layer = nearest_layer(m, layer, count);
        }
        layer = m.named("layer", layer);
        if self.wrap != Wrap::Clamp {
            uv = m.unary(Op::Math(Math::Fract), uv);
        }
        let mut wanted = m.binary(Op::Mul, uv, extent);
        if self.wrap == Wrap::Repeat {
            wanted = m.named("wanted", wanted);
        }
        let operands = [wanted, m.repeated(Type::VEC2, 0.5f32.to_bits()), m.with_float(Op::Sub, extent, 0.5)];
        let near = m.build(Op::Math(Math::Clamp), Type::VEC2, &operands);
        let near = m.named("texel", near);
        if self.wrap != Wrap::Repeat {
            return self.tap(m, near, layer, size);
        }
        // Within half a texel of an edge, the filter would reach the opposite one.
        let (far, past) = (m.binary(Op::Sub, extent, near), m.binary(Op::Sub, wanted, near));
        let weights = m.unary(Op::Math(Math::Abs), past);
        let (far, weights) = (m.named("opposite", far), m.named("weights", weights));
        let [upper, lower] = [(near, "row"), (far, "opposite_row")].map(|(row, name)| {
            let [left, right] = [near, far].map(|column| {
                let parts = [m.part(column, 0), m.part(row, 1)];
                let at = m.construct(Type::VEC2, &parts);
                self.tap(m, at, layer, size)
            });
            let operands = [left, right, m.part(weights, 0)];
            let blend = m.build(Op::Math(Math::Mix), Type::VEC4, &operands);
            m.named(name, blend)
        });
        let operands = [upper, lower, m.part(weights, 1)];
        m.build(Op::Math(Math::Mix), Type::VEC4, &operands)
    }

    fn between_layers(&self, m: &mut Module, figures: &mut Figures, of_layer: FunctionId, at: Value) -> Value {
        let size = self.size(m, figures);
        let (uv, w, count) = (m.swizzle(at, 0..2), m.part(at, 2), m.part(size, 2));
        let depth = m.binary(Op::Mul, w, count);
        let in_layer = |m: &mut Module, layer: Value| {
            let at = m.construct(Type::VEC3, &[uv, layer]);
            m.call(of_layer, &[at])
        };
        if self.wrap == Wrap::Tile {
            let layer = m.unary(Op::Math(Math::Floor), depth);
            return in_layer(m, layer);
        }
        let depth = m.with_float(Op::Sub, depth, 0.5);
        let depth = m.named("depth", depth);
        let front = m.unary(Op::Math(Math::Floor), depth);
        let front = m.named("front", front);
        let back = m.with_float(Op::Add, front, 1.0);
        let operands = [in_layer(m, front), in_layer(m, back), m.binary(Op::Sub, depth, front)];
        m.build(Op::Math(Math::Mix), Type::VEC4, &operands)
    }
}

/// Rounded, and clamped to one of `count`.
pub fn nearest_layer(m: &mut Module, layer: Value, count: Value) -> Value {
    let above = m.with_float(Op::Add, layer, 0.5);
    let operands = [m.unary(Op::Math(Math::Floor), above), m.float(0.0), m.with_float(Op::Sub, count, 1.0)];
    m.build(Op::Math(Math::Clamp), Type::FLOAT, &operands)
}
