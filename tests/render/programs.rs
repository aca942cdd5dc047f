//! Programs on meshes. `tests/lavapipe` has the comparison with Vulkan.

use spv2sl::render::{
    AddressMode, Mesh, Mipmaps, Pattern, Picture, Sampler, Scene, draw_program, draw_program_lowered,
};
use spv2sl::{Code, Error, Options, Target};

use crate::{decoded, module, pixels};

fn draw(vertex: &str, fragment: &str, scene: &Scene) -> Result<Picture, Error> {
    draw_program(&module(vertex), &module(fragment), &Options::new(Target::Es300), scene)
}

fn ball() -> Scene {
    let moved = |z: f32| [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, z, 1.0]];
    let lens = [[1.5, 0.0, 0.0, 0.0], [0.0, -2.0, 0.0, 0.0], [0.0, 0.0, -1.1, -1.0], [0.0, 0.0, -1.1, 0.0]];
    let scene = Scene::new(67, 51).set("projection", lens).set("view", moved(-2.5)).set("model", moved(0.0));
    let scene = scene.set("camera.sunDirection", [0.0, 0.6, 0.8]).set("albedo", Pattern::Grid);
    scene.sampler("albedo", Sampler::default().mipmaps(Mipmaps::Linear).wrap(AddressMode::Repeat))
}

fn in_clip_space(corners: &[[f32; 4]]) -> Mesh {
    Mesh::new(corners.len()).attribute("position", 4, corners.as_flattened()).unwrap()
}

/// `lit.png` is committed, so this also checks that every machine draws the same bits.
#[test]
fn the_bits_are_the_same_at_every_thread_count() {
    let stored = decoded(include_bytes!("lit.png"));
    for threads in [1, 2, 3, 7, 64] {
        let picture = draw("lit.vert", "lit.frag", &ball().threads(threads)).unwrap();
        assert_eq!(picture.missing_inputs(), [""; 0]);
        assert!(picture.rgba() == stored, "with {threads} threads");
    }
}

#[test]
fn a_lowered_program_draws_the_same_under_each_convention() {
    let slanted = in_clip_space(&[[-1.0, -1.0, 0.0, 1.0], [4.0, -3.0, 1.0, 4.0], [0.0, 2.0, 1.0, 2.0]]);
    let slanted = Scene::new(32, 32).mesh(slanted);
    for (vertex, fragment, scene) in [
        ("lit.vert", "lit.frag", ball()),
        ("screen.vert", "screen.frag", slanted.clone()),
        ("screen.vert", "colorless.frag", slanted),
    ] {
        let own = draw(vertex, fragment, &scene).unwrap();
        for (target, is_fixed_up) in [(Target::Es100, false), (Target::Es100, true), (Target::Es300, true)] {
            let options = Options::new(target).flip_y(is_fixed_up).clip_depth(is_fixed_up);
            let lowered = draw_program_lowered(&module(vertex), &module(fragment), &options, &scene).unwrap();
            let worst = std::iter::zip(own.rgba(), lowered.rgba()).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst <= Some(1), "{fragment} for {target} is off by {worst:?}");
        }
    }
}

/// Lavapipe cannot be asked this.
#[test]
fn noperspective_is_linear_in_the_picture_even_past_the_near_plane() {
    let mesh = in_clip_space(&[[-1.0, -1.0, -0.5, 0.5], [9.0, -3.0, 2.0, 3.0], [-2.0, 6.0, 1.0, 2.0]]);
    let picture = draw("screen.vert", "screen.frag", &Scene::new(51, 51).mesh(mesh)).unwrap();
    let covered: Vec<_> = (0..).zip(pixels(&picture)).filter(|(_, pixel)| pixel[3] != 0).collect();
    assert!((1000..2500).contains(&covered.len()), "{}", covered.len());
    for (at, pixel) in covered {
        let expected = [at % 51, at / 51].map(|at: u32| 5 * at + 2);
        assert!((0..2).all(|axis| u32::from(pixel[axis]).wrapping_sub(expected[axis]) < 2), "{pixel:?} at {at}");
    }
}

#[test]
fn triangles_that_share_edges_cover_each_pixel_once() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..6 {
        // A fan around a pixel's centre, whose rim lies outside the picture, at any distance.
        let hub = [(random.u8(..16) as f32 + 0.5) / 8.0 - 1.0, 0.0625, 0.5, 1.0];
        let rim = [[-3.0, -3.0], [hub[0], -2.0], [3.0, -3.0], [2.0, hub[1]], [3.0, 3.0], [-3.0, 3.0]];
        let rim = rim.map(|[x, y]| {
            [x, y, 0.5, 1.0].map({
                let w = 0.5 + 4.0 * random.f32();
                move |at| at * w
            })
        });
        let mut counts = [0; 256];
        for at in 0..rim.len() {
            let mesh = in_clip_space(&[hub, rim[at], rim[(at + 1) % rim.len()]]);
            let picture = draw("screen.vert", "screen.frag", &Scene::new(16, 16).mesh(mesh)).unwrap();
            counts.iter_mut().zip(pixels(&picture)).for_each(|(count, pixel)| *count += pixel[3] / 255);
        }
        assert_eq!(counts, [1; 256]);
    }
}

#[test]
fn a_position_that_is_no_point_draws_nothing() {
    for odd in [[f32::NAN; 4], [f32::INFINITY, 0.0, 0.0, 1.0], [0.0; 4]] {
        let mesh = in_clip_space(&[[-1.0, -1.0, 0.0, 1.0], [1.0, -1.0, 0.0, 1.0], odd]);
        let picture = draw("screen.vert", "screen.frag", &Scene::new(8, 8).mesh(mesh)).unwrap();
        assert_eq!(picture.rgba(), [0; 256], "{odd:?}");
    }
}

#[test]
fn a_program_without_a_colour_shows_its_depth() {
    let mesh = in_clip_space(&[[-1.0, -1.0, 0.0, 1.0], [0.5, -1.0, 0.6, 1.0], [-1.0, 99.0, 0.0, 1.0]]);
    let picture = draw("screen.vert", "colorless.frag", &Scene::new(4, 1).mesh(mesh)).unwrap();
    assert_eq!(pixels(&picture)[1..], [[77, 77, 77, 255], [128, 128, 128, 255], [0; 4]]);
}

#[test]
fn an_attribute_feeds_only_the_first_input_that_is_named_for_it() {
    let picture = draw("semantics.vert", "screen.frag", &Scene::new(2, 2)).unwrap();
    let attributes: Vec<_> = picture.missing_inputs().iter().filter(|name| name.starts_with("in_var")).collect();
    assert_eq!(attributes.len(), 2);
    assert!(attributes.iter().all(|name| !name.ends_with('0')), "{attributes:?}");
}

#[test]
fn a_scene_that_does_not_fit_is_refused_by_name() {
    let normals = |count| vec![[0, 0, 1].into(); count];
    for (scene, cause) in [
        (ball().attribute("inNormal", "weights"), "the mesh has no attribute `weights`"),
        (ball().attribute("view", "normal"), "`view` is not a vertex attribute"),
        (ball().instances(3).per_instance("inNormal", normals(2)), "values for 2 of the 3 instances"),
        (ball().instances(0), "nothing to draw"),
        (ball().sampler("view", Sampler::default()), "neither a texture nor a sampler"),
        (ball().set("vertex:albedo", Pattern::Grid), "`albedo`"),
        (ball().color_output(1), "no colour output at location 1"),
    ] {
        let error = draw("lit.vert", "lit.frag", &scene).unwrap_err();
        assert_eq!(error.code(), Code::BadOption);
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(draw("screen.vert", "lit.frag", &Scene::new(1, 1)).unwrap_err().code(), Code::LinkMismatch);
}

/// To draw any of them would take far longer than a test may.
#[test]
fn a_draw_past_a_limit_is_refused_before_it_starts() {
    let repeated = Mesh::new(1).indices(vec![0; 300]).unwrap();
    for (scene, cause) in [
        (Scene::new(8193, 1), "8192"),
        (Scene::new(1, 1).vertices(usize::MAX), "4194304 vertices"),
        (Scene::new(1, 1).instances(usize::MAX), "4194304 vertices"),
        (Scene::new(1, 1).mesh(repeated).instances(50_000), "4194304 triangles"),
        (Scene::new(8192, 8192).mesh(Mesh::quad()).instances(1000), "268435456 fragments"),
    ] {
        let error = draw("screen.vert", "screen.frag", &scene).unwrap_err();
        assert_eq!(error.code(), Code::Limit);
        assert!(error.to_string().contains(cause), "{error}");
    }
}
