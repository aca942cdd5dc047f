//! Reads the triangles of a glTF or GLB file's scene. Materials, skins, morph targets and animations play no part.

use std::path::Path;

use gltf::buffer::Source;
use gltf::mesh::Mode;
use gltf::{Document, Gltf, Primitive, Semantic};

use super::parts::{Part, Parts, check_attributes, check_counts};
use super::transform::{self, IDENTITY, Matrix};
use super::{MAX_MIB, accessor, damaged};
use crate::cli::input::{Reader, refuse_special_file, relative_to};
use crate::cli::problem::Problem;

/// The extensions without which the geometry cannot be read.
const PACKING: [&str; 4] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression", "EXT_mesh_gpu_instancing"];

/// Its buffers are relative to `folder`.
pub fn read(bytes: &[u8], folder: &Path, files: &mut Reader) -> Result<Parts, Problem> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(damaged)?;
    let document = validated(document)?;
    let buffers = buffers(&document, blob, folder, files)?;
    let (mut primitives, mut vertices, mut triangles) = (Vec::new(), 0usize, 0usize);
    for (mesh, matrix) in placed_meshes(&document)? {
        for primitive in mesh.primitives() {
            let own = primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count());
            let corners = primitive.indices().map_or(own, |indices| indices.count());
            let count = if primitive.mode() == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
            (vertices, triangles) = (vertices.saturating_add(own.max(1)), triangles.saturating_add(count));
            check_counts(vertices, triangles)?;
            if matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                primitives.push((primitive, own, matrix));
            }
        }
    }
    let parts = primitives.iter().map(|(primitive, vertices, matrix)| part(primitive, *vertices, matrix, &buffers));
    Ok(Parts(parts.collect::<Result<_, _>>()?))
}

/// Checks only what is read, so that a texture in an unknown format does no harm.
fn validated(document: Document) -> Result<Document, Problem> {
    let mut root = document.into_json();
    if let Some(extension) = root.extensions_required.iter().find(|name| PACKING.contains(&name.as_str())) {
        return Err(damaged(format!("it needs the extension {extension}")).help("export it without that extension"));
    }
    (root.extensions_required, root.materials, root.textures, root.images, root.animations) = Default::default();
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        (primitive.material, primitive.targets) = (None, None);
        // The crate's own check would panic.
        if let Some(index) = primitive.attributes.values().find(|index| index.value() >= root.accessors.len()) {
            return Err(damaged(format!("a primitive refers to accessor {index}, which the file lacks")));
        }
    }
    Document::from_json(root).map_err(|error| match error {
        gltf::Error::Validation(faults) if !faults.is_empty() => damaged(format!("{}: {}", faults[0].0, faults[0].1)),
        other => damaged(other),
    })
}

fn buffers(
    document: &Document,
    mut blob: Option<Vec<u8>>,
    folder: &Path,
    files: &mut Reader,
) -> Result<Vec<Vec<u8>>, Problem> {
    let (mut buffers, mut total) = (Vec::new(), 0);
    for buffer in document.buffers() {
        let fault = |cause: &str| damaged(format!("buffer {} {cause}", buffer.index()));
        let bytes = match buffer.source() {
            Source::Bin => blob.take().ok_or_else(|| fault("has no data"))?,
            Source::Uri(uri) if uri.contains("://") => return Err(fault("is not a file beside the mesh")),
            Source::Uri(uri) => match data_url::DataUrl::process(uri) {
                Ok(url) => url.decode_to_vec().map_err(|_| fault("is not valid Base64"))?.0,
                Err(_) => {
                    let path = relative_to(folder, &percent_encoding::percent_decode_str(uri).decode_utf8_lossy());
                    let bytes = refuse_special_file(&path).and_then(|()| files.read_at_most(&path, MAX_MIB));
                    bytes.map_err(|error| Problem::io("read", &path, &error))?
                }
            },
        };
        total += bytes.len() as u64;
        if total > MAX_MIB << 20 {
            let message = format!("the mesh's buffers are past the limit of {MAX_MIB} MiB");
            return Err(Problem::error(spv2sl::Code::Limit.name(), message).help("draw a simpler mesh"));
        }
        if bytes.len() < buffer.length() {
            return Err(fault(&format!("is cut short: it has {} of its {} bytes", bytes.len(), buffer.length())));
        }
        buffers.push(bytes);
    }
    Ok(buffers)
}

/// Those of the default scene, or else of the first; with no scene, all of them.
fn placed_meshes(document: &Document) -> Result<Vec<(gltf::Mesh<'_>, Matrix)>, Problem> {
    let Some(scene) = document.default_scene().or_else(|| document.scenes().next()) else {
        return Ok(document.meshes().map(|mesh| (mesh, IDENTITY)).collect());
    };
    let (mut meshes, mut is_seen) = (Vec::new(), vec![false; document.nodes().len()]);
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, IDENTITY)).collect();
    pending.reverse();
    while let Some((node, outer)) = pending.pop() {
        if std::mem::replace(&mut is_seen[node.index()], true) {
            return Err(damaged(format!("node {} is in the scene twice, or inside itself", node.index())));
        }
        let (matrix, start) = (transform::product(&outer, &node.transform().matrix()), pending.len());
        // glTF leaves a skinned mesh to its joints.
        meshes.extend(node.mesh().map(|mesh| (mesh, if node.skin().is_some() { IDENTITY } else { matrix })));
        pending.extend(node.children().map(|child| (child, matrix)));
        pending[start..].reverse();
    }
    Ok(meshes)
}

fn part(primitive: &Primitive, vertices: usize, matrix: &Matrix, buffers: &[Vec<u8>]) -> Result<Part, Problem> {
    let mut part = Part { vertices, attributes: Default::default(), indices: Vec::new() };
    check_attributes(primitive.attributes().len())?;
    for (semantic, accessor) in primitive.attributes() {
        if accessor.count() != vertices {
            return Err(damaged(format!("accessor {} does not have one item for each position", accessor.index())));
        }
        let numbers = accessor::numbers(&accessor, buffers)?.into_iter().map(|number| number as f32).collect();
        part.attributes.insert(name(semantic), (accessor.dimensions().multiplicity(), numbers));
    }
    let order: Vec<u32> = match primitive.indices() {
        Some(indices) if indices.dimensions().multiplicity() > 1 => {
            return Err(damaged(format!("accessor {} holds indices, but not as scalars", indices.index())));
        }
        Some(indices) => accessor::numbers(&indices, buffers)?.into_iter().map(|index| index as u32).collect(),
        None => (0..vertices as u32).collect(),
    };
    let in_a_row = 0..order.len().saturating_sub(2);
    part.indices = match primitive.mode() {
        Mode::TriangleStrip => {
            in_a_row.flat_map(|at| [order[at], order[at + 1 + at % 2], order[at + 2 - at % 2]]).collect()
        }
        Mode::TriangleFan => in_a_row.flat_map(|at| [order[at + 1], order[at + 2], order[0]]).collect(),
        _ => order[..order.len() / 3 * 3].to_vec(),
    };
    transform::apply(matrix, &mut part);
    Ok(part)
}

fn name(semantic: Semantic) -> String {
    let (stem, set) = match semantic {
        Semantic::Positions => ("position", 0),
        Semantic::Normals => ("normal", 0),
        Semantic::Tangents => ("tangent", 0),
        Semantic::TexCoords(set) => ("uv", set),
        Semantic::Colors(set) => ("color", set),
        Semantic::Joints(set) => ("joints", set),
        Semantic::Weights(set) => ("weights", set),
        Semantic::Extras(name) => return format!("_{name}"),
    };
    if set == 0 { stem.to_owned() } else { format!("{stem}{set}") }
}
