//! The classic flags that need only be looked up.

use std::ffi::OsString;

use anyhow::{Result, bail};
use ticlock_files::launcher;
use ticlock_sim::GameVersion;

use super::words::flag_name;

/// Flags that only change their spelling.
pub const SWITCHES: &[(&str, &str)] = &[
    ("nodeh", "--no-deh"),
    ("noautoload", "--no-autoload"),
    ("nomonsters", "--no-monsters"),
    ("fast", "--fast"),
    ("respawn", "--respawn"),
    ("deathmatch", "--mode=deathmatch"),
    ("altdeath", "--mode=altdeath"),
    ("avg", "--time-limit=20"),
    ("solo-net", "--solo-net"),
    ("longtics", "--longtics"),
    ("tas", "--tas"),
    ("build", "--tas"),
    ("fullscreen", "--fullscreen"),
    ("window", "--windowed"),
    ("nofullscreen", "--windowed"),
    ("nomouse", "--no-mouse"),
    ("nograbmouse", "--no-mouse"),
    ("nomusic", "--no-music"),
    ("nosfx", "--no-sfx"),
    ("nosound", "--no-sound"),
    ("drone", "--spectate"),
    ("extratic", "--extratics=1"),
    ("oldsync", "--sync=classic"),
    ("levelstat", "--levelstat=levelstat.txt"),
    ("analysis", "--analysis=analysis.txt"),
];

/// The same, with a value.
pub const OPTIONS: &[(&str, &str)] = &[
    ("iwad", "--iwad"),
    ("skill", "--skill"),
    ("timer", "--time-limit"),
    ("statdump", "--statdump"),
    ("geometry", "--size"),
    ("config", "--config"),
    ("savedir", "--save-dir"),
    ("nodes", "--players"),
    ("dup", "--ticdup"),
    ("extratics", "--extratics"),
];

/// Flags that ask for what is always so here, or for nothing that matters; and their values.
pub const HARMLESS: &[(&str, usize)] = &[
    ("shorttics", 0),
    ("strictdemos", 0),
    ("noblit", 0),
    ("nogui", 0),
    ("maxdemo", 1),
    ("mb", 1),
    ("extraconfig", 1),
];

/// Whether Doom ignores the flag when it has no value, as a launcher's empty field leaves it.
pub fn may_lack_value(flag: &str) -> bool {
    let odd =
        ["warp", "episode", "loadgame", "port", "width", "height", "gameversion", "complevel"];
    odd.contains(&flag) || OPTIONS.iter().any(|(name, _)| *name == flag)
}

/// The value of one of [`OPTIONS`] as Doom reads it. `None` leaves the default.
pub fn loosely(flag: &str, value: OsString) -> Option<OsString> {
    let text = value.to_string_lossy();
    match flag {
        // Only the first character counts, and any past 5 is Nightmare.
        "skill" => Some(text.chars().next()?.min('5').to_string().into()),
        "timer" | "nodes" | "dup" if launcher::number(&text) == 0 => None,
        "timer" | "nodes" | "dup" | "extratics" => Some(launcher::number(&text).to_string().into()),
        "geometry" => Some(text.trim_end_matches(char::is_alphabetic).into()),
        _ => Some(value).filter(|value| !value.is_empty()),
    }
}

/// Whether one of our flags, by its bare name, can come of a classic one.
pub fn is_translated(name: &str) -> bool {
    let ours = SWITCHES.iter().chain(OPTIONS).map(|(_, ours)| *ours).chain([
        "--map",
        "--turbo",
        "--dialect",
    ]);
    ours.into_iter().any(|ours| flag_name(ours.as_ref()) == Some(name))
}

pub fn game_version(flag: &str, value: &str) -> Result<GameVersion> {
    use GameVersion::*;
    let is_complevel = matches!(flag, "complevel" | "cl");
    let numbered = value.parse().ok().and_then(GameVersion::of_complevel);
    if let Some(version) = numbered.filter(|_| is_complevel) {
        return Ok(version);
    }
    Ok(match (flag, value.to_ascii_lowercase().as_str()) {
        ("gameversion", "1.5" | "1.666" | "1.7" | "1.8" | "1.9" | "hacx") | ("pack", "doom2") => {
            Doom19
        }
        ("gameversion", "ultimate") => Ultimate,
        ("gameversion", "final") | ("pack", "tnt" | "plutonia") => Final,
        ("gameversion", "final2") => Final2,
        ("gameversion", "chex") => Chex,
        (_, "boom") if is_complevel => Boom,
        (_, "mbf") if is_complevel => Mbf,
        (_, "mbf21") if is_complevel => Mbf21,
        _ => bail!(
            "-{flag} {value} is not played here; the game versions are 1.9, ultimate, final, final2, chex, boom, mbf, prboom and mbf21"
        ),
    })
}
