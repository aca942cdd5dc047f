//! One draw, in the words of an inputs file. Both sides read their settings from those.

use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::mesh_files;
use crate::meshes::Mesh;
use crate::pictures::{self, Kind, Slack, Texture};

/// Odd, so that tiles, bands and quads all hang over an edge.
pub const SIZE: [u32; 2] = [101, 75];

/// A last bit can move a pixel across an edge, and lavapipe's last bits depend on the processor.
const USUAL_SLACK: Slack = Slack { levels: 1, pixels: 4 };

/// How `spv2sl` comes by the mesh.
pub enum Geometry {
    Quad,
    Cube,
    Sphere,
    Vertices(usize),
    Inline(Mesh),
    Obj(Mesh),
    Gltf(Mesh),
    Glb(Mesh),
}

pub struct Case {
    pub name: String,
    /// The name of a pair in `shaders/`.
    pub program: String,
    pub geometry: Geometry,
    pub texture: Option<Texture>,
    pub inputs: Value,
    /// How many colour outputs are compared.
    pub outputs: usize,
    pub slack: Slack,
}

impl Case {
    /// `name` is the program's, a slash, and the case's own.
    pub fn new(name: &str, geometry: Geometry) -> Self {
        let program = name.split('/').next().unwrap_or(name).to_owned();
        let (inputs, slack) = (json!({"$draw": {"size": SIZE}}), USUAL_SLACK);
        Case { name: name.to_owned(), program, geometry, texture: None, inputs, outputs: 1, slack }
            .seen_from(3.6)
            .knobs([0.0; 4])
    }

    /// A camera above and to the right, which sees from 1 to 12 units away.
    pub fn seen_from(mut self, distance: f32) -> Self {
        let (near, far, focus) = (1.0, 12.0, 2.0);
        let project = |[x, y, z, w]: [f32; 4]| [x * focus * 0.75, -y * focus, (z + w * near) * far / (near - far), -z];
        let view = [
            [0.8, -0.168, 0.576, 0.0],
            [0.0, 0.96, 0.28, 0.0],
            [-0.6, -0.224, 0.768, 0.0],
            [0.03, 0.02, -distance, 1.0],
        ];
        self.inputs["camera"] = json!(view.map(project));
        self
    }

    pub fn knobs(mut self, knobs: [f32; 4]) -> Self {
        self.inputs["knobs"] = json!(knobs);
        self
    }

    pub fn draw(mut self, setting: &str, value: impl Into<Value>) -> Self {
        self.inputs["$draw"][setting] = value.into();
        self
    }

    pub fn textured(mut self, texture: Texture, sampler: Value) -> Self {
        self.inputs["$samplers"] = json!({"image": sampler});
        Case { texture: Some(texture), ..self }
    }

    pub fn outputs(self, outputs: usize) -> Self {
        Case { outputs, ..self }
    }

    pub fn allowing(self, levels: u8, pixels: usize) -> Self {
        Case { slack: Slack { levels, pixels }, ..self }
    }

    pub fn mesh(&self) -> Mesh {
        match &self.geometry {
            Geometry::Quad => Mesh::quad(),
            Geometry::Cube => Mesh::cube(),
            Geometry::Sphere => Mesh::sphere(),
            Geometry::Vertices(count) => Mesh::of_points(vec![[0.0; 3]; *count]),
            Geometry::Inline(mesh) | Geometry::Obj(mesh) => mesh.clone(),
            Geometry::Gltf(mesh) | Geometry::Glb(mesh) => mesh.clone().joined(mesh_files::turned(mesh)),
        }
    }

    /// `inputs.json`, and the files that it names.
    pub fn write_inputs(&self, folder: &Path) -> Result<()> {
        let mut inputs = self.inputs.clone();
        let key = if matches!(self.geometry, Geometry::Vertices(_)) { "vertices" } else { "mesh" };
        inputs["$draw"][key] = self.write_mesh(folder)?;
        if let Some(texture) = &self.texture {
            let names: Vec<String> = (0..texture.layers.len()).map(|layer| format!("layer{layer}.png")).collect();
            for (name, rgba) in std::iter::zip(&names, &texture.layers) {
                pictures::write(&folder.join(name), texture.size, rgba)?;
            }
            inputs["image"] = if texture.kind == Kind::Flat { json!(names[0]) } else { json!(names) };
        }
        Ok(fs::write(folder.join("inputs.json"), inputs.to_string())?)
    }

    fn write_mesh(&self, folder: &Path) -> Result<Value> {
        let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).map(|()| json!(name));
        Ok(match &self.geometry {
            Geometry::Quad => json!("quad"),
            Geometry::Cube => json!("cube"),
            Geometry::Sphere => json!("sphere"),
            Geometry::Vertices(count) => json!(count),
            Geometry::Inline(mesh) => {
                let part = |from, to| mesh.vertices.iter().map(|vertex| &vertex[from..to]).collect::<Vec<_>>();
                json!({"position": part(0, 3), "uv": part(6, 8), "indices": mesh.indices})
            }
            Geometry::Obj(mesh) => write("mesh.obj", mesh_files::obj(mesh).as_bytes())?,
            Geometry::Gltf(mesh) => {
                let (mut document, buffer) = mesh_files::gltf(mesh);
                document["buffers"][0]["uri"] = write("mesh.bin", &buffer)?;
                write("mesh.gltf", document.to_string().as_bytes())?
            }
            Geometry::Glb(mesh) => {
                let (document, buffer) = mesh_files::gltf(mesh);
                write("mesh.glb", &mesh_files::glb(&document, &buffer))?
            }
        })
    }
}
