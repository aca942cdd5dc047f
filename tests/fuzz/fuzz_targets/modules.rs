//! `translate` and `link` on modules that are mutated an instruction at a time.
#![no_main]

use spv2sl_fuzz::{exercise, mutate};

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    exercise::translate(module);
    exercise::link(module, module);
});

libfuzzer_sys::fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::mutate_in_place(buffer, size, max_size, seed)
});
