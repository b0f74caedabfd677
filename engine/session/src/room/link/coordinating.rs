//! The coordinator's connections to the other members.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::Time;

use super::AWAY_AFTER;
use crate::room::channel::{Channel, Segment};
use crate::room::coordinator::Coordinator;
use crate::room::state::{MAX_MEMBERS, Member, MemberId, RoomState};
use crate::room::wire::{Body, Claim, Request, Update};

const PROBE_PERIOD: Duration = Duration::from_secs(1);
/// The coordinator's rules run at least this often.
const TICK: Duration = Duration::from_millis(250);

pub struct Coordinating {
    pub rules: Coordinator,
    clients: Vec<Client>,
    /// When it began, or last woke. Nobody has had a chance to be heard before that.
    pub since: Time,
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

impl Coordinating {
    pub fn new(now: Time, rules: Coordinator) -> Box<Self> {
        Box::new(Self { rules, clients: Vec::new(), since: now, probe_at: now })
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.clients.iter().map(|client| client.address).collect()
    }

    /// A member has said goodbye.
    pub fn part(&mut self, id: MemberId) {
        self.clients.retain(|client| client.id != id);
        self.rules.part(id);
    }

    pub fn wake_at(&self, now: Time) -> Time {
        self.clients.iter().map(|client| client.channel.wake_at()).fold(now + TICK, Time::min)
    }

    pub fn claim(&self, me: MemberId) -> Claim {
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
    pub fn receive(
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
    pub fn update(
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

    pub fn poll(&mut self, now: Time, me: MemberId) -> Vec<(SocketAddr, Body)> {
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
