//! Finding the way: what is known of a level, and the search through it.
//!
//! [`Terrain`] says whether a straight walk is possible. The [`Graph`] is a lattice of such walks,
//! and a [`Search`] through it gives the next [`Leg`] of a route.

mod barriers;
mod graph;
mod grid;
mod moving_sectors;
mod search;
mod terrain;

use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use graph::{Graph, NodeId};
pub use search::{AvoidList, Candidate, Leg, LegEnd, Search};
pub use terrain::{Block, Terrain};
use ticlock_sim::{Game, Geometry};

/// All that is worked out once for a level. It depends on the map alone, so bots can share it.
#[derive(Debug)]
pub struct NavMap {
    pub terrain: Terrain,
    pub graph: Graph,
}

impl NavMap {
    /// That of the level being played: the one that another bot is using, or else a new one.
    pub fn of(game: &Game) -> Arc<Self> {
        static IN_USE: Mutex<Vec<Weak<NavMap>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|nav_map| nav_map.strong_count() > 0);
        let known = in_use.iter().filter_map(Weak::upgrade).find(|it| it.shows(game.geometry()));
        known.unwrap_or_else(|| {
            let terrain = Terrain::new(game);
            let nav_map = Arc::new(Self { graph: Graph::new(&terrain), terrain });
            in_use.push(Arc::downgrade(&nav_map));
            nav_map
        })
    }

    pub fn shows(&self, geometry: &Arc<Geometry>) -> bool {
        Arc::ptr_eq(&self.terrain.geometry, geometry)
    }
}
