//! Options of translation as a folder keeps them: for no one target, and in layers.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use spv2sl::{Code, Options, Stage, Target};

use crate::cli::problem::Problem;

const FOR_SKIA_ONLY: [&str; 4] = ["colorOutput", "colorUniform", "input", "skslKind"];
/// The others choose nothing that a picture shows, or change it on purpose, as `premultiply` does.
const FOR_DRAWING: [&str; 8] = ["entry", "stage", "spec", "maxIterations", "wrap", "precision", "uniforms", "varyings"];

/// The keys and values of a serialised [`Options`], without `target`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub struct OptionSet(Map<String, Value>);

impl TryFrom<Map<String, Value>> for OptionSet {
    type Error = String;

    fn try_from(values: Map<String, Value>) -> Result<Self, String> {
        if values.contains_key("target") {
            return Err("`target` is not an option here: list it in `targets`".to_owned());
        }
        let set = OptionSet(values);
        set.for_target(Target::Sksl).map(|_| set.clone()).map_err(|problem| problem.message.clone())
    }
}

impl OptionSet {
    /// Those of `options` that are not at their default.
    pub fn of(options: &Options) -> Result<Self, Problem> {
        let mut values: Map<_, _> = serde_json::to_value(options).and_then(Map::deserialize).map_err(bad_option)?;
        values.remove("target");
        Ok(OptionSet(values))
    }

    /// Each option that `upper` has takes its value from there.
    pub fn under(mut self, upper: &OptionSet) -> Self {
        self.0.extend(upper.0.clone());
        self
    }

    pub fn of_shader(mut self, stage: Stage, entry: Option<&str>) -> Self {
        self.0.insert("stage".to_owned(), stage.to_string().into());
        self.0.extend(entry.map(|entry| ("entry".to_owned(), entry.into())));
        self
    }

    pub fn only(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        OptionSet(self.0.clone().into_iter().filter(|(key, _)| is_kept(key)).collect())
    }

    pub fn for_drawing(&self) -> Self {
        self.only(|key| FOR_DRAWING.contains(&key))
    }

    pub fn for_target(&self, target: Target) -> Result<Options, Problem> {
        let mut values = self.only(|key| target.is_skia() || !FOR_SKIA_ONLY.contains(&key)).0;
        values.insert("target".to_owned(), target.name().into());
        Options::deserialize(values).map_err(bad_option)
    }
}

fn bad_option(error: serde_json::Error) -> Problem {
    Problem::error(Code::BadOption.name(), error.to_string())
}
