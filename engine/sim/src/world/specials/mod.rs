//! The machinery of a level: what lines set off, and what sectors do.

mod ceilings;
mod custom_planes;
mod doors;
mod elevators;
pub mod floors;
pub mod generalised;
mod lifts;
mod lights;
pub mod line_features;
pub mod line_types;
mod locks;
mod movers;
pub mod planes;
pub mod sector_types;
mod stairs;
mod teleport;
mod triggers;
