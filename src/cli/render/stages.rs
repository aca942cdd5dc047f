//! A fragment stage, alone or with its vertex stage.

use std::path::{Path, PathBuf};

use spv2sl::render::{self, Picture, Scene};
use spv2sl::{Error, Options, Stage};

use crate::cli::entry_points::has_only_other_stage;
use crate::cli::input::{Reader, read_module};
use crate::cli::problem::Problem;

#[derive(Clone, Copy)]
pub struct Stages<'a> {
    pub vertex: Option<&'a [u8]>,
    pub fragment: &'a [u8],
}

impl Stages<'_> {
    /// Draws them as they are written, or as `lowered` for the target of `options`.
    pub fn draw(&self, options: &Options, lowered: bool, scene: &Scene) -> Result<Picture, Error> {
        match (self.vertex, lowered) {
            (None, false) => render::draw(self.fragment, options, scene),
            (None, true) => render::draw_lowered(self.fragment, options, scene),
            (Some(vertex), false) => render::draw_program(vertex, self.fragment, options, scene),
            (Some(vertex), true) => render::draw_program_lowered(vertex, self.fragment, options, scene),
        }
    }

    /// A picture for each colour output, with its location, lowest first. A shader with none has one at location 0.
    pub fn draw_outputs(&self, options: &Options, lowered: bool, scene: &Scene) -> Result<Vec<(u32, Picture)>, Error> {
        let first = self.draw(options, lowered, scene)?;
        let locations = first.color_outputs().to_vec();
        // Left to choose, an effect takes the lowest that is written, and warns of the rest.
        let is_lowest = locations.len() < 2 || !(lowered && options.target().is_skia());
        let lowest = is_lowest.then(|| Ok((locations.first().copied().unwrap_or(0), first)));
        let at = |&location: &u32| Ok((location, self.draw(options, lowered, &scene.clone().color_output(location))?));
        lowest.into_iter().chain(locations.iter().skip(is_lowest.into()).map(at)).collect()
    }
}

#[derive(clap::Args)]
pub struct StageFiles {
    /// A SPIR-V module with a fragment shader, or a vertex and a fragment module; `-` reads stdin
    #[arg(required = true, num_args = 1..=2, value_name = "MODULE")]
    modules: Vec<PathBuf>,
    /// Take the vertex stage from the same module
    #[arg(long)]
    link: bool,
}

/// One module, or a vertex module and then a fragment module.
pub struct Modules<'a> {
    files: Vec<(&'a Path, Vec<u8>)>,
    has_vertex: bool,
}

impl StageFiles {
    pub fn read(&self, files: &mut Reader) -> Result<Modules<'_>, Problem> {
        let files = self.modules.iter().map(|path| Ok((path.as_path(), read_module(path, files)?)));
        let mut files = files.collect::<Result<Vec<_>, Problem>>()?;
        if files
            .iter()
            .zip([Stage::Vertex, Stage::Fragment])
            .any(|((_, module), stage)| has_only_other_stage(module, stage))
        {
            files.reverse();
        }
        Ok(Modules { has_vertex: self.link || files.len() > 1, files })
    }
}

impl Modules<'_> {
    pub fn stages(&self) -> Stages<'_> {
        Stages { vertex: self.has_vertex.then(|| &self.files[0].1[..]), fragment: &self.files[self.files.len() - 1].1 }
    }

    /// What concerns no stage goes with the fragment module.
    pub fn path(&self, stage: Option<Stage>) -> &Path {
        self.files[if stage == Some(Stage::Vertex) { 0 } else { self.files.len() - 1 }].0
    }

    pub fn blame(&self, error: Error) -> Problem {
        let path = self.path(error.diagnostic().stage);
        Problem::from(error).in_file(path)
    }
}
