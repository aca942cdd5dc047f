//! `spv2sl inputs`.

use std::collections::HashSet;
use std::fs;
use std::io::Cursor;

use serde_json::{Value, json};

use crate::Folder;

/// Holds shaders of the renderer's tests.
fn with(shaders: &[&str]) -> Folder {
    let folder = Folder::with(&[]);
    for name in shaders {
        folder.write(name, fs::read(format!("{}/tests/render/{name}.spv", env!("CARGO_MANIFEST_DIR"))).unwrap());
    }
    folder
}

/// Writes inputs, and draws from them with no key left out.
#[track_caller]
fn suggested(folder: &Folder, stages: &str, flags: &str) -> (Value, Vec<[u8; 4]>) {
    assert_eq!(folder.run(&format!("inputs {stages} --size 32x24 -o in.json --force {flags}"), 0).stderr, "");
    folder.run(&format!("render {stages} --inputs in.json --deny-warnings -o out.png"), 0);
    let file = fs::read(folder.path("out.png")).unwrap();
    let mut pixels = vec![[0; 4]; 32 * 24];
    png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(pixels.as_flattened_mut()).unwrap();
    (folder.json("in.json"), pixels)
}

#[track_caller]
fn assert_is_framed(pixels: &[[u8; 4]]) {
    let is_edge = |at: usize| [0, 31].contains(&(at % 32)) || [0, 23].contains(&(at / 32));
    assert!(pixels.iter().enumerate().all(|(at, pixel)| !is_edge(at) || pixel[3] == 0));
    assert!(pixels.iter().collect::<HashSet<_>>().len() > 30);
}

#[test]
fn a_program_gets_a_camera_a_light_and_a_pattern() {
    let (inputs, pixels) = suggested(&with(&["lit.vert", "lit.frag"]), "lit.frag lit.vert", "");
    assert_is_framed(&pixels);
    assert_eq!(
        inputs["$draw"]["attributes"],
        json!({"inPosition": "position", "inNormal": "normal", "inTexCoord": "uv"})
    );
    assert_eq!(inputs["camera"]["sunDirection"], json!([0, 0.6, 0.8]));
    assert_eq!(inputs["object"]["model"][3], json!([0, 0, 0, 1]));
    assert_eq!(inputs["albedo"], "pattern:grid");
    assert_eq!(inputs["$samplers"]["albedo"]["mipmaps"], "linear");
}

#[test]
fn matrices_whose_names_say_nothing_are_found_by_trial() {
    assert_is_framed(&suggested(&with(&["semantics.vert", "screen.frag"]), "semantics.vert screen.frag", "").1);
}

#[test]
fn no_instance_lies_past_the_end_of_an_array() {
    let (inputs, pixels) = suggested(&with(&["twins.vert", "screen.frag"]), "twins.vert screen.frag", "");
    assert_is_framed(&pixels);
    assert_eq!(inputs["$draw"]["instances"], 2);
    assert!(inputs["$draw"]["per_instance"]["instanceTint"].is_array());
}

#[test]
fn a_value_that_leaves_the_picture_blank_is_corrected() {
    let (inputs, pixels) = suggested(&with(&["threshold.frag"]), "threshold.frag", "");
    assert_eq!(inputs["Settings"]["resolution"], json!([32, 24]));
    assert_eq!(inputs["Settings"]["mode"], 2);
    assert!(inputs["Settings"]["weights"]["$repeat"].is_array());
    assert_eq!(pixels[32 * 24 - 1][..2], [251, 250]);
}

#[test]
fn every_kind_of_input_gets_a_value() {
    for name in ["buffers.frag", "inputs.frag", "kinds.frag", "narrow.frag", "sampled.frag", "textures.frag"] {
        let folder = with(&[name]);
        let written = folder.run(&format!("inputs {name} --size 8"), 0).stdout;
        assert_eq!(written, folder.run(&format!("inputs {name} --size 8"), 0).stdout);
        folder.write("in.json", written);
        folder.run(&format!("render {name} --inputs in.json --deny-warnings -o out.png"), 0);
    }
}

#[test]
fn the_camera_frames_a_mesh_wherever_it_is() {
    let folder = with(&["lit.vert", "lit.frag"]);
    let corners = "v 500 0 0\nv 900 0 0\nv 900 400 0\nv 500 400 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
    folder.write("art/wall.obj", format!("{corners}f 1/1 2/2 3/3 4/4"));
    assert_is_framed(&suggested(&folder, "lit.vert lit.frag", "--mesh art/wall.obj").1);
    folder.write("scenes/in.json", "");
    folder.run("inputs lit.vert lit.frag --mesh art/wall.obj -o scenes/in.json", 0);
    assert_eq!(folder.json("scenes/in.json")["$draw"]["mesh"], "../art/wall.obj");
}

#[test]
fn an_odd_name_stays_one_key() {
    let folder = with(&["lit.vert", "lit.frag"]);
    for name in [br#"a"\b":"#, b"$draw\0", b"a.b[0]"] {
        let module = fs::read(with(&["lit.frag"]).path("lit.frag")).unwrap();
        folder.write("lit.frag", crate::patched(module, b"albedo", name));
        assert_is_framed(&suggested(&folder, "lit.vert lit.frag", "").1);
    }
}

#[test]
fn it_says_when_nothing_shows() {
    with(&["colorless.frag"]).run("inputs colorless.frag", 0).says("warning[one-color]").says("its vertex stage");
}

#[test]
fn it_replaces_no_file_unasked_and_never_a_module() {
    let folder = with(&["threshold.frag"]);
    folder.write("in.json", "{}");
    folder.run("inputs threshold.frag -o in.json", 1).says("--force");
    assert_eq!(folder.read("in.json"), "{}");
    folder.run("inputs threshold.frag -o threshold.frag --force", 1).says("output-clash");
}
