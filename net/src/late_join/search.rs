//! Finding a sponsor, and another when it goes.

use std::net::SocketAddr;
use std::time::Duration;

use crate::address::is_private;
use crate::handshake::client::HandshakeClient;
use crate::io::Io;
use crate::time::millis;
use crate::wire::handshake::GuestRequest;
use crate::{Profile, Time};

/// How long to try one member that says nothing, and one that has begun to answer.
const PATIENCE: Duration = millis(1000);
const LONG_PATIENCE: Duration = millis(2500);
/// A sponsor answers once a tic, so this much silence beyond a round trip means trouble.
const QUIET: Duration = millis(400);
const REMEMBERED_ADDRESSES: usize = 24;
/// How long we refuse to be sent to a member that has failed us.
const AVOID_TIME: Duration = Duration::from_secs(120);
/// Then the sponsor is free to name another.
const INSIST_TIME: Duration = Duration::from_secs(5);
/// Well over the depth of any tree of spectators.
const MAX_REDIRECTS: u32 = 16;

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
    /// Those who have failed us and when, latest first.
    avoided: Vec<(SocketAddr, Time)>,
    insists_until: Time,
    /// Since we were last served.
    redirects: u32,
    redirected_at: Time,
    /// The first of them came before we missed anything.
    is_sent_on: bool,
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
            avoided: Vec::new(),
            insists_until: Time::ZERO,
            redirects: 0,
            redirected_at: now,
            is_sent_on: false,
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
        (self.redirects, self.is_sent_on) = (0, false);
    }

    pub fn was_served_within(&self, io: &Io, duration: Duration) -> bool {
        io.since(self.lost_since) < duration
    }

    pub fn has_candidates(&self) -> bool {
        !self.candidates.is_empty()
    }

    pub fn is_deserted(&self) -> bool {
        self.deserted_at.is_some()
    }

    /// Whether to ask the sponsor to feed us itself, as we will not go where it sends us.
    pub fn insists(&self, io: &Io) -> bool {
        io.now < self.insists_until
    }

    pub fn is_served(&self, io: &Io) -> bool {
        self.served_at.is_some_and(|at| io.since(at) < QUIET + self.client.round_trip)
    }

    /// Whether we have been without a sponsor for longer than finding one takes.
    pub fn is_lost(&self, io: &Io) -> bool {
        // Being sent from one member to the next is no trouble in itself.
        let quiet = if self.is_sent_on { LONG_PATIENCE * 2 } else { QUIET };
        !self.is_served(io) && io.since(self.lost_since) >= quiet
    }

    /// Returns how long our own process has just been stopped, which is not the sponsor's silence.
    pub fn discount_our_own_absence(&mut self, io: &Io) -> Duration {
        let absence = io.since(self.updated_at).saturating_sub(millis(200));
        self.updated_at = io.now;
        let times = [&mut self.trying_since, &mut self.lost_since, &mut self.redirected_at];
        for since in times.into_iter().chain(&mut self.served_at).chain(&mut self.deserted_at) {
            *since = io.now.min(*since + absence);
        }
        absence
    }

    /// Whether it is time to try somebody else.
    pub fn has_failed(&self, io: &mut Io) -> bool {
        // A private address may need a session and a route first.
        let slow = self.served_at.is_none()
            && (self.client.has_answered() || is_private(self.client.address));
        let patience = if slow { LONG_PATIENCE } else { PATIENCE };
        io.reached(
            self.served_at.unwrap_or(self.trying_since) + patience + self.client.round_trip * 2,
        )
    }

    /// Goes where the sponsor sends us, unless that has been no use. Returns whether we went.
    pub fn redirected(&mut self, io: &mut Io, profile: &Profile, address: SocketAddr) -> bool {
        let is_avoided =
            self.avoided.iter().any(|&(it, at)| it == address && io.since(at) < AVOID_TIME);
        if is_avoided || self.redirects >= MAX_REDIRECTS {
            self.insists_until = io.now + INSIST_TIME;
            return false;
        }
        self.is_sent_on = !self.is_lost(io);
        self.client.send(io, &GuestRequest::Bye);
        self.turn_to(io, profile, Some(address));
        (self.redirects, self.redirected_at, self.deserted_at) = (self.redirects + 1, io.now, None);
        true
    }

    /// One that has only fallen silent may be worth going back to, unlike one that lies or is out of reach.
    pub fn give_up_on_sponsor(&mut self, io: &mut Io, profile: &Profile, is_false: bool) {
        // Without whoever sent us there to relay for us, a failure to reach it proves little.
        let was_sent_here = self.redirects > 0 && self.redirected_at >= self.trying_since;
        if is_false || self.served_at.is_none() && was_sent_here {
            self.avoided.insert(0, (self.client.address, io.now));
            self.avoided.truncate(REMEMBERED_ADDRESSES);
        }
        self.turn_to(io, profile, None);
    }

    /// Turns to `address` or, without one, to the next in turn.
    fn turn_to(&mut self, io: &mut Io, profile: &Profile, address: Option<SocketAddr>) {
        if !self.candidates.contains(&self.client.address) {
            self.candidates.push(self.client.address);
        }
        let address = address.unwrap_or(self.candidates[0]);
        self.forget(address);
        self.client = HandshakeClient::new(io.now, address, profile);
        (self.trying_since, self.served_at, self.insists_until) = (io.now, None, Time::ZERO);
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
        let patience = if is_private(self.client.address) { LONG_PATIENCE } else { PATIENCE };
        let lap = LONG_PATIENCE + (patience + millis(200)) * self.candidates.len().min(8) as u32;
        self.deserted_at.is_some_and(|at| io.reached(at + lap))
    }

    pub fn has_searched_for(&self, io: &mut Io, duration: Duration) -> bool {
        io.reached(self.lost_since.max(self.redirected_at) + duration)
    }
}
