//! Getting a datagram to a private address: finding the member, choosing a route, and relaying.
//!
//! A member that we have never met is reached through those that we have, since one of them named it.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;

use super::candidates;
use super::handshake::{Established, Initiator};
use super::keys::Keys;
use super::node::Node;
use super::paths::Route;
use crate::MAX_DATAGRAM_BYTES;
use crate::address::{is_local, is_private};
use crate::invitation::Secret;
use crate::io::{Backoff, Io};
use crate::key::Key;
use crate::time::millis;
use crate::wire::frame::{FRAME_MARK, Frame};

const MAX_NODES: usize = 1024;
/// A key is shared by a machine's programs and bots.
const MAX_NODES_BY_KEY: usize = 64;
/// How many relays are tried at a time: at first, and for a member who has long been sought.
const RELAYS_TRIED: usize = 8;
const RELAYS_TRIED_LATER: usize = 2;
/// Often enough for the sessions and for any NAT.
const KEEP_ALIVE: Duration = Duration::from_secs(6);
/// Beyond this many neighbours, newcomers are an audience, and need not all know each other.
const MAX_INTRODUCTIONS: usize = 12;
/// A datagram that reaches a NAT before the punch can spoil it, so a relay gets this long first.
const RELAY_HEAD_START: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Router {
    pub own_addresses: Vec<SocketAddr>,
    pub kept: Vec<SocketAddr>,
    nodes: BTreeMap<SocketAddr, Node>,
    /// Moves on with each choice of relays, so that all get a turn.
    relay_turn: usize,
}

impl Router {
    pub fn route_to(&self, member: SocketAddr) -> Option<Route> {
        self.nodes.get(&member)?.paths.current()
    }

    /// Makes room by forgetting a member who has no session, and fails if there is none.
    fn node(&mut self, io: &Io, address: SocketAddr) -> Option<&mut Node> {
        if !self.nodes.contains_key(&address) {
            let same_key = |other: &SocketAddr| other.ip() == address.ip();
            let key_is_full =
                self.nodes.keys().filter(|it| same_key(it)).count() >= MAX_NODES_BY_KEY;
            if key_is_full || self.nodes.len() >= MAX_NODES {
                let spare = self.nodes.iter().filter(|(other, node)| {
                    (same_key(other) || !key_is_full)
                        && (!node.has_session() || !node.is_wanted(io) && key_is_full)
                });
                let (&oldest, _) = spare.min_by_key(|(_, node)| node.last_used())?;
                self.nodes.remove(&oldest);
            }
        }
        Some(self.nodes.entry(address).or_default())
    }

    /// Notes addresses at which `member` may be.
    pub fn learn(
        &mut self,
        io: &Io,
        member: SocketAddr,
        addresses: impl Iterator<Item = SocketAddr>,
    ) {
        if let Some(node) = self.node(io, member) {
            addresses.for_each(|address| node.paths.add(Route::Direct(address)));
        }
    }

    pub fn add_session(&mut self, io: &mut Io, new: Established, route: Route) {
        if let Some(node) = self.node(io, new.address) {
            node.add_session(io, new.session, toward(new.address, route));
        }
    }

    pub fn receive_response(
        &mut self,
        io: &mut Io,
        keys: &Keys,
        route: Route,
        nonce: Key,
        message: &[u8],
    ) {
        let mut slots = self.nodes.values_mut().map(|node| &mut node.initiator);
        let slot = slots.find(|slot| slot.as_ref().is_some_and(|it| it.nonce == nonce));
        if let Some((established, _)) = slot.and_then(|slot| Initiator::finish(slot, keys, message))
        {
            self.add_session(io, established, route);
        }
    }

    /// Sends a datagram of the match or the room.
    pub fn send(&mut self, io: &mut Io, to: SocketAddr, datagram: Vec<u8>) {
        let Some(node) = self.node(io, to) else { return };
        node.want(io);
        match node.paths.current() {
            Some(route) => {
                node.paths.sent(io);
                self.send_by(io, to, route, &datagram);
            }
            None => node.hold(datagram),
        }
    }

    fn send_by(&mut self, io: &mut Io, to: SocketAddr, route: Route, plaintext: &[u8]) {
        let datagrams = self.nodes.get_mut(&to).map(|node| node.encrypt(plaintext));
        datagrams.into_iter().flatten().for_each(|datagram| self.transmit(io, route, datagram));
    }

    /// Sends a datagram as it is.
    pub fn transmit(&mut self, io: &mut Io, route: Route, datagram: Vec<u8>) {
        match route {
            Route::Direct(_) if datagram.len() > MAX_DATAGRAM_BYTES => {}
            Route::Direct(address) => io.send(address, datagram),
            Route::Relayed { relay, to } => {
                self.send_directly(io, relay, Frame::Forward { to, datagram })
            }
        }
    }

    /// Both legs of a relayed route are direct, so no datagram goes round in circles.
    fn send_directly(&mut self, io: &mut Io, to: SocketAddr, frame: Frame) {
        if self.route_to(to).and_then(Route::direct).is_some() {
            self.send(io, to, frame.encode());
        }
    }

    /// Finds whose session a datagram is of, trying first whoever is known to use its route.
    pub fn decrypt(
        &mut self,
        io: &Io,
        route: Route,
        datagram: &[u8],
    ) -> Option<(SocketAddr, Vec<u8>)> {
        if let Route::Relayed { to: from, .. } = route {
            return Some((from, self.nodes.get_mut(&from)?.decrypt(io, datagram)?));
        }
        [true, false].into_iter().find_map(|is_usual| {
            let mut nodes = self
                .nodes
                .iter_mut()
                .filter(|(_, it)| (it.paths.current() == Some(route)) == is_usual);
            nodes.find_map(|(&from, node)| Some((from, node.decrypt(io, datagram)?)))
        })
    }

    /// Acts on what `from` has sent by `route`. Returns a datagram that it holds: one of its own as
    /// if it came directly from its private address, or one that it relays.
    pub fn receive(
        &mut self,
        io: &mut Io,
        route: Route,
        from: SocketAddr,
        plaintext: Vec<u8>,
    ) -> Option<(Route, Vec<u8>)> {
        let first_hop = self.first_hop(route);
        let node = self.nodes.get_mut(&from)?;
        if plaintext.first() != Some(&FRAME_MARK) {
            node.paths.heard(io, route, false);
            return Some((Route::Direct(from), plaintext));
        }
        match Frame::decode(&plaintext)? {
            Frame::Ping { token, stamp, is_answer } => {
                if !is_answer {
                    node.paths.heard(io, route, true);
                    node.want(io);
                }
                let pong = Frame::Pong { token, stamp, source: route.direct() };
                self.send_by(io, from, route, &pong.encode());
            }
            Frame::Pong { token, stamp, source } => {
                let is_first = node.paths.current().is_none();
                if node.paths.receive_pong(io, token, stamp) {
                    node.sees_us_at = source.or(node.sees_us_at);
                    std::mem::take(&mut node.waiting)
                        .into_iter()
                        .for_each(|it| self.send(io, from, it));
                    is_first.then(|| self.introduce(io, from));
                }
            }
            Frame::Introductions(members) => {
                for (member, address) in members.into_iter().take(MAX_INTRODUCTIONS) {
                    if is_private(member) && self.route_to(member).is_none() {
                        self.learn(
                            io,
                            member,
                            candidates::usable([address], first_hop).into_iter(),
                        );
                    }
                }
            }
            Frame::Addresses { addresses, is_answer } => {
                let usable = candidates::usable(addresses, first_hop);
                usable.into_iter().for_each(|address| node.paths.add(Route::Direct(address)));
                if !is_answer {
                    self.send_addresses(io, from, true);
                } else if !node.paths.is_direct() {
                    node.paths.punch(io, true);
                    self.send(io, from, Frame::Punch.encode());
                }
            }
            Frame::Punch => {
                node.paths.punch(io, false);
                node.want(io);
            }
            Frame::Forward { to, datagram } => {
                node.paths.heard(io, route, false);
                self.send_directly(io, to, Frame::Forwarded { from, datagram });
            }
            Frame::Forwarded { from: origin, datagram } => {
                node.paths.heard(io, route, false);
                let is_one_hop = route.direct().is_some() && is_private(origin);
                return is_one_hop
                    .then_some((Route::Relayed { relay: from, to: origin }, datagram));
            }
        }
        None
    }

    /// Tells a new neighbour and the oldest ones where each other is, in case we go before they meet.
    fn introduce(&mut self, io: &mut Io, newcomer: SocketAddr) {
        let direct = |(&member, node): (_, &Node)| Some((member, node.paths.current()?.direct()?));
        let (new, mut old): (Vec<_>, Vec<_>) =
            self.nodes.iter().filter_map(direct).partition(|&(member, _)| member == newcomer);
        if new.is_empty() || old.is_empty() {
            return;
        }
        let introduction = Frame::Introductions(new).encode();
        for &(to, address) in old.iter().filter(|_| old.len() <= MAX_INTRODUCTIONS) {
            self.send_by(io, to, Route::Direct(address), &introduction);
        }
        old.sort_by_key(|(member, _)| self.nodes[member].met_at);
        old.truncate(MAX_INTRODUCTIONS);
        self.send(io, newcomer, Frame::Introductions(old).encode());
    }

    fn first_hop(&self, route: Route) -> Option<SocketAddr> {
        match route {
            Route::Direct(address) => Some(address),
            Route::Relayed { relay, .. } => self.route_to(relay)?.direct(),
        }
    }

    /// Ours are where others see us from outside, those that we were told, and any that are left.
    fn send_addresses(&mut self, io: &mut Io, to: SocketAddr, is_answer: bool) {
        let Some(route) = self.route_to(to) else { return };
        let seen = || self.nodes.values().filter_map(|node| node.sees_us_at);
        let guessed = self.nodes.values().filter_map(Node::guess_our_public_address);
        let public = candidates::usable(seen().filter(|&it| !is_local(it)).chain(guessed), None);
        let all =
            public.into_iter().take(3).chain(self.own_addresses.iter().copied()).chain(seen());
        let addresses = candidates::usable(all, self.first_hop(route));
        self.send(io, to, Frame::Addresses { addresses, is_answer }.encode());
    }

    pub fn update(&mut self, io: &mut Io, keys: &mut Keys, secret: &Secret) {
        for member in self.kept.clone() {
            let Some(node) = self.node(io, member) else { continue };
            node.want(io);
            if node.has_session() && io.reached(node.heard_at + KEEP_ALIVE) {
                node.paths.start_check(io);
            }
        }
        self.nodes.values_mut().for_each(|node| node.expire(io));
        let wanted = self.nodes.iter().filter(|(_, node)| node.is_wanted(io));
        for (member, has_session) in
            Vec::from_iter(wanted.map(|(&it, node)| (it, node.has_session())))
        {
            match has_session {
                true => self.keep_up_routes(io, keys, member),
                false => self.initiate(io, keys, secret, member),
            };
        }
    }

    fn keep_up_routes(&mut self, io: &mut Io, keys: &mut Keys, to: SocketAddr) -> Option<()> {
        let due = self.nodes.get_mut(&to)?.paths.update(io);
        let relays = self.relays(to, if due.try_relays { RELAYS_TRIED } else { 0 });
        let paths = &mut self.nodes.get_mut(&to)?.paths;
        relays.into_iter().for_each(|route| paths.want_ping(route));
        for (route, ping) in paths.take_pings(io, keys) {
            self.send_by(io, to, route, &ping.encode());
        }
        due.swap_addresses.then(|| self.send_addresses(io, to, false))
    }

    fn initiate(
        &mut self,
        io: &mut Io,
        keys: &mut Keys,
        secret: &Secret,
        to: SocketAddr,
    ) -> Option<()> {
        let node = self.nodes.get_mut(&to)?;
        let initiations = node.initiations.get_or_insert(Backoff::new(io.now));
        let age = io.since(initiations.since);
        initiations.due(io, |age| (age / 4).clamp(millis(150), millis(2000))).then_some(())?;
        let initiator = node.initiator.get_or_insert_with(|| {
            let nonce = keys.nonce();
            Initiator::new(keys, nonce, secret, Some(to))
        });
        let initiation = initiator.initiation.clone();
        let is_due = |&address: &SocketAddr| is_local(address) || age >= RELAY_HEAD_START;
        let mut routes = Vec::from_iter(node.paths.addresses().filter(is_due).map(Route::Direct));
        let is_long_lost = age > RELAY_HEAD_START * 3;
        routes
            .extend(self.relays(to, if is_long_lost { RELAYS_TRIED_LATER } else { RELAYS_TRIED }));
        routes.into_iter().for_each(|route| self.transmit(io, route, initiation.clone()));
        Some(())
    }

    fn relays(&mut self, to: SocketAddr, count: usize) -> Vec<Route> {
        if count == 0 {
            return Vec::new();
        }
        let able =
            self.nodes.iter().filter(|&(&relay, node)| relay != to && node.paths.is_direct());
        let routes = Vec::from_iter(able.map(|(&relay, _)| Route::Relayed { relay, to }));
        self.relay_turn = (self.relay_turn + count + 1) % routes.len().max(1);
        routes.iter().cycle().skip(self.relay_turn).take(count.min(routes.len())).copied().collect()
    }
}

/// A relay says who it passes a handshake on for, and only the handshake proves that.
fn toward(member: SocketAddr, route: Route) -> Route {
    match route {
        Route::Relayed { relay, .. } => Route::Relayed { relay, to: member },
        direct => direct,
    }
}
