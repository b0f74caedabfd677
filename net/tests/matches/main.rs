//! Whole matches on the simulated network, through the public API.

mod audience;
mod classic;
mod common;
mod desync;
mod extras;
mod faults;
mod late;
mod leaving;
mod lobby;
mod long_commands;
mod mishaps;
mod nat;
mod pacing;
mod prediction;
mod strangers;
