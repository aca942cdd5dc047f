//! What the fuzz targets share with their quick seeded version, `tests/robustness.rs`.

pub mod exercise;
pub mod mutate;
