//! Expressions, stores and calls.

use rspirv::dr::Operand;
use rspirv::spirv::{Capability, GlslStd450Op as Glsl, Op, PackedVectorFormat, Word};

use super::{Assembler, Malformed, Result};
use crate::layout::Layout;
use crate::program::{Expr, FunctionId, Home, Node, VariableId, is_dot_product};
use crate::types::{Packing, Type};

/// A place whose indices have been computed.
enum Access {
    Register(VariableId, Vec<u32>),
    Memory(Option<Layout>, Word),
}

impl Assembler<'_> {
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Word> {
        let (op, literals) = match &expr.node {
            Node::Constant(words) => return Ok(self.constant(&expr.ty, words)),
            Node::Load(_) => {
                let access = self.access(expr)?;
                return self.load(&access, &expr.ty);
            }
            Node::Glsl(op) | Node::Pack(Packing { pack: op, .. }) => {
                let operands = self.values(&expr.operands)?;
                return self.extended(*op, &expr.ty, &operands);
            }
            Node::Unpack(packing) => {
                let operands = self.values(&expr.operands)?;
                let normalised = self.extended(packing.unpack, &expr.ty, &operands)?;
                return self.scaled_and_rounded(normalised, &expr.ty, packing.most());
            }
            Node::Length(buffer) => {
                let member = self.program.variables[*buffer].open_member().ok_or(Malformed)?;
                let (block, ty) = (self.pointer(*buffer), self.type_id(&expr.ty));
                return self.emit(Op::ArrayLength, ty, &[block], &[member]);
            }
            Node::Core(op) if is_dot_product(*op) => {
                self.allow_dot_product(&expr.operands[0].ty);
                let (operands, ty) = (self.values(&expr.operands)?, self.type_id(&expr.ty));
                let format =
                    expr.operands[0].ty.is_scalar().then_some(PackedVectorFormat::PackedVectorFormat4x8Bit.into());
                return self.emit_operands(*op, ty, operands.into_iter().map(Operand::IdRef).chain(format).collect());
            }
            Node::Lookup(lookup) => return self.lookup(lookup, expr),
            Node::Core(op) => (*op, &[][..]),
            Node::Extract(path) => (Op::CompositeExtract, &path[..]),
            Node::Insert(path) => (Op::CompositeInsert, &path[..]),
            Node::Shuffle(picks) => (Op::VectorShuffle, &picks[..]),
        };
        let (operands, ty) = (self.values(&expr.operands)?, self.type_id(&expr.ty));
        self.emit(op, ty, &operands, literals)
    }

    fn extended(&mut self, op: Glsl, ty: &Type, operands: &[Word]) -> Result<Word> {
        let ty = self.type_id(ty);
        Ok(self.builder.ext_inst(ty, None, self.glsl, op as u32, operands.iter().copied().map(Operand::IdRef))?)
    }

    /// A 255th is no exact float, so a normalised number is rounded to what it stands for at once.
    pub(super) fn scaled_and_rounded(&mut self, value: Word, ty: &Type, scale: f32) -> Result<Word> {
        let [scale, half] = [scale, 0.5].map(|number| self.constant(ty, &[number.to_bits(); 4][..ty.size()]));
        let type_id = self.type_id(ty);
        let scaled = self.emit(Op::FMul, type_id, &[value, scale], &[])?;
        let above = self.emit(Op::FAdd, type_id, &[scaled, half], &[])?;
        self.extended(Glsl::Floor, ty, &[above])
    }

    pub(super) fn values(&mut self, exprs: &[Expr]) -> Result<Vec<Word>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    pub(super) fn store(&mut self, place: &Expr, op: Option<Op>, value: &Expr) -> Result<()> {
        let (mut value, access) = (self.value(value)?, self.access(place)?);
        if let Some(op) = op {
            let (old, ty) = (self.load(&access, &place.ty)?, self.type_id(&place.ty));
            value = self.emit(op, ty, &[old, value], &[])?;
        }
        match access {
            Access::Memory(_, pointer) => self.builder.store(pointer, value, None, [])?,
            Access::Register(variable, path) => {
                if !path.is_empty() {
                    let whole = self.graph.registers[variable].ok_or(Malformed)?;
                    let ty = self.type_id(&self.program.variables[variable].ty);
                    value = self.emit(Op::CompositeInsert, ty, &[value, whole], &path)?;
                }
                self.graph.registers[variable] = Some(value);
            }
        }
        Ok(())
    }

    pub(super) fn call(&mut self, function: FunctionId, arguments: &[Expr], result: Option<VariableId>) -> Result<()> {
        let callee = &self.program.functions[function];
        let mut operands = vec![self.function_id(function)];
        for (&parameter, argument) in callee.parameters.iter().zip(arguments) {
            operands.push(match (self.program.variables[parameter].home, &argument.node) {
                (Home::Register, _) => self.value(argument)?,
                (_, Node::Load(_)) => match self.access(argument)? {
                    Access::Memory(_, pointer) => pointer,
                    Access::Register(..) => return Err(Malformed),
                },
                _ => return Err(Malformed),
            });
        }
        let ty = self.result_type(callee);
        let value = self.emit(Op::FunctionCall, ty, &operands, &[])?;
        if let Some(result) = result {
            self.graph.registers[result] = Some(value);
        }
        Ok(())
    }

    fn access(&mut self, place: &Expr) -> Result<Access> {
        let (Home::Memory(class) | Home::Pointer(class)) = self.program.variables[place.root()].home else {
            let path = place.operands.iter().map(Expr::literal).collect::<Option<_>>().ok_or(Malformed)?;
            return Ok(Access::Register(place.root(), path));
        };
        if place.ty.is_opaque() && place.operands.iter().any(|index| index.literal().is_none()) {
            self.require(Capability::SampledImageArrayDynamicIndexing);
        }
        let (mut pointer, layout) = (self.pointer(place.root()), self.program.variables[place.root()].layout);
        if !place.operands.is_empty() {
            let (indices, ty) = (self.values(&place.operands)?, self.pointer_type(class, layout, &place.ty));
            pointer = self.builder.access_chain(ty, None, pointer, indices)?;
        }
        Ok(Access::Memory(layout, pointer))
    }

    fn load(&mut self, access: &Access, ty: &Type) -> Result<Word> {
        match *access {
            Access::Register(variable, ref path) => {
                let (whole, ty) = (self.graph.registers[variable].ok_or(Malformed)?, self.type_id(ty));
                if path.is_empty() { Ok(whole) } else { self.emit(Op::CompositeExtract, ty, &[whole], path) }
            }
            Access::Memory(layout, pointer) => {
                let type_id = self.type_in(layout, ty);
                let value = self.emit(Op::Load, type_id, &[pointer], &[])?;
                if layout.is_some() { self.without_layout(layout, value, ty) } else { Ok(value) }
            }
        }
    }

    /// An aggregate from a buffer, as a value of the plain type.
    fn without_layout(&mut self, layout: Option<Layout>, value: Word, ty: &Type) -> Result<Word> {
        if !ty.is_aggregate() {
            return Ok(value);
        }
        let plain = self.type_id(ty);
        if self.program.style.minor_version >= 4 {
            return self.emit(Op::CopyLogical, plain, &[value], &[]);
        }
        let mut parts = Vec::new();
        for (index, part) in (0..).zip(ty.parts()) {
            let part_type = self.type_in(layout, &part);
            let extracted = self.emit(Op::CompositeExtract, part_type, &[value], &[index])?;
            parts.push(self.without_layout(layout, extracted, &part)?);
        }
        self.emit(Op::CompositeConstruct, plain, &parts, &[])
    }
}
