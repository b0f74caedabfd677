//! How each map went, and how the evening is going.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};
use ticlock_net::clean_text;
use ticlock_sim::{BySeat, Mode, Seat, Standing, Standings, State, Team, Winner};
use ticlock_wad_tools::MapName;

use super::state::MAX_NAME_BYTES;

/// Past this many names, the one that has not played for longest is forgotten.
const MAX_ROWS: usize = 128;

/// The scores on one map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapResult {
    /// The map.
    pub map: MapName,
    /// The rules.
    pub mode: Mode,
    /// How long it was played.
    pub tics: u32,
    /// Whether it reached its tally, and was not left for another.
    pub is_finished: bool,
    /// A player's or a team's name, if it was finished and not drawn.
    pub winner: Option<String>,
    /// In order of seat.
    pub players: Vec<PlayerResult>,
}

/// One player's part in a [`MapResult`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as in the game's standings")]
pub struct PlayerResult {
    pub seat: Seat,
    pub name: String,
    pub team: Option<Team>,
    pub frags: i32,
    pub deaths: i32,
    pub kills: i32,
    /// Whether they, or their team, won.
    pub has_won: bool,
}

impl MapResult {
    /// `seats` are all who have been in the level, and may have left it.
    pub(crate) fn of(
        state: &State,
        seats: BySeat<bool>,
        names: &[String],
        is_finished: bool,
    ) -> Self {
        let winner = Standings::of(state).winner().filter(|_| is_finished);
        let standings = Standings::of_seats(state, seats);
        let players = Vec::from_iter(standings.by_seat().iter().map(|row| {
            let Standing { seat, team, frags, deaths, kills, .. } = *row;
            let has_won = winner == Some(team.map_or(Winner::Player(seat), Winner::Team));
            let name = names[seat.index()].clone();
            PlayerResult { seat, name, team, frags, deaths, kills, has_won }
        }));
        let winner = players.iter().find(|player| player.has_won);
        let winner = winner.map(|it| it.team.map_or(it.name.clone(), |team| team.to_string()));
        let (map, mode, tics) = (state.level.map, state.settings.mode, state.level.time);
        Self { map, mode, tics, is_finished, winner, players }
    }
}

impl fmt::Display for MapResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.winner {
            Some(winner) => write!(f, "{winner} wins {}.", self.map),
            None if !self.is_finished => write!(f, "{} was left unfinished.", self.map),
            None if self.mode.is_deathmatch() => write!(f, "{} is a draw.", self.map),
            None => write!(f, "{} is done.", self.map),
        }
    }
}

/// One name's totals over the room's maps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is a sum over the maps")]
pub struct RoomStanding {
    pub name: String,
    pub maps: u32,
    pub wins: u32,
    pub frags: i32,
    pub deaths: i32,
}

impl fmt::Display for RoomStanding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, maps, wins, frags, deaths } = self;
        write!(f, "{name}: won {wins} of {maps}, frags {frags}, deaths {deaths}")
    }
}

/// Whoever played last comes first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomStandings(Vec<RoomStanding>);

impl RoomStandings {
    /// Only deathmatches count, and one that was left before anybody died does not.
    pub fn add(&mut self, result: &MapResult) {
        let was_played = result.is_finished || result.players.iter().any(|it| it.deaths > 0);
        if !result.mode.is_deathmatch() || !was_played {
            return;
        }
        for player in result.players.iter().take(Seat::COUNT).rev() {
            let place = self.0.iter().position(|row| row.name == player.name);
            let new = || RoomStanding { name: player.name.clone(), ..RoomStanding::default() };
            let mut row = place.map_or_else(new, |place| self.0.remove(place));
            row.maps = row.maps.saturating_add(1);
            row.wins = row.wins.saturating_add(player.has_won.into());
            row.frags = row.frags.saturating_add(player.frags);
            row.deaths = row.deaths.saturating_add(player.deaths);
            self.0.insert(0, row);
        }
        self.clean();
    }

    pub fn clean(&mut self) {
        self.0.truncate(MAX_ROWS);
        self.0.iter_mut().for_each(|row| row.name = clean_text(&row.name, MAX_NAME_BYTES));
    }

    /// By wins, then frags, then fewest deaths.
    pub fn ranked(&self) -> Vec<RoomStanding> {
        let mut rows = self.0.clone();
        rows.sort_by_key(|row| (Reverse((row.wins, row.frags)), row.deaths, row.name.clone()));
        rows
    }
}
