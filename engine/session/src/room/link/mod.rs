//! A member's place in the room's traffic: it is the coordinator, or it talks to the coordinator.
//!
//! When that falls silent or says goodbye, each member tries the others in order of seniority, and
//! takes over on coming to itself. Two coordinators that hear of each other compare their claims, and
//! the loser sends its members to the winner.

mod coordinating;
#[cfg(test)]
mod tests;
mod uplink;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::{Datagram, Time, translate_address};

use super::coordinator::Coordinator;
use super::state::{Member, MemberId, OWN_ADDRESS, RoomState, derive};
use super::wire::{Body, Packet, Request, RoomKey, Update};
use coordinating::Coordinating;
use uplink::Uplink;

const AWAY_AFTER: Duration = Duration::from_secs(3);
/// A longer gap between two calls means that our own process was stopped.
const STOPPED: Duration = Duration::from_secs(1);
const GOODBYES: usize = 3;

pub struct RoomLink {
    key: RoomKey,
    /// As we would introduce ourselves now.
    me: Member,
    secret: u64,
    role: Role,
    /// The latest from the coordinator, or as ours last sent it.
    state: Option<RoomState>,
    connections: u32,
    updated_at: Time,
    updates: VecDeque<Update>,
    datagrams: VecDeque<Datagram>,
}

enum Role {
    Coordinating(Box<Coordinating>),
    Following(Box<Uplink>),
}

impl RoomLink {
    /// Opens a room, with `me` as its only member.
    pub fn open(now: Time, key: RoomKey, me: Member, secret: u64, state: RoomState) -> Self {
        let mut link = Self::join(now, key, me, secret, OWN_ADDRESS);
        link.state = Some(state);
        link.take_over(now, &[]);
        link
    }

    /// Joins the room of the member at `address`.
    pub fn join(now: Time, key: RoomKey, me: Member, secret: u64, address: SocketAddr) -> Self {
        let role = Role::Following(Uplink::new(now, (None, address), 1, &me));
        let (updates, datagrams) = (VecDeque::new(), VecDeque::new());
        Self {
            key,
            me,
            secret,
            role,
            state: None,
            connections: 1,
            updated_at: now,
            updates,
            datagrams,
        }
    }

    pub fn key(&self) -> RoomKey {
        self.key
    }

    /// Whether the coordinator has had every request.
    pub fn is_all_heard(&self) -> bool {
        match &self.role {
            Role::Coordinating(_) => true,
            Role::Following(uplink) => uplink.channel.is_idle(),
        }
    }

    /// The next thing to act on.
    pub fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front()
    }

    pub fn next_datagram(&mut self) -> Option<Datagram> {
        self.datagrams.pop_front()
    }

    pub fn request(&mut self, now: Time, request: Request) {
        if let Request::Report(part) = request {
            self.me.part = part;
        }
        match &mut self.role {
            Role::Coordinating(it) => it.rules.handle(now, self.me.id, request),
            Role::Following(uplink) => uplink.channel.send(&request),
        }
    }

    pub fn say_goodbye(&mut self) {
        let addresses = match &self.role {
            Role::Coordinating(it) => it.addresses(),
            Role::Following(uplink) => vec![uplink.address],
        };
        addresses.repeat(GOODBYES).into_iter().for_each(|to| self.send(to, Body::Goodbye));
    }

    fn send(&mut self, to: SocketAddr, body: Body) {
        let bytes = self.key.seal(&Packet { from: self.me.id, body });
        self.datagrams.push_back(Datagram { to, bytes });
    }

    pub fn receive(&mut self, now: Time, source: SocketAddr, datagram: &[u8]) {
        let Some(Packet { from, body }) =
            self.key.open(datagram).filter(|it| it.from != self.me.id)
        else {
            return;
        };
        self.discount_our_own_absence(now);
        match self.role {
            Role::Coordinating(_) => self.receive_as_coordinator(now, (from, source), body),
            Role::Following(_) => self.receive_as_member(now, (from, source), body),
        }
    }

    fn receive_as_coordinator(
        &mut self,
        now: Time,
        (from, source): (MemberId, SocketAddr),
        body: Body,
    ) {
        let Role::Coordinating(it) = &mut self.role else { return };
        match body {
            Body::ToCoordinator { connection, cookie, segment } => {
                let expected = derive(&(self.secret, from, source));
                if cookie != expected {
                    self.send(source, Body::Cookie { connection, cookie: expected });
                } else if !it.receive(now, (from, source), connection, segment) {
                    self.send(source, Body::Reset { connection });
                }
            }
            Body::Probe(theirs) => {
                let ours = it.claim(self.me.id);
                if theirs < ours {
                    return self.send(source, Body::Probe(ours));
                }
                let clients = it.addresses();
                clients.into_iter().for_each(|to| self.send(to, Body::Redirect(from, source)));
                self.follow(now, (Some(from), source));
            }
            Body::Redirect(id, address) if id != self.me.id => {
                let claim = it.claim(self.me.id);
                self.send(translate_address(address, source), Body::Probe(claim));
            }
            Body::Goodbye => it.part(from),
            _ => {}
        }
    }

    fn receive_as_member(&mut self, now: Time, (from, source): (MemberId, SocketAddr), body: Body) {
        let Role::Following(uplink) = &mut self.role else { return };
        let is_from_uplink = uplink.id.is_none_or(|id| id == from);
        match body {
            Body::ToMember { connection, segment } if connection == uplink.connection => {
                (uplink.id, uplink.heard_at, uplink.has_answered) = (Some(from), now, true);
                uplink.failed.clear();
                let mut update = uplink.channel.receive::<Update>(segment);
                update.iter_mut().for_each(|update| update.adopt_from(uplink.address));
                if let Some(Update::State(state)) = &update {
                    self.state = Some((**state).clone());
                }
                self.updates.extend(update);
            }
            Body::Cookie { connection, cookie }
                if connection == uplink.connection && cookie != uplink.cookie =>
            {
                uplink.cookie = cookie;
                uplink.channel.hurry();
            }
            Body::Reset { connection }
                if connection == uplink.connection && uplink.has_answered =>
            {
                let same = (uplink.id, uplink.address);
                self.follow(now, same);
            }
            Body::Redirect(id, address)
                if is_from_uplink && id != self.me.id && !uplink.failed.contains(&id) =>
            {
                self.follow(now, (Some(id), translate_address(address, source)));
            }
            Body::Goodbye if uplink.id == Some(from) => {
                if let Some(state) = &mut self.state {
                    state.members.retain(|member| member.id != from);
                    state.bots.retain(|bot| bot.owner != from);
                }
                self.try_next_candidate(now);
            }
            Body::ToCoordinator { .. } | Body::Probe(_)
                if uplink.has_answered && now < uplink.heard_at + AWAY_AFTER / 2 =>
            {
                let redirect =
                    uplink.id.filter(|&id| id != from).map(|id| Body::Redirect(id, uplink.address));
                redirect.into_iter().for_each(|body| self.send(source, body));
            }
            _ => {}
        }
    }

    fn follow(&mut self, now: Time, target: (Option<MemberId>, SocketAddr)) {
        self.connections += 1;
        // What we last asked for, which the next coordinator may not have heard.
        if let Some(known) = self.state.as_ref().and_then(|state| state.member(self.me.id)) {
            (self.me.wants_to_play, self.me.team) = (known.wants_to_play, known.team);
        }
        let mut uplink = Uplink::new(now, target, self.connections, &self.me);
        if let Role::Following(old) = &mut self.role {
            uplink.failed = std::mem::take(&mut old.failed);
            old.unanswered().for_each(|request| uplink.channel.send(&request));
        }
        self.role = Role::Following(uplink);
    }

    fn try_next_candidate(&mut self, now: Time) {
        let Role::Following(uplink) = &mut self.role else { return };
        uplink.failed.extend(uplink.id);
        let Some(state) = self.state.as_ref().filter(|state| state.member(self.me.id).is_some())
        else {
            // A newcomer knows only whom it called first, or whom that named.
            uplink.failed.clear();
            uplink.heard_at = now;
            return;
        };
        let mut candidates = state.members.iter().filter(|it| it.id == self.me.id || !it.is_away);
        match candidates.find(|it| !uplink.failed.contains(&it.id)).filter(|it| it.id != self.me.id)
        {
            Some(next) => self.follow(now, (Some(next.id), next.address)),
            None => {
                let failed = std::mem::take(&mut uplink.failed);
                self.take_over(now, &failed);
            }
        }
    }

    fn take_over(&mut self, now: Time, failed: &[MemberId]) {
        let Some(mut state) = self.state.clone() else { return };
        for member in &mut state.members {
            member.is_away |= failed.contains(&member.id);
        }
        let mut rules = Coordinator::new(now, self.me.id, state);
        rules.handle(now, self.me.id, Request::Join(self.me.clone()));
        if let Role::Following(old) = &self.role {
            old.unanswered().for_each(|request| rules.handle(now, self.me.id, request));
        }
        self.role = Role::Coordinating(Coordinating::new(now, rules));
    }

    fn discount_our_own_absence(&mut self, now: Time) {
        let was_stopped = now > std::mem::replace(&mut self.updated_at, now) + STOPPED;
        match &mut self.role {
            Role::Following(uplink) if was_stopped => uplink.heard_at = now,
            Role::Coordinating(it) if was_stopped => it.since = now,
            _ => {}
        }
    }

    /// Runs the timers. Returns when to be called again.
    pub fn update(&mut self, now: Time) -> Time {
        self.discount_our_own_absence(now);
        if let Role::Following(uplink) = &self.role
            && now >= uplink.gives_up_at()
        {
            self.try_next_candidate(now);
        }
        let (packets, wake_at) = match &mut self.role {
            Role::Following(uplink) => {
                (uplink.poll(now), uplink.channel.wake_at().min(uplink.gives_up_at()))
            }
            Role::Coordinating(it) => {
                it.update(now, self.me.id, &mut self.state, &mut self.updates);
                let packets = it.poll(now, self.me.id);
                (packets, it.wake_at(now))
            }
        };
        packets.into_iter().for_each(|(to, body)| self.send(to, body));
        wake_at
    }
}
