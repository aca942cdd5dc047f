//! Options as text and as data, and the list of a module's shaders.
#![cfg(feature = "json")]

use serde_json::json;
use spv2sl::{Code, InputSource, Naming, Options, Precision, SkslKind, Stage, Target, Uniforms, Varyings, Wrap};

#[test]
fn every_option_has_a_key() {
    let built = Options::new(Target::Agsl)
        .entry("paint")
        .stage(Stage::Fragment)
        .spec("3", "true")
        .spec("STEPS", "0.5")
        .precision(Precision::Medium)
        .uniforms(Uniforms::Plain)
        .varyings(Varyings::Location)
        .names(Naming::Clean)
        .rename("old", "new")
        .omit_version(true)
        .minify(true)
        .max_iterations(9)
        .deny_warnings(true)
        .flip_y(true)
        .clip_depth(true)
        .premultiply(true)
        .wrap("sky", Wrap::Tile)
        .nan_to_zero(true)
        .color_output(0)
        .color_uniform("tint")
        .input("uv", InputSource::Coord)
        .sksl_kind(SkslKind::ColorFilter);
    let written = json!({
        "target": "agsl", "entry": "paint", "stage": "fragment", "spec": {"3": "true", "STEPS": "0.5"},
        "precision": "mediump", "uniforms": "plain", "varyings": "location", "names": "clean", "rename": {"old": "new"},
        "omitVersion": true, "minify": true, "maxIterations": 9, "denyWarnings": true, "flipY": true, "clipDepth": true,
        "premultiply": true, "wrap": {"sky": "tile"}, "nanToZero": true, "colorOutput": 0, "colorUniform": ["tint"],
        "input": {"uv": "coord"}, "skslKind": "color-filter",
    });
    assert_eq!(serde_json::to_value(&built).unwrap(), written);
    assert_eq!(written.to_string().parse(), Ok(built));
}

#[test]
fn defaults_are_not_written() {
    assert_eq!(serde_json::to_value(Options::new(Target::Es100)).unwrap(), json!({"target": "es100"}));
}

#[test]
fn values_are_read_as_people_write_them() {
    let text = r#"{"spec": {"B": 2, "A": -1.5, "C": true}, "stage": "Frag", "entry": null, "colorUniform": "tint",
        "target": "SkSL"}"#;
    let expected = Options::new(Target::Sksl).spec("B", 2).spec("A", -1.5).spec("C", true).stage(Stage::Fragment);
    assert_eq!(text.parse(), Ok(expected.color_uniform("tint")));
    assert_eq!("WebGL1".parse(), Ok(Target::Es100));
    assert_eq!("round".parse::<Wrap>().unwrap_err().diagnostic().help, "choose `clamp`, `repeat` or `tile`");
}

#[test]
fn a_mistake_names_its_key() {
    for (text, expected) in [
        (r#"{"target": "es300", "flip-y": true}"#, "unknown option `flip-y`: did you mean `flipY`?"),
        (r#"{"target": "es300", "fast": true}"#, "unknown option `fast`: expected `target`, `entry`"),
        (r#"{"target": "es300", "flipY": "yes"}"#, "the option `flipY` is wrong"),
        (r#"{"target": "es300", "maxIterations": 0}"#, "the option `maxIterations` is wrong"),
        (r#"{"target": "es300", "wrap": {"sky": "round"}}"#, "expected `clamp`, `repeat` or `tile`"),
        (r#"{"target": "es300", "spec": {"N": [1]}}"#, "the option `spec` is wrong"),
        (r#"{"target": "es300", "colorOutput": 1}"#, "the option `colorOutput` needs a Skia target"),
        (r#"{"target": "es300", "target": "sksl"}"#, "the option `target` is given twice"),
        (r#"{"target": "hlsl"}"#, "the option `target` is wrong"),
        ("{}", "the option `target` is missing"),
        ("es300", "the options are not JSON"),
    ] {
        let error = text.parse::<Options>().unwrap_err();
        assert_eq!(error.code(), Code::BadOption);
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(error.to_string().contains(" at line "), text == "es300", "{error}");
    }
}

#[test]
fn entry_points_are_listed() {
    let module = include_bytes!("cli/shaders/hills.vert.spv");
    let found = spv2sl::entry_points(module).unwrap();
    assert_eq!(serde_json::to_value(found).unwrap(), json!([{"name": "main", "stage": "vertex"}]));
    assert_eq!(spv2sl::entry_points(b"void main() {}").unwrap_err().code(), Code::NotSpirv);
    assert_eq!(spv2sl::entry_points(&module[..24]).unwrap_err().code(), Code::InvalidModule);
}
