//! What a folder remembers.

use serde_json::json;

use super::{CHECK, MANIFEST, SOURCE, UPDATE, contents, stored};

#[test]
fn a_check_needs_no_flags_after_an_update_with_them() {
    let folder = stored();
    let flags = "--premultiply --input uv=coord --rename blue=azure";
    folder.run(&format!("{UPDATE} -t es100,sksl {flags}"), 0);
    assert_eq!(folder.read(SOURCE), folder.run(&format!("s/tint.frag.spv -t sksl {flags}"), 0).stdout);
    let options = json!({"premultiply": true, "input": {"uv": "coord"}, "rename": {"blue": "azure"}});
    assert_eq!(folder.json(MANIFEST)["options"], options);
    folder.run(CHECK, 0);
    folder.run(&format!("{CHECK} {flags}"), 0);
    folder.run(&format!("{UPDATE} -t es100"), 0).says("3 snapshots the same, 2 removed");
}

#[test]
fn a_flag_overrides_only_its_own_option_even_with_the_default() {
    let folder = stored();
    folder.run(&format!("{UPDATE} --precision mediump --flip-y --max-iterations 9"), 0);
    folder.run(&format!("{UPDATE} --precision highp --max-iterations 7 --minify"), 0);
    assert_eq!(folder.json(MANIFEST)["options"], json!({"flipY": true, "maxIterations": 7, "minify": true}));
    folder.run(&format!("{UPDATE} --reset-options --minify"), 0);
    assert_eq!(folder.json(MANIFEST)["options"], json!({"minify": true}));
}

#[test]
fn a_check_remembers_nothing() {
    let folder = stored();
    let before = contents(&folder);
    folder.run(&format!("{CHECK} --minify --check-lowered"), 1);
    assert_eq!(contents(&folder), before);
}

#[test]
fn a_damaged_manifest_is_explained_and_nothing_is_touched() {
    let folder = stored();
    let whole = folder.read(MANIFEST);
    for (text, cause) in [
        (String::new(), "EOF while parsing"),
        ("[]".to_owned(), "an object with a `format`"),
        (whole.replace("  \"size\"", "<<<<<<< HEAD\n  \"size\""), "line 6"),
        (whole.replace("check_lowered", "lowered"), "unknown field `lowered`"),
        (whole.replace("sksl", "hlsl"), "hlsl"),
        (whole.replace("{}", r#"{"flip-y": true}"#), "did you mean `flipY`?"),
        (whole.replace("{}", r#"{"precision": "high"}"#), "`precision` is wrong"),
    ] {
        folder.write(MANIFEST, text);
        let before = contents(&folder);
        folder.run(UPDATE, 1).says("error[snapshot-format]").says(cause);
        assert_eq!(contents(&folder), before);
    }
}

#[test]
fn files_of_a_later_target_are_ours_only_if_it_was_kept() {
    let folder = stored();
    folder.write("s/__snapshots__/mine.agsl", "mine");
    folder.run(&format!("{UPDATE} -t sksl,sksl300"), 0);
    folder.run(&format!("{CHECK} -t sksl --accept tint.frag.sksl300"), 0).says("1 removed, 1 orphaned");
    folder.run(CHECK, 1).says("tint.frag.sksl300.json");
    folder.run(UPDATE, 0).says("1 removed");
    assert_eq!(folder.json(MANIFEST).get("dropped_targets"), None);
    assert_eq!(folder.read("s/__snapshots__/mine.agsl"), "mine");
}
