//! Each warning is given where the result can be wrong or fail to load, and not where it cannot.
//!
//! A case's header lists, for each target, the codes that it gives: warnings, notes in brackets, or an error with `!`.

use std::fs;
use std::path::Path;

use spv2sl::{Options, Precision, Shader, Target, link, translate};

fn module(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/warnings/cases/{name}.spv"))).unwrap()
}

fn codes(shader: &Shader) -> String {
    let warnings = shader.warnings().iter().map(|warning| warning.code.to_string());
    warnings.chain(shader.notes().iter().map(|note| format!("({})", note.code))).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_case_gives_the_codes_in_its_header() {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/warnings/cases")).unwrap();
    for source in folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() != "spv") {
        let (name, text) = (source.file_name().unwrap().to_str().unwrap(), fs::read_to_string(&source).unwrap());
        let header: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("//! ")?.split_once(':')).collect();
        assert!(!header.is_empty(), "{name} expects nothing");
        for (target, expected) in header {
            let outcome = translate(&module(name), &Options::new(target.parse().unwrap()));
            let found = outcome.map_or_else(|error| format!("!{}", error.code()), |shader| codes(&shader));
            assert_eq!(found, expected.trim(), "{name} for {target}");
        }
    }
}

#[test]
fn a_limit_is_told_with_its_figures() {
    let shader = translate(&module("varyings-12.frag"), &Options::new(Target::Es100)).unwrap();
    let message = "the fragment shader needs 12 vectors of varyings, and WebGL 1 promises only 8";
    assert_eq!(shader.warnings()[0].message, message);
}

#[test]
fn a_note_passes_where_warnings_are_denied() {
    let shader = translate(&module("flat.frag"), &Options::new(Target::Es300).deny_warnings(true)).unwrap();
    assert!(shader.reflection().first_vertex_provokes);
}

#[test]
fn linking_keeps_invariant_in_both_stages() {
    let options = Options::new(Target::Es100).deny_warnings(true);
    let program =
        link(&module("invariant.vert"), &module("precise.frag"), &options.clone().deny_warnings(false)).unwrap();
    assert_eq!(codes(program.vertex()), "");
    for stage in [program.vertex(), program.fragment()] {
        assert!(stage.source().contains("invariant varying vec2"), "{}", stage.source());
    }
    assert!(translate(&module("invariant.vert"), &options).is_err());
}

#[test]
fn medium_precision_asks_for_high_integers_only_where_there_are_some() {
    let shader = translate(&module("product.frag"), &Options::new(Target::Es100).precision(Precision::Medium)).unwrap();
    assert!(
        shader
            .source()
            .contains("#ifdef GL_FRAGMENT_PRECISION_HIGH\nprecision highp int;\n#else\nprecision mediump int;")
    );
}
