//! Runs [`ticlock_fuzz::MAP`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::MAP.run)(bytes);
});
