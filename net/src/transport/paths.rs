//! The routes to one other member, and which to use.
//!
//! A route is used only once a ping has come back by it. When the member falls silent, or writes by
//! another route, the current one is checked; if that fails, so is every other. While a relay is in
//! use, the two swap addresses and ping them at the same moment, which opens most NATs.

use std::net::SocketAddr;
use std::time::Duration;

use super::keys::Keys;
use crate::Time;
use crate::io::{Backoff, Io};
use crate::key::Key;
use crate::rate_limit::RateLimit;
use crate::time::{millis, stamp, stamp_age};
use crate::wire::frame::Frame;

const MAX_PATHS: usize = 24;
/// Beyond a round trip, this much silence starts a check: on a busy link, and on any other.
const BUSY_SILENCE: Duration = millis(170);
const SILENCE: Duration = Duration::from_secs(2);
const BUSY_DATAGRAMS: u32 = 5;
/// Beyond a round trip, how long the current route has to answer a check.
const CHECK_TIME: Duration = millis(100);
const UNKNOWN_ROUND_TRIP: Duration = millis(600);
const PING_PERIOD: Duration = millis(50);
/// The first ping of a punch dies at the far NAT if it is early, and any may be lost.
const PUNCH_PINGS: u32 = 3;
const PUNCH_PERIOD: Duration = millis(100);
/// Longer than a NAT remembers a failed punch, which can spoil the next.
const LONGEST_SEARCH_PERIOD: Duration = Duration::from_secs(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Direct(SocketAddr),
    /// By the private addresses of the relay and of the other end.
    Relayed {
        relay: SocketAddr,
        to: SocketAddr,
    },
}

impl Route {
    pub fn direct(self) -> Option<SocketAddr> {
        match self {
            Route::Direct(address) => Some(address),
            Route::Relayed { .. } => None,
        }
    }
}

struct Path {
    route: Route,
    /// That of the pings which have yet to be answered.
    token: Option<Key>,
    next_ping: Time,
    /// A ping is to be sent, and whether it is in answer to one of theirs.
    wanted: Option<bool>,
    has_answered: bool,
}

#[derive(Default)]
pub(super) struct Paths {
    known: Vec<Path>,
    current: Option<Route>,
    round_trip: Duration,
    /// The route that the member last wrote by.
    arrival: Option<Route>,
    /// Since when we have heard nothing, and how many datagrams we have sent.
    unanswered: Option<(Time, u32)>,
    check: Option<Backoff>,
    search: Option<Backoff>,
    /// When the next ping of a punch is due, and how many are left.
    punch: Option<(Time, u32)>,
    /// A member can name anybody's address as its own, so it must not be able to have many pings sent.
    sweeps: RateLimit<16, 500>,
}

/// What is due besides pings.
#[derive(Default)]
pub(super) struct Due {
    pub try_relays: bool,
    pub swap_addresses: bool,
}

impl Paths {
    pub fn current(&self) -> Option<Route> {
        self.current
    }

    /// Whether this member can relay for us.
    pub fn is_direct(&self) -> bool {
        self.current.and_then(Route::direct).is_some()
    }

    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.known.iter().filter_map(|path| path.route.direct())
    }

    /// The session has gone, so nothing is proved any more. The addresses may still be right.
    pub fn reset(&mut self) {
        self.known.retain(|path| path.route.direct().is_some());
        *self = Paths { known: std::mem::take(&mut self.known), ..Paths::default() };
    }

    pub fn add(&mut self, route: Route) {
        self.path(route);
    }

    fn path(&mut self, route: Route) -> &mut Path {
        if self.known.iter().all(|path| path.route != route) {
            if self.known.len() == MAX_PATHS {
                let worth = |path: &Path| {
                    (
                        Some(path.route) == self.current,
                        path.route.direct().is_some(),
                        path.has_answered,
                    )
                };
                let least = (0..MAX_PATHS).min_by_key(|&at| worth(&self.known[at]));
                self.known.remove(least.unwrap_or_default());
            }
            let (token, wanted) = (None, None);
            self.known.push(Path {
                route,
                token,
                next_ping: Time::ZERO,
                wanted,
                has_answered: false,
            });
        }
        self.known.iter_mut().find(|path| path.route == route).expect("it was just added")
    }

    pub fn want_ping(&mut self, route: Route) {
        self.path(route).wanted = Some(false);
    }

    pub fn sent(&mut self, io: &mut Io) {
        let (_, count) = self.unanswered.get_or_insert((io.now, 0));
        *count += 1;
        self.check_due_at().inspect(|&at| io.wake_by(at));
    }

    fn check_due_at(&self) -> Option<Time> {
        let (since, count) = self.unanswered.filter(|_| self.check.is_none())?;
        Some(since + self.round_trip + if count >= BUSY_DATAGRAMS { BUSY_SILENCE } else { SILENCE })
    }

    pub fn start_check(&mut self, io: &mut Io) {
        if self.check.is_none() {
            self.check = Some(Backoff::new(io.now));
            io.wake_by(io.now);
        }
    }

    /// The member has written by `route`. `is_probing` if that was to find out whether it works.
    pub fn heard(&mut self, io: &mut Io, route: Route, is_probing: bool) {
        self.unanswered = None;
        let has_changed = self.arrival.replace(route) != Some(route);
        if (has_changed || is_probing) && self.current != Some(route) {
            self.path(route).wanted = Some(true);
            self.start_check(io);
            io.wake_by(io.now);
        }
    }

    pub fn receive_pong(&mut self, io: &mut Io, token: Key, echo: u16) -> bool {
        self.unanswered = None;
        let is_failing = self.is_failing(io);
        let Some(path) = self.known.iter_mut().find(|path| path.token == Some(token)) else {
            return false;
        };
        (path.token, path.has_answered) = (None, true);
        let (route, round_trip) = (path.route, stamp_age(io.now, echo).min(SILENCE));
        let is_better = match (route.direct().is_some(), self.is_direct()) {
            (new, old) if new != old => new,
            _ => round_trip * 5 / 4 + millis(2) < self.round_trip,
        };
        if is_better || is_failing || self.current.is_none_or(|current| current == route) {
            if self.current.is_none() || self.is_direct() && route.direct().is_none() {
                self.search = Some(Backoff::new(io.now));
                io.wake_by(io.now);
            }
            (self.current, self.round_trip, self.check) = (Some(route), round_trip, None);
        }
        true
    }

    fn is_failing(&self, io: &Io) -> bool {
        let round_trip = self.current.map_or(UNKNOWN_ROUND_TRIP, |_| self.round_trip);
        self.check.is_some_and(|check| io.since(check.since) >= round_trip + CHECK_TIME)
    }

    /// Pings their addresses, as they ping ours. Our word takes half a round trip to reach them.
    pub fn punch(&mut self, io: &mut Io, is_on_our_word: bool) {
        let at = io.now + if is_on_our_word { self.round_trip / 2 } else { Duration::ZERO };
        self.punch = Some((self.punch.map_or(at, |(planned, _)| planned.min(at)), PUNCH_PINGS));
        io.wake_by(at);
    }

    fn sweep(&mut self, io: &Io) -> bool {
        let is_allowed = self.sweeps.take(io.now);
        let direct = self.known.iter_mut().filter(|it| is_allowed && it.route.direct().is_some());
        direct.for_each(|path| path.wanted = Some(false));
        is_allowed
    }

    pub fn update(&mut self, io: &mut Io) -> Due {
        let mut due = Due::default();
        if self.current.is_none() || self.check_due_at().is_some_and(|at| io.reached(at)) {
            self.start_check(io);
        }
        let period = |age: Duration| (age / 8).clamp(PING_PERIOD, Duration::from_secs(1));
        if self.check.as_mut().is_some_and(|check| check.due(io, period)) {
            self.current.or(self.arrival).inspect(|&route| self.want_ping(route));
            due.try_relays = self.is_failing(io) && self.sweep(io);
        }
        let period =
            |age: Duration| age.clamp(millis(300) + self.round_trip * 2, LONGEST_SEARCH_PERIOD);
        if self.search.as_mut().is_some_and(|search| search.due(io, period)) {
            due.swap_addresses = true;
            due.try_relays |= !self.is_direct();
            // Even with a direct route, one swap gives the addresses to try if it fails.
            self.search = self.search.filter(|_| !self.is_direct());
        }
        if let Some((_, left)) = self.punch.filter(|&(at, _)| io.reached(at)) {
            self.sweep(io);
            self.punch = (left > 1).then_some((io.now + PUNCH_PERIOD, left - 1));
            io.wake_by(io.now + PUNCH_PERIOD);
        }
        due
    }

    pub fn take_pings(&mut self, io: &mut Io, keys: &mut Keys) -> Vec<(Route, Frame)> {
        let ping = |path: &mut Path| {
            let is_answer = path.wanted.take_if(|_| io.reached(path.next_ping))?;
            path.next_ping = io.now + PING_PERIOD;
            let token = *path.token.get_or_insert_with(|| keys.nonce());
            Some((path.route, Frame::Ping { token, stamp: stamp(io.now), is_answer }))
        };
        self.known.iter_mut().filter_map(ping).collect()
    }
}
