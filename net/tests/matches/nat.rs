//! Transports alone, in homes behind simulated NATs. Each writes to every other 35 times a second.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use ticlock_net::sim::{Conditions, Network};
use ticlock_net::transport::{Entry, Transport};
use ticlock_net::{Datagram, JoinError, Profile, Time};

use crate::common::*;

const TIC: Duration = Duration::from_millis(28);
const PORT: u16 = 5029;

#[derive(Clone, Copy, PartialEq)]
enum Nat {
    /// The machine has the public address itself.
    None,
    /// Keeps a socket's port, and lets in only those whom it has written to.
    Plain,
    /// The same with another port for each of them.
    Randomising,
}

struct Home {
    nat: Nat,
    /// The public port of each machine's flow to each address.
    flows: BTreeMap<(usize, SocketAddr), u16>,
    /// Goes up when the router restarts, so that its ports change.
    restarts: u16,
}

struct Machine {
    home: usize,
    transport: Transport,
    entry: Option<Entry>,
    /// When each other's datagram last came, and the longest wait for one.
    heard: BTreeMap<SocketAddr, (Time, Duration)>,
    is_off: bool,
}

struct Internet {
    now: Time,
    links: Network,
    homes: Vec<Home>,
    machines: Vec<Machine>,
    next_tic: Time,
    /// Bytes sent to addresses that are nobody's.
    stray_bytes: usize,
    log: Vec<(SocketAddr, usize, Vec<u8>)>,
}

fn public_ip(home: usize) -> IpAddr {
    [203, 0, 113, home as u8].into()
}

fn lan_address(machine: usize) -> SocketAddr {
    ([192, 168, 1, machine as u8], PORT + machine as u16).into()
}

fn profile(machine: usize) -> Profile {
    Profile::new("", machine as u64)
}

impl Internet {
    /// With a host at a public address.
    fn new(seed: u64, conditions: Conditions) -> Internet {
        let mut internet = Internet {
            now: Time::ZERO,
            links: Network::new(seed, conditions),
            homes: Vec::new(),
            machines: Vec::new(),
            next_tic: Time::ZERO,
            stray_bytes: 0,
            log: Vec::new(),
        };
        let home = internet.add_home(Nat::None);
        internet.add_machine(home, Transport::host(&profile(0)));
        internet
    }

    fn add_home(&mut self, nat: Nat) -> usize {
        self.homes.push(Home { nat, flows: BTreeMap::new(), restarts: 0 });
        self.homes.len() - 1
    }

    fn add_machine(&mut self, home: usize, mut transport: Transport) -> usize {
        let (number, is_public) = (self.machines.len(), self.homes[home].nat == Nat::None);
        let own = if is_public { (public_ip(home), PORT).into() } else { lan_address(number) };
        transport.set_addresses(vec![own]);
        let heard = BTreeMap::new();
        self.machines.push(Machine { home, transport, entry: None, heard, is_off: false });
        number
    }

    fn invite(&mut self, home: usize) -> usize {
        let invitation = self.machines[0].transport.invitation().unwrap();
        let transport = Transport::invited(&profile(self.machines.len()), &invitation, secs(5));
        self.add_machine(home, transport)
    }

    fn with_guests(seed: u64, conditions: Conditions, nats: &[Nat]) -> Internet {
        let mut internet = Internet::new(seed, conditions);
        for &nat in nats {
            let home = internet.add_home(nat);
            internet.invite(home);
        }
        internet
    }

    fn run_for(&mut self, duration: Duration) {
        let end = self.now + duration;
        while self.now < end {
            self.now += ms(1);
            while let Some(delivery) = self.links.deliver(self.now) {
                let (source, to, bytes) = postcard::from_bytes(&delivery.bytes).unwrap();
                if let Some(machine) = self.through_nat(delivery.to, source, to) {
                    self.arrive(machine, source, bytes);
                }
            }
            let is_tic = self.now >= self.next_tic;
            self.next_tic += if is_tic { TIC } else { Duration::ZERO };
            (0..self.machines.len()).for_each(|machine| self.take_turn(machine, is_tic));
        }
    }

    fn take_turn(&mut self, number: usize, is_tic: bool) {
        let is_in =
            |at: usize, it: &Machine| at == 0 || matches!(it.entry, Some(Entry::Private(_)));
        let members = self.machines.iter().enumerate().filter(|&(at, it)| is_in(at, it));
        let members = Vec::from_iter(members.map(|(_, it)| it.transport.address()));
        let machine = &mut self.machines[number];
        let (transport, own) = (&mut machine.transport, &members);
        if machine.is_off {
            return;
        }
        for &to in
            own.iter().filter(|_| is_tic && own.contains(&transport.address())).collect::<Vec<_>>()
        {
            if to != transport.address() {
                transport.send(self.now, Datagram { to, bytes: b"a command".to_vec() });
            }
        }
        transport.update(self.now);
        machine.entry = transport.take_entry().or(machine.entry.take());
        let sent = Vec::from_iter(std::iter::from_fn(|| machine.transport.next_datagram()));
        sent.into_iter().for_each(|datagram| self.send(number, datagram));
    }

    fn send(&mut self, from: usize, Datagram { to, bytes }: Datagram) {
        let number = self.machines[from].home;
        let is_neighbour = |&it: &usize| self.machines[it].home == number && lan_address(it) == to;
        if let Some(neighbour) = (0..self.machines.len()).find(is_neighbour) {
            return self.arrive(neighbour, lan_address(from), bytes);
        }
        // No router here turns a datagram round for its own public address.
        let far = (0..self.homes.len()).find(|&it| public_ip(it) == to.ip() && it != number);
        let Some(far) = far else { return self.stray_bytes += bytes.len() };
        let home = &mut self.homes[number];
        let port = match home.nat {
            Nat::None => PORT,
            Nat::Plain => lan_address(from).port() + 100 * home.restarts,
            Nat::Randomising => 20_000 + 1000 * home.restarts + home.flows.len() as u16,
        };
        let source =
            SocketAddr::new(public_ip(number), *home.flows.entry((from, to)).or_insert(port));
        self.links.send(self.now, number, far, &postcard::to_stdvec(&(source, to, bytes)).unwrap());
    }

    fn through_nat(&self, home: usize, source: SocketAddr, to: SocketAddr) -> Option<usize> {
        if self.homes[home].nat == Nat::None {
            return self.machines.iter().position(|it| it.home == home && to.port() == PORT);
        }
        let mut flows = self.homes[home].flows.iter();
        flows.find(|&(&(_, far), &port)| far == source && port == to.port()).map(|(flow, _)| flow.0)
    }

    fn arrive(&mut self, number: usize, source: SocketAddr, bytes: Vec<u8>) {
        let (now, machine) = (self.now, &mut self.machines[number]);
        if machine.is_off {
            return;
        }
        if let Some((from, content)) = machine.transport.receive(now, source, &bytes) {
            assert_eq!(content, b"a command");
            let (at, longest) = machine.heard.entry(from).or_insert((now, Duration::ZERO));
            (*at, *longest) = (now, (now - *at).max(*longest));
        }
        self.log.push((source, number, bytes));
    }

    /// The machine that relays between two, which must be hearing each other.
    #[track_caller]
    fn relay(&self, from: usize, to: usize) -> Option<usize> {
        let address = |machine: usize| self.machines[machine].transport.address();
        let heard = self.machines[to].heard.get(&address(from));
        assert!(heard.is_some_and(|(at, _)| self.now - *at < ms(300)), "{to} does not hear {from}");
        let relay = self.machines[from].transport.relay_to(address(to))?;
        (0..self.machines.len()).find(|&machine| address(machine) == relay)
    }

    fn longest_gap(&self, from: usize, to: usize) -> Duration {
        self.machines[to].heard[&self.machines[from].transport.address()].1
    }
}

#[test]
fn homes_behind_plain_nats_meet_directly_and_outlast_whoever_introduced_them() {
    for seed in 0..10 {
        let mut internet = Internet::with_guests(seed, link(100, 0.05), &[Nat::Plain; 3]);
        internet.run_for(secs(8));
        internet.machines[0].is_off = true;
        internet.run_for(secs(30));
        for (from, to) in [(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)] {
            assert_eq!(internet.relay(from, to), None, "seed {seed}");
            assert!(internet.longest_gap(from, to) < ms(350), "seed {seed}");
        }
    }
}

#[test]
fn two_behind_one_router_use_their_lan() {
    let mut internet = Internet::with_guests(1, link(100, 0.0), &[Nat::Randomising]);
    internet.invite(1);
    internet.run_for(secs(3));
    assert_eq!([internet.relay(1, 2), internet.relay(2, 1)], [None; 2]);
}

#[test]
fn a_pair_that_cannot_meet_goes_through_the_nearest_member_and_then_the_next() {
    let nats = [Nat::Randomising, Nat::Plain, Nat::None];
    let mut internet = Internet::with_guests(1, link(100, 0.0), &nats);
    for (from, to) in [(1, 3), (3, 1), (2, 3), (3, 2)] {
        internet.links.set_link(from, to, link(20, 0.0));
    }
    internet.run_for(secs(10));
    assert_eq!([internet.relay(1, 2), internet.relay(2, 1)], [Some(3); 2]);
    internet.machines[3].is_off = true;
    internet.run_for(secs(2));
    assert_eq!([internet.relay(1, 2), internet.relay(2, 1)], [Some(0); 2]);
    assert!(internet.longest_gap(1, 2) < ms(800), "{:?}", internet.longest_gap(1, 2));
}

#[test]
fn a_route_that_fails_one_way_is_replaced_and_taken_up_again_when_it_mends() {
    let mut internet = Internet::with_guests(1, link(20, 0.0), &[Nat::None; 2]);
    internet.run_for(secs(2));
    internet.links.set_cut(1, 2, true);
    internet.run_for(secs(2));
    assert_eq!(internet.relay(1, 2), Some(0));
    assert!(internet.longest_gap(1, 2) < ms(600), "{:?}", internet.longest_gap(1, 2));
    internet.links.heal();
    internet.run_for(secs(5));
    assert_eq!([internet.relay(1, 2), internet.relay(2, 1)], [None; 2]);
}

#[test]
fn a_member_whose_router_restarts_is_followed_to_its_new_port() {
    let mut internet = Internet::with_guests(1, link(60, 0.0), &[Nat::Plain; 2]);
    internet.run_for(secs(3));
    internet.homes[1] = Home { nat: Nat::Plain, flows: BTreeMap::new(), restarts: 1 };
    internet.run_for(secs(6));
    assert_eq!([internet.relay(0, 1), internet.relay(2, 1), internet.relay(1, 2)], [None; 3]);
    assert!(internet.longest_gap(0, 1) < ms(500), "{:?}", internet.longest_gap(0, 1));
}

#[test]
fn members_find_each_other_again_after_their_sessions_have_expired() {
    let mut internet = Internet::with_guests(1, link(60, 0.0), &[Nat::Plain; 2]);
    internet.run_for(secs(3));
    internet.links.partition(&[1], &[0, 2]);
    internet.run_for(secs(90));
    internet.links.heal();
    internet.run_for(secs(4));
    assert_eq!([internet.relay(0, 1), internet.relay(2, 1), internet.relay(1, 2)], [None; 3]);
}

#[test]
fn datagrams_that_come_first_from_another_address_do_not_draw_the_traffic_there() {
    let mut internet = Internet::with_guests(1, link(60, 0.0), &[Nat::Plain]);
    internet.run_for(secs(2));
    let (victim, host) =
        (SocketAddr::from(([198, 51, 100, 1], 53)), internet.machines[0].transport.address());
    let (before, mut forged_bytes) = (internet.stray_bytes, 0);
    for _ in 0..100 {
        let guest = &mut internet.machines[1].transport;
        guest.send(internet.now, Datagram { to: host, bytes: b"a command".to_vec() });
        let bytes = guest.next_datagram().unwrap().bytes;
        forged_bytes += bytes.len();
        internet.arrive(0, victim, bytes);
        internet.run_for(ms(50));
    }
    assert!(internet.longest_gap(0, 1) < ms(100));
    assert!(internet.stray_bytes - before < forged_bytes * 5 / 4, "only pings go there");
}

#[test]
fn replayed_and_altered_datagrams_deliver_nothing_and_get_no_longer_reply() {
    // In order, so that none has come too early to be read.
    let mut internet = Internet::with_guests(1, Conditions::default(), &[Nat::Randomising; 2]);
    internet.run_for(secs(1));
    let (mut random, now) = (fastrand::Rng::with_seed(1), internet.now);
    for (source, to, bytes) in std::mem::take(&mut internet.log) {
        assert!(!bytes.windows(7).any(|window| window == b"command"));
        let mut altered = bytes.clone();
        altered[random.usize(..bytes.len())] ^= 1 << random.u8(..8);
        let cut = bytes[..random.usize(..bytes.len())].to_vec();
        for datagram in [bytes, altered, cut] {
            let transport = &mut internet.machines[to].transport;
            assert_eq!(transport.receive(now, source, &datagram), None);
            transport.update(now);
            let replies = std::iter::from_fn(|| transport.next_datagram());
            assert!(replies.map(|reply| reply.bytes.len()).sum::<usize>() <= datagram.len());
        }
    }
    internet.run_for(secs(1));
    assert_eq!(internet.relay(1, 2), Some(0));
}

#[test]
fn a_guest_is_told_of_an_old_invitation_a_silent_host_and_a_ban() {
    let mut internet = Internet::with_guests(1, link(20, 0.1), &[Nat::Plain]);
    let banned = internet.machines[1].transport.address().ip();
    internet.machines[0].transport.set_banned(&[banned]);
    internet.run_for(secs(1));
    assert_eq!(internet.machines[1].entry, Some(Entry::Failed(JoinError::Banned)));

    let late = internet.invite(1);
    internet.machines[0].transport = Transport::host(&profile(99));
    internet.machines[0].transport.set_addresses(vec![(public_ip(0), PORT).into()]);
    internet.run_for(secs(6));
    assert_eq!(internet.machines[late].entry, Some(Entry::Failed(JoinError::WrongInvitation)));

    let unheard = internet.invite(1);
    internet.machines[0].is_off = true;
    internet.run_for(secs(6));
    let error = JoinError::Unreachable(vec![(public_ip(0), PORT).into()]);
    assert_eq!(internet.machines[unheard].entry, Some(Entry::Failed(error)));
}
