//! The options that decide what a host sees: clean names, renames, the version line, and minifying.

use std::fs;
use std::path::Path;

use spv2sl::{Code, Naming, Options, Program, Shader, Target, Uniforms, link, translate};

fn module(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/interface/cases/{name}.spv"))).unwrap()
}

fn clean(target: Target) -> Options {
    Options::new(target).names(Naming::Clean)
}

fn linked(options: &Options) -> Result<Program, spv2sl::Error> {
    link(&module("wrapped.vert"), &module("wrapped.frag"), options)
}

fn fragment(options: &Options) -> Result<Shader, spv2sl::Error> {
    translate(&module("wrapped.frag"), options)
}

#[track_caller]
fn assert_has(shader: &Shader, texts: &[&str]) {
    for text in texts {
        assert!(shader.source().contains(text), "no `{text}` in\n{}", shader.source());
    }
}

/// Each member of the first block: its name and type, its name in the module, and its offset.
fn members(shader: &Shader) -> Vec<String> {
    let members = shader.reflection().blocks[0].members.iter();
    members
        .map(|it| format!("{} {} {} {}", it.data_type.name(), it.name, it.source_name.as_ref().unwrap(), it.offset))
        .collect()
}

#[test]
fn slangs_wrappers_become_matrices_and_arrays_at_the_same_offsets() {
    let [source, clean] = [Options::new(Target::Es300), clean(Target::Es300)].map(|it| linked(&it).unwrap());
    let wanted = [
        "mat4 view scene_0.view_0 0",
        "mat2x3 bones scene_0.bones_0 64",
        "float weights scene_0.weights_0 128",
        "int pick scene_0.pick_0 176",
    ];
    assert_eq!(members(clean.vertex()), wanted);
    assert_eq!(clean.vertex().reflection().blocks[0].size, source.vertex().reflection().blocks[0].size);
    assert_has(
        clean.vertex(),
        &["uniform Scene {", "mat2x3 bones[2];", "scene.bones[scene.pick][1] * scene.weights[2]"],
    );
    assert_has(source.vertex(), &["uniform block_Scene_std140_0 {", "in vec2 input_uv_0;"]);
}

#[test]
fn plain_uniforms_are_gathered_from_the_same_bytes() {
    let gathered = |options: Options| {
        let program = linked(&options).unwrap();
        let bones = program.vertex().reflection().uniforms.iter().find(|it| it.name.starts_with("bones")).unwrap();
        (bones.offset, bones.strides.iter().map(|it| (it.count, it.bytes)).collect::<Vec<_>>())
    };
    let wanted = (Some(64), vec![(2, 32), (2, 16)]);
    assert_eq!(gathered(clean(Target::Es100)), wanted);
    assert_eq!(gathered(clean(Target::Es300).uniforms(Uniforms::Plain)), wanted);
}

#[test]
fn a_block_takes_the_members_of_its_only_struct() {
    let shader = fragment(&clean(Target::Es300)).unwrap();
    let wanted = [
        "vec3 tint material.material.tint 16",
        "float gain material.material.gain 28",
        "mat2 spin material.material.spin 32",
    ];
    assert_eq!(members(&shader), wanted);
    assert_has(
        &shader,
        &["uniform material {", "layout(row_major) mat2 spin;", "} material_data;", "out vec4 SV_TARGET;"],
    );
    assert_has(&fragment(&clean(Target::Sksl)).unwrap(), &["uniform float3 tint;", "uniform float2 uv_size;"]);
}

#[test]
fn a_linked_varying_is_named_by_the_fragment_stage_and_gives_way_to_an_attribute() {
    let program = linked(&clean(Target::Es100)).unwrap();
    assert_has(program.vertex(), &["attribute vec2 uv;", "varying vec2 v_uv;", "varying vec3 COLOR0;"]);
    assert_has(program.fragment(), &["varying vec2 v_uv;", "varying vec3 COLOR0;"]);
    let [output, input] = [&program.vertex().reflection().outputs[1], &program.fragment().reflection().inputs[1]];
    assert_eq!(output.source_name.as_deref(), Some("entryPointParam_main_shade_0"));
    assert_eq!(input.source_name.as_deref(), Some("in_var_COLOR0"));
}

#[test]
fn renames_reach_both_stages_and_the_reflection() {
    let renames = [
        ("location0", "corner"),
        ("in_var_COLOR0", "vColor"),
        ("Scene", "scene"),
        ("view", "projectionMatrix"),
        ("material.material.tint", "gain"),
        ("gain", "tint"),
        ("picture", "lit"),
    ];
    let options = renames.iter().fold(clean(Target::Es300), |options, &(old, new)| options.rename(old, new));
    let program = linked(&options).unwrap();
    assert_has(
        program.vertex(),
        &["in vec4 corner;", "out vec3 vColor;", "uniform scene {", "scene_data.projectionMatrix"],
    );
    assert_has(program.fragment(), &["in vec3 vColor;", "vec3 gain;", "float tint;", "texture(lit, "]);
    assert!(!program.fragment().source().contains("vec3 lit "));
    let texture = &program.fragment().reflection().textures[0];
    assert_eq!((&*texture.name, texture.source_name.as_deref()), ("lit", Some("picture")));
}

#[test]
fn a_textures_size_follows_its_name() {
    let shader = fragment(&clean(Target::Sksl).rename("picture", "image")).unwrap();
    assert_has(&shader, &["uniform shader image;", "uniform float2 image_size;"]);
}

#[test]
fn one_set_of_renames_serves_a_target_that_declares_fewer_names() {
    let options = clean(Target::Es100);
    let renamed = fragment(&options.clone().rename("material", "Surface").rename("SV_TARGET", "color")).unwrap();
    assert_eq!(renamed.source(), fragment(&options).unwrap().source());
}

#[test]
fn a_bad_rename_is_refused() {
    let cases = [
        (Target::Es100, "absent", "x", "there is no"),
        (Target::Es100, "location7", "x", "there is no"),
        (Target::Es100, "tint", "gain", "clashes with `gain`"),
        (Target::Es300, "tint", "gain", "clashes with `gain`"),
        (Target::Sksl, "tint", "ugain", "clashes with `gain`"),
    ];
    let illegal = ["", "float", "main", "gl_x", "a__b", "2d", "x; float y", "é", "sin"];
    let illegal = illegal.map(|new| (Target::Es100, "tint", new, "is not a name"));
    for (target, old, new, message) in cases.into_iter().chain(illegal) {
        let error = fragment(&clean(target).rename(old, new)).unwrap_err();
        assert_eq!(error.code(), Code::BadOption);
        assert!(error.diagnostic().message.contains(message), "{old}={new}: {error}");
    }
    let across_stages = linked(&clean(Target::Es100).rename("tint", "position")).unwrap_err();
    assert_eq!(across_stages.code(), Code::BadOption);
}

#[test]
fn omitting_the_version_drops_only_that_line() {
    for &target in Target::ALL {
        let [with, without] = [false, true].map(|omit| fragment(&Options::new(target).omit_version(omit)).unwrap());
        let rest: Vec<_> = with.source().lines().filter(|line| !line.starts_with("#version")).collect();
        assert_eq!(without.source().trim(), rest.join("\n").trim());
    }
}

#[test]
fn minifying_keeps_the_reflection() {
    for &target in Target::ALL {
        let [plain, small] = [false, true].map(|minify| fragment(&clean(target).minify(minify)).unwrap());
        assert_eq!(format!("{:?}", small.reflection()), format!("{:?}", plain.reflection()));
        assert!(small.source().len() < plain.source().len());
    }
}
