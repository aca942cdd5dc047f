//! The pictures in `docs/gallery` are committed, so they also check that every machine draws the same bits.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use spv2sl::render::{Scene, draw};
use spv2sl::{Options, Target};

use crate::decoded;

#[test]
fn the_gallery_is_what_the_examples_draw() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = fs::read_dir(root.join("docs/gallery")).unwrap().map(|entry| entry.unwrap().path());
    let pictures: Vec<_> = files.filter(|path| path.extension().is_some_and(|end| end == "png")).collect();
    assert!(!pictures.is_empty());
    for path in pictures {
        let file = fs::read(&path).unwrap();
        let (width, height) = png::Decoder::new(Cursor::new(&file)).read_info().unwrap().info().size();
        let name = path.file_stem().unwrap().display();
        let module = fs::read(root.join(format!("shaders/examples/{name}.frag.spv"))).unwrap();
        let scene = Scene::new(width, height).set("resolution", [width, height]).set("time", 2).threads(4);
        let drawn = draw(&module, &Options::new(Target::Es300), &scene).unwrap();
        assert!(drawn.rgba() == decoded(&file), "{name} differs; if that is intended, run docs/gallery/draw");
    }
}
