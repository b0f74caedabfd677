//! Finding and repairing desyncs.
//!
//! Packets carry a chain of all checksums so far. When a player's chain differs from ours, a
//! [`Repair`] begins: the two swap recent checksums to find the first bad tic, then swap states, and
//! the one in the smaller group takes over the other's.

mod repair;

use std::collections::VecDeque;

use crate::io::Io;
use crate::match_state::MatchState;
use crate::tic_runner::TicRunner;
use crate::wire::control::{ChecksumReport, Control};
use crate::wire::transfer::Chunk;
use crate::{Command, Event, MAX_SEATS, Seat, Seats, Tic, Time};
use repair::{Repair, first_difference};

/// During a repair both sides save on multiples of this, so that they have a tic in common.
const SAVE_EVERY_TICS: u32 = 8;
const MAX_CHECKSUMS: usize = 160;
const MAX_CLAIMS: usize = 32;

#[derive(Default)]
pub(crate) struct DesyncDetector {
    comparisons: [Comparison; MAX_SEATS],
    /// Who supplied the state being loaded.
    donor: Option<Seat>,
    /// Another machine says that it has that state too, so it had better agree with it.
    is_donor_vouched_for: bool,
    /// In a private match, who supplied a state that no other machine has yet agreed with, and its tic.
    unconfirmed: Option<(Seat, Tic)>,
}

/// How one other player's state compares with ours.
#[derive(Default)]
struct Comparison {
    /// Its chains for tics that we have not reached yet.
    claims: VecDeque<(Tic, u32)>,
    claimed: Tic,
    /// Claims for earlier tics say nothing new.
    floor: Tic,
    agreed: Tic,
    /// Where to start looking for a difference: the last agreement, or our last repair.
    suspect_from: Tic,
    repair: Option<Repair>,
}

impl Comparison {
    fn differs_at(&mut self, now: Time, noticed: Tic) {
        if self.difference().is_none() {
            self.repair = Some(Repair::new(now, self.suspect_from, noticed));
        }
    }

    fn compare(&mut self, now: Time, runner: &TicRunner) {
        while let Some(&(tic, chain)) = self.claims.front().filter(|(tic, _)| *tic <= runner.at()) {
            self.claims.pop_front();
            match runner.chain_at(tic).filter(|_| tic >= self.floor) {
                Some(ours) if ours == chain => {
                    (self.agreed, self.suspect_from, self.floor) = (tic, tic, tic + 1);
                    self.repair.iter_mut().for_each(|repair| repair.agreed_at(tic));
                }
                Some(_) => self.differs_at(now, tic),
                None => {}
            }
        }
    }

    /// The repair, while the states are known to differ.
    fn difference(&self) -> Option<&Repair> {
        self.repair.as_ref().filter(|repair| repair.differs())
    }
}

impl DesyncDetector {
    /// Starts comparing with `seat` afresh, from `tic`.
    pub fn connect(&mut self, seat: Seat, tic: Tic) {
        self.comparisons[seat] =
            Comparison { agreed: tic, suspect_from: tic, floor: tic + 1, ..Comparison::default() };
    }

    /// The furthest tic that `seat` says it has reached.
    pub fn claimed(&self, seat: Seat) -> Tic {
        self.comparisons[seat].claimed
    }

    pub fn is_idle(&self, others: Seats) -> bool {
        others.iter().all(|seat| self.comparisons[seat].repair.is_none())
    }

    pub fn receive_claim(&mut self, io: &Io, runner: &TicRunner, from: Seat, tic: Tic, chain: u32) {
        let comparison = &mut self.comparisons[from];
        if tic < comparison.claimed {
            return;
        }
        comparison.claimed = tic;
        let claims = &mut comparison.claims;
        if claims.len() == MAX_CLAIMS || claims.back().is_some_and(|last| last.0 == tic) {
            claims.pop_back();
        }
        claims.push_back((tic, chain));
        if !runner.is_loading() {
            comparison.compare(io.now, runner);
        }
    }

    pub fn update<C: Command>(&mut self, state: &mut MatchState<C>, io: &mut Io) {
        if state.runner().is_loading() {
            return;
        }
        for seat in state.others().iter() {
            self.comparisons[seat].compare(io.now, state.runner());
            self.update_repair(state, io, seat);
        }
        self.confirm_donated_state(state);
        if state.others().iter().any(|seat| self.comparisons[seat].difference().is_some()) {
            let runner = state.runner_mut();
            if !runner.is_waiting_for_game()
                && (runner.at().0.is_multiple_of(SAVE_EVERY_TICS) || runner.at() == runner.end())
            {
                runner.want_save();
            }
            self.yield_to_majority(state, io);
        }
    }

    fn confirm_donated_state<C: Command>(&mut self, state: &MatchState<C>) {
        self.unconfirmed.take_if(|&mut (donor, tic)| {
            let others = state.others().filter(|seat| !state.is_same_machine(seat, donor));
            let witnesses = others.filter(|seat| !state.is_same_machine(seat, state.me()));
            !state.is_private()
                || witnesses.is_empty()
                || witnesses.iter().any(|seat| self.comparisons[seat].agreed > tic)
        });
    }

    fn update_repair<C: Command>(&mut self, state: &mut MatchState<C>, io: &mut Io, seat: Seat) {
        let repair = &mut self.comparisons[seat].repair;
        repair.take_if(|repair| repair.is_over(io));
        let Some(repair) = repair else { return };
        for want in repair.poll_download(io, state.round_trip(seat)) {
            state.tell(io, seat, Control::Want(want));
        }
        if let Some(since) = repair.report_due(io, state.runner()) {
            self.send_report(state, io, seat, since, true);
        }
    }

    fn send_report<C: Command>(
        &self,
        state: &mut MatchState<C>,
        io: &mut Io,
        to: Seat,
        since: Tic,
        wants_answer: bool,
    ) {
        let runner = state.runner();
        let first = since.max(runner.oldest());
        let checksums = first.until(runner.at()).map_while(|tic| runner.checksum_after(tic));
        let report = ChecksumReport {
            wants_answer,
            first,
            checksums: checksums.take(MAX_CHECKSUMS).collect(),
            // Vouching for a donor who may have lied would make one liar two.
            allies: self.allies(state).filter(|_| self.unconfirmed.is_none()),
            saved: runner.saved().collect(),
        };
        state.tell(io, to, Control::Checksums(report));
    }

    /// Who shares our state; `None` until everybody has been compared since the trouble began.
    fn allies<C: Command>(&self, state: &MatchState<C>) -> Option<Seats> {
        let noticed_by = |seat: Seat| self.comparisons[seat].difference().map(Repair::noticed);
        let noticed = state.others().iter().filter_map(noticed_by).min();
        let allies = state.others().filter(|seat| noticed_by(seat).is_none());
        let compared = allies.iter().all(|seat| Some(self.comparisons[seat].agreed) >= noticed);
        compared.then(|| allies.with(state.me()))
    }

    pub fn receive_report<C: Command>(
        &mut self,
        state: &mut MatchState<C>,
        io: &mut Io,
        from: Seat,
        report: &ChecksumReport,
    ) {
        let comparison = &mut self.comparisons[from];
        if comparison.repair.is_none()
            && let Some(desync) =
                first_difference(state.runner(), from, report, comparison.suspect_from)
        {
            comparison.differs_at(io.now, desync.tic + 1);
        }
        if let Some(repair) = &mut comparison.repair {
            repair.locate(io, state.runner(), from, report);
            repair.check_download(&report.saved);
            // One player speaks for each rival group, unless that may be the one who misled us.
            let speaks = |it: Seats| it.contains(state.me()) || it.iter().next() == Some(from);
            if report.allies.is_some_and(|it| speaks(it) || self.unconfirmed.is_some()) {
                repair.choose_snapshot(io.now, state.runner_mut(), &report.saved);
            }
        }
        if report.wants_answer {
            self.send_report(state, io, from, report.first, false);
        }
    }

    pub fn receive_chunk(&mut self, io: &mut Io, from: Seat, chunk: &Chunk) {
        if let Some(repair) = &mut self.comparisons[from].repair {
            repair.receive_chunk(io, from, chunk);
        }
    }

    fn yield_to_majority<C: Command>(&mut self, state: &mut MatchState<C>, io: &mut Io) {
        let Some(ours) = self.allies(state) else { return };
        let rivals = state.others().iter().filter_map(|seat| {
            let (allies, snapshot) = self.comparisons[seat].difference()?.candidate()?;
            let rank = self.rank(state, self.vouching_for(state, seat, allies)?);
            (!allies.contains(state.me())).then_some((rank, seat, snapshot))
        });
        let best = rivals.max_by_key(|&(rank, _, snapshot)| (rank, snapshot.is_some()));
        if let Some((rank, donor, Some(snapshot))) = best
            && (rank > self.rank(state, ours) || self.unconfirmed.is_some())
            && (state.runner().oldest()..=state.runner().at()).contains(&snapshot.tic)
        {
            state.runner_mut().want_load(snapshot.clone());
            self.donor = Some(donor);
            self.is_donor_vouched_for = rank.0 > 1;
            // The donor must hear what we saved before it sees us healed, or it makes no report.
            self.send_report(state, io, donor, self.comparisons[donor].suspect_from, true);
        }
    }

    /// Bots add nothing to their machine's word in a private match.
    fn rank<C: Command>(&self, state: &MatchState<C>, group: Seats) -> (usize, (usize, u8)) {
        (if state.is_private() { state.roster().people(group) } else { 0 }, group.rank())
    }

    /// Those of the allies that `seat` claims who count. In a private match they must say so too,
    /// and one machine is followed only if no two agree, or we have been misled already.
    fn vouching_for<C: Command>(
        &self,
        state: &MatchState<C>,
        seat: Seat,
        allies: Seats,
    ) -> Option<Seats> {
        if !state.is_private() {
            return Some(allies);
        }
        let agrees = |ally: Seat| {
            let theirs = self.comparisons[ally].difference().and_then(Repair::their_allies);
            state.others().contains(ally) && theirs.is_some_and(|it| it.contains(seat))
        };
        let (group, roster) = (allies.filter(agrees).with(seat), state.roster());
        let is_enough = match self.unconfirmed {
            Some((donor, _)) => !state.is_same_machine(seat, donor),
            None => roster.people(group) > 1 || self.all_differ(state),
        };
        is_enough.then_some(group)
    }

    /// Whether every machine, ours included, says that no other shares its state.
    fn all_differ<C: Command>(&self, state: &MatchState<C>) -> bool {
        let repairs = state.others().iter().filter_map(|seat| self.comparisons[seat].difference());
        let mut groups = repairs.map(Repair::their_allies).chain([self.allies(state)]);
        groups.all(|group| group.is_some_and(|group| state.roster().people(group) <= 1))
    }

    /// The game has loaded the majority's state at `tic`, or refused it.
    pub fn repair_done(&mut self, io: &mut Io, tic: Tic, loaded: bool) {
        let Some(from) = self.donor.take() else { return };
        if !loaded {
            self.comparisons[from].repair.iter_mut().for_each(Repair::their_state_refused);
            return;
        }
        for comparison in &mut self.comparisons {
            comparison.agreed = comparison.agreed.min(tic - 1);
            (comparison.suspect_from, comparison.floor) = (tic, tic);
            comparison.repair.iter_mut().for_each(Repair::our_state_replaced);
        }
        self.unconfirmed = self.is_donor_vouched_for.then_some((from, tic));
        io.stats.repairs += 1;
        io.emit(Event::Repaired { tic, from });
    }
}
