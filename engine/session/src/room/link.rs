//! A member's place in the room's traffic: it is the coordinator, or it talks to the coordinator.
//!
//! When that falls silent or says goodbye, each member tries the others in order of seniority, and
//! takes over on coming to itself. Two coordinators that hear of each other compare their claims, and
//! the loser sends its members to the winner.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use ticlock_net::{Datagram, Time, translate_address};

use super::channel::{Channel, Segment};
use super::coordinator::Coordinator;
use super::state::{MAX_MEMBERS, Member, MemberId, RoomState, derive};
use super::wire::{Body, Claim, Packet, Request, RoomKey, Update};

/// How a member writes its own address, which it cannot know.
pub const OWN_ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
const AWAY_AFTER: Duration = Duration::from_secs(3);
const COORDINATOR_TIMEOUT: Duration = Duration::from_secs(4);
/// How long each candidate for its place is tried.
const CANDIDATE_TIME: Duration = Duration::from_secs(2);
const PROBE_PERIOD: Duration = Duration::from_secs(1);
/// The coordinator's rules run at least this often.
const TICK: Duration = Duration::from_millis(250);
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

struct Coordinating {
    rules: Coordinator,
    clients: Vec<Client>,
    /// When it began, or last woke. Nobody has had a chance to be heard before that.
    since: Time,
    probe_at: Time,
}

struct Client {
    id: MemberId,
    address: SocketAddr,
    connection: u32,
    channel: Channel,
    heard_at: Time,
    has_state: bool,
}

struct Uplink {
    /// Not known of the first that a newcomer calls.
    id: Option<MemberId>,
    address: SocketAddr,
    connection: u32,
    cookie: u64,
    channel: Channel,
    /// When it was last heard or, until then, when it was first called.
    heard_at: Time,
    has_answered: bool,
    /// Those who have been tried in vain since a coordinator was last heard.
    failed: Vec<MemberId>,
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
            Role::Coordinating(it) => {
                Vec::from_iter(it.clients.iter().map(|client| client.address))
            }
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
                let clients = Vec::from_iter(it.clients.iter().map(|client| client.address));
                clients.into_iter().for_each(|to| self.send(to, Body::Redirect(from, source)));
                self.follow(now, (Some(from), source));
            }
            Body::Redirect(id, address) if id != self.me.id => {
                let claim = it.claim(self.me.id);
                self.send(translate_address(address, source), Body::Probe(claim));
            }
            Body::Goodbye => {
                it.clients.retain(|client| client.id != from);
                it.rules.part(from);
            }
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
                let mut update = uplink.channel.receive(segment);
                if let Some(Update::State(state)) = &mut update {
                    state.adopt_from(uplink.address);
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
        let coordinating = Coordinating { rules, clients: Vec::new(), since: now, probe_at: now };
        self.role = Role::Coordinating(Box::new(coordinating));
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
                (
                    packets,
                    it.clients.iter().map(|it| it.channel.wake_at()).fold(now + TICK, Time::min),
                )
            }
        };
        packets.into_iter().for_each(|(to, body)| self.send(to, body));
        wake_at
    }
}

impl Uplink {
    fn new(
        now: Time,
        (id, address): (Option<MemberId>, SocketAddr),
        connection: u32,
        me: &Member,
    ) -> Box<Self> {
        let mut channel = Channel::default();
        channel.send(&Request::Join(me.clone()));
        let failed = Vec::new();
        Box::new(Self {
            id,
            address,
            connection,
            cookie: 0,
            channel,
            heard_at: now,
            has_answered: false,
            failed,
        })
    }

    /// What to tell the next coordinator, since this one may not have heard it.
    fn unanswered(&self) -> impl Iterator<Item = Request> {
        self.channel.unacknowledged().filter(|request| !matches!(request, Request::Join(_)))
    }

    fn gives_up_at(&self) -> Time {
        self.heard_at + if self.has_answered { COORDINATOR_TIMEOUT } else { CANDIDATE_TIME }
    }

    fn poll(&mut self, now: Time) -> Vec<(SocketAddr, Body)> {
        let Self { address, connection, cookie, .. } = *self;
        let packet = |segment| (address, Body::ToCoordinator { connection, cookie, segment });
        self.channel.poll(now).into_iter().map(packet).collect()
    }
}

impl Coordinating {
    fn claim(&self, me: MemberId) -> Claim {
        let state = &self.rules.state;
        let place = state.members.iter().position(|member| member.id == me).unwrap_or(MAX_MEMBERS);
        Claim {
            is_server: state.member(me).is_some_and(|me| me.is_server),
            people: self.clients.len() as u8,
            progress: state.progress,
            seniority: (MAX_MEMBERS - place) as u8,
            id: me,
        }
    }

    /// Returns whether the connection is known, or may be opening.
    fn receive(
        &mut self,
        now: Time,
        (id, address): (MemberId, SocketAddr),
        connection: u32,
        segment: Segment,
    ) -> bool {
        self.clients.retain(|client| client.id != id || client.connection >= connection);
        if self.clients.iter().all(|client| client.id != id) {
            if !segment.is_opening() || self.clients.len() >= 2 * MAX_MEMBERS {
                return false;
            }
            let channel = Channel::default();
            self.clients.push(Client {
                id,
                address,
                connection,
                channel,
                heard_at: now,
                has_state: false,
            });
        }
        let is_current = |client: &&mut Client| (client.id, client.connection) == (id, connection);
        let Some(client) = self.clients.iter_mut().find(is_current) else { return true };
        (client.address, client.heard_at) = (address, now);
        self.rules.state.member_mut(id).into_iter().for_each(|member| member.address = address);
        match client.channel.receive(segment) {
            Some(Request::Join(member)) => {
                self.rules.handle(now, id, Request::Join(Member { address, ..member }))
            }
            Some(request) => self.rules.handle(now, id, request),
            None => {}
        }
        true
    }

    /// Runs the rules, and queues what comes of them for the members and, in `own`, for ourselves.
    fn update(
        &mut self,
        now: Time,
        me: MemberId,
        sent: &mut Option<RoomState>,
        own: &mut VecDeque<Update>,
    ) {
        self.clients.retain(|client| now < client.heard_at + AWAY_AFTER);
        let others =
            Vec::from_iter(self.rules.state.members.iter().map(|it| it.id).filter(|&id| id != me));
        for id in others {
            let is_heard = self.clients.iter().any(|client| client.id == id);
            if is_heard || now >= self.since + AWAY_AFTER {
                self.rules.set_away(id, !is_heard);
            }
        }
        self.rules.update(now);

        let state = &self.rules.state;
        if sent.as_ref() != Some(state) {
            *sent = Some(state.clone());
            own.push_back(Update::State(Box::new(state.clone())));
            self.clients.iter_mut().for_each(|client| client.has_state = false);
        }
        // States that pile up behind a slow link are worth nothing, so only the newest is sent.
        for client in self.clients.iter_mut().filter(|it| !it.has_state && it.channel.is_idle()) {
            client.channel.send(&Update::State(Box::new(state.clone())));
            client.has_state = true;
        }
        for (to, update) in self.rules.outbox.drain(..) {
            let is_for = |id: MemberId| to.map_or(state.member(id).is_some(), |to| to == id);
            self.clients
                .iter_mut()
                .filter(|it| is_for(it.id))
                .for_each(|it| it.channel.send(&update));
            own.extend(is_for(me).then_some(update));
        }
    }

    fn poll(&mut self, now: Time, me: MemberId) -> Vec<(SocketAddr, Body)> {
        let mut packets = Vec::new();
        for &mut Client { address, connection, ref mut channel, .. } in &mut self.clients {
            let packet = |segment| (address, Body::ToMember { connection, segment });
            packets.extend(channel.poll(now).into_iter().map(packet));
        }
        if now >= self.probe_at {
            self.probe_at = now + PROBE_PERIOD;
            let lost = self.rules.state.members.iter().filter(|member| member.is_away);
            packets.extend(lost.map(|member| (member.address, Body::Probe(self.claim(me)))));
        }
        packets
    }
}
