//! Functions: their signatures, their bodies and calls to them.

use rspirv::spirv;

use super::Reader;
use super::blocks::End;
use super::ids::{Definition, InstructionSet};
use super::stream::{Instruction, Stream, endless_function};
use crate::Error;
use crate::diagnostic::Result;
use crate::ir::*;

/// Where a function stands in the module.
#[derive(Clone, Copy)]
pub struct Site {
    pub offset: u32,
    /// Present once something calls it.
    pub function: Option<FunctionId>,
}

impl<'a> Reader<'a> {
    /// The function with this id. Its body will be read later, if this is its first mention.
    pub(super) fn function(&mut self, id: u32) -> Result<FunctionId> {
        let Definition::Function(index) = self.definition(id) else { return Err(self.misused(id, "a function")) };
        let site = self.sites[index as usize];
        if let Some(known) = site.function {
            return Ok(known);
        }
        let signature = self.signature(id, site.offset).map_err(|error| error.at(site.offset))?;
        let function = self.m.functions.push(signature);
        self.sites[index as usize].function = Some(function);
        self.wanted.push(index);
        Ok(function)
    }

    fn signature(&mut self, id: u32, at: u32) -> Result<Function> {
        // glslang appends the parameter types to a function's name, in brackets.
        let (name, _) = self.name_and_relaxed(id)?;
        let mut function = Function { name: self.m.name_before(name, b'('), at, ..Function::default() };
        let mut stream = Stream::new(self.words, at as usize);
        while let Some(inst) = stream.next_instruction()? {
            match inst.op {
                spirv::Op::Function if inst.offset == at => function.result = self.ty(inst.word(0)?)?,
                spirv::Op::FunctionParameter => {
                    let [type_id, id] = inst.exactly()?;
                    let (ty, storage) = match self.definition(type_id) {
                        Definition::PointerType(ty, _) if self.m.types.holds(ty, Holds::OPAQUE) => {
                            (ty, Storage::Parameter)
                        }
                        Definition::PointerType(ty, _) => (ty, Storage::Reference),
                        _ => (self.value_type(type_id)?.0, Storage::Parameter),
                    };
                    function.parameters.push(self.local(id, ty, storage)?);
                }
                spirv::Op::Label | spirv::Op::FunctionEnd => break,
                _ => {}
            }
        }
        if self.m.types.holds(function.result, Holds::OPAQUE) {
            return Err(super::memory::chosen_texture());
        }
        self.require_length(function.result)?;
        Ok(function)
    }

    #[inline(never)]
    pub(super) fn read_body(&mut self, site: u32) -> Result<()> {
        let Site { offset, function } = self.sites[site as usize];
        let function = function.unwrap_or_default();
        self.body.reset(self.m[function].result);

        let mut stream = Stream::new(self.words, offset as usize);
        if self.narrow.is_any {
            self.survey_narrow_results(stream.clone())?;
        }
        stream.next_instruction()?;
        let mut parameters = 0;
        loop {
            let inst = stream.next_instruction()?.ok_or_else(endless_function)?;
            self.m.at = inst.offset;
            let outcome = match inst.op {
                spirv::Op::FunctionEnd => break,
                spirv::Op::Label => self.start_block(inst).and_then(|()| self.read_block(&mut stream)),
                spirv::Op::FunctionParameter if self.body.blocks.is_empty() => {
                    parameters += 1;
                    self.parameter(inst, self.m[function].parameters[parameters - 1])
                }
                _ if self.says_nothing(inst) => Ok(()),
                op => Err(Error::invalid(format!("Op{op:?} stands outside any block"))),
            };
            outcome.map_err(|error| error.at(inst.offset))?;
        }
        self.finish_function(function).map_err(|error| error.at(stream.position() as u32 - 1))
    }

    /// Reads on to the end of the block that has just started.
    #[inline(always)]
    fn read_block(&mut self, stream: &mut Stream<'a>) -> Result<()> {
        use spirv::Op::*;
        loop {
            let inst = stream.next_instruction()?.ok_or_else(endless_function)?;
            self.m.at = inst.offset;
            let outcome = match inst.op {
                Branch | BranchConditional | Switch | Return | ReturnValue | Kill | TerminateInvocation
                | Unreachable => {
                    return self.end_block(inst).map_err(|error| error.at(inst.offset));
                }
                Label | FunctionEnd => Err(Error::invalid("a block ends without a branch or a return")),
                _ => self.instruction(inst),
            };
            outcome.map_err(|error| error.at(inst.offset))?;
        }
    }

    fn parameter(&mut self, inst: Instruction, variable: VariableId) -> Result<()> {
        let Variable { place, ty, .. } = self.m[variable];
        let definition = match self.definition(inst.word(0)?) {
            Definition::PointerType(..) => Definition::Pointer(place),
            _ if self.m.types.holds(ty, Holds::OPAQUE) => Definition::Value(place),
            _ => Definition::Held(variable, Value::default()),
        };
        self.define(inst.word(1)?, definition)
    }

    #[inline(never)]
    fn finish_function(&mut self, function: FunctionId) -> Result<()> {
        match &self.body.blocks[..] {
            [] => {
                return Err(
                    Error::unsupported("a function with no body").with_help("link the modules with `spirv-link`")
                );
            }
            [only] if matches!(only.end, End::Leave(_)) => {
                if let End::Leave(stmt @ (Stmt::Return(Some(_)) | Stmt::Discard)) = only.end {
                    self.m.push(stmt);
                }
                self.m.finish_body(function, Vec::new());
            }
            blocks => {
                let mut code = Vec::with_capacity(self.m.code.len() + 4 * blocks.len());
                code.append(&mut self.m.code);
                self.structure(&code)?;
                self.m.finish_body(function, code);
            }
        }
        if !self.wanted.is_empty() {
            self.ids.retire(&self.body.own_ids);
        }
        Ok(())
    }

    pub(super) fn says_nothing(&self, inst: Instruction) -> bool {
        use spirv::Op::*;
        matches!(inst.op, Line | NoLine | Nop) || (inst.op == ExtInst && self.is_ignored(inst))
    }

    fn is_ignored(&self, inst: Instruction) -> bool {
        inst.word(2).is_ok_and(|set| self.definition(set) == Definition::Instructions(InstructionSet::Ignored))
    }

    #[inline(always)]
    fn instruction(&mut self, inst: Instruction<'a>) -> Result<()> {
        use spirv::Op::*;
        match inst.op {
            Load => self.load(inst),
            Store => self.store(inst),
            AccessChain | InBoundsAccessChain => self.access_chain(inst),
            Variable => self.local_variable(inst),
            CopyMemory => self.copy_memory(inst),
            CopyObject => self.copy_object(inst),
            Image => self.image_of(inst),
            Phi => self.phi(inst),
            FunctionCall => self.call(inst),
            SelectionMerge | LoopMerge => self.merge(inst),
            DemoteToHelperInvocation => self.discard(Stmt::Demote).map(|stmt| self.m.push(stmt)),
            Line | NoLine | Nop | LifetimeStart | LifetimeStop | AssumeTrueKHR => Ok(()),
            ExtInst | ExtInstWithForwardRefsKHR if self.is_ignored(inst) => {
                self.define(inst.word(1)?, Definition::Other)
            }
            Undef => {
                let (code, definition) = (std::mem::take(&mut self.m.code), self.constant(inst));
                self.m.code = code;
                self.define(inst.word(1)?, definition?)
            }
            _ => {
                let &[type_id, id, ref operands @ ..] = inst.operands else { return Err(inst.unsupported()) };
                let ty = match self.definition(type_id) {
                    Definition::Type(ty, _) if ty != Type::VOID => ty,
                    Definition::Refused(_) | Definition::PointerType(..) => return Err(self.misused(type_id, "a type")),
                    _ => return Err(inst.unsupported()),
                };
                let value = match self.narrow.is_any {
                    true => self.narrow_operation(inst, id, ty, operands)?,
                    false => self.operation(inst, ty, operands)?,
                };
                self.define_value(inst, id, ty, value)
            }
        }
    }

    /// Checks the result's type once for every kind of operation.
    #[inline(always)]
    pub(super) fn define_value(&mut self, inst: Instruction, id: u32, ty: Type, value: Value) -> Result<()> {
        if self.m.ty(value) != ty {
            return Err(inst.wrong_types());
        }
        if self.ids.get(id).last_note != 0 && self.m[value].at == inst.offset {
            self.name_value(id, value)?;
            self.warn_if_precise(id, value);
        }
        self.define(id, Definition::Value(value))
    }

    pub(super) fn name_value(&mut self, id: u32, value: Value) -> Result<()> {
        let (name, relaxed) = self.name_and_relaxed(id)?;
        self.m[value].relaxed = relaxed;
        self.m.value_names.extend((!name.is_empty()).then_some((value, name)));
        Ok(())
    }

    #[inline(never)]
    fn call(&mut self, inst: Instruction) -> Result<()> {
        let ([type_id, id, callee], argument_ids) = inst.split()?;
        let (ty, callee) = (self.ty(type_id)?, self.function(callee)?);
        if argument_ids.len() != self.m[callee].parameters.len() {
            return Err(Error::invalid("a call has the wrong number of arguments"));
        }
        let mut arguments = Values::new();
        for (index, &argument) in argument_ids.iter().enumerate() {
            let Variable { ty, storage, .. } = self.m[self.m[callee].parameters[index]];
            let value = match self.definition(argument) {
                Definition::Handle(Some(texture)) => self.stored_texture(texture),
                Definition::Pointer(_) if self.m.types.holds(ty, Holds::OPAQUE) => self.pointer(argument)?,
                _ if storage == Storage::Reference => self.pointer(argument)?,
                _ => self.value(argument)?,
            };
            arguments.push(if self.m.ty(value) == ty { value } else { return Err(self.wrong_type(argument)) });
        }
        let call = self.m.compute(Op::Call(callee), self.m[callee].result, &arguments);
        match ty {
            Type::VOID if self.m.ty(call) == ty => self.define(id, Definition::Other),
            _ => self.define_value(inst, id, ty, call),
        }
    }
}
