//! A seated player: the parts that every way of pacing shares, and the wiring between them.

mod leaving;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;

use crate::absence::AbsenceDetector;
use crate::backfill::Backfill;
use crate::chat::Chat;
use crate::desync::DesyncDetector;
use crate::forwarding::Forwarding;
use crate::handshake::server::HandshakeServer;
use crate::io::Io;
use crate::key::Key;
use crate::late_join::follower::Stays;
use crate::late_join::sponsor::Sponsor;
use crate::match_state::MatchState;
use crate::pacing::{Pacing, Work};
use crate::partition::{Defeat, PartitionRecovery};
use crate::signature::MachineKey;
use crate::trace::Probe;
use crate::wire::control::Control;
use crate::wire::packet::Body;
use crate::wire::probe::PartitionProbe;
use crate::wire::transfer::Blob;
use crate::{Command, Departure, Ending, MAX_SEATS, Presence, Profile, Request, Seat, Time};
use leaving::Leaving;

pub(crate) struct Player<C> {
    pub state: MatchState<C>,
    pub server: HandshakeServer,
    pub stays: Stays,
    pub pacing: Pacing<C>,
    absence: AbsenceDetector,
    /// Only in a private match.
    forwarding: Option<Forwarding>,
    recovery: PartitionRecovery,
    chat: Chat,
    desync: DesyncDetector,
    backfill: Backfill,
    /// The key of each other player whom those parts know of.
    connected: [Option<Key>; MAX_SEATS],
    /// When another player last asked for a snapshot or some of the history.
    served_at: Option<Time>,
    /// When every player was known to have run the last tic.
    all_finished_at: Option<Time>,
    leaving: Option<Leaving>,
}

impl<C: Command> Player<C> {
    pub fn new(
        now: Time,
        profile: &Profile,
        state: MatchState<C>,
        server: HandshakeServer,
        stays: Stays,
    ) -> Player<C> {
        let mut player = Player {
            pacing: Pacing::new(&state, profile.input_delay),
            forwarding: state.is_private().then(|| Forwarding::new(MachineKey::of(profile))),
            state,
            server,
            stays,
            absence: AbsenceDetector::new(now),
            recovery: PartitionRecovery::default(),
            chat: Chat::default(),
            desync: DesyncDetector::default(),
            backfill: Backfill::default(),
            connected: Default::default(),
            served_at: None,
            all_finished_at: None,
            leaving: None,
        };
        player.follow_roster(now);
        player
    }

    fn follow_roster(&mut self, now: Time) {
        let state = &self.state;
        for seat in Seat::all().filter(|&seat| seat != state.me()) {
            let key = state.roster().player(seat).map(|member| member.key);
            match (std::mem::replace(&mut self.connected[seat], key), key) {
                (old, new) if old == new => {}
                (_, None) => self.pacing.disconnected(state),
                (_, Some(_)) => {
                    self.pacing.connect(state, seat);
                    self.absence.connect(now, seat);
                    self.chat.connect(seat);
                    self.desync.connect(seat, state.runner().at());
                }
            }
        }
    }

    pub fn presence(&self) -> Presence {
        let (roster, tic) = (self.state.roster(), self.state.gametic());
        let is_alone = || {
            let present = || roster.iter().filter(|(_, member)| member.is_present(tic));
            // If the last to go said goodbye, there has been no split since.
            present().any(|(_, it)| it.left.is_some_and(|cut| cut.tic == roster.last_departure))
                && roster.people(roster.players()) == 1
                && roster.people(present().map(|(seat, _)| seat).collect()) > 1
        };
        if self.absence.is_holding() {
            Presence::Reconnecting
        } else if is_alone() {
            Presence::Alone
        } else {
            Presence::Playing
        }
    }

    /// Where to go if the others have played on without us, once the game owes us nothing.
    pub fn take_defeat(&mut self) -> Option<Defeat> {
        let runner = self.state.runner();
        let busy = runner.is_waiting_for_game() || runner.is_loading() || self.leaving.is_some();
        if busy { None } else { self.recovery.take_defeat() }
    }

    /// Runs the timers. Returns how the match ended, once the goodbyes are said.
    pub fn update(&mut self, io: &mut Io) -> Option<Ending> {
        if self.leaving.is_none() {
            self.server.update(io);
            self.disconnect_the_banned(io);
            let refusals = self.forwarding.as_ref().map(|it| it.refusals(io)).unwrap_or_default();
            self.absence.update(&mut self.state, io, self.pacing.due(), refusals);
            self.forwarding
                .iter_mut()
                .for_each(|it| it.update(&mut self.state, io, self.absence.overdue()));
            self.state.update_vote(io);
            self.follow_roster(io.now);
            let state = &mut self.state;
            state.confirm();
            self.desync.update(state, io);
            self.chat.update(state, io);
            self.recovery.update(state, io, self.absence.missed(), self.absence.is_holding());
            self.fetch_history(io);
            self.finish_with_the_others(io);
        }
        self.say_goodbye(io)
    }

    fn disconnect_the_banned(&mut self, io: &mut Io) {
        for seat in self.state.others().iter() {
            if self.server.is_banned(self.state.roster().player(seat).and_then(|it| it.player)) {
                self.state.disconnect(io, seat, Departure::Quit);
            }
        }
    }

    fn fetch_history(&mut self, io: &mut Io) {
        let (others, state) = (self.state.others(), &mut self.state);
        let Some(seat) = others.iter().nth(self.backfill.source(others.len())) else { return };
        for want in self.backfill.poll(io, state.log(), state.round_trip(seat)) {
            state.tell(io, seat, Control::Want(want));
        }
    }

    pub fn next_request(&mut self, io: &mut Io) -> Option<Request<C>> {
        let state = &mut self.state;
        if self.leaving.is_some()
            || state.runner().is_waiting_for_game()
            || self.recovery.is_paused(io)
        {
            return None;
        }
        if let Some(request) = state.next_housekeeping(io) {
            return Some(request);
        }
        Some(match self.pacing.next(state, io)? {
            Work::MakeCommand => {
                state.runner_mut().ask_for_command();
                Request::MakeCommand { seat: state.me(), tic: state.maketic() }
            }
            Work::RunTic => state.run_tic(io),
            Work::RollBack => Request::RollBack,
            Work::Predict(step) => state.runner_mut().predict(io, step),
        })
    }

    pub fn give_command(&mut self, io: &mut Io, command: C) {
        let (me, tic) = (self.state.me(), self.state.maketic());
        if self.state.runner_mut().take_command(io, tic) {
            self.state.store(me, tic, [command]);
        }
    }

    pub fn give_loaded(&mut self, io: &mut Io, loaded: bool) {
        if let Some(tic) = self.state.runner_mut().take_loaded(io, loaded) {
            self.desync.repair_done(io, tic, loaded);
            self.pacing.state_replaced();
        }
    }

    pub fn say(&mut self, io: &mut Io, text: &str) {
        self.chat.add(io, self.state.roster(), self.state.me(), text);
    }

    pub fn probe(&self) -> Probe {
        let state = &self.state;
        let mut probe = Probe { made: state.maketic(), run: state.gametic(), ..Probe::default() };
        for seat in state.roster().players().iter() {
            probe.have[seat] = Some(state.nettics(seat));
        }
        probe
    }

    /// Returns whether the datagram belonged to this match.
    pub fn receive(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        let state = &mut self.state;
        let Some(packet) = state.unseal(source, datagram) else {
            return match PartitionProbe::decode(state.roster().key, datagram) {
                Some(probe) if self.leaving.is_none() => {
                    self.recovery.receive(state, io, self.absence.missed(), (source, probe));
                    true
                }
                _ => Sponsor { server: &mut self.server, state, chat: &self.chat }
                    .receive(io, source, datagram),
            };
        };
        let from = packet.header.from;
        if packet.header.to != state.me() {
            state.relay(io, packet.header, datagram);
            return true;
        }
        if !state.others().contains(from) {
            return false;
        }
        state.heard(io, source, &packet);
        if let Some(status) = packet.status {
            let tic = state.runner().at().expand(status.run);
            self.desync.receive_claim(io, state.runner(), from, tic, status.chain);
        }
        match packet.body {
            Body::Control(control) => self.receive_control(io, from, control),
            body => self.pacing.receive(state, io, from, &body),
        }
        true
    }

    fn receive_control(&mut self, io: &mut Io, from: Seat, control: Control) {
        let state = &mut self.state;
        match control {
            Control::Heartbeat => {}
            Control::Chat(line) => self.chat.receive_line(state, io, from, &line),
            Control::ChatHeard { next } => self.chat.receive_heard(from, next),
            Control::Goodbye => state.disconnect(io, from, Departure::Quit),
            Control::Vote(proposal) => {
                state.receive_vote(io, from, proposal, self.absence.suspects(state, io))
            }
            Control::Carried(proposal) => {
                state.receive_carried(io, from, proposal);
                self.follow_roster(io.now);
            }
            Control::Tail(tail) => state.receive_tail(&tail),
            Control::Checksums(report) => self.desync.receive_report(state, io, from, &report),
            Control::Missing(seats) => self.absence.receive_report(io, from, seats),
            Control::Lacks { seat, first } => self
                .forwarding
                .iter_mut()
                .for_each(|it| it.receive_lacks(state, io, from, (seat, first))),
            Control::Sign { first } => {
                self.forwarding.iter_mut().for_each(|it| it.receive_demand(state, io, from, first))
            }
            Control::Signed(signed) => {
                self.forwarding.as_mut().and_then(|it| it.receive_signed(state, io, from, signed));
            }
            Control::Chunk(chunk) => match chunk.blob {
                Blob::History(_) => self.backfill.receive(io, state.log_mut(), &chunk),
                _ => self.desync.receive_chunk(io, from, &chunk),
            },
            Control::Want(want) => {
                self.served_at = Some(io.now);
                for chunk in state.feeder().chunks_for(io, &want).unwrap_or_default() {
                    state.tell(io, from, Control::Chunk(chunk));
                }
            }
        }
    }
}
