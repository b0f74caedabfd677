//! The sentences for sending and reading packets.

use super::{Mark, Moment, Words};
use crate::log::{Content, Fate, LabProtocol, Log, Packet};

/// What a sender has done along one path.
#[derive(Clone, Copy, Default)]
pub struct Path {
    /// The first tic never yet sent.
    unsent: u32,
    pub owes_retransmit: bool,
    /// The last thing that commit-and-reveal said.
    sealed: Option<(u32, bool)>,
}

/// The words for a packet that the network did not simply deliver.
macro_rules! mishap {
    ($fate:expr, $sends:literal) => {
        mishap!($fate, $sends, "neither is told")
    };
    ($fate:expr, $sends:literal, $sequel:literal) => {
        match $fate {
            Fate::Lost => Some((Mark::Lost, concat!($sends, ", but the network loses the packet, and ", $sequel, "."))),
            Fate::Blocked => Some((Mark::Lost, concat!($sends, ", but the link is cut, so the packet is lost."))),
            Fate::Damaged => Some((Mark::Lost, concat!($sends, ", but a bit flips on the way, so the packet is as good as lost."))),
            Fate::Resent => Some((Mark::Resend, concat!($sends, "; the packet is lost and TCP sends it again, so it takes {ms} ms."))),
            Fate::HeldUp => Some((Mark::Resend, concat!($sends, ", but TCP delivers in order, so it waits behind a lost packet and takes {ms} ms."))),
            Fate::Arrived | Fate::Unknown => None,
        }
    };
}

#[rustfmt::skip]
pub fn sent<'a>(log: &Log, packet: &'a Packet, path: &mut Path, moment: &mut Moment<'a>) -> Words {
    (moment.other, moment.until) = (packet.to, packet.due.max(moment.time));
    match packet.content {
        Content::Commands { ref tics, .. } if is_sealed(log) => {
            let (tic, is_revealed) = (tics.start, !tics.is_empty());
            (moment.a, moment.text) = (tic, sealed(log, is_revealed).into());
            let is_repeat = path.sealed.replace((tic, is_revealed)) == Some((tic, is_revealed));
            mishap!(packet.fate, "{me} sends {other} its {text} for tic {a}").unwrap_or(match is_revealed {
                _ if is_repeat => (Mark::Repeat, "{me} sends {other} its {text} for tic {a} again, in case that was lost."),
                true => (Mark::Packet, "{me} sends {other} its {text} for tic {a}."),
                false => (Mark::Message, "{me} sends {other} its commitment for tic {a}: a hash that binds it to one command, and does not show which."),
            })
        }
        Content::Commands { ref tics, wants, .. } => {
            (moment.a, moment.b) = (tics.start, tics.end);
            commands(log, packet.fate, wants, path, moment)
        }
        Content::Snapshot { tic, updates } => {
            (moment.a, moment.b, moment.text) = (tic, updates, packet.bytes.len().to_string().into());
            mishap!(packet.fate, "{me} sends {other} snapshot {a}", "it will never be sent again")
                .unwrap_or((Mark::Packet, "{me} sends {other} snapshot {a}: {text} bytes, with news of {b} of the level's things."))
        }
        Content::Message(ref name) => {
            moment.text = name.into();
            mishap!(packet.fate, "{me} sends {other} a {text} message").unwrap_or((Mark::Message, "{me} sends {other} a {text} message."))
        }
    }
}

pub fn is_sealed(log: &Log) -> bool {
    matches!(log.protocol, Some(LabProtocol::CommitReveal | LabProtocol::RevealOnly))
}

fn sealed(log: &Log, is_revealed: bool) -> &'static str {
    match (is_revealed, log.protocol) {
        (false, _) => "commitment",
        (true, Some(LabProtocol::CommitReveal)) => "command and salt",
        (true, _) => "command",
    }
}

#[rustfmt::skip]
fn commands(log: &Log, fate: Fate, wants: Option<u32>, path: &mut Path, moment: &mut Moment) -> Words {
    use Mark::*;
    let (is_empty, is_classic) = (moment.a == moment.b, log.backup_tics.is_some());
    let repeats = !is_empty && moment.a < path.unsent;
    let retransmits = std::mem::take(&mut path.owes_retransmit);
    path.unsent = path.unsent.max(moment.b);
    if fate == Fate::Lost && retransmits {
        return (Lost, "{me} sends {other} {tics} again, but the network loses this packet too, and the throttle will ignore the next requests.");
    }
    moment.text = wants.map_or("".into(), |tic| tic.to_string().into());
    mishap!(fate, "{me} sends {other} {tics}").unwrap_or(match log.relay() {
        Some(relay) if relay == moment.lane && repeats => (Repeat, "{me} sends {other} everybody's commands for {tics}: every closed turn that {other} has not acknowledged."),
        Some(relay) if relay == moment.lane => (Packet, "{me} sends {other} everybody's commands for {tics}."),
        Some(_) if repeats => (Repeat, "{me} sends {other} {tics}: its commands for every turn that it has not seen closed."),
        _ if retransmits => (Resend, "{me} sends {other} {tics}, going back as it was asked to."),
        _ if wants.is_some() => (Request, "{me} sends {other} {tics}, and asks for everything from tic {text} again."),
        _ if repeats && is_classic => (Repeat, "{me} sends {other} {tics}, repeating what it sent last in case that was lost."),
        _ if repeats => (Repeat, "{me} sends {other} {tics}: everything that {other} has not yet acknowledged."),
        _ if is_empty && is_classic => (Packet, "{me} has no new command, but sends {other} a packet anyway, which would reveal a gap."),
        _ if is_empty => (Packet, "{me} has no command to send, but tells {other} how much it has received."),
        _ => (Packet, "{me} sends {other} {tics}."),
    })
}

/// `had` is the first tic that the reader lacked from the sender or, at a relay, had not closed.
#[rustfmt::skip]
pub fn received<'a>(log: &Log, packet: &'a Packet, had: Option<u32>, moment: &mut Moment<'a>) -> &'static str {
    moment.other = packet.from;
    // From a relay come everybody's commands, the reader's own among them.
    let source = if log.relay().is_some() { moment.lane } else { packet.from };
    let has = moment.counters.and_then(|counters| *counters.nettics.get(source)?);
    match packet.content {
        _ if packet.fate == Fate::Damaged => "{me} ignores a packet from {other}, because its CRC is wrong.",
        Content::Snapshot { tic, .. } => {
            moment.a = tic;
            "{me} receives snapshot {a}, and uses it unless it has a newer one."
        }
        Content::Message(ref name) => {
            moment.text = name.into();
            "{me} reads {other}'s {text} message."
        }
        Content::Commands { ref tics, .. } if is_sealed(log) => {
            (moment.a, moment.text) = (tics.start, sealed(log, !tics.is_empty()).into());
            "{me} receives {other}'s {text} for tic {a}."
        }
        Content::Commands { ref tics, .. } => {
            (moment.a, moment.b) = (tics.start, tics.end);
            let is_relay = log.relay() == Some(moment.lane);
            match has {
                _ if log.server().is_some() => "{me} receives {tics} from {other}, and queues any that are new.",
                _ if is_relay && tics.is_empty() => "{me} receives no commands from {other}.",
                _ if is_relay && Some(tics.end) <= had => "{me} receives {tics} from {other}, but has closed those turns already, and throws the commands away.",
                _ if is_relay => "{me} receives {tics} from {other}, and keeps those whose turn is still open.",
                _ if has > had && log.relay().is_some() => "{me} receives {tics} from {other}, and so has everybody's commands up to there.",
                _ if has > had => "{me} receives {tics} from {other}, and so has all its commands up to there.",
                Some(has) if tics.start > has => "{me} receives {tics} from {other}, but an earlier command is missing.",
                None => "{me} receives {tics} from {other}, but the two are not playing together at present.",
                _ => "{me} receives {tics} from {other}, and learns nothing new.",
            }
        }
    }
}
