//! `spv2sl snapshot`.

mod accepting;
mod lowerings;
mod migration;
mod programs;
mod report;
mod settings;

use std::fs::{self, File};
use std::io::BufReader;
use std::time::SystemTime;

use serde_json::Value;

use crate::{Folder, module, patched};

const UPDATE: &str = "snapshot s --update";
const CHECK: &str = "snapshot s";
const MANIFEST: &str = "s/__snapshots__/snapshots.json";
const PROGRAMS: &str = "s/snapshots.toml";
const SOURCE: &str = "s/__snapshots__/tint.frag.sksl";
const PICTURE: &str = "s/__snapshots__/tint.frag.png";
const DIFF: &str = "s/__snapshots__/__diffs__/tint.frag.png";

fn stored() -> Folder {
    let folder = Folder::with(&["s/tint.frag.spv"]);
    folder.write("s/tint.frag.json", r#"{"blue": 0}"#);
    folder.run("snapshot s --update -t sksl --size 8x4", 0).says("3 added");
    folder
}

fn change_gain(folder: &Folder) {
    folder.write("s/tint.frag.spv", patched(module("tint.frag.spv"), &0.75_f32.to_le_bytes(), &0.5_f32.to_le_bytes()));
}

/// Every file in the folder, with its bytes.
fn contents(folder: &Folder) -> Vec<(String, Vec<u8>)> {
    folder.files(".").into_iter().map(|name| (name.clone(), fs::read(folder.path(&name)).unwrap())).collect()
}

#[test]
fn a_first_check_fails_and_writes_nothing() {
    let folder = Folder::with(&["s/tint.frag.spv"]);
    folder.run(CHECK, 1).says("error[snapshot-missing]").says("7 missing");
    assert!(!folder.path("s/__snapshots__").exists());
}

#[test]
fn keeps_each_stage_and_each_refusal() {
    let folder = Folder::with(&["s/both.spv", "s/3d/volume.frag.spv"]);
    folder.run("snapshot s --update -t es300,sksl", 0).says("warning[snapshot-refusal]");
    let expected = [
        "3d/volume.frag.es300.glsl",
        "3d/volume.frag.es300.json",
        "3d/volume.frag.png",
        "3d/volume.frag.sksl.refused.txt",
        "both.frag.es300.glsl",
        "both.frag.es300.json",
        "both.frag.png",
        "both.frag.sksl",
        "both.frag.sksl.json",
        "both.vert.es300.glsl",
        "both.vert.es300.json",
        "snapshots.json",
    ];
    assert_eq!(folder.files("s/__snapshots__"), expected);
    folder.run(CHECK, 0).says("2 modules: 11 snapshots the same");
}

#[test]
fn a_change_gives_both_diffs_until_it_is_accepted() {
    let folder = stored();
    let before = folder.read(SOURCE);
    change_gain(&folder);
    let run = folder.run(CHECK, 1);
    run.says("32 of 32 pixels differ").says("__diffs__");
    assert!(run.stderr.lines().any(|line| line.starts_with('-') && line.contains("0.75")));
    assert!(run.stderr.lines().any(|line| line.starts_with('+') && line.contains("0.5")));
    let mut diff = png::Decoder::new(BufReader::new(File::open(folder.path(DIFF)).unwrap())).read_info().unwrap();
    assert_eq!(diff.info().size(), (3 * 8 + 2 * 4, 4));
    let row = diff.next_row().unwrap().unwrap().data().as_chunks::<4>().0.to_vec();
    assert_eq!([row[7], row[12 + 7], row[24 + 7]], [[179, 24, 0, 255], [120, 16, 0, 255], [255, 59, 0, 255]]);
    assert_eq!(folder.read(SOURCE), before);
    folder.run(UPDATE, 0).says("3 updated");
    folder.run(CHECK, 0);
    assert!(!folder.path(DIFF).exists());
}

#[test]
fn says_when_only_the_text_or_only_the_picture_changed() {
    let folder = stored();
    folder.run("snapshot s --input uv=coord", 1).says("the text changed, but the picture did not");
    folder.write("s/tint.frag.json", r#"{"blue": 1}"#);
    let messages = folder.run("snapshot s --message-format json", 1).json_messages();
    assert_eq!(messages[0]["message"], "`tint.frag.png` changed: 32 of 32 pixels differ, by up to 255 of 255");
    assert_eq!(messages.len(), 2);
}

#[test]
fn a_checkout_with_crlf_is_the_same() {
    let folder = stored();
    for name in [SOURCE, "s/__snapshots__/tint.frag.sksl.json", MANIFEST] {
        folder.write(name, format!("\u{feff}{}", folder.read(name).replace('\n', "\r\n")));
        folder.backdate(name);
        folder.run(CHECK, 0);
        folder.run(UPDATE, 0);
        assert_eq!(folder.modified(name), SystemTime::UNIX_EPOCH);
    }
}

#[test]
fn a_damaged_or_resized_picture_is_a_change() {
    let folder = stored();
    folder.run("snapshot s --size 4x8", 1).says("it was 8x4 and is 4x8");
    folder.write(PICTURE, "version https://git-lfs.github.com/spec/v1\n");
    folder.run(CHECK, 1).says("not a readable PNG");
    folder.run(UPDATE, 0).says("1 updated");
}

#[test]
fn orphans_are_reported_then_removed_but_not_the_users_files() {
    let folder = stored();
    folder.write("s/old/quad.vert.spv", module("quad.vert.spv"));
    folder.run("snapshot s --update -t sksl,es100", 0);
    fs::remove_dir_all(folder.path("s/old")).unwrap();
    folder.write("s/__snapshots__/README.md", "mine");
    folder.run(CHECK, 1).says("error[snapshot-orphaned]").says("quad.vert.es100.glsl").says("2 orphaned");
    folder.run(UPDATE, 0).says("2 removed");
    assert!(!folder.path("s/__snapshots__/old").exists());
    assert_eq!(folder.read("s/__snapshots__/README.md"), "mine");
}

#[test]
fn a_module_that_fails_keeps_its_snapshots() {
    let folder = stored();
    let before = folder.files("s/__snapshots__");
    folder.write("s/tint.frag.json", r#"{"bleu": 0}"#);
    folder.run(UPDATE, 1).says("bleu");
    folder.write("s/tint.frag.spv", &module("tint.frag.spv")[..202]);
    folder.run(UPDATE, 1).says("1 module failed");
    assert_eq!(folder.files("s/__snapshots__"), before);
}

#[test]
fn an_update_that_cannot_finish_changes_nothing() {
    let folder = stored();
    let (before, source) = (folder.files("s/__snapshots__"), folder.read(SOURCE));
    folder.write("s/__snapshots__/gone.png", "");
    change_gain(&folder);
    let mut permissions = fs::metadata(folder.path(PICTURE)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path(PICTURE), permissions).unwrap();
    folder.run(UPDATE, 1).says("read-only");
    assert_eq!(folder.files("s/__snapshots__")[1..], before);
    assert_eq!(folder.read(SOURCE), source);
}

#[test]
fn an_update_that_was_killed_can_be_finished() {
    let folder = stored();
    let old_source = folder.read(SOURCE);
    change_gain(&folder);
    folder.run(UPDATE, 0);
    // As if the process had died before its last rename.
    fs::rename(folder.path(SOURCE), folder.path("s/__snapshots__/.spv2sl-abc123")).unwrap();
    folder.write(SOURCE, old_source);
    folder.run(CHECK, 1).says("2 snapshots the same, 1 changed\n");
    folder.run(UPDATE, 0);
    folder.run(CHECK, 0);
}

#[test]
fn a_folder_of_another_format_or_tool_is_left_alone() {
    let folder = stored();
    change_gain(&folder);
    let before = folder.read(SOURCE);
    folder.write(MANIFEST, r#"{"format": 3}"#);
    folder.run(UPDATE, 1).says("error[snapshot-format]").says("format 3");
    fs::remove_file(folder.path(MANIFEST)).unwrap();
    folder.run(UPDATE, 1).says("error[snapshot-format]");
    assert_eq!(folder.read(SOURCE), before);
}

#[test]
fn two_modules_may_not_share_a_snapshot() {
    let folder = Folder::with(&["s/both.spv"]);
    folder.write("s/both.vert.spv", module("quad.vert.spv"));
    folder.run(UPDATE, 1).says("error[output-clash]");
    assert!(!folder.path("s/__snapshots__").exists());
}

#[test]
fn a_module_that_is_cut_anywhere_keeps_its_snapshots() {
    let compute = |module| patched(module, b"\0\0\0\0\x02\0\0\0main", b"\x05\0\0\0\x02\0\0\0main");
    for whole in [module("tint.frag.spv"), compute(module("both.spv"))] {
        let folder = Folder::with(&[]);
        folder.write("s/a.spv", &whole);
        folder.run("snapshot s --update -t sksl --size 2x2", 0).says("3 added");
        let before = folder.files("s/__snapshots__");
        for length in (0..whole.len()).step_by(4) {
            folder.write("s/a.spv", &whole[..length]);
            folder.run(UPDATE, 1).says("1 module failed");
            assert_eq!(folder.files("s/__snapshots__"), before, "cut to {length} bytes");
        }
    }
}

#[test]
fn a_sound_module_of_another_stage_has_no_snapshots() {
    let folder = Folder::with(&["s/quad.vert.spv"]);
    folder.run("snapshot s --update -t es300", 0).says("2 added");
    let with_stage = |model| {
        patched(
            module("quad.vert.spv"),
            b"\0\0\0\0\x04\0\0\0main",
            &[model, 0, 0, 0, 4, 0, 0, 0, b'm', b'a', b'i', b'n'],
        )
    };
    folder.write("s/quad.vert.spv", with_stage(99));
    folder.run(UPDATE, 1).says("1 module failed");
    folder.write("s/quad.vert.spv", with_stage(5));
    folder.run(UPDATE, 0).says("2 removed");
}

fn remove_keys(value: &mut Value, keys: &[&str]) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| remove_keys(item, keys)),
        Value::Object(fields) => {
            fields.retain(|key, _| !keys.contains(&key.as_str()));
            fields.values_mut().for_each(|field| remove_keys(field, keys));
        }
        _ => {}
    }
}

#[test]
fn a_reflection_stored_before_later_fields_is_the_same_until_another_field_changes() {
    for (target, later, today, changed) in [
        ("es300", &["unit", "binding_point"][..], "\"unit\": 1", "\"unit\": 2"),
        ("es100", &crate::lowered::LATER_KEYS, "\"native\"", "\"strip\""),
    ] {
        let (folder, name) = (Folder::with(&["s/hills.vert.spv"]), format!("s/__snapshots__/hills.vert.{target}.json"));
        folder.run(&format!("{UPDATE} -t {target}"), 0);
        let (whole, mut older) = (folder.read(&name), folder.json(&name));
        remove_keys(&mut older, later);
        folder.write(&name, older.to_string());
        folder.run(CHECK, 0);
        folder.write(&name, older.to_string().replace("\"index\":1", "\"index\":2"));
        folder.run(CHECK, 1).says("1 changed");
        folder.write(&name, whole.replace(today, changed));
        folder.run(CHECK, 1).says("1 changed");
    }
}

#[test]
fn damage_that_looks_like_an_unsupported_feature_is_not_stored_as_a_refusal() {
    let folder = stored();
    let before = folder.files("s/__snapshots__");
    let [float, pointer, capability] = [0x3_0016, 0x4_0020, 0x2_0011].map(u32::to_le_bytes);
    for (first_word, byte, flipped_bit) in [(float, 8, 128), (pointer, 14, 1), (capability, 0, 64)] {
        let mut damaged = module("tint.frag.spv");
        let start = damaged.as_chunks().0.iter().position(|word| *word == first_word).unwrap();
        damaged[4 * start + byte] ^= flipped_bit;
        folder.write("s/tint.frag.spv", damaged);
        folder.run(UPDATE, 1).says("error[invalid-module]");
        assert_eq!(folder.files("s/__snapshots__"), before);
    }
}

#[test]
fn a_reflection_may_be_reformatted_but_not_cut_down() {
    const REFLECTION: &str = "s/__snapshots__/tint.frag.sksl.json";
    let folder = stored();
    let mut reflection = folder.json(REFLECTION);
    folder.write(REFLECTION, reflection.to_string());
    folder.run(CHECK, 0);
    reflection.as_object_mut().unwrap().remove("uniforms").unwrap();
    folder.write(REFLECTION, reflection.to_string());
    folder.run(CHECK, 1).says("1 changed");
}

#[test]
fn a_picture_of_one_colour_comes_with_the_command_that_mends_it() {
    let folder = Folder::with(&["s/hills.frag.spv", "s/tint.frag.spv"]);
    let run = folder.run("snapshot s --update -t es300 --size 16 --message-format json", 0);
    let flat: Vec<_> = run.json_messages().into_iter().filter(|it| it["code"] == "snapshot-one-color").collect();
    assert_eq!(flat.len(), 1);
    assert_eq!(flat[0]["message"], "`hills.frag.png` is a single colour, #00000000, so it can show few changes");
    let command = flat[0]["help"].as_str().unwrap().split('`').nth(1).unwrap();
    assert_eq!(command, "spv2sl inputs s/hills.frag.spv --size 16x16 -o s/hills.frag.json");
    folder.run(command.strip_prefix("spv2sl ").unwrap(), 0);
    assert!(!folder.run(UPDATE, 0).says("1 updated").stderr.contains("snapshot-one-color"));
}
