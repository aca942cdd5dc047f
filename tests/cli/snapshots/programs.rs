//! `snapshots.toml`: pairs and scenes.

use std::fs;

use super::{CHECK, PROGRAMS, UPDATE, contents, stored};
use crate::{Folder, module, patched};

const BALL: &str = r#"
[programs.ball]
vertex = "ball.vert.spv"
fragment = "ball.frag.spv"
"#;

const SCENES: &str = r#"
# The sky at two times of day.
[programs."sky/tint"]
fragment = "tint.frag.spv"
inputs = "scenes/grey.json"
scenes.dawn = { set = { blue = 1 } }
scenes.dusk = {}
"#;

fn ball() -> Folder {
    let folder = Folder::with(&["s/ball.vert.spv", "s/ball.frag.spv"]);
    folder.write(PROGRAMS, BALL);
    folder.write("s/ball.json", r#"{"$draw": {"mesh": "sphere"}, "toward": [0.6, 0, -0.8]}"#);
    folder.run("snapshot s --update --size 32 --check-lowered", 0).says("2 modules, 1 program: 0 snapshots the same");
    folder
}

fn with_scenes() -> Folder {
    let folder = stored();
    folder.write(PROGRAMS, SCENES);
    folder.write("s/scenes/grey.json", r#"{"blue": 0.5}"#);
    folder.run(UPDATE, 0).says("4 added, 3 removed");
    folder
}

#[test]
fn a_pair_keeps_what_link_and_render_write() {
    let folder = ball();
    folder.run("--link s/ball.vert.spv s/ball.frag.spv -t es100,es300 --out-dir gen --reflect", 0);
    folder.run("render s/ball.vert.spv s/ball.frag.spv --inputs s/ball.json --size 32 -o gen/ball.png", 0);
    let mut expected = folder.files("gen");
    for name in expected.iter().filter(|name| !name.ends_with(".json")) {
        let [kept, made] = ["s/__snapshots__", "gen"].map(|it| fs::read(folder.path(it).join(name)).unwrap());
        assert_eq!(kept, made, "{name}");
    }
    expected.extend(["ball.output2.png", "snapshots.json"].map(String::from));
    expected.sort();
    assert_eq!(folder.files("s/__snapshots__"), expected);
    assert_eq!(folder.run(CHECK, 0).stderr, "2 modules, 1 program: 10 snapshots the same\n");
}

#[test]
fn a_changed_vertex_shader_fails_by_picture_and_by_source() {
    let folder = ball();
    folder.write("s/ball.vert.spv", patched(module("ball.vert.spv"), &0.875_f32.to_le_bytes(), &0.5_f32.to_le_bytes()));
    let run = folder.run(CHECK, 1);
    run.says("`ball.png` changed: ").says("`ball.vert.es100.glsl` changed").says("`ball.vert.es300.glsl` changed");
    run.says("6 snapshots the same, 4 changed");
    folder.run(&format!("{CHECK} --accept ball"), 0);
    folder.run(CHECK, 0);
}

#[test]
fn a_pair_that_fails_keeps_its_snapshots() {
    let folder = ball();
    let before = folder.files("s/__snapshots__");
    folder.write("s/ball.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("s/ball.json", r#"{"$draw": {"mesh": "ball.obj"}}"#);
    folder.run(UPDATE, 1).says("ball.obj").says("1 program failed");
    folder.write("s/ball.vert.spv", module("quad.vert.spv"));
    folder.run(UPDATE, 1).says("error[link-mismatch]");
    folder.write("s/ball.vert.spv", &module("ball.vert.spv")[..400]);
    folder.run(UPDATE, 1).says("--> s/ball.vert.spv");
    assert_eq!(folder.files("s/__snapshots__"), before);
}

#[test]
fn a_module_keeps_its_snapshots_until_the_program_that_takes_it_over_works() {
    let folder = stored();
    let before = folder.files("s/__snapshots__");
    folder.write(PROGRAMS, SCENES);
    folder.run(UPDATE, 1).says("grey.json");
    assert_eq!(folder.files("s/__snapshots__"), before);
}

#[test]
fn each_scene_has_a_picture_and_all_share_the_source() {
    let folder = with_scenes();
    let expected = ["tint.dawn.png", "tint.dusk.png", "tint.sksl", "tint.sksl.json"];
    assert_eq!(folder.files("s/__snapshots__/sky"), expected);
    folder.write("s/scenes/grey.json", r#"{"blue": 0.25}"#);
    folder.run(CHECK, 1).says("`sky/tint.dusk.png` changed").says("3 snapshots the same, 1 changed");
    folder.write(PROGRAMS, SCENES.replace("blue", "blau"));
    folder.run(CHECK, 1).says("no input named `blau`").says("in the scene `sky/tint.dawn`");
}

#[test]
fn a_program_has_options_and_targets_of_its_own() {
    let folder = stored();
    let own = "targets = ['WebGL2']\noptions = { spec = { GAIN = 0.5 }, minify = false }";
    folder.write(
        PROGRAMS,
        format!("[programs]\na.fragment = 'tint.frag.spv'\n[programs.b]\nfragment = 'tint.frag.spv'\n{own}"),
    );
    folder.run(&format!("{UPDATE} -t es300,sksl --minify --premultiply"), 0).says("8 added");
    for (name, flags) in [("a", "--minify"), ("b", "--spec GAIN=0.5")] {
        let source = folder.run(&format!("s/tint.frag.spv -t es300 --premultiply {flags}"), 0).stdout;
        assert_eq!(folder.read(&format!("s/__snapshots__/{name}.es300.glsl")), source);
    }
    let [a, b] = ["a", "b"].map(|name| fs::read(folder.path(&format!("s/__snapshots__/{name}.png"))).unwrap());
    assert_ne!(a, b);
    folder.run(&format!("{UPDATE} -t sksl"), 0).says("suits the program `b`");
}

#[test]
fn a_scene_may_be_meant_to_have_one_colour() {
    let folder = Folder::with(&["s/hills.frag.spv"]);
    folder.write(PROGRAMS, "[programs.h]\nfragment = 'hills.frag.spv'\nscenes = { a = {}, b = { one_color = true } }");
    let run = folder.run("snapshot s --update --size 4", 0);
    assert!(!run.says("`h.a.png` is a single colour").stderr.contains("`h.b.png`"));
}

#[test]
fn the_file_reads_the_same_as_windows_saves_it() {
    let folder = with_scenes();
    let text = SCENES.replace("\"scenes/grey.json\"", r"'.\scenes\grey.json'").replace('\n', "\r\n");
    folder.write(PROGRAMS, format!("\u{feff}{text}"));
    folder.run(CHECK, 0);
}

#[test]
fn a_mistake_is_named_with_its_line_and_nothing_is_touched() {
    let folder = with_scenes();
    for (old, new, cause) in [
        ("[programs.", "[program.", "line 3: unknown field `program`"),
        ("fragment =", "frag =", "line 4: unknown field `frag`"),
        ("\"tint.frag.spv\"", "tint.frag.spv", "line 4: "),
        ("tint.frag.spv", "tint.frag", "did you mean `tint.frag.spv`?"),
        ("dusk", "dawn", "line 7: duplicate key"),
        ("blue = 1", "blue = 'a.png'", "a texture belongs in the file of inputs"),
        ("scenes.dusk = {}", "targets = ['metal']", "line 7: unknown target `metal`"),
        ("scenes.dusk = {}", "options.flip_y = true", "did you mean `flipY`?"),
        ("sky/tint", "../tint", "line 3: `../tint` cannot name files"),
        ("sky/tint", "/tint", "cannot name files"),
        ("sky/tint", "__diffs__/tint", "cannot name files"),
        ("sky/tint", ".hidden", "cannot name files"),
        ("dusk", "'../dusk'", "line 7: `../dusk` cannot name a picture"),
        ("scenes/grey.json", "../grey.json", "line 5: `../grey.json` leads out of the folder"),
        ("\"tint.frag.spv\"", r"'C:\tint.frag.spv'", "leads out of the folder"),
    ] {
        folder.write(PROGRAMS, SCENES.replace(old, new));
        let before = contents(&folder);
        folder.run(UPDATE, 1).says("error[snapshot-programs]").says(cause);
        assert_eq!(contents(&folder), before);
    }
    folder.write(PROGRAMS, SCENES.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    folder.run(UPDATE, 1).says("error[snapshot-programs]");
    folder.write(PROGRAMS, b"# caf\xe9\n");
    folder.run(UPDATE, 1).says("save it as UTF-8");
}

#[test]
fn a_program_may_not_take_the_name_of_another_module() {
    let folder = stored();
    folder.write("s/other.spv", module("tint.frag.spv"));
    folder.write(PROGRAMS, "programs.other.fragment = 'tint.frag.spv'");
    folder.run(UPDATE, 1).says("the program `other` and `s/other.spv` would both be kept as");
}
