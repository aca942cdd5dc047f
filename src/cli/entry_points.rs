//! Lists the shaders in a module, to decide what to ask the library for.

use spv2sl::Stage;

/// The stage and name of each shader. A damaged module has none, and translating it will explain why.
pub fn entry_points(module: &[u8]) -> Vec<(Stage, String)> {
    spv2sl::entry_points(module).unwrap_or_default().into_iter().map(|entry| (entry.stage, entry.name)).collect()
}

/// Whether the module has shaders, but none of `stage`.
pub fn has_only_other_stage(module: &[u8], stage: Stage) -> bool {
    let found = entry_points(module);
    !found.is_empty() && found.iter().all(|(its_stage, _)| *its_stage != stage)
}
