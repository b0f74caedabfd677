//! `demo info`

use anyhow::Result;
use serde_json::json;
use ticlock_demos::{Recording, clock};
use ticlock_files::{Demo, FileId};
use ticlock_sim::{Seat, TICS_PER_SECOND};

use super::open;
use crate::cli::InfoArgs;
use crate::output::Verdict;

pub fn run(args: &InfoArgs) -> Result<Verdict> {
    let Demo { recording, .. } = open::read(&args.demo.demo, &args.demo.playback)?;
    if args.json {
        say!("{}", as_json(&recording))?;
    } else {
        rows(&recording).iter().try_for_each(|(label, value)| say!("{label:<13}{value}"))?;
    }
    Ok(Verdict::Passed)
}

fn options(recording: &Recording) -> Vec<String> {
    let settings = &recording.settings;
    let switches = [
        (settings.no_monsters, "no monsters"),
        (settings.fast_monsters, "fast monsters"),
        (settings.respawn_monsters, "respawning monsters"),
        (settings.netgame && settings.players().count() == 1, "netgame rules"),
        (recording.uses_turbo(), "turbo"),
    ];
    let switches = switches.into_iter().filter(|(on, _)| *on).map(|(_, name)| name.to_owned());
    switches
        .chain(settings.house_rules.names().map(|name| name.replace('-', " ")))
        .chain(settings.time_limit.map(|minutes| format!("{minutes}-minute limit")))
        .chain(settings.frag_limit.map(|frags| format!("{frags}-frag limit")))
        .collect()
}

/// Every seat that is taken at some time.
fn seats(recording: &Recording) -> impl Iterator<Item = Seat> {
    let mut taken = recording.settings.present;
    for commands in recording.script.iter() {
        Seat::all().for_each(|seat| taken[seat] |= commands[seat].is_some());
    }
    Seat::all().filter(move |&seat| taken[seat])
}

fn rows(recording: &Recording) -> Vec<(&'static str, String)> {
    let (settings, tics) = (&recording.settings, recording.script.len());
    let player = |seat: Seat| {
        recording.names[seat].as_ref().map_or(seat.to_string(), |name| format!("{seat} ({name})"))
    };
    let rules = [format!("skill {}", settings.skill), settings.mode.to_string()]
        .into_iter()
        .chain(options(recording));
    let mut rows = vec![
        ("Format", recording.format.to_string()),
        ("Map", recording.first_map_label()),
        ("Rules", rules.collect::<Vec<_>>().join(", ")),
        ("Players", seats(recording).map(player).collect::<Vec<_>>().join(", ")),
        ("Viewpoint", format!("player {}", recording.viewpoint)),
        ("Length", format!("{} ({tics} tics)", clock(tics))),
    ];
    rows.extend(recording.version().map(|version| ("Game version", version.to_string())));
    rows.extend(recording.recorded_by.clone().map(|program| ("Recorded by", program)));
    rows.extend(
        recording
            .files
            .iter()
            .map(|file| ("Needs", format!("{} {}", file.role, FileId::from(file)))),
    );
    if recording.files.is_empty() {
        rows.push(("Needs", "it does not say; see the text that came with it".into()));
    }
    rows.extend(recording.warnings.iter().map(|warning| ("Warning", warning.clone())));
    rows
}

fn as_json(recording: &Recording) -> serde_json::Value {
    let settings = &recording.settings;
    let player = |seat: Seat| json!({ "seat": seat.index() + 1, "name": recording.names[seat] });
    json!({
        "format": recording.format.to_string(),
        "map": recording.first_map_label(),
        "skill": settings.skill as u8 + 1,
        "mode": settings.mode.to_string(),
        "options": options(recording),
        "house_rules": Vec::from_iter(settings.house_rules.names()),
        "turbo": recording.uses_turbo(),
        "players": seats(recording).map(player).collect::<Vec<_>>(),
        "viewpoint": recording.viewpoint.index() + 1,
        "tics": recording.script.len(),
        "seconds": f64::from(recording.script.len()) / f64::from(TICS_PER_SECOND),
        "game_version": recording.version().map(|version| version.to_string()),
        "recorded_by": recording.recorded_by,
        "files": super::files_as_json(&recording.files),
        "warnings": recording.warnings,
    })
}
