//! The `ticlock` program.

fn main() {}
