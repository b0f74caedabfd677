//! Deciding that a player is away, or that we are.
//!
//! Playing on without somebody is cheap to undo, so it can come quickly. It takes witnesses: a
//! player is dropped once everybody whom we still hear misses it too. But a peer that misses
//! everybody is probably the one who is cut off, so it waits a while before it plays on alone.

use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::link::HEARTBEAT;
use crate::match_state::MatchState;
use crate::time::millis;
use crate::wire::control::Control;
use crate::{Command, Departure, MAX_SEATS, Seat, Seats, SyncMode, Tic, Time};

/// How long a peer that is probably the one cut off waits before it plays on alone.
pub(crate) const LONG_HOLD: Duration = Duration::from_secs(10);
/// The same between two machines, where either may be. The one with the lower seat does not wait.
const SHORT_HOLD: Duration = Duration::from_secs(3);
/// Until its first command comes, a player may be busy loading the game.
const LOADING_TIMEOUT: Duration = Duration::from_secs(10);
/// A player whose commands come this late, beyond a round trip, is not keeping up...
const LATE_TICS: u32 = 4;
/// ...and this much of that weighs as much as the same part of a silence.
const LATENESS_DISCOUNT: u32 = 3;
const REPORT_PERIOD: Duration = millis(40);
const REPORT_LIFE: Duration = millis(250);
/// Having said that we miss a player, we stand by that for this long, since others act on it.
const SUSPICION_LIFE: Duration = Duration::from_secs(2);
/// In a private match, a player who leaves a vote open for this long is holding everybody up.
const VOTE_TIMEOUT: Duration = Duration::from_secs(6);
/// The same for one who sends no command, whomever it blames. By then any vote is over.
const EXCUSE_TIMEOUT: Duration = Duration::from_secs(9);
/// A command that has been awaited for this long is worth asking the others for.
const OVERDUE: Duration = millis(120);

pub(crate) struct AbsenceDetector {
    watches: [Watch; MAX_SEATS],
    updated_at: Time,
    /// When our own process last went on after being stopped.
    woke_at: Option<Time>,
    missed: Seats,
    overdue: Seats,
    holding: bool,
    report: Repeat,
}

/// How one other player is keeping up.
#[derive(Clone, Copy, Default)]
struct Watch {
    nettics: Tic,
    /// Since when we have been waiting for one command of theirs, and for nobody else's before it.
    stuck_since: Time,
    late_since: Time,
    /// Whom they last said that they miss, and when.
    misses: (Seats, Time),
    /// The same as `stuck_since`, whoever they say is to blame.
    awaited_since: Time,
    suspected_until: Time,
}

impl Watch {
    fn misses(&self, io: &Io) -> Seats {
        if io.since(self.misses.1) < REPORT_LIFE { self.misses.0 } else { Seats::default() }
    }
}

/// How long we have waited for a player, and how long we will.
#[derive(Clone, Copy, Default)]
struct Wait {
    silent: Duration,
    stuck: Duration,
    late: Duration,
    /// With witnesses, and without.
    patience: Duration,
    timeout: Duration,
    is_overdue: bool,
}

impl Wait {
    fn longest(&self) -> Duration {
        self.silent.max(self.stuck).max(self.late / LATENESS_DISCOUNT)
    }
}

impl AbsenceDetector {
    pub fn new(now: Time) -> AbsenceDetector {
        AbsenceDetector {
            watches: Default::default(),
            updated_at: now,
            woke_at: None,
            missed: Seats::default(),
            overdue: Seats::default(),
            holding: false,
            report: Repeat::default(),
        }
    }

    pub fn connect(&mut self, now: Time, seat: Seat) {
        self.watches[seat] =
            Watch { stuck_since: now, late_since: now, awaited_since: now, ..Watch::default() };
    }

    /// The players who have been silent, or have held us up, for long enough to mention.
    pub fn missed(&self) -> Seats {
        self.missed
    }

    /// The players whose commands are holding us up, whoever is to blame.
    pub fn overdue(&self) -> Seats {
        self.overdue
    }

    /// The players against whom we have evidence of our own, so that another's word is enough.
    pub fn suspects<C: Command>(&self, state: &MatchState<C>, io: &Io) -> Seats {
        let is_suspect = |seat: Seat| {
            let watch = &self.watches[seat];
            io.now < watch.suspected_until || io.since(watch.awaited_since) >= state.rules().timeout
        };
        state.others().filter(is_suspect).union(state.holdouts(io, VOTE_TIMEOUT / 2))
    }

    /// Whether we are waiting to find out if we are the one who is cut off.
    pub fn is_holding(&self) -> bool {
        self.holding
    }

    pub fn receive_report(&mut self, io: &Io, from: Seat, missed: Seats) {
        self.watches[from].misses = (missed, io.now);
    }

    /// `due` is the tic that the shared clock reads, in the modes that have one. `refusals` is how long
    /// each has kept its commands from another player, with us as the witness.
    pub fn update<C: Command>(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        due: Option<Tic>,
        refusals: [Duration; MAX_SEATS],
    ) {
        self.discount_our_own_absence(state, io);
        let (others, mut waits) = (state.others(), [Wait::default(); MAX_SEATS]);
        for seat in others.iter() {
            let wait = self.wait_for(state, io, seat, due);
            let refused = refusals[seat].saturating_sub(state.round_trip(seat));
            waits[seat] = Wait { stuck: wait.stuck.max(refused), ..wait };
        }
        self.overdue = others.filter(|seat| waits[seat].is_overdue);
        let least_patience = others.iter().map(|seat| waits[seat].patience).min();
        let notice = least_patience.unwrap_or_default().min(state.rules().timeout) / 2;
        self.missed = others.filter(|seat| waits[seat].longest() >= notice);
        self.missed
            .iter()
            .for_each(|it| self.watches[it].suspected_until = io.now + SUSPICION_LIFE);
        self.holding = false;
        if state.is_private() {
            let holdouts = state.holdouts(io, VOTE_TIMEOUT).minus(self.missed);
            holdouts.iter().for_each(|seat| state.disconnect(io, seat, Departure::Vanished));
        }
        if self.missed.is_empty() {
            return;
        }
        if self.report.due(io, REPORT_PERIOD) {
            others.iter().for_each(|seat| state.tell(io, seat, Control::Missing(self.missed)));
        }

        let witnesses = others.minus(self.missed);
        let overdue = self.missed.filter(|seat| {
            let wait = waits[seat];
            let agreed = witnesses.iter().all(|it| self.watches[it].misses(io).contains(seat));
            agreed && wait.longest() >= wait.patience
                || wait.silent.max(wait.stuck / 2) >= wait.timeout
        });
        let longest = |of: fn(&Wait) -> Duration| overdue.iter().map(|seat| of(&waits[seat])).max();
        let Some(waited) = longest(|wait| wait.silent.max(wait.stuck).max(wait.late)) else {
            return;
        };
        if waited < self.hold(state, io, waited) {
            self.holding = longest(|wait| wait.silent.max(wait.stuck)) >= Some(notice);
            return;
        }
        overdue.iter().for_each(|seat| state.disconnect(io, seat, Departure::Vanished));
    }

    /// Time that our own process spent stopped is not the others' silence.
    fn discount_our_own_absence<C: Command>(&mut self, state: &mut MatchState<C>, io: &Io) {
        let absence = io.since(self.updated_at).saturating_sub(HEARTBEAT + millis(20));
        self.updated_at = io.now;
        if absence.is_zero() {
            return;
        }
        if absence > state.rules().away_after / 2 {
            self.woke_at = Some(io.now);
        }
        for seat in Seat::all() {
            let Watch { stuck_since, late_since, awaited_since, .. } = &mut self.watches[seat];
            for since in
                [stuck_since, late_since, awaited_since, &mut state.link_mut(seat).heard_at]
            {
                *since = io.now.min(*since + absence);
            }
        }
    }

    fn wait_for<C: Command>(
        &mut self,
        state: &MatchState<C>,
        io: &Io,
        seat: Seat,
        due: Option<Tic>,
    ) -> Wait {
        let (rules, link, nettics) = (state.rules(), state.link(seat), state.nettics(seat));
        let watch = &mut self.watches[seat];
        let misses = watch.misses(io);
        // One who is waiting for somebody else is not to blame. Classic mode waits as Doom does,
        // for anybody who can still hear us.
        let classic = matches!(rules.sync, SyncMode::Classic(_));
        let to_blame = (misses.contains(state.me()) || misses.is_empty() && !classic)
            && nettics < state.end()
            && !state.is_dropping();
        let awaited = nettics <= state.lowtic() && nettics < state.maketic();
        if std::mem::replace(&mut watch.nettics, nettics) != nettics || !awaited {
            (watch.stuck_since, watch.awaited_since) = (io.now, io.now);
        } else if !to_blame {
            watch.stuck_since = io.now;
        }
        let allowance = LATE_TICS + rules.tics_in(state.longest_round_trip());
        let behind = due.is_some_and(|due| due.since(nettics) > allowance);
        let waits_for_the_slow = rules.away_after >= rules.timeout;
        if waits_for_the_slow || !(to_blame && behind && nettics <= state.lowtic() + LATE_TICS / 2)
        {
            watch.late_since = io.now;
        }

        let first = state.roster().player(seat).map_or(Tic(0), |member| member.first);
        let loading = nettics == first && first <= Tic(rules.tics_per_command());
        let timeout = if loading { rules.timeout.max(LOADING_TIMEOUT) } else { rules.timeout };
        let quick = timeout.min(rules.away_after + state.round_trip(seat));
        // A newcomer hears of its seat a little after we do, and is not needed before its first tic.
        let expected = link.has_been_heard() || state.lowtic() >= first;
        let awaited_for = io.since(watch.awaited_since);
        let has_no_excuse = state.is_private() && awaited_for >= EXCUSE_TIMEOUT.max(timeout * 2);
        Wait {
            is_overdue: awaited && (behind || awaited_for >= OVERDUE + state.round_trip(seat) / 2),
            silent: if expected { io.since(link.heard_at) } else { io.since(link.heard_at) / 4 },
            stuck: if has_no_excuse { awaited_for } else { io.since(watch.stuck_since) },
            late: io.since(watch.late_since),
            patience: if classic || loading { timeout } else { quick },
            timeout,
        }
    }

    /// How long to wait, after `waited` so far, before we play on without those whom we miss.
    fn hold<C: Command>(&self, state: &MatchState<C>, io: &Io, waited: Duration) -> Duration {
        let (roster, everybody) = (state.roster(), state.others().with(state.me()));
        let heard = roster.people(everybody.minus(self.missed));
        let lost = roster.people(everybody) - heard;
        let just_woke = self.woke_at.is_some_and(|at| io.since(at) < waited + LONG_HOLD / 10);
        match (heard, lost) {
            _ if heard > lost => Duration::ZERO,
            _ if just_woke => LONG_HOLD,
            (2.., _) => Duration::ZERO,
            (_, 1) if everybody.iter().next().is_some_and(|it| !self.missed.contains(it)) => {
                Duration::ZERO
            }
            (_, 1) => SHORT_HOLD,
            _ => LONG_HOLD,
        }
    }
}
