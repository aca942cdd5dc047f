//! The GLSL.std.450 instruction set.

use rspirv::spirv::GlslStd450Op as Glsl;

use super::Reader;
use super::ids::{Definition, InstructionSet};
use super::stream::Instruction;
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::Scalar::{Float, Int, Uint};
use crate::ir::*;

/// The function, and its number of operands, for instructions on floats of one width.
fn float_function(instruction: Glsl) -> Option<(Math, usize)> {
    macro_rules! table {
        ($($count:literal: $($name:ident $(= $function:ident)?),*;)*) => {
            match instruction {
                $($(Glsl::$name => Some((table!(@function $name $($function)?), $count)),)*)*
                _ => None,
            }
        };
        (@function $name:ident) => { Math::$name };
        (@function $name:ident $function:ident) => { Math::$function };
    }
    table! {
        1: Round, RoundEven, Trunc, FAbs = Abs, FSign = Sign, Floor, Ceil, Fract, Radians, Degrees, Sin, Cos, Tan, Asin,
            Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh, Exp, Log, Exp2, Log2, Sqrt, InverseSqrt, Normalize;
        2: Atan2, Pow, FMin = Min, FMax = Max, NMin = NanMin, NMax = NanMax, Step, Reflect;
        3: FClamp = Clamp, FMix = Mix, SmoothStep, FaceForward;
    }
}

/// The function, its number of operands, and the signedness that it works in.
fn integer_function(instruction: Glsl) -> Option<(Math, usize, Scalar)> {
    Some(match instruction {
        Glsl::SAbs => (Math::Abs, 1, Int),
        Glsl::SSign => (Math::Sign, 1, Int),
        Glsl::SMin => (Math::Min, 2, Int),
        Glsl::UMin => (Math::Min, 2, Uint),
        Glsl::SMax => (Math::Max, 2, Int),
        Glsl::UMax => (Math::Max, 2, Uint),
        Glsl::SClamp => (Math::Clamp, 3, Int),
        Glsl::UClamp => (Math::Clamp, 3, Uint),
        Glsl::FindILsb => (Math::FindLsb, 1, Int),
        Glsl::FindSMsb => (Math::FindMsbSigned, 1, Int),
        Glsl::FindUMsb => (Math::FindMsbUnsigned, 1, Int),
        _ => return None,
    })
}

/// The function, its operand's type and its result's type.
fn packing_function(instruction: Glsl) -> Option<(Math, Type, Type)> {
    Some(match instruction {
        Glsl::PackSnorm4x8 => (Math::PackSnorm4x8, Type::VEC4, Type::UINT),
        Glsl::PackUnorm4x8 => (Math::PackUnorm4x8, Type::VEC4, Type::UINT),
        Glsl::PackSnorm2x16 => (Math::PackSnorm2x16, Type::VEC2, Type::UINT),
        Glsl::PackUnorm2x16 => (Math::PackUnorm2x16, Type::VEC2, Type::UINT),
        Glsl::PackHalf2x16 => (Math::PackHalf2x16, Type::VEC2, Type::UINT),
        Glsl::UnpackSnorm4x8 => (Math::UnpackSnorm4x8, Type::UINT, Type::VEC4),
        Glsl::UnpackUnorm4x8 => (Math::UnpackUnorm4x8, Type::UINT, Type::VEC4),
        Glsl::UnpackSnorm2x16 => (Math::UnpackSnorm2x16, Type::UINT, Type::VEC2),
        Glsl::UnpackUnorm2x16 => (Math::UnpackUnorm2x16, Type::UINT, Type::VEC2),
        Glsl::UnpackHalf2x16 => (Math::UnpackHalf2x16, Type::UINT, Type::VEC2),
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn extended(
        &mut self,
        inst: Instruction,
        ty: Type,
        set: u32,
        number: u32,
        ids: &[u32],
    ) -> Result<Value> {
        if self.definition(set) != Definition::Instructions(InstructionSet::Glsl) {
            return Err(self.misused(set, "an instruction set"));
        }
        let instruction = Glsl::from_u32(number)
            .ok_or_else(|| Error::invalid(format!("GLSL.std.450 has no instruction {number}")))?;
        let takes = |count: usize| if ids.len() == count { Ok(()) } else { Err(inst.wrong_length()) };
        if let Some((function, count)) = float_function(instruction) {
            takes(count)?;
            self.on_floats(inst, Op::Math(function), ty, ids)
        } else if let Some((function, count, scalar)) = integer_function(instruction) {
            takes(count)?;
            self.on_integers(Op::Math(function), ty.with_scalar(scalar), ty, ids)
        } else if let Some((function, from, to)) = packing_function(instruction) {
            takes(1)?;
            let operand = self.shaped(ids[0], if from == Type::UINT { Uint } else { Float }, from)?;
            let result = self.m.build(Op::Math(function), to, &[operand]);
            Ok(self.reinterpreted(result, ty))
        } else {
            self.irregular(inst, instruction, ty, ids)
        }
    }

    fn irregular(&mut self, inst: Instruction, instruction: Glsl, ty: Type, ids: &[u32]) -> Result<Value> {
        match (instruction, ids) {
            (Glsl::Length, [_]) => self.float_of(inst, Math::Length, ids),
            (Glsl::Distance, [_, _]) => self.float_of(inst, Math::Distance, ids),
            (Glsl::Cross, [_, _]) if ty.width() == 3 => self.on_floats(inst, Op::Math(Math::Cross), ty, ids),
            (Glsl::Fma, &[a, b, c]) => self.chained(inst, ty, [Op::Mul, Op::Add], [a, b, c]),
            (Glsl::NClamp, &[x, low, high]) => {
                self.chained(inst, ty, [Op::Math(Math::NanMax), Op::Math(Math::NanMin)], [x, low, high])
            }
            (Glsl::Refract, &[incident, normal, ratio]) => {
                let operands = [
                    self.shaped(incident, Float, ty)?,
                    self.shaped(normal, Float, ty)?,
                    self.typed(ratio, Type::FLOAT)?,
                ];
                Ok(self.m.build(Op::Math(Math::Refract), self.m.ty(operands[0]), &operands))
            }
            (Glsl::Ldexp, &[x, exponent]) => {
                let (x, exponent) = (self.shaped(x, Float, ty)?, self.shaped(exponent, Int, ty)?);
                Ok(self.m.binary(Op::Math(Math::Ldexp), x, exponent))
            }
            (Glsl::Determinant | Glsl::MatrixInverse, &[matrix]) => {
                let matrix = self.value(matrix)?;
                self.m
                    .ty(matrix)
                    .dimensions()
                    .filter(|(columns, rows)| columns == rows)
                    .ok_or_else(|| inst.wrong_types())?;
                Ok(match instruction {
                    Glsl::Determinant => self.m.build(Op::Math(Math::Determinant), Type::FLOAT, &[matrix]),
                    _ => self.m.unary(Op::Math(Math::Inverse), matrix),
                })
            }
            (Glsl::Modf | Glsl::Frexp, &[x, pointer]) => {
                let second_type = self.pointer(pointer).map(|place| self.m.ty(place))?;
                let [first, second] = self.two_results(instruction == Glsl::Modf, x, ty, second_type)?;
                self.write(inst, pointer, second)?;
                Ok(first)
            }
            (Glsl::ModfStruct | Glsl::FrexpStruct, &[x]) => {
                let &[first, second] = self.m.types.members(ty) else { return Err(inst.wrong_types()) };
                let parts = self.two_results(instruction == Glsl::ModfStruct, x, first.ty, second.ty)?;
                let fits = parts.map(|part| self.m.ty(part)) == [first.ty, second.ty];
                if fits { Ok(self.m.construct(ty, &parts)) } else { Err(inst.wrong_types()) }
            }
            _ => Err(Error::unsupported(format_args!("the function {instruction:?} with these operands"))),
        }
    }

    /// `second(first(a, b), c)`.
    fn chained(&mut self, inst: Instruction, ty: Type, [first, second]: [Op; 2], [a, b, c]: [u32; 3]) -> Result<Value> {
        let (inner, c) = (self.on_floats(inst, first, ty, &[a, b])?, self.typed(c, ty)?);
        Ok(self.m.binary(second, inner, c))
    }

    /// The two results of `modf`, or else of `frexp`.
    fn two_results(&mut self, is_modf: bool, x: u32, ty: Type, second_type: Type) -> Result<[Value; 2]> {
        let x = self.shaped(x, Float, ty)?;
        if is_modf {
            let whole = self.m.unary(Op::Math(Math::Trunc), x);
            return Ok([self.m.binary(Op::Sub, x, whole), whole]);
        }
        let exponent = self.m.build(Op::Math(Math::Exponent), ty.with_scalar(Int), &[x]);
        Ok([self.m.unary(Op::Math(Math::Significand), x), self.reinterpreted(exponent, second_type)])
    }
}
