//! Texture operations.

use super::{Value, Values};

/// A texture operation. Its operands are the texture, the coordinate (not for `Size`), the depth reference if
/// `compare`, those of `level`, and the integer offset if `offset`. [`LookupOperands`] takes them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    pub access: Access,
    pub level: Level,
    pub compare: bool,
    pub offset: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// Filtered, with float coordinates from 0 to 1.
    Sample,
    /// Filtered, with float coordinates in pixels: an SkSL child.
    Eval,
    /// One texel, with int coordinates and an int `Explicit` level.
    Fetch,
    /// The int size of an int `Explicit` level.
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// No operand.
    Implicit,
    Bias,
    Explicit,
    /// Two operands.
    Gradient,
}

#[derive(Clone, Copy, Debug)]
pub struct LookupOperands {
    pub texture: Value,
    pub coordinate: Option<Value>,
    pub reference: Option<Value>,
    /// The bias, the level, or the gradient along x.
    pub level: Option<Value>,
    pub gradient_y: Option<Value>,
    pub offset: Option<Value>,
}

impl Lookup {
    pub fn split(self, operands: &[Value]) -> LookupOperands {
        let mut rest = operands[1..].iter().copied();
        let mut take = |present: bool| if present { rest.next() } else { None };
        LookupOperands {
            texture: operands[0],
            coordinate: take(self.access != Access::Size),
            reference: take(self.compare),
            level: take(self.level != Level::Implicit),
            gradient_y: take(self.level == Level::Gradient),
            offset: take(self.offset),
        }
    }

    /// Whether it looks at the neighbouring pixels.
    pub fn needs_derivatives(self) -> bool {
        self.access == Access::Sample && matches!(self.level, Level::Implicit | Level::Bias)
    }
}

impl LookupOperands {
    pub fn list(self) -> Values {
        let mut list = Values::new();
        let all = [Some(self.texture), self.coordinate, self.reference, self.level, self.gradient_y, self.offset];
        all.iter().flatten().for_each(|&operand| list.push(operand));
        list
    }
}
