//! `--accept`.

use std::fs;

use super::{CHECK, DIFF, MANIFEST, PICTURE, SOURCE, UPDATE, change_gain, contents, stored};
use crate::{Folder, module};

/// `tint.frag` has changed, and `sky/new` has nothing stored.
fn with_two_changes() -> Folder {
    let folder = stored();
    change_gain(&folder);
    folder.write("s/sky/new.spv", module("tint.frag.spv"));
    folder
}

#[test]
fn a_module_is_accepted_by_its_name_or_path_and_the_rest_still_fails() {
    for name in ["tint.frag", "s/tint.frag.spv"] {
        let folder = with_two_changes();
        folder.run(CHECK, 1).says("`--accept tint.frag`");
        folder.run(&format!("{CHECK} --accept {name}"), 0).says("3 updated, 3 missing");
        folder.run(CHECK, 1).says("3 snapshots the same, 3 missing");
        folder.run(&format!("{CHECK} --accept sky/new --accept {name}"), 0).says("3 added");
        folder.run(CHECK, 0);
    }
}

#[test]
fn one_snapshot_is_accepted_alone_and_the_others_keep_their_diff_images() {
    let folder = with_two_changes();
    folder.run(&format!("{CHECK} --accept {SOURCE}"), 0).says("1 updated, 2 changed");
    assert!(folder.path(DIFF).exists());
    folder.run(&format!("{CHECK} --accept tint.frag.png"), 0).says("1 updated, 1 changed");
    assert!(!folder.path(DIFF).exists());
    folder.run(CHECK, 1).says("`tint.frag.sksl.json` changed");
}

#[test]
fn orphans_go_with_their_module_or_by_the_name_that_it_had() {
    let folder = with_two_changes();
    folder.run(UPDATE, 0);
    fs::remove_dir_all(folder.path("s/sky")).unwrap();
    folder.write("s/tint.frag.spv", module("volume.frag.spv"));
    fs::remove_file(folder.path("s/tint.frag.json")).unwrap();
    folder.run(&format!("{CHECK} --accept tint.frag"), 0).says("1 added, 2 removed, 3 orphaned");
    folder.run(&format!("{CHECK} --accept sky/new"), 0).says("3 removed");
    assert_eq!(folder.files("s/__snapshots__"), ["snapshots.json", "tint.frag.png", "tint.frag.sksl.refused.txt"]);
}

#[test]
fn an_unknown_name_accepts_nothing() {
    let folder = with_two_changes();
    let before = contents(&folder);
    folder.run(&format!("{CHECK} --accept sky/new --accept Tint"), 1).says("did you mean `tint.frag`?");
    for name in ["../tint.frag.spv", "snapshots.json", "sky"] {
        folder.run(&format!("{CHECK} --accept {name}"), 1).says("no module, program or snapshot is named");
    }
    folder.run(&format!("{UPDATE} --accept tint.frag"), 2);
    assert_eq!(contents(&folder), before);
}

#[test]
fn the_flags_of_an_accepted_change_are_remembered() {
    let folder = stored();
    folder.run(&format!("{CHECK} --size 4x8 --accept {PICTURE}"), 0);
    assert_eq!(folder.json(MANIFEST)["size"], serde_json::json!([4, 8]));
    folder.run(CHECK, 0);
}
