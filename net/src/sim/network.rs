//! Datagrams in flight between numbered nodes.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::Time;

/// How one direction of a link behaves. Chances are from 0 to 1. The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Conditions {
    /// One way.
    pub delay: Duration,
    /// The delay varies evenly by up to this much either way.
    pub jitter: Duration,
    /// The share of datagrams lost.
    pub loss: f64,
    /// The mean length of a run of losses. At 1 or below, losses are independent.
    pub burst: f64,
    /// The chance that a datagram arrives twice.
    pub duplication: f64,
    /// The chance that one bit of a datagram is flipped.
    pub corruption: f64,
    /// The chance that a datagram is held back, so that later ones overtake it.
    pub reordering: f64,
    /// How long such a datagram is held.
    pub held_for: Duration,
    /// Behave as TCP does: a loss is sent again after this long, and all behind it wait.
    pub resend_after: Option<Duration>,
}

impl Conditions {
    /// A link with this round trip, and jitter of a tenth of the one-way delay.
    pub fn round_trip(round_trip: Duration) -> Conditions {
        Conditions { delay: round_trip / 2, jitter: round_trip / 20, ..Conditions::default() }
    }

    /// The same link, losing this share of datagrams.
    pub fn with_loss(self, loss: f64) -> Conditions {
        Conditions { loss, ..self }
    }
}

/// What the network does with a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It arrives at this time.
    Arrives(Time),
    /// It arrives at this time, damaged.
    Corrupted(Time),
    /// It is lost.
    Lost,
    /// The link is cut.
    Blocked,
}

/// A datagram handed to the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transit {
    /// Counts datagrams from 0, and matches [`Delivery::id`].
    pub id: u64,
    /// What becomes of it.
    pub fate: Fate,
    /// How many times a reliable link had to send it again.
    pub resends: u32,
    /// A reliable link kept it waiting behind an earlier datagram that was sent again.
    pub held_up: bool,
}

/// A datagram arriving.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    /// A duplicate has the same id as its original.
    pub id: u64,
    /// The sending node.
    pub from: usize,
    /// The receiving node.
    pub to: usize,
    /// The payload.
    pub bytes: Vec<u8>,
}

#[derive(Default)]
struct Path {
    conditions: Option<Conditions>,
    cut: bool,
    doomed: u32,
    in_burst: bool,
    last_arrival: Time,
    /// When the latest datagram that a reliable link sent again gets through.
    blocked_until: Time,
}

/// All that one node sends passes through this.
struct Uplink {
    bits_per_second: u32,
    queue: Duration,
    free_at: Time,
}

impl Uplink {
    /// When a datagram of this length has left, unless the queue has no room for it.
    fn departure(&mut self, now: Time, bytes: usize) -> Option<Time> {
        const HEADER_BYTES: usize = 28;
        let bits = (bytes + HEADER_BYTES) as u32 * 8;
        let done = self.free_at.max(now) + Duration::from_secs(bits.into()) / self.bits_per_second;
        (done - now <= self.queue).then(|| {
            self.free_at = done;
            done
        })
    }
}

/// A network whose every fault comes from one seed.
pub struct Network {
    /// Applies wherever [`Network::set_link`] has not said otherwise.
    pub conditions: Conditions,
    random: fastrand::Rng,
    paths: BTreeMap<(usize, usize), Path>,
    uplinks: BTreeMap<usize, Uplink>,
    /// By arrival, id and copy.
    in_flight: BTreeMap<(Time, u64, u8), Delivery>,
    sent: u64,
}

impl Network {
    /// A network with the same conditions on every link.
    pub fn new(seed: u64, conditions: Conditions) -> Network {
        let random = fastrand::Rng::with_seed(seed);
        Network {
            conditions,
            random,
            paths: BTreeMap::new(),
            uplinks: BTreeMap::new(),
            in_flight: BTreeMap::new(),
            sent: 0,
        }
    }

    fn path(&mut self, from: usize, to: usize) -> &mut Path {
        self.paths.entry((from, to)).or_default()
    }

    /// Sets the conditions in one direction.
    pub fn set_link(&mut self, from: usize, to: usize, conditions: Conditions) {
        self.path(from, to).conditions = Some(conditions);
    }

    /// The conditions in one direction.
    pub fn link(&self, from: usize, to: usize) -> Conditions {
        self.paths.get(&(from, to)).and_then(|path| path.conditions).unwrap_or(self.conditions)
    }

    /// Limits the rate at which a node sends. What would wait for longer than `queue` is lost.
    #[doc(hidden)]
    pub fn set_uplink(&mut self, node: usize, bits_per_second: u32, queue: Duration) {
        let bits_per_second = bits_per_second.max(1);
        self.uplinks.insert(node, Uplink { bits_per_second, queue, free_at: Time::ZERO });
    }

    /// Cuts or mends one direction.
    pub fn set_cut(&mut self, from: usize, to: usize, cut: bool) {
        self.path(from, to).cut = cut;
    }

    /// Cuts every link between the two groups, in both directions.
    pub fn partition(&mut self, left: &[usize], right: &[usize]) {
        for (&one, &other) in
            left.iter().flat_map(|one| right.iter().map(move |other| (one, other)))
        {
            self.set_cut(one, other, true);
            self.set_cut(other, one, true);
        }
    }

    /// Mends every cut.
    pub fn heal(&mut self) {
        self.paths.values_mut().for_each(|path| path.cut = false);
    }

    /// Loses the next `count` datagrams in one direction.
    pub fn lose_next(&mut self, from: usize, to: usize, count: u32) {
        self.path(from, to).doomed = count;
    }

    /// Puts a datagram in flight.
    pub fn send(&mut self, now: Time, from: usize, to: usize, bytes: &[u8]) -> Transit {
        let id = self.sent;
        self.sent += 1;
        let path = self.paths.entry((from, to)).or_default();
        let link = path.conditions.unwrap_or(self.conditions);
        let random = &mut self.random;
        let mut transit = Transit { id, fate: Fate::Lost, resends: 0, held_up: false };
        if path.cut {
            return Transit { fate: Fate::Blocked, ..transit };
        }
        let departure =
            self.uplinks.get_mut(&from).map_or(Some(now), |it| it.departure(now, bytes.len()));
        let arrival = departure.and_then(|time| path.arrival(time, &link, random, &mut transit));
        let Some(arrival) = arrival else { return transit };
        let mut delivery = Delivery { id, from, to, bytes: bytes.to_vec() };
        if random.f64() < link.duplication {
            self.in_flight
                .insert((arrival + link.jitter.mul_f64(random.f64()), id, 1), delivery.clone());
        }
        let mut fate = Fate::Arrives(arrival);
        if random.f64() < link.corruption && !bytes.is_empty() {
            delivery.bytes[random.u32(..bytes.len() as u32) as usize] ^= 1 << random.u8(..8);
            fate = Fate::Corrupted(arrival);
        }
        self.in_flight.insert((arrival, id, 0), delivery);
        Transit { fate, ..transit }
    }

    /// When the next datagram arrives.
    pub fn next_arrival(&self) -> Option<Time> {
        self.in_flight.first_key_value().map(|(key, _)| key.0)
    }

    /// Takes a datagram that has arrived by `now`.
    pub fn deliver(&mut self, now: Time) -> Option<Delivery> {
        self.in_flight
            .first_entry()
            .filter(|entry| entry.key().0 <= now)
            .map(|entry| entry.remove())
    }
}

impl Path {
    fn arrival(
        &mut self,
        now: Time,
        link: &Conditions,
        random: &mut fastrand::Rng,
        transit: &mut Transit,
    ) -> Option<Time> {
        const MAX_RESENDS: usize = 64;
        let delay =
            (link.delay + link.jitter.mul_f64(random.f64() * 2.0)).saturating_sub(link.jitter);
        if let Some(timeout) = link.resend_after {
            let resends = (0..MAX_RESENDS).take_while(|_| self.loses(link, random)).count();
            let arrival = now + delay + timeout * resends as u32;
            (transit.resends, transit.held_up) = (resends as u32, arrival < self.blocked_until);
            self.last_arrival = self.last_arrival.max(arrival);
            if resends > 0 {
                self.blocked_until = self.last_arrival;
            }
            return Some(self.last_arrival);
        }
        let held = if random.f64() < link.reordering { link.held_for } else { Duration::ZERO };
        (!self.loses(link, random)).then_some(now + delay + held)
    }

    /// Bursts follow a two-state chain whose long-run share of losses is `link.loss`.
    fn loses(&mut self, link: &Conditions, random: &mut fastrand::Rng) -> bool {
        if self.doomed > 0 {
            self.doomed -= 1;
            return true;
        }
        let chance = match self.in_burst {
            _ if link.burst <= 1.0 || link.loss >= 1.0 => link.loss,
            true => 1.0 - 1.0 / link.burst,
            false => link.loss / (link.burst * (1.0 - link.loss)),
        };
        self.in_burst = random.f64() < chance;
        self.in_burst
    }
}
