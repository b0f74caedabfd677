//! Runs [`ticlock_fuzz::MATCH_FILE`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::MATCH_FILE.run)(bytes);
});
