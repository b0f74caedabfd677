//! Runs under libFuzzer the target that `FUZZ_TARGET` named when this was built.

#![no_main]

use ticlock_fuzz::Target;

/// Chosen at build time, so that the linker leaves out all other code. libFuzzer reads every
/// counter in the program after each input.
const RUN: fn(&[u8]) -> Option<()> = match option_env!("FUZZ_TARGET") {
    Some(name) => Target::named(name).run,
    None => |_| panic!("start this with fuzz/run"),
};

#[allow(unsafe_code, reason = "`fuzz/run` names it to the linker")]
#[unsafe(no_mangle)]
extern "C" fn ignore_comparison() {}

// The usual hook aborts even on a panic that the game catches, as it does its sound decoders'.
libfuzzer_sys::fuzz_target!(init: drop(std::panic::take_hook()), |bytes: &[u8]| {
    RUN(bytes);
});
