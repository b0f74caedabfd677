//! Runs [`ticlock_fuzz::SOUND`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::SOUND.run)(bytes);
});
