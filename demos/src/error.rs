use std::io;
use std::path::PathBuf;

/// Why a recording cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum DemoError {
    #[error("it is cut short inside its header; copy or download it again")]
    ShortHeader,

    #[error("its header names no players, so it is damaged or is not a demo")]
    NoPlayers,

    #[error(
        "it is a {0} demo, and only those of Doom 1.4 to 1.9, Boom 2.02, MBF, PrBoom 2.5 and MBF21 are played; use a port made for it"
    )]
    OtherEngine(&'static str),

    #[error(
        "it was recorded with {0}, which changes play and is not supported; use the port that recorded it"
    )]
    UnsupportedOption(String),

    #[error("it is {0}, not a demo; name the .lmp file or the lump inside it")]
    Container(&'static str),

    #[error("it is not a demo: no known format starts with the byte {0}")]
    Unknown(u8),

    #[error("it was written in format {0} by a later release; upgrade ticlock to play it")]
    TooNew(u32),

    #[error("its {0} is damaged; copy it again")]
    Damaged(&'static str),

    #[error("line {line} of the table: {problem}")]
    Table { line: usize, problem: String },

    #[error("it has more than {limit} {what}, which is the limit, so it is probably damaged")]
    TooLarge { what: &'static str, limit: usize },

    #[error("a .lmp cannot hold {0}; use a match file (.tlm)")]
    NotVanilla(&'static str),

    #[error("{0:?} already exists; choose another name, or pass --force to replace it")]
    Exists(PathBuf),

    #[error("cannot write {path:?}: {cause}")]
    Write { path: PathBuf, cause: io::Error },
}
