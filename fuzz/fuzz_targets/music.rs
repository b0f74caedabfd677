//! Runs [`ticlock_fuzz::MUSIC`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::MUSIC.run)(bytes);
});
