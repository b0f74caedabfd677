//! What this crate needs of the world outside: sockets, and something to run their owners.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;

use anyhow::Result;
use ticlock_net::{Datagram, Time};

use crate::reach::{Lookup, OwnAddresses, RouterAnswer, Watch};

/// The port that Linux Doom used.
pub const DEFAULT_PORT: u16 = 5029;

/// Searches ask these ports too, so a match can be found through its guests once its host has gone.
pub const GUEST_PORTS: RangeInclusive<u16> = DEFAULT_PORT + 1..=DEFAULT_PORT + 3;

/// One machine's view of the network.
pub trait Network {
    /// Gives `endpoint` a socket of its own, and runs it until it ends. It must go on running
    /// whatever the caller does meanwhile, because a window that is dragged can block.
    fn spawn(&self, bind: Bind, endpoint: Box<dyn Endpoint>) -> Result<Box<dyn Task>>;

    /// The address of `HOST[:PORT]`, with `port` for one that names none.
    fn resolve(&self, address: &str, port: u16) -> Result<SocketAddr>;

    /// This machine's IPv4 addresses.
    fn interfaces(&self) -> Vec<Interface>;

    /// The same with its ways out, and again as they change. Like the next two, it never blocks.
    fn watch_addresses(&self) -> Watch<OwnAddresses>;

    /// What [`Network::resolve`] gives, and again as that changes.
    fn watch_name(&self, address: &str, port: u16) -> Watch<Lookup>;

    /// Has the router forward a port to the socket at `bound`, until the watch is dropped.
    fn map_port(&self, bound: SocketAddr) -> Watch<RouterAnswer>;

    /// A new secret.
    fn random_key(&self) -> [u8; 32];

    /// A new seed for a peer's secrets or a bot's whims.
    fn random_seed(&self) -> u64 {
        let key = self.random_key();
        u64::from_le_bytes(std::array::from_fn(|index| key[index]))
    }
}

/// The owner of a socket. Every endpoint of a machine, and its client, must be given one clock.
pub trait Endpoint: Send {
    /// Takes in a datagram. Call [`Endpoint::update`] afterwards.
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]);

    /// Does the work that is due. Returns when to be called again, or `None` once it has ended.
    fn update(&mut self, now: Time, send: &mut dyn FnMut(&Datagram)) -> Option<Time>;
}

/// An [`Endpoint`] that a [`Network`] is running.
pub trait Task {
    /// Where its socket is bound.
    fn address(&self) -> SocketAddr;

    /// Has it updated soon, as it has been told something.
    fn wake(&self);

    /// Whether it has ended.
    fn is_over(&self) -> bool;

    /// Returns once it has ended and its port is free. It is called only when the end is near.
    fn wait(&mut self) -> Result<()>;
}

/// Where to listen. Port 0 is any that is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bind {
    /// At this address alone.
    At(SocketAddr),
    /// This port on every interface.
    Everywhere(u16),
    /// On every interface, one of the [`GUEST_PORTS`] or, if all are taken, any other.
    Findable,
    /// Any port on every IPv4 interface, with leave to broadcast.
    Broadcast,
}

impl Bind {
    /// Any port, out of other machines' reach.
    pub const LOOPBACK: Self = Self::At(SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 0));
}

/// A machine's place on one IPv4 network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interface {
    /// The machine's address.
    pub ip: Ipv4Addr,
    /// The bits that all addresses on that network share.
    pub netmask: Ipv4Addr,
}

/// An address at which a machine can reach its own socket, which is bound to `bound`.
pub fn own_address(mut bound: SocketAddr) -> SocketAddr {
    if bound.ip().is_unspecified() {
        bound.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    bound
}
