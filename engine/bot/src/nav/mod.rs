//! Finding the way: what is known of a level, and the search through it.
//!
//! [`Terrain`] says whether a straight walk is possible. The [`Graph`] is a lattice of such walks,
//! and a [`Search`] through it gives the next [`Leg`] of a route.

mod barriers;
mod builder;
mod graph;
mod grid;
mod moving_sectors;
mod search;
mod terrain;

pub use builder::NavMapBuilder;
pub use graph::{Graph, NodeId};
pub use search::{AvoidList, Candidate, Leg, LegEnd, Search};
pub use terrain::{Block, Terrain};

/// All that is worked out once for a level. It depends on the map alone, so bots can share it.
#[derive(Debug)]
pub struct NavMap {
    pub terrain: Terrain,
    pub graph: Graph,
}
