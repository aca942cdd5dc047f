//! Inputs that some target lacks, in the module as it is written and as it is lowered.

use spv2sl::render::{Input, Picture, Scene, Texture, draw_lowered};
use spv2sl::{Code, Options, Target, Wrap};

use crate::drawing::counting;
use crate::{draw, module, pixels};

/// The shader as it is written, and then on each target.
fn every_way(shader: &str, scene: &Scene) -> impl Iterator<Item = (&'static str, Picture)> {
    let lowered =
        |&target: &Target| (target.name(), draw_lowered(&module(shader), &Options::new(target), scene).unwrap());
    std::iter::once(("as written", draw(shader, scene).unwrap())).chain(Target::ALL.iter().map(lowered))
}

fn reds(width: u8, height: u8, red: impl Fn(u8, u8) -> u8) -> Texture {
    let rgba: Vec<u8> = (0..width * height).flat_map(|at| [red(at % width, at / width), 0, 0, 255]).collect();
    Texture::from_rgba8(width.into(), height.into(), &rgba).unwrap()
}

fn members<const N: usize>(members: [(&str, Input); N]) -> Input {
    Input::Members(members.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

fn flat(numbers: impl IntoIterator<Item = i32>) -> Input {
    Input::Flat(numbers.into_iter().map(Input::from).collect())
}

#[test]
fn textures_are_read_in_every_way() {
    let line = |first: u8| reds(4, 1, |x, _| first + 40 * x);
    let scene = Scene::new(6, 16)
        .set("line", line(0))
        .set("lines", [0, 1, 2].map(line))
        .set("cubes", (0..12).map(|face| counting(20 * face)).collect::<Vec<_>>())
        .set("earlier", reds(6, 16, |x, y| 10 * y + x))
        .set("picture", counting(10))
        .set("layers", [0, 100, 200].map(counting))
        .set("depth", counting(10))
        .set("cascades", [0, 100, 200].map(counting))
        .set("volume", [0, 100].map(counting))
        .set("sky", [0, 20, 40, 60, 80, 100].map(counting));
    let expected = [
        [0, 20, 60, 100, 120, 120],
        [40, 40, 41, 41, 42, 42],
        [0, 40, 81, 121, 2, 42],
        [120, 144, 172, 184, 204, 220],
        [0, 0, 0, 120, 120, 120],
        [4, 4, 3, 2, 2, 1],
        [60, 61, 62, 63, 64, 65],
        [18, 22, 14, 10, 255, 255],
        [22, 22, 14, 14, 22, 22],
        [10, 14, 18, 22, 10, 14],
        [100, 100, 100, 108, 108, 108],
        [255, 255, 0, 0, 255, 255],
        [0, 0, 255, 0, 255, 255],
        [0, 0, 50, 100, 100, 100],
        [100, 100, 104, 108, 108, 108],
        [88, 92, 84, 80, 88, 92],
    ];
    for (way, picture) in every_way("kinds.frag", &scene) {
        let reds: Vec<u8> = pixels(&picture).iter().map(|pixel| pixel[0]).collect();
        assert_eq!(reds.as_chunks::<6>().0, expected, "{way}");
        assert!(picture.missing_inputs().is_empty());
    }
}

#[test]
fn a_cube_array_that_is_left_out_is_one_blank_cube() {
    for (way, picture) in every_way("kinds.frag", &Scene::new(6, 6)) {
        assert_eq!(pixels(&picture)[18..30], [[0; 4]; 12], "{way}");
        assert_eq!(pixels(&picture)[30..], [[1; 4]; 6], "{way}");
        assert_eq!(picture.missing_inputs().len(), 10);
    }
}

fn buffers() -> Scene {
    let item = |n: i32| {
        members([
            ("tint", [n, n + 1, n + 2].into()),
            ("reach", (-n - 3).into()),
            ("frame", [[0, 0, 0], [n + 4, n + 5, n + 6]].into()),
            ("weights", [n + 7, n + 8, n + 9].into()),
        ])
    };
    let world = members([("count", 7.into()), ("shift", [8, 9].into()), ("items", [10, 20, 30].map(item).into())]);
    Scene::new(3, 6)
        .set("world", world)
        .set("frames", flat(100..124))
        .set("numbers", [4096, 8192, 12288])
        .set("count", 5)
}

#[test]
fn buffers_are_read_by_their_layout() {
    let expected = [
        [[10, 11, 12, 13], [20, 21, 22, 23], [30, 31, 32, 33]],
        [[14, 15, 16, 17], [24, 25, 26, 28], [34, 35, 36, 39]],
        [[100, 101, 102, 102], [106, 107, 108, 111], [112, 113, 114, 114]],
        [[7, 8, 9, 5]; 3],
        [[3, 4, 0, 0]; 3],
        [[3; 4], [2; 4], [1; 4]],
    ];
    for (way, picture) in every_way("buffers.frag", &buffers()) {
        assert_eq!(pixels(&picture), expected.as_flattened(), "{way}");
        assert!(picture.missing_inputs().is_empty());
    }
}

#[test]
fn a_run_time_array_may_be_larger_than_any_variable() {
    for (way, picture) in every_way("buffers.frag", &buffers().set("numbers", flat(0..300_000))) {
        assert_eq!(pixels(&picture)[12..], [[[3, 4, 30, 0]; 3], [[73; 4]; 3]].concat(), "{way}");
    }
}

#[test]
fn a_path_lengthens_a_run_time_array_and_a_list_replaces_it() {
    let scene = buffers().set("items[4].reach", -1).set("world.items[0].tint[1]", 99).set("frames", flat(1..7));
    let picture = draw("buffers.frag", &scene).unwrap();
    assert_eq!(pixels(&picture)[0], [10, 99, 12, 13]);
    assert_eq!(pixels(&picture)[6..9], [[1, 2, 3, 3], [1, 2, 3, 6], [1, 2, 3, 3]], "an index is clamped");
    assert_eq!(pixels(&picture)[12], [5, 1, 0, 0]);
    let missing = "world.items[3] world.items[4].tint world.items[4].frame world.items[4].weights";
    assert_eq!(picture.missing_inputs().join(" "), missing);
}

#[test]
fn a_run_time_array_that_is_left_out_is_empty() {
    let picture = draw("buffers.frag", &Scene::new(1, 6).set("world", flat([7, 8, 9]))).unwrap();
    assert_eq!(pixels(&picture), [[0; 4], [0; 4], [0; 4], [7, 8, 9, 0], [0; 4], [0; 4]]);
    let mut missing = picture.missing_inputs().to_vec();
    missing.sort();
    assert_eq!(missing, ["Frames.frames", "Numbers.numbers", "settings.count"]);
}

#[test]
fn narrow_numbers_keep_their_sign_and_halves_are_rounded() {
    // Halves from 2,048 up are even.
    let items = flat([[-128, 1, 255, 2049, -1000], [-2, 3, 4, 2051, -900], [-5, 6, 7, 2060, -800]].concat());
    let scene = Scene::new(3, 1).set("items", items).set("gain", 2058.9).set("bias", 1001);
    for (way, picture) in every_way("narrow.frag", &scene) {
        assert_eq!(pixels(&picture), [[128, 255, 10, 1], [2, 4, 14, 101], [5, 7, 22, 201]], "{way}");
    }
}

#[test]
fn the_lowest_output_shows_the_point_coordinate_and_the_view() {
    for (scene, view) in [(Scene::new(2, 1), 0), (Scene::new(2, 1).set("view_index", 3), 3)] {
        for (way, picture) in every_way("stage.frag", &scene) {
            assert_eq!(pixels(&picture), [[64, 128, view, 255], [191, 128, view, 255]], "{way}");
            assert!(picture.missing_inputs().is_empty());
        }
    }
}

#[test]
fn options_choose_the_output_and_how_a_strip_wraps() {
    let second = draw_lowered(&module("stage.frag"), &Options::new(Target::Sksl).color_output(1), &Scene::new(1, 1));
    assert_eq!(second.unwrap().rgba(), [51; 4]);

    let scene = Scene::new(6, 15).set("layers", [0, 100, 200].map(counting));
    for target in [Target::Es100, Target::Sksl] {
        let options = Options::new(target).wrap("layers", Wrap::Repeat);
        let picture = draw_lowered(&module("kinds.frag"), &options, &scene).unwrap();
        let reds: Vec<u8> = pixels(&picture)[6 * 14..].iter().map(|pixel| pixel[0]).collect();
        assert_eq!(reds, [104, 100, 104, 108, 104, 100], "{target}");
    }
}

#[test]
fn a_bad_value_is_refused_by_its_key() {
    let cases: [(&str, &str, Input, &str); 11] = [
        ("kinds.frag", "line", counting(0).into(), "`line` has a picture of 2x2"),
        ("kinds.frag", "cubes", vec![counting(0); 7].into(), "`cubes` takes a list of pictures, 6 for each cube"),
        ("kinds.frag", "cubes", vec![reds(2, 1, |_, _| 0); 6].into(), "`cubes` has faces of 2x1"),
        ("buffers.frag", "numbers", 1.into(), "`numbers` takes a list of any length"),
        ("buffers.frag", "numbers", vec![Input::from(1), true.into()].into(), "`numbers[1]` takes a number"),
        ("buffers.frag", "numbers[-1]", 1.into(), "`numbers` has no element `[-1]`"),
        ("buffers.frag", "frames", flat(0..7), "`frames` takes 6 values for each element, but was given 7"),
        ("buffers.frag", "world", flat(0..2), "`world` takes 3 values, then 13 for each element"),
        ("narrow.frag", "items[1].small", 128.into(), "`items[1].small` takes a whole number from -128 to 127"),
        ("narrow.frag", "bias", 65_536.into(), "`bias` takes a whole number from 0 to 65535"),
        ("narrow.frag", "gain", 70_000.into(), "`gain` takes a number that fits a 16-bit float"),
    ];
    for (shader, key, value, message) in cases {
        let error = draw(shader, &Scene::new(1, 1).set(key, value)).unwrap_err();
        assert_eq!(error.code(), Code::BadOption);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn limits_are_stated() {
    let long = draw("buffers.frag", &Scene::new(1, 1).set("numbers[16777216]", 1)).unwrap_err();
    let tall = Scene::new(1, 1).set("layers", vec![reds(1, 200, |_, _| 0); 200]);
    let tall = draw_lowered(&module("kinds.frag"), &Options::new(Target::Es100), &tall).unwrap_err();
    for (error, figure) in [(long, "limit of 16777216 scalars"), (tall, "limit of 32768 rows")] {
        assert_eq!(error.code(), Code::Limit);
        assert!(error.to_string().contains(figure), "{error}");
    }
}
