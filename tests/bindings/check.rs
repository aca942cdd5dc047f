//! Compiled beside the generated bindings by `run`.

#[path = "gen/awkward_es300.rs"]
mod block;
#[path = "gen/defaults_es100.rs"]
mod defaults;
#[path = "gen/hills_frag_es300.rs"]
mod fragment;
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

fn main() {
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
