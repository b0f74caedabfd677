//! Why a match could not be hosted or joined.

use std::net::{IpAddr, SocketAddr};

use thiserror::Error;

use crate::address::{is_local, is_private};
use crate::{FileInfo, Sha1};

/// A number in the options is outside its range.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{what} must be from {least} to {most}, not {value}")]
#[non_exhaustive]
pub struct OptionsError {
    /// The option, in words.
    pub what: &'static str,
    /// What was asked for.
    pub value: usize,
    /// The lowest value allowed.
    pub least: usize,
    /// The highest value allowed.
    pub most: usize,
}

pub(crate) fn check_range(
    what: &'static str,
    value: usize,
    least: usize,
    most: usize,
) -> Result<(), OptionsError> {
    let fits = (least..=most).contains(&value);
    fits.then_some(()).ok_or(OptionsError { what, value, least, most })
}

/// What is most likely, by the kind of address, and what to do about it.
fn why_silent(address: SocketAddr) -> String {
    let port = address.port();
    match address.ip().to_canonical() {
        ip if ip.is_loopback() => format!("no match is hosted on port {port} of this machine"),
        _ if is_private(address) => "that member has gone or is out of reach; join again".into(),
        _ if is_local(address) => format!(
            "check that a match is hosted there, and that its firewall lets UDP port {port} in. That is a LAN's address: from another home, ask for an invitation"
        ),
        IpAddr::V4(_) => format!(
            "most likely the router there does not forward UDP port {port}. Ask them to host with --invite, which opens the port or says how, and to send you the link"
        ),
        IpAddr::V6(_) => format!(
            "most likely the router there does not let UDP port {port} in. Ask them to host with --invite, and to send you the link"
        ),
    }
}

/// Why a guest did not get into a match.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum JoinError {
    /// Nothing came back.
    #[error("no answer from {0}; {advice}", advice = why_silent(*.0))]
    NoAnswer(SocketAddr),
    /// The host answered at first, then fell silent.
    #[error("the host at {0} stopped answering; join again once it is back")]
    HostLost(SocketAddr),
    /// The host left its lobby.
    #[error("the host closed the lobby; join again once it hosts a new match")]
    Closed,
    /// Every seat is taken.
    #[error("the match is full; wait for a seat, or ask the host for more")]
    Full,
    /// The match has started and takes no latecomers.
    #[error("the match has already started and takes no latecomers; wait for the next one")]
    AlreadyStarted,
    /// The host runs another version.
    #[error(
        "the host speaks protocol version {theirs} and this program version {ours}; use the same release on both machines"
    )]
    OtherVersion {
        /// The host's.
        theirs: u8,
        /// This peer's.
        ours: u8,
    },
    /// The match has a password and none was given.
    #[error("the match needs a password; ask the host for it")]
    PasswordNeeded,
    /// The password given is not the host's.
    #[error("the password is wrong; ask the host for it")]
    WrongPassword,
    /// The guest has no copy of a file.
    #[error("the match needs {} ({} bytes, SHA-1 {}), which was not found; get the host's copy", .0.name, .0.size, .0.sha1)]
    MissingFile(FileInfo),
    /// The guest's copy of a file is not the host's.
    #[error("{} is not the host's copy: its SHA-1 is {found}, not {}; get the host's copy", wanted.name, wanted.sha1)]
    DifferentFile {
        /// The host's file.
        wanted: FileInfo,
        /// The hash of the guest's.
        found: Sha1,
    },
    /// The host does not share a file that the guest tried to fetch, or it may not be fetched.
    #[error("{} cannot be fetched from the host, being the base game, too large or not shared; get a copy with SHA-1 {}", .0.name, .0.sha1)]
    NotShared(FileInfo),
    /// The host sent something that cannot be used.
    #[error("the host sent an unusable {0}; use the same release on both machines")]
    Unusable(&'static str),
    /// A spectator or latecomer lost its link to the match, and looked for it for three minutes.
    #[error("lost contact with every player for three minutes; check the network and join again")]
    MatchLost,
    /// The members have banned this player.
    #[error("you were kicked from this game; ask its leader why")]
    Banned,
    /// The match is private, and the member that was called knows no password for it.
    #[error("the match is private; ask somebody in it for an invitation, and join by that link")]
    InvitationNeeded,
    /// A private match answered, but not the one that the invitation is for.
    #[error(
        "the invitation is out of date, as whoever made it has since started again; ask for a new one"
    )]
    WrongInvitation,
    /// Nothing came back from any of the invitation's addresses.
    #[error("{}", unreachable(.0))]
    Unreachable(Vec<SocketAddr>),
    /// Too many wrong passwords have been tried lately.
    #[error("too many wrong passwords have been tried there; wait a minute, and try again")]
    TooManyGuesses,
    /// The match uses rollback, and this peer's game has no [`roll_back`](crate::Game::roll_back).
    #[error(
        "the match uses rollback and this game cannot roll back; implement `Game::roll_back` and `Game::predict`, or host with `SyncMode::Lockstep`"
    )]
    NoRollback,
}

fn unreachable(addresses: &[SocketAddr]) -> String {
    let tried = Vec::from_iter(addresses.iter().map(SocketAddr::to_string)).join(" or ");
    let advice = match addresses.iter().all(|&address| is_local(address)) {
        true => {
            "this link works only on its maker's own network, so from elsewhere ask them to do what their lobby says and send the new one"
        }
        false => {
            "ask whether whoever invited you is still there, and whether their lobby says that they can be reached from outside"
        }
    };
    format!("no answer from {tried}; {advice}")
}
