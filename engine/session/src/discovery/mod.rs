//! Finding matches on the LAN. This is the only code that broadcasts.

mod probe;

use std::collections::BTreeSet;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use ticlock_net::{Browser, Datagram, Found, Time};

use crate::handle::lock;
use crate::network::{Bind, DEFAULT_PORT, Endpoint, GUEST_PORTS, Interface, Network, Task};
pub use probe::{Destination, Probe, has_link, invitation_in};

const QUERY_INTERVAL: Duration = Duration::from_millis(250);
/// Answers are passed on this often, so that those of one machine's two protocols come together.
const ROUND: Duration = Duration::from_millis(40);
/// Hosts on the default port and the few after it are found, so one machine can hold several.
const PORTS_ASKED: u16 = *GUEST_PORTS.end() - DEFAULT_PORT + 1;

/// The matches heard lately.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FoundMatches {
    /// Those of ticlock's own protocol.
    pub mesh: Vec<Found>,
    /// Chocolate Doom's servers.
    pub chocolate: Vec<ticlock_chocolate::Found>,
}

#[derive(Default)]
struct Shared {
    matches: FoundMatches,
    /// How long it has been asking.
    age: Duration,
    is_cancelled: bool,
}

struct SearchEndpoint {
    mesh: (Browser, Vec<SocketAddr>),
    chocolate: (ticlock_chocolate::Browser, Vec<SocketAddr>),
    started_at: Option<Time>,
    next_query: Time,
    next_round: Time,
    shared: Arc<Mutex<Shared>>,
}

impl Endpoint for SearchEndpoint {
    fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.chocolate.0.receive(now, from, bytes);
        self.mesh.0.receive(now, from, bytes);
    }

    fn update(&mut self, now: Time, send: &mut dyn FnMut(&Datagram)) -> Option<Time> {
        let age = now.saturating_sub(*self.started_at.get_or_insert(now));
        if now >= self.next_query {
            self.next_query = now + QUERY_INTERVAL;
            let theirs = (self.chocolate.0.query(now), &self.chocolate.1);
            for (query, targets) in [theirs, (self.mesh.0.query(now), &self.mesh.1)] {
                targets.iter().for_each(|&to| send(&Datagram { to, bytes: query.clone() }));
            }
        }
        let mut shared = lock(&self.shared);
        if now >= self.next_round {
            self.next_round = now + ROUND;
            let chocolate = self.chocolate.0.servers().cloned().collect();
            (shared.matches, shared.age) =
                (FoundMatches { mesh: self.mesh.0.matches(now), chocolate }, age);
        }
        (!shared.is_cancelled).then_some(self.next_query.min(self.next_round))
    }
}

/// A search for matches of either protocol, which goes on until it is dropped.
pub struct Search {
    task: Box<dyn Task>,
    shared: Arc<Mutex<Shared>>,
    interfaces: Vec<Interface>,
}

impl Search {
    /// Starts asking the LAN on `first_port` and the ports just after it. The default port stands
    /// for each protocol's own.
    pub fn start(network: &dyn Network, first_port: u16) -> Result<Self> {
        let addresses = broadcast_addresses(&network.interfaces());
        let everywhere = |first: u16| {
            let ports = first..=first.saturating_add(PORTS_ASKED - 1);
            let on_each = |&ip| ports.clone().map(move |port| SocketAddr::from((ip, port)));
            addresses.iter().flat_map(on_each).collect()
        };
        let theirs =
            if first_port == DEFAULT_PORT { ticlock_chocolate::DEFAULT_PORT } else { first_port };
        Self::asking(network, Bind::Broadcast, everywhere(first_port), everywhere(theirs))
    }

    fn asking(
        network: &dyn Network,
        bind: Bind,
        ours: Vec<SocketAddr>,
        theirs: Vec<SocketAddr>,
    ) -> Result<Self> {
        let shared = Arc::<Mutex<Shared>>::default();
        let endpoint = SearchEndpoint {
            mesh: (Browser::new(network.random_seed()), ours),
            chocolate: (ticlock_chocolate::Browser::default(), theirs),
            started_at: None,
            next_query: Time::ZERO,
            next_round: Time::ZERO,
            shared: shared.clone(),
        };
        let task = network.spawn(bind, Box::new(endpoint))?;
        Ok(Self { task, shared, interfaces: network.interfaces() })
    }

    /// The matches heard lately. A Chocolate Doom server on this machine answers at each of its
    /// addresses, and is listed at the first.
    pub fn matches(&self) -> FoundMatches {
        let (mut matches, mut local_ports) = (lock(&self.shared).matches.clone(), BTreeSet::new());
        matches.chocolate.retain(|found| {
            self.interfaces.iter().all(|interface| interface.ip != found.address.ip())
                || local_ports.insert(found.address.port())
        });
        matches
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        lock(&self.shared).is_cancelled = true;
        self.task.wake();
        _ = self.task.wait();
    }
}

/// Each interface's own broadcast address works without a default route, which the general one
/// does not. A host may also be bound to one of this machine's addresses alone.
fn broadcast_addresses(interfaces: &[Interface]) -> BTreeSet<Ipv4Addr> {
    let own = interfaces.iter().map(|interface| interface.ip);
    let networks = interfaces.iter().filter(|interface| !interface.ip.is_loopback());
    own.chain(networks.map(|interface| interface.ip | !interface.netmask))
        .chain([Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST])
        .collect()
}
