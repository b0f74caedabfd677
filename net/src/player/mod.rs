//! A seated player: the parts that every way of pacing shares, and the wiring between them.

mod leaving;

use std::net::SocketAddr;

use crate::chat::Chat;
use crate::desync::DesyncDetector;
use crate::handshake::server::HandshakeServer;
use crate::io::Io;
use crate::key::Key;
use crate::late_join::sponsor::Sponsor;
use crate::match_state::MatchState;
use crate::pacing::{Pacing, Work};
use crate::partition::PartitionRecovery;
use crate::trace::Probe;
use crate::wire::control::Control;
use crate::wire::handshake::PartitionProbe;
use crate::wire::packet::Body;
use crate::wire::transfer::Blob;
use crate::{Command, Departure, Ending, Profile, Request, Seat, Seats, Time};
use leaving::Farewell;

pub(crate) struct Player<C> {
    pub state: MatchState<C>,
    pub server: HandshakeServer,
    pub recovery: PartitionRecovery,
    /// The keys of every stay that this peer has had in a seat.
    pub stays: Vec<Key>,
    pub pacing: Pacing<C>,
    chat: Chat,
    desync: DesyncDetector,
    updated_at: Time,
    /// When every player was known to have run the last tic.
    all_finished_at: Option<Time>,
    farewell: Option<Farewell>,
}

impl<C: Command> Player<C> {
    pub fn new(
        now: Time,
        profile: &Profile,
        state: MatchState<C>,
        server: HandshakeServer,
    ) -> Player<C> {
        let mut player = Player {
            stays: state.roster().player(state.me()).iter().map(|member| member.key).collect(),
            pacing: Pacing::new(&state, profile.input_delay),
            state,
            server,
            recovery: PartitionRecovery::default(),
            chat: Chat::default(),
            desync: DesyncDetector::default(),
            updated_at: now,
            all_finished_at: None,
            farewell: None,
        };
        player.connect(player.state.others());
        player
    }

    fn connect(&mut self, seats: Seats) {
        for seat in seats.iter() {
            self.pacing.connect(&self.state, seat);
            self.chat.connect(seat);
            self.desync.connect(seat, self.state.runner().at());
        }
    }

    /// Runs the timers. Returns how the match ended, once the goodbyes are said.
    pub fn update(&mut self, io: &mut Io) -> Option<Ending> {
        if self.farewell.is_none() {
            self.server.update(io);
            self.disconnect_the_silent(io);
            let admitted = self.state.update_vote(io);
            self.connect(admitted);
            let state = &mut self.state;
            state.confirm();
            self.desync.update(state, io);
            self.chat.update(state, io);
            self.recovery.probe_the_vanished(state, io);
            self.finish_with_the_others(io);
        }
        self.say_goodbye(io)
    }

    pub fn next_request(&mut self, io: &mut Io) -> Option<Request<C>> {
        let state = &mut self.state;
        if self.farewell.is_some() || state.runner().is_waiting_for_game() {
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
            Work::Predict(tic, commands) => state.runner_mut().predict(io, tic, commands),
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
        let Some(packet) = state.unseal(datagram) else {
            return match PartitionProbe::decode(state.roster().key, datagram) {
                Some(probe) if self.farewell.is_none() => {
                    self.recovery.receive(state, io, source, probe);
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
            Control::Vote(proposal) => state.receive_vote(io, from, proposal),
            Control::Carried(proposal) => {
                let admitted = state.receive_carried(io, from, proposal);
                self.connect(admitted);
            }
            Control::Tail(tail) => state.receive_tail(&tail),
            Control::Checksums(report) => self.desync.receive_report(state, io, from, &report),
            Control::Chunk(chunk) => self.desync.receive_chunk(io, from, &chunk),
            Control::Want(want) => {
                if let Blob::Snapshot(tic) = want.blob
                    && let Some(snapshot) = state.runner_mut().snapshot(tic, io.now)
                {
                    want.serve(&snapshot.blob)
                        .for_each(|chunk| state.tell(io, from, Control::Chunk(chunk)));
                }
            }
        }
    }
}
