//! The way from one level to the next: exits, tallies and story pages.

use serde::{Deserialize, Serialize};
use ticlock_wad_tools::MapName;

use crate::tables::{ThingFlags, par_under};
use crate::*;

pub(crate) const LAST_MAP_OF_EPISODE: u8 = 8;
pub(crate) const LAST_CHEX_MAP: u8 = 5;
const SECRET_MAP_OF_EPISODE: u8 = 9;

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

/// Where an exit leads in Doom's own order, if the game goes on. `None` for a secret exit from one of
/// Doom II's levels that has no secret level.
pub(crate) fn map_after(from: MapName, secret_exit: bool) -> Option<MapName> {
    Some(match from {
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
        MapName::Numbered(map) => MapName::Numbered(match (map, secret_exit) {
            (15, true) => 31,
            (31, true) => 32,
            (_, true) => return None,
            (31 | 32, false) => 16,
            (_, false) => map.saturating_add(1),
        }),
    })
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
        let par_seconds = self.par_seconds();
        let state = &mut self.state;
        state.stale_globals.next_map = next;
        let total = &mut state.stale_globals.total_seconds;
        *total = total.wrapping_add(state.level.time / TICS_PER_SECOND);
        let result = LevelResult {
            map,
            next,
            secret_exit,
            time: state.level.time,
            par_seconds,
            totals: state.level.totals,
            scores: state.players.each_ref().map(|player| player.present.then_some(player.score)),
            found_secret_level: state.stale_globals.found_secret_level,
            teams: state.settings.has_teams(),
        };
        self.state.phase = if self.has_tally(&result) {
            let ends_game = self.map_entry().is_some_and(MapEntry::ends_game);
            let State { settings, stale_globals, .. } = &mut self.state;
            Phase::Intermission(Intermission::new(
                result,
                settings,
                &self.compat,
                stale_globals,
                ends_game,
            ))
        } else {
            Phase::Finale(Finale { secret_exit, ..Finale::new(map, None) })
        };

        self.emit(EventKind::LevelFinished(Box::new(result)));
    }

    fn has_tally(&self, result: &LevelResult) -> bool {
        match self.map_entry() {
            Some(entry) if entry.ends_game() => !entry.skips_tally,
            _ => result.next.is_some(),
        }
    }

    fn par_seconds(&self) -> i32 {
        let map = self.state.level.map;
        let patched =
            self.content.patches().par_seconds(map).filter(|_| self.compat.extended_tables);
        let given = self.map_entry().and_then(|entry| entry.par_seconds).or(patched);
        given.unwrap_or(par_under(self.state.settings.version, map))
    }

    fn next_map(&self, from: MapName, secret_exit: bool) -> Option<MapName> {
        let given =
            self.map_entry().and_then(|it| it.next_secret.filter(|_| secret_exit).or(it.next));
        let next = given.or_else(|| self.usual_next_map(from, secret_exit))?;
        // Doom stops with an error when the maps run out. Going round again suits a match better.
        let wads = self.content.wads();
        Some(if wads.has_map(next) { next } else { wads.maps().first().copied().unwrap_or(from) })
    }

    fn usual_next_map(&self, from: MapName, secret_exit: bool) -> Option<MapName> {
        let goes_on = self.map_entry().is_some_and(|entry| entry.ending == Some(Ending::Cleared));
        let is_chex = self.state.settings.version == GameVersion::Chex;
        match from {
            MapName::Episodic { map: LAST_CHEX_MAP, .. } if is_chex => None,
            MapName::Episodic { map: LAST_MAP_OF_EPISODE, .. } if !goes_on => None,
            // Vanilla quirk: a secret exit with no level of its own leads wherever the last exit did.
            _ => map_after(from, secret_exit)
                .or(self.state.stale_globals.next_map)
                .or(Some(MapName::Numbered(1))),
        }
    }

    /// Whether anybody has newly pressed fire or use.
    #[doc(alias = "WI_checkForAccelerate")]
    pub(crate) fn take_presses(&mut self) -> bool {
        let mut pressed = false;
        for player in self.state.players.iter_mut().filter(|player| player.present) {
            let buttons = player.command.buttons;
            pressed |= buttons.fires() && !player.fire_held || buttons.uses() && !player.use_held;
            (player.fire_held, player.use_held) = (buttons.fires(), buttons.uses());
        }
        pressed
    }

    pub(crate) fn run_intermission(&mut self) {
        let pressed = self.take_presses();
        let Phase::Intermission(tally) = &mut self.state.phase else { return };

        let (tic, events) = (self.state.tic, &mut self.scratch.events);
        let mut play = |sound| {
            events.push(Event { tic, kind: EventKind::Sound(sound, SoundSource::Everywhere) })
        };
        if tally.tick(pressed, &mut play).is_break() {
            let result = tally.result;
            self.leave_tally(&result);
        }
    }
}
