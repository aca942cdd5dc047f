//! Turns word offsets into instructions, functions and source lines.
//!
//! The reader skips debug information, so it is looked up here, and only when there is something to report.

mod source_text;
#[cfg(test)]
mod tests;

use rspirv::spirv::Op;

use crate::read::{HEADER_WORDS, opcode};
use crate::{Diagnostic, Location};
use source_text::Piece;

/// Names are copied into every diagnostic, so a module must not choose their size.
const MAX_NAME_BYTES: usize = 512;

// The instructions of NonSemantic.Shader.DebugInfo.100 that tell of lines.
const DEBUG_INFO: &str = "NonSemantic.Shader.DebugInfo.100";
const DEBUG_SOURCE: u32 = 35;
const DEBUG_SOURCE_CONTINUED: u32 = 102;
const DEBUG_LINE: u32 = 103;
const DEBUG_NO_LINE: u32 = 104;

/// Completes the location of each diagnostic from its `word_offset`. `words` may be malformed.
pub fn locate(words: &[u32], diagnostics: &mut [Diagnostic]) {
    let mut locations: Vec<&mut Location> = diagnostics.iter_mut().filter_map(|d| d.location.as_mut()).collect();
    locations.sort_unstable_by_key(|at| at.word_offset);
    let mut scan = Scan { names: Table(Vec::with_capacity(32)), ..Scan::default() };
    let sites = scan.visit(words, locations.iter().map(|at| at.word_offset as usize));
    if sites.iter().all(|site| site.function.is_none()) {
        scan.names.0.clear();
    }
    for table in [&mut scan.names, &mut scan.entry_names, &mut scan.strings, &mut scan.constants, &mut scan.sources] {
        table.0.sort_by_key(|(id, _)| *id);
    }
    for (at, site) in locations.iter_mut().zip(sites) {
        at.instruction = site.op.map(|op| format!("Op{op:?}"));
        at.function = site.function.map(|id| scan.function_name(id));
        if let Some((file, line @ 1.., column)) = site.mark.and_then(|mark| scan.resolve(mark)) {
            at.file = scan.strings.get(file).map(name);
            at.line = Some(line);
            at.column = (column != 0).then_some(column);
        }
    }
    source_text::quote(&scan.pieces, |id| scan.strings.get(id), &mut locations);
}

/// The operands that follow an id, for each instruction of one kind. Sorted by id once the scan is over.
#[derive(Default)]
struct Table<'a>(Vec<(u32, &'a [u32])>);

impl<'a> Table<'a> {
    fn get(&self, id: u32) -> Option<&'a [u32]> {
        let index = self.0.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        Some(self.0[index].1)
    }
}

/// A line instruction's operands.
#[derive(Clone, Copy)]
enum Mark {
    Plain {
        file: u32,
        line: u32,
        column: u32,
    },
    /// All three are ids: of a `DebugSource` and of two constants.
    NonSemantic {
        source: u32,
        line: u32,
        column: u32,
    },
}

/// What holds at one instruction.
#[derive(Clone, Copy, Default)]
struct Site {
    op: Option<Op>,
    function: Option<u32>,
    mark: Option<Mark>,
}

#[derive(Default)]
struct Scan<'a> {
    here: Site,
    debug_set: Option<u32>,
    names: Table<'a>,
    entry_names: Table<'a>,
    strings: Table<'a>,
    constants: Table<'a>,
    sources: Table<'a>,
    pieces: Vec<Piece<'a>>,
}

impl<'a> Scan<'a> {
    /// Walks as far as the last of `offsets`, which ascend, and returns the site of each that it reaches.
    fn visit(&mut self, words: &'a [u32], offsets: impl Iterator<Item = usize>) -> Vec<Site> {
        let mut sites = Vec::new();
        let mut next = HEADER_WORDS;
        for offset in offsets {
            while next <= offset {
                let Some(&first) = words.get(next) else { return sites };
                self.leave_instruction();
                self.here.op = opcode(first & 0xffff);
                let Some(operands) = words.get(next + 1..next + (first >> 16) as usize) else {
                    // Nothing after a broken length can be trusted, but the instruction itself can be named.
                    sites.extend((next == offset).then_some(self.here));
                    return sites;
                };
                self.note(operands);
                next += 1 + operands.len();
            }
            sites.push(self.here);
        }
        sites
    }

    /// A line holds to the end of its block.
    fn leave_instruction(&mut self) {
        match self.here.op {
            Some(Op::FunctionEnd) => self.here = Site::default(),
            Some(Op::Branch | Op::BranchConditional | Op::Switch | Op::Return | Op::ReturnValue)
            | Some(Op::Kill | Op::TerminateInvocation | Op::Unreachable) => self.here.mark = None,
            _ => {}
        }
    }

    fn note(&mut self, operands: &'a [u32]) {
        let Some(op) = self.here.op else { return };
        match (op, operands) {
            (Op::Name, [id, text @ ..]) => self.names.0.push((*id, text)),
            (Op::EntryPoint, [_, id, text @ ..]) => self.entry_names.0.push((*id, text)),
            (Op::String, [id, text @ ..]) => self.strings.0.push((*id, text)),
            (Op::Source, [_, _, file, text @ ..]) => self.pieces.extend([Piece::File(Some(*file)), Piece::Text(text)]),
            (Op::Source, _) => self.pieces.push(Piece::File(None)),
            (Op::SourceContinued, text) => self.pieces.push(Piece::Text(text)),
            (Op::ExtInstImport, [id, text @ ..]) if literal(text).eq(DEBUG_INFO.bytes()) => self.debug_set = Some(*id),
            (Op::Constant, [_, id, value @ ..]) if self.debug_set.is_some() => self.constants.0.push((*id, value)),
            (Op::Function, [_, id, ..]) => self.here.function = Some(*id),
            (Op::Line, &[file, line, column]) => self.here.mark = Some(Mark::Plain { file, line, column }),
            (Op::NoLine, _) => self.here.mark = None,
            (Op::ExtInst, [_, id, set, instruction, rest @ ..]) if self.debug_set == Some(*set) => {
                self.note_debug_info(*id, *instruction, rest);
            }
            _ => {}
        }
    }

    fn note_debug_info(&mut self, id: u32, instruction: u32, operands: &'a [u32]) {
        match (instruction, operands) {
            (DEBUG_SOURCE, [file, text @ ..]) => {
                self.sources.0.push((id, operands));
                self.pieces.push(Piece::File(Some(*file)));
                self.pieces.extend(text.first().map(|text| Piece::String(*text)));
            }
            (DEBUG_SOURCE_CONTINUED, [text]) => self.pieces.push(Piece::String(*text)),
            (DEBUG_LINE, &[source, line, _, column, _]) => {
                self.here.mark = Some(Mark::NonSemantic { source, line, column });
            }
            (DEBUG_NO_LINE, _) => self.here.mark = None,
            _ => {}
        }
    }

    /// The id of the file's name, the line and the column.
    fn resolve(&self, mark: Mark) -> Option<(u32, u32, u32)> {
        let first = |table: &Table, id| table.get(id)?.first().copied();
        match mark {
            Mark::Plain { file, line, column } => Some((file, line, column)),
            Mark::NonSemantic { source, line, column } => {
                Some((first(&self.sources, source)?, first(&self.constants, line)?, first(&self.constants, column)?))
            }
        }
    }

    fn function_name(&self, id: u32) -> String {
        let mut text = self.names.get(id).or_else(|| self.entry_names.get(id)).map(name).unwrap_or_default();
        // glslang appends the parameter types, as in `glow(vf2;`.
        text.truncate(text.find('(').unwrap_or(text.len()));
        if text.is_empty() { format!("%{id}") } else { text }
    }
}

/// The bytes of a literal string, which may lack its terminator.
fn literal(words: &[u32]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0)
}

fn name(words: &[u32]) -> String {
    String::from_utf8_lossy(&literal(words).take(MAX_NAME_BYTES).collect::<Vec<u8>>()).into_owned()
}
