//! Compiles the two stages, and works out what passes between them.

use rspirv::spirv;

use super::Draw;
use crate::diagnostic::Result;
use crate::ir::{Arena, BuiltIn, Module, Qualifiers, Scalar, Storage, VariableId};
use crate::passes::{describe, refuse_buffer_writes};
use crate::render::bind::{Pin, Port, all_pins, color_channels};
use crate::render::compile::{Connected, compile_connected};
use crate::render::machine::Action;
use crate::{Code, Error, Stage};

/// What a row of the fragment stage's inputs is filled with. A varying has its index among a vertex's outputs.
#[derive(Clone, Copy)]
pub enum Source {
    Perspective(usize),
    Linear(usize),
    Flat(usize),
    FragCoord(u32),
    PointCoord(u32),
    FrontFacing,
}

pub struct Interface {
    pub vertex: Connected,
    pub fragment: Connected,
    /// How many words each vertex puts out. Its position comes first.
    pub stride: usize,
    pub clip_distances: std::ops::Range<usize>,
    pub point_size: Option<usize>,
    pub sources: Vec<(usize, Source)>,
    /// Whether the fragment stage's first output row is the depth.
    pub writes_depth: bool,
    /// Whether the depth test may, or must, come before the fragment stage.
    pub tests_early: bool,
    /// Whether the picture is of the depth, since there is no colour to show.
    pub shows_depth: bool,
}

impl Interface {
    pub fn new(draw: &Draw) -> Result<Self> {
        let [vertex, fragment] = draw.modules;
        let (in_vertex, in_fragment) =
            (|error: Error| error.in_stage(Some(Stage::Vertex)), |error: Error| error.in_stage(Some(Stage::Fragment)));
        let (outputs, colors) = (outputs(vertex).map_err(in_vertex)?, outputs(fragment).map_err(in_fragment)?);

        let mut exports = built_in(&outputs, BuiltIn::Position);
        if exports.len() != 4 {
            let help = "a stage that feeds tessellation or a geometry shader cannot be drawn";
            return Err(in_vertex(Error::unsupported("a vertex stage that writes no position").with_help(help)));
        }
        exports.extend(built_in(&outputs, BuiltIn::ClipDistance));
        let clip_distances = 4..exports.len();
        exports.extend(built_in(&outputs, BuiltIn::PointSize).first());
        let point_size = (exports.len() > clip_distances.end).then_some(clip_distances.end);

        let mut depth = built_in(&colors, BuiltIn::FragDepth);
        depth.truncate(usize::from(fragment.early_tests.is_none()));
        let shader = compile_connected(fragment, &draw.bindings[1], &depth).map_err(in_fragment)?;
        let (used, written) = (used_variables(fragment), all_pins(vertex, Storage::Output));
        let mut sources = Vec::new();
        for &(row, pin) in shader.inputs.iter().filter(|(_, pin)| used[pin.variable]) {
            sources.push((row, source(fragment, pin, &written, &mut exports).map_err(in_fragment)?));
        }
        let discards = |action: Action| matches!(action, Action::Discard | Action::Demote);
        let is_plain = depth.is_empty() && !shader.program.instructions.iter().any(|it| discards(it.action));

        let first = compile_connected(vertex, &draw.bindings[0], &exports).map_err(in_vertex)?;
        if let Some((_, pin)) = first.inputs.iter().find(|(_, pin)| !matches!(pin.port, Port::Location(..))) {
            return Err(in_vertex(unsupported(pin.port)));
        }
        Ok(Interface {
            vertex: first,
            fragment: shader,
            stride: exports.len(),
            clip_distances,
            point_size,
            sources,
            writes_depth: !depth.is_empty(),
            tests_early: is_plain || fragment.early_tests.is_some(),
            shows_depth: color_channels(fragment).is_empty(),
        })
    }
}

/// The outputs that a stage uses, unless it has an effect that no picture would show.
fn outputs(module: &Module) -> Result<Vec<Pin>> {
    refuse_buffer_writes(module)?;
    let (used, mut pins) = (used_variables(module), all_pins(module, Storage::Output));
    pins.retain(|pin| used[pin.variable] || module[pin.variable].initializer.is_some());
    match pins.iter().find(|pin| matches!(pin.port, Port::BuiltIn(BuiltIn::Other(_), _))) {
        Some(pin) => Err(unsupported(pin.port)),
        None => Ok(pins),
    }
}

/// Lowering has dropped the built-ins and the unmatched varyings that were not used.
fn used_variables(module: &Module) -> Arena<VariableId, bool> {
    if module.forwarded { module.variables.table(true) } else { module.used_variables() }
}

fn built_in(pins: &[Pin], wanted: BuiltIn) -> Vec<Pin> {
    pins.iter().filter(|pin| matches!(pin.port, Port::BuiltIn(own, _) if own == wanted)).copied().collect()
}

/// Adds the output that feeds a varying to `exports`.
fn source(fragment: &Module, input: Pin, outputs: &[Pin], exports: &mut Vec<Pin>) -> Result<Source> {
    let fits =
        |output: &&Pin| output.port == input.port && (output.kind == Scalar::Float) == (input.kind == Scalar::Float);
    match (input.port, outputs.iter().find(fits)) {
        (Port::BuiltIn(BuiltIn::FragCoord, component @ 0..4), _) => Ok(Source::FragCoord(component)),
        (Port::BuiltIn(BuiltIn::PointCoord, axis @ 0..2), _) => Ok(Source::PointCoord(axis)),
        (Port::BuiltIn(BuiltIn::FrontFacing, _), _) => Ok(Source::FrontFacing),
        (_, Some(&output)) => {
            exports.push(output);
            let is_flat = input.qualifiers.contains(Qualifiers::FLAT) || input.kind != Scalar::Float;
            // Lowering leaves the qualifier on a varying for which the code makes up.
            let is_linear = input.qualifiers.contains(Qualifiers::NO_PERSPECTIVE) && !fragment.is_linked;
            let varying = if is_linear { Source::Linear } else { Source::Perspective };
            Ok(if is_flat { Source::Flat(exports.len() - 1) } else { varying(exports.len() - 1) })
        }
        (Port::Location(location, component), None) => {
            let (name, kind) = (describe(fragment, input.variable), input.kind == Scalar::Float);
            let message = format!(
                "the fragment shader reads the input {name}, but the vertex shader has no {} at location {location}, \
                 component {component}",
                if kind { "float" } else { "integer" }
            );
            Err(Error::new(Code::LinkMismatch, message))
        }
        (port, None) => Err(unsupported(port)),
    }
}

fn unsupported(port: Port) -> Error {
    let name = match port {
        Port::BuiltIn(BuiltIn::Other(number), _) => {
            spirv::BuiltIn::from_u32(number).map_or(number.to_string(), |known| format!("{known:?}"))
        }
        Port::BuiltIn(known, _) => format!("{known:?}"),
        _ => "ClipDistance".to_owned(),
    };
    Error::unsupported(format_args!("the built-in {name}"))
}
