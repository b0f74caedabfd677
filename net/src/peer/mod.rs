//! The one type that a caller drives, from the connect request to the last goodbye.

mod answers;
mod controls;
mod roles;
mod transport;

use std::net::SocketAddr;

use crate::announcer::Announcer;
use crate::io::Io;
use crate::late_join::follower::Follower;
use crate::lobby::guest::Guest;
use crate::lobby::host::Lobby;
use crate::omitted::is_omitted;
use crate::player::Player;
use crate::transport::Transport;
use crate::{
    Command, Datagram, Ending, Event, Game, HostOptions, JoinError, JoinOptions, MAX_COMMAND_BYTES,
    Offer, OptionsError, Profile, Request, SyncMode, Time, text,
};
use transport::{OwnTransport, own_transport};

/// One participant in a match.
///
/// After anything happens (a datagram, a call, or the time in [`Peer::wake_at`]), call
/// [`Peer::drive`], then drain [`Peer::next_datagram`] and [`Peer::next_event`]. A caller that
/// prefers data to a trait loops over [`Peer::next_request`] in place of `drive`.
pub struct Peer<C> {
    profile: Profile,
    role: Role<C>,
    announcer: Announcer,
    io: Io,
    transport: Option<OwnTransport>,
    /// Requests wait while the caller has yet to take [`Event::Started`] or [`Event::Jumped`].
    caller_is_ready: bool,
}

enum Role<C> {
    Hosting(Box<Lobby>),
    Joining(Box<Guest>),
    Following(Box<Follower<C>>),
    Playing(Box<Player<C>>),
    Over,
}

impl<C: Command> Peer<C> {
    /// Opens a lobby.
    pub fn host(
        now: Time,
        mut profile: Profile,
        options: HostOptions,
    ) -> Result<Peer<C>, OptionsError> {
        options.offer.rules.check_command::<C>()?;
        profile.name = text::clean_name(&profile.name);
        let transport = own_transport(&mut profile, |profile| Some(Transport::host(profile)));
        let lobby = Lobby::new(now, &profile, options)?;
        Ok(Peer { transport, ..Peer::new(now, profile, Role::Hosting(Box::new(lobby))) })
    }

    /// Connects to a host. [`Event::Offered`] or [`Event::Ended`] follows.
    pub fn join(now: Time, mut profile: Profile, options: JoinOptions) -> Peer<C> {
        profile.name = text::clean_name(&profile.name);
        let transport = own_transport(&mut profile, |profile| {
            Transport::with_password(profile, options.address, options.patience)
        });
        let guest = Guest::new(now, &profile, options);
        Peer { transport, ..Peer::new(now, profile, Role::Joining(Box::new(guest))) }
    }

    fn new(now: Time, profile: Profile, role: Role<C>) -> Peer<C> {
        const { assert!(C::SIZE >= 1 && C::SIZE <= MAX_COMMAND_BYTES, "commands are 1-64 bytes") };
        let io = Io { now, wake_at: Some(now), ..Io::default() };
        Peer {
            announcer: Announcer::new(profile.identity()),
            profile,
            role,
            io,
            transport: None,
            caller_is_ready: false,
        }
    }

    /// Takes in a datagram. Anything damaged or foreign is counted and ignored.
    pub fn receive(&mut self, now: Time, from: SocketAddr, datagram: &[u8]) {
        self.io.now = self.io.now.max(now);
        let Some(transport) = &mut self.transport else { return self.take_in(from, datagram) };
        let ignored = transport.stats().datagrams_ignored;
        let inner = transport.receive(now, from, datagram);
        self.io.stats.datagrams_ignored += transport.stats().datagrams_ignored - ignored;
        inner.into_iter().for_each(|(from, datagram)| self.take_in(from, &datagram));
        self.update_transport();
    }

    fn take_in(&mut self, from: SocketAddr, datagram: &[u8]) {
        let io = &mut self.io;
        io.stats.bytes_received += datagram.len() as u64;
        let outcome = match &mut self.role {
            Role::Hosting(lobby) => Ok(lobby.receive(io, from, datagram)),
            Role::Joining(guest) => {
                guest.receive::<C>(io, &self.profile, datagram).map_err(Ending::Failed)
            }
            Role::Following(follower) => follower.receive(io, &self.profile, from, datagram),
            Role::Playing(player) => Ok(player.receive(io, from, datagram)),
            Role::Over => Ok(false),
        };
        match outcome {
            Ok(used) => io.stats.datagrams_ignored += u64::from(!used),
            Err(ending) => self.end(ending),
        }
        self.move_on();
        self.announce();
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
        let changes_state = matches!(request, Request::Advance(_) | Request::Load { .. });
        match request {
            Request::MakeCommand { seat, tic } => self.give_command(game.make_command(seat, tic)),
            Request::Advance(step) => self.give_checksum(game.advance(&step)),
            Request::RollBack => self.roll_back(game),
            Request::Predict(step) => game.predict(&step),
            Request::Save => self.give_snapshot(game.save()),
            Request::Load { tic, snapshot } => self.give_loaded(game.load(tic, &snapshot)),
            Request::Backfill { first, commands } => game.backfill(first, &commands),
        }
        if changes_state && game.is_over() {
            self.finish();
        }
    }

    /// Refuses a match that `game` cannot play, before anybody counts on this peer. Call it after
    /// hosting, or before [answering](Peer::answer). Otherwise the refusal comes as play begins.
    ///
    /// For a rollback match it calls [`Game::roll_back`], which must work before [`Event::Started`].
    pub fn check_game(&mut self, game: &mut impl Game<Command = C>) {
        let is_rollback = |offer: &Offer| matches!(offer.rules.sync, SyncMode::Rollback(_));
        // Once play has begun, an extra roll back would undo predictions.
        if self.lobby().is_some() && self.offer().is_some_and(is_rollback) {
            self.roll_back(game);
        }
    }

    fn roll_back(&mut self, game: &mut impl Game) {
        if is_omitted(game, Game::roll_back) {
            self.leave_with(Ending::Failed(JoinError::NoRollback));
        }
    }

    /// Runs the timers, and returns the next piece of work for the game. Call it until it returns
    /// `None`, in the lobby too.
    pub fn next_request(&mut self, now: Time) -> Option<Request<C>> {
        self.io.now = self.io.now.max(now);
        self.io.wake_at = None;
        self.update_transport();
        if self.is_dialling() {
            return None;
        }
        self.update();
        let request = match &mut self.role {
            Role::Playing(player) if self.caller_is_ready => player.next_request(&mut self.io),
            Role::Following(follower) if self.caller_is_ready => {
                follower.next_request(&mut self.io)
            }
            _ => None,
        };
        match (&request, &mut self.role) {
            (Some(_), _) => self.wake(),
            (None, Role::Playing(player)) => player.state.send_heartbeats(&mut self.io),
            (None, _) => {}
        }
        request
    }

    fn wake(&mut self) {
        self.io.wake_by(self.io.now);
    }

    /// The next datagram to send. A failure to send it needs no handling.
    pub fn next_datagram(&mut self) -> Option<Datagram> {
        self.update_transport();
        match &mut self.transport {
            Some(transport) => transport.next_datagram(),
            None => self.io.datagrams.pop_front(),
        }
    }

    /// The next piece of news.
    pub fn next_event(&mut self) -> Option<Event> {
        let event = self.io.events.pop_front()?;
        if matches!(event, Event::Started { .. } | Event::Jumped { .. }) {
            self.caller_is_ready = true;
            self.wake();
        }
        Some(event)
    }

    /// When to drive the peer again if no datagram comes first; `None` once it has ended.
    pub fn wake_at(&self) -> Option<Time> {
        let idle = self.io.now + std::time::Duration::from_secs(1);
        let own = self.io.wake_at.unwrap_or(idle);
        let transport = self.transport.as_ref().map_or(own, |transport| transport.wake_at());
        (!matches!(self.role, Role::Over)).then_some(own.min(transport))
    }
}

/// For tests that alter a member's program.
#[cfg(test)]
impl<C: Command> Peer<C> {
    pub(crate) fn as_player(&mut self, act: impl FnOnce(&mut Player<C>, &mut Io)) {
        if let Role::Playing(player) = &mut self.role {
            act(player, &mut self.io);
        }
        self.wake();
    }

    pub(crate) fn ignore_sponsors_checksums(&mut self) {
        let Role::Following(follower) = &mut self.role else { panic!("it is no follower") };
        follower.replica.ignores_claims = true;
    }
}
