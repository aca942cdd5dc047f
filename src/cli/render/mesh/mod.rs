//! Loads a built-in shape, or a mesh from a file.

mod accessor;
mod gltf;
mod obj;
mod parts;
mod transform;

use std::path::Path;

pub use parts::check_attributes;
use spv2sl::render::Mesh;

use crate::cli::input::Reader;
use crate::cli::problem::Problem;

/// Of a mesh file, and of all its buffers together.
const MAX_MIB: u64 = 256;

/// `name` is that of a shape, or a path relative to `folder`.
pub fn load(name: &Path, folder: &Path, files: &mut Reader) -> Result<Mesh, Problem> {
    let path = folder.join(name);
    let mut read = || files.read_at_most(&path, MAX_MIB).map_err(|error| Problem::io("read", &path, &error));
    let lower = |text: &std::ffi::OsStr| text.to_string_lossy().to_ascii_lowercase();
    let parts = match (lower(name.as_os_str()).as_str(), name.extension().map(lower).as_deref()) {
        ("quad", _) => return Ok(Mesh::quad()),
        ("cube", _) => return Ok(Mesh::cube()),
        ("sphere", _) => return Ok(Mesh::sphere()),
        (_, Some("obj")) => obj::read(&read()?),
        (_, Some("gltf" | "glb")) => gltf::read(&read()?, path.parent().unwrap_or(folder), files),
        _ => {
            let message = format!("`{}` is neither a shape nor a kind of mesh file", name.display());
            return Err(
                Problem::error("bad-mesh", message).help("choose quad, cube, sphere, or a .gltf, .glb or .obj file")
            );
        }
    };
    parts.and_then(parts::Parts::into_mesh).map_err(|problem| problem.in_file(&path))
}

fn damaged(cause: impl std::fmt::Display) -> Problem {
    Problem::error("bad-mesh", format!("cannot read the mesh: {cause}")).help("export it again, as triangles")
}
