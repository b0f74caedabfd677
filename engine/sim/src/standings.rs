//! Who is ahead: the one model behind every scoreboard, tally and printed result.

use std::cmp::Reverse;

use crate::{BySeat, LevelResult, Mode, Score, Seat, State, Team};

/// One player's row in the [`Standings`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// Whose it is.
    pub seat: Seat,
    /// What they are called: their colour, unless [`Standings::with_names`] says otherwise.
    pub name: String,
    /// Other players killed, less suicides. A team-mate killed counts as a suicide.
    pub frags: i32,
    /// How often they died, by any cause.
    pub deaths: i32,
    /// Monsters killed.
    pub kills: i32,
    /// Secret sectors found.
    pub secrets: i32,
    /// Their side, in a deathmatch between teams.
    pub team: Option<Team>,
}

/// Who is ahead in a deathmatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// The player with the most frags.
    Player(Seat),
    /// The team with the higher score.
    Team(Team),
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
    teams: bool,
}

impl Standings {
    /// Those of the players who are in the game now.
    pub fn of(state: &State) -> Self {
        Self::of_seats(state, state.players.each_ref().map(|player| player.present))
    }

    /// Those of `seats`, such as all who have been in this level. An empty seat keeps its score.
    pub fn of_seats(state: &State, seats: BySeat<bool>) -> Self {
        let scores = std::array::from_fn(|seat| state.players[seat].score);
        let seats = Seat::all().filter(|&seat| seats[seat]);
        Self::new(state.settings.mode, state.settings.has_teams(), seats, &scores)
    }

    /// Those of the players who finished a level that was played in `mode`.
    pub fn of_level(result: &LevelResult, mode: Mode) -> Self {
        let seats = Seat::all().filter(|&seat| result.scores[seat].is_some());
        Self::new(mode, result.teams, seats, &result.scores.map(Option::unwrap_or_default))
    }

    fn new(
        mode: Mode,
        teams: bool,
        seats: impl Iterator<Item = Seat>,
        scores: &BySeat<Score>,
    ) -> Self {
        let row = |seat: Seat| Standing {
            seat,
            name: seat.colour_name().into(),
            frags: if teams { scores[seat].team_frags(seat) } else { scores[seat].net_frags(seat) },
            deaths: scores[seat].deaths,
            kills: scores[seat].kills,
            secrets: scores[seat].secrets,
            team: teams.then_some(Team::of(seat)),
        };
        Self { rows: seats.map(row).collect(), by_frags: mode.is_deathmatch(), teams }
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

    /// Each team with the sum of its rows' frags, Red first; `None` without teams.
    pub fn team_scores(&self) -> Option<[(Team, i32); 2]> {
        let score_of =
            |team: Team| (team, team.score(self.rows.iter().map(|it| (it.seat, it.frags))));
        self.teams.then(|| Team::ALL.map(score_of))
    }

    /// Who is ahead; `None` for a draw, and in co-op.
    pub fn winner(&self) -> Option<Winner> {
        match self.team_scores() {
            Some(scores) => sole_leader(scores.into_iter()).map(Winner::Team),
            None if self.by_frags => {
                sole_leader(self.rows.iter().map(|row| (row.seat, row.frags))).map(Winner::Player)
            }
            None => None,
        }
    }
}

fn sole_leader<T>(scores: impl Iterator<Item = (T, i32)> + Clone) -> Option<T> {
    let best = scores.clone().map(|(_, score)| score).max()?;
    let mut leaders = scores.filter(|&(_, score)| score == best);
    let (leader, _) = leaders.next()?;
    leaders.next().is_none().then_some(leader)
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
        (scores[0].deaths, scores[2].deaths) = (3, 1);
        Standings::new(mode, false, Seat::all().take(3), &scores)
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
    fn only_a_deathmatch_with_one_leader_has_a_winner() {
        assert_eq!(standings(Mode::Deathmatch).winner(), Seat::new(2).map(Winner::Player));
        assert_eq!(standings(Mode::Coop).winner(), None);
        for teams in [false, true] {
            let level = Standings::new(Mode::AltDeath, teams, Seat::all(), &BySeat::default());
            assert_eq!(level.winner(), None);
        }
    }

    #[test]
    fn a_player_with_no_name_is_called_by_their_colour() {
        let standings = standings(Mode::Coop).with_names(&["Ann".into(), String::new()]);
        let names = standings.by_seat().iter().map(|row| row.name.as_str());
        assert_eq!(Vec::from_iter(names), ["Ann", "Indigo", "Brown"]);
    }
}
