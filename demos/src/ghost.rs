//! Where another run's player was at each moment of each level.

use std::collections::BTreeMap;

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::tables::FrameId;
use ticlock_sim::{Game, GameError, Life, Phase, Seat};
use ticlock_wad_tools::MapName;

use crate::Playback;
use crate::timer::Splits;

/// The seats whose colours ghosts wear. Those that no vanilla demo has come first.
const COLOURS: [usize; Ghost::MOST] = [5, 4, 7, 6, 3, 2, 1];

/// A run to show beside another. It goes by each level's own clock, so the two start every level
/// together.
#[derive(Clone, Debug)]
pub struct Ghost {
    name: String,
    /// By the level's time, up to its exit.
    levels: BTreeMap<MapName, Vec<Pose>>,
    splits: Splits,
}

/// A ghost after one tic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pose {
    /// Where it is on the map.
    pub position: Vec2,
    /// The height of its feet.
    pub z: Fixed,
    /// Which way it faces.
    pub angle: Angle,
    /// Its picture.
    pub frame: FrameId,
    /// Whether its player is alive.
    pub is_alive: bool,
}

impl Ghost {
    /// How many can be told apart by their colours.
    pub const MOST: usize = Seat::COUNT - 1;

    /// Plays `playback` to its end, following whoever recorded it. Of several tries at one level,
    /// it keeps the first that reached an exit, or else the last.
    pub fn new(name: impl Into<String>, playback: &mut Playback) -> Result<Self, GameError> {
        let mut ghost =
            Self { name: name.into(), levels: BTreeMap::new(), splits: Splits::default() };
        let seat = playback.recording().viewpoint;
        while playback.step()? {
            ghost.watch(playback.game(), seat);
        }
        Ok(ghost)
    }

    fn watch(&mut self, game: &Game, seat: Seat) {
        self.splits.watch(game);
        let state = game.state();
        let (map, time) = (state.level.map, state.level.time as usize);
        let is_wanted = state.phase == Phase::Level && self.splits.time_of(map).is_none();
        if let Some(body) = state.body(seat).filter(|_| is_wanted) {
            let (position, z, angle, frame) = (body.position, body.z, body.angle, body.frame);
            let is_alive = state.players[seat].life == Life::Alive;
            let poses = self.levels.entry(map).or_default();
            if time + 1 < poses.len() {
                poses.clear();
            }
            poses.resize(time + 1, Pose { position, z, angle, frame, is_alive });
        }
    }

    /// The seat whose colour the ghost at `index` of a list wears.
    pub fn colour(index: usize) -> Seat {
        Seat::new(COLOURS[index % Self::MOST]).unwrap_or(Seat::FIRST)
    }

    /// What to call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is at each tic of a level's time, from 0. It has none for a level never played.
    pub fn poses(&self, map: MapName) -> &[Pose] {
        self.levels.get(&map).map_or(&[], Vec::as_slice)
    }

    /// The levels that it finished.
    pub fn splits(&self) -> &Splits {
        &self.splits
    }
}
