//! Seat tests: whole clients on a simulated LAN, judged by what they draw and say.

mod alone;
mod audience;
mod autoload;
mod chocolate;
mod comfort;
mod desync;
mod evening;
mod harness;
mod invitations;
mod late_join;
mod levels;
mod lobby;
mod mishaps;
mod private;
mod results;
mod room;
mod room_menus;
mod runs;
mod serve;
mod spectating;
