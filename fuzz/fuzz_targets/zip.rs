//! Runs [`ticlock_fuzz::ZIP`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::ZIP.run)(bytes);
});
