//! The machinery of a level: what lines set off, and what sectors do.

mod ceilings;
mod doors;
pub mod floors;
mod lifts;
mod lights;
pub mod lines;
mod movers;
pub mod planes;
pub mod sectors;
mod teleport;
mod triggers;
