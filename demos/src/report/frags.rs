//! A deathmatch level's frags, as a table and as JSON.

use serde_json::{Map, Value, json};
use ticlock_sim::{Seat, Standing, Standings, Team, Winner};

fn team_name(team: Team) -> &'static str {
    team.colour().colour_name()
}

fn name_of(standings: &Standings, seat: Seat) -> &str {
    standings.by_seat().iter().find(|row| row.seat == seat).map_or("", |row| &row.name)
}

/// A level that `is_finished` has a winner, and any other only a leader.
pub fn table(title: &str, standings: &Standings, is_finished: bool) -> Vec<String> {
    let mut lines = vec![format!("{title:<24} Frags  Deaths")];
    for Standing { seat, name, frags, deaths, team, .. } in standings.ranked() {
        let team = team.map_or(String::new(), |team| format!("  {}", team_name(team)));
        lines.push(format!("  {seat} {name:<20} {frags:>5} {deaths:>7}{team}"));
    }
    let leader = standings.winner().map(|winner| match winner {
        Winner::Player(seat) => name_of(standings, seat),
        Winner::Team(team) => team_name(team),
    });
    let verdict = match (leader, is_finished) {
        (Some(name), true) => format!("{name} wins"),
        (Some(name), false) => format!("{name} leads"),
        (None, true) => "It is a draw".to_owned(),
        (None, false) => "Nobody leads".to_owned(),
    };
    let scores = standings.team_scores().map_or(String::new(), |[(_, red), (_, blue)]| {
        format!(", {} to {}", red.max(blue), red.min(blue))
    });
    lines.push(format!("  {verdict}{scores}."));
    lines
}

/// The keys `players`, `team_scores` and `winner`.
pub fn as_json(standings: &Standings) -> Value {
    let players = standings.by_seat().iter().map(|row| {
        let Standing { seat, name, frags, deaths, kills, secrets, team, .. } = row;
        json!({
            "seat": seat.index() + 1, "name": name, "team": team,
            "frags": frags, "deaths": deaths, "kills": kills, "secrets": secrets,
        })
    });
    let team_scores = standings
        .team_scores()
        .map(|scores| Map::from_iter(scores.map(|(team, score)| (team.to_string(), score.into()))));
    let winner = standings.winner().map(|winner| match winner {
        Winner::Player(seat) => {
            json!({ "seat": seat.index() + 1, "name": name_of(standings, seat) })
        }
        Winner::Team(team) => json!({ "team": team }),
    });
    json!({ "players": Value::from_iter(players), "team_scores": team_scores, "winner": winner })
}
