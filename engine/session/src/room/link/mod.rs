//! A member's place in the room's traffic: it is the coordinator, or it talks to the coordinator.
//!
//! When that falls silent or says goodbye, each member tries the others in order of seniority, and
//! takes over on coming to itself. Two coordinators that hear of each other compare their ranks, and
//! the loser sends its members to the winner.

mod audience;
mod client;
mod coordinating;
pub mod sandbox;
#[cfg(test)]
mod tests;
mod uplink;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::transport::{RateLimit, may_be_from};
use ticlock_net::{Datagram, Time, translate_address};

use super::command::Command;
use super::coordinator::Coordinator;
use super::state::{Member, MemberId, OWN_ADDRESS, RoomState, derive};
use super::wire::{Body, Packet, Request, RoomKey, Update};
use audience::Audience;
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
    /// Whom we called first.
    entrance: Option<SocketAddr>,
    role: Role,
    audience: Audience,
    /// The latest from the coordinator, or as ours last sent it.
    state: Option<RoomState>,
    connections: u32,
    /// Two coordinators who each think that they should go on would answer each other for ever.
    probes: RateLimit<8, 250>,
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
            entrance: (address != OWN_ADDRESS).then_some(address),
            role,
            audience: Audience::default(),
            state: None,
            connections: 1,
            probes: RateLimit::default(),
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

    /// Who passes us the room's news, if we are not a member.
    pub fn listens_to(&self) -> Option<SocketAddr> {
        let Role::Following(uplink) = &self.role else { return None };
        uplink.is_listener.then_some(uplink.address)
    }

    /// The next thing to act on.
    pub fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front().inspect(|update| self.audience.pass_on(update))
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
            Role::Following(uplink) if !uplink.is_listener => uplink.channel.send(&request),
            Role::Following(_) => match request {
                Request::Command(Command::WantToPlay(true)) => {
                    self.me.wants_to_play = true;
                    self.try_next_candidate(now);
                }
                Request::Command(_) => self.updates.push_back(Update::Notice(
                    "The room has so many spectators that you can only listen, or ask to play."
                        .into(),
                )),
                _ => {}
            },
        }
    }

    pub fn say_goodbye(&mut self) {
        let mut addresses = match &self.role {
            Role::Coordinating(it) => it.clients.addresses(),
            Role::Following(uplink) => vec![uplink.address],
        };
        addresses.extend(self.audience.listeners().addresses());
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
        if self.is_forged(from, source) {
            return;
        }
        self.discount_our_own_absence(now);
        if let Body::Goodbye = body {
            self.audience.part(from);
        }
        if let Some(challenge) = self.challenge((from, source), &body) {
            return self.send(source, challenge);
        }
        match (body, &self.role) {
            (Body::Listen { connection, segment, .. }, _) => {
                let answer = self.audience.receive(now, (from, source), connection, segment);
                answer.into_iter().for_each(|body| self.send(source, body));
            }
            (body, Role::Coordinating(_)) => self.receive_as_coordinator(now, (from, source), body),
            (body, Role::Following(_)) => self.receive_as_member(now, (from, source), body),
        }
    }

    /// In a private room an id belongs to the address that first used it.
    fn is_forged(&self, from: MemberId, source: SocketAddr) -> bool {
        let member = self.state.as_ref().and_then(|state| state.member(from));
        member.is_some_and(|member| !may_be_from(source, member.address))
            || self.audience.listeners().is_taken(from, source)
            || matches!(&self.role, Role::Coordinating(it) if it.clients.is_taken(from, source))
    }

    /// The cookie to return, if `body` would have us keep something for an address that is not proved.
    fn challenge(&self, sender: (MemberId, SocketAddr), body: &Body) -> Option<Body> {
        let (connection, cookie, known) = match (body, &self.role) {
            (&Body::Listen { connection, cookie, .. }, _) => {
                (connection, cookie, self.audience.listeners())
            }
            (&Body::ToCoordinator { connection, cookie, .. }, Role::Coordinating(it)) => {
                (connection, cookie, &it.clients)
            }
            _ => return None,
        };
        let expected = derive(&(self.secret, sender));
        (cookie != Some(expected) && !known.is_at(sender.0, sender.1))
            .then_some(Body::Cookie { connection, cookie: expected })
    }

    fn receive_as_coordinator(
        &mut self,
        now: Time,
        (from, source): (MemberId, SocketAddr),
        body: Body,
    ) {
        let Role::Coordinating(it) = &mut self.role else { return };
        match body {
            Body::ToCoordinator { connection, segment, .. } => {
                let answer = it.receive(now, (from, source), connection, segment);
                answer.into_iter().for_each(|body| self.send(source, body));
            }
            Body::Probe(theirs) => match it.gives_way(&self.me, from, theirs) {
                Some(true) => {
                    let clients = it.clients.addresses();
                    clients.into_iter().for_each(|to| self.send(to, Body::Redirect(from, source)));
                    self.follow(now, (Some(from), source));
                }
                Some(false) if self.probes.take(now) => {
                    let rank = it.rank(&self.me);
                    self.send(source, Body::Probe(rank));
                }
                _ => {}
            },
            Body::Redirect(id, address) if id != self.me.id => {
                let rank = it.rank(&self.me);
                self.send(translate_address(address, source), Body::Probe(rank));
            }
            Body::Goodbye => it.part(from, source),
            _ => {}
        }
    }

    fn receive_as_member(&mut self, now: Time, (from, source): (MemberId, SocketAddr), body: Body) {
        let Role::Following(uplink) = &mut self.role else { return };
        let is_from_uplink = uplink.id.is_none_or(|id| id == from);
        if !may_be_from(source, uplink.address)
            && !matches!(body, Body::ToCoordinator { .. } | Body::Probe(_))
        {
            return;
        }
        match body {
            Body::ToMember { connection, segment } if connection == uplink.connection => {
                (uplink.id, uplink.heard_at, uplink.has_answered) = (Some(from), now, true);
                uplink.failed.clear();
                uplink.cookie = None;
                let update = uplink.channel.receive::<Update>(now, segment);
                // Only the coordinator can put anybody out.
                let mut update =
                    update.filter(|it| !(uplink.is_listener && matches!(it, Update::Kicked)));
                update.iter_mut().for_each(|update| update.adopt_from(uplink.address));
                if let Some(Update::State(state)) = &update {
                    self.state = Some((**state).clone());
                }
                self.updates.extend(update);
            }
            Body::Cookie { connection, cookie }
                if connection == uplink.connection && Some(cookie) != uplink.cookie =>
            {
                uplink.cookie = Some(cookie);
                uplink.channel.hurry();
            }
            Body::Reset { connection }
                if connection == uplink.connection && uplink.has_answered =>
            {
                let (same, is_listener) = ((uplink.id, uplink.address), uplink.is_listener);
                self.connect(now, same, is_listener);
            }
            Body::Overflow(id, address)
                if is_from_uplink && !uplink.has_answered && id != self.me.id =>
            {
                self.connect(now, (Some(id), translate_address(address, source)), true);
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
                // Whoever a listener names will know, or name another who does.
                let redirect =
                    uplink.id.filter(|&id| id != from).map(|id| Body::Redirect(id, uplink.address));
                redirect.into_iter().for_each(|body| self.send(source, body));
            }
            _ => {}
        }
    }

    fn follow(&mut self, now: Time, target: (Option<MemberId>, SocketAddr)) {
        self.connect(now, target, false);
    }

    fn connect(&mut self, now: Time, target: (Option<MemberId>, SocketAddr), is_listener: bool) {
        self.connections += 1;
        // What we last asked for, which the next coordinator may not have heard.
        if let Some(known) = self.state.as_ref().and_then(|state| state.member(self.me.id)) {
            (self.me.wants_to_play, self.me.team) = (known.wants_to_play, known.team);
        }
        let mut uplink = Uplink::new(now, target, self.connections, &self.me);
        uplink.is_listener = is_listener;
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
            // A listener asks the members in turn. A newcomer knows only whom it called first.
            let mut members = self.state.iter().flat_map(|state| &state.members);
            let next = members.find(|it| !it.is_away && !uplink.failed.contains(&it.id));
            let first = self.entrance.filter(|_| uplink.is_listener || uplink.id.is_some());
            match next.map(|it| (Some(it.id), it.address)) {
                Some(next) => self.follow(now, next),
                None => {
                    (uplink.failed, uplink.heard_at) = (Vec::new(), now);
                    first.into_iter().for_each(|address| self.follow(now, (None, address)));
                }
            }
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
        // With none left as sent, the next update passes the new state on.
        let Some(mut state) = self.state.take() else { return };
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
                let packets = it.poll(now, &self.me);
                (packets, it.wake_at(now))
            }
        };
        let passed_on = self.audience.poll(now, self.state.as_ref());
        packets.into_iter().chain(passed_on).for_each(|(to, body)| self.send(to, body));
        self.audience.listeners().wake_by(wake_at)
    }
}
