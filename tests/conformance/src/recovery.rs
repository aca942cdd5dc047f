//! The harness itself: a lost WebGL context must not fail the tests that follow it.

use libtest_mimic::Trial;
use spv2sl::Options;

use crate::consumer::Consumer;
use crate::test_shader::TestShader;

pub fn trials() -> Vec<Trial> {
    crate::on_each("recovery/lost-context", &[Consumer::WebGl2], |consumer| {
        let (shader, options) = (TestShader::load("conventions/gradient.frag")?, Options::new(consumer.target()));
        shader.verify(&shader.draw(consumer, &options)?)?;
        consumer.lose_contexts()?;
        shader.verify(&shader.draw(consumer, &options)?)
    })
}
