//! Lockstep with an input delay, and rollback on top of it.
//!
//! All peers keep the same tic clock, and make their command for tic `t` when it reads `t`. Each
//! packet repeats every command not yet acknowledged, so a loss costs one tic and no round trip.
//! A peer shows tic `t` when its clock reads `t + delay`. The delay is its own business: just long
//! enough for the others' commands to arrive or, with rollback, hardly anything, because those
//! still missing are guessed.

use super::Work;
use super::clock::TicClock;
use super::delay::InputDelay;
use super::rollback::Predictor;
use crate::io::Io;
use crate::play::table::Table;
use crate::trace::Note;
use crate::wire::play::{Body, LockstepPacket, pack_changes, unpack_changes};
use crate::{Command, MAX_SEATS, Seat, Tic, Time};

/// Without rollback, the clock runs on this far past a missing command, so that a short wait is
/// made up for afterwards and does not spread to the other peers.
const SLACK_TICS: u32 = 8;
const MAX_PACKET_TICS: u32 = 100;

pub(crate) struct Lockstep<C> {
    clock: TicClock,
    delay: InputDelay,
    predictor: Option<Predictor<C>>,
    /// The first of our tics that each player lacks. A newcomer has yet to say.
    acknowledged: [Option<Tic>; MAX_SEATS],
    /// How far we had made when we last sent, and when that was.
    sent: (Tic, Time),
    told_of_wait: Option<Tic>,
}

impl<C: Command> Lockstep<C> {
    pub fn new(
        table: &Table<C>,
        fixed_delay: Option<u8>,
        predictor: Option<Predictor<C>>,
    ) -> Lockstep<C> {
        Lockstep {
            clock: TicClock::new(table.rules.tic_duration(), table.runner.run()),
            delay: InputDelay::new(fixed_delay, predictor.is_some(), table.ledger.confirmed()),
            predictor,
            acknowledged: [Some(table.made()); MAX_SEATS],
            sent: (table.made(), Time::ZERO),
            told_of_wait: None,
        }
    }

    pub fn admit(&mut self, seat: Seat) {
        self.acknowledged[seat] = None;
    }

    pub fn fix_delay(&mut self, tics: Option<u8>) {
        self.delay.fix(tics);
    }

    pub fn state_replaced(&mut self) {
        self.predictor.iter_mut().for_each(Predictor::invalidate);
    }

    pub fn next(&mut self, table: &mut Table<C>, io: &mut Io) -> Option<Work<C>> {
        let (run, end) = (table.runner.run(), table.runner.end);
        let slack = self.predictor.as_ref().map_or(SLACK_TICS, Predictor::window);
        let horizon = run + self.delay.tics().ceil() as u32 + slack;
        let elapsed = self.clock.advance(table, io.now, horizon);
        self.delay.follow(elapsed, table.ledger.confirmed(), &self.clock);

        if table.made() < horizon.min(end) && self.clock.reached(io, table.made(), 0.0) {
            return Some(Work::MakeCommand);
        }
        self.send_if_due(table, io);

        let delay = self.delay.tics();
        let run_is_due = run < end && self.clock.reached(io, run, delay);
        if run_is_due && table.ledger.confirmed() > run {
            self.predictor.iter_mut().for_each(|predictor| predictor.confirm(table, run));
            return Some(Work::RunTic);
        }
        let shown = table.runner.shown();
        let show_is_due = shown < table.made().min(end) && self.clock.reached(io, shown, delay);
        let work =
            self.predictor.as_mut().and_then(|predictor| predictor.next(table, io, show_is_due));
        if work.is_none() && show_is_due && self.told_of_wait.replace(run) != Some(run) {
            io.note(Note::Waiting { tic: run, missing: table.missing(run) });
        }
        work
    }

    /// Sends with each new command, and keeps sending through a stall, which a loss may have
    /// caused.
    fn send_if_due(&mut self, table: &mut Table<C>, io: &mut Io) {
        let resend_after = table.rules.tic_duration() * 5 / 4;
        if table.made() > self.sent.0 || io.now >= self.sent.1 + resend_after {
            self.sent = (table.made(), io.now);
            table.others.iter().for_each(|seat| self.send_packet(table, io, seat));
        }
        io.wake_by(self.sent.1 + resend_after);
    }

    fn send_packet(&self, table: &mut Table<C>, io: &mut Io, to: Seat) {
        let first = self.acknowledged[to].unwrap_or(table.made()).max(table.oldest_made());
        let tics = first.until(table.made().min(first + MAX_PACKET_TICS));
        let commands = tics.filter_map(|tic| table.ledger.command(table.me, tic));
        let packet = LockstepPacket {
            first: first.short(),
            acknowledged: table.ledger.have(to).short(),
            changes: pack_changes(table.ledger.command_before(table.me, first), commands),
        };
        table.send(io, to, &Body::Lockstep(packet));
    }

    pub fn receive(&mut self, table: &mut Table<C>, io: &Io, from: Seat, packet: &LockstepPacket) {
        let acknowledged = table.made().widen(packet.acknowledged).min(table.made());
        self.acknowledged[from] = self.acknowledged[from].max(Some(acknowledged));

        let had = table.ledger.have(from);
        let first = had.widen(packet.first);
        let commands = unpack_changes(table.ledger.command_before(from, first), &packet.changes);
        table.ledger.store(from, first, commands);
        if table.ledger.have(from) > had {
            self.clock.observe(&mut table.links[from], io.now, table.ledger.have(from) - 1);
        }
    }
}
