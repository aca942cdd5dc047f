//! Refusals and warnings: what happened, where, and the way out.

use std::fmt;

pub(crate) type Result<T> = std::result::Result<T, Error>;

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident = $name:literal, $help:literal;)*) => {
        /// The kind of a refusal or warning. Its name is stable across releases.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* #[cfg_attr(feature = "serde", serde(rename = $name))] $variant,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &'static [Code] = &[$(Code::$variant),*];

            /// The stable name, such as `capped-loop`.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            fn usual_help(self) -> &'static str {
                match self { $(Code::$variant => $help,)* }
            }
        }
    };
}

codes! {
    /// The input is not a SPIR-V binary.
    NotSpirv = "not-spirv", "give a compiled SPIR-V module, as `glslangValidator -V` writes";
    /// The module breaks a rule of SPIR-V.
    InvalidModule = "invalid-module", "compile the shader again; `spirv-val` explains what is wrong with a module";
    /// The module is past a documented limit.
    Limit = "limit", "simplify the shader or split it up";
    /// No entry point fits, or several do.
    EntryPoint = "entry-point", "choose one vertex or fragment entry point with `--entry` and `--stage`";
    /// An option does not fit the module or the target.
    BadOption = "bad-option", "correct or remove the option";
    /// The module uses something that no target can express.
    Unsupported = "unsupported", "rewrite the shader without it: neither WebGL nor Skia has it";
    /// The module uses something that this target cannot express.
    TargetLacks = "target-lacks", "translate for es300, or rewrite the shader without it";
    /// The shader is larger or deeper than the target's consumers load.
    TargetLimit = "target-limit", "simplify the shader or split it up";
    /// Two stages do not fit together.
    LinkMismatch = "link-mismatch", "make the two stages declare the same type at each location";
    /// The translation broke a rule of the target. This is a bug in spv2sl.
    Internal = "internal", "this is a bug in spv2sl: please report it with the module";
    /// Warning: a loop whose length cannot be proved stops at a cap.
    CappedLoop = "capped-loop", "clamp the bound, as in `i < min(count, 64)`, or set the cap with `--max-iterations`";
    /// Warning: derivatives are found by running code again at the neighbouring pixels.
    EmulatedDerivative = "emulated-derivative", "keep the operand cheap, or pass the pixel size in as a uniform";
    /// Warning: a stage input became a uniform, so it is the same at every pixel.
    InputAsUniform = "input-as-uniform", "set the uniform, or choose a source with `--input NAME=uv|coord|uniform`";
    /// Warning: the shader needs 32-bit wrapping integers, and the language promises only 16 bits.
    WideIntegers = "wide-integers", "most GPUs have them; for very old ones, or for Skia on Metal, keep the numbers small";
    /// Warning: a mip level, bias or gradient is ignored.
    DroppedLod = "dropped-lod", "bind the wanted level as a texture of its own";
    /// Warning: an interpolation qualifier is ignored.
    DroppedInterpolation = "dropped-interpolation", "give all vertices of a primitive the same value, or use es300";
    /// Warning: a uniform's initialiser is not in the source.
    DroppedInitializer = "dropped-initializer", "upload the `default` that the reflection lists";
    /// Note: linking gave a uniform, texture or block another name than it has in its stage alone.
    RenamedUniform = "renamed-uniform", "look it up by the new name, which the reflection and the bindings have";
    /// Warning: the driver may fuse or reorder operations that the module marks `precise`.
    DroppedPrecise = "dropped-precise", "make the shader tolerate other rounding; for a position, use `invariant`";
    /// Warning: `invariant` on a varying is ignored.
    DroppedInvariant = "dropped-invariant", "translate both stages with `--link`, or use es300";
    /// Warning: an integer attribute arrives as a float.
    FloatAttribute = "float-attribute", "keep its values within 2^24, or use es300";
    /// Warning: a texel offset is right only at the top mip level.
    ApproximateOffset = "approximate-offset", "give the texture no mip levels, or sample it at an explicit level";
    /// Warning: a `flat` varying takes its value from another vertex than in Vulkan.
    ProvokingVertex = "provoking-vertex", "choose the first vertex with `WEBGL_provoking_vertex`, or give all vertices of a primitive the same value";
    /// Warning: on Direct3D, a derivative is zero in a loop that can be left early.
    DerivativeInLoop = "derivative-in-loop", "take the derivative before the loop, or give the loop a constant length and no `break`";
    /// Note: on Direct3D, an implicit mip level is zero in a loop that can be left early.
    MipLevelInLoop = "mip-level-in-loop", "if the texture has mip levels, use `textureGrad` with gradients from before the loop";
    /// Warning: the shader needs more of something than every device has.
    DeviceLimit = "device-limit", "check the device's limit with `getParameter`, or use less";
    /// Warning: a cube's faces are filtered each by itself.
    CubeSeams = "cube-seams", "make the texels along the edges of neighbouring faces alike";
    /// Warning: an SkSL effect returns one colour, and the shader has more outputs.
    DroppedOutput = "dropped-output", "choose the colour with `--color-output`, and make one effect for each";
    /// Warning: nothing is clipped by a clip distance.
    DroppedClipDistance = "dropped-clip-distance", "translate both stages with `--link`, or discard where `clip_distance` is negative";
    /// Warning: depth and stencil are tested after the shader, not before.
    DroppedEarlyTests = "dropped-early-tests", "if discarded pixels must write depth or stencil, draw those in a pass of their own";
    /// Note: a `noperspective` input expects the vertex stage to have multiplied it by `w`.
    NoPerspective = "noperspective", "mark the vertex stage's output `noperspective` too, or translate both stages with `--link`";
    /// Note: the SkSL is too large for Android, and for any Skia up to 2023.
    OldSkiaSize = "old-skia-size", "for those, translate with `--target agsl`";
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Where in the module a diagnostic points.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Location {
    /// The instruction's offset from the start of the module, in 32-bit words.
    pub word_offset: u32,
    /// The instruction's name, such as `OpLoopMerge`.
    pub instruction: Option<String>,
    /// The function that holds it.
    pub function: Option<String>,
    /// The source file, if the module has debug information.
    pub file: Option<String>,
    /// The line in that file, from 1.
    pub line: Option<u32>,
    /// The column in that line, from 1.
    pub column: Option<u32>,
    /// The text of that line, if the module embeds its source.
    pub source_line: Option<String>,
}

/// A refusal or a warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// What is wrong, and why.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// Where, if it concerns one instruction.
    pub location: Option<Location>,
    /// From [`link`](crate::link): the stage whose module `location` points into.
    pub stage: Option<crate::Stage>,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Diagnostic { code, message: message.into(), help: code.usual_help().to_owned(), location: None, stage: None }
    }

    pub(crate) fn at(mut self, word_offset: u32) -> Self {
        self.point_at(word_offset);
        self
    }

    pub(crate) fn with_help(self, help: &str) -> Self {
        Diagnostic { help: help.to_owned(), ..self }
    }

    /// Offset 0 is the header, and stands for "nowhere". A location that is already set stays.
    pub(crate) fn point_at(&mut self, word_offset: u32) {
        if self.location.is_none() && word_offset != 0 {
            self.location = Some(Location { word_offset, ..Location::default() });
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        let Some(at) = &self.location else { return Ok(()) };
        f.write_str(" (")?;
        if let Some(function) = &at.function {
            write!(f, "in `{function}`, ")?;
        }
        match (&at.file, at.line) {
            (Some(file), Some(line)) => write!(f, "at {file}:{line})"),
            _ => write!(f, "at word {})", at.word_offset),
        }
    }
}

/// Why a module was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) Box<Diagnostic>);

impl Error {
    /// The kind of refusal.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The message, the place and the way out.
    pub fn diagnostic(&self) -> &Diagnostic {
        &self.0
    }

    #[cold]
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Error(Box::new(Diagnostic::new(code, message)))
    }

    #[cold]
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Error::new(Code::InvalidModule, message)
    }

    #[cold]
    pub(crate) fn unsupported(what: impl fmt::Display) -> Self {
        Error::new(Code::Unsupported, format!("no target can express {what}"))
    }

    #[cold]
    pub(crate) fn internal(fault: impl fmt::Display) -> Self {
        Error::new(Code::Internal, format!("the translation went wrong: {fault}"))
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = help.into();
        self
    }

    pub(crate) fn in_stage(mut self, stage: Option<crate::Stage>) -> Self {
        self.0.stage = stage;
        self
    }

    pub(crate) fn at(mut self, word_offset: u32) -> Self {
        self.0.point_at(word_offset);
        self
    }
}
