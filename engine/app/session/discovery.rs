//! Finding matches on the LAN. This is the only code that broadcasts.

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use if_addrs::IfAddr;
use ticlock_net::{Browser, Found, MAX_DATAGRAM_BYTES};

use super::socket::{Bind, Socket};

const QUERY_INTERVAL: Duration = Duration::from_millis(250);
/// Hosts on the default port and the few after it are found, so one machine can hold several.
const PORTS_ASKED: u16 = 4;

pub struct Search {
    socket: Socket,
    browser: Browser,
    targets: Vec<SocketAddr>,
    origin: Instant,
    next_query: Duration,
}

impl Search {
    /// Starts asking on `first_port` and the ports just after it.
    pub fn new(first_port: u16) -> Result<Self> {
        let socket = Socket::open(Bind::At((Ipv4Addr::UNSPECIFIED, 0).into()))?;
        socket.allow_broadcast().context("cannot broadcast; give the host's address instead")?;
        let ports = first_port..=first_port.saturating_add(PORTS_ASKED - 1);
        let targets = broadcast_addresses()
            .into_iter()
            .flat_map(|ip| ports.clone().map(move |port| (ip, port).into()));
        let browser = Browser::new(super::random_seed());
        Ok(Self {
            socket,
            browser,
            targets: targets.collect(),
            origin: Instant::now(),
            next_query: Duration::ZERO,
        })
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
                let query = self.browser.query(now);
                self.targets.iter().for_each(|&target| self.socket.send(target, &query));
                self.next_query = now + QUERY_INTERVAL;
            }
            if let Some((length, from)) =
                self.socket.receive(&mut buffer, self.next_query.min(end) - now)
            {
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
