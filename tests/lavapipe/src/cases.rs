//! What is drawn. A case that allows more than the usual slack says why.

use serde_json::json;

use crate::case::Geometry::{Cube, Glb, Gltf, Inline, Obj, Quad, Sphere, Vertices};
use crate::case::{Case, SIZE};
use crate::meshes::Mesh;
use crate::pictures::{Kind, Texture};

pub fn all() -> Vec<Case> {
    [meshes(), coverage(), clipping(), facing(), depth(), samplers(), lookups()].into_iter().flatten().collect()
}

fn meshes() -> Vec<Case> {
    let placements = [[-1.2, 0.0, 0.0, 0.5], [0.0, 0.2, 0.3, 0.7], [0.7, -0.3, 0.0, 0.6], [0.0, 0.9, -2.0, 0.8]];
    vec![
        Case::new("lit/quad", Quad),
        Case::new("lit/cube", Cube).seen_from(4.5),
        Case::new("lit/sphere", Sphere),
        Case::new("lit/obj", Obj(Mesh::ring())),
        Case::new("lit/gltf", Gltf(Mesh::ring())),
        Case::new("lit/glb-culled", Glb(Mesh::ring())).draw("cull", "back"),
        Case::new("varyings/cube", Cube).seen_from(4.5).outputs(3),
        Case::new("varyings/obj", Obj(Mesh::ring())).outputs(3),
        Case::new("crowd/spheres", Sphere).draw("instances", 4).draw("per_instance", json!({"placement": placements})),
        Case::new("sparks/points", Inline(scattered(60, |at| 1.6 * at - 0.8))).draw("topology", "point-list"),
    ]
}

/// Points whose coordinates are `place` of a random number below 1.
fn scattered(count: usize, place: fn(f32) -> f32) -> Mesh {
    let mut random = fastrand::Rng::with_seed(2);
    Mesh::of_points((0..count).map(|_| [(); 3].map(|()| place(random.f32()))))
}

/// Every corner is on a pixel's centre, and so are many points of the edges. Each triangle has its own colour.
fn coverage() -> Vec<Case> {
    let wheel = [[32, 32], [8, 8], [32, 8], [56, 8], [56, 32], [56, 56], [32, 56], [8, 56], [8, 32], [8, 8]];
    let cases = [
        ("triangle-list", scattered(90, |at| 8.0 * (at * 10.0).floor() + 0.5)),
        ("triangle-strip", scattered(30, |at| 6.0 * (at * 13.0).floor() + 0.5)),
        ("triangle-fan", Mesh::of_points(wheel.map(|[x, y]| [x as f32 + 0.5, y as f32 + 0.5, 0.0]))),
    ];
    let case = |(topology, mesh): (&str, Mesh)| {
        let size = [SIZE[0] as f32, SIZE[1] as f32, 0.0, 0.0];
        Case::new(&format!("fill/{topology}"), Inline(mesh)).draw("topology", topology).knobs(size).allowing(0, 0)
    };
    cases.map(case).into()
}

fn clipping() -> Vec<Case> {
    let uncut = [0.0, 0.0, 0.0, 1.0];
    vec![
        Case::new("clipped/near-plane", Cube).seen_from(2.2).knobs(uncut).outputs(2),
        Case::new("clipped/far-plane", Sphere).seen_from(12.6).knobs(uncut).outputs(2),
        Case::new("clipped/behind-the-eye", Inline(Mesh::floor())).knobs(uncut).outputs(2),
        Case::new("clipped/distances", Sphere).knobs([0.3, -0.8, -0.5, 0.2]).outputs(2),
        Case::new("varyings/past-the-edges", Cube).seen_from(2.8).outputs(3),
        // Lavapipe 22 gives a `noperspective` varying as zero in a triangle that the near plane cuts.
        Case::new("varyings/near-plane", Cube).seen_from(2.2).outputs(2),
    ]
}

fn facing() -> Vec<Case> {
    let states =
        ["none", "back", "front"].into_iter().flat_map(|cull| [(cull, "counter-clockwise"), (cull, "clockwise")]);
    let case = |(cull, front): (&str, &str)| {
        Case::new(&format!("facing/cull-{cull}-{front}"), Cube)
            .seen_from(4.5)
            .draw("cull", cull)
            .draw("front_face", front)
    };
    let strip = Case::new("facing/strip", Inline(Mesh::hoop())).draw("topology", "triangle-strip").draw("cull", "back");
    states.map(case).chain([strip]).collect()
}

fn depth() -> Vec<Case> {
    let tests = ["less", "less-or-equal", "greater", "greater-or-equal", "always"];
    let cases =
        tests.map(|test| Case::new(&format!("depth/{test}"), Quad).draw("instances", 4).draw("depth_test", test));
    cases.into_iter().chain([Case::new("dented/written-depth", Quad).draw("instances", 2)]).collect()
}

fn samplers() -> Vec<Case> {
    let mut cases = Vec::new();
    for filter in ["linear", "nearest"] {
        for (wrap, wrap_v) in [("clamp", "clamp"), ("repeat", "repeat"), ("mirror", "mirror"), ("repeat", "mirror")] {
            let sampler = json!({"filter": filter, "wrap": wrap, "wrap_v": wrap_v});
            let case = Case::new(&format!("textured/{filter}-{wrap}-{wrap_v}"), Quad).seen_from(2.6);
            cases.push(case.knobs([3.1, 3.3, -1.1, -1.2]).textured(Texture::noise(Kind::Flat, [5, 4], 1), sampler));
        }
    }
    // Lavapipe approximates the level's logarithm. That shifts a blend a little, and the border between two levels.
    for (mipmaps, levels, pixels) in [("nearest", 1, 20), ("linear", 6, 4)] {
        let case = Case::new(&format!("textured/mipmaps-{mipmaps}"), Obj(Mesh::floor())).knobs([9.0, 9.0, 0.0, 0.0]);
        let sampler = json!({"mipmaps": mipmaps, "wrap": "repeat"});
        cases.push(case.textured(Texture::noise(Kind::Flat, [64, 64], 1), sampler).allowing(levels, pixels));
    }
    cases
}

fn lookups() -> Vec<Case> {
    let sampler = json!({"mipmaps": "linear", "wrap": "repeat", "wrap_w": "mirror"});
    let case = |name, geometry, kind, size, layers| {
        Case::new(name, geometry).textured(Texture::noise(kind, size, layers), sampler.clone())
    };
    vec![
        case("levels/even", Vertices(3), Kind::Flat, [32, 16], 1).outputs(4),
        case("levels/odd", Vertices(3), Kind::Flat, [23, 13], 1).outputs(4),
        case("carved/volume", Sphere, Kind::Volume, [4, 4], 4).knobs([0.6; 4]),
        case("swollen/vertex-lookup", Sphere, Kind::Layered, [8, 8], 3),
        // The logarithm again.
        case("slopes/cube", Cube, Kind::Flat, [32, 32], 1).seen_from(4.5).outputs(3).allowing(6, 4),
        // Vulkan leaves open what lies past the eight corners of a cube.
        case("mirror/top-level", Sphere, Kind::Cube, [4, 4], 6).allowing(1, 40),
        case("mirror/between-levels", Sphere, Kind::Cube, [8, 8], 6).knobs([1.4; 4]).allowing(1, 40),
    ]
}
