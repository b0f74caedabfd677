//! Why a peer had to wait.

use super::Moment;
use super::hindsight::Hindsight;
use crate::log::{Content, Fate, LabProtocol, Lane, Log, Micros, Packet};

/// What rounds to no milliseconds.
const AN_INSTANT: Micros = 500;

/// In order of blame: of several who are waited for, the sentence names the one with the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Vote,
    Unknown,
    OnItsWay,
    Unsent,
    Committing,
    TurnOpen,
    Slow,
    Discarded,
    HeldByTcp,
    Lost,
    Indirect,
    Frozen,
    Stopped,
}

/// A wait's sentence when it lasts a while, when it hardly does, and when it never ends.
macro_rules! because {
    ($cause:literal) => {
        [
            concat!("{me} waits {ms} ms to run tic {a}, because ", $cause, "."),
            concat!("{me} waits less than a millisecond to run tic {a}, because ", $cause, "."),
            concat!(
                "{me} is still waiting to run tic {a} when its log ends, because ",
                $cause,
                "."
            ),
        ]
    };
}

/// Gives a wait whose length is known its sentence. It `ends` unless the log or the peer does first.
#[rustfmt::skip]
pub fn explain(log: &Log, hindsight: &Hindsight, wait: &mut Moment, missing: &[Lane], ends: bool) {
    if hindsight.was_frozen(wait.lane, wait.time..wait.until) {
        wait.phrase = "{me} begins to wait for tic {a}, but then is frozen itself, and cannot read what comes.";
        return;
    }
    let blame = |&from: &Lane| {
        let due = hindsight.carrier((from, wait.lane), wait.a).map(|(packet, _)| packet.due);
        (cause(log, hindsight, wait, from, ends), due, from)
    };
    let (cause, _, from) = missing.iter().map(blame).max().unwrap_or((Cause::Vote, None, wait.lane));
    let [usual, brief, endless] = match (cause, log.relay().is_some()) {
        (Cause::Vote, _) => because!("the players are voting on who is still there"),
        (Cause::Unknown, _) => because!("{other}'s command has not arrived"),
        (Cause::OnItsWay, true) => because!("that turn is still on its way from {other}"),
        (Cause::OnItsWay, _) => because!("{other}'s command is still on its way"),
        (Cause::Unsent, _) => because!("{other} has not sent its command yet"),
        (Cause::Committing, _) => because!("{other} has not revealed its command yet"),
        (Cause::TurnOpen, _) => because!("{other} has not closed that turn yet"),
        (Cause::Slow, _) => because!("{other} has not sent its command yet: its machine cannot keep up"),
        (Cause::Discarded, _) => because!("{other}'s command first comes after a gap, and is thrown away"),
        (Cause::HeldByTcp, true) => because!("TCP is holding that turn until a lost packet has been sent again"),
        (Cause::HeldByTcp, _) => because!("TCP is holding {other}'s command until a lost packet has been sent again"),
        (Cause::Lost, true) => because!("the first packet with that turn is lost"),
        (Cause::Lost, _) => because!("the first packet with {other}'s command is lost"),
        (Cause::Indirect, _) => because!("{other} sends it no packet with that command, unless by way of somebody else"),
        (Cause::Frozen, _) => because!("{other} is frozen"),
        (Cause::Stopped, _) => because!("{other} has stopped"),
    };
    wait.other = from;
    wait.phrase = match wait.until - wait.time {
        _ if !ends => endless,
        ..AN_INSTANT => brief,
        _ => usual,
    };
}

fn cause(log: &Log, hindsight: &Hindsight, wait: &Moment, from: Lane, ends: bool) -> Cause {
    if log.witness.is_some() {
        return Cause::Unknown;
    }
    // One that was sent after the wait had ended has nothing to do with it.
    let carrier = hindsight.carrier((from, wait.lane), wait.a).filter(|it| it.0.sent <= wait.until);
    let sent = carrier.map_or(wait.until, |(packet, _)| packet.sent);
    match carrier {
        None if hindsight.has_stopped(from, wait.until) => Cause::Stopped,
        _ if sent > wait.time && hindsight.was_frozen(from, wait.time..sent) => Cause::Frozen,
        // One who has just come back is sent only the newer commands, and fetches the rest.
        Some((Packet { content: Content::Commands { tics, .. }, .. }, _))
            if tics.start > wait.a =>
        {
            Cause::Unknown
        }
        Some((packet, _)) if packet.fate.is_loss() => Cause::Lost,
        Some((packet, _)) if matches!(packet.fate, Fate::Resent | Fate::HeldUp) => Cause::HeldByTcp,
        Some((_, true)) => Cause::Discarded,
        Some((packet, _)) if packet.due < wait.time => Cause::Unknown,
        Some(_) if sent <= wait.time => Cause::OnItsWay,
        None if ends => Cause::Indirect,
        _ if log.slow.contains(&from) => Cause::Slow,
        _ if log.relay().is_some() => Cause::TurnOpen,
        _ if log.protocol == Some(LabProtocol::CommitReveal) => Cause::Committing,
        _ => Cause::Unsent,
    }
}
