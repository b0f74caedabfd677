//! What the parts of a player share: the roster, the commands, the game and the links.

use std::net::SocketAddr;
use std::time::Duration;

use super::ledger::Ledger;
use super::link::{HEARTBEAT, Link};
use super::roster::Roster;
use super::runner::Runner;
use crate::io::{Io, millis};
use crate::wire::play::{Body, Control, Header, Hearing, Packet};
use crate::{Command, MAX_SEATS, PlayerInfo, Rules, Seat, Seats, Tic, wire};

pub(crate) struct Table<C> {
    pub me: Seat,
    pub rules: Rules,
    pub roster: Roster,
    /// The players we still listen to: the roster's, less ourselves and those being dropped.
    pub others: Seats,
    pub links: [Link; MAX_SEATS],
    pub ledger: Ledger<C>,
    pub runner: Runner,
}

impl<C: Command> Table<C> {
    /// The next tic to make a command for (Doom's `maketic`).
    pub fn made(&self) -> Tic {
        self.ledger.have(self.me)
    }

    /// The oldest of our own commands that can still be sent.
    pub fn oldest_made(&self) -> Tic {
        self.roster.player(self.me).map_or(Tic(0), |me| me.first).max(self.ledger.start())
    }

    /// The players whose command for `tic` has not come.
    pub fn missing(&self, tic: Tic) -> Seats {
        self.roster.players().filter(|seat| self.ledger.have(seat) <= tic)
    }

    pub fn longest_round_trip(&self) -> Duration {
        self.others.iter().map(|seat| self.round_trip(seat)).max().unwrap_or_default()
    }

    pub fn round_trip(&self, seat: Seat) -> Duration {
        self.links[seat].round_trip.unwrap_or(millis(100)).min(millis(1000))
    }

    pub fn players(&self, io: &Io) -> Vec<PlayerInfo> {
        let mut players = self.roster.describe();
        for player in players.iter_mut().filter(|player| player.seat != self.me) {
            let link = &self.links[player.seat];
            player.ping = link.round_trip;
            if let Hearing::Through(relay) = link.hearing(io) {
                player.relay = Some(relay);
            }
        }
        players
    }

    pub fn tell(&mut self, io: &mut Io, to: Seat, control: Control) {
        self.send(io, to, &Body::Control(control));
    }

    /// Sends directly and, if `to` does not hear us that way, through other players too.
    pub fn send(&mut self, io: &mut Io, to: Seat, body: &Body) {
        let Some(keys) = self.roster.keys(self.me, to) else { return };
        let link = &mut self.links[to];
        let claim = self.runner.claim();
        let wanted = matches!(body, Body::Control(Control::Heartbeat | Control::Goodbye));
        let status = link.status(io.now, wanted || claim.0 >= self.runner.end, claim);
        link.sent_at = io.now;

        let relays = self.others.without(to).filter(|relay| match link.their_hearing(io) {
            Hearing::Directly => false,
            Hearing::Through(working) => relay == working,
            Hearing::Nothing => true,
        });
        let hearing = link.hearing(io);
        for (via, hop) in std::iter::once((self.me, to)).chain(relays.iter().map(|via| (via, via)))
        {
            let header = Header { from: self.me, to, via, hearing };
            self.send_raw(io, hop, wire::seal(&keys, Packet::encode(header, status, body)));
        }
    }

    fn send_raw(&self, io: &mut Io, hop: Seat, datagram: Vec<u8>) {
        if let Some(member) = &self.roster.members[hop] {
            io.send(member.address, datagram);
        }
    }

    pub fn send_heartbeats(&mut self, io: &mut Io) {
        for seat in self.others.iter() {
            if io.now >= self.links[seat].sent_at + HEARTBEAT {
                self.tell(io, seat, Control::Heartbeat);
            }
            io.wake_by(self.links[seat].sent_at + HEARTBEAT);
        }
    }

    /// Decodes a packet if it was sealed between two members of the roster, past or present.
    pub fn unseal(&self, datagram: &[u8]) -> Option<Packet> {
        let packet = Packet::decode(datagram)?;
        let keys = self.roster.keys(packet.header.from, packet.header.to)?;
        wire::is_sealed(&keys, datagram).then_some(packet)
    }

    /// Passes on a packet between two players who cannot reach each other.
    pub fn relay(&self, io: &mut Io, header: Header, datagram: &[u8]) {
        if header.via == self.me
            && self.others.contains(header.from)
            && self.others.contains(header.to)
        {
            self.send_raw(io, header.to, datagram.to_vec());
        }
    }

    pub fn heard(&mut self, io: &Io, source: SocketAddr, packet: &Packet) {
        let header = packet.header;
        let link = &mut self.links[header.from];
        let unheard =
            link.their_hearing(io) != Hearing::Directly || header.hearing != Hearing::Directly;
        link.heard(io.now, header, packet.status);
        // When the address that we have does not work, the one that they write from may.
        if unheard
            && header.via == header.from
            && let Some(member) = &mut self.roster.members[header.from]
        {
            member.address = source;
        }
    }
}
