//! Passes that undo what producers do to source code. They run for every target.

pub mod accesses;
pub mod arguments;
pub mod counters;
pub mod early_exits;
pub mod iterators;
pub mod localize;
pub mod propagate;
pub mod ranges;
pub mod rejoin;
pub mod scalarize;
pub mod specialize;
pub mod stores;
pub mod temporaries;
pub mod thread;
pub mod tidy;
