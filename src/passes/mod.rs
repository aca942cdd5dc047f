//! The pipeline. A pass runs only if the module uses what it rewrites and the target lacks it.

mod finish;
mod interface;
mod lower;
mod refuse;
mod runner;
mod simplify;
#[cfg(test)]
#[path = "../../tests/passes/mod.rs"]
mod tests;

pub use self::finish::depth::{LEVEL, is_else_if, match_else_ifs, nesting_costs, overlong_statement};
pub use self::interface::clean::name_varyings_as_fragment_does;
#[cfg(feature = "render")]
pub use self::interface::describe;
pub use self::interface::link::match_varyings;
pub use self::interface::std140;
pub use self::interface::uniforms::DEEPEST_STRUCT;
pub use self::lower::indices::is_legal_index;
pub use self::lower::loops::is_legal_header;
pub use self::lower::textures::strips::check_wraps;
pub use self::lower::trips::constant_trips;
#[cfg(feature = "render")]
pub use self::refuse::refuse_buffer_writes;
use self::runner::Pass;
pub use self::runner::Pipeline;
use crate::diagnostic::Result;
use crate::ir::{FunctionId, Uses};
use crate::{Error, Stage};

/// For passes that make work for each other, but not for long.
const MOST_ROUNDS: usize = 8;

impl Pipeline<'_> {
    fn tidy(&mut self, needed: bool) -> Result<()> {
        self.run(Pass::Tidy, needed && self.uses(Uses::BRANCH | Uses::DISCARD), simplify::tidy::tidy)
    }

    /// Everything up to where two stages can be linked.
    pub fn prepare(&mut self) -> Result<()> {
        use simplify::*;
        let (profile, options) = (self.profile, self.options);
        self.start()?;
        refuse::refuse_stage(&self.m, profile)?;
        self.run(Pass::Tidy, self.uses(Uses::BLOCK | Uses::LOOP | Uses::SWITCH), tidy::tidy_jumps)?;
        // First, because the next passes take it that no two references overlap.
        self.try_run(Pass::Specialize, self.uses(Uses::FAR_ARGUMENT), |m| specialize::specialize_calls(m, profile))?;
        self.try_run(Pass::Stores, self.uses(Uses::PARTIAL_COPY), stores::join_stores)?;
        self.run(Pass::Arguments, self.uses(Uses::CALL), arguments::simplify_arguments)?;
        // After arguments, which leaves most `param` copies with one store and one load.
        let removal = self.run(Pass::Temporaries, self.uses(Uses::TEMPORARY), temporaries::remove_temporaries)?;
        self.tidy(removal.has_folded)?;
        if removal.has_kept || self.uses(Uses::AGGREGATE_TEMPORARY) {
            self.untangle_temporaries()?;
        }
        self.run(Pass::Rejoin, self.uses(Uses::SCALARIZED), rejoin::rejoin_vectors)?;

        let cleans = options.names == crate::Naming::Clean;
        self.try_run(Pass::Wrappers, cleans, interface::clean::remove_wrappers)?;
        // After wrappers, which knows them by their names.
        self.run(Pass::CleanNames, cleans, interface::clean::clean_names)?;
        self.try_run(Pass::Uniforms, true, |m| interface::uniforms::lower_uniforms(m, profile, options))?;
        // After uniforms, which takes textures out of structs.
        self.try_run(Pass::Samplers, true, |m| interface::samplers::combine_samplers(m, profile))?;
        self.has_copies =
            self.try_run(Pass::Varyings, true, |m| interface::varyings::split_stage_variables(m, profile))?;
        self.try_run(Pass::Colours, !profile.pipeline, |m| interface::colours::choose_colour(m, profile, options))?;
        self.run(Pass::EarlyTests, self.m.early_tests.is_some(), |m| {
            interface::built_ins::drop_early_tests(m, profile)
        })?;
        // After the passes that take the interface apart, so that only the parts that are used count.
        self.try_run(Pass::Refuse, true, |m| refuse::refuse_what_is_left(m, profile))?;
        self.has_copies |= self.run(Pass::BuiltIns, self.uses(Uses::LACKING_BUILT_IN), |m| {
            interface::built_ins::lower_built_ins(m, profile)
        })?;
        Ok(())
    }

    /// Gives an optimised module the shape of source code again.
    fn untangle_temporaries(&mut self) -> Result<()> {
        use simplify::*;
        let has_split =
            self.try_run(Pass::Scalarize, self.uses(Uses::AGGREGATE_TEMPORARY), scalarize::split_structs)?;
        let is_tangled = |&function: &FunctionId| {
            let (m, body) = (&*self.m, &self.m[function].body[..]);
            (m.uses(Uses::BRANCH) && thread::has_flags(m, body)) || propagate::reuses_temporaries(m, body)
        };
        let mut may_find_more = has_split || self.m.call_order.iter().any(is_tangled);
        // Each round may lay open another level of flags.
        for _ in 0..MOST_ROUNDS {
            if !may_find_more {
                break;
            }
            let has_threaded = self.run(Pass::Thread, self.uses(Uses::BRANCH), thread::thread_flags)?;
            may_find_more = self.run(Pass::Propagate, true, propagate::propagate)? || has_threaded;
            self.had_flags |= has_threaded;
        }
        let may_iterate = self.had_flags && self.uses(Uses::LOOP);
        let has_counted = self.run(Pass::Iterators, may_iterate, iterators::count_iterators)?;
        self.run(Pass::Propagate, has_counted, propagate::propagate)?;
        Ok(())
    }

    /// The rest, after which the module can be printed.
    pub fn finish(&mut self) -> Result<()> {
        self.finish_interface()?;
        self.lower()?;
        self.shape_for_printing()
    }

    fn finish_interface(&mut self) -> Result<()> {
        let (profile, options) = (self.profile, self.options);
        self.has_copies |= self.try_run(Pass::StageIo, profile.pipeline, |m| {
            interface::stage_io::lower_stage_variables(m, profile, options)
        })?;
        self.try_run(Pass::Effect, !profile.pipeline, |m| interface::effect::make_effect(m, profile, options))?;
        self.try_run(
            Pass::Flip,
            options.flip_y && self.uses(Uses::DERIVATIVE),
            interface::conventions::flip_derivatives,
        )?;
        let has_localized =
            self.run(Pass::Localize, self.has_copies || !profile.pipeline, simplify::localize::localize_globals)?;
        let removal = self.run(Pass::Temporaries, has_localized, simplify::temporaries::remove_temporaries)?;
        self.tidy(removal.has_folded)
    }

    fn lower(&mut self) -> Result<()> {
        use lower::*;
        let (profile, options) = (self.profile, self.options);
        // First, so that a loop's bound may be the length of a buffer's array.
        self.try_run(Pass::Buffers, self.uses(Uses::BUFFER), |m| buffers::lower_buffers(m, profile))?;
        // Before the lowerings, which would hide the counter and the guard.
        self.run(Pass::Counters, self.uses(Uses::LOOP), |m| simplify::counters::recover_counters(m, profile))?;
        self.try_run(Pass::Ranges, self.had_flags && self.uses(Uses::LOOP), simplify::ranges::fold_by_ranges)?;
        // Each of these three leaves lookups for the next.
        self.try_run(Pass::Gathers, self.uses(Uses::GATHER), textures::gathers::lower_gathers)?;
        let lacks_shape =
            self.m.globals.iter().any(|&it| textures::shapes::lacking_image(&self.m, profile, it).is_some());
        self.try_run(Pass::Shapes, lacks_shape, |m| textures::shapes::lower_shapes(m, profile, options))?;
        self.try_run(Pass::Textures, true, |m| textures::lower_textures(m, profile))?;
        let has_blocks = self.uses(Uses::SWITCH) && !profile.switch;
        self.run(Pass::Switches, has_blocks, switches::lower_switches)?;
        // Early, so that what it copies is lowered once for all copies, and while a discard is still a discard.
        let emulates = !profile.derivatives && self.uses(Uses::DERIVATIVE);
        self.try_run(Pass::Converge, emulates && self.uses(Uses::BRANCH), derivatives::converge::converge)?;
        self.try_run(Pass::Derivatives, emulates, |m| derivatives::emulate_derivatives(m, profile))?;
        self.tidy(emulates)?;
        self.try_run(Pass::Selects, self.uses(Uses::WIDE_SELECT), |m| selects::lower_selects(m, profile))?;
        // After selects, which leaves none between structs.
        self.try_run(Pass::DeepTypes, deep_types::may_be_too_deep(&self.m), deep_types::split_deep_types)?;
        self.try_run(Pass::Types, true, |m| types::lower_types(m, profile))?;
        let discards = self.uses(Uses::DEMOTE) || (self.uses(Uses::DISCARD) && !profile.discard);
        self.try_run(Pass::Discard, discards, |m| discard::lower_discard(m, profile))?;
        // Before integers, whose arithmetic hides the masks and shifts that bound a loop.
        let has_guards = self.try_run(Pass::Loops, self.uses(Uses::LOOP) && !profile.free_loops, |m| {
            loops::bound_loops(m, profile, options)
        })?;
        let lacking = if profile.integer_operations { Uses::SIGNED_REMAINDER } else { Uses::INTEGER_OPERATION };
        self.try_run(Pass::Integers, self.uses(lacking), |m| integers::lower_integers(m, profile))?;
        // After everything that makes blocks and jumps.
        self.tidy(discards || has_blocks || has_guards)?;
        self.run(Pass::EarlyExits, self.uses(Uses::BLOCK), simplify::early_exits::nest_early_exits)?;
        let has_gradients =
            profile.derivatives && self.m.stage == Stage::Fragment && self.uses(Uses::DERIVATIVE | Uses::TEXTURE);
        self.run(Pass::Flags, has_gradients && self.uses(Uses::BLOCK), flags::leave_blocks_by_flags)?;
        self.try_run(Pass::Exits, self.uses(Uses::BLOCK | Uses::LOOP | Uses::SWITCH), exits::lower_exits)?;
        if has_gradients && self.uses(Uses::LOOP) {
            gradient_loops::report_gradient_loops(&mut self.m, profile);
        }
        // Before hazards, since its casts may be of constants.
        self.try_run(Pass::Signs, profile.has_strict_signs(), signs::match_signs)?;
        let may_fold_badly = !profile.sound_optimiser
            && (profile.integer_operations || self.uses(Uses::PARTIAL_OPERATION | Uses::TINY | Uses::CONSTANT_PRODUCT));
        self.try_run(Pass::Hazards, may_fold_badly, |m| hazards::hide_constants(m, profile))?;
        // After hazards, which knows when a power may fold to a denormal.
        self.try_run(Pass::Powers, !profile.exact_powers && self.uses(Uses::PARTIAL_OPERATION), powers::lower_powers)?;
        // After hazards, which knows a division by its operator.
        self.try_run(Pass::Division, !profile.exact_division, division::correct_divisions)?;
        self.try_run(Pass::Tables, self.uses(Uses::TABLE), tables::hoist_tables)
    }

    fn shape_for_printing(&mut self) -> Result<()> {
        use finish::*;
        let (profile, wanted) = (self.profile, self.options.precision);
        let may_spread = precision::may_spread(&self.m, profile, wanted);
        self.try_run(Pass::Precision, may_spread, |m| precision::widen_medium_values(m, profile, wanted))?;
        for round in 0.. {
            if round == MOST_ROUNDS {
                return Err(Error::internal("outlining does not come to an end"));
            }
            // After loops, since only the counter of a real `for` may index.
            self.try_run(Pass::Indices, self.uses(Uses::RUNTIME_INDEX), |m| lower::indices::lower_indices(m, profile))?;
            self.run(Pass::Forward, true, |m| forward::forward(m, profile))?;
            // Skia's CPU back end pays for each variable, and compilers for GPUs do not.
            let is_for_reading = profile.pipeline && !self.options.minify;
            self.run(Pass::Unfold, is_for_reading, unfold::unfold_long_expressions)?;
            self.run(Pass::Coalesce, self.uses(Uses::TEMPORARY), coalesce::coalesce_variables)?;
            self.run(Pass::Defaults, self.uses(Uses::TEMPORARY) && self.uses(Uses::BRANCH), defaults::hoist_defaults)?;
            // After coalescing, which would merge its variables away.
            let may_fold_badly = !profile.sound_optimiser && self.uses(Uses::FLOAT_COMPARISON);
            self.run(Pass::Comparisons, may_fold_badly, comparisons::protect_comparisons)?;
            let has_aggregates = self.uses(Uses::ARRAY_VALUE | Uses::NOT_FINITE);
            self.try_run(Pass::Aggregates, has_aggregates, |m| aggregates::lower_aggregates(m, profile))?;
            let may_be_deep = self.uses(Uses::BRANCH);
            if !self.try_run(Pass::Outline, may_be_deep, |m| outline::outline_deep_constructs(m, profile))? {
                break;
            }
        }
        // After forwarding, which shows what stands before a loop's first test.
        let may_lose_values = profile.free_loops && self.uses(Uses::LOOP) && self.uses(Uses::RUNTIME_INDEX);
        self.run(Pass::LoopTests, may_lose_values, loop_tests::move_exits_to_headers)?;
        self.run(Pass::Polish, true, polish::polish)?;
        self.run(Pass::Declarations, true, declarations::place_declarations)?;
        self.run(Pass::Depth, !profile.sound_optimiser, |m| depth::shorten_expressions(m, profile))?;
        self.run(Pass::Describe, self.uses(Uses::TEMPORARY), describe::describe_temporaries)?;
        capacity::check_capacity(&mut self.m, profile)
    }
}
