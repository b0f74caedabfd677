//! The way from one level to the next: exits, tallies and story pages.

use serde::{Deserialize, Serialize};
use ticlock_wad_tools::MapName;

use crate::state::Transition;
use crate::tables::{ThingFlags, par_under};
use crate::*;

/// How long a page of story shows before a button can turn it.
const MIN_FINALE_TICS: u32 = 50;
const LAST_MAP_OF_EPISODE: u8 = 8;
const LAST_CHEX_MAP: u8 = 5;
const SECRET_MAP_OF_EPISODE: u8 = 9;
const LAST_DOOM2_MAP: MapName = MapName::Numbered(30);

/// How a level went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "wbstartstruct_t")]
pub struct LevelResult {
    /// The level.
    pub map: MapName,
    /// The level that follows; `None` at the end of a Doom 1 episode, which has no tally.
    pub next: Option<MapName>,
    /// Whether it was left by the secret exit.
    #[doc(alias = "secretexit")]
    pub secret_exit: bool,
    /// How many tics it took.
    pub time: u32,
    /// Its par time.
    #[doc(alias = "partime")]
    pub par_seconds: i32,
    /// What there was to find.
    pub totals: Totals,
    /// What each player who was there at the end achieved.
    pub scores: BySeat<Option<Score>>,
    /// Whether a secret level has been visited.
    #[doc(alias = "didsecret")]
    pub found_secret_level: bool,
    /// Whether it was a deathmatch between teams.
    #[serde(default)]
    pub teams: bool,
}

/// A page of story, or the game's ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias = "F_StartFinale")]
pub struct Finale {
    /// The level that led to it.
    pub after: MapName,
    /// How long it has been showing.
    pub tics: u32,
    /// The value of `tics` at which Doom II's parade of monsters began.
    pub cast_since: Option<u32>,
    /// Where a button leads; `None` if the game is over.
    pub next: Option<MapName>,
}

impl Game {
    #[doc(alias = "G_DoCompleted")]
    pub(crate) fn finish_level(&mut self, secret_exit: bool) {
        let state = &mut self.state;
        for player in &mut state.players {
            // An absent player too, who must not come back with the last level's keys.
            player.leave_level();
            if let Some(body) = player.body.filter(|_| player.present) {
                state.level.things[body.index()].flags -= ThingFlags::SHADOW;
            }
        }
        let map = state.level.map;
        state.stale_globals.found_secret_level |=
            matches!(map, MapName::Episodic { map: SECRET_MAP_OF_EPISODE, .. });
        let next = self.next_map(map, secret_exit);
        let state = &mut self.state;
        state.stale_globals.next_map = next;
        let result = LevelResult {
            map,
            next,
            secret_exit,
            time: state.level.time,
            par_seconds: par_under(state.settings.version, map),
            totals: state.level.totals,
            scores: state.players.each_ref().map(|player| player.present.then_some(player.score)),
            found_secret_level: state.stale_globals.found_secret_level,
            teams: state.settings.has_teams(),
        };
        state.phase = match next {
            Some(_) => Phase::Intermission(Intermission::new(
                result,
                &state.settings,
                &mut state.stale_globals.coop_frags,
            )),
            None => Phase::Finale(Finale { after: map, tics: 0, cast_since: None, next }),
        };
        self.emit(EventKind::LevelFinished(Box::new(result)));
    }

    fn next_map(&self, from: MapName, secret_exit: bool) -> Option<MapName> {
        let is_chex = self.state.settings.version == GameVersion::Chex;
        let next = match from {
            MapName::Episodic { map: LAST_CHEX_MAP, .. } if is_chex => return None,
            MapName::Episodic { map: LAST_MAP_OF_EPISODE, .. } => return None,
            MapName::Episodic { episode, map } => {
                let map = match (map, episode) {
                    _ if secret_exit => SECRET_MAP_OF_EPISODE,
                    (SECRET_MAP_OF_EPISODE, 1) => 4,
                    (SECRET_MAP_OF_EPISODE, 2) => 6,
                    (SECRET_MAP_OF_EPISODE, 3) => 7,
                    (SECRET_MAP_OF_EPISODE, _) => 3,
                    _ => map.saturating_add(1),
                };
                MapName::Episodic { episode, map }
            }
            MapName::Numbered(map) => match (map, secret_exit) {
                (15, true) => MapName::Numbered(31),
                (31, true) => MapName::Numbered(32),
                // Vanilla quirk: any other secret exit leads wherever the last exit did.
                (_, true) => self.state.stale_globals.next_map.unwrap_or(MapName::Numbered(1)),
                (31 | 32, false) => MapName::Numbered(16),
                (_, false) => MapName::Numbered(map.saturating_add(1)),
            },
        };
        // Doom stops with an error when the maps run out. Going round again suits a match better.
        let wads = self.content.wads();
        Some(if wads.has_map(next) { next } else { wads.maps().first().copied().unwrap_or(from) })
    }

    pub(crate) fn run_intermission(&mut self) {
        let Phase::Intermission(tally) = &mut self.state.phase else { return };
        let mut pressed = false;
        for player in self.state.players.iter_mut().filter(|player| player.present) {
            let buttons = player.command.buttons;
            pressed |= buttons.fires() && !player.fire_held || buttons.uses() && !player.use_held;
            (player.fire_held, player.use_held) = (buttons.fires(), buttons.uses());
        }
        let (tic, events) = (self.state.tic, &mut self.scratch.events);
        let mut play = |sound| {
            events.push(Event { tic, kind: EventKind::Sound(sound, SoundSource::Everywhere) })
        };
        if tally.tick(pressed, &mut play).is_break() {
            let result = tally.result;
            self.leave_intermission(&result);
        }
    }

    #[doc(alias = "G_WorldDone")]
    fn leave_intermission(&mut self, result: &LevelResult) {
        let has_story = match result.map {
            MapName::Numbered(6 | 11 | 20 | 30) => true,
            MapName::Numbered(15 | 31) => result.secret_exit,
            _ => false,
        };
        if has_story {
            let next = result.next.filter(|_| result.map != LAST_DOOM2_MAP);
            self.state.phase =
                Phase::Finale(Finale { after: result.map, tics: 0, cast_since: None, next });
        } else {
            self.state.pending = result.next.map(Transition::Load);
        }
    }

    #[doc(alias = "F_Ticker")]
    pub(crate) fn run_finale(&mut self) {
        let pressed =
            self.state.players.iter().any(|player| player.command.buttons != Buttons::NONE);
        let Phase::Finale(finale) = &mut self.state.phase else { return };
        if pressed && finale.tics > MIN_FINALE_TICS {
            self.state.pending = finale.next.map(Transition::Load);
            if finale.after == LAST_DOOM2_MAP {
                finale.cast_since.get_or_insert(finale.tics);
            }
        }
        finale.tics = finale.tics.saturating_add(1);
    }
}
