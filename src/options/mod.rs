//! What the caller asks for.

#[cfg(feature = "json")]
mod json;
#[cfg(feature = "serde")]
mod keys;
mod keywords;

pub use keywords::Keyword;

/// A language to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Target {
    /// GLSL ES 1.00, for WebGL 1.
    Es100,
    /// GLSL ES 3.00, for WebGL 2.
    Es300,
    /// SkSL, for Skia runtime effects.
    Sksl,
    /// SkSL that fits the size limit of Android's `RuntimeShader`, and of any Skia up to 2023.
    Agsl,
    /// SkSL under `#version 300`, with real integers and loops. It draws only on Skia's GPU back end.
    Sksl300,
}

impl Target {
    /// Every target. A later release may add to the end.
    pub const ALL: &'static [Target] = &[Target::Es100, Target::Es300, Target::Sksl, Target::Agsl, Target::Sksl300];

    /// The name that the command line and the reflection use.
    pub fn name(self) -> &'static str {
        self.keyword()
    }

    /// Whether it makes a Skia runtime effect. All that do give a shader the same uniforms and children.
    pub fn is_skia(self) -> bool {
        matches!(self, Target::Sksl | Target::Agsl | Target::Sksl300)
    }
}

/// A pipeline stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Stage {
    /// A vertex shader.
    Vertex,
    /// A fragment shader.
    Fragment,
}

/// The precision of floats. Integers always have full precision.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precision {
    /// Full precision everywhere.
    #[default]
    High,
    /// Medium precision everywhere.
    Medium,
    /// Medium precision where the module says `RelaxedPrecision`.
    Source,
}

/// How uniform blocks are declared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Uniforms {
    /// As blocks where the target has them and std140 gives the module's offsets.
    #[default]
    Auto,
    /// Always as one plain uniform for each member.
    Plain,
}

/// How varyings are named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Varyings {
    /// As in the module.
    #[default]
    Name,
    /// After their locations, so that stages translated apart link.
    Location,
}

/// How the interface is named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Naming {
    /// As in the module.
    #[default]
    Source,
    /// Without the prefixes, suffixes and wrapping structs that compilers add. The bytes of a block stay the same.
    Clean,
}

/// What feeds a stage input in SkSL, which has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputSource {
    /// The position divided by an added `NAME_size` uniform.
    Uv,
    /// The position itself.
    Coord,
    /// A uniform of the input's name.
    Uniform,
}

/// What happens to coordinates outside a texture that has become a strip, whose sampler cannot do that for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// They stop at the edge.
    #[default]
    Clamp,
    /// They repeat, and opposite edges blend as under a linear sampler. This takes four samples for one.
    Repeat,
    /// They repeat with no blend, as under a nearest sampler.
    Tile,
}

/// Which `main` an SkSL effect has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum SkslKind {
    /// `main(position)`.
    #[default]
    Shader,
    /// `main(color)`. The colour feeds the `vec4` input with the lowest location.
    ColorFilter,
    /// `main(src, dst)`. They feed the two `vec4` inputs with the lowest locations.
    Blender,
}

/// The settings of one translation.
///
/// ```
/// use spv2sl::{Options, Target};
///
/// let options = Options::new(Target::Sksl).spec("STEPS", "32").premultiply(true);
/// assert_eq!(options.target(), Target::Sksl);
/// ```
///
/// With the `serde` feature they are a map of the command line's flags in camelCase, without those that have their
/// default. With `json`, [`str::parse`] reads that from text: `{"target": "sksl", "flipY": true, "spec": {"STEPS": 32}}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) target: Target,
    pub(crate) entry: Option<String>,
    pub(crate) stage: Option<Stage>,
    pub(crate) specs: Vec<(String, String)>,
    pub(crate) precision: Precision,
    pub(crate) uniforms: Uniforms,
    pub(crate) varyings: Varyings,
    pub(crate) max_iterations: Option<u32>,
    pub(crate) deny_warnings: bool,
    pub(crate) flip_y: bool,
    pub(crate) clip_depth: bool,
    pub(crate) premultiply: bool,
    pub(crate) nan_to_zero: bool,
    pub(crate) inputs: Vec<(String, InputSource)>,
    pub(crate) sksl_kind: SkslKind,
    pub(crate) wraps: Vec<(String, Wrap)>,
    pub(crate) color_output: Option<u32>,
    pub(crate) color_uniforms: Vec<String>,
    pub(crate) names: Naming,
    pub(crate) renames: Vec<(String, String)>,
    pub(crate) omit_version: bool,
    pub(crate) minify: bool,
}

impl Options {
    /// The defaults for `target`.
    pub fn new(target: Target) -> Self {
        Options {
            target,
            entry: None,
            stage: None,
            specs: Vec::new(),
            precision: Precision::default(),
            uniforms: Uniforms::default(),
            varyings: Varyings::default(),
            max_iterations: None,
            deny_warnings: false,
            flip_y: false,
            clip_depth: false,
            premultiply: false,
            nan_to_zero: false,
            inputs: Vec::new(),
            sksl_kind: SkslKind::default(),
            wraps: Vec::new(),
            color_output: None,
            color_uniforms: Vec::new(),
            names: Naming::default(),
            renames: Vec::new(),
            omit_version: false,
            minify: false,
        }
    }

    /// The target that these options are for.
    pub fn target(&self) -> Target {
        self.target
    }

    /// Chooses the entry point by name. Needed only when several fit.
    pub fn entry(mut self, name: impl Into<String>) -> Self {
        self.entry = Some(name.into());
        self
    }

    /// Chooses the entry point by stage. Needed only when several fit.
    pub fn stage(mut self, stage: Stage) -> Self {
        self.stage = Some(stage);
        self
    }

    /// Sets a specialisation constant, by name or by id, to a number, `true` or `false`.
    pub fn spec(mut self, name_or_id: impl ToString, value: impl ToString) -> Self {
        self.specs.push((name_or_id.to_string(), value.to_string()));
        self
    }

    /// Sets the precision of floats.
    pub fn precision(mut self, precision: Precision) -> Self {
        self.precision = precision;
        self
    }

    /// Sets how uniform blocks are declared.
    pub fn uniforms(mut self, uniforms: Uniforms) -> Self {
        self.uniforms = uniforms;
        self
    }

    /// Sets how varyings are named.
    pub fn varyings(mut self, varyings: Varyings) -> Self {
        self.varyings = varyings;
        self
    }

    /// Sets how the interface is named.
    pub fn names(mut self, names: Naming) -> Self {
        self.names = names;
        self
    }

    /// Renames a uniform, a block or its member, a texture, an input or an output. `old` is the name that it would
    /// have had, or its name in the module, or for an input `location2`. An unknown name, a clash, or a `new` that the
    /// target does not allow makes the translation fail with [`crate::Code::BadOption`].
    pub fn rename(mut self, old: impl Into<String>, new: impl Into<String>) -> Self {
        self.renames.push((old.into(), new.into()));
        self
    }

    /// Leaves out the `#version` line, for engines that write their own.
    pub fn omit_version(mut self, omit: bool) -> Self {
        self.omit_version = omit;
        self
    }

    /// Writes the smallest source that has the same interface. The reflection does not change.
    pub fn minify(mut self, minify: bool) -> Self {
        self.minify = minify;
        self
    }

    /// Caps loops whose length cannot be proved. The default is as high as the target allows.
    pub fn max_iterations(mut self, cap: u32) -> Self {
        self.max_iterations = Some(cap);
        self
    }

    /// Turns the first warning into an error.
    pub fn deny_warnings(mut self, deny: bool) -> Self {
        self.deny_warnings = deny;
        self
    }

    /// Flips the y axis. A vertex shader negates its position's y. A fragment shader measures `FragCoord.y` from
    /// the other edge, through an added `target_height` uniform, and negates `dFdy`. SkSL's position flips too.
    pub fn flip_y(mut self, flip: bool) -> Self {
        self.flip_y = flip;
        self
    }

    /// Maps a vertex shader's depth from Vulkan's `0..w` to OpenGL's `-w..w`.
    pub fn clip_depth(mut self, remap: bool) -> Self {
        self.clip_depth = remap;
        self
    }

    /// Multiplies the first colour output's RGB by its alpha.
    pub fn premultiply(mut self, premultiply: bool) -> Self {
        self.premultiply = premultiply;
        self
    }

    /// SkSL: turns each channel of the colour that is NaN into 0, as GPUs do. Skia's CPU back end would store 1.
    pub fn nan_to_zero(mut self, replace: bool) -> Self {
        self.nan_to_zero = replace;
        self
    }

    /// SkSL: chooses what feeds the stage input with this name or location.
    pub fn input(mut self, name_or_location: impl ToString, source: InputSource) -> Self {
        self.inputs.push((name_or_location.to_string(), source));
        self
    }

    /// Sets how the texture with this name or binding wraps, where it becomes a strip.
    pub fn wrap(mut self, name_or_binding: impl ToString, wrap: Wrap) -> Self {
        self.wraps.push((name_or_binding.to_string(), wrap));
        self
    }

    /// SkSL: chooses the colour output that the effect returns. The default is the lowest that is written.
    pub fn color_output(mut self, location: u32) -> Self {
        self.color_output = Some(location);
        self
    }

    /// SkSL: declares a uniform `layout(color)`, so that Skia converts it from sRGB to the working colour space.
    /// `name` is its name in the output, or its path in the module. An unknown name, or a type other than `vec3`,
    /// `vec4` or an array of them, makes the translation fail with [`crate::Code::BadOption`].
    pub fn color_uniform(mut self, name: impl Into<String>) -> Self {
        self.color_uniforms.push(name.into());
        self
    }

    /// SkSL: chooses the kind of effect.
    pub fn sksl_kind(mut self, kind: SkslKind) -> Self {
        self.sksl_kind = kind;
        self
    }
}
