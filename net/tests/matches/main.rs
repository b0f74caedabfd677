//! Whole matches on the simulated network, through the public API.

mod classic;
mod common;
mod desync;
mod leaving;
mod lobby;
mod pacing;
