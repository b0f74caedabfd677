//! Runs [`ticlock_fuzz::WAD`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::WAD.run)(bytes);
});
