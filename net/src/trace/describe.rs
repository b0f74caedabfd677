//! Reading a datagram without its keys, to show it to people.

use crate::wire::commands::{GROUP_BYTES, unpack_changes};
use crate::wire::control::Control;
use crate::wire::frame::is_encrypted;
use crate::wire::handshake::{GuestRequest, Open, REPLY_MARK, REQUEST_MARK, Reply};
use crate::wire::packet::{Body, Packet};
use crate::wire::peek;
use crate::wire::probe::{PROBE_MARK, PartitionProbe};
use crate::{Seat, Tic};

/// What a datagram says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PacketInfo {
    /// Its purpose.
    pub kind: PacketKind,
    /// The player who wrote it and the one it is for, if it passes between players.
    pub route: Option<(Seat, Seat)>,
    /// The player asked to pass it on.
    pub relay: Option<Seat>,
    /// The sender's tic count and chained checksum.
    pub claim: Option<(Tic, u32)>,
}

/// The purpose of a datagram.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PacketKind {
    /// Commands in classic mode.
    Classic {
        /// The tic of the first command.
        first: Tic,
        /// How many there are. Each drives ticdup tics.
        count: u32,
        /// The sender asks for everything from this tic again.
        retransmit_from: Option<Tic>,
    },
    /// Commands in lockstep or rollback mode.
    Lockstep {
        /// The tic of the first command.
        first: Tic,
        /// How many there are. One of over 8 bytes counts once for each 8 or part of 8.
        count: u32,
        /// The sender has all of the receiver's commands before this tic.
        acknowledged: Tic,
    },
    /// Anything else, by the name that `docs/protocol.md` gives it.
    Other(&'static str),
}

/// Decodes a datagram without checking its CRC. Packets carry only the low 16 bits of a tic, so
/// `near` must be within 32,000 tics of the truth.
pub fn describe(datagram: &[u8], near: Tic) -> Option<PacketInfo> {
    let Some(Packet { header, status, body }) = Packet::decode(datagram) else {
        let kind = PacketKind::Other(handshake_name(datagram)?);
        return Some(PacketInfo { kind, route: None, relay: None, claim: None });
    };
    let kind = match body {
        Body::Classic(packet) => PacketKind::Classic {
            first: near.expand(packet.first),
            count: packet.count.into(),
            retransmit_from: packet.retransmit_from.map(|tic| near.expand(tic)),
        },
        Body::Lockstep(packet) => PacketKind::Lockstep {
            first: near.expand(packet.first),
            count: unpack_changes([0; GROUP_BYTES], &packet.changes).count() as u32,
            acknowledged: near.expand(packet.acknowledged),
        },
        Body::Control(control) => PacketKind::Other(control_name(&control)),
    };
    Some(PacketInfo {
        kind,
        route: Some((header.from, header.to)),
        relay: Some(header.via).filter(|&via| via != header.from),
        claim: status.map(|status| (near.expand(status.run), status.chain)),
    })
}

fn control_name(control: &Control) -> &'static str {
    match control {
        Control::Heartbeat => "Heartbeat",
        Control::Goodbye => "Goodbye",
        Control::Vote(_) => "Vote",
        Control::Carried(_) => "Carried",
        Control::Tail(_) => "Tail",
        Control::Checksums(_) => "Checksums",
        Control::Want(_) => "Want",
        Control::Chunk(_) => "Chunk",
        Control::Chat(_) => "Chat",
        Control::ChatHeard { .. } => "ChatHeard",
        Control::Missing(_) => "Missing",
        Control::Lacks { .. } => "Lacks",
        Control::Sign { .. } => "Sign",
        Control::Signed(_) => "Signed",
    }
}

fn handshake_name(datagram: &[u8]) -> Option<&'static str> {
    if is_encrypted(datagram) {
        return Some("Encrypted");
    }
    if peek::<PartitionProbe>(PROBE_MARK, datagram).is_some() {
        return Some("Probe");
    }
    if let Some(request) = peek(REQUEST_MARK, datagram) {
        return Some(match request {
            GuestRequest::Present { .. } => "Present",
            GuestRequest::Want(_) => "Want",
            GuestRequest::Follow(_) => "Follow",
            GuestRequest::Bye => "Bye",
        });
    }
    if let Some(reply) = peek(REPLY_MARK, datagram) {
        return Some(match reply {
            Reply::Welcome { .. } => "Welcome",
            Reply::Chunk(_) => "Chunk",
            Reply::Lobby { .. } => "Lobby",
            Reply::Start(_) => "Start",
            Reply::Refused(_) => "Refused",
            Reply::Unavailable(_) => "Unavailable",
            Reply::Running => "Running",
            Reply::Begin { .. } => "Begin",
            Reply::Roster(..) => "Roster",
            Reply::Feed(_) => "Feed",
            Reply::Chat(_) => "Chat",
            Reply::Diverged(_) => "Diverged",
            Reply::Redirect(_) => "Redirect",
            Reply::Wait { .. } => "Wait",
        });
    }
    Some(match Open::decode(datagram)?.1 {
        Open::ConnectRequest { .. } => "ConnectRequest",
        Open::OtherVersion { .. } => "OtherVersion",
        Open::Query { .. } => "Query",
        Open::Listing { .. } => "Listing",
        Open::Challenge { .. } => "Challenge",
        Open::ChallengeResponse { .. } => "ChallengeResponse",
        Open::Refused { .. } => "Refused",
        Open::Pake { .. } => "Pake",
        Open::PakeReply { .. } => "PakeReply",
        Open::Initiation { .. } => "Initiation",
        Open::Response { .. } => "Response",
        Open::Confirmation { .. } => "Confirmation",
        Open::Check { .. } => "Check",
        Open::Checked { .. } => "Checked",
    })
}
