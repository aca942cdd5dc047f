//! `format1` is what release 0.1.0 wrote with `--update -t es300,sksl --size 8x4 --premultiply`. Never remake it.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{CHECK, MANIFEST, UPDATE, contents};
use crate::Folder;

fn released() -> Folder {
    let (folder, fixture) =
        (Folder::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/snapshots/format1"));
    for file in walkdir::WalkDir::new(&fixture).into_iter().flatten().filter(|entry| entry.path().is_file()) {
        let name = file.path().strip_prefix(&fixture).unwrap();
        folder.write(&format!("s/{}", name.display()), fs::read(file.path()).unwrap());
    }
    folder
}

#[test]
fn it_checks_as_before_and_stays_as_it_is() {
    let folder = released();
    let before = contents(&folder);
    folder.run("snapshot s --premultiply", 0).says("3 modules: 13 snapshots the same\n");
    folder.run(CHECK, 1).says("`both.frag.sksl` changed");
    assert_eq!(contents(&folder), before);
    folder.write("s/both.json", r#"{"blue": 1}"#);
    folder.run("snapshot s --premultiply", 1).says("`both.frag.png` changed: 32 of 32 pixels");
}

#[test]
fn an_update_migrates_it_and_keeps_every_source_and_picture() {
    let folder = released();
    let before = contents(&folder);
    folder.run("snapshot s --update --premultiply", 0).says("note[snapshot-migrated]").says("13 snapshots the same\n");
    let options = json!({"premultiply": true});
    assert_eq!(
        folder.json(MANIFEST),
        json!({"format": 2, "targets": ["es300", "sksl"], "size": [8, 4], "options": options, "check_lowered": false})
    );
    let after = contents(&folder);
    assert_eq!(after.len(), before.len());
    for ((name, old), new) in std::iter::zip(before, after) {
        assert!(name.ends_with(".json") || (name.clone(), old) == new, "{name}");
    }
    assert_eq!(folder.json("s/__snapshots__/hills.vert.es300.json")["textures"][1]["unit"], 1);
    folder.run(CHECK, 0);
    assert!(!folder.run(UPDATE, 0).stderr.contains("snapshot-migrated"));
}

#[test]
fn a_migration_that_cannot_finish_leaves_format_1() {
    let folder = released();
    let path = folder.path("s/__snapshots__/hills.vert.es300.json");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
    let before = contents(&folder);
    folder.run("snapshot s --update --premultiply", 1).says("read-only");
    assert_eq!(contents(&folder), before);
}
