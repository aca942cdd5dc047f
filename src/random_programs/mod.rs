//! Checks every pass against the renderer, on random programs. `docs/fuzzing.md` tells how to run it for longer.
//!
//! A seed gives a tree (`generate`), which is both run (`evaluate`) and written as SPIR-V (`assemble`). The module
//! must draw that picture as read and after each pass (`check`). If it does not, the tree is cut down (`shrink`).

mod assemble;
mod check;
mod evaluate;
mod generate;
mod program;
mod shrink;
mod types;

use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rspirv::binary::Disassemble;

use crate::Target;
use assemble::{assemble, to_bytes};
use check::{Case, Depth, Failure};
use generate::generate;
use program::Program;

/// The programs in `shaders/random/`, which the conformance tests draw in real consumers.
const SAMPLE: Range<u64> = 0..20;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

fn seeds() -> Range<u64> {
    let first = setting("RANDOM_SEED", 0);
    first..first + setting("RANDOM_COUNT", 200)
}

fn module_of(program: &Program) -> rspirv::dr::Module {
    assemble(program).expect("a well-formed program")
}

fn file_name(seed: u64) -> String {
    format!("seed-{seed}.spv")
}

fn save(folder: &Path, name: &str, program: &Program) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), to_bytes(&module_of(program))).unwrap();
    folder.join(name)
}

/// Nothing if the program is malformed or has no one meaning.
fn case_of(program: &Program) -> Option<Case> {
    Some(Case::new(program, &assemble(program).ok()?, &evaluate::draw(program).ok()?))
}

/// The smallest program found that fails in the same way, with its failure.
fn minimise(program: Program, mut failure: Failure) -> (Program, Failure) {
    let targets: Vec<Target> = failure.target.into_iter().collect();
    let small =
        shrink::shrink(program, |candidate| match case_of(candidate).map(|it| it.check(&targets, Depth::EveryPass)) {
            Some(Err(found)) if found.is_like(&failure) => {
                failure = found;
                true
            }
            _ => false,
        });
    (small, failure)
}

#[test]
fn passes_keep_the_picture() {
    let depth = if setting("RANDOM_EVERY_PASS", 1) == 0 { Depth::LastPass } else { Depth::EveryPass };
    let (mut reported, mut failed) = (Vec::<Failure>::new(), 0);
    for seed in seeds() {
        let program = generate(seed);
        let picture = evaluate::draw(&program).unwrap_or_else(|fault| panic!("seed {seed} has {}", fault.0));
        let Err(failure) = Case::new(&program, &module_of(&program), &picture).check(Target::ALL, depth) else {
            continue;
        };
        failed += 1;
        println!("seed {seed}: {failure}");
        if !reported.iter().any(|earlier| earlier.is_like(&failure)) {
            let (small, failure) = minimise(program, failure);
            let path = save(&Path::new(env!("CARGO_MANIFEST_DIR")).join("target/random"), &file_name(seed), &small);
            println!("shrunk to {}: {failure}\n{}\n", path.display(), module_of(&small).disassemble());
            reported.push(failure);
        }
    }
    assert_eq!(failed, 0, "programs failed; the first of each kind is shrunk above");
}

#[test]
#[ignore = "writes modules to the folder that RANDOM_EXPORT names"]
fn export() {
    let folder = PathBuf::from(env::var_os("RANDOM_EXPORT").expect("RANDOM_EXPORT names a folder"));
    for seed in seeds() {
        save(&folder, &file_name(seed), &generate(seed));
    }
}

#[test]
fn the_sample_is_what_the_generator_makes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders/random");
    for seed in SAMPLE {
        let stored = fs::read(folder.join(file_name(seed))).unwrap();
        assert!(stored == to_bytes(&module_of(&generate(seed))), "export the sample again, as docs/fuzzing.md says");
    }
    assert_eq!(fs::read_dir(folder).unwrap().count(), SAMPLE.count());
}

/// A flat picture would hide faults.
#[test]
fn most_pictures_have_many_colours() {
    let colours = |seed| {
        let picture = evaluate::draw(&generate(seed)).unwrap();
        picture.iter().map(|pixel| pixel.map(f32::to_bits)).collect::<HashSet<_>>().len()
    };
    assert!((0..100).filter(|&seed| colours(seed) >= 6).count() >= 90);
}

#[test]
fn shrinking_leaves_only_what_matters() {
    let has_switch =
        |program: &Program| case_of(program).is_some() && module_of(program).disassemble().contains("OpSwitch");
    let size = |program: &Program| module_of(program).all_inst_iter().count();
    let large = (0..).map(generate).find(|program| has_switch(program) && size(program) > 300).unwrap();
    let small = shrink::shrink(large, has_switch);
    assert!(has_switch(&small) && size(&small) < 50, "{}", module_of(&small).disassemble());
}
