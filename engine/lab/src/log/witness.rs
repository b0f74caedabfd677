//! The log of a real match, as one player sees it.

use std::sync::Arc;
use std::time::Duration;

use ticlock_net::trace::describe;
use ticlock_net::{Command, Event, MAX_SEATS, Peer, Seat, SyncMode, Tic, Time};
use ticlock_sim::Content;

use super::{Fate, Lane, Log, LogWriter, Micros, What};

/// About an hour of a four-player match, and 200 MB.
const MAX_ENTRIES: usize = 1_500_000;

/// Watches a real [`Peer`], whose tracing must be on, and keeps the log that the lab would.
///
/// It begins when the peer takes a seat. It cannot see the other ends of the links, so it takes
/// each datagram to spend half a round trip on the way.
#[derive(Default)]
pub struct Witness {
    writer: LogWriter,
    /// When the peer took its seat, and which.
    began: Option<(Time, Lane)>,
    one_way: [Duration; MAX_SEATS],
    names: [Option<String>; MAX_SEATS],
}

impl Witness {
    /// Lets the log name the field that differs in a desync.
    pub fn set_content(&mut self, content: Arc<Content>) {
        self.writer.content = Some(content);
    }

    /// The time since the log began and the peer's lane, unless the log is full or yet to begin.
    fn here<C: Command>(&mut self, now: Time, peer: &Peer<C>) -> Option<(Time, Lane)> {
        if self.began.is_none() {
            let (seat, offer) = (peer.seat()?, peer.offer()?);
            self.began = Some((now, seat.index()));
            self.writer.set_mode(offer.rules.sync);
            let mode = match offer.rules.sync {
                SyncMode::Classic(_) => "classic",
                SyncMode::Rollback(_) => "rollback",
                _ => "lockstep",
            };
            self.writer.log.setup = format!("{}, {mode}", offer.title());
        }
        let (began, lane) = self.began.filter(|_| self.writer.log.entries.len() < MAX_ENTRIES)?;
        Some((now.saturating_sub(began), lane))
    }

    /// Call it after driving the peer, before sending its datagrams.
    pub fn take_notes<C: Command>(&mut self, peer: &mut Peer<C>) {
        for player in peer.players() {
            self.one_way[player.seat] = player.ping.unwrap_or_default() / 2;
            self.names[player.seat] = Some(player.name);
        }
        while let Some((time, note)) = peer.next_note() {
            if let Some((time, lane)) = self.here(time, peer) {
                self.writer.note(time, lane, note, peer.probe());
            }
        }
    }

    /// The peer has sent `datagram`.
    pub fn sent<C: Command>(&mut self, now: Time, peer: &Peer<C>, datagram: &[u8]) {
        let Some(((now, me), (_, to))) = self.here(now, peer).zip(route(datagram)) else { return };
        let times = (now, now + self.one_way[to]);
        let packet = self.writer.packet((me, to.index()), times, Fate::Unknown, datagram.to_vec());
        self.writer.write(now, me, What::Sent(packet), peer.probe());
    }

    /// The peer has just accepted `datagram`.
    pub fn received<C: Command>(&mut self, now: Time, peer: &Peer<C>, datagram: &[u8]) {
        let Some(((now, me), (from, _))) = self.here(now, peer).zip(route(datagram)) else {
            return;
        };
        let (sent, from) = (now.saturating_sub(self.one_way[from]), from.index());
        let packet = self.writer.packet((from, me), (sent, now), Fate::Arrived, datagram.to_vec());
        self.writer.write(sent, from, What::Sent(packet), None);
        self.writer.write(now, me, What::Received(packet), peer.probe());
    }

    /// The peer has raised `event`.
    pub fn event<C: Command>(&mut self, now: Time, peer: &Peer<C>, event: &Event) {
        if let Some((now, lane)) = self.here(now, peer) {
            self.writer.event(now, lane, event, peer.probe());
        }
    }

    /// The log, or `None` if the peer never had a seat.
    pub fn finish(self) -> Option<Log> {
        let (mut log, (_, me)) = (self.writer.log, self.began?);
        log.entries.sort_by_key(|entry| entry.time);
        let ends = log.packets.iter().map(|packet| packet.from.max(packet.to));
        let named = self.names.iter().rposition(Option::is_some);
        let others = log.entries.iter().filter_map(|entry| entry.what.other());
        let lanes = ends.chain(named).chain(others).fold(me, Lane::max) + 1;
        let name = |(name, seat): (Option<String>, Seat)| name.unwrap_or_else(|| seat.to_string());
        log.lanes = self.names.into_iter().zip(Seat::all()).take(lanes).map(name).collect();
        log.witness = Some(me);
        log.end = log.entries.last().map_or(0, |entry| entry.time);
        log.focus = Micros::min(1_000_000, log.end / 2);
        log.title = format!("A real match, as {} saw it", log.lanes[me]);
        log.about = "One player kept this log. It cannot tell whether its own packets arrived, nor \
            see those lost on the way to it, and each arrow's far end is put half a round trip away."
            .to_owned();
        if log.entries.len() >= MAX_ENTRIES {
            log.about += " The log filled up before the match ended.";
        }
        Some(log)
    }
}

fn route(datagram: &[u8]) -> Option<(Seat, Seat)> {
    describe(datagram, Tic(0))?.route
}
