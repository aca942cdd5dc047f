//! `translate` on bytes that libFuzzer mutates with no knowledge of SPIR-V.
#![no_main]

libfuzzer_sys::fuzz_target!(|module: &[u8]| {
    spv2sl_fuzz::exercise::translate(module);
});
