//! The per-level report that Chocolate Doom writes for `-statdump`, byte for byte.

use std::fmt::Write;

use ticlock_sim::{LevelResult, Score, Seat, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;

use crate::lmp::level_numbers;

const MAX_LEVELS: usize = 32;
const RULE: &str = "===========================================";

/// Which game's names the levels get. The format does not know, and guesses from the figures.
#[derive(Clone, Copy)]
enum Naming {
    Episodic,
    Numbered,
    Both,
}

/// The report for the levels of one run.
pub fn format(levels: &[LevelResult]) -> String {
    // The last level of an episode has no tally, and so no block.
    let levels =
        Vec::from_iter(levels.iter().filter(|level| level.next.is_some()).take(MAX_LEVELS));
    let naming = levels.iter().find_map(|level| guess_naming(level)).unwrap_or(Naming::Both);
    let mut text = String::new();
    for level in levels {
        write_level(&mut text, level, naming).expect("writing to a string cannot fail");
    }
    text
}

fn guess_naming(level: &LevelResult) -> Option<Naming> {
    let (episode, map) = level_numbers(level.map);
    let has_par_of = |other| ticlock_sim::tables::par_seconds(other) == level.par_seconds;
    match (has_par_of(MapName::Episodic { episode, map }), has_par_of(MapName::Numbered(map))) {
        _ if episode > 1 => Some(Naming::Episodic),
        _ if map > 9 => Some(Naming::Numbered),
        (true, false) => Some(Naming::Episodic),
        (false, true) => Some(Naming::Numbered),
        _ => None,
    }
}

fn write_level(out: &mut String, level: &LevelResult, naming: Naming) -> std::fmt::Result {
    let (episode, map) = level_numbers(level.map);
    let (episodic, numbered) = (MapName::Episodic { episode, map }, MapName::Numbered(map));
    let name = match naming {
        Naming::Episodic => episodic.to_string(),
        Naming::Numbered => numbered.to_string(),
        Naming::Both => format!("{episodic} / {numbered}"),
    };
    let clock = |seconds: u32| format!("{}:{:02}", seconds / 60, seconds % 60);
    let (time, par) =
        (clock(level.time / TICS_PER_SECOND), clock(level.par_seconds.unsigned_abs()));
    writeln!(out, "{RULE}\n{name}\n{RULE}\n\nTime: {time} (par: {par})\n")?;

    let players = Vec::from_iter(Seat::all().filter_map(|seat| Some((seat, level.scores[seat]?))));
    for (seat, score) in &players {
        writeln!(out, "Player {seat} ({}):", seat.colour_name())?;
        writeln!(out, "\tKills: {}", share(score.kills, level.totals.kills))?;
        writeln!(out, "\tItems: {}", share(score.items, level.totals.items))?;
        writeln!(out, "\tSecrets: {}", share(score.secrets, level.totals.secrets))?;
    }
    if players.len() > 1 {
        write_frags(out, &players)?;
    }
    writeln!(out)
}

fn share(count: i32, total: i32) -> String {
    // The DOS tool that defined the format worked in 16 bits, and Chocolate Doom keeps that.
    let percent = i32::from(count.wrapping_mul(100) as i16).checked_div(total);
    percent.map_or("0".to_owned(), |percent| format!("{count} / {total} ({percent}%)"))
}

fn write_frags(out: &mut String, players: &[(Seat, Score)]) -> std::fmt::Result {
    let victims: String =
        players.iter().map(|(seat, _)| format!("{}\t", seat.colour_name())).collect();
    writeln!(out, "Frags:\n\t\t{victims}\n\t\t-------------------------------- VICTIMS")?;
    for (killer, score) in players {
        let row: String =
            players.iter().map(|(victim, _)| format!("{}\t", score.frags[*victim])).collect();
        writeln!(out, "\t{}\t|{row}", killer.colour_name())?;
    }
    writeln!(out, "\t\t|\n\t     KILLERS")
}
