//! Runs [`ticlock_fuzz::PICTURE`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::PICTURE.run)(bytes);
});
