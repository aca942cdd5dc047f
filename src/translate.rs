//! The library's two jobs: one shader, and a linked pair.

use crate::diagnostic::Result;
use crate::{Code, Diagnostic, Error, Options, Reflection};

/// A translated shader.
#[derive(Clone, Debug)]
pub struct Shader {
    source: String,
    reflection: Reflection,
}

impl Shader {
    /// The source text.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What a host needs to bind the source.
    pub fn reflection(&self) -> &Reflection {
        &self.reflection
    }

    /// Everything about the translation that is approximate.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.reflection.warnings
    }
}

/// A vertex and a fragment shader that link.
#[derive(Clone, Debug)]
pub struct Program {
    vertex: Shader,
    fragment: Shader,
}

impl Program {
    /// The vertex stage.
    pub fn vertex(&self) -> &Shader {
        &self.vertex
    }

    /// The fragment stage.
    pub fn fragment(&self) -> &Shader {
        &self.fragment
    }
}

/// Translates one entry point of a SPIR-V module, in either byte order and at any alignment.
pub fn translate(_module: &[u8], _options: &Options) -> Result<Shader> {
    Err(Error::new(Code::Internal, "the reader is not written yet"))
}

/// Translates a vertex and a fragment stage so that they link. Pass one module twice if it holds both.
pub fn link(_vertex: &[u8], _fragment: &[u8], _options: &Options) -> Result<Program> {
    Err(Error::new(Code::Internal, "the reader is not written yet"))
}

/// The entry point as read, before any pass. The target in `options` plays no part.
#[cfg(feature = "render")]
pub(crate) fn as_read(_module: &[u8], _options: &Options) -> Result<crate::ir::Module> {
    Err(Error::new(Code::Internal, "the reader is not written yet"))
}

/// The entry point as it would be printed. `observe` sees it after reading and after each pass.
#[cfg(feature = "render")]
pub(crate) fn as_lowered(
    _module: &[u8],
    _options: &Options,
    _observe: &mut dyn FnMut(&'static str, &crate::ir::Module),
) -> Result<crate::ir::Module> {
    Err(Error::new(Code::Internal, "the reader is not written yet"))
}
