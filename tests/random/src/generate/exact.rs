//! Builds expressions, and keeps their floats few enough in bits that nothing is ever rounded.

use rspirv::spirv::{GlslStd450Op as Glsl, Op};

use super::{Features, Generator};
use crate::program::{Expr, Extent, Home, Node, Stmt};
use crate::types::{FLOAT, INT, Kind, Type, UINT, Words};

/// What variables, arrays and structs hold. A sum of four products of these just fits in a float.
pub const STORED: Extent = Extent { magnitude: 3, fraction: 8 };

impl Extent {
    fn union(self, other: Extent) -> Extent {
        Extent { magnitude: self.magnitude.max(other.magnitude), fraction: self.fraction.max(other.fraction) }
    }

    fn times(self, other: Extent) -> Extent {
        Extent { magnitude: self.magnitude + other.magnitude, fraction: self.fraction + other.fraction }
    }

    fn doubled(self, times: u32) -> Extent {
        Extent { magnitude: self.magnitude + times, ..self }
    }

    fn is_exact(self) -> bool {
        self.magnitude + self.fraction <= f32::MANTISSA_DIGITS
    }

    fn of(value: f32) -> Extent {
        Extent {
            magnitude: (value.abs().ceil() as u32).next_power_of_two().ilog2(),
            fraction: (0..).take_while(|&bits| (value * 2f32.powi(bits)).fract() != 0.0).count() as u32,
        }
    }
}

pub fn constant(ty: &Type, words: Words) -> Expr {
    let floats = ty.kinds().into_iter().zip(&words).filter(|(kind, _)| *kind == Kind::Float);
    let extent = floats.map(|(_, &bits)| Extent::of(f32::from_bits(bits))).fold(Extent::default(), Extent::union);
    Expr { extent, ..Expr::new(ty.clone(), Node::Constant(words), Vec::new()) }
}

pub fn int(value: i32) -> Expr {
    Expr::splat(&INT, value as u32)
}

pub fn float(ty: &Type, value: f32) -> Expr {
    constant(ty, Words::from_elem(value.to_bits(), ty.size()))
}

pub fn core(op: Op, ty: &Type, operands: impl Into<Vec<Expr>>) -> Expr {
    operation(Node::Core(op), ty, operands.into())
}

pub fn glsl(op: Glsl, ty: &Type, operands: impl Into<Vec<Expr>>) -> Expr {
    operation(Node::Glsl(op), ty, operands.into())
}

/// A float scalar or vector times a power of two.
pub fn scaled(value: Expr, power: i32) -> Expr {
    let (ty, Extent { magnitude, fraction }) = (value.ty.clone(), value.extent);
    let extent =
        Extent { magnitude: magnitude.saturating_add_signed(power), fraction: fraction.saturating_add_signed(-power) };
    Expr { extent, ..core(Op::FMul, &ty, [value, float(&ty, 2f32.powi(power))]) }
}

/// The extent covers the steps on the way too, in whatever order a consumer takes them.
pub fn operation(node: Node, ty: &Type, operands: Vec<Expr>) -> Expr {
    let all = operands.iter().map(|operand| operand.extent).fold(Extent::default(), Extent::union);
    let product = || operands[0].extent.times(operands[1].extent);
    let extent = match node {
        _ if !ty.is_aggregate() && ty.kind() != Kind::Float => Extent::default(),
        Node::Core(Op::FAdd | Op::FSub | Op::DPdx | Op::DPdy) => all.doubled(1),
        Node::Core(Op::Fwidth) => all.doubled(2),
        Node::Core(Op::FMul | Op::VectorTimesScalar | Op::MatrixTimesScalar | Op::OuterProduct) => product(),
        Node::Core(Op::Dot | Op::VectorTimesMatrix | Op::MatrixTimesVector | Op::MatrixTimesMatrix) => {
            product().doubled(2)
        }
        // Divisors are 1, 2 or 4, of either sign.
        Node::Core(Op::FDiv) => Extent { fraction: all.fraction + 2, ..all },
        Node::Core(Op::FMod | Op::FRem) => Extent { magnitude: operands[1].extent.magnitude, ..all },
        // Only integers from -8 to 8 are converted.
        Node::Core(Op::ConvertSToF | Op::ConvertUToF) => Extent { magnitude: 3, fraction: 0 },
        Node::Core(Op::FConvert) => STORED,
        Node::Lookup(_) => Extent { magnitude: 8, fraction: 0 },
        Node::Glsl(Glsl::Cross) => product().doubled(1),
        Node::Glsl(Glsl::Determinant) => all.times(all).doubled(1),
        Node::Glsl(Glsl::Fma) => product().union(all).doubled(1),
        Node::Glsl(Glsl::FMix) => all.times(operands[2].extent).doubled(2),
        Node::Glsl(Glsl::Floor | Glsl::Ceil | Glsl::Trunc | Glsl::RoundEven) => Extent { fraction: 0, ..all },
        Node::Glsl(Glsl::Fract) => Extent { magnitude: 0, ..all },
        Node::Glsl(Glsl::FSign | Glsl::Step) => Extent::default(),
        Node::Glsl(Glsl::FClamp) => Extent { magnitude: operands[1].extent.union(operands[2].extent).magnitude, ..all },
        _ => all,
    };
    Expr { ty: ty.clone(), node, operands, extent }
}

impl Generator {
    /// The operation, with its operands cut down first if it could otherwise be rounded.
    pub(super) fn exactly(&mut self, node: Node, ty: &Type, operands: impl Into<Vec<Expr>>) -> Expr {
        let expr = operation(node, ty, operands.into());
        if expr.extent.is_exact() && !ty.is_aggregate() {
            return expr;
        }
        let operands = expr.operands.into_iter().map(|operand| self.fit(operand)).collect();
        operation(expr.node, ty, operands)
    }

    /// Something like the value that a variable can hold.
    pub(super) fn fit(&mut self, mut value: Expr) -> Expr {
        let ty = value.ty.clone();
        if value.extent.magnitude <= STORED.magnitude && value.extent.fraction <= STORED.fraction {
            return value;
        }
        if let Type::Matrix { columns, .. } = ty {
            let matrix = self.hold(value);
            let column = |index| self.fit(operation(Node::Extract(vec![index]), &ty.part(0), vec![matrix.clone()]));
            return core(Op::CompositeConstruct, &ty, (0..columns).map(column).collect::<Vec<_>>());
        }
        if value.extent.fraction > STORED.fraction {
            value = scaled(glsl(Glsl::Floor, &ty, [scaled(value, 6)]), -6);
        }
        match (value.extent.magnitude > STORED.magnitude, self.rng.u32(..4)) {
            (false, _) => value,
            (true, 0) => glsl(Glsl::FClamp, &ty, [value, float(&ty, -8.0), float(&ty, 8.0)]),
            (true, 1) => core(Op::FRem, &ty, [value, float(&ty, 8.0)]),
            (true, _) => core(Op::FMod, &ty, [value, float(&ty, 8.0)]),
        }
    }

    /// Computes the value now, whatever statements come before its use.
    pub(super) fn hold(&mut self, value: Expr) -> Expr {
        let register = self.add_variable("", value.ty.clone(), Home::Register);
        let held = Expr { extent: value.extent, ..self.load(register) };
        self.block.push(Stmt::Store(held.clone(), value));
        held
    }

    /// An int that differs whenever the scalar does.
    pub(super) fn scalar_as_int(&mut self, scalar: Expr) -> Expr {
        match scalar.ty.kind() {
            Kind::Int => scalar,
            Kind::Uint => core(Op::Bitcast, &INT, [scalar]),
            Kind::Int8 | Kind::Int16 => core(Op::SConvert, &INT, [scalar]),
            Kind::Uint8 | Kind::Uint16 => self.scalar_as_int(core(Op::UConvert, &UINT, [scalar])),
            Kind::Half => self.scalar_as_int(core(Op::FConvert, &FLOAT, [scalar])),
            Kind::Bool => core(Op::Select, &INT, [scalar, int(1), int(0)]),
            Kind::Float => {
                let power = scalar.extent.fraction as i32;
                core(Op::ConvertFToS, &INT, [if power == 0 { scalar } else { scaled(scalar, power) }])
            }
        }
    }

    /// An int from 0 to below `limit`. Vulkan drivers disagree on `OpSMod` of a negative number, so it gets none.
    pub(super) fn below(&self, value: Expr, limit: i32) -> Expr {
        if self.has(Features::BIT_OPERATIONS) {
            core(Op::SMod, &INT, [core(Op::BitwiseAnd, &INT, [value, int(i32::MAX)]), int(limit)])
        } else {
            glsl(Glsl::SAbs, &INT, [core(Op::SRem, &INT, [value, int(limit)])])
        }
    }

    /// A scalar that depends on the int.
    pub(super) fn int_as_scalar(&mut self, value: Expr, kind: Kind) -> Expr {
        match kind {
            Kind::Int => value,
            Kind::Uint => core(Op::Bitcast, &value.ty.with_kind(kind), [value]),
            Kind::Bool => core(Op::SLessThan, &value.ty.with_kind(kind), [self.below(value, 7), int(3)]),
            Kind::Float | Kind::Half => core(Op::ConvertSToF, &Type::Vector(kind, 1), [self.below(value, 7)]),
            _ => core(Op::SConvert, &value.ty.with_kind(kind), [value]),
        }
    }
}
