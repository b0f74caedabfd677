//! What happens in a match, whichever protocol it follows, and how it is put to the user.

use std::fmt;
use std::net::SocketAddr;

use ticlock_files::Warning;
use ticlock_net::{
    Departure, Desync, Invitation, JoinError, LobbyView, PlayerInfo, Presence, Seat, Tic,
};
use ticlock_netplay::DesyncReport;

use crate::reach::Diagnosis;
use crate::room::standings::MapResult;

/// News of a match. It displays as a whole line.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each field is as its variant describes")]
pub enum Event {
    /// More bytes of a file have come from the host.
    Fetching { name: String, received: u64, total: u64 },
    /// Somebody came to the lobby, or went.
    LobbyChanged(LobbyView),
    /// This peer refused somebody.
    TurnedAway { address: SocketAddr, reason: JoinError },
    /// Play begins. A spectator has no seat, nor has a latecomer until [`Event::Seated`].
    Started { seat: Option<Seat>, players: Vec<PlayerInfo> },
    /// How this peer takes part has changed.
    Presence(Presence),
    /// This peer, which came late or was away, now has a seat.
    Seated(Seat),
    /// A player takes a seat after the start. It may be this peer.
    Joined { player: PlayerInfo, returning: bool },
    /// The match goes on without a player's commands, and their body waits for them.
    Away { name: String },
    /// A player's seat is empty.
    Left { name: String, why: Departure },
    /// Somebody said something, perhaps this peer. Without a seat they watch, or are in the lobby.
    Chat { seat: Option<Seat>, name: String, text: String, is_to_team: bool },
    /// A level has reached its tally, or was left before it.
    MapEnded(MapResult),
    /// The room goes over to another match, and this peer with it.
    NextMatch { summary: String },
    /// This peer cannot be in the room's match, and waits for the next.
    SittingOut { why: String },
    /// The named peer's state differs from this one's.
    Desync { desync: Desync, name: String },
    /// How two states differ, and a name for the file to keep that in.
    DesyncReport { report: DesyncReport, file_stem: String },
    /// This peer has taken over the named peer's state.
    Repaired { tic: Tic, from: Seat, name: String },
    /// What has come of trying to be reachable from the internet.
    Reachability(Diagnosis),
    /// The link for friends to join by, as it is made or changes, or when it is asked for.
    Invitation { link: Invitation, was_asked_for: bool },
    /// Anything else that the players should see, in words.
    Notice(String),
    /// Trouble with a file, which does not stop play.
    Warning(Warning),
    /// Where the finished recording is, in words.
    Recorded(String),
}

impl Event {
    /// Whether it is about the user's files, so that it matters even to one who follows no match.
    pub fn is_about_files(&self) -> bool {
        matches!(self, Self::Warning(_) | Self::Recorded(_))
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fetching { name, received, total } if received < total => {
                write!(f, "Fetching {name}: {received} of {total} bytes.")
            }
            Self::Fetching { name, total, .. } => {
                write!(f, "Fetching {name}: {total} bytes, done.")
            }
            Self::LobbyChanged(LobbyView { players, seats, .. }) => {
                let names = Vec::from_iter(players.iter().map(|player| player.name.as_str()));
                write!(f, "{} of {seats} here: {}", names.len(), names.join(", "))
            }
            Self::TurnedAway { address, reason } => {
                write!(f, "Turned {address} away, and told it: {reason}")
            }
            Self::Started { seat: Some(seat), .. } => write!(f, "Started; you are {seat}."),
            Self::Started { seat: None, .. } => f.write_str("Watching."),
            Self::Presence(presence) => f.write_str(match presence {
                Presence::Joining => "Catching up.",
                Presence::Reconnecting => "Reconnecting.",
                Presence::Alone => "Out of touch with everybody else; playing on alone.",
                Presence::TooSlow => {
                    "This machine cannot keep up, so the others play on without you."
                }
                Presence::WaitingForSeat => "There is no seat for you; watching until one is free.",
                Presence::Watching => "Watching.",
                _ => "In touch with the others again.",
            }),
            Self::Away { name } => write!(f, "{name} is away."),
            Self::Seated(seat) => write!(f, "You are {seat}."),
            Self::Joined { player, returning: true } => write!(f, "{} is back.", player.name),
            Self::Joined { player, .. } => write!(f, "{} joined.", player.name),
            Self::Left { name, why: Departure::Quit } => write!(f, "{name} left."),
            Self::Left { name, .. } => {
                write!(f, "{name} has been away too long, and is out of the game.")
            }
            Self::MapEnded(result) => result.fmt(f),
            Self::NextMatch { summary } => write!(f, "Next: {summary}."),
            Self::SittingOut { why } => write!(f, "Sitting this match out: {why}."),
            Self::Chat { name, text, is_to_team: true, .. } => write!(f, "{name} (team): {text}"),
            Self::Chat { name, text, .. } => write!(f, "{name}: {text}"),
            Self::Desync { desync: Desync { tic, seat, ours, theirs, .. }, name } => write!(
                f,
                "Desync at tic {tic} with {seat} ({name}): checksum {theirs:08x}, not {ours:08x}."
            ),
            Self::DesyncReport { report, .. } => write!(f, "{report}."),
            Self::Repaired { tic, from, name } => {
                write!(f, "Repaired at tic {tic} from {from} ({name}).")
            }
            Self::Reachability(diagnosis) => diagnosis.fmt(f),
            Self::Invitation { link, .. } => {
                write!(f, "Send friends this link, for `ticlock join` or the menu:\n{link}")
            }
            Self::Notice(text) | Self::Recorded(text) => f.write_str(text),
            Self::Warning(warning) => warning.fmt(f),
        }
    }
}
