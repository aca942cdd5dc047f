//! `spv2sl render`, and the files that it reads.

use std::fs;
use std::process::Command;

use png::{BitDepth, ColorType};
use tempfile::TempDir;

use crate::scenes::EXPECTED;
use crate::{decoded, path};

pub struct Run {
    pub status: i32,
    pub stderr: String,
    pub rgba: Option<Vec<u8>>,
}

/// Runs in a new folder that holds `files`. `stages` are one shader or two, with a space between them.
pub fn render(stages: &str, files: &[(&str, &[u8])], args: &str) -> Run {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_spv2sl"));
    command
        .current_dir(&folder)
        .arg("render")
        .args(stages.split(' ').map(path))
        .args(["-o", "out.png"])
        .args(args.split(' '));
    let output = command.output().unwrap();
    let rgba = fs::read(folder.path().join("out.png")).ok().map(|bytes| decoded(&bytes));
    Run { status: output.status.code().unwrap(), stderr: String::from_utf8(output.stderr).unwrap(), rgba }
}

fn png(width: u32, color: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
        encoder.set_trns(&[9][..]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

const INPUTS: &str = r#"{
    "time": 1, "count": 2.0, "lit": true, "frame": [[4, 5, 6], [7, 8, 9]], "second": [18, 19], "layer": 20,
    "params": {"shared_name": 21, "lamps": [{"tint": [10, 11, 12], "reach": 13}, {"tint": [14, 15, 16], "reach": 17}]},
    "Push": {"gain": 3, "shared_name": 2.2e1}
}"#;

#[test]
fn inputs_come_from_json_however_it_was_saved() {
    for text in [INPUTS.to_owned(), format!("\u{feff}{}\r\n", INPUTS.replace('\n', "\r\n"))] {
        let run = render("inputs.frag", &[("in.json", text.as_bytes())], "--size 6x1 --inputs in.json");
        assert_eq!((run.status, &*run.stderr), (0, ""));
        assert_eq!(run.rgba.unwrap(), EXPECTED.as_flattened());
    }
}

#[test]
fn set_overrides_the_file() {
    let args = "--size 3x1 --set time=50 --set lit=FALSE --set frame=1,2,3,4,5,6 --set lamps[0].tint=[7,8,9] \
                --inputs in.json --target WebGL1";
    let run = render("inputs.frag", &[("in.json", INPUTS.as_bytes())], args);
    assert_eq!(run.rgba.unwrap(), [50, 2, 0, 3, 4, 5, 6, 2, 7, 8, 9, 13]);
}

#[test]
fn every_kind_of_png_is_a_texture() {
    let cases: [(ColorType, BitDepth, &[u8], [u8; 8]); 7] = [
        (ColorType::Rgba, BitDepth::Eight, &[1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8]),
        (ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 4, 5, 6], [1, 2, 3, 255, 4, 5, 6, 255]),
        (ColorType::Grayscale, BitDepth::Eight, &[1, 2], [1, 1, 1, 255, 2, 2, 2, 255]),
        (ColorType::Grayscale, BitDepth::One, &[0b0100_0000], [0, 0, 0, 255, 255, 255, 255, 255]),
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], [1, 1, 1, 2, 3, 3, 3, 4]),
        (ColorType::Rgb, BitDepth::Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6], [1, 2, 3, 255, 4, 5, 6, 255]),
        (ColorType::Indexed, BitDepth::Four, &[0x10], [4, 5, 6, 255, 1, 2, 3, 9]),
    ];
    for (color, depth, data, expected) in cases {
        let picture = png(2, color, depth, data);
        let files = [("scene/in.json", &br#"{"picture": "art\\a.png"}"#[..]), ("scene/art/a.png", &picture)];
        let run = render("picture.frag", &files, "--size 2x1 --inputs scene/in.json");
        assert_eq!(run.rgba.as_deref(), Some(&expected[..]), "{color:?} at {depth:?}: {}", run.stderr);
    }
}

#[test]
fn sixteen_bits_are_kept() {
    let dim = png(1, ColorType::Grayscale, BitDepth::Sixteen, &[0, 77]);
    let run = render("picture.frag", &[("dim.png", &dim)], "--size 1 --set picture=dim.png --spec GAIN=257");
    assert_eq!(run.rgba.unwrap(), [77, 77, 77, 255]);
}

#[test]
fn a_value_left_out_is_a_warning() {
    let run = render("picture.frag", &[], "--size 1x1");
    assert_eq!((run.status, run.rgba), (0, Some(vec![0; 4])));
    assert!(run.stderr.contains("no value was given for `picture`"), "{}", run.stderr);
    let denied = render("picture.frag", &[], "--size 1x1 --deny-warnings");
    assert_eq!((denied.status, denied.rgba), (1, None));
}

#[test]
fn a_bad_file_is_named_and_nothing_is_written() {
    let wide = png(8193, ColorType::Grayscale, BitDepth::Eight, &[0; 8193]);
    let cases: [(&[u8], &str); 11] = [
        (br#"{"pictur": 1}"#, "did you mean `picture`?"),
        (br#"{"picture": [1, 2]}"#, "`picture` takes a picture"),
        (br#"{"picture": "gone.png"}"#, "`gone.png` for `picture`"),
        (br#"{"picture": "in.json"}"#, "for `picture` is not a readable PNG"),
        (br#"{"picture": "wide.png"}"#, "limit of 8192 pixels"),
        (br#"{"a": {"b": [null]}}"#, "`a.b[0]` is null"),
        (br#"{"a": "0.5"}"#, "`a` is the string"),
        (br#"{"a": 1, "a": 2}"#, "`a` is given twice"),
        (b"{\n\"a\": 1,\n}", "line 3"),
        (b"[1]", "expected an object"),
        (b"\xff\xfe{\0}\0", "not UTF-8"),
    ];
    for (json, expected) in cases {
        let run = render("picture.frag", &[("in.json", json), ("wide.png", &wide)], "--inputs in.json");
        assert_eq!((run.status, run.rgba), (1, None));
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
}

#[test]
fn bad_arguments_are_refused() {
    for (args, status, expected) in [
        ("--size 0x4", 2, "640x360"),
        ("--flip-y", 2, "--target"),
        ("--set stride=1;2", 1, "`1;2` as a value for `stride`"),
        ("--set stride=1,2", 1, "but was given 2 values"),
        ("--max-steps 1000", 1, "limit of 1000 steps"),
    ] {
        let run = render("endless.frag", &[], args);
        assert_eq!((run.status, run.rgba), (status, None));
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
}

#[test]
fn a_buffer_is_given_like_a_block() {
    let inputs = br#"{"Data": {"items": [{"small": -1, "pair": [0, 2], "part": 2050, "wide": -4}]}, "gain": 2052}"#;
    let args = "--size 2x1 --inputs in.json --set bias=10 --set items[1]=-7,0,8,2054,1";
    let run = render("narrow.frag", &[("in.json", inputs)], args);
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert_eq!(run.rgba.unwrap(), [1, 2, 6, 6, 7, 8, 10, 11]);
}

#[test]
fn a_picture_that_is_cut_anywhere_is_refused_or_whole() {
    let whole = png(2, ColorType::Rgb, BitDepth::Eight, &[1, 2, 3, 4, 5, 6]);
    for length in 0..whole.len() {
        let run = render("picture.frag", &[("a.png", &whole[..length])], "--size 2x1 --set picture=a.png");
        match run.rgba {
            Some(rgba) => assert_eq!(rgba, [1, 2, 3, 255, 4, 5, 6, 255]),
            None => assert!(run.stderr.contains("`a.png` for `picture` is not a readable PNG"), "{}", run.stderr),
        }
    }
}

#[test]
fn a_bad_setting_of_the_draw_is_named() {
    let many: String = (0..17).map(|at| format!(r#""a{at}": [0], "#)).collect();
    for (json, expected) in [
        (r#""$draw": []"#, "`$draw` takes an object"),
        (r#""$draw": {"msh": 1}"#, "has no setting `msh`"),
        (r#""$draw": {"size": [4]}"#, "`$draw.size` takes a list of a width and a height"),
        (r#""$draw": {"size": [4, 1e30]}"#, "8192"),
        (r#""$draw": {"instances": -1}"#, "`$draw.instances` takes whole numbers"),
        (r#""$draw": {"vertices": 1e12}"#, "limit of 4194304 vertices"),
        (r#""$draw": {"cull": "both"}"#, "expected one of `none`, `back`, `front`"),
        (r#""$draw": {"mesh": "teapot"}"#, "`teapot` is neither a shape nor"),
        (r#""$draw": {"mesh": "gone.obj"}"#, "gone.obj"),
        (r#""$draw": {"mesh": "cube", "vertices": 3}"#, "both `mesh` and `vertices`"),
        (r#""$draw": {"mesh": {"position": [[0, 0], [1]]}}"#, "`$draw.mesh.position` takes the same count"),
        (r#""$draw": {"mesh": {"position": [0], "indices": [0, 0, 1]}}"#, "the index 1 is past the last"),
        (&format!(r#""$draw": {{"mesh": {{{many} "indices": []}}}}"#), "limit of 16 attributes"),
        (r#""$draw": {"per_instance": {"inNormal": 1}}"#, "a value for each instance"),
        (r#""$samplers": {"albedo": {"warp": "repeat"}}"#, "unknown field `warp`"),
        (r#""$samplers": {"albedo": {"wrap": 1}}"#, "`$samplers.albedo.wrap` takes a string"),
        (r#""albedo": "pattern:plaid""#, "no pattern `plaid`"),
    ] {
        let run = render("lit.vert lit.frag", &[("in.json", format!("{{{json}}}").as_bytes())], "--inputs in.json");
        assert_eq!((run.status, run.rgba), (1, None), "{json}");
        assert!(run.stderr.contains(expected), "{}", run.stderr);
    }
}

/// If the work grew with the depth or the key's length for each number, this would not end.
#[test]
fn a_deep_list_under_a_long_key_is_read_in_one_pass() {
    let [key, open, numbers, close] =
        [("k", 400_000), ("[", 100), ("0,", 400_000), ("]", 100)].map(|(it, n)| it.repeat(n));
    let json = format!(r#"{{"{key}": {open}{numbers}null{close}}}"#);
    let run = render("picture.frag", &[("in.json", json.as_bytes())], "--inputs in.json --message-format json");
    assert!(run.status == 1 && run.stderr.contains("[0][400000]` is null"));
}

/// `released/sampled.png` is what release 0.1.0 drew. Never remake it.
#[test]
fn the_first_release_drew_the_same_picture() {
    let inputs = br#"{"photo": "a.png", "shade": "a.png", "fog": ["a.png", "b.png"], "pages": ["b.png", "a.png"],
        "sky": ["a.png", "b.png", "b.png", "a.png", "a.png", "b.png"], "shift": [-0.3, -0.3, 0.1]}"#;
    let (a, b) = (include_bytes!("released/a.png"), include_bytes!("released/b.png"));
    let run =
        render("sampled.frag", &[("in.json", inputs), ("a.png", a), ("b.png", b)], "--size 48x64 --inputs in.json");
    assert!(run.rgba == Some(decoded(include_bytes!("released/sampled.png"))), "{}", run.stderr);
}
