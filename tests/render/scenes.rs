//! How a scene's values reach the shader.

use spv2sl::render::{Input, Scene, Texture, draw_lowered};
use spv2sl::{Code, Options, Target};

use crate::drawing::counting;
use crate::{draw, module, pixels};

pub const EXPECTED: [[u8; 4]; 6] =
    [[1, 2, 1, 3], [7, 8, 9, 5], [10, 11, 12, 13], [14, 15, 16, 17], [18, 19, 20, 43], [234, 128, 0, 255]];

fn complete() -> Scene {
    let lamp =
        |tint: [i32; 3], reach: i32| Input::Members(vec![("tint".into(), tint.into()), ("reach".into(), reach.into())]);
    Scene::new(6, 1)
        .set("time", 1.0)
        .set("params", Input::Members(vec![("count".into(), 2.into()), ("shared_name".into(), 21.into())]))
        .set("lit", true)
        .set("gain", 3)
        .set("frame", [[4, 5, 6], [7, 8, 9]])
        .set("lamps", [lamp([10, 11, 12], 13), lamp([14, 0, 16], 17)])
        .set("params.lamps[1].tint[1]", 15)
        .set("second", [18, 19])
        .set("location2", 20)
        .set("Push.shared_name", 22)
}

#[test]
fn values_reach_the_module_as_read_and_as_lowered() {
    let picture = draw("inputs.frag", &complete()).unwrap();
    assert_eq!(pixels(&picture), EXPECTED);
    assert!(picture.missing_inputs().is_empty());
    for &target in Target::ALL {
        let picture = draw_lowered(&module("inputs.frag"), &Options::new(target), &complete()).unwrap();
        assert_eq!(pixels(&picture), EXPECTED, "{target}");
    }
}

#[test]
fn the_lowest_vec2_takes_a_value_if_one_is_given() {
    let scene = complete().set("uv", [0.2, 1.0]);
    assert_eq!(pixels(&draw("inputs.frag", &scene).unwrap())[5], [51, 255, 0, 255]);
    for &target in Target::ALL {
        let picture = draw_lowered(&module("inputs.frag"), &Options::new(target), &scene).unwrap();
        assert_eq!(pixels(&picture)[4..], [EXPECTED[4], [51, 255, 0, 255]], "{target}");
    }
}

#[test]
fn what_is_left_out_is_zero_and_listed() {
    let picture = draw("inputs.frag", &Scene::new(3, 1).set("time", 9).set("lamps[0].reach", 4)).unwrap();
    assert_eq!(pixels(&picture), [[9, 0, 0, 0], [0; 4], [0, 0, 0, 4]]);
    let mut missing = picture.missing_inputs().to_vec();
    missing.sort();
    let expected = "Push.gain Push.shared_name layer params.count params.frame params.lamps[0].tint params.lamps[1] \
                    params.lit params.shared_name second";
    assert_eq!(missing.join(" "), expected);
}

#[test]
fn a_bad_value_is_refused_by_its_key() {
    let strip = Texture::from_rgba8(1, 2, &[0; 8]).unwrap();
    let cases: [(&str, &str, Input, &str, &str); 13] = [
        ("inputs.frag", "Tiem", 1.into(), "no input named `Tiem`", "did you mean `time`?"),
        ("inputs.frag", "lamps[0].tin", 1.into(), "`lamps[0]` has no member named `tin`", "`tint`"),
        ("inputs.frag", "lamps[2]", 1.into(), "`lamps` has no element `[2]`", "from 0 to 1"),
        ("inputs.frag", "shared_name", 1.into(), "several inputs", "`params.shared_name`"),
        ("inputs.frag", "second", [1, 2, 3].into(), "`second` takes a list of 2 values", "`vec2`"),
        ("inputs.frag", "frame", [[1, 2], [3, 4]].into(), "`frame[0]` takes a list of 3 values", "`vec3`"),
        ("inputs.frag", "layer", 1.5.into(), "`layer` takes a whole number", "`int`"),
        ("inputs.frag", "count", (-1).into(), "`count` takes a whole number from 0", "`uint`"),
        ("inputs.frag", "time", 1e39.into(), "`time` takes a number that fits", "`float`"),
        ("picture.frag", "picture", 1.into(), "`picture` takes a picture", "shape"),
        ("textures.frag", "sky", [0; 5].map(counting).into(), "`sky` takes a list of 6 pictures", "shape"),
        ("textures.frag", "sky", vec![strip.clone(); 6].into(), "`sky` has faces of 1x2", "square"),
        ("textures.frag", "volume", [counting(0), strip].into(), "`volume` has pictures of 2x2 and 1x2", "same size"),
    ];
    for (shader, key, value, message, help) in cases {
        let error = draw(shader, &Scene::new(1, 1).set(key, value)).unwrap_err();
        let found = error.diagnostic();
        assert_eq!(found.code, Code::BadOption);
        assert!(found.message.contains(message) && found.help.contains(help), "{found:?}");
    }
    assert!(Texture::from_rgba8(2, 2, &[0; 12]).unwrap_err().to_string().contains("needs 16 numbers"));
}
