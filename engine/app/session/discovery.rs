//! Finding matches on the LAN. This is the only code that broadcasts.

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use if_addrs::IfAddr;
use ticlock_net::{Browser, Found, MAX_DATAGRAM_BYTES};

use super::socket::{Bind, DEFAULT_PORT, Socket, resolve, resolve_on};

const QUERY_INTERVAL: Duration = Duration::from_millis(250);
/// Hosts on the default port and the few after it are found, so one machine can hold several.
const PORTS_ASKED: u16 = 4;

/// How long an address is given to say which protocol it speaks, in rounds.
const PROBE_ROUND: Duration = Duration::from_millis(40);
const PROBE_ROUNDS: usize = 20;

/// Where to join a match, and by which protocol.
#[derive(Clone, Copy)]
pub enum Destination {
    Mesh(SocketAddr),
    Chocolate(SocketAddr),
}

/// Asks `HOST[:PORT]` what it hosts. Silence is taken for a ticlock host that is yet to start.
pub fn identify(address: &str) -> Result<Destination> {
    let (ours, theirs) = (resolve(address)?, resolve_on(address, ticlock_chocolate::DEFAULT_PORT)?);
    if ours.is_ipv6() {
        return Ok(Destination::Mesh(ours));
    }
    let mut search = Search::asking(vec![ours], vec![theirs])?;
    for _ in 0..PROBE_ROUNDS {
        if !search.listen(PROBE_ROUND).is_empty() {
            break;
        } else if !search.chocolate_servers().is_empty() {
            return Ok(Destination::Chocolate(theirs));
        }
    }
    Ok(Destination::Mesh(ours))
}

pub struct Search {
    socket: Socket,
    browser: Browser,
    targets: Vec<SocketAddr>,
    chocolate: ticlock_chocolate::Browser,
    chocolate_targets: Vec<SocketAddr>,
    origin: Instant,
    next_query: Duration,
}

impl Search {
    /// Starts asking on `first_port` and the ports just after it. The default port stands for each
    /// protocol's own.
    pub fn new(first_port: u16) -> Result<Self> {
        let everywhere = |first: u16| {
            let ports = first..=first.saturating_add(PORTS_ASKED - 1);
            let on_each = |ip| ports.clone().map(move |port| SocketAddr::from((ip, port)));
            broadcast_addresses().into_iter().flat_map(on_each).collect()
        };
        let theirs =
            if first_port == DEFAULT_PORT { ticlock_chocolate::DEFAULT_PORT } else { first_port };
        let search = Self::asking(everywhere(first_port), everywhere(theirs))?;
        search
            .socket
            .allow_broadcast()
            .context("cannot broadcast; give the host's address instead")?;
        Ok(search)
    }

    fn asking(targets: Vec<SocketAddr>, chocolate_targets: Vec<SocketAddr>) -> Result<Self> {
        let is_local = targets.iter().all(|target| target.ip().is_loopback());
        let anywhere = Bind::At((Ipv4Addr::UNSPECIFIED, 0).into());
        Ok(Self {
            socket: Socket::open(if is_local { Bind::LOOPBACK } else { anywhere })?,
            browser: Browser::new(super::random_seed()),
            targets,
            chocolate: ticlock_chocolate::Browser::default(),
            chocolate_targets,
            origin: Instant::now(),
            next_query: Duration::ZERO,
        })
    }

    /// The Chocolate Doom servers heard lately. One on this machine answers at each of its
    /// addresses, and is listed at the first.
    pub fn chocolate_servers(&self) -> Vec<ticlock_chocolate::Found> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let mut local_ports = BTreeSet::new();
        let is_new = |found: &&ticlock_chocolate::Found| {
            interfaces.iter().all(|interface| interface.ip() != found.address.ip())
                || local_ports.insert(found.address.port())
        };
        self.chocolate.servers().filter(is_new).cloned().collect()
    }

    /// Asks and listens for `time`, and returns the matches heard lately.
    pub fn listen(&mut self, time: Duration) -> Vec<Found> {
        let end = self.origin.elapsed() + time;
        let mut buffer = [0; MAX_DATAGRAM_BYTES];
        loop {
            let now = self.origin.elapsed();
            if now >= end {
                return self.browser.matches(now);
            }
            if now >= self.next_query {
                let query = self.chocolate.query(now);
                self.chocolate_targets.iter().for_each(|&target| self.socket.send(target, &query));
                let query = self.browser.query(now);
                self.targets.iter().for_each(|&target| self.socket.send(target, &query));
                self.next_query = now + QUERY_INTERVAL;
            }
            if let Some((length, from)) =
                self.socket.receive(&mut buffer, self.next_query.min(end) - now)
            {
                self.chocolate.receive(self.origin.elapsed(), from, &buffer[..length]);
                self.browser.receive(self.origin.elapsed(), from, &buffer[..length]);
            }
        }
    }
}

/// Each interface's own broadcast address works without a default route, which the general one
/// does not. A host may also be bound to one of this machine's addresses alone.
fn broadcast_addresses() -> BTreeSet<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let addresses = interfaces.flat_map(|interface| match interface.addr {
        IfAddr::V4(v4) if v4.ip.is_loopback() => vec![v4.ip],
        IfAddr::V4(v4) => vec![v4.ip, v4.ip | !v4.netmask],
        IfAddr::V6(_) => Vec::new(),
    });
    addresses.chain([Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST]).collect()
}
