//! Compiled beside the generated bindings by `run`.

#[path = "gen/awkward_es300.rs"]
mod block;
#[path = "gen/clip-distances_frag_es100.rs"]
mod clipped;
#[path = "gen/defaults_es100.rs"]
mod defaults;
#[path = "gen/hills_frag_es300.rs"]
mod fragment;
#[path = "gen/lowered_es300.rs"]
mod layered;
#[path = "gen/lowered_sksl.rs"]
mod strips;
#[path = "gen/hills_vert_es300.rs"]
mod vertex;
mod effect {
    include!("gen/awkward_sksl.rs");
}

/// The numbers in `bytes`, of which those at `integers` are not floats.
fn numbers(bytes: &[u8], integers: &[usize]) -> Vec<f32> {
    let number = |(index, &word): (usize, &[u8; 4])| {
        if integers.contains(&index) { i32::from_ne_bytes(word) as f32 } else { f32::from_ne_bytes(word) }
    };
    bytes.as_chunks().0.iter().enumerate().map(number).collect()
}

fn check_layouts() {
    let mut values = strips::Uniforms::default();
    let sizes = [
        strips::lay_out_ramp(&mut values, 16),
        strips::lay_out_ramps(&mut values, 16, 3),
        strips::lay_out_pages(&mut values, 8, 4, 3, 2),
        strips::lay_out_sky(&mut values, 4, 4),
        strips::lay_out_volumes_1(&mut values, 2, 3, 5),
    ];
    assert_eq!(sizes.map(|size| (size.width, size.height)), [(16, 1), (16, 3), (8, 12), (4, 24), (2, 15)]);
    assert_eq!((values.ramps_size, values.pages_size, values.pages_levels), ([16.0, 1.0, 3.0], [8.0, 4.0, 3.0], 2));

    let bytes: Vec<u8> = (4..40).collect();
    let texture = strips::lay_out_lamps(&mut values, &bytes, 4);
    assert_eq!((texture.width, texture.height, values.lamps_size, values.lamps_bytes), (4, 3, [4.0, 3.0], 36));
    assert_eq!(texture.data().collect::<Vec<_>>(), [&bytes[..], &[0; 12]].concat());
    assert_eq!(strips::lay_out_lamps(&mut values, &[], 4).data().count(), 4);
    assert_eq!((strips::texture_layouts::SHADE.depth_as_red, strips::texture_layouts::SKY.layout), (true, "strip"));

    let mut values = layered::Uniforms::default();
    let words = layered::lay_out_lamps(&mut values, &bytes, 2048);
    assert_eq!((words.width, words.height, words.data().count()), (3, 1, 48));
    assert_eq!(layered::lay_out_skies(&mut values, 4, 4, 12).layers, 12);
    assert_eq!((layered::stored_as::GAIN, layered::stored_as::CELL), ("f16", "u8"));
    assert_eq!((layered::varyings::UV.noperspective, clipped::varyings::CLIP_DISTANCE.count), (true, 3));
}

fn main() {
    check_layouts();
    assert_eq!(effect::SOURCE, include_str!("gen/awkward.sksl"));
    assert_eq!(block::SOURCE, include_str!("gen/awkward.es300.glsl"));

    let values = block::UniformsBlock {
        type_: 1.0,
        final_: [2.0, 3.0, 4.0],
        i_count: -5,
        i_count2: 6_u32,
        to_string: [[7.0, 8.0], [9.0, 10.0]],
        self_: [[11.0, 12.0, 13.0], [14.0, 15.0, 16.0], [17.0, 18.0, 19.0]],
        uniforms: [[20.0, 21.0], [22.0, 23.0]],
        pack: [[[24.0, 25.0], [26.0, 27.0]], [[28.0, 29.0], [30.0, 31.0]]],
    };
    let expected: Vec<f32> = include_str!("std140.txt").split_whitespace().map(|text| text.parse().unwrap()).collect();
    assert_eq!(numbers(&values.to_bytes(), &[7, 8]), expected);
    assert_eq!((block::uniforms_block::SELF_.offset, block::UniformsBlock::BINDING), (80, Some(0)));

    let block::UniformsBlock { type_, final_, i_count, to_string, self_, uniforms, pack, .. } = values;
    let source_size = [32.0, 33.0];
    let plain = effect::Uniforms { type_, final_, i_count, i_count2: 6, to_string, self_, uniforms, pack, source_size };
    let expected: Vec<f32> = (1..=33).map(|n| if n == 5 { -5.0 } else { n as f32 }).collect();
    assert_eq!(numbers(&plain.to_bytes(), &[4, 5]), expected);
    assert_eq!((effect::uniforms::SELF_.index, effect::textures::SOURCE.index), (10, 0));

    assert_eq!(defaults::Uniforms::default(), defaults::Uniforms { scale: [0.5, -2.0], steps: 3, depth: 0.0 });
    assert_eq!(defaults::attributes::MATCH_.location, Some(3));

    assert_eq!((vertex::textures::T.unit, fragment::textures::T_1.unit, fragment::textures::T_1.index), (0, 3, 2));
    assert_eq!((vertex::ViewsBlock::BINDING_POINT, fragment::LookBlock::BINDING_POINT), (0, 3));
}
