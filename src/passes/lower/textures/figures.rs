//! The uniforms through which the host tells what a target cannot ask of a texture.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::ir::*;
use crate::passes::interface::added_uniform;

/// A texture, which kind of figure, and of which element. Each texture's figures are declared in this order.
type Key = (VariableId, u8, Option<u32>);

pub struct Figures {
    uniforms: IndexMap<Key, VariableId, FxBuildHasher>,
    /// How many of them earlier passes have declared.
    declared: usize,
}

fn key(origin: &Origin) -> Option<Key> {
    match *origin {
        Origin::TextureSize(texture, element) => Some((texture, 0, element)),
        Origin::TextureLevels(texture, element) => Some((texture, 1, element)),
        Origin::BufferBytes(texture) => Some((texture, 2, None)),
        _ => None,
    }
}

/// The variable that a texture is, and which element of it.
pub fn element_of(m: &Module, texture: Value) -> (VariableId, Option<u32>) {
    let element = matches!(m.op(texture), Op::Index).then(|| m.bits(m.operand(texture, 1))).flatten();
    (m.root(texture).unwrap_or_default(), element)
}

impl Figures {
    pub fn new(m: &Module) -> Figures {
        let uniforms: IndexMap<_, _, _> = m.globals.iter().filter_map(|&it| Some((key(m.origin(it))?, it))).collect();
        Figures { declared: uniforms.len(), uniforms }
    }

    /// `ty` counts only the first time.
    pub fn uniform(&mut self, m: &mut Module, origin: Origin, ty: Type) -> VariableId {
        *self.uniforms.entry(key(&origin).unwrap_or_default()).or_insert_with(|| added_uniform(m, ty, origin))
    }

    pub fn read(
        &mut self,
        m: &mut Module,
        texture: Value,
        kind: fn(VariableId, Option<u32>) -> Origin,
        ty: Type,
    ) -> Value {
        let (variable, element) = element_of(m, texture);
        let uniform = self.uniform(m, kind(variable, element), ty);
        m.read(uniform)
    }

    /// Puts each uniform behind its texture.
    pub fn declare(self, m: &mut Module) {
        if self.uniforms.len() == self.declared {
            return;
        }
        let mut figures: SmallVec<[_; 8]> = self.uniforms.into_iter().collect();
        figures.sort_unstable();
        for &variable in &m.take_globals() {
            if key(m.origin(variable)).is_none() {
                m.globals.push(variable);
                let own = figures[figures.partition_point(|figure| figure.0.0 < variable)..].iter();
                own.take_while(|figure| figure.0.0 == variable).for_each(|figure| m.globals.push(figure.1));
            }
        }
    }
}
