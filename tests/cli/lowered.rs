//! What a target takes in another form than Vulkan does: its flags, its reflection and its bindings.

use serde_json::{Value, json};
use spv2sl::reflection::{Reflection, TextureShape};
use spv2sl::{Options, Target, Wrap};

use crate::{Folder, module};

/// Every key that the first release did not write, apart from units and binding points.
pub const LATER_KEYS: [&str; 8] =
    ["shape", "layout", "depth_as_red", "needs_nearest", "needs_clamp", "top_level_only", "stored_as", "noperspective"];

fn reflection(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{arguments} --reflect"), 0).stdout).unwrap()
}

fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|item| item["name"] == name).unwrap_or_else(|| panic!("no {name} in {list}"))
}

#[test]
fn wrap_and_color_output_set_their_options() {
    let folder = Folder::with(&["layers.frag.spv"]);
    let (es100, sksl) = (Options::new(Target::Es100), Options::new(Target::Sksl));
    let cases = [
        ("-t es100 --wrap pages=clamp", es100.clone()),
        ("-t es100 --wrap pages=Repeat", es100.clone().wrap("pages", Wrap::Repeat)),
        ("-t es100 --wrap 0=tile --wrap lamps=clamp", es100.wrap("pages", Wrap::Tile)),
        ("-t sksl --color-output 0", sksl.clone()),
        ("-t sksl --color-output 1", sksl.color_output(1)),
    ];
    let mut sources = std::collections::BTreeSet::new();
    for (flags, options) in cases {
        let source = folder.run(&format!("layers.frag.spv {flags}"), 0).stdout;
        assert_eq!(source, spv2sl::translate(&module("layers.frag.spv"), &options).unwrap().source(), "{flags}");
        assert!(sources.insert(source), "{flags} changes nothing");
    }
    folder.run("layers.frag.spv -t es100,es300,sksl --wrap pages=repeat --color-output 1 --out-dir gen", 0);
}

#[test]
fn a_wrong_wrap_or_color_output_is_named() {
    let folder = Folder::with(&["layers.frag.spv"]);
    folder.run("layers.frag.spv -t sksl --wrap pages=mirror", 2).says("`clamp`, `repeat` or `tile`");
    folder.run("layers.frag.spv -t sksl --wrap pages", 2).says("`=`");
    folder.run("layers.frag.spv -t sksl --color-output glow", 2).says("--color-output");
    folder.run("layers.frag.spv -t es300 --color-output 1", 2).says("needs `--target sksl`");
    folder.run("layers.frag.spv -t sksl --wrap leaves=repeat", 1).says("error[bad-option]").says("leaves");
    folder.run("layers.frag.spv -t sksl --color-output 5", 1).says("error[bad-option]");
}

#[test]
fn the_reflection_says_how_to_upload_each_texture() {
    let folder = Folder::with(&["layers.frag.spv"]);
    let cases = [
        ("es300", "pages", json!(["2d_array", "native", false, false, false, false])),
        ("es300", "lamps", json!(["cube_array", "cube_layers", false, false, true, false])),
        ("es300", "ramp", json!(["1d", "one_row", false, false, false, false])),
        ("es300", "palette", json!(["buffer", "rgba32ui", false, true, true, true])),
        ("es100", "pages", json!(["2d_array", "strip", false, false, true, true])),
        ("es100", "lamps", json!(["cube_array", "strip", true, true, true, true])),
        ("es100", "palette", json!(["buffer", "rgba8", false, true, true, true])),
    ];
    for (target, name, expected) in cases {
        let reflection = reflection(&folder, &format!("layers.frag.spv -t {target}"));
        let texture = named(&reflection["textures"], name);
        assert_eq!(LATER_KEYS[..6].iter().map(|&key| texture[key].clone()).collect::<Value>(), expected, "{target}");
    }
}

#[test]
fn the_reflection_says_what_was_added_and_what_was_narrow() {
    let reflection = reflection(&Folder::with(&["layers.frag.spv"]), "layers.frag.spv -t es100");
    let uniform = |name| named(&reflection["uniforms"], name);
    let added = [
        ("pages_size", "layer_size", "pages"),
        ("pages_levels", "texture_levels", "pages"),
        ("palette_size", "texture_size", "palette"),
        ("palette_bytes", "buffer_bytes", "palette"),
    ];
    for (name, kind, texture) in added {
        assert_eq!(uniform(name)["added"], json!({ "kind": kind, "texture": texture }));
    }
    let stored = ["gain", "cells", "wide"].map(|name| uniform(name)["stored_as"].clone());
    assert_eq!(stored, [json!("f16"), json!("u8"), Value::Null]);
    assert_eq!(named(&reflection["inputs"], "uv")["noperspective"], true);
}

#[test]
fn an_older_reflection_reads_as_todays() {
    let folder = Folder::with(&["volume.frag.spv", "hills.vert.spv", "tint.frag.spv"]);
    for arguments in ["volume.frag.spv -t es300", "hills.vert.spv -t es100", "tint.frag.spv -t sksl"] {
        let mut json = reflection(&folder, arguments);
        let today: Reflection = serde_json::from_value(json.clone()).unwrap();
        for list in ["uniforms", "textures", "inputs", "outputs"] {
            for record in json[list].as_array_mut().unwrap() {
                record.as_object_mut().unwrap().retain(|key, _| !LATER_KEYS.contains(&key.as_str()));
            }
        }
        assert_eq!(serde_json::from_value::<Reflection>(json).unwrap(), today);
        let has_volume = today.textures.iter().any(|texture| texture.shape == TextureShape::Volume);
        assert_eq!(has_volume, arguments.starts_with("volume"));
    }
}

#[test]
fn only_a_shader_that_needs_them_gets_layouts_in_its_bindings() {
    let folder = Folder::with(&["layers.frag.spv", "hills.frag.spv"]);
    for language in ["ts", "rust", "dart"] {
        let bindings = |name| folder.run(&format!("{name}.frag.spv -t es100 --bindings {language}"), 0).stdout;
        let [lowered, plain] = ["layers", "hills"].map(|name| bindings(name).to_lowercase().replace('_', ""));
        for word in ["texturelayouts", "layoutpalette", "maxwidth", "storedas", "noperspective"] {
            assert!(lowered.contains(word) && !plain.contains(word), "{word} in {language}");
        }
    }
}
