//! Sockets and their endpoints on `ticlock-net`'s simulated network.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ticlock_net::sim::{self, Conditions};
use ticlock_net::{Datagram, Time};
use ticlock_session::{
    Bind, Endpoint, GUEST_PORTS, Interface, Lookup, Network, OwnAddresses, Reporter, RouterAnswer,
    Task, Watch,
};

const NETMASK: Ipv4Addr = Ipv4Addr::new(255, 255, 255, 0);
const FIRST_FREE_PORT: u16 = 40_000;
/// What a sleeping machine's socket holds for it.
const INBOX_SIZE: usize = 256;
const LONGEST_GOODBYE: Duration = Duration::from_secs(30);
/// More updates than this at one instant mean that an endpoint is spinning.
const MOST_UPDATES_AT_ONCE: u32 = 10_000;

pub fn ip_of(machine: usize) -> Ipv4Addr {
    Ipv4Addr::new(10, 0, 0, u8::try_from(machine + 1).unwrap())
}

struct Socket {
    machine: usize,
    address: SocketAddr,
    may_broadcast: bool,
    endpoint: Box<dyn Endpoint>,
    inbox: VecDeque<(SocketAddr, Vec<u8>)>,
    wake_at: Time,
}

/// Every machine's sockets, and the links between the machines.
pub struct Wires {
    pub now: Time,
    pub links: sim::Network,
    pub machines: usize,
    pub asleep: BTreeSet<usize>,
    /// Each machine's latest request to its router.
    pub port_requests: BTreeMap<usize, Reporter<RouterAnswer>>,
    /// By their numbers, which are never used again.
    sockets: BTreeMap<u16, Socket>,
    opened: u16,
    next_seed: u64,
}

impl Wires {
    pub fn new(seed: u64, conditions: Conditions) -> Self {
        Self {
            now: Time::ZERO,
            links: sim::Network::new(seed, conditions),
            machines: 0,
            asleep: BTreeSet::new(),
            port_requests: BTreeMap::new(),
            sockets: BTreeMap::new(),
            opened: 0,
            next_seed: seed << 32,
        }
    }

    pub fn sockets_of(&self, machine: usize) -> Vec<SocketAddr> {
        let own = self.sockets.values().filter(|socket| socket.machine == machine);
        own.map(|socket| (ip_of(machine), socket.address.port()).into()).collect()
    }

    /// Closes a machine's sockets, with no goodbyes.
    pub fn kill(&mut self, machine: usize) {
        self.sockets.retain(|_, socket| socket.machine != machine);
    }

    /// Runs every endpoint until `end`, or until `is_done`.
    pub fn run(&mut self, end: Time, is_done: impl Fn(&Self) -> bool) {
        let mut updates = 0;
        while !is_done(self) {
            while let Some(delivery) = self.links.deliver(self.now) {
                let (ports, bytes) = delivery.bytes.split_at(4);
                let port = |at: usize| u16::from_be_bytes([ports[at], ports[at + 1]]);
                let from = (ip_of(delivery.from), port(0)).into();
                self.arrive(delivery.to, from, (ip_of(delivery.to), port(2)).into(), bytes);
            }
            let awake = self.sockets.iter().filter(|(_, it)| !self.asleep.contains(&it.machine));
            match awake.map(|(&number, socket)| (socket.wake_at, number)).min() {
                Some((wake_at, number)) if wake_at <= self.now => {
                    updates += 1;
                    assert!(updates < MOST_UPDATES_AT_ONCE, "an endpoint spins at {:?}", self.now);
                    self.update(number);
                }
                _ if self.now >= end => return,
                next => {
                    let next = next.map(|(wake_at, _)| wake_at).into_iter();
                    (self.now, updates) =
                        (next.chain(self.links.next_arrival()).fold(end, Time::min), 0);
                }
            }
        }
    }

    fn update(&mut self, number: u16) {
        let (socket, mut sent) = (self.sockets.get_mut(&number).unwrap(), Vec::new());
        for (from, bytes) in socket.inbox.drain(..) {
            socket.endpoint.receive(self.now, from, &bytes);
        }
        let wake_at = socket.endpoint.update(self.now, &mut |datagram| sent.push(datagram.clone()));
        let sender = (socket.machine, socket.address, socket.may_broadcast);
        match wake_at {
            Some(wake_at) => socket.wake_at = wake_at,
            None => _ = self.sockets.remove(&number),
        }
        sent.into_iter().for_each(|datagram| self.send(sender, datagram));
    }

    fn send(
        &mut self,
        (machine, own, may_broadcast): (usize, SocketAddr, bool),
        datagram: Datagram,
    ) {
        let Datagram { to, bytes } = datagram;
        if to.ip().is_loopback() || to.ip() == ip_of(machine) {
            return self.arrive(machine, (to.ip(), own.port()).into(), to, &bytes);
        }
        let is_broadcast =
            [Ipv4Addr::BROADCAST, ip_of(machine) | !NETMASK].map(IpAddr::V4).contains(&to.ip());
        let reaches = |&other: &usize| {
            !own.ip().is_loopback() && (to.ip() == ip_of(other) || is_broadcast && may_broadcast)
        };
        // The simulated network knows only machines, so the ports travel as a header.
        let packet = [&own.port().to_be_bytes()[..], &to.port().to_be_bytes(), &bytes].concat();
        for other in (0..self.machines).filter(reaches) {
            self.links.send(self.now, machine, other, &packet);
        }
    }

    fn arrive(&mut self, machine: usize, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        let listens = |socket: &&mut Socket| {
            let bound = socket.address;
            socket.machine == machine
                && (bound == to || bound.port() == to.port() && bound.ip().is_unspecified())
        };
        if let Some(socket) = self.sockets.values_mut().find(listens)
            && socket.inbox.len() < INBOX_SIZE
        {
            socket.inbox.push_back((from, bytes.to_vec()));
            socket.wake_at = socket.wake_at.min(self.now);
        }
    }
}

/// One machine's view of the [`Wires`].
#[derive(Clone)]
pub struct Adapter {
    pub wires: Rc<RefCell<Wires>>,
    pub machine: usize,
}

impl Network for Adapter {
    fn spawn(&self, bind: Bind, endpoint: Box<dyn Endpoint>) -> Result<Box<dyn Task>> {
        let (wires, machine) = (&mut *self.wires.borrow_mut(), self.machine);
        wires.opened += 1;
        let mut address = match bind {
            Bind::At(address) => address,
            Bind::Everywhere(port) => (Ipv4Addr::UNSPECIFIED, port).into(),
            Bind::Findable => {
                let own = || wires.sockets.values().filter(|it| it.machine == machine);
                let mut free =
                    GUEST_PORTS.filter(|&port| own().all(|it| it.address.port() != port));
                (Ipv4Addr::UNSPECIFIED, free.next().unwrap_or(0)).into()
            }
            Bind::Broadcast => (Ipv4Addr::UNSPECIFIED, 0).into(),
        };
        if address.port() == 0 {
            address.set_port(FIRST_FREE_PORT + wires.opened);
        }
        let clashes = |it: &Socket| it.machine == machine && it.address.port() == address.port();
        ensure!(!wires.sockets.values().any(clashes), "port {} is in use", address.port());
        let (may_broadcast, inbox) = (bind == Bind::Broadcast, VecDeque::new());
        let socket =
            Socket { machine, address, may_broadcast, endpoint, inbox, wake_at: wires.now };
        wires.sockets.insert(wires.opened, socket);
        Ok(Box::new(SimulatedTask { wires: self.wires.clone(), number: wires.opened, address }))
    }

    fn resolve(&self, address: &str, port: u16) -> Result<SocketAddr> {
        let parsed = address.parse().or_else(|_| format!("{address}:{port}").parse());
        parsed.ok().with_context(|| format!("cannot find {address:?}"))
    }

    fn interfaces(&self) -> Vec<Interface> {
        let loopback = Interface { ip: Ipv4Addr::LOCALHOST, netmask: Ipv4Addr::new(255, 0, 0, 0) };
        vec![loopback, Interface { ip: ip_of(self.machine), netmask: NETMASK }]
    }

    fn watch_addresses(&self) -> Watch<OwnAddresses> {
        let ip = ip_of(self.machine);
        Watch::fixed(OwnAddresses { ipv4: Some(ip), ipv6: None, interfaces: vec![ip] })
    }

    fn watch_name(&self, address: &str, port: u16) -> Watch<Lookup> {
        Watch::fixed(self.resolve(address, port).map_err(|error| error.to_string()))
    }

    fn map_port(&self, _: SocketAddr) -> Watch<RouterAnswer> {
        let (watch, reporter) = Watch::channel();
        self.wires.borrow_mut().port_requests.insert(self.machine, reporter);
        watch
    }

    fn random_key(&self) -> [u8; 32] {
        let seed = &mut self.wires.borrow_mut().next_seed;
        *seed += 1;
        std::array::from_fn(|index| seed.to_le_bytes()[index % 8])
    }
}

struct SimulatedTask {
    wires: Rc<RefCell<Wires>>,
    number: u16,
    address: SocketAddr,
}

impl Task for SimulatedTask {
    fn address(&self) -> SocketAddr {
        self.address
    }

    fn wake(&self) {
        let wires = &mut *self.wires.borrow_mut();
        if let Some(socket) = wires.sockets.get_mut(&self.number) {
            socket.wake_at = wires.now;
        }
    }

    fn is_over(&self) -> bool {
        !self.wires.borrow().sockets.contains_key(&self.number)
    }

    /// The network goes on meanwhile, as it does while a real window waits.
    fn wait(&mut self) -> Result<()> {
        let end = self.wires.borrow().now + LONGEST_GOODBYE;
        self.wires.borrow_mut().run(end, |wires| !wires.sockets.contains_key(&self.number));
        assert!(self.is_over(), "the endpoint at {} never ends", self.address);
        Ok(())
    }
}
