//! A seated player: the parts that every way of pacing shares, and the wiring between them.

pub(crate) mod audit;
pub(crate) mod chat;
mod exile;
pub(crate) mod ledger;
pub(crate) mod link;
mod parting;
pub(crate) mod roster;
pub(crate) mod runner;
mod sponsor;
pub(crate) mod table;
pub(crate) mod vote;

use std::net::SocketAddr;

use crate::door::Door;
use crate::io::Io;
use crate::pacing::{Pacing, Work, duplicated};
use crate::trace::{Note, Probe};
use crate::transfer::Blob;
use crate::wire::Key;
use crate::wire::door::Hail;
use crate::wire::play::{Body, Control};
use crate::{Command, Departure, Ending, Profile, Request, Seat, Time};
use audit::Auditor;
use chat::Chat;
use exile::Exile;
use ledger::Ledger;
use link::Link;
use parting::Farewell;
use roster::Roster;
use runner::Runner;
use table::Table;
use vote::Vote;

pub(crate) struct Player<C> {
    pub table: Table<C>,
    pub door: Door,
    pub exile: Exile,
    /// The keys of every stay that this peer has had in a seat.
    pub stays: Vec<Key>,
    pub pacing: Pacing<C>,
    chat: Chat,
    vote: Vote,
    auditor: Auditor,
    updated_at: Time,
    /// When every player was known to have run the last tic.
    all_finished_at: Option<Time>,
    farewell: Option<Farewell>,
}

impl<C: Command> Player<C> {
    pub fn new(
        now: Time,
        profile: &Profile,
        me: Seat,
        roster: Roster,
        door: Door,
        (mut ledger, runner): (Ledger<C>, Runner),
    ) -> Player<C> {
        let mut auditor = Auditor::default();
        for (seat, player) in Seat::all().filter_map(|seat| Some((seat, roster.player(seat)?))) {
            ledger.leave_empty(seat, player.first);
            auditor.reset(seat, runner.at());
        }
        let stays = roster.player(me).iter().map(|member| member.key).collect();
        let vote = Vote::new(roster.epoch);
        let others = roster.players().without(me);
        let links = std::array::from_fn(|_| Link::new(now));
        let table = Table { me, rules: door.offer.rules, roster, others, links, ledger, runner };
        let pacing = Pacing::new(&table, profile.input_delay);
        Player {
            table,
            door,
            exile: Exile::default(),
            stays,
            chat: Chat::default(),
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
            self.chat.update(table, io);
            self.exile.hail_the_vanished(table, io);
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

    pub fn say(&mut self, io: &mut Io, text: &str) {
        self.chat.add(io, &self.table.roster, self.table.me, text);
    }

    pub fn probe(&self) -> Probe {
        let table = &self.table;
        let mut probe = Probe { made: table.made(), run: table.runner.run(), ..Probe::default() };
        for seat in table.roster.players().iter() {
            probe.have[seat] = Some(table.ledger.have(seat));
        }
        probe
    }

    /// Returns whether the datagram belonged to this match.
    pub fn receive(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        let table = &mut self.table;
        let Some(packet) = table.unseal(datagram) else {
            return match Hail::decode(table.roster.key, datagram) {
                Some(hail) if self.farewell.is_none() => {
                    self.exile.receive(table, io, source, hail);
                    true
                }
                _ => self.answer_door(io, source, datagram),
            };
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
            Control::Chat(line) => self.chat.receive_line(table, io, from, &line),
            Control::ChatHeard { next } => self.chat.receive_heard(from, next),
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

    fn welcome_newcomers(&mut self) {
        for seat in std::mem::take(&mut self.vote.admitted).iter() {
            self.pacing.admit(&self.table, seat);
            self.chat.admit(seat);
            self.auditor.reset(seat, self.table.runner.at());
        }
    }
}
