//! Colour uniforms, and the bindings for Android and C. tests/bindings compiles and runs those.

use crate::Folder;

fn with_panel() -> Folder {
    Folder::with(&["panel.frag.spv"])
}

#[test]
fn a_colour_uniform_is_declared_and_reflected_on_skia_alone() {
    let folder = with_panel();
    folder.run("panel.frag.spv -t es300,sksl,agsl,sksl300 --out-dir . --reflect --color-uniform look.tint", 0);
    for target in ["sksl", "agsl", "sksl300"] {
        let source = folder.read(&format!("panel.frag.{target}"));
        assert!(source.contains("layout(color) uniform float4 ") && source.matches("layout").count() == 1, "{source}");
        let uniforms = &folder.json(&format!("panel.frag.{target}.json"))["uniforms"];
        assert_eq!(uniforms[0]["color"], true);
        assert_eq!(uniforms[1].get("color"), None);
    }
    assert!(!folder.read("panel.frag.es300.glsl").contains("layout(color)"));
    folder.run("panel.frag.spv -t es300 --color-uniform look.tint", 2).says("needs `--target sksl`");
}

#[test]
fn a_colour_keeps_its_layout_when_renamed_and_minified() {
    let run = with_panel().run("panel.frag.spv -t sksl --rename look.tint=ink --color-uniform ink --minify", 0);
    assert!(run.stdout.starts_with("layout(color)uniform float4 ink;\n"), "{}", run.stdout);
}

#[test]
fn what_cannot_be_a_colour_is_refused() {
    let folder = with_panel();
    for (name, reason) in [("ink", "no uniform"), ("look.gain", "only a `vec3`"), ("pages_size", "added it")] {
        folder.run(&format!("panel.frag.spv -t sksl --color-uniform {name}"), 1).says(reason).says("tint`");
    }
}

#[test]
fn kotlin_is_refused_where_android_would_throw() {
    let folder = with_panel();
    for (flags, reason) in [
        ("-t es300", "loads no es300"),
        ("-t sksl300", "loads no sksl300"),
        ("-t agsl --color-uniform look.glow", "not one `vec4`"),
        ("-t agsl --color-uniform look.ramp", "not one `vec4`"),
        ("-t agsl --kotlin-package a;b", "not the name of a Kotlin package"),
        ("-t sksl --sksl-kind color-filter", "no colour filter"),
    ] {
        folder.run(&format!("panel.frag.spv --bindings kotlin --out-dir gen {flags}"), 1).says(reason);
    }
    assert!(folder.files("gen").is_empty());
    folder.run("panel.frag.spv -t agsl --kotlin-package a", 2).says("needs `--bindings kotlin`");
}

#[test]
fn a_class_and_a_header_are_named_after_their_file() {
    let folder = with_panel();
    folder.run("panel.frag.spv -t agsl --bindings kotlin,c --out-dir .", 0);
    assert!(folder.read("panel_frag_agsl.kt").contains("class PanelFragAgsl {"));
    assert_eq!(folder.run("panel.frag.spv -t agsl --bindings c", 0).stdout, folder.read("panel_frag_agsl.h"));
    folder.run("panel.frag.spv -t agsl --bindings kotlin -o 2$'x.kt", 0);
    assert!(folder.read("2$'x.kt").contains("class V2X {"));
}
