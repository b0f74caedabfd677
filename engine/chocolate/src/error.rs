use std::net::SocketAddr;

use thiserror::Error;
use ticlock_sim::{GameVersion, HouseRules};
use ticlock_wad_tools::MapName;

/// Why a peer's part in a game ended badly.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum Failure {
    #[error(
        "no answer from {0}; check the address, that a Chocolate Doom server runs there, and that no firewall blocks UDP"
    )]
    NoAnswer(SocketAddr),

    #[error("the server refused: {reason}{}", remedy(reason))]
    Rejected { reason: String },

    #[error(
        "the first player has loaded other WADs than your {ours}; give the same --iwad and --file, in the same order, or --allow-mismatch if they play alike"
    )]
    WrongWads { ours: String },

    #[error("the server closed the game before it started")]
    Closed,

    #[error("the server at {0} stopped answering; check that it still runs, and the network")]
    Vanished(SocketAddr),

    #[error("cannot play this game: {0}")]
    Unplayable(#[from] Unsupported),
}

/// Servers give their reasons only in words.
fn remedy(reason: &str) -> &'static str {
    [
        ("mismatch", " (give the first player's --iwad, --file and --game-version)"),
        ("full", " (watch with --spectate, or wait for the next game)"),
        ("accepting", " (nobody can join once it has started, so wait for the next game)"),
    ]
    .into_iter()
    .find_map(|(word, remedy)| reason.contains(word).then_some(remedy))
    .unwrap_or("")
}

/// A game that one side could not play as the other does.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum Unsupported {
    #[error("Chocolate Doom has no frag limit; use --time-limit")]
    FragLimit,

    #[error("Chocolate Doom lacks these rules: {0}; drop them, or play without --chocolate")]
    HouseRules(HouseRules),

    #[error("Chocolate Doom seats 4 players, not {0}")]
    TooManyPlayers(usize),

    #[error(
        "Chocolate Doom lacks the rules of {0}; add --game-version 1.9, or play without --chocolate"
    )]
    Version(GameVersion),

    #[error("Chocolate Doom cannot start on {0} with this IWAD; choose another --map")]
    Map(MapName),

    #[error("it starts from a Chocolate Doom savegame; have it started without -loadgame")]
    SavedGame,

    #[error("its {what} is {value}, which ticlock does not have; have it started with another")]
    Setting { what: &'static str, value: i64 },
}
