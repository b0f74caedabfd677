//! Runs [`ticlock_fuzz::PATCH`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::PATCH.run)(bytes);
});
