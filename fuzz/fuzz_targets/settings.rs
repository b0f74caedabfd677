//! Runs [`ticlock_fuzz::SETTINGS`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::SETTINGS.run)(bytes);
});
