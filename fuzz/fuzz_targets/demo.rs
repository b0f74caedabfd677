//! Runs [`ticlock_fuzz::DEMO`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::DEMO.run)(bytes);
});
