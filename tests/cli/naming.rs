//! The flags that change names and spelling reach the source, the reflection and the bindings.

use crate::Folder;

#[test]
fn a_rename_is_in_every_file() {
    let folder = Folder::with(&["tint.frag.spv"]);
    folder.run("tint.frag.spv -t es100 --out-dir gen --reflect --bindings ts --rename blue=uAzure", 0);
    assert!(folder.read("gen/tint.frag.es100.glsl").contains("uniform float uAzure;"));
    assert!(folder.read("gen/tint_frag_es100.ts").contains("uAzure"));
    let uniform = &folder.json("gen/tint.frag.es100.json")["uniforms"][0];
    assert_eq!([&uniform["name"], &uniform["source_name"]], ["uAzure", "blue"]);
    folder.run("tint.frag.spv -t es100 --rename red=uRed", 1).says("bad-option").says("`blue`");
}

#[test]
fn a_shader_can_be_clean_minified_and_without_a_version() {
    let folder = Folder::with(&["tint.frag.spv"]);
    let run = folder.run("tint.frag.spv -t es300 --names clean --minify --omit-version", 0);
    let wanted = "precision highp float;precision highp int;\nlayout(std140)uniform Look{float blue;};\nin vec2 uv;\n";
    assert!(run.stdout.starts_with(wanted), "{}", run.stdout);
}
