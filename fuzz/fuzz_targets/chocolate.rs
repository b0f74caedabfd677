//! Runs [`ticlock_fuzz::CHOCOLATE`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::CHOCOLATE.run)(bytes);
});
