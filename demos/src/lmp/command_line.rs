//! Taking the files and rules from the command line in another port's footer, and nothing else.

use ticlock_sim::GameVersion;

use crate::notes::{bare_name, one_line};
use crate::{DemoError, FileNote, FileRole, Recording};

const MAX_WORDS: usize = 256;
const DEFAULT_SPECHIT: &str = "29400216";
/// What the header says too, or what makes no difference to playback.
const HARMLESS: [&str; 8] = [
    "-fast",
    "-respawn",
    "-nomonsters",
    "-longtics",
    "-shorttics",
    "-dehlump",
    "-noautoload",
    "-nosideload",
];
const CHANGING_PLAY: [&str; 11] = [
    "-coop_spawns",
    "-chain_episodes",
    "-pistolstart",
    "-wandstart",
    "-doubleammo",
    "-emulate",
    "-dog",
    "-dogs",
    "-beta",
    "-donut",
    "-reject_pad_with_ff",
];
/// What Crispy Doom loads unasked beside Doom II, under other maps' names, as episodes 2 and 3.
const SIDELOADED: [(&str, u8); 2] = [("nerve.wad", 2), ("masterlevels.wad", 3)];

pub(super) fn read(recording: &mut Recording, line: &str) -> Result<(), DemoError> {
    let mut words = words(line).peekable();
    let is_value = |&(word, quoted): &(&str, bool)| {
        quoted || !word.starts_with('-') || word.parse::<i32>().is_ok()
    };
    while let Some(word) = words.next() {
        if !is_value(&word) {
            let values = std::iter::from_fn(|| words.next_if(is_value)).map(|(value, _)| value);
            read_option(recording, &word.0.to_ascii_lowercase(), &Vec::from_iter(values))?;
        }
    }
    // dsda-doom knows Chex Quest by this name, and gives it The Ultimate Doom's level.
    if recording.settings.version.is_vanilla()
        && recording.files.iter().any(|file| is_file(file, FileRole::Iwad, "chex.wad"))
    {
        (recording.settings.version, recording.knows_version) = (GameVersion::Chex, true);
    }
    drop_sideloaded(recording);
    Ok(())
}

fn read_option(recording: &mut Recording, flag: &str, values: &[&str]) -> Result<(), DemoError> {
    let option = one_line(&format!("{flag} {}", values.join(" ")));
    // PrBoom+ puts spaces around the = of a setting.
    let value = values.concat();
    let mut add = |role| {
        let note = |path: &&str| FileNote { role, name: bare_name(path), sha1: None };
        recording.files.extend(values.iter().map(note))
    };
    match (flag, value.as_str()) {
        ("-iwad", _) => add(FileRole::Iwad),
        ("-file" | "-merge", _) => add(FileRole::Pwad),
        ("-deh" | "-bex", _) => add(FileRole::Patch),
        ("-nodeh", _) => recording.embedded_patches = Some(false),
        ("-solo-net", _) => recording.settings.netgame = true,
        ("-timer", _) => recording.settings.time_limit = value.parse().ok().filter(|&it| it > 0),
        // From Boom on, the header says all that these could, and nothing overflows.
        ("-complevel" | "-cl" | "-gameversion" | "-dog" | "-dogs" | "-spechit", _)
            if !recording.settings.version.is_vanilla() => {}
        ("-set", _)
            if value.starts_with("overrun_") && !recording.settings.version.is_vanilla() => {}
        ("-complevel" | "-cl" | "-gameversion", _) => {
            if let Some(version) = game_version(&value)? {
                (recording.settings.version, recording.knows_version) = (version, true);
            }
        }
        ("-spechit", DEFAULT_SPECHIT) | ("-set", "overrun_playeringame_emulate=0") => {}
        ("-spechit", _) | ("-set", "overrun_spechit_emulate=0" | "overrun_intercept_emulate=0") => {
            return Err(DemoError::UnsupportedOption(option));
        }
        // dsda-doom and Woof list the overruns that happened, all of which are emulated here.
        ("-set", _) if value.starts_with("overrun_") && value.ends_with("=1") => {}
        _ if flag.ends_with("_overflow") || HARMLESS.contains(&flag) => {}
        // The other overruns are listed for any map that could have them, and seldom show.
        ("-set", _) => recording.warnings.push(format!(
            "its footer asks for {option:?}, which is not supported, so it may desync"
        )),
        _ if CHANGING_PLAY.contains(&flag) => return Err(DemoError::UnsupportedOption(option)),
        _ => recording.warnings.push(format!("its footer's option {option:?} was ignored")),
    }
    Ok(())
}

/// A later level means nothing to a vanilla demo, so the IWAD decides.
fn game_version(level: &str) -> Result<Option<GameVersion>, DemoError> {
    Ok(Some(match level {
        "1" | "2" | "1.666" | "1.7" | "1.8" | "hacx" => GameVersion::Doom19,
        "3" => GameVersion::Ultimate,
        "4" => GameVersion::Final,
        "0" | "1.2" => return Err(DemoError::OtherEngine("Doom 1.2")),
        "5" => return Err(DemoError::OtherEngine("DOSDoom")),
        "6" => return Err(DemoError::OtherEngine("TASDoom")),
        _ => return Ok(level.parse().ok().filter(|version: &GameVersion| version.is_vanilla())),
    }))
}

/// Loaded as PWADs, these would replace the maps that the demo was recorded on.
fn drop_sideloaded(recording: &mut Recording) {
    let is_named = |name| recording.files.iter().any(|file| is_file(file, FileRole::Pwad, name));
    let named = Vec::from_iter(SIDELOADED.into_iter().filter(|(name, _)| is_named(name)));
    let is_crispy = recording.recorded_by.as_ref().is_some_and(|port| port.contains("Crispy"));
    if !is_crispy && named.len() < SIDELOADED.len() {
        return;
    }
    let (played, _) = recording.level_numbers.unwrap_or_default();
    for (name, _) in named.into_iter().filter(|&(_, episode)| episode != played) {
        for file in recording.files.extract_if(.., |file| is_file(file, FileRole::Pwad, name)) {
            recording.warnings.push(format!(
                "its footer names {}, which Crispy Doom loads unasked, so it was left out; --file loads it",
                file.name
            ));
        }
    }
}

fn is_file(file: &FileNote, role: FileRole, name: &str) -> bool {
    file.role == role && file.name.eq_ignore_ascii_case(name)
}

/// The words of a command line, and whether each was in double quotes.
fn words(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let pieces = line.trim_end_matches('\0').split('"').enumerate();
    let words = pieces.flat_map(|(index, piece)| {
        let quoted = index % 2 == 1;
        piece.split(move |c: char| !quoted && c.is_whitespace()).map(move |word| (word, quoted))
    });
    words.filter(|(word, _)| !word.is_empty()).take(MAX_WORDS)
}
