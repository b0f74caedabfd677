//! The far ends of the channels that a member serves: the other members' if it is the coordinator, and
//! its listeners'.

use std::net::SocketAddr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use ticlock_net::Time;
use ticlock_net::transport::{RateLimit, may_be_from};

use crate::room::channel::{Channel, Segment};
use crate::room::state::{MAX_MEMBERS, MemberId, RoomState};
use crate::room::wire::{Body, Update};

pub struct Client {
    pub id: MemberId,
    pub address: SocketAddr,
    connection: u32,
    channel: Channel,
    heard_at: Time,
    has_state: bool,
    /// What comes faster waits at its sender, so a flood costs the others nothing.
    fragments: RateLimit<64, 200>,
}

#[derive(Default)]
pub struct Clients(Vec<Client>);

/// The connection is neither known nor opening.
pub struct Unknown;

impl Clients {
    pub fn iter(&self) -> impl Iterator<Item = &Client> {
        self.0.iter()
    }

    pub fn addresses(&self) -> Vec<SocketAddr> {
        self.iter().map(|client| client.address).collect()
    }

    /// Whether the client has already proved that it listens at this address.
    pub fn is_at(&self, id: MemberId, address: SocketAddr) -> bool {
        self.iter().any(|client| (client.id, client.address) == (id, address))
    }

    /// Whether somebody else has this id.
    pub fn is_taken(&self, id: MemberId, source: SocketAddr) -> bool {
        self.iter().any(|client| client.id == id && !may_be_from(source, client.address))
    }

    pub fn remove(&mut self, id: MemberId) {
        self.0.retain(|client| client.id != id);
    }

    pub fn forget_those_silent(&mut self, now: Time, silence: Duration) {
        self.0.retain(|client| now < client.heard_at + silence);
    }

    /// Returns the message that `segment` completes.
    pub fn receive<T: DeserializeOwned>(
        &mut self,
        now: Time,
        (id, address): (MemberId, SocketAddr),
        connection: u32,
        mut segment: Segment,
    ) -> Result<Option<T>, Unknown> {
        let old = self.0.iter().find(|client| client.id == id || client.address == address);
        if old.is_none_or(|old| old.id != id || old.connection < connection) {
            if !segment.is_opening() || old.is_none() && self.0.len() >= 2 * MAX_MEMBERS {
                return Err(Unknown);
            }
            let fragments = old.map(|old| old.fragments).unwrap_or_default();
            // A socket has one connection at a time.
            self.0.retain(|client| client.id != id && client.address != address);
            let (channel, has_state) = (Channel::default(), false);
            self.0.push(Client {
                id,
                address,
                connection,
                channel,
                heard_at: now,
                has_state,
                fragments,
            });
        }
        let is_current = |client: &&mut Client| (client.id, client.connection) == (id, connection);
        let Some(client) = self.0.iter_mut().find(is_current) else { return Ok(None) };
        (client.address, client.heard_at) = (address, now);
        if client.channel.is_next(&segment) && !client.fragments.take(now) {
            segment.drop_fragment();
        }
        Ok(client.channel.receive(now, segment))
    }

    pub fn state_changed(&mut self) {
        self.0.iter_mut().for_each(|client| client.has_state = false);
    }

    /// States that pile up behind a slow link are worth nothing, so only the newest is sent.
    pub fn send_state(&mut self, state: &RoomState) {
        for client in self.0.iter_mut().filter(|it| !it.has_state && it.channel.is_idle()) {
            client.channel.send(&Update::State(Box::new(state.clone())));
            client.has_state = true;
        }
    }

    pub fn send(&mut self, update: &Update, is_for: impl Fn(MemberId) -> bool) {
        self.0.iter_mut().filter(|it| is_for(it.id)).for_each(|it| it.channel.send(update));
    }

    pub fn poll(&mut self, now: Time) -> Vec<(SocketAddr, Body)> {
        let mut packets = Vec::new();
        for &mut Client { address, connection, ref mut channel, .. } in &mut self.0 {
            let packet = |segment| (address, Body::ToMember { connection, segment });
            packets.extend(channel.poll(now).into_iter().map(packet));
        }
        packets
    }

    pub fn wake_by(&self, latest: Time) -> Time {
        self.iter().map(|client| client.channel.wake_at()).fold(latest, Time::min)
    }
}
