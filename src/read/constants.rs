//! Constants, with specialisation constants fixed and folded.

use rspirv::spirv;

use super::Reader;
use super::ids::Definition;
use super::stream::Instruction;
use crate::diagnostic::Result;
use crate::ir::*;
use crate::reflection::SpecConstant;
use crate::{Code, Error, Options};

impl Reader<'_> {
    #[inline]
    pub(super) fn plain_constant(&mut self, inst: Instruction) -> Result<Definition> {
        match (self.ty(inst.word(0)?)?, inst.operands) {
            (ty @ (Type::FLOAT | Type::INT | Type::UINT), &[_, _, bits]) => {
                Ok(Definition::Value(self.m.node(Op::Literal(bits), ty, &[])))
            }
            _ => Err(inst.wrong_types()),
        }
    }

    pub(super) fn constant(&mut self, inst: Instruction) -> Result<Definition> {
        use spirv::Op::*;
        let ([type_id, id], rest) = inst.split()?;
        let (ty, _) = self.value_type(type_id)?;
        if ty.scalar().is_none() && self.m.types.holds(ty, Holds::OPAQUE) {
            return Err(Error::unsupported("a texture or sampler that is not a variable"));
        }
        self.note_narrow_result(inst);
        let value = match (inst.op, rest) {
            (Constant | SpecConstant, &[bits]) if ty.width() == 1 && ty != Type::BOOL => {
                let value = self.scalar(inst, id, ty, self.narrow.widened(id, ty, bits))?;
                self.wrapped_like(id, value)
            }
            (ConstantTrue | SpecConstantTrue, []) if ty == Type::BOOL => self.scalar(inst, id, ty, 1)?,
            (ConstantFalse | SpecConstantFalse, []) if ty == Type::BOOL => self.scalar(inst, id, ty, 0)?,
            (ConstantNull, []) => self.m.zero(ty),
            (Undef, []) => return Ok(Definition::Unspecified(self.m.zero(ty))),
            (ConstantComposite | SpecConstantComposite, _) => self.construct(inst, ty, rest)?,
            (SpecConstantOp, &[opcode, ref operands @ ..]) => {
                let op =
                    spirv::Op::from_u32(opcode).ok_or_else(|| Error::invalid(format!("{opcode} is not an opcode")))?;
                self.narrow_operation(Instruction { op, ..inst }, id, ty, operands)?
            }
            (Constant | SpecConstant | ConstantTrue | SpecConstantTrue | ConstantFalse | SpecConstantFalse, _) => {
                return Err(inst.wrong_types());
            }
            _ => return Err(inst.unsupported()),
        };
        self.m.code.clear();
        if !self.m[value].constant {
            return Err(Error::unsupported("a constant that cannot be worked out before the shader runs"));
        }
        if ty.scalar().is_none() {
            self.name_value(id, value)?;
        }
        Ok(Definition::Value(value))
    }

    fn scalar(&mut self, inst: Instruction, id: u32, ty: Type, mut bits: u32) -> Result<Value> {
        let is_special =
            matches!(inst.op, spirv::Op::SpecConstant | spirv::Op::SpecConstantTrue | spirv::Op::SpecConstantFalse);
        if is_special
            && let notes = self.annotations(id)?
            && let (Some(spec_id), Some(data_type)) = (notes.spec_id, ty.data_type())
        {
            let name = self.m.given_name(notes.name);
            let mut constant = SpecConstant { id: spec_id, name, data_type, value: 0.0 };
            if let Some((key, text)) = self.options.specs.iter().rfind(|(key, _)| is_called(&constant, key)) {
                bits = parse(text, data_type.scalar).ok_or_else(|| {
                    let message = format!(
                        "the specialisation constant `{key}` has the type {data_type}, and `{text}` is not one"
                    );
                    Error::new(Code::BadOption, message)
                })?;
            }
            let value = self.m.literal(data_type.scalar, bits);
            constant.value = self.m.number(value).unwrap_or_default().clamp(f32::MIN.into(), f32::MAX.into());
            self.m.spec_constants.push(constant);
            return Ok(value);
        }
        Ok(self.m.node(Op::Literal(bits), ty, &[]))
    }
}

fn is_called(constant: &SpecConstant, key: &str) -> bool {
    constant.name.as_deref() == Some(key.trim()) || key.trim().parse() == Ok(constant.id)
}

fn parse(text: &str, scalar: Scalar) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    let integer = || match text.trim_end_matches('u') {
        hex if hex.starts_with("0x") => i64::from_str_radix(&hex[2..], 16).ok(),
        decimal => decimal.parse::<i64>().ok(),
    };
    let float = |text: &str| lexical_parse_float::FromLexical::from_lexical(text.as_bytes()).ok();
    match scalar {
        Scalar::Float => float(&text).or_else(|| float(text.trim_end_matches('f'))).map(f32::to_bits),
        Scalar::Int => i32::try_from(integer()?).ok().map(|number| number as u32),
        Scalar::Uint => u32::try_from(integer()?).ok(),
        Scalar::Bool => ["false", "0", "true", "1"].iter().position(|&word| word == text).map(|index| index as u32 / 2),
    }
}

/// Refuses a `--spec` that names a constant in none of the modules.
pub fn check_specs(options: &Options, modules: &[&Module]) -> Result<()> {
    let all = || modules.iter().flat_map(|m| &m.spec_constants);
    let Some((key, _)) = options.specs.iter().find(|(key, _)| !all().any(|constant| is_called(constant, key))) else {
        return Ok(());
    };
    let describe = |constant: &SpecConstant| match &constant.name {
        Some(name) => format!("`{}` (id {})", name.escape_debug(), constant.id),
        None => format!("id {}", constant.id),
    };
    let known: Vec<String> = all().map(describe).collect();
    let help = if known.is_empty() {
        "the module has none".to_owned()
    } else {
        format!("the module has {}", known.join(", "))
    };
    Err(Error::new(Code::BadOption, format!("there is no specialisation constant `{key}`")).with_help(help))
}
