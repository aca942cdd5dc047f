//! Passes that rewrite what a target lacks in terms of what it has.

pub mod buffers;
pub mod deep_types;
pub mod derivatives;
pub mod discard;
pub mod division;
pub mod exits;
pub mod flags;
pub mod gradient_loops;
pub mod hazards;
pub mod indices;
pub mod integers;
pub mod loops;
pub mod powers;
pub mod selects;
pub mod signs;
pub mod switches;
pub mod tables;
pub mod textures;
pub mod trips;
pub mod types;
