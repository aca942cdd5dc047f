//! Checks of the generator itself.

use std::collections::HashSet;

use crate::*;

/// A flat picture would hide faults.
#[test]
fn most_pictures_have_many_colours() {
    let colours = |seed| {
        let picture = draw(&generate(seed)).unwrap();
        picture.iter().map(|outputs| format!("{outputs:?}")).collect::<HashSet<_>>().len()
    };
    assert!((0..100).filter(|&seed| colours(seed) >= 6).count() >= 90);
}

#[test]
fn every_program_has_one_meaning() {
    for seed in seeds(500) {
        draw(&generate(seed)).unwrap_or_else(|fault| panic!("seed {seed} has {}", fault.0));
    }
}

#[test]
fn a_short_run_has_every_kind_of_program() {
    let modules: Vec<String> = (0..200).map(|seed| assemble(&generate(seed)).unwrap().disassemble()).collect();
    for wanted in [
        "OpEntryPoint Vertex",
        "OpImageSampleImplicitLod",
        "OpImageSampleExplicitLod",
        "OpImageFetch",
        "OpImageQuerySizeLod",
        "ConstOffset",
        "OpSampledImage",
        "SampledImageArrayDynamicIndexing",
        "OpFwidth",
        "Sampled1D",
        "SampledCubeArray",
        " 3D ",
        "SubpassData",
        "OpImageGather",
        "OpImageSampleDref",
        "OpImageSampleProj",
        "OpImageQueryLevels",
        "OpArrayLength",
        "BufferBlock",
        "StorageBuffer8BitAccess",
        "BaseInstance",
        "ViewIndex",
        "OpSConvert",
        "OpFConvert",
        "DotAccSat",
        "PackedVectorFormat4x8Bit",
        "PackHalf2x16",
        "UnpackSnorm",
        "Flat",
        "OpCompositeInsert",
        "\"texture2DArray\"",
    ] {
        assert!(modules.iter().any(|module| module.contains(wanted)), "no program has {wanted}");
    }
}

#[test]
fn shrinking_leaves_only_what_matters() {
    let text = |program: &Program| draw(program).ok().and(assemble(program).ok()).map(|module| module.disassemble());
    let has_switch = |program: &Program| text(program).is_some_and(|text| text.contains("OpSwitch"));
    let size = |program: &Program| text(program).unwrap().lines().count();
    let is_wanted = |program: &Program| {
        program.stage == Stage::Fragment
            && program.shown_color().is_none()
            && has_switch(program)
            && size(program) > 300
    };
    let small = shrink((0..).map(generate).find(is_wanted).unwrap(), has_switch);
    assert!(has_switch(&small) && size(&small) < 60, "{}", text(&small).unwrap());
}
