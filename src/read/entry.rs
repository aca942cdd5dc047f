//! Choosing the entry point.

use std::borrow::Cow;

use rspirv::spirv::{ExecutionMode, ExecutionModel};

use super::stream::{Instruction, string};
use crate::diagnostic::Result;
use crate::targets::Profile;
use crate::{Code, Error, Options, Stage};

const MOST_LISTED: usize = 32;
const EARLY_TESTS: u32 = ExecutionMode::EarlyFragmentTests as u32;

pub struct EntryPoint<'a> {
    model: u32,
    pub function: u32,
    pub name: Cow<'a, [u8]>,
    pub interface: &'a [u32],
}

/// What the module says before its types.
#[derive(Default)]
pub struct Preamble<'a> {
    pub entry_points: smallvec::SmallVec<[EntryPoint<'a>; 1]>,
    /// Execution modes that change what a shader means, with their functions and word offsets.
    foreign_modes: Vec<(u32, u32, u32)>,
    /// Whether clip and cull distances have any effect.
    pub clips: bool,
    pub culls: bool,
}

impl EntryPoint<'_> {
    pub fn stage(&self) -> Option<Stage> {
        match ExecutionModel::from_u32(self.model)? {
            ExecutionModel::Vertex => Some(Stage::Vertex),
            ExecutionModel::Fragment => Some(Stage::Fragment),
            _ => None,
        }
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.name)
    }

    fn describe(&self) -> String {
        let stage = match ExecutionModel::from_u32(self.model) {
            Some(ExecutionModel::GLCompute) => "compute".to_owned(),
            Some(model) => format!("{model:?}").to_ascii_lowercase(),
            None => "unknown".to_owned(),
        };
        format!("`{}` ({stage} stage)", self.text().escape_debug())
    }
}

impl<'a> Preamble<'a> {
    pub fn add_entry_point(&mut self, inst: Instruction<'a>) -> Result<()> {
        let ([model, function], rest) = inst.split()?;
        let (name, interface) = string(rest)?;
        self.entry_points.push(EntryPoint { model, function, name, interface });
        Ok(())
    }

    pub fn add_mode(&mut self, inst: Instruction) -> Result<()> {
        use ExecutionMode::*;
        let ([function, mode], _) = inst.split()?;
        let harmless = [OriginUpperLeft, OriginLowerLeft, DepthReplacing, DepthGreater, DepthLess, DepthUnchanged];
        if !harmless.iter().any(|&known| known as u32 == mode) {
            self.foreign_modes.push((function, mode, inst.offset));
        }
        Ok(())
    }

    pub fn early_tests(&self, function: u32) -> Option<u32> {
        self.foreign_modes.iter().find(|mode| (mode.0, mode.1) == (function, EARLY_TESTS)).map(|mode| mode.2)
    }

    pub fn choose(&self, options: &Options) -> Result<&EntryPoint<'a>> {
        let is_asked_for = |entry: &EntryPoint| {
            entry.stage().is_some_and(|stage| options.stage.is_none_or(|wanted| wanted == stage))
                && options.entry.as_ref().is_none_or(|wanted| *wanted == entry.text())
        };
        let is_fragment = |entry: &EntryPoint| is_asked_for(entry) && entry.stage() == Some(Stage::Fragment);
        // A vertex shader is chosen for a target without that stage only so that the refusal can say so.
        let skips_vertex = !Profile::of(options.target).pipeline && self.entry_points.iter().any(is_fragment);
        let fits = |entry: &&EntryPoint| if skips_vertex { is_fragment(entry) } else { is_asked_for(entry) };
        let mut fitting = self.entry_points.iter().filter(fits);
        let entry = match (fitting.next(), fitting.next()) {
            (Some(only), None) => only,
            (Some(_), Some(_)) => {
                let all = list(self.entry_points.iter().filter(fits));
                return Err(Error::new(Code::EntryPoint, format!("several entry points fit: {all}")));
            }
            (None, _) => return Err(self.nothing_fits(options)),
        };
        let Some(&(_, mode, at)) =
            self.foreign_modes.iter().find(|mode| mode.0 == entry.function && mode.1 != EARLY_TESTS)
        else {
            return Ok(entry);
        };
        let mode = ExecutionMode::from_u32(mode).map_or(mode.to_string(), |known| format!("{known:?}"));
        Err(Error::unsupported(format_args!("the execution mode {mode}")).at(at))
    }

    #[cold]
    fn nothing_fits(&self, options: &Options) -> Error {
        if self.entry_points.is_empty() {
            return Error::new(Code::EntryPoint, "the module has no entry point")
                .with_help("compile a vertex or fragment shader, not a library");
        }
        let stage = options.stage.map_or("vertex or fragment".to_owned(), |stage| stage.to_string());
        let named = options.entry.as_ref().map_or(String::new(), |name| format!(" named `{}`", name.escape_debug()));
        let all = list(self.entry_points.iter());
        let error = Error::new(Code::EntryPoint, format!("the module has no {stage} entry point{named}, only {all}"));
        let stages = || self.entry_points.iter().filter_map(EntryPoint::stage);
        match options.stage {
            _ if stages().next().is_none() => {
                error.with_help("WebGL and Skia run no other stage: move the work to a fragment shader")
            }
            Some(wanted) if stages().all(|stage| stage != wanted) => {
                error.with_help(format!("give a module that has a {wanted} shader"))
            }
            _ => error,
        }
    }
}

fn list<'a, 'b: 'a>(entries: impl Iterator<Item = &'a EntryPoint<'b>>) -> String {
    entries.take(MOST_LISTED).map(EntryPoint::describe).collect::<Vec<_>>().join(", ")
}
