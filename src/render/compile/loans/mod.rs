//! Saves the work and the rows that copies of large arrays and structs would take.
//!
//! To index a constant table, or to pass an array, a compiler copies all of it to a fresh variable, once for each
//! use. If nothing changes the original or the copy while the copy is needed, the original lends its rows instead.
//! The copies that must be made take turns in the same rows.

mod survey;

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{FunctionId, Holds, Kind, Module, Storage, Type, Value, VariableId};
use survey::{Life, Survey};

/// Smaller copies cost little. The unit tests lend nearly everything, so that the random programs check this.
const LARGE: u32 = if cfg!(test) { 2 } else { 64 };

#[derive(Default)]
pub struct Loans {
    /// Loads, and large parts of them, that may stand for their place until their last use.
    pub values: FxHashSet<Value>,
    /// Locals and parameters that are given their whole value once, before every read.
    pub borrowers: FxHashSet<VariableId>,
    /// For each large local that is filled before it is read, the first local to use its rows.
    pub homes: FxHashMap<VariableId, VariableId>,
    written_parameters: FxHashSet<VariableId>,
    writers_of_large_globals: FxHashSet<FunctionId>,
}

impl Loans {
    pub fn find(module: &Module) -> Loans {
        let mut loans = Loans::default();
        if !module.variables.iter().any(|variable| is_large(module, variable.ty)) {
            return loans;
        }
        // Callees come first.
        for &function in &module.call_order {
            let mut survey = Survey::default();
            survey.scan(module, &loans, &module[function].body);
            if survey.has_aliases {
                return Loans::default();
            }
            let mut filled: Vec<VariableId> = survey.lives.keys().copied().collect();
            filled.retain(|&it| module[it].storage == Storage::Local && survey.is_filled_first(module, it));
            // A pointer that is taken before the store would miss the loan.
            let is_stored_once = |life: &Life| life.writes == life.first_use.as_slice();
            loans.borrowers.extend(filled.iter().filter(|local| is_stored_once(&survey.lives[local])));
            loans.note_signature(module, function, &survey);
            loans.lend(module, &mut survey);
            loans.share_rows(module, &survey, filled);
        }
        loans
    }

    fn note_signature(&mut self, module: &Module, function: FunctionId, survey: &Survey) {
        if survey.writes_large_globals {
            self.writers_of_large_globals.insert(function);
        }
        for &parameter in &module[function].parameters {
            if survey.lives.get(&parameter).is_some_and(|life| !life.writes.is_empty()) {
                self.written_parameters.insert(parameter);
            } else if module[parameter].storage == Storage::Parameter && is_large(module, module[parameter].ty) {
                self.borrowers.insert(parameter);
            }
        }
    }

    fn lend(&mut self, module: &Module, survey: &mut Survey) {
        // Backwards, since a borrower may lend in its turn, which makes its own loan longer.
        for load in std::mem::take(&mut survey.loads).into_iter().rev() {
            let borrowers = load.stored_in.iter().filter(|variable| self.borrowers.contains(variable));
            let last_use = borrowers.map(|variable| survey.lives[variable].last_use).fold(load.last_use, usize::max);
            let end = survey.past_loops(load.position, last_use);
            let (source, storage) = (survey.lives.entry(load.source).or_default(), module[load.source].storage);
            let is_shared = storage.is_mutable_global() || storage.is_reference();
            let writes = if is_shared { &survey.shared_writes } else { &source.writes };
            if writes.get(writes.partition_point(|&write| write < load.position)).is_none_or(|&write| write > end) {
                source.last_use = source.last_use.max(end);
                self.values.extend(load.values);
            }
        }
    }

    fn share_rows(&mut self, module: &Module, survey: &Survey, mut filled: Vec<VariableId>) {
        let start = |local: &VariableId| survey.lives[local].writes.first().copied().unwrap_or(0);
        filled.sort_by_key(start);
        // For each size, the homes with the position after which they are free, soonest first.
        let mut homes: FxHashMap<u32, VecDeque<(usize, VariableId)>> = FxHashMap::default();
        for local in filled {
            let homes = homes.entry(module.types.summary(module[local].ty).slots).or_default();
            let is_free = homes.front().is_some_and(|&(end, _)| end < start(&local));
            let home = if is_free { homes.pop_front().map_or(local, |(_, home)| home) } else { local };
            let end = survey.past_loops(start(&local), survey.lives[&local].last_use);
            homes.insert(homes.partition_point(|&(other, _)| other <= end), (end, home));
            self.homes.insert(local, home);
        }
    }
}

fn is_large(module: &Module, ty: Type) -> bool {
    matches!(module.types.kind(ty), Kind::Array(..) | Kind::Struct(_))
        && module.types.summary(ty).slots >= LARGE
        && !module.types.holds(ty, Holds::OPAQUE)
}
