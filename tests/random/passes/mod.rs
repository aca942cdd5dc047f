//! Checks every pass against the renderer, on random programs. `docs/fuzzing.md` tells how to run it for longer.
//!
//! This is a module of the library's unit tests, since it needs the IR between passes.

mod check;
mod offsets;
mod scene;

use std::path::Path;
use std::sync::Mutex;
use std::{fs, thread};

use spv2sl_random::{Program, Stage, assemble, draw, generate, generate_partner, seeds, setting, shrink};

use crate::{Naming, Options, Target, link};
use check::{Case, Depth, Failure};

/// The smallest program found that fails in the same way, with its failure.
fn minimise(program: Program, mut failure: Failure) -> (Program, Failure) {
    let targets: Vec<Target> = failure.target.into_iter().collect();
    let small = shrink(program, |candidate| {
        // An edit may leave it malformed, or with no one meaning.
        let (Ok(module), Ok(picture)) = (assemble(candidate), draw(candidate)) else { return false };
        match Case::new(candidate, &module, &picture).check(&targets, Depth::LastPass) {
            Err(found) if found.is_like(&failure) => {
                failure = found;
                true
            }
            _ => false,
        }
    });
    (small, failure)
}

struct Run {
    /// Every pass is drawn for one seed in this many, or for none if 0.
    every_pass: u64,
    failures: Mutex<Vec<Failure>>,
}

impl Run {
    fn check_seed(&self, seed: u64) {
        let program = generate(seed);
        let partner = (program.stage == Stage::Vertex).then(|| generate_partner(seed, &program));
        let depth = if seed.checked_rem(self.every_pass) == Some(0) { Depth::EveryPass } else { Depth::LastPass };
        let first = self.check_program(&format!("seed-{seed}"), program, depth);
        let second = partner.and_then(|partner| self.check_program(&format!("seed-{seed}-partner"), partner, depth));
        let (Some(vertex), Some(fragment)) = (first, second) else { return };
        for target in [Target::Es100, Target::Es300] {
            if let Err(error) = link(&vertex, &fragment, &Options::new(target)) {
                let failure = Failure { target: Some(target), stage: "linking".into(), detail: error.to_string() };
                self.report(&format!("seed-{seed}"), &failure);
            }
        }
    }

    /// Gives the module if all is well.
    fn check_program(&self, name: &str, program: Program, depth: Depth) -> Option<Vec<u8>> {
        let picture = draw(&program).unwrap_or_else(|fault| panic!("{name} has {}", fault.0));
        let module = assemble(&program).unwrap_or_else(|_| panic!("{name} is malformed"));
        // `agsl` lowers as `sksl` does, but its caps may change the picture. The conformance tests draw it.
        let all = &[Target::Es100, Target::Es300, Target::Sksl, Target::Sksl300];
        let targets = if program.stage == Stage::Vertex { &all[..2] } else { all };
        for (&target, naming) in targets.iter().zip([Naming::Source, Naming::Clean, Naming::Source]) {
            if let Err(detail) = offsets::check(&program, &module.bytes(), target, naming) {
                self.report(name, &Failure { target: Some(target), stage: "reflection".into(), detail });
            }
        }
        let Err(failure) = Case::new(&program, &module, &picture).check(targets, depth) else {
            return Some(module.bytes());
        };
        if self.report(name, &failure) && setting("RANDOM_SHRINK", 1) != 0 {
            let (small, failure) = minimise(program, failure);
            let (small, folder) =
                (assemble(&small).unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("target/random"));
            let path = folder.join(format!("{name}.spv"));
            fs::create_dir_all(folder).and_then(|()| fs::write(&path, small.bytes())).unwrap();
            println!("shrunk to {}: {failure}\n{}\n", path.display(), small.disassemble());
        }
        None
    }

    /// Tells whether it is the first of its kind.
    fn report(&self, name: &str, failure: &Failure) -> bool {
        println!("{name}: {failure}");
        let mut failures = self.failures.lock().unwrap();
        failures.push(failure.clone());
        failures.iter().filter(|other| other.is_like(failure)).count() == 1
    }
}

#[test]
fn passes_keep_the_picture() {
    let run = Run { every_pass: setting("RANDOM_EVERY_PASS", 7), failures: Mutex::default() };
    let seeds = Mutex::new(seeds(50));
    let next_seed = || seeds.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next_seed).for_each(|seed| run.check_seed(seed)));
        }
    });
    assert_eq!(run.failures.into_inner().unwrap().len(), 0, "programs failed; the first of each kind is shrunk above");
}
