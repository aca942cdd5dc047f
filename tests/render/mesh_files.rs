//! glTF and OBJ files, as programs save them and as they get damaged.

use serde_json::{Value, json};

use crate::command_line::{Run, render};

const OBJ: &str =
    "v -1 -1 0\nv 1 -1 0\nv 1 0.5 0\nv -1 1 0\nvt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1\nf 1/1/1 3/1/1 4/1/1\n";

fn draw(files: &[(&str, &[u8])]) -> Run {
    render("screen.vert screen.frag", files, &format!("--size 8 --mesh {}", files[0].0))
}

#[track_caller]
fn assert_is_the_square(files: &[(&str, &[u8])]) {
    let (run, clean) = (draw(files), draw(&[("a.obj", OBJ.as_bytes())]).rgba.unwrap());
    assert_eq!(clean.chunks(4).filter(|pixel| pixel[3] == 255).count(), 56);
    assert!(run.rgba == Some(clean), "{}\n{}", String::from_utf8_lossy(files[0].1), run.stderr);
}

#[track_caller]
fn assert_is_refused(files: &[(&str, &[u8])], cause: &str) {
    let run = draw(files);
    assert_eq!((run.status, run.rgba), (1, None), "{cause}");
    assert!(run.stderr.contains(cause), "no {cause:?} in {}", run.stderr);
}

/// The mesh of `OBJ`, with its buffer.
fn gltf() -> (Value, Vec<u8>) {
    let positions = [-1.0, -1.0, 0.0, 1.0, -1.0, 0.0, 1.0, 0.5, 0.0, -1.0, 1.0, 0.0].map(f32::to_le_bytes);
    let document = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "byteOffset": 0, "componentType": 5121, "count": 6, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 48, "byteStride": 12},
            {"buffer": 0, "byteOffset": 48, "byteLength": 6},
        ],
        "buffers": [{"byteLength": 56, "uri": "my%20mesh.bin"}],
    });
    (document, [positions.as_flattened(), &[0, 1, 2, 0, 2, 3, 0, 0]].concat())
}

fn edited(pointer: &str, value: Value) -> String {
    let mut document = gltf().0;
    *document.pointer_mut(pointer).unwrap() = value;
    document.to_string()
}

#[test]
fn an_obj_file_reads_the_same_however_it_was_saved() {
    let corners = &OBJ[..OBJ.find("f ").unwrap()];
    for text in [
        format!("\u{feff}{}", OBJ.replace('\n', "\r\n")),
        OBJ.replace('\n', "\r").replace(' ', " \t"),
        format!("# caf\u{e9}\nmtllib gone.mtl\nusemtl x\no a b\ns off\n{}l 1 2", OBJ.replace('\n', " # note\n")),
        format!("{corners}f -4 -3 -2 -1"),
        format!("{corners}f 1 2 \\\n 3 4"),
        OBJ.replace("vt 0 0", "vt 0").replace("1 0\n", "1 0 1.0\n"),
    ] {
        assert_is_the_square(&[("A.OBJ", text.as_bytes())]);
    }
}

#[test]
fn a_damaged_obj_file_is_named_with_its_cause() {
    for (old, new, cause) in [
        ("1 0.5 0", "1 0,5 0", "line 3"),
        ("1 0.5 0", "1 0.5", "line 3"),
        ("1 0.5 0", "1 nan 0", "not a finite number"),
        (" 4/1/1", "", "line 8: a face has fewer than 3 corners"),
        ("4/1/1", "5/1/1", "a position that the file lacks"),
        ("4/1/1", "-9/1/1", "a position that the file lacks"),
        ("4/1/1", "4/2/1", "a texture coordinate that the file lacks"),
        ("4/1/1", "4/1/x", "line 8"),
        (OBJ, "", "it has no triangles"),
    ] {
        assert_is_refused(&[("a.obj", OBJ.replace(old, new).as_bytes())], cause);
    }
    let wide: Vec<u8> = OBJ.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_is_refused(&[("a.obj", &wide)], "not UTF-8 text");
}

#[test]
fn a_gltf_file_may_keep_its_buffer_beside_it_or_inside() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let (document, buffer) = gltf();
    let saved = format!("\u{feff}{document:#}").replace('\n', "\r\n");
    assert_is_the_square(&[("art/a.GLTF", saved.as_bytes()), ("art/my mesh.bin", &buffer)]);
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&buffer));
    assert_is_the_square(&[("a.gltf", edited("/buffers/0/uri", uri.into()).as_bytes())]);
}

#[test]
fn a_damaged_gltf_file_is_named_with_its_cause() {
    let buffer = gltf().1;
    for (pointer, value, cause) in [
        ("/buffers/0/uri", json!("gone.bin"), "gone.bin"),
        ("/buffers/0/uri", json!("file:///a.bin"), "not a file beside the mesh"),
        ("/buffers/0/byteLength", json!(99), "buffer 0 is cut short"),
        ("/accessors/0/count", json!(5), "accessor 0 reaches past the end"),
        ("/accessors/0/count", json!(3), "the index 3 is past the last of 3 vertices"),
        ("/accessors/0/count", json!(1 << 23), "limit of 4194304 vertices"),
        ("/accessors/1/count", json!(1 << 30), "limit of 4194304 triangles"),
        ("/nodes/0/children/0", json!(0), "inside itself"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "accessor 7"),
        ("/meshes/0/primitives/0/mode", json!(1), "it has no triangles"),
    ] {
        assert_is_refused(&[("a.gltf", edited(pointer, value).as_bytes()), ("my mesh.bin", &buffer)], cause);
    }
}

#[test]
fn no_number_in_a_gltf_file_makes_it_crash() {
    let (document, buffer) = gltf();
    let text = document.to_string();
    let starts =
        text.match_indices([':', '[']).map(|(at, _)| at + 1).filter(|&at| text.as_bytes()[at].is_ascii_digit());
    for start in starts {
        let rest = text[start..].trim_start_matches(|it: char| it.is_ascii_digit());
        for number in [0, 5, u32::MAX.into(), u64::MAX] {
            let damaged = format!("{}{number}{rest}", &text[..start]);
            let run = draw(&[("a.gltf", damaged.as_bytes()), ("my mesh.bin", &buffer)]);
            assert!(run.status == 0 || run.status == 1 && run.stderr.contains("a.gltf"), "{damaged}\n{}", run.stderr);
        }
    }
}

#[test]
fn a_glb_file_that_is_cut_or_has_a_wrong_length_is_refused() {
    let (mut text, buffer) = (edited("/buffers/0", json!({"byteLength": 56})).into_bytes(), gltf().1);
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [&b"glTF"[..], &word(2), &word(28 + text.len() + 56), &word(text.len()), b"JSON"].concat();
    let whole = [&header[..], &text, &word(56), b"BIN\0", &buffer].concat();
    assert_is_the_square(&[("a.glb", &whole)]);
    for length in [0, 4, 11, 12, 19, 100, 20 + text.len(), 24 + text.len(), whole.len() - 1] {
        assert_is_refused(&[("a.glb", &whole[..length])], "error[bad-mesh]");
    }
    for (at, length) in [8, 12, 20 + text.len()].into_iter().flat_map(|at| [(at, 0), (at, u32::MAX)]) {
        let damaged = [&whole[..at], &length.to_le_bytes(), &whole[at + 4..]].concat();
        assert_is_refused(&[("a.glb", &damaged)], "error[bad-mesh]");
    }
}
