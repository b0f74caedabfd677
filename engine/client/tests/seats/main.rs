//! Seat tests: whole clients on a simulated LAN, judged by what they draw and say.

mod alone;
mod chocolate;
mod desync;
mod harness;
mod late_join;
mod levels;
mod lobby;
mod mishaps;
mod room;
mod serve;
mod spectating;
