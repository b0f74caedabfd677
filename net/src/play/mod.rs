//! A seated player: the parts that every way of pacing shares, and the wiring between them.

pub(crate) mod audit;
pub(crate) mod ledger;
pub(crate) mod link;
pub(crate) mod roster;
pub(crate) mod runner;
pub(crate) mod table;
pub(crate) mod vote;

use std::net::SocketAddr;
use std::time::Duration;

use crate::door::{Call, Door};
use crate::io::{Io, Repeat, millis};
use crate::pacing::{Pacing, Work, duplicated};
use crate::trace::{Note, Probe};
use crate::transfer::Blob;
use crate::wire::door::{Ask, Refusal, Reply};
use crate::wire::play::{Body, Control};
use crate::{Command, Departure, Ending, Profile, Request, Seat, Tic, Time};
use audit::Auditor;
use ledger::Ledger;
use link::{HEARTBEAT, Link};
use roster::Roster;
use runner::Runner;
use table::Table;
use vote::Vote;

/// Until its first command comes, a player may be busy loading the game.
const LOADING_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a desync may hold up the end of the match.
const LAST_DISPUTE_PATIENCE: Duration = Duration::from_secs(4);
const GOODBYES: u32 = 6;
const GOODBYE_PERIOD: Duration = millis(15);

pub(crate) struct Player<C> {
    pub table: Table<C>,
    pub door: Door,
    pacing: Pacing<C>,
    vote: Vote,
    auditor: Auditor,
    updated_at: Time,
    /// When every player was known to have run the last tic.
    all_finished_at: Option<Time>,
    farewell: Option<Farewell>,
}

struct Farewell {
    ending: Ending,
    goodbyes_left: u32,
    resend: Repeat,
}

impl<C: Command> Player<C> {
    pub fn new(
        now: Time,
        profile: &Profile,
        me: Seat,
        roster: Roster,
        door: Door,
        mut ledger: Ledger<C>,
        runner: Runner,
    ) -> Player<C> {
        let mut auditor = Auditor::default();
        for (seat, player) in Seat::all().filter_map(|seat| Some((seat, roster.player(seat)?))) {
            ledger.leave_empty(seat, player.first);
            auditor.reset(seat, runner.at());
        }
        let vote = Vote::new(roster.epoch);
        let others = roster.players().without(me);
        let links = std::array::from_fn(|_| Link::new(now));
        let table = Table { me, rules: door.offer.rules, roster, others, links, ledger, runner };
        let pacing = Pacing::new(&table, profile.input_delay);
        Player {
            table,
            door,
            pacing,
            vote,
            auditor,
            updated_at: now,
            all_finished_at: None,
            farewell: None,
        }
    }

    /// Runs the timers. Returns how the match ended, once the goodbyes are said.
    pub fn update(&mut self, io: &mut Io) -> Option<Ending> {
        if self.farewell.is_none() {
            self.door.update(io);
            self.shun_the_silent(io);
            self.vote.update(&mut self.table, io);
            self.welcome_newcomers();
            let table = &mut self.table;
            table.ledger.confirm(&table.roster, self.vote.fence().min(table.runner.end));
            self.auditor.update(table, io);
            self.finish_with_the_others(io);
        }
        self.say_goodbye(io)
    }

    pub fn next_request(&mut self, io: &mut Io) -> Option<Request<C>> {
        let table = &mut self.table;
        if self.farewell.is_some() || table.runner.is_waiting_for_game() {
            return None;
        }
        if let Some(chore) = table.runner.next_chore(io, &table.ledger) {
            return Some(chore);
        }
        Some(match self.pacing.next(table, io)? {
            Work::MakeCommand => {
                table.runner.ask_for_command();
                Request::MakeCommand { seat: table.me, tic: table.made() }
            }
            Work::RunTic => table.runner.advance(io, &mut table.ledger),
            Work::RollBack => Request::RollBack,
            Work::Predict(tic, commands) => table.runner.predict(io, tic, commands),
        })
    }

    pub fn give_command(&mut self, io: &mut Io, command: C) {
        let table = &mut self.table;
        if table.runner.take_command() {
            let tic = table.made();
            table.ledger.store(table.me, tic, duplicated(command, table.rules.tics_per_command()));
            table.runner.stopwatch.made(tic, io.now);
            io.note(Note::Made(tic));
        }
    }

    pub fn give_loaded(&mut self, io: &mut Io, loaded: bool) {
        if let Some(tic) = self.table.runner.take_loaded(io, loaded) {
            self.auditor.repair_done(io, tic, loaded);
            self.pacing.state_replaced();
        }
    }

    pub fn leave(&mut self, ending: Ending) {
        let farewell = Farewell { ending, goodbyes_left: GOODBYES, resend: Repeat::default() };
        self.farewell.get_or_insert(farewell);
    }

    pub fn probe(&self) -> Probe {
        let table = &self.table;
        let mut probe = Probe { made: table.made(), run: table.runner.run(), ..Probe::default() };
        table
            .roster
            .players()
            .iter()
            .for_each(|seat| probe.have[seat] = Some(table.ledger.have(seat)));
        probe
    }

    /// Returns whether the datagram belonged to this match.
    pub fn receive(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        let table = &mut self.table;
        let Some(packet) = table.unseal(datagram) else {
            return self.answer_door(io, source, datagram);
        };
        let from = packet.header.from;
        if packet.header.to != table.me {
            table.relay(io, packet.header, datagram);
            return true;
        }
        if !table.others.contains(from) {
            return false;
        }
        table.heard(io, source, &packet);
        if let Some(status) = packet.status {
            let tic = table.runner.at().widen(status.run);
            self.auditor.receive_claim(io, &table.runner, from, tic, status.chain);
        }
        match packet.body {
            Body::Control(control) => self.obey(io, from, control),
            body => self.pacing.receive(table, io, from, &body),
        }
        true
    }

    fn obey(&mut self, io: &mut Io, from: Seat, control: Control) {
        let table = &mut self.table;
        match control {
            Control::Heartbeat => {}
            Control::Goodbye => self.vote.shun(table, io, from, Departure::Quit),
            Control::Vote(motion) => self.vote.receive_vote(table, io, from, motion),
            Control::Carried(motion) => self.vote.receive_carried(table, io, from, motion),
            Control::Tail { epoch, seat, first, commands } => {
                self.vote.receive_tail(table, epoch, seat, first, &commands);
            }
            Control::Audit(audit) => self.auditor.receive_audit(table, io, from, &audit),
            Control::Chunk(chunk) => self.auditor.receive_chunk(io, from, &chunk),
            Control::Want(want) => {
                if let Blob::Snapshot(tic) = want.blob
                    && let Some(snapshot) = table.runner.snapshot(tic, io.now)
                {
                    want.serve(&snapshot.blob)
                        .for_each(|chunk| table.tell(io, from, Control::Chunk(chunk)));
                }
            }
        }
        self.welcome_newcomers();
    }

    fn answer_door(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        let index = match self.door.receive(io, source, datagram) {
            Call::Ignored => return false,
            Call::From(index, Ask::Present { .. }) => index,
            Call::Handled | Call::From(..) => return true,
        };
        let visitor = &self.door.visitors[index];
        let roster = &self.table.roster;
        match &visitor.application {
            // It has not heard that the match started.
            Some(guest) if roster.seat_of(guest.identity).is_some() && roster.epoch == 0 => {
                visitor.reply(io, &Reply::Start(Box::new(roster.told_by(self.table.me))));
            }
            Some(_) => self.door.refuse(io, index, Refusal::AlreadyStarted),
            None => {}
        }
        true
    }

    fn welcome_newcomers(&mut self) {
        for seat in std::mem::take(&mut self.vote.admitted).iter() {
            self.pacing.admit(&self.table, seat);
            self.auditor.reset(seat, self.table.runner.at());
        }
    }

    fn shun_the_silent(&mut self, io: &mut Io) {
        let table = &mut self.table;
        // Time that our own process spent stopped is not the others' silence.
        let absence = io.since(self.updated_at).saturating_sub(HEARTBEAT * 2);
        self.updated_at = io.now;
        for link in &mut table.links {
            link.heard_at = io.now.min(link.heard_at + absence);
        }
        let timeout = |seat| match table.ledger.have(seat) {
            Tic(0) => table.rules.timeout.max(LOADING_TIMEOUT),
            _ => table.rules.timeout,
        };
        if table
            .others
            .filter(|seat| io.reached(table.links[seat].heard_at + timeout(seat)))
            .is_empty()
        {
            return;
        }
        // Those nearly due go too. Otherwise a peer that has gone deaf would talk the others into
        // dropping whoever it happened to miss first.
        let silent =
            table.others.filter(|seat| io.since(table.links[seat].heard_at) >= timeout(seat) / 2);
        silent.iter().for_each(|seat| self.vote.shun(table, io, seat, Departure::Vanished));
    }

    /// We stay until everybody has run the last tic, since they may still need our commands.
    fn finish_with_the_others(&mut self, io: &mut Io) {
        let Table { runner, others, .. } = &self.table;
        if runner.at() < runner.end
            || runner.is_loading()
            || others.iter().any(|seat| self.auditor.claimed(seat) < runner.end)
        {
            return;
        }
        let since = *self.all_finished_at.get_or_insert(io.now);
        if self.auditor.is_content(*others) || io.reached(since + LAST_DISPUTE_PATIENCE) {
            self.leave(Ending::Finished);
        }
    }

    fn say_goodbye(&mut self, io: &mut Io) -> Option<Ending> {
        let farewell = self.farewell.as_mut()?;
        if farewell.resend.due(io, GOODBYE_PERIOD) {
            farewell.goodbyes_left -= 1;
            self.table.others.iter().for_each(|seat| self.table.tell(io, seat, Control::Goodbye));
        }
        (farewell.goodbyes_left == 0).then(|| farewell.ending.clone())
    }
}
