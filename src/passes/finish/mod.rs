//! Passes that turn a list of computed values into statements and expressions as a person would write them.

pub mod aggregates;
pub mod capacity;
pub mod coalesce;
pub mod comparisons;
pub mod declarations;
pub mod defaults;
pub mod depth;
pub mod describe;
pub mod forward;
pub mod loop_tests;
pub mod outline;
pub mod polish;
pub mod precision;
pub mod unfold;
