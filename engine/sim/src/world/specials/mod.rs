//! The machinery of a level: what lines set off, and what sectors do.

mod ceilings;
mod doors;
pub mod floors;
mod lifts;
mod lights;
pub mod line_types;
mod movers;
pub mod planes;
pub mod sector_types;
mod teleport;
mod triggers;
