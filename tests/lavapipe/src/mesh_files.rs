//! Writes a mesh as the files that `spv2sl` reads.

use serde_json::{Value, json};

use crate::meshes::Mesh;

pub fn obj(mesh: &Mesh) -> String {
    let vertices = mesh
        .vertices
        .iter()
        .map(|[x, y, z, a, b, c, u, v]| format!("v {x} {y} {z}\nvn {a} {b} {c}\nvt {u} {}\n", 1.0 - v));
    let corner = |index: &u32| format!(" {0}/{0}/{0}", index + 1);
    let faces = mesh.indices.chunks(3).map(|face| format!("f{}\n", face.iter().map(corner).collect::<String>()));
    vertices.chain(faces).collect()
}

/// A scene with the mesh as it is, and with the copy that [`turned`] describes.
pub fn gltf(mesh: &Mesh) -> (Value, Vec<u8>) {
    let (vertices, indices): (&[u8], &[u8]) =
        (bytemuck::cast_slice(&mesh.vertices), bytemuck::cast_slice(&mesh.indices));
    let floats = |offset: u32, kind: &str| {
        let count = mesh.vertices.len();
        json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": count, "type": kind})
    };
    let mut positions = floats(0, "VEC3");
    (positions["min"], positions["max"]) = (json!([-2, -2, -2]), json!([2, 2, 2]));
    let half = std::f32::consts::FRAC_1_SQRT_2;
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [
            {"mesh": 0},
            {"children": [2], "translation": [0.6, 0, 0], "rotation": [half, 0, 0, half]},
            {"mesh": 0, "scale": [-0.5, 1, 0.75]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
        "accessors": [
            positions,
            floats(12, "VEC3"),
            floats(24, "VEC2"),
            {"bufferView": 1, "componentType": 5125, "count": mesh.indices.len(), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertices.len(), "byteStride": 32},
            {"buffer": 0, "byteOffset": vertices.len(), "byteLength": indices.len()},
        ],
        "buffers": [{"byteLength": vertices.len() + indices.len()}],
    });
    (document, [vertices, indices].concat())
}

/// Mirrored and squeezed, turned a quarter about x, and moved along it.
pub fn turned(mesh: &Mesh) -> Mesh {
    let vertices = mesh.vertices.iter().map(|&[x, y, z, a, b, c, u, v]| {
        let normal = [a / -0.5, -c / 0.75, b];
        let [a, b, c] = normal.map(|it| it / normal.iter().map(|it| it * it).sum::<f32>().sqrt());
        [0.6 - 0.5 * x, -0.75 * z, y, a, b, c, u, v]
    });
    Mesh {
        vertices: vertices.collect(),
        indices: mesh.indices.chunks(3).flat_map(|it| [it[0], it[2], it[1]]).collect(),
    }
}

pub fn glb(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let chunks = [&word(text.len())[..], b"JSON", &text, &word(buffer.len()), b"BIN\0", buffer].concat();
    [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
}
