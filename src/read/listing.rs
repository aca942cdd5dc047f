//! Lists the shaders in a module without reading them.

use rspirv::spirv::Op;

use super::entry::Preamble;
use super::stream::Stream;
use super::{HEADER_WORDS, words};
use crate::Stage;
use crate::diagnostic::Result;

/// A shader in a module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name, for [`Options::entry`](crate::Options::entry).
    pub name: String,
    /// Its stage.
    pub stage: Stage,
}

/// The vertex and fragment entry points of a module, in its order. Those of other stages are left out.
///
/// It reads only the declarations, so a module that is listed may still be refused.
pub fn entry_points(module: &[u8]) -> Result<Vec<EntryPoint>> {
    let words = words(module)?;
    let (mut stream, mut preamble) = (Stream::new(&words, HEADER_WORDS), Preamble::default());
    while let Some(inst) = stream.next_instruction()?.filter(|inst| inst.op != Op::Function) {
        if inst.op == Op::EntryPoint {
            preamble.add_entry_point(inst).map_err(|error| error.at(inst.offset))?;
        }
    }
    let shaders = preamble.entry_points.iter();
    Ok(shaders.filter_map(|it| Some(EntryPoint { name: it.text().into_owned(), stage: it.stage()? })).collect())
}
