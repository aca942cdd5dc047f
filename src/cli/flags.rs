//! The flags that stand for the library's `Options`, shared by the subcommands.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use spv2sl::{InputSource, Keyword, Naming, Options, Precision, SkslKind, Stage, Target, Uniforms, Varyings, Wrap};

/// Which shader in a module is meant.
#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "Choosing the shader")]
pub struct ShaderFlags {
    /// The entry point; needed only when several fit
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
    /// The entry point's stage; needed only when several fit
    #[arg(long, ignore_case = true, value_parser = keyword::<Stage>())]
    pub stage: Option<Stage>,
    /// Set a specialisation constant; repeatable
    #[arg(long, value_name = "NAME|ID=VALUE", value_parser = assignment)]
    pub spec: Vec<(String, String)>,
}

impl ShaderFlags {
    pub fn options(&self, target: Target) -> Options {
        let mut options = Options::new(target);
        if let Some(entry) = &self.entry {
            options = options.entry(entry);
        }
        if let Some(stage) = self.stage {
            options = options.stage(stage);
        }
        self.spec.iter().fold(options, |options, (name, value)| options.spec(name, value))
    }
}

/// How the shader is written.
#[derive(clap::Args)]
#[command(next_help_heading = "Translation")]
pub struct TranslationFlags {
    /// The precision of floats; `source` follows RelaxedPrecision
    #[arg(long, default_value = "highp", ignore_case = true, value_parser = keyword::<Precision>())]
    precision: Precision,
    /// `plain` turns ES 300 uniform blocks into plain uniforms too
    #[arg(long, value_name = "STYLE", default_value = "auto", ignore_case = true, value_parser = keyword::<Uniforms>())]
    uniforms: Uniforms,
    /// `location` names varyings so that stages translated apart link
    #[arg(long, value_name = "NAMING", default_value = "name", ignore_case = true, value_parser = keyword::<Varyings>())]
    varyings: Varyings,
    /// `clean` drops the prefixes, suffixes and wrapping structs that compilers add to the interface
    #[arg(long, value_name = "NAMING", default_value = "source", ignore_case = true, value_parser = keyword::<Naming>())]
    names: Naming,
    /// Rename a uniform, block, texture, input or output; an input may be `location2`; repeatable
    #[arg(long, value_name = "OLD=NEW", value_parser = assignment)]
    rename: Vec<(String, String)>,
    /// Write no #version line, for engines that write their own
    #[arg(long)]
    omit_version: bool,
    /// Write the smallest source with the same interface
    #[arg(long)]
    minify: bool,
    /// The cap on a loop whose length cannot be proved [default: as high as the target allows]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_iterations: Option<u32>,
    /// Refuse a shader whose translation would be approximate
    #[arg(long)]
    deny_warnings: bool,
    /// Negate a vertex's y; measure FragCoord.y from the other edge, through a `target_height` uniform
    #[arg(long)]
    flip_y: bool,
    /// Map a vertex's depth from Vulkan's 0..w to OpenGL's -w..w
    #[arg(long)]
    clip_depth: bool,
    /// Multiply the first colour output's RGB by its alpha
    #[arg(long)]
    premultiply: bool,
    /// What lies past the edges of the strip with this name or binding; repeatable [default: clamp]
    #[arg(long, value_name = "NAME=clamp|repeat|tile", value_parser = assigned::<Wrap>)]
    wrap: Vec<(String, Wrap)>,
    /// SkSL: turn a colour channel that is NaN into 0, as GPUs do
    #[arg(long)]
    nan_to_zero: bool,
    /// SkSL: the location of the colour output to draw [default: the lowest]
    #[arg(long, value_name = "LOCATION")]
    color_output: Option<u32>,
    /// SkSL: declare this vec3 or vec4 uniform `layout(color)`; repeatable
    #[arg(long, value_name = "NAME")]
    color_uniform: Vec<String>,
    /// SkSL: what feeds the stage input with this name or location; repeatable
    #[arg(long, value_name = "NAME=uv|coord|uniform", value_parser = assigned::<InputSource>)]
    input: Vec<(String, InputSource)>,
    /// SkSL: the kind of effect
    #[arg(long, value_name = "KIND", default_value = "shader", ignore_case = true, value_parser = keyword::<SkslKind>())]
    sksl_kind: SkslKind,
}

impl TranslationFlags {
    /// Adds these flags to `options`. Those for SkSL reach only that target, so that one run can serve several.
    pub fn apply(&self, options: Options) -> Options {
        let mut options = options
            .precision(self.precision)
            .uniforms(self.uniforms)
            .varyings(self.varyings)
            .names(self.names)
            .omit_version(self.omit_version)
            .minify(self.minify)
            .deny_warnings(self.deny_warnings)
            .flip_y(self.flip_y)
            .clip_depth(self.clip_depth)
            .nan_to_zero(self.nan_to_zero)
            .premultiply(self.premultiply);
        if let Some(cap) = self.max_iterations {
            options = options.max_iterations(cap);
        }
        options = self.rename.iter().fold(options, |options, (old, new)| options.rename(old, new));
        options = self.wrap.iter().fold(options, |options, (name, wrap)| options.wrap(name, *wrap));
        if !options.target().is_skia() {
            return options;
        }
        options = self.color_uniform.iter().fold(options, Options::color_uniform);
        if let Some(location) = self.color_output {
            options = options.color_output(location);
        }
        self.input
            .iter()
            .fold(options.sksl_kind(self.sksl_kind), |options, (name, source)| options.input(name, *source))
    }

    /// Ends with a usage error if a flag can reach none of `targets`.
    pub fn check_against(&self, targets: &[Target]) {
        if !targets.iter().any(|target| target.is_skia())
            && (!self.input.is_empty() || self.sksl_kind != SkslKind::Shader)
        {
            super::usage_error("`--input` and `--sksl-kind` need `--target sksl`");
        }
        if !targets.iter().any(|target| target.is_skia()) && self.color_output.is_some() {
            super::usage_error("`--color-output` needs `--target sksl`");
        }
        if !targets.iter().any(|target| target.is_skia()) && !self.color_uniform.is_empty() {
            super::usage_error("`--color-uniform` needs `--target sksl`");
        }
    }
}

/// The parser for `--target`. Use it with `ignore_case`.
pub fn target() -> impl TypedValueParser<Value = Target> {
    keyword::<Target>()
}

/// The parser for one of the library's keywords. Use it with `ignore_case`.
fn keyword<T: Keyword>() -> impl TypedValueParser<Value = T> {
    let values = T::SPELLINGS.iter().map(|&(_, name, aliases)| PossibleValue::new(name).aliases(aliases));
    PossibleValuesParser::new(values).try_map(|text| text.parse::<T>())
}

/// `items` in order, each once.
pub fn distinct<T: Copy + Eq + std::hash::Hash>(items: &[T]) -> Vec<T> {
    items.iter().copied().collect::<indexmap::IndexSet<T>>().into_iter().collect()
}

/// A parser for an enum that knows nothing of clap.
pub fn choice<T: Copy + Send + Sync + 'static, const N: usize>(
    table: [(impl Into<PossibleValue>, T); N],
) -> impl TypedValueParser<Value = T> {
    let table = table.map(|(name, value)| (name.into(), value));
    PossibleValuesParser::new(table.iter().map(|(name, _)| name.clone())).try_map(move |text| {
        table.iter().find(|(name, _)| name.matches(&text, true)).map(|(_, value)| *value).ok_or("unknown value")
    })
}

/// Parses `NAME=VALUE`.
pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    match text.rsplit_once('=').map(|(name, value)| (name.trim(), value.trim())) {
        Some((name, value)) if !name.is_empty() && !value.is_empty() => Ok((name.to_owned(), value.to_owned())),
        _ => Err("expected a name, `=` and a value"),
    }
}

/// Parses `NAME=KEYWORD`.
pub fn assigned<T: Keyword>(text: &str) -> Result<(String, T), String> {
    let (name, value) = assignment(text)?;
    Ok((name, value.parse().map_err(|_| format!("expected {} after `=`", T::choices()))?))
}
