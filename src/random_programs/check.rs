//! Compares what a program means with what the translator makes of it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rspirv::dr;

use super::assemble::{has_uniforms, to_bytes};
use super::evaluate::{Picture, SIDE};
use super::program::{Program, UNIFORMS};
use super::types::Kind;
use crate::ir::Module;
use crate::render::{Bindings, Input, Scene};
use crate::translate::{as_lowered, as_read};
use crate::{Options, Target, translate};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    EveryPass,
    /// Passes are drawn one by one only to name the culprit.
    LastPass,
}

#[derive(Debug)]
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
    expected: Vec<u8>,
}

impl Case {
    pub fn new(program: &Program, module: &dr::Module, picture: &Picture) -> Case {
        let mut scene = Scene::new(SIDE as u32, SIDE as u32);
        if has_uniforms(module) {
            let block = &program.variables[UNIFORMS];
            let number = |(kind, &bits): (Kind, &u32)| match kind {
                Kind::Float => Input::from(f32::from_bits(bits)),
                _ => Input::from(bits),
            };
            let numbers = block.ty.kinds().into_iter().zip(block.initializer.iter().flatten()).map(number);
            scene = scene.set(block.name, Input::Flat(numbers.collect()));
        }
        let expected = picture.iter().flatten().map(|channel| (channel * 255.0).round() as u8).collect();
        Case { bytes: to_bytes(module), scene, expected }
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
        let options = Options::new(target);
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
        let picture = bindings.draw(module).map_err(|error| refusal(&format!("drawing after {pass}"))(error))?;
        let pixels = picture.rgba().chunks(4).zip(self.expected.chunks(4)).enumerate();
        match pixels.into_iter().find(|(_, (drawn, expected))| drawn != expected) {
            Some((at, (drawn, expected))) => {
                Err((pass.to_owned(), format!("pixel ({}, {}) is {drawn:?}, not {expected:?}", at % SIDE, at / SIDE)))
            }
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
