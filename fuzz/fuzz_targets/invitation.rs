//! Runs [`ticlock_fuzz::INVITATION`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (ticlock_fuzz::INVITATION.run)(bytes);
});
