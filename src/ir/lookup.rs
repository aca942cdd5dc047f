//! Texture operations.

use super::{Value, Values};

/// A texture operation. Its operands are the texture, the coordinate (not for a query), the depth reference if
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
    /// One channel of the four texels that a linear filter would blend.
    Gather(Channel),
    /// The int number of mip levels.
    Levels,
}

impl Access {
    /// Whether it asks about the texture, and reads no texel.
    pub fn is_query(self) -> bool {
        matches!(self, Access::Size | Access::Levels)
    }

    pub fn uses_sampler(self) -> bool {
        matches!(self, Access::Sample | Access::Gather(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    Red,
    Green,
    Blue,
    Alpha,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// No operand.
    Implicit,
    Bias,
    Explicit,
    /// Two operands.
    Gradient,
    /// No operand: the top level, or the only one that the texture has.
    Only,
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
    /// With no comparison and no offset.
    pub fn plain(access: Access, level: Level) -> Lookup {
        Lookup { access, level, compare: false, offset: false }
    }

    pub fn split(self, operands: &[Value]) -> LookupOperands {
        let mut rest = operands[1..].iter().copied();
        let mut take = |present: bool| if present { rest.next() } else { None };
        LookupOperands {
            texture: operands[0],
            coordinate: take(!self.access.is_query()),
            reference: take(self.compare),
            level: take(!matches!(self.level, Level::Implicit | Level::Only)),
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
