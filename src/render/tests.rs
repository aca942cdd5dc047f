//! Checks that need the renderer's insides.

use crate::Target;
use std::fs;
use std::path::Path;

use super::compile::{Calls, compile_with};
use super::*;

/// Shared functions keep every load and store, so this checks what inlining leaves out as well as the pointers.
#[test]
fn inlined_and_shared_functions_draw_the_same() {
    let mut compared = 0;
    for folder in ["shaders/examples", "tests/render"] {
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            if !name.ends_with(".spv") || name.starts_with("endless") || name.starts_with("huge") {
                continue;
            }
            let module = as_read(&fs::read(&path).unwrap(), &Options::new(Target::Es300)).unwrap();
            let mut scene = Scene::new(12, 8);
            if folder == "shaders/examples" {
                scene = scene.set("resolution", [12, 8]).set("time", 2);
            }
            let bindings = Bindings::new(&module, &scene).unwrap();
            let [inlined, shared] = [Calls::Inlined, Calls::Shared].map(|calls| {
                let program = compile_with(&module, &bindings, calls).unwrap();
                machine::paint(&program, &bindings.texels, bindings.canvas).unwrap()
            });
            assert_eq!(inlined, shared, "{name}");
            compared += 1;
        }
    }
    assert!(compared >= 20);
}

#[test]
fn draw_parameters_hold_after_every_pass() {
    let bytes = include_bytes!("../../tests/render/instances.vert.spv");
    let scene = Scene::new(2, 2).set("base_instance", 7).set("base_vertex", 3).set("draw_index", 5);
    let expected = [(0.0, 7.0), (1.0, 7.0), (0.0, 8.0), (1.0, 8.0)].map(|(vertex, instance)| {
        let numbers = (0..).zip([instance, 7.0, 3.0, 5.0]).map(|(at, it)| Destination::Location(0).term(at, it));
        let distances = (0..).zip([1.0, vertex]).map(|(at, it)| Destination::ClipDistance(at).term(0, it));
        numbers.chain(distances).fold(0, u32::wrapping_add)
    });
    for target in [Target::Es100, Target::Es300] {
        let options = Options::new(target);
        let bindings = Bindings::new(&as_read(bytes, &options).unwrap(), &scene).unwrap();
        let mut check =
            |pass, module: &Module| assert_eq!(bindings.digest(module).unwrap(), expected, "{target}, {pass}");
        as_lowered(bytes, &options, &mut check).unwrap();
    }
}
