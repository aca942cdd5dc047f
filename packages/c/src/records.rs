//! Shaders and diagnostics, as C reads them.

use std::ffi::c_char;
use std::ptr;

use spv2sl::Code;

use crate::arena::{Arena, optional};
use crate::reflection::Reflection;

/// A translated shader.
#[repr(C)]
pub struct Shader {
    pub source: *const c_char,
    /// Without the zero byte.
    pub source_length: usize,
    /// What a host needs to bind the source.
    pub reflection: Reflection,
    /// The same, as the JSON that `--reflect` writes.
    pub reflection_json: *const c_char,
    /// Everything about the translation that is approximate.
    pub warnings: *const Diagnostic,
    pub warning_count: usize,
    /// Advice about a translation that is exact.
    pub notes: *const Diagnostic,
    pub note_count: usize,
}

impl Shader {
    pub(crate) fn keep(arena: &mut Arena, shader: &spv2sl::Shader) -> *const Shader {
        let json = serde_json::to_string_pretty(shader.reflection()).expect("every key is a string");
        let shader = Shader {
            source: arena.text(shader.source()),
            source_length: shader.source().len(),
            reflection: Reflection::new(arena, shader.reflection()),
            reflection_json: arena.text(json + "\n"),
            warnings: arena.list(shader.warnings(), Diagnostic::new),
            warning_count: shader.warnings().len(),
            notes: arena.list(shader.notes(), Diagnostic::new),
            note_count: shader.notes().len(),
        };
        arena.one(shader)
    }
}

/// A refusal, a warning or a note.
#[repr(C)]
pub struct Diagnostic {
    /// Stable across releases, such as `capped-loop`.
    pub code: *const c_char,
    /// What is wrong, and why.
    pub message: *const c_char,
    /// What to do about it.
    pub help: *const c_char,
    /// From `spv2sl_link`: `vertex` or `fragment`, the module that it is about.
    pub stage: *const c_char,
    /// The instruction's offset in the module, in 32-bit words.
    pub word_offset: i64,
    /// The function that holds it.
    pub function: *const c_char,
    /// The source file, if the module has debug information.
    pub file: *const c_char,
    /// The line in that file, from 1.
    pub line: i64,
}

impl Diagnostic {
    pub(crate) fn new(arena: &mut Arena, found: &spv2sl::Diagnostic) -> Self {
        let at = found.location.as_ref();
        Diagnostic {
            stage: arena.optional_text(found.stage),
            word_offset: optional(at.map(|at| at.word_offset)),
            function: arena.optional_text(at.and_then(|at| at.function.as_ref())),
            file: arena.optional_text(at.and_then(|at| at.file.as_ref())),
            line: optional(at.and_then(|at| at.line)),
            ..Diagnostic::placeless(arena, found.code, &found.message, &found.help)
        }
    }

    pub(crate) fn placeless(arena: &mut Arena, code: Code, message: &str, help: &str) -> Self {
        Diagnostic {
            code: arena.text(code),
            message: arena.text(message),
            help: arena.text(help),
            stage: ptr::null(),
            word_offset: -1,
            function: ptr::null(),
            file: ptr::null(),
            line: -1,
        }
    }
}

/// A shader in a module.
#[repr(C)]
pub struct EntryPoint {
    pub name: *const c_char,
    /// `vertex` or `fragment`.
    pub stage: *const c_char,
}

impl EntryPoint {
    pub(crate) fn new(arena: &mut Arena, entry: &spv2sl::EntryPoint) -> Self {
        EntryPoint { name: arena.text(&entry.name), stage: arena.text(entry.stage) }
    }
}
