use std::io;

use crate::limits::{MAX_LUMP_BYTES, MAX_SHARED_BYTES, MAX_UNPACKED_BYTES};
use crate::map::MapFault;
use crate::{MapName, Name};

const SEARCH_HINT: &str = "give its full path, or set DOOMWADDIR to the folder that holds it";

/// Why a file, or something in it, cannot be used. File names in it are safe to print.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum WadError {
    #[error("cannot read {file}: {cause}")]
    Io { file: String, cause: io::Error },

    #[error("cannot find {file}; {}", if *searched { SEARCH_HINT } else { "check the path" })]
    NotFound { file: String, searched: bool },

    #[error("cannot unpack {file}: {cause}; unpack it with another program, or download it again")]
    BadArchive { file: String, cause: String },

    #[error("{file} holds no .{extension} file")]
    NothingInArchive { file: String, extension: String },

    #[error("{file} holds {}; unpack it and name the one you want", describe_members(names))]
    SeveralInArchive { file: String, names: Vec<String> },

    #[error("{file} comes to over {} MiB, the most that is read whole", MAX_UNPACKED_BYTES >> 20)]
    TooLarge { file: String },

    #[error("{file} is a PK3, which needs a port such as GZDoom")]
    Pk3 { file: String },

    #[error("{file} is a zip archive, not a WAD; unpack it first")]
    Zipped { file: String },

    #[error("{file} is not a WAD: it does not start with IWAD or PWAD")]
    NotAWad { file: String },

    #[error("{file} is cut short: its directory lies past its end; copy or download it again")]
    TruncatedDirectory { file: String },

    #[error("{file} is cut short: lump {lump} lies past its end; copy or download it again")]
    TruncatedLump { file: String, lump: Name },

    #[error("{file} has {count} lumps, and the limit is {limit}")]
    TooManyLumps { file: String, count: u32, limit: u32 },

    #[error("lump {lump} in {file} is over the limit of {} MiB", MAX_LUMP_BYTES >> 20)]
    LumpTooLarge { file: String, lump: Name },

    #[error("{file} is damaged: its lumps overlap by more than the limit of {} MiB", MAX_SHARED_BYTES >> 20)]
    OverlappingLumps { file: String },

    #[error("{file} is a {game} IWAD, and only Doom is played; use a Doom or Freedoom IWAD")]
    OtherGame { file: String, game: &'static str },

    #[error("no loaded WAD has the lump {0}; check that the IWAD is a whole game, not an add-on")]
    MissingLump(Name),

    #[error("lump {lump} in {file} is damaged: {fault}")]
    BadLump { file: String, lump: Name, fault: Malformed },

    #[error("no loaded WAD has {map}; {}", describe_maps(available))]
    MissingMap { map: MapName, available: Vec<MapName> },

    #[error("cannot play {map} of {file}: {fault}")]
    BadMap { file: String, map: MapName, fault: MapFault },
}

/// What is wrong with bytes that should hold a picture, a sound or a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Malformed(pub(crate) &'static str);

fn describe_maps(maps: &[MapName]) -> String {
    match maps {
        [] => "they hold no maps at all".to_owned(),
        [only] => format!("the only map is {only}"),
        [first, .., last] => format!("choose one from {first} to {last}"),
    }
}

fn describe_members(names: &[String]) -> String {
    match names {
        [first, second, _, ..] => format!("{first}, {second} and {} more", names.len() - 2),
        _ => names.join(" and "),
    }
}

/// `text` with its control characters escaped, so that it cannot drive a terminal.
pub(crate) fn printable(text: impl std::fmt::Display) -> String {
    let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    text.to_string().chars().map(shown).collect()
}
