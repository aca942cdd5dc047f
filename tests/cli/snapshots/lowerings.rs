//! `--check-lowered`.

use super::{CHECK, PROGRAMS, UPDATE, stored};
use crate::Folder;

/// With a cap of one trip, the loop of ES 100 stops far short.
fn capped() -> Folder {
    let folder = Folder::with(&["s/count.frag.spv"]);
    folder.write("s/count.frag.json", r#"{"trips": 8}"#);
    folder.run("snapshot s --update -t es100,es300 --size 4 --max-iterations 1", 0);
    folder
}

#[test]
fn a_capped_loop_fails_its_target_and_cannot_be_accepted() {
    let folder = capped();
    let run = folder.run(&format!("{UPDATE} --check-lowered"), 1);
    run.says("`count.frag.png` looks different when lowered for es100: 16 of 16 pixels").says("`capped-loop`");
    assert!(folder.path("s/__snapshots__/__diffs__/count.frag.es100.lowered.png").exists());
    folder.run(CHECK, 1).says("5 snapshots the same; 1 lowering failed");
    folder.run(&format!("{UPDATE} --max-iterations 8"), 0);
    folder.run(&format!("{UPDATE} --max-iterations 7"), 1);
    folder.run(&format!("{UPDATE} --no-check-lowered"), 0);
    folder.run(CHECK, 0);
}

#[test]
fn a_program_may_allow_a_difference() {
    let folder = capped();
    for (tolerance, status) in [(111, 1), (112, 0)] {
        folder
            .write(PROGRAMS, format!("[programs.'count.frag']\nfragment = 'count.frag.spv'\ntolerance = {tolerance}"));
        folder.run(&format!("{CHECK} --check-lowered"), status);
    }
}

#[test]
fn options_that_change_the_picture_on_purpose_are_left_out() {
    let folder = stored();
    let flags = "--flip-y --premultiply --input uv=coord --names clean --minify";
    folder.run(&format!("{UPDATE} --check-lowered -t es100,es300,sksl,agsl,sksl300 {flags}"), 0);
}

#[test]
fn a_target_that_refuses_is_not_drawn() {
    let folder = Folder::with(&["s/volume.frag.spv"]);
    folder.run(&format!("{UPDATE} --check-lowered --size 4"), 0).says("snapshot-refusal");
}
