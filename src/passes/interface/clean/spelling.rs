//! Drops the prefixes and suffixes that DXC, Slang and glslang put on the names of an interface.

use rustc_hash::FxHashMap;

use crate::ir::*;

/// The first that fits is dropped.
const TYPE_PREFIXES: [&str; 7] = [
    "type.ConstantBuffer.",
    "type.PushConstant.",
    "type.StructuredBuffer.",
    "type.RWStructuredBuffer.",
    "type.",
    "type_",
    "SLANG_ParameterGroup_",
];
/// Each that fits is dropped, in this order.
const TYPE_SUFFIXES: [&str; 4] = ["_logical", "_std140", "_std430", "_natural"];
const STAGE_PREFIXES: [&str; 6] = ["in.var.", "out.var.", "in_var_", "out_var_", "input_", "@entryPointOutput_"];
const SLANG_RESULT: &str = "entryPointParam_";

pub fn clean_names(m: &mut Module) {
    let is_numbered = has_slang_numbers(m);
    let respell = |m: &mut Module, name: Name, clean: fn(&str, bool) -> String| {
        let text = m.text(name).into_owned();
        let cleaned = clean(if is_numbered { without_number(&text) } else { &text }, is_numbered);
        if cleaned == text { name } else { m.respelled(name, cleaned.as_bytes()) }
    };
    for variable in m.globals.clone() {
        m[variable].name = match m[variable].storage {
            Storage::Input | Storage::Output => respell(m, m[variable].name, stage_variable),
            storage if storage.is_uniform() => respell(m, m[variable].name, resource),
            _ => continue,
        };
    }
    for ty in m.types.declared() {
        let Some(mut found) = m.types.as_struct(ty).cloned() else { continue };
        found.name = respell(m, found.name, structure);
        found.members.iter_mut().for_each(|member| member.name = respell(m, member.name, resource));
        m.types.rename(ty, found);
    }
}

/// Slang numbers every name when it writes GLSL. In any other module `light_0` is the author's own.
fn has_slang_numbers(m: &Module) -> bool {
    let is_telling = |name: Name| {
        let text = m.text(name);
        let stem = without_number(&text);
        let is_slangs = stem.starts_with(SLANG_RESULT) || stem.ends_with("_std140") || stem.ends_with("_std430");
        is_slangs && stem.len() < text.len() && !stem.contains('.')
    };
    m.globals.iter().any(|&it| is_telling(m[it].name)) || m.types.declared().any(|ty| is_telling(m.types.name(ty)))
}

fn without_number(name: &str) -> &str {
    let is_number = |tail: &str| !tail.is_empty() && tail.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('_').filter(|(stem, tail)| !stem.is_empty() && is_number(tail)).map_or(name, |(stem, _)| stem)
}

fn without_prefix<'a>(name: &'a str, prefixes: &[&str]) -> Option<&'a str> {
    prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)).filter(|rest| !rest.is_empty())
}

/// Empty for an entry point's plain result, which is then named after its location.
fn stage_variable(name: &str, is_numbered: bool) -> String {
    let own = match (without_prefix(name, &STAGE_PREFIXES), name.split_once('.'), name.strip_prefix(SLANG_RESULT)) {
        (Some(rest), ..) if !name.starts_with("input_") || !rest.contains('.') => rest,
        // A field of a parameter, or of the result.
        (_, Some((_, field)), _) => field,
        (.., Some(function)) => function.split_once('_').filter(|_| is_numbered).map_or("", |(_, field)| field),
        _ if name == "@entryPointOutput" => "",
        _ => name,
    };
    own.to_owned()
}

fn resource(name: &str, _: bool) -> String {
    name.trim_start_matches('$').to_owned()
}

fn structure(name: &str, is_numbered: bool) -> String {
    let name = name.strip_prefix("block_").filter(|_| is_numbered).unwrap_or(name);
    let name = without_prefix(name, &TYPE_PREFIXES).unwrap_or(name).trim_start_matches('$');
    TYPE_SUFFIXES.iter().fold(name, |name, suffix| name.strip_suffix(suffix).unwrap_or(name)).to_owned()
}

/// The vertex stage names what two stages share, so it is given the fragment stage's names.
pub fn name_varyings_as_fragment_does(vertex: &mut Module, fragment: &Module) {
    let slot = |m: &Module, variable: VariableId, storage: Storage| {
        let Decorations { location, component, built_in, .. } = m.decorations(variable);
        location.filter(|_| m[variable].storage == storage && built_in.is_none()).map(|location| (location, component))
    };
    let named = |&input: &VariableId| Some((slot(fragment, input, Storage::Input)?, fragment[input].name));
    let names: FxHashMap<_, _> = fragment.globals.iter().filter_map(named).collect();
    for output in vertex.globals.clone() {
        let wanted = slot(vertex, output, Storage::Output).and_then(|slot| names.get(&slot));
        if let Some(&name) = wanted.filter(|name| !name.is_empty()) {
            vertex[output].name = vertex.respelled(vertex[output].name, fragment.bytes(name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stage_variables_lose_what_each_compiler_adds() {
        for (given, wanted) in [
            ("in.var.TEXCOORD0", "TEXCOORD0"),
            ("out.var.SV_TARGET", "SV_TARGET"),
            ("input.light.dir", "light.dir"),
            ("input_data.uv", "uv"),
            ("entryPointParam_vertex_main.uv", "uv"),
            ("entryPointParam_fragment_main", ""),
            ("@entryPointOutput.uv", "uv"),
            ("@entryPointOutput", ""),
            ("inNormal", "inNormal"),
        ] {
            assert_eq!(stage_variable(given, false), wanted);
        }
        assert_eq!(stage_variable(without_number("entryPointParam_main_base_color_0"), true), "base_color");
    }

    #[test]
    fn types_lose_what_each_compiler_adds() {
        for given in ["type.Scene", "type.ConstantBuffer.Scene", "type.$Scene", "Scene_std430_logical"] {
            assert_eq!(structure(given, false), "Scene");
        }
        assert_eq!(structure(without_number("block_SLANG_ParameterGroup_Scene_std140_0"), true), "Scene");
        assert_eq!(structure("block_size", false), "block_size");
    }
}
