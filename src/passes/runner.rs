//! Runs passes one at a time, and checks what each leaves behind.

use crate::diagnostic::Result;
use crate::ir::{Module, Uses};
use crate::targets::Profile;
use crate::{Error, Options};

macro_rules! passes {
    ($($pass:ident = $name:literal,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Pass {
            $($pass,)*
        }

        impl Pass {
            /// In the order of the variants.
            pub(super) const NAMES: &[&str] = &[$($name),*];
        }
    };
}

passes! {
    Tidy = "tidy",
    Specialize = "specialize",
    Stores = "stores",
    Arguments = "arguments",
    Temporaries = "temporaries",
    Wrappers = "wrappers",
    CleanNames = "clean_names",
    Scalarize = "scalarize",
    Propagate = "propagate",
    Thread = "thread",
    Iterators = "iterators",
    Rejoin = "rejoin",
    Uniforms = "uniforms",
    Samplers = "samplers",
    Varyings = "varyings",
    Colours = "colours",
    EarlyTests = "early_tests",
    Refuse = "refuse",
    BuiltIns = "built_ins",
    StageIo = "stage_io",
    Effect = "effect",
    Flip = "flip",
    Localize = "localize",
    Buffers = "buffers",
    Counters = "counters",
    Ranges = "ranges",
    Gathers = "gathers",
    Shapes = "shapes",
    Textures = "textures",
    Converge = "converge",
    Derivatives = "derivatives",
    Selects = "selects",
    DeepTypes = "deep_types",
    Types = "types",
    Discard = "discard",
    Switches = "switches",
    Loops = "loops",
    Integers = "integers",
    EarlyExits = "early_exits",
    Flags = "flags",
    Exits = "exits",
    Signs = "signs",
    Hazards = "hazards",
    Powers = "powers",
    Division = "division",
    Tables = "tables",
    Precision = "precision",
    Indices = "indices",
    Forward = "forward",
    Unfold = "unfold",
    Coalesce = "coalesce",
    Defaults = "defaults",
    Comparisons = "comparisons",
    Aggregates = "aggregates",
    Outline = "outline",
    LoopTests = "loop_tests",
    Polish = "polish",
    Declarations = "declarations",
    Depth = "depth",
    Describe = "describe",
}

const VERIFIES: bool = cfg!(any(test, debug_assertions));

pub struct Pipeline<'a> {
    pub m: Box<Module>,
    pub(super) profile: &'static Profile,
    pub(super) options: &'a Options,
    /// Sees the module as read, and after each pass that ran.
    observe: &'a mut dyn FnMut(&'static str, &Module),
    /// Whether inputs or outputs have private copies, which are often not needed in the end.
    pub has_copies: bool,
    /// Whether a compiler had hidden loops or jumps behind flags.
    pub(super) had_flags: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(m: Box<Module>, options: &'a Options, observe: &'a mut dyn FnMut(&'static str, &Module)) -> Self {
        Pipeline { m, profile: Profile::of(options.target), options, observe, has_copies: false, had_flags: false }
    }

    pub(super) fn start(&mut self) -> Result<()> {
        self.inspect("read")
    }

    #[inline(always)]
    pub(super) fn run<T: Default>(
        &mut self,
        pass: Pass,
        needed: bool,
        run: impl FnOnce(&mut Module) -> T,
    ) -> Result<T> {
        self.try_run(pass, needed, |m| Ok(run(m)))
    }

    #[inline(always)]
    pub(super) fn try_run<T: Default>(
        &mut self,
        pass: Pass,
        needed: bool,
        run: impl FnOnce(&mut Module) -> Result<T>,
    ) -> Result<T> {
        if needed { self.run_now(pass, run) } else { Ok(T::default()) }
    }

    /// Out of line, so that skipping a pass costs a test and brings none of its code into the cache.
    #[inline(never)]
    fn run_now<T>(&mut self, pass: Pass, run: impl FnOnce(&mut Module) -> Result<T>) -> Result<T> {
        let outcome = run(&mut self.m)?;
        self.inspect(Pass::NAMES[pass as usize])?;
        Ok(outcome)
    }

    fn inspect(&mut self, step: &'static str) -> Result<()> {
        if VERIFIES && let Err((fault, at)) = self.m.verify() {
            return Err(Error::internal(format_args!("after `{step}`, {fault}")).at(at));
        }
        (self.observe)(step, &self.m);
        Ok(())
    }

    pub(super) fn uses(&self, any_of: Uses) -> bool {
        self.m.uses(any_of)
    }
}
