//! The pipeline. A pass runs only if the module uses what it rewrites and the target lacks it.

mod finish;
mod interface;
mod lower;
mod simplify;

pub use self::finish::depth::{LEVEL, is_else_if, nesting_costs, overlong_statement};
pub use self::interface::link::match_varyings;
pub use self::interface::std140;
pub use self::interface::uniforms::DEEPEST_STRUCT;
pub use self::lower::indices::is_legal_index;
pub use self::lower::loops::is_legal_header;
use crate::diagnostic::Result;
use crate::ir::{Module, Uses};
use crate::targets::Profile;
use crate::{Code, Error, Options, Precision, Stage};

/// Outlining can leave indices to lower, which can nest deeper again, but not for long.
const MOST_ROUNDS: usize = 8;

pub struct Pipeline<'a> {
    pub m: Box<Module>,
    profile: &'static Profile,
    options: &'a Options,
    /// Sees the module after each pass that ran.
    observe: &'a mut dyn FnMut(&'static str, &Module),
    /// Whether inputs or outputs have private copies, which are often not needed in the end.
    pub has_copies: bool,
}

impl<'a> Pipeline<'a> {
    pub fn new(m: Box<Module>, options: &'a Options, observe: &'a mut dyn FnMut(&'static str, &Module)) -> Self {
        observe("read", &m);
        Pipeline { m, profile: Profile::of(options.target), options, observe, has_copies: false }
    }

    fn run<T: Default>(&mut self, name: &'static str, needed: bool, pass: impl FnOnce(&mut Module) -> T) -> T {
        if !needed {
            return T::default();
        }
        let outcome = pass(&mut self.m);
        (self.observe)(name, &self.m);
        outcome
    }

    fn try_run<T: Default>(
        &mut self,
        name: &'static str,
        needed: bool,
        pass: impl FnOnce(&mut Module) -> Result<T>,
    ) -> Result<T> {
        if !needed {
            return Ok(T::default());
        }
        let outcome = pass(&mut self.m)?;
        (self.observe)(name, &self.m);
        Ok(outcome)
    }

    fn uses(&self, any_of: Uses) -> bool {
        self.m.uses(any_of)
    }

    fn tidy(&mut self, needed: bool) {
        self.run("tidy", needed && self.uses(Uses::BRANCH), simplify::tidy::tidy);
    }

    /// Everything up to where two stages can be linked.
    pub fn prepare(&mut self) -> Result<()> {
        use simplify::*;
        let (profile, options) = (self.profile, self.options);
        if !profile.pipeline && self.m.stage == Stage::Vertex {
            let error = Error::new(Code::TargetLacks, format!("{} has no vertex stage", profile.name));
            return Err(error.with_help("translate the fragment shader alone, or choose es100 or es300"));
        }
        self.run("tidy", self.uses(Uses::BLOCK | Uses::LOOP | Uses::SWITCH), tidy::tidy_jumps);
        // First, because the next passes take it that no two references overlap.
        self.try_run("specialize", self.uses(Uses::FAR_ARGUMENT), |m| specialize::specialize_calls(m, profile))?;
        self.try_run("stores", self.uses(Uses::PARTIAL_COPY), stores::join_stores)?;
        self.run("arguments", self.uses(Uses::CALL), arguments::simplify_arguments);
        // After arguments, which leaves most `param` copies with one store and one load.
        let has_folded = self.run("temporaries", self.uses(Uses::TEMPORARY), temporaries::remove_temporaries);
        self.tidy(has_folded);

        self.try_run("uniforms", true, |m| interface::uniforms::lower_uniforms(m, profile, options))?;
        // After uniforms, which takes textures out of structs.
        self.try_run("samplers", true, |m| interface::samplers::combine_samplers(m, profile))?;
        self.has_copies = self.try_run("varyings", true, |m| interface::varyings::split_stage_variables(m, profile))?;
        interface::stage_rules::check_stage_variables(&mut self.m)
    }

    /// The rest, after which the module can be printed.
    pub fn finish(&mut self) -> Result<()> {
        self.finish_interface()?;
        self.lower()?;
        self.shape_for_printing()
    }

    fn finish_interface(&mut self) -> Result<()> {
        let (profile, options) = (self.profile, self.options);
        self.has_copies |= self.try_run("stage_io", profile.pipeline, |m| {
            interface::stage_io::lower_stage_variables(m, profile, options)
        })?;
        self.try_run("effect", !profile.pipeline, |m| interface::effect::make_effect(m, profile, options))?;
        self.try_run("flip", options.flip_y && self.uses(Uses::DERIVATIVE), interface::conventions::flip_derivatives)?;
        let has_localized =
            self.run("localize", self.has_copies || !profile.pipeline, simplify::localize::localize_globals);
        let has_folded = self.run("temporaries", has_localized, simplify::temporaries::remove_temporaries);
        self.tidy(has_folded);
        Ok(())
    }

    fn lower(&mut self) -> Result<()> {
        use lower::*;
        let (profile, options) = (self.profile, self.options);
        // Before the lowerings, which would hide the counter and the guard.
        self.run("counters", self.uses(Uses::LOOP), |m| simplify::counters::recover_counters(m, profile));
        self.try_run("textures", true, |m| textures::lower_textures(m, profile))?;
        // Early, so that what it copies is lowered once for all copies, and while a discard is still a discard.
        let emulates = !profile.derivatives && self.uses(Uses::DERIVATIVE);
        self.try_run("derivatives", emulates, |m| derivatives::emulate_derivatives(m, profile))?;
        self.tidy(emulates);
        self.try_run("selects", self.uses(Uses::WIDE_SELECT), |m| selects::lower_selects(m, profile))?;
        // After selects, which leaves none between structs.
        self.try_run("deep_types", deep_types::may_be_too_deep(&self.m), deep_types::split_deep_types)?;
        self.try_run("types", true, |m| types::lower_types(m, profile))?;
        let discards = self.uses(Uses::DEMOTE) || (self.uses(Uses::DISCARD) && !profile.discard);
        self.try_run("discard", discards, |m| discard::lower_discard(m, profile))?;
        let has_blocks = self.uses(Uses::SWITCH) && !profile.switch;
        self.run("switches", has_blocks, switches::lower_switches);
        // Before integers, whose arithmetic hides the masks and shifts that bound a loop.
        let has_guards = self
            .run("loops", self.uses(Uses::LOOP) && !profile.free_loops, |m| loops::bound_loops(m, profile, options));
        let lacking = if profile.integer_operations { Uses::SIGNED_REMAINDER } else { Uses::INTEGER_OPERATION };
        self.try_run("integers", self.uses(lacking), |m| integers::lower_integers(m, profile))?;
        // After everything that makes blocks and jumps.
        self.tidy(discards || has_blocks || has_guards);
        self.run("early_exits", self.uses(Uses::BLOCK), simplify::early_exits::nest_early_exits);
        self.try_run("exits", self.uses(Uses::BLOCK | Uses::LOOP | Uses::SWITCH), exits::lower_exits)?;
        let may_fold_badly = !profile.sound_optimiser && self.uses(Uses::PARTIAL_OPERATION | Uses::TINY);
        self.try_run("hazards", may_fold_badly, hazards::hide_constants)?;
        self.try_run("tables", self.uses(Uses::TABLE), tables::hoist_tables)
    }

    fn shape_for_printing(&mut self) -> Result<()> {
        use finish::*;
        let (profile, follows_precision) = (self.profile, self.options.precision == Precision::Source);

        for _ in 0..MOST_ROUNDS {
            // After loops, since only the counter of a real `for` may index.
            self.try_run("indices", self.uses(Uses::RUNTIME_INDEX), |m| lower::indices::lower_indices(m, profile))?;
            self.run("forward", true, |m| forward::forward(m, profile, follows_precision));
            let has_aggregates = self.uses(Uses::ARRAY_VALUE | Uses::NOT_FINITE);
            self.try_run("aggregates", has_aggregates, |m| aggregates::lower_aggregates(m, profile))?;
            if !self.try_run("outline", self.uses(Uses::BRANCH), |m| outline::outline_deep_constructs(m, profile))? {
                break;
            }
        }
        self.run("polish", true, polish::polish);
        self.run("declarations", true, declarations::place_declarations);
        self.run("depth", !profile.sound_optimiser, |m| depth::shorten_expressions(m, profile));
        Ok(())
    }
}
