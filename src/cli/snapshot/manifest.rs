//! `snapshots.json`: the folder's format, and the settings of its last update.

use serde::{Deserialize, Serialize};
use spv2sl::Target;

use super::options::OptionSet;
use crate::cli::problem::Problem;

pub const FORMAT: u32 = 2;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub format: u32,
    pub targets: Vec<Target>,
    pub size: (u32, u32),
    #[serde(default)]
    pub options: OptionSet,
    #[serde(default)]
    pub check_lowered: bool,
    /// Targets that are no longer kept, for as long as files of theirs are left to remove.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dropped_targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Format1 {
    targets: Vec<Target>,
    size: (u32, u32),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with a `format`")]
struct AnyFormat {
    format: u32,
}

impl Default for Manifest {
    fn default() -> Self {
        Manifest {
            format: FORMAT,
            targets: vec![Target::Es100, Target::Es300, Target::Sksl],
            size: (128, 128),
            options: OptionSet::default(),
            check_lowered: false,
            dropped_targets: Vec::new(),
        }
    }
}

impl Manifest {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let refuse = |message, help| Problem::error("snapshot-format", message).help(help);
        let damaged =
            |error| refuse(format!("this file is damaged: {error}"), "correct it, or restore it from version control");
        match serde_json::from_str(text).map_err(damaged)? {
            AnyFormat { format: FORMAT } => serde_json::from_str(text).map_err(damaged),
            AnyFormat { format: 1 } => {
                let Format1 { targets, size } = serde_json::from_str(text).map_err(damaged)?;
                Ok(Manifest { format: 1, targets, size, ..Manifest::default() })
            }
            AnyFormat { format } => Err(refuse(
                format!("these snapshots have format {format}, and this spv2sl reads formats 1 and {FORMAT}"),
                "use the version of spv2sl that wrote them, or a later one",
            )),
        }
    }
}
