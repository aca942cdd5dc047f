//! Our count of a program's size, against what the Skia releases of Android 13 and 14 load.
//!
//! The count shows in the note that `sksl` output gets when it is too large for them.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use libtest_mimic::Trial;
use spv2sl::{Code, Options, Shader, Stage, Target};
use spv2sl_random::{assemble, generate};

use crate::consumer::Consumer;
use crate::test_shader::TestShader;

const PROGRAMS: u64 = 3;
/// How many are searched for each.
const SEEDS: u64 = 1000;
/// More trips than fit, whatever the loop holds.
const TOO_MANY: u32 = 1 << 16;

fn is_too_large(shader: &Shader) -> bool {
    shader.notes().iter().any(|note| note.code == Code::OldSkiaSize)
}

pub fn loads(consumer: Consumer, shader: &Shader) -> Result<bool> {
    let Some(complaint) = consumer.complaint_about(shader.source())? else { return Ok(true) };
    // An overflow inside a called function can be reported as a cycle.
    ensure!(complaint.contains("too large") || complaint.contains("potential recursion"), "{complaint}");
    Ok(false)
}

pub fn agrees_on(shader: &TestShader, consumer: Consumer) -> Result<()> {
    let (_, translated) = shader.translate(&Options::new(Target::Sksl))?;
    let (is_counted_out, loads) = (is_too_large(&translated), loads(consumer, &translated)?);
    ensure!(loads != is_counted_out, "too large by our count: {is_counted_out}; loads: {loads}");
    Ok(())
}

pub fn trials() -> Vec<Trial> {
    let trials = |number| {
        let seed = OnceLock::new();
        crate::on_each(&format!("size/random-{number}"), Consumer::ANDROID, move |consumer| {
            let seed = seed.get_or_init(|| (number * SEEDS..).take(SEEDS as usize).find(|&seed| has_cap(seed)));
            near_limit(seed.context("no program has a capped loop")?, consumer)
        })
    };
    (0..PROGRAMS).flat_map(trials).collect()
}

/// Whether a cap can bring the program near the limit. One that fails counts, so that the test shows why.
fn has_cap(seed: u64) -> bool {
    let is = |cap, wanted| capped(seed, cap).ok().is_none_or(|shader| is_too_large(&shader) == wanted);
    generate(seed).stage == spv2sl_random::Stage::Fragment && is(TOO_MANY, true) && is(20, false)
}

fn capped(seed: u64, cap: u32) -> Result<Shader> {
    let module = assemble(&generate(seed)).ok().context("the program is malformed")?;
    Ok(spv2sl::translate(&module.bytes(), &Options::new(Target::Sksl).stage(Stage::Fragment).max_iterations(cap))?)
}

fn near_limit(seed: u64, consumer: Consumer) -> Result<()> {
    let (mut fits, mut over) = (1, TOO_MANY);
    while over - fits > 1 {
        let cap = fits.midpoint(over);
        *(if is_too_large(&capped(seed, cap)?) { &mut over } else { &mut fits }) = cap;
    }
    let (lower, higher) = (fits * 97 / 100, over * if consumer == Consumer::Android13 { 200 } else { 115 } / 100);
    ensure!(loads(consumer, &capped(seed, lower)?)?, "we count {fits} trips as fitting, but {lower} are refused");
    // Android 13 leaves the tests of loops out of its count, and they can be half of a short loop.
    ensure!(!loads(consumer, &capped(seed, higher)?)?, "we count {over} trips as too many, but {higher} load");
    Ok(())
}
