//! What shaders compute.

use spv2sl::render::{Scene, Texture, draw_lowered};
use spv2sl::{Code, Options, Target};

use crate::{draw, module, pixels};

fn grid(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Vec<[u8; 4]> {
    (0..width * height).map(|index| pixel(index % width, index / width)).collect()
}

fn collatz(mut n: usize) -> usize {
    for steps in 0..40 {
        if n == 1 {
            return steps;
        }
        n = if n.is_multiple_of(2) { n / 2 } else { 3 * n + 1 };
    }
    99
}

fn flow(x: usize, y: usize) -> [u8; 4] {
    let mut sum = 0;
    for added in (0..x).filter_map(|i| [Some(7), Some(6), Some(4), None, Some(6)][(i + y) % 5]) {
        sum += added;
        if sum > 60 + y {
            break;
        }
        sum += 1;
    }
    let mut table = [3, 5, 7, 11];
    table[x % 4] = y;
    if x > y {
        table.swap(y % 4, (y + 1) % 4);
        table[(y + 1) % 4] += collatz(table[y % 4] + 1);
    }
    let bytes = [sum, collatz(x + y + 1), table[(x + y) % 4], usize::from(x > y)];
    if x == 9 && y > 2 { [0; 4] } else { bytes.map(|byte| byte as u8) }
}

#[test]
fn each_pixel_takes_its_own_path() {
    for shader in ["flow.frag", "flow.frag.opt"] {
        for threads in [1, 3] {
            let picture = draw(shader, &Scene::new(29, 21).threads(threads)).unwrap();
            assert_eq!(pixels(&picture), grid(29, 21, flow), "{shader} on {threads} threads");
        }
    }
}

#[test]
fn lowered_control_flow_draws_the_same() {
    for &target in Target::ALL {
        let picture = draw_lowered(&module("flow.frag"), &Options::new(target), &Scene::new(29, 21)).unwrap();
        assert_eq!(pixels(&picture), grid(29, 21, flow), "{target}");
    }
}

#[test]
fn built_in_functions_give_known_values() {
    for shader in ["built_ins.frag", "built_ins.frag.opt"] {
        let picture = draw(shader, &Scene::new(26, 1)).unwrap();
        let expected = grid(26, 1, |check, _| if check < 25 { [255; 4] } else { [51; 4] });
        assert_eq!(pixels(&picture), expected, "{shader}");
    }
}

#[test]
fn derivatives_hold_at_odd_edges_and_beside_a_discarded_pixel() {
    let height = |x: usize, y: usize| 2 * (x * x + x * y + y);
    let expected = grid(11, 9, |x, y| {
        let (dx, dy) = (height(x | 1, y) - height(x & !1, y), height(x, y | 1) - height(x, y & !1));
        if (x, y) == (2, 2) { [0; 4] } else { [dx as u8, dy as u8, (dx + dy) as u8, 255] }
    });
    assert_eq!(pixels(&draw("derivatives.frag", &Scene::new(11, 9)).unwrap()), expected);
}

#[test]
fn a_texture_is_linear_and_clamped_on_every_target() {
    let ramp = Texture::from_rgba8(2, 1, &[0, 200, 7, 255, 100, 0, 7, 55]).unwrap();
    let scene = Scene::new(4, 1).set("picture", ramp);
    let expected = [[0, 200, 7, 255], [25, 150, 7, 205], [75, 50, 7, 105], [100, 0, 7, 55]];
    assert_eq!(pixels(&draw("picture.frag", &scene).unwrap()), expected);
    for &target in Target::ALL {
        let picture = draw_lowered(&module("picture.frag"), &Options::new(target), &scene).unwrap();
        assert_eq!(pixels(&picture), expected, "{target}");
    }
}

/// 2x2 texels whose reds count up by 4 from `first`.
pub fn counting(first: u8) -> Texture {
    Texture::from_rgba8(2, 2, [0, 4, 8, 12].map(|step| [first + step, 0, 0, 255]).as_flattened()).unwrap()
}

#[test]
fn every_kind_of_texture_is_read() {
    let scene = Scene::new(6, 9)
        .set("sky", [0, 20, 40, 60, 80, 100].map(counting))
        .set("volume", [0, 100].map(counting))
        .set("layers", [0, 100, 200].map(counting))
        .set("depth", counting(10))
        .set("numbers", counting(30))
        .set("pair", [0, 50].map(counting));
    let expected = [
        [0, 24, 52, 64, 84, 100],
        [0, 0, 50, 100, 100, 100],
        [4, 4, 104, 104, 204, 204],
        [255, 255, 128, 0, 0, 0],
        [30, 34, 38, 42, 30, 34],
        [58, 60, 62, 62, 62, 62],
        [0, 0, 108, 112, 0, 0],
        [100, 0, 200, 0, 0, 0],
        [2, 1, 1, 1, 1, 1],
    ];
    let lowered = draw_lowered(&module("textures.frag"), &Options::new(Target::Es300), &scene);
    for picture in [draw("textures.frag", &scene).unwrap(), lowered.unwrap()] {
        assert_eq!(pixels(&picture).iter().map(|pixel| pixel[0]).collect::<Vec<_>>(), expected.as_flattened());
        assert_eq!(pixels(&picture).last().unwrap()[2], 3);
        assert!(picture.missing_inputs().is_empty());
    }
}

#[test]
fn large_arrays_can_be_read_in_many_places() {
    let scene = Scene::new(9, 1).set("given", (0..16).map(|n| [0, 3 * n, 0, 0]).collect::<Vec<_>>());
    let expected = grid(9, 1, |x, _| {
        let steps = |range: std::ops::Range<usize>| range.map(|step| (x + 61 * (step + 1)) % 4096);
        let table: usize = steps(0..72).map(|at| at % 64).sum();
        let copies: usize = steps(0..8).map(|at| 3 * (at % 16)).chain(steps(8..80).map(|at| at + x + 100)).sum();
        let passed: usize = steps(0..216).enumerate().map(|(n, at)| if n % 3 == 2 { 2 * at } else { at + x }).sum();
        let changed = 2 * (2 * x) + 2 * x + (2 * x + 114) + (2 * x + 14) + (2 * x + 100);
        [table, copies, passed, changed].map(|sum| (sum % 251) as u8)
    });
    assert_eq!(pixels(&draw("tables.frag", &scene).unwrap()), expected);
}

#[test]
fn a_capped_loop_stops_at_its_cap() {
    let scene = Scene::new(1, 1).set("stride", 1.0 / 64.0);
    assert_eq!(draw("endless.frag", &scene).unwrap().rgba(), [64; 4]);
    let capped = draw_lowered(&module("endless.frag"), &Options::new(Target::Sksl).max_iterations(10), &scene).unwrap();
    assert_eq!(capped.rgba(), [10; 4]);
    assert_eq!(capped.warnings()[0].code, Code::CappedLoop);
}

#[test]
fn limits_are_stated() {
    for (shader, scene, figure) in [
        ("endless.frag", Scene::new(64, 64).max_steps(5000).threads(2), "limit of 5000 steps"),
        ("endless.frag", Scene::new(8193, 1), "limit of 8192 pixels"),
        ("huge.frag", Scene::new(1, 1), "limit of"),
    ] {
        let error = draw(shader, &scene).unwrap_err();
        assert_eq!(error.code(), Code::Limit);
        assert!(error.to_string().contains(figure), "{error}");
    }
    assert_eq!(draw("endless.frag", &Scene::new(0, 4)).unwrap_err().code(), Code::BadOption);
}
