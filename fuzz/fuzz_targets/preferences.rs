//! Runs [`ticlock_fuzz::PREFERENCES`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::PREFERENCES.run)(bytes);
});
