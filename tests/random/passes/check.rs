//! Compares what a program means with what the translator makes of it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use spv2sl_random::{Picture, Program, SIDE};

use super::scene::{digest, scene};
use crate::ir::Module;
use crate::render::{Bindings, Scene};
use crate::translate::{as_lowered, as_read};
use crate::{Options, Target, translate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    EveryPass,
    /// Passes are drawn one by one only to name the culprit.
    LastPass,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub target: Option<Target>,
    /// The pass or the step that went wrong.
    pub stage: String,
    pub detail: String,
}

impl Failure {
    /// Whether the two may be one fault.
    pub fn is_like(&self, other: &Failure) -> bool {
        (self.target, &self.stage) == (other.target, &other.stage)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}: {}", self.target.map_or("all targets", Target::name), self.stage, self.detail)
    }
}

pub struct Case {
    bytes: Vec<u8>,
    scene: Scene,
    expected: Vec<u32>,
}

impl Case {
    pub fn new(program: &Program, module: &spv2sl_random::Module, picture: &Picture) -> Case {
        Case { bytes: module.bytes(), scene: scene(program, module), expected: picture.iter().map(digest).collect() }
    }

    pub fn check(&self, targets: &[Target], depth: Depth) -> Result<(), Failure> {
        let bindings = guarded(None, || {
            let module = as_read(&self.bytes, &Options::new(Target::Es300)).map_err(refusal("reading"))?;
            let bindings = Bindings::new(&module, &self.scene).map_err(refusal("binding"))?;
            self.compare(&bindings, "reading", &module).map(|()| bindings)
        })?;
        targets.iter().try_for_each(|&target| guarded(Some(target), || self.check_target(&bindings, target, depth)))
    }

    fn check_target(&self, bindings: &Bindings, target: Target, depth: Depth) -> Result<(), Fault> {
        let options = bindings.suit(Options::new(target));
        let mut passes = Ok(());
        let lowered = as_lowered(&self.bytes, &options, &mut |pass, module| {
            if depth == Depth::EveryPass && passes.is_ok() {
                passes = self.compare(bindings, pass, module);
            }
        });
        passes?;
        if let Err(fault) = self.compare(bindings, "lowering", &lowered.map_err(refusal("lowering"))?) {
            if depth == Depth::LastPass {
                self.check_target(bindings, target, Depth::EveryPass)?;
            }
            return Err(fault);
        }
        translate(&self.bytes, &options).map(drop).map_err(refusal("printing"))
    }

    fn compare(&self, bindings: &Bindings, pass: &str, module: &Module) -> Result<(), Fault> {
        let drawn = bindings.digest(module).map_err(|error| refusal(&format!("drawing after {pass}"))(error))?;
        match drawn.iter().zip(&self.expected).position(|(drawn, expected)| drawn != expected) {
            Some(at) => Err((pass.to_owned(), format!("the outputs differ at ({}, {})", at % SIDE, at / SIDE))),
            None => Ok(()),
        }
    }
}

/// A stage, and what went wrong in it.
type Fault = (String, String);

fn refusal(step: &str) -> impl FnOnce(crate::Error) -> Fault {
    move |error| (format!("{step} ({})", error.code()), error.to_string())
}

/// A panic is a failure like any other, so that it can be shrunk.
fn guarded<T>(target: Option<Target>, run: impl FnOnce() -> Result<T, Fault>) -> Result<T, Failure> {
    let outcome = catch_unwind(AssertUnwindSafe(run));
    let outcome = outcome.unwrap_or_else(|_| Err(("a panic".to_owned(), "its message is above".to_owned())));
    outcome.map_err(|(stage, detail)| Failure { target, stage, detail })
}
