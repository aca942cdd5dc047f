//! Calls the library on any bytes. It may refuse them, but must not panic or own up to a bug.

use spv2sl::render::{Scene, draw, draw_lowered};
use spv2sl::{Code, Error, Options, Precision, SkslKind, Stage, Target, Uniforms, Varyings};

/// The header's word for the producer has no meaning, so it chooses the options.
const PRODUCER_BYTES: std::ops::Range<usize> = 8..12;

fn options(module: &[u8], target: Target) -> Options {
    let mut rng =
        fastrand::Rng::with_seed(module.get(PRODUCER_BYTES).unwrap_or(&[]).iter().copied().map(u64::from).sum());
    let mut options = Options::new(target);
    for _ in 0..rng.u32(..3) {
        options = match rng.u32(..11) {
            0 => options.precision(Precision::Source),
            1 => options.uniforms(Uniforms::Plain),
            2 => options.varyings(Varyings::Location),
            3 => options.max_iterations(rng.u32(1..100)),
            4 => options.flip_y(true),
            5 => options.clip_depth(true),
            6 => options.premultiply(true),
            7 => options.sksl_kind(SkslKind::ColorFilter),
            8 => options.sksl_kind(SkslKind::Blender),
            9 => options.stage(Stage::Vertex),
            _ => options.stage(Stage::Fragment),
        };
    }
    options
}

fn succeeded<T>(outcome: Result<T, Error>) -> bool {
    let Err(error) = outcome else { return true };
    assert_ne!(error.code(), Code::Internal, "{error}");
    assert!(!error.diagnostic().message.is_empty() && !error.diagnostic().help.is_empty(), "{error:?}");
    false
}

/// Tells for how many targets it translated.
pub fn translate(module: &[u8]) -> usize {
    Target::ALL.iter().filter(|&&target| succeeded(spv2sl::translate(module, &options(module, target)))).count()
}

/// Tells for how many targets they linked.
pub fn link(vertex: &[u8], fragment: &[u8]) -> usize {
    Target::ALL.iter().filter(|&&target| succeeded(spv2sl::link(vertex, fragment, &options(fragment, target)))).count()
}

/// Tells how many pictures it gave, as read and as lowered.
pub fn render(module: &[u8]) -> usize {
    let scene = Scene::new(3, 2).max_steps(5_000);
    let lowered = Target::ALL.iter().map(|&target| draw_lowered(module, &options(module, target), &scene));
    lowered.chain([draw(module, &options(module, Target::Es300), &scene)]).map(succeeded).map(usize::from).sum()
}
