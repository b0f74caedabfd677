//! What can be said of a recording without playing it.

use serde_json::{Value, json};
use ticlock_sim::{Seat, Settings, TICS_PER_SECOND};

use super::{
    BROKEN_SIGNATURE, DemoText, TOOL_RULES, edits_as_json, edits_in_words, files_as_json,
    signature_as_json, text_as_json,
};
use crate::judge::Signature;
use crate::{Recording, clock};

const MOST_EDITS: usize = 20;

/// The skill, and whatever else is unusual.
pub(super) fn rules_of_run(settings: &Settings) -> String {
    [vec![format!("skill {}", settings.skill)], options(settings, false)].concat().join(", ")
}

fn options(settings: &Settings, uses_turbo: bool) -> Vec<String> {
    let switches = [
        (settings.no_monsters, "no monsters"),
        (settings.fast_monsters, "fast monsters"),
        (settings.respawn_monsters, "respawning monsters"),
        (settings.netgame && settings.players().count() == 1, "netgame rules"),
        (uses_turbo, "turbo"),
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

/// A line for each fact, with what any `text` that came with it says.
pub fn lines(recording: &Recording, text: Option<&DemoText>) -> Vec<String> {
    let (settings, tics) = (&recording.settings, recording.script.len());
    let player = |seat: Seat| {
        recording.names[seat].as_ref().map_or(seat.to_string(), |name| format!("{seat} ({name})"))
    };
    let rules = [format!("skill {}", settings.skill), settings.mode.to_string()]
        .into_iter()
        .chain(options(settings, recording.uses_turbo()));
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
    rows.extend(recording.files.iter().map(|file| ("Needs", format!("{} {file}", file.role))));
    match text {
        _ if !recording.files.is_empty() => {}
        Some(DemoText { name, claims }) if !claims.files.is_empty() => rows.extend(
            claims.files.iter().map(|file| ("Needs", format!("{} {file}, says {name}", file.role))),
        ),
        _ => rows.push(("Needs", "it does not say; see the text that came with it".into())),
    }
    let claimed = text.and_then(|text| Some(format!("{}, in {}", text.claims.time?, text.name)));
    rows.extend(claimed.map(|time| ("Claims", time)));
    for (rule, name) in TOOL_RULES {
        let first = recording.first_command_against(rule);
        rows.extend(
            first.map(|tic| ("Uses", format!("{name}, first at tic {tic} ({})", clock(tic)))),
        );
    }
    rows.extend(edits_in_words(&recording.edits, MOST_EDITS).map(|edits| ("Edits", edits)));
    if recording.signature == Signature::Broken {
        rows.push(("Edits", BROKEN_SIGNATURE.into()));
    }
    rows.extend(recording.warnings.iter().map(|warning| ("Warning", warning.clone())));
    rows.iter().map(|(label, value)| format!("{label:<13}{value}")).collect()
}

/// The same, for scripts.
pub fn to_json(recording: &Recording, text: Option<&DemoText>) -> Value {
    let settings = &recording.settings;
    let player = |seat: Seat| json!({ "seat": seat.index() + 1, "name": recording.names[seat] });
    json!({
        "format": recording.format.to_string(),
        "map": recording.first_map_label(),
        "skill": settings.skill as u8 + 1,
        "mode": settings.mode.to_string(),
        "options": options(settings, recording.uses_turbo()),
        "house_rules": Vec::from_iter(settings.house_rules.names()),
        "turbo": recording.uses_turbo(),
        "players": seats(recording).map(player).collect::<Vec<_>>(),
        "viewpoint": recording.viewpoint.index() + 1,
        "tics": recording.script.len(),
        "seconds": f64::from(recording.script.len()) / f64::from(TICS_PER_SECOND),
        "game_version": recording.version().map(|version| version.to_string()),
        "recorded_by": recording.recorded_by,
        "files": files_as_json(&recording.files),
        "warnings": recording.warnings,
        "turbo_tic": recording.first_turbo(),
        "sr50_on_turns_tic": recording.first_sr50_on_turn(),
        "edits": edits_as_json(&recording.edits),
        "signature": signature_as_json(recording.signature),
        "text": text.map(text_as_json),
    })
}
