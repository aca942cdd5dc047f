//! Checks a scene's value against an input's type, and lists its scalars.

use std::fmt::Write;

use super::{Feed, leaves, names, parts};
use crate::diagnostic::Result;
use crate::ir::{Dimension, Kind, Module, Scalar, Type};
use crate::render::texture::Texels;
use crate::render::{Input, Texture};
use crate::{Code, Error};

pub struct Filling<'a> {
    pub module: &'a Module,
    pub texels: &'a mut Texels,
    /// Those of the whole variable.
    pub scalars: &'a mut [Option<Feed>],
    /// The part that is being filled, for messages.
    pub path: String,
}

impl Filling<'_> {
    /// Fills the part of type `ty` whose first scalar has the index `first`.
    pub fn assign(&mut self, first: usize, ty: Type, value: &Input) -> Result<()> {
        let types = &self.module.types;
        let stem = self.path.len();
        match (types.kind(ty), value) {
            (Kind::Image(image), _) => {
                let handle = self.texture(ty, image.dimension, value)?;
                self.put(first, Feed::Texture(handle));
            }
            (Kind::Vector(scalar, 1), Input::Number(_) | Input::Bool(_)) => {
                let word = word(scalar, value).ok_or_else(|| self.mismatch(ty, value))?;
                self.put(first, Feed::Number(scalar, word));
            }
            (_, Input::Flat(items)) if items.len() == types.summary(ty).slots as usize => {
                for ((index, leaf), item) in (first..).zip(leaves(types, ty)).zip(items) {
                    self.assign(index, leaf, item)?;
                }
            }
            (Kind::Struct(_), Input::Members(members)) => {
                for (name, item) in members {
                    let (offset, member) = names::member(self.module, ty, &self.path, name)?;
                    self.path.extend([".", name]);
                    self.assign(first + offset, member, item)?;
                    self.path.truncate(stem);
                }
            }
            (Kind::Vector(_, count @ 2..) | Kind::Matrix(count, _) | Kind::Array(_, count), Input::List(items))
                if items.len() == count as usize =>
            {
                for (index, ((offset, part), item)) in parts(types, ty).zip(items).enumerate() {
                    // Writing to a string cannot fail.
                    let _ = write!(self.path, "[{index}]");
                    self.assign(first + offset, part, item)?;
                    self.path.truncate(stem);
                }
            }
            _ => return Err(self.mismatch(ty, value)),
        }
        Ok(())
    }

    fn put(&mut self, index: usize, feed: Feed) {
        if let Some(scalar) = self.scalars.get_mut(index) {
            *scalar = Some(feed);
        }
    }

    fn texture(&mut self, ty: Type, dimension: Dimension, value: &Input) -> Result<u32> {
        let items = match (dimension, value) {
            (Dimension::Flat, Input::List(_)) => &[][..],
            (_, Input::List(items) | Input::Flat(items)) => items,
            (Dimension::Flat, one) => std::slice::from_ref(one),
            _ => &[],
        };
        let layers: Vec<&Texture> =
            items.iter().filter_map(|item| if let Input::Texture(layer) = item { Some(layer) } else { None }).collect();
        let needed = match dimension {
            Dimension::Flat => 1,
            Dimension::Cube => 6,
            _ => items.len().max(1),
        };
        if items.len() != needed || layers.len() != needed {
            return Err(self.mismatch(ty, value));
        }
        let (width, height) = layers[0].size();
        let (problem, help) = match layers.iter().map(|layer| layer.size()).find(|&size| size != (width, height)) {
            Some((x, y)) => (format!("pictures of {width}x{height} and {x}x{y}"), "give them all the same size"),
            None if dimension == Dimension::Cube && width != height => {
                (format!("faces of {width}x{height}"), "make the faces of a cube square")
            }
            None => return self.texels.add(&layers),
        };
        Err(Error::new(Code::BadOption, format!("`{}` has {problem}", self.path)).with_help(help))
    }

    fn mismatch(&self, ty: Type, value: &Input) -> Error {
        let types = &self.module.types;
        let wanted = match types.kind(ty) {
            Kind::Vector(Scalar::Float, 1) => "a number that fits a 32-bit float".to_owned(),
            Kind::Vector(Scalar::Int, 1) => format!("a whole number from {} to {}", i32::MIN, i32::MAX),
            Kind::Vector(Scalar::Uint, 1) => format!("a whole number from 0 to {}", u32::MAX),
            Kind::Vector(_, 1) => "true or false".to_owned(),
            Kind::Image(image) => match image.dimension {
                Dimension::Flat => "a picture".to_owned(),
                Dimension::Cube => "a list of 6 pictures (+X, -X, +Y, -Y, +Z, -Z)".to_owned(),
                _ => "a list of pictures, one for each layer".to_owned(),
            },
            Kind::Sampler | Kind::Void => "nothing (every sampler is linear and clamped)".to_owned(),
            Kind::RuntimeArray(_) => "a list".to_owned(),
            _ if matches!(value, Input::Flat(_)) => values(types.summary(ty).slots as usize),
            Kind::Vector(_, count) | Kind::Array(_, count) => format!("a list of {}", values(count as usize)),
            Kind::Matrix(columns, rows) => format!("a list of {columns} columns, each a list of {rows} numbers"),
            Kind::Struct(_) => "an object with its members".to_owned(),
        };
        let given = match value {
            Input::Number(number) if number.abs() < 1e16 => number.to_string(),
            Input::Number(number) => format!("{number:e}"),
            Input::Bool(truth) => truth.to_string(),
            Input::List(items) => format!("a list of {}", values(items.len())),
            Input::Flat(items) => values(items.len()),
            Input::Members(_) => "an object".to_owned(),
            Input::Texture(_) => "a picture".to_owned(),
        };
        let help = match ty.data_type() {
            Some(data_type) => format!("the shader declares it as `{data_type}`"),
            None => "give it the shape that the shader declares".to_owned(),
        };
        Error::new(Code::BadOption, format!("`{}` takes {wanted}, but was given {given}", self.path)).with_help(help)
    }
}

fn values(count: usize) -> String {
    if count == 1 { "1 value".to_owned() } else { format!("{count} values") }
}

fn word(scalar: Scalar, value: &Input) -> Option<u32> {
    let number = match *value {
        Input::Number(number) => number,
        // A block cannot hold a bool, so compilers store one as an integer.
        Input::Bool(truth) if scalar != Scalar::Float => truth.into(),
        _ => return None,
    };
    match scalar {
        Scalar::Float => ((number as f32).is_finite() == number.is_finite()).then(|| (number as f32).to_bits()),
        Scalar::Int => (f64::from(number as i32) == number).then(|| (number as i32).cast_unsigned()),
        Scalar::Uint => (f64::from(number as u32) == number).then_some(number as u32),
        Scalar::Bool => (number == 0.0 || number == 1.0).then_some(number as u32),
    }
}
