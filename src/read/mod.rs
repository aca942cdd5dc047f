//! Reads SPIR-V into the IR.
//!
//! A stream of instructions drives a state machine that resolves ids, types and aliases, and checks every operand,
//! so that later passes can trust the IR. The module's sections are read in one go. Function bodies are only skipped
//! at first, and read when the entry point turns out to reach them.

mod annotations;
mod blocks;
mod choices;
mod composites;
mod constants;
mod demotion;
mod dot_products;
mod entry;
mod extended;
mod flow_graph;
mod function;
mod globals;
mod ids;
mod images;
pub mod listing;
mod memory;
mod narrow;
mod operators;
mod stream;
mod structure;
mod types;
mod words;

use rspirv::spirv;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::annotations::Note;
use self::blocks::Body;
pub use self::constants::check_specs;
use self::entry::Preamble;
use self::function::Site;
use self::ids::{Definition, Ids, InstructionSet};
use self::narrow::Narrow;
pub use self::stream::opcode;
use self::stream::{Instruction, Stream, string};
pub use self::words::{HEADER_WORDS, words};
use crate::diagnostic::Result;
use crate::ir::*;
use crate::{Code, Error, Options, Precision, Stage};

const RELAXED_PRECISION: u32 = spirv::Decoration::RelaxedPrecision as u32;

struct Reader<'a> {
    words: &'a [u32],
    options: &'a Options,
    follows_precision: bool,
    m: Module,
    ids: Ids,
    notes: SmallVec<[Note<'a>; 96]>,
    preamble: Preamble<'a>,
    /// What to say if an id that no target can express gets used.
    refusals: Vec<Error>,
    /// Struct types after the first few, by a rough hash of their names and members.
    structs: FxHashMap<u64, Type>,
    /// Those of every entry point.
    globals: SmallVec<[VariableId; 16]>,
    sites: SmallVec<[Site; 8]>,
    /// Indices of the sites that are called but not read yet.
    wanted: SmallVec<[u32; 8]>,
    body: Body<'a>,
    /// Present once the code asks whether the pixel was demoted.
    demoted: Option<VariableId>,
    narrow: Narrow,
}

/// Reads the entry point that `options` chooses, from words that [`words`] gave.
pub fn read(words: &[u32], options: &Options) -> Result<Box<Module>> {
    let mut reader = Reader {
        words,
        options,
        follows_precision: options.precision == Precision::Source,
        m: Module::new(Stage::Fragment, words.len()),
        ids: Ids::new(words[3], words.len()),
        notes: SmallVec::new(),
        preamble: Preamble::default(),
        refusals: Vec::new(),
        structs: FxHashMap::default(),
        globals: SmallVec::new(),
        sites: SmallVec::new(),
        wanted: SmallVec::new(),
        body: Body::new(words.len()),
        demoted: None,
        narrow: Narrow::default(),
    };
    let mut stream = Stream::new(words, HEADER_WORDS);
    while let Some(inst) = stream.next_instruction()? {
        reader.m.at = inst.offset;
        reader.module_instruction(inst, &mut stream).map_err(|error| error.at(inst.offset))?;
    }
    reader.read_entry_point()?;
    Ok(Box::new(reader.m))
}

impl<'a> Reader<'a> {
    #[inline(always)]
    fn module_instruction(&mut self, inst: Instruction<'a>, stream: &mut Stream<'a>) -> Result<()> {
        use spirv::Op::*;
        match inst.op {
            Decorate if !self.follows_precision && inst.operands.get(1) == Some(&RELAXED_PRECISION) => Ok(()),
            Name | Decorate => self.annotate(inst, inst.op == Name),
            MemberName | MemberDecorate => self.annotate_member(inst, inst.op == MemberName),
            GroupDecorate | GroupMemberDecorate => self.apply_group(inst),
            Capability => {
                self.preamble.clips |= inst.word(0)? == spirv::Capability::ClipDistance as u32;
                self.preamble.culls |= inst.word(0)? == spirv::Capability::CullDistance as u32;
                Ok(())
            }
            EntryPoint => self.preamble.add_entry_point(inst),
            ExecutionMode | ExecutionModeId => self.preamble.add_mode(inst),
            ExtInstImport => self.declare(inst, 0, Self::instruction_set),
            Variable => self.declare(inst, 1, Self::global_variable),
            Function => {
                self.ids.define(inst.word(1)?, Definition::Function(self.sites.len() as u32))?;
                stream.skip_function()?;
                self.sites.push(Site { offset: inst.offset, function: None });
                Ok(())
            }
            Nop | Line | NoLine | Source | SourceContinued | SourceExtension | ModuleProcessed | Extension
            | MemoryModel | DecorateId | DecorateString | MemberDecorateString | TypeForwardPointer => Ok(()),
            String | DecorationGroup | TypeFunction => self.ids.define(inst.word(0)?, Definition::Other),
            ExtInst | ExtInstWithForwardRefsKHR => self.ids.define(inst.word(1)?, Definition::Other),
            TypePointer => self.declare(inst, 0, Self::pointer_type),
            Constant if !self.narrow.is_any => self.declare(inst, 1, Self::plain_constant),
            op if op.is_type() => self.declare(inst, 0, Self::type_definition),
            op if op.is_constant() || op == Undef || op == UntypedVariableKHR => self.declare(inst, 1, Self::constant),
            op => Err(Error::invalid(format!("Op{op:?} cannot stand outside a function"))),
        }
    }

    /// Defines the instruction's result. A refusal waits until the entry point uses it.
    #[inline(always)]
    fn declare(
        &mut self,
        inst: Instruction<'a>,
        result_position: usize,
        read: impl FnOnce(&mut Self, Instruction<'a>) -> Result<Definition>,
    ) -> Result<()> {
        let id = inst.word(result_position)?;
        match read(self, inst) {
            Ok(definition) => self.ids.define(id, definition),
            Err(error) => self.defer(id, error),
        }
    }

    #[cold]
    fn defer(&mut self, id: u32, error: Error) -> Result<()> {
        if !matches!(error.code(), Code::Unsupported | Code::Limit) {
            return Err(error);
        }
        if self.refusals.last() != Some(&error) {
            self.refusals.push(error);
        }
        self.ids.define(id, Definition::Refused(self.refusals.len() as u32 - 1))
    }

    fn instruction_set(&mut self, inst: Instruction) -> Result<Definition> {
        let (name, _) = string(inst.split::<1>()?.1)?;
        match &*name {
            b"GLSL.std.450" => Ok(Definition::Instructions(InstructionSet::Glsl)),
            b"DebugInfo" | b"OpenCL.DebugInfo.100" => Ok(Definition::Instructions(InstructionSet::Ignored)),
            _ if name.starts_with(b"NonSemantic.") => Ok(Definition::Instructions(InstructionSet::Ignored)),
            _ => Err(Error::unsupported(format_args!("the instruction set `{}`", name.escape_ascii()))),
        }
    }

    fn read_entry_point(&mut self) -> Result<()> {
        let entry = self.preamble.choose(self.options)?;
        let (function, interface) = (entry.function, entry.interface);
        self.m.stage = entry.stage().unwrap_or(Stage::Fragment);
        self.m.early_tests = self.preamble.early_tests(function);
        self.m.entry_name = self.m.name(&entry.name);
        let entry = self.function(function)?;
        if self.m[entry].result != Type::VOID || !self.m[entry].parameters.is_empty() {
            return Err(Error::invalid("the entry point has parameters or a result"));
        }
        while let Some(site) = self.wanted.pop() {
            self.read_body(site)?;
        }
        self.m.order_calls(entry)?;
        self.choose_globals(interface);
        self.track_demotion()
    }
}
