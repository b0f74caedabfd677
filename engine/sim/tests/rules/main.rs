//! The rules that recorded demos rarely reach, each on a small map built in code.

mod cheats;
mod chocolate;
mod damaged;
mod machinery;
mod overruns;
mod patch_files;
mod patched_play;
mod progress;
mod seats;
mod shortcuts;
mod snapshots;
mod stage;
mod versions;
mod zoo;
