//! Compares what a program means with what the translator makes of it.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use spv2sl_random::{Picture, Program, SIDE};

use super::scene::{digest, one_color, scene};
use crate::emit::{self, Names, Renames};
use crate::ir::Module;
use crate::render::{Bindings, Scene};
use crate::targets::Profile;
use crate::translate::{as_lowered, as_read};
use crate::{Options, Target};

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
    /// The digests of all outputs, then of the shown colour alone, and then of that colour as an effect's result.
    expected: Vec<Vec<u32>>,
    shown_color: Option<u32>,
}

impl Case {
    pub fn new(program: &Program, module: &spv2sl_random::Module, picture: &Picture) -> Case {
        let (mut expected, shown_color) = (vec![picture.iter().map(digest).collect()], program.shown_color());
        if let Some(shown) = shown_color {
            expected
                .extend([shown, 0].map(|to| picture.iter().map(|all| digest(&one_color(all, shown, to))).collect()));
        }
        Case { bytes: module.bytes(), scene: scene(program, module), expected, shown_color }
    }

    pub fn check(&self, targets: &[Target], depth: Depth) -> Result<(), Failure> {
        let bindings = guarded(None, || {
            let module = as_read(&self.bytes, &Options::new(Target::Es300)).map_err(refusal("reading"))?;
            let bindings = Bindings::new(&module, &self.scene).map_err(refusal("binding"))?;
            compare(&bindings, "reading", &module, &self.expected[..1]).map(|()| bindings)
        })?;
        targets.iter().try_for_each(|&target| guarded(Some(target), || self.check_target(&bindings, target, depth)))
    }

    fn check_target(&self, bindings: &Bindings, target: Target, depth: Depth) -> Result<(), Fault> {
        let (options, forms) = match self.shown_color.filter(|_| target.is_skia()) {
            Some(location) => (Options::new(target).color_output(location), &self.expected[..]),
            None => (Options::new(target), &self.expected[..1]),
        };
        let (options, last_form) = (bindings.suit(options), &forms[forms.len() - 1..]);
        let mut passes = Ok(());
        let lowered = as_lowered(&self.bytes, &options, &mut |pass, module| {
            if depth == Depth::EveryPass && passes.is_ok() {
                passes = compare(bindings, pass, module, forms);
            }
        });
        passes?;
        let lowered = lowered.map_err(refusal("lowering"))?;
        if let Err(fault) = compare(bindings, "lowering", &lowered, last_form) {
            if depth == Depth::LastPass {
                self.check_target(bindings, target, Depth::EveryPass)?;
            }
            return Err(fault);
        }
        print(&lowered, &options).map_err(refusal("printing"))
    }
}

/// What is left of `translate`.
fn print(module: &Module, options: &Options) -> crate::diagnostic::Result<()> {
    emit::check(module, Profile::of(options.target))?;
    let mut names = Names::new(module, options, &Renames::default(), None);
    emit::print(module, &mut names, options)?.verdict.accept()
}

/// The module must draw one of the `forms`.
fn compare(bindings: &Bindings, pass: &str, module: &Module, forms: &[Vec<u32>]) -> Result<(), Fault> {
    let drawn = bindings.digest(module).map_err(|error| refusal(&format!("drawing after {pass}"))(error))?;
    let difference = |form: &Vec<u32>| drawn.iter().zip(form).position(|(drawn, expected)| drawn != expected);
    match forms.iter().map(difference).min().flatten() {
        Some(at) => Err((pass.to_owned(), format!("the outputs differ at ({}, {})", at % SIDE, at / SIDE))),
        None => Ok(()),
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
