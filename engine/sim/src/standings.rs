//! Who is ahead: the one model behind every scoreboard, tally and printed result.

use std::cmp::Reverse;

use crate::{BySeat, LevelResult, Mode, Score, Seat, State};

/// One player's row in the [`Standings`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Whose it is.
    pub seat: Seat,
    /// What they are called: their colour, unless [`Standings::with_names`] says otherwise.
    pub name: String,
    /// Other players killed, less suicides.
    pub frags: i32,
    /// How often a player killed them, themselves included.
    pub deaths: i32,
    /// Monsters killed.
    pub kills: i32,
    /// Secret sectors found.
    pub secrets: i32,
}

/// Everyone's score. It owns its figures, so it can outlive the level that they came from.
///
/// The default has no players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "scoreboard")]
pub struct Standings {
    /// In order of seat.
    rows: Vec<Standing>,
    by_frags: bool,
}

impl Standings {
    /// Those of the players who are in the game now.
    pub fn of(state: &State) -> Self {
        let scores = std::array::from_fn(|seat| state.players[seat].score);
        Self::new(state.settings.mode, state.present_players().map(|(seat, _)| seat), &scores)
    }

    /// Those of the players who finished a level that was played in `mode`.
    pub fn of_level(result: &LevelResult, mode: Mode) -> Self {
        let seats = Seat::all().filter(|&seat| result.scores[seat].is_some());
        Self::new(mode, seats, &result.scores.map(Option::unwrap_or_default))
    }

    fn new(mode: Mode, seats: impl Iterator<Item = Seat>, scores: &BySeat<Score>) -> Self {
        let row = |seat: Seat| Standing {
            seat,
            name: seat.colour_name().into(),
            frags: scores[seat].net_frags(seat),
            deaths: scores.iter().map(|killer| killer.frags[seat]).fold(0, i32::wrapping_add),
            kills: scores[seat].kills,
            secrets: scores[seat].secrets,
        };
        Self { rows: seats.map(row).collect(), by_frags: mode.is_deathmatch() }
    }

    /// The same, with `names` given by seat. One that is empty or missing changes nothing.
    #[must_use]
    pub fn with_names(mut self, names: &[String]) -> Self {
        for row in &mut self.rows {
            if let Some(name) = names.get(row.seat.index()).filter(|name| !name.is_empty()) {
                row.name.clone_from(name);
            }
        }
        self
    }

    /// Whether frags decide the order, as in a deathmatch. Otherwise monsters killed do.
    pub fn ranks_by_frags(&self) -> bool {
        self.by_frags
    }

    /// The rows, in order of seat.
    pub fn by_seat(&self) -> &[Standing] {
        &self.rows
    }

    /// The rows, best first. Those that are level stay in order of seat.
    pub fn ranked(&self) -> Vec<&Standing> {
        let mut rows = Vec::from_iter(&self.rows);
        rows.sort_by_key(|row| Reverse(if self.by_frags { row.frags } else { row.kills }));
        rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seat 1 has the monsters. Seat 3 killed seat 1 twice and itself once, and seat 4 has left.
    fn standings(mode: Mode) -> Standings {
        let mut scores = BySeat::<Score>::default();
        scores[0].kills = 5;
        scores[2].frags[..3].copy_from_slice(&[2, 0, 1]);
        scores[3].frags[0] = 1;
        Standings::new(mode, Seat::all().take(3), &scores)
    }

    #[test]
    fn a_deathmatch_is_ranked_by_frags_and_co_op_by_kills() {
        let order =
            |mode| Vec::from_iter(standings(mode).ranked().iter().map(|row| row.seat.index()));
        assert_eq!(order(Mode::Deathmatch), [2, 0, 1]);
        assert_eq!(order(Mode::Coop), [0, 1, 2]);
    }

    #[test]
    fn a_suicide_costs_a_frag_and_deaths_outlast_the_killer() {
        let standings = standings(Mode::Deathmatch);
        let figures = standings.by_seat().iter().map(|row| (row.frags, row.deaths));
        assert_eq!(Vec::from_iter(figures), [(0, 3), (0, 0), (1, 1)]);
    }

    #[test]
    fn a_player_with_no_name_is_called_by_their_colour() {
        let standings = standings(Mode::Coop).with_names(&["Ann".into(), String::new()]);
        let names = standings.by_seat().iter().map(|row| row.name.as_str());
        assert_eq!(Vec::from_iter(names), ["Ann", "Indigo", "Brown"]);
    }
}
