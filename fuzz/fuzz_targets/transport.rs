//! Runs [`ticlock_fuzz::TRANSPORT`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::TRANSPORT.run)(bytes);
});
