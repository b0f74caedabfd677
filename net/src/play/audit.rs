//! Finding and repairing desyncs.
//!
//! Packets carry a chain of all checksums so far. When a player's chain differs from ours, a
//! dispute opens: the two swap recent checksums to find the first bad tic, then swap states, and
//! the one in the smaller group takes over the other's.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::runner::{MAX_SNAPSHOT_BYTES, Runner, Snapshot};
use super::table::Table;
use crate::io::{Io, Repeat, millis};
use crate::transfer::{Blob, Chunk, Download};
use crate::wire::play::Control;
use crate::{Command, Desync, Event, MAX_SEATS, Seat, Seats, StateSwap, Tic, Time};

const RESEND: Duration = millis(80);
/// A dispute that is healed, or whose states were swapped in vain, is given up after this long.
const DISPUTE_LIFE: Duration = Duration::from_secs(5);
/// During a dispute both sides save on multiples of this, so that they have a tic in common.
const SAVE_EVERY_TICS: u32 = 8;
const MAX_CHECKSUMS: usize = 160;
const MAX_CLAIMS: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Audit {
    wants_answer: bool,
    /// The checksums after this tic and those that follow.
    first: Tic,
    checksums: Vec<u32>,
    /// Who shares the sender's state, once it has compared with everybody.
    allies: Option<Seats>,
    saved: Vec<Tic>,
}

#[derive(Default)]
pub(crate) struct Auditor {
    accounts: [Account; MAX_SEATS],
    /// Who supplied the state being loaded.
    donor: Option<Seat>,
}

/// How one other player's state compares with ours.
#[derive(Default)]
struct Account {
    /// Its chains for tics that we have not reached yet.
    claims: VecDeque<(Tic, u32)>,
    claimed: Tic,
    /// Claims for earlier tics say nothing new.
    floor: Tic,
    agreed: Tic,
    /// Where to start looking for a difference: the last agreement, or our last repair.
    suspect_from: Tic,
    dispute: Option<Dispute>,
}

#[derive(Default)]
struct Dispute {
    /// When it opened, or last received a piece of their state.
    active_at: Time,
    /// The states were equal at `since` and differed at `noticed`.
    since: Tic,
    noticed: Tic,
    desync: Option<Desync>,
    their_allies: Option<Seats>,
    /// Our state at the tic being fetched.
    fetching: Option<(Snapshot, Download)>,
    theirs: Option<Snapshot>,
    /// A later claim matched.
    healed: bool,
    /// We have changed state since it opened.
    outdated: bool,
    /// The game refused their state.
    unusable: bool,
    resend: Repeat,
}

impl Account {
    fn open(&mut self, now: Time, noticed: Tic) {
        if self.dispute.as_ref().is_none_or(|old| old.healed || old.outdated) {
            let since = self.suspect_from;
            self.dispute = Some(Dispute { active_at: now, since, noticed, ..Dispute::default() });
        }
    }

    fn compare(&mut self, now: Time, runner: &Runner) {
        while let Some(&(tic, chain)) = self.claims.front().filter(|(tic, _)| *tic <= runner.at()) {
            self.claims.pop_front();
            match runner.chain_at(tic).filter(|_| tic >= self.floor) {
                Some(ours) if ours == chain => {
                    (self.agreed, self.suspect_from, self.floor) = (tic, tic, tic + 1);
                    self.dispute.iter_mut().for_each(|open| open.healed |= tic >= open.noticed);
                }
                Some(_) => self.open(now, tic),
                None => {}
            }
        }
    }

    fn live_dispute(&self) -> Option<&Dispute> {
        self.dispute.as_ref().filter(|dispute| !dispute.healed && !dispute.outdated)
    }
}

impl Auditor {
    /// Starts comparing with `seat` afresh, from `tic`.
    pub fn reset(&mut self, seat: Seat, tic: Tic) {
        self.accounts[seat] =
            Account { agreed: tic, suspect_from: tic, floor: tic + 1, ..Account::default() };
    }

    /// The furthest tic that `seat` says it has reached.
    pub fn claimed(&self, seat: Seat) -> Tic {
        self.accounts[seat].claimed
    }

    pub fn is_content(&self, others: Seats) -> bool {
        others.iter().all(|seat| self.accounts[seat].dispute.is_none())
    }

    pub fn receive_claim(&mut self, io: &Io, runner: &Runner, from: Seat, tic: Tic, chain: u32) {
        let account = &mut self.accounts[from];
        if tic < account.claimed {
            return;
        }
        account.claimed = tic;
        if account.claims.len() == MAX_CLAIMS
            || account.claims.back().is_some_and(|last| last.0 == tic)
        {
            account.claims.pop_back();
        }
        account.claims.push_back((tic, chain));
        if !runner.is_loading() {
            account.compare(io.now, runner);
        }
    }

    pub fn update<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io) {
        if table.runner.is_loading() {
            return;
        }
        for seat in table.others.iter() {
            self.accounts[seat].compare(io.now, &table.runner);
            self.pursue(table, io, seat);
        }
        if table.others.iter().any(|seat| self.accounts[seat].live_dispute().is_some()) {
            let at = table.runner.at();
            if !table.runner.is_waiting_for_game()
                && (at.0.is_multiple_of(SAVE_EVERY_TICS) || at == table.runner.end)
            {
                table.runner.want_save();
            }
            self.yield_to_majority(table, io);
        }
    }

    fn pursue<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io, seat: Seat) {
        let account = &mut self.accounts[seat];
        let Some(dispute) = &mut account.dispute else { return };
        let done = dispute.healed && dispute.desync.is_some() && dispute.fetching.is_none();
        let futile = dispute.healed || dispute.theirs.is_some();
        if done || futile && io.reached(dispute.active_at + DISPUTE_LIFE) {
            account.dispute = None;
            return;
        }
        if let Some((_, download)) = &mut dispute.fetching
            && let Some(want) = download.poll(io, table.round_trip(seat))
        {
            table.tell(io, seat, Control::Want(want));
        }
        if (table.runner.can_save || dispute.desync.is_none()) && dispute.resend.due(io, RESEND) {
            let since = dispute.since;
            self.send_audit(table, io, seat, since, true);
        }
    }

    fn send_audit<C: Command>(
        &self,
        table: &mut Table<C>,
        io: &mut Io,
        to: Seat,
        since: Tic,
        wants_answer: bool,
    ) {
        let runner = &table.runner;
        let first = since.max(runner.oldest());
        let checksums = first.until(runner.at()).map_while(|tic| runner.checksum_after(tic));
        let audit = Audit {
            wants_answer,
            first,
            checksums: checksums.take(MAX_CHECKSUMS).collect(),
            allies: self.allies(table),
            saved: runner.saved().collect(),
        };
        table.tell(io, to, Control::Audit(audit));
    }

    /// Who shares our state; `None` until everybody has been compared since the trouble began.
    fn allies<C>(&self, table: &Table<C>) -> Option<Seats> {
        let dispute = |seat: Seat| self.accounts[seat].live_dispute();
        let noticed = table.others.iter().filter_map(|seat| Some(dispute(seat)?.noticed)).min();
        let allies = table.others.filter(|seat| dispute(seat).is_none());
        let compared = allies.iter().all(|seat| Some(self.accounts[seat].agreed) >= noticed);
        compared.then(|| allies.with(table.me))
    }

    pub fn receive_audit<C: Command>(
        &mut self,
        table: &mut Table<C>,
        io: &mut Io,
        from: Seat,
        audit: &Audit,
    ) {
        let account = &mut self.accounts[from];
        let difference = |since: Tic| {
            let tics = audit.first.until(Tic(u32::MAX)).zip(&audit.checksums);
            tics.filter(|&(tic, _)| tic >= since).find_map(|(tic, &theirs)| {
                let ours = table.runner.checksum_after(tic).filter(|&ours| ours != theirs)?;
                Some(Desync { tic, seat: from, ours, theirs })
            })
        };
        if account.dispute.is_none()
            && let Some(desync) = difference(account.suspect_from)
        {
            account.open(io.now, desync.tic + 1);
        }
        if let Some(dispute) = &mut account.dispute {
            // An answer starts where we asked, or as early as the sender can.
            let covers = audit.first <= dispute.since || !audit.wants_answer;
            if dispute.desync.is_none() && covers {
                dispute.locate(io, difference(dispute.since), audit, table.runner.at());
            }
            dispute.their_allies = audit.allies;
            dispute.choose_snapshot(table, io, from, audit);
        }
        if audit.wants_answer {
            self.send_audit(table, io, from, audit.first, false);
        }
    }

    pub fn receive_chunk(&mut self, io: &mut Io, from: Seat, chunk: &Chunk) {
        let Some(dispute) = &mut self.accounts[from].dispute else { return };
        let Some((ours, download)) = &mut dispute.fetching else { return };
        dispute.active_at = io.now;
        let Ok(Some(blob)) = download.accept(chunk) else { return };
        dispute.theirs = Snapshot::received(ours.tic, blob);
        if let Some(theirs) = &dispute.theirs {
            io.emit(Event::StatesSwapped(Box::new(StateSwap {
                seat: from,
                desync: dispute.desync,
                tic: ours.tic,
                ours: ours.state().to_vec(),
                theirs: theirs.state().to_vec(),
            })));
        }
        dispute.fetching = None;
    }

    fn yield_to_majority<C: Command>(&mut self, table: &mut Table<C>, io: &mut Io) {
        let Some(ours) = self.allies(table) else { return };
        let rivals = table.others.iter().filter_map(|seat| {
            let dispute = self.accounts[seat].live_dispute().filter(|open| !open.unusable)?;
            let allies = dispute.their_allies.filter(|allies| !allies.contains(table.me))?;
            Some((allies.rank(), seat, dispute.theirs.as_ref()))
        });
        let best = rivals.max_by_key(|&(rank, _, state)| (rank, state.is_some()));
        if let Some((rank, donor, Some(state))) = best
            && rank > ours.rank()
            && (table.runner.oldest()..=table.runner.at()).contains(&state.tic)
        {
            table.runner.want_load(state.clone());
            self.donor = Some(donor);
            // The donor must hear what we saved before it sees us healed, or it makes no report.
            let since = self.accounts[donor].suspect_from;
            self.send_audit(table, io, donor, since, true);
        }
    }

    /// The game has loaded the majority's state at `tic`, or refused it.
    pub fn repair_done(&mut self, io: &mut Io, tic: Tic, loaded: bool) {
        let Some(from) = self.donor.take() else { return };
        if !loaded {
            self.accounts[from].dispute.iter_mut().for_each(|dispute| dispute.unusable = true);
            return;
        }
        for account in &mut self.accounts {
            account.agreed = account.agreed.min(tic - 1);
            (account.suspect_from, account.floor) = (tic, tic);
            account.dispute.iter_mut().for_each(|dispute| dispute.outdated = true);
        }
        io.stats.repairs += 1;
        io.emit(Event::Repaired { tic, from });
    }
}

impl Dispute {
    fn locate(&mut self, io: &mut Io, found: Option<Desync>, audit: &Audit, at: Tic) {
        self.desync = found;
        if let Some(desync) = found {
            io.stats.desyncs += 1;
            io.emit(Event::Desync(desync));
        } else {
            // All these tics match, so look further on next time.
            self.since = self.since.max((audit.first + audit.checksums.len() as u32).min(at));
        }
    }

    /// Picks the earliest state that both have saved. One player speaks for each rival group.
    fn choose_snapshot<C>(&mut self, table: &mut Table<C>, io: &Io, from: Seat, audit: &Audit) {
        self.fetching.take_if(|(ours, _)| !audit.saved.contains(&ours.tic));
        let speaks =
            |allies: Seats| allies.contains(table.me) || allies.iter().next() == Some(from);
        if self.fetching.is_some()
            || self.theirs.is_some()
            || self.outdated
            || !audit.allies.is_some_and(speaks)
        {
            return;
        }
        let common =
            table.runner.saved().filter(|tic| *tic >= self.noticed && audit.saved.contains(tic));
        if let Some(ours) = common.min().and_then(|tic| table.runner.snapshot(tic, io.now)) {
            let download = Download::new(Blob::Snapshot(ours.tic), MAX_SNAPSHOT_BYTES);
            self.fetching = Some((ours, download));
        }
    }
}
