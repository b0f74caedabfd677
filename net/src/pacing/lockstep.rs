//! Lockstep with an input delay, and rollback on top of it.
//!
//! All peers keep the same tic clock, and make their command for tic `t` when it reads `t`. Each
//! packet repeats every command not yet acknowledged, so a loss costs one tic and no round trip.
//! Only where a round trip is next to nothing does the last one wait for its acknowledgement.
//! A peer shows tic `t` when its clock reads `t + delay`. The delay is its own business: just long
//! enough for the others' commands to arrive or, with rollback, hardly anything, because those
//! still missing are guessed.

use super::clock::TicClock;
use super::delay::InputDelay;
use super::rollback::Predictor;
use super::work::Work;
use crate::io::Io;
use crate::match_state::MatchState;
use crate::wire::commands::{pack_changes, unpack_changes};
use crate::wire::packet::{Body, LockstepPacket};
use crate::{Command, MAX_SEATS, Seat, Tic, Time};

/// Without rollback, the clock runs on this far past a missing command, so that a short wait is
/// made up for afterwards and does not spread to the other peers.
const SLACK_TICS: u32 = 8;
const MAX_PACKET_TICS: u32 = 100;

pub(crate) struct Lockstep<C> {
    clock: TicClock,
    delay: InputDelay,
    predictor: Option<Predictor<C>>,
    /// The first of our tics that each player lacks.
    acknowledged: [Acknowledged; MAX_SEATS],
    /// How far we had made when we last sent, and when that was.
    sent: (Tic, Time),
    /// The first tic of the last round of packets that was new in it.
    last_new: Tic,
    /// Each player that was not sent the commands before this tic again, though it may lack them.
    skipped: [Option<Tic>; MAX_SEATS],
    told_of_wait: Option<Tic>,
}

/// What a player says outranks what we assumed, since a newcomer may lack more than we thought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Acknowledged {
    Assumed(Tic),
    Said(Tic),
}

impl<C: Command> Lockstep<C> {
    pub fn new(
        state: &MatchState<C>,
        fixed_delay: Option<u8>,
        predictor: Option<Predictor<C>>,
    ) -> Lockstep<C> {
        Lockstep {
            clock: TicClock::new(state.rules().tic_duration(), state.gametic()),
            delay: InputDelay::new(fixed_delay, predictor.is_some(), state.lowtic()),
            predictor,
            acknowledged: [Acknowledged::Assumed(state.maketic()); MAX_SEATS],
            sent: (state.maketic(), Time::ZERO),
            last_new: state.maketic(),
            skipped: [None; MAX_SEATS],
            told_of_wait: None,
        }
    }

    pub fn connect(&mut self, seat: Seat, maketic: Tic) {
        (self.acknowledged[seat], self.skipped[seat]) = (Acknowledged::Assumed(maketic), None);
    }

    /// The tic that the clock reads.
    pub fn due(&self) -> Tic {
        self.clock.tic()
    }

    /// The player who was dropped may be the one that the delay grew for.
    pub fn disconnected(&mut self, state: &MatchState<C>) {
        let longest = state.longest_round_trip().div_duration_f64(state.rules().tic_duration());
        self.delay.forget(longest);
    }

    pub fn fix_delay(&mut self, tics: Option<u8>) {
        self.delay.fix(tics);
    }

    pub fn state_replaced(&mut self) {
        self.predictor.iter_mut().for_each(Predictor::invalidate);
    }

    pub fn next(&mut self, state: &mut MatchState<C>, io: &mut Io) -> Option<Work<C>> {
        let (run, end) = (state.gametic(), state.end());
        let slack = self.predictor.as_ref().map_or(SLACK_TICS, Predictor::window);
        let horizon = run + self.delay.tics().ceil() as u32 + slack;
        let elapsed = self.clock.advance(state, io.now, horizon);
        self.delay.follow(elapsed, state.lowtic(), &self.clock);

        if state.maketic() < horizon.min(end) && self.clock.reached(io, state.maketic(), 0.0) {
            return Some(Work::MakeCommand);
        }
        self.send_if_due(state, io);

        let delay = self.delay.tics();
        let run_is_due = run < end && self.clock.reached(io, run, delay);
        if run_is_due && state.lowtic() > run {
            self.predictor.iter_mut().for_each(|predictor| predictor.confirm(state, run));
            return Some(Work::RunTic);
        }
        let shown = state.runner().shown();
        let show_is_due = shown < state.maketic().min(end) && self.clock.reached(io, shown, delay);
        let work =
            self.predictor.as_mut().and_then(|predictor| predictor.next(state, io, show_is_due));
        if work.is_none() && show_is_due && self.told_of_wait.replace(run) != Some(run) {
            state.wait_for(io, run);
        }
        work
    }

    /// Sends with each new command, and keeps sending through a stall, which a loss may have
    /// caused.
    fn send_if_due(&mut self, state: &mut MatchState<C>, io: &mut Io) {
        let resend_after = state.rules().tic_duration() * 5 / 4;
        if state.maketic() > self.sent.0 || io.now >= self.sent.1 + resend_after {
            for seat in state.others().iter() {
                self.skipped[seat] = self.has_crossed(state, io, seat).then_some(self.sent.0);
                self.send_packet(state, io, seat);
            }
            (self.last_new, self.sent) = (self.sent.0, (state.maketic(), io.now));
        }
        io.wake_by(self.sent.1 + resend_after);
    }

    /// On a LAN, two players' packets for one tic cross, so neither acknowledges the other. Their next
    /// is about to come, and if that does not either, there is still time to send the command again.
    fn has_crossed(&self, state: &MatchState<C>, io: &Io, seat: Seat) -> bool {
        let (link, moment) = (state.link(seat), state.rules().tic_duration() / 4);
        link.round_trip.is_some_and(|round_trip| round_trip < moment)
            && link.heard_at.abs_diff(self.sent.1) < moment
            && self.acknowledged[seat] == Acknowledged::Said(self.last_new)
            && state.maketic() > self.sent.0
            && io.since(self.sent.1) > moment
    }

    fn send_packet(&self, state: &mut MatchState<C>, io: &mut Io, to: Seat) {
        let (Acknowledged::Assumed(first) | Acknowledged::Said(first)) = self.acknowledged[to];
        let first = self.skipped[to].unwrap_or(first);
        let tics = first.until(state.maketic().min(first + MAX_PACKET_TICS));
        let commands = tics.map(|tic| state.localcmd(tic));
        let packet = LockstepPacket {
            first: first.low_bits(),
            acknowledged: state.nettics(to).low_bits(),
            changes: pack_changes(state.log().command_before(state.me(), first), commands),
        };
        state.send(io, to, &Body::Lockstep(packet));
    }

    pub fn receive(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        packet: &LockstepPacket,
    ) {
        let acknowledged = state.maketic().expand(packet.acknowledged).min(state.maketic());
        self.acknowledged[from] = self.acknowledged[from].max(Acknowledged::Said(acknowledged));
        if self.skipped[from].take().is_some_and(|skipped| acknowledged < skipped) {
            self.send_packet(state, io, from);
        }

        let had = state.nettics(from);
        let first = had.expand(packet.first);
        let commands = unpack_changes(state.log().command_before(from, first), &packet.changes);
        state.store(from, first, commands);
        if state.nettics(from) > had {
            let newest = state.nettics(from) - 1;
            self.clock.observe(state.link_mut(from), io.now, newest);
        }
    }
}
