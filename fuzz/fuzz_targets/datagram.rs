//! Runs [`ticlock_fuzz::DATAGRAM`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::DATAGRAM.run)(bytes);
});
