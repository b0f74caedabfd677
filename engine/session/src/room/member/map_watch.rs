//! Noticing when a map begins and ends.

use ticlock_net::Presence;
use ticlock_sim::{BySeat, Phase, State, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;

use super::RoomMember;
use crate::event::Event;
use crate::local_game::LocalGame;
use crate::protocol::Protocol;
use crate::room::standings::MapResult;
use crate::room::state::MatchId;
use crate::room::wire::Request;

#[derive(Default)]
pub struct MapWatch {
    /// The latest that was seen.
    tic: u32,
    /// The level being played, and who has been in it.
    level: Option<(MapName, BySeat<bool>)>,
    is_over: bool,
}

impl RoomMember {
    pub(super) fn watch_map(&mut self, game: &LocalGame) {
        let is_catching_up =
            matches!(self.mesh.presence(), Some(Presence::Joining | Presence::Reconnecting));
        let Some(loaded) = game.loaded().filter(|_| self.mesh.stats().tics > 0 && !is_catching_up)
        else {
            return;
        };
        let (state, rules) = (loaded.game.confirmed().state(), self.tally_rules());
        let (id, watch) = (self.match_to_report(), &mut self.map_watch);
        if state.tic <= watch.tic {
            return;
        }
        watch.tic = state.tic;
        if rules.is_game_over(state) && !std::mem::replace(&mut watch.is_over, true) {
            self.requests.extend(id.map(Request::GameOver));
        }
        match &state.phase {
            Phase::Level => {
                let map = state.level.map;
                watch.level.take_if(|(known, _)| *known != map);
                let (_, seats) = watch.level.get_or_insert_with(|| {
                    self.requests.extend(id.map(|id| Request::MapBegan(id, map)));
                    (map, BySeat::default())
                });
                state.present_players().for_each(|(seat, _)| seats[seat] = true);
            }
            Phase::Intermission(tally) => self.end_map(state, Some(tally.tics), game),
            Phase::Finale(finale) => self.end_map(state, Some(finale.tics), game),
        }
    }

    /// What a spectator sees late is no news to the room.
    fn match_to_report(&self) -> Option<MatchId> {
        self.attendance.id.filter(|_| !self.mesh.has_more_to_show())
    }

    /// Takes the scores of a level that is left before its end.
    pub(super) fn leave_map(&mut self, game: &LocalGame) {
        let state = game.loaded().map(|loaded| loaded.game.confirmed().state());
        if let Some(state) = state.filter(|state| state.level.time >= TICS_PER_SECOND) {
            self.end_map(state, None, game);
        }
    }

    fn end_map(&mut self, state: &State, tics_ago: Option<u32>, game: &LocalGame) {
        let Some((_, seats)) = self.map_watch.level.take() else { return };
        let result = MapResult::of(state, seats, game.names(), tics_ago.is_some());
        let at = tics_ago.map(|tics| state.tic.wrapping_sub(tics));
        self.requests
            .extend(self.match_to_report().map(|id| Request::MapEnded(id, at, result.clone())));
        self.news.push_back(Event::MapEnded(result));
    }
}
