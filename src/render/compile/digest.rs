//! For tests: runs either stage, and sums all its outputs where a picture shows only one colour.

use super::draft::{Reg, scalar};
use super::expressions::Span;
use super::{Compiler, compile_ending};
use crate::diagnostic::Result;
use crate::ir::{BuiltIn, Kind, Module, Origin, Scalar, Storage, Type, Types};
use crate::render::Bindings;
use crate::render::bind::fields;
use crate::render::machine::paint;

/// Where an output vector goes.
#[derive(Clone, Copy)]
pub enum Destination {
    Location(u32),
    Position,
    PointSize,
    ClipDistance(u32),
}

impl Destination {
    /// What a number adds to the digest. It is the same for an integer and a float, and nothing for padding.
    pub fn term(self, component: u32, number: f64) -> u32 {
        self.weight(component).wrapping_mul((number * 256.0) as i64 as u32)
    }

    fn weight(self, component: u32) -> u32 {
        let index = match self {
            Destination::Position => 0,
            Destination::PointSize => 1,
            Destination::Location(location) => 2 + location,
            Destination::ClipDistance(index) => 1000 + index,
        };
        0x9E37_79B1u32.wrapping_pow(1 + 4 * index + component)
    }
}

impl Bindings {
    /// One sum for each pixel, or for each vertex: its column is the vertex index, and its row plus the base
    /// instance the instance index.
    pub(crate) fn digest(&self, module: &Module) -> Result<Vec<u32>> {
        let program = compile_ending(module, self, &|compiler, returned| compiler.digest(returned))?;
        let bytes = paint(&program, &self.texels, self.canvas)?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
    }
}

impl Compiler<'_> {
    fn digest(&mut self, returned: Span) -> Result<Reg> {
        let (module, mut sum) = (self.module, Reg::ZERO);
        for (component, at) in (0..).zip(returned.range()) {
            sum = self.add_term(sum, self.scalars[at], Type::FLOAT, Destination::Location(0).weight(component));
        }
        for &global in module.globals.iter().filter(|&&global| module[global].storage == Storage::Output) {
            let start = self.variable(global)?.start;
            for field in fields(module, global) {
                let mut row = field.first;
                for (location, vector) in (field.location..).zip(vectors(&module.types, field.ty)) {
                    let destination = match field.decorations.built_in {
                        Some(BuiltIn::Position) => Destination::Position,
                        Some(BuiltIn::PointSize) => Destination::PointSize,
                        built_in
                            if built_in == Some(BuiltIn::ClipDistance)
                                || *module.origin(global) == Origin::ClipDistance =>
                        {
                            Destination::ClipDistance(location - field.location)
                        }
                        _ => Destination::Location(location),
                    };
                    for component in (field.decorations.component..).take(vector.width() as usize) {
                        let number = self.memory.load(&mut self.draft, start.plus(row));
                        sum = self.add_term(sum, number, vector, destination.weight(component));
                        row += 1;
                    }
                }
            }
        }
        Ok(sum)
    }

    fn add_term(&mut self, sum: Reg, number: Reg, ty: Type, weight: u32) -> Reg {
        let whole = match ty.scalar() {
            Some(Scalar::Float) => scalar!(self.draft, |number: f32| (number * 256.0) as i64 as u32),
            _ => scalar!(self.draft, |number: u32| number << 8),
        };
        let weight = Reg::of(weight);
        scalar!(self.draft, |sum: u32, whole: u32, weight: u32| sum.wrapping_add(whole.wrapping_mul(weight)))
    }
}

/// What each location of an output holds.
fn vectors(types: &Types, ty: Type) -> Vec<Type> {
    match types.kind(ty) {
        Kind::Vector(..) => vec![ty],
        _ => (0..).map_while(|index| types.part(ty, index)).flat_map(|part| vectors(types, part)).collect(),
    }
}
