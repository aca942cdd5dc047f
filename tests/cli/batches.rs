//! `--out-dir` and `--link`.

use crate::{Folder, module};

#[test]
fn a_folder_keeps_its_tree_and_its_vertex_shaders_skip_sksl() {
    let folder = Folder::with(&["in/quad.vert.spv", "in/deep/tint.frag.spv", "in/tint.frag", "in/.cache/both.spv"]);
    folder.write("in/UPPER.SPV", module("tint.frag.spv"));
    let command = "in -t es100 -t webgl1 -t sksl --out-dir gen";
    folder.run(command, 0).says("3 modules: 5 translated, 0 failed, 1 skipped for their stage; 5 files written");
    let expected =
        ["UPPER.es100.glsl", "UPPER.sksl", "deep/tint.frag.es100.glsl", "deep/tint.frag.sksl", "quad.vert.es100.glsl"];
    assert_eq!(folder.files("gen"), expected);
    assert_eq!(folder.read("gen/UPPER.sksl"), folder.run("in/UPPER.SPV -t sksl", 0).stdout);
    folder.run(command, 0).says("0 files written, 5 unchanged");
    folder.run("in/quad.vert.spv -t sksl --out-dir gen", 1).says("vertex");
}

#[test]
fn one_bad_file_stops_no_other_and_keeps_its_earlier_output() {
    let folder = Folder::with(&["in/tint.frag.spv", "in/volume.frag.spv"]);
    folder.write("in/bad.spv", "not a module");
    folder.write("gen/bad.sksl", "earlier");
    let run = folder.run("in absent.spv -t es300,sksl --out-dir gen", 1);
    run.says("4 modules: 3 translated, 5 failed").says("absent.spv");
    assert_eq!(run.stderr.matches("error[not-spirv]").count(), 1);
    assert_eq!(folder.files("gen"), ["bad.sksl", "tint.frag.es300.glsl", "tint.frag.sksl", "volume.frag.es300.glsl"]);
    assert_eq!(folder.read("gen/bad.sksl"), "earlier");
}

#[test]
fn two_inputs_may_not_write_one_file() {
    let folder = Folder::with(&["a/tint.frag.spv", "b/tint.frag.spv", "a/quad.vert.spv"]);
    folder.run("a b -t es300 --out-dir gen", 1).says("error[output-clash]").says("would both write");
    assert!(!folder.path("gen").exists());
    folder.run("a ./a/tint.frag.spv a -t es300 --out-dir gen", 0).says("2 modules");
}

#[test]
fn a_folder_without_modules_is_an_error() {
    Folder::with(&["in/tint.frag"]).run("in -t sksl --out-dir gen", 1).says("no `.spv` file");
}

#[test]
fn the_stages_of_one_module_get_names_of_their_own() {
    let folder = Folder::with(&["in/both.spv", "in/quad.vert.spv"]);
    folder.run("in -t es300 --stage vert --out-dir gen", 0);
    folder.run("in -t es300 --stage frag --out-dir gen", 0);
    assert_eq!(folder.files("gen"), ["both.frag.es300.glsl", "both.vert.es300.glsl", "quad.vert.es300.glsl"]);
}

#[test]
fn links_two_modules_in_either_order_or_one() {
    let folder = Folder::with(&["quad.vert.spv", "tint.frag.spv", "both.spv"]);
    let swapped: Vec<u8> = module("tint.frag.spv").chunks(4).flat_map(|word| word.iter().rev().copied()).collect();
    folder.write("big-endian/tint.frag.spv", swapped);
    folder.run("--link quad.vert.spv tint.frag.spv -t es100 --out-dir a --reflect", 0);
    folder.run("--link big-endian/tint.frag.spv quad.vert.spv -t es100 --out-dir b --reflect", 0);
    folder.run("--link both.spv -t es100 --out-dir c --reflect", 0);
    assert_eq!(folder.files("a").len(), 4);
    for name in folder.files("a") {
        assert_eq!(folder.read(&format!("a/{name}")), folder.read(&format!("b/{name}")));
    }
    for (vertex, fragment) in [("a/quad", "a/tint"), ("c/both", "c/both")] {
        let written = &folder.json(&format!("{vertex}.vert.es100.json"))["outputs"][0]["name"];
        assert!(written.is_string());
        assert_eq!(*written, folder.json(&format!("{fragment}.frag.es100.json"))["inputs"][0]["name"]);
    }
}

#[test]
fn a_pair_that_does_not_fit_writes_nothing() {
    let folder = Folder::with(&["quad.vert.spv", "normal.frag.spv", "tint.frag.spv"]);
    folder.run("--link quad.vert.spv normal.frag.spv -t es300 --out-dir gen", 1).says("link-mismatch").says("normal");
    folder.run("--link tint.frag.spv normal.frag.spv -t es300 --out-dir gen", 1).says("entry-point").says("vertex");
    assert!(!folder.path("gen").exists());
}
