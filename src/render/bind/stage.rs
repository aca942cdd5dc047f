//! The inputs of one stage, while a scene fills them in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::assign::Filling;
use super::layout::Placed;
use super::names::{Found, Names};
use super::values::Values;
use super::{Bindings, Feed, Port, buffers, defaults, lowest_vec2, missing, pins};
use crate::Stage;
use crate::diagnostic::Result;
use crate::ir::{Module, Storage, VariableId};
use crate::render::compile::check_rows;
use crate::render::table::Texels;
use crate::render::{Input, Scene};

pub struct Unfinished<'a> {
    pub module: &'a Module,
    pub names: Names,
    pub values: BTreeMap<VariableId, Values>,
    is_in_program: bool,
    given_uv: Option<u32>,
}

/// Comes first, since the rest lists every scalar of the stage's interface.
pub fn check_size(module: &Module) -> Result<()> {
    let interface = module.variables.handles().filter(|&it| {
        module[it].storage.is_uniform() || matches!(module[it].storage, Storage::Input | Storage::Output)
    });
    check_rows(interface.map(|it| module.types.summary(module[it].ty).slots).fold(0, u32::saturating_add) as usize)
}

/// The variables that a scene gives values. In a program, the vertex stage feeds the fragment stage's locations.
pub fn scene_inputs(module: &Module, is_in_program: bool) -> Vec<VariableId> {
    let is_varying = |input| pins(module, input).iter().any(|pin| matches!(pin.port, Port::Location(..)));
    let is_fed = |&variable: &VariableId| match module[variable].storage {
        Storage::Input => !(is_in_program && module.stage == Stage::Fragment && is_varying(variable)),
        other => other.is_uniform(),
    };
    module.variables.handles().filter(is_fed).collect()
}

impl<'a> Unfinished<'a> {
    pub fn new(module: &'a Module, scene: &Scene, is_in_program: bool) -> Self {
        let inputs = scene_inputs(module, is_in_program);
        let needs_places = is_in_program || module.layouts.iter().any(|layout| layout.narrow_bits != 0);
        let unfilled = |&input: &VariableId| {
            let whole = Placed::new(module[input].ty, module.decorations(input).layout);
            let is_placed = needs_places || module[input].storage == Storage::Buffer;
            let places = if is_placed { whole.leaves(module) } else { Vec::new() };
            (input, Values { scalars: defaults(module, input), places, ..Values::default() })
        };
        let needs_names = is_in_program || !scene.inputs.is_empty() || !scene.samplers.is_empty();
        let names = if needs_names { Names::new(module, &inputs) } else { Names::default() };
        Unfinished { module, names, values: inputs.iter().map(unfilled).collect(), is_in_program, given_uv: None }
    }

    pub fn assign(&mut self, key: &str, found: Found, value: &Input, scene: &Scene, texels: &mut Texels) -> Result<()> {
        let (module, mut values) = (self.module, self.values.entry(found.variable).or_default());
        if let Some((array, element)) = found.element {
            values = values.array(module, array, element.saturating_add(1))?;
        }
        let picture = [scene.canvas.width, scene.canvas.height];
        Filling { module, texels, values, path: key.to_owned(), picture }.assign(found.first, found.ty, value)
    }

    /// Those of a part that is not in a run-time array.
    pub fn scalars(&mut self, found: Found) -> &mut [Option<Feed>] {
        let range = found.first..found.first + self.module.types.summary(found.ty).slots as usize;
        let values = self.values.get_mut(&found.variable).filter(|_| found.element.is_none());
        values.and_then(|values| values.scalars.get_mut(range)).unwrap_or_default()
    }

    /// Makes the first `vec2` stage input run from 0 to 1, unless it was given.
    pub fn spread_uv(&mut self) {
        let Some((variable, field)) = lowest_vec2(self.module) else { return };
        match self.scalars(Found { variable, element: None, first: field.first as usize, ty: field.ty }) {
            [u @ None, v @ None] => [*u, *v] = [0, 1].map(|axis| Some(Feed::Fraction(axis))),
            _ => self.given_uv = Some(field.location),
        }
    }

    pub fn missing(&self) -> Vec<String> {
        let mut missing = Vec::new();
        for &input in &self.module.globals {
            if let Some(values) = self.values.get(&input) {
                missing::list(self.module, input, values, &mut missing);
            }
        }
        missing
    }

    /// Gives a function that makes the bindings once the table is complete.
    pub fn finish(self, scene: &Scene, texels: &mut Texels) -> Result<impl FnOnce(Arc<Texels>) -> Bindings + use<>> {
        let missing = self.missing();
        let Unfinished { module, values, is_in_program, given_uv, .. } = self;
        let (mut sources, mut buffers, mut room) = (BTreeMap::new(), BTreeMap::new(), buffers::MAX_BYTES);
        for (input, values) in values {
            sources.insert(input, values.complete(module, module[input].ty, texels)?);
            if module[input].storage == Storage::Buffer
                && let Some(uploaded) = buffers::upload(module, &values, texels, &mut room)?
            {
                buffers.insert(input, uploaded);
            }
        }
        let (canvas, color_output) = (scene.canvas, scene.color_output);
        Ok(move |texels| Bindings { canvas, texels, missing, given_uv, color_output, is_in_program, sources, buffers })
    }
}
