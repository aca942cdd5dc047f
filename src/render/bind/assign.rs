//! Checks a scene's value against an input's type, and lists its scalars.

use std::fmt::Write;
use std::ops::RangeInclusive;

use half::f16;

use super::values::Values;
use super::{Feed, leaves, names, parts};
use crate::diagnostic::Result;
use crate::ir::{Dimension, Kind, Module, Scalar, Type, Types};
use crate::render::table::Texels;
use crate::render::{Input, Texture};
use crate::{Code, Error};

pub struct Filling<'a> {
    pub module: &'a Module,
    pub texels: &'a mut Texels,
    /// Those of the whole variable, or of a run-time array in it.
    pub values: &'a mut Values,
    /// The part that is being filled, for messages.
    pub path: String,
    /// The size of the picture that is drawn.
    pub picture: [u32; 2],
}

impl Filling<'_> {
    /// Fills the part of type `ty` whose first scalar has the index `first`.
    pub fn assign(&mut self, first: usize, ty: Type, value: &Input) -> Result<()> {
        let types = &self.module.types;
        if let (Input::Flat(items), Some(element)) = (value, runtime_element(types, ty)) {
            let [whole, each] = [ty, element].map(|ty| types.summary(ty).slots as usize);
            let split = items.split_at_checked(whole - each).filter(|(_, rest)| rest.len().is_multiple_of(each));
            let (fixed, rest) = split.ok_or_else(|| self.mismatch(first, ty, value))?;
            self.assign_flat(first, ty, fixed)?;
            return self.array(first + fixed.len(), element, rest.len() / each, |array, _, start| {
                array.assign_flat(start, element, &rest[start..][..each])
            });
        }
        let stem = self.path.len();
        match (types.kind(ty), value) {
            (Kind::Image(image), _) => {
                let handle = self.texture(first, ty, image.dimension, value)?;
                self.put(first, Feed::Handle(handle));
            }
            (Kind::Array(..), Input::Repeat(items)) if !items.is_empty() => {
                self.assign_parts(first, ty, items.iter().cycle())?;
            }
            (Kind::Vector(scalar, 1), Input::Number(_) | Input::Bool(_)) => {
                let word = word(scalar, self.values.bits(self.module, first), value);
                self.put(first, Feed::Number(scalar, word.ok_or_else(|| self.mismatch(first, ty, value))?));
            }
            (Kind::RuntimeArray(element), Input::List(items)) => {
                self.array(first, element, items.len(), |array, index, start| {
                    let _ = write!(array.path, "[{index}]");
                    array.assign(start, element, &items[index])
                })?;
            }
            (_, Input::Flat(items)) if items.len() == types.summary(ty).slots as usize => {
                self.assign_flat(first, ty, items)?;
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
                self.assign_parts(first, ty, items.iter())?;
            }
            _ => return Err(self.mismatch(first, ty, value)),
        }
        Ok(())
    }

    fn assign_parts<'i>(&mut self, first: usize, ty: Type, items: impl Iterator<Item = &'i Input>) -> Result<()> {
        let stem = self.path.len();
        for (index, ((offset, part), item)) in parts(&self.module.types, ty).zip(items).enumerate() {
            // Writing to a string cannot fail.
            let _ = write!(self.path, "[{index}]");
            self.assign(first + offset, part, item)?;
            self.path.truncate(stem);
        }
        Ok(())
    }

    fn assign_flat(&mut self, first: usize, ty: Type, items: &[Input]) -> Result<()> {
        let mut scalars = (first..).zip(leaves(&self.module.types, ty)).zip(items);
        scalars.try_for_each(|((index, leaf), item)| self.assign(index, leaf, item))
    }

    /// Replaces a run-time array. `fill` is given each element's index, and that of its first scalar.
    fn array(
        &mut self,
        first: usize,
        element: Type,
        length: usize,
        fill: impl Fn(&mut Filling, usize, usize) -> Result<()>,
    ) -> Result<()> {
        self.values.arrays.remove(&first);
        let (module, values) = (self.module, self.values.array(self.module, first, length)?);
        let mut array = Filling { module, texels: self.texels, values, path: self.path.clone(), picture: self.picture };
        (0..length).try_for_each(|index| {
            array.path.truncate(self.path.len());
            fill(&mut array, index, index * module.types.summary(element).slots as usize)
        })
    }

    fn put(&mut self, index: usize, feed: Feed) {
        if let Some(scalar) = self.values.scalars.get_mut(index) {
            *scalar = Some(feed);
        }
    }

    fn texture(&mut self, first: usize, ty: Type, dimension: Dimension, value: &Input) -> Result<u32> {
        let alone = if let Input::Flat(items) = value { &items[..] } else { std::slice::from_ref(value) };
        if let &[Input::Pattern(pattern)] = alone {
            return self.texels.add_pattern(pattern, dimension, self.picture);
        }
        let is_one_picture = matches!(dimension, Dimension::Line | Dimension::Flat | Dimension::Attachment);
        let items = match (is_one_picture, value) {
            (true, Input::List(_)) => &[][..],
            (_, Input::List(items) | Input::Flat(items)) => items,
            (true, one) => std::slice::from_ref(one),
            _ => &[],
        };
        let layers: Vec<&Texture> =
            items.iter().filter_map(|item| if let Input::Texture(layer) = item { Some(layer) } else { None }).collect();
        let needed = match dimension {
            Dimension::Line | Dimension::Flat | Dimension::Attachment => 1,
            Dimension::Cube => 6,
            Dimension::LayeredCube => items.len().max(1).next_multiple_of(6),
            Dimension::LayeredLine | Dimension::Layered | Dimension::Volume => items.len().max(1),
        };
        if items.len() != needed || layers.len() != needed {
            return Err(self.mismatch(first, ty, value));
        }
        let (width, height) = layers[0].size();
        let (problem, help) = match layers.iter().map(|layer| layer.size()).find(|&size| size != (width, height)) {
            Some((x, y)) => (format!("pictures of {width}x{height} and {x}x{y}"), "give them all the same size"),
            None if dimension.is_cube() && width != height => {
                (format!("faces of {width}x{height}"), "make the faces of a cube square")
            }
            None if matches!(dimension, Dimension::Line | Dimension::LayeredLine) && height != 1 => {
                (format!("a picture of {width}x{height}"), "make the pictures of a 1D texture one pixel high")
            }
            None => return self.texels.add(&layers),
        };
        Err(Error::new(Code::BadOption, format!("`{}` has {problem}", self.path)).with_help(help))
    }

    fn mismatch(&self, first: usize, ty: Type, value: &Input) -> Error {
        let (types, bits) = (&self.module.types, self.values.bits(self.module, first));
        let wanted = match types.kind(ty) {
            Kind::Vector(Scalar::Float, 1) => format!("a number that fits a {bits}-bit float"),
            Kind::Vector(scalar @ (Scalar::Int | Scalar::Uint), 1) => {
                let (least, most) = integer_range(scalar, bits).into_inner();
                format!("a whole number from {least} to {most}")
            }
            Kind::Vector(_, 1) => "true or false".to_owned(),
            Kind::Image(image) => match image.dimension {
                Dimension::Line | Dimension::Flat | Dimension::Attachment => "a picture".to_owned(),
                Dimension::Cube => "a list of 6 pictures (+X, -X, +Y, -Y, +Z, -Z)".to_owned(),
                Dimension::LayeredCube => "a list of pictures, 6 for each cube (+X, -X, +Y, -Y, +Z, -Z)".to_owned(),
                Dimension::LayeredLine | Dimension::Layered | Dimension::Volume => {
                    "a list of pictures, one for each layer".to_owned()
                }
            },
            Kind::Sampler | Kind::Void => "nothing (its modes go under `$samplers`)".to_owned(),
            _ if matches!(value, Input::Flat(_)) => {
                let count = |ty: Type| types.summary(ty).slots as usize;
                match runtime_element(types, ty).map(|element| (count(ty) - count(element), count(element))) {
                    Some((0, each)) => format!("{} for each element", values(each)),
                    Some((fixed, each)) => format!("{}, then {each} for each element", values(fixed)),
                    None => values(count(ty)),
                }
            }
            Kind::RuntimeArray(_) => "a list of any length".to_owned(),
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
            Input::Pattern(_) => "a pattern".to_owned(),
            Input::Repeat(items) => format!("{} to repeat", values(items.len())),
        };
        let help = match ty.data_type().filter(|_| bits == 32) {
            Some(data_type) => format!("the shader declares it as `{data_type}`"),
            None => "give it the shape that the shader declares".to_owned(),
        };
        Error::new(Code::BadOption, format!("`{}` takes {wanted}, but was given {given}", self.path)).with_help(help)
    }
}

fn values(count: usize) -> String {
    if count == 1 { "1 value".to_owned() } else { format!("{count} values") }
}

/// The element of the run-time array that `ty` is or ends with.
fn runtime_element(types: &Types, ty: Type) -> Option<Type> {
    match types.kind(types.members(ty).last().map_or(ty, |member| member.ty)) {
        Kind::RuntimeArray(element) => Some(element),
        _ => None,
    }
}

fn integer_range(scalar: Scalar, bits: u32) -> RangeInclusive<i64> {
    let least = if scalar == Scalar::Int { -1 << (bits - 1) } else { 0 };
    least..=least + (1 << bits) - 1
}

/// A narrow number is widened to 32 bits.
fn word(scalar: Scalar, bits: u32, value: &Input) -> Option<u32> {
    let number = match *value {
        Input::Number(number) => number,
        // A block cannot hold a bool, so compilers store one as an integer.
        Input::Bool(truth) if scalar != Scalar::Float => truth.into(),
        _ => return None,
    };
    match scalar {
        Scalar::Float => {
            let rounded = if bits == 16 { f16::from_f32(number as f32).to_f32() } else { number as f32 };
            (rounded.is_finite() == number.is_finite()).then(|| rounded.to_bits())
        }
        Scalar::Int | Scalar::Uint => {
            let whole = number as i64;
            (whole as f64 == number && integer_range(scalar, bits).contains(&whole)).then_some(whole as u32)
        }
        Scalar::Bool => (number == 0.0 || number == 1.0).then_some(number as u32),
    }
}
