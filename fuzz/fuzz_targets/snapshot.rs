//! Runs [`ticlock_fuzz::SNAPSHOT`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::SNAPSHOT.run)(bytes);
});
