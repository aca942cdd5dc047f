//! Reads a Wavefront OBJ file. Materials play no part.

use std::io::Cursor;

use tobj::LoadError;

use super::damaged;
use super::parts::{Part, Parts, check_counts};
use crate::cli::problem::Problem;

pub fn read(bytes: &[u8]) -> Result<Parts, Problem> {
    if bytes.contains(&0) {
        return Err(damaged("it is not UTF-8 text").help("save it as UTF-8, or give it its true extension"));
    }
    let text = geometry(&String::from_utf8_lossy(bytes))?;
    let options = tobj::LoadOptions { single_index: true, triangulate: true, ignore_points: true, ignore_lines: true };
    let mut reader = Cursor::new(text.as_bytes());
    let (models, _) = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default())).map_err(|error| {
        let line = text[..reader.position() as usize].lines().count();
        damaged(match error {
            LoadError::FaceVertexOutOfBounds => "a face refers to a position that the file lacks".to_owned(),
            LoadError::FaceTexCoordOutOfBounds => {
                "a face refers to a texture coordinate that the file lacks".to_owned()
            }
            LoadError::FaceNormalOutOfBounds => "a face refers to a normal that the file lacks".to_owned(),
            LoadError::FaceColorOutOfBounds => "only some of its positions have a colour".to_owned(),
            other => format!("line {line}: {other}"),
        })
    })?;
    Ok(Parts(models.into_iter().map(|model| part(model.mesh)).collect::<Result<_, _>>()?))
}

/// The lines that describe geometry, at their own numbers and without comments, unless there are too many.
fn geometry(text: &str) -> Result<String, Problem> {
    let (mut kept, mut vertices, mut triangles) = (String::with_capacity(text.len()), 0, 0);
    let mut words: Vec<&str> = Vec::new();
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines.chain([""])) {
        let line = line.split('#').next().unwrap_or(line).trim_end();
        words.extend(line.trim_end_matches('\\').split_whitespace());
        if line.ends_with('\\') && matches!(words.first(), Some(&("v" | "vt" | "vn" | "f"))) {
            kept.push('\n');
            continue;
        }
        match words[..] {
            // The weight of a position is only for curves.
            ["v", _, _, _, _] => words.truncate(4),
            ["vt", _] => words.push("0"),
            ["f", ..] if words.len() < 4 => {
                return Err(damaged(format!("line {number}: a face has fewer than 3 corners")));
            }
            ["v" | "vt" | "vn" | "f" | "o" | "g", ..] => {}
            _ => words.clear(),
        }
        vertices += usize::from(words.first() == Some(&"v"));
        triangles += if words.first() == Some(&"f") { words.len() - 3 } else { 0 };
        check_counts(vertices, triangles)?;
        kept.extend([&words.join(" "), "\n"]);
        words.clear();
    }
    Ok(kept)
}

fn part(mut mesh: tobj::Mesh) -> Result<Part, Problem> {
    let vertices = mesh.positions.len() / 3;
    if ![0, 2 * vertices].contains(&mesh.texcoords.len()) {
        return Err(damaged("only some faces of an object have texture coordinates"));
    }
    // OBJ counts v from the bottom of a picture.
    mesh.texcoords.iter_mut().skip(1).step_by(2).for_each(|v| *v = 1.0 - *v);
    let all = [
        ("position", 3, mesh.positions),
        ("normal", 3, mesh.normals),
        ("uv", 2, mesh.texcoords),
        ("color", 3, mesh.vertex_color),
    ];
    let complete = all.into_iter().filter(|(_, width, numbers)| numbers.len() == width * vertices);
    let attributes = complete.map(|(name, width, numbers)| (name.to_owned(), (width, numbers))).collect();
    Ok(Part { vertices, attributes, indices: mesh.indices })
}
