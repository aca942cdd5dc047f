//! Reads consecutive words from the texture that holds a buffer.
//!
//! A texel is four words where the target has integer textures, and otherwise the four bytes of one.

use rustc_hash::FxHashMap;

use super::address::Address;
use crate::ir::Scalar::{Bool, Float, Int, Uint};
use crate::ir::*;
use crate::passes::interface::twin_variable;
use crate::passes::lower::textures::figures::Figures;
use crate::passes::lower::textures::tap;
use crate::targets::Profile;

const UVEC4: Type = Type::vector(Uint, 4);

pub struct Words<'a> {
    profile: &'a Profile,
    pub texture: VariableId,
    /// The function from a texel's number to the texel.
    texel_function: Option<FunctionId>,
    /// For each type, the function from a word's number to what starts there.
    functions: FxHashMap<Type, FunctionId>,
    /// Those that were fetched since control last branched or met.
    texels: FxHashMap<Address, Value>,
}

impl<'a> Words<'a> {
    pub fn new(m: &mut Module, profile: &'a Profile, buffer: VariableId) -> Self {
        let texel = if profile.modern_textures { Uint } else { Float };
        let ty = m.types.image(Image { dimension: Dimension::Flat, texel, shadow: false, combined: true });
        let texture = twin_variable(m, buffer, ty);
        m[texture].storage = Storage::Uniform;
        if m[texture].name.is_empty() {
            m[texture].name = m.types.name(m[buffer].ty);
        }
        Words { profile, texture, texel_function: None, functions: FxHashMap::default(), texels: FxHashMap::default() }
    }

    pub fn forget_texels(&mut self) {
        if !self.texels.is_empty() {
            self.texels = FxHashMap::default();
        }
    }

    /// A scalar or vector of 32-bit numbers, from the word that holds `address` on.
    pub fn read(&mut self, m: &mut Module, figures: &mut Figures, address: &Address, ty: Type) -> Value {
        if ty.is(Bool) {
            let words = self.read(m, figures, address, ty.with_scalar(Uint));
            return m.convert(words, Bool);
        }
        if !self.profile.modern_textures || !address.steps_by(16) {
            let (function, word) = (self.function(m, figures, ty), address.count(m, 4));
            return m.call(function, &[word]);
        }
        let words = m.each_component(ty.with_scalar(Uint), |m, index| {
            let word = address.moved(4 * index);
            let (within, function) = (word.bytes % 16, self.texel_function(m, figures));
            let texel = *self.texels.entry(word.moved(within.wrapping_neg())).or_insert_with_key(|start| {
                let number = start.count(m, 16);
                m.call(function, &[number])
            });
            m.part(texel, within / 4)
        });
        m.build(Op::Bitcast, ty, &[words])
    }

    fn name(&self, m: &mut Module, what: &str) -> Name {
        let stem = if m[self.texture].name.is_empty() { m.name("buffer") } else { m[self.texture].name };
        m.suffixed(stem, format_args!("_{what}"))
    }

    fn function(&mut self, m: &mut Module, figures: &mut Figures, ty: Type) -> FunctionId {
        if let Some(&known) = self.functions.get(&ty) {
            return known;
        }
        let inner =
            if ty.width() > 1 { self.function(m, figures, ty.with_width(1)) } else { self.texel_function(m, figures) };
        let name = self.name(m, ty.data_type().map_or("word", |data| data.name()));
        let function = m.new_function(name, [("word", Type::INT)], |m, [word]| {
            if ty.width() > 1 {
                return m.each_component(ty, |m, index| {
                    let word = m.with_literal(Op::Add, word, index);
                    m.call(inner, &[word])
                });
            }
            let bits = if self.profile.modern_textures {
                let (number, within) = (m.with_literal(Op::ShiftRight, word, 2), m.with_literal(Op::And, word, 3));
                let texel = m.call(inner, &[number]);
                m.index(texel, within)
            } else {
                let (texel, (decode, decoded)) = (
                    m.call(inner, &[word]),
                    if ty == Type::FLOAT { (Math::FloatOfBytes, ty) } else { (Math::PackUnorm4x8, Type::UINT) },
                );
                m.build(Op::Math(decode), decoded, &[texel])
            };
            m.build(Op::Bitcast, ty, &[bits])
        });
        *self.functions.entry(ty).or_insert(function)
    }

    fn texel_function(&mut self, m: &mut Module, figures: &mut Figures) -> FunctionId {
        if let Some(known) = self.texel_function {
            return known;
        }
        let (name, texture) = (self.name(m, "texel"), m[self.texture].place);
        let function = m.new_function(name, [("index", Type::INT)], |m, [index]| match self.profile.modern_textures {
            true => fetched(m, texture, index),
            false => {
                let size = figures.read(m, texture, Origin::TextureSize, Type::VEC2);
                sampled(m, self.profile, texture, size, index)
            }
        });
        *self.texel_function.insert(function)
    }
}

fn fetched(m: &mut Module, texture: Value, index: Value) -> Value {
    let (pair, top) = (Type::vector(Int, 2), m.int(0));
    let size = m.compute(Op::Texture(Lookup::plain(Access::Size, Level::Explicit)), pair, &[texture, top]);
    let width = m.part(size, 0);
    let width = m.named("width", width);
    let parts = [m.binary(Op::Modulo, index, width), m.binary(Op::Div, index, width)];
    let at = m.construct(pair, &parts);
    m.compute(Op::Texture(Lookup::plain(Access::Fetch, Level::Explicit)), UVEC4, &[texture, at, top])
}

fn sampled(m: &mut Module, profile: &Profile, texture: Value, size: Value, index: Value) -> Value {
    let width = m.part(size, 0);
    let whole_width = m.convert(width, Int);
    let row = m.binary(Op::Div, index, whole_width);
    let row = m.convert(row, Float);
    let row = m.named("row", row);
    let (index, before) = (m.convert(index, Float), m.binary(Op::Mul, row, width));
    let parts = [m.binary(Op::Sub, index, before), row];
    let corner = m.construct(Type::VEC2, &parts);
    let centre = m.with_float(Op::Add, corner, 0.5);
    tap(m, profile, texture, centre, |_| size)
}
