//! Lists the shaders in a module, to decide what to ask the library for.

use rspirv::spirv::{ExecutionModel, MAGIC_NUMBER, Op};
use spv2sl::Stage;

const HEADER_BYTES: usize = 20;

/// The stage and name of each vertex and fragment entry point. It stops at damage, which the library will explain.
pub fn entry_points(module: &[u8]) -> Vec<(Stage, String)> {
    let decode = match module.first_chunk() {
        Some(&magic) if u32::from_le_bytes(magic) == MAGIC_NUMBER => u32::from_le_bytes,
        Some(&magic) if u32::from_be_bytes(magic) == MAGIC_NUMBER => u32::from_be_bytes,
        _ => return Vec::new(),
    };
    let mut found = Vec::new();
    let (mut words, _) = module.get(HEADER_BYTES..).unwrap_or_default().as_chunks::<4>();
    while let Some(first) = words.first().map(|&word| decode(word))
        && let Some(([_, operands @ ..], rest)) = words.split_at_checked(first as usize >> 16)
    {
        words = rest;
        match (Op::from_u32(first & 0xffff), operands) {
            (Some(Op::EntryPoint), [model, _, name @ ..]) => {
                let stage = match ExecutionModel::from_u32(decode(*model)) {
                    Some(ExecutionModel::Vertex) => Stage::Vertex,
                    Some(ExecutionModel::Fragment) => Stage::Fragment,
                    _ => continue,
                };
                let name = name.iter().flat_map(|&word| decode(word).to_le_bytes()).take_while(|&byte| byte != 0);
                found.push((stage, String::from_utf8_lossy(&name.collect::<Vec<u8>>()).into_owned()));
            }
            (Some(Op::Function), _) => break,
            _ => {}
        }
    }
    found
}

/// Whether the module has shaders, but none of `stage`.
pub fn has_only_other_stage(module: &[u8], stage: Stage) -> bool {
    let found = entry_points(module);
    !found.is_empty() && found.iter().all(|(its_stage, _)| *its_stage != stage)
}
