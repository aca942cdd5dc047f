//! The environment variables that choose which programs a test takes.

use std::env;
use std::ops::Range;

pub fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")))
}

pub fn seeds(default_count: u64) -> Range<u64> {
    let first = setting("RANDOM_SEED", 0);
    first..first + setting("RANDOM_COUNT", default_count)
}
