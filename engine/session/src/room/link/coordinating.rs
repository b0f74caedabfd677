//! The coordinator's connections to the other members.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use ticlock_net::Time;
use ticlock_net::transport::is_private;

use super::AWAY_AFTER;
use super::client::Clients;
use crate::room::channel::Segment;
use crate::room::coordinator::Coordinator;
use crate::room::state::{MAX_MEMBERS, Member, MemberId, RoomState};
use crate::room::wire::{Body, Rank, Request, Update};

const PROBE_PERIOD: Duration = Duration::from_secs(1);
/// The coordinator's rules run at least this often.
const TICK: Duration = Duration::from_millis(250);
/// How many who only watch may be members, when each costs a player's link and when a server's.
const SPECTATORS_OF_A_PLAYER: usize = 8;
const SPECTATORS_OF_A_SERVER: usize = 48;

pub struct Coordinating {
    pub rules: Coordinator,
    pub clients: Clients,
    /// When it began, or last woke. Nobody has had a chance to be heard before that.
    pub since: Time,
    probe_at: Time,
    /// How many spectators have been sent on.
    overflow: usize,
    /// A goodbye can overtake its sender's first request.
    parted: VecDeque<(MemberId, SocketAddr)>,
}

impl Coordinating {
    pub fn new(now: Time, rules: Coordinator) -> Box<Self> {
        Box::new(Self {
            rules,
            clients: Clients::default(),
            since: now,
            probe_at: now,
            overflow: 0,
            parted: VecDeque::new(),
        })
    }

    /// A member has said goodbye.
    pub fn part(&mut self, id: MemberId, address: SocketAddr) {
        self.parted.push_front((id, address));
        self.parted.truncate(MAX_MEMBERS);
        self.clients.remove(id);
        self.rules.part(id);
    }

    pub fn wake_at(&self, now: Time) -> Time {
        self.clients.wake_by(now + TICK)
    }

    fn place(&self, id: MemberId) -> usize {
        self.rules.state.members.iter().position(|member| member.id == id).unwrap_or(MAX_MEMBERS)
    }

    pub fn rank(&self, me: &Member) -> Rank {
        let others = self
            .clients
            .iter()
            .filter(|it| !is_private(me.address) || it.address.ip() != me.address.ip());
        Rank {
            is_server: me.is_server,
            people: others.count() as u8,
            progress: self.rules.state.progress,
            seniority: (MAX_MEMBERS - self.place(me.id)) as u8,
            id: me.id,
        }
    }

    /// Whether to give way to another coordinator, or `None` if neither will. In a private room a
    /// rank may be a lie, so of two who both have members the senior goes on.
    pub fn gives_way(&self, me: &Member, rival: MemberId, theirs: Rank) -> Option<bool> {
        let ours = self.rank(me);
        if is_private(me.address) && ours.people > 0 && theirs.people > 0 {
            let place = self.place(rival);
            return (place < MAX_MEMBERS).then_some(place < self.place(me.id));
        }
        Some(theirs > ours)
    }

    /// Returns what to answer, if the segment is not taken.
    pub fn receive(
        &mut self,
        now: Time,
        (id, address): (MemberId, SocketAddr),
        connection: u32,
        segment: Segment,
    ) -> Option<Body> {
        if self.parted.contains(&(id, address)) {
            return None;
        }
        let Ok(request) = self.clients.receive(now, (id, address), connection, segment) else {
            return Some(Body::Reset { connection });
        };
        if self.clients.is_at(id, address) {
            self.rules.state.member_mut(id).into_iter().for_each(|member| member.address = address);
        }
        match request? {
            Request::Join(member) => {
                if let Some(elsewhere) = self.overflow(id, &member) {
                    self.clients.remove(id);
                    return Some(elsewhere);
                }
                self.rules.handle(now, id, Request::Join(Member { address, ..member }))
            }
            request => self.rules.handle(now, id, request),
        }
        None
    }

    /// Whom a newcomer should listen to, if it is one spectator too many.
    fn overflow(&mut self, id: MemberId, new: &Member) -> Option<Body> {
        let state = &self.rules.state;
        let most = if state.has_server() { SPECTATORS_OF_A_SERVER } else { SPECTATORS_OF_A_PLAYER };
        let spectators = Vec::from_iter(state.people().filter(|it| !it.wants_to_play));
        if new.wants_to_play
            || new.is_server
            || state.member(id).is_some()
            || spectators.len() < most
        {
            return None;
        }
        self.overflow += 1;
        let parent = spectators[self.overflow % spectators.len()];
        Some(Body::Overflow(parent.id, parent.address))
    }

    /// Runs the rules, and queues what comes of them for the members and, in `own`, for ourselves.
    pub fn update(
        &mut self,
        now: Time,
        me: MemberId,
        sent: &mut Option<RoomState>,
        own: &mut VecDeque<Update>,
    ) {
        self.clients.forget_those_silent(now, AWAY_AFTER);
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
            self.clients.state_changed();
        }
        self.clients.send_state(state);
        for (to, update) in self.rules.outbox.drain(..) {
            let is_for = |id: MemberId| to.map_or(state.member(id).is_some(), |to| to == id);
            self.clients.send(&update, is_for);
            own.extend(is_for(me).then_some(update));
        }
    }

    pub fn poll(&mut self, now: Time, me: &Member) -> Vec<(SocketAddr, Body)> {
        let mut packets = self.clients.poll(now);
        if now >= self.probe_at {
            self.probe_at = now + PROBE_PERIOD;
            let lost = self.rules.state.members.iter().filter(|member| member.is_away);
            packets.extend(lost.map(|member| (member.address, Body::Probe(self.rank(me)))));
        }
        packets
    }
}
