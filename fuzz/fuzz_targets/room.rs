//! Runs [`ticlock_fuzz::ROOM`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::ROOM.run)(bytes);
});
