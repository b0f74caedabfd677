//! How a peer moves between roles.
//!
//! ```text
//! Hosting ------------------> Playing --> Over
//!                             ^  ^  |
//! Joining --------------------'  |  | dropped
//!    '--> Following -- seated ---'  |
//!              ^--------------------'
//! ```

use super::{Peer, Role};
use crate::command_log::CommandLog;
use crate::handshake::server::HandshakeServer;
use crate::late_join::follower::{Follower, Seated};
use crate::lobby::guest::{Entrance, Guest};
use crate::match_state::MatchState;
use crate::membership::Membership;
use crate::player::Player;
use crate::tic_runner::TicRunner;
use crate::wire::roster::Roster;
use crate::{Command, Ending, Event, JoinError, Seat, Tic};

impl<C: Command> Peer<C> {
    /// Runs the current role's timers.
    pub(super) fn update(&mut self) {
        if let Role::Hosting(lobby) = &mut self.role
            && let Some(roster) = lobby.update(&mut self.io, &self.profile)
            && let Role::Hosting(lobby) = std::mem::replace(&mut self.role, Role::Over)
        {
            self.role = self.start_playing(roster, lobby.server);
        }
        self.move_on();
        let ending = match &mut self.role {
            Role::Joining(guest) => guest.update(&mut self.io).err().map(Ending::Failed),
            Role::Following(follower) => follower.update(&mut self.io, &self.profile).err(),
            Role::Playing(player) => player.update(&mut self.io),
            Role::Hosting(_) | Role::Over => None,
        };
        if let Some(ending) = ending {
            self.end(ending);
        }
    }

    /// Changes role if the current one has finished its job.
    pub(super) fn move_on(&mut self) {
        self.role = match std::mem::replace(&mut self.role, Role::Over) {
            Role::Joining(guest) if guest.entrance.is_some() => self.enter(*guest),
            Role::Following(follower) => match follower.granted_seat() {
                Some(seat) => self.seat_follower(*follower, seat),
                None => Role::Following(follower),
            },
            Role::Playing(player) if !player.state.runner().is_waiting_for_game() => {
                self.rejoin_if_dropped(player)
            }
            role => role,
        };
    }

    fn enter(&mut self, guest: Guest) -> Role<C> {
        match (guest.entrance, guest.offer, guest.application) {
            (Some(Entrance::Play(roster)), Some(offer), _) => {
                self.start_playing(*roster, HandshakeServer::new(self.io.now, offer, &self.profile))
            }
            (Some(Entrance::Follow), Some(offer), Some(application)) => {
                Role::Following(Box::new(Follower::new(guest.client, offer, application)))
            }
            _ => self.unusable_roster(),
        }
    }

    fn start_playing(&mut self, roster: Roster, server: HandshakeServer) -> Role<C> {
        let Some(seat) = roster.seat_of(self.profile.identity()) else {
            return self.unusable_roster();
        };
        self.io.emit(Event::Started { seat: Some(seat), players: roster.describe() });
        let runner = TicRunner::new(&server.offer.rules);
        Role::Playing(self.player_in(seat, roster, server, CommandLog::new(Tic(0)), runner))
    }

    fn seat_follower(&mut self, follower: Follower<C>, seat: Seat) -> Role<C> {
        let Some(Seated { offer, roster, log, runner, past_stays }) =
            follower.take_seat(&mut self.io, seat)
        else {
            return self.unusable_roster();
        };
        let server = HandshakeServer::new(self.io.now, offer, &self.profile);
        let mut player = self.player_in(seat, roster, server, log, runner);
        player.stays.extend(past_stays);
        Role::Playing(player)
    }

    fn player_in(
        &self,
        seat: Seat,
        roster: Roster,
        server: HandshakeServer,
        log: CommandLog<C>,
        runner: TicRunner,
    ) -> Box<Player<C>> {
        let (now, rules) = (self.io.now, server.offer.rules);
        let state = MatchState::new(now, rules, Membership::new(seat, rules, roster), log, runner);
        Box::new(Player::new(now, &self.profile, state, server))
    }

    fn rejoin_if_dropped(&mut self, mut player: Box<Player<C>>) -> Role<C> {
        match player.recovery.way_back.take() {
            None => Role::Playing(player),
            Some(_) if !player.state.rules().late_join => self.over(Ending::Dropped),
            Some(address) => {
                let past = (
                    player.server.offer.clone(),
                    player.state.roster().clone(),
                    player.stays.clone(),
                );
                self.fallback = Some(player);
                Role::Following(Box::new(Follower::rejoining(
                    &self.io,
                    &self.profile,
                    past,
                    address,
                )))
            }
        }
    }

    /// Ends the peer, unless it was trying to rejoin and still has its own match to go back to.
    pub(super) fn end(&mut self, ending: Ending) {
        self.role = match self.fallback.take() {
            Some(mut player) => {
                player.recovery.rejoin_failed(self.io.now);
                self.wake();
                Role::Playing(player)
            }
            None => self.over(ending),
        };
    }

    fn unusable_roster(&mut self) -> Role<C> {
        self.over(Ending::Failed(JoinError::Unusable("list of players")))
    }

    fn over(&mut self, ending: Ending) -> Role<C> {
        self.io.emit(Event::Ended(ending));
        Role::Over
    }
}
