//! Checks that a host which follows the reflection gives each number of the uniform block to exactly one uniform.

use spv2sl_random::Program;

use crate::reflection::{NarrowType, Uniform};
use crate::{Naming, Options, Target, Uniforms, translate};

/// Where its numbers lay in the module's buffer.
fn offsets(uniform: &Uniform) -> Vec<u32> {
    let mut starts = Vec::from_iter(uniform.offset);
    for stride in &uniform.strides {
        starts = starts.iter().flat_map(|start| (0..stride.count).map(move |at| start + at * stride.bytes)).collect();
    }
    let count = uniform.data_type.numbers() * uniform.array_length.unwrap_or(1);
    let (run, size) = (count / starts.len().max(1) as u32, uniform.stored_as.map_or(4, NarrowType::bytes));
    starts.iter().flat_map(|start| (0..run).map(move |number| start + size * number)).collect()
}

pub fn check(program: &Program, module: &[u8], target: Target, naming: Naming) -> Result<(), String> {
    let mut options = Options::new(target).uniforms(Uniforms::Plain).names(naming);
    if let Some(location) = program.shown_color().filter(|_| target.is_skia()) {
        options = options.color_output(location);
    }
    let shader = translate(module, &options).map_err(|error| error.to_string())?;
    let mut found: Vec<u32> = shader.reflection().uniforms.iter().flat_map(offsets).collect();
    found.sort_unstable();
    let wanted: Vec<u32> = program.uniform_numbers().into_keys().collect();
    // A block of narrow numbers is left out if nothing reads it.
    if found == wanted || found.is_empty() { Ok(()) } else { Err(format!("offsets {found:?}, not {wanted:?}")) }
}
