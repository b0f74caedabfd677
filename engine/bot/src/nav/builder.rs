//! Working out a level's [`NavMap`] a little with each command, so that no tic waits for all of it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use ticlock_sim::{Game, Geometry};

use super::graph::Flood;
use super::{NavMap, Terrain};

/// About two milliseconds of work.
const NODES_PER_STEP: usize = 1024;

/// One bot's progress in learning a level.
///
/// The bots of a process share the work, but each waits as many steps as it would alone. So its
/// commands do not depend on who else is there.
#[derive(Clone, Debug)]
pub struct NavMapBuilder {
    shared: Arc<Shared>,
    steps: u32,
}

#[derive(Debug)]
struct Shared {
    geometry: Arc<Geometry>,
    draft: Mutex<Option<Draft>>,
    /// With the steps that it took.
    finished: OnceLock<(NavMap, u32)>,
}

#[derive(Debug)]
struct Draft {
    terrain: Terrain,
    flood: Flood,
    steps: u32,
}

impl NavMapBuilder {
    /// Starts on the level being played.
    pub fn of(game: &Game) -> Self {
        static IN_USE: Mutex<Vec<Weak<Shared>>> = Mutex::new(Vec::new());
        let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
        in_use.retain(|shared| shared.strong_count() > 0);
        let builds = in_use.iter().filter_map(Weak::upgrade);
        let known = builds.map(|shared| Self { shared, steps: 0 }).find(|it| it.is_of(game));
        known.unwrap_or_else(|| {
            let terrain = Terrain::new(game);
            let draft = Draft { flood: Flood::new(&terrain), terrain, steps: 0 };
            let (geometry, draft) = (game.geometry().clone(), Mutex::new(Some(draft)));
            let shared = Arc::new(Shared { geometry, draft, finished: OnceLock::new() });
            in_use.push(Arc::downgrade(&shared));
            Self { shared, steps: 0 }
        })
    }

    pub fn is_of(&self, game: &Game) -> bool {
        Arc::ptr_eq(&self.shared.geometry, game.geometry())
    }

    /// Takes a step, and gives the map if that was the last or a later one.
    pub fn advance(&mut self) -> Option<&NavMap> {
        self.steps = self.steps.saturating_add(1);
        if self.shared.finished.get().is_none() {
            self.shared.reach(self.steps);
        }
        let (nav_map, needed) = self.shared.finished.get()?;
        (self.steps >= *needed).then_some(nav_map)
    }
}

impl Shared {
    /// Does the work of this step, unless another bot has.
    fn reach(&self, step: u32) {
        let mut draft = self.draft.lock().unwrap_or_else(PoisonError::into_inner);
        let ends = |draft: &mut Draft| {
            let is_due = draft.steps < step;
            draft.steps = draft.steps.max(step);
            is_due && draft.flood.spread(&draft.terrain, NODES_PER_STEP)
        };
        if let Some(Draft { terrain, flood, steps }) = draft.take_if(ends) {
            self.finished
                .get_or_init(|| (NavMap { graph: flood.finish(&terrain), terrain }, steps));
        }
    }
}
