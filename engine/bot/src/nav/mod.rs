//! Finding the way: what is known of a level, and the search through it.
//!
//! [`Terrain`] says whether a straight walk is possible. The [`Graph`] is a lattice of such walks,
//! and a [`Search`] through it gives the next [`Leg`] of a journey.

mod barriers;
mod graph;
mod grid;
mod machinery;
mod search;
mod terrain;

use std::sync::{Arc, Mutex, PoisonError, Weak};

pub use graph::{Graph, NodeId};
pub use search::{Finish, Leg, Search, Setbacks, Wish};
pub use terrain::{Block, Terrain};
use ticlock_sim::{Game, Geometry};

/// All that is worked out once for a level. It depends on the map alone, so bots can share it.
#[derive(Debug)]
pub struct Atlas {
    pub terrain: Terrain,
    pub graph: Graph,
}

impl Atlas {
    /// The atlas of the level being played: the one that another bot is using, or else a new one.
    pub fn of(game: &Game) -> Arc<Self> {
        static IN_USE: Mutex<Vec<Weak<Atlas>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|atlas| atlas.strong_count() > 0);
        let known = in_use.iter().filter_map(Weak::upgrade).find(|it| it.shows(game.geometry()));
        known.unwrap_or_else(|| {
            let terrain = Terrain::new(game);
            let atlas = Arc::new(Self { graph: Graph::new(&terrain), terrain });
            in_use.push(Arc::downgrade(&atlas));
            atlas
        })
    }

    pub fn shows(&self, geometry: &Arc<Geometry>) -> bool {
        Arc::ptr_eq(&self.terrain.geometry, geometry)
    }
}
