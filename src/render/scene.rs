//! What the caller asks to have drawn.

use super::Texture;
use super::machine::Canvas;

/// The size of a picture, and the values of the shader's inputs.
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene {
    pub(super) canvas: Canvas,
    pub(super) inputs: Vec<(String, Input)>,
}

impl Scene {
    /// The greatest width or height of a picture or a texture.
    pub const MAX_SIDE: u32 = 8192;
    /// The default of [`Scene::max_steps`].
    pub const DEFAULT_MAX_STEPS: u64 = 20_000_000;

    /// A picture of this many pixels, with no input set.
    pub fn new(width: u32, height: u32) -> Self {
        Scene { canvas: Canvas { width, height, max_steps: Self::DEFAULT_MAX_STEPS, threads: 1 }, inputs: Vec::new() }
    }

    /// Sets a uniform, a storage buffer, a texture or a stage input, or a part of one. A later value overrides an earlier one.
    ///
    /// `name` is that of a variable or of a block's member, and may go on as a path: `lamps[1].tint`.
    pub fn set(mut self, name: impl Into<String>, value: impl Into<Input>) -> Self {
        self.inputs.push((name.into(), value.into()));
        self
    }

    /// Sets how many scalar operations one tile of 8x8 pixels may take before the draw fails.
    pub fn max_steps(mut self, steps: u64) -> Self {
        self.canvas.max_steps = steps;
        self
    }

    /// Sets how many threads draw, the caller's included. The default is 1. The picture does not depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.canvas.threads = threads;
        self
    }
}

/// The value of an input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A float, or an integer if it is whole. 0 and 1 also serve as booleans.
    Number(f64),
    /// A boolean.
    Bool(bool),
    /// A vector's components, a matrix's columns, an array's elements, or the layers or faces of a texture.
    /// A run-time array is as long as its list, and a cube array has six faces for each cube.
    List(Vec<Input>),
    /// Members of a struct, a block or a storage buffer, by name.
    Members(Vec<(String, Input)>),
    /// All the scalars of a value of any shape, in order. A matrix goes column by column.
    Flat(Vec<Input>),
    /// A 1D or 2D texture, a subpass input, or one layer or face of another kind.
    Texture(Texture),
}

macro_rules! from_numbers {
    ($($number:ty),*) => {$(
        impl From<$number> for Input {
            fn from(number: $number) -> Self {
                Input::Number(number.into())
            }
        }
    )*};
}

from_numbers!(f32, f64, i32, u32);

impl From<bool> for Input {
    fn from(value: bool) -> Self {
        Input::Bool(value)
    }
}

impl From<Texture> for Input {
    fn from(texture: Texture) -> Self {
        Input::Texture(texture)
    }
}

impl<T: Into<Input>, const N: usize> From<[T; N]> for Input {
    fn from(items: [T; N]) -> Self {
        Input::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<Input>> From<Vec<T>> for Input {
    fn from(items: Vec<T>) -> Self {
        Input::List(items.into_iter().map(Into::into).collect())
    }
}
