//! The rules that recorded demos rarely reach, each on a small map built in code.

mod beyond_traces;
mod boom;
mod busy_level;
mod cheats;
mod chocolate;
mod damaged;
mod house_rules;
mod machinery;
mod map_info;
mod mbf;
mod overruns;
mod patch_files;
mod patched_play;
mod progress;
mod seats;
mod setup;
mod shortcuts;
mod snapshots;
mod survey;
mod versions;
