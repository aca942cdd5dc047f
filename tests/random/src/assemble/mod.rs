//! Writes a program's tree as a SPIR-V module.

mod blocks;
mod capabilities;
mod control_flow;
mod declarations;
mod textures;
mod values;

use rspirv::binary::{Assemble, Disassemble};
use rspirv::dr::{self, Builder, InsertPoint, Instruction, Operand};
use rspirv::spirv::{self, Op, Word};
use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::optimise::optimised;
use super::program::*;
use super::settings::setting;
use super::types::{Type, Words};
use control_flow::Graph;

/// A tree that no valid module stands for, such as a `break` with no loop. Only shrinking makes these.
#[derive(Debug)]
pub struct Malformed;

impl From<dr::Error> for Malformed {
    fn from(error: dr::Error) -> Self {
        panic!("the builder was misused: {error}")
    }
}

type Result<T> = std::result::Result<T, Malformed>;

pub struct Module {
    spirv: dr::Module,
    /// The blocks, textures and stage inputs that it declares, and that take the program's values.
    pub inputs: Vec<Variable>,
}

impl Module {
    /// Optimised, if `RANDOM_OPTIMISE` is 1.
    pub fn bytes(&self) -> Vec<u8> {
        let plain: Vec<u8> = self.spirv.assemble().into_iter().flat_map(u32::to_le_bytes).collect();
        (setting("RANDOM_OPTIMISE", 0) == 1).then(|| optimised(&plain)).flatten().unwrap_or(plain)
    }

    pub fn disassemble(&self) -> String {
        self.spirv.disassemble()
    }
}

pub fn assemble(program: &Program) -> Result<Module> {
    let mut builder = Builder::new();
    builder.set_version(1, program.style.minor_version);
    builder.capability(spirv::Capability::Shader);
    builder.memory_model(spirv::AddressingModel::Logical, spirv::MemoryModel::GLSL450);
    let mut assembler = Assembler {
        program,
        glsl: builder.ext_inst_import("GLSL.std.450"),
        builder,
        types: FxHashMap::default(),
        constants: FxHashMap::default(),
        pointers: vec![None; program.variables.len()],
        interface: Vec::new(),
        samplers: [None; 2],
        functions: vec![None; program.functions.len()],
        graph: Graph::default(),
    };
    let main = assembler.function_id(program.functions.len() - 1);
    // Callers come first, so each function is known to be in use by the time that its turn comes.
    for (index, function) in program.functions.iter().enumerate().rev() {
        if let Some(id) = assembler.functions[index] {
            assembler.function(function, id)?;
        }
    }
    program.outputs().for_each(|(output, _)| _ = assembler.pointer(output));
    let Assembler { mut builder, interface, pointers, .. } = assembler;
    if program.stage == Stage::Vertex {
        builder.entry_point(spirv::ExecutionModel::Vertex, main, "main", interface);
    } else {
        builder.entry_point(spirv::ExecutionModel::Fragment, main, "main", interface);
        builder.execution_mode(main, spirv::ExecutionMode::OriginUpperLeft, []);
    }
    let declared = program.variables.iter().zip(pointers).filter_map(|(variable, id)| id.map(|_| variable));
    let inputs = declared.filter(|it| it.initializer.is_some() && declarations::is_fed(it)).cloned().collect();
    Ok(Module { spirv: builder.module(), inputs })
}

struct Assembler<'a> {
    program: &'a Program,
    builder: Builder,
    glsl: Word,
    /// Keyed also by the layout that an aggregate has in a block.
    types: FxHashMap<(Type, Option<Layout>), Word>,
    constants: FxHashMap<(Type, Words), Word>,
    /// Of each variable in memory that has been used.
    pointers: Vec<Option<Word>>,
    interface: Vec<Word>,
    /// The separate samplers that read and that compare, once they are used.
    samplers: [Option<Word>; 2],
    functions: Vec<Option<Word>>,
    graph: Graph,
}

impl Assembler<'_> {
    fn function_id(&mut self, function: FunctionId) -> Word {
        *self.functions[function].get_or_insert_with(|| self.builder.id())
    }

    fn result_type(&mut self, function: &Function) -> Word {
        match &function.result {
            Some(ty) => self.type_id(ty),
            None => self.builder.type_void(),
        }
    }

    fn function(&mut self, function: &Function, id: Word) -> Result<()> {
        let variables = &self.program.variables;
        let result = self.result_type(function);
        let parameter_type = |&parameter: &VariableId| match variables[parameter].home {
            Home::Pointer(class) => self.pointer_type(class, None, &variables[parameter].ty),
            _ => self.type_id(&variables[parameter].ty),
        };
        let types: Vec<Word> = function.parameters.iter().map(parameter_type).collect();
        let signature = self.builder.type_function(result, types.clone());
        self.builder.begin_function(result, Some(id), spirv::FunctionControl::NONE, signature)?;
        self.name(id, function.name);
        self.graph = Graph::new(variables.len());
        for (&parameter, ty) in function.parameters.iter().zip(types) {
            let id = self.builder.function_parameter(ty)?;
            self.name(id, variables[parameter].name);
            if variables[parameter].home == Home::Register {
                self.graph.registers[parameter] = Some(id);
            } else {
                if !variables[parameter].ty.is_opaque() {
                    self.builder.decorate(id, spirv::Decoration::Aliased, []);
                }
                self.pointers[parameter] = Some(id);
            }
        }
        self.body(function)?;
        Ok(self.builder.end_function()?)
    }

    fn name(&mut self, id: Word, name: &str) {
        if self.program.style.names {
            self.builder.name(id, name);
        }
    }

    /// Appends an instruction whose operands are ids and then literals, and gives its result.
    fn emit(&mut self, op: Op, ty: Word, ids: &[Word], literals: &[u32]) -> Result<Word> {
        let operands = ids.iter().map(|&id| Operand::IdRef(id)).chain(literals.iter().map(|&n| n.into()));
        self.emit_operands(op, ty, operands.collect())
    }

    fn emit_operands(&mut self, op: Op, ty: Word, operands: Vec<Operand>) -> Result<Word> {
        let id = self.builder.id();
        self.builder.insert_into_block(InsertPoint::End, Instruction::new(op, Some(ty), Some(id), operands))?;
        Ok(id)
    }

    fn current_function(&mut self) -> &mut dr::Function {
        self.builder.module_mut().functions.last_mut().expect("an open function")
    }
}
