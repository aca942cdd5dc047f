//! Lists the shaders in a module, to decide what to ask the library for.

use rspirv::spirv::{ExecutionModel, Op};
use spv2sl::Stage;

use super::instructions::Instructions;

/// The stage and name of each vertex and fragment entry point. It stops at damage, which the library will explain.
pub fn entry_points(module: &[u8]) -> Vec<(Stage, String)> {
    let declarations = Instructions::of(module).take_while(|instruction| instruction.op != Some(Op::Function));
    let shaders = declarations.filter(|instruction| instruction.op == Some(Op::EntryPoint)).filter_map(|entry| {
        let stage = match ExecutionModel::from_u32(entry.operands().next()?)? {
            ExecutionModel::Vertex => Stage::Vertex,
            ExecutionModel::Fragment => Stage::Fragment,
            _ => return None,
        };
        let name = entry.operands().skip(2).flat_map(u32::to_le_bytes).take_while(|&byte| byte != 0);
        Some((stage, String::from_utf8_lossy(&name.collect::<Vec<u8>>()).into_owned()))
    });
    shaders.collect()
}

/// Whether the module has shaders, but none of `stage`.
pub fn has_only_other_stage(module: &[u8], stage: Stage) -> bool {
    let found = entry_points(module);
    !found.is_empty() && found.iter().all(|(its_stage, _)| *its_stage != stage)
}
