//! Finding a sponsor, and another when it goes.

use std::net::SocketAddr;
use std::time::Duration;

use crate::handshake::client::HandshakeClient;
use crate::io::Io;
use crate::time::millis;
use crate::{Profile, Time};

/// How long to try one member that says nothing, and one that has begun to answer.
const PATIENCE: Duration = millis(1000);
const LONG_PATIENCE: Duration = millis(2500);
/// A sponsor answers once a tic, so this much silence beyond a round trip means trouble.
const QUIET: Duration = millis(400);
const REMEMBERED_ADDRESSES: usize = 24;

pub(super) struct SponsorSearch {
    pub client: HandshakeClient,
    /// Where the match may be reached, the next to try first.
    candidates: Vec<SocketAddr>,
    trying_since: Time,
    /// When this sponsor last served us, and when any did.
    served_at: Option<Time>,
    lost_since: Time,
    /// A sponsor has said goodbye since, so the fault is not in our link.
    deserted_at: Option<Time>,
    updated_at: Time,
}

impl SponsorSearch {
    pub fn new(now: Time, client: HandshakeClient) -> SponsorSearch {
        SponsorSearch {
            client,
            candidates: Vec::new(),
            trying_since: now,
            served_at: None,
            lost_since: now,
            deserted_at: None,
            updated_at: now,
        }
    }

    /// Puts `addresses` before any that we knew.
    pub fn learn(&mut self, addresses: impl Iterator<Item = SocketAddr>) {
        let old = std::mem::take(&mut self.candidates);
        for address in addresses.chain(old) {
            if address != self.client.address && !self.candidates.contains(&address) {
                self.candidates.push(address);
            }
        }
        self.candidates.truncate(REMEMBERED_ADDRESSES);
    }

    pub fn forget(&mut self, address: SocketAddr) {
        self.candidates.retain(|&candidate| candidate != address);
    }

    pub fn served(&mut self, now: Time) {
        (self.served_at, self.lost_since, self.deserted_at) = (Some(now), now, None);
    }

    pub fn is_served(&self, io: &Io) -> bool {
        self.served_at.is_some_and(|at| io.since(at) < QUIET + self.client.round_trip)
    }

    /// Whether we have been without a sponsor for longer than finding one takes.
    pub fn is_lost(&self, io: &Io) -> bool {
        !self.is_served(io) && io.since(self.lost_since) >= QUIET
    }

    /// Returns how long our own process has just been stopped, which is not the sponsor's silence.
    pub fn discount_our_own_absence(&mut self, io: &Io) -> Duration {
        let absence = io.since(self.updated_at).saturating_sub(millis(200));
        self.updated_at = io.now;
        let times = [&mut self.trying_since, &mut self.lost_since];
        for since in times.into_iter().chain(&mut self.served_at).chain(&mut self.deserted_at) {
            *since = io.now.min(*since + absence);
        }
        absence
    }

    /// Whether it is time to try somebody else.
    pub fn has_failed(&self, io: &mut Io) -> bool {
        let slow = self.served_at.is_none() && self.client.has_answered();
        let patience = if slow { LONG_PATIENCE } else { PATIENCE };
        io.reached(
            self.served_at.unwrap_or(self.trying_since) + patience + self.client.round_trip * 2,
        )
    }

    /// Turns to `address` or, without one, to the next in turn.
    pub fn turn_to(&mut self, io: &mut Io, profile: &Profile, address: Option<SocketAddr>) {
        if !self.candidates.contains(&self.client.address) {
            self.candidates.push(self.client.address);
        }
        let address = address.unwrap_or(self.candidates[0]);
        self.forget(address);
        self.client = HandshakeClient::new(io.now, address, profile);
        (self.trying_since, self.served_at) = (io.now, None);
        io.wake_by(io.now);
    }

    /// The sponsor has said goodbye. Returns whether there is anybody else to try.
    pub fn deserted(&mut self, io: &mut Io, profile: &Profile) -> bool {
        let gone = self.client.address;
        self.deserted_at.get_or_insert(io.now);
        self.turn_to(io, profile, None);
        self.forget(gone);
        self.client.address != gone
    }

    /// Whether everybody has been tried since a goodbye.
    pub fn all_have_left(&self, io: &mut Io) -> bool {
        let lap = LONG_PATIENCE + (PATIENCE + millis(200)) * self.candidates.len().min(8) as u32;
        self.deserted_at.is_some_and(|at| io.reached(at + lap))
    }

    pub fn has_searched_for(&self, io: &mut Io, duration: Duration) -> bool {
        io.reached(self.lost_since + duration)
    }
}
