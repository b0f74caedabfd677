//! The one type that a caller drives, from the first knock to the last goodbye.

use std::collections::VecDeque;
use std::net::SocketAddr;

use crate::door::Door;
use crate::door::guest::Guest;
use crate::door::lobby::Lobby;
use crate::error::check_range;
use crate::io::Io;
use crate::play::Player;
use crate::play::ledger::Ledger;
use crate::play::roster::Roster;
use crate::play::runner::Runner;
use crate::trace::{Note, Probe};
use crate::wire::door::Ask;
use crate::wire::play::MAX_COMMAND_BYTES;
use crate::{
    Command, Datagram, Ending, Event, Game, HostOptions, JoinError, JoinOptions, LobbyView, Offer,
    OptionsError, PlayerInfo, Profile, Request, Seat, Sha1, Stats, Tic, Time, text,
};

/// One participant in a match.
///
/// After anything happens (a datagram, a call, or the time in [`Peer::wake_at`]), call
/// [`Peer::drive`], then drain [`Peer::next_datagram`] and [`Peer::next_event`]. A caller that
/// prefers data to a trait loops over [`Peer::next_request`] in place of `drive`.
pub struct Peer<C> {
    profile: Profile,
    stage: Stage<C>,
    io: Io,
    /// Requests wait until the caller has taken [`Event::Started`].
    game_is_set_up: bool,
}

enum Stage<C> {
    Hosting(Box<Lobby>),
    Joining(Box<Guest>),
    Playing(Box<Player<C>>),
    Over,
}

impl<C: Command> Peer<C> {
    /// Opens a lobby, in seat 0.
    pub fn host(
        now: Time,
        mut profile: Profile,
        options: HostOptions,
    ) -> Result<Peer<C>, OptionsError> {
        check_range("the size of a command", C::SIZE, 1, MAX_COMMAND_BYTES)?;
        profile.name = text::clean_name(&profile.name);
        let lobby = Lobby::new(&profile, options)?;
        Ok(Peer::new(now, profile, Stage::Hosting(Box::new(lobby))))
    }

    /// Knocks at a host's door. [`Event::Offered`] or [`Event::Ended`] follows.
    pub fn join(now: Time, mut profile: Profile, options: JoinOptions) -> Peer<C> {
        profile.name = text::clean_name(&profile.name);
        let guest = Guest::new(now, &profile, options);
        Peer::new(now, profile, Stage::Joining(Box::new(guest)))
    }

    fn new(now: Time, profile: Profile, stage: Stage<C>) -> Peer<C> {
        let io = Io { now, wake_at: Some(now), ..Io::default() };
        Peer { profile, stage, io, game_is_set_up: false }
    }

    /// Takes in a datagram. Anything damaged or foreign is counted and ignored.
    pub fn receive(&mut self, now: Time, from: SocketAddr, datagram: &[u8]) {
        let io = &mut self.io;
        io.now = io.now.max(now);
        io.stats.bytes_received += datagram.len() as u64;
        let outcome = match &mut self.stage {
            Stage::Hosting(lobby) => Ok(lobby.receive(io, from, datagram)),
            Stage::Joining(guest) => guest.receive(io, datagram),
            Stage::Playing(player) => Ok(player.receive(io, from, datagram)),
            Stage::Over => Ok(false),
        };
        match outcome {
            Ok(used) => io.stats.datagrams_ignored += u64::from(!used),
            Err(error) => self.end(Ending::Failed(error)),
        }
        self.take_seat_if_given();
        self.wake();
    }

    /// Runs the timers, and has `game` do all the work that is due.
    pub fn drive(&mut self, now: Time, game: &mut impl Game<Command = C>) {
        while let Some(request) = self.next_request(now) {
            self.serve(request, game);
        }
    }

    /// Has `game` carry out one request, and gives its answer.
    pub fn serve(&mut self, request: Request<C>, game: &mut impl Game<Command = C>) {
        match request {
            Request::MakeCommand { seat, tic } => self.give_command(game.make_command(seat, tic)),
            Request::Advance(step) => {
                self.give_checksum(game.advance(&step));
                if game.is_over() {
                    self.finish();
                }
            }
            Request::RollBack => game.roll_back(),
            Request::Predict(step) => game.predict(&step),
            Request::Save => self.give_snapshot(game.save()),
            Request::Load { tic, snapshot } => self.give_loaded(game.load(tic, &snapshot)),
        }
    }

    /// Runs the timers, and returns the next piece of work for the game. Call it until it returns
    /// `None`, in the lobby too.
    pub fn next_request(&mut self, now: Time) -> Option<Request<C>> {
        self.io.now = self.io.now.max(now);
        self.io.wake_at = None;
        if let Some(ending) = self.update() {
            self.end(ending);
        }
        let Stage::Playing(player) = &mut self.stage else { return None };
        let request = self.game_is_set_up.then(|| player.next_request(&mut self.io)).flatten();
        match request {
            Some(_) => self.wake(),
            None => player.table.send_heartbeats(&mut self.io),
        }
        request
    }

    fn update(&mut self) -> Option<Ending> {
        if let Stage::Hosting(lobby) = &mut self.stage
            && let Some(roster) = lobby.update(&mut self.io, &self.profile)
            && let Stage::Hosting(lobby) = std::mem::replace(&mut self.stage, Stage::Over)
        {
            self.start_playing(Seat::HOST, roster, lobby.door);
        }
        match &mut self.stage {
            Stage::Joining(guest) => guest.update(&mut self.io).err().map(Ending::Failed),
            Stage::Playing(player) => player.update(&mut self.io),
            Stage::Hosting(_) | Stage::Over => None,
        }
    }

    fn take_seat_if_given(&mut self) {
        let Stage::Joining(guest) = &mut self.stage else { return };
        let Some(roster) = guest.start.take() else { return };
        match (roster.seat_of(self.profile.identity()), guest.offer.take()) {
            (Some(seat), Some(offer)) => {
                self.start_playing(seat, roster, Door::new(offer, &self.profile))
            }
            _ => self.end(Ending::Failed(JoinError::Unusable("list of players"))),
        }
    }

    fn start_playing(&mut self, seat: Seat, roster: Roster, door: Door) {
        self.io.emit(Event::Started { seat: Some(seat), players: roster.describe() });
        let runner = Runner::new(&door.offer.rules);
        let player = Player::new(
            self.io.now,
            &self.profile,
            seat,
            roster,
            door,
            Ledger::new(Tic(0)),
            runner,
        );
        self.stage = Stage::Playing(Box::new(player));
    }

    fn end(&mut self, ending: Ending) {
        self.stage = Stage::Over;
        self.io.emit(Event::Ended(ending));
    }

    fn wake(&mut self) {
        self.io.wake_by(self.io.now);
    }

    /// The next datagram to send. A failure to send it needs no handling.
    pub fn next_datagram(&mut self) -> Option<Datagram> {
        self.io.datagrams.pop_front()
    }

    /// The next piece of news.
    pub fn next_event(&mut self) -> Option<Event> {
        let event = self.io.events.pop_front()?;
        if matches!(event, Event::Started { .. }) {
            self.game_is_set_up = true;
            self.wake();
        }
        Some(event)
    }

    /// When to drive the peer again if no datagram comes first; `None` once it has ended.
    pub fn wake_at(&self) -> Option<Time> {
        let idle = self.io.now + std::time::Duration::from_secs(1);
        (!matches!(self.stage, Stage::Over)).then(|| self.io.wake_at.unwrap_or(idle))
    }
}

/// Answers to requests. One that was not asked for is ignored.
impl<C: Command> Peer<C> {
    /// Answers [`Request::MakeCommand`].
    pub fn give_command(&mut self, command: C) {
        if let Stage::Playing(player) = &mut self.stage {
            player.give_command(&mut self.io, command);
        }
        self.wake();
    }

    /// Answers [`Request::Advance`].
    pub fn give_checksum(&mut self, checksum: u32) {
        self.with_runner(|runner, io| runner.take_checksum(io, checksum));
    }

    /// Answers [`Request::Save`]. `None` means that the game cannot save.
    pub fn give_snapshot(&mut self, snapshot: Option<Vec<u8>>) {
        self.with_runner(|runner, io| runner.take_snapshot(io, snapshot));
    }

    /// Answers [`Request::Load`] with whether the state was taken.
    pub fn give_loaded(&mut self, loaded: bool) {
        if let Stage::Playing(player) = &mut self.stage {
            player.give_loaded(&mut self.io, loaded);
        }
        self.wake();
    }

    /// Ends the match with the tic just advanced. See [`Game::is_over`].
    pub fn finish(&mut self) {
        self.with_runner(|runner, _| runner.end = runner.at());
    }

    fn with_runner(&mut self, action: impl FnOnce(&mut Runner, &mut Io)) {
        if let Stage::Playing(player) = &mut self.stage {
            action(&mut player.table.runner, &mut self.io);
        }
        self.wake();
    }
}

/// What the user can do.
impl<C: Command> Peer<C> {
    /// Answers [`Event::Offered`] with the hash of the file found for each one offered, in order.
    /// Any that is missing or different ends in a [`JoinError`] that names it, on both sides.
    pub fn answer(&mut self, found: &[Option<Sha1>]) {
        if let Stage::Joining(guest) = &mut self.stage {
            guest.answer(&self.profile, found);
        }
        self.wake();
    }

    /// In the lobby, says whether the player is ready.
    pub fn set_ready(&mut self, ready: bool) {
        self.edit_profile(|profile| profile.ready = ready);
    }

    /// In the lobby, changes the player's colour.
    pub fn set_colour(&mut self, colour: u8) {
        self.edit_profile(|profile| profile.colour = colour);
    }

    fn edit_profile(&mut self, edit: impl FnOnce(&mut Profile)) {
        edit(&mut self.profile);
        if let Stage::Joining(guest) = &mut self.stage {
            guest.profile_changed(&self.profile);
        }
        self.wake();
    }

    /// As the host of a lobby, changes its number of seats, for instance to add a bot.
    pub fn set_seats(&mut self, seats: usize) -> Result<(), OptionsError> {
        self.wake();
        match &mut self.stage {
            Stage::Hosting(lobby) => lobby.set_seats(seats),
            _ => Ok(()),
        }
    }

    /// As the host of a lobby, starts with whoever is there.
    pub fn start(&mut self) {
        if let Stage::Hosting(lobby) = &mut self.stage {
            lobby.request_start();
        }
        self.wake();
    }

    /// Says goodbye. Keep driving the peer until [`Event::Ended`], a tenth of a second at most.
    pub fn leave(&mut self) {
        self.wake();
        match &mut self.stage {
            Stage::Playing(player) => return player.leave(Ending::Left),
            Stage::Hosting(lobby) => lobby.close(&mut self.io),
            Stage::Joining(guest) => guest.visit.ask(&mut self.io, &Ask::Bye),
            Stage::Over => return,
        }
        self.end(Ending::Left);
    }
}

/// What the caller can see.
impl<C: Command> Peer<C> {
    /// The match, from when it is known until the peer ends.
    pub fn offer(&self) -> Option<&Offer> {
        match &self.stage {
            Stage::Hosting(lobby) => Some(&lobby.door.offer),
            Stage::Joining(guest) => guest.offer.as_ref(),
            Stage::Playing(player) => Some(&player.door.offer),
            Stage::Over => None,
        }
    }

    /// The lobby with current pings, until play begins.
    pub fn lobby(&self) -> Option<&LobbyView> {
        match &self.stage {
            Stage::Hosting(lobby) => Some(&lobby.view),
            Stage::Joining(guest) => Some(&guest.lobby),
            _ => None,
        }
    }

    /// This peer's seat, while it plays.
    pub fn seat(&self) -> Option<Seat> {
        Some(self.player()?.table.me)
    }

    /// Everybody who plays now.
    pub fn players(&self) -> Vec<PlayerInfo> {
        self.player().map_or_else(Vec::new, |player| player.table.players(&self.io))
    }

    /// The counts so far. They remain after the end.
    pub fn stats(&self) -> &Stats {
        &self.io.stats
    }

    /// The lockstep counters, while this peer plays.
    pub fn probe(&self) -> Option<Probe> {
        self.player().map(Player::probe)
    }

    /// Turns on or off the notes that [`Peer::next_note`] returns.
    pub fn set_tracing(&mut self, on: bool) {
        self.io.notes = on.then(VecDeque::new);
    }

    /// The next decision traced, and when it was taken.
    pub fn next_note(&mut self) -> Option<(Time, Note)> {
        self.io.notes.as_mut()?.pop_front()
    }

    fn player(&self) -> Option<&Player<C>> {
        match &self.stage {
            Stage::Playing(player) => Some(player),
            _ => None,
        }
    }
}
